"""`InputShield`: keeps the keys and the mouse from the game's own handlers during a dialog."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import arcade
from arcade import key

if TYPE_CHECKING:
    from cardfx.views.input.window_input import WindowInput
    from cardfx.views.stage import Stage

_REPEATING = (key.LEFT, key.RIGHT, key.UP, key.DOWN, key.PAGEUP, key.PAGEDOWN)
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.1


class InputShield:
    """Handlers that lie over the view's in its window, and send events straight to its router.

    A release goes to whoever had the press, so that a game sees both or neither.
    """

    def __init__(self, stage: Stage, window_input: WindowInput) -> None:
        self._stage, self._input = stage, window_input
        self._active = self._pushed = False
        self._keys: set[int] = set()
        self._buttons: set[int] = set()
        self._repeat: tuple[int, float] | None = None

    def set_active(self, active: bool) -> None:
        """The handlers stay in the window until the presses that they took have been let go."""
        window = self._stage.window
        self._active = active and self._stage.is_shown
        wanted = self._active or bool(self._keys or self._buttons)
        if wanted != self._pushed:
            self._pushed = wanted
            (window.push_handlers if wanted else window.remove_handlers)(self)

    def remove(self) -> None:
        self.on_deactivate()
        self.set_active(False)

    def update(self, dt: float) -> None:
        """Repeat an arrow key that is held down."""
        if self._active and self._repeat is not None:
            symbol, wait = self._repeat
            self._repeat = symbol, wait - dt + _REPEAT_EVERY * (wait <= dt)
            if wait <= dt:
                self._input.router.key(symbol, 0)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if not self._active:
            self._keys.discard(symbol)
            return False
        self._keys.add(symbol)
        self._repeat = (symbol, _REPEAT_AFTER) if symbol in _REPEATING else None
        if symbol == key.F3:
            self._input.toggle_profiler()
        else:
            self._input.router.key(symbol, modifiers)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> bool:
        if self._repeat is not None and self._repeat[0] == symbol:
            self._repeat = None
        return self._let_go(self._keys, symbol)

    def on_mouse_motion(self, x: int, y: int, *_: Any) -> bool:
        if self._active and self._input.has_mouse(x, y):
            self._input.router.mouse_move(x, y)
        return self._active

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if not self._active:
            self._buttons.discard(button)
            return False
        self._buttons.add(button)
        if button == arcade.MOUSE_BUTTON_LEFT:
            self._input.router.mouse_press(x, y)
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self._input.router.cancel()
        return True

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> bool:
        taken = self._let_go(self._buttons, button)
        if taken and self._active and button == arcade.MOUSE_BUTTON_LEFT:
            self._input.router.mouse_release(x, y)
        return taken

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> bool:
        if self._active:
            self._input.router.mouse_scroll(x, y, scroll_y)
        return self._active

    def on_mouse_leave(self, x: int, y: int) -> bool:
        if self._active:
            self._input.router.mouse_leave()
        return self._active

    def on_text(self, *_: Any) -> bool:
        return self._active

    on_text_motion = on_text_motion_select = on_mouse_enter = on_text

    def on_deactivate(self) -> None:
        """The window may never hear of the releases."""
        self._keys.clear()
        self._buttons.clear()
        self._repeat = None

    def _let_go(self, held: set[int], code: int) -> bool:
        taken = code in held
        held.discard(code)
        self.set_active(self._active)
        return taken
