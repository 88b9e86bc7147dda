"""The shelf's charms, painted with Pillow. Any image will do as a face; these are ours.

A point is a complex number, in a 250×350 design with y down and 0 in the picture's middle.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from arcade.resources import resolve
from PIL import Image, ImageChops, ImageDraw, ImageFont

Ink = tuple[int, int, int]
Shape = list[complex]

PAPER, IVORY, BLACK = (252, 249, 241), (248, 236, 204), (24, 22, 34)
GOLD, PALE_GOLD, OLD_GOLD = (222, 176, 84), (248, 222, 150), (168, 116, 46)
RED, WINE, TEAL, NAVY = (204, 36, 48), (104, 14, 40), (18, 140, 136), (18, 34, 92)
ZOOM = 4  # Pillow's shapes have hard edges, so they are drawn large and reduced.
SIZE = 250 * ZOOM, 350 * ZOOM


def mix(one: Ink, other: Ink, share: float) -> Ink:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def heading(degrees: float) -> complex:
    """A step of 1, that many degrees clockwise from straight up."""
    return cmath.rect(1, math.radians(degrees - 90))


def arc(centre: complex, radius: float, start: float = 0, end: float = 360) -> Shape:
    steps = 12 + int(radius)
    return [centre + radius * heading(start + (end - start) * i / steps) for i in range(steps + 1)]


def curve(*points: complex) -> Shape:
    """Cubic Béziers, end to end: a start, then two handles and an end for each."""
    return [
        (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
        for a, b, c, d in (points[i : i + 4] for i in range(0, len(points) - 1, 3))
        for t in (step / 16 for step in range(17))
    ]


def mirrored(half: Shape) -> Shape:
    return half + [-point.conjugate() for point in reversed(half)]


def leaf(base: complex, tip: complex, width: float) -> Shape:
    along = tip - base
    side = 1j * along / abs(along) * width
    near, far = base + along * 0.35, base + along * 0.75
    return curve(base, near + side / 2, far + side, tip, far - side, near - side / 2, base)


def box(left: float, top: float, right: float, bottom: float, cut: float = 0) -> Shape:
    """A rectangle with its corners cut off."""
    xs = left + cut, right - cut, right, right, right - cut, left + cut, left, left, left + cut
    ys = top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut, top
    return list(map(complex, xs, ys))


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        resolve(":system:fonts/ttf/Liberation/Liberation_Serif_Bold.ttf"), size
    )


class Pen:
    def __init__(self, image: Image.Image) -> None:
        self.draw = ImageDraw.Draw(image)
        self._zoom = image.width / 250
        self._place: Callable[[complex], complex] = lambda point: point + 125 + 152j

    @contextmanager
    def turned(self, degrees: float, about: complex = 0, *, flip: bool = False) -> Iterator[None]:
        """Put 0 at `about`, and turn clockwise round it."""
        place, spin = self._place, cmath.rect(1, math.radians(degrees))
        self._place = lambda p: place(about + spin * (-p.conjugate() if flip else p))
        yield
        self._place = place

    def both_sides(self) -> Iterator[bool]:
        for flip in (False, True):
            with self.turned(0, flip=flip):
                yield flip

    def round(self, angles: Iterable[float], about: complex = 0) -> Iterator[int]:
        for index, angle in enumerate(angles):
            with self.turned(angle, about):
                yield index

    def pixels(self, shape: Shape) -> list[tuple[float, float]]:
        return [(p.real * self._zoom, p.imag * self._zoom) for p in map(self._place, shape)]

    def fill(self, shape: Shape, ink: Ink, edge: Ink | None = None, width: float = 1) -> None:
        self.draw.polygon(self.pixels(shape), ink)
        if edge:
            self.line([*shape, shape[0]], edge, width)

    def line(self, shape: Shape, ink: Ink, width: float = 1) -> None:
        self.draw.line(self.pixels(shape), ink, round(width * self._zoom))

    def disc(self, centre: complex, radius: float, *inks: Ink, step: float = 1.2) -> None:
        """A disc in the first ink, and one `step` smaller in each of the others."""
        for index, ink in enumerate(inks):
            (x, y), reach = self.pixels([centre])[0], (radius - step * index) * self._zoom
            self.draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def sparkle(self, centre: complex, radius: float, ink: Ink = PALE_GOLD) -> None:
        self.fill([centre + radius * (1, 0.26)[i % 2] * heading(45 * i) for i in range(8)], ink)

    def rays(self, centre: complex, ink: Ink, count: int, width: float) -> None:
        for _ in self.round((360 * i / count for i in range(count)), centre):
            self.fill([0, width - 300j, -width - 300j], ink)

    def scales(self, top: float, radius: float, dark: Ink, light: Ink, edge: Ink = GOLD) -> None:
        """Rows of overlapping fans, down to the foot of the card."""
        for row in range(int((200 - top) / radius * 1.6)):
            for column in range(-4, 5):
                centre = (2 * column + row % 2) * radius + (top + radius + row * radius * 0.6) * 1j
                rings = (mix(light, dark, ring / 3) for ring in range(4))
                self.disc(centre, radius + 1, edge)
                self.disc(centre, radius, *rings, step=radius / 4.6)


def sun(pen: Pen) -> None:
    pen.rays(0, (236, 112, 48), 32, 9)
    pen.line(arc(0, 104), PALE_GOLD, 0.8)
    for _ in pen.round(range(15, 360, 30)):
        flame = curve(-11 - 50j, -17 - 74j, 5 - 76j, -2 - 100j, 18 - 78j, 3 - 70j, 11 - 50j)
        pen.fill(flame, WINE, PALE_GOLD)
        pen.disc(-104j, 2.6, PALE_GOLD)
    for index in pen.round(range(0, 360, 30)):
        tip = -134j if index % 6 == 0 else -110j
        pen.fill([-13 - 50j, tip, 13 - 50j], PALE_GOLD, WINE, 0.8)
        pen.fill([-50j, tip, 13 - 50j], GOLD)
    pen.disc(0, 62, WINE, GOLD, GOLD, WINE, WINE, WINE, WINE, GOLD, PALE_GOLD)
    for _ in pen.round(range(0, 360, 10)):
        pen.disc(-57.2j, 1.2, PALE_GOLD)
    for _ in pen.both_sides():
        pen.disc(31 + 14j, 11, *(mix(PALE_GOLD, (240, 128, 88), i / 8) for i in range(1, 6)))
        pen.fill(curve(10 - 7j, 15 - 19j, 31 - 19j, 38 - 9j, 30 + 0j, 17 + 1j, 10 - 7j), GOLD)
        pen.fill(curve(10 - 7j, 17 - 1j, 30 - 2j, 40 - 11j, 32 + 3j, 16 + 3j, 10 - 7j), WINE)
        for lash in (17 - 1j, 23 + 0j, 29 - 1.5j, 34 - 4j):
            pen.fill([lash - 1, lash + (lash - 18 + 18j) * 0.26, lash + 1.2 - 0.6j], WINE)
        pen.line(curve(41 - 20j, 30 - 31j, 5 - 29j, 4.5 - 6j, 4.5 + 4j, 6 + 8j, 8 + 12j), WINE, 1.3)
        pen.line(curve(8 + 12j, 8 + 16j, 3 + 15j, 17.5j), WINE, 1.3)
        pen.fill(curve(27j, 5 + 22j, 8 + 28j, 16 + 27j, 10 + 34j, 7 + 37.5j, 37.5j), RED)
        pen.line(curve(30.5j, 5 + 30j, 10 + 31j, 17 + 26.4j), WINE, 1.1)
    pen.fill(leaf(-27j, -45j, 6), RED)
    pen.scales(108, 23, (60, 8, 30), (176, 34, 52))


def moon(pen: Pen) -> None:
    # Dark on pale, for the negative finish to turn into light on night.
    violet, night = (96, 60, 190), (14, 14, 40)
    for radius in range(170, 90, -11):
        pen.line(arc(-8j, radius), (196, 188, 232), 0.8)
    for index in pen.round(range(0, 360, 5), -8j):
        pen.line([-91j, -97j if index % 3 else -105j], violet, 1.2)
    pen.line(arc(-8j, 88), night, 1.2)
    profile = curve(
        *(41 + 63j, 15 + 72j, -14 + 58j, -13 + 41j, -12 + 36j, -21 + 34j, -15 + 28j),
        *(-12 + 26j, -15 + 24j, -19 + 23.5j, -9 + 21j, -17 + 18j, -17 + 12j),
        *(-12 + 11j, -3 + 11j, -5 + 5j, -10 - 4j, -22 - 13j, -20 - 25j),
        *(-17 - 56j, 6 - 82j, 41 - 79j),
    )
    pen.fill(arc(-8j, 82, 390, 150) + profile, night)
    pen.line(arc(-8j, 75, 200, 340), (130, 110, 220), 1)
    pen.line(curve(-52 - 17j, -46 - 9j, -35 - 9j, -29 - 16j), PAPER, 2.2)
    pen.line(curve(-56 - 27j, -48 - 36j, -35 - 35j, -27 - 28j), PAPER, 1.3)
    pen.line(curve(-19 + 23.5j, -24 + 25j, -29 + 23j, -32 + 19j), PAPER, 1.4)
    for lash in (-48 - 13j, -42 - 11j, -36 - 11.5j):
        pen.line([lash, lash + (lash + 37 + 24j) * 0.4], PAPER, 1.2)
    pen.disc(-47 + 12j, 9, *(mix(night, (170, 50, 150), i / 4) for i in range(1, 5)))
    pen.line([41 - 79j, 41 - 30j], night, 0.9)
    with pen.turned(45, 41 - 8j):
        pen.sparkle(0, 16, violet)
    pen.sparkle(41 - 8j, 27, night)
    stars = (16 - 50j, 62 + 28j, 20 + 38j, 64 - 44j, -88 - 110j, 86 - 112j, -56 - 122j, 52 - 124j)
    for index, star in enumerate((*stars, -96 + 70j, 96 + 70j)):
        pen.sparkle(star, (7, 5)[index // 2 % 2], (night, violet)[index % 2])
    pen.scales(98, 23, (70, 110, 200), (240, 240, 252), night)


def spire(pen: Pen) -> None:
    pen.disc(-24j, 84, GOLD, (20, 92, 104), (20, 92, 104), GOLD)
    pen.disc(-24j, 80, *(mix((236, 120, 70), IVORY, i / 6) for i in range(7)), step=7)
    for _ in pen.both_sides():
        for star in (92 - 116j, 58 - 124j, 100 - 78j, 30 - 120j):
            pen.sparkle(star, 3 + star.real / 34)
        for left, top, ink in ((88, 22, (14, 62, 78)), (62, 50, (10, 46, 62)), (92, 84, BLACK)):
            pen.fill(box(left + 7, top - 9, left + 21, top + 5), ink, GOLD, 0.6)
            pen.fill(box(left, top, left + 28, 200), ink, GOLD, 0.6)
            for x in range(left + 5, left + 25, 7):
                for y in range(top + 7, 150, 10):
                    pen.fill(box(x, y, x + 3, y + 5), PALE_GOLD if x * y % 7 < 3 else TEAL)
    pen.fill([-5 - 70j, -138j, 5 - 70j], PALE_GOLD, BLACK, 0.7)
    for tier in range(6):
        half, top = 9 + 5.4 * tier, -88 + 17 * tier
        shell = curve(top * 1j, half * 0.7 + top * 1j, *(half + (top + y) * 1j for y in (16, 44)))
        pen.fill(mirrored(shell), (GOLD, PALE_GOLD)[tier % 2], BLACK, 1.2)
        count = (tier + 3) // 2
        angles = [22 * (i - count + 1) * 3 / max(count, 3) for i in range(2 * count - 1)]
        for _ in pen.round(angles if tier else [0], (top + half * 1.25) * 1j):
            pen.fill(
                [(3.5 - half * 1.2) * 1j + corner for corner in (0, 2.4 + 9j, -2.4 + 9j)], BLACK
            )
    for half, top in ((58, 104), (47, 66), (37, 36), (17, 22)):
        pen.fill(box(-half, top, half, 200, 5), mix(BLACK, NAVY, 1 - half / 58), GOLD, 1.2)
        for _ in pen.both_sides():
            pen.line([half - 5.5 + (top + 9) * 1j, half - 5.5 + 200j], GOLD, 1)
    for x in (-25, -5, 5, 25):
        for y in range(46 if abs(x) > 9 else 34, 150, 9):
            pen.fill(box(x - 2, y, x + 2, y + 5.5), PALE_GOLD if (x + y) * y % 5 else OLD_GOLD)


def moth(pen: Pen) -> None:
    jade, mint, plum = (70, 186, 156), (196, 244, 214), (88, 24, 92)
    pen.rays(-16j, (84, 36, 108), 48, 5)
    pen.line(arc(-8j, 100), GOLD, 0.8)
    pen.disc(-104j, 20, GOLD, plum, plum, IVORY)
    for _ in pen.both_sides():
        for angle, shade in ((26, 5), (46, 9)):
            pen.disc(-8j + 100 * heading(angle), 10, GOLD, IVORY, step=1)
            pen.disc(-8j + 100 * heading(angle) - 8 + shade / 1.5, 2 + shade / 1.6, plum)
        for star in (92 + 84j, 74 + 120j, 100 + 42j, 94 - 118j):
            pen.sparkle(star, 6)
        hind = curve(
            *(4 - 6j, 40 - 16j, 86 + 6j, 74 + 42j, 66 + 66j, 36 + 66j, 38 + 96j),
            *(39 + 112j, 54 + 122j, 44 + 136j, 14 + 118j, 18 + 76j, 4 + 26j),
        )
        fore = curve(
            *(4 - 30j, 30 - 58j, 76 - 76j, 108 - 62j, 106 - 42j, 92 - 34j, 86 - 4j),
            *(62 + 10j, 28 + 4j, 4 - 6j),
        )
        for wing, root, eye in ((hind, 6 + 4j, 48 + 32j), (fore, 4 - 18j, 66 - 34j)):
            pen.fill(wing, (226, 96, 140), PALE_GOLD, 1.5)
            for step in range(6):
                inset = [root + (point - root) * (0.92 - 0.12 * step) for point in wing]
                pen.fill(inset, mix(jade, mint, step / 4), None if step else plum, 0.8)
            for point in wing[8:-10:4]:
                pen.line([root, root + (point - root) * 0.91], TEAL, 0.6)
            pen.disc(eye, 12, plum, GOLD, PALE_GOLD, (226, 96, 140), plum, plum, step=1.5)
            pen.disc(eye - 1.5 - 1.5j, 1.8, PAPER)
        pen.line(fore[:17], plum, 3.6)
        pen.line([point - 2.2j for point in fore[:17]], PALE_GOLD, 1.2)
        feeler = curve(2 - 44j, 6 - 62j, 16 - 74j, 32 - 80j)
        for index, point in enumerate(feeler[3:], 3):
            barb = (2 + 2j) * 2.4 * math.sin(index / 5.4)
            pen.line([point - barb - 2j, point, point + barb + 2 - 2j], GOLD, 0.7)
        pen.line(feeler, PALE_GOLD, 1.1)
    for ring in range(7, -1, -1):
        pen.disc((ring * 7 - 10) * 1j, 9 - ring * 0.8, plum, (IVORY, GOLD)[ring % 2], step=0.9)
    pen.fill(leaf(2j, -42j, 21), IVORY, plum)
    pen.disc(-41j, 7, plum, GOLD, step=0.9)
    pen.fill(leaf(-10j, -32j, 8), (226, 96, 140), plum, 0.7)


def peacock(pen: Pen) -> None:
    green, blue = (16, 132, 96), (24, 84, 200)
    pen.rays(50j, (240, 214, 156), 72, 4)
    for reach, count, spread in ((178, 13, 66), (142, 15, 98), (106, 13, 112), (72, 9, 104)):
        angles = sorted((spread * (2 * i / (count - 1) - 1) for i in range(count)), key=abs)
        size, top = 9 + reach / 20, -1j * reach
        for _ in pen.round(reversed(angles), 50j):
            plume = curve(top, top + size * (0.9 + 0.5j), top + size * (1.7 + 1.6j), 0)
            pen.fill(mirrored(plume), mix(green, (6, 52, 66), reach / 210), GOLD, 0.9)
            pen.line([top + 2j * size, 0], GOLD, 0.6)
            pen.fill(leaf(top + 2.5j * size, top + 0.3j * size, size), GOLD)
            eye = top + 1.3j * size
            pen.disc(eye, size * 0.46, (70, 214, 196), blue, NAVY, step=size * 0.13)
    pen.fill(box(-125, 118, 125, 200), NAVY, GOLD, 1.5)
    for x in range(-120, 130, 12):
        pen.fill([x + 122j, x + 4 + 129j, x + 136j, x - 4 + 129j], GOLD)
    for _ in pen.both_sides():
        pen.line([7 + 96j, 8 + 116j, 16 + 116.5j], NAVY, 2.2)
        for step in range(4):
            pen.fill(leaf(8 + 48j, 44 - 8 * step + (86 + 7 * step) * 1j, 13), NAVY, PALE_GOLD)
    body = curve(
        *(104j, 30 + 92j, 28 + 58j, 12 + 36j, 2 + 22j, 14 + 6j, 11 - 8j),
        *(8 - 22j, -9 - 22j, -13 - 10j, -12 - 3j, -4 - 3j, -3 + 3j),
        *(-2 + 16j, -24 + 36j, -24 + 64j, -24 + 84j, -14 + 98j, 104j),
    )
    for _ in pen.round((-14, 8, 30), 1 - 17j):
        pen.line([0, -17j], PALE_GOLD, 1.3)
        pen.disc(-17j, 3.2, NAVY, PALE_GOLD, step=0.8)
    pen.fill([-11 - 13j, -25 - 5j, -10 - 5j], PALE_GOLD, BLACK, 0.6)
    pen.fill(body, blue, PALE_GOLD, 1.4)
    for row, count in enumerate((2, 3, 4, 3, 2)):
        for i in range(count):
            centre = 9 * (i - (count - 1) / 2) - 1 + (48 + 9 * row) * 1j
            pen.line(arc(centre, 4.2, 90, 270), (110, 220, 226), 0.9)
    pen.fill(leaf(-10 - 10j, 6 - 11j, 6), PAPER)
    pen.disc(-2.5 - 10.6j, 2.1, BLACK)


def hourglass(pen: Pen) -> None:
    sand = (250, 176, 70)
    pen.rays(0, (120, 22, 44), 60, 5)
    pen.disc(0, 102, GOLD, *[BLACK] * 9, GOLD, (52, 10, 30))
    for index in pen.round(range(0, 360, 6)):
        if index % 5:
            pen.line([-93j, -98j], OLD_GOLD)
        else:
            pen.sparkle(-95.5j, 5.5)
    for _ in pen.both_sides():
        for reach, ink in ((1, GOLD), (0.68, PALE_GOLD), (0.38, IVORY)):
            for step in range(7, -1, -1):
                tip = (104 - 8 * step) * reach * heading(32 + 15 * step)
                pen.fill(leaf(44 + 6j, 44 + 6j + tip, 9 + 5 * reach), ink, WINE, 0.8)
        pen.sparkle(88 + 116j, 8)
        pen.sparkle(88 - 114j, 8)
    bulb = curve(34 - 84j, 52 - 40j, 4 - 26j, 3.5 + 0j, 4 + 26j, 52 + 40j, 34 + 84j)
    pen.fill(box(-50, -86, 50, 86), (52, 10, 30))
    pen.fill(mirrored(bulb), (26, 52, 84))
    pen.fill(mirrored([-41j, *(point - 2.4 for point in bulb[6:17])]), sand)
    pen.fill(mirrored([*curve(46j, 9 + 48j, 18 + 64j, 35 + 69j), 32 + 84j]), sand)
    pen.fill([46j, *curve(46j, 9 + 48j, 18 + 64j, 35 + 69j), 32 + 84j, 9 + 84j], (224, 126, 52))
    pen.line([0, 48j], sand, 1.5)
    for star in (-12 - 66j, 10 - 58j, 17 - 73j, -15 + 42j, 13 + 36j):
        pen.sparkle(star, 3.6)
    pen.line(curve(-29 - 79j, -32 - 70j, -30 - 60j, -25 - 53j), PAPER, 1.8)
    for _ in pen.both_sides():
        pen.line(bulb, (190, 226, 240), 1.4)
        pen.fill(box(46, -86, 52, 86), GOLD, WINE, 0.8)
        pen.line([48 - 86j, 48 + 86j], PALE_GOLD, 1.4)
        for y in (-76, 0, 76):
            pen.disc(49 + y * 1j, 6.4, WINE, PALE_GOLD, GOLD, RED if y == 0 else GOLD)
    for _ in pen.round((0, 180)):
        for angle in (-60, 60, -30, 30, 0):
            pen.fill(leaf(-100j, -100j + (34 - abs(angle) / 8) * heading(angle), 9), GOLD, WINE)
        pen.fill(box(-44, -103, 44, -92, 3), PALE_GOLD, WINE)
        pen.fill(box(-60, -95, 60, -83, 3), GOLD, WINE)
        for x in range(-50, 51, 10):
            pen.disc(x - 89j, 1.8, WINE)


# Each picture, and its sky from top to bottom.
PICTURES: dict[str, tuple[Callable[[Pen], None], Ink, Ink]] = {
    "The Sun": (sun, (168, 24, 44), (236, 92, 44)),
    "The Moon": (moon, PAPER, (214, 206, 244)),
    "The Spire": (spire, (8, 30, 58), (30, 150, 140)),
    "The Moth": (moth, (30, 14, 62), (72, 22, 84)),
    "The Peacock": (peacock, IVORY, PALE_GOLD),
    "The Hourglass": (hourglass, (56, 8, 28), (92, 12, 34)),
}


@cache
def paint(name: str) -> Image.Image:
    """The face of a charm."""
    picture, top, bottom = PICTURES[name]
    sky = np.linspace(top, bottom, 64)[:, None].astype(np.uint8)
    scene = Image.fromarray(sky).resize(SIZE, Image.Resampling.NEAREST)
    picture(Pen(scene))

    window = Image.new("1", SIZE)
    ImageDraw.Draw(window).polygon(Pen(window).pixels(box(-113, -140, 113, 186, 12)), 1)
    card = Image.composite(scene, Image.new("RGB", SIZE, PAPER), window)
    pen = Pen(card)
    plate, letters = (PAPER, BLACK) if top == PAPER else (BLACK, PALE_GOLD)
    pen.line(box(-113, -140, 113, 186, 12), GOLD, 2.6)
    pen.line(box(-117.5, -144.5, 117.5, 190.5, 14), OLD_GOLD, 0.7)
    pen.fill(box(-113, 144, 113, 186, 12), plate, GOLD, 2.2)
    pen.line(box(-108.5, 148.5, 108.5, 181.5, 10), OLD_GOLD, 0.7)
    title = "\u200a".join(name.removeprefix("The ").upper())
    pen.draw.text(pen.pixels([165.5j])[0], title, letters, font(25 * ZOOM), "mm")
    if len(title) < 14:
        for _ in pen.both_sides():
            pen.sparkle(91 + 165j, 7, GOLD)

    card = ImageChops.multiply(card.reduce(2), _lamplight())
    card.putalpha(_outline())
    return card


def counter(number: int) -> Image.Image:
    """An overlay that puts a number on a seal, in a card's top left corner."""
    overlay = Image.new("RGBA", (750, 1050))
    pen, centre = Pen(overlay), -84 - 111j
    pen.fill([centre + (37, 31)[i % 2] * heading(11.25 * i) for i in range(32)], GOLD, BLACK, 1.2)
    pen.disc(centre, 28, BLACK, PALE_GOLD, PALE_GOLD, RED)
    pen.draw.text(
        pen.pixels([centre])[0], str(number), PAPER, font(126 if number < 10 else 96), "mm"
    )
    return overlay.reduce(2)


@cache
def _lamplight() -> Image.Image:
    """A warm shade toward the corners, which gives flat inks some depth."""
    y, x = np.ogrid[-1:1:35j, -1:1:25j]
    shade = 255 - (x * x + y * y)[..., None] * (5, 7, 10)
    size = SIZE[0] // 2, SIZE[1] // 2
    return Image.fromarray(shade.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)


@cache
def _outline() -> Image.Image:
    mask = Image.new("L", SIZE)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), 16 * ZOOM, 255)
    return mask.reduce(2)
