"""Sets rich text in lines as positioned runs, shrinks it to fit a box, and paints it."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from cardfx.art.text import fonts, shaping
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.art.text.line_breaking import (
    ALIGNS,
    ICON_SIDE,
    WORD_PATTERN,
    Word,
    advance,
    break_lines,
    paragraphs_of,
    trimmed,
    word_width,
)
from cardfx.art.text.rich_text import RGBA, Span, merged
from cardfx.art.time_slicing import checkpoint

MIDDLE = 0.35
"""From the baseline up to the middle of capitals and digits, in ems."""

_SHRINK_STEP = 0.96


class Run(NamedTuple):
    """Text in one font and colour, or one icon. `y` is its baseline, down from the layout's top."""

    text: str
    x: float
    y: float
    width: float
    size: float
    font: str
    """The font's file."""
    bold: bool
    color: RGBA | None
    """`None` for the colour of the text as a whole."""
    icon: bool


class RichLayout(NamedTuple):
    """Lines of rich text, which fill a box of `width` and `height` from its top left corner."""

    runs: tuple[Run, ...]
    width: float
    height: float
    size: float
    lines: int
    cut: bool = False
    """Whether `fit` had to leave out its end."""


def icon_box(run: Run) -> tuple[float, float, float]:
    """The left, the top and the side of an icon's square."""
    return run.x, run.y - (MIDDLE + ICON_SIDE / 2) * run.size, ICON_SIDE * run.size


@lru_cache(maxsize=512)
def typeset(
    spans: tuple[Span, ...],
    families: tuple[str, ...],
    size: float,
    *,
    bold: bool = False,
    italic: bool = False,
    align: str = "center",
    wrap: float | None = None,
    leading: float = 1.3,
) -> RichLayout:
    """Break `spans` at their newlines, and wherever a line would be wider than `wrap`."""
    paragraphs = paragraphs_of(spans, bold, italic)
    lines = break_lines(paragraphs, families, math.inf if wrap is None else wrap / size)
    return _placed(lines, families, size, align, leading)


@lru_cache(maxsize=512)
def fit(
    spans: tuple[Span, ...],
    families: tuple[str, ...],
    size: float,
    room: tuple[float, float],
    *,
    bold: bool = False,
    italic: bool = False,
    align: str = "center",
    leading: float = 1.3,
    smallest: float = 4.0,
) -> RichLayout:
    """The largest layout, up to `size`, that fits `room`. Below `smallest` it is cut short."""
    width, height = room
    paragraphs = paragraphs_of(spans, bold, italic)
    longest = max(
        (word_width(trimmed(w), families) for words in paragraphs for w in words), default=0
    )
    # Shrink to keep a long word whole, but not so far that breaking it would read better.
    if 0.6 * size * longest <= width < size * longest:
        size = 0.999 * width / longest
    size = min(size, height / leading)
    smallest = min(size, smallest)
    while True:
        lines = break_lines(paragraphs, families, width / size)
        most = max(1, int(height / (size * leading) + 1e-6))
        if len(lines) <= most:
            break
        if size <= smallest:
            last = break_lines([list(lines[most - 1])], families, width / size - 1)[0]
            kept = [*lines[: most - 1], [*last, (Span("…", bold, italic),)]]
            return _placed(kept, families, size, align, leading)._replace(cut=True)
        size = max(smallest, size * (_SHRINK_STEP if len(lines) < 3 * most else 0.75))
    # Narrow centred lines as far as adds none, so that no word is left alone on the last.
    if align == "center" and len(paragraphs) < len(lines) <= 12:
        for share in (0.92, 0.84, 0.76, 0.68, 0.6):
            if share * width / size < longest:
                break
            if len(narrower := break_lines(paragraphs, families, share * width / size)) > len(
                lines
            ):
                break
            lines = narrower
    return _placed(lines, families, size, align, leading)


def paint(
    layout: RichLayout,
    zoom: float,
    color: RGBA,
    *,
    icons: Icons = BUILTIN_ICONS,
    outline: float = 0.0,
    outline_color: RGBA = (0, 0, 0, 255),
) -> tuple[Image.Image, int, int]:
    """An RGBA picture of it, and where its top left corner is, in pixels from the layout's."""
    # Small type is drawn enlarged, as hinting would distort its spacing and weight.
    over = 1 if layout.size * zoom >= 40 else 2 if layout.size * zoom >= 10 else 3
    pad = math.ceil((0.4 * layout.size + outline) * zoom) + 1
    size = math.ceil(layout.width * zoom) + 2 * pad, math.ceil(layout.height * zoom) + 2 * pad
    masks: dict[RGBA | None, Image.Image] = {}
    stroke = round(outline * zoom * over * 2) / 2
    pixels = max(1.0, round(layout.size * zoom * over * 8) / 8)
    for edge in (True, False) if stroke else (False,):
        for run in layout.runs:
            if run.icon:
                continue
            checkpoint()
            ink = None if edge else run.color or color
            if ink not in masks:
                masks[ink] = Image.new("L", (size[0] * over, size[1] * over))
            at = round((run.x * zoom + pad) * over), round((run.y * zoom + pad) * over)
            mask, left, top = _glyphs(run.text, run.font, pixels, stroke if edge else 0)
            masks[ink].paste(255, (at[0] + left, at[1] + top), mask)
    image = Image.new("RGBA", size)
    for ink, mask in masks.items():
        red, green, blue, alpha = ink or outline_color
        layer = Image.new("RGBA", size, (red, green, blue, 0))
        mask = mask.reduce(over)
        layer.putalpha(mask if alpha == 255 else mask.point([v * alpha // 255 for v in range(256)]))
        image.alpha_composite(layer)
    for run in layout.runs:
        if run.icon:
            left, top, side = (round(length * zoom) for length in icon_box(run))
            image.alpha_composite(icons.image(run.text, max(1, side)), (left + pad, top + pad))
    return image, -pad, -pad


def _glyphs(text: str, font: str, pixels: float, stroke: float) -> tuple[Image.Image, int, int]:
    """A mask of the text, and its corner from the start of its baseline. Short ones are kept."""
    return (_kept_glyphs if len(text) * pixels**2 < 40_000 else _draw)(text, font, pixels, stroke)


def _draw(text: str, font: str, pixels: float, stroke: float) -> tuple[Image.Image, int, int]:
    # The margin holds any overhang; asking the font for its bounds would take as long as drawing.
    margin = math.ceil(0.5 * pixels + stroke)
    baseline = margin + math.ceil(pixels)
    width = math.ceil(advance(text, font) * pixels * 1.1) + 2 * margin
    mask = Image.new("L", (width, baseline + margin + math.ceil(0.2 * pixels)))
    face = fonts.sized(font, pixels)
    ImageDraw.Draw(mask).text((margin, baseline), text, 255, face, "ls", stroke_width=stroke)
    left, top, _, _ = box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), left - margin, top - baseline


_kept_glyphs = lru_cache(maxsize=256)(_draw)


def _placed(
    lines: list[list[Word]], families: tuple[str, ...], size: float, align: str, leading: float
) -> RichLayout:
    rows = [_line_runs(line, families, size) for line in lines]
    widths = [sum(run.width for run in row) for row in rows]
    width = max(widths)
    runs = []
    for number, (row, row_width) in enumerate(zip(rows, widths, strict=True)):
        x, y = ALIGNS[align] * (width - row_width), ((number + 0.5) * leading + MIDDLE) * size
        for run in row:
            if run.text.strip():
                runs.append(run._replace(x=x, y=y))
            x += run.width
    return RichLayout(tuple(runs), width, len(lines) * leading * size, size, len(lines))


def _line_runs(line: list[Word], families: tuple[str, ...], size: float) -> list[Run]:
    """One line's runs from left to right, not yet placed."""
    spans = merged(trimmed(tuple(span for word in line for span in word)))
    runs: list[Run] = []
    for text, bold, italic, color, icon in _in_reading_order(spans):
        if icon:
            runs.append(Run(text, 0, 0, ICON_SIDE * size, size, "", bold, color, True))
            continue
        for font, piece in shaping.visual_runs(text, fonts.find(families, bold, italic), bold):
            # Latin text goes word by word, so that common words are drawn only once.
            for part in WORD_PATTERN.findall(piece) if piece.isascii() else [piece]:
                width = advance(part, font) * size
                runs.append(Run(part, 0, 0, width, size, font, bold, color, False))
    return runs


def _in_reading_order(spans: Sequence[Span]) -> Sequence[Span]:
    """Where Hebrew or Arabic changes style, its spans go from right to left."""
    if len(spans) < 2 or not any(shaping.has_rtl(span.text) for span in spans):
        return spans
    # The spaces at a span's ends would otherwise stay on the wrong side of it.
    spans = [
        span._replace(text=part)
        for span in spans
        for part in re.split(r"(^ +| +$)", span.text)
        if part
    ]
    own = [
        shaping.has_rtl(span.text) if not span.icon and any(map(str.isalpha, span.text)) else None
        for span in spans
    ]
    line_is_rtl = next((rtl for rtl in own if rtl is not None), False)
    return [spans[at] for at, _ in shaping.visual_order(own, line_is_rtl)]
