"""The four suit symbols, each about 100 units tall and centred on the origin."""

from __future__ import annotations

from cardfx.art.builtin.inks import Ink
from cardfx.art.geometry import Points, mirrored, points
from cardfx.art.pen import Pen

_RIGHT_HALVES = {
    "s": "M0 -52 C8 -36 22 -25 33 -14 C41 -6 45 2 45 11 C45 24 36 32 25 32 C15 32 7 27 3.2 18 "
    "C3.6 33 8 43 18 48 L18 51 0 51",
    "h": "M0 -25 C3 -39 12 -47 24 -47 C38 -47 47 -36 47 -22 C47 -9 40 1 30 12 C19 24 7 35 0 50",
    "d": "M0 -54 C11 -35 25 -16 41 0 C25 16 11 35 0 54",
    "c": "M0 -51 C13 -51 22.5 -41.5 22.5 -29 C22.5 -21 18 -14 11 -8 C16 -11 21 -13 27 -13 "
    "C40 -13 49 -3 49 9.5 C49 22 39.5 32 27 32 C16 32 8 26 3.2 16 C3.6 33 8 43 18 48 L18 51 0 51",
}


def half_suit(suit: str) -> Points:
    """The right half of a suit's outline, from top to bottom."""
    return points(_RIGHT_HALVES[suit])


def suit_outline(suit: str) -> Points:
    """The whole outline of a suit, given as its letter."""
    return mirrored(half_suit(suit))


def emblem(
    pen: Pen, suit: str, centre: complex, height: float, ink: Ink, edge: Ink | None = None
) -> None:
    """Draw a suit as an ornament."""
    pen.fill(centre + suit_outline(suit) * (height / 100), ink, edge, 0.7)
