"""Lets a painting on a thread go a slice at a time, so that no one frame pays for all of it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

_T = TypeVar("_T")
_PATIENCE = 0.1  # seconds with no slice granted, after which nobody is drawing to be held up
_LONGEST_SLICE = 0.025


class _Here(threading.local):
    pace: Pace | None = None


_here = _Here()


def breathe() -> None:
    """Between two strokes: wait for the next slice, if this thread is paced and has had its own."""
    pace = _here.pace
    if pace is not None and perf_counter() > pace._until:
        pace._wait()


class Pace:
    """The time allowed to one painting."""

    def __init__(self) -> None:
        self._granted = threading.Event()
        self._seconds = 0.0
        self._until = 0.0
        self._rushed = False

    def run(self, paint: Callable[[], _T]) -> _T:
        _here.pace = self
        try:
            breathe()
            return paint()
        finally:
            _here.pace = None

    def grant(self, seconds: float) -> None:
        self._seconds = min(self._seconds + seconds, _LONGEST_SLICE)
        self._granted.set()

    def rush(self) -> None:
        """Let it run to its end."""
        self._rushed = True
        self._granted.set()

    def _wait(self) -> None:
        if self._rushed or not self._granted.wait(_PATIENCE):
            self._rushed = True
            return
        self._granted.clear()
        self._until, self._seconds = perf_counter() + self._seconds, 0.0
