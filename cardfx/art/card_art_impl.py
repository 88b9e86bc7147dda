"""The state behind a `CardArt`, and what the renderer and the views ask of it."""

from __future__ import annotations

import difflib
import threading
import warnings
from collections import Counter, OrderedDict
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.builtin.deck import CORNER, DECK_NAMES, paint_card
from cardfx.art.images.source import Size, Source
from cardfx.art.theme import Theme

if TYPE_CHECKING:
    from cardfx.art.templates.card_set import CardSet

MAX_FACES = 10_000
MASK_SIDE = 64
_CARD_SIZE = (140, 196)
_CACHE_BYTES = 32 << 20
_MOST_MASKS = 4096


@attrs.frozen(eq=False)
class FaceArt:
    """One face's frames, and the size and shape of the cards that are spawned with it."""

    frames: tuple[Source, ...]
    size: tuple[float, float] | None = None
    """In logical pixels; None for the world's card size."""
    shape: str = "card"
    pixels: Size | None = None
    """The picture's own size; None if it is sharp at any size."""
    outline: Source | None = None
    """A picture of the same shape that many cut-outs share, so that it is traced only once."""

    @property
    def frame_count(self) -> int:
        return len(self.frames)


@attrs.frozen
class Deck:
    """A game's own pictures, checked and ready for `CardArtImpl.adopt`."""

    faces: Mapping[str, FaceArt]
    card_size: Size
    corner: float | None
    aliases: Mapping[str, FaceArt] = attrs.Factory(dict)
    """More names that find a picture, and are not listed."""
    backs: frozenset[str] = frozenset()
    """The faces that are backs, besides "back"."""
    cards: CardSet | None = None
    """The card list that the faces are painted from, if any."""


@attrs.frozen(eq=False)
class BuiltinSource:
    """A face or back of the built-in deck, painted at whatever size is asked for."""

    name: str
    theme: Theme
    card_size: Size

    def render(self, size: Size | None) -> Image.Image:
        width, height = self.card_size
        return paint_card(self.name, size or (2 * width, 2 * height), self.theme)


class CardArtImpl:
    """The faces of a `CardArt` by exact name, with a cache of their images. Thread-safe."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.card_size = _CARD_SIZE
        self.corner = float(CORNER)
        self.cards: CardSet | None = None
        """The card list that was loaded, if any."""
        self.revision = 0
        """Goes up with every change to any face."""
        self._faces = {name: self._builtin(name) for name in (*DECK_NAMES, "back")}
        self._aliases: set[str] = set()
        self._backs: frozenset[str] = frozenset()
        self._lacking: set[str] = set()  # the faces that --deck did not replace
        self._revisions: dict[str, int] = {}
        self._images: OrderedDict[tuple[Source, Size | None], Image.Image] = OrderedDict()
        self._cached_bytes = 0
        self._masks: OrderedDict[Source, NDArray[np.bool_]] = OrderedDict()
        self._lock = threading.RLock()

    def __deepcopy__(self, memo: object) -> CardArtImpl:
        twin = CardArtImpl(self.theme)
        with self._lock:
            twin.adopt(self.as_deck())  # sources never change, so the copy shares them
        return twin

    def names(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(name for name in self._faces if name not in self._aliases)

    @property
    def rows(self) -> Mapping[str, Mapping[str, Any]]:
        return MappingProxyType({}) if self.cards is None else self.cards.rows

    def deck_names(self) -> list[str]:
        """The faces of a whole deck, with a card list's repeats."""
        names = self.names() if self.cards is None else self.cards.deck()
        return [n for n in names if n != "back" and n not in self._backs and n in self._faces]

    def find(self, name: str) -> FaceArt | None:
        return self._faces.get(name)

    def require(self, name: str) -> FaceArt:
        """A face that a scene is about to show, or a `ValueError` that names the nearest one."""
        face = self._face(name)
        if name in self._lacking:
            count, self._lacking = len(self._lacking), set()
            others = f" and {count - 1} other faces" if count > 1 else ""
            warnings.warn(
                f"--deck lacks {name!r}{others}, so the scene's own are shown; "
                "'cardfx deck PATH' lists what it holds",
                stacklevel=2,
            )
        return face

    def revision_of(self, name: str) -> int | None:
        """A value that changes whenever this face does."""
        return self._revisions.get(name)

    def image(self, name: str, size: Size | None = None, frame: int = 0) -> Image.Image:
        """A frame as straight-alpha RGBA. It is shared with the cache, so do not draw on it."""
        with self._lock:
            face = self._face(name)
            key = face.frames[frame % face.frame_count], size
            if (image := self._images.get(key)) is not None:
                self._images.move_to_end(key)
                return image
        image = key[0].render(size)  # outside the lock, so that threads decode side by side
        with self._lock:
            if self.find(name) is face and key not in self._images:
                self._images[key] = image
                self._cached_bytes += _weight(image)
                while self._cached_bytes > _CACHE_BYTES:
                    self._cached_bytes -= _weight(self._images.popitem(last=False)[1])
        return image

    def mask(self, name: str, frame: int = 0) -> NDArray[np.bool_]:
        """Where a frame is solid, for picking: `MASK_SIDE` square, with row 0 at the top."""
        face = self._face(name)
        source = face.frames[frame % face.frame_count]
        if (mask := self._masks.get(source)) is None:
            alpha = self.image(name, (MASK_SIDE, MASK_SIDE), frame).getchannel("A")
            mask = np.asarray(alpha) >= 128
            mask.flags.writeable = False
            with self._lock:
                self._masks[source] = mask
                if len(self._masks) > _MOST_MASKS:
                    self._masks.popitem(last=False)
        return mask

    def box_mask(self, box: str, size: Size, name: str | None = None) -> Image.Image:
        """White where the template's layer called `box` is seen on a face, or a `ValueError`."""
        if self.cards is None:
            raise ValueError(
                f"the mask {box!r} names a template's box, but the art has no card list; "
                "load one, or give an image as the mask"
            )
        return self.cards.mask(box, size, name if name in self.cards.rows else None)

    def list_of(self, name: str | None) -> CardSet | None:
        """The card list that paints a face, if one does."""
        cards, face = self.cards, self.find(name or "")
        return cards if cards and face and cards.paints(face.frames[0]) else None

    def adopt(self, deck: Deck) -> None:
        """Replace the built-in faces with a loaded deck, before anything has been drawn."""
        self.card_size = deck.card_size
        self.corner = deck.corner or self.corner
        self._faces = {**deck.faces, **deck.aliases}
        self._aliases, self._backs, self.cards = set(deck.aliases), deck.backs, deck.cards
        shapes = Counter(face.shape for face in deck.faces.values())
        back = self._builtin("back", shapes.most_common(1)[0][0] if shapes else "card")
        self._faces.setdefault("back", back)

    def as_deck(self) -> Deck:
        with self._lock:
            faces = {name: self._faces[name] for name in self.names()}
            aliases = {name: self._faces[name] for name in self._aliases}
            return Deck(faces, self.card_size, self.corner, aliases, self._backs, self.cards)

    def add(self, name: str, face: FaceArt) -> None:
        with self._lock:
            is_new = name not in self._faces or name in self._aliases
            if is_new and len(self._faces) - len(self._aliases) > MAX_FACES:
                raise ValueError(f"{name!r} is past the limit of 10,000 faces; remove some first")
            self._replace(name, face)
            self._lacking.discard(name)

    def add_unlisted(self, name: str, face: FaceArt) -> None:
        """Add a picture of cardfx's own, such as a chip's, which is no part of the deck."""
        with self._lock:
            self._replace(name, face)
            self._aliases.add(name)

    def remove(self, name: str) -> None:
        with self._lock:
            self._face(name)
            self._replace(name, self._builtin("back") if name == "back" else None)

    def override(self, other: CardArtImpl | None, theme: Theme) -> None:
        """Take the faces of `other` in place of these, and repaint the built-in ones in `theme`."""
        deck = None if other is None else other.as_deck()
        with self._lock:
            faces, aliases = dict(self._faces), set(self._aliases)
            if deck is not None:
                self.card_size, self.corner = deck.card_size, deck.corner or self.corner
                self._backs, self.cards = self._backs | deck.backs, deck.cards or self.cards
                self._lacking = set(self.names()).difference(deck.faces, deck.aliases)
                aliases = (aliases | (deck.aliases.keys() - faces.keys())) - deck.faces.keys()
                for name, face in {**deck.faces, **deck.aliases}.items():
                    # What a deck paints for itself only stands in for a picture that it lacks.
                    if name not in faces or not _is_builtin(face) or _is_builtin(faces[name]):
                        faces[name] = face
            self.theme = theme
            for name, face in faces.items():
                self._replace(name, self._builtin(name, face.shape) if _is_builtin(face) else face)
            self._aliases = aliases

    def _face(self, name: str) -> FaceArt:
        if (face := self.find(name)) is not None:
            return face
        folded = {known.casefold(): known for known in self.names()}
        near = difflib.get_close_matches(name.casefold()[:100], folded, n=1, cutoff=0.5)
        hint = f"the nearest is {folded[near[0]]!r:.80}, and " if near else ""
        raise ValueError(f"the art has no face {name!r:.80}; {hint}art.add(name, image) adds one")

    def _builtin(self, name: str, shape: str = "card") -> FaceArt:
        return FaceArt((BuiltinSource(name, self.theme, self.card_size),), shape=shape)

    def _replace(self, name: str, face: FaceArt | None) -> None:
        if (old := self._faces.get(name)) is not None:
            stale = set(old.frames)
            for key in [key for key in self._images if key[0] in stale]:
                self._cached_bytes -= _weight(self._images.pop(key))
            for source in stale:
                self._masks.pop(source, None)
        self._aliases.discard(name)
        if face is None:
            del self._faces[name]
        else:
            self._faces[name] = face
        # The renderer reads these without the lock, so the count goes up last.
        self._revisions[name] = self.revision + 1
        self.revision += 1


def _is_builtin(face: FaceArt) -> bool:
    return isinstance(face.frames[0], BuiltinSource)


def _weight(image: Image.Image) -> int:
    return 4 * image.width * image.height + 1024
