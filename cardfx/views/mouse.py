"""The window's mouse, shared between a view's HUD and its cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.input.pointer import pointer_impl

if TYPE_CHECKING:
    from arcade import Camera2D

    from cardfx.input.pointer import Pointer
    from cardfx.views.hud.widgets import Hud


class Mouse:
    """Takes positions in the window, and gives them to whatever is under them on the canvas."""

    def __init__(self, pointer: Pointer, hud: Hud) -> None:
        self._pointer, self._hud = pointer, hud
        self._state = pointer_impl(pointer)
        self._at: tuple[float, float] | None = None
        self._seen: tuple[object, ...] = ()

    def move(self, x: float, y: float, camera: Camera2D) -> None:
        self._at = x, y
        self._seen = self._scene(camera)
        pointer, (left, right, bottom, top) = self._pointer, camera.viewport.lrbt
        point = camera.unproject((x, y))
        if self._state.press:
            pointer.move(point.x, point.y)
            return
        on_canvas = left <= x <= right and bottom <= y <= top
        covered = self._hud.point((point.x, point.y) if on_canvas else None)
        if on_canvas and not covered and not self._hud.pressed:
            pointer.move(point.x, point.y)
        elif self._state.present:
            pointer.leave()

    def press(self, x: float, y: float, camera: Camera2D) -> None:
        self._hud.release(click=False)
        self.move(x, y, camera)
        self._hud.press()
        if not self._hud.pressed:
            self._pointer.press()

    def release(self, x: float, y: float, camera: Camera2D) -> None:
        self.move(x, y, camera)
        self._seen = ()
        if self._hud.pressed:
            self._hud.release(click=True)
        else:
            self._pointer.release()

    def leave(self) -> None:
        self._at = None
        self._hud.point(None)
        self._hud.release(click=False)
        self._pointer.leave()

    def look_again(self, camera: Camera2D) -> None:
        """Follow a camera or a HUD that has changed under a still mouse."""
        by_keys = self._state.focus.on or (self._state.drag and not self._state.press)
        if self._at is not None and not by_keys and self._seen != self._scene(camera):
            self.move(*self._at, camera)

    def _scene(self, camera: Camera2D) -> tuple[object, ...]:
        return camera.viewport, camera.position, camera.zoom, camera.up, self._hud.changes
