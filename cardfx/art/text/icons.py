"""The icons of rich text: our own, painted at any size, and those in a game's folder."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from cardfx.art.geometry import Points, arc, mirrored, points, star
from cardfx.art.images.image_file import IMAGE_SUFFIXES, FileSource, find_image
from cardfx.art.relief import Field, Relief, mix
from cardfx.art.resource_paths import resolve
from cardfx.art.text.rich_text import field_name
from cardfx.common.config_files import MissingFileError
from cardfx.common.validation import shown, suggest

ICON_BOX = (-50.0, -50.0, 100.0, 100.0)
"""The square in which icons are designed."""
_INK = "#1c1018"


class Part(NamedTuple):
    """One raised piece of an icon, shaded from its `top` colour to its `bottom` one."""

    shapes: tuple[Points, ...]
    top: str
    bottom: str
    bevel: float = 7

    def distance(self, canvas: Relief) -> Field:
        return np.asarray(np.minimum.reduce([canvas.polygon(shape) for shape in self.shapes]))


def _part(top: str, bottom: str, bevel: float, *shapes: str | Points) -> Part:
    return Part(tuple(points(shape) for shape in shapes), top, bottom, bevel)


def _turned(shape: str | Points, degrees: float) -> Points:
    return np.asarray(points(shape) * np.exp(1j * np.radians(degrees)))


@lru_cache(maxsize=1)
def icon_parts() -> dict[str, tuple[Part, ...]]:
    """Each built-in icon's parts, from the back to the front."""
    gold, steel, dark = ("#ffe98c", "#e09112"), ("#f4f8ff", "#8d9db8"), ("#2a1a26", "#2a1a26")
    shield = mirrored("M 0 -44 Q 18 -34 38 -34 C 40 4 30 30 0 46")
    flame = (
        "M 2 -46 C 4 -26 22 -22 22 -4 C 27 -8 29 -14 29 -20 C 48 10 34 45 0 45 "
        "C -34 45 -46 12 -27 -14 C -26 -8 -23 -4 -20 -2 C -22 -20 -14 -36 2 -46"
    )
    core = "M 0 0 C 4 12 17 16 17 28 C 17 44 -17 44 -17 28 C -17 18 -4 14 0 0"
    spoke = mirrored("M 0 -46 L 5 -40 L 4 -30 L 14 -37 L 17 -30 L 4 -20 L 4 3")
    skull = mirrored(
        "M 0 -42 C 26 -42 39 -26 39 -6 C 39 8 34 16 24 21 L 22 38 Q 21 42 13 42 L 12 32 "
        "L 8 32 L 7 43 L 2 43 L 1.5 32 L 0 32"
    )
    socket = points("M 7 0 C 8 -10 28 -14 29 -2 C 30 12 8 14 7 0")
    moon = "M 10 -43 C -50 -46 -62 40 0 44 C 18 44 34 36 42 18 C 0 34 -22 -18 10 -43"
    card = "M -25 -39 L 25 -39 L 29 -35 L 29 35 L 25 39 L -25 39 L -29 35 L -29 -35"
    crown = mirrored("M 0 -34 L 17 2 L 41 -22 L 33 26 L 0 26")
    leaf = "M 40 -42 C 46 14 20 42 -24 31 L -36 45 L -42 40 L -31 25 C -44 -20 -6 -36 40 -42"
    return {
        "heart": (
            _part(
                "#ff6a70",
                "#c00f2c",
                11,
                mirrored("M 0 -22 C 10 -48 45 -42 45 -12 C 45 12 18 26 0 43"),
            ),
        ),
        "sword": (
            _part(*steel, 10, _turned(mirrored("M 0 -62 L 11 -46 L 9 22 L 0 22"), 45)),
            _part("#a8622e", "#5c2c14", 4, _turned(mirrored("M 0 24 L 5 24 L 5 46 L 0 46"), 45)),
            _part(
                *gold,
                5,
                _turned(mirrored("M 0 18 L 16 18 L 27 12 L 24 27 L 0 30"), 45),
                _turned(arc(49j, 8), 45),
            ),
        ),
        "shield": (_part(*steel, 5, shield), _part("#5aa2ff", "#1c3fa0", 26, shield * 0.72)),
        "mana": (_part("#7fe4ff", "#1660e0", 14, mirrored("M 0 -46 L 36 -20 L 36 20 L 0 46")),),
        "coin": (
            _part(*gold, 5, arc(0, 43)),
            _part("#d08a10", "#f5bd3c", 0, arc(0, 32)),
            _part("#fff4b8", "#f0b028", 12, star(1j, 26, 12, 5)),
        ),
        "fire": (_part("#ffa028", "#e0300e", 8, flame), _part("#ffd84a", "#fff8d0", 0, core)),
        "drop": (
            _part(
                "#8ce0ff",
                "#1872e0",
                12,
                mirrored("M 0 -46 C 10 -24 33 -8 33 14 C 33 33 17 45 0 45"),
            ),
        ),
        "bolt": (
            _part(
                "#fff69a",
                "#ffab12",
                12,
                "M 2 -46 L 28 -46 L 10 -12 L 33 -12 L -18 47 L -6 6 L -29 6",
            ),
        ),
        "leaf": (
            _part("#b4f060", "#25903a", 9, leaf),
            _part("#1d6a2c", "#1d6a2c", 0, "M -30 28 Q -8 -6 24 -26 Q -2 0 -27 31"),
        ),
        "skull": (
            _part("#fffdf2", "#bfb398", 7, skull),
            _part(*dark, 0, socket, -socket.conj(), "M 0 11 L 6 23 L -6 23"),
        ),
        "star": (_part(*gold, 22, star(4j, 48, 22, 5)),),
        "card": (
            _part("#fffdf4", "#d8ccb0", 3, _turned(card, 10)),
            _part("#8a62e8", "#42249a", 0, _turned(card, 10) * 0.78),
            _part(*gold, 9, _turned(star(0, 20, 8, 4), 10)),
        ),
        "snow": (_part("#f2fdff", "#72c4ff", 4, *(_turned(spoke, 60 * n) for n in range(6))),),
        "sun": (
            _part("#ffc63a", "#f07812", 8, star(0, 47, 28, 12)),
            _part("#fffbd0", "#ffc42e", 7, arc(0, 24)),
        ),
        "moon": (_part("#f6f2ff", "#9c8ce0", 16, moon), _part(*gold, 6, star(22 - 12j, 17, 6, 4))),
        "eye": (
            _part("#ffffff", "#c4c8e0", 5, mirrored("M 0 -28 Q 28 -28 47 0 Q 28 28 0 28")),
            _part("#6428c8", "#d08cff", 3, arc(0, 22)),
            _part(*dark, 0, mirrored("M 0 -17 Q 13 0 0 17")),
        ),
        "crown": (
            _part(*gold, 8, crown, arc(-35j, 7), arc(39 - 23j, 6), arc(-39 - 23j, 6)),
            _part(*gold, 4, mirrored("M 0 25 L 35 25 L 35 38 L 0 38")),
            _part("#ff6a70", "#c00f2c", 8, mirrored("M 0 -2 L 8 9 L 0 20")),
        ),
    }


def draw_icon(canvas: Relief, name: str, outline: float = 4.0) -> None:
    """Paint a built-in icon on a canvas whose units are those of `ICON_BOX`."""
    parts = icon_parts()[name]
    shapes = [part.distance(canvas) for part in parts]
    canvas.fill(np.minimum.reduce(shapes) - outline, _INK)
    for part, shape in zip(parts, shapes, strict=True):
        if part.bevel:
            canvas.fill(shape - outline / 2, _INK, opacity=0.55)
        rows = np.concatenate(part.shapes).imag
        paint = mix(part.top, part.bottom, (canvas.y - rows.min()) / np.ptp(rows))
        canvas.fill(shape, paint, bevel=part.bevel, gloss=0.5)


@lru_cache(maxsize=128)
def _icon(source: str | FileSource, pixels: int) -> Image.Image:
    if isinstance(source, str):
        over = 2 if pixels < 32 else 1  # thin parts would fall between the pixels
        canvas = Relief(ICON_BOX, (pixels * over, pixels * over))
        draw_icon(canvas, source)
        return canvas.image().reduce(over)
    width = max(1, round(pixels * min(1.0, source.aspect)))
    height = max(1, round(pixels / max(1.0, source.aspect)))
    square = Image.new("RGBA", (pixels, pixels))
    square.paste(source.render((width, height)), ((pixels - width) // 2, (pixels - height) // 2))
    return square


class Icons:
    """The built-in icons, and the pictures in `folder`, each named by its file."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._own: dict[str, FileSource] = {}
        if folder is None:
            return

        root = resolve(folder)
        if not root.is_dir():
            raise MissingFileError(f"{root}: there is no such folder of icons; check the path")
        for file in sorted(root.iterdir()):
            if file.suffix.lower() in IMAGE_SUFFIXES and not file.name.startswith("."):
                self._own.setdefault(field_name(file.stem), find_image(file).source())

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._own, *icon_parts()]))

    def __contains__(self, name: object) -> bool:
        return name in self._own or name in icon_parts()

    def image(self, name: str, pixels: int) -> Image.Image:
        """An icon on a clear RGBA square. It is shared, so copy it before changing it."""
        if name not in self:
            raise ValueError(f"unknown icon {shown(name)}{suggest(name, self.names)}")
        return _icon(self._own.get(name, name), pixels)


BUILTIN_ICONS = Icons()
