"""The playback behind `world.sleep`."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from cardfx.motion.runtime.awaitable import Awaitable, Waiter
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import CompiledStep

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock


class Sleep(PlaybackImpl):
    """A wait. Once abandoned it keeps nothing busy, and lives only while the game holds it."""

    __slots__ = ("_abandoned",)

    def __init__(self, clock: Clock, seconds: float) -> None:
        super().__init__(clock, seconds)
        self._abandoned: weakref.ref[Awaitable] | None = None
        compiled = CompiledStep(clock, None)
        compiled.duration, compiled.last_start = seconds, 0.0
        self.begin(compiled)

    def remove_waiter(self, waiter: Waiter) -> None:
        super().remove_waiter(waiter)
        if not self.waiters and self.kept_handle:
            self.unlist()
            # The handle may die on any thread, or in the middle of an update.
            posts = self.clock.posts
            self._abandoned = weakref.ref(self.kept_handle, lambda _: posts.append(self.cancel))
            self.kept_handle = None

    def add_waiter(self, waiter: Waiter) -> None:
        super().add_waiter(waiter)
        if self._abandoned:
            self.kept_handle, self._abandoned = self._abandoned(), None
            self.clock.playbacks[self] = None
            self.clock.finite += 1

    def after_end(self, *, hurried: bool) -> None:
        self._abandoned = None
