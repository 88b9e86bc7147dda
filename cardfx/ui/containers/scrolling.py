"""`Scrolling`: how far a container's children have scrolled each way, and its scroll bars."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds
from cardfx.input.scrolling import ScrollBar, Scroller
from cardfx.ui import frames, skin
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.render.ui.primitives import Primitive
    from cardfx.ui.containers.container import Container

GUTTER = 18.0
"""The least room beside the children for a bar."""
LEAST_PADDING = 8.0
"""At each end of what scrolls, so that the glow of a focused control is not cut off."""
FRAME = 7.0
"""The more that a panel's border takes."""
_BAR, _BAR_END = 6.0, 6.0
_EVERYTHING = (-math.inf, math.inf)
_OVERHANG = 24.0  # how far a child's shadow or glow may reach past its place


class Scrolling:
    """Lengths are in the container's own units."""

    def __init__(self, container: Container) -> None:
        self._box, world = container, world_impl(container._hud.world)
        self._across = Scroller(world, container._scrolled, across=True)
        self._down = Scroller(world, container._scrolled)
        self._bars: dict[Scroller, _Bar] = {}

    @property
    def is_on(self) -> bool:
        return bool(self._bars)

    @property
    def main(self) -> Scroller:
        """The one that the wheel moves."""
        return self._across if self._across.most and not self._down.most else self._down

    @property
    def offsets(self) -> frames.Point:
        return self._across.offset, self._down.offset

    def resize(self, window: frames.Size, content: frames.Size) -> None:
        for scroller, room, length in zip((self._across, self._down), window, content, strict=True):
            scroller.resize(room, length if length > room + 1e-6 else room)
        needed = [each for each in (self._across, self._down) if each.most]
        if needed != list(self._bars):
            self._bars = {s: self._bars.get(s) or _Bar(self._box, s) for s in needed}
            self._box._hud.reorder()

    def spans(self) -> list[tuple[float, float]]:
        """The part of the content that may be seen, across and down."""
        return [
            (s.offset - _OVERHANG, s.offset + s.window + _OVERHANG) if s.most else _EVERYTHING
            for s in (self._across, self._down)
        ]

    def window(self) -> frames.Box:
        """What the children are cut off at: inside a panel's frame, and clear of their glows."""
        x, y, width, height = self._box._box()
        inset = FRAME * self._box.panel
        across, down = (inset if s.most else -_OVERHANG for s in (self._across, self._down))
        return x, y, max(width - 2 * across, 0.0), max(height - 2 * down, 0.0)

    def reveal(self, seen: Bounds) -> Bounds:
        """Glide until a box of the canvas shows. Returns where that box will then be."""
        frame, (x, y, width, height) = self._box._canvas_frame(), self._box._box()
        middle = frames.to_inner(frame, (seen.left + seen.right) / 2, (seen.bottom + seen.top) / 2)
        places = middle[0] - x + width / 2, y + height / 2 - middle[1]
        scrollers, shifts = (self._across, self._down), []
        for each, place, side in zip(scrollers, places, (seen.width, seen.height), strict=True):
            reach = side / (frame.scale or 1) / 2 + 2 * LEAST_PADDING
            each.reveal(each.offset + place - reach, each.offset + place + reach)
            shifts.append((each.goal - each.offset) * frame.scale)
        dx, dy = shifts
        return Bounds(seen.left - dx, seen.right - dx, seen.bottom + dy, seen.top + dy)

    def bars(self) -> list[ScrollBar]:
        return list(self._bars.values())

    def primitives(self) -> list[Primitive]:
        return [part for bar in self._bars.values() for part in bar.primitives()]


class _Bar(ScrollBar):
    """Works in its container's own coordinates, which a sideways one turns upright."""

    def __init__(self, container: Container, scroller: Scroller) -> None:
        super().__init__(container, self._track, container._repaint, scroller)
        self._box = container

    @property
    def bounds(self) -> Bounds:
        return frames.outer_bounds(self._box._canvas_frame(), self._unturned(self._track()))

    def hit_test(self, x: float, y: float) -> bool:
        if (outer := self._box._clipper) is not None and not outer._shows_point(x, y):
            return False
        (across, up), track = self._turned(x, y), self._track()
        return abs(across - track.left - _BAR / 2) <= GUTTER / 2 and track.bottom <= up <= track.top

    def point_on_track(self, x: float, y: float) -> float:
        return self._turned(x, y)[1]

    def primitives(self) -> list[Primitive]:
        track, thumb = self._unturned(self._track()), self._unturned(self.thumb)
        return skin.scroll_bar(self._box._hud.theme, _bounds(track), _bounds(thumb), self.lit)

    def _track(self) -> Bounds:
        x, y, width, height = self._box._box()
        if self._scroller.across:
            x, y, width, height = -y, -x, height, width
        frame = FRAME * self._box.panel
        middle, reach = x + width / 2 - GUTTER / 2 - frame, height / 2 - _BAR_END - 2 * frame
        return Bounds(middle - _BAR / 2, middle + _BAR / 2, y - reach, y + max(reach, 1 - reach))

    def _turned(self, x: float, y: float) -> frames.Point:
        x, y = self._box._to_local(x, y)
        return (-y, -x) if self._scroller.across else (x, y)

    def _unturned(self, box: Bounds) -> frames.Box:
        x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        if self._scroller.across:
            return -y, -x, box.height, box.width
        return x, y, box.width, box.height


def _bounds(box: frames.Box) -> Bounds:
    x, y, width, height = box
    return Bounds(x - width / 2, x + width / 2, y - height / 2, y + height / 2)
