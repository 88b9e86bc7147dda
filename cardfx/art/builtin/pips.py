"""The number cards, from two to ten."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from cardfx.art.builtin.inks import BLACK, GOLD, Ink, mix
from cardfx.art.builtin.stamps import stamp
from cardfx.art.pen import CENTRE, Pen, Size

# Pips as column + row * 1j, each from -1 to 1: first those that are repeated upside down, then
# those printed once.
_CORNERS = (-1 - 1j, 1 - 1j)
_FOUR_ROWS = (*_CORNERS, -1 - 1j / 3, 1 - 1j / 3)
_LAYOUTS: dict[str, tuple[tuple[complex, ...], tuple[complex, ...]]] = {
    "2": ((-1j,), ()),
    "3": ((-1j,), (0,)),
    "4": (_CORNERS, ()),
    "5": (_CORNERS, (0,)),
    "6": (_CORNERS, (-1, 1)),
    "7": (_CORNERS, (-1, 1, -0.5j)),
    "8": ((*_CORNERS, -0.5j), (-1, 1)),
    "9": (_FOUR_ROWS, (0,)),
    "T": ((*_FOUR_ROWS, -2j / 3), ()),
}


def facet(ink: Ink) -> Ink:
    """The ink of the lit half of a pip."""
    return mix(ink, (120, 128, 170), 0.2) if ink == BLACK else mix(ink, (255, 170, 150), 0.13)


def _bracket(pen: Pen) -> None:
    """Rule the gold bracket in the corner that has no index."""
    pen.band("M168 13 L227 13 227 23 237 23 237 96", 1, GOLD)
    pen.line("M192 18 L232 18 232 68", GOLD, 0.7)
    pen.fill("M160 13 L164 10.6 168 13 164 15.4", GOLD)
    pen.fill("M237 96 L239.4 100 237 104 234.6 100", GOLD)


@lru_cache(maxsize=4)
def stock(size: Size) -> Image.Image:
    """A blank card with its two brackets. It is shared, so paint on a copy."""
    pen = Pen(size, 0.32)
    _bracket(pen)
    return pen.double_headed()


def paint_pips(rank: str, suit: str, size: Size, ink: Ink) -> Image.Image:
    """A number card, without its indices."""
    card = stock(size).copy()
    across, down, scale = 45, 107, 0.49
    paired, single = _LAYOUTS[rank]
    pips = [(pip, False) for pip in paired + single] + [(pip, True) for pip in paired]
    for pip, turned in pips:
        at = CENTRE + complex(pip.real * across, pip.imag * down)
        stamp(card, suit, at, scale, ink, turned=turned)
        stamp(card, suit + "/", at, scale, facet(ink), turned=turned)
    return card
