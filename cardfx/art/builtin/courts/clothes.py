"""What the court has in common: hair, cloth, fur and jewels, on the grid of `faces`."""

from __future__ import annotations

from collections.abc import Callable

from cardfx.art.builtin.inks import (
    BLACK,
    CREAM,
    GOLD,
    IVORY,
    PALE_GOLD,
    PAPER,
    Ink,
    darker,
    lighter,
    mix,
)
from cardfx.art.geometry import Shape, arc, chain, mirrored, points, spaced, star
from cardfx.art.pen import Pen

JET: Ink = (30, 28, 42)
SILVER: Ink = (226, 228, 232)
STEEL: Ink = (150, 164, 188)
AUBURN: Ink = (112, 50, 30)
COPPER: Ink = (196, 88, 38)
BLOND: Ink = (236, 190, 100)

RUBY: Ink = (200, 34, 50)
SAPPHIRE: Ink = (44, 96, 178)
NAVY: Ink = (24, 40, 84)
JADE: Ink = (34, 146, 122)
TEAL: Ink = (14, 92, 98)
PLUM: Ink = (84, 28, 72)

SHOULDERS = "M0 44 L12 43 C24 48 44 47 57 53 C70 59 76 80 80 112 L0 112"

Weave = Callable[[Pen, Ink], None]


def locks(pen: Pen, outline: Shape, ink: Ink, first: Shape, last: Shape, count: int) -> None:
    """A mass of hair, combed in strands that blend from one guide line to another."""
    strand = mix(ink, STEEL, 0.45) if ink == JET else darker(ink, 0.3)
    sheen = PAPER if min(ink) > 80 else (255, 190, 110)
    start, end = spaced(first, 22), spaced(last, 22)
    with pen.inside(outline, ink, darker(ink, 0.7), 0.7):
        for i in range(count):
            if ink != JET and i % 3 == 1:
                pen.brush(
                    start + (end - start) * ((i + 0.5) / (count - 1)), mix(ink, sheen, 0.3), 1.8
                )
            pen.line(start + (end - start) * (i / (count - 1)), strand, 0.6)


def curl(pen: Pen, at: complex, radius: float, ink: Ink) -> None:
    """A ringlet, seen end on."""
    strand = mix(ink, STEEL, 0.55) if ink == JET else darker(ink, 0.5)
    pen.dot(at, radius, ink, strand)
    spiral = "M-1 0 C-0.9 -0.8 0.6 -0.9 0.6 0 C0.6 0.6 -0.4 0.6 -0.35 0 Q-0.2 -0.3 0.1 -0.1"
    pen.line(at + points(spiral) * radius, strand, 0.6)


def moustache(pen: Pen, at: complex, ink: Ink, half: str) -> None:
    """A moustache, from its right half."""
    with pen.at(at):
        for _ in pen.both_sides():
            pen.fill(half, ink, darker(ink, 0.65), 0.6)


def gem(pen: Pen, at: complex, height: float, ink: Ink) -> None:
    """A lozenge-cut stone."""
    cut = at + chain(-0.5j, 0.34, 0.5j, -0.34) * height
    pen.fill(cut, ink, BLACK, 0.6)
    pen.fill(at + chain(-0.38j, 0, -0.25) * height, lighter(ink, 0.5))


def cabochon(pen: Pen, at: complex, radius: float, ink: Ink) -> None:
    """A round stone in a gold setting."""
    pen.dot(at, radius + 1.6, PALE_GOLD, BLACK)
    pen.dot(at, radius, ink, BLACK)
    pen.dot(at - radius * (0.3 + 0.35j), radius * 0.26, lighter(ink, 0.7))


def blade(pen: Pen, half: Shape, lit: Ink = PALE_GOLD, shaded: Ink = GOLD) -> None:
    """A symmetrical shape with a ridge down its middle, from its right half."""
    outline = mirrored(half)
    pen.fill(outline, lit)
    pen.fill(half, shaded)
    pen.line(outline, BLACK, 0.7)


def braid(pen: Pen, line: Shape, width: float, ink: Ink, studs: int = 0) -> None:
    """A band of trim with gold edges, and that many studs."""
    pen.band(line, width + 1.2, BLACK)
    pen.band(line, width, GOLD)
    pen.band(line, width - 3, ink)
    if studs:
        pen.beads(line, studs, min(1.4, width / 6), PALE_GOLD)


def pearls(pen: Pen, line: Shape, count: int, radius: float = 1.9) -> None:
    """A string of pearls."""
    pen.beads(line, count, radius, PAPER, darker(CREAM, 0.5))


def ermine(pen: Pen, outline: Shape, *tails: complex) -> None:
    """White fur with black tails."""
    with pen.inside(outline, IVORY, BLACK):
        pen.line(outline, CREAM, 4)
        for tail in tails:
            pen.fill(tail + mirrored("M0 -3 Q0.6 0 2.2 3.4 L0.7 2.6 0 4.6"), BLACK)
            pen.dot(tail - 4j, 0.8, BLACK)


def robe(pen: Pen, ink: Ink, weave: Weave, half: str = SHOULDERS) -> None:
    """Patterned cloth over both shoulders."""
    for side in pen.both_sides():
        cloth = darker(ink, 0.14) if side == 1 else ink
        with pen.inside(half, cloth, BLACK):
            weave(pen, cloth)
            pen.line(points(half)[1:-1], GOLD, 3.4)


def chevrons(pen: Pen, ink: Ink) -> None:
    """Rows of zigzags."""
    zigzag = chain(*(complex(x * 9, x % 2 * 8) for x in range(10)))
    for y in range(42, 104, 12):
        pen.line(zigzag + y * 1j, GOLD, 1.5)
        pen.line(zigzag + (y + 4) * 1j, mix(ink, GOLD, 0.5), 0.6)


def scales(pen: Pen, ink: Ink) -> None:
    """Overlapping scallops."""
    for row in range(8):
        for x in range(6 + row % 2 * 6, 84, 12):
            at = complex(x, 46 + row * 7)
            pen.line(arc(at, 6, 90, 270), GOLD, 0.9)
            pen.dot(at + 2.4j, 1, mix(ink, PALE_GOLD, 0.7))


def pleats(pen: Pen, ink: Ink) -> None:
    """Stripes that spread from the waist."""
    for x in range(10, 150, 13):
        pen.fill(chain(132j, x + 40j, x + 5 + 40j), darker(ink, 0.28))
        pen.line(chain(132j, x + 40j), GOLD, 0.9)


def harlequin(pen: Pen, ink: Ink) -> None:
    """Lozenges in two tones."""
    cell = chain(-9j, 6.5, 9j, -6.5)
    for y in range(48, 112, 18):
        for x in range(0, 84, 13):
            pen.fill(complex(x, y) + cell, darker(ink, 0.45), GOLD, 0.7)


def spangles(pen: Pen, ink: Ink) -> None:
    """A field of stars."""
    for row in range(6):
        for x in range(14 + row % 2 * 8, 84, 16):
            pen.fill(star(complex(x, 54 + row * 9), 4, 1.1, 4), GOLD)
            pen.dot(complex(x + 8, 54 + row * 9), 0.8, mix(ink, GOLD, 0.6))
