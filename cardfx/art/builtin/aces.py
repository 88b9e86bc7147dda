"""The aces: one great pip in a burst of gold, and the ornate ace of spades."""

from __future__ import annotations

from PIL import Image

from cardfx.art.builtin.inks import BLACK, GOLD, OLD_GOLD, PALE_GOLD, PAPER, Ink
from cardfx.art.builtin.pips import facet, stock
from cardfx.art.builtin.suits import half_suit, suit_outline
from cardfx.art.geometry import arc, chain, heading, mirrored, star
from cardfx.art.pen import CENTRE, Pen, Size

_INLAY = "M0 -42 C8 -29 20 -21 30 -11 C37 -4 41 3 41 11 C41 21.5 34 28 25 28 C14 28 6 21 0 7"


def paint_ace(suit: str, size: Size, ink: Ink) -> Image.Image:
    """An ace, without its indices."""
    pen = Pen(size)
    with pen.at(CENTRE):
        draw_ace(pen, suit, ink)
    return pen.image(stock(size))


def draw_ace(pen: Pen, suit: str, ink: Ink) -> None:
    """An ace's great pip, about the pen's origin."""
    if suit == "s":
        _ornate_spade(pen)
    else:
        _burst(pen, suit, ink)


def _burst(pen: Pen, suit: str, ink: Ink) -> None:
    for step in range(48):
        way = heading(step * 7.5)
        reach = 104 if step % 24 == 0 else 88 if step % 6 == 0 else 80 if step % 2 == 0 else 75
        pen.fill(chain(68 + 1.1j, reach, 68 - 1.1j) * way, GOLD)
    pen.line(arc(0, 65), GOLD, 1.4)
    pen.line(arc(0, 61.5), GOLD, 0.6)
    centre = {"h": 4j, "d": 0j, "c": -4j}[suit]
    pen.fill(centre + suit_outline(suit) * 0.9, ink)
    pen.fill(centre - half_suit(suit).conj() * 0.9, facet(ink))


def _ornate_spade(pen: Pen) -> None:
    for step in range(72):
        way = heading(step * 5)
        reach = (100 + 34 * abs(way.imag) ** 5) * (1, 0.86, 0.93, 0.86)[step % 4]
        pen.fill(chain(20, 70 + 1.2j, reach, 70 - 1.2j) * way, GOLD)
    with pen.at(-6j, 1.66):
        outline = suit_outline("s")
        for ink, width in ((PAPER, 9.0), (GOLD, 4.6), (PAPER, 2.8)):
            # A ruled line gapes at sharp corners, so dots round them off.
            pen.line(outline, ink, width)
            for corner in (-52j, 18 + 48j, 18 + 51j, -18 + 51j, -18 + 48j):
                pen.dot(corner, width / 2, ink)
        pen.fill(outline, BLACK)
        with pen.inside(mirrored(_INLAY), edge=GOLD, width=0.9):
            for step in range(-13, 14):
                pen.line(chain(3j, 3j + 50 * heading(step * 7)), OLD_GOLD, 0.4)
            for radius in (27, 33):
                pen.line(arc(3j, radius, -60, 60), GOLD, 0.5)
            for _ in pen.both_sides():
                pen.dot(26 + 12.6j, 13, BLACK, GOLD)
                for turn in range(0, 360, 30):
                    with pen.at(26 + 12.6j, 0.8, turn):
                        pen.fill(mirrored("M0 -3.4 L2.1 -10.4 Q1.9 -13 0 -14"), GOLD)
                pen.dot(26 + 12.6j, 1.8, PALE_GOLD)
        for turn, length in ((72, 0.5), (48, 0.68), (24, 0.86), (0, 1.12)):
            for _ in pen.both_sides():
                with pen.at(9j, length, turn):
                    petal = "M0 0 C3 -9 7 -18 6 -25 C5.4 -30 2 -34 0 -38"
                    pen.fill(mirrored(petal), PALE_GOLD, BLACK, 1.1)
                    pen.fill(petal, GOLD)
                    pen.brush("M0 -4 L0 -29", BLACK, 0.9)
        pen.fill(star(9j, 7, 3.6, 4), PALE_GOLD, BLACK)
        pen.dot(9j, 1.7, BLACK)
        pen.fill(mirrored("M0 29 C1 38 4 44 10 47.6 L0 47.6"), GOLD)
        pen.brush("M0 34 L0 48", BLACK, 1)
