"""Game controllers, as a world's pointer feels them."""

from __future__ import annotations

import contextlib
import math
from functools import cache
from typing import TYPE_CHECKING, Any

import pyglet

if TYPE_CHECKING:
    from cardfx.input.pointer import Pointer

# A stick counts as pushed past the first, and as let go under the second, so it cannot chatter.
_PUSHED, _LET_GO = 0.6, 0.35


@cache
def _manager() -> Any:
    """The one watcher for controllers being plugged in, or None where there can be none."""
    if pyglet.options.headless:
        return None
    try:
        return pyglet.input.ControllerManager()
    except OSError:  # a sandbox with no input devices
        return None


class Controllers:
    """Sends every controller's d-pad, left stick and A, X and B buttons to a pointer."""

    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._plugged: list[Any] = []
        self._pushed = False
        self._pad = (0.0, 0.0)
        self.listening = False

    def listen(self) -> None:
        self.listening = True
        if manager := _manager():
            manager.push_handlers(self)
            for controller in manager.get_controllers():
                self.on_connect(controller)

    def stop(self) -> None:
        if self.listening and (manager := _manager()):
            manager.remove_handlers(self)
        for controller in list(self._plugged):
            self.on_disconnect(controller)
        self.listening = self._pushed = False

    def on_connect(self, controller: Any) -> None:
        if controller not in self._plugged:
            # The game, or the last view, may have opened it already.
            with contextlib.suppress(pyglet.input.DeviceException):
                controller.open()
            controller.push_handlers(self)
            self._plugged.append(controller)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._plugged:
            controller.remove_handlers(self)
            self._plugged.remove(controller)

    def on_button_press(self, _: Any, name: str) -> None:
        pointer = self._pointer
        if action := {"a": pointer.activate, "x": pointer.grab, "b": pointer.cancel}.get(name):
            action()

    def on_dpad_motion(self, _: Any, direction: Any) -> None:
        (x, y), (was_x, was_y) = direction, self._pad
        self._pad = x, y
        self._pointer.navigate(x if x != was_x else 0, y if y != was_y else 0)

    def on_stick_motion(self, _: Any, stick: str, direction: Any) -> None:
        if stick != "leftstick":
            return
        x, y = direction
        was, self._pushed = self._pushed, math.hypot(x, y) > (_LET_GO if self._pushed else _PUSHED)
        if self._pushed and not was:
            across = abs(x) > abs(y)
            self._pointer.navigate(math.copysign(across, x), math.copysign(not across, y))
