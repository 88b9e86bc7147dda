"""A zone as the pointer sees it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, holder_of
from cardfx.entities.group import CardGroup
from cardfx.entities.pose import Bounds
from cardfx.table.layouts import Cascade, Slot, Stack

if TYPE_CHECKING:
    from cardfx.table.zone import Zone


class ZoneTarget:
    """Meets `DropTarget`, which documents the methods."""

    def __init__(self, zone: Zone) -> None:
        self.zone = zone
        self.drop_light = 0.0
        self.focused = False

    @property
    def cards(self) -> Sequence[Card]:
        return self.zone._cards

    @property
    def visible(self) -> bool:
        return self.zone.visible

    @property
    def bounds(self) -> Bounds:
        return self.zone.bounds

    @property
    def angle(self) -> float:
        return self.zone.angle

    @property
    def accepts(self) -> Any:
        return self.zone.accepts

    def is_moving(self, card: Card) -> bool:
        return card in self.zone._table._dealer.lines

    def slots(self) -> list[Slot]:
        return self._slots(self.cards)

    def squared_with(self, card: Card) -> Sequence[Card]:
        layout, seen = self.zone.layout, self.zone._seen
        if not isinstance(layout, Stack):
            return ()
        squared = seen[: max(len(seen) - max(layout.splay - 1, 0), 0)]
        return squared if card in squared else ()

    def index_at(self, x: float, y: float, cards: CardGroup) -> int:
        dragged = list(cards)
        others = [card for card in self.cards if card not in dragged]
        if isinstance(self.zone.layout, Stack | Cascade):
            return len(others)
        slots = self._slots(others + dragged)[: len(others) + 1]
        return int(np.argmin([math.hypot(slot.x - x, slot.y - y) for slot in slots]))

    def grip(self, cards: Iterable[Card]) -> None:
        self.zone._picture.grip(cards)

    def ungrip(self, cards: Iterable[Card]) -> None:
        self.zone._picture.ungrip(cards)

    def open_gap(self, cards: Iterable[Card], index: int | None) -> None:
        gap = None if index is None else (list(cards), index)
        if gap != self.zone._gap:
            self.zone._gap = gap
            self.zone._picture.arrange(self.zone)

    def reorder(self, cards: Iterable[Card], index: int) -> None:
        moved = [card for card in cards if holder_of(card) is self]
        order = [card for card in self.cards if card not in moved]
        order[index:index] = moved
        self.zone._cards, self.zone._gap = order, None
        self.zone._picture.fill(self.zone, (), snap=False)

    def _slots(self, cards: Sequence[Card]) -> list[Slot]:
        try:
            return self.zone._slots(cards, [card.face_up for card in cards])
        except Exception as error:  # the game's own layout
            self.zone._world.clock.defer_error(error)
            return [self.zone._centre()] * len(cards)


def zone_of(card: Card) -> Zone | None:
    """The zone that holds a card, or held it when it was destroyed."""
    holder = holder_of(card)
    return holder.zone if holder else None
