"""Paints a picture for a card that has none: a sigil over a landscape, from its title."""

from __future__ import annotations

import random
import re
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from cardfx.art.geometry import arc, star
from cardfx.art.images.source import Size
from cardfx.art.relief import Field, Relief, mix, ramp
from cardfx.art.templates.builtin.palette import Hue, hue_of, seed_of
from cardfx.art.templates.layers import Fields
from cardfx.art.templates.list_rows import SHORT_TITLE
from cardfx.art.text import painting, text_layout
from cardfx.art.text.icons import ICON_BOX, draw_icon, icon_parts
from cardfx.art.text.rich_text import field_text
from cardfx.art.time_slicing import checkpoint

# The beginnings of words that call for each icon.
_SUBJECTS = {
    "fire": "fire flam burn ember blaz inferno drag drak imp pyro ash cinder scorch lava phoenix",
    "snow": "ice icy frost snow cold wint freez froz glaci blizz chill",
    "bolt": "bolt lightn thunder storm spark shock zap energ haste swift charge",
    "drop": "drop water tide sea rain wave river ocean potion elixir flood mer",
    "leaf": "leaf tree forest grow root thorn vine wood moss druid herb elf elv wild grove",
    "skull": "skull death dead bone skele grave curse poison doom lich necro zombi ghoul plague",
    "shield": "shield guard defen block wall armo ward protect sentin bastion golem",
    "sword": "sword strik slash blade attack knight war duel cleave soldier bash goblin orc",
    "heart": "heart heal life love mend blood vamp cure cleric",
    "coin": "coin gold treasure merch greed market copper silver thief loot",
    "crown": "crown king queen prince lord royal emper throne duke",
    "moon": "moon night shadow dream dark dusk wolf sleep owl",
    "sun": "sun light dawn holy day bless angel radian",
    "eye": "eye see sight watch mind vision oracle scry spy scout",
    "mana": "mana crystal gem arcane mage magic wizard rune",
    "star": "star wish comet meteor luck astr",
    "card": "card draw deck joker trick gambl",
}
_ICON_OF = {start: icon for icon, starts in _SUBJECTS.items() for start in starts.split()}
_SUBJECT = re.compile(rf"\b({'|'.join(sorted(_ICON_OF, key=len, reverse=True))})")
_ABSTRACT = ("star", "moon", "sun", "mana", "eye", "crown")
_SKY_WIDTH = 96  # pixels: the sky is smooth, so it is painted small


def paint_backdrop(fields: Fields, size: Size) -> Image.Image:
    """A glow of the card's colour."""
    return _sky(hue_of(fields), size[1] / size[0], 0).resize(size, Image.Resampling.BILINEAR)


def paint_emblem(fields: Fields, size: Size) -> Image.Image:
    """The same `emblem`, which is usually the title, and the same colour give the same picture."""
    title, hue = field_text(fields["emblem"]), hue_of(fields)
    chance = random.Random(seed_of(title))
    width, height = size
    over = 2 if width < 1600 else 1  # Pillow's shapes are hard-edged
    sky = _sky(hue, height / width, chance.randrange(4)).convert("RGB")
    scene = sky.resize((width * over, height * over), Image.Resampling.BILINEAR)
    centre = complex(width / 2, height * _middle(height / width))
    radius = min(0.3 * height, 0.33 * width)
    draw = ImageDraw.Draw(scene, "RGBA")
    _stars(draw, scene.size, chance)
    _halo(draw, centre * over, radius * over, hue, chance)
    _hills(draw, scene.size, hue, chance)
    checkpoint()
    image = scene.reduce(over).convert("RGBA")
    side = max(1, round(2.1 * radius))
    if len(title) <= SHORT_TITLE:
        sigil = _monogram(title, side)
    else:
        subject = _SUBJECT.search(title.lower())
        sigil = _sigil(_ICON_OF[subject[1]] if subject else chance.choice(_ABSTRACT), side)
    corner = centre - complex(*sigil.size) / 2
    image.alpha_composite(sigil, (round(corner.real), round(corner.imag)))
    return image


def _middle(aspect: float) -> float:
    """How far down the picture the sigil is."""
    return 0.5 if aspect < 1 else 0.43


@lru_cache(maxsize=64)
def _sky(hue: Hue, aspect: float, variant: int) -> Image.Image:
    canvas = Relief((-0.5, 0, 1, aspect), (_SKY_WIDTH, max(2, round(_SKY_WIDTH * aspect))))
    away = canvas.circle(0, aspect * _middle(aspect), 0) / (0.45 + 0.3 * aspect)
    horizon = np.exp(-(((canvas.y / aspect - 0.88) * 4.5) ** 2))
    light = 0.88 * np.exp(-3.4 * away**2) + 0.34 * horizon + 0.16 * canvas.clouds(variant) + 0.04
    # Shadows lean to blue and lights to yellow, as a painter's do.
    warm = (0.03 + 0.008 * variant) * (1 if hue.hue < 0.14 or hue.hue > 0.7 else -1)
    shades = hue.shade(0.1, 1.1, -warm), hue.shade(0.36, 1.15, -warm), hue.shade(0.74, 1.05)
    sky = ramp(light, *shades, hue.shade(1, 0.7, warm), hue.shade(1, 0.25, 2 * warm))
    canvas.fill(away - 99, sky)
    return canvas.image()


def _ink(color: Field, alpha: int = 255) -> tuple[int, ...]:
    return (*(round(255 * float(channel)) for channel in color.ravel()), alpha)


def _flat(shape: np.ndarray) -> list[float]:
    return list(np.ascontiguousarray(shape, np.complex128).view(np.float64).tolist())


def _stars(draw: ImageDraw.ImageDraw, size: Size, chance: random.Random) -> None:
    for index in range(26):
        at = complex(chance.random() * size[0], chance.random() * 0.8 * size[1])
        reach = size[0] * (0.022 if index < 5 else 0.007) * chance.uniform(0.6, 1.1)
        shape = star(at, reach, reach * (0.2 if index < 5 else 0.5), 4)
        draw.polygon(_flat(shape), (255, 250, 235, chance.randrange(110, 240)))


def _halo(
    draw: ImageDraw.ImageDraw, centre: complex, radius: float, hue: Hue, chance: random.Random
) -> None:
    """Rays, and a magic circle with a star polygon in it."""
    rays = chance.choice((12, 16, 20))
    for reach in (2.2, 4.0):
        draw.polygon(_flat(star(centre, reach * radius, 0.75 * radius, rays)), (255, 248, 225, 20))
    pale, thin = _ink(hue.shade(1, 0.18), 215), max(1, round(radius / 60))
    tips, step = chance.choice(((5, 2), (6, 2), (7, 2), (8, 2), (8, 3), (9, 3), (12, 4)))
    corners = centre - 1.16j * radius * np.exp(2j * np.pi * np.arange(tips) / tips)
    for corner, other in zip(corners, np.roll(corners, step), strict=True):
        draw.line(_flat(np.array([corner, other])), (*pale[:3], 130), thin)
    for ring, weight in ((1.16, 1), (1.34, 2)):
        draw.line(_flat(arc(centre, ring * radius)), pale, thin * weight)
    for turn in np.exp(2j * np.pi * np.arange(6 * tips) / (6 * tips)):
        ends = np.array([1.21, chance.choice((1.24, 1.29))]) * radius * -1j * turn
        draw.line(_flat(centre + ends), pale, thin)
    for corner in corners:
        tip = centre + (corner - centre) * 1.155
        draw.polygon(_flat(star(tip, 0.13 * radius, 0.045 * radius, 4)), (255, 252, 240, 255))


def _hills(draw: ImageDraw.ImageDraw, size: Size, hue: Hue, chance: random.Random) -> None:
    """Three ranges, each darker than the one behind, which rise to either side of the sigil."""
    width, height = size
    x = np.linspace(0, 1, 49)
    rough = chance.uniform(0.5, 1.3)
    for depth, value in enumerate((0.52, 0.3, 0.12)):
        ridge = sum(
            np.interp(x, np.linspace(0, 1, knots), [chance.random() for _ in range(knots)]) / knots
            for knots in (7, 13, 25, 49)
        )
        rise = (
            0.115
            - 0.05 * depth
            + rough * 0.5 * (ridge - 0.12)
            + 0.42 * (x - 0.5) ** 2 / (1 + depth / 2)
        )
        line = x * width + 1j * (height - rise * width * (1 if height < width else 1.5))
        shape = np.append(line, [complex(width, height), 1j * height])
        draw.polygon(_flat(shape), _ink(hue.shade(value, 0.85 + 0.1 * depth), 235 + 10 * depth))


@lru_cache(maxsize=len(_SUBJECTS) + 3)
def _sigil(icon: str, side: int) -> Image.Image:
    left, top, width, height = ICON_BOX
    canvas = Relief((1.2 * left, 1.2 * top, 1.2 * width, 1.2 * height), (side, side))
    outline = np.minimum.reduce([part.distance(canvas) for part in icon_parts()[icon]])
    canvas.shadow(outline - 5, blur=12, drop=3, opacity=0.55)
    canvas.fill(outline - 5.4, "#1c1018")
    canvas.fill(outline - 4.4, mix("#fff0b0", "#c88420", canvas.y / 90 + 0.5), bevel=1.6)
    draw_icon(canvas, icon, outline=1.3)
    return canvas.image()


def _monogram(title: str, side: int) -> Image.Image:
    layout = text_layout.typeset(title, ("Liberation Sans",), 0.85, bold=True)
    zoom = side / max(1.0, layout.width * 1.1)
    edge = (28, 16, 24, 255)
    return painting.paint(layout, zoom, (255, 250, 232, 255), outline=0.045, outline_color=edge)[0]
