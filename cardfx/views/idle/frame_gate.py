"""`FrameGate`: stands in for a window's `draw`, and lets through only the frames that differ.

Updates run as ever. A `Stepper` and the tools send `on_draw` themselves, so they never meet it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from cardfx.common.validation import shown
from cardfx.render.arcade_internals import event_handlers
from cardfx.views.overrides import is_overridden
from cardfx.views.profiler.frame_hooks import HOOKS

if TYPE_CHECKING:
    from cardfx.views.card_view import CardView

_FRAME_EVENTS = frozenset(("on_update", "on_fixed_update", "on_draw", "on_refresh"))
_VIEW_DRAWS = ("on_draw", "on_refresh", "draw_background", "draw_foreground", "clear")
_WINDOW_DRAWS = ("on_draw", "on_refresh", "flip", "draw")
_LINGER = 3  # frames drawn after a change, as the renderer leaves some work for the next


class FrameGate:
    """Wraps two of the window's methods while its view is shown in a running game.

    Args:
        view: Whose window it is.
        idle: The view's argument of that name.
        has_changed: Says whether the view would draw anything other than it last did.
    """

    def __init__(self, view: CardView, idle: bool | None, has_changed: Callable[[], bool]) -> None:
        if not isinstance(idle, bool | None):
            raise ValueError(f"idle is True, False or None, not {shown(idle)}")
        self._view, self._idle, self._has_changed = view, idle, has_changed
        self._owed = _LINGER
        self._wrappers: dict[str, Callable[..., object]] = {}

    def wake(self) -> None:
        """Have the next frame drawn. Any thread may call it."""
        self._owed = _LINGER

    def install(self) -> None:
        """Call it at each update. It leaves a window alone that something else has wrapped."""
        if self._wrappers or self._idle is False or not pyglet.app.event_loop.is_running:
            return
        window = self._view.window
        wrappers: dict[str, Any] = {"draw": self._draw, "dispatch_event": self._dispatch_event}
        if window.current_view is self._view and vars(window).keys().isdisjoint(wrappers):
            self._wrappers = wrappers
            for name, wrapper in wrappers.items():
                setattr(window, name, wrapper)
            self.wake()

    def remove(self) -> None:
        """Give the window its own methods back."""
        window = self._view.window
        for name, wrapper in self._wrappers.items():
            if vars(window).get(name) is wrapper:
                delattr(window, name)
        self._wrappers = {}

    def _dispatch_event(self, event: str, *arguments: Any) -> Any:
        """Any input wakes the view, and so does a window that is exposed, moved or resized."""
        window = self._view.window
        if event not in _FRAME_EVENTS:
            self.wake()
        try:
            return type(window).dispatch_event(window, event, *arguments)
        finally:
            if window.closed:
                self.remove()

    def _draw(self, *arguments: Any) -> None:
        window = self._view.window
        if window.current_view is not self._view:  # its on_hide_view did not call super()
            self.remove()
        elif not self._may_skip() or self._has_changed():
            self.wake()
        elif self._owed <= 0:
            return
        self._owed -= 1
        type(window).draw(window, *arguments)

    def _may_skip(self) -> bool:
        view, window = self._view, self._view.window
        measured = HOOKS.frame is not None or arcade.timings_enabled()
        if measured or not pyglet.app.event_loop.is_running:
            return False
        if any(vars(window).get(name) is not each for name, each in self._wrappers.items()):
            return False
        if self._idle:
            return True
        if any(is_overridden(view, name) or name in vars(view) for name in _VIEW_DRAWS):
            return False
        if any(is_overridden(window, name) for name in _WINDOW_DRAWS):
            return False
        if not vars(window).keys().isdisjoint(("on_draw", "on_refresh", "flip")):
            return False
        return event_handlers(window, ("on_draw", "on_refresh")) == [view.on_draw]
