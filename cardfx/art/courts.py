"""The court cards."""

from __future__ import annotations

from PIL import Image

from cardfx.art.inks import GOLD, Ink
from cardfx.art.pen import Pen, Size
from cardfx.art.suits import emblem


def paint_court(rank: str, suit: str, size: Size, ink: Ink, large: bool) -> Image.Image:
    """A court card, without its indices."""
    pen = Pen(size, 0.51)
    pen.line("M60 180 L60 30 190 30 190 180", GOLD, 2)
    emblem(pen, suit, 125 + 105j, 90, ink)
    return pen.double_headed()


def paint_joker(red: bool, size: Size) -> Image.Image:
    """A joker."""
    return paint_court("J", "d", size, (200, 26, 44) if red else (24, 24, 34), False)
