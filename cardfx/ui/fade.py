"""`Fade`: a number that eases to a goal, such as how brightly a button is lit."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardfx.motion.steps.tween import Tween
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback
    from cardfx.world import World


class Fade:
    """Moves on unscaled time, and calls `changed` at each new `value`. At rest it costs nothing."""

    __slots__ = ("_changed", "_playback", "_value", "_world", "goal")

    def __init__(self, world: World, changed: Callable[[], object], value: float = 0.0) -> None:
        self._world, self._changed = world, changed
        self._value = self.goal = value
        self._playback: Playback | None = None

    @property
    def value(self) -> float:
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        if value != self._value:
            self._value = value
            self._changed()

    def to(self, goal: float, seconds: float, ease: str = "quad.out", delay: float = 0.0) -> None:
        """Ease from where it is, unless it is already on its way there."""
        if goal == self._value:
            self.jump(goal)
        elif goal != self.goal:
            self.jump(self._value)
            self.goal = goal
            tween = Tween(value=goal, duration=seconds, ease=ease, delay=delay)
            self._playback = world_impl(self._world).fade(tween.on(self))

    def jump(self, value: float) -> None:
        """Stop, at `value`."""
        playback, self._playback = self._playback, None
        if playback is not None:
            playback.cancel()
        self.value = self.goal = value
