"""`Playback`: one play of a step, and the controls over it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.common.validation import not_negative, shown, suggest
from cardfx.motion.runtime.awaitable import CANCELLED, COMPLETED, Pending
from cardfx.motion.steps.compiled_step import Callback, CompiledStep, Step
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import ENDS, EPS, LAST, STARTS, Entry, key_at, ticks
from cardfx.motion.tracks.loops import Cue, Loop

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

_BEFORE_ALL = -4 * EPS


class Playback(Pending):
    """A step that is playing. Awaiting it gives True if it completed, False if it was cancelled.

    Calls on a playback that has ended do nothing.
    """

    __slots__ = (
        "_backward",
        "_clips",
        "_cue",
        "_cues",
        "_duration",
        "_end_phase",
        "_entry",
        "_finishing",
        "_mirrored",
        "_nudge",
        "_on_complete",
        "_paused",
        "_rate",
        "_score",
        "_since",
        "_speed",
        "_step",
        "_targets",
        "_time",
        "_tracks",
    )

    def __init__(self, clock: Clock, duration: float) -> None:
        Pending.__init__(self, clock)
        self._tracks = clock.tracks
        self._duration = duration
        # The playhead is at `_time` at the world time `_since`, and moves at `_rate`.
        self._time, self._since, self._rate = 0.0, self._born, 0.0
        self._speed = 1.0
        self._paused = self._backward = self._finishing = False
        self._nudge = EPS
        self._clips: Sequence[Clip] = ()
        self._mirrored: tuple[Ints, ...] = ()
        self._targets = 0
        """How many tracks' targets are left."""
        self._step: Step | None = None
        self._score: CompiledStep | None = None
        """Kept only if it has callbacks, labels or loops."""
        self._on_complete: Callback | None = None
        self._cues: Iterator[Cue] | None = None
        self._cue: Cue | None = None
        self._end_phase = ENDS
        self._entry: Entry | None = None
        clock.playbacks[self] = None
        clock.finite += duration < math.inf

    @property
    def duration(self) -> float:
        """The length in seconds at speed 1, with delays and repeats; infinite for a loop."""
        return self._duration

    @property
    def time(self) -> float:
        """The playhead, in seconds from the start."""
        return float(min(max(self._time_at(self._tracks.now), 0.0), self._duration))

    @property
    def speed(self) -> float:
        """How fast it plays: 2 is twice as fast. It multiplies the world's speed."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = not_negative("speed (use reverse() to play backward)", speed)
        self._retime()

    @property
    def paused(self) -> bool:
        """Whether `pause` holds it."""
        return self._paused

    @property
    def reversed(self) -> bool:
        """Whether it runs toward its start."""
        return self._backward

    def pause(self) -> None:
        """Hold it where it is. It stays alive, even at its end."""
        if not self._paused and not self.done:
            self._paused = True
            self._retime()

    def resume(self) -> None:
        """Go on after `pause`."""
        if self._paused and not self.done:
            self._paused = False
            self._retime()

    def seek(self, t: float | str) -> None:
        """Put the playhead at `t` seconds, or at a label, without firing callbacks."""
        if self.done or self._finishing:
            return
        if isinstance(t, str):
            labels = self._score.labels if self._score else {}
            if t not in labels:
                raise ValueError(f"unknown label {shown(t)}{suggest(t, labels)}")
            t = labels[t]
        time = min(not_negative("the time to seek", t), self._duration)
        if abs(time - self.time) > EPS:
            self._renew()
            self._nudge = EPS
            self._move_to(time)
            self._read_cues(inclusive=True)
        else:
            self._claim_to(time)
        self._retime()

    def reverse(self) -> None:
        """Turn round. On reaching its start it restores the start values, and completes."""
        if self.done or self._finishing:
            return
        self._renew()
        self._backward = not self._backward
        self._read_cues(inclusive=self.time == 0.0)
        self._retime()

    def cancel(self) -> None:
        """Stop where it is, and fire no callbacks."""
        if not self.done:
            self._cut_short(lambda: self._end(CANCELLED))

    def finish(self) -> None:
        """Jump to the end (of the current cycle, if endless), firing the callbacks on the way."""
        if not self.done and not self._finishing:
            self._cut_short(lambda: self._clock.nest(self._finish))

    def _cut_short(self, action: Callback) -> None:
        clock = self._clock
        # Called from outside any chain, it starts a new one, so a game may skip without limit.
        with clock:
            clock.as_link(self._depth if clock.depth else 1, self._born, action)

    def _result(self) -> bool:
        return self._state == COMPLETED

    def __repr__(self) -> str:
        state = self._status()
        length = "forever" if self._duration == math.inf else f"{self._duration:.3g} s"
        return f"<{type(self).__name__} {self._title()}, {state}, at {self.time:.3g} of {length}>"

    def _status(self) -> str:
        return ("paused" if self._paused else "playing", "completed", "cancelled")[self._state]

    def _title(self) -> str:
        return repr(self._step) if self._step else "sleep"

    # Time.

    def _time_at(self, now: Numbers) -> Numbers:
        return self._time + (now - self._since) * self._rate

    def _when(self, time: Numbers) -> Numbers:
        return self._since + (time - self._time) / self._rate

    def _pace(self) -> float:
        if self._paused or self._finishing:
            return 0.0
        return -self._speed if self._backward else self._speed

    def _renew(self) -> None:
        """Count a jump of the playhead as a fresh start, so that endless jumping is caught."""
        self._depth, self._born = self._clock.next_depth(), self._tracks.now

    def _begin(self, score: CompiledStep) -> None:
        clock, tracks = self._clock, self._tracks
        self._step = score.step
        self._since, self._rate = tracks.now, self._pace()
        self._end_phase = score.end_phase(score.duration)
        self._clips = clock.stage.cast(self, score.parts)
        self._on_complete = score.on_complete or self._on_complete
        if score.sheet or score.watches or score.labels or score.release:
            score.parts = []
            self._score = score
            self._read_cues(inclusive=True)
            if score.watches:
                clock.watched[self] = None
        cue = self._cue
        self._claim_to(0.0, cue.order if cue and cue.time <= EPS else LAST)
        self._show()

    def _retime(self) -> None:
        if self.done:
            return
        now = self._tracks.now
        self._time, self._since, self._rate = self._time_at(now), now, self._pace()
        with self._clock:
            self._show()

    def _show(self, clips: Sequence[Clip] | None = None) -> None:
        """Bring the clips, the agendas and any mirrored objects in line with the playhead."""
        tracks = self._tracks
        for clip in self._clips if clips is None else clips:
            if clip.claimed < clip.count:
                clip.book_claim()
            elif clip.claim_entry:
                tracks.claims.strike(clip.claim_entry)
            clip.sync(tracks.now, write=True)
            tracks.stale.pop(clip, None)
        if self._mirrored and not tracks.behind:
            tracks.mirror.write(np.concatenate(self._mirrored))
        self._book()

    def _move_to(self, time: float, phase: int = STARTS, order: int = LAST) -> None:
        self._claim_to(time, order if phase == STARTS else -1)
        self._time, self._since = time, self._tracks.now

    def _claim_to(self, time: float, order: int = LAST) -> None:
        """Start the tracks before `time`, and those on it that come before `order`."""
        due = []
        for clip in self._clips:
            if clip.claimed < clip.count:
                stop = clip.reached(time - clip.first + (EPS if clip.order < order else -EPS))
                if stop > clip.claimed:
                    due.append((clip, stop))
        if len(due) > 1:
            due.sort(key=lambda pair: ticks(pair[0].first + pair[0].start_of(pair[0].claimed)))
        if due:
            self._tracks.claim(due, live=False)

    # Cues.

    def _read_cues(self, *, inclusive: bool) -> None:
        sheet = self._score.sheet if self._score else None
        if sheet is None:
            return
        time, backward = self.time, self._backward

        def ahead(cue: Cue) -> bool:
            if abs(cue.time - time) <= EPS:
                return inclusive and not backward and cue.phase == STARTS
            return (cue.time < time) == backward

        self._cues = filter(ahead, sheet.walk(time, forward=not backward, calls_only=backward))
        self._cue = next(self._cues, None)

    def _book(self) -> None:
        events = self._clock.events
        if self._entry:
            events.strike(self._entry)
            self._entry = None
        if self._rate:
            time, phase, order = self._cue[:3] if self._cue else self._last_stop()
            if time < math.inf:
                key = key_at(self._when(time), phase, self._serial, order)
                self._entry = events.book(key, self)

    def _last_stop(self) -> tuple[float, int, int]:
        return (0.0, ENDS, LAST) if self._backward else (self._duration, self._end_phase, LAST)

    def _due_at(self) -> float:
        return self._when((self._cue or self._last_stop())[0])  # type: ignore[no-any-return]

    def _arrive(self) -> None:
        """The clock has reached the next cue, or the end."""
        if self._cue is None:
            self._complete()
        else:
            cue = self._next_cue()
            self._book()
            self._fire(cue)

    def _next_cue(self) -> Cue:
        assert self._cue is not None
        assert self._cues is not None
        cue, self._cue = self._cue, next(self._cues, None)
        return cue

    def _fire(self, cue: Cue) -> None:
        if not cue.closes_cycle:
            self._clock.call(cue.fire)
            return
        # A callback at the end of a cycle sees that end, and not the start of the next.
        self._nudge = -EPS
        self._tracks.stale.update(dict.fromkeys(self._clips))
        self._clock.call(cue.fire)
        self._nudge = EPS
        self._tracks.stale.update(dict.fromkeys(self._clips))

    def _watch(self) -> None:
        """Fire `on_update` for the tweens that the playhead is within."""
        for fire, loop, start, end in self._score.watches if self._score and self._rate else ():
            time, rate = self.time, 1.0
            if loop:
                time, rate, _ = loop.motion(time, rate, EPS)
            if rate and start - EPS <= time < end - EPS and not self.done:
                self._clock.call(fire)

    # Ends.

    def _finish(self) -> None:
        if self.done or self._finishing:
            return
        self._finishing = True
        self._retime()
        end = self._stop_looping() if self._duration == math.inf else self._duration
        if self._cue and self._cues and not self._backward:
            cues = itertools.chain([self._cue], self._cues)
            self._cues = itertools.takewhile(lambda cue: cue.time <= end + EPS, cues)
            self._cue = next(self._cues, None)
        while self._cue and not self.done:
            cue = self._next_cue()
            # Clips that were over at the last cue stay as they are.
            since = -math.inf if self._backward else self._time - EPS
            self._move_to(cue.time, cue.phase, cue.order)
            self._show([c for c in self._clips if c.claimed and (c.loop or c.end >= since)])
            self._fire(cue)
        if not self.done:
            self._complete(end)

    def _stop_looping(self) -> float:
        """Make the current cycle of everything endless its last, and give the end that leaves."""
        time = self.time
        sheet = self._score.sheet if self._score else None
        ends = [time, *(cue.time for cue in (sheet.cues if sheet else ()))]
        loops: list[Loop] = sheet.loops if sheet else []
        for loop in loops:
            if loop.plays == math.inf:
                loop.plays = max((time - loop.start + self._nudge) // loop.period, 0.0) + 1.0
            ends.append(loop.start + loop.period * loop.plays)
        for clip in self._clips:
            if clip.end == math.inf:
                clip.stop_looping(time)
            if not clip.loop:
                ends.append(clip.end)
        return max(ends)

    def _complete(self, end: float | None = None) -> None:
        self._rate = 0.0
        if self._backward:
            self._time = _BEFORE_ALL
        else:
            self._move_to(self._duration if end is None else end)
        self._end(COMPLETED)

    def _end(self, state: int) -> None:
        clock, score = self._clock, self._score
        now = self._tracks.now
        self._time, self._since, self._rate = self._time_at(now), now, 0.0
        self._state = state
        clock.events.strike(self._entry)
        clock.stage.dismiss(self, score.release if score else 0.0)
        self._clips = ()
        self._entry = self._cue = self._cues = self._score = None
        self._sign_off()
        on_complete, self._on_complete = self._on_complete, None
        if score:
            clock.watched.pop(self, None)
            if state == COMPLETED and score.on_update:
                clock.call(score.on_update)
        self._wrap_up(hurried=self._finishing or state == CANCELLED)
        if state == COMPLETED and on_complete:
            clock.call(on_complete)
        if self._waiters:
            self._wake()

    def _sign_off(self) -> None:
        """The last bookkeeping before the callbacks of an end."""
        if self in self._clock.playbacks:
            del self._clock.playbacks[self]
            self._clock.finite -= self._duration < math.inf

    def _wrap_up(self, *, hurried: bool) -> None:
        """For a subclass: it has ended, and its `on_complete` and its waiters have yet to hear."""

    def _lose(self) -> None:
        """Some targets have been taken out."""
        if not self._targets:
            self._end(CANCELLED)


class Sleep(Playback):
    """A wait. While nobody waits for it, it keeps nothing busy, but can be awaited again."""

    __slots__ = ()

    def _abandon(self, waiter: Any) -> None:
        super()._abandon(waiter)
        if not self._waiters:
            self._sign_off()

    def _then(self, waiter: Callback) -> None:
        super()._then(waiter)
        if self not in self._clock.playbacks:
            self._clock.playbacks[self] = None
            self._clock.finite += 1
