"""`LandingEffect`: one playback of an effect for many cards, which starts on each as it lands."""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, step_impl

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl


class LandingEffect:
    """Plays ahead on the cards that have yet to land. The effect is offsets that start at 0."""

    def __init__(self, move: MoveImpl, effect: Step) -> None:
        self._move, self._effect = move, effect
        self._playback: PlaybackImpl | None = None
        self._landed = 0

    def begin(self, count: int, rows: Ints, times: Numbers) -> None:
        """The first `count` of these cards land, at these times of the move's."""
        if not self._playback or self._playback.done or self._landed + count > len(self._keys):
            self.call_off()
            self._play(rows, times)
        self._landed += count

    def _play(self, rows: Ints, times: Numbers) -> None:
        move, targets = self._move, self._move.scheduler.world.group(rows).__cardfx_targets__()
        delays: Floats = np.maximum(np.full(len(rows), times - move.time) / move.speed, 0.0)
        compiled = CompiledStep(move.clock, step_impl(self._effect), targets)
        self._keys, self._ends, self._landed = targets.keys, delays + compiled.duration, 0
        playback = self._playback = PlaybackImpl(move.clock, float(self._ends[-1]))
        for part in compiled.parts:
            part.clip.delay(delays)
        playback.begin(compiled)
        playback.claim_to(playback.duration)  # or the clock would stop for each
        playback.sync()
        move.add_companion(playback.handle())

    def call_off(self) -> None:
        """Take it off the cards that have yet to land, whose times may have changed."""
        playback, self._playback = self._playback, None
        if playback and not playback.done and self._landed < len(self._keys):
            is_it = functools.partial(operator.is_, playback)
            playback.clock.registry.drop(self._keys[self._landed :], is_it)
            playback.duration = float(self._ends[self._landed - 1])
            playback.update_rate()
