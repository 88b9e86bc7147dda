"""Reads a state, and checks all of it before anything is changed."""

from __future__ import annotations

import decimal
import random
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.common.validation import shown, suggest, whole
from cardfx.entities.face import Face, exact_face, standard_deck
from cardfx.table.chips.amounts import Amount, check_amount
from cardfx.table.chips.table_chips import POT_NAMES
from cardfx.table.state.encoding import (
    MAX_STATE_CARDS,
    VERSION,
    plain,
    random_from_text,
    zones_by_name,
)
from cardfx.table.state.entries import Entry, EntryReader, at, expect, known

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

Places = dict["ZoneImpl", tuple[str, list[int]]]
"""Indices of cards in zones, each list with its place in the state."""


@attrs.define(eq=False)
class State:
    """A state, checked. A section that it leaves out is None, or empty."""

    zones_by_name: dict[str, ZoneImpl]
    zones: dict[ZoneImpl, list[Entry]] = attrs.Factory(dict)
    titles: dict[ZoneImpl, str | None] = attrs.Factory(dict)
    scores: dict[ZoneImpl, object] = attrs.Factory(dict)
    active: set[ZoneImpl] | None = None
    selected: Places | None = None
    win: tuple[Places, Places] | None = None
    """The cards that are lit, and those that are dimmed."""
    chips: dict[str, Amount] = attrs.Factory(dict)
    chip_titles: dict[str, str | None] = attrs.Factory(dict)
    button: int | None = None
    """A seat's index, which stays as it is if the state does not say."""
    deals_from: str | None = None
    stock: list[Face | None] | None = None
    endless: bool | None = None
    shuffler: dict[str, random.Random] = attrs.Factory(dict)
    data: dict[str, Any] | None = None

    def entries(self) -> list[Entry]:
        """Those in zones, and then those that are pinned, each after its parent."""
        entries = [entry for each in self.zones.values() for entry in each]
        for entry in entries:
            entries += entry.pins
        return entries


_PLAYING_CARDS = frozenset(standard_deck())
_SECTIONS = ("version", *(field.name for field in attrs.fields(State)[1:]))


def check_version(version: Any, place: str) -> None:
    if whole(place, version, 1) > VERSION:
        raise ValueError(
            f"{place} is {version}, and this cardfx reads up to version {VERSION}; upgrade cardfx"
        )


def read_state(table: TableImpl, given: Any, place: str = "state") -> State:
    """`place` is what errors call the state."""
    expect(given, Mapping, "a dict, such as snapshot() gives", place)
    check_version(given.get("version", VERSION), f"{place}['version']")
    reader = _Reader(table)
    for name, value in given.items():
        reader.read(known(name, _SECTIONS, "section", place), value, f"{place}[{name!r}]")
    return reader.state


class _Reader:
    """Fills a `State`, a section at a time."""

    def __init__(self, table: TableImpl) -> None:
        self._table, self._zones = table, zones_by_name(table)
        self._cards = EntryReader(table.world, self._zones)
        self.state = State(self._zones, button=table.chips.button.hand)

    def read(self, section: str, value: Any, place: str) -> None:
        state = self.state
        match section:
            case "zones":
                for zone, items, here in self._by_zone(value, place):
                    state.zones[zone] = self._cards.entries(items, here)
                    at(here, self._table.check_room, zone, len(items))
            case "titles":
                for zone, title, here in self._by_zone(value, place):
                    state.titles[zone] = expect(title, str | None, "text or None", here)
            case "scores":
                for zone, score, here in self._by_zone(value, place):
                    expect(score, str | int | float | None, "text, a number or None", here)
                    state.scores[zone] = plain(score, here)
            case "active":
                names = expect(value, list | tuple, "a list of zones' names", place)
                state.active = {self._zone(name, place) for name in names}
            case "selected":
                state.selected = self._places(value, place)
            case "win":
                win = self._parts({} if value is None else value, ("lit", "dimmed"), place)
                lit, dimmed = (
                    self._places(win.get(part, {}), f"{place}[{part!r}]")
                    for part in ("lit", "dimmed")
                )
                state.win = lit, dimmed
            case "chips":
                for name, amount, here in self._by_pile(value, place):
                    state.chips[name] = _amount(amount, here)
            case "chip_titles":
                for name, title, here in self._by_pile(value, place):
                    state.chip_titles[name] = expect(title, str | None, "text or None", here)
            case "button":
                hands = [f"hand {index}" for index in range(len(self._table.hands))]
                gone = value is None
                state.button = None if gone else hands.index(known(value, hands, "hand", place))
            case "deals_from":
                state.deals_from = known(value, ("deck", "shoe"), "source", place)
            case "stock":
                state.stock = self._stock(value, place)
            case "endless":
                state.endless = expect(value, bool, "true or false", place)
            case "shuffler":
                for name, text in self._parts(value, ("table", "shoe"), place).items():
                    state.shuffler[name] = random_from_text(text, f"{place}[{name!r}]")
            case "data":
                state.data = plain(expect(value, Mapping, "a dict", place), place)

    def _zone(self, name: Any, place: str) -> ZoneImpl:
        return self._zones[known(name, self._zones, "zone", place)]

    def _by_zone(self, section: Any, place: str) -> Iterator[tuple[ZoneImpl, Any, str]]:
        for name, value in expect(section, Mapping, "a dict by zones' names", place).items():
            yield self._zone(name, place), value, f"{place}[{name!r}]"

    def _by_pile(self, section: Any, place: str) -> Iterator[tuple[str, Any, str]]:
        piles = self._table.chips.piles
        for name, value in expect(section, Mapping, "a dict by chips' names", place).items():
            if name not in piles and name not in POT_NAMES:
                raise ValueError(f"{place}: unknown chips {shown(name)}{suggest(str(name), piles)}")
            yield name, value, f"{place}[{name!r}]"

    def _parts(self, section: Any, parts: tuple[str, ...], place: str) -> Mapping[str, Any]:
        for name in expect(section, Mapping, "a dict", place):
            known(name, parts, "part", place)
        return section  # type: ignore[no-any-return]

    def _places(self, section: Any, place: str) -> Places:
        places = {}
        for zone, indices, here in self._by_zone(section, place):
            expect(indices, list | tuple, "a list of cards' indices", here)
            places[zone] = here, sorted({whole(f"each index in {here}", each) for each in indices})
        return places

    def _stock(self, stock: Any, place: str) -> list[Face | None]:
        if isinstance(stock, int):
            return [None] * whole(place, stock, 0, MAX_STATE_CARDS)
        if len(expect(stock, list | tuple, "a list of faces or a count", place)) > MAX_STATE_CARDS:
            raise ValueError(f"{place}: a state holds at most {MAX_STATE_CARDS:,} cards")
        return [self._stocked(face, f"{place}[{k}]") for k, face in enumerate(stock)]

    def _stocked(self, face: Any, place: str) -> Face | None:
        # Every shoe starts with the playing cards, even where the art has none of them.
        if type(face) is str and face in _PLAYING_CARDS:
            return exact_face(face)
        number = self._cards.face(face, place)
        return exact_face(str(self._table.world.store.names.items[number])) if number else None


def _amount(amount: Any, place: str) -> Amount:
    """JSON has no exact fractions, so a `Decimal` is written as text."""
    if isinstance(amount, str):
        try:
            amount = decimal.Decimal(amount)
        except decimal.InvalidOperation:
            raise ValueError(f"{place} must be a number, not {shown(amount)}") from None
    return check_amount(place, amount)
