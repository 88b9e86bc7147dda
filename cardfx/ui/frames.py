"""The geometry of placements: from a widget's own coordinates to the canvas, and back."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds, bounds_of
from cardfx.render.ui.primitives import Placement

if TYPE_CHECKING:
    from cardfx.entities.pose import Pose

Point = tuple[float, float]
Size = tuple[float, float]
Box = tuple[float, float, float, float]
"""A centre's x and y, a width and a height."""

ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
UP = {"bottom": 0.0, "center": 0.5, "top": 1.0}
"""The parts of a box, as shares of its width and of its height."""


def clockwise(x: float, y: float, degrees: float) -> Point:
    if not degrees:
        return x, y
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


def to_outer(frame: Placement, x: float, y: float) -> Point:
    """A point of a frame, in the coordinates that the frame is placed in."""
    x, y = clockwise(x * frame.scale, y * frame.scale, frame.angle)
    return frame.x + x, frame.y + y


def to_inner(frame: Placement, x: float, y: float) -> Point:
    """The reverse of `to_outer`."""
    scale = frame.scale or 1e-9
    return clockwise((x - frame.x) / scale, (y - frame.y) / scale, -frame.angle)


def outer_bounds(frame: Placement, box: Box) -> Bounds:
    """The upright box round a box of a frame."""
    x, y, width, height = box
    return bounds_of(*to_outer(frame, x, y), width * frame.scale, height * frame.scale, frame.angle)


def holds(box: Box, x: float, y: float) -> bool:
    return abs(x - box[0]) <= box[2] / 2 and abs(y - box[1]) <= box[3] / 2


def off_card(frame: Placement, pose: Pose) -> Placement:
    """Where a frame on a card is seen on the canvas, but for the card's lean."""
    across, up = frame.x * abs(pose.scale_x), frame.y * abs(pose.scale_y)
    squash = abs(math.cos(math.pi * pose.flip))
    x, y = clockwise(across * squash, up - across * pose.skew_y, pose.angle)
    angle = frame.angle + (0.0 if frame.upright else pose.angle)
    seen = Placement(pose.x + x, pose.y + y, angle, frame.scale * abs(pose.scale_y), frame.opacity)
    x, y = to_outer(seen, *frame.shift)
    return seen._replace(x=x, y=y)
