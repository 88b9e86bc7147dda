"""Writes the truth of a table as a state."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.scene_graph.pins import Pin
from cardfx.feel.behaviors.select import SelectSystem
from cardfx.table.state.details import CardDetails, pins_by_parent, stored
from cardfx.table.state.encoding import VERSION, plain, random_to_text, zones_by_name

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl


def snapshot(table: TableImpl, data: object, viewer: ZoneImpl | None) -> dict[str, Any]:
    """The whole table, or what the seat `viewer` may know of it."""
    zones, chips, shoe = zones_by_name(table), table.chips, table.shoe
    writer = _CardWriter(table, zones, viewer)
    piles = [p for p in chips.piles.values() if p.amount or p.title or p not in chips.pots[1:]]
    lit, dimmed = (_indices(zones, cards) for cards in table.win)
    selection = table.world.systems.get(SelectSystem)
    selected = [
        card
        for zone in (zones.values() if selection else ())
        for card in selection.among(zone.cards)  # type: ignore[union-attr]
        if viewer in (None, zone) or card.face_up
    ]
    stock = len(shoe._stock.faces) if viewer else [face and face.name for face in shoe._stock.faces]
    state = {
        "version": VERSION,
        "zones": writer.zones(),
        "titles": {name: None if z.title is None else str(z.title) for name, z in zones.items()},
        "scores": {name: _score(zone.score) for name, zone in zones.items()},
        "active": [name for name, zone in zones.items() if zone.active],
        "selected": _indices(zones, selected),
        "win": {"lit": lit, "dimmed": dimmed} if lit else None,
        "chips": {p.name: str(p.amount) if type(p.amount) is Decimal else p.amount for p in piles},
        "chip_titles": {pile.name: pile.title for pile in piles},
        "button": None if chips.button.hand is None else f"hand {chips.button.hand}",
        "deals_from": "deck" if table.deck_filled else "shoe",
        "stock": stock,
        "endless": shoe._stock.refills,
    }
    if viewer is None:
        state["shuffler"] = {
            "table": random_to_text(table.random),
            "shoe": random_to_text(shoe._stock.random),
        }
        state["data"] = plain(data, "table.data")
    return state


class _CardWriter:
    """Writes cards as entries, and keeps from a viewer those that it may not see."""

    def __init__(
        self, table: TableImpl, zones: dict[str, ZoneImpl], viewer: ZoneImpl | None
    ) -> None:
        self._world, self._zones, self._viewer = table.world, zones, viewer
        self._details = CardDetails(table, zones)
        names = [name for name, zone in zones.items() if zone is viewer]
        self._keys = table.keys.seen_by(viewer, names[0]) if viewer else table.keys
        self._pins = pins_by_parent(table)

    def zones(self) -> dict[str, list[Any]]:
        zones = self._zones
        cards = [card for zone in zones.values() for card in zone.cards]
        details = iter(self._details.read(cards))
        return {
            name: self._entries(zone.cards, details, self._viewer in (None, zone), name)
            for name, zone in zones.items()
        }

    def _entries(
        self, cards: Sequence[Card], all_details: Iterable[dict[str, Any]], own: bool, place: str
    ) -> list[Any]:
        store, keys, entries = self._world.store, self._keys, list[Any]()
        names, rows = store.names.items, [row_of(card) for card in cards]
        faces, sides = (store.flags[name][rows].tolist() for name in ("face", "face_up"))
        for card, face, up, details in zip(cards, faces, sides, all_details, strict=False):
            if not (up or own):
                keys.forget(card)  # or it could be followed through a shuffle
                entries.append(None)
                continue
            entry = {"key": keys.key_of(card), "face": names[face], "face_up": up}
            if details:
                fields = "fields" in details
                entry |= stored(details, f"{place}[{len(entries)}]") if fields else details
            if card in self._pins:
                entry["pins"] = self._pinned_to(card, own, f"{place}[{len(entries)}]")
            entries.append(entry)
        return entries

    def _pinned_to(self, parent: Card, own: bool, place: str) -> list[Any]:
        cards = list(self._pins[parent])
        entries = self._entries(cards, self._details.read(cards), own, f"{place}.children")
        usual = Pin()._asdict()
        for k, place_on_it in enumerate(self._pins[parent].values()):
            pin = {
                name: each for name, each in place_on_it._asdict().items() if each != usual[name]
            }
            entries[k] = (entries[k] or {"face": None, "face_up": False}) | {"pin": pin}
        return entries


def _indices(zones: dict[str, ZoneImpl], cards: Iterable[Card]) -> dict[str, list[int]]:
    """Where some cards are: their indices, under their zones' names."""
    wanted = set(cards)
    found = {
        name: [k for k, card in enumerate(zone.cards) if card in wanted]
        for name, zone in (zones.items() if wanted else ())
    }
    return {name: indices for name, indices in found.items() if indices}


def _score(score: object) -> object:
    """A score may be any object. What JSON cannot hold is stored as the text that it shows."""
    if isinstance(score, int | np.integer) or (isinstance(score, float) and np.isfinite(score)):
        return plain(score, "a score")
    return None if score is None else str(score)
