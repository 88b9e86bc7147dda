"""A card's details: all that a state says of it besides its key, face, side and pinned cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints, distinct
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face, exact_face
from cardfx.entities.fields import rebased
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.schema import SHAPES

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

DETAILS = (
    *("back", "size", "shape", "tap", "finish", "params", "fields"),
    *("came_from", "dealt_from", "shoe", "seen_by", "peeked_by", "mixed"),
)

Details = dict[int, dict[str, Any]]
"""By each card's index. A card whose details are all the defaults is left out."""


class CardDetails:
    """Reads and sets the details of a table's cards. One that is the default is left out."""

    def __init__(self, table: TableImpl, zones: dict[str, ZoneImpl]) -> None:
        self._table, self._world, self._zones = table, table.world, zones
        self._names = {id(zone.handle): name for name, zone in zones.items()}

    def read(self, cards: Sequence[Card], rows: Ints) -> Details:
        """All of some cards' details. Their `fields` are not copies, and may be unfit for JSON."""
        found, names = self._read_faces(cards, rows), self._names
        shoe, scheduler = self._table.shoe, self._table.scheduler
        visibility = self._table.visibility
        for k, zone in _having(self._world.came_from, rows.tolist()):
            if id(zone) in names:
                found[k]["came_from"] = names[id(zone)]
        for k, _ in _having(dict.fromkeys(visibility.mixed), cards):
            if "came_from" in found.get(k, ()) or self._world.pins.parent(rows.item(k)):
                found[k]["mixed"] = True
        for k, origin in _having(scheduler.origins, cards):
            if origin is shoe:
                found[k]["shoe"] = "named"
            elif id(origin) in names:
                found[k]["dealt_from"] = names[id(origin)]
        for k, lender in _having(scheduler.borrowed, cards):
            if lender is shoe:
                found[k]["shoe"] = "stock"
        for k, hands in _having(visibility.concealed, cards):
            found[k]["seen_by"] = self._hand_names(hands)
        for k, _ in _having(dict.fromkeys(visibility.revealed), cards):
            found[k]["seen_by"] = "all"
        for k, hands in _having(visibility.peeked, cards):
            found[k]["peeked_by"] = self._hand_names(hands)
        return found

    def read_for_seat(self, cards: Sequence[Card], rows: Ints) -> Details:
        """What a seat is told of cards that it knows: nothing of their past that it did not see."""
        found, mixed = self._read_faces(cards, rows), self._table.visibility.mixed
        for k, zone in _having(self._world.came_from, rows.tolist()):
            if id(zone) in self._names and cards[k] not in mixed:
                found[k]["came_from"] = self._names[id(zone)]
        return found

    def read_backs(self, cards: Sequence[Card], rows: Ints) -> Details:
        """What anyone at the table could see of cards that lay face down."""
        found: Details = defaultdict(dict)
        for k in np.flatnonzero(self._unusual(rows)).tolist():
            found[k] = self._outside(cards[k], None)
        for k, tap in _having(self._world.taps, rows.tolist()):
            found[k]["tap"] = tap
        return found

    def _read_faces(self, cards: Sequence[Card], rows: Ints) -> Details:
        world, found = self._world, defaultdict[int, dict[str, Any]](dict)
        for k in np.flatnonzero(self._unusual(rows) | self._unusual_faces(rows)).tolist():
            card = cards[k]
            found[k] = self._outside(card, card.face)
            if card.finish:
                found[k]["finish"] = str(card.finish)
                if params := dict(card.params):
                    found[k]["params"] = params
        for k, tap in _having(world.taps, rows.tolist()):
            found[k]["tap"] = tap
        for k, _ in _having(world.fields, rows.tolist()):
            # The rest come from the reader's own card list, which may be in another language.
            if changed := world.changed_fields(rows.item(k)):
                found[k]["fields"] = changed
        return found

    def _hand_names(self, hands: frozenset[ZoneImpl]) -> list[str]:
        return [f"hand {index}" for index, hand in enumerate(self._table.hands) if hand in hands]

    def _unusual(self, rows: Ints) -> Any:
        """Whether each card has a back, a size or a shape that is not the default."""
        world = self._world
        flags, (width, height) = world.store.flags, world.card_size
        unusual = flags["back"][rows] != world.store.names.number("back")
        unusual |= (flags["width"][rows] != width) | (flags["height"][rows] != height)
        return unusual | (flags["shape"][rows] != 0)

    def _unusual_faces(self, rows: Ints) -> Any:
        """Whether each card has a finish, or a face to which the art gives a size or a shape."""
        store = self._world.store
        unusual = store.flags["finish"][rows] != 0
        if art := self._world.silhouettes:
            faces, names = store.flags["face"][rows], store.names.items
            usual = (None, SHAPES[0])
            odd = [n for n in distinct(faces).tolist() if n and art.form(str(names[n])) != usual]
            unusual |= np.isin(faces, odd)
        return unusual

    def _outside(self, card: Card, face: Face | None) -> dict[str, Any]:
        """A card's back, size and shape, for a table that knows it by this face."""
        looks: dict[str, Any] = {}
        size, shape = self._form(face or card.back)
        if card.back != "back":
            looks["back"] = None if card.back is None else str(card.back)
        # What the art would give is written too, for a table that has no art.
        if not card.size == size == self._world.card_size:
            looks["size"] = list(card.size)
        if not card.shape == shape == SHAPES[0]:
            looks["shape"] = card.shape
        return looks

    def _form(self, picture: Face | None) -> tuple[tuple[float, float], str]:
        """The size and the shape that a card with this picture would be spawned with."""
        art = self._world.silhouettes
        size, shape = art.form(str(picture)) if art else (None, SHAPES[0])
        return size or self._world.card_size, shape

    def write(self, card: Card, wanted: dict[str, Any], names: Iterable[str]) -> None:
        """Set some of a card's details, in the order of `DETAILS`. Its move sets its tap."""
        world, scheduler, row = self._world, self._table.scheduler, row_of(card)
        visibility = self._table.visibility
        for name in names:
            value = wanted.get(name)
            match name:
                case "back":
                    card.back = exact_face(value or "back")
                case "size":
                    card.size = tuple(value or self._form(card.face or card.back)[0])
                case "shape":
                    card.shape = value or self._form(card.face or card.back)[1]
                case "finish":
                    card.finish = value
                case "params":
                    finish, card.finish = card.finish, None
                    card.finish = finish  # which starts its params over
                    card.params.update(value or {})
                case "fields":
                    card.fields = rebased(value or {}, {}, world.printed_fields(row))
                case "came_from":
                    _put(world.came_from, row, None if value is None else self._zones[value].handle)
                case "dealt_from" | "shoe":
                    zone = self._zones.get(wanted.get("dealt_from"))  # type: ignore[arg-type]
                    shoe = self._table.shoe if "shoe" in wanted else None
                    _put(scheduler.origins, card, zone.handle if zone else shoe)
                    _put(scheduler.borrowed, card, shoe if wanted.get("shoe") == "stock" else None)
                case "seen_by":
                    _mark(visibility.revealed, card, value == "all")
                    _put(visibility.concealed, card, None if value == "all" else self._hands(value))
                case "peeked_by":
                    _put(visibility.peeked, card, self._hands(value) or None)
                case "mixed":
                    _mark(visibility.mixed, card, bool(value))

    def _hands(self, names: list[str] | None) -> frozenset[ZoneImpl] | None:
        return None if names is None else frozenset(self._zones[name] for name in names)


def pins_by_parent(table: TableImpl) -> dict[Card, dict[Card, Pin]]:
    """The cards that are pinned to each card, oldest pin first, and their pins."""
    pins, card, leaving = table.world.pins, table.world.card, table.scheduler.leaving
    return {
        card(parent): children
        for parent, rows in pins.pinned_cards().items()
        if (children := {card(row): pins.pin_of(row) for row in rows if card(row) not in leaving})
    }


def _having(values: Mapping[Any, Any], keys: Sequence[Any]) -> list[tuple[int, Any]]:
    """The index and the value of each of `keys` that has one."""
    return [(k, values[key]) for k, key in enumerate(keys) if key in values] if values else []


def _mark(cards: set[Card], card: Card, marked: bool) -> None:
    (cards.add if marked else cards.discard)(card)


def _put(mapping: dict[Any, Any], key: Any, value: Any) -> None:
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
