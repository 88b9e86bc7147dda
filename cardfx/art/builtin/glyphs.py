"""The deck's own lettering: bold geometric capitals and figures, 30 units tall."""

from __future__ import annotations

import numpy as np

from cardfx.art.geometry import Points, normals, points

CAP_HEIGHT = 30

# Each glyph is the centre lines of its strokes, about x = 0. Strokes that overrun the cap height
# or the baseline are cut level there.
_STROKES = {
    "A": ("M-10.4 33 L-0.4 -1", "M10.4 33 L0.4 -1", "M-6.5 22 L6.5 22"),
    "2": (
        "M-7.2 9.2 C-7.2 4.8 -4.4 2.1 0 2.1 C4.4 2.1 7.2 4.8 7.2 8.6 C7.2 15 -5.6 19.5 -7.4 28 "
        "L-7.6 31",
        "M-8 27.9 L10 27.9",
    ),
    "3": (
        "M-8.4 2.1 L4.9 2.1",
        "M7.4 0.4 L-2 13.4",
        "M-3.2 13.6 C3 11.6 7.5 15 7.5 20.4 C7.5 25 4.4 27.9 -0.2 27.9 C-4.2 27.9 -7 25.8 -7.8 22",
    ),
    "4": ("M4.4 -1 L4.4 31", "M4.2 -1 L-8.8 21.2", "M-11 21.9 L11 21.9"),
    "5": (
        "M8.4 2.1 L-5 2.1",
        "M-4.9 -1 L-6.4 15.4",
        "M-6.6 14.6 C-1 9.6 7.5 12 7.5 20 C7.5 24.8 4.4 27.9 -0.2 27.9 C-4.2 27.9 -7 25.8 -7.8 22",
    ),
    "6": (
        "M0 12.4 C4.5 12.4 7.6 15.7 7.6 20.1 C7.6 24.6 4.5 27.9 0 27.9 C-4.5 27.9 -7.6 24.6 "
        "-7.6 20.1 C-7.6 15.7 -4.5 12.4 0 12.4",
        "M-7.6 20.1 C-7.6 13 -2 6 4.6 -2",
    ),
    "7": ("M-10 2.1 L7 2.1", "M8.2 -1 L-4.2 33"),
    "8": (
        "M0 2.1 C3.8 2.1 6.4 4.5 6.4 8 C6.4 11.5 3.8 14 0 14 C-3.8 14 -6.4 11.5 -6.4 8 "
        "C-6.4 4.5 -3.8 2.1 0 2.1",
        "M0 14 C4.6 14 7.6 17 7.6 21 C7.6 25 4.6 27.9 0 27.9 C-4.6 27.9 -7.6 25 -7.6 21 "
        "C-7.6 17 -4.6 14 0 14",
    ),
    "T": (
        "M-9.4 -1 L-9.4 31",
        "M-13 4.4 L-8.8 1.6",
        "M5 2.1 C9 2.1 10.6 7 10.6 15 C10.6 23 9 27.9 5 27.9 C1 27.9 -0.6 23 -0.6 15 "
        "C-0.6 7 1 2.1 5 2.1",
    ),
    "J": (
        "M5.4 -1 L5.4 20.6 C5.4 25.4 3 27.9 -0.8 27.9 C-4.6 27.9 -6.9 25.4 -6.9 20.4",
        "M-2.4 2.1 L7 2.1",
    ),
    "O": (
        "M0 2.1 C5.8 2.1 9 7.4 9 15 C9 22.6 5.8 27.9 0 27.9 C-5.8 27.9 -9 22.6 -9 15 "
        "C-9 7.4 -5.8 2.1 0 2.1",
    ),
    "K": ("M-7.6 -1 L-7.6 31", "M9.6 -2.4 L-6.6 18.4", "M-1.4 12 L9.8 33"),
    "E": ("M-6.4 -1 L-6.4 31", "M-6 2.1 L9 2.1", "M-6 17 L7 17", "M-6 27.9 L9 27.9"),
    "R": (
        "M-7 -1 L-7 31",
        "M-7 2.1 L-0.6 2.1 C4.4 2.1 7 5 7 9.4 C7 14 4.4 17 -0.6 17 L-7 17",
        "M0.2 17 L9.4 33",
    ),
}


def glyph_outlines(letter: str) -> list[Points]:
    """The shapes that together make a glyph. "T" is the figure 10."""
    if letter == "9":
        return [CAP_HEIGHT * 1j - outline for outline in glyph_outlines("6")]
    if letter == "Q":
        return [*glyph_outlines("O"), points("M-2.4 19 L3 19 12.8 31.6 7.2 31.6")]
    return [_level(_level(_outline(points(s)), 0, 1), CAP_HEIGHT, -1) for s in _STROKES[letter]]


def _outline(line: Points) -> Points:
    side = normals(line)
    # An oval nib: uprights are heavier than bars, as in type.
    side = side.real * 2.55 + side.imag * 2.1j
    return np.concatenate([line + side, (line - side)[::-1]])


def _level(outline: Points, y: float, keep: int) -> Points:
    """Cut an outline along a horizontal line, keeping what is below it (1) or above it (-1)."""
    kept: list[complex] = []
    corners = outline.tolist()
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        a_in, b_in = (a.imag - y) * keep >= 0, (b.imag - y) * keep >= 0
        if a_in:
            kept.append(a)
        if a_in != b_in:
            kept.append(a + (b - a) * (y - a.imag) / (b.imag - a.imag))
    return np.array(kept, np.complex128)
