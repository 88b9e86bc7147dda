"""The variants of the card shader. A run of cards gets the cheapest one that can draw it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

import attrs

from cardfx.render.cards.finishes import builtin_functions, check_variant, dispatch_source
from cardfx.render.cards.layout import accessor_source
from cardfx.render.mipmaps import LEVELS
from cardfx.render.shader_source import ShaderVariant, register_variants

HALO, OVERLAY, FINISH, OVAL, ALPHA, PEEL = (1 << bit for bit in range(6))
"""Features, as bits: what the fragment shader may have to do for a card besides its picture."""

EVERYDAY = HALO | OVERLAY | OVAL | ALPHA
"""The cheap ones. A GPU has time to do them all for each card of a small world."""

FLAT, TILT, SCENE = range(3)
"""How much the vertex shader knows: flat cards; the lean and the sway too; sizes and pins too."""

BATCH = 256
"""Cards in one instance. Drivers pay for each instance, and a lone quad leaves lanes idle."""

PICTURES_UNIT, COLUMNS_UNIT, ORDER_UNIT, PLACES_UNIT = range(4)

_DEPTH = 32  # how many cards down the drawing order a card looks for those that share its shadow
_NAMES = {HALO: "HALO", OVERLAY: "OVERLAY", FINISH: "FINISH"}
_NAMES |= {OVAL: "OVAL", ALPHA: "ALPHA", PEEL: "PEEL"}
_ALL_BUT_PEEL = EVERYDAY | FINISH

# Each variant costs a compile, so only these sets of features are made. Cheapest first, each with
# the simpler set that it falls back to.
_SETS = {
    0: 0,
    HALO: 0,
    HALO | OVERLAY: HALO,
    HALO | OVAL: HALO,
    HALO | OVAL | ALPHA: HALO | OVAL,
    HALO | OVERLAY | FINISH: HALO | OVERLAY,
    EVERYDAY: HALO | OVAL | ALPHA,
    _ALL_BUT_PEEL: EVERYDAY,
    HALO | OVERLAY | FINISH | OVAL | PEEL: HALO | OVERLAY | FINISH,
    _ALL_BUT_PEEL | PEEL: _ALL_BUT_PEEL,
}


@cache
def covering(features: int) -> int:
    """The cheapest set of features that is made and has all of these."""
    return next(each for each in _SETS if each & features == features)


def least_detail(features: int) -> int:
    """The least that the vertex shader must know for these features."""
    return SCENE if features & OVAL else TILT if features & OVERLAY else FLAT


@lru_cache(256)
def card_variant(features: int, detail: int, few: bool, finishes: str = "") -> ShaderVariant:
    """The variant for a set from `covering`.

    With `few`, overlapping shadows are merged pixel by pixel. `finishes` is from `dispatch_source`.
    """
    detail = max(detail, least_detail(features))
    fallback = None
    if few:
        fallback = card_variant(features, detail, False, finishes)
    elif features:
        fallback = card_variant(_SETS[features], detail, False, finishes)
    elif detail:
        fallback = card_variant(0, detail - 1, False)
    defines = {name: bool(features & bit) for bit, name in _NAMES.items()}
    return ShaderVariant(
        "cards/card.vert",
        "cards/card.frag",
        defines={"TILT": detail >= TILT, "SCENE": detail >= SCENE, **defines}
        | {"DEPTH": _DEPTH * few, "BATCH": BATCH, "LEVELS": LEVELS},
        includes={"accessors": accessor_source(), "finish_dispatch": finishes * defines["FINISH"]},
        samplers={
            "pictures": PICTURES_UNIT,
            "columns": COLUMNS_UNIT,
            "order": ORDER_UNIT,
            "places": PLACES_UNIT,
        },
        fallback=fallback,
    )


def with_card_poses(variant: ShaderVariant) -> ShaderVariant:
    """Another renderer's variant, with what ``#include card_pose`` needs."""
    return attrs.evolve(
        variant,
        defines=(*variant.defines, ("TILT", True), ("SCENE", True)),
        includes=(*variant.includes, ("accessors", accessor_source())),
        samplers=(*variant.samplers, ("columns", COLUMNS_UNIT)),
    )


@register_variants
def _variants() -> Iterator[ShaderVariant]:
    finishes = dispatch_source(builtin_functions(), masked=True)
    yield check_variant(builtin_functions()[0])
    for features in _SETS:
        for detail in range(least_detail(features), SCENE + 1):
            for few in (False, True):
                yield card_variant(features, detail, few, finishes)
