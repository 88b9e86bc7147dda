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


class ChipPictures:
    """The `ChipArt` of a view. Its faces are not listed among the art's own."""

    size = CHIP_SIZE
    rise = CHIP_RISE
    turns = CHIP_TURNS

    def __init__(self, art: CardArt, theme: Theme) -> None:
        self._sources: dict[str, _ChipSource] = {}
        self.restyle(art, theme)

    def restyle(self, art: CardArt, theme: Theme) -> None:
        """Give this art every face so far, since chips in the air still wear them."""
        self._art, self._theme = art_impl(art), theme
        for name, source in list(self._sources.items()):
            self._face(name, attrs.evolve(source, theme=theme))

    def chip_face(self, value: int | Decimal, turn: int) -> str:
        return self._face(f"<chip {value}, {turn}>", _ChipSource(self._theme, value, turn))

    def button_face(self) -> str:
        return self._face("<dealer's button>", _ChipSource(self._theme))

    def _face(self, name: str, source: _ChipSource) -> str:
        self._sources[name] = source
        if (face := self._art.find(name)) is None or face.frames != (source,):
            face = FaceArt((source,), CHIP_SIZE, "alpha", outline=_ChipSource(self._theme))
            self._art.add_unlisted(name, face)
        return name
