"""Fits a view's canvas, and the cameras that show it, to the window."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import arcade
from arcade.types import LBWH, LRBT

from cardfx.common.validation import one_of, pair, positive

Size = tuple[float, float]

_FITS = ("letterbox", "expand")
_REACH = 1024
_PROBES = (0, 0), (_REACH, 0), (0, _REACH)
_MOST_GROWTH = 4.0  # of one side; a sliver of a window gets bars, not an endless canvas


def _checked_size(name: str, size: Any) -> Size:
    width, height = pair(name, "(width, height)", size)
    return positive(f"the {name}'s width", width), positive(f"the {name}'s height", height)


class CanvasFit:
    """The rule that gives a canvas for each size of window."""

    def __init__(self, canvas: Size, fit: str, portrait: Size | None) -> None:
        one_of("fit", fit, _FITS)
        self._landscape = _checked_size("canvas", canvas)
        self._portrait = None if portrait is None else _checked_size("portrait", portrait)
        self._expands = fit == "expand"
        self.can_change = self._expands or portrait is not None

    def canvas_for(self, width: int, height: int) -> Size:
        least = self._portrait if self._portrait and height > width else self._landscape
        if not self._expands or min(width, height) < 1:
            return least
        wider = width * least[1] / (height * least[0])
        across, up = (min(max(growth, 1.0), _MOST_GROWTH) for growth in (wider, 1 / wider))
        return round(least[0] * across, 6), round(least[1] * up, 6)


class Canvas:
    """The canvas's size now, where it lies in the window, and the two cameras that show it.

    With a `fit`, the canvas is fitted to the window, and sets the viewport of `camera`. Without
    one, `camera` is the game's to place, and the canvas is what it shows at a zoom of 1.
    """

    def __init__(
        self, window: arcade.Window, fit: CanvasFit | None, camera: arcade.Camera2D | None = None
    ) -> None:
        self._window, self._fit = window, fit
        self.can_change = fit is None or fit.can_change
        self.size = fit.canvas_for(*window.get_size()) if fit else (1.0, 1.0)
        self.camera = camera or self._new_camera()
        """Shows the ``"table"`` and ``"hud"`` layers."""
        self.screen_camera = self._new_camera()
        """Shows the ``"screen"`` layer. It never moves."""
        self._fitted: object = None
        self._unprojection: tuple[object, Any] = None, None
        self.update()

    def update(self) -> None:
        """Follow the window. `camera` keeps its zoom, and its offset from the canvas's centre."""
        if self._fit is None:
            self._resize(self.camera.projection_data.rect.size, self.screen_camera)
            self.screen_camera.viewport = self.camera.viewport
            self.screen_camera.render_target = self.camera.render_target
            return
        width, height = size = self._window.get_size()
        if self._fitted == (size, self.camera, self.camera.viewport, self.screen_camera.viewport):
            return
        if min(width, height) > 0:  # a minimised window has no shape to fit
            self._resize(self._fit.canvas_for(width, height), self.camera, self.screen_camera)
        width, height = max(width, 1), max(height, 1)
        zoom = min(width / self.size[0], height / self.size[1])
        across, up = (max(round(side * zoom), 1) for side in self.size)
        viewport = LBWH((width - across) // 2, (height - up) // 2, across, up)
        self.camera.viewport = self.screen_camera.viewport = viewport
        self._fitted = size, self.camera, viewport, viewport

    def camera_of(self, layer: str) -> arcade.Camera2D:
        return self.screen_camera if layer == "screen" else self.camera

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        """`camera.unproject`, which would invert two matrices at each call."""
        if self._unprojection[0] != (lens := self.lens):
            origin, across, up = (self.camera.unproject(each) for each in _PROBES)
            self._unprojection = lens, (origin, (across - origin) / _REACH, (up - origin) / _REACH)
        origin, across, up = self._unprojection[1]
        return origin.x + across.x * x + up.x * y, origin.y + across.y * x + up.y * y

    def from_screen(self, point: tuple[float, float]) -> tuple[float, float]:
        """What the camera shows at a point of the ``"screen"`` layer."""
        return point if self._is_aligned() else self.from_window(*self.screen_camera.project(point))

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `from_screen`."""
        if self._is_aligned():
            return x, y
        point = self.screen_camera.unproject(self.camera.project((x, y)))
        return point.x, point.y

    def _is_aligned(self) -> bool:
        own, still = self.camera, self.screen_camera
        same_box = own.projection_data.rect == still.projection_data.rect
        return same_box and own.viewport == still.viewport and not self.has_moved

    @property
    def has_moved(self) -> bool:
        """Whether `camera` shows anything other than what `screen_camera` does."""
        own, still = self.camera.view_data, self.screen_camera.view_data
        return (own.position, own.zoom, own.up) != (still.position, still.zoom, still.up)

    @property
    def lens(self) -> object:
        """All that decides what `camera` shows, to compare with another frame's."""
        camera, view, box = self.camera, self.camera.view_data, self.camera.projection_data
        place = view.position, view.up, view.zoom
        return camera, place, box.rect, box.near, box.far, camera.viewport, camera.scissor

    @property
    def pixels(self) -> tuple[int, int]:
        """Its width and height on the screen."""
        ratio = self._window.get_pixel_ratio()
        width, height = self.screen_camera.viewport.size
        return max(int(width * ratio), 1), max(int(height * ratio), 1)

    @property
    def zoom(self) -> float:
        """Pixels of the screen to one of the canvas, before any zoom of the camera."""
        return self.pixels[0] / self.size[0]

    def _new_camera(self) -> arcade.Camera2D:
        centre = self.size[0] / 2, self.size[1] / 2
        projection = _about_centre(self.size)
        return arcade.Camera2D(projection=projection, position=centre, window=self._window)

    def _resize(self, size: Sequence[float], *cameras: arcade.Camera2D) -> None:
        width, height = abs(size[0]), abs(size[1])
        if (width, height) != self.size and min(width, height) > 0:
            dx, dy = (width - self.size[0]) / 2, (height - self.size[1]) / 2
            self.size = width, height
            for camera in cameras:
                camera.projection_data.rect = _about_centre(self.size)
                camera.position = camera.position[0] + dx, camera.position[1] + dy


def _about_centre(size: Size) -> arcade.types.Rect:
    return LRBT(-size[0] / 2, size[0] / 2, -size[1] / 2, size[1] / 2)
