"""Steps of cardfx's own that must not leave a card in a zone, or a pinned one, half way."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import StepImpl
from cardfx.motion.steps.targets import Targets


class Resting(StepImpl):
    """Wraps a step. If it is stopped short, a column is set to its resting value on those cards.

    `rest` is given the rows of all the step's cards, and gives that value.
    """

    __slots__ = ("_column", "_inner", "_rest")

    def __init__(self, inner: StepImpl, column: str, rest: Callable[[Ints], Numbers]) -> None:
        self._inner, self._column, self._rest = inner, column, rest
        self.kind, self.targets, self.original = inner.kind, None, None

    def check(self, targets: Targets) -> None:
        self._inner.check(targets)

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        start, end = self._inner.compile(compiled, at, targets)
        if isinstance(targets, CardTargets):
            compiled.cleanups.append((end, lambda keys: self._put_to_rest(targets, keys)))
        return start, end

    def taken_over(self, targets: CardTargets) -> NDArray[np.bool_]:
        """For each card, whether something else has claimed its cell, and so is to finish it."""
        return targets.store.columns[self._column].are_owned(targets.rows)

    def _put_to_rest(self, targets: CardTargets, keys: Ints | None) -> None:
        store, rows = targets.store, targets.rows
        chosen = store.flags["id"][rows] == targets.keys
        chosen &= store.flags["held"][rows] | (store.flags["parent"][rows] != 0)
        chosen &= ~self.taken_over(targets)
        if keys is not None:
            chosen &= np.isin(targets.keys, keys)
        if chosen.any():
            values = np.broadcast_to(self._rest(rows), len(rows))
            store.assign(self._column, rows[chosen], values[chosen])

    def __repr__(self) -> str:
        return repr(self._inner)
