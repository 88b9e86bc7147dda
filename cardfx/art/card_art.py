"""The pictures on the cards: the built-in deck, or a game's own."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, Protocol, Self

from PIL import Image

from cardfx.art.card_art_impl import CardArtImpl, FaceArt
from cardfx.art.images.errors import check_pixels
from cardfx.art.images.source import Size
from cardfx.art.theme import Theme
from cardfx.common.validation import finite, one_of, pair, positive
from cardfx.entities.face import Face, as_face, exact_face
from cardfx.entities.schema import SHAPES

# The loaders are imported where they are used, so that the built-in deck starts sooner.
if TYPE_CHECKING:
    from cardfx.art.templates.template import Template

__all__ = ["CardArt"]


class HasImage(Protocol):
    """An object that holds a Pillow image, as an `arcade.Texture` does."""

    @property
    def image(self) -> Image.Image: ...


Picture = Image.Image | str | os.PathLike[str] | HasImage


class CardArt:
    """A picture for each face, and for the back. `CardArt()` is the built-in deck.

    A face is a `Face` or a string in any notation, and `"back"` is the default back.
    Every method is safe from any thread.
    """

    def __init__(self, theme: Theme | None = None) -> None:
        if theme is not None and not isinstance(theme, Theme):
            raise ValueError(
                f"theme must be a Theme, not {theme!r:.60}; "
                "CardArt.load(path) reads a deck, and Theme.load(path) a theme"
            )
        self._impl = CardArtImpl(Theme() if theme is None else theme)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        mapping: Mapping[Any, Any] | str | os.PathLike[str] | None = None,
        theme: Theme | None = None,
        template: Template | None = None,
        columns: Mapping[str, str | None] | None = None,
        language: str | None = None,
        sheet: str | Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read a deck of pictures, or a list of cards.

        A deck is a folder, a zip, a packed sheet, an SVG of named cards or an Arcade resource
        handle, and its pictures are recognised by their names. A list is a CSV, TSV, JSON, XLSX
        or ODS file with a row for each card. All is checked now, and painted when first seen.

        Args:
            path: The deck or the list.
            mapping: For a deck, files for faces, as in `{"As": "001.png"}`, or a TOML or JSON
                file of such pairs. The rest are still recognised.
            theme: Paints the back, if there is none.
            template: For a list, how a row is painted. By default it is the built-in look.
            columns: For a list, the column that feeds a part of the card, where its header does
                not say: `{"text": "Rules DE"}`. `None` leaves a part empty.
            language: For a list, shows columns such as `title_ja` in place of `title`, wherever
                they are filled. The faces keep their names. `"en"` needs no columns.
            sheet: For a workbook, the sheet or sheets to read. By default it is the one called
                "Cards", or else all that list cards.
            encoding: For a text file, such as `"cp1251"`. By default it is detected.
        """
        from cardfx.art.loading.lists.options import ListOptions
        from cardfx.art.loading.loader import load

        art, options = cls(theme), ListOptions(columns, sheet, encoding, language)
        art_impl(art).adopt(load(path, mapping, template, options))
        return art

    @classmethod
    def from_sheet(
        cls,
        path: str | os.PathLike[str] | Image.Image,
        rows: int | str | Sequence[str],
        columns: int | str | Sequence[str],
        *,
        faces: str | Iterable[Face | str | None] | None = None,
        margin: int | tuple[int, int] = 0,
        spacing: int | tuple[int, int] = 0,
        theme: Theme | None = None,
    ) -> Self:
        """Cut a deck from one image that holds a grid of cards.

        `rows` and `columns` are the suits and the ranks (`"cdhs"`, `"23456789TJQKA"`), or
        counts, with `faces` naming the cells row by row; `None` or `"-"` skips one. Four rows of
        thirteen need no `faces` if they are in the order of `standard_deck()`. `margin` (round
        the sheet) and `spacing` (between cells) are in pixels: one number, or `(x, y)`.
        """
        from cardfx.art.loading.sheets import cut_sheet

        art = cls(theme)
        art_impl(art).adopt(cut_sheet(path, rows, columns, faces, margin, spacing))
        return art

    @property
    def theme(self) -> Theme:
        """The theme that the built-in faces and back are painted in."""
        return self._impl.theme

    @property
    def card_size(self) -> tuple[int, int]:
        """A card's width and height at scale 1, in logical pixels."""
        return self._impl.card_size

    @property
    def corner(self) -> float:
        """The radius of a card's corners, as a fraction of its width."""
        return self._impl.corner

    @property
    def names(self) -> tuple[str, ...]:
        """The name of every face and back."""
        return self._impl.names()

    @property
    def rows(self) -> Mapping[str, Mapping[str, Any]]:
        """Each face's fields, as its card list gives them. It is empty without a list."""
        return self._impl.rows

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that its card list has columns in, such as `"ja"`, for `load(language=)`."""
        return tuple(self._impl.cards.listed.languages) if self._impl.cards else ()

    def deck(self) -> list[Face]:
        """The faces for `zone.fill`: each row of a card list, `count` times.

        Without a list, it is every face that is no back, once.
        """
        return [exact_face(name) for name in self._impl.deck_names()]

    def __contains__(self, face: object) -> bool:
        if not isinstance(face, Face | str):
            return False
        return bool(str(face).strip()) and self._impl.find(self._name(face)) is not None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _impl=copy.deepcopy(self._impl))
        return twin

    def __repr__(self) -> str:
        width, height = self._impl.card_size
        return f"<CardArt of {len(self.names)} pictures, {width}×{height}>"

    def image(
        self, face: Face | str, size: tuple[int, int] | None = None, *, frame: int = 0
    ) -> Image.Image:
        """A new RGBA image of a face, `size` pixels wide and high, or at its own size.

        `frame` picks one frame of an animated face, and wraps round.
        """
        pixels = None if size is None else _pixel_size(size)
        return self._impl.image(self._name(face), pixels, math.floor(finite("frame", frame))).copy()

    def add(
        self,
        name: Face | str,
        image: Picture | Sequence[Picture],
        *,
        size: tuple[float, float] | None = None,
        shape: str = "card",
    ) -> None:
        """Add or replace a face or back. Cards that show it change at their next draw.

        Args:
            name: The face.
            image: A path, a resource handle, a Pillow image, an `arcade.Texture`, an animated
                GIF or WebP, or a list of these as frames: at most 1,024, all of one size.
            size: The width and height of cards spawned with it, in logical pixels at scale 1.
                By default it is the world's card size.
            shape: Their outline: `"card"`, `"oval"`, or `"alpha"` for the picture's own.
        """
        key = self._name(name)
        one_of("shape", shape, SHAPES)
        if size is not None:
            width, height = pair("size", "(width, height)", size)
            size = positive("size's width", width), positive("size's height", height)
        from cardfx.art.images.frames import read_frames

        frames = read_frames(image, f"the image for {key!r}")
        self._impl.add(key, FaceArt(frames.sources, size, shape, frames.pixels))

    def remove(self, name: Face | str) -> None:
        """Free a face. Removing `"back"` puts the built-in back in its place."""
        self._impl.remove(self._name(name))

    def _name(self, face: Face | str) -> str:
        if face is None:
            raise ValueError("None is not a face; an unknown face is drawn as 'back'")
        # A card list's row called "Joker" is that row, and not the playing card.
        is_exact = isinstance(face, str) and self._impl.find(face) is not None
        return str(face if is_exact else as_face(face, self._impl.rows))


_OWN_IMAGE = CardArt.image


def art_impl(art: CardArt) -> CardArtImpl:
    """The internal interface of `art`, for the rest of cardfx."""
    return art._impl  # noqa: SLF001


def paint_face(art: CardArt, name: str, size: Size, frame: int = 0) -> Image.Image:
    """A face to draw, from a game's own `image` method if it has one. Do not draw on it."""
    if type(art).image is _OWN_IMAGE and "image" not in vars(art):
        return art_impl(art).image(name, size, frame)
    return art.image(name, size, frame=frame)


def _pixel_size(size: object) -> Size:
    if not (
        isinstance(size, tuple | list)
        and len(size) == 2
        and all(isinstance(side, Integral) and int(side) > 0 for side in size)
    ):
        raise ValueError(f"size must be (width, height) in whole pixels above 0, not {size!r:.60}")
    check_pixels(pixels := (int(size[0]), int(size[1])))
    return pixels
