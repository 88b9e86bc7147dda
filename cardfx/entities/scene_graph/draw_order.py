"""The order in which cards are drawn: by layer, band and z, with pinned cards by their parents."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.schema import BEHIND

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store

ORDER_FLAGS = ("id", "z", "layer_number", "band", "visible", "parent", "pin")
"""The flags that decide the order."""

_order_stamps = itemgetter(*ORDER_FLAGS)
_TIERS_PER_LAYER = 8
_NO_ROWS: Ints = np.zeros(0, np.int64)


def tier(layer: Numbers, band: Numbers = 0) -> Any:
    """One number that sorts as (layer, band) does. In the table's layer it is the band."""
    return layer * _TIERS_PER_LAYER + band


class DrawOrder:
    """Sorts a store's cards, once for each change. Other things ask it where they fit in."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sorted_for: tuple[int, ...] = ()
        self._rows = self._unpinned = _NO_ROWS
        self._tiers: NDArray[np.int8] = np.zeros(0, np.int8)
        # For each row: where its family starts, how many that is, and its own place in it.
        self._spans: tuple[Ints, Ints, Ints] | None = None
        self._levels: tuple[int, list[Ints]] = (0, [])
        self._roots: tuple[int, Ints, Ints] = (-1, _NO_ROWS, _NO_ROWS)

    def levels(self) -> list[Ints]:
        """The rows of the pinned cards: first the children, then the grandchildren, and so on."""
        store = self._store
        if self._levels[0] != (stamp := store.flag_stamps["parent"]):
            parents = store.flags["parent"]
            rows, levels = np.flatnonzero(parents[: store.top]), []
            ancestors = parents[rows]
            while len(rows):
                ancestors = parents[ancestors]
                deeper = ancestors != 0
                levels.append(rows[~deeper])
                rows, ancestors = rows[deeper], ancestors[deeper]
            self._levels = stamp, levels
        return self._levels[1]

    def roots(self) -> tuple[Ints, Ints]:
        """For each row, its outermost parent or else itself; and how many pins lie between."""
        store = self._store
        if self._roots[0] != (stamp := store.stamp("parent")):
            roots, depths = np.arange(store.top), np.zeros(store.top, np.int64)
            for depth, level in enumerate(self.levels(), 1):
                roots[level], depths[level] = roots[store.flags["parent"][level]], depth
            self._roots = stamp, roots, depths
        return self._roots[1:]

    def rows(self) -> Ints:
        """The rows of the visible cards, bottom first; the same array until the order changes."""
        self._sort()
        return self._rows

    def tiers(self) -> NDArray[np.int8]:
        """Each row's `tier`, or its outermost parent's. It never goes down along `rows()`."""
        self._sort()
        return self._tiers

    def places(self, rows: Any) -> Ints:
        """Where these visible cards are in `rows()`."""
        return self._family_spans()[2][rows]  # type: ignore[no-any-return]

    def places_at(self, tiers: Any, z: Any) -> Ints:
        """How many of `rows()` lie under things that have no parent. Cards lose a tie."""
        firsts, unpinned = self._family_spans()[0], self._unpinned
        keys = _pairs(self._tiers[unpinned], self._store.flags["z"][unpinned])
        above = np.searchsorted(keys, _pairs(tiers, z), "right")
        return np.append(firsts[unpinned], len(self._rows))[above]

    def places_on(self, parents: Any, behind: Any, z: Any) -> Ints:
        """The same for things pinned to these rows; -1 where the parent is not drawn."""
        firsts, sizes, places = self._family_spans()
        flags, parents, behind = self._store.flags, np.asarray(parents), np.asarray(behind, bool)
        side = 2 * parents + ~behind
        found = np.where(behind, places[parents], firsts[parents] + sizes[parents])
        cards = np.concatenate([_NO_ROWS, *self.levels()])
        if len(cards := cards[sizes[cards] > 0]):
            sides = 2 * flags["parent"][cards] + (flags["pin"][cards] & BEHIND == 0)
            order = np.lexsort((places[cards], sides))
            cards, sides = cards[order], sides[order]
            above = np.searchsorted(_pairs(sides, flags["z"][cards]), _pairs(side, z), "right")
            under_a_sibling = np.append(sides, -1)[above] == side
            found = np.where(under_a_sibling, np.append(firsts[cards], 0)[above], found)
        return np.where(sizes[parents] > 0, found, -1)

    def _sort(self) -> None:
        store = self._store
        stamps = _order_stamps(store.flag_stamps)
        if stamps == self._sorted_for:
            return
        ids, z, layers, bands, visible, parents, _ = (
            store.flags[name][: store.top] for name in ORDER_FLAGS
        )
        self._sorted_for, self._tiers, self._spans = stamps, tier(layers, bands), None
        rows = np.flatnonzero((ids != 0) & visible & (parents == 0))
        rows = self._unpinned = rows[np.lexsort((ids[rows], z[rows], self._tiers[rows]))]
        if levels := self.levels():
            for level in levels:
                self._tiers[level] = self._tiers[parents[level]]
            _, sizes, places = self._family_spans()
            drawn = np.flatnonzero(sizes)
            rows = np.empty_like(drawn)
            rows[places[drawn]] = drawn
        if not np.array_equal(rows, self._rows):
            self._rows = rows

    def _family_spans(self) -> tuple[Ints, Ints, Ints]:
        self._sort()
        if self._spans is not None:
            return self._spans
        flags, unpinned, parents = self._store.flags, self._unpinned, self._store.flags["parent"]
        firsts, sizes = np.zeros((2, self._store.top), np.int64)
        sizes[unpinned] = 1
        levels = []
        for level in self.levels():
            levels.append(level[flags["visible"][level] & (sizes[parents[level]] > 0)])
            sizes[levels[-1]] = 1
        for level in reversed(levels):
            np.add.at(sizes, parents[level], sizes[level])
        firsts[unpinned] = sizes[unpinned].cumsum() - sizes[unpinned]
        places = firsts.copy()
        for level in levels:
            in_front = flags["pin"][level] & BEHIND == 0
            order = np.lexsort((flags["id"][level], flags["z"][level], in_front, parents[level]))
            rows, in_front = level[order], in_front[order]
            ups = parents[rows]
            before = sizes[rows].cumsum() - sizes[rows]
            before -= before[np.searchsorted(ups, ups)]
            places[rows] = firsts[rows] = firsts[ups] + before + in_front
            np.add.at(places, ups[~in_front], sizes[rows[~in_front]])
        self._spans = firsts, sizes, places
        return self._spans


def _pairs(first: Any, second: Floats) -> NDArray[np.complex128]:
    """Keys for a search by two numbers: NumPy orders complex ones by real part, then imaginary."""
    return np.asarray(np.add(first, 1j * np.asarray(second, float)), np.complex128)
