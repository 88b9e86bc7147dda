"""The card backs: gold line work on a coloured ground, the same either way up."""

from __future__ import annotations

import numpy as np
from PIL import Image

from cardfx.art.builtin.inks import GOLD, OLD_GOLD, PALE_GOLD, Ink, darker, lighter, mix
from cardfx.art.geometry import Points, arc, chain, heading, mirrored, star
from cardfx.art.pen import CENTRE, Pen, Size


def paint_back(pattern: str, size: Size, ground: Ink) -> Image.Image:
    """A back in one of the theme's patterns."""
    pen = Pen(size, 0.51)
    with pen.at(CENTRE):
        pen.fill(mirrored("M0 -164 L106 -164 Q114 -164 114 -156 L114 9"), darker(ground, 0.3))
        with pen.inside(_stepped(103, 153), ground):
            {"sunburst": _sunburst, "fans": _fans, "lattice": _lattice}[pattern](pen, ground)
        pen.band(_stepped(103, 153), 0.8, GOLD)
        pen.band(_stepped(107.5, 157.5), 1.6, GOLD)
        for _ in pen.both_sides():
            pen.fill(star(105.5 - 155.5j, 4.6, 1.8, 4), PALE_GOLD)
    return pen.double_headed()


def _stepped(x: float, y: float) -> Points:
    corner = chain(-14, -14 + 7j, -7 + 7j, -7 + 14j, 14j) + complex(x, -y)
    return np.concatenate([chain(-x + 9j), -corner[::-1].conj(), corner, chain(x + 9j)])


def _rosette(pen: Pen, ground: Ink, radius: float) -> None:
    with pen.at(scale=radius / 50):
        pen.dot(0, 50, darker(ground, 0.45))
        pen.line(arc(0, 50), GOLD, 2)
        pen.beads(arc(0, 45, -90, 90), 21, 1.3, PALE_GOLD)
        pen.line(arc(0, 40.5), GOLD, 0.9)
        for first, reach in ((22.5, 31), (45, 34), (0, 40)):
            for turn in np.arange(first - 90, 136, 45 if first == 22.5 else 90).tolist():
                with pen.at(turn=turn):
                    pen.fill(chain(0, -7 - 15j, -reach * 1j), PALE_GOLD)
                    pen.fill(chain(0, 7 - 15j, -reach * 1j), OLD_GOLD)
        pen.dot(0, 8, ground, PALE_GOLD)
        pen.dot(0, 3, PALE_GOLD)


def _sunburst(pen: Pen, ground: Ink) -> None:
    for step in range(-13, 14):
        left, right = 200 * heading(step * 7.5 - 1.875), 200 * heading(step * 7.5 + 1.875)
        pen.fill(chain(0, left, right), darker(ground, 0.22))
        pen.line(chain(0, 200 * heading(step * 7.5 + 3.75)), mix(ground, GOLD, 0.7), 0.7)
    for _ in pen.both_sides():
        _shell(pen, 103 - 153j, 50, 180, 270, ground)
    lozenge = chain(-102 + 9j, -136j, 102 + 9j)
    with pen.inside(lozenge, darker(ground, 0.34)):
        for radius in range(60, 136, 8):
            pen.line(arc(0, radius, -95, 95), mix(ground, GOLD, 0.55), 0.7)
        for turn, length in ((44, 0.62), (22, 0.8), (0, 1.1)):
            for _ in pen.both_sides():
                with pen.at(-48j, length, turn):
                    petal = "M0 0 C3 -14 9 -28 8 -38 C7 -46 3 -52 0 -58"
                    pen.fill(mirrored(petal), PALE_GOLD, darker(ground, 0.5), 1.6)
                    pen.fill(petal, GOLD)
                    pen.brush("M0 -8 L0 -46", ground, 1.6)
    pen.band(lozenge, 1.7, GOLD)
    pen.band(chain(-109 + 9j, -146j, 109 + 9j), 0.7, GOLD)
    _rosette(pen, ground, 53)


def _shell(pen: Pen, at: complex, radius: float, start: int, end: int, ground: Ink) -> None:
    pen.dot(at, radius, darker(ground, 0.34))
    for turn in range(start, end + 1, 10):
        pen.line(at + chain(radius * 0.4, radius * 0.9) * heading(turn), GOLD, 0.8)
    for part, width in ((1, 1.6), (0.9, 0.7), (0.4, 1.2)):
        pen.line(arc(at, radius * part, start, end), GOLD, width)


def _fans(pen: Pen, ground: Ink) -> None:
    radius = 25.75
    for row in range(7):
        shade = darker(ground, 0.3) if row % 2 else lighter(ground, 0.04)
        for column in range(-4 + row % 2, 5, 2):
            at = complex(column * radius, (row - 6) * radius)
            pen.dot(at, radius, shade)
            for turn in range(-48, 49, 16):
                tip = at + (radius - 4.5) * heading(turn)
                pen.line(chain(at + 3j, tip), mix(ground, GOLD, 0.75), 0.7)
            pen.line(arc(at, radius, -92, 92), GOLD, 1.5)
            pen.line(arc(at, radius - 4.5, -90, 90), GOLD, 0.6)
    pen.fill("M-104 -9 L104 -9 104 9 -104 9", darker(ground, 0.45), GOLD, 1.5)
    pen.beads("M-96 0 L96 0", 25, 1.6, PALE_GOLD)
    _rosette(pen, ground, 46)


def _lattice(pen: Pen, ground: Ink) -> None:
    cell = chain(-25.5j, 17.17, 25.5j, -17.17, -25.5j)
    for row in range(-6, 1):
        for column in range(-6 + row % 2, 7, 2):
            at = complex(column * 17.17, row * 25.5)
            if row % 2:
                pen.fill(at + cell, lighter(ground, 0.09), GOLD, 1.1)
                pen.line(at + cell * 0.68, mix(ground, GOLD, 0.6), 0.7)
                pen.fill(at + cell * 0.24, GOLD)
            else:
                pen.fill(star(at, 6.5, 1.6, 4), PALE_GOLD)
    pen.fill(cell * 3, darker(ground, 0.3))
    pen.band(cell * 3, 1.9, GOLD)
    pen.line(cell * 2.72, GOLD, 0.8)
    pen.fill(star(-48j, 9, 2.4, 4), PALE_GOLD)
    _rosette(pen, ground, 34)
