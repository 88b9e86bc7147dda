"""Sets text in lines, and paints it as a mask at the screen's own resolution."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from cardfx.art.text import fonts
from cardfx.art.text.line_breaking import ALIGNS, CONTROLS, advance, wrap_plain
from cardfx.art.text.shaping import visual_runs

LEADING = 1.3
"""The distance between lines, in ems."""
BASELINE = 1.0
"""From the top of a line to its baseline, in ems. It puts capitals in the line's middle."""

_LONGEST = 4000


class TextLayout(NamedTuple):
    """Lines of text in one font. Sizes are in canvas pixels."""

    lines: tuple[str, ...]
    font: str
    bold: bool
    size: float
    align: float
    width: float

    @property
    def height(self) -> float:
        return len(self.lines) * LEADING * self.size


@lru_cache(maxsize=512)
def typeset(
    text: str,
    families: tuple[str, ...],
    size: float,
    bold: bool = False,
    align: str = "center",
    wrap: float | None = None,
) -> TextLayout:
    """Break `text` at its newlines, and wherever a line would be wider than `wrap`."""
    font = fonts.find(families, bold)
    text = text[:_LONGEST].translate(CONTROLS)
    lines = text.split("\n") if wrap is None else wrap_plain(text, families, bold, wrap / size)
    width = size * max(line_width(line, font, bold) for line in lines)
    return TextLayout(tuple(lines), font, bold, size, ALIGNS[align], width)


def squeeze(
    text: str, families: tuple[str, ...], size: float, bold: bool, room: float
) -> TextLayout:
    """One line no wider than `room`: a little smaller if that is enough, or else cut short."""
    text = " ".join(text[:200].split())
    layout = typeset(text, families, size, bold, "left")
    if layout.width <= room:
        return layout
    size = max(0.8 * size, int(size * room / layout.width * 2) / 2)
    while (layout := typeset(text, families, size, bold, "left")).width > room and len(text) > 1:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return layout


@lru_cache(maxsize=4096)
def line_width(line: str, font: str, bold: bool) -> float:
    """In ems."""
    return sum(advance(piece, path) for path, piece in visual_runs(line, font, bold))


def paint(layout: TextLayout, zoom: float, largest: int) -> tuple[Image.Image, int, int]:
    """The mask, at most `largest` pixels a side, and where its top left corner is.

    That is measured rightward from the edge or middle that the lines align on, and downward from
    the top of the first line.
    """
    pixels = max(1.0, round(layout.size * zoom * 4) / 4)
    placed = []
    for number, line in enumerate(layout.lines):
        pieces = [
            (fonts.sized(path, pixels), piece)
            for path, piece in visual_runs(line, layout.font, layout.bold)
        ]
        lengths = [font.getlength(piece) for font, piece in pieces]
        x = -layout.align * sum(lengths)
        y = round((number * LEADING + BASELINE) * layout.size * zoom)
        for (font, piece), length in zip(pieces, lengths, strict=True):
            placed.append((round(x), y, font, piece, font.getbbox(piece, anchor="ls")))
            x += length
    # A clear pixel all round keeps neighbours on the sheet from bleeding in.
    left = int(min((x + box[0] for x, _, _, _, box in placed), default=0)) - 1
    top = int(min((y + box[1] for _, y, _, _, box in placed), default=0)) - 1
    right = int(max((x + box[2] for x, _, _, _, box in placed), default=0)) + 1
    bottom = int(max((y + box[3] for _, y, _, _, box in placed), default=0)) + 1
    mask = Image.new("L", (min(right - left, largest), min(bottom - top, largest)))
    draw = ImageDraw.Draw(mask)
    for x, y, font, piece, _ in placed:
        draw.text((x - left, y - top), piece, 255, font, anchor="ls")
    return mask, left, top
