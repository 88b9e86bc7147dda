"""`Step`: what tweens, springs, timelines and effects share."""

from __future__ import annotations

import copy
import math
import numbers
from typing import TYPE_CHECKING, Any, Self

from cardfx.common.validation import shown, whole
from cardfx.motion.steps.targets import Targets, targets_of

if TYPE_CHECKING:
    from cardfx.motion.steps.compiled_step import CompiledStep

FOREVER = -1
"""As a `repeat`: play until cancelled."""


class Step:
    """A description of motion. It holds no running state, so it can play any number of times."""

    __slots__ = ("_impl",)
    _impl: Any

    def on(self, target: Any) -> Self:
        """A copy bound to a card, a group, a sprite, a `SpriteList`, or any object or list.

        An object that has the animated attribute is itself the target, even if it can be iterated.
        """
        return self._with(self._impl.bound(targets_of(target, self._impl.attribute_names)))

    def _with(self, impl: StepImpl) -> Self:
        clone = object.__new__(type(self))
        # This is the state of a game's own subclass too, whether in slots or in a dict.
        state: Any = self.__getstate__()
        for part in state:
            for name, value in (part or {}).items():
                object.__setattr__(clone, name, value)
        clone._impl = impl
        return clone

    def __copy__(self) -> Self:
        return self._with(copy.copy(self._impl))

    def __repr__(self) -> str:
        return repr(self._impl)


def step_impl(step: Step) -> StepImpl:
    """The checked description behind a step."""
    return step._impl  # type: ignore[no-any-return]  # noqa: SLF001


class StepImpl:
    """A step as the engine sees it: something that can be checked against targets, and compiled."""

    __slots__ = ("kind", "original", "targets")
    kind: type[Step]
    """The public class that it was made by."""
    targets: Targets | None
    """What `on` has bound it to."""
    original: StepImpl | None
    """The unbound step that it is a copy of."""

    @property
    def endless(self) -> bool:
        return False

    def bound(self, targets: Targets) -> Self:
        self.check(targets)
        bound = copy.copy(self)
        bound.targets, bound.original = targets, self.original or self
        return bound

    def attribute_names(self) -> set[str]:
        """The attributes that its target may be expected to have."""
        return set()

    def check(self, targets: Targets) -> None:
        """Raise unless the step suits `targets`."""
        raise NotImplementedError

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        """Add the step's clips and cues to `compiled` at a local time. Gives its start and end."""
        raise NotImplementedError

    def matches(self, wanted: object) -> bool:
        """Whether `detach(wanted)` means this step."""
        if isinstance(wanted, type):
            return issubclass(self.kind, wanted)
        return isinstance(wanted, Step) and step_impl(wanted) in (self, self.original)

    def repeats(self, other: StepImpl | None) -> bool:
        """Whether `other` is the same endless step, which no target gets twice."""
        return False

    @property
    def stacks(self) -> bool:
        """False if `repeats` must be asked before it plays."""
        return True


def plays_of(repeat: Any) -> float:
    """How many times a step with this `repeat` plays."""
    if isinstance(repeat, numbers.Real) and repeat in (FOREVER, math.inf):
        return math.inf
    try:
        return whole("repeat", repeat, 0, 10**15) + 1.0
    except ValueError:
        raise ValueError(
            f"repeat is a count of extra plays or FOREVER, not {shown(repeat)}"
        ) from None
