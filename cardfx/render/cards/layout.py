"""Which layer of the instance texture holds each property, and the GLSL that reads it there."""

from __future__ import annotations

from functools import cache

from cardfx.entities.schema import COLUMNS, FLAGS

PICTURES = ("face_picture", "back_picture", "overlay_picture", "mask_picture")
FIELDS = ("face_field", "back_field", "finish_function")
PHASES = ("sway_phase", "sway_rate", "seed")
"""The layers that the renderer works out for itself."""

# What the two simplest kinds of variant read. Any other may read everything.
_FLAT = {"x", "y", "angle", "flip", "scale_x", "scale_y", "skew_y", "lift"}
_FLAT |= {"tint.0", "brightness", "opacity", "face_picture", "back_picture"}
_TILT = {"lean_x", "lean_y", "sheen", "dissolve", "sway", "sway_phase", "sway_rate"}
_TILT |= {"sway_ambient", "sway_factor", "sway_lean", "sway_roll"}


def _stored_layers() -> list[tuple[str, ...]]:
    """The schema's groups, each cut into fours."""
    groups: dict[str, list[str]] = {}
    for name, spec in (COLUMNS | FLAGS).items():
        if spec.gpu:
            groups.setdefault(spec.gpu, []).append(name)
    return [tuple(names[i : i + 4]) for names in groups.values() for i in range(0, len(names), 4)]


def _rank(layer: tuple[str, ...]) -> int:
    return 0 if _FLAT.intersection(layer) else 1 if _TILT.intersection(layer) else 2


LAYERS = tuple(sorted((*_stored_layers(), PICTURES, FIELDS, PHASES), key=_rank))
"""Up to four columns each. The most needed come first, so that a plain world holds only those."""

LAYER_COUNTS = tuple(sum(_rank(layer) <= rank for layer in LAYERS) for rank in range(3))
"""How many layers are read for flat cards, for leaning ones, and for any."""


@cache
def accessor_source() -> str:
    """GLSL for ``float get_x(int row)`` and the like. A colour's accessor gives a ``vec3``."""
    parts: dict[str, list[str]] = {}
    for index, layer in enumerate(LAYERS):
        for name, channel in zip(layer, "xyzw", strict=False):
            fetch = f"texelFetch(columns, ivec3(texel(row), {index}), 0).{channel}"
            parts.setdefault(name.partition(".")[0], []).append(fetch)
    lines = []
    for name, fetches in parts.items():
        kind = "float" if len(fetches) == 1 else f"vec{len(fetches)}"
        lines.append(f"{kind} get_{name}(int row) {{ return {kind}({', '.join(fetches)}); }}")
    return "\n".join(lines)
