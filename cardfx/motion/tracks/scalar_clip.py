"""A clip of one target, kept in plain floats: NumPy would make starting it ten times dearer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.motion.tracks.claiming import claim_cells
from cardfx.motion.tracks.clip import Clip, Plan
from cardfx.motion.tracks.columns import SINK, Column
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.loops import Loop
from cardfx.motion.tracks.ownership import PRESENT
from cardfx.motion.tracks.skip_list import COLUMN_SHIFT

if TYPE_CHECKING:
    from cardfx.motion.tracks.playhead import Playhead


class ScalarClip(Clip):
    """The tracks of one target. `Clip` documents the methods."""

    __slots__ = ()

    def __init__(
        self, plan: Plan, loop: Loop | None, order: int, key: int, start: float, duration: float
    ) -> None:
        Clip.__init__(self, plan, loop, order)
        self.count = 1
        self.keys = key
        self.start = start
        self.durations = duration
        self.end = start + duration * plan.plays
        self.prevs = None

    def bind(self, playback: Playhead, columns: tuple[Column, ...], rows: Sequence[Any]) -> None:
        self.playback, self.columns, self.rows = playback, columns, rows

    def start_of(self, position: int) -> float:
        return self.start

    def times(self) -> tuple[float, float]:
        return self.start, self.durations

    def delay(self, delays: Floats) -> None:
        self.start, self.end = self.start + delays.item(), self.end + delays.item()

    def reached(self, time: float) -> int:
        return 1 if time >= self.start else 0

    def track(self, position: int) -> tuple[float, float, float, list[float]]:
        return self.start, self.durations, self.plays, self.params

    def before(self, j: int, position: int) -> tuple[int, float]:
        return self.prevs[j] if self.prevs else 0, self.origins[j]

    def claim(self, positions: Any, *, live: bool) -> None:
        self.origins, speeds, self.prevs = claim_cells(
            self, 0, self.rows, self.durations, live=live
        )
        self.params = self.make_params(self.origins, self.plan.end_values, speeds)

    def fill(self, now: float, time: float, rate: float) -> None:
        batch = self.batch or self.enter_batch()
        zero = now - (time - self.start) / rate
        batch.data[:, self.slot] = (zero, rate / self.durations, self.plays, *self.params)

    def resolve(self, first: int, last: int, *, write: bool) -> None:
        if first == last:
            return
        owners = self.playback.tracks.owners
        own = self._own_values() if write else None
        for j, column in enumerate(self.columns):
            row = self.rows[j]
            winner = column.head.item(row)
            if not winner:
                continue
            is_mine = winner == self.ref | j << COLUMN_SHIFT
            if own and is_mine:
                column.values[row] = own[j]
                column.stamp += 1
            elif write or not self.began or not is_mine:
                column.values[row], winner = owners.read_one(winner, PRESENT)
                column.stamp += 1
            owners.set_writer(column, row, winner)

    def release_cells(self, positions: Ints | None = None) -> None:
        if not self.claimed:
            return
        owners, own = self.playback.tracks.owners, self._own_values()
        for j, column in enumerate(self.columns):
            row, ref = self.rows[j], self.ref | j << COLUMN_SHIFT
            if column.head.item(row) == ref:
                owners.assign(column, row, own[j] if own else owners.read_one(ref, PRESENT)[0])

    def _own_values(self) -> Sequence[float] | None:
        """What `read_one` would give for every column, unless that takes more than the formula."""
        time = self.playback.time_at(self.playback.tracks.now)
        if self.loop or self.gaps is not None or time < self.start - EPS:
            return None
        return self.values(0, time)

    def positions_of(self, keys: Ints) -> Ints:
        return np.zeros(1 if self.keys in keys else 0, np.int64)

    def remove_targets(self, positions: Ints | None) -> tuple[Ints, list[Ints]]:
        count = 1 if self.keys else 0
        taken = np.full(count, self.keys), [np.full(count, row) for row in self.rows]
        self.keys, self.rows = 0, [SINK] * len(self.rows)
        return taken

    def stop_looping(self, time: float) -> None:
        self.plays = max((time - self.start + EPS) // self.durations, 0.0) + 1.0
        self.end = self.start + self.durations * self.plays
