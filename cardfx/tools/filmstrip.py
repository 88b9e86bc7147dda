"""Frames laid out in a grid, each with a caption under it."""

from __future__ import annotations

import math

from PIL import Image, ImageDraw, ImageFont

MOST_FRAMES = 400
_WIDTH, _GAP, _CAPTION = 1920, 6, 20
_BACKGROUND, _TEXT = (17, 19, 24), (176, 184, 198)


class Filmstrip:
    """A grid for `count` frames of `size`, which shrink until a row fits in 1,920 pixels."""

    def __init__(self, count: int, size: tuple[int, int], columns: int | None = None) -> None:
        self._columns = min(count, columns or math.ceil(math.sqrt(count)))
        room = (_WIDTH - _GAP) // self._columns - _GAP
        scale = min(1.0, max(room, 64) / size[0])
        self._cell = (round(size[0] * scale), max(1, round(size[1] * scale)))
        self._pitch = (self._cell[0] + _GAP, self._cell[1] + _CAPTION + _GAP)
        rows = math.ceil(count / self._columns)
        whole = (self._columns * self._pitch[0] + _GAP, rows * self._pitch[1] + _GAP)
        self.image = Image.new("RGB", whole, _BACKGROUND)
        self._font = ImageFont.load_default(13)
        self._count = 0

    def add(self, frame: Image.Image, caption: str) -> None:
        row, column = divmod(self._count, self._columns)
        self._count += 1
        x, y = _GAP + column * self._pitch[0], _GAP + row * self._pitch[1]
        self.image.paste(frame.resize(self._cell, Image.Resampling.LANCZOS), (x, y))
        place = (x + 2, y + self._cell[1] + 3)
        ImageDraw.Draw(self.image).text(place, caption, _TEXT, self._font)
