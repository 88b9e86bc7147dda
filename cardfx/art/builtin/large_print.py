"""The faces for `large_indices`: a rank and suit that can be read on a phone, over one picture."""

from __future__ import annotations

from PIL import Image

from cardfx.art.builtin.aces import draw_ace
from cardfx.art.builtin.courts.frame import draw_portrait
from cardfx.art.builtin.inks import GOLD, Ink
from cardfx.art.builtin.pips import facet
from cardfx.art.builtin.stamps import stamp
from cardfx.art.geometry import points
from cardfx.art.pen import Pen, Size

# The picture's place, which steps round the suit under the rank.
_FRAME = (
    "M15 250 L15 167 22 160 68 160 78 150 78 111 85 104 228 104 235 111 235 328 228 335 22 335 "
    "15 328 15 250"
)
_PIP = 131 + 236j


def paint_large_print(rank: str, suit: str, size: Size, ink: Ink) -> Image.Image:
    """It is one way up. Its suit is beside the rank for a cascade, and under it for a fan."""
    pen = Pen(size)
    if rank in "JQK":
        draw_portrait(pen, rank, suit, ink, points(_FRAME), 135 + 206j)
    else:
        pen.band(_FRAME, 1.2, GOLD)
    if rank == "A":
        with pen.inside(_FRAME), pen.at(_PIP, 0.98):
            draw_ace(pen, suit, ink)
    card = pen.image()
    if rank not in "AJQK":
        stamp(card, suit, _PIP, 1.42, ink)
        stamp(card, suit + "/", _PIP, 1.42, facet(ink))
    # The top row ends within 0.27 of the card's height, which is what a default cascade shows.
    stamp(card, rank, 43 + 13j, 2.55, ink)
    stamp(card, suit, 198 + 52j, 0.76, ink)
    stamp(card, suit, 42 + 125j, 0.5, ink)
    return card
