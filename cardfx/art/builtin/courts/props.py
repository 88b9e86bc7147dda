"""What the court holds. Each thing stands upright, gripped at the origin."""

from __future__ import annotations

from cardfx.art.builtin.courts.clothes import (
    JADE,
    NAVY,
    RUBY,
    SAPPHIRE,
    SILVER,
    STEEL,
    TEAL,
    blade,
    braid,
    cabochon,
    curl,
    gem,
)
from cardfx.art.builtin.courts.heads import FaceColors
from cardfx.art.builtin.inks import (
    BLACK,
    CREAM,
    GOLD,
    IVORY,
    OLD_GOLD,
    PALE_GOLD,
    PAPER,
    Ink,
    darker,
)
from cardfx.art.builtin.suits import emblem
from cardfx.art.geometry import arc, chain, heading, mirrored, star
from cardfx.art.pen import Pen


def hand(pen: Pen, colors: FaceColors, sleeve: Ink) -> None:
    """A hand closed round a staff, and its cuff."""
    with pen.at(scale=0.92 if colors.paint else 1.05):
        pen.fill("M7 4 L17 -1 C27 8 32 24 33 44 L8 44 C10 30 9 18 4 13", sleeve, BLACK)
        palm = "M1 -8 C7 -10 11 -5 13 0 L17 6 9 14 C6 11 3 10 0 9"
        pen.fill(palm, colors.skin, colors.line, 0.6)
        braid(pen, "M6 15.5 L20 3.5", 7, IVORY)
        for finger, reach in ((3, 0.8), (2, 0.95), (1, 1.05), (0, 1)):
            with pen.at((finger * 4.1 - 5.6) * 1j, turn=-8, wide=reach):
                knuckle = "M4 -2.1 L-5 -2.1 C-8 -2.1 -8 2.1 -5 2.1 L4 2.1"
                pen.fill(knuckle, colors.skin)
                pen.line(knuckle, colors.line, 0.55)
        thumb = "M9 -6 C7 -10 3 -13 -1 -13 C-4 -13 -4 -9.6 -1 -9 Q2 -8.4 4 -6.4"
        pen.fill(thumb, colors.skin)
        pen.line(thumb, colors.line, 0.55)


def _staff(pen: Pen, top: float, *collars: float, width: float = 2) -> None:
    blade(pen, chain(top * 1j, width + top * 1j, width + 44j, 44j))
    for y in collars:
        with pen.at(y * 1j):
            blade(pen, "M0 -2.6 L2.6 -2.6 4.6 0 2.6 2.6 0 2.6")


def sword(pen: Pen) -> None:
    blade(pen, "M0 -126 L6.4 -110 5.4 -20 0 -20", PAPER, STEEL)
    pen.brush("M0 -100 L0 -16", NAVY, 1.6)
    blade(pen, "M0 -16 L2.6 -16 2.6 14 5.4 18 0 24")
    blade(pen, "M0 -30 L6 -22 14 -22 20 -28 20 -19 15 -15 5 -15 0 -11")
    gem(pen, -20j, 9, RUBY)


def heart_sceptre(pen: Pen) -> None:
    _staff(pen, -80, -22, -46, -68, width=2.3)
    pen.fill(star(-96j, 24, 16, 16), GOLD, BLACK, 0.6)
    pen.dot(-96j, 15.5, IVORY, BLACK)
    emblem(pen, "h", -94.5j, 20, RUBY, BLACK)


def axe(pen: Pen) -> None:
    for _ in pen.both_sides():
        bit = "M2 -98 C8 -98 13 -103 15 -113 C26 -102 26 -82 15 -71 C13 -81 8 -86 2 -86"
        with pen.inside(bit, PAPER, BLACK):
            pen.fill(arc(-2 - 92j, 20), STEEL)
            for turn in (60, 75, 90, 105, 120):
                pen.line(chain(-2 - 92j, -2 - 92j + 20 * heading(turn)), NAVY, 0.5)
    _staff(pen, -108, -24, -64, -106)
    blade(pen, "M0 -126 L4 -114 0 -107")
    gem(pen, -92j, 17, RUBY)


def orb(pen: Pen) -> None:
    _staff(pen, -64, -22, -42, -58, width=2.3)
    with pen.inside(arc(-76j, 16), JADE, BLACK):
        pen.fill("M4 -94 C14 -80 10 -66 -6 -59 L20 -56 20 -94", TEAL)
        pen.brush("M-11 -80 Q-10 -86 -5 -88", IVORY, 2)
        braid(pen, "M0 -94 L0 -72", 5.5, PALE_GOLD)
        braid(pen, "M-18 -76 Q0 -69 18 -76", 6, RUBY, 7)
    emblem(pen, "c", -105j, 27, PALE_GOLD, BLACK)


def moon_wand(pen: Pen) -> None:
    _staff(pen, -84, -24, -68, -76, width=1.5)
    moon = "M0 -77 C20 -77 25 -104 8 -114 C18 -102 13 -85 0 -85"
    pen.fill(mirrored(moon), SILVER, BLACK)
    pen.fill(star(-101j, 12, 3.4, 4), PALE_GOLD, BLACK, 0.6)


def _leaf(pen: Pen, at: complex, turn: float, scale: float = 1) -> None:
    with pen.at(at, scale, turn):
        blade(pen, "M0 0 C8 -6 7 -17 0 -26", JADE, TEAL)


def rose(pen: Pen) -> None:
    pen.band("M0 24 L0 -10 C0 -36 5 -50 2 -76", 3.4, BLACK)
    pen.band("M0 24 L0 -10 C0 -36 5 -50 2 -76", 2, JADE)
    _leaf(pen, 1 - 28j, 48)
    _leaf(pen, 2 - 44j, -42, 0.9)
    _leaf(pen, 3 - 60j, 62, 0.8)
    with pen.at(2 - 88j):
        for ring, (scale, ink) in enumerate(((1, CREAM), (0.76, IVORY), (0.52, PAPER))):
            for turn in range(ring * 36, ring * 36 + 360, 72):
                with pen.at(scale=scale, turn=turn):
                    petal = "M0 0 L-11 -9 C-14 -18 -4 -20 0 -21 C4 -20 14 -18 11 -9"
                    pen.fill(petal, ink, darker(RUBY, 0.4), 0.7 / scale)
        curl(pen, 0, 5, PALE_GOLD)


def fan(pen: Pen) -> None:
    _staff(pen, -46, -20, -36, width=1.6)
    for turn in (27, -27, 18, -18, 9, -9, 0):
        with pen.at(-38j, 1 - abs(turn) / 95, turn):
            blade(pen, "M0 0 L3 -28 C9 -48 11 -68 0 -76", PAPER, CREAM)
            pen.fill(mirrored("M0 -48 C7 -54 6 -64 0 -68"), GOLD)
            pen.dot(-59j, 2.8, TEAL)
    pen.fill(mirrored("M0 -54 Q6 -54 9 -50 L2 -36 0 -36"), GOLD, BLACK)
    gem(pen, -46j, 8, RUBY)


def lily(pen: Pen) -> None:
    pen.band("M0 24 L0 -76", 3.4, BLACK)
    pen.band("M0 24 L0 -76", 2, GOLD)
    for side in pen.both_sides():
        with pen.at((-22 - side * 6) * 1j, turn=24):
            blade(pen, "M0 0 C6 -10 6 -26 0 -38")
    with pen.at(-70j):
        for turn, scale in ((62, 0.66), (31, 0.9), (0, 1.12)):
            for _ in pen.both_sides():
                with pen.at(scale=scale, turn=turn):
                    blade(pen, "M0 0 C10 -10 11 -25 0 -39", PAPER, CREAM)
        blade(pen, "M0 -10 L3 -5 9 -7 Q8 3 0 6")


def spear(pen: Pen) -> None:
    pennon = "M2 -82 C10 -86 16 -76 26 -80 L19 -69 26 -60 C16 -56 10 -66 2 -62"
    pen.fill(pennon, RUBY, BLACK)
    pen.brush("M2 -72 C8 -75 13 -69 19 -69", PALE_GOLD, 2.4)
    _staff(pen, -92, -26, -58, -87)
    blade(pen, "M0 -127 C3 -117 11 -109 11 -101 C11 -95 5 -93 2 -97 L3 -89 0 -89", PAPER, STEEL)


def arrow(pen: Pen) -> None:
    for y in (-24, -32, -40):
        with pen.at(y * 1j):
            blade(pen, "M0 -10 L9 -1 9 7 0 -2", PAPER, CREAM)
    _staff(pen, -108, -58, width=1.5)
    blade(pen, "M0 -126 L7.6 -105 0 -110", PAPER, STEEL)
    emblem(pen, "h", -82j, 30, PALE_GOLD, BLACK)
    emblem(pen, "h", -82.6j, 20, RUBY, BLACK)


def key(pen: Pen) -> None:
    pen.fill("M0 -54 L17 -54 17 -48 11 -48 11 -44 17 -44 17 -32 12 -32 12 -37 0 -37", GOLD, BLACK)
    _staff(pen, -78, -24, -62, -72, width=2.5)
    with pen.at(-97j):
        for way in (1, -1, 1j, -1j):
            pen.dot(complex(way.real * 15, way.imag * 21), 4, PALE_GOLD, BLACK)
        blade(pen, "M0 -22 L16 0 0 22")
        gem(pen, 0, 27, SAPPHIRE)


def bow(pen: Pen) -> None:
    pen.line("M17 -116 L17 44", IVORY, 0.7)
    limb = "M19 -122 C21 -108 -6 -92 -7 -58 C-7 -36 0 -24 0 -10 L0 40"
    pen.band(limb, 5.6, BLACK)
    pen.band(limb, 4.2, GOLD)
    pen.line(limb, OLD_GOLD, 0.8)
    cabochon(pen, 19 - 120j, 1.8, RUBY)
    for y in (-66, -60, -54):
        braid(pen, chain(-10.5 + y * 1j, -3 + y * 1j), 3.4, PALE_GOLD)
