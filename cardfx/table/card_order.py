"""`CardOrder`: cards in order, of which any one is quick to find, add or remove."""

from __future__ import annotations

import bisect
from array import array
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of

Rank = int | Fraction
"""A card's sort key. Unlike an index, it stays true while other cards come and go."""


class CardOrder:
    """Cards sorted by rank, bottom card first."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.ranks: dict[Card, Rank] = {}
        self._sorted: list[Rank] = []
        self._rows = array("q")
        self._lowest = self._highest = 0

    def __len__(self) -> int:
        return len(self.cards)

    def rows(self) -> Ints:
        """Each card's row in the store."""
        return np.array(self._rows, np.int64)

    def index(self, card: Card) -> int:
        return self.cards.index(card, bisect.bisect_left(self._sorted, self.ranks[card]))

    def add(self, card: Card, rank: Rank) -> None:
        index = bisect.bisect_right(self._sorted, rank)
        self.cards.insert(index, card)
        self._sorted.insert(index, rank)
        self._rows.insert(index, row_of(card))
        self.ranks[card] = rank

    def remove(self, card: Card) -> None:
        index = self.index(card)
        del self.cards[index], self._sorted[index], self._rows[index], self.ranks[card]

    def insert(self, cards: Sequence[Card], index: int | None = None) -> None:
        """Give cards new ranks that put them on top, or in at an index."""
        for card, rank in zip(cards, self._new_ranks(len(cards), index), strict=True):
            self.add(card, rank)

    def _new_ranks(self, count: int, index: int | None) -> Sequence[Rank]:
        # The ends never use a rank again, since a card that has left may still be seen at it.
        if index is None or index >= len(self):
            self._highest += count
            return range(self._highest - count + 1, self._highest + 1)
        if index in (0, -len(self)):
            self._lowest -= count
            return range(self._lowest, self._lowest + count)
        below, above = self._sorted[index - 1], self._sorted[index]
        step = Fraction(above - below, count + 1)
        return [below + step * (k + 1) for k in range(count)]
