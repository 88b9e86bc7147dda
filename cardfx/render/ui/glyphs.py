"""Cuts runs of text into glyphs, and paints each as a bitmap or as a distance field."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardfx.art.text.line_breaking import advance
from cardfx.art.text.painting import glyph_mask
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
def split_run(text: str, font: str) -> tuple[tuple[str, float], ...]:
    """Each glyph's text with its pen's position, in ems.

    A run in a script whose letters join, stack or read leftward is one glyph, shaped as a whole.
    """
    if not _UNSHAPED.fullmatch(text):
        return ((text, 0.0),)
    glyphs, pen = [], 0.0
    for index, character in enumerate(text):
        if not character.isspace():
            glyphs.append((character, pen))
        pen += _advance(character, text[index + 1 : index + 2], font)
    return tuple(glyphs)


@lru_cache(maxsize=8192)
def _advance(character: str, following: str, font: str) -> float:
    """From one character's pen to the next one's, with their kerning."""
    return advance(character + following, font) - advance(following, font)


def paint_bitmap(text: str, font: str, em: float) -> Glyph:
    """`text`, hinted for `em` pixels. A clear pixel all round keeps its neighbours out."""
    mask, left, top = glyph_mask(text, font, em, widest=WIDEST - 2)
    padded = mask.crop((-1, -1, mask.width + 1, mask.height + 1))
    return Glyph(np.asarray(padded), left - 1, 1 - top)


def paint_field(text: str, font: str, em: float) -> Glyph:
    """The same as distances to its edge: 0 is `FIELD_OUTSIDE` out, and 255 `FIELD_INSIDE` in."""
    bitmap = paint_bitmap(text, font, em)
    outside, inside = FIELD_OUTSIDE * em, FIELD_INSIDE * em
    margin = int(outside)
    cover = (np.pad(bitmap.pixels, margin) / 255).astype(np.float32)
    # Where the edge runs through a pixel, its coverage says more than its neighbours do.
    on_edge = np.abs(cover - 0.5) < 0.49
    depth = np.where(on_edge, cover - 0.5, signed_distances(cover, margin + 1, by_area))
    levels = np.clip((depth + outside) / (outside + inside), 0, 1) * 255 + 0.5
    return Glyph(levels.astype(np.uint8), bitmap.left - margin, bitmap.top + margin)
