"""A clip of many targets, in arrays sorted by start, so that a stagger begins slice by slice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.tracks.claiming import claim_cells
from cardfx.motion.tracks.clip import Clip, Plan, slopes
from cardfx.motion.tracks.columns import SINK, Column
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.loops import Loop
from cardfx.motion.tracks.ownership import PRESENT, Moment
from cardfx.motion.tracks.round_trips import may_return, start_from_home
from cardfx.motion.tracks.skip_list import COLUMN_SHIFT, POSITION
from cardfx.motion.tracks.track_batches import PARAMS, PLAYS, SPEED, ZERO

if TYPE_CHECKING:
    from cardfx.motion.tracks.playhead import Playhead

_Reading = tuple[Any, Any, Moment, Any, Any]
_FEW = 3  # tracks, up to which plain floats claim faster than arrays


def _part(value: Numbers, which: Any) -> Numbers:
    return value[which] if isinstance(value, np.ndarray) else value


class ArrayClip(Clip):
    """The tracks of many targets, one array element each. `Clip` documents the methods."""

    __slots__ = ("_by_key", "_refs", "_sorting", "engaged")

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
            plan = plan._replace(
                end_values=[_part(end_value, self._sorting) for end_value in plan.end_values]
            )
        super().__init__(plan, loop, order)
        self.keys = keys[self._sorting].copy()
        self.starts = starts[self._sorting]
        self.durations = np.full(self.count, _part(lengths, self._sorting))
        self.start = float(self.starts[0])
        self.end = float((self.starts + self.durations * plan.plays).max())
        self.prevs = None
        self.params = None
        self.engaged = 0
        """How many tracks `claim` has put in charge since the last `resolve`; -1 if not all."""
        self._by_key: tuple[Ints, Ints] | None = None

    def bind(self, playback: Playhead, columns: tuple[Column, ...], rows: Sequence[Any]) -> None:
        self.playback, self.columns = playback, columns
        own = {id(each): each[self._sorting].copy() for each in {id(r): r for r in rows}.values()}
        self.rows = [own[id(each)] for each in rows]
        self._sorting = None
        self.origins = np.zeros((len(columns), self.count))
        self._refs = self.ref + (np.arange(len(columns), dtype=np.int64)[:, None] << COLUMN_SHIFT)

    def start_of(self, position: int) -> float:
        return self.starts.item(position)  # type: ignore[no-any-return]

    def times(self) -> tuple[Floats, Floats]:
        return self.starts, self.durations

    def delay(self, delays: Floats) -> None:
        self.starts = self.starts + delays
        self.start = self.starts.item(0)
        self.end = float((self.starts + self.durations * self.plan.plays).max())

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

    def read(self, positions: Ints, at: Moment, velocity: bool) -> tuple[list[Floats], Any]:
        """In each column, some tracks' values or velocities; and whether each track has begun."""
        found, begun = self._read(positions.astype(np.intp, copy=False), at, velocity)
        if self.gaps is not None:
            found = list(found + self.gap_left(positions, at, velocity=velocity))
        return found, begun

    def _read(self, positions: Any, at: Moment, velocity: bool) -> tuple[list[Floats], Any]:
        playback, plan = self.playback, self.plan
        time = at.time_of(playback)
        rate: Numbers = at.speed_of(playback)
        if self.loop and np.ndim(time):
            time, later = self.loop.inside(time), self.loop.inside(time + 1e-7)
            rate = rate * np.sign(later - time)
        elif self.loop:
            time, rate, _ = self.loop.motion(float(time), rate, playback.nudge)
        elapsed = time - self.starts[positions]
        durations, plays = self.durations[positions], _part(self.plays, positions)
        params = self.params.take(positions, 1)
        begun, ended = elapsed >= -EPS, elapsed >= durations * plays - EPS
        if not velocity and plan.plays == 1:
            if not (over := np.count_nonzero(ended)) and elapsed.min() > EPS:
                return plan.kernel.values(params, plan.curve.rest(elapsed / durations)), begun
            if over == len(ended) and not plan.curve.end:
                return plan.kernel.values(params, np.zeros(over)), begun

        durations = np.where(durations > 0.0, durations, 1.0)
        if velocity:
            rate = rate * (begun & ~ended)
            return [each * rate for each in slopes(plan, params, elapsed, durations)], begun
        part, cycle = np.where(elapsed <= EPS, 0.0, elapsed / durations), 0.0
        if plan.plays != 1:
            cycle = np.clip((elapsed + EPS) // durations, 0.0, plays - 1.0)
            cycle = np.where(ended, plays - 1.0, cycle)
        part = np.where(ended, 1.0, np.clip(part - cycle, 0.0, 1.0))
        rest = plan.curve.exact(np.where(cycle % 2, 1.0 - part, part) if plan.yoyo else part)
        at_origin = ~begun | (rest == 1.0) if plan.kernel.starts_at_origin else ~begun
        values = plan.kernel.values(params, rest)
        return list(np.where(at_origin, self.origins.take(positions, 1), values)), begun

    def claim(self, positions: Any, *, live: bool) -> None:
        numbers = positions
        if isinstance(positions, slice):
            if positions.stop - positions.start <= _FEW:
                for position in range(positions.start, positions.stop):
                    self._claim_one(position, live=live)
                return
            numbers = np.arange(positions.start, positions.stop)
        rows = [each[positions] for each in self.rows]
        refs = self._refs + numbers
        heads, origins = np.empty_like(refs), np.empty(refs.shape)
        for j, column in enumerate(self.columns):
            if column.watcher:
                column.watcher(rows[j].tolist())
            heads[j], origins[j] = column.head[rows[j]], column.values[rows[j]]
        speeds = np.zeros(refs.shape) if self.plan.kernel.needs_velocity else None
        if contested := np.count_nonzero(heads):
            self._take_over(numbers, heads, refs, origins, speeds, live=live)
        for j, column in enumerate(self.columns):
            column.head[rows[j]] = refs[j]
            column.head[SINK] = 0
        self.origins[:, positions] = origins
        end_values = [_part(end_value, positions) for end_value in self.plan.end_values]
        params = self.make_params(list(origins), end_values, () if speeds is None else list(speeds))
        if self.params is None:
            self.params = np.zeros((len(params), self.count))
        for i, param in enumerate(params):
            self.params[i, positions] = param
        if not self.batch:
            return
        slots = slice(self.slot, self.slot + self.count)
        self.batch.data[PARAMS:, slots][:, positions] = self.params[:, positions]
        if self.loop or (contested and np.count_nonzero(refs != self._refs + numbers)):
            self.engaged = -1
            return
        # A stagger that is under way takes charge here and now, which spares `resolve` the work.
        self.engaged += len(numbers) * (self.engaged >= 0)
        dest = self.batch.dest[:, slots]
        for j, column in enumerate(self.columns):
            column.writer[rows[j]] = refs[j]
            column.writer[SINK] = 0
            dest[j, positions] = rows[j]

    def _claim_one(self, position: int, *, live: bool) -> None:
        rows, duration = [each.item(position) for each in self.rows], self.durations.item(position)
        origins, speeds, prevs = claim_cells(self, position, rows, duration, live=live)
        self.origins[:, position] = origins
        if prevs:
            self._all_prevs()[:, position] = prevs
        ends = [e.item(position) if type(e) is np.ndarray else e for e in self.plan.end_values]
        params = self.make_params(origins, ends, speeds)
        if self.params is None:
            self.params = np.zeros((len(params), self.count))
        self.params[:, position] = params
        if not self.batch:
            return
        self.batch.data[PARAMS:, self.slot + position] = params
        self.engaged = -1 if self.loop or self.engaged < 0 else self.engaged + 1
        owners, dest = self.playback.tracks.owners, self.batch.dest
        for j, column in enumerate(() if self.loop else self.columns):
            row, ref = rows[j], self.ref | j << COLUMN_SHIFT | position
            if column.head.item(row) == ref:
                if prevs:
                    owners.set_writer(column, row, 0)
                column.writer[row], dest[j, self.slot + position] = ref, row

    def _all_prevs(self) -> Ints:
        if self.prevs is None:
            self.prevs = np.zeros((len(self.columns), self.count), np.int64)
        return self.prevs  # type: ignore[no-any-return]

    def _take_over(
        self, numbers: Ints, heads: Ints, refs: Ints, origins: Floats, speeds: Any, *, live: bool
    ) -> None:
        """Take the cells that have an owner, correcting `refs`, `origins` and `speeds`."""
        playback, owners = self.playback, self.playback.tracks.owners
        time = self.first + self.starts[numbers]
        at = Moment(playback, time, playback.when(time) if live else playback.tracks.now)
        returns, readings = may_return(self), dict[bytes, list[_Reading]]()
        for j, column in enumerate(self.columns):
            # Columns usually have the same rivals, which are then read once for them all.
            if (key := (heads[j] & ~(255 << COLUMN_SHIFT)).tobytes()) not in readings:
                readings[key] = list(self._read_rivals(heads[j], at, velocity=speeds is not None))
            for rival, held, when, values, rates in readings[key]:
                former, positions, k = heads[j, held], numbers[held], rival.columns.index(column)
                found = owners.read(former, when)[0] if values is None else values[k]
                origins[j, held] = found
                if speeds is not None:
                    rate = rates[k] if rates else owners.read(former, when, velocity=True)[0]
                    speeds[j, held] = rate * self.durations[positions]
                owners.note_loss(rival.playback)
                rows, lost = self.rows[j][positions], former
                if rival.playback is playback:
                    self._all_prevs()[j, positions] = former
                elif live and rival.playback.serial > playback.serial:
                    # At one instant, the playback added later wins.
                    taken = rival.playback.born < when.now_of(rival.playback) - EPS
                    refs[j, held] = np.where(taken, refs[j, held], former)
                    rows, lost, found = rows[taken], former[taken], found[taken]
                column.values[rows] = found
                if rival.prevs is not None:
                    owners.set_writers(column, rows, None)
                else:
                    column.writer[rows] = 0
                    if rival.batch:
                        rival.batch.dest[k, rival.slot + (lost & POSITION)] = SINK
                if returns and may_return(rival):
                    origins[j, held] = start_from_home(self, j, positions, former, origins[j, held])

    def _read_rivals(self, heads: Ints, at: Moment, *, velocity: bool) -> Iterator[_Reading]:
        """Each clip that has some of these cells, which they are, and their moments.

        With them come its values and velocities in every column, if its tracks have all begun.
        """
        for rival, _, held in self.playback.tracks.owners.by_clip(heads):
            if rival:
                when, places, values, rates = at.part(held), heads[held] & POSITION, None, None
                if rival.count > 1:
                    values, begun = rival.read(places, when, False)
                    if np.count_nonzero(begun) < len(places):
                        values = None
                    elif velocity:
                        rates = rival.read(places, when, True)[0]
                yield rival, held, when, values, rates

    def fill(self, now: float, time: float, rate: float) -> None:
        fresh = self.batch is None
        batch = self.batch or self.enter_batch()
        data = batch.data[:, self.slot : self.slot + self.count]
        instant = self.durations <= EPS
        data[ZERO] = now - (time - self.starts) / rate
        data[SPEED] = rate / np.maximum(self.durations, EPS)
        if instant.any():
            data[ZERO, instant], data[SPEED, instant] = -1e30, 1.0
        data[PLAYS] = self.plays
        if fresh:
            data[PARAMS:] = self.params

    def resolve(self, first: int, last: int, *, write: bool) -> None:
        engaged, self.engaged = self.engaged, 0
        if first == last or (
            engaged == last - first and last == self.began == self.claimed and first and not write
        ):
            return
        owners = self.playback.tracks.owners
        if last - first <= _FEW and last <= self.began and not write and self._engage(first, last):
            return
        numbers, own = np.arange(first, last, dtype=np.int64), None
        for j, column in enumerate(self.columns):
            rows, mine = self.rows[j][first:last], numbers + self._refs[j]
            winners = column.head[rows]
            if last > self.began or np.count_nonzero(winners != mine):
                held = np.flatnonzero(winners)
                rows = rows[held]
                column.values[rows], winners = owners.read(winners[held], PRESENT)
                column.stamp += 1
            elif write:
                own = own or self.read(numbers, PRESENT, False)[0]
                column.values[rows] = own[j]
                column.stamp += 1
            owners.set_writers(column, rows, winners)

    def _engage(self, first: int, last: int) -> bool:
        """Put a few tracks in charge, in plain numbers. False if another has any of their cells."""
        owners = self.playback.tracks.owners
        for j, column in enumerate(self.columns):
            for position in range(first, last):
                row, ref = self.rows[j].item(position), self.ref | j << COLUMN_SHIFT | position
                if column.head.item(row) != ref:
                    return False
                owners.set_writer(column, row, ref)
        return True

    def release_cells(self, positions: Ints | None = None) -> None:
        owners, own = self.playback.tracks.owners, None
        if positions is None:
            positions = np.arange(self.claimed)
        for j, column in enumerate(self.columns):
            rows, refs = self.rows[j][positions], positions + self._refs[j]
            owned = column.head[rows] == refs
            if np.count_nonzero(owned):
                own = own or self.read(positions, PRESENT, False)
                values, begun = own[0][j][owned], own[1][owned]
                if np.count_nonzero(begun) < len(begun):
                    values = owners.read(refs[owned], PRESENT)[0]
                owners.assign(column, rows[owned], values)

    def positions_of(self, keys: Ints) -> Ints:
        if self._by_key is None:
            order = self.keys.argsort(kind="stable")
            self._by_key = order, self.keys[order]
        order, ordered = self._by_key
        positions = order[np.minimum(ordered.searchsorted(keys), self.count - 1)]
        return positions[self.keys[positions] == keys]  # type: ignore[no-any-return]

    def remove_targets(self, positions: Ints | None) -> tuple[Ints, list[Ints]]:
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
