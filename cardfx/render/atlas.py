"""The one texture that holds the cards' pictures, packed in shelves."""

from __future__ import annotations

import math
from bisect import bisect
from typing import TYPE_CHECKING

import attrs
import numpy as np

from cardfx.render.card_shaders import PICTURES_UNIT, PLACES_UNIT
from cardfx.render.cards.index_table import IndexTable
from cardfx.render.gl import enlarged, free
from cardfx.render.mipmaps import LEVELS, Box, Texels

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D

    from cardfx.render.stats import DrawStats

PAGE = (7808, 8192)
"""The budget in texels, which is 244 MiB. The texture is only as tall as it needs to be."""

_SHELF_SLACK = 1.3  # how much taller than a block its shelf may be


@attrs.define(eq=False)
class Shelf:
    """A strip across the atlas, for blocks of about its height."""

    y: int
    height: int
    gaps: list[tuple[int, int]]
    """The left and right of each free stretch, in order."""

    def take(self, width: int) -> int | None:
        for index, (left, right) in enumerate(self.gaps):
            if right - left >= width:
                self.gaps[index : index + 1] = [(left + width, right)] * (left + width < right)
                return left
        return None

    def give_back(self, left: int, right: int) -> None:
        gaps = self.gaps
        index = bisect(gaps, (left, right))
        if index < len(gaps) and gaps[index][0] == right:
            right = gaps.pop(index)[1]
        if index and gaps[index - 1][1] == left:
            index -= 1
            left = gaps.pop(index)[0]
        gaps.insert(index, (left, right))


@attrs.frozen(eq=False)
class Region:
    """The room that one picture has been given."""

    shelf: Shelf
    x: int
    width: int


class Atlas:
    """Lends out room for pictures of any size, and tells the shader where each one is."""

    def __init__(self, ctx: Context, stats: DrawStats) -> None:
        self._ctx = ctx
        self._stats = stats
        largest = ctx.info.MAX_TEXTURE_SIZE
        self.page = (min(PAGE[0], largest), min(PAGE[1], largest))
        self.expected = 0.0
        """The fraction of the budget likely to be wanted. Growing later means copying it all."""
        self.reserved = 0.0
        """The same for pictures that no card has yet."""
        self.texture: Texture2D | None = None
        self._shelves: list[Shelf] = []
        self._places = IndexTable(ctx, stats, np.float32, 4)

    def allocate(self, width: int, height: int) -> Region | None:
        """Room for a block, or None if there is none left."""
        for shelf in self._shelves:
            fits = shelf.gaps and height <= shelf.height <= height * _SHELF_SLACK
            if fits and (x := shelf.take(width)) is not None:
                return Region(shelf, x, width)
        floors = [0, *(shelf.y + shelf.height for shelf in self._shelves)]
        ceilings = [*(shelf.y for shelf in self._shelves), self.page[1]]
        for index, (floor, ceiling) in enumerate(zip(floors, ceilings, strict=True)):
            if ceiling - floor >= height:
                shelf = Shelf(floor, height, [(0, self.page[0])])
                self._shelves.insert(index, shelf)
                shelf.take(width)
                return Region(shelf, 0, width)
        return None

    def deallocate(self, region: Region) -> None:
        region.shelf.give_back(region.x, region.x + region.width)
        if region.shelf.gaps == [(0, self.page[0])]:
            self._shelves.remove(region.shelf)

    def write(self, picture: int, region: Region, texels: Texels, boxes: list[Box]) -> None:
        """Upload a block, whose levels lie in `boxes`, and point every level of `picture` at it."""
        corner, (height, width, _) = (region.x, region.shelf.y), texels.shape
        texture = self.texture
        if texture is None or texture.height < region.shelf.y + region.shelf.height:
            texture = self._grow()
        texture.write(texels.data, viewport=(*corner, width, height))
        self._stats.bytes_uploaded += texels.nbytes
        places = np.array(boxes, np.float32)[np.minimum(np.arange(LEVELS), len(boxes) - 1)]
        places[:, 2:] /= 2
        places[:, :2] += places[:, 2:] + corner
        places[:, 3] *= -1  # images run downward
        self._places.write(picture * LEVELS, places)

    def _grow(self) -> Texture2D:
        # Room is lent before anything is written, so one step reaches the size needed.
        last, tallest = self._shelves[-1], max(shelf.height for shelf in self._shelves)
        wanted = max(self.expected, self.reserved) * self.page[1]
        height = max(
            last.y + last.height,
            # In whole shelves, or the last few pictures would force another growth.
            math.ceil(1.1 * wanted / tallest) * tallest,
            2 * self.texture.height if self.texture else 0,
        )
        self.texture = enlarged(self._ctx, self.texture, (self.page[0], min(height, self.page[1])))
        return self.texture

    def use(self) -> None:
        if self.texture is not None:
            self.texture.use(PICTURES_UNIT)
            self._places.use(PLACES_UNIT)

    def release(self) -> None:
        free(self.texture)
        self.texture = None
        self._places.release()
