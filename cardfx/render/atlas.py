"""The texture array that holds pictures: shelves of equal blocks, on a few large pages."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import attrs
import numpy as np

from cardfx.render.instance_data import ROW, free, write_rows
from cardfx.render.mipmaps import LEVELS, MipChain, Texels
from cardfx.render.programs import PAGES_UNIT, PLACES_UNIT

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D, TextureArray

    from cardfx.render.stats import DrawStats

PAGE = (3904, 2432)
"""Texels. A page holds a whole deck at 720p, or nine cards at 4K."""

MAX_PAGES = 7
"""The budget: 254 MiB."""

_PAGE_STRIDE = 8192  # the shader finds a place's page in its x


@attrs.define(eq=False)
class Shelf:
    page: int
    y: int
    height: int
    level: int
    free: list[int]
    used: int = 0


@attrs.frozen(eq=False)
class Slot:
    shelf: Shelf
    x: int


class Atlas:
    """Lends out room for pictures, and tells the shader where each one is."""

    def __init__(self, ctx: Context, card_size: tuple[float, float], stats: DrawStats) -> None:
        self._ctx = ctx
        self._stats = stats
        largest = ctx.info.MAX_TEXTURE_SIZE
        self.page = (min(PAGE[0], largest), min(PAGE[1], largest))
        self.ladder = MipChain(card_size, self.page)
        self._shelves: list[list[Shelf]] = [[] for _ in range(MAX_PAGES)]
        self._open: list[list[Shelf]] = [[] for _ in self.ladder.blocks]
        self.shares = np.array(
            [1 / ((self.page[0] // w) * (self.page[1] // h)) for w, h in self.ladder.blocks]
        ) / len(self._shelves)
        """The fraction of the budget that one picture takes, by its top level."""
        self.expected = 0.0
        """The fraction of the budget likely to be wanted. Growing later means copying it all."""
        self.texel = (1.0, 1.0)
        """One texel, in texture coordinates. A lone page is only as tall as it needs to be."""
        self._pages: TextureArray | None = None
        self._table = np.zeros((0, 4), np.float32)
        self._places: Texture2D | None = None

    def take(self, level: int) -> Slot | None:
        """Room for a picture whose top level is `level`, or None if there is none left."""
        shelves = self._open[level]
        if not shelves and not self._add_shelf(level):
            return None
        shelf = shelves[-1]
        shelf.used += 1
        x = shelf.free.pop()
        if not shelf.free:
            shelves.pop()
        return Slot(shelf, x)

    def _add_shelf(self, level: int) -> bool:
        width, height = self.ladder.blocks[level]
        for page, shelves in enumerate(self._shelves):
            floors = [0, *(shelf.y + shelf.height for shelf in shelves)]
            ceilings = [*(shelf.y for shelf in shelves), self.page[1]]
            for index, (floor, ceiling) in enumerate(zip(floors, ceilings, strict=True)):
                if ceiling - floor >= height:
                    free = list(range(0, self.page[0] - width + 1, width))[::-1]
                    shelves.insert(index, Shelf(page, floor, height, level, free))
                    self._open[level].append(shelves[index])
                    return True
        return False

    def give_back(self, slot: Slot) -> None:
        shelf = slot.shelf
        if not shelf.free:
            self._open[shelf.level].append(shelf)
        shelf.free.append(slot.x)
        shelf.used -= 1
        if not shelf.used:
            self._open[shelf.level].remove(shelf)
            self._shelves[shelf.page].remove(shelf)

    def write(self, picture: int, slot: Slot, texels: Texels) -> None:
        """Upload a block, and point every level of `picture` at it."""
        shelf = slot.shelf
        height, width, _ = texels.shape
        self._hold(shelf).write(texels.data, viewport=(slot.x, shelf.y, shelf.page, width, height))
        boxes = np.array(self.ladder.boxes[shelf.level], np.float32)
        boxes = boxes[np.minimum(np.arange(LEVELS), shelf.level)]
        boxes[:, 2:] /= 2
        boxes[:, :2] += boxes[:, 2:] + (slot.x + shelf.page * _PAGE_STRIDE, shelf.y)
        boxes[:, 3] *= -1  # images run downward
        start, stop = picture * LEVELS, (picture + 1) * LEVELS
        places = self._index(stop)
        self._table[start:stop] = boxes
        self._stats.bytes_uploaded += texels.nbytes + write_rows(places, self._table, start, stop)

    def reserve(self, share: float) -> None:
        """Grow now to hold this fraction of the budget, if anything has been written."""
        old, self.expected = self._pages, max(self.expected, share)
        wanted = min(share, 1) * len(self._shelves) * self.page[1]
        if old is not None and any(self._shelves) and old.layers * old.height < wanted:
            self._grow()

    def _hold(self, shelf: Shelf) -> TextureArray:
        old = self._pages
        if old is not None and old.layers > shelf.page and old.height >= shelf.y + shelf.height:
            return old
        return self._grow()

    def _grow(self) -> TextureArray:
        # Room is lent before anything is written, so one step reaches the size needed.
        old, (width, height) = self._pages, self.page
        last = next(shelves[-1] for shelves in reversed(self._shelves) if shelves)
        pages = max(
            last.page + (last.y + last.height) / height,
            min(1.1 * self.expected, 1) * len(self._shelves),
            0 if old is None else 2 * old.layers * old.height / height,
        )
        size = (width, min(math.ceil(pages * height), height), min(math.ceil(pages), MAX_PAGES))
        edge = self._ctx.CLAMP_TO_EDGE
        self._pages = self._ctx.texture_array(size, wrap_x=edge, wrap_y=edge)
        self.texel = (1 / size[0], 1 / size[1])
        if old is not None:
            texels, step = old.read(), 4 * width * old.height
            for page in range(old.layers):
                part = texels[page * step : (page + 1) * step]
                self._pages.write(part, viewport=(0, 0, page, width, old.height))
            self._stats.bytes_uploaded += len(texels)
            free(old)
        return self._pages

    def _index(self, count: int) -> Texture2D:
        if self._places is None or count > len(self._table):
            rows = 2 * -(-count // ROW)
            table = np.zeros((rows * ROW, 4), np.float32)
            table[: len(self._table)] = self._table
            self._table = table
            free(self._places)
            nearest = (self._ctx.NEAREST, self._ctx.NEAREST)
            self._places = self._ctx.texture(
                (ROW, rows), dtype="f4", data=table.data, filter=nearest
            )
            self._stats.bytes_uploaded += table.nbytes
        return self._places

    def use(self) -> bool:
        """Bind the textures. False if nothing has been written, so nothing can be drawn."""
        if self._pages is None or self._places is None:
            return False
        self._pages.use(PAGES_UNIT)
        self._places.use(PLACES_UNIT)
        return True

    def release(self) -> None:
        free(self._pages)
        free(self._places)
        self._pages = self._places = None
