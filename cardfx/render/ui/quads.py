"""Turns primitives into quads: the rows of numbers that ui.vert reads."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardfx.art.text.text_layout import Run
from cardfx.render.ui import glyphs
from cardfx.render.ui.glyph_atlas import GlyphAtlas
from cardfx.render.ui.primitives import (
    CLEAR,
    Arc,
    Color,
    Icon,
    Placement,
    Primitive,
    RoundedRect,
    TextRun,
    Triangle,
)

Quads = NDArray[np.float32]
"""A row of `FLOATS` for each quad. Four at a time they are ui.vert's texels, in its order."""

FLOATS = 32
BOX, HALO, MIDDLE, ARC, TRIANGLE, BITMAP, PICTURE, FIELD = range(8)
KIND = 3
"""The column that holds a quad's kind, plus its bulk in steps of `BULK_STEP`."""
BULK_STEP, LARGE_BULK = 1 / 8, 4
"""Bulk is a quad's area, in quarters of a large one's."""
_PLACEMENT = 24
_UNPLACED = (0.0,) * (FLOATS - _PLACEMENT)

_SHORT_RUN, _MOST_RUNS = 6, 2048
_LARGE = 8000  # square pixels, from which boxes are worth a draw call with the cheaper shader
_TALLEST_BITMAP = 160
_FIELD_EMS = (48, 96, 192)  # a field magnified much more than 1.5 times has blunt corners
_LARGEST_ICON, _LARGEST_PICTURE = 512, 2040
_HOLLOW, _PLAIN_MIDDLE = 6000, 30_000  # square pixels, from which a middle is worth cutting out
_Row = tuple[float, ...]


class Detail(NamedTuple):
    """How finely to paint."""

    zoom: float
    """At least the pixels of the screen to one of the primitives' own, in half octaves."""
    exact_zoom: float
    """The exact figure if they are upright and unscaled, so that text can be hinted; else 0."""
    margin: float
    """How far quads reach past what they draw: at least a pixel, for its edge to fade in."""


@lru_cache(maxsize=64)
def half_octave_up(scale: float) -> float:
    """The next of a few sizes, so that a tween of a scale paints little."""
    return math.pow(2, math.ceil(2 * math.log2(min(max(scale, 0.25), 64)) - 1e-6) / 2)


def encode(primitive: Primitive, detail: Detail, atlas: GlyphAtlas) -> Quads:
    """Its quads, yet to be placed. Glyphs and icons that the atlas lacks are painted."""
    if isinstance(primitive, TextRun):
        return _text_quads(primitive, detail, atlas)
    if isinstance(primitive, RoundedRect):
        return _box_quads(primitive, detail.margin)
    if isinstance(primitive, Arc):
        rows = _arc(primitive, detail.margin)
    elif isinstance(primitive, Triangle):
        rows = [_triangle(primitive, detail.margin)]
    else:
        rows = _icon(primitive, detail, atlas)
    return _as_quads(rows)


def _text_quads(run: TextRun, detail: Detail, atlas: GlyphAtlas) -> Quads:
    """Short runs are kept, as the numbers of a game come round again and again."""
    quads = atlas.runs.get((run, detail))
    if quads is None:
        quads = _as_quads(_text(run, detail, atlas))
        if len(quads) <= _SHORT_RUN:
            if len(atlas.runs) >= _MOST_RUNS:
                atlas.runs.clear()
            atlas.runs[run, detail] = quads
    return quads


@lru_cache(maxsize=256)
def _box_quads(box: RoundedRect, margin: float) -> Quads:
    """Kept, as buttons and plates of one size have the same boxes."""
    return _as_quads(_rounded_rect(box, margin))


def _as_quads(rows: list[_Row]) -> Quads:
    numbers = array("f")  # unlike NumPy, it is quick for a few rows, and overflows with no warning
    for row in rows:
        numbers.fromlist([*row, *_UNPLACED])
    return np.ndarray((len(rows), FLOATS), np.float32, numbers)


def place(quads: Quads, placement: Placement) -> None:
    x, y, angle, scale, opacity, *on_card, _ = placement
    if abs(x) + abs(y) + abs(scale) > 1e30:
        x, y, scale = (min(max(number, -1e30), 1e30) for number in (x, y, scale))
    quads[:, _PLACEMENT:] = x, y, math.radians(angle % 360), scale, min(opacity, 1), *on_card


def upright_boxes(corners: NDArray[np.floating], colors: Sequence[Color]) -> Quads:
    """Many plain boxes at once, as for a chart. Each row of `corners` is x0, y0, x1, y1."""
    quads = np.zeros((len(corners), FLOATS), np.float32)
    half = (corners[:, 2:] - corners[:, :2]) / 2
    quads[:, 0:2] = corners[:, :2] + half
    quads[:, 4:6], quads[:, 6:8], quads[:, 8:10] = -half, half, half + 1
    quads[:, 16:20] = np.resize([_premultiplied(color, 1) for color in colors], (len(quads), 4))
    return quads


def _premultiplied(color: Color, opacity: float) -> _Row:
    alpha = (color[3] / 255 if len(color) > 3 else 1.0) * min(max(opacity, 0.0), 1.0)
    gain = alpha / 255
    return color[0] * gain, color[1] * gain, color[2] * gain, alpha


def _bulk(area: float) -> float:
    return min(LARGE_BULK * area / _LARGE, LARGE_BULK) // 1 * BULK_STEP


def _rounded_rect(box: RoundedRect, margin: float) -> list[_Row]:
    across, up = box.width / 2, box.height / 2
    radius = min(box.radius, across, up)
    fill = _premultiplied(box.fill, box.opacity)
    cut, slope = min(box.cut, across, up), 1 / max(up, 1.0)
    bulk = _bulk((box.width + 2 * box.halo) * (box.height + 2 * box.halo))
    if box.halo > 0:
        kind, style, edge = HALO, (1 / box.halo, 0.0, cut, 0.0), box.core
    else:
        kind, style, edge = BOX, (box.shine * slope, box.shading * slope, cut, box.inlay), box.edge
    head = (box.x, box.y, math.radians(box.angle), kind + bulk)
    tail = (
        *(across, up, radius, box.border),
        *style,
        *fill,
        *_premultiplied(edge, box.opacity),
    )
    x, y = across + max(box.halo, margin), up + max(box.halo, margin)
    line = 0.0 if box.halo > 0 else max(box.border, abs(box.inlay) + 1)
    rim = max(0.3 * radius, 0.5 * cut) + line + 1 + margin / 2
    inner_x, inner_y = across - rim, up - rim
    hollow = 4 * inner_x * inner_y if inner_y > 0 else 0.0
    is_filled = box.core != CLEAR if box.halo > 0 else fill[3] > 0
    if hollow < (_PLAIN_MIDDLE if is_filled else _HOLLOW) or (is_filled and box.halo > 0):
        return [(*head, -x, -y, x, y, *tail)]
    # Four strips, so that an empty middle costs nothing, and a filled one has the cheapest shader.
    strips = (
        (-x, -y, x, -inner_y),
        (-x, inner_y, x, y),
        (-x, -inner_y, -inner_x, inner_y),
        (inner_x, -inner_y, x, inner_y),
    )
    rows = [(*head, *strip, *tail) for strip in strips]
    if is_filled:
        rows.append((*head[:3], MIDDLE + bulk, -inner_x, -inner_y, inner_x, inner_y, *tail))
    return rows


def _arc(arc: Arc, margin: float) -> list[_Row]:
    if not arc.sweep:
        return []
    half_sweep = math.radians(min(abs(arc.sweep), 360)) / 2
    reach = arc.radius + arc.thickness / 2 + margin
    row = (
        *(arc.x, arc.y, math.radians(arc.start + arc.sweep / 2), ARC),
        *(-reach, -reach, reach, reach),
        *(math.sin(half_sweep), math.cos(half_sweep), arc.radius, 0),
        *(arc.thickness / 2, 0, 0, 0),
    )
    return [(*row, *_premultiplied(arc.color, arc.opacity), *CLEAR)]


def _triangle(head: Triangle, margin: float) -> _Row:
    across = head.width / 2
    side = max(math.hypot(across, head.length), 1e-9)
    return (
        *(head.x, head.y, math.radians(head.angle), TRIANGLE),
        *(-across - margin, -head.length - margin, across + margin, margin),
        *(head.length / side, across / side, head.length, head.border),
        *(0, 0, 0, 0),
        *_premultiplied(head.fill, head.opacity),
        *_premultiplied(head.edge, head.opacity),
    )


def _icon(icon: Icon, detail: Detail, atlas: GlyphAtlas) -> list[_Row]:
    size = _icon_pixels(icon, detail.zoom)
    cell = atlas.cells.get((icon.key, size)) or atlas.add(
        (icon.key, size), lambda: glyphs.Glyph(np.asarray(icon.paint(size).convert("RGBa")), 0, 0)
    )
    left, right, bottom, top = icon.border or (0, 0, 0, 0)
    across, down = icon.pixels or size
    # Corners that do not fit shrink, and keep their shape.
    fits = icon.width / (left + right or 1e-9), icon.height / (bottom + top or 1e-9)
    scale = min(icon.border_scale, *fits)
    columns = _slices(icon.width, left, right, scale, cell.u, cell.width, across)
    rows = _slices(icon.height, top, bottom, scale, cell.v, cell.height, down)
    kind = PICTURE + _bulk(icon.width * icon.height)
    tail = (0, 0, 0, 0, *_premultiplied(icon.tint, icon.opacity), *CLEAR)
    return [
        (icon.x, icon.y, 0, kind, x0, -y1, x1, -y0, u, v, wide, tall, *tail)
        for y0, y1, v, tall in rows
        for x0, x1, u, wide in columns
    ]


def _icon_pixels(icon: Icon, zoom: float) -> tuple[int, int]:
    """The size to paint it at."""
    if icon.pixels is None:
        width, height = icon.width, icon.height
        scale = min(1.2 * zoom, _LARGEST_ICON / max(width, height, 1e-9))
    else:
        width, height = icon.pixels
        wanted = zoom * (icon.border_scale if icon.border else icon.width / width)
        scale = math.pow(2, math.ceil(2 * math.log2(max(wanted, 1e-4)) - 1e-6) / 2)
        scale = min(scale, _LARGEST_PICTURE / max(width, height))
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _slices(
    length: float, head: float, tail: float, scale: float, start: int, texels: int, pixels: int
) -> list[_Row]:
    """One way across a picture: each slice's two ends, and its start and length in the atlas."""
    ends = -length / 2, head * scale - length / 2, length / 2 - tail * scale, length / 2
    cuts = [start + each * texels / pixels for each in (0, head, pixels - tail, pixels)]
    if head or tail:
        # Stretching magnifies the half texel in which the middle blends with its neighbours.
        blend = min(0.5, (cuts[2] - cuts[1]) / 2)
        cuts[1], cuts[2] = cuts[1] + blend, cuts[2] - blend
    return [
        (ends[i], ends[i + 1], cuts[i], cuts[i + 1] - cuts[i])
        for i in range(3)
        if ends[i + 1] > ends[i]
    ]


def _text(run: TextRun, detail: Detail, atlas: GlyphAtlas) -> list[_Row]:
    if detail.exact_zoom and not run.outline:
        em = max(1.0, round(run.layout.size * detail.exact_zoom * 4) / 4)
        if em <= _TALLEST_BITMAP:
            return _hinted_text(run, detail.exact_zoom, em, atlas)
    return _scalable_text(run, detail, atlas)


def _ink(whole: TextRun, part: Run) -> _Row:
    if part.color is None or whole.one_color or whole.outline:
        return _premultiplied(whole.color, whole.opacity)
    return _premultiplied(part.color, whole.opacity * (*whole.color, 255)[3] / 255)


def _hinted_text(run: TextRun, zoom: float, em: float, atlas: GlyphAtlas) -> list[_Row]:
    """Bitmaps on whole pixels of the screen, in which the quads' corners are measured.

    Each notes the zoom that it was painted for, so that it can be stretched to suit another.
    """
    layout, cells, rows = run.layout, atlas.cells, []
    y = run.y + run.down * layout.height
    for part in layout.runs:
        if part.icon:
            continue
        font, tail = part.font, (zoom, 0, 0, 0, *_ink(run, part), *CLEAR)
        start = round((part.x - layout.align * layout.width) / layout.size * em)
        baseline = -round(part.y * zoom)
        for text, pen in glyphs.split_run(part.text, font):
            key = (text, font, em, BITMAP)
            cell = cells.get(key) or atlas.add(key, partial(glyphs.paint_bitmap, text, font, em))
            u, v, across, down, left, top = cell
            left, top = left + start + round(pen * em), top + baseline
            corners = (left, top - down, left + across, top)
            rows.append((run.x, y, 0, BITMAP, *corners, u, v, across, down, *tail))
    return rows


def _scalable_text(run: TextRun, detail: Detail, atlas: GlyphAtlas) -> list[_Row]:
    """Distance fields, which stay sharp through any turn, scale and lean."""
    layout, cells, rows = run.layout, atlas.cells, []
    size, y = layout.size, run.y + run.down * layout.height
    outline = min(run.outline, 0.9 * glyphs.FIELD_OUTSIDE * size)
    depth = (glyphs.FIELD_OUTSIDE + glyphs.FIELD_INSIDE) * size
    finest = next((em for em in _FIELD_EMS if size * detail.zoom <= 1.5 * em), _FIELD_EMS[-1])
    for part in layout.runs:
        if part.icon:
            continue
        font, pens = part.font, glyphs.split_run(part.text, part.font)
        tail = (depth, glyphs.FIELD_OUTSIDE * size, outline, 0, *_ink(run, part), *CLEAR)
        widest_em = int(glyphs.WIDEST / (part.width / size + 1))
        em = finest if len(pens) > 1 else max(min(finest, widest_em), 8)
        texel, start = size / em, part.x - layout.align * layout.width
        # The field's margin is drawn only as far as the outline needs.
        trim = max(int(glyphs.FIELD_OUTSIDE * em - (outline + detail.margin) / texel), 0)
        for text, pen in pens:
            key = (text, font, em, FIELD)
            cell = cells.get(key) or atlas.add(key, partial(glyphs.paint_field, text, font, em))
            across, down = max(cell.width - 2 * trim, 0), max(cell.height - 2 * trim, 0)
            left = start + pen * size + (cell.left + trim) * texel
            top = (cell.top - trim) * texel - part.y
            corners = (left, top - down * texel, left + across * texel, top)
            source = (cell.u + trim, cell.v + trim, across, down)
            rows.append((run.x, y, 0, FIELD, *corners, *source, *tail))
    return rows
