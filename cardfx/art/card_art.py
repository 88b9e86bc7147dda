"""The pictures on the cards: the built-in deck, or a game's own."""

import difflib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import attrs
from PIL import Image

from cardfx.art.builtin.deck import CORNER, DECK_NAMES, paint_card
from cardfx.art.loading.image_sources import MAX_FACES, Size, Source, check_pixels, hold
from cardfx.art.theme import Theme
from cardfx.entities.face import Face, as_face

# The loaders are imported where they are used, so that the built-in deck starts sooner.
if TYPE_CHECKING:
    from cardfx.art.loading.deck_loader import Deck

__all__ = ["CardArt"]

_CARD_SIZE = (140, 196)
_CACHE_BYTES = 32 << 20
_KEPT_BYTES = 1 << 20


@attrs.frozen(eq=False)
class _Painted:
    name: str
    theme: Theme
    card_size: Size = _CARD_SIZE

    def render(self, size: Size | None) -> Image.Image:
        width, height = self.card_size
        return paint_card(self.name, size or (2 * width, 2 * height), self.theme)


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
        self._theme = Theme() if theme is None else theme
        self._card_size = _CARD_SIZE
        self._corner = float(CORNER)
        self._sources: dict[str, Source] = {
            name: _Painted(name, self._theme) for name in (*DECK_NAMES, "back")
        }
        self._revision = 0
        self._revisions: dict[str, int] = {}
        self._cache: OrderedDict[tuple[Source, Size | None], Image.Image] = OrderedDict()
        self._cached_bytes = 0
        self._lock = threading.RLock()

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        mapping: Mapping[Any, Any] | None = None,
        theme: Theme | None = None,
    ) -> Self:
        """Read a deck from a folder, a zip, or an Arcade resource handle.

        Files are recognised by their names. `mapping` gives files for faces, as in
        `{"As": "001.png"}`, and the rest are still recognised. `theme` paints the back of
        a deck that has none. Every file is checked now, and decoded when first seen.
        """
        from cardfx.art.loading.deck_loader import load_deck

        art = cls(theme)
        art._adopt(load_deck(path, mapping))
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
        art._adopt(cut_sheet(path, rows, columns, faces, margin, spacing))
        return art

    def _adopt(self, deck: "Deck") -> None:
        self._card_size = deck.card_size
        self._corner = deck.corner or self._corner
        usual = [name for name in DECK_NAMES if name in deck.sources]
        self._sources = {name: deck.sources[name] for name in (*usual, *deck.sources)}
        self._sources["back"] = self._sources.pop("back", self._own_back())  # listed last

    def _own_back(self) -> Source:
        return _Painted("back", self._theme, self._card_size)

    @property
    def theme(self) -> Theme:
        """The theme that the built-in faces and back are painted in."""
        return self._theme

    @property
    def card_size(self) -> tuple[int, int]:
        """A card's width and height at scale 1, in logical pixels."""
        return self._card_size

    @property
    def corner(self) -> float:
        """The radius of a card's corners, as a fraction of its width."""
        return self._corner

    @property
    def names(self) -> tuple[str, ...]:
        """The name of every face and back."""
        with self._lock:
            return tuple(self._sources)

    def __contains__(self, face: object) -> bool:
        if not isinstance(face, Face | str):
            return False
        return face in self._sources or (bool(str(face).strip()) and _name(face) in self._sources)

    def __repr__(self) -> str:
        width, height = self._card_size
        return f"<CardArt of {len(self._sources)} pictures, {width}×{height}>"

    def image(self, face: Face | str, size: tuple[int, int] | None = None) -> Image.Image:
        """A new RGBA image of a face, `size` pixels wide and high, or at its own size."""
        size = None if size is None else _size(size)
        with self._lock:
            name = _name(face)
            source = self._source(name)
            if (image := self._cache.get((source, size))) is not None:
                self._cache.move_to_end((source, size))
                return image.copy()
        image = source.render(size)  # outside the lock, so that threads decode side by side
        with self._lock:
            if self._sources.get(name) is source and (source, size) not in self._cache:
                self._cache[source, size] = image
                self._cached_bytes += _weight(image)
                while self._cached_bytes > _CACHE_BYTES:
                    self._cached_bytes -= _weight(self._cache.popitem(last=False)[1])
        return image.copy()

    def add(self, name: Face | str, image: Image.Image | str | os.PathLike[str]) -> None:
        """Add or replace a face or back. Cards that show it change at their next draw."""
        key = _name(name)
        source: Source
        if isinstance(image, Image.Image):
            source = hold(image, f"the image for {key!r}")
        elif isinstance(image, str | os.PathLike):
            from cardfx.art.loading.deck_files import image_file

            file = image_file(image)
            picture = (file.kept() if file.length <= _KEPT_BYTES else file).picture()
            picture.check(decode=True)
            source = picture
        else:
            raise ValueError(
                f"the image for {key!r} must be a Pillow image or a path, not "
                f"{type(image).__name__}; an arcade.Texture has one as .image"
            )
        with self._lock:
            if key not in self._sources and len(self._sources) > MAX_FACES:
                raise ValueError(f"{key!r} is past the limit of 10,000 faces; remove some first")
            self._change(key, source)

    def remove(self, name: Face | str) -> None:
        """Free a face. Removing `"back"` puts the built-in back in its place."""
        key = _name(name)
        with self._lock:
            self._source(key)
            self._change(key, self._own_back() if key == "back" else None)

    def _change(self, name: str, source: Source | None) -> None:
        old = self._sources.get(name)
        for key in [key for key in self._cache if key[0] is old]:
            self._cached_bytes -= _weight(self._cache.pop(key))
        if source is None:
            del self._sources[name]
        else:
            self._sources[name] = source
        # The renderer reads these without the lock, so the count goes up last.
        self._revisions[name] = self._revision + 1
        self._revision += 1

    def _source(self, name: str) -> Source:
        if (source := self._sources.get(name)) is not None:
            return source
        folded = {known.casefold(): known for known in self._sources}
        near = difflib.get_close_matches(name.casefold()[:100], folded, n=1, cutoff=0.5)
        hint = f"the nearest is {folded[near[0]]!r}, and " if near else ""
        raise ValueError(f"the art has no face {name!r}; {hint}art.add(name, image) adds one")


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


def _weight(image: Image.Image) -> int:
    return 4 * image.width * image.height + 1024
