"""`Effect`: a step that is built from the world's `Timing` each time that it plays."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from cardfx.common.arrays import Ints
from cardfx.entities.card_targets import CardTargets
from cardfx.entities.components import EFFECT_FUNCTIONS
from cardfx.entities.resting import Resting
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, StepImpl, step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.timing import Timing

_Function = TypeVar("_Function", bound=Callable[..., "Effect"])


class EffectContext(NamedTuple):
    """What an effect is built for."""

    timing: Timing
    ids: Ints
    """A number for each target, with which to vary it."""


def effect_function(function: _Function) -> _Function:
    """Lets `detach` take a function for all the effects that it made."""
    EFFECT_FUNCTIONS.add(function)
    return function


class Effect(Step):
    """A ready-made step from `cardfx.effects`. It attaches, binds and nests as a tween does."""

    __slots__ = ()

    def __init__(self, impl: EffectImpl) -> None:
        self._impl = impl


def make_effect(
    function: Callable[..., object],
    build: Callable[[EffectContext], Step],
    **options: object,
) -> Effect:
    """An effect that `function` made. The options are `EffectImpl`'s."""
    return Effect(EffectImpl(function, build, **options))  # type: ignore[arg-type]


class EffectImpl(StepImpl):
    """Builds a step at each play.

    Args:
        function: What made it. With `key`, it says which effects are the same.
        build: Makes the step.
        endless: Whether it lasts until it is stopped, and then eases out. It does not stack.
        key: Its arguments, if they make it another effect.
        moves: Whether, on a zone, it takes the zone's cards along.
        pickable: Whether the pointer finds the card where the effect puts it.
        decorative: The properties whose offsets `reduced_motion` hides.
        rest: A column, and the value that it takes on a zone's card if the effect is cut short.
        cards_only: Whether it needs more than x, angle, scale and opacity.
    """

    def __init__(
        self,
        function: Callable[..., object],
        build: Callable[[EffectContext], Step],
        *,
        endless: bool = False,
        key: Hashable = None,
        moves: bool = True,
        pickable: bool = False,
        decorative: tuple[str, ...] = (),
        rest: tuple[str, float] | None = None,
        cards_only: bool = True,
    ) -> None:
        self.kind, self.targets, self.original = Effect, None, None
        self.identity, self.moves = (function, key), moves
        self.also: Targets | None = None
        """More targets: a zone's cards, when the effect is on the zone."""
        self._build, self._endless, self._pickable = build, endless, pickable
        self._decorative, self._rest, self._cards_only = decorative, rest, cards_only

    @property
    def endless(self) -> bool:
        return self._endless

    @property
    def stacks(self) -> bool:
        return not self._endless

    def on_zone(self, cards: Targets) -> EffectImpl:
        """A copy to play on a zone's own row, which takes these cards along if it moves."""
        effect = copy.copy(self)
        effect.original, effect.also = self, cards if self.moves else None
        return effect

    def attribute_names(self) -> set[str]:
        return {*self._decorative, *(self._rest or ())[:1]}

    def check(self, targets: Targets) -> None:
        if self._cards_only and not isinstance(targets, CardTargets) and targets.count:
            raise ValueError(f"{self!r} works on cards and zones; use an additive Tween instead")
        self._step(Timing(), targets).check(targets)

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        targets = self.targets or targets
        if targets is None:
            raise ValueError(f"{self!r} has no target; attach it to a card, or bind it with .on()")
        timing, end = compiled.context.timing, at
        compiled.pickable = self._pickable
        for each in filter(None, (targets, self.also)):
            if each.count:
                fields = map(each.field, self._decorative)
                compiled.decorative = {channel for field in fields for channel in field.channels}
            end = max(end, self._step(timing, each).compile(compiled, at, each)[1])
        compiled.pickable, compiled.decorative = False, ()
        if self._endless:
            compiled.release = timing.effect.offset if self._pickable else timing.effect.release
        return at, math.inf if self._endless and targets.count else end if end < math.inf else at

    def _step(self, timing: Timing, targets: Targets) -> StepImpl:
        step = step_impl(self._build(EffectContext(timing, targets.keys)))
        if self._rest is None:
            return step
        column, value = self._rest
        return Resting(step, column, lambda rows: value)

    def repeats(self, other: StepImpl | None) -> bool:
        return isinstance(other, EffectImpl) and other.identity == self.identity

    def matches(self, wanted: object) -> bool:
        if isinstance(wanted, Step) and self.repeats(step_impl(wanted)):
            return True
        return wanted is self.identity[0] or super().matches(wanted)

    def __repr__(self) -> str:
        return f"{self.identity[0].__name__}()"
