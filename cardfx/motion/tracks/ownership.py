"""Who owns a cell, and what its value is at any instant.

`Column.head` names the last track to claim each cell, and each track names the one that its own
playback had there before. The track in charge is the newest in that chain that the playhead is
past, which makes a pose a function of time from either side. Another playback's claim, or an
assignment, cuts the whole chain off for good.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.tracks.columns import SINK, Column
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.skip_list import CLIP_SHIFT, COLUMN_SHIFT, POSITION, SkipList

if TYPE_CHECKING:
    from cardfx.motion.tracks.clip import Clip
    from cardfx.motion.tracks.playhead import Playhead


class Moment(NamedTuple):
    """When to read: the present, or when `playback` is at `time`, and its table at `now`."""

    playback: Playhead | None = None
    time: Numbers = 0.0
    now: Numbers = 0.0

    def part(self, which: Any) -> Moment:
        if self.playback is None:
            return self
        time, now = (value[which] if np.ndim(value) else value for value in (self.time, self.now))
        return Moment(self.playback, time, now)

    def now_of(self, other: Playhead) -> Numbers:
        """The moment in the time of another playback's table."""
        if self.playback is None:
            return other.tracks.now
        return self.playback.tracks.convert(self.now, other.tracks)

    def time_of(self, other: Playhead) -> Numbers:
        """A playback's own time at this moment."""
        return self.time if other is self.playback else other.time_at(self.now_of(other))

    def speed_of(self, other: Playhead) -> float:
        """How many of a playback's own seconds pass in one of the reader's."""
        reader = self.playback
        if other is reader:
            return 1.0
        if reader is None or reader.tracks is other.tracks:
            return other.rate
        return other.rate * other.tracks.speed / (reader.tracks.speed or 1.0)


PRESENT = Moment()


class Owners:
    """Numbers the running clips, and reads and cuts the chains of their tracks."""

    def __init__(self) -> None:
        self.clips: list[Any] = [None]
        self.losers: dict[Any, None] = {}
        """The endless playbacks that have lost a cell since the clock last looked."""
        self._free: list[int] = []
        self._skips = SkipList(self.clips)

    def note_loss(self, playback: Playhead) -> None:
        if playback.duration == math.inf:
            self.losers[playback] = None

    def register(self, clip: Clip) -> None:
        if self._free:
            number = self._free.pop()
            self.clips[number] = clip
        else:
            number = len(self.clips)
            self.clips.append(clip)
        clip.ref = number << CLIP_SHIFT

    def forget(self, clip: Clip) -> None:
        self.clips[clip.ref >> CLIP_SHIFT] = None
        self._free.append(clip.ref >> CLIP_SHIFT)
        if clip.prevs is not None:
            self._skips.forget(clip.ref >> CLIP_SHIFT)

    def read_one(self, ref: int, at: Moment, *, velocity: bool = False) -> tuple[float, int]:
        """The value, or velocity, of the chain that starts at `ref`, and the track in charge."""
        playback = self.clips[ref >> CLIP_SHIFT].playback
        outer = float(at.time_of(playback))
        while True:
            clip = self.clips[ref >> CLIP_SHIFT]
            j, position = ref >> COLUMN_SHIFT & 255, ref & POSITION
            time, rate = outer, at.speed_of(playback) if velocity else 0.0
            if clip.loop:
                time, rate, _ = clip.loop.motion(time, rate, playback.nudge)
            if time >= clip.start_of(position) - EPS:
                if velocity:
                    found = clip.velocity(j, position, time) * rate
                else:
                    found = float(clip.values(position, time)[j])
                if clip.gaps is not None:
                    found += float(clip.gap_left(position, at, velocity=velocity)[j])
                return found, ref
            ref, origin = clip.before(j, position)
            if not ref:
                return 0.0 if velocity else origin, 0
            ref = int(self._skips.skip(ref >> COLUMN_SHIFT, ref, outer, playback.nudge))

    def read(self, refs: Ints, at: Moment, *, velocity: bool = False) -> tuple[Floats, Ints]:
        """`read_one` for an array of references, none of them 0."""
        values, winners = np.zeros(len(refs)), np.zeros(len(refs), np.int64)
        waiting = [(refs, np.arange(len(refs)))]
        while waiting:
            refs, places = waiting.pop()
            for clip, j, which in self.by_clip(refs):
                mine, where = refs[which], places[which]
                if len(mine) == 1:
                    place = int(where[0])
                    values[place], winners[place] = self.read_one(
                        int(mine[0]), at.part(place), velocity=velocity
                    )
                    continue
                found, begun = clip.read(mine & POSITION, at.part(where), velocity)
                values[where], winners[where] = found[j], mine * begun
                if clip.prevs is not None:
                    prevs = clip.prevs[j, mine & POSITION]
                    if (older := ~begun & (prevs != 0)).any():
                        waiting.append((self._skip(prevs[older], clip.playback, at), where[older]))
        return values, winners

    def _skip(self, refs: Ints, playback: Playhead, at: Moment) -> Ints:
        time = at.time_of(playback)
        channel = refs.item(0) >> COLUMN_SHIFT
        if np.ndim(time) or (refs >> COLUMN_SHIFT != channel).any():
            return refs
        return self._skips.skip(channel, refs, float(time), playback.nudge)  # type: ignore[no-any-return]

    def by_clip(self, refs: Ints) -> Iterator[tuple[Any, int, Any]]:
        """Split references by clip and column: each clip, its column's index, and which refs."""
        if not len(refs):
            return
        channels = refs >> COLUMN_SHIFT
        if not np.count_nonzero(channels != (channel := channels.item(0))):
            yield self.clips[channel >> 8], channel & 255, slice(None)
            return
        order = channels.argsort(kind="stable")
        ordered = channels[order]
        cuts = (np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist()
        for first, stop in zip([0, *cuts], [*cuts, len(order)], strict=True):
            channel, which = ordered.item(first), order[first:stop]
            yield self.clips[channel >> 8], channel & 255, which

    def set_writer(self, column: Column, row: int, ref: int) -> None:
        """Make a track, or nobody, the one that writes a cell in the pass."""
        if former := column.writer.item(row):
            self._point(former, SINK)
        column.writer[row] = ref
        if ref:
            self._point(ref, row)

    def _point(self, ref: int, row: int) -> None:
        clip = self.clips[ref >> CLIP_SHIFT]
        if clip.batch:
            clip.batch.dest[ref >> COLUMN_SHIFT & 255, clip.slot + (ref & POSITION)] = row

    def set_writers(self, column: Column, rows: Ints, refs: Ints | None) -> None:
        former = column.writer[rows]
        if np.count_nonzero(former):
            self._point_all(former, None)
        column.writer[rows] = 0 if refs is None else refs
        if refs is not None:
            self._point_all(refs, rows)

    def _point_all(self, refs: Ints, rows: Ints | None) -> None:
        for clip, j, which in self.by_clip(refs):
            if clip and clip.batch:
                clip.batch.dest[j, clip.slot + (refs[which] & POSITION)] = (
                    SINK if rows is None else rows[which]
                )

    def assign(self, column: Column, rows: Any, values: Numbers) -> None:
        """Set cells, which their owners lose for good."""
        if len(column.head):
            if type(rows) is not int:
                heads = column.head[rows]
                for clip, _, _ in self.by_clip(heads[heads != 0]):
                    self.note_loss(clip.playback)
                self.set_writers(column, rows, None)
            elif head := column.head.item(rows):
                self.note_loss(self.clips[head >> CLIP_SHIFT].playback)
                self.set_writer(column, rows, 0)
            column.head[rows] = 0
        column.values[rows] = values
        column.stamp += 1
