"""Clips: the running tracks of one tween that share a formula.

A track is one column of one target. It claims its cell when the playhead first reaches it, and is
from then on a pure function of its playback's time.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.easing.curves import Curve
from cardfx.motion.tracks.columns import Column, OffsetPool
from cardfx.motion.tracks.event_queue import EPS, STARTS, Entry, key_at
from cardfx.motion.tracks.kernels import Kernel
from cardfx.motion.tracks.loops import Loop
from cardfx.motion.tracks.skip_list import COLUMN_SHIFT
from cardfx.motion.tracks.track_batches import ONCE, REPEAT, YOYO, TrackBatch

if TYPE_CHECKING:
    from cardfx.motion.tracks.ownership import Moment
    from cardfx.motion.tracks.playhead import Playhead

ABSOLUTE, RELATIVE, SHORTEST = range(3)


class Plan(NamedTuple):
    """How a clip moves, but for its targets and its times."""

    kernel: Kernel
    curve: Curve
    end_values: Sequence[Numbers]
    relatives: Sequence[tuple[int, int, int]] = ()
    """The end values that hang on a start value: which one, which column, RELATIVE or SHORTEST."""
    plays: float = 1.0
    yoyo: bool = False


class Clip:
    """What a clip of one target and a clip of many have in common."""

    __slots__ = (
        "batch",
        "began",
        "claim_entry",
        "claimed",
        "columns",
        "count",
        "durations",
        "end",
        "gaps",
        "keys",
        "loop",
        "order",
        "origins",
        "params",
        "plan",
        "playback",
        "plays",
        "prevs",
        "ref",
        "returns",
        "rows",
        "slot",
        "start",
        "starts",
        "wake_entry",
    )
    playback: Playhead
    columns: tuple[Column, ...]
    rows: Sequence[Any]
    """The row, or rows, in each column."""
    ref: int
    """The clip's number, shifted into place in a reference to one of its tracks."""
    slot: int
    count: int
    keys: Any
    """What identifies each target; 0 once it has been dropped."""
    starts: Any
    durations: Any
    start: float
    end: float
    origins: Any
    params: Any
    prevs: Any
    """For each track, the one that its playback had on the cell before it."""

    def __init__(self, plan: Plan, loop: Loop | None, order: int) -> None:
        self.plan = plan
        self.plays: Numbers = plan.plays
        self.loop = loop
        self.order = order
        self.claimed = 0
        self.began = 0
        """How many tracks the playhead was past at the last `sync`."""
        self.batch: TrackBatch | None = None
        self.claim_entry: Entry | None = None
        self.wake_entry: Entry | None = None
        self.gaps: Any = None
        """For each column and target, how far from its start value a track really sets off."""
        self.returns: Any = None
        """Cached by `round_trips`."""

    # What the two kinds of clip supply.

    def bind(self, playback: Playhead, columns: tuple[Column, ...], rows: Sequence[Any]) -> None:
        raise NotImplementedError

    def start_of(self, position: int) -> float:
        raise NotImplementedError

    def times(self) -> tuple[Numbers, Numbers]:
        """The tracks' starts and durations."""
        raise NotImplementedError

    def delay(self, delays: Floats) -> None:
        """Before it is bound, put each track off. Neither its starts nor `delays` may fall."""
        raise NotImplementedError

    def reached(self, time: float) -> int:
        """How many tracks start at or before the local `time`."""
        raise NotImplementedError

    def claim(self, positions: Any, *, live: bool) -> None:
        """Take cells over: as at each track's own start if `live`, or else as at present."""
        raise NotImplementedError

    def track(self, position: int) -> tuple[float, float, float, list[float]]:
        """A target's start, duration, plays and parameters."""
        raise NotImplementedError

    def before(self, j: int, position: int) -> tuple[int, float]:
        """A track's predecessor on its cell, and the value that it started from."""
        raise NotImplementedError

    def fill(self, now: float, time: float, rate: float) -> None:
        """Write the clip's tracks into a batch, for a local `time` that passes at `rate`."""
        raise NotImplementedError

    def resolve(self, first: int, last: int, *, write: bool) -> None:
        """Work out anew who is in charge of the cells of these positions."""
        raise NotImplementedError

    def release_cells(self, positions: Ints | None = None) -> None:
        """Leave the cells where they are now, and own them no longer."""
        raise NotImplementedError

    def positions_of(self, keys: Ints) -> Ints:
        raise NotImplementedError

    def remove_targets(self, positions: Ints | None) -> tuple[Ints, list[Ints]]:
        """Forget some targets or all, and give their keys and their rows in each column."""
        raise NotImplementedError

    def stop_looping(self, time: float) -> None:
        """Make the cycle that the local `time` is in the last."""
        raise NotImplementedError

    # What they share.

    def owns_cells(self) -> bool:
        """Whether its playback still has any of the clip's cells."""
        owners = self.playback.tracks.owners
        return any(
            clip and clip.playback is self.playback
            for column, rows in zip(self.columns, self.rows, strict=True)
            for clip, _, _ in owners.by_clip(np.atleast_1d(column.head[rows]))
        )

    @property
    def additive(self) -> bool:
        return isinstance(self.columns[0], OffsetPool)

    @property
    def first(self) -> float:
        """The playback's time when the local time is first 0."""
        return self.loop.first if self.loop else 0.0

    def local(self, time: float) -> float:
        return self.loop.motion(time, 0.0, self.playback.nudge)[0] if self.loop else time

    def values(self, position: int, time: float) -> Sequence[float]:
        """One target's value in each column, at a local time."""
        start, duration, plays, params = self.track(position)
        kernel, curve, _, _, _, yoyo = self.plan
        rest = curve.exact(progress(time - start, duration, plays, yoyo))
        if rest == 1.0 and kernel.starts_at_origin:
            return [self.before(j, position)[1] for j in range(len(self.columns))]
        return kernel.values(params, rest)

    def write_lone_track(self, now: float) -> None:
        """Do its batch's work for a clip of one target."""
        values = self.values(0, self.local(self.playback.time_at(now)))
        for j, (column, row) in enumerate(zip(self.columns, self.rows, strict=True)):
            if column.writer[row] == self.ref | j << COLUMN_SHIFT:
                column.values[row] = values[j]

    def velocity(self, j: int, position: int, time: float) -> float:
        """In units for each second of local time."""
        start, duration, plays, params = self.track(position)
        if time - start >= duration * plays - EPS:
            return 0.0
        return float(slopes(self.plan, params, time - start, duration)[j])

    def gap_left(self, positions: Any, at: Moment, *, velocity: bool) -> Any:
        """In each column, what remains of some tracks' `gaps`; or how fast that changes."""
        curve, time = self.plan.curve, at.time_of(self.playback) - self.first
        starts, durations = (np.atleast_1d(each)[positions] for each in self.times())

        def share(elapsed: Numbers) -> Numbers:
            part = np.clip(elapsed / np.maximum(durations, EPS), 0.0, 1.0)
            follows_curve = (curve.start, curve.end) == (1.0, 0.0)
            return curve.exact(part) if follows_curve else (1.0 - part) ** 3

        left = share(time - starts)
        if velocity:
            left = (share(time - starts + _STEP) - left) * (at.speed_of(self.playback) / _STEP)
        return self.gaps[:, positions] * left * (time - starts >= -EPS)

    def make_params(
        self, origins: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        if self.plan.relatives:
            origins, end_values = list(origins), list(end_values)
            for i, j, how in self.plan.relatives:
                if how == RELATIVE:
                    end_values[i] = origins[j] + end_values[i]
                else:
                    # Whole turns come off the start, so that the end is exactly the aim.
                    origins[j] = origins[j] + 360.0 * (
                        (end_values[i] - origins[j] + 180.0) // 360.0
                    )
        return self.plan.kernel.params(origins, end_values, speeds)

    def enter_batch(self) -> TrackBatch:
        kernel, curve, _, _, plays, yoyo = self.plan
        mode = ONCE if plays == 1 else YOYO if yoyo else REPEAT
        key = (kernel, curve, mode, self.columns)
        return self.playback.tracks.batches.add(self, key, len(self.params))

    def schedule_claim(self) -> None:
        playback = self.playback
        claims = playback.tracks.claims
        claims.cancel(self.claim_entry)
        self.claim_entry = None
        if self.claimed < self.count and playback.rate > 0.0:
            when = playback.when(self.first + self.start_of(self.claimed))
            self.claim_entry = claims.schedule(
                key_at(when, STARTS, playback.serial, self.order), self
            )

    def sync(self, now: float, *, write: bool) -> None:
        """Bring the batch in line with the playhead, and schedule when it next won't be."""
        playback = self.playback
        wakes = playback.tracks.wakes
        if self.wake_entry:
            wakes.cancel(self.wake_entry)
            self.wake_entry = None
        if not self.claimed:
            return
        time, rate, holds = playback.time_at(now), playback.rate, math.inf
        if self.loop:
            time, rate, holds = self.loop.motion(time, rate, playback.nudge)
        began, before = min(self.reached(time + EPS), self.claimed), self.began
        self.began = began
        moving = rate != 0.0 and began > 0 and time < self.end - EPS
        if self.gaps is not None and playback.rate and self._closes_gaps(now):
            moving, holds = False, 0.0  # a batch knows nothing of gaps, so each update reads them
        if moving and self.batch and not self.loop and not write:
            self.resolve(min(began, before), max(began, before), write=False)
        else:
            if moving:
                self.fill(now, time, rate)
            elif self.batch:
                self.batch.remove(self)
            self.resolve(0, self.claimed, write=write or not moving)

        if rate > 0.0:
            if began < self.claimed:
                holds = min(holds, (self.start_of(began) - time) / rate)
            elif moving and (self.loop or self.end < playback.duration):
                holds = min(holds, (self.end - time) / rate)
        elif rate < 0.0 and began:
            edge = self.start_of(began - 1) if moving else self.end
            holds = min(holds, (edge - time) / rate)
        if holds < math.inf:
            self.wake_entry = wakes.schedule(now + holds, self)

    def _closes_gaps(self, now: float) -> bool:
        first_play_ends = self.first + np.max(np.add(*self.times()))
        return bool(self.playback.rate < 0.0 or self.playback.time_at(now) < first_play_ends)


def progress(elapsed: float, duration: float, plays: float, yoyo: bool) -> float:
    """How far through its current play a track is, from 0 to 1."""
    if elapsed >= duration * plays - EPS:
        return 0.0 if yoyo and plays % 2 == 0 else 1.0
    if elapsed <= EPS:
        return 0.0
    if plays == 1:
        return elapsed / duration
    cycle = (elapsed + EPS) // duration
    part = max(elapsed / duration - cycle, 0.0)
    return 1.0 - part if yoyo and cycle % 2 else part


_STEP = 1e-7


def slopes(plan: Plan, params: Any, elapsed: Numbers, duration: Numbers) -> list[Numbers]:
    """A moving track's velocities. Of the slopes on either side the gentler counts, not a jump."""
    cycle = (elapsed + EPS) // duration
    way = 1.0 - 2.0 * (cycle % 2) * plan.yoyo
    part = np.clip(0.5 + (elapsed / duration - cycle - 0.5) * way, _STEP, 1.0 - 2 * _STEP)
    samples = [plan.kernel.values(params, plan.curve.rest(part + n * _STEP)) for n in (-1, 0, 1)]
    sides = [(middle - low, high - middle) for low, middle, high in zip(*samples, strict=True)]
    scale = way / (_STEP * duration)
    return [np.where(abs(right) < abs(left), right, left) * scale for left, right in sides]
