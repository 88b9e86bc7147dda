"""The running state of a playback: its playhead, its clips, its next cue, and how it ends."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.common.validation import not_negative, shown, suggest
from cardfx.motion.runtime.awaitable import CANCELLED, COMPLETED, Awaitable, AwaitableImpl
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Callback, CompiledStep
from cardfx.motion.steps.step import StepImpl
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import ENDS, EPS, LAST, STARTS, Entry, key_at, ticks
from cardfx.motion.tracks.loops import Cue, Loop

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock
    from cardfx.motion.tracks.track_table import TrackTable

_BEFORE_ALL = -4 * EPS


class PlaybackImpl(AwaitableImpl):
    """Moves a playhead over a compiled step. `Playback` documents the controls."""

    __slots__ = (
        "_cue",
        "_cues",
        "_end_phase",
        "anchor",
        "backward",
        "clips",
        "compiled",
        "duration",
        "entry",
        "finishing",
        "nudge",
        "on_complete",
        "paused",
        "proxy_rows",
        "rate",
        "since",
        "speed",
        "step",
        "target_count",
        "tracks",
    )
    handle_type: ClassVar[type[Awaitable]] = Playback

    def __init__(self, clock: Clock, duration: float, tracks: TrackTable | None = None) -> None:
        """`tracks` is the clock's table whose time it follows; by default, the world's."""
        AwaitableImpl.__init__(self, clock)
        self.tracks = clock.tracks
        if tracks:
            self.tracks, self.born = tracks, tracks.now
        self.duration = duration
        # The playhead is at `anchor` at the table's time `since`, and moves at `rate`.
        self.anchor, self.since, self.rate = 0.0, self.born, 0.0
        self.speed = 1.0
        self.paused = self.backward = self.finishing = False
        self.nudge = EPS
        self.clips: Sequence[Clip] = ()
        self.proxy_rows: tuple[Ints, ...] = ()
        self.target_count = 0
        """How many targets its clips have left, summed over the clips."""
        self.step: StepImpl | None = None
        self.compiled: CompiledStep | None = None
        """Kept only if it has callbacks, labels, loops or something to clean up."""
        self.on_complete: Callback | None = None
        self.entry: Entry | None = None
        """Its place in its table's queue of stops."""
        self._cues: Iterator[Cue] | None = None
        self._cue: Cue | None = None
        self._end_phase = ENDS
        clock.playbacks[self] = None
        clock.finite += duration < math.inf

    # The controls.

    @property
    def time(self) -> float:
        return float(min(max(self.time_at(self.tracks.now), 0.0), self.duration))

    def set_speed(self, speed: float) -> None:
        self.speed = not_negative("speed (use reverse() to play backward)", speed)
        self.update_rate()

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused and not self.done:
            self.paused = paused
            self.update_rate()

    def seek(self, t: float | str) -> None:
        if self.done or self.finishing:
            return
        if isinstance(t, str):
            labels = self.compiled.labels if self.compiled else {}
            if t not in labels:
                raise ValueError(f"unknown label {shown(t)}{suggest(t, labels)}")
            t = labels[t]
        time = min(not_negative("the time to seek", t), self.duration)
        if abs(time - self.time) > EPS:
            self._count_jump()
            self.nudge = EPS
            self.move_to(time)
            self._read_cues(inclusive=True)
        else:
            self.claim_to(time)
        self.update_rate()

    def reverse(self) -> None:
        if self.done or self.finishing:
            return
        self._count_jump()
        self.backward = not self.backward
        self._read_cues(inclusive=self.time == 0.0)
        self.update_rate()

    def cancel(self) -> None:
        if not self.done:
            self._cut_short(lambda: self.end(CANCELLED))

    def finish(self) -> None:
        if not self.done and not self.finishing:
            self._cut_short(lambda: self.clock.nest(self.fast_forward))

    def _cut_short(self, action: Callback) -> None:
        clock = self.clock
        # Called from outside any chain, it starts a new one, so a game may skip without limit.
        with clock:
            clock.as_link(self.depth if clock.depth else 1, self.tracks.now - self.born, action)

    def _count_jump(self) -> None:
        """Count a jump of the playhead as a fresh start, so that endless jumping is caught."""
        self.depth, self.born = self.clock.next_depth(), self.tracks.now

    def result(self) -> bool:
        return self.state == COMPLETED

    def describe(self) -> str:
        length = "forever" if self.duration == math.inf else f"{self.duration:.3g} s"
        return f"{self.title()}, {self.status()}, at {self.time:.3g} of {length}"

    def status(self) -> str:
        return ("paused" if self.paused else "playing", "completed", "cancelled")[self.state]

    def title(self) -> str:
        return repr(self.step) if self.step else "sleep"

    # Time.

    def time_at(self, now: Numbers) -> Numbers:
        return self.anchor + (now - self.since) * self.rate

    def when(self, time: Numbers) -> Numbers:
        return self.since + (time - self.anchor) / self.rate

    def wanted_rate(self) -> float:
        if self.paused or self.finishing:
            return 0.0
        return -self.speed if self.backward else self.speed

    def begin(self, compiled: CompiledStep) -> None:
        """Put a compiled step's clips on their cells, and start the playhead from 0."""
        clock = self.clock
        self.step = compiled.step
        self.since, self.rate = self.tracks.now, self.wanted_rate()
        self._end_phase = compiled.end_phase(compiled.duration)
        self.clips = clock.registry.bind(self, compiled.parts)
        self.on_complete = compiled.on_complete or self.on_complete
        if compiled.needed_later:
            compiled.parts = []
            self.compiled = compiled
            self._read_cues(inclusive=True)
            if compiled.update_callbacks:
                clock.watched[self] = None
            for fire in compiled.on_begin:
                fire()
        cue = self._cue
        self.claim_to(0.0, cue.order if cue and cue.time <= EPS else LAST)
        self.sync()

    def update_rate(self) -> None:
        if self.done:
            return
        now = self.tracks.now
        self.anchor, self.since, self.rate = self.time_at(now), now, self.wanted_rate()
        with self.clock:
            self.sync()

    def sync(self, clips: Sequence[Clip] | None = None) -> None:
        """Bring the clips, the queues and any proxied objects in line with the playhead."""
        tracks = self.tracks
        for clip in self.clips if clips is None else clips:
            if clip.claimed < clip.count:
                clip.schedule_claim()
            elif clip.claim_entry:
                tracks.claims.cancel(clip.claim_entry)
            clip.sync(tracks.now, write=True)
            tracks.stale.pop(clip, None)
        if self.proxy_rows and not tracks.behind:
            tracks.proxy.write(np.concatenate(self.proxy_rows))
        self._schedule()

    def move_to(self, time: float, order: int = LAST, clips: Sequence[Clip] | None = None) -> None:
        self.claim_to(time, order, clips)
        self.anchor, self.since = time, self.tracks.now

    def claim_to(self, time: float, order: int = LAST, clips: Sequence[Clip] | None = None) -> None:
        """Start the tracks before `time`, and those on it that come before `order`."""
        due = []
        for clip in self.clips if clips is None else clips:
            if clip.claimed < clip.count:
                stop = clip.reached(time - clip.first + (EPS if clip.order < order else -EPS))
                if stop > clip.claimed:
                    due.append((clip, stop))
        if len(due) > 1:
            due.sort(key=lambda pair: (_next_start(pair[0]), pair[0].order))
        if due:
            self.tracks.claim(due, live=False)

    # Cues.

    def _read_cues(self, *, inclusive: bool) -> None:
        cues = self.compiled.cue_list if self.compiled else None
        if cues is None:
            return
        time, backward = self.time, self.backward

        def ahead(cue: Cue) -> bool:
            if abs(cue.time - time) <= EPS:
                return inclusive and not backward and cue.phase == STARTS
            return (cue.time < time) == backward

        self._cues = filter(ahead, cues.walk(time, forward=not backward, calls_only=backward))
        self._cue = next(self._cues, None)

    def _schedule(self) -> None:
        events = self.tracks.stops
        if self.entry:
            events.cancel(self.entry)
            self.entry = None
        if self.rate:
            time, phase, order = self._cue[:3] if self._cue else self._last_stop()
            if time < math.inf:
                key = key_at(self.when(time), phase, self.serial, order)
                self.entry = events.schedule(key, self)

    def _last_stop(self) -> tuple[float, int, int]:
        return (0.0, ENDS, LAST) if self.backward else (self.duration, self._end_phase, LAST)

    def due_at(self) -> float:
        """Its table's time of the next cue, or of the end."""
        return self.when((self._cue or self._last_stop())[0])  # type: ignore[no-any-return]

    def arrive(self) -> None:
        """The clock has reached the next cue, or the end."""
        if self._cue is None:
            self.complete()
        else:
            cue = self._next_cue()
            self._schedule()
            self._fire(cue)

    def _next_cue(self) -> Cue:
        assert self._cue is not None
        assert self._cues is not None
        cue, self._cue = self._cue, next(self._cues, None)
        return cue

    def _fire(self, cue: Cue) -> None:
        if not cue.closes_cycle:
            self.clock.call(cue.fire)
            return
        # A callback at the end of a cycle sees that end, and not the start of the next.
        self.nudge = -EPS
        self.tracks.stale.update(dict.fromkeys(self.clips))
        self.clock.call(cue.fire)
        self.nudge = EPS
        self.tracks.stale.update(dict.fromkeys(self.clips))

    def fire_updates(self) -> None:
        """Fire `on_update` for the tweens that the playhead is within."""
        if not self.compiled or not self.rate:
            return
        for fire, loop, start, end in self.compiled.update_callbacks:
            time, rate = self.time, 1.0
            if loop:
                time, rate, _ = loop.motion(time, rate, EPS)
            if rate and start - EPS <= time < end - EPS and not self.done:
                self.clock.call(fire)

    # Ends.

    def fast_forward(self) -> None:
        """Go to the end now, stopping at each cue."""
        if self.done or self.finishing:
            return
        self.finishing = True
        self.update_rate()
        end = self._stop_looping() if self.duration == math.inf else self.duration
        if self._cue and self._cues and not self.backward:
            cues = itertools.chain([self._cue], self._cues)
            self._cues = itertools.takewhile(lambda cue: cue.time <= end + EPS, cues)
            self._cue = next(self._cues, None)
        sweep = _Sweep(self.clips if self._cue else (), backward=self.backward)
        while self._cue and not self.done:
            cue = self._next_cue()
            clips = sweep.advance(cue.time)
            self.move_to(cue.time, cue.order if cue.phase == STARTS else -1, clips)
            self.sync([clip for clip in clips if clip.claimed])
            outer, self.clock.skipping = self.clock.skipping, True
            self._fire(cue)
            self.clock.skipping = outer
        if not self.done:
            self.complete(end)

    def _stop_looping(self) -> float:
        """Make the current cycle of everything endless its last, and give the end that leaves."""
        time = self.time
        cues = self.compiled.cue_list if self.compiled else None
        ends = [time, *(cue.time for cue in (cues.cues if cues else ()))]
        loops: list[Loop] = cues.loops if cues else []
        for loop in loops:
            if loop.plays == math.inf:
                loop.plays = max((time - loop.start + self.nudge) // loop.period, 0.0) + 1.0
            ends.append(loop.start + loop.period * loop.plays)
        for clip in self.clips:
            if clip.end == math.inf:
                clip.stop_looping(time)
            if not clip.loop:
                ends.append(clip.end)
        return max(ends)

    def complete(self, end: float | None = None) -> None:
        self.rate = 0.0
        if self.backward:
            self.anchor = _BEFORE_ALL
        else:
            self.move_to(self.duration if end is None else end)
        self.end(COMPLETED)

    def end(self, state: int) -> None:
        clock, compiled = self.clock, self.compiled
        now = self.tracks.now
        self.anchor, self.since, self.rate = self.time_at(now), now, 0.0
        self.state = state
        self.tracks.stops.cancel(self.entry)
        clock.registry.remove(self, compiled.release if compiled else 0.0)
        self.clips = ()
        self.entry = self._cue = self._cues = self.compiled = self.kept_handle = None
        self.unlist()
        on_complete, self.on_complete = self.on_complete, None
        if compiled:
            clock.watched.pop(self, None)
            compiled.clean_up(self.anchor)
            if state == COMPLETED and compiled.on_update:
                clock.call(compiled.on_update)
        self.after_end(hurried=self.finishing or state == CANCELLED)
        if state == COMPLETED and on_complete:
            clock.call(on_complete)
        if self.waiters:
            self.wake_waiters()

    def unlist(self) -> None:
        """Stop counting toward `world.playing` and `world.busy`."""
        if self in self.clock.playbacks:
            del self.clock.playbacks[self]
            self.clock.finite -= self.duration < math.inf

    def after_end(self, *, hurried: bool) -> None:
        """For a subclass: it has ended, and its `on_complete` and its waiters have yet to hear."""

    def lost_targets(self) -> None:
        """Some targets have been destroyed or detached."""
        if not self.target_count:
            self.end(CANCELLED)

    def has_no_effect(self) -> bool:
        """Whether every cell has been taken from it, and nobody would hear of its playing on."""
        compiled = self.compiled
        if self.on_complete or self.waiters or (compiled and compiled.has_callbacks):
            return False
        return not any(clip.claimed < clip.count or clip.owns_cells() for clip in self.clips)


def _next_start(clip: Clip) -> int:
    return ticks(clip.first + clip.start_of(clip.claimed))


class _Sweep:
    """Follows a playhead that goes one way, and gives the clips that each advance may change."""

    def __init__(self, clips: Sequence[Clip], *, backward: bool) -> None:
        self._way = -1 if backward else 1
        spans = [
            (clip, clip.first + clip.start, math.inf if clip.loop else clip.end) for clip in clips
        ]
        if backward:
            spans = [(clip, -end, -start) for clip, start, end in spans]
        self._ahead = sorted(spans, key=lambda span: -span[1])
        self._open: list[tuple[Clip, float, float]] = []

    def advance(self, time: float) -> list[Clip]:
        time *= self._way
        while self._ahead and self._ahead[-1][1] <= time + EPS:
            self._open.append(self._ahead.pop())
        clips = [span[0] for span in self._open]
        self._open = [span for span in self._open if span[2] >= time - EPS]
        return clips
