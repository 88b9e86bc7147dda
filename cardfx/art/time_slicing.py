"""Runs a painting on a thread a slice at a time, so that no one frame pays for all of it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextvars import ContextVar
from time import perf_counter
from typing import TypeVar

_T = TypeVar("_T")
_IDLE_TIMEOUT = 0.1  # seconds with no slice granted, after which nobody is drawing to be held up
_LONGEST_SLICE = 0.025
_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


def checkpoint() -> None:
    """Call between two steps of a painting. Within `run_sliced`, it may wait for more time."""
    if (pause := _pause.get()) is not None:
        pause()


def run_sliced(paint: Callable[[], _T], pause: Callable[[], None]) -> _T:
    """Call `paint`, with a call of `pause` before it and at each of its checkpoints."""
    before = _pause.set(pause)
    try:
        pause()
        return paint()
    finally:
        _pause.reset(before)


class TimeSlicer:
    """Lets one painting run only for the time that the drawing thread grants it."""

    def __init__(self) -> None:
        self._granted = threading.Event()
        self._seconds = 0.0
        self._until = 0.0
        self._rushed = False

    def run(self, paint: Callable[[], _T]) -> _T:
        """Call `paint` on this thread, pausing it at its checkpoints."""
        return run_sliced(paint, self._wait_if_spent)

    def grant(self, seconds: float) -> None:
        """Let the painting run for that much longer."""
        self._seconds = min(self._seconds + seconds, _LONGEST_SLICE)
        self._granted.set()

    def rush(self) -> None:
        """Let it run to its end."""
        self._rushed = True
        self._granted.set()

    def _wait_if_spent(self) -> None:
        """Wait for the next grant, if the last one has run out."""
        if self._rushed or perf_counter() <= self._until:
            return
        if not self._granted.wait(_IDLE_TIMEOUT):
            self._rushed = True
            return
        self._granted.clear()
        self._until, self._seconds = perf_counter() + self._seconds, 0.0
