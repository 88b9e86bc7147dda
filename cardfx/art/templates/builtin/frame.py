"""Paints the built-in template's frame and badges, on a card of 140 by 196 with y down."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image

from cardfx.art.geometry import mirrored, star
from cardfx.art.images.source import Size
from cardfx.art.relief import Box, Field, Relief, mix, ramp
from cardfx.art.templates.builtin.palette import Hue, Rarity, hue_of, rarity_of
from cardfx.art.templates.layers import Fields

WINDOWS = {
    (True, True): (9, 24, 122, 90),
    (False, True): (9, 24, 122, 162),
    (True, False): (9, 9, 122, 105),
    (False, False): (9, 9, 122, 177),
}
"""The picture's box, by whether the card has a text box and whether it has a banner."""
TYPE_Y, TALL_TYPE_Y = 114.0, 174.0
COST, ATTACK, HEALTH = (17.5, 17.5), (18.0, 178.5), (122.0, 178.5)

_CARD = (0, 0, 140, 196)
_CORNER = 9.1
_BADGE = 18  # from a badge's middle to the edge of its picture
_DARK = "#120b10"
_GOLD, _STEEL = ("#8a500c", "#eab53a", "#fff4bc"), ("#566178", "#bcc8da", "#ffffff")
_LARGEST_KEPT = 1 << 19  # pixels; only a few frames above this are kept


def has_rules(fields: Fields) -> bool:
    """Whether it has a text box. Without one, the picture takes its place."""
    return fields["text"] is not None or fields["flavor"] is not None


def badge_box(at: tuple[float, float]) -> Box:
    return at[0] - _BADGE, at[1] - _BADGE, 2 * _BADGE, 2 * _BADGE


def paint_frame(fields: Fields, size: Size) -> Image.Image:
    """All round the picture, which shows through it."""
    kept = _small_frames if size[0] * size[1] <= _LARGEST_KEPT else _large_frames
    banner, typed = fields["title"] is not None, fields["type"] is not None
    return kept(size, hue_of(fields), rarity_of(fields), has_rules(fields), banner, typed)


def _frame(
    size: Size, hue: Hue, rarity: Rarity, rules: bool, banner: bool, typed: bool
) -> Image.Image:
    canvas = Relief(_CARD, size)
    metal = _metal(canvas, rarity.metal, 0.045)
    _body(canvas, hue, metal)
    if rarity.rank > 1:
        _inlay(canvas, metal, rarity.rank)
    _window(canvas, rarity, metal, rules, banner)
    if rules:
        _parchment(canvas, hue, metal)
    if banner:
        _banner(canvas, hue, metal)
    if typed:
        _plaque(canvas, hue, metal, TYPE_Y if rules else TALL_TYPE_Y)
    image = canvas.image()
    if rarity.gem:
        across, down = size[0] / _CARD[2], size[1] / _CARD[3]
        pixels = max(1, round(72 * across)), max(1, round(18 * down))
        image.alpha_composite(_crest(pixels, rarity), (round(34 * across), round(177 * down)))
    return image


_small_frames, _large_frames = lru_cache(maxsize=32)(_frame), lru_cache(maxsize=3)(_frame)


def _metal(canvas: Relief, shades: tuple[str, str, str], frequency: float) -> Field:
    """Slanting bands of reflected light."""
    slant = (0.8 * canvas.x + canvas.y) * frequency
    return ramp(0.56 + 0.24 * np.sin(slant + 0.4) + 0.12 * np.sin(2.7 * slant), *shades)


def _body(canvas: Relief, hue: Hue, metal: Field) -> None:
    edge = canvas.rect(_CARD, _CORNER)
    canvas.fill(edge - 4, _DARK)
    canvas.fill(edge + 1.3, metal, bevel=1.1)
    canvas.fill(edge + 3.7, _DARK)
    light = 0.62 - canvas.y / 620 + 0.2 * canvas.clouds()
    stone = ramp(
        light,
        hue.shade(0.3 * hue.value, 1.15),
        hue.shade(0.9 * hue.value),
        hue.shade(hue.value + 0.25, 0.75),
    )
    canvas.fill(edge + 4.2, stone, bevel=1.2, gloss=0.45)


def _inlay(canvas: Relief, metal: Field, rank: int) -> None:
    """A chain of metal down either side, which is heavier on the rarest cards."""
    across, along = np.abs(np.abs(canvas.x - 70) - 63.4), np.abs(canvas.y % 7 - 3.5)
    links = np.minimum(0.8 * (across + 0.5 * along) - 0.4 * rank, across - 0.2)
    chain = np.maximum(links, np.abs(canvas.y - 104) - 80)
    canvas.fill(chain - 0.35, _DARK, opacity=0.7)
    canvas.fill(chain, metal, bevel=1.2)


def _window(canvas: Relief, rarity: Rarity, metal: Field, rules: bool, banner: bool) -> None:
    top, bottom = 16 if banner else 11, 113 if rules else 184
    hole = canvas.rect((11, top, 118, bottom - top), 3)
    # The lower corners are notched, and finer cards have studs in the notches.
    notches = np.sqrt((np.abs(canvas.x - 70) - 59) ** 2 + (canvas.y - bottom) ** 2) - 8
    hole = np.maximum(hole, -notches)
    canvas.fill(hole - 2.3, _DARK, opacity=0.85)
    canvas.fill(hole - 1.7, metal, bevel=0.8)
    canvas.erase(np.maximum(hole, 25 - canvas.y) if banner else hole)
    canvas.fill(np.abs(hole) - 0.25, _DARK)
    canvas.fill(hole, "#06030a", opacity=0.5 * np.clip(1 + hole / 6, 0, 1) ** 2)
    if rules:
        stud = np.abs(np.abs(canvas.x - 70) - 58.6) + np.abs(canvas.y - 111.6) - 2.2
        canvas.fill(0.7 * stud - 0.4, _DARK)
        canvas.fill(0.7 * stud, rarity.gem if rarity.rank and rarity.gem else metal, bevel=2)


def _parchment(canvas: Relief, hue: Hue, metal: Field) -> None:
    sheet = canvas.rect((11, 117, 118, 67), 3.5)
    canvas.fill(sheet - 2.0, _DARK, opacity=0.85)
    canvas.fill(sheet - 1.4, metal, bevel=0.7)
    age = np.clip(1 + sheet / 11, 0, 1) ** 2.5 * 0.62 + 0.14 + 0.2 * canvas.clouds(1)
    stain = mix("#b08a54", hue.shade(0.7), 0.2)
    canvas.fill(sheet - 0.3, "#3a2414")
    canvas.fill(sheet, ramp(age, "#fdf6e2", "#e9d5a8", stain))


def _banner(canvas: Relief, hue: Hue, metal: Field) -> None:
    # A ribbon that narrows a little towards its ends.
    swell = 1.1 * ((canvas.x - 70) / 64) ** 2
    band = np.maximum(canvas.rect((5, 5.5, 130, 26), 4.5), canvas.y - 29.8 + 2 * swell)
    canvas.shadow(band, blur=6, drop=2, opacity=0.75)
    canvas.fill(band - 0.6, _DARK)
    canvas.fill(band, metal, bevel=0.8)
    canvas.fill(band + 1.5, _DARK)
    value = min(hue.value, 0.85)
    middle = np.abs(canvas.x - 76) / 200
    silk = ramp(
        (canvas.y - 6) / 26 + middle,
        hue.shade(value + 0.12, 0.9),
        hue.shade(0.66 * value, 1.1),
        hue.shade(0.3 * value, 1.2),
    )
    canvas.fill(band + 1.9, silk, bevel=0.8, gloss=0.4)


def _plaque(canvas: Relief, hue: Hue, metal: Field, y: float) -> None:
    across, down = np.abs(canvas.x - 70), np.abs(canvas.y - y)
    plate = np.maximum(down - 5.8, (across + 0.9 * down - 40) * 0.74)
    canvas.shadow(plate, blur=4, drop=1.2)
    canvas.fill(plate - 0.55, _DARK)
    canvas.fill(plate, metal, bevel=0.7)
    shades = hue.shade(0.16), hue.shade(0.2 + 0.22 * hue.value)
    canvas.fill(plate + 1.2, mix(*shades, (canvas.y - y + 5) / 10), bevel=0.6, gloss=-0.3)


@lru_cache(maxsize=16)
def _crest(size: Size, rarity: Rarity) -> Image.Image:
    """The rarity's gem, between a pair of leaves for each rank."""
    assert rarity.gem is not None
    canvas = Relief((-36, -9.5, 72, 18), size)
    metal = mix(rarity.metal[2], rarity.metal[1], (canvas.y + 4) / 6)
    across = np.abs(canvas.x)
    for leaf in range(rarity.rank, 0, -1):
        along = (across - 7.4 * leaf - 1.5) / 8.5
        blade = 0.85 * (np.abs(canvas.y - 0.6) - (3.9 - 0.45 * leaf) * (1 - along**2))
        canvas.fill(blade - 0.6, _DARK)
        canvas.fill(blade, metal, bevel=4, gloss=0.55)
    gem = (across + 0.9 * np.abs(canvas.y) - 4.4 - 0.3 * rarity.rank) * 0.74
    canvas.fill(gem - 1.9, _DARK)
    canvas.fill(gem - 1.35, metal, bevel=0.8)
    canvas.fill(gem - 0.3, _DARK)
    canvas.fill(gem, mix(rarity.gem, "#ffffff", -gem / 14), bevel=2.2, gloss=0.75)
    return canvas.image()


def paint_cost(fields: Fields, size: Size) -> Image.Image:
    return _cost(size)


def paint_attack(fields: Fields, size: Size) -> Image.Image:
    return _attack(size)


def paint_health(fields: Fields, size: Size) -> Image.Image:
    return _health(size)


def _badge(size: Size) -> Relief:
    return Relief(badge_box((0, 0)), size)


def _set_jewel(canvas: Relief, shape: Field, setting: tuple[str, str, str]) -> None:
    """The shadow and the metal rim round a jewel, which is painted 2.2 within `shape`."""
    canvas.shadow(shape - 0.6, blur=3, drop=1, opacity=0.7)
    canvas.fill(shape - 0.7, _DARK)
    canvas.fill(shape, ramp(0.62 - canvas.y / 40, *setting), bevel=1.0)
    canvas.fill(shape + 1.75, _DARK)


def _polish(canvas: Relief, shape: Field, *shades: str) -> None:
    """A cabochon: lit from within at the bottom, with a reflection at the top."""
    depth = np.sqrt(canvas.x**2 + (canvas.y - 5) ** 2) / 17
    canvas.fill(shape, ramp(depth, *shades), bevel=1.2, gloss=0.3)
    reflection = np.maximum(shape + 1.1, canvas.y + 2 - canvas.x**2 / 40)
    canvas.fill(reflection, "#ffffff", opacity=np.clip(0.02 - canvas.y / 24, 0, 1))


@lru_cache(maxsize=4)
def _cost(size: Size) -> Image.Image:
    canvas = _badge(size)
    crystal = canvas.polygon(star(0, 15.8, 15.8 * np.cos(np.pi / 6), 6)[:-1:2])
    _set_jewel(canvas, crystal, _STEEL)
    depth = np.sqrt(canvas.x**2 + (canvas.y - 6) ** 2) / 20
    canvas.fill(crystal + 2.2, ramp(depth, "#5fdcff", "#1c7cf0", "#1438b0"), bevel=3.4, gloss=0.7)
    return canvas.image()


@lru_cache(maxsize=4)
def _attack(size: Size) -> Image.Image:
    canvas = _badge(size)
    # The sword points outward, clear of the text.
    blade = mirrored("M 0 -23.4 L 4.2 -17 L 3.8 13 L 0 13")
    hilt = mirrored("M 0 12 L 9 11.4 L 7.4 15.4 L 1.5 15.6 L 1.5 17.6 L 2.6 19 L 0 21")
    for shape, color in ((blade, _STEEL[1]), (hilt, _GOLD[1])):
        part = canvas.polygon(shape * np.exp(-0.25j * np.pi))
        canvas.fill(part - 0.7, _DARK)
        canvas.fill(part, color, bevel=4.2)
    orb = canvas.circle(0, 0, 13.2)
    _set_jewel(canvas, orb, _GOLD)
    _polish(canvas, orb + 2.2, "#ffd24a", "#e88a12", "#8a3c06")
    return canvas.image()


@lru_cache(maxsize=4)
def _health(size: Size) -> Image.Image:
    canvas = _badge(size)
    heart = canvas.polygon(mirrored("M 0 -10 C 5 -17 15.6 -13.5 15.6 -3.6 C 15.6 5 7 11 0 15.6"))
    _set_jewel(canvas, heart, _GOLD)
    # Deep, so that the red digits of a wounded card can be read on it.
    _polish(canvas, heart + 2.2, "#b0141e", "#780a18", "#40040e")
    return canvas.image()
