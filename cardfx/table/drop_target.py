"""A zone as the pointer sees it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.entities.card import Card, holder_of
from cardfx.entities.group import CardGroup
from cardfx.entities.pose import Bounds
from cardfx.table.layouts import Cascade, Stack

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl


class _Plate(NamedTuple):
    layer: str
    bounds: Bounds


class ZoneTarget:
    """Meets `DropTarget`, which documents the methods."""

    def __init__(self, impl: ZoneImpl) -> None:
        self.impl = impl
        self.drop_light = 0.0
        self.focused = False

    @property
    def zone(self) -> Any:
        return self.impl.handle

    @property
    def cards(self) -> Sequence[Card]:
        return self.impl.cards

    @property
    def visible(self) -> bool:
        return self.impl.handle is not None and self.impl.visible

    @property
    def bounds(self) -> Bounds:
        return self.impl.geometry.bounds

    @property
    def plate(self) -> _Plate | None:
        box = self.impl.geometry.plate_bounds
        return box and _Plate(self.impl.layer, box)

    @property
    def version(self) -> int:
        return self.impl.geometry.version

    @property
    def angle(self) -> float:
        return self.impl.angle

    @property
    def layer(self) -> str:
        return self.impl.layer

    @property
    def focusable(self) -> bool:
        return self.impl.focusable

    @property
    def accepts(self) -> Any:
        return self.impl.accepts

    def is_moving(self, card: Card) -> bool:
        return card in self.impl.table.scheduler.claims

    def slots(self) -> Sequence[Sequence[float]]:
        return self.impl.geometry.slots_or_centre(self.cards).tolist()  # type: ignore[no-any-return]

    def squared_with(self, card: Card) -> Sequence[Card]:
        layout, seen = self.impl.layout, self.impl.seen
        if not isinstance(layout, Stack) or card not in seen.ranks:
            return ()
        squared = len(seen) - max(layout.splay - 1, 0)
        return seen.cards[:squared] if seen.index(card) < squared else ()

    def index_at(self, x: float, y: float, cards: CardGroup) -> int:
        dragged = list(cards)
        others = [card for card in self.cards if card not in dragged]
        if isinstance(self.impl.layout, Stack | Cascade):
            return len(others)
        slots = self.impl.geometry.slots_or_centre(others + dragged)[: len(others) + 1]
        return int(np.hypot(slots[:, 0] - x, slots[:, 1] - y).argmin())

    def grip(self, cards: Iterable[Card]) -> None:
        self.impl.presenter.grip(list(cards))

    def ungrip(self, cards: Iterable[Card]) -> None:
        self.impl.presenter.ungrip(list(cards))

    def open_gap(self, cards: Iterable[Card], index: int | None) -> None:
        zone, gap = self.impl, None if index is None else (list(cards), index)
        if gap != zone.gap:
            zone.gap = gap
            zone.arranger.rearrange(zone)

    def reorder(self, cards: Iterable[Card], index: int) -> None:
        zone, moved = self.impl, [card for card in cards if holder_of(card) is self]
        zone.remove(moved)
        zone.add(moved, index)
        zone.gap = None
        zone.presenter.replace(zone, (), moved)
        zone.arranger.rearrange(zone)
