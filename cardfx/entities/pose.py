"""Snapshots of a card: its pose as drawn, and the box that it rests in."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import attrs

from cardfx.entities.store import COLOURS, NUMBERS, Store, mix_light
from cardfx.entities.sway import sway_phase, sway_pose

Colour = tuple[float, float, float]


@attrs.frozen(kw_only=True)
class Pose:
    """A card as drawn: its own properties, with effects and behaviours laid over them."""

    x: float
    y: float
    angle: float
    scale_x: float
    scale_y: float
    skew_y: float
    flip: float
    lift: float
    opacity: float
    brightness: float
    glow: float
    glow_color: Colour
    tint: Colour
    outline: float
    ring: float
    ring_scale: float
    ring_color: Colour
    dissolve: float
    lean_x: float
    """Degrees by which the right edge is pressed away from the viewer."""
    lean_y: float
    """Degrees by which the top edge is pressed away from the viewer."""
    sheen: float
    """How far the sheen has slid across the face."""

    @property
    def scale(self) -> float:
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
    def read(name: str) -> float:
        return store.tracks.read_posed(store.columns[name], row)

    fields: dict[str, Any] = {name: read(name) for name in (*NUMBERS, "lean_x", "lean_y", "sheen")}
    fields |= {name: tuple(read(f"{name}.{i}") for i in range(3)) for name in COLOURS}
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
    return Pose(**fields)


def bounds_of(
    x: float, y: float, width: float, height: float, angle: float, skew: float = 0.0
) -> Bounds:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    across = (abs(width * (cos - skew * sin)) + abs(height * sin)) / 2
    up = (abs(width * (sin + skew * cos)) + abs(height * cos)) / 2
    return Bounds(x - across, x + across, y - up, y + up)
