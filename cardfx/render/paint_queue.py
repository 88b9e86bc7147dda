"""Paints pictures: at once if they are needed, or else ahead, on a thread, a slice a frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import TYPE_CHECKING, Generic, TypeVar

import arcade
import pyglet

from cardfx.art.pacing import Pace

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_Name = TypeVar("_Name", bound=Hashable)
_Work = TypeVar("_Work")

# Of a frame's time. Painting holds the interpreter's lock, so the game pays for all of it.
_SHARE, _URGENT_SHARE = 0.12, 0.35
_LONGEST_FRAME = 0.05


def is_live() -> bool:
    """Whether a person is watching, who would rather see a soft picture than wait for a sharp one.

    Recordings and tests get every picture at once, so they never depend on a thread's speed.
    """
    stepped = "get_size" in vars(arcade.get_window())  # as a Stepper leaves it
    return bool(pyglet.app.event_loop.is_running) and not stepped


class PaintQueue(Generic[_Name, _Work]):
    """A queue of paintings, by name."""

    def __init__(self) -> None:
        self.jobs: dict[_Name, Callable[[], _Work]] = {}
        """Every picture not yet collected."""
        self.studies: list[Callable[[], object]] = []
        """Work that only fills a cache, done last to first when there is nothing else to do."""
        self._queued: dict[_Name, None] = {}
        self._urgent: dict[_Name, None] = {}
        self._started: dict[_Name, Future[_Work]] = {}
        self._latest: Future[_Work] | Future[object] | None = None
        self._pace = Pace()
        self._painter: ThreadPoolExecutor | None = None
        self._last_frame = 0.0

    def add(self, name: _Name, paint: Callable[[], _Work]) -> None:
        self.discard(name)
        self.jobs[name] = paint
        self._queued[name] = None

    def hurry(self, name: _Name) -> None:
        """Paint this one, if it is waiting, before the others and in larger slices."""
        if name in self.jobs:
            self._urgent[name] = None

    def discard(self, name: _Name) -> None:
        for table in (self.jobs, self._queued, self._urgent, self._started):
            table.pop(name, None)

    def collect(self, name: _Name) -> _Work:
        """The finished picture, waiting for it if need be. If painting raises, the job stays."""
        started = self._started.pop(name, None)
        if started is not None and not started.done():
            self._pace.rush()
        work = self.jobs[name]() if started is None else started.result()
        self.discard(name)
        return work

    def dry(self) -> list[_Name]:
        """The pictures that can be collected without waiting. A failure waits until it is seen."""
        return [p for p, work in self._started.items() if work.done() and not work.exception()]

    def is_done(self, name: _Name) -> bool:
        """Whether the thread has finished with it, well or badly."""
        return name in self._started and self._started[name].done()

    def paint_ahead(self) -> None:
        """Give the thread its slice of this frame, and its next picture if it is free."""
        busy = self._latest is not None and not self._latest.done()
        if not (busy or self._queued or self.studies):
            return
        now = perf_counter()
        frame, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        self._urgent = {name: None for name in self._urgent if not self.is_done(name)}
        if not busy:
            self._start()
            frame = min(frame, 1 / 60)  # it may have been idle for many
        self._pace.grant(frame * (_URGENT_SHARE if self._urgent else _SHARE))

    def _start(self) -> None:
        if self._painter is None:
            from concurrent.futures import ThreadPoolExecutor

            self._painter = ThreadPoolExecutor(1, "cardfx-painter")
        self._pace = Pace()
        if self._queued:
            name = next(each for each in (*self._urgent, *self._queued) if each in self._queued)
            del self._queued[name]
            self._started[name] = self._painter.submit(self._pace.run, self.jobs[name])
            self._latest = self._started[name]
        else:
            self._latest = self._painter.submit(self._pace.run, self.studies.pop())

    def release(self) -> None:
        self._pace.rush()
        if self._painter is not None:
            self._painter.shutdown()
        self._painter = self._latest = None
