"""The keys that whole states know cards by, and what is kept of a card when it loses its key."""

from __future__ import annotations

import weakref
from typing import Any

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.world_impl import WorldImpl

_LONGEST_NUMBER = 15


class Attachments:
    """The `data` and `tooltip` of cards that have gone, by key. No state can hold those."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Any, Any]] = {}

    def keep(self, key: str, card: Card) -> None:
        self._kept[key] = card.data, card.tooltip

    def hand_over(self, key: str, card: Card) -> None:
        """Give a card whatever the last one that had its key left behind."""
        if key in self._kept:
            card.data, card.tooltip = self._kept[key]


class CardKeys:
    """Labels for one table's cards. A card has none until a state names it."""

    def __init__(self, world: WorldImpl) -> None:
        self.by_card: dict[Card, str] = {}
        self._cards: dict[str, Card] = {}
        self._last = 0
        self.attachments: weakref.WeakSet[Attachments] = weakref.WeakSet()
        """One for each `History` of the table."""
        world.system(_KeyRemover).tables.add(self)

    def keys_of(self, cards: list[Card]) -> list[str]:
        """Each card's key, which it is given now if it has none."""
        keys = self.by_card
        return [keys[card] if card in keys else self._new_key(card) for card in cards]

    def _new_key(self, card: Card) -> str:
        while card not in self.by_card:
            self._last += 1
            if (key := str(self._last)) not in self._cards:
                self.by_card[card], self._cards[key] = key, card
        return self.by_card[card]

    def card_of(self, key: str) -> Card | None:
        return self._cards.get(key)

    def adopt(self, card: Card, key: str) -> None:
        """Give a card a key, in place of its own, and take it from any card that had it."""
        self.forget(card)
        if key in self._cards:
            self.forget(self._cards[key])
        self.by_card[card], self._cards[key] = key, card
        self.reserve(key)

    def reserve(self, key: str) -> None:
        """Never give a new card this key, which a stored state may still use for an old one."""
        if key.isdecimal() and len(key) <= _LONGEST_NUMBER:
            self._last = max(self._last, int(key))

    def forget(self, card: Card) -> None:
        if (key := self.by_card.pop(card, None)) is not None:
            del self._cards[key]
            for attachments in self.attachments:
                attachments.keep(key, card)


class _KeyRemover(System):
    """Takes the keys from cards as they are destroyed."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.tables: weakref.WeakSet[CardKeys] = weakref.WeakSet()

    def before_destroy(self, rows: Ints) -> None:
        for keys in self.tables:
            for card in self.world.existing_cards(rows) if keys.by_card else ():
                keys.forget(card)
