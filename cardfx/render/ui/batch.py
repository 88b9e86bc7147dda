"""Quads that stay on the GPU from frame to frame, so that only what changes is sent."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.render import gl
from cardfx.render.paint_queue import is_live
from cardfx.render.ui.glyph_atlas import AtlasRestarted, GlyphAtlas, OutOfTime
from cardfx.render.ui.primitives import Placement, Primitive
from cardfx.render.ui.quads import FLOATS, KIND, Detail, Quads, encode, half_octave_up, place
from cardfx.render.ui.runs import ANYTHING, cut_runs

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D

    from cardfx.render.stats import DrawStats

_PER_ROW = 16  # quads in a row of the texture, as in ui.vert
_ONE_WRITE = 8  # rows, across which sending the unchanged ones too costs less than a second call
_SPARE = 4  # a graphic's room is a multiple of this, so that it can grow a little in place
_CARD_SCALES = 3.0  # what is on a card is made to suit this many times its scale, or a third
_NO_QUADS: Quads = np.zeros((0, FLOATS), np.float32)


class Lens(NamedTuple):
    """What of a camera decides how text is painted."""

    zoom: float
    """Pixels of the screen to one of the canvas, rounded up to a half octave."""
    exact_zoom: float
    """The exact figure if the camera is neither zoomed nor turned; else 0."""


class Graphic:
    """Primitives that are placed as one, such as a widget. Placing it anew lays nothing out."""

    def __init__(self) -> None:
        self.quads = _NO_QUADS
        self.batch: QuadBatch | None = None
        self._primitives: Sequence[Primitive] | None = ()
        self._placement = Placement()
        self._encoded_for: tuple[object, ...] = ()
        self._is_encoded = False
        self._shift = (0.0, 0.0)
        # By identity, so that one light pulsing among a table's zones costs only itself.
        self._parts: dict[int, tuple[Primitive, Quads]] = {}

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing to draw, so that its place does not matter."""
        return self._primitives is not None and not self._primitives

    def set_primitives(self, primitives: Sequence[Primitive]) -> None:
        if primitives is not self._primitives and primitives != self._primitives:
            self._primitives, self._is_encoded = primitives, False
            self._changed()

    def set_quads(self, quads: Quads) -> None:
        """Draw quads that are made already, and use no glyphs."""
        self.quads, self._primitives = quads, None
        self._changed()

    def set_placement(self, placement: Placement) -> None:
        if placement != self._placement:
            self._placement = placement
            self._changed()

    def refresh(self, lens: Lens, atlas: GlyphAtlas) -> bool:
        """Bring `quads` up to date. Returns False if the old ones must do for another frame."""
        at = self._placement
        plain = at.scale == 1 and not at.angle % 360
        zoom = half_octave_up(lens.zoom * at.scale)
        if at.card_row:
            detail = Detail(zoom * _CARD_SCALES, 0.0, _CARD_SCALES / zoom)
        else:
            detail = Detail(zoom, lens.exact_zoom if plain else 0.0, 2 / zoom)
        wanted = detail, atlas, atlas.generation
        if self._encoded_for != wanted:
            if self._primitives is not None and self._encoded_for[1:] != wanted[1:]:
                self.quads = _NO_QUADS  # their cells are void
            self._encoded_for, self._is_encoded, self._parts = wanted, False, {}
        if self._primitives is not None and not self._is_encoded:
            try:
                parts = [
                    self._parts.get(id(each)) or (each, encode(each, detail, atlas))
                    for each in self._primitives
                ]
            except OutOfTime:
                place(self.quads, at)
                return False
            self._parts, self._is_encoded = {id(part[0]): part for part in parts}, True
            self.quads = np.concatenate([_NO_QUADS, *(quads for _, quads in parts)])
            self._shift = (0.0, 0.0)
        if at.shift != self._shift:
            self.quads[:, :2] += np.subtract(at.shift, self._shift)
            self._shift = at.shift
        place(self.quads, at)
        return True

    def _changed(self) -> None:
        if self.batch is not None:
            self.batch.changed[self] = None


class QuadBatch:
    """Graphics in drawing order, each in its own stretch of one table. One is in one batch."""

    def __init__(self, ctx: Context, atlas: GlyphAtlas, stats: DrawStats) -> None:
        self._ctx, self._atlas, self._stats = ctx, atlas, stats
        self.changed: dict[Graphic, None] = {}
        self.outdated: dict[Graphic, None] = {}
        """Those that show their former quads, until there is time to paint their glyphs."""
        self._graphics: Sequence[Graphic] = ()
        self._index: dict[Graphic, int] = {}
        self._starts = [0]
        self._table = _NO_QUADS
        self._texture: Texture2D | None = None
        self._lens, self._generation = Lens(0.0, 0.0), -1
        self._is_cut = not gl.has_gpu(ctx)
        """Whether runs of quads get cheaper shaders, at a draw call each."""
        self._run_starts, self._run_shaders = [0], [ANYTHING]
        self._is_packed = True

    def set_graphics(self, graphics: Sequence[Graphic]) -> None:
        """Say what to draw, bottom first. Giving the same list again costs nothing."""
        if graphics is self._graphics or graphics == self._graphics:
            self._graphics = graphics
            return
        for graphic in self._graphics:
            if graphic.batch is self:
                graphic.batch = None
        known = self._index
        self._graphics, self._index = graphics, {each: i for i, each in enumerate(graphics)}
        self.changed = {
            each: None for each in graphics if each in self.changed or each not in known
        }
        self.outdated = {each: None for each in self.outdated if each in self._index}
        for graphic in graphics:
            graphic.batch = self
        self._is_packed = False

    def upload(self, lens: Lens, *, resizing: bool = False) -> None:
        """Send the GPU what has changed.

        In a live window that has a new size, text is stretched while it is `resizing`.
        """
        if lens != self._lens:
            can_wait = lens.exact_zoom and self._lens.exact_zoom and is_live()
            (self.outdated if can_wait else self.changed).update(dict.fromkeys(self._graphics))
            self._lens = lens
        while True:
            if self._generation != self._atlas.generation:
                self._generation, self._is_packed = self._atlas.generation, False
                self.changed, self.outdated = dict.fromkeys(self._graphics), {}
            try:
                for graphic in self.changed:
                    if not graphic.refresh(lens, self._atlas):
                        self.outdated[graphic] = None
                for graphic in list(self.outdated) if self.outdated and not resizing else ():
                    if not graphic.refresh(lens, self._atlas):
                        break
                    self.changed[graphic] = self.outdated.pop(graphic)
                break
            except AtlasRestarted:
                continue
        if not self._is_packed or (self.changed and not self._write_in_place()):
            self._pack()
        self.changed = {}

    def runs(self, first: int, stop: int | None) -> Iterator[tuple[int, int, int]]:
        """Some graphics' quads, cut by shader: which one, the first, and the stop."""
        start, end = self._starts[first], self._starts[-1 if stop is None else stop]
        edges = self._run_starts
        at = bisect_right(edges, start)
        while start < end:
            cut = min(edges[at], end) if at < len(edges) else end
            yield self._run_shaders[at - 1], start, cut
            start, at = cut, at + 1

    def use(self, unit: int) -> None:
        if self._texture is not None:
            self._texture.use(unit)

    def release(self) -> None:
        self.set_graphics(())
        gl.free(self._texture)
        self._texture = None

    def _write_in_place(self) -> bool:
        """Returns False if a graphic has outgrown its room, or needs other shaders than it did."""
        rows: set[int] = set()
        for graphic in self.changed:
            index, quads = self._index[graphic], graphic.quads
            start, stop = self._starts[index : index + 2]
            room = self._table[start:stop]
            if len(quads) > len(room):
                return False
            kinds = self._is_cut and room[:, KIND].tobytes()
            _fill(room, quads)
            if kinds and room[:, KIND].tobytes() != kinds:
                return False
            rows.update(range(start // _PER_ROW, -(-stop // _PER_ROW)))
        if rows and max(rows) - min(rows) < _ONE_WRITE:
            rows = {*range(min(rows), max(rows) + 1)}
        for first in rows - {row + 1 for row in rows}:
            stop = first + 1
            while stop in rows:
                stop += 1
            self._send(first, stop)
        return True

    def _pack(self) -> None:
        self._is_packed, self._starts = True, [0]
        for graphic in self._graphics:
            self._starts.append(self._starts[-1] - (-len(graphic.quads) // _SPARE) * _SPARE)
        height = -(-self._starts[-1] // _PER_ROW)
        self._table = np.zeros((height * _PER_ROW, FLOATS), np.float32)
        for graphic, start, stop in zip(
            self._graphics, self._starts, self._starts[1:], strict=False
        ):
            _fill(self._table[start:stop], graphic.quads)
        if not height:
            return
        if self._is_cut:
            self._run_starts, self._run_shaders = cut_runs(self._table[: self._starts[-1]])
        if self._texture is None or self._texture.height < height:
            gl.free(self._texture)
            lines = min(gl.power_of_two_above(height), self._ctx.info.MAX_TEXTURE_SIZE)
            size = _PER_ROW * FLOATS // 4, lines
            self._texture = gl.new_texture(self._ctx, size, dtype="f4", smooth=False)
        self._send(0, height)

    def _send(self, first_row: int, stop_row: int) -> None:
        assert self._texture is not None
        stop_row = min(stop_row, self._texture.height)
        if first_row < stop_row:
            data = self._table[first_row * _PER_ROW : stop_row * _PER_ROW]
            box = (0, first_row, self._texture.width, stop_row - first_row)
            self._texture.write(data.data, viewport=box)
            self._stats.bytes_uploaded += data.nbytes


def _fill(room: Quads, quads: Quads) -> None:
    """Spare quads have no area, and go with the last real one so as to start no draw call."""
    count = len(quads)
    room[:count] = quads
    room[count:] = 0
    if count:
        room[count:, KIND] = int(quads[-1, KIND])
