"""Marks what a frame's time goes on, for the profiler. While none is on, a mark costs one test."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from time import perf_counter
from typing import Any, ParamSpec, TypeVar

import attrs

_P = ParamSpec("_P")
_T = TypeVar("_T")

GAME = "the game's own code"
SHADER = "a shader's first use"

_MOST_SPANS = 10_000  # in a frame; a window that never draws never ends one


@attrs.define
class Frame:
    """What happened from the end of one draw to the end of the next. Times are in seconds."""

    start: float
    end: float = 0.0
    spans: list[tuple[str, str, float, float]] = attrs.Factory(list)
    """Kind (stage, section or gc), name, start and length."""
    stages: dict[str, float] = attrs.Factory(dict)
    sections: dict[str, float] = attrs.Factory(dict)
    causes: dict[str, float] = attrs.Factory(dict)
    """What the time went on. No second is under two causes."""
    tallies: Counter[str] = attrs.Factory(Counter)
    lists: dict[Any, tuple[int, int]] = attrs.Factory(dict)
    """Each sprite list that drew, with its totals of calls and bytes from before it did."""

    def split(self) -> tuple[float, float, float]:
        """Update, upload and draw. The draw leaves out the uploads and the overlay inside it."""
        update, upload, draw, overlay = (
            self.stages.get(name, 0.0) for name in ("update", "upload", "draw", "overlay")
        )
        return update, upload, max(0.0, draw - upload - overlay)


class FrameTimer:
    """Fills in the frame that is being measured, if there is one."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self._causes: list[str] = []  # a stack, whose top has had the time since `_since`
        self._since = 0.0

    def call(self, cause: str, function: Callable[_P, _T], /, *a: _P.args, **k: _P.kwargs) -> _T:
        """Call a function, and charge its time to `cause`, less that of the marks inside it."""
        self._charge_top()
        self._causes.append(cause)
        try:
            return function(*a, **k)
        finally:
            self._charge_top()
            self._causes.pop()

    def interrupt(self, cause: str, seconds: float) -> None:
        """Move the last `seconds` to `cause`, from whichever cause they fell in."""
        self._charge(cause, seconds)
        self._since += seconds

    def add_span(self, kind: str, name: str, start: float) -> None:
        """Record a stage, a section or a collection that ran from `start` until now."""
        if (frame := self.frame) is not None:
            length = perf_counter() - start
            if len(frame.spans) < _MOST_SPANS:
                frame.spans.append((kind, name, start, length))
            if kind != "gc":
                totals = frame.stages if kind == "stage" else frame.sections
                totals[name] = totals.get(name, 0.0) + length

    def tally(self, name: str, count: int = 1) -> None:
        if self.frame is not None:
            self.frame.tallies[name] += count

    def _charge_top(self) -> None:
        since, self._since = self._since, perf_counter()
        if self._causes:
            self._charge(self._causes[-1], self._since - since)

    def _charge(self, cause: str, seconds: float) -> None:
        if self.frame is not None:
            self.frame.causes[cause] = self.frame.causes.get(cause, 0.0) + seconds


TIMER = FrameTimer()


def timed(cause: str) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Marks a function whose time the profiler reports as `cause`, such as "painting a face"."""

    def mark(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @functools.wraps(function)
        def call(*arguments: _P.args, **options: _P.kwargs) -> _T:
            if TIMER.frame is None:
                return function(*arguments, **options)
            return TIMER.call(cause, function, *arguments, **options)

        return call

    return mark
