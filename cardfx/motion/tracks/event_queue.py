"""A queue of things that fall due, and the keys that put them in order."""

from __future__ import annotations

import heapq
import math
from typing import Any, Generic, TypeAlias, TypeVar

EPS = 1e-9
"""Times this close, in seconds, are the same instant."""

ENDS, STARTS = 0, 1
"""At one instant, ends come before starts."""

LAST = (1 << 32) - 1
"""The order of something that comes after all else in its playback."""

TICK_SHIFT = 96

Entry: TypeAlias = list[Any]
_Item = TypeVar("_Item")


def ticks(time: float) -> int:
    return round(min(time, 1e200) * 1e9)


def key_at(time: float, phase: int, serial: int, order: int) -> int:
    """Sorts by time, then phase, then the playback's age, then the order within the playback."""
    return (round(time * 1e9 if time < 1e200 else 1e209) << TICK_SHIFT) + (
        phase << 95 | serial << 32 | order
    )


def key_after(time: float) -> int:
    """A key above that of everything due at `time`."""
    return ticks(time) + 2 << TICK_SHIFT


def time_of(key: float) -> float:
    """The time that a key was made for, to the nearest tick."""
    return (int(key) >> TICK_SHIFT) * 1e-9


class EventQueue(Generic[_Item]):
    """A heap whose entries can be cancelled."""

    __slots__ = ("_cancelled", "_scheduled", "heap")

    def __init__(self) -> None:
        self.heap: list[Entry] = []
        self._scheduled = 0
        self._cancelled = 0

    def schedule(self, key: float, item: _Item) -> Entry:
        self._scheduled += 1
        entry = [key, self._scheduled, item]
        heapq.heappush(self.heap, entry)
        return entry

    def cancel(self, entry: Entry | None) -> None:
        if entry is None or entry[2] is None:
            return
        entry[2] = None
        self._cancelled += 1
        if self._cancelled > 64 and 2 * self._cancelled > len(self.heap):
            self.heap[:] = [entry for entry in self.heap if entry[2] is not None]
            heapq.heapify(self.heap)
            self._cancelled = 0

    def first(self) -> float:
        """The lowest key, or infinity if the queue is empty."""
        heap = self.heap
        while heap and heap[0][2] is None:
            heapq.heappop(heap)
            self._cancelled -= 1
        return heap[0][0] if heap else math.inf

    def pop(self, limit: float) -> tuple[Any, _Item] | None:
        """Take the first key and item, if the key is under `limit`."""
        heap = self.heap
        while heap and heap[0][0] < limit:
            entry = heapq.heappop(heap)
            item, entry[2] = entry[2], None
            if item is not None:
                return entry[0], item
            self._cancelled -= 1
        return None
