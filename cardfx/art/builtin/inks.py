"""The deck's printing inks."""

from __future__ import annotations

from functools import lru_cache

Ink = tuple[int, int, int]

PAPER: Ink = (252, 249, 241)
IVORY: Ink = (246, 236, 212)
CREAM: Ink = (226, 208, 172)
BLACK: Ink = (24, 24, 34)
RED: Ink = (200, 26, 44)
BLUE: Ink = (20, 88, 190)
GREEN: Ink = (14, 122, 66)

# The three golds are foil: the pen lays a sheen over them.
GOLD: Ink = (216, 172, 84)
PALE_GOLD: Ink = (240, 212, 142)
OLD_GOLD: Ink = (166, 120, 50)
FOILS = (GOLD, PALE_GOLD, OLD_GOLD)


@lru_cache(maxsize=512)
def mix(first: Ink, second: Ink, amount: float) -> Ink:
    """The ink that lies `amount` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(first, second, strict=True))
    return red, green, blue


def darker(ink: Ink, amount: float = 0.25) -> Ink:
    """The ink in shadow."""
    return mix(ink, (10, 4, 18), amount)


def lighter(ink: Ink, amount: float = 0.2) -> Ink:
    """The ink in warm light."""
    return mix(ink, (255, 246, 230), amount)


def suit_ink(suit: str, four_color: bool) -> Ink:
    """The ink of a suit, given as its letter."""
    if four_color and suit in "dc":
        return BLUE if suit == "d" else GREEN
    return RED if suit in "hd" else BLACK
