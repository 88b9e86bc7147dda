"""The pictures on the cards: the built-in deck, or a game's own."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Self

from PIL import Image

from cardfx.art.card_art_impl import CardArtImpl, FaceArt
from cardfx.art.images.errors import check_pixels
from cardfx.art.images.source import MemorySource, Size, Source
from cardfx.art.theme import Theme
from cardfx.entities.face import Face, as_face

# The loaders are imported where they are used, so that the built-in deck starts sooner.

__all__ = ["CardArt"]

_KEPT_BYTES = 1 << 20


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
    ) -> Self:
        """Read a deck from a folder, a zip, a packed sheet, an SVG or an Arcade resource handle.

        Files are recognised by their names. `mapping` gives files for faces, as in
        `{"As": "001.png"}` or a TOML or JSON file of such pairs, and the rest are still
        recognised. `theme` paints the back of a deck that has none. Every file is checked now,
        and decoded when first seen.
        """
        from cardfx.art.loading.deck_loader import load_deck

        art = cls(theme)
        art_impl(art).adopt(load_deck(path, mapping))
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

    def __contains__(self, face: object) -> bool:
        if not isinstance(face, Face | str):
            return False
        return bool(str(face).strip()) and self._impl.find(_name(face)) is not None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _impl=copy.deepcopy(self._impl))
        return twin

    def __repr__(self) -> str:
        width, height = self._impl.card_size
        return f"<CardArt of {len(self.names)} pictures, {width}×{height}>"

    def image(self, face: Face | str, size: tuple[int, int] | None = None) -> Image.Image:
        """A new RGBA image of a face, `size` pixels wide and high, or at its own size."""
        size = None if size is None else _size(size)
        return self._impl.image(_name(face), size).copy()

    def add(self, name: Face | str, image: Image.Image | str | os.PathLike[str]) -> None:
        """Add or replace a face or back. Cards that show it change at their next draw."""
        key = _name(name)
        source: Source
        if isinstance(image, Image.Image):
            source = MemorySource.copy_of(image, f"the image for {key!r}")
        elif isinstance(image, str | os.PathLike):
            from cardfx.art.images.image_file import find_image

            file = find_image(image)
            picture = (file.in_memory() if file.length <= _KEPT_BYTES else file).source()
            picture.check(decode=True)
            source = picture
        else:
            raise ValueError(
                f"the image for {key!r} must be a Pillow image or a path, not "
                f"{type(image).__name__}; an arcade.Texture has one as .image"
            )
        self._impl.add(key, FaceArt((source,)))

    def remove(self, name: Face | str) -> None:
        """Free a face. Removing `"back"` puts the built-in back in its place."""
        self._impl.remove(_name(name))

    @property
    def _revision(self) -> int:
        return self._impl.revision

    @property
    def _revisions(self) -> dict[str, int]:
        return self._impl._revisions

    def _source(self, name: str) -> object:
        return self._impl.require(name)


def art_impl(art: CardArt) -> CardArtImpl:
    """The internal interface of `art`, for the rest of cardfx."""
    return art._impl


def _name(face: Face | str) -> str:
    if face is None:
        raise ValueError("None is not a face; an unknown face is drawn as 'back'")
    return str(as_face(face))


def _size(size: object) -> Size:
    if not (
        isinstance(size, tuple | list)
        and len(size) == 2
        and all(isinstance(side, Integral) and int(side) > 0 for side in size)
    ):
        raise ValueError(f"size must be (width, height) in whole pixels above 0, not {size!r:.60}")
    check_pixels(pixels := (int(size[0]), int(size[1])))
    return pixels
