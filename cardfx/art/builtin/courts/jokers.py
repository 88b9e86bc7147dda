"""The two jokers: a jester in cap and bells, who juggles the suits."""

from __future__ import annotations

from PIL import Image

from cardfx.art.builtin.courts.clothes import JET, NAVY, RUBY, SAPPHIRE, blade, braid, gem
from cardfx.art.builtin.courts.heads import FAIR, FaceColors, full_face
from cardfx.art.builtin.inks import (
    BLACK,
    CREAM,
    GOLD,
    IVORY,
    PALE_GOLD,
    PAPER,
    RED,
    Ink,
    darker,
    mix,
)
from cardfx.art.builtin.pips import stock
from cardfx.art.builtin.stamps import stamp
from cardfx.art.builtin.suits import emblem
from cardfx.art.geometry import arc, chain, heading, star
from cardfx.art.pen import CENTRE, Pen, Size


def paint_joker(red: bool, size: Size) -> Image.Image:
    """The red joker, or the black."""
    bright, deep = (RUBY, (112, 16, 36)) if red else (SAPPHIRE, NAVY)
    pen = Pen(size)
    with pen.at(CENTRE):
        for step in range(72):
            way = heading(step * 5)
            reach = (92 + 56 * abs(way.imag) ** 6) * (1, 0.92)[step % 2]
            pen.fill(chain(60, 80 + 1.2j, reach, 80 - 1.2j) * way, GOLD)
        pen.dot(0, 80, PAPER, GOLD)
        pen.dot(0, 77, darker(deep, 0.55) if red else JET)
        pen.beads(arc(0, 72), 61, 0.9, GOLD)
        with pen.at(6j, 1.3, 7 if red else -7, wide=1 if red else -1):
            _ruff(pen, bright)
            _face(pen, deep)
            _cap(pen, bright, deep)
        for x, y, suit in ((-51, 104, "s"), (-18, 118, "h"), (18, 118, "c"), (51, 104, "d")):
            pen.dot(complex(x, y), 13, PAPER, GOLD)
            emblem(pen, suit, complex(x, y), 16, RED if suit in "hd" else BLACK)
    card = pen.image(stock(size))
    for turned in (False, True):
        for i, letter in enumerate("JOKER"):
            stamp(card, letter, complex(23, 15 + i * 25), 0.7, RED if red else BLACK, turned=turned)
    return card


def _bell(pen: Pen, at: complex, radius: float) -> None:
    pen.dot(at, radius, GOLD, BLACK)
    pen.dot(at - radius * (0.3 + 0.3j), radius * 0.35, PAPER)
    pen.line(at + chain(0.25j, 1j) * radius, BLACK, 0.8)


def _ruff(pen: Pen, bright: Ink) -> None:
    for turn in (75, -75, 50, -50, 25, -25, 0):
        with pen.at(20j, turn=180 + turn):
            cloth = (bright, darker(bright)) if turn % 50 else (PALE_GOLD, GOLD)
            blade(pen, "M0 -41 Q3 -32 8.6 -26 L3 0 0 0", *cloth)
        _bell(pen, 20j + 43 * heading(180 + turn), 2.8)
    for turn in range(-90, 91, 18):
        with pen.at(22j, turn=180 + turn):
            blade(pen, "M0 -24 Q4 -24 4 -20 L1 0 0 0", PAPER, CREAM)


def _face(pen: Pen, deep: Ink) -> None:
    colors = FaceColors(FAIR, BLACK, (50, 120, 100), GOLD)
    full_face(pen, colors)
    for _ in pen.both_sides():
        # One outline, which runs in along a slit and round the eye hole.
        mask = (
            "M0 -5 C6 -10 16 -8 27 -12 C26 2 20 8.6 12 8 C6 7.6 4 3 0 3 L0 1 3.4 1.2 "
            "C8 5 15 4.6 18.6 -2 C14 -5.6 6 -5.4 3.4 1.2 L0 1"
        )
        pen.fill(mask, deep)
        pen.line("M0 -5 C6 -10 16 -8 27 -12 C26 2 20 8.6 12 8 C6 7.6 4 3 0 3", GOLD, 0.9)
        pen.brush("M5 22 Q8.6 21 10 18", colors.line, 0.8)
        pen.brush("M8.6 17 Q10.8 17.4 11.4 19.6", colors.shade, 0.8)


def _cap(pen: Pen, bright: Ink, deep: Ink) -> None:
    peak = "M-14 -22 C-20 -50 -6 -78 22 -76 C30 -75 34 -70 35 -65 C14 -72 8 -48 14 -22"
    with pen.inside(peak, IVORY, BLACK):
        for y in range(-84, -20, 10):
            pen.band(chain(-24 + y * 1j, 40 + (y + 26) * 1j), 4.6, GOLD)
    _bell(pen, 36 - 62j, 4.4)
    for side in pen.both_sides():
        cloth = bright if side == 1 else mix(bright, deep, 0.4)
        horn = "M0 -18 C2 -46 30 -58 48 -40 C55 -32 57 -22 55 -12 C48 -32 30 -32 23 -4"
        with pen.inside(horn, cloth, BLACK):
            pen.fill("M12 -14 C20 -42 50 -46 55 -12 L24 0", darker(cloth))
            pen.brush("M11 -14 C20 -42 50 -46 55 -12", PALE_GOLD, 1.2)
            for at in (13 - 34j, 24 - 42.4j, 37 - 42.4j):
                pen.fill(star(at, 3, 0.9, 4), PALE_GOLD)
        _bell(pen, 55 - 8j, 4.4)
    for _ in pen.both_sides():
        braid(pen, "M0 -15 Q12 -24 24 -10", 6, deep, 6)
    gem(pen, -17j, 14, PALE_GOLD)
