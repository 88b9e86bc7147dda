"""Paints ahead without a thread: from the export's pictures, or in slices between frames.

A slice ends at one of the art's checkpoints, by suspending WebAssembly's stack. A browser that
cannot do so paints one whole picture between two frames.
"""

from __future__ import annotations

import asyncio
import os
import types
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any

import cardfx_page as page
from pyodide.ffi import run_sync

from cardfx.web import painted_faces
from cardfx.web.host.import_hooks import after_import

_SHORTEST_SLICE, _LONGEST_SLICE = 0.003, 0.012  # seconds
_FOR_THE_BROWSER = 0.003  # seconds of each frame
_MOST_ENLARGED = 1.05  # of a picture from the export

_state = types.SimpleNamespace(slicer=None)  # in place of a thread's own, for `checkpoint`


class _Overtaken(BaseException):
    """A frame could not wait for a half-painted picture, and has painted it itself."""


class _Job:
    """As much of a `Future` as a `PaintQueue` uses."""

    def __init__(self, paint: Callable[[], object]) -> None:
        self._paint = paint
        self._outcome: tuple[object, Exception | None] | None = None

    def run(self) -> None:
        try:
            self._outcome = self._paint(), None
        except Exception as error:
            self._outcome = None, error

    def done(self) -> bool:
        return self._outcome is not None

    def exception(self) -> Exception | None:
        return self._outcome[1] if self._outcome else None

    def result(self) -> object:
        if not self.done():
            self.run()  # a suspended stack cannot be resumed from within a frame
        if error := self.exception():
            raise error
        return self._outcome and self._outcome[0]


class Painter:
    """Stands in for the thread of every `PaintQueue`."""

    def __init__(self) -> None:
        self._jobs: deque[_Job] = deque()
        self._current: _Job | None = None
        self._turn: asyncio.Future[None] | None = None
        self._task: object = None
        self._slice = self._until = 0.0

    @property
    def has_begun(self) -> bool:
        """Whether the first frame is out, which waits for its pictures behind the page's cover."""
        return self._slice > 0

    def submit(self, _: object, paint: Callable[[], object]) -> _Job:
        self._jobs.append(job := _Job(paint))
        return job

    def shutdown(self) -> None:
        """Each queue has one job at most, which is left to finish."""

    def plan(self, spent: float, interval: float) -> bool:
        """Size the next slice by what a frame has left. Returns whether there is work for it."""
        self._slice = min(max(interval - spent - _FOR_THE_BROWSER, _SHORTEST_SLICE), _LONGEST_SLICE)
        return bool(self._jobs or self._current)

    def work(self) -> None:
        """Paint for one slice."""
        if self._turn is not None:
            turn, self._turn = self._turn, None
            turn.set_result(None)
        elif self._jobs and self._current is None:
            job = self._jobs.popleft()
            if page.canSuspend:
                self._current = job
                self._task = asyncio.ensure_future(self._paint_in_slices(job))
            elif not job.done():
                job.run()

    def wait_if_spent(self) -> None:
        if perf_counter() > self._until:
            _state.slicer = None
            self._turn = asyncio.get_event_loop().create_future()
            run_sync(self._turn)
            self._begin_slice()

    def _begin_slice(self) -> None:
        if self._current is None or self._current.done():
            raise _Overtaken
        _state.slicer, self._until = self, perf_counter() + self._slice

    async def _paint_in_slices(self, job: _Job) -> None:
        try:
            self._begin_slice()
            job.run()
        except _Overtaken:
            pass
        finally:
            _state.slicer = self._current = None


painter = Painter()


def install() -> None:
    after_import("cardfx.art.time_slicing", lambda module: setattr(module, "_thread", _state))
    after_import("cardfx.render.paint_queue", _use_the_painter)
    after_import("cardfx.render.cards.atlas_cache", _show_drafts_meanwhile)
    after_import("cardfx.art.builtin.deck", _use_painted_faces)


def _use_the_painter(module: Any) -> None:
    start = module.PaintQueue._start

    def start_here(queue: Any) -> None:
        queue._thread = painter
        start(queue)

    module.PaintQueue._start = start_here


def _use_painted_faces(module: Any) -> None:
    paint, images = module.paint_card, module.Image

    def paint_card(name: str, size: tuple[int, int], theme: Any) -> Any:
        path = f"{painted_faces.FOLDER}/{painted_faces.file_name(name, theme)}"
        across, down = (side / most for side, most in zip(size, painted_faces.SIZE, strict=True))
        if across > _MOST_ENLARGED or abs(across / down - 1) > 0.02 or not os.path.exists(path):
            return paint(name, size, theme)
        with images.open(path) as picture:
            card = picture.convert("RGB").resize(size, images.Resampling.BICUBIC)
        card.putalpha(module._cut(size)[1])
        return card

    module.paint_card = paint_card


def _show_drafts_meanwhile(module: Any) -> None:
    """A listed card that is seen before it is painted shows its draft, and is then sharpened."""
    from PIL import Image

    from cardfx.render.cards.pictures import Kind

    upload = module.AtlasCache._upload

    def draft_of(cache: Any, picture: int) -> str | None:
        kind, source, _, _ = cache._table.items[picture]
        name = cache._table.face_name(picture) if kind == Kind.FACE else None
        if kind == Kind.VARIANT:
            name = getattr(cache._table._variants.by_number[source].source, "name", None)
        if name is None or cache._art.list_of(name) is None:
            return None
        path = f"{painted_faces.FOLDER}/{painted_faces.draft_name(name)}"
        return path if os.path.exists(path) else None

    def upload_or_draft(cache: Any, picture: int) -> None:
        can_wait = painter.has_begun and module.is_live() and not cache.queue.is_done(picture)
        if not can_wait or (path := draft_of(cache, picture)) is None:
            upload(cache, picture)
            return
        level = cache.sharpening[picture] = cache._levels.item(picture) - 1
        cache.queue.hurry(picture)
        with Image.open(path) as image:
            draft = cache._table.chain(picture).draft(image.convert("RGBA"), level)
        cache._atlas.write(picture, cache.regions[picture], *draft)

    module.AtlasCache._upload = upload_or_draft
