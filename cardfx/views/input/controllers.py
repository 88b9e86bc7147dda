"""`Controllers`: turns each game controller's buttons, d-pad and stick into keys."""

from __future__ import annotations

import contextlib
import gc
import math
import weakref
from functools import cache
from typing import TYPE_CHECKING, Any

import pyglet

from cardfx.input import keys
from cardfx.input.key_codes import Key
from cardfx.views.input.handler_stack import push_handlers, remove_handlers

if TYPE_CHECKING:
    import arcade

    from cardfx.input.pointer_system import PointerSystem

# A stick counts as pushed past the first, and as let go under the second, so it cannot chatter.
_PUSHED, _LET_GO = 0.6, 0.35


@cache
def _own_manager() -> Any:
    try:
        return pyglet.input.ControllerManager()
    except OSError:  # a sandbox with no input devices
        return None


def _find_manager() -> Any:
    """The watcher for controllers being plugged in, or None where there can be none.

    On Windows only the newest `ControllerManager` hears of them, so a game's own is shared.
    """
    if pyglet.options.headless:
        return None
    kinds: list[type] = [pyglet.input.ControllerManager]
    for kind in kinds:
        kinds += kind.__subclasses__()
    # pyglet keeps no list of them, but each refers to its class.
    managers = [each for each in gc.get_referrers(*kinds) if type(each) in kinds]
    own = _own_manager() if _own_manager.cache_info().currsize or not managers else None
    return next((each for each in managers if each is not own), own)


class _Activation:
    """Follows whether a window is in the foreground, whichever view it shows."""

    def __init__(self, window: arcade.Window) -> None:
        self.is_active = True
        push_handlers(window, self)

    def on_activate(self) -> None:
        self.is_active = True

    def on_deactivate(self) -> None:
        self.is_active = False


_activations: weakref.WeakKeyDictionary[arcade.Window, _Activation] = weakref.WeakKeyDictionary()


class Controllers:
    """Handles the events of every controller. A system sends them to windows in the background."""

    def __init__(self, window: arcade.Window, pointer: PointerSystem) -> None:
        if window not in _activations:
            _activations[window] = _Activation(window)
        self._activation, self._pointer = _activations[window], pointer
        self._manager: Any = None
        self._plugged: list[Any] = []
        self._held: dict[tuple[Any, str], list[str]] = {}
        """By controller and part, the ways that the part is pushed."""
        self.listening = False

    def listen(self) -> None:
        self.listening, self._manager = True, _find_manager()
        if self._manager is not None:
            push_handlers(self._manager, self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def stop(self) -> None:
        if self._manager is not None:
            remove_handlers(self._manager, self)
        for controller in list(self._plugged):
            self.on_disconnect(controller)
        self._manager, self.listening = None, False

    def on_connect(self, controller: Any) -> None:
        if controller not in self._plugged:
            # The game, or the last view, may have opened it already.
            with contextlib.suppress(pyglet.input.DeviceException):
                controller.open()
            push_handlers(controller, self)
            self._plugged.append(controller)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._plugged:
            remove_handlers(controller, self)
            self._plugged.remove(controller)
        self._held = {part: ways for part, ways in self._held.items() if part[0] is not controller}
        self._pointer.repeat.let_go((self, controller))

    def on_button_press(self, controller: Any, name: str) -> None:
        if self._activation.is_active and not name.startswith("dp"):
            with self._pointer.event():
                keys.press(self._pointer, Key(f"pad_{name}"), (self, controller))

    def on_button_release(self, controller: Any, name: str) -> None:
        self._pointer.repeat.let_go((self, controller), f"pad_{name}")

    def on_dpad_motion(self, controller: Any, direction: Any) -> None:
        self._set(controller, "dpad", _ways(*direction))

    def on_stick_motion(self, controller: Any, stick: str, direction: Any) -> None:
        if stick == "leftstick":
            (x, y), held = direction, self._held.get((controller, stick), [])
            length = math.hypot(x, y)
            ways = _ways(x, 0) if abs(x) > abs(y) else _ways(0, y)
            # One that is held near a diagonal keeps the way that it had.
            along = {"left": -x, "right": x, "up": y, "down": -y}
            kept = [way for way in held if along[way] > _LET_GO and along[way] > 0.5 * length]
            self._set(controller, stick, kept or ways * (length > _PUSHED))

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        held = self._held.get((controller, trigger))
        self._set(controller, trigger, [trigger] * (value > (_LET_GO if held else _PUSHED)))

    def _set(self, controller: Any, part: str, ways: list[str]) -> None:
        """Press and release a part's keys, so that just these are down."""
        former, self._held[controller, part] = self._held.get((controller, part), []), ways
        for way in former:
            if way not in ways:
                self.on_button_release(controller, way)
        for way in ways:
            if way not in former:
                self.on_button_press(controller, way)


def _ways(x: float, y: float) -> list[str]:
    pushes = {"left": x < 0, "right": x > 0, "down": y < 0, "up": y > 0}
    return [way for way, is_pushed in pushes.items() if is_pushed]
