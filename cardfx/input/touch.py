"""`Finger`: from a touch to what a mouse would have done, so that every game takes both."""

from __future__ import annotations

import math
from typing import Protocol

SLOP = 10.0
"""Points of the screen that a finger may roll in a tap, or land apart in a double tap."""
LONG_PRESS = 0.5
"""Seconds after which a finger is only looking."""
_DOUBLE_TAP = 0.4  # seconds
_RECENT = 0.1  # seconds over which a swipe's last speed is measured
_COAST = 0.25  # seconds' worth of that speed


class Mouse(Protocol):
    """What a `Finger` works."""

    def move(self, x: float, y: float, *, pressed: bool) -> None: ...

    def press(self, x: float, y: float) -> None: ...

    def start_swipe(self, x: float, y: float) -> bool:
        """Take hold of what scrolls towards a point, if anything under the mouse does."""

    def fling(self, x: float, y: float) -> None:
        """End a swipe, which coasts to a point."""

    def release(self, x: float, y: float) -> None: ...

    def leave(self, *, abandon: bool) -> None:
        """The finger has lifted; with `abandon`, against the player's will."""


class Finger:
    """A finger hovers from the moment that it lands, and presses only once it shows what it means.

    A tap is a click, and a move is a drag from where it landed. A long press stays a hover, so it
    shows tooltips and previews, and clicks nothing. A swipe scrolls a list, so a card in one is
    dragged out sideways, or after a long press.
    """

    def __init__(self, mouse: Mouse) -> None:
        self._mouse = mouse
        self._start: tuple[float, float] | None = None
        self._landed = 0.0
        self._dragged_to: tuple[float, float] | None = None
        self._swipes = False
        self._trail: list[tuple[float, float, float]] = []
        """Where it has just been, and when."""
        self._last_tap = (0.0, 0.0), -math.inf

    def down(self, x: float, y: float, time: float) -> None:
        self.cancel()
        self._trail = []
        place, tapped = self._last_tap
        is_second = time - tapped < _DOUBLE_TAP and math.dist(place, (x, y)) <= SLOP
        self._start, self._landed = place if is_second else (x, y), time
        self._mouse.move(*self._start, pressed=False)

    def move(self, x: float, y: float, time: float) -> None:
        if self._start is None:
            return
        if self._dragged_to is None:
            if math.dist(self._start, (x, y)) <= SLOP:
                return
            self._swipes = time - self._landed < LONG_PRESS and self._mouse.start_swipe(x, y)
            if not self._swipes:
                self._mouse.press(*self._start)
        self._dragged_to = x, y
        self._trail = [each for each in self._trail if time - each[2] < _RECENT] + [(x, y, time)]
        self._mouse.move(x, y, pressed=not self._swipes)

    def up(self, x: float, y: float, time: float) -> None:
        if (start := self._start) is None:
            return
        if self._dragged_to != (x, y):
            self.move(x, y, time)
        if self._dragged_to is not None and self._swipes:
            recent = (each for each in self._trail if 0 < time - each[2] < _RECENT)
            from_x, from_y, since = next(recent, (x, y, -math.inf))
            ahead = _COAST / max(time - since, _RECENT / 4)
            self._mouse.fling(x + (x - from_x) * ahead, y + (y - from_y) * ahead)
        elif self._dragged_to is not None:
            self._mouse.release(x, y)
        elif time - self._landed < LONG_PRESS:
            self._last_tap = start, time
            self._mouse.press(*start)
            self._mouse.release(*start)
        self._start = self._dragged_to = None
        self._mouse.leave(abandon=False)

    def cancel(self) -> None:
        """The system has taken the touch, as for a call. Nothing is clicked or dropped."""
        if self._start is not None:
            self._mouse.leave(abandon=True)
            if self._dragged_to is not None and not self._swipes:
                self._mouse.release(*self._dragged_to)
            self._start = self._dragged_to = None
