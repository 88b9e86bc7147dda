"""The shapes that the swarm takes: where each card goes, as arrays, with no loop over cards."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageColor, ImageDraw

from cardfx import CardArt

X, Y = 640, 352
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_CLUB = ((0, 0.58), (-0.52, -0.16), (0.52, -0.16), (0, 0.1))  # the centres of its leaves


class Formation(NamedTuple):
    """An array over the cards for each field. They set off in the order of the arrays."""

    x: Any
    y: Any
    angle: Any
    area: Any
    """Each card's size, in square pixels."""
    tint: Any


def ramp(share: Any, *colors: str) -> Any:
    """For each share from 0 to 1, a colour along a gradient."""
    stops = np.array([ImageColor.getrgb(color) for color in colors], float)
    return np.stack([np.interp(share, np.linspace(0, 1, len(stops)), part) for part in stops.T], 1)


def sunflower(count: int, random: Generator, art: CardArt) -> Formation:
    """Seeds at the golden angle, which grow toward the rim until they can be read as cards."""
    index = np.arange(count)
    growth = 2.6
    spread = 740**2 / math.expm1(2 * growth)
    radius, turn = (
        np.sqrt(spread * np.expm1(2 * growth * (index + 1) / count)),
        index * GOLDEN_ANGLE,
    )
    petal = np.cos(13 * turn + 5 * np.log(radius)) * 0.07
    return Formation(
        X + radius * np.sin(turn),
        Y + radius * np.cos(turn),
        np.degrees(turn) % 360,
        0.62 * math.tau * growth * (radius**2 + spread) / count,
        ramp(radius / 700 + petal, "#fff8dc", "#ffc43d", "#ff5d5d", "#b13fd6", "#3345c4"),
    )


def galaxy(count: int, random: Generator, art: CardArt) -> Formation:
    out = np.linspace(0.004, 1, count) ** 0.85
    stray = random.normal(0, 1, count) * random.choice((0.16, 0.24, 0.7), count)
    turn = 5.2 * out**0.6 + math.tau / 3 * random.integers(3, size=count) + stray / (0.55 + out)
    radius = 620 * out * random.normal(1, 0.03, count)
    across, up, tilt = radius * np.cos(turn), 0.5 * radius * np.sin(turn), 0.2
    light = np.clip(1.1 - 0.6 * np.abs(stray), 0.3, 1)[:, None]
    return Formation(
        X + across * math.cos(tilt) - up * math.sin(tilt),
        Y + across * math.sin(tilt) + up * math.cos(tilt),
        -np.degrees(turn) % 360,
        2.4e5 / count * random.lognormal(-0.1, 0.8, count),
        light * ramp(out, "#fffbe8", "#ffc96b", "#ff7aa8", "#9b7bff", "#4fb4ff", "#5ff0e0"),
    )


def knot(count: int, random: Generator, art: CardArt) -> Formation:
    """A tube of scales in a trefoil. Cards are drawn in order, so the far ones come first."""
    index = np.arange(count)
    along, around = math.tau * index / count, index * GOLDEN_ANGLE
    path = np.array(
        [
            122 * (np.sin(along) + 2 * np.sin(2 * along)),
            100 * (np.cos(along) - 2 * np.cos(2 * along)),
            -130 * np.sin(3 * along),
        ]
    )
    ahead = np.gradient(path, axis=1)
    side = np.array([-ahead[1], ahead[0], 0 * along]) / np.hypot(ahead[0], ahead[1])
    over = np.cross(ahead / np.linalg.norm(ahead, axis=0), side, axis=0)
    normal = side * np.cos(around) + over * np.sin(around)
    x, y, depth = path + 50 * normal
    light = np.clip(0.5 + 0.55 * (np.array([-0.35, 0.65, 0.67]) @ normal), 0.16, 1)
    tint = ramp(index / count, "#4fe3ff", "#8f7bff", "#ff6fb5", "#ffc857", "#6dffb0", "#4fe3ff")
    order = np.argsort(depth)
    angle = np.degrees(np.arctan2(ahead[0], ahead[1]))
    area = 1.1e6 / count * (1 + depth / 500)
    fields = (X + x, Y + 54 + y, angle, area, tint * light[:, None])
    return Formation(*(field[order] for field in fields))


def mosaic(picture: Image.Image, count: int, random: Generator) -> Formation:
    """Cards in rows over the opaque part of a picture that is as large as the canvas."""
    pixels = np.asarray(picture.convert("RGBA"))
    cell = np.count_nonzero(pixels[..., 3] > 127) / count
    while True:
        across, up = round(1280 / math.sqrt(cell / 1.4)), round(720 / math.sqrt(cell * 1.4))
        tiles = np.asarray(picture.resize((across, up), Image.Resampling.BOX))
        column, row = np.nonzero(tiles[..., 3].T > 127)
        if 0 < len(row) <= count:
            break
        cell *= 1.01 if len(row) else 0.5
    # The few cards left over double up.
    chosen = np.linspace(0, len(row) - 1, count).round().astype(int)
    column, row = column[chosen], row[chosen]
    x, y = (column + 0.5) * 1280 / across, 720 - (row + 0.5) * 720 / up
    area = np.full(count, 1.12 * cell)
    return Formation(x, y, random.normal(0, 3, count), area, tiles[row, column, :3])


def portrait(count: int, random: Generator, art: CardArt) -> Formation:
    """Two of the deck's own cards, made of cards."""
    picture = Image.new("RGBA", (1280, 720))
    faces: list[str] = [face for face in ("As", "Qh") if face in art.names] or list(art.names[:2])
    size = (round(550 * art.card_size[0] / art.card_size[1]), 550)
    for face, x, angle in zip(faces, (440, 750), (9, -7), strict=False):
        card = (
            art.image(face, (size[0] // 2, size[1] // 2))
            .resize(size)
            .rotate(angle, Image.Resampling.BICUBIC, expand=True)
        )
        picture.paste(card, (x - card.width // 2, 368 - card.height // 2), card)
    return mosaic(picture, count, random)


def suits(count: int, random: Generator, art: CardArt) -> Formation:
    picture = Image.new("RGBA", (1280, 720))
    pen, turn = ImageDraw.Draw(picture), np.linspace(0, math.tau, 120)
    sin, cos = np.sin(turn), np.cos(turn)
    heart = np.array([sin**3, (13 * cos - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn)) / 15 + 0.1])
    flare = np.linspace(-1, 1, 40)
    stem = np.array([0.45 * flare * np.abs(flare) ** 1.6, -0.1 - np.abs(flare)])
    leaves = [0.48 * np.array([sin, cos]) + [[x], [y]] for x, y in _CLUB]
    outlines = (
        [heart * [[1], [-0.88]] + [[0], [0.14]], stem],
        [heart * [[1], [1.15]] + [[0], [0.03]]],
        [*leaves, stem],
        [np.array([0.85 * sin * np.abs(sin) ** 1.3, 1.1 * cos * np.abs(cos) ** 1.3])],
    )
    for index, parts in enumerate(outlines):
        for x, y in parts:
            points = np.column_stack([186 + 310 * index + 138 * x, 416 - 150 * y])
            pen.polygon(points.ravel().tolist(), "white")
    shape = mosaic(picture, count, random)
    colors = ("#4fb4ff", "#9b7bff", "#ff4f8b", "#ff7a59", "#5ff0b0", "#d8f05f", "#ffb03d")
    return shape._replace(tint=ramp((shape.x + (shape.y - Y) / 3) / 1280, *colors))


FORMATIONS: dict[str, Callable[[int, Generator, CardArt], Formation]] = {
    "Galaxy": galaxy,
    "Portrait": portrait,
    "Sunflower": sunflower,
    "Suits": suits,
    "Trefoil": knot,
}
