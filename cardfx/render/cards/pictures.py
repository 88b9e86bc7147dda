"""Numbers the pictures that a world's cards need, and knows how to paint each."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image

from cardfx.common.arrays import Floats, Ints, Numbers, grown
from cardfx.entities.finish import finish_of
from cardfx.entities.schema import ALPHA
from cardfx.render.cards.culling import base_widths
from cardfx.render.cards.distance_field import distance_field
from cardfx.render.mipmaps import LEVELS, MipChain, Texels

if TYPE_CHECKING:
    from cardfx.art.card_art_impl import CardArtImpl
    from cardfx.render.cards.column_watcher import ColumnWatcher
    from cardfx.render.cards.finishes import FinishTable

_COLUMNS = ("shown", "face", "back", "overlay", "finish", "width", "height", "shape", "id")
_STRETCH_STEPS, _MOST_STRETCH = 8, 48  # steps to an octave of a card's proportions; and in all
_FIELD_PIXELS = (64, 260)  # a distance field is smooth, so it needs neither more nor less

# The bits of a key, as the dimensions of an array that it might index.
_KEY_SHAPE = (4, 1 << 40, 1 << 12, 2 * _MOST_STRETCH + 1)


class Kind(IntEnum):
    """What a picture is made from."""

    FACE = 0
    FIELD = 1
    """The distance to a face's outline."""
    OVERLAY = 2
    MASK = 3


class Picture(NamedTuple):
    """One thing that the atlas may hold."""

    kind: int
    source: int
    """The store's number for the face's name, the overlay or the finish."""
    frame: int
    stretch: int
    """The proportions that it is painted in; `_MOST_STRETCH` is the usual card's."""


class PictureTable:
    """Gives each distinct picture a small number, from 1, and says which of them each row has."""

    def __init__(self, columns: ColumnWatcher, art: CardArtImpl, page: tuple[int, int]) -> None:
        self._columns = columns
        self._art = art
        self._page = page
        self.usual = MipChain(columns.card_size, page)
        """The sizes of a picture on a card of the world's own shape."""
        self._chains = {_MOST_STRETCH: self.usual}
        self.items: dict[int, Picture] = {}
        self._keys: Ints = np.array([np.iinfo(np.int64).max])  # sorted, with an end stop
        self._numbers: Ints = np.zeros(1, np.int64)
        self._spare: list[int] = []
        self._overlays: set[int] = set()
        self._frame_counts: tuple[object, Ints] = (None, np.zeros(0, np.int64))
        self._frames: Ints | int = 0
        self._level_range = np.zeros((2, 1), np.int64)
        self._shares = np.zeros((LEVELS, 1))
        self.by_row: dict[str, Ints] = {}
        """Each row's picture, or 0, by the shader's name for its use. Unused ones are left out."""
        self.known_faces: Ints = np.zeros(0, np.int64)
        """Each row's face as the game knows it, which a move may be about to show."""
        self.base_widths: Floats = np.zeros(1)
        """For each picture, the width at scale 1 of the largest card that has it."""
        self.version = 0
        """Goes up when any of these changes."""

    @property
    def capacity(self) -> int:
        """More than any picture's number."""
        return self._shares.shape[1]

    def refresh(self, finishes: FinishTable) -> list[int]:
        """Catch up with the store. Returns the numbers that have lost their meaning."""
        columns = self._columns
        new_frames = self._find_frames()
        if not (columns.changed(self, _COLUMNS) or new_frames):
            return []
        self.version += 1
        retired = self._retire_overlays()
        alive, shown = columns["id"] != 0, columns["shown"]
        stretch, frames = self._stretches(), self._frames
        back = columns["back"] * alive
        face = np.where(shown, shown * alive, back)
        uses = {"face_picture": (Kind.FACE, face, frames), "back_picture": (Kind.FACE, back, 0)}
        if self._columns.store.overlays:
            uses["overlay_picture"] = (Kind.OVERLAY, columns["overlay"] * (face != back), 0)
        if finishes.masked:
            masked = np.isin(columns["finish"], finishes.masked) & (face != back)
            uses["mask_picture"] = (Kind.MASK, columns["finish"] * masked, 0)
        if (cut_out := columns["shape"] == ALPHA).any():
            uses["face_field"] = (Kind.FIELD, face * cut_out, frames)
            uses["back_field"] = (Kind.FIELD, back * cut_out, 0)
        self.by_row = {use: self._number(*parts, stretch) for use, parts in uses.items()}
        self.known_faces = self._number(Kind.FACE, columns["face"] * alive, frames, stretch)
        self._find_base_widths()
        return retired

    def _find_frames(self) -> bool:
        """Floor and wrap each row's `frame`; say whether that changed any."""
        columns, names = self._columns, self._columns.store.names.items
        if not columns.changed("frames", ("frame", "shown"), self._art.revision):
            return False
        before, self._frames = self._frames, 0
        if columns["frame"].any():
            if self._frame_counts[0] != (state := (self._art.revision, len(names))):
                faces = (self._art.find(str(name)) for name in names[1:])
                counts = [1, *(face.frame_count if face else 1 for face in faces)]
                self._frame_counts = state, np.array(counts)
            frames = np.floor(columns["frame"]) % self._frame_counts[1][columns["shown"]]
            self._frames = frames.astype(np.int64)
        return not np.array_equal(before, self._frames)

    def _stretches(self) -> Ints | int:
        columns, (width, height) = self._columns, self._columns.card_size
        ratios = columns["height"][1:] * width / (columns["width"][1:] * height)
        if (ratios == 1).all():
            return _MOST_STRETCH
        steps = np.clip(np.rint(_STRETCH_STEPS * np.log2(ratios)), -_MOST_STRETCH, _MOST_STRETCH)
        return np.append(0, steps).astype(np.int64) + _MOST_STRETCH

    def _find_base_widths(self) -> None:
        widths = base_widths(self._columns)
        if np.ptp(widths[1:]) == 0:
            self.base_widths = np.full(self.capacity, widths[1])
            return
        self.base_widths = np.zeros(self.capacity)
        for pictures in (*self.by_row.values(), self.known_faces):
            np.maximum.at(self.base_widths, pictures, widths)

    def _number(self, kind: Kind, sources: Any, frames: Ints | int, stretch: Ints | int) -> Ints:
        """The number of each row's picture, or 0 where its source is 0."""
        _, source_count, frame_count, stretch_count = _KEY_SHAPE
        keys = (kind * source_count + sources.astype(np.int64)) * frame_count + frames
        keys = keys * stretch_count + stretch
        at, wanted = self._keys.searchsorted(keys), sources != 0
        if (new := (self._keys[at] != keys) & wanted).any():
            self._add(np.unique(keys[new]))
            at = self._keys.searchsorted(keys)
        numbers: Ints = self._numbers[at] * wanted
        return numbers

    def _add(self, keys: Ints) -> None:
        numbers = []
        for parts in np.transpose(np.unravel_index(keys, _KEY_SHAPE)).tolist():
            number = self._spare.pop() if self._spare else len(self.items) + 1
            numbers.append(number)
            picture = self.items[number] = Picture(*parts)
            if number >= self.capacity:
                self._shares = grown(self._shares, 2 * number)
                self._level_range = grown(self._level_range, 2 * number)
            chain = self.chain(number)
            self._shares[:, number] = chain.shares
            self._level_range[:, number] = (0, chain.highest)
            if picture.kind == Kind.FIELD:
                self._level_range[:, number] = chain.level(np.array(_FIELD_PIXELS))
            elif picture.kind == Kind.OVERLAY:
                self._overlays.add(number)
        at = self._keys.searchsorted(keys)
        self._keys = np.insert(self._keys, at, keys)
        self._numbers = np.insert(self._numbers, at, numbers)

    def _retire_overlays(self) -> list[int]:
        """Free the numbers of overlays that no card has, as a counter may make one a frame."""
        held = self._columns.store.overlays
        retired = [each for each in self._overlays if self.items[each].source not in held]
        if retired:
            self._overlays.difference_update(retired)
            self._spare += retired
            for number in retired:
                del self.items[number]
            kept = ~np.isin(self._numbers, retired)
            self._keys, self._numbers = self._keys[kept], self._numbers[kept]
        return retired

    def chain(self, picture: int) -> MipChain:
        stretch = self.items[picture].stretch
        if stretch not in self._chains:
            ratio = 2 ** ((stretch - _MOST_STRETCH) / _STRETCH_STEPS)
            self._chains[stretch] = MipChain(self._columns.card_size, self._page, ratio)
        return self._chains[stretch]

    def levels(self, pictures: Ints, pixels: Numbers) -> Ints:
        """The top level that each picture needs, on a card `pixels` wide."""
        lowest, highest = self._level_range[:, pictures]
        levels: Ints = np.maximum(self.usual.level(pixels, highest), lowest)
        return levels

    def shares(self, pictures: Numbers, levels: Numbers) -> Numbers:
        """The fraction of the atlas that each picture takes at a top level."""
        return self._shares[levels, pictures]

    def face_name(self, picture: int) -> str | None:
        """The face in the art that a picture is made from, if any."""
        kind, source, _, _ = self.items[picture]
        return str(self._columns.store.names.items[source]) if kind <= Kind.FIELD else None

    def painter(self, picture: int, level: int) -> Callable[[], Texels]:
        """A function that paints the picture's block, and is safe on any thread."""
        (kind, source, frame, _), art = self.items[picture], self._art
        chain, name = self.chain(picture), self.face_name(picture) or ""
        size = chain.sizes[level]
        if kind == Kind.OVERLAY:
            overlay = self._columns.store.overlays[source]
            return lambda: chain.block(overlay, level)
        if kind == Kind.MASK:
            mask = finish_of(source).mask
            assert mask is not None
            return lambda: chain.block(_mask_image(mask, art, size), level)
        if kind == Kind.FIELD:
            return lambda: chain.block(distance_field(art.image(name, size, frame), size), level)
        return lambda: chain.block(art.image(name, size, frame), level)


def _mask_image(mask: Image.Image | str, art: CardArtImpl, size: tuple[int, int]) -> Image.Image:
    """White where a finish shows: where the image is opaque, or else where it is light."""
    if isinstance(mask, str):
        return art.box_mask(mask, size)
    alpha = mask.convert("RGBA").getchannel("A")
    return alpha if np.asarray(alpha).min() < 255 else mask.convert("L")
