"""`Interceptor`: takes a window's events before the game does, for a dialog or a text field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.input.key_codes import Key
from cardfx.views.input.handler_stack import push_handlers, remove_handlers

if TYPE_CHECKING:
    import arcade

    from cardfx.input.pointer_system import PointerSystem
    from cardfx.views.input.window_input import WindowInput


class Interceptor:
    """Handlers that lie over the view's. They pass on all that no capture has a claim to.

    A release goes to whoever had the press, so that a game sees both or neither.
    """

    def __init__(self, window: arcade.Window, target: WindowInput, pointer: PointerSystem) -> None:
        self._window, self._target, self._pointer = window, target, pointer
        self.keys_down: dict[int, bool] = {}
        """Each with whether its press was taken from the game."""
        self._buttons_taken: set[int] = set()
        self._is_attached, self._pushes = False, 0
        pointer.settled = self._restack

    def attach(self) -> None:
        self._is_attached = True
        self._restack()

    def detach(self) -> None:
        self._is_attached = False
        self._restack()
        self.on_deactivate()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        taken = self.keys_down[symbol] = self._takes_keys()
        if taken:
            self._target.on_key_press(symbol, modifiers)
        return taken

    def on_key_release(self, symbol: int, modifiers: int) -> bool:
        self._pointer.repeat.let_go(self, Key.parse(symbol).name)
        return self.keys_down.pop(symbol, False)

    def on_text(self, text: str) -> bool:
        # The letter whose key gave a field the focus is not meant for it.
        if next(reversed(self.keys_down.values()), True):
            self._target.on_text(text)
        return self._takes_keys()

    def on_text_motion(self, motion: int) -> bool:
        return self._takes_keys()

    on_text_motion_select = on_text_motion

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        (self._buttons_taken.add if self._takes_mouse() else self._buttons_taken.discard)(button)
        return self._send("on_mouse_press", x, y, button, modifiers)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if taken := button in self._buttons_taken:
            self._buttons_taken.remove(button)
            self._target.on_mouse_release(x, y, button, modifiers)
        return taken

    def on_mouse_motion(self, x: int, y: int, *_: Any) -> bool:
        return self._send("on_mouse_motion", x, y, 0, 0)

    on_mouse_drag = on_mouse_motion

    def on_mouse_enter(self, x: int, y: int) -> bool:
        return self._takes_mouse()

    def on_mouse_scroll(self, *arguments: Any) -> bool:
        return self._send("on_mouse_scroll", *arguments)

    def on_mouse_leave(self, x: int, y: int) -> bool:
        return self._send("on_mouse_leave", x, y)

    def on_deactivate(self) -> None:
        """The window may never hear of the releases."""
        self.keys_down.clear()
        self._buttons_taken.clear()
        self._pointer.repeat.clear()

    def _send(self, handler: str, *arguments: Any) -> bool:
        if taken := self._takes_mouse():
            getattr(self._target, handler)(*arguments)
        return taken

    def _takes_mouse(self) -> bool:
        return self._pointer.captures.is_exclusive

    def _takes_keys(self) -> bool:
        return self._takes_mouse() or self._pointer.captures.text_field is not None

    def _restack(self) -> None:
        """During a capture it is pushed a second time, over whatever the game has pushed since."""
        wanted = self._is_attached * (1 + self._takes_keys())
        while self._pushes != wanted:
            more = self._pushes < wanted
            (push_handlers if more else remove_handlers)(self._window, self)
            self._pushes += 1 if more else -1
