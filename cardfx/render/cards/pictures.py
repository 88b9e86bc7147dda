"""Numbers the pictures that a world's cards need, and knows how to paint each."""

from __future__ import annotations

from collections.abc import Callable, Container
from enum import IntEnum
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image

from cardfx.art import prepainted
from cardfx.art.card_art import CardArt, art_impl, paint_face
from cardfx.common.arrays import Floats, Ints, Numbers, distinct, grown
from cardfx.entities.finish import finish_of
from cardfx.entities.schema import ALPHA
from cardfx.render.cards.culling import base_widths
from cardfx.render.cards.distance_field import distance_field
from cardfx.render.mipmaps import LEVELS, MipChain, Texels

if TYPE_CHECKING:
    from cardfx.art.images.source import Size, Source
    from cardfx.render.cards.column_watcher import ColumnWatcher
    from cardfx.render.cards.face_variants import FaceVariant, FaceVariants
    from cardfx.render.cards.finishes import FinishTable

_COLUMNS = ("shown", "face", "back", "overlay", "finish", "width", "height", "shape", "id")
_STRETCH_STEPS, _MOST_STRETCH = 8, 48  # steps to an octave of a card's proportions; and in all
_FIELD_PIXELS = (64, 260)  # a distance field is smooth, so it needs neither more nor less

# The bits of a key, as the dimensions of an array that it might index.
_KEY_SHAPE = (5, 1 << 40, 1 << 12, 2 * _MOST_STRETCH + 1)
_FACES = 1 << 22  # a mask's source is its finish times this, plus its face


class Kind(IntEnum):
    """What a picture is made from."""

    FACE = 0
    FIELD = 1
    """The distance to a face's outline."""
    OVERLAY = 2
    MASK = 3
    """Where a finish shows. If that is a template's box, it is one face's."""
    VARIANT = 4
    """A `FaceVariant`."""


class Picture(NamedTuple):
    """One thing that the atlas may hold."""

    kind: int
    source: int
    """The number of the face's name, the overlay, the finish or the variant."""
    frame: int
    stretch: int
    """The proportions that it is painted in; `_MOST_STRETCH` is the usual card's."""


class PictureTable:
    """Gives each distinct picture a small number, from 1, and says which of them each row has."""

    def __init__(
        self, columns: ColumnWatcher, art: CardArt, variants: FaceVariants, page: tuple[int, int]
    ) -> None:
        self._columns = columns
        self._art = art_impl(art)
        self._variants = variants
        self.paint_face = partial(paint_face, art)
        self._page = page
        self.usual = MipChain(columns.card_size, page)
        """The sizes of a picture on a card of the world's own shape."""
        self._chains = {_MOST_STRETCH: self.usual}
        self.items: dict[int, Picture] = {}
        self._keys: Ints = np.array([np.iinfo(np.int64).max])  # sorted, with an end stop
        self._numbers: Ints = np.zeros(1, np.int64)
        self._spare: list[int] = []
        self._transient: set[int] = set()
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
        if not (columns.changed(self, _COLUMNS, self._variants.version) or new_frames):
            return []
        self.version += 1
        retired = self._retire_unused()
        alive, shown = columns["id"] != 0, columns["shown"]
        stretch, frames = self._stretches(), self._frames
        back = columns["back"] * alive
        face = np.where(shown, shown * alive, back)
        uses = {"face_picture": (Kind.FACE, face, frames), "back_picture": (Kind.FACE, back, 0)}
        if self._columns.store.overlays:
            uses["overlay_picture"] = (Kind.OVERLAY, columns["overlay"] * (face != back), 0)
        if finishes.masked:
            masked = np.isin(columns["finish"], finishes.masked) & (face != back)
            boxed = [each for each in finishes.masked if isinstance(finish_of(each).mask, str)]
            masks = columns["finish"].astype(np.int64) * _FACES
            masks += face * np.isin(columns["finish"], boxed)
            uses["mask_picture"] = (Kind.MASK, masks * masked, 0)
        if (cut_out := columns["shape"] == ALPHA).any():
            uses["face_field"] = (Kind.FIELD, face * cut_out, frames)
            uses["back_field"] = (Kind.FIELD, back * cut_out, 0)
        self.by_row = {use: self._number(*parts, stretch) for use, parts in uses.items()}
        self.known_faces = self._number(Kind.FACE, columns["face"] * alive, frames, stretch)
        if self._variants.by_row:
            self._show_variants(stretch)
        self._find_base_widths()
        return retired

    def _show_variants(self, stretch: Ints | int) -> None:
        variants = self._variants.numbers(self._columns["shown"])
        pictures = self._number(Kind.VARIANT, variants, 0, stretch)
        for faces in (self.by_row["face_picture"], self.known_faces):
            np.copyto(faces, pictures, where=pictures != 0)

    def variant_like(self, variant: FaceVariant, like: int) -> int:
        """The number of a variant's picture, in the proportions of another picture."""
        stretch = self.items[like].stretch
        return self._number(Kind.VARIANT, np.array([variant.number]), 0, stretch).item()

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
            self._add(distinct(keys[new]))
            at = self._keys.searchsorted(keys)
        numbers: Ints = self._numbers[at] * wanted
        return numbers

    def _add(self, keys: Ints) -> None:
        numbers = []
        for key in keys.tolist():
            number = self._spare.pop() if self._spare else len(self.items) + 1
            numbers.append(number)
            picture = self.items[number] = _unpacked(key)
            if number >= self.capacity:
                self._shares = grown(self._shares, 2 * number)
                self._level_range = grown(self._level_range, 2 * number)
            chain = self.chain(number)
            self._shares[:, number] = chain.shares
            self._level_range[:, number] = (0, chain.highest)
            if picture.kind == Kind.FIELD:
                self._level_range[:, number] = chain.level(np.array(_FIELD_PIXELS))
            elif picture.kind in (Kind.OVERLAY, Kind.VARIANT):
                self._transient.add(number)
        at = self._keys.searchsorted(keys)
        self._keys = np.insert(self._keys, at, keys)
        self._numbers = np.insert(self._numbers, at, numbers)

    def _retire_unused(self) -> list[int]:
        """Free the overlays and variants that no card has, as a counter may make one a frame."""
        held: dict[int, Container[int]] = {
            Kind.OVERLAY: self._columns.store.overlays,
            Kind.VARIANT: self._variants.by_number,
        }
        items = ((each, self.items[each]) for each in self._transient)
        retired = [each for each, item in items if item.source not in held[item.kind]]
        if retired:
            self._transient.difference_update(retired)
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

    def widest(self, pictures: Ints, levels: Ints) -> Floats:
        """The width in pixels from which each picture needs more than its top level."""
        lowest, highest = self._level_range[:, pictures]
        return np.where(levels >= highest, np.inf, self.usual.widest(levels) * (levels >= lowest))

    def shares(self, pictures: Numbers, levels: Numbers) -> Numbers:
        """The fraction of the atlas that each picture takes at a top level."""
        return self._shares[levels, pictures]

    def face_name(self, picture: int) -> str | None:
        """The face in the art that a picture is made from, if any."""
        kind, source, _, _ = self.items[picture]
        if kind in (Kind.OVERLAY, Kind.VARIANT):
            return None
        return self._columns.store.names.items[source % _FACES if kind == Kind.MASK else source]

    def overlay(self, picture: int) -> Image.Image | None:
        """The overlay that a picture is made from, if any."""
        kind, source, _, _ = self.items[picture]
        return self._columns.store.overlays[source] if kind == Kind.OVERLAY else None

    def draft(self, picture: int) -> Image.Image | None:
        """A stand-in for a card list's face, if one was painted before the game started."""
        if prepainted.drafts is None:
            return None
        kind, source, _, _ = self.items[picture]
        name = self.face_name(picture) if kind == Kind.FACE else None
        if kind == Kind.VARIANT:
            name = getattr(self._variants.by_number[source].source, "name", None)
        return prepainted.draft(name) if name and self._art.list_of(name) else None

    def can_paint_ahead(self, picture: int) -> bool:
        """A face that the art lacks is an error only once it is seen."""
        name = self.face_name(picture)
        return (
            self._art.find(name) is not None if name else self.items[picture].kind == Kind.VARIANT
        )

    def painter(self, picture: int, level: int) -> Callable[[], Texels]:
        """A function that paints the picture's block, and is safe on any thread."""
        (kind, source, frame, _), art, paint = self.items[picture], self._art, self.paint_face
        chain, name = self.chain(picture), self.face_name(picture) or ""
        size = chain.sizes[level]
        if (overlay := self.overlay(picture)) is not None:
            return lambda: chain.block(overlay, level)
        if kind == Kind.VARIANT:
            variant = self._variants.by_number[source].source
            return lambda: chain.block(variant.render(size), level)
        if kind == Kind.MASK:
            mask = finish_of(source // _FACES).mask
            assert mask is not None
            if isinstance(mask, str):
                return lambda: chain.block(art.box_mask(mask, size, name), level)
            return lambda: chain.block(_mask_image(mask), level)
        if kind == Kind.FIELD:
            if (face := art.find(name)) and (outline := face.outline):
                return lambda: chain.block(_shared_field(outline, size), level)
            return lambda: chain.block(distance_field(paint(name, size, frame), size), level)
        return lambda: chain.block(paint(name, size, frame), level)


@lru_cache(maxsize=8)
def _shared_field(outline: Source, size: Size) -> Image.Image:
    return distance_field(outline.render(size), size)


def _unpacked(key: int) -> Picture:
    """`np.unravel_index` would do, but for keys wider than a 32-bit index."""
    parts = []
    for count in reversed(_KEY_SHAPE):
        key, part = divmod(key, count)
        parts.append(part)
    return Picture(*reversed(parts))


def _mask_image(mask: Image.Image) -> Image.Image:
    """White where a finish shows: where the image is opaque, or else where it is light."""
    alpha = mask.convert("RGBA").getchannel("A")
    return alpha if np.asarray(alpha).min() < 255 else mask.convert("L")
