"""Every moving track, in batches that one pass evaluates at the end of a frame.

Tracks share a batch when they share a formula, a curve and columns, whichever playback they belong
to. A batch only caches what `ownership` can work out for any one cell at any time.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, grown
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
_FEW = 4  # tracks, up to which plain floats are quicker than arrays
_LONG_RUN = 200  # tracks, below which a slice saves nothing
_SETTLED = 2  # passes with the same rows, after which they are likely to stay

BatchKey: TypeAlias = tuple[Kernel, Curve, int, tuple[Column, ...]]


class TrackBatch:
    """Dense arrays for the tracks that one NumPy expression can evaluate together."""

    __slots__ = (
        "_data",
        "_dest",
        "_passes",
        "_runs",
        "clips",
        "key",
        "pack",
        "pending",
        "spare",
        "top",
        "used",
    )

    def __init__(self, key: BatchKey, params: int) -> None:
        self.key = key
        self._data = np.zeros((PARAMS + params, 8))
        self._dest = np.zeros((len(key[3]), 8), np.intp)
        self.pending = bytearray()
        """Single tracks from `pack`, which reach the arrays together when those are next needed."""
        self.pack = struct.Struct(f"{2 + PARAMS + params}d").pack
        """Takes a track's slot, its row in every column, and then its `data`."""
        self._passes = 0
        """Since `dest` was last handed out."""
        self._runs: list[int] | None = None
        """Each column's first row, if every column is known to be written as one unbroken run."""
        self.clips: dict[Clip, None] = {}
        self.spare: list[int] = []
        self.top = 0
        self.used = 0

    @property
    def data(self) -> Floats:
        """The tracks' times and parameters, a column for each slot."""
        if self.pending:
            self._flush()
        return self._data

    @property
    def dest(self) -> NDArray[np.intp]:
        """The row that each track writes in each column: the sink, unless it is in charge."""
        if self.pending:
            self._flush()
        self._passes, self._runs = 0, None
        return self._dest

    def _flush(self) -> None:
        tracks = np.frombuffer(self.pending).reshape(-1, 2 + len(self._data)).T
        self.pending = bytearray()
        slots = tracks[0].astype(np.intp)
        self._dest[:, slots], self._data[:, slots] = tracks[1], tracks[2:]
        self._passes, self._runs = 0, None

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
        self._passes, self._runs = 0, None
        if self.top > (size := self._data.shape[1]):
            size = max(self.top, size * 3 // 2)
            self._data, self._dest = grown(self._data, size), grown(self._dest, size)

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
        self._data, self._dest = self.data.take(kept, 1), self.dest.take(kept, 1)
        for clip, slot in zip(self.clips, slots.tolist(), strict=True):
            clip.slot = slot
        self.spare.clear()
        self.top = self.used

    def evaluate(self, now: float) -> None:
        if self.top > 2 * self.used + 64:
            self._pack()
        kernel, curve, mode, columns = self.key
        for column in columns:
            column.stamp += 1
        if self.used <= _FEW and self.used == len(self.clips):
            for clip in self.clips:
                clip.write_lone_track(now)
            return
        tracks = self.data
        self._passes += 1
        if self._passes == _SETTLED:
            self._runs = _unbroken_runs(self._dest[:, : self.top])
        for first in range(0, self.top, _CHUNK):
            chunk = slice(first, min(first + _CHUNK, self.top))
            data = tracks[:, chunk]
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
            if self._runs:
                runs = zip(columns, self._runs, strict=True)
                cells = [each.values[row + first : row + chunk.stop] for each, row in runs]
                kernel.write(data[PARAMS:], rest, cells)
                continue
            values = kernel.values(data[PARAMS:], rest)
            for column, rows, value in zip(columns, self._dest[:, chunk], values, strict=True):
                column.values[rows] = value


def _unbroken_runs(dest: NDArray[np.intp]) -> list[int] | None:
    """Each column's first row, if its rows count up from there. A slice is twice as quick."""
    if dest.shape[1] < _LONG_RUN or not (dest[:, 1:] - dest[:, :-1] == 1).all():
        return None
    return dest[:, 0].tolist()  # type: ignore[no-any-return]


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
        return sum(batch.used * len(batch.key[3]) for batch in self._batches.values())
