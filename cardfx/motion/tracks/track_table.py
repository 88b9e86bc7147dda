"""All of a clock's tracks: their claims in order of time, and their values on demand."""

from __future__ import annotations

import weakref
from typing import Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.tracks.attribute_proxy import AttributeProxy
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.columns import Column, OffsetPool
from cardfx.motion.tracks.event_queue import EPS, STARTS, TICK_SHIFT, EventQueue, key_at
from cardfx.motion.tracks.ownership import PRESENT, Owners
from cardfx.motion.tracks.track_batches import TrackBatches


class TrackTable:
    """Holds one kind of time, and keeps the tracks that follow it up to date.

    A clock has two: one for the world's time, and one `beside` it for unscaled time. Their tracks
    write to the same cells, and take them over from each other.
    """

    def __init__(self, beside: TrackTable | None = None) -> None:
        self.now = 0.0
        self.speed = 1.0
        """How many of its seconds pass in a real one."""
        self.behind = False
        """True within an update, when a column's values may be older than `now`."""
        self.owners: Owners = beside.owners if beside else Owners()
        self.failures: list[Exception] = beside.failures if beside else []
        """Errors from the game's setters and layouts, for the clock to raise when it next can."""
        self.proxy: AttributeProxy = beside.proxy if beside else AttributeProxy(self.failures)
        self.batches = TrackBatches()
        self.stops: EventQueue[Any] = EventQueue()
        """Playbacks, by when each reaches its next cue or its end."""
        self.claims: EventQueue[Clip] = EventQueue()
        self.wakes: EventQueue[Clip] = EventQueue()
        self.stale: dict[Clip, None] = {}
        self.reduced_motion = False
        self._decorated: weakref.WeakSet[OffsetPool] = weakref.WeakSet()
        self._passed_at = self._pools_at = 0.0
        self._lag = 0.0

    def time_after(self, dt: float) -> float:
        """The time once `dt` real seconds have passed. Call it once for each update."""
        # Compensated summation: a week of frames adds up to a week.
        step = dt * self.speed + self._lag
        target = self.now + step
        self._lag = step - (target - self.now)
        return target

    def convert(self, time: Numbers, other: TrackTable) -> Numbers:
        """One of its times as the other table's, if both keep their present speeds."""
        if other is self:
            return time
        return other.now + (time - self.now) * (other.speed / self.speed if self.speed else 0.0)

    def mark_decorative(self, pool: OffsetPool, rows: Ints) -> None:
        """Have these offsets count for nothing whenever motion is reduced."""
        pool.decorative[rows], pool.reduced_motion = True, self.reduced_motion
        self._decorated.add(pool)

    def set_reduced_motion(self, reduced: bool) -> None:
        self.reduced_motion = reduced
        for pool in self._decorated:
            pool.reduced_motion = reduced
            pool.stamp += 1

    def read_one(self, column: Column, row: int) -> float:
        if self.behind and len(column.head) and (head := column.head.item(row)):
            return self.owners.read_one(head, PRESENT)[0]
        return column.values.item(row)

    def read(self, column: Column, rows: Ints) -> Floats:
        values = column.values[rows]
        if self.behind and len(column.head):
            heads = column.head[rows]
            held = np.flatnonzero(heads)
            values[held] = self.owners.read(heads[held], PRESENT)[0]
        return values

    def read_posed(self, column: Column, row: int, *, pickable_only: bool = False) -> float:
        """A cell with its offsets."""
        value, offsets = self.read_one(column, row), column.offsets
        if offsets is None or not offsets.used:
            return value
        rows = offsets.rows_on(row, pickable_only=pickable_only)
        return float(column.compose(value, sum(self.read_one(offsets, r) for r in rows.tolist())))

    def claim_before(self, limit: int) -> None:
        """Start every track whose turn comes before the key `limit`."""
        due: list[tuple[Clip, int]] = []
        while popped := self.claims.pop(limit):
            clip = popped[1]
            stop = 1
            if clip.count > 1:
                playback, tick = clip.playback, limit >> TICK_SHIFT
                time = tick * 1e-9
                # Tracks that start on the limit's own instant go by their place in the order.
                time += (
                    0.5e-9 if key_at(time, STARTS, playback.serial, clip.order) < limit else -0.5e-9
                )
                stop = max(clip.reached(playback.time_at(time) - clip.first), clip.claimed + 1)
            due.append((clip, stop))
        self.claim(due, live=True)
        for clip, _ in due:
            clip.schedule_claim()

    def claim(self, due: list[tuple[Clip, int]], *, live: bool) -> None:
        """Claim each clip's tracks up to a position. `due` is in order of first start."""
        turns: list[tuple[Clip, Any]] = [(clip, slice(clip.claimed, stop)) for clip, stop in due]
        if len(due) > 1 and any(clip.count > 1 for clip, _ in due):
            turns = _in_turn(turns, live=live)
        for clip, positions in turns:
            clip.claim(positions, live=live)
        for clip, stop in due:
            clip.claimed = stop
            self.stale[clip] = None

    def settle(self, *, pools_only: bool = False) -> None:
        """Bring the columns up to `now`: all, or just those that stand for other objects."""
        stale = self.stale
        while popped := self.wakes.pop(self.now + 2 * EPS):
            stale[popped[1]] = None
        if stale or self.now != (self._pools_at if pools_only else self._passed_at):
            for clip in stale:
                clip.sync(self.now, write=False)
            stale.clear()
            self.batches.evaluate(self.now, pools_only=pools_only)
            self._pools_at, self._passed_at = self.now, -1.0 if pools_only else self.now


def _in_turn(slices: list[tuple[Clip, Any]], *, live: bool) -> list[tuple[Clip, Any]]:
    """Split staggers that overlap in time so that each target meets them in the right order.

    Every target's first claim goes in one round, its second in the next, and so on.
    """
    slices = sorted(slices, key=lambda pair: (pair[0].playback.serial, pair[0].order))
    keys = np.concatenate(
        [clip.keys[part] if clip.count > 1 else [clip.keys] for clip, part in slices]
    )
    ordered = np.sort(keys)
    if not (ordered[1:] == ordered[:-1]).any():
        return slices
    times = []
    for clip, part in slices:
        time = clip.first + (clip.starts[part] if clip.count > 1 else np.array([clip.start]))
        times.append(clip.playback.when(time) if live else time)
    which = np.repeat(np.arange(len(slices)), [len(time) for time in times])
    positions = np.concatenate([np.arange(part.start, part.stop) for _, part in slices])
    order = np.lexsort((which, np.round(np.concatenate(times) * 1e9), keys))
    rounds = np.arange(len(keys)) - ordered.searchsorted(ordered)
    turn = rounds * len(slices) + which[order]
    by_turn = turn.argsort(kind="stable")
    groups = np.split(order[by_turn], np.flatnonzero(np.diff(turn[by_turn])) + 1)
    return [(slices[which[group[0]]][0], positions[group]) for group in groups]
