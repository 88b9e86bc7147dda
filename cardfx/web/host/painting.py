"""Paints ahead without a thread, in slices between frames.

A slice ends at one of the art's checkpoints, by suspending WebAssembly's stack. A browser that
cannot do so paints one whole picture between two frames.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any

import cardfx_page as page
from pyodide.ffi import run_sync

from cardfx.art.time_slicing import run_sliced
from cardfx.web.host.import_hooks import after_import

_SHORTEST_SLICE, _LONGEST_SLICE = 0.003, 0.012  # seconds
_FOR_THE_BROWSER = 0.003  # seconds of each frame


def install() -> None:
    after_import(
        "cardfx.render.paint_queue", lambda it: setattr(it.PaintQueue, "new_painter", _Painter)
    )


class _Overtaken(BaseException):
    """A frame could not wait for a half-painted picture, and has painted it itself."""


class _Job(Future[Any]):
    """One painting, and its outcome."""

    def __init__(self, paint: Callable[[], object]) -> None:
        super().__init__()
        self._paint = paint

    def run(self) -> None:
        if not self.done():
            try:
                self.set_result(self._paint())
            except Exception as error:
                self.set_exception(error)


class _Painter:
    """A `PaintQueue`'s painter here. The `Scheduler` shares out the time."""

    _job: _Job | None = None

    def start(self, paint: Callable[[], object]) -> _Job:
        self._job = _Job(paint)
        scheduler.jobs.append(self._job)
        return self._job

    def grant(self, seconds: float) -> None:
        pass

    def rush(self) -> None:
        if self._job is not None:
            self._job.run()  # from its start: a suspended stack cannot be resumed within a frame

    def close(self) -> None:
        if self._job is not None:
            self._job.cancel()


class Scheduler:
    """Gives the time between frames to the jobs of every queue, in turn."""

    def __init__(self) -> None:
        self.jobs: deque[_Job] = deque()
        """The first may be half done."""
        self.idle_work: deque[Callable[[], object]] = deque()
        """Short tasks that only fill a cache. One is done in each slice that no job wants."""
        self._task: asyncio.Future[None] | None = None
        self._next_slice: asyncio.Future[None] | None = None
        self._slice = self._until = 0.0

    def plan(self, spent: float, interval: float) -> bool:
        """Size the next slice by what a frame has left. Returns whether there is work for it."""
        self._slice = min(max(interval - spent - _FOR_THE_BROWSER, _SHORTEST_SLICE), _LONGEST_SLICE)
        return bool(self.jobs or self.idle_work)

    def work(self) -> None:
        """Paint for one slice."""
        if self._next_slice is not None:
            self._next_slice.set_result(None)
            self._next_slice = None
        elif self.jobs and not page.canSuspend:
            self.jobs.popleft().run()
        elif self.jobs and self._task is None:
            self._task = asyncio.ensure_future(self._paint_in_slices())
        elif not self.jobs and self.idle_work:
            self.idle_work.popleft()()

    async def _paint_in_slices(self) -> None:
        self._until = perf_counter() + self._slice
        try:
            run_sliced(self.jobs[0].run, self._wait_if_spent)
        except _Overtaken:
            pass
        finally:
            self.jobs.popleft()
            self._task = None

    def _wait_if_spent(self) -> None:
        if perf_counter() > self._until:
            self._next_slice = asyncio.get_event_loop().create_future()
            run_sync(self._next_slice)
            if self.jobs[0].done():
                raise _Overtaken
            self._until = perf_counter() + self._slice


scheduler = Scheduler()
