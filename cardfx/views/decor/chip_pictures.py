"""`ChipPictures`: gives a view's art the pictures of chips, as its table comes to need them."""

from __future__ import annotations

from decimal import Decimal

import attrs
from PIL import Image

from cardfx.art.builtin.chips import CHIP_RISE, CHIP_SIZE, CHIP_TURNS, paint_button, paint_chip
from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.card_art_impl import FaceArt
from cardfx.art.images.source import Size
from cardfx.art.theme import Theme


@attrs.frozen
class _ChipSource:
    """A chip, or with no value the dealer's button, painted at whatever size is asked for."""

    theme: Theme
    value: int | Decimal | None = None
    turn: int = 0

    def render(self, size: Size | None) -> Image.Image:
        size = size or (2 * CHIP_SIZE[0], 2 * CHIP_SIZE[1])
        if self.value is None:
            return paint_button(size, self.theme)
        return paint_chip(self.value, size, self.theme, self.turn)


@attrs.frozen
class ChipPictures:
    """The `ChipArt` of a view. Its faces are not listed among the art's own."""

    art: CardArt
    theme: Theme

    size = CHIP_SIZE
    rise = CHIP_RISE
    turns = CHIP_TURNS

    def chip_face(self, value: int | Decimal, turn: int) -> str:
        return self._face(f"<chip {value}, {turn}>", _ChipSource(self.theme, value, turn))

    def button_face(self) -> str:
        return self._face("<dealer's button>", _ChipSource(self.theme))

    def _face(self, name: str, source: _ChipSource) -> str:
        art = art_impl(self.art)
        if (face := art.find(name)) is None or face.frames != (source,):
            art.add_unlisted(name, FaceArt((source,), CHIP_SIZE, "alpha"))
        return name
