"""A seat's turn timer."""

from __future__ import annotations

from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import CompiledStep


class TurnTimer(PlaybackImpl):
    """Counts a seat's time to act, and is in `timers` while it does.

    It is left off the clock's list of playbacks: a player who skips an animation must not lose
    their turn by it.
    """

    __slots__ = ("_hand", "_timers")

    def __init__(
        self, clock: Clock, seconds: float, timers: dict[int, TurnTimer], hand: int
    ) -> None:
        super().__init__(clock, seconds)
        self._timers, self._hand = timers, hand
        timers[hand] = self
        self.unlist()
        compiled = CompiledStep(clock, None)
        compiled.duration, compiled.last_start = seconds, 0.0
        self.begin(compiled)

    def title(self) -> str:
        return f"the timer of hand {self._hand}"

    def after_end(self, *, hurried: bool) -> None:
        if self._timers.get(self._hand) is self:
            del self._timers[self._hand]
