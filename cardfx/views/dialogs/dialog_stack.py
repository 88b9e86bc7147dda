"""`DialogStack`: a view's dialogs: the one that shows, those that wait, and those fading out."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from cardfx.input.pointer import pointer_impl
from cardfx.render.ui.primitives import BLACK, CLEAR, RoundedRect, mix
from cardfx.views.dialogs import transition
from cardfx.views.dialogs.dialog import Dialog, DialogImpl
from cardfx.views.dialogs.transition import Destination, FadeOut
from cardfx.views.popups.look import approach
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.dialogs.page import Page
    from cardfx.views.stage import Stage


class _Open(NamedTuple):
    """A dialog that has yet to be answered."""

    page: Page
    dialog: DialogImpl
    pauses: bool


class DialogStack:
    """Shows one dialog at a time, in the order asked for. One that pauses jumps the queue.

    `on_gone` is called once `go` has shown the next view.
    """

    def __init__(self, stage: Stage, on_gone: Callable[[], None]) -> None:
        self._on_gone = on_gone
        self._stage, self._pointer = stage, pointer_impl(stage.world.pointer)
        self._pointer.captures.sources.append(self)
        self.input_version, self._mouse = 0, (0.0, 0.0)
        self._open: list[_Open] = []
        self._pages: list[Page] = []  # every one that may hold GPU memory
        self._leaving: FadeOut | None = None
        self._dim = 0.0
        self.handler: Page | None = None
        """The page that has the input."""

    @property
    def paused(self) -> bool:
        return any(each.pauses for each in self._open)

    def open(
        self,
        page: Page,
        unanswered: Any,
        on_complete: Callable[[Any], object] | None,
        *,
        pause: bool = False,
    ) -> Dialog:
        def on_end() -> None:
            self._open.remove(entry)
            self._hand_over()

        clock = world_impl(self._stage.world).clock
        entry = _Open(page, DialogImpl(clock, page.title, unanswered, on_end, on_complete), pause)
        page.answer, handle = entry.dialog.answer, entry.dialog.handle()
        self._open.insert(0 if pause else len(self._open), entry)
        self._pages.append(page)
        self._hand_over()
        return handle  # type: ignore[no-any-return]

    def go(self, destination: Destination, fade: float) -> None:
        if not fade:
            transition.show(self._stage.window, destination, 0.0)
            self._on_gone()
        elif self._leaving is not None:
            self._leaving.destination = destination
        else:
            self._leaving = FadeOut(self._stage, destination, fade / 2)
            self._hand_over()

    def update(self, dt: float) -> None:
        if not (self._pages or self._dim or self._leaving):
            return
        self._hand_over()
        pointer = self._pointer
        if self.handler and self._mouse != (pointer.x, pointer.y):
            self._mouse = pointer.x, pointer.y
            self.handler.handle_drag(*pointer.point_for(self.handler))
        top = self._open[0].page if self._open else None
        duration = self._stage.world.timing.feel.dialog
        self._dim = approach(self._dim, top.dim if top else 0.0, dt, duration / 0.8)
        for page in list(self._pages):
            if page is top or page.level:
                page.update(dt, is_open=page is top)
            if not page.level and all(page is not each.page for each in self._open):
                self._pages.remove(page)
                self._stage.free(page.release)
        if (leaving := self._leaving) is not None:
            leaving.update(dt, is_open=True)
            if leaving.level == 1:
                self._leaving = None
                self._hand_over()
                transition.show(self._stage.window, leaving.destination, leaving.seconds)
                self._on_gone()

    def draw(self, ui: UiRenderer) -> None:
        if not (self._pages or self._dim or self._leaving):
            return
        space = self._stage.window_space
        with space.drawing(ui):
            (width, height), ink = space.size, mix(self._stage.theme.rail, BLACK, 0.5)
            veil = RoundedRect(width / 2, height / 2, width + 40, height + 40, ink, CLEAR, 0, 0)
            ui.draw("dialog veil", [veil._replace(opacity=self._dim)] if self._dim else [])
            for page in sorted(self._pages, key=lambda page: page is self.handler):
                if page.level:
                    page.fit_window()
                    page.draw(ui)
        if self._leaving is not None:
            self._leaving.draw(ui)

    def hide(self) -> None:
        """Give the window back. The dialogs wait, until the next update or `close_all`."""
        self._leaving = None

    def free_gpu_memory(self) -> None:
        """A later draw starts afresh."""
        for page in self._pages:
            self._stage.free(page.release)

    def close_all(self) -> None:
        """Cancel every dialog, with no fade."""
        try:
            with world_impl(self._stage.world).clock:
                for entry in reversed(self._open.copy()):
                    entry.dialog.clock.nest(entry.dialog.cancel)
        finally:
            for page in self._pages:
                page.level = 0.0
                self._stage.free(page.release)
            self._pages, self._dim = [each.page for each in self._open], 0.0
            self._hand_over()

    def _hand_over(self) -> None:
        """Give the input to the page that should have it, or back to the game."""
        page = self._leaving or (self._open[0].page if self._open else None)
        former, self.handler = self.handler, page
        self._pointer.world.clock.paused = self.paused
        if page is not None:
            page.fit_window()
        if page is not former:
            self.input_version += 1
            with self._pointer.event():
                self._mouse = self._pointer.x, self._pointer.y

    def input_order(self) -> list[Page]:
        return [self.handler] if self.handler else []
