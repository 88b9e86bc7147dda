"""Paints the pictures that have been given room: at once if seen, or else ahead, on a thread."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from cardfx.render.mipmaps import Texels


class Easel:
    """A queue of paintings, by the number of the picture."""

    def __init__(self) -> None:
        self.jobs: dict[int, Callable[[], Texels]] = {}
        """Every picture not yet collected."""
        self._queued: dict[int, None] = {}
        self._started: dict[int, Future[Texels]] = {}
        self._latest: Future[Texels] | None = None
        self._painter: ThreadPoolExecutor | None = None

    def add(self, picture: int, paint: Callable[[], Texels]) -> None:
        self.jobs[picture] = paint
        self._queued[picture] = None

    def discard(self, picture: int) -> None:
        for table in (self.jobs, self._queued, self._started):
            table.pop(picture, None)

    def collect(self, picture: int) -> Texels:
        """The finished picture, waiting for it if need be. If painting raises, the job stays."""
        started = self._started.pop(picture, None)
        texels = self.jobs[picture]() if started is None else started.result()
        self.discard(picture)
        return texels

    def dry(self) -> list[int]:
        """The pictures that can be collected without waiting. A failure waits until it is seen."""
        return [p for p, work in self._started.items() if work.done() and not work.exception()]

    def paint_ahead(self) -> None:
        """Hand the thread its next picture, if it is free.

        Called once a frame: painting holds the interpreter's lock, and a backlog would starve
        the game for as long as it lasted.
        """
        if not self._queued or (self._latest is not None and not self._latest.done()):
            return
        if self._painter is None:
            self._painter = ThreadPoolExecutor(1, "cardfx-painter")
        picture = next(iter(self._queued))
        del self._queued[picture]
        self._latest = self._started[picture] = self._painter.submit(self.jobs[picture])

    def release(self) -> None:
        if self._painter is not None:
            self._painter.shutdown()
        self._painter = self._latest = None
