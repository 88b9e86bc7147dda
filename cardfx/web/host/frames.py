"""`Frames`: the main loop's body, which the page calls at each animation frame.

Arcade's own never asks for a frame, catches up after a stall without limit, and hides exceptions.
"""

from __future__ import annotations

import importlib
from time import perf_counter
from typing import Any

import pyglet

from cardfx.art import prepainted
from cardfx.web.host.arcade_patches import fit_canvas
from cardfx.web.host.painting import scheduler

_LONGEST_STEP = 0.1  # seconds
_EARLY = 0.002  # seconds by which a frame may come before it is due


class Frames:
    """Updates and draws a window as the desktop does."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._app: Any = importlib.import_module("pyglet.app")
        self._app.event_loop.is_running = True
        self._app.event_loop.dispatch_event("on_enter")
        self._elapsed, self._owed = 0.0, window._update_rate

    def frame(self, seconds: float) -> bool:
        """Returns whether there is painting to do before the next."""
        window, started = self._window, perf_counter()
        self._elapsed += seconds
        self._owed += seconds
        self._app.event_loop.idle()
        self._app.platform_event_loop.dispatch_posted_events()
        if self._owed >= window._update_rate - _EARLY and not self._has_ended():
            self._owed = min(max(self._owed - window._update_rate, 0), window._update_rate / 2)
            dt, self._elapsed = min(self._elapsed, max(_LONGEST_STEP, window._update_rate)), 0.0
            window._dispatch_updates(dt)
            if window._accumulated_draw_time >= 0 and not window.closed:  # see `hold_back_draw`
                pyglet.window.Window.draw(window, dt)
                window.ctx.gc()
        if self._has_ended():
            raise SystemExit
        prepainted.drafts = prepainted.faces  # only the first frame waits, behind the cover
        return scheduler.plan(perf_counter() - started, seconds)

    def resize(self, width: int, height: int, ratio: float) -> None:
        fit_canvas(self._window, width, height, ratio)
        self._window.dispatch_event("on_resize", *self._window.get_size())
        self._owed = self._window._update_rate  # the canvas is blank until it is drawn

    def context_restored(self) -> None:
        """Arcade's atlas draws into itself as it grows, which the page cannot do again."""
        if (atlas := self._window.ctx._atlas) is not None:
            atlas.rebuild()
        self._window.dispatch_event("on_expose")

    def _has_ended(self) -> bool:
        return bool(self._window.closed or self._app.event_loop._has_exit_event.is_set())
