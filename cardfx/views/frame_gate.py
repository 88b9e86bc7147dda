"""`FrameGate`: has a window skip the frames that would look like the last.

Updates run as ever. A `Stepper` and the tools send `on_draw` themselves, so they never meet it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from cardfx.common.frame_timer import TIMER
from cardfx.common.validation import shown
from cardfx.render.arcade_internals import event_handlers, hold_back_draw
from cardfx.views.event_tap import Dispatch, EventTap

if TYPE_CHECKING:
    from cardfx.views.card_view import CardView

_FRAME_EVENTS = frozenset(("on_update", "on_fixed_update", "on_draw", "on_refresh"))
_VIEW_DRAWS = ("on_draw", "on_refresh", "draw_background", "draw_foreground", "clear")
_WINDOW_DRAWS = ("on_draw", "on_refresh", "flip", "draw")
_LINGER = 3  # frames drawn after a change, as the renderer leaves some work for the next


class FrameGate:
    """Taps the window while its view is shown in a running game, and decides after each update.

    Args:
        view: Whose window it is.
        idle: The view's argument of that name.
        has_changed: Says whether the picture has changed since it was last asked.
    """

    def __init__(self, view: CardView, idle: bool | None, has_changed: Callable[[], bool]) -> None:
        if not isinstance(idle, bool | None):
            raise ValueError(f"idle is True, False or None, not {shown(idle)}")
        self._view, self._idle, self._has_changed = view, idle, has_changed
        self._owed = _LINGER
        self._background: object = None
        self._tap: EventTap | None = None

    def install(self) -> None:
        """Call it at each update. It leaves alone a window whose events something else taps."""
        if self._tap is None and self._idle is not False and pyglet.app.event_loop.is_running:
            window = self._view.window
            if window.current_view is self._view and "dispatch_event" not in vars(window):
                self._tap, self._owed = EventTap(window, self._around), _LINGER

    def remove(self) -> None:
        if self._tap is not None:
            self._tap.remove()
            self._tap = None
            hold_back_draw(self._view.window, False)

    def _around(self, dispatch: Dispatch, event: str, *arguments: Any) -> Any:
        result, view = dispatch(event, *arguments), self._view
        if event not in _FRAME_EVENTS:  # input, or a window that is exposed, moved or resized
            self._owed = _LINGER
        elif event == "on_draw":
            self._owed -= 1
        if view.window.closed or view.window.current_view is not view:
            self.remove()  # also for an `on_hide_view` that does not call `super()`
        elif event == "on_update" and self._tap is not None:
            background, self._background = self._background, view.background_color
            if not self._may_skip() or self._has_changed() or background != self._background:
                self._owed = _LINGER
            hold_back_draw(view.window, self._owed <= 0)
        return result

    def _may_skip(self) -> bool:
        view, window = self._view, self._view.window
        measured = TIMER.frame is not None or arcade.timings_enabled()
        if measured or not pyglet.app.event_loop.is_running:
            return False
        if vars(window).get("dispatch_event") is not self._tap:
            return False
        return self._idle or not (
            _has_own(view, _VIEW_DRAWS)
            or _has_own(window, _WINDOW_DRAWS)
            or event_handlers(window, ("on_draw", "on_refresh")) != [view.on_draw]
        )


def _has_own(owner: object, names: tuple[str, ...]) -> bool:
    """Whether any of these methods is a game's, rather than cardfx's, Arcade's or pyglet's."""
    for name in names:
        module = getattr(getattr(owner, name, None), "__module__", "arcade")
        package, _, rest = str(module).partition(".")
        is_built_in = package in ("cardfx", "arcade", "pyglet") and not rest.startswith("examples")
        if name in vars(owner) or not is_built_in:
            return True
    return False
