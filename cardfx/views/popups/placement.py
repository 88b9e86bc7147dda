"""Finds room on the screen for a box beside another."""

from __future__ import annotations

from collections.abc import Sequence

from cardfx.entities.pose import Bounds

MARGIN = 10.0
"""The least distance from the edge of the screen."""
_GAP = 12.0
_DETOUR = 70.0  # how much further off it will go, to clear a neighbour
_HEAD, _HEAD_COST = 0.2, 4  # the top of a card has its title or index, and is worth more


def beside(
    anchors: Sequence[Bounds],
    size: tuple[float, float],
    screen: tuple[float, float],
    above: bool,
    others: Sequence[Bounds] = (),
) -> Bounds:
    """A box of `size` on the screen, next to the first of `anchors` that it can be, over none.

    Of such places it takes the one that covers least of `others`, and of their tops above all.
    Failing a reason to do otherwise it goes to the right or the left. With `above`, as for a card
    in a hand, it goes on top, and would rather cover anything than the rest of that row.
    """
    width, height = size
    corners = []
    for box in anchors:
        middle, xs = (box.left + box.right - width) / 2, (box.right + _GAP, box.left - _GAP - width)
        # In a fan, the cards to either side may reach higher or lower than its own.
        across = [each for each in others if each.left < middle + width and middle < each.right]
        top = max([box.top, *(each.top for each in across if each.top < box.top + _DETOUR)])
        low = min([box.bottom, *(e.bottom for e in across if e.bottom > box.bottom - _DETOUR)])
        ends = [(middle, top + _GAP), (middle, low - _GAP - height)]
        sides = [(x, box.top - height) for x in xs]
        corners += [ends[0], *sides, ends[1]] if above else sides + ends
        corners += [(x, box.bottom) for x in xs]
        corners += [(x, y) for _, y in ends for x in xs if not above]
    boxes = []
    for x, y in corners:
        left = max(min(x, screen[0] - MARGIN - width), MARGIN)
        bottom = max(min(y, screen[1] - MARGIN - height), MARGIN)
        boxes.append(Bounds(left, left + width, bottom, bottom + height))
    heads = [each._replace(bottom=each.top - _HEAD * each.height) for each in others]
    level = (anchors[-1].bottom + anchors[-1].top) / 2
    own_row = [each for each in others if above and each.bottom < level < each.top]
    kinds = anchors, own_row, [*others, *heads * _HEAD_COST]
    return min(
        boxes, key=lambda box: [round(sum(overlap(box, each) for each in kind)) for kind in kinds]
    )


def overlap(one: Bounds, other: Bounds) -> float:
    """The area that two boxes share."""
    across = min(one.right, other.right) - max(one.left, other.left)
    up = min(one.top, other.top) - max(one.bottom, other.bottom)
    return max(across, 0.0) * max(up, 0.0)


def middle(box: Bounds) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2
