"""The step behind `card.turn()`."""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.components.resting import Resting
from cardfx.entities.components.system import System
from cardfx.motion.easing.curves import Curve
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.steps.tween import Tween
from cardfx.motion.timing_curves import curve_in
from cardfx.motion.tracks.skip_list import CLIP_SHIFT

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from cardfx.entities.storage.card_targets import CardTargets
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.motion.runtime.playback_impl import PlaybackImpl

_SAMPLES = np.linspace(0.0, 1.0, 1025)


def edge_crossings(curve: Curve, flips: Floats, sides: Numbers) -> tuple[Ints, Floats]:
    """Which cards will be edge on as they turn to `sides`, and how far through the time.

    One that is edge on already is left out, whichever side of that its rounding fell.
    """
    crossing = np.flatnonzero((flips - 0.5) * (sides - 0.5) < -1e-7)
    shares = (0.5 - flips[crossing]) / (sides - flips)[crossing]
    return crossing, np.interp(shares, np.maximum.accumulate(curve(_SAMPLES)), _SAMPLES)


class Turn(Resting):
    """Tweens `flip` to the sides given, and raises "flip" as each card is edge on."""

    __slots__ = ("_made_after", "_rows", "_sides", "_tween", "_world")

    def __init__(self, world: WorldImpl, rows: Ints, sides: Any, stagger: Any) -> None:
        self._world, self._rows, self._sides = world, rows, sides
        self._made_after = world.clock.serial
        tween = Tween(flip=sides, duration=world.timing.card.flip, ease="flip", stagger=stagger)
        self._tween: Any = step_impl(tween)
        super().__init__(self._tween, "flip", lambda rows: world.store.flags["face_up"][rows])

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        world, rows = self._world, self._rows
        if world.events.wants("flip"):
            flips = world.store.tracks.read(world.store.columns["flip"], rows)
            crossing, progress = edge_crossings(curve_in(world.timing, "flip"), flips, self._sides)
            delays, duration = self._tween.times(len(rows))
            times = at + np.broadcast_to(delays, len(rows))[crossing] + duration * progress
            for time, row in zip(times.tolist(), rows[crossing].tolist(), strict=True):
                compiled.start_cue(time, functools.partial(self._edge_on, world.card(row)))
        return super().compile(compiled, at, targets)

    def taken_over(self, targets: CardTargets) -> NDArray[np.bool_]:
        """Not by an older playback, which this one had yet to reach and is bound the wrong way."""
        owned, store = super().taken_over(targets), targets.store
        heads = store.columns["flip"].head[targets.rows[owned]].tolist()
        owners = (store.tracks.owners.clips[head >> CLIP_SHIFT].playback for head in heads)
        owned[owned] = [owner.serial > self._made_after for owner in owners]
        return owned

    def _edge_on(self, card: Any) -> None:
        # Another turn, or an assignment, may have taken the card over since.
        if card.alive and abs(card.flip - 0.5) < 0.25:
            self._world.events.emit("flip", card, card.zone)


class StaggeredTurns(System):
    """Keeps a turn from reaching a card late, after something newer has chosen its side."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.playbacks: list[PlaybackImpl] = []

    def sides_changed(self, rows: Ints) -> None:
        self.playbacks = [each for each in self.playbacks if not each.done]
        for playback in self.playbacks:
            for clip in playback.clips:
                found = clip.positions_of(self.world.store.flags["id"][rows])
                waiting = np.atleast_1d(clip.keys)[found[found >= clip.claimed]]
                self.world.clock.registry.drop(waiting, functools.partial(operator.is_, playback))
