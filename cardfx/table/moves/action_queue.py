"""`ActionQueue`: things that a playback has yet to do, which can be added to as it plays."""

from __future__ import annotations

import heapq
import itertools
import math
from typing import Any

from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.tracks.event_queue import STARTS, Entry, key_at, ticks


class ActionQueue:
    """Runs actions as a playback's playhead reaches them, and at one instant by rank and then age.

    It has a place of its own in the clock's events, which stop at it as they do at a playback.
    """

    def __init__(self, playback: PlaybackImpl) -> None:
        self._playback = playback
        self._heap: list[tuple[int, tuple[float, ...], int, float, Callback]] = []
        self._count = itertools.count()
        self._entry: Entry | None = None

    def add_now(self, action: Callback) -> None:
        """From within an action: run another straight after it."""
        heapq.heappush(self._heap, (-1, (), next(self._count), self._playback.time, action))

    def add(self, time: float, action: Callback, rank: tuple[float, ...] = ()) -> None:
        """Outside an action, call `schedule` afterwards."""
        heapq.heappush(self._heap, (ticks(time), rank, next(self._count), time, action))

    def schedule(self) -> None:
        """Ask the clock to stop at the next action, at the playback's present rate."""
        playback = self._playback
        events: Any = playback.clock.events
        events.cancel(self._entry)
        self._entry = None
        if self._heap and playback.rate:
            self._entry = events.schedule(key_at(self.due_at(), STARTS, playback.serial, 0), self)

    @property
    def next_tick(self) -> float:
        return self._heap[0][0] if self._heap else math.inf

    def run_until(self, tick: float = math.inf) -> None:
        heap = self._heap
        while heap and heap[0][0] <= tick:
            heapq.heappop(heap)[4]()

    def clear(self) -> None:
        self._heap.clear()
        self.schedule()

    # What the clock asks of an event.

    @property
    def depth(self) -> int:
        return self._playback.depth

    @property
    def born(self) -> float:
        return self._playback.born

    def due_at(self) -> float:
        return self._playback.when(self._heap[0][3])  # type: ignore[no-any-return]

    def arrive(self) -> None:
        self._entry, tick = None, self._heap[0][0]
        self._playback.clock.call(lambda: self.run_until(tick))
        self.schedule()
