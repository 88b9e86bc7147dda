"""`Reflow`: eases a container and its children from how they are seen to their new layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from cardfx.ui.fade import Fade

if TYPE_CHECKING:
    from cardfx.ui.frames import Point
    from cardfx.ui.placement import Place
    from cardfx.world import World

Shape = tuple[float, float, float]
"""A container's width and height in its own units, and its zoom."""


class Reflow:
    """One fade serves all the children. Nested containers share its curve, so theirs add up."""

    def __init__(self, world: World, changed: Callable[[], object]) -> None:
        self._world, self._changed = world, changed
        self._progress = Fade(world, self._step, 1.0)
        self.shape: Shape = (0.0, 0.0, 1.0)
        """As it is seen now."""
        self.goal = self._start = self.shape
        self._has_begun = False

    def hold(self, places: Iterable[Place]) -> None:
        """Before children get new slots: note where each is seen, to glide from there."""
        for place in places:
            # One that is new, and has yet to fade in at all, stays new.
            if place.slot is not None and (place.start is not None or self._progress.value):
                place.start = self.slot_of(place)[0]

    def go(self, goal: Shape, *, has_moved: bool, at_once: bool) -> None:
        """After that: set out for the new layout. The first one is taken at once."""
        has_moved = has_moved or goal != self.goal or self._progress.value < 1
        self._start, self.goal = self.shape, goal
        if at_once or not self._has_begun:
            self._has_begun = True
            self.finish()
        elif has_moved:
            self._progress.jump(0.0)
            self._progress.to(1.0, self._world.timing.feel.dialog, "cubic.out")
        self._step()

    def finish(self) -> None:
        self._progress.jump(1.0)

    def slot_of(self, place: Place) -> tuple[Point, float]:
        """Where a child's slot is seen now, and how far the child has faded in."""
        (x, y), left = place.slot or (0.0, 0.0), 1 - self._progress.value
        if place.start is None:
            return (x, y), 1 - left
        return (x + (place.start[0] - x) * left, y + (place.start[1] - y) * left), 1.0

    def _step(self) -> None:
        left, ends = 1 - self._progress.value, zip(self._start, self.goal, strict=True)
        width, height, zoom = (end + (start - end) * left for start, end in ends)
        self.shape = width, height, zoom
        self._changed()
