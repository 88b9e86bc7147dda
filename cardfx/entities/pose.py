"""Snapshots of a card: its pose as drawn, and the box that it rests in."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from cardfx.entities.scene_graph.placement import placement_of
from cardfx.entities.scene_graph.sway import sway_phase, sway_pose
from cardfx.entities.schema import COLUMNS, FIELDS, OVAL, POSE_ONLY, AnimatableProperties
from cardfx.entities.storage.store import Store, mix_light
from cardfx.motion.steps.targets import COLOUR

_COLOURS = {name: field.channels for name, field in FIELDS.items() if field.kind == COLOUR}
_NUMBERS = (*(name for name in FIELDS if name in COLUMNS), *POSE_ONLY)
_DEFAULTS: dict[str, Any] = {name: COLUMNS[name].default for name in _NUMBERS}
_DEFAULTS |= {name: tuple(COLUMNS[str(c)].default for c in each) for name, each in _COLOURS.items()}

if TYPE_CHECKING:
    _Typed = AnimatableProperties
else:
    _Typed = object


@attrs.frozen(kw_only=True, these={name: attrs.field(default=d) for name, d in _DEFAULTS.items()})
class Pose(_Typed):
    """A card as drawn: each animatable property, with effects and behaviours laid over it."""

    lean_x: float
    """Degrees by which the right edge is pressed away from the viewer."""
    lean_y: float
    """Degrees by which the top edge is pressed away from the viewer."""
    sheen: float
    """How far the sheen has slid across the face."""

    @property
    def scale(self) -> float:  # type: ignore[override]
        """The same as `scale_x`."""
        return self.scale_x


class Bounds(NamedTuple):
    """An upright box, in pixels."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        """From left to right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """From bottom to top."""
        return self.top - self.bottom


def pose_of(store: Store, row: int) -> Pose:
    """A card as drawn. A pinned one is carried onto the canvas by its parents."""
    if not store.flags["parent"].item(row):
        return Pose(**_own_pose(store, row))
    poses = {each: _own_pose(store, each) for each in store.lineage(row)}
    placed, opacity = placement_of(store, row, lambda name, each: poses[each][name])
    leans = {name: sum(pose[name] for pose in poses.values()) for name in POSE_ONLY}
    return Pose(**poses[row] | placed._asdict() | leans | {"opacity": opacity})


def _own_pose(store: Store, row: int) -> dict[str, Any]:
    def read(name: str) -> float:
        column = store.columns[name]
        if column.offsets is None and not len(column.head):  # as most are: never animated
            return column.values.item(row)
        return store.tracks.read_posed(column, row)

    fields: dict[str, Any] = {name: read(name) for name in _NUMBERS}
    fields |= {name: tuple(map(read, map(str, parts))) for name, parts in _COLOURS.items()}
    if lit := read("light"):
        fields["glow_color"] = tuple(
            float(mix_light(part, fields["glow"], read(f"light.{i}"), lit))
            for i, part in enumerate(fields["glow_color"])
        )
    if store.sway_on and (weight := read("sway")):
        phase = sway_phase(store.flags["id"].item(row), store.sway_time)
        sway = sway_pose(
            phase, *map(read, ("sway_ambient", "sway_factor", "sway_lean", "sway_roll"))
        )
        for name, amount in zip(("lean_x", "lean_y", "angle", "sheen"), sway, strict=True):
            fields[name] += weight * float(amount)
    return fields


def card_bounds(store: Store, row: int) -> Bounds:
    """The box round a card on the canvas, without its own offsets or its parents'."""
    x, y, angle, scale_x, scale_y, skew = placement_of(store, row, store.read)[0]
    width, height, shape = (store.flags[name].item(row) for name in ("width", "height", "shape"))
    return bounds_of(x, y, width * scale_x, height * scale_y, angle, skew, oval=shape == OVAL)


def bounds_of(
    x: float,
    y: float,
    width: float,
    height: float,
    angle: float,
    skew: float = 0.0,
    *,
    oval: bool = False,
) -> Bounds:
    """The box round a rectangle, or round the ellipse inside it."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    reach = math.hypot if oval else lambda a, b: abs(a) + abs(b)
    across = reach(width * (cos - skew * sin), height * sin) / 2
    up = reach(width * (sin + skew * cos), height * cos) / 2
    return Bounds(x - across, x + across, y - up, y + up)
