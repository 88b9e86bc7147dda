"""Writes the truth of a table as a state: all of it, or what one seat may know."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card
from cardfx.entities.scene_graph.pins import Pin
from cardfx.feel.behaviors.select import SelectSystem
from cardfx.table.state.details import CardDetails, Details, pins_by_parent
from cardfx.table.state.encoding import VERSION, PlainCopier, plain, random_to_text, zones_by_name
from cardfx.table.visibility import Viewer
from cardfx.table.zone_impl import DEFAULT_TITLE, SeenBy, ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_USUAL_PIN = Pin()._asdict()
_BACK = {"face": None, "face_up": False}


def whole_state(table: TableImpl, data: dict[str, Any]) -> dict[str, Any]:
    """Everything, the order of the shoe and of the shuffles to come included."""
    zones, stock = zones_by_name(table), table.shoe._stock
    names = {zone: name for name, zone in zones.items()}
    selection = table.world.systems.get(SelectSystem)
    selected = [c for zone in names for c in selection.among(zone.cards)] if selection else []
    writer = _CardWriter(table, zones)
    return {
        "version": VERSION,
        "zones": writer.zones(),
        **_public_sections(table, zones),
        "seen_by": {name: _seen_by(zone.seen_by, names) for name, zone in zones.items()},
        "selected": _indices(zones, selected),
        "stock": [face and face.name for face in stock.faces],
        "shuffler": {"table": random_to_text(table.random), "shoe": random_to_text(stock.random)},
        "data": writer.copier.copy(data, "table.data"),
    }


def seat_state(table: TableImpl, hand: ZoneImpl | None) -> dict[str, Any]:
    """What a hand's player may know, or with None a spectator."""
    zones = zones_by_name(table)
    if hand not in table.viewers:
        table.viewers[hand] = Viewer(hand)
        table.visibility.viewers.add(table.viewers[hand])
    return {
        "version": VERSION,
        "seat": None if hand is None else f"hand {table.hands.index(hand)}",
        "zones": _SeatCardWriter(table, zones, table.viewers[hand]).zones(),
        **_public_sections(table, zones),
        "stock": len(table.shoe._stock.faces),
    }


def _public_sections(table: TableImpl, zones: dict[str, ZoneImpl]) -> dict[str, Any]:
    chips, stock = table.chips, table.shoe._stock
    piles = [p for p in chips.piles.values() if p.amount or p.title or p not in chips.pots[1:]]
    lit, dimmed = (_indices(zones, cards) for cards in table.win)
    return {
        "titles": {
            name: None if title is None else str(title)
            for name, zone in zones.items()
            if (title := zone.title.value) is not DEFAULT_TITLE
        },
        "scores": {name: _score(zone.score.value) for name, zone in zones.items()},
        "active": [name for name, zone in zones.items() if zone.active.value],
        "win": {"lit": lit, "dimmed": dimmed} if lit else None,
        "chips": {p.name: str(p.amount) if type(p.amount) is Decimal else p.amount for p in piles},
        "chip_titles": {pile.name: pile.title for pile in piles},
        "button": None if chips.button.hand is None else f"hand {chips.button.hand}",
        "deals_from": "deck" if table.deck_filled else "shoe",
        "endless": stock.refills,
        "decks": stock.decks,
    }


class _CardWriter:
    """Writes each card as an entry that says all there is to know of it."""

    def __init__(self, table: TableImpl, zones: dict[str, ZoneImpl]) -> None:
        self._table, self._world, self._zones = table, table.world, zones
        self._details = CardDetails(table, zones)
        self._pins = pins_by_parent(table)
        self.copier = PlainCopier()

    def zones(self) -> dict[str, list[Any]]:
        # All the zones' cards are read together, as each read has a cost of its own.
        held = [zone.held for zone in self._zones.values()]
        cards = [card for each in held for card in each.cards]
        entries = self._entries(cards, np.concatenate([each.rows() for each in held]))
        written, start = {}, 0
        for name, zone in self._zones.items():
            written[name] = entries[start : start + len(zone.held)]
            start += len(zone.held)
        return written

    def _entries(self, cards: list[Card], rows: Ints) -> list[Any]:
        entries = self._without_pins(cards, rows)
        for k, card in enumerate(cards) if self._pins else ():
            if card in self._pins and (pins := self._pins_of(card, entries[k])):
                entries[k] = (entries[k] or _BACK) | {"pins": self._pinned(pins)}
        return entries

    def _without_pins(self, cards: list[Card], rows: Ints) -> list[Any]:
        return self._known(rows, self._table.keys.keys_of(cards), self._details.read(cards, rows))

    def _known(self, rows: Ints, keys: Iterable[str], details: Details) -> list[Any]:
        store = self._world.store
        names = store.names.items
        faces, sides = (store.flags[name][rows].tolist() for name in ("face", "face_up"))
        entries: list[Any] = [
            {"key": key, "face": names[face], "face_up": up}
            for key, face, up in zip(keys, faces, sides, strict=True)
        ]
        for k, each in details.items():
            entries[k].update(each)
            if "fields" in each:
                place = f"{entries[k]['face'] or 'an unknown card'}'s fields"
                entries[k]["fields"] = self.copier.copy(each["fields"], place)
        return entries

    def _pins_of(self, parent: Card, entry: Any) -> dict[Card, Pin]:
        return self._pins[parent]

    def _pinned(self, pins: dict[Card, Pin]) -> list[Any]:
        entries = self._entries(list(pins), self._world.rows_of(list(pins)))
        return [
            (entry or _BACK)
            | {"pin": {k: v for k, v in pin._asdict().items() if v != _USUAL_PIN[k]}}
            for entry, pin in zip(entries, pins.values(), strict=True)
        ]


class _SeatCardWriter(_CardWriter):
    """Writes the cards that a viewer may know, and the others as backs."""

    def __init__(self, table: TableImpl, zones: dict[str, ZoneImpl], viewer: Viewer) -> None:
        super().__init__(table, zones)
        self._viewer = viewer

    def _without_pins(self, cards: list[Card], rows: Ints) -> list[Any]:
        viewer, visibility = self._viewer, self._table.visibility
        seen = visibility.known_to(viewer.hand, cards, rows)
        in_hands = {card for hand in self._table.hands if viewer.hand for card in hand.cards}
        entries: list[Any] = [None] * len(cards)
        for k, back in self._details.read_backs(cards, rows).items():
            entries[k] = _BACK | back
        known = [cards[k] for k in seen]
        keys, details = map(viewer.key_of, known), self._details.read_for_seat(known, rows[seen])
        for k, entry in zip(seen, self._known(rows[seen], keys, details), strict=True):
            entries[k] = entry
        # A seat has keys for the hidden cards in hands, so that the right one flies when played.
        for k in sorted(set(range(len(cards))).difference(seen)):
            if cards[k] in in_hands:
                entries[k] = {"key": viewer.key_of(cards[k])} | (entries[k] or _BACK)
            elif cards[k] in viewer.keys:
                del viewer.keys[cards[k]]
        return entries

    def _pins_of(self, parent: Card, entry: Any) -> dict[Card, Pin]:
        """A badge on a hidden face would mark the card, unless everyone saw it put there."""
        pins = self._pins[parent]
        if entry and entry["face"]:
            return pins
        is_private = parent.face_up or zone_of(parent) is self._table.deck
        unseen = pins if is_private else self._table.visibility.mixed
        return {c: pin for c, pin in pins.items() if pin.shown_on != "face" or c not in unseen}


def _seen_by(who: SeenBy, names: dict[ZoneImpl, str]) -> str | list[str]:
    if isinstance(who, tuple):
        return [names[hand] for hand in who]
    return who if isinstance(who, str) else names[who]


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
