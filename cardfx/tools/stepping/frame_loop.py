"""A window's main loop, turned by hand."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from fractions import Fraction

import arcade

from cardfx.audio import recording
from cardfx.render.paint_queue import forced_live
from cardfx.saves.settings import player_settings
from cardfx.tools import display
from cardfx.tools.errors import UserError
from cardfx.tools.stepping.exact_clock import ExactClock
from cardfx.tools.stepping.offscreen_surface import OffscreenSurface
from cardfx.views.manager import finish_views

_current: FrameLoop | None = None


class FrameLoop:
    """Updates and draws a window on request, in place of `arcade.run`.

    It takes the open window, or opens a hidden one, until `close`. Only one loop is open at a time.
    Meanwhile no sound reaches the speaker, and no save the disk. Each frame waits for its
    pictures, unless it is `live`.
    """

    def __init__(
        self,
        view: arcade.View | Callable[[], arcade.View] | None = None,
        size: tuple[int, int] | None = None,
        pixel_ratio: float = 1,
        dt: Fraction = Fraction(1, 60),
        *,
        live: bool = False,
    ) -> None:
        global _current
        if _current is not None:
            _current.close()
        self.dt = dt
        self.window = display.current_window() or display.open_window()
        self.window.switch_to()
        self.surface = OffscreenSurface(self.window, size or self.window.get_size(), pixel_ratio)
        self.clock = ExactClock(self.window)
        self._sound_sink = recording.SoundRecording(lambda: float(self.clock.elapsed))
        self._undo = contextlib.ExitStack()
        if not isinstance(recording.output(), recording.SoundRecording):
            self._undo.enter_context(self._sound_sink)
        self._undo.enter_context(forced_live(live))
        self._undo.enter_context(player_settings.rehearsal())
        _current = self
        self._owns_view = view is not None
        try:
            if view is not None:
                self.window.hide_view()
                self.window.show_view(view if isinstance(view, arcade.View) else view())
            self.send("on_resize", *self.surface.size)
        except BaseException:
            self.close()
            raise

    def check_open(self) -> None:
        if _current is not self:
            raise ValueError("this Stepper is closed, or a newer one has taken its window")
        if self.window.closed:
            raise UserError(f"the game closed its window after {float(self.clock.elapsed):.2f} s")

    def send(self, event: str, *arguments: object) -> None:
        """Call the handlers of one of the window's events."""
        self.check_open()
        self.window.dispatch_event(event, *arguments)

    def update(self, dt: Fraction) -> None:
        self.check_open()
        self.clock.tick(dt)
        self._sound_sink.voices.clear()

    def draw(self) -> None:
        """Draw a frame, and wait for the GPU."""
        self.submit()
        # As a buffer swap would; else queued frames pile up, and stall some later one.
        if not self.window.closed:
            self.window.ctx.finish()

    def submit(self) -> None:
        """Send a frame's drawing to the GPU."""
        self.send("on_draw")
        self.window.dispatch_event("on_refresh", float(self.dt))
        if not self.window.closed:
            self.window.ctx.gc()

    def close(self) -> None:
        """Hide the view, if the loop showed it, and give the window back as it was."""
        global _current
        if _current is not self:
            return
        _current = None
        try:
            if self._owns_view and not self.window.closed:
                self.window.hide_view()
                finish_views(self.window)
        finally:
            self._undo.close()
            self.clock.close()
            self.surface.close()
