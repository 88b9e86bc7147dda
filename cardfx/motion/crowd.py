"""A clip of many targets, in arrays sorted by start, so that a stagger begins slice by slice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.motion.agenda import EPS
from cardfx.motion.clips import Clip, Plan, slope
from cardfx.motion.columns import SINK, Column, Floats, Ints, Numbers
from cardfx.motion.lanes import PARAMS, PLAYS, SPEED, ZERO
from cardfx.motion.loops import Loop
from cardfx.motion.ownership import COLUMN_SHIFT, Moment

if TYPE_CHECKING:
    from cardfx.motion.playback import Playback


def _part(value: Numbers, which: Any) -> Numbers:
    return value[which] if isinstance(value, np.ndarray) else value


class Crowd(Clip):
    __slots__ = ("_by_key", "_sorting")

    def __init__(
        self,
        plan: Plan,
        loop: Loop | None,
        order: int,
        keys: Ints,
        starts: Numbers,
        lengths: Numbers,
    ) -> None:
        self.count = len(keys)
        starts = np.full(self.count, starts)
        self._sorting: Any = slice(None)
        if (starts[1:] < starts[:-1]).any():
            self._sorting = starts.argsort(kind="stable")
            plan = plan._replace(aims=[_part(aim, self._sorting) for aim in plan.aims])
        super().__init__(plan, loop, order)
        self.keys = keys[self._sorting].copy()
        self.starts = starts[self._sorting]
        self.durations = np.full(self.count, _part(lengths, self._sorting))
        self.start = float(self.starts[0])
        self.end = float((self.starts + self.durations * plan.plays).max())
        self.prevs = None
        self.params = None
        self._by_key: tuple[Ints, Ints] | None = None

    def bind(self, run: Playback, columns: tuple[Column, ...], rows: list[Any]) -> None:
        self.run, self.columns = run, columns
        own = {id(each): each[self._sorting].copy() for each in {id(r): r for r in rows}.values()}
        self.rows = [own[id(each)] for each in rows]
        self._sorting = None
        self.origins = np.zeros((len(columns), self.count))

    def start_of(self, position: int) -> float:
        return self.starts.item(position)  # type: ignore[no-any-return]

    def reached(self, time: float) -> int:
        return int(self.starts.searchsorted(time, "right"))

    def track(self, position: int) -> tuple[float, float, float, list[float]]:
        return (
            self.starts.item(position),
            self.durations.item(position),
            float(_part(self.plays, position)),
            self.params[:, position].tolist(),
        )

    def before(self, j: int, position: int) -> tuple[int, float]:
        prev = 0 if self.prevs is None else self.prevs.item(j, position)
        return prev, self.origins.item(j, position)

    def read(self, j: int, positions: Ints, at: Moment, velocity: bool) -> tuple[Floats, Any, Any]:
        """Tracks' values or velocities, whether each has begun, and their predecessors."""
        run, plan = self.run, self.plan
        outer = at.time if run is at.run else run._time_at(at.now)
        rate: Numbers = 1.0 if run is at.run else run._rate
        time = outer
        if self.loop and np.ndim(outer):
            time = self.loop.inside(outer)
            rate = rate * np.sign(self.loop.inside(outer + 1e-7) - time)
        elif self.loop:
            time, rate, _ = self.loop.motion(float(outer), rate, run._nudge)
        elapsed = time - self.starts[positions]
        durations, plays = self.durations[positions], _part(self.plays, positions)
        begun, ended = elapsed >= -EPS, elapsed >= durations * plays - EPS
        durations = np.where(durations > 0.0, durations, 1.0)
        params, origins = self.params.take(positions, 1), self.origins[j, positions]
        if velocity:
            found = slope(plan, params, j, elapsed, durations) * rate * (begun & ~ended)
        else:
            part = np.where(elapsed <= EPS, 0.0, elapsed / durations)
            cycle = 0.0
            if plan.plays != 1:
                cycle = np.clip((elapsed + EPS) // durations, 0.0, plays - 1.0)
                cycle = np.where(ended, plays - 1.0, cycle)
            part = np.where(ended, 1.0, np.clip(part - cycle, 0.0, 1.0))
            rest = plan.curve._exact(np.where(cycle % 2, 1.0 - part, part) if plan.yoyo else part)
            at_origin = ~begun | (rest == 1.0) if plan.kernel.starts_at_origin else ~begun
            found = np.where(at_origin, origins, plan.kernel.values(params, rest)[j])
        return found, begun, None if self.prevs is None else self.prevs[j, positions]

    def claim(self, positions: Any, *, live: bool) -> None:
        run = self.run
        numbers = positions
        if isinstance(positions, slice):
            numbers = np.arange(positions.start, positions.stop)
        origins, speeds = [], []
        for j, column in enumerate(self.columns):
            rows = self.rows[j][positions]
            if column.watcher:
                column.watcher(rows.tolist())
            heads, refs = column.head[rows], numbers + (self.ref | j << COLUMN_SHIFT)
            origins.append(column.values[rows])
            speeds.append(np.zeros(len(rows)) if self.plan.kernel.needs_velocity else None)
            if heads.any():
                held = np.flatnonzero(heads)
                time = self.first + self.starts[numbers[held]]
                at = Moment(run._when(time) if live else run._tracks.now, run, time)
                origins[j][held], speed, refs[held] = self._take_over(
                    j, numbers[held], heads[held], at, live=live
                )
                if speed is not None:
                    speeds[j][held] = speed * self.durations[numbers[held]]  # type: ignore[index]
            column.head[rows] = refs
            column.head[SINK] = 0
            self.origins[j, positions] = origins[j]
        aims = [_part(aim, positions) for aim in self.plan.aims]
        params = self.make_params(origins, aims, speeds)
        if self.params is None:
            self.params = np.zeros((len(params), self.count))
        for i, param in enumerate(params):
            self.params[i, positions] = param
        if self.lane:
            self.lane.data[PARAMS:, self.slot : self.slot + self.count][:, positions] = self.params[
                :, positions
            ]

    def _take_over(
        self, j: int, positions: Ints, heads: Ints, at: Moment, *, live: bool
    ) -> tuple[Floats, Floats | None, Ints]:
        """Take cells that have an owner: their values and velocities, and their new heads."""
        run, column, rows = self.run, self.columns[j], self.rows[j][positions]
        owners = run._tracks.owners
        values = owners.read(heads, at)[0]
        speeds = (
            owners.read(heads, at, velocity=True)[0] if self.plan.kernel.needs_velocity else None
        )
        refs = positions + (self.ref | j << COLUMN_SHIFT)
        taken = np.ones(len(heads), np.bool_)
        for clip, _, which in owners.by_clip(heads):
            if clip.run is run:
                if self.prevs is None:
                    self.prevs = np.zeros((len(self.columns), self.count), np.int64)
                self.prevs[j, positions[which]] = heads[which]
                taken[which] = False
            elif live and clip.run._serial > run._serial:
                # At one instant, the playback added later wins.
                taken[which] = clip.run._born < at.now[which] - EPS
                refs[which] = np.where(taken[which], refs[which], heads[which])
        owners.appoint(column, rows[taken], None)
        column.values[rows[taken]] = values[taken]
        return values, speeds, refs

    def fill(self, now: float, time: float, rate: float) -> None:
        fresh = self.lane is None
        lane = self.lane or self.enter_lane()
        data = lane.data[:, self.slot : self.slot + self.count]
        instant = self.durations <= EPS
        data[ZERO] = now - (time - self.starts) / rate
        data[SPEED] = rate / np.maximum(self.durations, EPS)
        if instant.any():
            data[ZERO, instant], data[SPEED, instant] = -1e30, 1.0
        data[PLAYS] = self.plays
        if fresh:
            data[PARAMS:] = self.params

    def resolve(self, first: int, last: int, *, write: bool) -> None:
        if first == last:
            return
        tracks = self.run._tracks
        owners = tracks.owners
        numbers = np.arange(first, last)
        for j, column in enumerate(self.columns):
            rows = self.rows[j][first:last]
            winners = column.head[rows]
            mine = numbers + (self.ref | j << COLUMN_SHIFT)
            if write or last > self.began or not (winners == mine).all():
                held = np.flatnonzero(winners)
                rows = rows[held]
                column.values[rows], winners = owners.read(winners[held], Moment(tracks.now))
                column.stamp += 1
            owners.appoint(column, rows, winners)

    def let_go(self, positions: Ints | None = None) -> None:
        tracks = self.run._tracks
        if positions is None:
            positions = np.arange(self.claimed)
        for j, column in enumerate(self.columns):
            rows, refs = self.rows[j][positions], positions + (self.ref | j << COLUMN_SHIFT)
            owned = column.head[rows] == refs
            if owned.any():
                values = tracks.owners.read(refs[owned], Moment(tracks.now))[0]
                tracks.owners.assign(column, rows[owned], values)

    def positions_of(self, keys: Ints) -> Ints:
        if self._by_key is None:
            order = self.keys.argsort(kind="stable")
            self._by_key = order, self.keys[order]
        order, ordered = self._by_key
        positions = order[np.minimum(ordered.searchsorted(keys), self.count - 1)]
        return positions[self.keys[positions] == keys]  # type: ignore[no-any-return]

    def take_out(self, positions: Ints | None) -> tuple[Ints, list[Ints]]:
        if positions is None:
            positions = np.flatnonzero(self.keys)
        taken = self.keys[positions], [rows[positions] for rows in self.rows]
        self.keys[positions] = 0
        for rows in self.rows:
            rows[positions] = SINK
        return taken

    def stop_looping(self, time: float) -> None:
        self.plays = np.maximum((time - self.starts + EPS) // self.durations, 0.0) + 1.0
        self.end = float((self.starts + self.durations * self.plays).max())
