"""`WindowSpace`: the coordinates of dialogs and tooltips, which cover the whole window."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import arcade
from arcade.types import LBWH, LRBT

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer

_SHORTER_SIDE = 720.0


class WindowSpace:
    """Units in which the window's shorter side is 720, so that text is legible on any canvas."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._camera: tuple[object, arcade.Camera2D] | None = None

    @property
    def size(self) -> tuple[float, float]:
        return self.from_window(*self._window_size())

    @property
    def zoom(self) -> float:
        """Pixels of the screen to one unit."""
        return min(self._window_size()) / _SHORTER_SIDE * float(self._window.get_pixel_ratio())

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        units = _SHORTER_SIDE / min(self._window_size())
        return x * units, y * units

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        units = _SHORTER_SIDE / min(self._window_size())
        return x / units, y / units

    @contextmanager
    def drawing(self, ui: UiRenderer) -> Iterator[None]:
        """Draw in these units."""
        window_size = self._window_size()
        if self._camera is None or self._camera[0] != window_size:
            x, y = (side / 2 for side in self.size)
            camera = arcade.Camera2D(
                LBWH(0, 0, *window_size), (x, y), projection=LRBT(-x, x, -y, y), window=self._window
            )
            self._camera = window_size, camera
        with self._camera[1].activate():
            ui.set_zoom(self.zoom)
            yield

    def _window_size(self) -> tuple[int, int]:
        width, height = self._window.get_size()
        # A minimised window has no shape to fit.
        return (width, height) if min(width, height) > 0 else (1280, 720)
