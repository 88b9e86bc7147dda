"""The colours of a built-in card: its frame's from `color` or `type`, its metal from `rarity`."""

from __future__ import annotations

import colorsys
import zlib
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

from cardfx.art.relief import Field, rgb
from cardfx.art.templates.layers import Fields
from cardfx.art.text.rich_text import field_text

# Plain colour words and the usual factions get richer shades than CSS gives them.
_SHADES = {
    "#b5302a": "red fire flame attack warrior",
    "#2764b8": "blue water sea spell mage",
    "#2f8a44": "green nature forest poison skill druid",
    "#7240b0": "purple violet arcane magic power curse",
    "#e8b41c": "yellow gold light holy lightning",
    "#d0661e": "orange",
    "#c84684": "pink",
    "#1f9ca4": "teal cyan ice frost air",
    "#85562f": "brown earth item equipment weapon",
    "#3a3444": "black dark shadow death",
    "#e6d8ac": "white",
    "#67707e": "grey gray neutral colorless colourless silver steel artifact",
}
_NAMED = {word: shade for shade, words in _SHADES.items() for word in words.split()}
_ANY = list(_SHADES)[:9]


class Rarity(NamedTuple):
    """How a rarity is trimmed. `rank` adds ornament."""

    rank: int
    metal: tuple[str, str, str]
    """Its shadow, its body and its highlight."""
    gem: str | None


_BRONZE, _SILVER = ("#4e3824", "#a07c50", "#e6cc9c"), ("#4c586c", "#a9b7ca", "#f6faff")
_PLATINUM, _GOLD = ("#54407a", "#bca8e0", "#fdf6ff"), ("#7a4408", "#e2a62c", "#fff2b0")
_RARITIES = {
    "common basic starter c": Rarity(0, _BRONZE, "#d8dde4"),
    "uncommon u": Rarity(1, _SILVER, "#35c85a"),
    "rare r": Rarity(1, _SILVER, "#2a86ff"),
    "epic superrare e": Rarity(2, _PLATINUM, "#b83cff"),
    "legendary legend mythic mythicrare unique l m": Rarity(3, _GOLD, "#ff7a14"),
}
_RARITY_WORDS = {word: rarity for words, rarity in _RARITIES.items() for word in words.split()}
_RARITY_WORDS |= {str(number): rarity for number, rarity in enumerate(_RARITIES.values(), 1)}


class Hue(NamedTuple):
    """A card's colour, from which all its shades come."""

    hue: float
    saturation: float
    value: float

    def shade(self, value: float, saturation: float = 1.0, turn: float = 0.0) -> Field:
        """The colour with its value and saturation scaled, and its hue turned."""
        if 0.09 < self.hue < 0.19:  # dark yellow is olive, so it leans to amber
            turn -= 0.07 * (1 - min(1, value))
        parts = (self.hue + turn) % 1, min(1, self.saturation * saturation), min(1, value)
        return rgb(tuple(round(255 * part) for part in colorsys.hsv_to_rgb(*parts)))


def seed_of(text: str) -> int:
    """The same number for the same text in every run, which `hash` is not."""
    return zlib.crc32(text.encode(errors="replace"))


def hue_of(fields: Fields) -> Hue:
    words = (field_text(fields.get(name)) for name in ("color", "type", "emblem"))
    return _hue(next(filter(None, words), "").lower())


def rarity_of(fields: Fields) -> Rarity:
    word = "".join(filter(str.isalnum, field_text(fields.get("rarity")))).lower()
    return _RARITY_WORDS.get(word, Rarity(0, _BRONZE, None))


@lru_cache(maxsize=256)
def _hue(word: str) -> Hue:
    try:
        color = ImageColor.getrgb(_NAMED.get(word, word))
    except ValueError:  # a faction's name, say: any colour will do, if it is always the same
        color = ImageColor.getrgb(_ANY[seed_of(word) % len(_ANY)])
    return Hue(*colorsys.rgb_to_hsv(*(channel / 255 for channel in color[:3])))
