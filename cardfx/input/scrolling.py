"""`Scroller`, the position of something that scrolls, and the `ScrollBar` that drags it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds
from cardfx.input.control import Control, lineage
from cardfx.motion.steps.tween import Spring

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.motion.runtime.playback import Playback

NOTCH = 110.0
"""How far a notch of the wheel scrolls."""
_GLIDE = 0.25  # seconds: the period of the spring
_BAR_REACH, _SHORTEST_THUMB = 13.0, 36.0


class Scroller:
    """How far some content has moved up in its window. It glides by itself, on unscaled time.

    Args:
        moved: Called whenever a jump or a glide has changed `offset`.
        across: Whether it scrolls sideways, so that `offset` is how far the content has moved left.
    """

    def __init__(
        self, world: WorldImpl, moved: Callable[[], object] = lambda: None, across: bool = False
    ) -> None:
        self._world, self.moved, self.across = world, moved, across
        self._glide: Playback | None = None
        self.offset = self.goal = 0.0
        self.window = self.content = 0.0

    @property
    def most(self) -> float:
        """The offset at which the end of the content shows; 0 if it all fits."""
        return max(self.content - self.window, 0.0)

    def resize(self, window: float, content: float) -> None:
        """Take new lengths. `offset` is kept in range, with no call of `moved`."""
        self.window, self.content = window, content
        if max(self.offset, self.goal) > self.most:
            self._stop_at(self.goal)

    def jump_to(self, offset: float) -> None:
        self._stop_at(offset)
        self.moved()

    def glide_by(self, distance: float) -> None:
        if (goal := self._clamped(self.goal + distance)) != self.goal:
            self.goal = goal
            spring = Spring(offset=goal, duration=_GLIDE, bounce=0, on_update=self.moved)
            # The new spring takes on the old one's velocity, so that must still be playing.
            former, self._glide = self._glide, self._world.fade(spring.on(self))
            if former is not None:
                former.cancel()

    def reveal(self, start: float, end: float) -> None:
        """Glide as little as shows the content from `start` to `end`, measured from its top."""
        self.glide_by(min(max(self.goal, end - self.window), start) - self.goal)

    def _stop_at(self, offset: float) -> None:
        if self._glide is not None:
            self._glide.cancel()
        self._glide, self.offset = None, self._clamped(offset)
        self.goal = self.offset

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
        self,
        owner: Control,
        track: Callable[[], Bounds],
        changed: Callable[[], object],
        scroller: Scroller,
    ) -> None:
        self._owner, self._scroller = owner, scroller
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

    def point_on_track(self, x: float, y: float) -> float:
        """The height of a point of the layer, in the coordinates of `track`."""
        return y

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        self.lit = hovered or pressed
        self._changed()

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        # A press off the thumb brings the thumb's middle there.
        thumb, height = self.thumb, self.point_on_track(x, y)
        self._grip = thumb.top - height if thumb.bottom <= height <= thumb.top else thumb.height / 2
        self.handle_drag(x, y)

    def handle_drag(self, x: float, y: float) -> None:
        box = self.track()
        share = (box.top - self.point_on_track(x, y) - self._grip) / max(
            box.height - self.thumb.height, 1.0
        )
        self._scroller.jump_to(share * self._scroller.most)


def scrolling_control(controls: Iterable[Control]) -> Control | None:
    """The first of some controls, or of the containers round each, that has more than fits."""
    chains = (outer for control in controls for outer in lineage(control))
    return next((each for each in chains if each.scroller and each.scroller.most), None)


def travel_of(control: Control) -> complex:
    """How a control's contents move in its layer, as x + iy, for each unit of its scroller."""
    scroller, box = control.scroller, control.bounds
    assert scroller is not None
    side, way = (box.width, -1) if scroller.across else (box.height, 1j)
    return way * (side / scroller.window if side and scroller.window else 1.0)
