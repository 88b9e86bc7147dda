"""The gallery's cards: an emblem for each example, on a sunburst in a gold frame."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import arcade
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cardfx import CardArt, easing

GOLD, IVORY, NIGHT = (232, 196, 116), (250, 245, 230), (16, 14, 24)
_FONT = ":system:fonts/ttf/Liberation/Liberation_Serif_Bold.ttf"
_WIDTH, _HEIGHT = 140, 196
_Ink = tuple[int, ...]


class Easel:
    """A card being painted, in card pixels from its top left corner."""

    def __init__(self, art: CardArt, zoom: int, ground: _Ink) -> None:
        self.art, self.zoom = art, zoom
        y, x = np.ogrid[-80 : _HEIGHT - 80 : 196j, -70:70:140j]
        light = 0.36 + 0.8 * np.exp(-(x * x + y * y) / 6000)
        lit = Image.fromarray((light[..., None] * ground).clip(0, 255).astype(np.uint8))
        self.image = lit.resize((_WIDTH * zoom, _HEIGHT * zoom), Image.Resampling.NEAREST)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        for ray in range(24):
            edges = (math.radians(15 * ray + side) for side in (-3.75, 3.75))
            tips = [(70 + 150 * math.sin(edge), 80 - 150 * math.cos(edge)) for edge in edges]
            self.shape([(70, 80), *tips], (255, 255, 255, 14))

    def shape(self, points: Iterable[tuple[float, float]], ink: _Ink) -> None:
        self.draw.polygon([(x * self.zoom, y * self.zoom) for x, y in points], ink)

    def line(self, points: Iterable[tuple[float, float]], ink: _Ink, width: float) -> None:
        scaled = [(x * self.zoom, y * self.zoom) for x, y in points]
        self.draw.line(scaled, ink, round(width * self.zoom), "curve")

    def box(self, edges: Iterable[float], radius: float, ink: _Ink, width: float = 0) -> None:
        """A rounded box from (left, top, right, bottom): filled, or a line if it has a width."""
        scaled = [round(edge * self.zoom) for edge in edges]
        fill, line = (None, ink) if width else (ink, None)
        pixels = max(round(width * self.zoom), 1)
        self.draw.rounded_rectangle(scaled, round(radius * self.zoom), fill, line, pixels)

    def dot(self, x: float, y: float, radius: float, ink: _Ink) -> None:
        self.draw.circle((x * self.zoom, y * self.zoom), radius * self.zoom, ink)

    def card(self, face: str, x: float, y: float, width: float, angle: float = 0) -> None:
        size = round(width * self.zoom), round(1.4 * width * self.zoom)
        card = self.art.image(face, size)
        corners = Image.new("L", size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *size), size[0] // 14, 255)
        card.putalpha(corners)
        card = card.rotate(-angle, Image.Resampling.BILINEAR, expand=True)
        left, top = round(x * self.zoom - card.width / 2), round(y * self.zoom - card.height / 2)
        shade = card.getchannel("A").point(lambda alpha: alpha // 5)
        for dx, dy in ((-0.4, -0.3), (0.6, 1), (1.2, 2)):
            self.image.paste(0, (left + round(dx * self.zoom), top + round(dy * self.zoom)), shade)
        self.image.paste(card, (left, top), card)

    def finish(self, title: str) -> Image.Image:
        self.box((0, 154, 140, 196), 0, (*NIGHT, 225))
        self.box((-6, -6, 146, 202), 17, NIGHT, 11)
        self.box((4.5, 4.5, 135.5, 191.5), 7, GOLD, 1.3)
        self.box((8, 8, 132, 188), 4, (*GOLD, 130), 0.5)
        self.line([(8, 154), (132, 154)], GOLD, 0.8)
        self.shape([(70, 150), (74, 154), (70, 158), (66, 154)], GOLD)
        font = ImageFont.truetype(arcade.resources.resolve(_FONT), 16 * self.zoom)
        self.draw.text((70 * self.zoom, 178 * self.zoom), title.upper(), GOLD, font, "ms")
        return self.image.reduce(2)


def _deal(easel: Easel) -> None:
    easel.card("Kh", 55, 82, 62, -13)
    easel.card("As", 84, 84, 62, 11)


def _golf(easel: Easel) -> None:
    for place, face in enumerate(("back", "2d", "back", "As", "back", "back")):
        easel.card(face, 34 + 36 * (place % 3), 57 + 49 * (place // 3), 32)


def _klondike(easel: Easel) -> None:
    for x, column in ((33, "As"), (70, "back 9c 8h"), (107, "back 7d 6s 5h 4c")):
        for row, face in enumerate(column.split()):
            easel.card(face, x, 48 + 16 * row, 33)


def _shelf(easel: Easel) -> None:
    easel.card("RJ", 70, 82, 72, -7)
    for x, y, size in ((24, 32, 9), (118, 50, 7), (116, 132, 10), (22, 118, 6)):
        star = ((math.pi * k / 4, size / (4 if k % 2 else 1)) for k in range(8))
        easel.shape([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in star], IVORY)


def _easings(easel: Easel) -> None:
    easel.line([(20, 26), (20, 138), (122, 138)], (*IVORY, 150), 0.8)
    for name, ink in (("bounce.out", (150, 214, 255)), ("back.inOut", GOLD)):
        curve = easing(name)
        easel.line([(22 + k * 0.8, 126 - 78 * float(curve(k / 120))) for k in range(121)], ink, 2.2)
    easel.card("Ah", 70, 87, 28, 14)


def _timeline(easel: Easel) -> None:
    inks = (GOLD, (255, 146, 120), IVORY, (132, 226, 190), (150, 200, 255))
    spans = ((20, 62), (42, 96), (32, 70), (64, 120), (90, 114))
    for row, (ink, (start, end)) in enumerate(zip(inks, spans, strict=True)):
        easel.box((18, 45 + 19 * row, 122, 58 + 19 * row), 4, (0, 0, 0, 70))
        easel.box((start, 47 + 19 * row, end, 56 + 19 * row), 3, ink)
    easel.line([(80, 32), (80, 141)], IVORY, 1.4)
    easel.shape([(73, 24), (87, 24), (87, 30), (80, 37), (73, 30)], IVORY)


def _embed(easel: Easel) -> None:
    easel.dot(104, 42, 15, (255, 226, 150))
    for level, wave, ink in ((102, 0.0, (150, 62, 58)), (120, 2.2, (72, 34, 56))):
        ridge = [(x, level + 9 * math.sin(x / 19 + wave)) for x in range(0, 141, 2)]
        easel.shape([*ridge, (140, 156), (0, 156)], ink)
    for k in range(4):
        easel.dot(20 + 7 * k, 116 - 19 * k + 2.2 * k * k, 2.6, GOLD)
    easel.card("Qd", 74, 88, 48, 10)


def _swarm(easel: Easel) -> None:
    for k in range(3, 170):
        turn, reach = k * 2.39996, 4.35 * math.sqrt(k)
        cos, sin, size = math.cos(turn), math.sin(turn), 1.0 + reach / 42
        corners = [
            (reach + 1.4 * size * a, size * b) for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))
        ]
        ink = (IVORY, GOLD, (240, 96, 104))[k % 3]
        easel.shape([(70 + a * cos - b * sin, 81 + a * sin + b * cos) for a, b in corners], ink)


def _holdem(easel: Easel) -> None:
    easel.card("Ad", 57, 68, 54, -12)
    easel.card("As", 83, 70, 54, 10)
    for x, count, ink in ((38, 4, (34, 98, 200)), (102, 6, (40, 40, 48)), (70, 3, (198, 32, 46))):
        for y in range(138, 138 - 5 * count, -5):
            easel.box((x - 15, y - 4, x + 15, y + 6), 5, NIGHT)
            easel.box((x - 14.5, y - 4, x + 14.5, y + 5), 4.5, ink)
            for spot in (-9 + y % 2 * 3, 3 + y % 2 * 3):
                easel.box((x + spot, y + 1, x + spot + 4, y + 5), 0, IVORY)


def _battler(easel: Easel) -> None:
    for side in (-1, 1):  # crossed swords
        easel.shape(
            [(70 + side * x, y) for x, y in ((48, 28), (35, 32), (-26, 100), (-19, 107), (45, 41))],
            IVORY,
        )
        easel.line([(70 - side * 36, 92), (70 - side * 10, 117)], GOLD, 5)
        easel.line([(70 - side * 24, 105), (70 - side * 42, 124)], (120, 72, 40), 6)
        easel.dot(70 - side * 44, 126, 5, GOLD)
    for size, ink in ((1.0, GOLD), (0.86, (160, 30, 50))):
        shield = ((-24, -26), (0, -32), (24, -26), (23, 4), (14, 21), (0, 32), (-14, 21), (-23, 4))
        easel.shape([(70 + x * size, 78 + y * size) for x, y in shield], ink)
    easel.shape([(70, 62), (80, 77), (70, 94), (60, 77)], GOLD)


def _hearts(easel: Easel) -> None:
    for face, x, y in (("9h", 70, 56), ("Ah", 42, 82), ("Kh", 98, 82), ("Qs", 70, 108)):
        easel.card(face, x, y, 44, (x - 70) / 4)


def _eights(easel: Easel) -> None:
    for face, side in (("8c", -3), ("8d", -1), ("8s", 1), ("8h", 3)):
        easel.card(face, 70 + 8 * side, 80 + side * side, 46, 7 * side)


_EMBLEMS: dict[str, tuple[_Ink, Callable[[Easel], None]]] = {
    "holdem": ((24, 112, 78), _holdem),
    "battler": ((70, 52, 110), _battler),
    "hearts": ((186, 44, 84), _hearts),
    "eights": ((20, 120, 170), _eights),
    "deal": ((160, 30, 50), _deal),
    "golf": ((40, 132, 78), _golf),
    "klondike": ((32, 82, 164), _klondike),
    "shelf": ((122, 50, 160), _shelf),
    "easings": ((18, 110, 126), _easings),
    "timeline": ((74, 70, 140), _timeline),
    "embed": ((226, 122, 62), _embed),
    "swarm": ((44, 50, 84), _swarm),
}


def paint_cover(name: str, deck: CardArt, zoom: int) -> Image.Image:
    """An example's card, at `zoom` times a card's size, with pictures from `deck` on it."""
    ground, emblem = _EMBLEMS[name]
    easel = Easel(deck, 2 * zoom, ground)
    emblem(easel)
    return easel.finish(name)
