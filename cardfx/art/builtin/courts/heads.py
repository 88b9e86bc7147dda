"""The heads of the court: three views of a face, with the origin between the eyes.

The chin is at y = 34. Turned heads look to the left; mirror the pen to turn them right.
"""

from __future__ import annotations

from typing import NamedTuple

from cardfx.art.builtin.inks import BLACK, PAPER, Ink, darker, lighter, mix
from cardfx.art.geometry import mirrored
from cardfx.art.pen import Pen

FAIR: Ink = (252, 224, 198)
WARM: Ink = (240, 196, 156)
OLIVE: Ink = (216, 162, 114)
BROWN: Ink = (176, 116, 78)


class FaceColors(NamedTuple):
    """The colours of one court figure's face. One with `paint` on its eyelids is a woman's."""

    skin: Ink
    brows: Ink
    iris: Ink = (70, 44, 32)
    paint: Ink | None = None

    @property
    def shade(self) -> Ink:
        return mix(self.skin, (150, 66, 52), 0.27)

    @property
    def line(self) -> Ink:
        return mix(self.skin, (58, 20, 20), 0.8)

    @property
    def blush(self) -> Ink:
        return mix(self.skin, (232, 84, 84), 0.26 if self.paint else 0.12)

    @property
    def lips(self) -> Ink:
        return (196, 28, 48) if self.paint else mix(self.skin, (168, 54, 52), 0.55)


def neck(pen: Pen, colors: FaceColors, x: float = 0) -> None:
    """A neck and bare shoulders, for a robe to cover."""
    with pen.at(x, wide=1 if colors.paint else 1.3):
        outline = mirrored("M0 10 L9.5 10 C9 24 8.4 34 10 42 C13 49 28 50 40 55 L36 92 0 92")
        with pen.inside(outline, colors.skin, colors.line, 0.6):
            pen.fill("M-12 10 L12 10 12 47 C6 44 -4 42 -12 35", colors.shade)
            for _ in pen.both_sides():
                pen.brush("M4 55 Q12 52 24 54", colors.shade, 1.3)


def _eye(pen: Pen, colors: FaceColors, gaze: float) -> None:
    """An eye and its brow, from the inner corner at x = -6 to the outer at x = 6.5."""
    lid = mix(colors.skin, colors.paint, 0.6) if colors.paint else colors.shade
    pen.fill("M-6.4 1 C-6 -6.4 4 -7.4 7.6 -1.4", lid)
    with pen.inside("M-6 1.2 C-3.6 -3 3 -3.4 6.6 -0.4 C3.6 3 -2 3.2 -6 1.2", PAPER):
        pen.dot(gaze - 0.4j, 2.9, colors.iris)
        pen.dot(gaze - 0.4j, 1.5, BLACK)
    pen.dot(gaze + 1 - 0.7j, 0.55, PAPER)
    pen.brush("M-5.6 1.4 C-2 3.2 3.6 3.2 6.6 -0.4", colors.line, 0.45)
    if colors.paint:
        pen.fill("M-6.6 1.6 C-4 -4.4 3 -4 6 -2 L9.2 -3 6.6 0.2 C3 -2.4 -3 -2.6 -6.6 1.6", BLACK)
        pen.brush("M-6.6 -6 C-2 -8.4 4 -11 9 -6.2", colors.brows, 1.3)
    else:
        pen.brush("M-6.6 1.6 C-3.6 -3.2 3 -3.6 7.4 0.2", BLACK, 1.3)
        pen.fill(
            "M-7.4 -4.4 L-7 -7 C-2 -8 2 -9.4 4.6 -8.6 L9.4 -4.6 4 -6.4 Q-2 -5.8 -7.4 -4.4",
            colors.brows,
        )


def _mouth(pen: Pen, colors: FaceColors) -> None:
    with pen.at(wide=1 if colors.paint else 1.1):
        if colors.paint:
            pen.fill(mirrored("M0 0 L6.6 -1 C4.8 2.4 2.6 3.7 0 3.7"), colors.lips)
            upper = "M0 -1.6 L1.9 -2.5 Q4 -1.4 7 -1.2 Q3 0.3 0 0.6"
            pen.fill(mirrored(upper), darker(colors.lips, 0.14))
            pen.brush("M-2.2 2 L1.6 2", lighter(colors.lips, 0.45), 0.8)
        else:
            pen.fill(mirrored("M0 -1 L1.8 -1.6 6.2 -0.3 C4 2.2 2.6 2.9 0 2.9"), colors.lips)
        pen.brush("M-7.6 -1.6 C-4 0.6 -2 0 0 0.6 C2 0 4 0.6 7.6 -1.6", colors.line, 0.7)


def _rouge(pen: Pen, colors: FaceColors, at: complex, radius: float) -> None:
    """Colour on a cheek, in steps too fine to see."""
    for step in range(1, 6):
        pen.dot(at, radius * (1.5 - step * 0.2), mix(colors.skin, colors.blush, step / 5))


def _ear(pen: Pen, colors: FaceColors, at: complex) -> None:
    with pen.at(at):
        pen.fill("M-1 -3 C1 -8 6 -7 5.4 -1 C5 3 3 7 -1 7", colors.skin, colors.line, 0.55)
        pen.brush("M1 -2 C3 -5 4 -1 1 4", colors.shade, 1.4)


def full_face(pen: Pen, colors: FaceColors) -> None:
    """A face that looks straight out."""
    if colors.paint:
        outline = "M0 -28 C12 -28 21 -20 21 -4 C21 8 19 17 13 25 C9 30 5 33.5 0 33.5"
    else:
        outline = "M0 -28 C13 -28 21.5 -20 21.5 -4 C21.5 8 20 17 17 23 C12 30 7 34.5 0 34.5"
        for _ in pen.both_sides():
            _ear(pen, colors, 20 + 4j)
    with pen.inside(mirrored(outline), colors.skin, colors.line, 0.6):
        for _ in pen.both_sides():
            _rouge(pen, colors, 13 + 12j, 5.5)
        pen.fill("M14 -28 C20 -10 20 4 17 12 C14 22 9 30 2 35 L24 35 24 -28", colors.shade)
    pen.fill("M5 -6 C2.6 -2 2.8 6 4.2 12 L0.6 14.6 C2.2 8 0 -3 5 -6", colors.shade)
    pen.brush("M-3.8 13 C-2 13.2 -1.4 15 0 15 C1.4 15 2 13.2 3.8 13", colors.line, 0.8)
    for _ in pen.both_sides():
        with pen.at(10.2):
            _eye(pen, colors, 0)
    with pen.at(21.6j):
        _mouth(pen, colors)


def turned_face(pen: Pen, colors: FaceColors) -> None:
    """A face in three-quarter view."""
    cheek = "M-16 -24 C-19 -17 -20.4 -10 -20 -4 C-19.6 0 -21 4 -20.4 9 "
    if colors.paint:
        jaw = "C-19.4 18 -14 26 -10 31 C-8 34 -4 34.4 0 33 C9 29.6 17 23 20 12"
    else:
        jaw = "C-19.6 18 -16 26 -12 32 C-10 35.4 -4 35.4 1 34 C10 30 18 25 20.4 14"
    outline = cheek + jaw + " L22 -10 C21 -30 -8 -36 -16 -24"
    with pen.inside(outline, colors.skin, colors.line, 0.6):
        _rouge(pen, colors, 8 + 12j, 6)
        _rouge(pen, colors, -20 + 12j, 4.5)
        pen.fill("M13 -30 C18 -12 18 2 16 10 C13 20 6 29 -3 35 L24 35 24 -30", colors.shade)
        with pen.at(-14, wide=-0.74):
            _eye(pen, colors, 0)
    with pen.at(5):
        _eye(pen, colors, 0.4)
    pen.fill("M-8.6 -6 C-7 0 -9.6 7 -11.6 12 L-9 15.4 -12.8 14 C-13 8 -8 2 -10 -5", colors.shade)
    pen.brush("M-8.2 -2 C-8.4 4 -11 9 -11.6 12 C-11.8 14 -9.6 15 -7.4 15", colors.line, 0.7)
    pen.brush("M-7.4 14.6 Q-5 12.8 -3 13.8", colors.line, 0.9)
    with pen.at(-6 + 21.8j, wide=0.92):
        _mouth(pen, colors)
    _ear(pen, colors, 19.5 + 5j)


def profile(pen: Pen, colors: FaceColors) -> None:
    """A face from the side."""
    if colors.paint:
        nose = "C-21 -3 -20.6 -1 -21.6 2 C-23 6 -25 9 -26.2 11.6 C-26.8 13.6 -24 14.8 -21.6 15.6 "
    else:
        nose = "C-22 -3 -20.6 -2 -21.6 0 C-24 4 -26.4 8 -27.8 12 C-28 14 -24.6 15 -22 15.8 "
    outline = (
        f"M-14 -27 C-19 -21 -21 -12 -21.2 -6 {nose} Q-21.2 17.6 -22.6 19.6 L-21 22 -21.8 24.4 "
        "Q-19.4 26 -19.4 27.6 C-20 32 -19 34.6 -14.6 34.4 C-6 33 6 28 11 17 L22 4 "
        "C28 -24 0 -38 -14 -27"
    )
    with pen.inside(outline, colors.skin, colors.line, 0.6):
        _rouge(pen, colors, -7 + 12j, 6.4)
        pen.fill("M2 -30 C6 -10 7 4 4 13 C1 22 -6 30 -14 35 L28 35 28 -30", colors.shade)
        full = "M-24 19 L-21 19.2 -14.6 21.8 Q-18 25.4 -23 25.8"
        pen.fill(full if colors.paint else "M-24 20 L-15 22 Q-18 24.4 -23 25", colors.lips)
    pen.brush("M-21.6 21.9 Q-18 22.8 -13.8 21.3", colors.line, 0.7)
    pen.brush("M-23 13.8 C-21 12.6 -19 14.6 -18 12", colors.line, 0.8)
    with pen.at(-11.6, wide=0.84):
        _eye(pen, colors, -2.2)
    _ear(pen, colors, 8 + 5j)
