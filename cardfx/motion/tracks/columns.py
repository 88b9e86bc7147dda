"""Columns of numbers: what tracks write to, and the offsets laid over them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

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
        self.offsets: OffsetPool | None = None
        self.fractional = fractional
        """Whether offsets are fractions of the base, as for scale."""
        self.stamp = 0
        """Goes up whenever `values` changes."""
        self.watcher: Callable[[list[int]], None] | None = None
        """Brings rows up to date before they are claimed, if they stand for something else."""

    def grow(self, size: int) -> None:
        self.values = grown(self.values, size)
        if len(self.head):
            self.make_ownable()

    def make_ownable(self) -> None:
        self.head = grown(self.head, len(self.values))
        self.writer = grown(self.writer, len(self.values))

    def are_owned(self, rows: Ints) -> NDArray[np.bool_]:
        """Whether a playback holds each of these cells."""
        return self.head[rows] != 0 if len(self.head) else np.zeros(len(rows), np.bool_)

    def offset_pool(self) -> OffsetPool:
        if self.offsets is None:
            self.offsets = OffsetPool()
        return self.offsets

    def compose(self, base: Numbers, offset: Numbers) -> Numbers:
        return base * (1.0 + offset) if self.fractional else base + offset


class Pool(Column):
    """A column whose rows are allocated and freed."""

    __slots__ = ("_free", "top", "used")

    def __init__(self) -> None:
        super().__init__()
        self.make_ownable()
        self.top = 1
        """One past the highest row in use."""
        self.used = 0
        self._free: list[int] = []

    def allocate(self, count: int) -> Ints:
        reused = min(count, len(self._free))
        top = self.top + count - reused
        if top > len(self.values):
            self.grow(max(top, 2 * len(self.values)))
        rows = np.arange(self.top - reused, top)
        if reused:
            rows[:reused] = self._free[-reused:]
            del self._free[-reused:]
        self.top = top
        self.used += count
        return rows

    def free(self, rows: Ints) -> None:
        self.values[rows] = 0.0
        self.stamp += 1
        self.used -= len(rows)
        if self.used:
            self._free.extend(rows.tolist())
        else:
            self._free.clear()
            self.top = 1


class OffsetPool(Pool):
    """The additive layer of a column: each row is one offset on one of its cells."""

    __slots__ = (
        "__weakref__",
        "decorative",
        "held",
        "held_stamp",
        "pickable",
        "reduced_motion",
        "target",
    )

    def __init__(self) -> None:
        super().__init__()
        self.target: NDArray[np.intp] = np.zeros(len(self.values), np.intp)
        self.pickable = np.zeros(len(self.values), np.bool_)
        """Whether picking follows the offset."""
        self.held = 0
        """How many in use are `pickable`."""
        self.held_stamp = 0
        """The `stamp` when there last were any."""
        self.decorative = np.zeros(len(self.values), np.bool_)
        """Whether the offset is hidden while `reduced_motion` is on."""
        self.reduced_motion = False

    def grow(self, size: int) -> None:
        super().grow(size)
        self.target = grown(self.target, size)
        self.pickable = grown(self.pickable, size)
        self.decorative = grown(self.decorative, size)

    def add(self, targets: Ints, *, pickable: bool = False) -> Ints:
        """Allocate a zero offset on each of `targets`. After writing to one, raise `stamp`."""
        rows = self.allocate(len(targets))
        self.target[rows] = targets
        self.pickable[rows], self.decorative[rows] = pickable, False
        if pickable:
            self.held += len(rows)
        return rows

    def free(self, rows: Ints) -> None:
        self.target[rows] = SINK
        super().free(rows)
        if self.held:
            self.held -= int(np.count_nonzero(self.pickable[rows]))
            self.held_stamp = self.stamp

    def rows_on(self, target: int, *, pickable_only: bool = False) -> Ints:
        """The offsets that count on one cell."""
        rows = np.flatnonzero(self.target[: self.top] == target)
        if pickable_only:
            rows = rows[self.pickable[rows]]
        return rows[~self.decorative[rows]] if self.reduced_motion else rows

    def totals(self, count: int, *, pickable_only: bool = False) -> Floats:
        """The sum of the offsets on each of the first `count` rows."""
        weights = self.values[: self.top]
        if pickable_only:
            weights = weights * self.pickable[: self.top]
        if self.reduced_motion:
            weights = weights * ~self.decorative[: self.top]
        return np.bincount(self.target[: self.top], weights, count)[:count].astype(
            float, copy=False
        )
