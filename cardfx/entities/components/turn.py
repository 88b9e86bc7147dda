"""The step behind `card.turn()`."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.components.resting import Resting
from cardfx.motion.easing.curves import Curve
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.steps.tween import Tween
from cardfx.motion.timing_curves import curve_in

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_SAMPLES = np.linspace(0.0, 1.0, 1025)


def progress_at(curve: Curve, share: Numbers) -> Numbers:
    """How far through its time a curve first gets `share` of the way."""
    return np.interp(share, np.maximum.accumulate(curve(_SAMPLES)), _SAMPLES)


class Turn(Resting):
    """Tweens `flip` to the sides given, and raises "flip" as each card is edge on."""

    __slots__ = ("_rows", "_sides", "_tween", "_world")

    def __init__(self, world: WorldImpl, rows: Ints, sides: Any, stagger: Any) -> None:
        self._world, self._rows, self._sides = world, rows, sides
        tween = Tween(flip=sides, duration=world.timing.card.flip, ease="flip", stagger=stagger)
        self._tween: Any = step_impl(tween)
        super().__init__(self._tween, "flip", lambda rows: world.store.flags["face_up"][rows])

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        world, rows = self._world, self._rows
        if world.events.wants("flip"):
            flips = world.store.tracks.read(world.store.columns["flip"], rows)
            crossing = (flips - 0.5) * (self._sides - 0.5) < 0
            shares: Floats = (0.5 - flips[crossing]) / (self._sides - flips)[crossing]
            delays, duration = self._tween.times(len(rows))
            times = at + np.broadcast_to(delays, len(rows))[crossing]
            times += duration * progress_at(curve_in(world.timing, "flip"), shares)
            for time, row in zip(times.tolist(), rows[crossing].tolist(), strict=True):
                compiled.start_cue(time, functools.partial(self._edge_on, world.card(row)))
        return super().compile(compiled, at, targets)

    def _edge_on(self, card: Any) -> None:
        # Another turn, or an assignment, may have taken the card over since.
        if card.alive and abs(card.flip - 0.5) < 0.25:
            self._world.events.emit("flip", card, card.zone)
