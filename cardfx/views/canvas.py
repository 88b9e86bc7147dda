"""Fits a view's canvas, and the cameras that show it, to the window."""

from __future__ import annotations

from typing import Any

import arcade
from arcade.types import LBWH, LRBT

from cardfx.common.validation import one_of, pair, positive

Size = tuple[float, float]

_FITS = ("letterbox", "expand")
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
    """The canvas's size now, and where it lies in the window."""

    def __init__(self, window: arcade.Window, fit: CanvasFit) -> None:
        self._window, self.fit = window, fit
        self.size = fit.canvas_for(*window.get_size())
        self.screen_camera = self.new_camera()
        """Shows the ``"screen"`` layer. It never moves."""

    def new_camera(self) -> arcade.Camera2D:
        width, height = self.size
        return arcade.Camera2D(
            projection=_about_centre(self.size),
            position=(width / 2, height / 2),
            window=self._window,
        )

    def update(self, camera: arcade.Camera2D) -> None:
        """Follow the window. `camera` keeps its zoom, and its offset from the canvas's centre."""
        width, height = self._window.get_size()
        cameras = camera, self.screen_camera
        # A minimised window has no shape to fit.
        if min(width, height) > 0 and (size := self.fit.canvas_for(width, height)) != self.size:
            dx, dy = (size[0] - self.size[0]) / 2, (size[1] - self.size[1]) / 2
            self.size = size
            for each in cameras:
                each.projection_data.rect = _about_centre(size)
                each.position = each.position[0] + dx, each.position[1] + dy
        width, height = max(width, 1), max(height, 1)
        zoom = min(width / self.size[0], height / self.size[1])
        across, up = (max(round(side * zoom), 1) for side in self.size)
        viewport = LBWH((width - across) // 2, (height - up) // 2, across, up)
        for each in cameras:
            each.viewport = viewport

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


def _about_centre(size: Size) -> arcade.types.Rect:
    return LRBT(-size[0] / 2, size[0] / 2, -size[1] / 2, size[1] / 2)
