"""Repeating timelines: how a playback's time maps into them, and the order of their cues."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.motion.tracks.event_queue import EPS, ticks


class Cue(NamedTuple):
    """A callback at a time."""

    time: float
    phase: int
    order: int
    fire: Callable[[], object]
    both_ways: bool = False
    """Calls fire whichever way the playhead goes; starts and completions only going forward."""
    closes_cycle: bool = False


class CueList:
    """The cues of a playback or of one cycle of a loop, and the loops within it."""

    __slots__ = ("cues", "loops")

    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.loops: list[Loop] = []

    def has(self, *, calls_only: bool) -> bool:
        return any(cue.both_ways or not calls_only for cue in self.cues) or any(
            loop.has(calls_only=calls_only) for loop in self.loops
        )

    def walk(self, start: float, *, forward: bool, calls_only: bool) -> Iterator[Cue]:
        """The cues in the order met from `start`, with perhaps a few from before it."""
        way = 1 if forward else -1
        calls_only = calls_only or not forward

        def place(cue: Cue) -> tuple[int, int, int]:
            return way * ticks(cue.time), way * cue.phase, way * cue.order

        own = sorted((cue for cue in self.cues if cue.both_ways or not calls_only), key=place)
        inner = [
            loop.unroll(start, forward=forward, calls_only=calls_only)
            for loop in self.loops
            if loop.has(calls_only=calls_only)
        ]
        return heapq.merge(own, *inner, key=place) if inner else iter(own)


class Loop(CueList):
    """A timeline that repeats: it maps its playback's time to a time within one cycle."""

    __slots__ = ("first", "parent", "period", "plays", "start", "yoyo")

    def __init__(self, parent: Loop | None, start: float, plays: float, *, yoyo: bool) -> None:
        super().__init__()
        self.parent = parent
        self.start = start
        self.first: float = start + (parent.first if parent else 0.0)
        """The playback's time when the loop is first entered."""
        self.plays = plays
        self.yoyo = yoyo
        self.period = 0.0

    def motion(self, time: float, rate: float, nudge: float) -> tuple[float, float, float]:
        """The time inside the loop, its rate, and for how many seconds that rate holds.

        `nudge` settles which cycle a boundary belongs to.
        """
        holds = math.inf
        if self.parent:
            time, rate, holds = self.parent.motion(time, rate, nudge)
        time -= self.start
        period = self.period
        if time < -EPS or not period:
            return time, rate, holds
        past = time - period * self.plays
        if past >= -EPS:
            if rate < 0.0:
                holds = min(holds, past / -rate)
            return (0.0 if self.yoyo and self.plays % 2 == 0 else period), 0.0, holds
        cycle = max((time + nudge) // period, 0.0)
        time -= cycle * period
        if rate:
            holds = min(holds, (period - time) / rate if rate > 0.0 else time / -rate)
        return (period - time, -rate, holds) if self.yoyo and cycle % 2 else (time, rate, holds)

    def inside(self, times: Floats) -> Floats:
        """The first of `motion`, for an array."""
        times = (self.parent.inside(times) if self.parent else times) - self.start
        if not self.period:
            return times
        cycle = np.clip((times + EPS) // self.period, 0.0, self.plays - 1.0)
        times = np.minimum(times - cycle * self.period, self.period)
        return np.where(cycle % 2, self.period - times, times) if self.yoyo else times

    def unroll(self, start: float, *, forward: bool, calls_only: bool) -> Iterator[Cue]:
        period, way = self.period, 1 if forward else -1
        start -= self.start
        cycle = min(max((start - way * 2 * EPS) // period, 0), self.plays - 1) if period else 0
        while 0 <= cycle < self.plays:
            begins = cycle * period
            mirrored = self.yoyo and cycle % 2 == 1
            inner = min(max(start - begins, 0.0), period)
            entered = (0.0 if forward else period) if 0 <= cycle - way < self.plays else math.nan
            for cue in self.walk(
                period - inner if mirrored else inner,
                forward=forward != mirrored,
                calls_only=calls_only,
            ):
                time = period - cue.time if mirrored else cue.time
                if self.yoyo and cue.both_ways and abs(time - entered) <= EPS:
                    continue  # a call on the turning point has just fired, on the way in
                closes = cue.closes_cycle or time >= period - EPS
                yield cue._replace(time=self.start + begins + time, closes_cycle=closes)
            cycle += way
