"""A pretend mouse and keyboard, which send the events that real ones would."""

from __future__ import annotations

from collections.abc import Callable

from cardfx.common.validation import shown, suggest, whole

_BUTTONS = {"left": 1, "middle": 2, "right": 4}
_MODIFIERS = {"shift": "shift", "ctrl": "ctrl", "alt": "alt", "cmd": "command"}


class ScriptedInput:
    """Remembers where the pointer is and what is held down. `send` dispatches a window's event."""

    def __init__(self, send: Callable[..., None]) -> None:
        self._send = send
        self.position: tuple[float, float] | None = None
        self._buttons = 0
        self._modifiers = 0

    def move(self, x: float, y: float) -> None:
        last, self.position = self.position, (x, y)
        if last is None:
            self._send("on_mouse_enter", x, y)
        dx, dy = (x - last[0], y - last[1]) if last else (0, 0)
        if self._buttons:
            self._send("on_mouse_drag", x, y, dx, dy, self._buttons, self._modifiers)
        else:
            self._send("on_mouse_motion", x, y, dx, dy)

    def leave(self) -> None:
        if self.position is not None:
            last, self.position = self.position, None
            self._send("on_mouse_leave", *last)

    def press(self, button: int) -> None:
        position = self._inside()
        self._buttons |= button
        self._send("on_mouse_press", *position, button, self._modifiers)

    def release(self, button: int) -> None:
        position = self._inside()
        self._buttons &= ~button
        self._send("on_mouse_release", *position, button, self._modifiers)

    def scroll(self, amount: float) -> None:
        self._send("on_mouse_scroll", *self._inside(), 0, amount)

    def type(self, text: str) -> None:
        for character in text:
            self._send("on_text", character)

    def key_down(self, key: int | str) -> None:
        for symbol, modifier in _parse_chord(key):
            self._modifiers |= modifier
            self._send("on_key_press", symbol, self._modifiers)

    def key_up(self, key: int | str) -> None:
        for symbol, modifier in reversed(_parse_chord(key)):
            self._modifiers &= ~modifier
            self._send("on_key_release", symbol, self._modifiers)

    def _inside(self) -> tuple[float, float]:
        if self.position is None:
            raise ValueError("the pointer is not in the window; give a target, or move() it first")
        return self.position


def button_code(name: str) -> int:
    if name not in _BUTTONS:
        raise ValueError(f"unknown button {shown(name)}{suggest(str(name), _BUTTONS)}")
    return _BUTTONS[name]


def _parse_chord(key: int | str) -> list[tuple[int, int]]:
    """Each key of a chord such as "ctrl+z", with the modifier that it stands for or 0."""
    import arcade

    codes = {name.lower(): code for name, code in vars(arcade.key).items() if name.isupper()}
    modifiers = {
        codes[side + name]: codes[f"mod_{name}"] for name in _MODIFIERS.values() for side in "lr"
    }
    codes |= {short: codes["l" + name] for short, name in _MODIFIERS.items()}
    codes |= {"esc": codes["escape"]}
    if not isinstance(key, str):
        return [(whole("key", key), modifiers.get(key, 0))]
    symbols = []
    for name in [key.lower()] if len(key) == 1 else key.lower().replace(" ", "").split("+"):
        if name not in codes and not (len(name) == 1 and name.isascii()):
            raise ValueError(f"unknown key {shown(name)}{suggest(name, codes)}")
        symbols.append(codes.get(name) or ord(name))
    return [(symbol, modifiers.get(symbol, 0)) for symbol in symbols]
