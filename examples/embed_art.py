"""The pictures of the `embed` example, painted with round brush strokes."""

from __future__ import annotations

import math

import arcade
import numpy as np
from PIL import Image, ImageDraw

Dab = tuple[float, float, float]  # x, y up from the bottom, and the brush's radius

SHARPNESS = 2
"""Texture pixels to a game pixel."""
_LARGE = 2 * SHARPNESS
_FUR, _SHADE, _CREAM, _SOCK = "#f27d30", "#c95a1e", "#fff4e0", "#452a2a"


def texture_of(image: Image.Image) -> arcade.Texture:
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


class _Paper:
    """Painted large and then reduced, which smooths the edges."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _LARGE, height * _LARGE))
        self._pen = ImageDraw.Draw(self._image)

    def stroke(self, color: str, *dabs: Dab) -> None:
        """A curve from the first dab to the last, drawn toward those between."""
        points = np.array(dabs, float)[:, None] * _LARGE
        along = np.linspace(0, 1, 48)[:, None]
        while len(points) > 1:
            points = points[:-1] * (1 - along) + points[1:] * along
        for x, y, radius in points[0].tolist():
            self._pen.circle((x, self._image.height - y), radius, color)

    def shape(self, color: str, *corners: tuple[float, float]) -> None:
        self._pen.polygon(
            [(x * _LARGE, self._image.height - y * _LARGE) for x, y in corners], color
        )

    def texture(self) -> arcade.Texture:
        return texture_of(self._image.reduce(_LARGE // SHARPNESS))


def fox(phase: float, reach: float = 1) -> arcade.Texture:
    """A fox facing right, `phase` of the way through a stride. With no `reach` it stands."""
    paper, turn = _Paper(192, 128), math.tau * phase
    y, wag = 48 + 3 * reach * math.sin(turn), 7 * reach * math.cos(turn)

    def leg(hip: float, beat: float, color: str) -> None:
        swing, raised = 22 * reach * math.cos(beat), 13 * reach * max(math.sin(-beat), 0)
        foot = (hip + swing, 4 + raised + abs(swing) / 5)
        knee = (hip + 0.35 * swing - 3, 22 + raised / 2)
        paper.stroke(color, (hip, y - 4, 9.5), (*knee, 4.6))
        paper.stroke(_SOCK, (*knee, 4.6), (*foot, 3.2), (foot[0] + 4, foot[1], 3.8))

    leg(82, turn + math.pi + 0.8, _SHADE)
    leg(120, turn + 0.8, _SHADE)
    paper.stroke(_FUR, (72, y + 6, 5), (48, y + 2, 20), (28, y + 22 + wag, 12))
    paper.stroke(_CREAM, (28, y + 22 + wag, 12), (21, y + 30 + wag, 9), (9, y + 36 + 1.5 * wag, 1))
    paper.stroke(_FUR, (82, y + 2, 17), (100, y - 2, 16), (120, y + 4, 18))
    leg(80, turn + math.pi, _FUR)
    leg(118, turn, _FUR)
    paper.stroke(_FUR, (120, y + 6, 16), (134, y + 26, 14))
    paper.stroke(_CREAM, (130, y - 4, 3), (134, y + 6, 8), (139, y + 18, 9))
    paper.stroke(_SHADE, (144, y + 40, 8), (148, y + 54, 6), (148, y + 65, 1))
    paper.stroke(_FUR, (129, y + 39, 9), (128, y + 54, 8), (127, y + 66, 1))
    paper.stroke(_SOCK, (129, y + 44, 4), (128, y + 53, 3.5), (127.5, y + 60, 0.6))
    paper.stroke(_CREAM, (138, y + 25, 14), (152, y + 22, 9), (167, y + 25, 3.5))
    paper.stroke(_FUR, (137, y + 33, 15), (152, y + 30, 7), (168, y + 28, 3))
    paper.stroke(_SOCK, (170, y + 27.5, 3.6))
    paper.stroke(_SOCK, (146, y + 35, 2.3), (146, y + 33, 2.3))
    paper.stroke("#2f6fd6", (120, y + 21, 4), (126, y + 12, 4.5), (140, y + 11, 3.6))
    paper.stroke("#2f6fd6", (120, y + 21, 3), (110, y + 29, 6), (96, y + 28 - wag, 1))
    return paper.texture()


def butterfly(phase: float) -> arcade.Texture:
    """A butterfly seen from above, `phase` of the way through a beat of its wings."""
    paper, spread = _Paper(96, 80), 0.62 + 0.38 * math.cos(math.tau * phase)
    for side in (-spread, spread):
        for color, trim in ((_SOCK, 0.0), ("#3f8cff", 2.2), ("#9fe0ff", 7.5)):
            for x, y, radius in ((22, 22, 14), (30, 56, 17)):
                tip = (48 + side * x, y, max((radius - trim) * spread**0.5, 0.5))
                paper.stroke(color, (48 + side * (3 + trim), 40, 3.2 - 0.35 * trim), tip)
        paper.stroke(_SOCK, (48, 54, 1), (48 + side * 2, 68, 0.9), (48 + side * 9, 73, 1.3))
    paper.stroke(_SOCK, (48, 20, 2), (48, 40, 4), (48, 55, 3.4))
    return paper.texture()


def coin() -> arcade.Texture:
    paper = _Paper(64, 64)
    for color, y, radius in (("#c98a12", 31, 30), ("#ffd84d", 33, 29), ("#f0b01e", 33, 22)):
        paper.stroke(color, (32, y, radius))
    paper.shape("#fff3b8", (32, 49), (43, 33), (32, 17), (21, 33))
    return paper.texture()


def pine(light: str, dark: str) -> arcade.Texture:
    paper = _Paper(120, 220)
    paper.stroke("#5a4636", (60, 0, 7), (60, 60, 5))
    for foot, half in ((30, 58), (76, 46), (120, 33)):
        paper.shape(light, (60 - half, foot), (60, foot + 98), (60, foot - 6))
        paper.shape(dark, (60 + half, foot), (60, foot + 98), (60, foot - 6))
    return paper.texture()


def bush() -> arcade.Texture:
    paper = _Paper(120, 56)
    for x, y, radius in ((24, 6, 22), (96, 4, 22), (58, 16, 34)):
        paper.stroke("#5cb86a", (x, y, radius))
        paper.stroke("#3f9d5c", (x + 2, y - 5, radius - 2))
    for x, y in ((44, 24), (70, 32), (64, 12), (94, 12), (22, 12)):
        paper.stroke("#ff7a8a", (x, y, 3))
    return paper.texture()


def flowers(color: str) -> arcade.Texture:
    paper = _Paper(64, 52)
    for x, y in ((14, 26), (32, 42), (50, 31)):
        paper.stroke("#2f8f52", (32, 0, 1.6), ((x + 32) / 2, y * 0.8, 1.3), (x, y, 1))
        for petal in np.arange(5) * math.tau / 5:
            paper.stroke(color, (x + 4.5 * math.sin(petal), y + 4.5 * math.cos(petal), 3.2))
        paper.stroke("#ffc93d", (x, y, 2.6))
    return paper.texture()


def turf(width: int, height: int) -> arcade.Texture:
    """Grass over layers of earth. It tiles, if `width` is a multiple of 32."""
    paper = _Paper(width, height)
    xs = range(-2, width + 3, 2)
    for layer, color in enumerate(("#6b4a3c", "#5d3f37", "#503631", "#432d2c")):
        top = height - 46 * layer
        edge = [(x, top + 6 * math.sin(math.tau * x / width + 2 * layer) + 6) for x in xs]
        paper.shape(color, (-2, -2), *edge, (width + 2, -2))
    for index in range(7):
        x, y = 20 + index * 83 % (width - 50), 44 + index * 37 % (height - 90)
        paper.stroke("#755445", (x, y, 3 + index % 3), (x + 7, y, 3 + index % 3))
    for color, drop in (("#2f8248", 12), ("#62c462", 6)):
        for x in range(0, width + 1, 32):
            paper.stroke(color, (x, height - drop + 3, 20))
    paper.shape(
        "#93e07a",
        (-2, height + 2),
        (width + 2, height + 2),
        (width + 2, height - 5),
        (-2, height - 5),
    )
    return paper.texture()
