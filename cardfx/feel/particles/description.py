"""`Particles`: what a burst or a trail looks like."""

# ruff: noqa: RUF009 (`_field` makes an attrs field, not a shared default)
from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import attrs

from cardfx.common.colors import RGBA, parse_rgba
from cardfx.common.validation import finite, not_negative, one_of, positive, shown, whole
from cardfx.entities.components.behavior import Behavior, Offsets
from cardfx.entities.group import CardGroup, group_rows
from cardfx.feel.particles.emissions import MOST_PARTICLES
from cardfx.feel.particles.trails import Trails
from cardfx.world import world_impl

__all__ = ["Particles"]

MOST_COLORS = 8
SHAPES = ("glow", "streak", "star", "puff", "paper")
BLENDS = ("glow", "add", "alpha")

_Span = tuple[float, float]


def _span(name: str, check: Callable[[str, Any], float], value: Any) -> _Span:
    ends = value if isinstance(value, Sequence) and not isinstance(value, str) else (value, value)
    if len(ends) != 2:
        raise ValueError(f"{name} is a number or (least, most), not {shown(value)}")
    low, high = (check(name, end) for end in ends)
    if low > high:
        raise ValueError(f"{name} is (least, most), and {low:g} is more than {high:g}")
    return low, high


def _colors(name: str, value: Any) -> tuple[RGBA, ...]:
    several = isinstance(value, Sequence) and all(isinstance(c, Sequence) for c in value)
    colors = value if several and not isinstance(value, str) else [value]
    if not 1 <= len(colors) <= MOST_COLORS:
        raise ValueError(f"{name} takes 1 to {MOST_COLORS} colours, not {len(colors)}")
    try:
        return tuple(map(parse_rgba, colors))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _picture(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        path = str(os.fspath(value))
        if not path.startswith(":") and not os.path.isfile(os.path.expanduser(path)):
            raise ValueError(f"{path}: there is no such picture; check the path")
        return path
    if value is not None and not hasattr(getattr(value, "image", value), "getbands"):
        raise ValueError(
            f"picture is a path, a Pillow image or an arcade.Texture, not {shown(value)}"
        )
    return value


def _field(default: Any, convert: Callable[..., Any], *arguments: Any) -> Any:
    return attrs.field(default=default, converter=partial(convert, *arguments), kw_only=True)


@attrs.frozen(cache_hash=True)
class Particles(Behavior):
    """A kind of particle, for `view.burst`. Attached to a card, it leaves a trail.

    Where a setting is `(least, most)`, each particle draws its own; one number serves for all.
    Lengths are canvas pixels, and angles are degrees clockwise from the top.

    Attributes:
        picture: A path, a resource handle, a Pillow image or an `arcade.Texture`.
        shape: With no picture: "glow", "streak", "star", "puff" or "paper".
        count: How many a burst has.
        duration: The seconds over which a burst's particles are born; 0 is all at once.
        rate: How many a trail leaves in a second.
        life: Seconds, `(least, most)`.
        radius: They start anywhere within this distance.
        speed: Pixels a second at birth, `(least, most)`.
        direction: Which way they set off.
        spread: The width of the cone about `direction`; 360 is every way.
        gravity: Pixels a second squared, downward. Less than 0 lifts them.
        drag: How fast the air slows them: by 1/e every `1 / drag` seconds.
        wander: How far they stray from their path, as if in a draught.
        spin: Degrees a second, `(least, most)`.
        size: The width at birth, `(least, most)`.
        grow: The size at death, as a multiple of that at birth.
        flicker: How much of their brightness comes and goes, from 0 to 1.
        colors: What each passes through in its life, evenly spaced. Alpha fades it.
        palette: Each particle picks one of these, which multiplies `colors`.
        blend: "alpha" covers what is behind, "add" only brightens it, and "glow" does some of
            each, so that it shows on a white card too.
    """

    picture: Any = attrs.field(
        default=None, converter=_picture, eq=lambda p: p if isinstance(p, str) else id(p)
    )
    shape: str = _field("glow", partial(one_of, choices=SHAPES), "shape")
    count: int = _field(40, partial(whole, "count", most=MOST_PARTICLES))
    duration: float = _field(0, not_negative, "duration")
    rate: float = _field(40, not_negative, "rate")
    life: Any = _field((0.5, 1), _span, "life", positive)
    radius: float = _field(0, not_negative, "radius")
    speed: Any = _field((40, 200), _span, "speed", finite)
    direction: float = _field(0, finite, "direction")
    spread: float = _field(360, not_negative, "spread")
    gravity: float = _field(0, finite, "gravity")
    drag: float = _field(1, not_negative, "drag")
    wander: float = _field(0, not_negative, "wander")
    spin: Any = _field(0, _span, "spin", finite)
    size: Any = _field((14, 26), _span, "size", not_negative)
    grow: float = _field(1, not_negative, "grow")
    flicker: float = _field(0, not_negative, "flicker")
    colors: Any = _field(("#ffffff", "#ffffff", "#ffffff00"), _colors, "colors")
    palette: Any = _field("#ffffff", _colors, "palette")
    blend: str = _field("glow", partial(one_of, choices=BLENDS), "blend")

    @staticmethod
    def named(name: str, **changes: Any) -> Particles:
        """A preset, with any changes: ``Particles.named("embers", rate=40)``."""
        preset = _PRESETS[one_of("kind of particle", name, _PRESETS)]
        return attrs.evolve(preset, **changes) if changes else preset

    def attached(self, cards: CardGroup) -> None:
        """Start the cards' trails."""
        world_impl(cards.world).system(Trails).begin(group_rows(cards))

    def update(self, cards: CardGroup, offsets: Offsets, dt: float) -> None:
        """Leave particles along the way that the cards have come."""
        world_impl(cards.world).system(Trails).extend(self, group_rows(cards), dt)


_PRESETS = {
    "sparks": Particles(
        shape="streak",
        count=110,
        duration=0.05,
        life=(0.35, 0.95),
        radius=6,
        speed=(120, 1050),
        gravity=900,
        drag=4.2,
        size=(11, 27),
        grow=0.35,
        flicker=0.3,
        colors=("#ffcf6a", "#ffa526", "#ff7a18", "#f8500cf0", "#b0180400"),
    ),
    "embers": Particles(
        count=80,
        duration=0.5,
        life=(0.9, 2),
        radius=52,
        speed=(30, 210),
        spread=200,
        gravity=-230,
        drag=1.7,
        wander=22,
        size=(14, 46),
        grow=0.3,
        flicker=0.45,
        colors=("#ffb548", "#ff8a1e", "#ff6410", "#f0400cf0", "#90100400"),
    ),
    "smoke": Particles(
        shape="puff",
        count=22,
        duration=0.16,
        life=(0.9, 1.7),
        radius=24,
        speed=(70, 340),
        gravity=-150,
        drag=3.4,
        wander=8,
        spin=(-45, 45),
        size=(56, 100),
        grow=2.2,
        colors=("#fffdf8f0", "#ecebe8a8", "#d4d5d858", "#c0c2c81c", "#9a9ca400"),
        palette=("#ffffff", "#ececf0", "#d8d8de"),
        blend="alpha",
    ),
    "confetti": Particles(
        shape="paper",
        count=170,
        duration=0.08,
        life=(2, 3.2),
        radius=10,
        speed=(250, 1750),
        spread=95,
        gravity=520,
        drag=3.3,
        wander=20,
        spin=(-300, 300),
        size=(11, 19),
        colors=(*["#ffffff"] * 7, "#ffffff00"),
        palette=("#ff4d6a", "#ffc933", "#2fd6a0", "#3fa9ff", "#b478ff", "#ff8a3c", "#fff4dc"),
        blend="alpha",
    ),
}
