"""Assigns the parts of a state that no move carries: keys, details, labels and the shoe."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import row_of
from cardfx.table.layouts import Trick
from cardfx.table.moves.claims import ShownInTurn
from cardfx.table.state.details import CardDetails
from cardfx.table.state.entries import Entry
from cardfx.table.state.keys import Attachments
from cardfx.table.state.reader import State
from cardfx.table.zone_impl import DEFAULT_TITLE, ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_RESET_BY = {"finish": "params", "came_from": "mixed"}
"""Details that mean nothing without another, and so are set again whenever that is."""


def forget_hidden(table: TableImpl, entries: list[Entry]) -> None:
    """A card that a seat loses track of may come back as any other, so it keeps no notes."""
    faces, keys = table.world.store.flags["face"], table.keys.by_card
    for entry in entries:
        card = entry.matched
        if not entry.face and faces.item(row_of(card)) and keys.get(card, "") != entry.key:
            card.data = None
            if isinstance(card.tooltip, str):
                card.tooltip = None


def set_cards(
    table: TableImpl, state: State, entries: list[Entry], attachments: Attachments | None
) -> None:
    """Give the entries' cards their keys and details."""
    keys, details = table.keys, CardDetails(table, state.zones_by_name)
    rekeyed = [e for e in entries if keys.by_card.get(e.matched) != e.key]
    for entry in rekeyed:
        if entry.key is not None or not entry.face:
            keys.forget(entry.matched)
    for entry in rekeyed:
        if entry.key is not None:
            keys.adopt(entry.matched, entry.key)
    hand_over(table, rekeyed, attachments)
    cards = [entry.matched for entry in entries]
    found = details.read(cards, np.array([row_of(card) for card in cards], np.int64))
    retraced: dict[ZoneImpl, None] = {}
    for k, entry in enumerate(entries):
        if (now := found.get(k, {})) != (wanted := entry.details):
            names = [name for name in entry.covers if now.get(name) != wanted.get(name)]
            names += [_RESET_BY[name] for name in names if name in _RESET_BY]
            details.write(cards[k], wanted, names)
            if "came_from" in names and (zone := zone_of(cards[k])):
                retraced[zone] = None
    for zone in retraced:
        if isinstance(zone.layout, Trick):  # which lays each card toward where it came from
            zone.arranger.rearrange(zone)


def hand_over(table: TableImpl, entries: list[Entry], attachments: Attachments | None) -> None:
    """Give cards the `data` and the tooltips of those whose keys they take."""
    if attachments is None:
        return
    for entry in entries:
        if entry.key is not None:
            former = table.keys.card_of(entry.key)
            if former is not None and former is not entry.card:  # it is still on its way out
                attachments.keep(entry.key, former)
            attachments.hand_over(entry.key, entry.matched)


def set_labels(table: TableImpl, state: State) -> None:
    """Titles, scores and turn lights. Set before the move is queued, they show as it starts."""
    titles = state.titles
    if state.has_all_titles:
        stale = table.client.titles_from_states() if state.for_seat else table.zones
        table.client.titles = titles
        titles = dict.fromkeys(stale, DEFAULT_TITLE) | titles
    changes: list[tuple[ShownInTurn[Any], object]] = []
    changes += [(zone.title, title) for zone, title in titles.items()]
    changes += [(zone.score, score) for zone, score in state.scores.items()]
    if state.active is not None:
        changes += [(zone.active, zone in state.active) for zone in table.zones]
    for label, value in changes:
        if value is not label.value:
            label.set(value)


def set_sections(table: TableImpl, state: State, data: dict[str, Any]) -> None:
    """Who sees each zone, the chips' titles, the shoe, the shufflers and the game's `data`."""
    chips, stock = table.chips, table.shoe._stock
    for zone, who in state.seen_by.items():
        zone.seen_by = who
    for pot in chips.pots[1:] if "pot" in state.chip_titles else ():
        pot.set_title(None)
    for name, title in state.chip_titles.items():
        chips.piles[name].set_title(title)
    if state.deals_from == "deck":
        table.note_use(table.deck)
    if state.stock is not None:
        stock.load(state.stock)
    if state.endless is not None:
        stock.refills = state.endless
    stock.decks = state.decks or stock.decks
    table.random = state.shuffler.get("table", table.random)
    stock.random = state.shuffler.get("shoe", stock.random)
    if state.data is not None:
        data.clear()
        data.update(state.data)
