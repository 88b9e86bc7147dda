"""`Scroller`: the position of something that scrolls smoothly."""

from __future__ import annotations

import math

_LAG = 0.07  # seconds in which the distance left shrinks by a factor of e


class Scroller:
    """How many pixels some content has moved up in its window, and how far it is to go."""

    def __init__(self) -> None:
        self.offset = self.goal = 0.0
        self.window = self.content = 0.0

    @property
    def most(self) -> float:
        """The offset at which the end of the content shows; 0 if it all fits."""
        return max(self.content - self.window, 0.0)

    def resize(self, window: float, content: float) -> None:
        self.window, self.content = window, content
        self.offset, self.goal = self._clamped(self.offset), self._clamped(self.goal)

    def jump_to(self, offset: float) -> None:
        self.offset = self.goal = self._clamped(offset)

    def glide_by(self, distance: float) -> None:
        self.goal = self._clamped(self.goal + distance)

    def reveal(self, start: float, end: float) -> None:
        """Glide as little as shows the content from `start` to `end`, measured from its top."""
        self.goal = self._clamped(min(max(self.goal, end - self.window), start))

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether the offset has changed."""
        if self.offset == self.goal or not dt:
            return False
        left = (self.goal - self.offset) * math.exp(-dt / _LAG)
        self.offset = self.goal - left if abs(left) > 0.1 else self.goal
        return True

    def _clamped(self, offset: float) -> float:
        return min(max(offset, 0.0), self.most)
