"""Every moving track, in batches that one pass evaluates at the end of a frame.

Tracks share a batch when they share a formula, a curve and columns, whichever playback they belong
to. A batch only caches what `ownership` can work out for any one cell at any time.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from cardfx.common.arrays import grown
from cardfx.motion.easing.curves import Curve
from cardfx.motion.tracks.columns import SINK, Column, Pool
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.kernels import Kernel

if TYPE_CHECKING:
    from cardfx.motion.tracks.clip import Clip

ONCE, REPEAT, YOYO = range(3)

ZERO, SPEED, PLAYS, PARAMS = range(4)
"""The rows of `TrackBatch.data`. A track's phase is (now − zero) × speed, from 0 to its plays."""

# Temporaries this long stay in the cache, and under the size at which malloc maps fresh pages.
_CHUNK = 12_000

BatchKey: TypeAlias = tuple[Kernel, Curve, int, tuple[Column, ...]]


class TrackBatch:
    """Dense arrays for the tracks that one NumPy expression can evaluate together."""

    __slots__ = ("clips", "data", "dest", "key", "spare", "top", "used")

    def __init__(self, key: BatchKey, params: int) -> None:
        self.key = key
        self.data = np.zeros((PARAMS + params, 8))
        self.dest = np.zeros((len(key[3]), 8), np.int64)
        """The row that each track writes in each column: the sink, unless it is in charge."""
        self.clips: dict[Clip, None] = {}
        self.spare: list[int] = []
        self.top = 0
        self.used = 0

    def add(self, clip: Clip) -> None:
        count = clip.count
        self.clips[clip] = None
        self.used += count
        clip.batch = self
        if count == 1 and self.spare:
            clip.slot = self.spare.pop()
            return
        clip.slot = self.top
        self.top += count
        if self.top > self.data.shape[1]:
            size = max(self.top, self.data.shape[1] * 3 // 2)
            self.data, self.dest = grown(self.data, size), grown(self.dest, size)

    def remove(self, clip: Clip) -> None:
        del self.clips[clip]
        self.used -= clip.count
        clip.batch = None
        if clip.count == 1:
            self.dest[:, clip.slot] = SINK
            self.spare.append(clip.slot)
        else:
            self.dest[:, clip.slot : clip.slot + clip.count] = SINK

    def _pack(self) -> None:
        firsts = np.array([clip.slot for clip in self.clips])
        counts = np.array([clip.count for clip in self.clips])
        slots = np.cumsum(counts) - counts
        kept = np.repeat(firsts - slots, counts) + np.arange(self.used)
        self.data, self.dest = self.data.take(kept, 1), self.dest.take(kept, 1)
        for clip, slot in zip(self.clips, slots.tolist(), strict=True):
            clip.slot = slot
        self.spare.clear()
        self.top = self.used

    def evaluate(self, now: float) -> None:
        if self.top > 2 * self.used + 64:
            self._pack()
        kernel, curve, mode, columns = self.key
        for first in range(0, self.top, _CHUNK):
            chunk = slice(first, min(first + _CHUNK, self.top))
            data = self.data[:, chunk]
            phase = now - data[ZERO]
            phase *= data[SPEED]
            if mode != ONCE:
                phase.clip(0.0, data[PLAYS], out=phase)
                cycle = np.minimum(np.floor(phase + 1e-8), data[PLAYS] - 1.0)
                phase -= cycle
                if mode == YOYO:
                    cycle *= 0.5
                    phase = np.abs(phase - 2.0 * (cycle - np.floor(cycle)))
            phase.clip(0.0, 1.0, out=phase)
            if columns[0].watcher:
                # Callbacks read other objects from this pass, and must find the very end.
                phase[phase > 1.0 - EPS] = 1.0
                rest = curve.exact(phase)
            else:
                rest = curve.rest(phase)
            values = kernel.values(data[PARAMS:], rest)
            for column, rows, value in zip(columns, self.dest[:, chunk], values, strict=True):
                column.values[rows] = value
        for column in columns:
            column.stamp += 1


class TrackBatches:
    """A clock's batches, made and dropped as clips come and go."""

    def __init__(self) -> None:
        self._batches: dict[tuple[BatchKey, int], TrackBatch] = {}

    def add(self, clip: Clip, key: BatchKey, params: int) -> TrackBatch:
        batch = self._batches.get((key, params))
        if batch is None:
            batch = self._batches[key, params] = TrackBatch(key, params)
        batch.add(clip)
        return batch

    def evaluate(self, now: float, *, pools_only: bool = False) -> None:
        for key, batch in list(self._batches.items()):
            if not batch.used:
                del self._batches[key]
            elif not pools_only or isinstance(batch.key[3][0], Pool):
                batch.evaluate(now)

    @property
    def tracks(self) -> int:
        """How many properties are moving, over all targets."""
        return sum(batch.used * len(batch.dest) for batch in self._batches.values())
