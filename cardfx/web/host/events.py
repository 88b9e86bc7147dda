"""`Events`: turns the page's mouse, touches and keys into the events of a desktop window."""

from __future__ import annotations

import importlib
import sys
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

import cardfx_page as page
from pyglet.window import key, mouse

from cardfx.input.touch import Finger

if TYPE_CHECKING:
    from cardfx.input.pointer_system import PointerSystem
    from cardfx.views.manager import CardManager

_pyglet: Any = importlib.import_module("pyglet.window.emscripten")
_MODIFIERS = (key.MOD_SHIFT, key.MOD_CTRL, key.MOD_ALT, key.MOD_COMMAND)  # by the page's bits
_SYMBOLS: dict[str, int] = {**_pyglet._key_map, "Delete": key.DELETE}


class Events:
    """Points come in CSS pixels from the page's top left, and go out as the window's."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._finger = Finger(self)
        self._place = 0.0, 0.0
        self._down: dict[str, int] = {}
        """The symbol of each key that is held, by its place on the keyboard."""

    def send(self, event: str, *arguments: object) -> bool:
        """Returns whether a handler used it."""
        return bool(self._window.dispatch_event(event, *arguments))

    def mouse(self, kind: str, x: float, y: float, button: int, held: int, bits: int) -> None:
        before = self._place
        x, y = self._place = self._locate(x, y)
        moved, buttons = (x - before[0], y - before[1]), _pyglet.translate_mouse_bits
        if kind in ("down", "up"):
            event = "on_mouse_press" if kind == "down" else "on_mouse_release"
            self.send(event, x, y, buttons(button), _modifiers(bits))
        elif kind != "move":
            self.send("on_mouse_enter" if kind == "enter" else "on_mouse_leave", x, y)
        elif held:
            self.send("on_mouse_drag", x, y, *moved, buttons(held), _modifiers(bits))
        else:
            self.send("on_mouse_motion", x, y, *moved)

    def wheel(self, x: float, y: float, across: float, up: float) -> None:
        self.send("on_mouse_scroll", *self._locate(x, y), across, up)

    def touch(self, kind: str, x: float, y: float, time: float) -> None:
        finger = self._finger
        gesture = {"down": finger.down, "move": finger.move, "up": finger.up}.get(kind)
        if gesture is not None:
            gesture(x, y, time)
        elif kind == "cancel":
            finger.cancel()

    # The mouse that `Finger` works.

    def move(self, x: float, y: float, *, pressed: bool) -> None:
        self.mouse("move", x, y, 0, mouse.LEFT * pressed, 0)

    def press(self, x: float, y: float) -> None:
        self.mouse("down", x, y, mouse.LEFT, mouse.LEFT, 0)

    def start_swipe(self, x: float, y: float) -> bool:
        return bool(self._on_table("start_swipe", x, y))

    def fling(self, x: float, y: float) -> None:
        self._on_table("fling", x, y)

    def release(self, x: float, y: float) -> None:
        self.mouse("up", x, y, mouse.LEFT, 0, 0)

    def leave(self, *, abandon: bool) -> None:
        # What a tap has picked up waits for the next tap.
        if abandon or (pointer := self._pointer()) is None or not pointer.carried:
            self.send("on_mouse_leave", *self._place)

    # Keys.

    def key(self, is_down: bool, name: str, code: str, bits: int, is_repeat: bool) -> bool:
        """Returns whether the game used it."""
        modifiers = _modifiers(bits)
        if not is_down:
            # A Mac sends no release for a key that comes up while Command is held.
            for each in list(self._down) if name == "Meta" else [code]:
                if each in self._down:
                    self.send("on_key_release", self._down.pop(each), modifiers)
            return False
        if (symbol := _symbol(name, code)) is None:
            return False
        used = is_repeat
        if not is_repeat:
            self._down[code] = symbol
            used = self.send("on_key_press", symbol, modifiers)
        if motion := self._window._event_text_motion(symbol, modifiers):
            self.send("on_text_motion" + "_select" * bool(modifiers & key.MOD_SHIFT), motion)
        return used

    def paste(self, text: str) -> None:
        """A page may read the clipboard only as the player pastes."""
        self._window._clipboard_text = text
        if self.is_typing():
            for is_down in (True, False):
                self.key(is_down, "v", "KeyV", 1 << _MODIFIERS.index(key.MOD_CTRL), False)

    def is_typing(self) -> bool:
        """Whether a text field has the focus: one of cardfx's, or of an `arcade.gui.UIManager`."""
        if (pointer := self._pointer()) is not None and pointer.captures.text_field is not None:
            return True
        handlers = (frame.get("on_text") for frame in self._window._event_stack)
        owners = (
            getattr(each(), "__self__", None) for each in handlers if type(each) is WeakMethod
        )
        return any(hasattr(getattr(each, "_active_widget", None), "caret") for each in owners)

    def deactivate(self) -> None:
        self._down.clear()
        self.send("on_deactivate")

    def _manager(self) -> CardManager | None:
        """That of the view which shows. A game without one never waits for these modules."""
        views: Any = sys.modules.get("cardfx.views.manager")
        return views and views.manager_of(self._window.current_view or self._window)  # type: ignore[no-any-return]

    def _pointer(self) -> PointerSystem | None:
        if (manager := self._manager()) is None:
            return None
        from cardfx.input.pointer import pointer_impl

        return pointer_impl(manager.world.pointer)

    def _on_table(self, gesture: str, x: float, y: float) -> object:
        """Call one of `cardfx.input.mouse`'s functions for which a window has no event."""
        if (manager := self._manager()) is None or (pointer := self._pointer()) is None:
            return None
        point = manager.camera.unproject(self._locate(x, y))
        with pointer.event():
            return getattr(sys.modules["cardfx.input.mouse"], gesture)(pointer, (point.x, point.y))

    def _locate(self, x: float, y: float) -> tuple[int, int]:
        (across, down, _), (width, height) = page.size(), self._window.get_size()
        scale = min(across / width, down / height)
        return round(width / 2 + (x - across / 2) / scale), round(
            height / 2 - (y - down / 2) / scale
        )


def _modifiers(bits: int) -> int:
    return sum(flag for bit, flag in enumerate(_MODIFIERS) if bits >> bit & 1)


def _symbol(name: str, code: str) -> int | None:
    """By place for the keys that come in pairs or change with Shift, and else by what it types."""
    if code in _SYMBOLS and (len(name) == 1 or not code.startswith("Numpad") or name == "Enter"):
        return _SYMBOLS[code]
    if code.startswith("Digit") or name not in _SYMBOLS:
        name = code.removeprefix("Digit").removeprefix("Key")
    return _SYMBOLS.get(name)
