"""`Effect`: a step that is written out from the world's `Timing` each time that it plays."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.properties import CardTargets
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import CompiledStep, Step
from cardfx.motion.steps.targets import Targets
from cardfx.motion.timing import Timing

ONCE, LOOP, HELD = range(3)


class Setting(NamedTuple):
    """What an effect is written for."""

    timing: Timing
    vigour: float
    """1, or 0 with reduced motion."""
    ids: Ints


class Effect(Step):
    """A ready-made step from `cardfx.effects`. It attaches, binds and nests as a tween does."""

    __slots__ = ("_also", "_build", "_key", "_life", "_maker", "_moves", "_solid")

    def __init__(
        self,
        maker: Callable[..., object],
        build: Callable[[Setting], Step],
        *,
        life: int = ONCE,
        key: Hashable = None,
        moves: bool = True,
        solid: bool = False,
    ) -> None:
        self._maker, self._build, self._life, self._key = maker, build, life, key
        self._moves = moves
        """Whether, on a zone, it takes the zone's cards along."""
        self._solid = solid
        self._also: Targets | None = None
        self._target = self._original = None

    @property
    def _endless(self) -> bool:
        return self._life != ONCE

    def _check(self, cast: Targets) -> None:
        if not isinstance(cast, CardTargets) and cast.count:
            raise ValueError(f"{self!r} works on cards and zones; use an additive Tween instead")
        self._build(Setting(Timing(), 1.0, cast.keys))._check(cast)

    def _write(self, score: CompiledStep, at: float, cast: Targets | None) -> tuple[float, float]:
        cast = self._target or cast
        if cast is None:
            raise ValueError(f"{self!r} has no target; attach it to a card, or bind it with .on()")
        clock = score.clock
        score.solid = self._solid
        end = at
        for each in filter(None, (cast, self._also)):
            setting = Setting(clock.timing, 0.0 if clock.reduced_motion else 1.0, each.keys)
            end = max(end, self._build(setting)._write(score, at, each)[1])
        score.solid = False
        if self._endless:
            times = clock.timing.effect
            score.release = times.offset if self._solid else times.release
        return at, math.inf if self._endless and cast.count else end if end < math.inf else at

    def _play(self, clock: Clock, cast: Targets | None) -> Playback:
        cast = self._target or cast
        if not self._endless or not isinstance(cast, CardTargets):
            return super()._play(clock, cast)
        cast.check(clock.tracks)
        # A loop does not stack: it starts only on the cards that lack it.
        having = [pair for pair in clock.stage.find(cast.keys) if self._same(pair[0].run._step)]
        if having:
            cast = cast.without(np.concatenate([np.atleast_1d(c.keys)[at] for c, at in having]))
            if not cast.count:
                return having[0][0].run
        step = copy.copy(self)
        step._target, step._original = cast, self._original or self
        return clock.perform(CompiledStep(clock, step))

    def _same(self, other: object) -> bool:
        return isinstance(other, Effect) and (other._maker, other._key) == (self._maker, self._key)

    def _is(self, wanted: object) -> bool:
        return super()._is(wanted) or wanted is self._maker or self._same(wanted)

    def __repr__(self) -> str:
        return f"{self._maker.__name__}()"
