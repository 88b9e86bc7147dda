"""`Scroller`, the position of something that scrolls, and the `ScrollBar` that drags it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds
from cardfx.input.control import Control

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_BAR_REACH, _SHORTEST_THUMB = 13.0, 36.0


class Scroller:
    """How far some content has moved up in its window. It glides by itself, on unscaled time.

    Args:
        moved: Called whenever a jump or a glide has changed `offset`.
    """

    def __init__(self, world: WorldImpl, moved: Callable[[], object]) -> None:
        self._world, self._moved = world, moved
        self.offset = self.goal = 0.0
        self.window = self.content = 0.0

    @property
    def most(self) -> float:
        """The offset at which the end of the content shows; 0 if it all fits."""
        return max(self.content - self.window, 0.0)

    def resize(self, window: float, content: float) -> None:
        """Take new heights. `offset` is kept in range, with no call of `moved`."""
        self.window, self.content = window, content
        self.offset, self.goal = self._clamped(self.offset), self._clamped(self.goal)

    def jump_to(self, offset: float) -> None:
        self.offset = self.goal = self._clamped(offset)
        self._moved()

    def glide_by(self, distance: float) -> None:
        self.jump_to(self.goal + distance)

    def reveal(self, start: float, end: float) -> None:
        """Glide as little as shows the content from `start` to `end`, measured from its top."""
        self.glide_by(min(max(self.goal, end - self.window), start) - self.goal)

    def _clamped(self, offset: float) -> float:
        return min(max(offset, 0.0), self.most)


class ScrollBar(Control):
    """The upright bar of a control that has a `scroller`. It is absent while the content fits.

    Its owner lists it just before itself in `input_order`, and draws `track` and `thumb`.

    Args:
        track: Gives the bar's box, in the coordinates of the owner's layer.
        changed: Called when `lit` has changed.
    """

    def __init__(
        self, owner: Control, track: Callable[[], Bounds], changed: Callable[[], object]
    ) -> None:
        assert owner.scroller is not None
        self._owner, self._scroller = owner, owner.scroller
        self.track, self._changed = track, changed
        self.lit = False
        """Whether the mouse is on it, or holds it."""
        self._grip = 0.0

    @property
    def layer(self) -> str:
        return self._owner.layer

    @property
    def outer(self) -> Control:
        return self._owner

    @property
    def bounds(self) -> Bounds:
        box = self.track()
        middle = (box.left + box.right) / 2
        return box._replace(left=middle - _BAR_REACH, right=middle + _BAR_REACH)

    @property
    def thumb(self) -> Bounds:
        """The part of the track that stands for what shows."""
        scroller, box = self._scroller, self.track()
        length = box.height * scroller.window / max(scroller.content, 1.0)
        length = min(max(length, _SHORTEST_THUMB), box.height)
        top = box.top - scroller.offset / (scroller.most or 1.0) * (box.height - length)
        return box._replace(bottom=top - length, top=top)

    def hit_test(self, x: float, y: float) -> bool:
        return self._scroller.most > 0 and super().hit_test(x, y)

    def draw_key(self) -> tuple[int, float]:
        return self._owner.draw_key()

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        self.lit = hovered or pressed
        self._changed()

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        # A press off the thumb brings the thumb's middle there.
        thumb = self.thumb
        self._grip = thumb.top - y if thumb.bottom <= y <= thumb.top else thumb.height / 2
        self.handle_drag(x, y)

    def handle_drag(self, x: float, y: float) -> None:
        box = self.track()
        share = (box.top - y - self._grip) / max(box.height - self.thumb.height, 1.0)
        self._scroller.jump_to(share * self._scroller.most)
