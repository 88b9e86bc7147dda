"""Columns of numbers: what tracks write to, and the offsets laid over them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers, grown

SINK = 0
"""Row 0 belongs to nobody. A track that has lost its cell writes there, so a pass needs no mask."""


class Column:
    """One number for each row, and the tracks that own them."""

    __slots__ = ("fractional", "head", "offsets", "stamp", "values", "watcher", "writer")

    def __init__(self, size: int = 16, *, fractional: bool = False) -> None:
        self.values: Floats = np.zeros(size)
        # The newest track to claim each cell, and the one that writes it now; 0 for none.
        # Both stay empty until the column is first animated.
        self.head: Ints = np.zeros(0, np.int64)
        self.writer: Ints = self.head
        self.offsets: Offsets | None = None
        self.fractional = fractional
        """Whether offsets are fractions of the base, as for scale."""
        self.stamp = 0
        """Goes up whenever `values` changes."""
        self.watcher: Callable[[list[int]], None] | None = None
        """Brings rows up to date before they are claimed, if they mirror something else."""

    def grow(self, size: int) -> None:
        self.values = grown(self.values, size)
        if len(self.head):
            self.make_ownable()

    def make_ownable(self) -> None:
        self.head = grown(self.head, len(self.values))
        self.writer = grown(self.writer, len(self.values))

    def overlay(self) -> Offsets:
        if self.offsets is None:
            self.offsets = Offsets()
        return self.offsets

    def compose(self, base: Numbers, offset: Numbers) -> Numbers:
        return base * (1.0 + offset) if self.fractional else base + offset


class Pool(Column):
    """A column whose rows are lent out and given back."""

    __slots__ = ("_free", "lent", "top")

    def __init__(self) -> None:
        super().__init__()
        self.make_ownable()
        self.top = 1
        """One past the highest row in use."""
        self.lent = 0
        self._free: list[int] = []

    def borrow(self, count: int) -> Ints:
        reused = min(count, len(self._free))
        top = self.top + count - reused
        if top > len(self.values):
            self.grow(max(top, 2 * len(self.values)))
        rows = np.arange(self.top - reused, top)
        if reused:
            rows[:reused] = self._free[-reused:]
            del self._free[-reused:]
        self.top = top
        self.lent += count
        return rows

    def give_back(self, rows: Ints) -> None:
        self.values[rows] = 0.0
        self.stamp += 1
        self.lent -= len(rows)
        if self.lent:
            self._free.extend(rows.tolist())
        else:
            self._free.clear()
            self.top = 1


class Offsets(Pool):
    """The additive layer of a column: each row is one offset on one of its cells."""

    __slots__ = ("solid", "target")

    def __init__(self) -> None:
        super().__init__()
        self.target: Ints = np.zeros(len(self.values), np.int64)
        self.solid = np.zeros(len(self.values), np.bool_)
        """Whether picking follows the offset."""

    def grow(self, size: int) -> None:
        super().grow(size)
        self.target = grown(self.target, size)
        self.solid = grown(self.solid, size)

    def add(self, targets: Ints, *, solid: bool = False) -> Ints:
        """Lend a zero offset on each of `targets`. After writing to one, raise `stamp`."""
        rows = self.borrow(len(targets))
        self.target[rows] = targets
        self.solid[rows] = solid
        return rows

    def give_back(self, rows: Ints) -> None:
        self.target[rows] = SINK
        super().give_back(rows)

    def rows_on(self, target: int) -> Ints:
        return np.flatnonzero(self.target[: self.top] == target)

    def totals(self, count: int, *, solid_only: bool = False) -> Floats:
        """The sum of the offsets on each of the first `count` rows."""
        weights = self.values[: self.top]
        if solid_only:
            weights = weights * self.solid[: self.top]
        return np.bincount(self.target[: self.top], weights, count)[:count].astype(
            float, copy=False
        )
