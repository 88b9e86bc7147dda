"""Paints the battler's pictures from the outlines in `battler_pictures`, at any size."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from cardfx import CardArt, Template, Theme
from cardfx.examples.battler_pictures import PICTURES
from cardfx.examples.battler_rules import CARD_LIST, KEYWORDS

__all__ = ["LANGUAGES", "PICTURES", "TEMPLATES", "load_art", "paint_arena", "paint_picture"]

Array = NDArray[Any]
WIDTH, HEIGHT = 122, 90
THEME = Theme(
    felt="#2c3c60", rail="#07080f", panel="#05060c70", muted_text="#aab4cc", back_color="#241c58"
)
LANGUAGES = {"English": "en", "Deutsch": "de"}
GERMAN_KEYWORDS = {
    "Wache": "Feinde müssen zuerst diesen Diener angreifen.",
    "Ansturm": "Kann sofort angreifen.",
    "Schutz": "Wehrt den ersten Schaden ab.",
    "Lebensraub": "Sein Schaden heilt die {heart} deines Helden.",
    "Gift": "Vernichtet jeden Diener, dem er Schaden zufügt.",
    "Frost": "Ein erstarrter Diener setzt einen Angriff aus.",
    "Ankunft": "Geschieht beim Ausspielen.",
}
STEPS = np.linspace(0, 1, 9)[1:]


def paint_picture(fields: Mapping[str, Any], size: tuple[int, int]) -> Image.Image | None:
    """A lit figure in front of a landscape. A card that you add gets the template's emblem."""
    if fields["id"] not in PICTURES:
        return None
    heading, *parts = re.split(r"\s+(?=one|pair|whole)", PICTURES[fields["id"]])
    land, dark, middle, light = heading.split()
    scene = Scene(size, rgb(light), random.Random(fields["id"]))
    scene.sky(rgb(dark), rgb(middle))
    scene.land(land, rgb(dark), rgb(middle))
    for part in parts:
        kind, color, *points = part.split()
        for shape in shapes(kind.rstrip("*"), points):
            if kind.endswith("*"):
                scene.shine(shape, rgb(color))
            else:
                scene.solid(shape, rgb(color), creased=kind == "whole")
    scene.motes()
    return scene.image()


LAYERS = Template.builtin_layers(art=paint_picture)
TEMPLATES = {
    "en": Template(*LAYERS, keywords=KEYWORDS),
    "de": Template(*LAYERS, keywords=GERMAN_KEYWORDS),
}


def load_art(language: str = "en") -> CardArt:
    """The card list in one of `LANGUAGES`, and a "pack" of cards."""
    art = CardArt.load(CARD_LIST, template=TEMPLATES[language], theme=THEME, language=language)
    art.add("pack", paint_pack(), size=(170, 270), shape="alpha")
    return art


def paint_pack(size: tuple[int, int] = (408, 648)) -> Image.Image:
    """A foil wrapper, with crimped ends."""
    width, height = size
    pack = Image.new("RGB", size, "#2a0608")
    picture = paint_picture({"id": "Cinderwing"}, (width, height - 200))
    assert picture is not None
    pack.paste(picture, (0, 60))
    draw = ImageDraw.Draw(pack)
    draw.rectangle((-9, height - 150, width + 9, height - 52), "#2a0608", "#f0c060", 4)
    draw.text(
        (width / 2, height - 101), "EMBERS", "#ffe0a0", anchor="mm", font_size=74, stroke_width=1
    )
    for top in (0, height - 52):
        for x in range(0, width, 6):
            draw.rectangle(
                (x, top, x + 5, top + 60 - top // 70), "#f4cc70" if x % 12 else "#a06c20"
            )
    across = np.linspace(-1, 1, width, dtype=np.float32)
    bulge = 1.08 - 0.55 * across**6 + 0.16 * np.exp(-(((across + 0.6) / 0.12) ** 2))
    pack = to_image(np.asarray(pack, np.float32).transpose(2, 0, 1) / 255 * bulge)
    teeth = [(x, 10 * (x % 24 == 0)) for x in range(0, width + 1, 12)]
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon([*teeth, *((x, height - y) for x, y in teeth[::-1])], 255)
    pack.putalpha(mask)
    return pack


def paint_arena(size: tuple[int, int] = (1280, 720), middle: float = 300) -> Image.Image:
    """Rings of flagstones round a seal: lit warm for the rival, and cool for the player."""
    scene = Scene(size, rgb("white"), random.Random(3))
    x = np.arange(size[0], dtype=np.float32)[None, :] - size[0] / 2
    y = np.arange(size[1], dtype=np.float32)[:, None] - middle
    radius, turn = np.hypot(x, 1.25 * y), np.arctan2(1.25 * y, x) / (2 * np.pi)
    ring, outward = np.divmod(radius / 88, 1)
    stone, along = np.divmod((turn + 1) * 6 * np.maximum(ring, 1) + ring * 0.37, 1)
    joint = np.minimum(44 - 88 * np.abs(outward - 0.5), 55 - 110 * np.abs(along - 0.5))
    height = np.clip((joint + 1.2 * scene.clouds(70)) / 6, 0, 1) ** 0.6
    height += 0.3 * scene.clouds(40) + 0.07 * scene.clouds(170) + 0.02 * scene.clouds(520)
    shade = np.sin(ring * 12.9 + stone % (6 * np.maximum(ring, 1)) * 78.2)
    level = 0.5 + 0.4 * np.clip(joint / 3, 0, 1) + 0.07 * shade + 0.06 * scene.clouds(9)
    level += 0.9 * np.gradient(height, axis=0)
    warmth = np.clip(0.5 - y / 330, 0, 1)
    light = rgb("#31547e") + (rgb("#7a3a48") - rgb("#31547e")) * warmth
    color = light * level * (0.16 + np.exp(-((x / 600) ** 2) - (y / 380) ** 2))
    dashes = np.sin(turn * 2 * np.pi * 36) * np.sin(turn * 2 * np.pi * 59) > 0.1
    seal = np.minimum(np.abs(radius - 176), np.abs(radius - 200))
    seal = np.minimum(seal, np.where(dashes, np.maximum(np.abs(radius - 188) - 4, 0) + 1, 99))
    seal = np.minimum(seal, np.abs(y) + np.maximum(200 - np.abs(x), 0) + np.abs(x / 400) ** 6)
    color += rgb("#ffb050") * (0.3 * np.exp(-(seal**2) / 1.5) + 0.07 * np.exp(-seal / 14))
    return to_image(color).convert("RGBA")


def rgb(color: str) -> Array:
    return np.array(ImageColor.getrgb(color), np.float32).reshape(3, 1, 1) / 255


def shapes(kind: str, words: list[str]) -> list[Array]:
    """The outlines of one part, as complex points."""
    if "," not in words[-1]:
        radius = float(words[1])
        line = point(words[0]) + radius * np.exp(2j * np.pi * np.linspace(0, 1, 48))
    else:
        line = outline(words)
    if kind == "whole":
        return [np.concatenate([line, -line[::-1].conj()])]
    return [line, -line.conj()] if kind == "pair" else [line]


def point(word: str) -> complex:
    return complex(*map(float, word.lstrip("~").split(",")))


def outline(words: list[str]) -> Array:
    """A line through the points. It only bends towards those that are marked `~`."""
    points = [point(word) for word in words]
    line = [points[0]]
    for index, word in enumerate(words[1:], 1):
        here, after = points[index], (index + 1) % len(words)
        if word.startswith("~"):
            end = (here + points[after]) / 2 if words[after].startswith("~") else points[after]
            line += list(
                line[-1] * (1 - STEPS) ** 2 + 2 * here * STEPS * (1 - STEPS) + end * STEPS**2
            )
        else:
            line.append(here)
    return np.array(line)


class Scene:
    """A picture being painted from the back to the front, with a layer of light to bloom."""

    def __init__(self, size: tuple[int, int], light: Array, chance: random.Random) -> None:
        self.size, self.light, self.chance = size, light, chance
        # A taller picture than the usual one shows more sky, and less at the sides.
        self.zoom = max(size[0] / WIDTH, size[1] / HEIGHT / 1.3)
        self.origin = complex(size[0] / 2, size[1] - HEIGHT * self.zoom)
        self.x = (np.arange(size[0], dtype=np.float32)[None, :] - self.origin.real) / self.zoom
        self.y = (np.arange(size[1], dtype=np.float32)[:, None] - self.origin.imag) / self.zoom
        self.color = np.zeros((3, size[1], size[0]), np.float32)
        self.glow = np.zeros_like(self.color)

    def clouds(self, cells: int) -> Array:
        noise = np.random.default_rng(self.chance.getrandbits(32))
        grid = Image.fromarray(noise.standard_normal((cells, cells), np.float32))
        return np.asarray(grid.resize(self.size, Image.Resampling.BICUBIC))

    def sky(self, dark: Array, middle: Array) -> None:
        away = np.sqrt(self.x**2 + (self.y - 42) ** 2) / 60
        rays = np.cos(11 * np.arctan2(self.x, self.y - 42)) * 0.05 * np.minimum(away * 2, 1)
        level = 1.2 - away * 0.85 + rays + 0.07 * self.clouds(6) + 0.03 * self.clouds(17)
        self.color += dark + (middle - dark) * np.clip(level * 1.5, 0, 1)
        self.color += (self.light - middle) * np.clip(level * 2 - 1.1, 0, 1)

    def land(self, kind: str, dark: Array, middle: Array) -> None:
        """Three ranks of "peaks", "pines" or "towers", which fade into the haze behind."""
        uniform = self.chance.uniform
        for rank in range(3):
            line, x = [complex(-70, 99)], -70.0
            while x < 70:
                base = 68 + 9 * rank - (x / 60) ** 2 * 12
                wide, tall = uniform(5, 9) + rank, uniform(8, 20) + abs(x) / 5
                wide *= 1.7 if kind == "towers" else 1.3
                profile = {
                    "peaks": [(0, 0), (0.7, 0.3), (1.3, 0.75), (1.8, 0.4), (2.1, 0.45), (2.8, 0)],
                    "pines": [
                        (0, 0),
                        (0.3, 0.4),
                        (0.15, 0.38),
                        (0.4, 0.75),
                        (0.3, 0.72),
                        (0.5, 1.2),
                    ],
                    "towers": [(0, 0), (0.15, 0), (0.15, 0.6), (0.05, 0.65), (0.5, 1.1)],
                }[kind]
                if kind != "peaks":
                    profile += [(1 - across, up) for across, up in reversed(profile)]
                line += [complex(x + across * wide, base - up * tall) for across, up in profile]
                x += profile[-1][0] * wide
            area, mask = self.cover(np.array([*line, complex(x, 99)]))
            haze = np.clip(0.62 - 0.29 * rank + (self.y[area[1]] - 55 - 9 * rank) / 90, 0, 1)
            self.color[area] += (dark + (middle - dark) * haze - self.color[area]) * mask

    def cover(self, shape: Array, margin: float = 0) -> tuple[tuple[slice, ...], Array]:
        """The pixels round a shape, and how much of each it covers."""
        placed, pad = shape * self.zoom + self.origin, margin * self.zoom + 1
        spans = []
        for values, length in zip((placed.real, placed.imag), self.size, strict=True):
            start = int(min(max(values.min() - pad, 0), length - 1))
            spans.append(slice(start, int(min(max(values.max() + pad + 1, start + 1), length))))
        across, down = spans
        mask = Image.new("L", (3 * (across.stop - across.start), 3 * (down.stop - down.start)))
        corners = 3 * (placed - complex(across.start, down.start))
        ImageDraw.Draw(mask).polygon(corners.view(np.float64).tolist(), 255)
        return (slice(None), down, across), np.asarray(mask.reduce(3), np.float32) / 255

    def blurred(self, mask: Array, radius: float, dx: float = 0, dy: float = 0) -> Array:
        image = Image.fromarray((mask * 255).astype(np.uint8))
        image = image.rotate(0, translate=(round(dx * self.zoom), round(dy * self.zoom)))
        soft = image.filter(ImageFilter.GaussianBlur(float(radius * self.zoom)))
        return np.asarray(soft, np.float32) / 255

    def solid(self, shape: Array, color: Array, creased: bool) -> None:
        """A rounded form, lit from the upper left and rimmed by the sky."""
        bulk = min(max(min(np.ptp(shape.real), np.ptp(shape.imag)) / 9, 0.4), 4.5)
        area, mask = self.cover(shape, 2 + bulk)
        self.color[area] *= 1 - 0.5 * self.blurred(mask, 0.3 + bulk / 4, 0, bulk / 3)
        lit = self.blurred(mask, bulk, -0.7 * bulk, -bulk)
        level = (0.5 + 0.68 * lit) * (1.1 - 0.42 * np.clip(self.y[area[1]] / HEIGHT, 0, 1) ** 3)
        if creased:
            level *= np.where(self.x[:, area[2]] > 0, np.float32(0.84), np.float32(1))
        rim = (1 - self.blurred(mask, 0.35, 0.3, 0.8)) * min(0.75, bulk / 3.5)
        paint = color * level
        paint += (self.light - paint) * rim
        self.color[area] += (paint - self.color[area]) * mask
        self.glow[area] *= 1 - mask

    def shine(self, shape: Array, color: Array) -> None:
        """A form that gives off light, and is hottest at its heart."""
        area, mask = self.cover(shape, 2)
        bulk = min(np.ptp(shape.real), np.ptp(shape.imag)) / 4
        heart = self.blurred(mask, min(bulk, 4)) ** 4
        self.color[area] += (color + (1 - color) * 0.4 * heart - self.color[area]) * mask
        self.glow[area] += (color - self.glow[area]) * mask

    def motes(self) -> None:
        """Sparks drifting at either side."""
        uniform = self.chance.uniform
        diamond = np.array([1, 1j, -1, -1j])
        for side in (-1, 1) * 9:
            at = complex(side * uniform(26, 58), uniform(6, 84))
            area, mask = self.cover(at + diamond * uniform(0.4, 1.1))
            self.color[area] += self.light * mask
            self.glow[area] += self.light * mask

    def image(self) -> Image.Image:
        glow = to_image(self.glow).resize((WIDTH, HEIGHT), Image.Resampling.BOX)
        near, far = (glow.filter(ImageFilter.GaussianBlur(radius)) for radius in (1.5, 7))
        bloom = Image.blend(near, far, 0.55).resize(self.size, Image.Resampling.BILINEAR)
        light = np.asarray(bloom, np.float32).transpose(2, 0, 1) * (1.5 / 255)
        color = np.clip(self.color, 0, 1)
        return to_image(color + (1 - color) * np.minimum(light, 0.8))


def to_image(planes: Array) -> Image.Image:
    levels = np.clip(planes * 255, 0, 255).astype(np.uint8)
    return Image.merge("RGB", [Image.fromarray(plane) for plane in levels])
