"""Paints pictures: at once if they are needed, or else ahead, on a thread, a slice a frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, TypeVar

import pyglet

from cardfx.art.time_slicing import TimeSlicer
from cardfx.common.frame_timer import timed

if TYPE_CHECKING:
    from concurrent.futures import Future

_Name = TypeVar("_Name", bound=Hashable)
_Work = TypeVar("_Work")

# Of a frame's time. Painting holds the interpreter's lock, so the game pays for all of it.
_SHARE, _URGENT_SHARE = 0.12, 0.35
_LONGEST_FRAME = 0.05

_forced_live: bool | None = None


def is_live() -> bool:
    """Whether a person is watching, who would rather see a soft picture than wait for a sharp one.

    Recordings and tests get every picture at once, so they never depend on a thread's speed.
    """
    return bool(pyglet.app.event_loop.is_running) if _forced_live is None else _forced_live


@contextmanager
def forced_live(live: bool) -> Iterator[None]:
    """Have `is_live` give this answer, for whoever turns a window's frames by hand."""
    global _forced_live
    before, _forced_live = _forced_live, live
    try:
        yield
    finally:
        _forced_live = before


class Painter(Protocol):
    """Runs a queue's paintings in the background, one at a time."""

    def start(self, paint: Callable[[], _Work]) -> Future[_Work]: ...

    def grant(self, seconds: float) -> None:
        """Let the painting run for that much longer."""

    def rush(self) -> None:
        """Let it run to its end, since a frame is about to wait for it."""

    def close(self) -> None: ...


class _ThreadPainter:
    """A `Painter` with a thread of its own."""

    def __init__(self) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._thread, self._slicer = ThreadPoolExecutor(1, "cardfx-painter"), TimeSlicer()

    def start(self, paint: Callable[[], _Work]) -> Future[_Work]:
        self._slicer = TimeSlicer()
        return self._thread.submit(self._slicer.run, paint)

    def grant(self, seconds: float) -> None:
        self._slicer.grant(seconds)

    def rush(self) -> None:
        self._slicer.rush()

    def close(self) -> None:
        self.rush()
        self._thread.shutdown()


class PaintQueue(Generic[_Name, _Work]):
    """Jobs by name, which a `Painter` works through in the time that frames can spare."""

    new_painter: ClassVar[type[Painter]] = _ThreadPainter
    """A host that has no threads sets its own."""

    def __init__(self) -> None:
        self.jobs: dict[_Name, Callable[[], _Work]] = {}
        """Every picture not yet collected."""
        self.idle_work: list[Callable[[], object]] = []
        """Work that only fills a cache, done last to first when there is nothing else to do."""
        self._queued: dict[_Name, None] = {}
        self._urgent: dict[_Name, None] = {}
        self._started: dict[_Name, Future[_Work]] = {}
        self._latest: Future[_Work] | Future[object] | None = None
        self._painter: Painter | None = None
        self._last_frame = 0.0
        self.urgent_share = _URGENT_SHARE
        """The share of each frame that a hurried picture gets."""

    def add(self, name: _Name, paint: Callable[[], _Work]) -> None:
        self.discard(name)
        self.jobs[name] = paint
        self._queued[name] = None

    def hurry(self, name: _Name) -> None:
        """Paint this one, if it is waiting, before the others and in larger slices."""
        if name in self.jobs:
            self._urgent[name] = None

    def hurry_only(self, names: list[_Name]) -> None:
        """Paint these first, in this order, and no others early."""
        self._urgent = {name: None for name in names if name in self.jobs}

    def discard(self, name: _Name) -> None:
        for table in (self.jobs, self._queued, self._urgent, self._started):
            table.pop(name, None)

    @timed("painting a face")
    def collect(self, name: _Name) -> _Work:
        """The finished picture, waiting for it if need be. If painting raises, the job stays."""
        started = self._started.pop(name, None)
        if started is not None and not started.done() and self._painter:
            self._painter.rush()
        work = self.jobs[name]() if started is None else started.result()
        self.discard(name)
        return work

    def finished(self) -> list[_Name]:
        """The pictures that can be collected without waiting. A failure waits until it is seen."""
        return [p for p, work in self._started.items() if work.done() and not work.exception()]

    def is_done(self, name: _Name) -> bool:
        """Whether the painter has finished with it, well or badly."""
        return name in self._started and self._started[name].done()

    def paint_ahead(self) -> None:
        """Give the painter its slice of this frame, and its next picture if it is free."""
        busy = self._latest is not None and not self._latest.done()
        if not (busy or self._queued or self.idle_work):
            return
        now = perf_counter()
        frame, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        self._urgent = {name: None for name in self._urgent if not self.is_done(name)}
        painter = self._painter = self._painter or self.new_painter()
        if not busy:
            self._start(painter)
            frame = min(frame, 1 / 60)  # it may have been idle for many
        painter.grant(frame * (self.urgent_share if self._urgent else _SHARE))

    def _start(self, painter: Painter) -> None:
        if self._queued:
            name = next(each for each in (*self._urgent, *self._queued) if each in self._queued)
            del self._queued[name]
            self._latest = self._started[name] = painter.start(self.jobs[name])
        else:
            self._latest = painter.start(self.idle_work.pop())

    def release(self) -> None:
        if self._painter is not None:
            self._painter.close()
        self._painter = self._latest = None
