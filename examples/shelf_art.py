"""The shelf's charms, painted with Pillow. Any image will do as a face; these are ours.

A point is a complex number, in a 250×350 design with y down and 0 in the picture's middle.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from arcade.resources import resolve
from PIL import Image, ImageChops, ImageFont
from PIL.ImageDraw import ImageDraw as Draw

Ink = tuple[int, int, int]
Shape = list[complex]
Transform = Callable[[complex], complex]

PAPER, IVORY, BLACK = (252, 249, 241), (248, 236, 204), (24, 22, 34)
GOLD, PALE_GOLD, OLD_GOLD = (222, 176, 84), (248, 222, 150), (168, 116, 46)
RED, WINE, TEAL, NAVY = (204, 36, 48), (104, 14, 40), (18, 140, 136), (18, 34, 92)
ZOOM = 4  # Pillow's shapes have hard edges, so they are drawn large and reduced.
SIZE = 250 * ZOOM, 350 * ZOOM
BOTH_SIDES: list[Transform] = [lambda point: point, lambda point: -point.conjugate()]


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


def sparkle(centre: complex, radius: float) -> Shape:
    return [centre + radius * (1, 0.26)[i % 2] * heading(45 * i) for i in range(8)]


def turns(angles: Iterable[float], about: complex = 0) -> list[Transform]:
    """For each angle, what turns a point clockwise by it and then moves 0 to `about`."""

    def turn(spin: complex) -> Transform:
        return lambda point: about + spin * point

    return [turn(cmath.rect(1, math.radians(angle))) for angle in angles]


def zoom(draw: Draw) -> float:
    return float(draw.im.size[0] / 250)


def pixels(draw: Draw, shape: Iterable[complex]) -> list[tuple[float, float]]:
    scale = zoom(draw)
    return [((point.real + 125) * scale, (point.imag + 152) * scale) for point in shape]


def fill(
    draw: Draw, shape: Iterable[complex], ink: Ink, edge: Ink | None = None, width: float = 1
) -> None:
    corners = list(shape)
    draw.polygon(pixels(draw, corners), ink)
    if edge:
        line(draw, [*corners, corners[0]], edge, width)


def line(draw: Draw, shape: Iterable[complex], ink: Ink, width: float = 1) -> None:
    draw.line(pixels(draw, shape), ink, round(width * zoom(draw)))


def disc(draw: Draw, centre: complex, radius: float, *inks: Ink, step: float = 1.2) -> None:
    """A disc in the first ink, and one `step` smaller in each of the others."""
    x, y = pixels(draw, [centre])[0]
    for index, ink in enumerate(inks):
        reach = (radius - step * index) * zoom(draw)
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)


def rays(draw: Draw, centre: complex, ink: Ink, count: int, width: float) -> None:
    for at in turns((360 * i / count for i in range(count)), centre):
        fill(draw, map(at, [0, width - 300j, -width - 300j]), ink)


def scales(draw: Draw, top: float, radius: float, dark: Ink, light: Ink, edge: Ink = GOLD) -> None:
    """Rows of overlapping fans, down to the foot of the card."""
    for row in range(int((200 - top) / radius * 1.6)):
        for column in range(-4, 5):
            centre = (2 * column + row % 2) * radius + (top + radius + row * radius * 0.6) * 1j
            rings = (mix(light, dark, ring / 3) for ring in range(4))
            disc(draw, centre, radius + 1, edge)
            disc(draw, centre, radius, *rings, step=radius / 4.6)


def sun(draw: Draw) -> None:
    rays(draw, 0, (236, 112, 48), 32, 9)
    line(draw, arc(0, 104), PALE_GOLD, 0.8)
    for at in turns(range(15, 360, 30)):
        flame = curve(-11 - 50j, -17 - 74j, 5 - 76j, -2 - 100j, 18 - 78j, 3 - 70j, 11 - 50j)
        fill(draw, map(at, flame), WINE, PALE_GOLD)
        disc(draw, at(-104j), 2.6, PALE_GOLD)
    for index, at in enumerate(turns(range(0, 360, 30))):
        tip = -134j if index % 6 == 0 else -110j
        fill(draw, map(at, [-13 - 50j, tip, 13 - 50j]), PALE_GOLD, WINE, 0.8)
        fill(draw, map(at, [-50j, tip, 13 - 50j]), GOLD)
    disc(draw, 0, 62, WINE, GOLD, GOLD, WINE, WINE, WINE, WINE, GOLD, PALE_GOLD)
    for at in turns(range(0, 360, 10)):
        disc(draw, at(-57.2j), 1.2, PALE_GOLD)
    for at in BOTH_SIDES:
        disc(draw, at(31 + 14j), 11, *(mix(PALE_GOLD, (240, 128, 88), i / 8) for i in range(1, 6)))
        fill(
            draw,
            map(at, curve(10 - 7j, 15 - 19j, 31 - 19j, 38 - 9j, 30 + 0j, 17 + 1j, 10 - 7j)),
            GOLD,
        )
        fill(
            draw,
            map(at, curve(10 - 7j, 17 - 1j, 30 - 2j, 40 - 11j, 32 + 3j, 16 + 3j, 10 - 7j)),
            WINE,
        )
        for lash in (17 - 1j, 23 + 0j, 29 - 1.5j, 34 - 4j):
            fill(
                draw, map(at, [lash - 1, lash + (lash - 18 + 18j) * 0.26, lash + 1.2 - 0.6j]), WINE
            )
        line(
            draw,
            map(at, curve(41 - 20j, 30 - 31j, 5 - 29j, 4.5 - 6j, 4.5 + 4j, 6 + 8j, 8 + 12j)),
            WINE,
            1.3,
        )
        line(draw, map(at, curve(8 + 12j, 8 + 16j, 3 + 15j, 17.5j)), WINE, 1.3)
        fill(draw, map(at, curve(27j, 5 + 22j, 8 + 28j, 16 + 27j, 10 + 34j, 7 + 37.5j, 37.5j)), RED)
        line(draw, map(at, curve(30.5j, 5 + 30j, 10 + 31j, 17 + 26.4j)), WINE, 1.1)
    fill(draw, leaf(-27j, -45j, 6), RED)
    scales(draw, 108, 23, (60, 8, 30), (176, 34, 52))


def moon(draw: Draw) -> None:
    # Dark on pale, for the negative finish to turn into light on night.
    violet, night = (96, 60, 190), (14, 14, 40)
    for radius in range(170, 90, -11):
        line(draw, arc(-8j, radius), (196, 188, 232), 0.8)
    for index, at in enumerate(turns(range(0, 360, 5), -8j)):
        line(draw, map(at, [-91j, -97j if index % 3 else -105j]), violet, 1.2)
    line(draw, arc(-8j, 88), night, 1.2)
    profile = curve(
        *(41 + 63j, 15 + 72j, -14 + 58j, -13 + 41j, -12 + 36j, -21 + 34j, -15 + 28j),
        *(-12 + 26j, -15 + 24j, -19 + 23.5j, -9 + 21j, -17 + 18j, -17 + 12j),
        *(-12 + 11j, -3 + 11j, -5 + 5j, -10 - 4j, -22 - 13j, -20 - 25j),
        *(-17 - 56j, 6 - 82j, 41 - 79j),
    )
    fill(draw, arc(-8j, 82, 390, 150) + profile, night)
    line(draw, arc(-8j, 75, 200, 340), (130, 110, 220), 1)
    line(draw, curve(-52 - 17j, -46 - 9j, -35 - 9j, -29 - 16j), PAPER, 2.2)
    line(draw, curve(-56 - 27j, -48 - 36j, -35 - 35j, -27 - 28j), PAPER, 1.3)
    line(draw, curve(-19 + 23.5j, -24 + 25j, -29 + 23j, -32 + 19j), PAPER, 1.4)
    for lash in (-48 - 13j, -42 - 11j, -36 - 11.5j):
        line(draw, [lash, lash + (lash + 37 + 24j) * 0.4], PAPER, 1.2)
    disc(draw, -47 + 12j, 9, *(mix(night, (170, 50, 150), i / 4) for i in range(1, 5)))
    line(draw, [41 - 79j, 41 - 30j], night, 0.9)
    fill(draw, [41 - 8j + point * heading(135) for point in sparkle(0, 16)], violet)
    fill(draw, sparkle(41 - 8j, 27), night)
    stars = (16 - 50j, 62 + 28j, 20 + 38j, 64 - 44j, -88 - 110j, 86 - 112j, -56 - 122j, 52 - 124j)
    for index, star in enumerate((*stars, -96 + 70j, 96 + 70j)):
        fill(draw, sparkle(star, (7, 5)[index // 2 % 2]), (night, violet)[index % 2])
    scales(draw, 98, 23, (70, 110, 200), (240, 240, 252), night)


def spire(draw: Draw) -> None:
    disc(draw, -24j, 84, GOLD, (20, 92, 104), (20, 92, 104), GOLD)
    disc(draw, -24j, 80, *(mix((236, 120, 70), IVORY, i / 6) for i in range(7)), step=7)
    for at in BOTH_SIDES:
        for star in (92 - 116j, 58 - 124j, 100 - 78j, 30 - 120j):
            fill(draw, map(at, sparkle(star, 3 + star.real / 34)), PALE_GOLD)
        for left, top, ink in ((88, 22, (14, 62, 78)), (62, 50, (10, 46, 62)), (92, 84, BLACK)):
            fill(draw, map(at, box(left + 7, top - 9, left + 21, top + 5)), ink, GOLD, 0.6)
            fill(draw, map(at, box(left, top, left + 28, 200)), ink, GOLD, 0.6)
            for x in range(left + 5, left + 25, 7):
                for y in range(top + 7, 150, 10):
                    fill(
                        draw, map(at, box(x, y, x + 3, y + 5)), PALE_GOLD if x * y % 7 < 3 else TEAL
                    )
    fill(draw, [-5 - 70j, -138j, 5 - 70j], PALE_GOLD, BLACK, 0.7)
    for tier in range(6):
        half, top = 9 + 5.4 * tier, -88 + 17 * tier
        shell = curve(top * 1j, half * 0.7 + top * 1j, *(half + (top + y) * 1j for y in (16, 44)))
        fill(draw, mirrored(shell), (GOLD, PALE_GOLD)[tier % 2], BLACK, 1.2)
        count = (tier + 3) // 2
        angles = [22 * (i - count + 1) * 3 / max(count, 3) for i in range(2 * count - 1)]
        for at in turns(angles if tier else [0], (top + half * 1.25) * 1j):
            fill(
                draw,
                map(at, [(3.5 - half * 1.2) * 1j + corner for corner in (0, 2.4 + 9j, -2.4 + 9j)]),
                BLACK,
            )
    for half, top in ((58, 104), (47, 66), (37, 36), (17, 22)):
        fill(draw, box(-half, top, half, 200, 5), mix(BLACK, NAVY, 1 - half / 58), GOLD, 1.2)
        for at in BOTH_SIDES:
            line(draw, map(at, [half - 5.5 + (top + 9) * 1j, half - 5.5 + 200j]), GOLD, 1)
    for x in (-25, -5, 5, 25):
        for y in range(46 if abs(x) > 9 else 34, 150, 9):
            fill(draw, box(x - 2, y, x + 2, y + 5.5), PALE_GOLD if (x + y) * y % 5 else OLD_GOLD)


def moth(draw: Draw) -> None:
    jade, mint, plum = (70, 186, 156), (196, 244, 214), (88, 24, 92)
    rays(draw, -16j, (84, 36, 108), 48, 5)
    line(draw, arc(-8j, 100), GOLD, 0.8)
    disc(draw, -104j, 20, GOLD, plum, plum, IVORY)
    for at in BOTH_SIDES:
        for angle, shade in ((26, 5), (46, 9)):
            disc(draw, at(-8j + 100 * heading(angle)), 10, GOLD, IVORY, step=1)
            disc(draw, at(-8j + 100 * heading(angle) - 8 + shade / 1.5), 2 + shade / 1.6, plum)
        for star in (92 + 84j, 74 + 120j, 100 + 42j, 94 - 118j):
            fill(draw, map(at, sparkle(star, 6)), PALE_GOLD)
        hind = curve(
            *(4 - 6j, 40 - 16j, 86 + 6j, 74 + 42j, 66 + 66j, 36 + 66j, 38 + 96j),
            *(39 + 112j, 54 + 122j, 44 + 136j, 14 + 118j, 18 + 76j, 4 + 26j),
        )
        fore = curve(
            *(4 - 30j, 30 - 58j, 76 - 76j, 108 - 62j, 106 - 42j, 92 - 34j, 86 - 4j),
            *(62 + 10j, 28 + 4j, 4 - 6j),
        )
        for wing, root, eye in ((hind, 6 + 4j, 48 + 32j), (fore, 4 - 18j, 66 - 34j)):
            fill(draw, map(at, wing), (226, 96, 140), PALE_GOLD, 1.5)
            for step in range(6):
                inset = [root + (point - root) * (0.92 - 0.12 * step) for point in wing]
                fill(draw, map(at, inset), mix(jade, mint, step / 4), None if step else plum, 0.8)
            for point in wing[8:-10:4]:
                line(draw, map(at, [root, root + (point - root) * 0.91]), TEAL, 0.6)
            disc(draw, at(eye), 12, plum, GOLD, PALE_GOLD, (226, 96, 140), plum, plum, step=1.5)
            disc(draw, at(eye - 1.5 - 1.5j), 1.8, PAPER)
        line(draw, map(at, fore[:17]), plum, 3.6)
        line(draw, map(at, [point - 2.2j for point in fore[:17]]), PALE_GOLD, 1.2)
        feeler = curve(2 - 44j, 6 - 62j, 16 - 74j, 32 - 80j)
        for index, point in enumerate(feeler[3:], 3):
            barb = (2 + 2j) * 2.4 * math.sin(index / 5.4)
            line(draw, map(at, [point - barb - 2j, point, point + barb + 2 - 2j]), GOLD, 0.7)
        line(draw, map(at, feeler), PALE_GOLD, 1.1)
    for ring in range(7, -1, -1):
        disc(draw, (ring * 7 - 10) * 1j, 9 - ring * 0.8, plum, (IVORY, GOLD)[ring % 2], step=0.9)
    fill(draw, leaf(2j, -42j, 21), IVORY, plum)
    disc(draw, -41j, 7, plum, GOLD, step=0.9)
    fill(draw, leaf(-10j, -32j, 8), (226, 96, 140), plum, 0.7)


def peacock(draw: Draw) -> None:
    green, blue = (16, 132, 96), (24, 84, 200)
    rays(draw, 50j, (240, 214, 156), 72, 4)
    for reach, count, spread in ((178, 13, 66), (142, 15, 98), (106, 13, 112), (72, 9, 104)):
        angles = sorted((spread * (2 * i / (count - 1) - 1) for i in range(count)), key=abs)
        size, top = 9 + reach / 20, -1j * reach
        for at in turns(reversed(angles), 50j):
            plume = curve(top, top + size * (0.9 + 0.5j), top + size * (1.7 + 1.6j), 0)
            fill(draw, map(at, mirrored(plume)), mix(green, (6, 52, 66), reach / 210), GOLD, 0.9)
            line(draw, map(at, [top + 2j * size, 0]), GOLD, 0.6)
            fill(draw, map(at, leaf(top + 2.5j * size, top + 0.3j * size, size)), GOLD)
            eye = top + 1.3j * size
            disc(draw, at(eye), size * 0.46, (70, 214, 196), blue, NAVY, step=size * 0.13)
    fill(draw, box(-125, 118, 125, 200), NAVY, GOLD, 1.5)
    for x in range(-120, 130, 12):
        fill(draw, [x + 122j, x + 4 + 129j, x + 136j, x - 4 + 129j], GOLD)
    for at in BOTH_SIDES:
        line(draw, map(at, [7 + 96j, 8 + 116j, 16 + 116.5j]), NAVY, 2.2)
        for step in range(4):
            fill(
                draw,
                map(at, leaf(8 + 48j, 44 - 8 * step + (86 + 7 * step) * 1j, 13)),
                NAVY,
                PALE_GOLD,
            )
    body = curve(
        *(104j, 30 + 92j, 28 + 58j, 12 + 36j, 2 + 22j, 14 + 6j, 11 - 8j),
        *(8 - 22j, -9 - 22j, -13 - 10j, -12 - 3j, -4 - 3j, -3 + 3j),
        *(-2 + 16j, -24 + 36j, -24 + 64j, -24 + 84j, -14 + 98j, 104j),
    )
    for at in turns((-14, 8, 30), 1 - 17j):
        line(draw, map(at, [0, -17j]), PALE_GOLD, 1.3)
        disc(draw, at(-17j), 3.2, NAVY, PALE_GOLD, step=0.8)
    fill(draw, [-11 - 13j, -25 - 5j, -10 - 5j], PALE_GOLD, BLACK, 0.6)
    fill(draw, body, blue, PALE_GOLD, 1.4)
    for row, count in enumerate((2, 3, 4, 3, 2)):
        for i in range(count):
            centre = 9 * (i - (count - 1) / 2) - 1 + (48 + 9 * row) * 1j
            line(draw, arc(centre, 4.2, 90, 270), (110, 220, 226), 0.9)
    fill(draw, leaf(-10 - 10j, 6 - 11j, 6), PAPER)
    disc(draw, -2.5 - 10.6j, 2.1, BLACK)


def hourglass(draw: Draw) -> None:
    sand = (250, 176, 70)
    rays(draw, 0, (120, 22, 44), 60, 5)
    disc(draw, 0, 102, GOLD, *[BLACK] * 9, GOLD, (52, 10, 30))
    for index, at in enumerate(turns(range(0, 360, 6))):
        if index % 5:
            line(draw, map(at, [-93j, -98j]), OLD_GOLD)
        else:
            fill(draw, map(at, sparkle(-95.5j, 5.5)), PALE_GOLD)
    for at in BOTH_SIDES:
        for reach, ink in ((1, GOLD), (0.68, PALE_GOLD), (0.38, IVORY)):
            for step in range(7, -1, -1):
                tip = (104 - 8 * step) * reach * heading(32 + 15 * step)
                fill(draw, map(at, leaf(44 + 6j, 44 + 6j + tip, 9 + 5 * reach)), ink, WINE, 0.8)
        fill(draw, map(at, sparkle(88 + 116j, 8)), PALE_GOLD)
        fill(draw, map(at, sparkle(88 - 114j, 8)), PALE_GOLD)
    bulb = curve(34 - 84j, 52 - 40j, 4 - 26j, 3.5 + 0j, 4 + 26j, 52 + 40j, 34 + 84j)
    fill(draw, box(-50, -86, 50, 86), (52, 10, 30))
    fill(draw, mirrored(bulb), (26, 52, 84))
    fill(draw, mirrored([-41j, *(point - 2.4 for point in bulb[6:17])]), sand)
    fill(draw, mirrored([*curve(46j, 9 + 48j, 18 + 64j, 35 + 69j), 32 + 84j]), sand)
    fill(draw, [46j, *curve(46j, 9 + 48j, 18 + 64j, 35 + 69j), 32 + 84j, 9 + 84j], (224, 126, 52))
    line(draw, [0, 48j], sand, 1.5)
    for star in (-12 - 66j, 10 - 58j, 17 - 73j, -15 + 42j, 13 + 36j):
        fill(draw, sparkle(star, 3.6), PALE_GOLD)
    line(draw, curve(-29 - 79j, -32 - 70j, -30 - 60j, -25 - 53j), PAPER, 1.8)
    for at in BOTH_SIDES:
        line(draw, map(at, bulb), (190, 226, 240), 1.4)
        fill(draw, map(at, box(46, -86, 52, 86)), GOLD, WINE, 0.8)
        line(draw, map(at, [48 - 86j, 48 + 86j]), PALE_GOLD, 1.4)
        for y in (-76, 0, 76):
            disc(draw, at(49 + y * 1j), 6.4, WINE, PALE_GOLD, GOLD, RED if y == 0 else GOLD)
    for at in turns((0, 180)):
        for angle in (-60, 60, -30, 30, 0):
            fill(
                draw,
                map(at, leaf(-100j, -100j + (34 - abs(angle) / 8) * heading(angle), 9)),
                GOLD,
                WINE,
            )
        fill(draw, map(at, box(-44, -103, 44, -92, 3)), PALE_GOLD, WINE)
        fill(draw, map(at, box(-60, -95, 60, -83, 3)), GOLD, WINE)
        for x in range(-50, 51, 10):
            disc(draw, at(x - 89j), 1.8, WINE)


# Each picture, and its sky from top to bottom.
PICTURES: dict[str, tuple[Callable[[Draw], None], Ink, Ink]] = {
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
    picture(Draw(scene))

    window = Image.new("RGB", SIZE)
    fill(Draw(window), box(-113, -140, 113, 186, 12), (255, 255, 255))
    card = Image.composite(scene, Image.new("RGB", SIZE, PAPER), window.getchannel(0))
    draw = Draw(card)
    plate, letters = (PAPER, BLACK) if top == PAPER else (BLACK, PALE_GOLD)
    line(draw, box(-113, -140, 113, 186, 12), GOLD, 2.6)
    line(draw, box(-117.5, -144.5, 117.5, 190.5, 14), OLD_GOLD, 0.7)
    fill(draw, box(-113, 144, 113, 186, 12), plate, GOLD, 2.2)
    line(draw, box(-108.5, 148.5, 108.5, 181.5, 10), OLD_GOLD, 0.7)
    title = "\u200a".join(name.removeprefix("The ").upper())
    draw.text(pixels(draw, [165.5j])[0], title, letters, font(25 * ZOOM), "mm")
    if len(title) < 14:
        for at in BOTH_SIDES:
            fill(draw, map(at, sparkle(91 + 165j, 7)), GOLD)

    card = ImageChops.multiply(card.reduce(2), _lamplight())
    card.putalpha(_outline())
    return card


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
    Draw(mask).rounded_rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), 16 * ZOOM, 255)
    return mask.reduce(2)
