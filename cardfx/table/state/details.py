"""A card's details: all that a state says of it besides its key, face, side and pinned cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.face import exact_face
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.schema import SHAPES
from cardfx.table.state.encoding import plain

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

DETAILS = (
    *("back", "size", "shape", "tap", "finish", "params", "fields"),
    *("came_from", "dealt_from", "shoe"),
)


class CardDetails:
    """Reads and sets the details of a table's cards. One that is the default is left out."""

    def __init__(self, table: TableImpl, zones: dict[str, ZoneImpl]) -> None:
        self._table, self._world, self._zones = table, table.world, zones
        self._names = {id(zone.handle): name for name, zone in zones.items()}

    def read(self, cards: Sequence[Card]) -> list[dict[str, Any]]:
        """Each card's details. Its `fields` are not a copy, and may not be fit for JSON."""
        world, table, names = self._world, self._table, self._names
        rows = [row_of(card) for card in cards]
        found: list[dict[str, Any]] = [{} for _ in rows]
        for k in self._unusual(rows):
            found[k] = self._looks(cards[k])
        origins, borrowed = table.scheduler.origins, table.scheduler.borrowed
        for card, row, details in zip(cards, rows, found, strict=True):
            if row in world.taps:
                details["tap"] = world.taps[row]
            if row in world.fields and world.fields[row] != world.printed_fields(row):
                details["fields"] = world.fields[row]
            if row in world.came_from and id(world.came_from[row]) in names:
                details["came_from"] = names[id(world.came_from[row])]
            if (origin := origins.get(card)) is table.shoe:
                details["shoe"] = "named"
            elif origin is not None and id(origin) in names:
                details["dealt_from"] = names[id(origin)]
            if card in borrowed and borrowed[card] is table.shoe:
                details["shoe"] = "stock"
        return found

    def _unusual(self, rows: list[int]) -> list[int]:
        """The indices of the rows whose looks may not be the default ones."""
        world, at = self._world, np.array(rows, np.int64)
        flags, (width, height) = world.store.flags, world.card_size
        unusual = flags["back"][at] != world.store.names.number("back")
        unusual |= (flags["width"][at] != width) | (flags["height"][at] != height)
        unusual |= (flags["shape"][at] != 0) | (flags["finish"][at] != 0)
        if art := world.silhouettes:
            faces, names = flags["face"][at], world.store.names.items
            usual = (None, SHAPES[0])
            odd = [n for n in np.unique(faces).tolist() if n and art.form(str(names[n])) != usual]
            unusual |= np.isin(faces, odd)
        return np.flatnonzero(unusual).tolist()

    def _looks(self, card: Card) -> dict[str, Any]:
        looks: dict[str, Any] = {}
        size, shape = self._form(card)
        if card.back != "back":
            looks["back"] = None if card.back is None else str(card.back)
        # What the art would give is written too, for a table that has no art.
        if not card.size == size == self._world.card_size:
            looks["size"] = list(card.size)
        if not card.shape == shape == SHAPES[0]:
            looks["shape"] = card.shape
        if card.finish:
            looks["finish"] = str(card.finish)
            if params := dict(card.params):
                looks["params"] = params
        return looks

    def _form(self, card: Card) -> tuple[tuple[float, float], str]:
        """The size and the shape that a card would be spawned with."""
        art = self._world.silhouettes
        size, shape = art.form(str(card.face or card.back)) if art else (None, SHAPES[0])
        return size or self._world.card_size, shape

    def write(self, card: Card, wanted: dict[str, Any], names: Iterable[str]) -> None:
        """Set some of a card's details, in the order of `DETAILS`. Its move sets its tap."""
        world, scheduler, row = self._world, self._table.scheduler, row_of(card)
        for name in names:
            value = wanted.get(name)
            match name:
                case "back":
                    card.back = exact_face(value or "back")
                case "size" if card.size != (size := tuple(value or self._form(card)[0])):
                    card.size = size
                case "shape":
                    card.shape = value or self._form(card)[1]
                case "finish":
                    card.finish = value
                case "params":
                    finish, card.finish = card.finish, None
                    card.finish = finish  # which starts its params over
                    card.params.update(value or {})
                case "fields":
                    card.fields = world.printed_fields(row) if value is None else value
                case "came_from":
                    _put(world.came_from, row, None if value is None else self._zones[value].handle)
                case "dealt_from" | "shoe":
                    zone = self._zones.get(wanted.get("dealt_from"))  # type: ignore[arg-type]
                    shoe = self._table.shoe if "shoe" in wanted else None
                    _put(scheduler.origins, card, zone.handle if zone else shoe)
                    _put(scheduler.borrowed, card, shoe if wanted.get("shoe") == "stock" else None)


def pins_by_parent(table: TableImpl) -> dict[Card, dict[Card, Pin]]:
    """The cards that are pinned to each card, oldest pin first, and their pins."""
    pins, card, leaving = table.world.pins, table.world.card, table.scheduler.leaving
    return {
        card(parent): children
        for parent, rows in pins.pinned_cards().items()
        if (children := {card(row): pins.pin_of(row) for row in rows if card(row) not in leaving})
    }


def stored(details: dict[str, Any], place: str) -> dict[str, Any]:
    """The details that `CardDetails.read` gave, fit for JSON."""
    return details | {"fields": plain(details["fields"], f"{place}.fields")}


def _put(mapping: dict[Any, Any], key: Any, value: Any) -> None:
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
