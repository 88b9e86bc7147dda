"""Game controllers, as commands for a view."""

from __future__ import annotations

import contextlib
import gc
import math
from functools import cache
from typing import TYPE_CHECKING, Any

import pyglet

if TYPE_CHECKING:
    from cardfx.views.input.router import InputRouter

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


class Controllers:
    """Sends every controller's d-pad, left stick and A, X and B buttons to a view's router."""

    def __init__(self, router: InputRouter) -> None:
        self._router = router
        self._manager: Any = None
        self._plugged: list[Any] = []
        self._pushed = False
        self._pad = (0.0, 0.0)
        self.listening = False

    def listen(self) -> None:
        self.listening, self._manager = True, _find_manager()
        if self._manager is not None:
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def stop(self) -> None:
        if self._manager is not None:
            self._manager.remove_handlers(self)
        for controller in list(self._plugged):
            self.on_disconnect(controller)
        self._manager = None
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
        router = self._router
        if action := {"a": router.activate, "x": router.grab, "b": router.cancel}.get(name):
            action()

    def on_dpad_motion(self, _: Any, direction: Any) -> None:
        (x, y), (was_x, was_y) = direction, self._pad
        self._pad = x, y
        self._router.navigate(x if x != was_x else 0, y if y != was_y else 0)

    def on_stick_motion(self, _: Any, stick: str, direction: Any) -> None:
        if stick != "leftstick":
            return
        x, y = direction
        was, self._pushed = self._pushed, math.hypot(x, y) > (_LET_GO if self._pushed else _PUSHED)
        if self._pushed and not was:
            across = abs(x) > abs(y)
            self._router.navigate(math.copysign(across, x), math.copysign(not across, y))
