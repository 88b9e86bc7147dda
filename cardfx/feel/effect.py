"""`Effect`: a step that is built anew, for its cards and the world's `Timing`, at each play."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, shown
from cardfx.entities.components.resting import Resting
from cardfx.entities.group import CardGroup
from cardfx.entities.storage.card_targets import CardTargets, field_of
from cardfx.entities.storage.store import IN_FLIGHT, ON_TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, StepImpl, step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.timing import Timing
from cardfx.motion.timing_extra import Namespace


@attrs.frozen(eq=False)
class EffectContext:
    """What an `Effect` is being built for."""

    timing: Timing
    """The world's durations and curves."""
    ids: Ints
    """A different number for each target, with which to vary it."""
    cards: CardGroup
    """The targets, if they are cards. It is empty for a zone's own outline, and for a widget."""


class Effect(Step):
    """A step that is built when it plays. It attaches, binds and nests as a tween does.

    Args:
        source: The function that makes this effect. `detach(source)` stops all that it made.
        build: Given an `EffectContext`, returns the step, which is usually additive.
        endless: Whether it lasts until it is stopped, and then eases out. It does not stack.
        key: Tells apart the endless effects of one `source`, which do stack.
        moves: Whether, attached to a zone, it takes the zone's cards along.
        pickable: Whether the pointer finds a card where the effect puts it.
        in_front: Whether its cards are drawn above the resting ones while it plays.
        decorative: The properties whose offsets `reduced_motion` hides.
        rest: What properties it leaves on a card in a zone, if it is stopped half way.
    """

    __slots__ = ()

    def __init__(
        self,
        source: Callable[..., object],
        build: Callable[[EffectContext], Step],
        *,
        endless: bool = False,
        key: Hashable = None,
        moves: bool = True,
        pickable: bool = False,
        in_front: bool = False,
        decorative: Iterable[str] = (),
        rest: dict[str, float] | None = None,
    ) -> None:
        for name, function in (("source", source), ("build", build)):
            if not callable(function):
                raise ValueError(f"an effect's {name} is a function, not {shown(function)}")
        decorative = (decorative,) if isinstance(decorative, str) else tuple(decorative)
        resting = {
            str(column): finite(f"the resting {name}", value)
            for name, value in (rest or {}).items()
            for column in field_of(name).channels
        }
        for name in decorative:
            field_of(name)
        options = _Options(bool(endless), moves, pickable, in_front, decorative, resting)
        self._impl = EffectImpl(type(self), (source, key), build, options)


@attrs.frozen
class _Options:
    """`Effect` documents these."""

    endless: bool
    moves: bool
    pickable: bool
    in_front: bool
    decorative: tuple[str, ...]
    rest: dict[str, float]


class EffectImpl(StepImpl):
    """Builds a step at each play, and compiles it with the effect's options."""

    def __init__(
        self,
        kind: type[Step],
        identity: tuple[Any, Hashable],
        build: Callable[[EffectContext], Step],
        options: _Options,
    ) -> None:
        self.kind, self.targets, self.original = kind, None, None
        self.identity = identity
        self.also: Targets | None = None
        """More targets: a zone's cards, when the effect is on the zone."""
        self._build, self._options = build, options

    @property
    def endless(self) -> bool:
        return self._options.endless

    @property
    def stacks(self) -> bool:
        return not self.endless

    def take_along(self, cards: Targets) -> None:
        self.also = cards if self._options.moves else None

    def attribute_names(self) -> set[str]:
        return {*self._options.decorative, *self._options.rest}

    def check(self, targets: Targets) -> None:
        try:
            step = self._step(EffectContext(Timing(), targets.keys, CardGroup()))
        except AttributeError as error:
            if isinstance(error.obj, Namespace):
                return  # it reads the game's own timings, so it is checked when it plays
            raise
        try:
            step.check(targets)
        except ValueError as error:
            if isinstance(targets, CardTargets):
                raise
            raise ValueError(f"{self!r} works on cards and zones, and {error}") from None

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        targets, options = self.targets or targets, self._options
        if targets is None:
            raise ValueError(f"{self!r} has no target; attach it to a card, or bind it with .on()")
        timing, world, end = compiled.context.timing, compiled.context.owner, at
        outer = compiled.pickable, compiled.decorative
        compiled.pickable = options.pickable
        for each in filter(None, (targets, self.also)):
            compiled.check(each)
            if each.count:
                fields = map(each.field, options.decorative)
                compiled.decorative = {channel for field in fields for channel in field.channels}
            ours = world and isinstance(each, CardTargets) and each.store is world.store
            cards = world.group(each.rows) if ours else CardGroup()  # type: ignore[attr-defined]
            step = self._step(EffectContext(timing, each.keys, cards))
            stop = step.compile(compiled, at, each)[1]
            if ours and options.in_front:
                _bring_forward(compiled, world, each, at, math.inf if self.endless else stop)
            end = max(end, stop)
        compiled.pickable, compiled.decorative = outer
        if self.endless:
            compiled.release = timing.effect.offset if options.pickable else timing.effect.release
        return at, math.inf if self.endless and targets.count else end if end < math.inf else at

    def _step(self, context: EffectContext) -> StepImpl:
        built = self._build(context)
        if not isinstance(built, Step):
            raise ValueError(f"{self!r} must build a tween or a timeline, not {shown(built)}")
        step = step_impl(built)
        if step.endless and not self.endless:
            raise ValueError(f"{self!r} builds a step that never ends, so it needs endless=True")
        for column, value in self._options.rest.items():
            step = Resting(step, column, lambda rows, value=value: value)  # type: ignore[misc]
        return step

    def repeats(self, other: StepImpl | None) -> bool:
        return isinstance(other, EffectImpl) and other.identity == self.identity

    def matches(self, wanted: object) -> bool:
        if isinstance(wanted, Step) and self.repeats(step_impl(wanted)):
            return True
        return wanted is self.identity[0] or super().matches(wanted)

    def __repr__(self) -> str:
        return f"{getattr(self.identity[0], '__name__', 'effect')}()"


def _bring_forward(
    compiled: CompiledStep, world: WorldImpl, targets: Any, start: float, end: float
) -> None:
    store = world.store

    def switch(before: int, after: int, keys: Ints | None = None) -> None:
        flags, rows = store.flags, targets.rows
        # A card that a move or a drag has taken is theirs to sort.
        chosen = (flags["id"][rows] == targets.keys) & (flags["band"][rows] == before)
        chosen &= flags["journeys"][rows] == 0
        if keys is not None:
            chosen &= np.isin(targets.keys, keys)
        store.set_flag("band", rows[chosen], after)

    compiled.start_cue(start, lambda: switch(ON_TABLE, IN_FLIGHT))
    if end < math.inf:
        compiled.start_cue(end, lambda: switch(IN_FLIGHT, ON_TABLE))
    compiled.cleanups.append((math.inf, lambda keys: switch(IN_FLIGHT, ON_TABLE, keys)))


def effect_on_zone(effect: Effect, cards: Targets) -> Effect:
    """A copy to play on a zone's own row, which takes these cards along if the effect moves."""
    on_zone = copy.copy(effect)
    impl: Any = step_impl(on_zone)
    impl.original = step_impl(effect)
    impl.take_along(cards)
    return on_zone
