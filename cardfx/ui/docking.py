"""The room that widgets at the canvas's edges sit in, and what they leave for a fitted one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardfx.common.stick import STICKS
from cardfx.entities.pose import Bounds

if TYPE_CHECKING:
    from cardfx.ui.containers.container import Container
    from cardfx.ui.frames import Size

MARGIN = 16.0
"""From the canvas's edge to a widget that sits just inside it."""


def inside_margin(canvas: Size, bottom: float) -> Bounds:
    """The canvas less its margin, and less at least `bottom` at its foot."""
    return _not_empty(MARGIN, canvas[0] - MARGIN, max(MARGIN, bottom), canvas[1] - MARGIN)


def clear_of(room: Bounds, docked: Iterable[Container]) -> Bounds:
    """What some docked containers leave of a room. One in a corner takes the top or the bottom."""
    left, right, bottom, top = room
    for each in docked:
        edges, (across, up) = each._hud.room_for(each), STICKS[each.stick or "center"]
        (width, height), (no_x, no_y) = each._natural_size(), each._place.left_out
        if no_y and up == 0:
            bottom = max(bottom, edges.bottom + height + MARGIN)
        elif no_y and up == 1:
            top = min(top, edges.top - height - MARGIN)
        elif no_x and across == 0:
            left = max(left, edges.left + width + MARGIN)
        elif no_x and across == 1:
            right = min(right, edges.right - width - MARGIN)
    return _not_empty(left, right, bottom, top)


def _not_empty(left: float, right: float, bottom: float, top: float) -> Bounds:
    return Bounds(left, max(right, left + 1), bottom, max(top, bottom + 1))
