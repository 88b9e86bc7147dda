"""`InputRouter`: offers a window's events to a list of handlers, until one takes each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade import key

from cardfx.views.input.handler import InputHandler, MousePoint

if TYPE_CHECKING:
    from arcade import Camera2D

_ARROWS = {key.LEFT: (-1, 0), key.RIGHT: (1, 0), key.UP: (0, 1), key.DOWN: (0, -1)}


class InputRouter:
    """Takes positions in the window. `cameras` gives the game's camera and the screen layer's."""

    def __init__(
        self, handlers: list[InputHandler], cameras: Callable[[], tuple[Camera2D, Camera2D]]
    ) -> None:
        self.handlers = handlers
        """Those that are asked first come first."""
        self._cameras = cameras
        self._mouse: tuple[float, float] | None = None
        self._seen: tuple[object, ...] = ()

    def mouse_move(self, x: float, y: float) -> None:
        self._mouse, self._seen = (x, y), self._scene()
        camera, screen_camera = self._cameras()
        left, right, bottom, top = camera.viewport.lrbt
        seen, screen = camera.unproject((x, y)), screen_camera.unproject((x, y))
        point = MousePoint(
            (seen.x, seen.y), (screen.x, screen.y), left <= x <= right and bottom <= y <= top
        )
        taken = False
        for handler in list(self.handlers):
            if taken:
                handler.mouse_leave()
            else:
                taken = handler.mouse_move(point)

    def mouse_press(self, x: float, y: float) -> None:
        self.mouse_move(x, y)
        self._offer(lambda handler: handler.mouse_press())

    def mouse_release(self, x: float, y: float) -> None:
        self.mouse_move(x, y)
        self._seen = ()
        self._offer(lambda handler: handler.mouse_release())

    def mouse_scroll(self, x: float, y: float, notches: float) -> bool:
        self.mouse_move(x, y)
        return self._offer(lambda handler: handler.mouse_scroll(notches))

    def mouse_leave(self) -> None:
        self._mouse = None
        for handler in list(self.handlers):
            handler.mouse_leave()

    def follow_scene(self) -> None:
        """Catch up with a camera or widgets that have changed under a mouse at rest."""
        if self._mouse is None or any(handler.has_focus for handler in self.handlers):
            return
        if self._seen != self._scene():
            self.mouse_move(*self._mouse)

    def key(self, symbol: int, modifiers: int) -> bool:
        for handler in list(self.handlers):
            if handler.key(symbol, modifiers):
                return True
            if handler.is_modal:
                break
        if symbol in _ARROWS:
            return self.navigate(*_ARROWS[symbol])
        if symbol in (key.ENTER, key.NUM_ENTER):
            return self.activate()
        if symbol == key.SPACE:
            return self.grab()
        return symbol == key.ESCAPE and self.cancel()

    def navigate(self, dx: float, dy: float) -> bool:
        return bool(dx or dy) and self._offer(lambda handler: handler.navigate(dx, dy))

    def activate(self) -> bool:
        return self._offer(lambda handler: handler.activate())

    def grab(self) -> bool:
        return self._offer(lambda handler: handler.grab())

    def cancel(self) -> bool:
        return self._offer(lambda handler: handler.cancel())

    def _offer(self, event: Callable[[InputHandler], bool]) -> bool:
        return any(map(event, list(self.handlers)))

    def _scene(self) -> tuple[object, ...]:
        camera = self._cameras()[0]
        versions = (handler.version for handler in self.handlers)
        return camera.viewport, camera.position, camera.zoom, camera.up, *versions
