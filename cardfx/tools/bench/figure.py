"""A measured number that remembers how much it varied."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable

import attrs


@attrs.frozen
class Figure:
    """The number to report, and what each round of the measurement gave.

    Figures from one measurement divide and subtract round by round, so a ratio has a spread too.
    """

    value: float
    rounds: tuple[float, ...] = ()

    @classmethod
    def best_of(cls, rounds: Iterable[float]) -> Figure:
        """The least of some times. Whatever else the machine does can only add to them."""
        times = tuple(rounds)
        return cls(min(times), times)

    @property
    def spread(self) -> tuple[float, float] | None:
        """The lowest and the highest, or None for what was measured once."""
        values = (self.value, *self.rounds)
        return (min(values), max(values)) if len(self.rounds) > 1 else None

    def __truediv__(self, other: Figure) -> Figure:
        return self._combined(operator.truediv, other)

    def __sub__(self, other: Figure) -> Figure:
        return self._combined(operator.sub, other)

    def _combined(self, how: Callable[[float, float], float], other: Figure) -> Figure:
        rounds = (how(a, b) for a, b in zip(self.rounds, other.rounds, strict=True))
        return Figure(how(self.value, other.value), tuple(rounds))


def as_figure(value: Figure | float) -> Figure:
    return value if isinstance(value, Figure) else Figure(float(value))
