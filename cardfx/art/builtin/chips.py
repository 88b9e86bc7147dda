"""Poker chips and the dealer's button: discs seen from a little in front, so that they stack."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from cardfx.art.builtin.inks import BLACK, GOLD, IVORY, PAPER, Ink, darker, mix
from cardfx.art.pen import Size, pixel_size
from cardfx.art.text import fonts
from cardfx.art.theme import Theme
from cardfx.art.time_slicing import checkpoint

__all__ = ["CHIP_RISE", "CHIP_SIZE", "CHIP_TURNS", "chip_label", "paint_button", "paint_chip"]

CHIP_SIZE = (48, 42)
"""The size of a chip's picture, and of the button's, in canvas pixels."""

CHIP_RISE = 5
"""How much higher each chip of a stack is drawn than the one under it, in canvas pixels."""

CHIP_TURNS = 4
"""The ways that a chip can lie. Mix them in a stack, so that its edge spots do not line up."""

_RADIUS, _SQUASH = 23.5, 0.76
_SPOTS = 6
_LONGEST_SIDE = 2048

# The casino's colours, from each value up to the next: the clay, and the stripe in its spots.
_CLAYS: dict[float, tuple[Ink, Ink]] = {
    0: ((150, 104, 66), (240, 196, 90)),
    0.25: ((112, 122, 136), (60, 190, 200)),
    0.5: ((232, 130, 160), (110, 40, 90)),
    1: ((238, 234, 224), (236, 234, 226)),
    2: ((226, 202, 120), (130, 80, 30)),
    5: ((198, 32, 46), (40, 36, 60)),
    10: ((34, 98, 200), (240, 190, 60)),
    20: ((132, 138, 150), (200, 40, 50)),
    25: ((30, 156, 82), (236, 200, 70)),
    50: ((60, 176, 214), (24, 50, 110)),
    100: ((40, 40, 48), (214, 50, 56)),
    250: ((226, 96, 150), (60, 30, 80)),
    500: ((118, 58, 172), (240, 150, 60)),
    1000: ((240, 186, 40), (150, 50, 30)),
    5000: ((232, 106, 36), (60, 36, 30)),
    10_000: ((128, 30, 58), (232, 190, 100)),
    25_000: ((20, 150, 150), (240, 120, 90)),
    100_000: ((30, 46, 110), (232, 190, 100)),
    500_000: ((190, 196, 206), (120, 60, 170)),
    1_000_000: ((176, 132, 56), (30, 28, 34)),
}
_NAVY: Ink = (36, 72, 156)

_Field = NDArray[np.float32]


def chip_label(value: int | Decimal) -> str:
    """What is printed on a chip: "25", "2.5K", "1M" or ".50"."""
    amount = Decimal(value)
    for unit, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "K")):
        if amount >= unit:
            return f"{(amount / unit).normalize():f}{suffix}"
    whole, _, fraction = f"{amount.normalize():f}".partition(".")
    return f"{whole.lstrip('0')}.{fraction:0<2}" if fraction else whole


def paint_chip(value: int | Decimal, size: Size, theme: Theme, turn: int = 0) -> Image.Image:
    """A chip of a denomination, as RGBA of `size` pixels, lying in one of `CHIP_TURNS` ways."""
    clay, stripe = _CLAYS[max(least for least in _CLAYS if least <= value)]
    pale = min(clay) > 170
    spot, disc = _NAVY if pale else IVORY, _Disc("a chip", size)
    # Uneven steps, so that a stack looks dropped by hand.
    twist = 2 * math.pi / _SPOTS * (0.0, 0.42, 0.17, 0.71)[turn % CHIP_TURNS]

    def clay_at(angle: _Field, reach: _Field | float) -> _Field:
        """The spots are slabs with parallel sides, set into the rim."""
        pitch = 2 * math.pi / _SPOTS
        across = np.abs(np.sin((angle + twist) % pitch - pitch / 2)) * reach
        color = _over(
            _over(_ink(clay), spot, disc.below(across, 0.215)), stripe, disc.below(across, 0.06)
        )
        return _over(color, clay, disc.below(reach, 0.775))

    reach = disc.reach
    face = clay_at(disc.angle, reach)
    dashes = disc.band(0.675, 0.715) * np.clip(3 * np.sin(18 * (disc.angle + twist)) + 1, 0, 1)
    face = _over(face, mix(clay, spot, 0.75), dashes)
    face = _over(face, darker(clay, 0.45), disc.below(reach, 0.625))
    face = _over(face, mix(GOLD, theme.accent, 0.5), disc.below(reach, 0.6))
    face = _over(face, PAPER, disc.below(reach, 0.545))
    ink = _NAVY if pale else darker(clay, 0.25 + 0.4 * (sum(clay) > 400))
    face = _over(face, ink, disc.lettering(chip_label(value), theme.font, 0.94, 0.86))
    return disc.finished(face, lambda angle: clay_at(angle, 1.0), gloss=0.1)


def paint_button(size: Size, theme: Theme) -> Image.Image:
    """The dealer's button, as RGBA of `size` pixels."""
    disc, trim = _Disc("the button", size), mix(GOLD, theme.accent, 0.3)
    face = _over(_ink(PAPER), trim, disc.band(0.78, 0.88))
    face = _over(face, theme.back_color, disc.band(0.69, 0.72))
    face = _over(face, BLACK, disc.lettering("D", theme.title_font, 1, 1.36))
    return disc.finished(face, lambda angle: _ink(IVORY), gloss=0.04)


class _Disc:
    """The pixels of a disc's picture, in the polar coordinates of its top face, of radius 1."""

    def __init__(self, what: str, size: Size) -> None:
        self._size = width, height = pixel_size(what, size, _LONGEST_SIDE)
        zoom = 2 if width <= 150 else 1
        self._columns, self._rows = width * zoom, height * zoom
        across = (np.arange(self._columns, dtype=np.float32) + 0.5) / self._columns - 0.5
        down = (np.arange(self._rows, dtype=np.float32)[:, None] + 0.5) / self._rows - 0.5
        self._x = across * (CHIP_SIZE[0] / _RADIUS)
        self._y = (down * CHIP_SIZE[1] + CHIP_RISE / 2) / (_RADIUS * _SQUASH)
        self._pixel = CHIP_SIZE[0] / _RADIUS / self._columns / _SQUASH
        self.reach: _Field = np.hypot(self._x, self._y)
        self.angle: _Field = np.arctan2(self._x, self._y)

    def below(self, field: ArrayLike, level: float) -> _Field:
        """How much of each pixel is under a level."""
        return np.asarray(np.clip(np.subtract(level, field) / self._pixel + 0.5, 0, 1), np.float32)

    def band(self, inner: float, outer: float) -> _Field:
        return self.below(self.reach, outer) - self.below(self.reach, inner)

    def lettering(self, text: str, families: tuple[str, ...], wide: float, em: float) -> _Field:
        """The coverage of some text on the top face: `em` radii tall, and at most `wide`."""
        radius = self._columns * _RADIUS / CHIP_SIZE[0]
        file = fonts.find(families, True)
        # Long figures are narrowed before they are shrunk, which keeps them legible.
        natural = fonts.sized(file, 100).getlength(text) / 100 * em
        em *= min(1.3 * wide / natural, 1) ** 0.8
        font = fonts.sized(file, 2 * max(round(em * radius), 4))
        sheet = Image.new("L", (round(font.getlength(text)) + 8, round(2 * font.size)))
        ImageDraw.Draw(sheet).text((4, 0), text, 255, font)
        sheet = sheet.crop(sheet.getbbox())
        scale = em * radius / font.size
        width = min(sheet.width * scale, wide * radius)
        height = (
            sheet.height
            * scale
            * _SQUASH
            * self._rows
            / self._columns
            * CHIP_SIZE[0]
            / CHIP_SIZE[1]
        )
        sheet = sheet.resize(
            (max(round(width), 1), max(round(height), 1)), Image.Resampling.LANCZOS
        )
        page = Image.new("L", (self._columns, self._rows))
        middle = self._rows * (1 - CHIP_RISE / CHIP_SIZE[1])
        page.paste(
            sheet, (round((page.width - sheet.width) / 2), round((middle - sheet.height) / 2))
        )
        return np.asarray(page, np.float32) / np.float32(255)

    def finished(
        self, face: _Field, edge: Callable[[_Field], _Field], *, gloss: float
    ) -> Image.Image:
        """The top face over its edge, which is coloured by angle, lit from the upper left."""
        x, y, reach = self._x, self._y, self.reach
        toward = -0.6 * x - 0.8 * y
        bevel = np.clip((reach - 0.92) / 0.08, 0, 1)
        top = face * (0.96 + 0.06 * toward)
        top += (255 - top) * (gloss * np.maximum(toward, 0) + bevel * (0.2 - 0.14 * x))

        thickness = CHIP_RISE / (_RADIUS * _SQUASH)
        sine = np.clip(x, -1, 1)
        cosine = np.sqrt(1 - sine**2)
        depth = np.clip((y - cosine) / thickness, 0, 1)
        # The dark lower lip is what parts one chip from the next in a stack.
        light = (0.42 + 0.44 * np.maximum(0.9 * cosine - 0.42 * sine, 0)) * (1 - 0.72 * depth**5)
        side = edge(np.arcsin(sine)[None]) * light

        checkpoint()
        color = side + (top - side) * self.below(reach, 1)
        alpha = self.below(np.hypot(x, y - np.clip(y, 0, thickness)), 1)
        pixels = np.dstack([*np.clip(color, 0, 255), 255 * alpha]) + 0.5
        return Image.fromarray(pixels.astype(np.uint8)).resize(self._size, Image.Resampling.BOX)


def _ink(ink: Ink) -> _Field:
    """Colours are three planes, which NumPy blends far faster than triples."""
    return np.array(ink, np.float32)[:, None, None]


def _over(under: _Field, ink: Ink, coverage: _Field) -> _Field:
    checkpoint()
    return np.asarray(under + (_ink(ink) - under) * coverage, np.float32)
