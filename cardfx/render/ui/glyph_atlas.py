"""The texture that holds glyphs and icons."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.frame_timer import timed
from cardfx.render import gl
from cardfx.render.paint_queue import is_live

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D
    from numpy.typing import NDArray

    from cardfx.render.stats import DrawStats
    from cardfx.render.ui.glyphs import Glyph

_SMALLEST, _LARGEST = 512, 4096
_SETTLED = 8  # frames; an atlas that fills again sooner is too small for what is on screen
_SLICE, _LONGEST_SLICE = 0.003, 0.008  # seconds of painting in a frame
_SLICE_GROWTH = 1.5  # in each frame that it stays behind


class Cell(NamedTuple):
    """Where a glyph lies in the atlas, in texels, and its corner's offset from the pen."""

    u: int
    v: int
    width: int
    height: int
    left: int
    top: int


class AtlasRestarted(Exception):
    """The atlas was full and has been emptied, so every cell that it gave out is void."""


class OutOfTime(Exception):
    """This frame of a live window has done its share of painting, so ask again in the next."""


class GlyphAtlas:
    """Premultiplied RGBA, filled shelf by shelf, and emptied or doubled when it is full."""

    def __init__(self, ctx: Context, stats: DrawStats) -> None:
        self._ctx, self._stats = ctx, stats
        self.texture: Texture2D | None = None
        self.cells: dict[Hashable, Cell] = {}
        self.runs: dict[Hashable, NDArray[np.float32]] = {}
        """The quads of some text, which hold for as long as its cells do."""
        self.generation = 0
        """Goes up each time that it is emptied."""
        self.age = 0
        """Frames since then."""
        self._spent, self._slice, self._is_behind = 0.0, _SLICE, False
        # What it holds, and what it held before it was emptied, most of which is wanted again.
        self._glyphs: dict[Hashable, Glyph] = {}
        self._former: dict[Hashable, Glyph] = {}
        self._side = _SMALLEST
        self._x = self._y = self._shelf_height = 0

    def start_frame(self) -> None:
        longer = min(self._slice * _SLICE_GROWTH, _LONGEST_SLICE)
        self._slice = longer if self._is_behind else _SLICE
        self.age, self._spent, self._is_behind = self.age + 1, 0.0, False

    @timed("painting text")
    def add(self, key: Hashable, paint: Callable[[], Glyph]) -> Cell:
        """Paint a glyph that is not among `cells`. It may raise `AtlasRestarted` or `OutOfTime`."""
        if (glyph := self._former.get(key)) is None:
            # In its first frame there is nothing older to show meanwhile.
            if self._spent > self._slice and self.age > 1 and is_live():
                self._is_behind = True
                raise OutOfTime
            began, glyph = perf_counter(), paint()
            self._spent += perf_counter() - began
        pixels, left, top = self._glyphs[key] = glyph
        # A clear texel between cells keeps neighbours from bleeding in.
        height, width = pixels.shape[0] + 1, pixels.shape[1] + 1
        if self._x + width > self._side:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if width > self._side or self._y + height > self._side:
            crowded = self.age < _SETTLED or max(width, height) > self._side
            if self._side < _LARGEST or not crowded:
                self._former = self._former | self._glyphs if crowded else self._glyphs
                self._restart(min(self._side * (1 + crowded), _LARGEST))
                raise AtlasRestarted
            # More is on screen than any atlas holds, so this one is left out.
            cell = Cell(0, 0, 0, 0, 0, 0)
        else:
            cell = Cell(self._x, self._y, width - 1, height - 1, left, top)
            texels = pixels if pixels.ndim == 3 else pixels.repeat(4, axis=1)
            self._hold().write(np.ascontiguousarray(texels).tobytes(), viewport=cell[:4])
            self._stats.bytes_uploaded += texels.nbytes
            self._x, self._shelf_height = self._x + width, max(self._shelf_height, height)
        self.cells[key] = cell
        return cell

    def use(self, unit: int) -> None:
        self._hold().use(unit)

    def release(self) -> None:
        self._former = {}
        self._restart(_SMALLEST)

    def _hold(self) -> Texture2D:
        if self.texture is None:
            self.texture = gl.new_texture(self._ctx, (self._side, self._side))
        return self.texture

    def _restart(self, side: int) -> None:
        gl.free(self.texture)
        self.texture, self._side, self.age = None, side, 0
        self._x = self._y = self._shelf_height = 0
        self._glyphs = {}
        self.cells.clear()
        self.runs.clear()
        self.generation += 1
