"""Draws everything on a table that is not a card: rounded plates, text and pictures."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from arcade.gl import BufferDescription

from cardfx.art.text.text_layout import TextLayout, paint
from cardfx.render.paint_queue import PaintQueue, is_live
from cardfx.render.stats import DrawStats

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from arcade.gl import Buffer, Context, Geometry, Program, Texture2D

    from cardfx.render.mipmaps import Texels

_T = TypeVar("_T")
Colour = Sequence[float]
CLEAR = (0, 0, 0, 0)
_SHEET_SIDES = (512, 1024, 2048, 4096)
_TALLEST_TYPE = 400
_ROW_BYTES = 80


class RoundedRect(NamedTuple):
    """A rounded rectangle about its centre. With `halo`, only a light that wide round it."""

    x: float
    y: float
    width: float
    height: float
    fill: Colour = CLEAR
    edge: Colour = CLEAR
    radius: float = 12
    border: float = 1
    opacity: float = 1
    angle: float = 0
    shading: float = 0
    halo: float = 0


class TextRun(NamedTuple):
    """Text, with `y` at `down` of its height from the top."""

    type: TextLayout
    x: float
    y: float
    color: Colour
    opacity: float = 1
    scale: float = 1
    down: float = 0.5


Mark = RoundedRect | TextRun


def _program(ctx: Context, name: str, text: bool = False) -> Program:
    # Kept on the context, to be shared by its views and die with it.
    programs: dict[tuple[str, bool], Program] = vars(ctx).setdefault("_cardfx_trim", {})
    if (name, text) not in programs:
        folder = resources.files("cardfx.resources") / "shaders"
        programs[name, text] = ctx.program(
            vertex_shader=(folder / f"{name}.vert").read_text(encoding="utf-8"),
            fragment_shader=(folder / f"{name}.frag")
            .read_text(encoding="utf-8")
            .replace("#if TEXT", f"#if {text:d}"),
        )
    return programs[name, text]


def _unit(colour: Colour, opacity: float) -> tuple[float, ...]:
    alpha = colour[3] / 255 if len(colour) > 3 else 1.0
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, alpha * min(max(opacity, 0.0), 1.0)


def _free(texture: Texture2D) -> None:
    texture.delete()  # type: ignore[no-untyped-call]


def _stepped(scale: float) -> float:
    """The next half octave up, so that tweening a scale paints only a few sizes."""
    return math.pow(2, math.ceil(2 * math.log2(max(scale, 0.25)) - 1e-6) / 2)


class _Sheet:
    """A texture of painted text, filled shelf by shelf and started afresh when it is full."""

    def __init__(self, ctx: Context, side: int, stats: DrawStats) -> None:
        self.side, self._stats = side, stats
        self.texture = ctx.texture((side, side), components=1)
        self.cells: dict[tuple[TextLayout, float], tuple[int, ...]] = {}
        self._x = self._y = self._shelf = 0

    def cell(self, set_: TextLayout, zoom: float) -> tuple[int, ...] | None:
        """Its place and size on the sheet, then its corner's offset; None if there is no room."""
        if (set_, zoom) not in self.cells:
            mask, left, top = paint(set_, zoom, _SHEET_SIDES[-1])
            if self._x + mask.width > self.side:
                self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
            if mask.width > self.side or self._y + mask.height > self.side:
                return None
            place = (self._x, self._y, *mask.size)
            self.texture.write(mask.tobytes(), viewport=place)
            self._stats.bytes_uploaded += mask.width * mask.height
            self.cells[set_, zoom] = (*place, left, top)
            self._x, self._shelf = self._x + mask.width, max(self._shelf, mask.height)
        return self.cells[set_, zoom]


class _Run:
    """Marks of one kind that are drawn in one call."""

    def __init__(self, ctx: Context) -> None:
        self.buffer: Buffer = ctx.buffer(reserve=16 * _ROW_BYTES, usage="dynamic")
        names = ["in_place", "in_shape", "in_more", "in_fill", "in_edge"]
        self.geometry: Geometry = ctx.geometry(
            [BufferDescription(self.buffer, "4f 4f 4f 4f 4f", names, instanced=True)],
            mode=ctx.TRIANGLE_STRIP,
        )
        self.data = b""
        self.text = False


class UiRenderer:
    """One view's plates, text and pictures on one context. What has not changed is not sent."""

    def __init__(self, ctx: ArcadeContext, stats: DrawStats) -> None:
        self.ctx, self._stats = ctx, stats
        self.zoom = 1.0
        """Pixels of the screen to one of the canvas."""
        self.sharpness = 1.0
        """The zoom to paint at. It follows the camera in steps, so that a zoom repaints little."""
        self.hurried = False
        """Whether an old picture will do, stretched, because the window is still being resized."""
        self._pixels = (1, 1)
        self._sheet: _Sheet | None = None
        self._layers: dict[str, tuple[object, list[_Run]]] = {}
        self._pictures: dict[str, tuple[object, Texture2D]] = {}
        self._easel: PaintQueue[str, Any] = PaintQueue()
        self._ordered: dict[str, object] = {}
        self._quad = ctx.geometry(mode=ctx.TRIANGLE_STRIP)

    def aim(self, pixels: tuple[int, int], fit: float, zoom: float) -> None:
        """Say how large the viewport is, and how it and the camera magnify the canvas."""
        self._pixels, self.zoom, self.sharpness = pixels, fit * zoom, fit * _stepped(zoom)

    def draw(self, layer: str, marks: Sequence[Mark]) -> None:
        """Draw marks in order. `layer` names the buffers that are kept for them."""
        made_for, runs = self._layers.get(layer, (None, []))
        if made_for != (marks, self.zoom, self._sheet):
            self._send(marks, runs)
            self._layers[layer] = (marks, self.zoom, self._sheet), runs
        if not marks:
            return
        with self._blending(True):
            for run in runs:
                if run.data:
                    program = _program(self.ctx, "trim", run.text)
                    program["screen"] = (*self._pixels, self.zoom)
                    if run.text and self._sheet:
                        self._sheet.texture.use(0)
                    count = len(run.data) // _ROW_BYTES
                    run.geometry.render(program, vertices=4 if run.text else 10, instances=count)
                    self._stats.draw_calls += 1

    def has_picture(self, name: str, version: object) -> bool:
        return name in self._pictures and (self.hurried or self._pictures[name][0] == version)

    def painted(self, name: str, version: object, paint: Callable[[], _T]) -> _T | None:
        """What `paint` makes; or None while a thread does so, and the old picture is stretched."""
        easel = self._easel
        if name not in self._pictures or not is_live():
            return paint()
        if name not in easel.jobs or self._ordered[name] != version:
            self._ordered[name] = version
            easel.add(name, paint)
            easel.hurry(name)
        easel.paint_ahead()
        work: _T | None = easel.collect(name) if easel.is_done(name) else None
        return work

    def set_picture(self, name: str, version: object, texels: Texels) -> None:
        """`texels` is premultiplied RGBA, top row first."""
        if name in self._pictures:
            _free(self._pictures[name][1])
        size, data = (texels.shape[1], texels.shape[0]), texels.data.cast("B")
        edge = self.ctx.CLAMP_TO_EDGE
        texture = self.ctx.texture(size, data=data, wrap_x=edge, wrap_y=edge)
        self._stats.bytes_uploaded += len(data)
        self._pictures[name] = version, texture

    def draw_picture(
        self, name: str, left: float, top: float, width: float, height: float, *, blend: bool
    ) -> None:
        texture = self._pictures[name][1]
        # Filtering a picture that fits the screen pixel for pixel is slow in software.
        mode = self.ctx.NEAREST if texture.size == self._pixels else self.ctx.LINEAR
        if texture.filter != (mode, mode):
            texture.filter = mode, mode
        texture.use(0)
        program = _program(self.ctx, "picture")
        program["place"] = left, top, width, height
        with self._blending(blend):
            self._quad.render(program, vertices=4)
        self._stats.draw_calls += 1

    def release(self) -> None:
        self._easel.release()
        for _, runs in self._layers.values():
            for run in runs:
                run.geometry.flush()
                run.buffer.delete()
        for _, texture in self._pictures.values():
            _free(texture)
        if self._sheet:
            _free(self._sheet.texture)
        self._quad.flush()
        self._layers, self._pictures, self._sheet = {}, {}, None

    @contextmanager
    def _blending(self, blend: bool) -> Iterator[None]:
        ctx, before = self.ctx, self.ctx.blend_func
        ctx.blend_func = (ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA)
        try:
            with ctx.enabled_only(*[ctx.BLEND] * blend):
                yield
        finally:
            ctx.blend_func = before

    def _send(self, marks: Sequence[Mark], runs: list[_Run]) -> None:
        self._letter([mark for mark in marks if isinstance(mark, TextRun)])
        groups = [(kind is TextRun, list(group)) for kind, group in groupby(marks, type)]
        runs += [_Run(self.ctx) for _ in groups[len(runs) :]]
        for run in runs[len(groups) :]:
            run.data = b""
        for run, (text, group) in zip(runs, groups, strict=False):
            data = array("f", [number for mark in group for number in self._row(mark)]).tobytes()
            if data != run.data:
                if len(data) > run.buffer.size:
                    run.buffer.orphan(2 * len(data))
                run.buffer.write(data)
                self._stats.bytes_uploaded += len(data)
            run.data, run.text = data, text

    def _letter(self, texts: list[TextRun]) -> None:
        """Have all of `texts` on the sheet, which grows until it holds twice as much."""
        if not texts:
            return
        sheet = self._sheet
        if sheet and all(sheet.cell(words.type, self._sharpness(words)) for words in texts):
            return
        area = sum(w.type.width * w.type.height * self._sharpness(w) ** 2 for w in texts)
        sides = [side for side in _SHEET_SIDES if side >= (sheet.side if sheet else 0)]
        for side in [side for side in sides if side * side > 8 * area] or sides[-1:]:
            if sheet:
                _free(sheet.texture)
            sheet = self._sheet = _Sheet(self.ctx, side, self._stats)
            if None not in [sheet.cell(words.type, self._sharpness(words)) for words in texts]:
                return

    def _sharpness(self, words: TextRun) -> float:
        return min(self.sharpness * _stepped(words.scale), _TALLEST_TYPE / words.type.size)

    def _row(self, mark: Mark) -> tuple[float, ...]:
        if isinstance(mark, RoundedRect):
            across, up = mark.width / 2, mark.height / 2
            radius = min(mark.radius, across, up)
            return (
                *(mark.x, mark.y, across, up),
                *(radius, mark.border, mark.halo, math.radians(mark.angle)),
                *(mark.halo > 0, mark.shading, 0, 0),
                *_unit(mark.fill, mark.opacity),
                *_unit(mark.edge, mark.opacity),
            )
        assert self._sheet is not None
        sharpness = self._sharpness(mark)
        u, v, width, height, left, top = self._sheet.cells.get((mark.type, sharpness), (0,) * 6)
        stretch = self.zoom * mark.scale / sharpness
        rise = mark.down * mark.type.height * sharpness - top
        return (
            *(mark.x, mark.y, width * stretch, height * stretch),
            *(u, v, width, height),
            *(2, left * stretch, rise * stretch, 0),
            *_unit(mark.color, mark.opacity),
            *CLEAR,
        )
