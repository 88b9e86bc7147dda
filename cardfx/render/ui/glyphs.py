"""Cuts lines of text into glyphs, and paints each as a bitmap or as a distance field."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardfx.art.text.text_layout import BASELINE, TextLayout, line_width, paint
from cardfx.render.distance_transform import by_area, signed_distances

FIELD_OUTSIDE, FIELD_INSIDE = 0.25, 0.0625
"""How far a distance field reaches from a glyph's edge, in ems. It bounds an outline's width."""

WIDEST = 2000
"""The most pixels on a side of one glyph."""

# What looks the same whatever stands beside it: Latin, Greek, Cyrillic, symbols, CJK and emoji.
_UNSHAPED = re.compile(
    "[\0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u058f\u1e00-\u200a\u2010-\u2027\u202f-\u205f"
    "\u2070-\u20cf\u2100-\u2bff\u3000-\u3029\u3030-\u3098\u309b-\u9fff\uac00-\ud7a3"
    "\uff00-\uffef\U0001f000-\U0001f0ff\U0001f300-\U0001f3fa\U0001f400-\U0001faff]*"
)


class Glyph(NamedTuple):
    """A painted glyph. `left` and `top` go from the pen to its corner, in pixels with y up."""

    pixels: NDArray[np.uint8]
    left: int
    top: int


@lru_cache(maxsize=1024)
def split_line(line: str, font: str, bold: bool) -> tuple[tuple[tuple[str, float], ...], float]:
    """Each glyph's text with its pen's position, and the line's width, in ems.

    A line in a script whose letters join, stack or run leftward is one glyph, shaped as a whole.
    """
    if not _UNSHAPED.fullmatch(line):
        return ((line, 0.0),), line_width(line, font, bold)
    glyphs, pen = [], 0.0
    for index, character in enumerate(line):
        if not character.isspace():
            glyphs.append((character, pen))
        pen += _advance(character, line[index + 1 : index + 2], font, bold)
    return tuple(glyphs), pen


@lru_cache(maxsize=8192)
def _advance(character: str, following: str, font: str, bold: bool) -> float:
    """From one character's pen to the next one's, with their kerning."""
    return line_width(character + following, font, bold) - line_width(following, font, bold)


def paint_bitmap(layout: TextLayout, text: str, em: float) -> Glyph:
    """`text` in the layout's font, hinted for `em` pixels."""
    mask, left, top = paint(layout._replace(lines=(text,), align=0.0, size=em), 1.0, WIDEST)
    return Glyph(np.asarray(mask), left, round(BASELINE * em) - top)


def paint_field(layout: TextLayout, text: str, em: float) -> Glyph:
    """The same as distances to its edge: 0 is `FIELD_OUTSIDE` out, and 255 `FIELD_INSIDE` in."""
    bitmap = paint_bitmap(layout, text, em)
    outside, inside = FIELD_OUTSIDE * em, FIELD_INSIDE * em
    margin = int(outside)
    cover = (np.pad(bitmap.pixels, margin) / 255).astype(np.float32)
    # Where the edge runs through a pixel, its coverage says more than its neighbours do.
    on_edge = np.abs(cover - 0.5) < 0.49
    depth = np.where(on_edge, cover - 0.5, signed_distances(cover, margin + 1, by_area))
    levels = np.clip((depth + outside) / (outside + inside), 0, 1) * 255 + 0.5
    return Glyph(levels.astype(np.uint8), bitmap.left - margin, bitmap.top + margin)
