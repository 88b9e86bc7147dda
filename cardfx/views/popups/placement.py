"""Finds room on the screen for a box beside another."""

from __future__ import annotations

from collections.abc import Sequence

from cardfx.entities.pose import Bounds

MARGIN = 10.0
"""The least distance from the edge of the screen."""
_GAP = 12.0


def beside(
    anchors: Sequence[Bounds], size: tuple[float, float], screen: tuple[float, float], above: bool
) -> Bounds:
    """A box of `size` on the screen, next to the first of `anchors` that it can be, over none.

    It goes to the right or the left, or with `above` on top, if it can.
    """
    width, height = size
    corners = []
    for box in anchors:
        middle = (box.left + box.right - width) / 2
        sides = [(box.right + _GAP, box.top - height), (box.left - _GAP - width, box.top - height)]
        ends = [(middle, box.top + _GAP), (middle, box.bottom - _GAP - height)]
        corners += [ends[0], *sides, ends[1]] if above else sides + ends
    boxes = []
    for x, y in corners:
        left = max(min(x, screen[0] - MARGIN - width), MARGIN)
        bottom = max(min(y, screen[1] - MARGIN - height), MARGIN)
        boxes.append(Bounds(left, left + width, bottom, bottom + height))
    return min(boxes, key=lambda box: sum(overlap(box, each) for each in anchors))


def overlap(one: Bounds, other: Bounds) -> float:
    """The area that two boxes share."""
    across = min(one.right, other.right) - max(one.left, other.left)
    up = min(one.top, other.top) - max(one.bottom, other.bottom)
    return max(across, 0.0) * max(up, 0.0)


def middle(box: Bounds) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def holds(box: Bounds, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.bottom <= y <= box.top
