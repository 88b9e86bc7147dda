"""Suits and glyphs as cached stencils, so that a number card is only a few pastes."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from cardfx.art.builtin.glyphs import glyph_outlines
from cardfx.art.builtin.inks import Ink
from cardfx.art.builtin.suits import half_suit, suit_outline
from cardfx.art.pen import HEIGHT, WIDTH, Size
from cardfx.art.time_slicing import checkpoint


@lru_cache(maxsize=256)
def _stencil(
    symbol: str, size: Size, scale: float, phase: complex
) -> tuple[Image.Image, tuple[int, int]]:
    """A symbol's coverage, and its corner, with the origin `phase` pixels off the pixel grid."""
    if symbol.endswith("/"):
        shapes = [-half_suit(symbol[0]).conj()]
    else:
        shapes = [suit_outline(symbol)] if symbol.islower() else glyph_outlines(symbol)
    across, down = scale * size[0] / WIDTH, scale * size[1] / HEIGHT
    shapes = [shape.real * across + shape.imag * down * 1j + phase for shape in shapes]
    every = np.concatenate(shapes)
    left, top = math.floor(every.real.min()), math.floor(every.imag.min())
    width, height = int(every.real.max() - left) + 1, int(every.imag.max() - top) + 1
    zoom = min(16, max(4, 360 // height))
    mask = Image.new("L", (width * zoom, height * zoom))
    draw = ImageDraw.Draw(mask)
    for shape in shapes:
        draw.polygon(((shape - complex(left, top)) * zoom).view(np.float64).tolist(), 255)
    return mask.reduce(zoom), (left, top)


def stamp(
    card: Image.Image, symbol: str, at: complex, scale: float, ink: Ink, *, turned: bool = False
) -> None:
    """Print a glyph ("K"), a suit ("s") or a suit's left half ("s/") at a point of the grid.

    `turned` prints it where a half turn of the card would take it.
    """
    checkpoint()
    x, y = round(at.real * card.width / WIDTH * 4) / 4, round(at.imag * card.height / HEIGHT)
    mask, (left, top) = _stencil(symbol, card.size, scale, complex(x % 1))
    left, top = left + math.floor(x), top + y
    if turned:
        mask = mask.transpose(Image.Transpose.ROTATE_180)
        left, top = card.width - left - mask.width, card.height - top - mask.height
    card.paste(ink, (left, top), mask)


INDEX_CORNER = 53 + 93j
"""The inner corner of the space that an index needs."""


def stamp_indices(card: Image.Image, rank: str, suit: str, ink: Ink) -> None:
    """Print the rank over the suit, in two opposite corners."""
    # It ends within 0.27 of the card's height, which is what a default cascade shows.
    for turned in (False, True):
        stamp(card, rank, 29 + 14j, 1.34, ink, turned=turned)
        stamp(card, suit, 29 + 74j, 0.27, ink, turned=turned)
