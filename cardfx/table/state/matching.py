"""Decides which card on the table each entry of a state stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from cardfx.entities.card import Card, row_of
from cardfx.table.state.details import pins_by_parent
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.state.entries import Entry
    from cardfx.table.state.reader import State
    from cardfx.table.table_impl import TableImpl

_Item = TypeVar("_Item")
_UNKNOWN = 0


def match_cards(table: TableImpl, state: State) -> list[Card]:
    """Give a card to each entry that can have one. Gives the cards that are left over."""
    return _Matcher(table, state).run()


def round_robin(lists: Iterable[Sequence[_Item]]) -> list[_Item]:
    """The first of each list, then the second of each, and so on, as cards are dealt."""
    turns = [(turn, item) for each in lists for turn, item in enumerate(each)]
    return [item for _, item in sorted(turns, key=lambda pair: pair[0])]


class _Matcher:
    """Each rule in turn pairs off some of the entries and cards that the earlier ones left."""

    def __init__(self, table: TableImpl, state: State) -> None:
        self._table, self._state = table, state
        self._faces = table.world.store.flags["face"]
        self._taken: set[Card] = set()

    def run(self) -> list[Card]:
        entries = self._state.entries()
        # A restarted server numbers its keys afresh, and faces are then the surer guide.
        keys_first = not self._state.for_seat or self._keys_agree(entries)
        if keys_first:
            self._by_key(entries)
        if any(entry.card is None for entry in entries):
            self._by_place()
            self._by_face()
            if not keys_first:
                self._by_key([entry for entry in entries if entry.card is None])
            self._unknown()
        spare = [card for zone in self._state.zones for card in reversed(self._spare(zone))]
        return self._pins(entries, spare)

    def _face(self, card: Card) -> int:
        return self._faces.item(row_of(card))  # type: ignore[no-any-return]

    def _give(self, entry: Entry, card: Card) -> None:
        entry.card = card
        self._taken.add(card)

    def _open(self, zone: ZoneImpl) -> list[Entry]:
        return [entry for entry in self._state.zones[zone] if entry.card is None]

    def _spare(self, zone: ZoneImpl) -> list[Card]:
        return [card for card in zone.cards if card not in self._taken]

    def _grouped(self, cards: Iterable[Card]) -> dict[int, list[Card]]:
        groups: dict[int, list[Card]] = {}
        for card in cards:
            groups.setdefault(self._face(card), []).append(card)
        return groups

    def _keys_agree(self, entries: list[Entry]) -> bool:
        """Whether no key names one face in the state, and another on the table."""
        card_of = self._table.keys.card_of
        return all(
            self._face(card) in (entry.face, _UNKNOWN)
            for entry in entries
            if entry.face and entry.key is not None and (card := card_of(entry.key))
        )

    def _by_key(self, entries: list[Entry]) -> None:
        table, leaving = self._table, self._table.scheduler.leaving
        for entry in entries:
            card = None if entry.key is None else table.keys.card_of(entry.key)
            if card is not None and card not in leaving and card not in self._taken:
                zone = zone_of(card)
                if zone is None or zone.table is table:
                    self._give(entry, card)

    def _by_place(self) -> None:
        zones, unsure = self._state.zones, []
        for zone, entries in zones.items():
            for entry, card in zip(entries, zone.cards, strict=False):
                if entry.card is None and card not in self._taken:
                    if entry.face == self._face(card):
                        self._give(entry, card)
                    elif _UNKNOWN in (entry.face, self._face(card)):
                        unsure.append((entry, card))
        # An unknown face suits any, unless that very face is wanted or spare somewhere else: then
        # the card has moved, and another has taken its place.
        wanted = Counter(entry.face for zone in zones for entry in self._open(zone))
        spare = Counter(self._face(card) for zone in zones for card in self._spare(zone))
        for entry, card in unsure:
            face = entry.face or self._face(card)
            mine, theirs = (wanted, spare) if entry.face else (spare, wanted)
            if mine[face] > theirs[face]:
                mine[face] -= 1
                self._give(entry, card)

    def _by_face(self) -> None:
        zones = self._state.zones
        for zone in zones:
            own = self._grouped(reversed(self._spare(zone)))
            for entry in self._open(zone):
                if own.get(entry.face):
                    self._give(entry, own[entry.face].pop())
        anywhere = self._grouped(card for zone in zones for card in self._spare(zone))
        for entry in round_robin(map(self._open, zones)):
            if entry.face and anywhere.get(entry.face):
                self._give(entry, anywhere[entry.face].pop())

    def _unknown(self) -> None:
        """Name unknown cards, and hide known ones, from the top of the zones that have spares."""
        zones = self._state.zones
        for zone in zones:
            own = [card for card in self._spare(zone) if not self._face(card)]
            for entry, card in zip(self._open(zone), own, strict=False):
                self._give(entry, card)
        spare = [card for zone in reversed(zones) for card in self._spare(zone)]
        unknown = [card for card in spare if not self._face(card)]
        named = [card for card in spare if self._face(card)]
        entries = round_robin(map(self._open, zones))
        # The named entries have no other source, so enough unknown cards are kept for them.
        needed = sum(1 for entry in entries if entry.face)
        for entry in entries:
            needed -= bool(entry.face)
            if not entry.face and named:
                self._give(entry, named.pop())
            elif len(unknown) > (0 if entry.face else needed):
                self._give(entry, unknown.pop())

    def _pins(self, entries: list[Entry], spare: list[Card]) -> list[Card]:
        """Match the pinned entries, and add to `spare` the pinned cards that have none."""
        pins, loose = pins_by_parent(self._table), self._grouped(reversed(spare))
        for entry in entries:
            if "pins" in entry.covers and (entry.pins or entry.card in pins):
                children = list(pins.get(entry.card, ())) if entry.card else []
                own = self._grouped(card for card in reversed(children) if card not in self._taken)
                for child in entry.pins:
                    cards = own.get(child.face) or loose.get(child.face)
                    if child.card is None and cards:
                        self._give(child, cards.pop())
                spare += children
        spare = [card for card in spare if card not in self._taken]
        for card in spare:
            spare += [child for child in pins.get(card, ()) if child not in self._taken]
        return spare
