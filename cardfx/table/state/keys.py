"""The keys that states know cards by."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.card import Card

if TYPE_CHECKING:
    from collections.abc import Sequence

    from cardfx.table.moves.request import CardMove
    from cardfx.table.zone_impl import ZoneImpl

_LONGEST_NUMBER = 15


class CardKeys:
    """Labels for one table's cards. A card has none until a state names it."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._keys: dict[Card, str] = {}
        self._cards: dict[str, Card] = {}
        self._last = 0
        self._sweep_at = 256
        self._viewers: dict[ZoneImpl, CardKeys] = {}

    def seen_by(self, hand: ZoneImpl, name: str) -> CardKeys:
        """One seat's own labels. The table's would tell it where a card had lain unseen."""
        if hand not in self._viewers:
            self._viewers[hand] = CardKeys(f"{name}/")
        return self._viewers[hand]

    def hide(self, parts: Sequence[CardMove]) -> None:
        """Have each seat forget the cards that a move leaves face down outside its hand."""
        for hand, keys in self._viewers.items():
            for part in parts:
                if not part.side and part.zone is not hand:
                    keys.forget(part.card)

    def key_of(self, card: Card) -> str:
        """A card's key, which it is given now if it has none."""
        while card not in self._keys:
            self._last += 1
            if (key := f"{self._prefix}{self._last}") not in self._cards:
                self.adopt(card, key)
        return self._keys[card]

    def card_of(self, key: str) -> Card | None:
        card = self._cards.get(key)
        return card if card is not None and card.alive else None

    def adopt(self, card: Card, key: str) -> None:
        """Give a card a key, in place of its own, and take it from any card that had it."""
        if self._keys.get(card) == key:
            return
        self.forget(card)
        if key in self._cards:
            self.forget(self._cards[key])
        self._keys[card], self._cards[key] = key, card
        self.reserve(key)
        if len(self._keys) > self._sweep_at:
            for dead in [each for each in self._keys if not each.alive]:
                self.forget(dead)
            self._sweep_at = 2 * len(self._keys) + 256

    def reserve(self, key: str) -> None:
        """Never give a new card this key, which a stored state may still use for an old one."""
        if key.isdecimal() and len(key) <= _LONGEST_NUMBER:
            self._last = max(self._last, int(key))

    def forget(self, card: Card) -> None:
        if (key := self._keys.pop(card, None)) is not None:
            del self._cards[key]
