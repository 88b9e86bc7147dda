"""Reads a state, and checks all of it before anything is changed."""

from __future__ import annotations

import decimal
import math
import random
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.common.validation import finite, shown, suggest, whole
from cardfx.entities.face import Face, exact_face, standard_deck
from cardfx.feel.behaviors.select import SelectBehavior
from cardfx.table.chips.amounts import Amount, check_amount
from cardfx.table.chips.table_chips import POT_NAMES
from cardfx.table.state.encoding import (
    MAX_STATE_CARDS,
    VERSION,
    plain,
    random_from_text,
    zones_by_name,
)
from cardfx.table.state.entries import (
    Entry,
    EntryReader,
    at,
    expect,
    expect_list,
    expect_text,
    known,
)
from cardfx.table.stock import MAX_DECKS
from cardfx.table.zone_impl import DEFAULT_TITLE, SeenBy, Title, ZoneImpl

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

Places = dict[ZoneImpl, tuple[str, list[int]]]
"""Indices of cards in zones, each list with its place in the state."""


@attrs.define(eq=False)
class State:
    """A state, checked. A section that it leaves out is None, or empty."""

    zones_by_name: dict[str, ZoneImpl]
    for_seat: bool = False
    """Whether it is what one seat, or a spectator, may know."""
    has_all_titles: bool = False
    """Whether a zone that `titles` leaves out has its default."""
    # The sections.
    seat: ZoneImpl | None = None
    zones: dict[ZoneImpl, list[Entry]] = attrs.Factory(dict)
    seen_by: dict[ZoneImpl, SeenBy] = attrs.Factory(dict)
    titles: dict[ZoneImpl, Title] = attrs.Factory(dict)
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
    decks: int | None = None
    shuffler: dict[str, random.Random] = attrs.Factory(dict)
    data: dict[str, Any] | None = None

    def entries(self) -> list[Entry]:
        return with_pins([entry for each in self.zones.values() for entry in each])


_PLAYING_CARDS = {face.name: face for face in standard_deck()}
_SECTIONS = (
    *("version", "seat", "zones", "seen_by", "titles", "scores", "active", "selected", "win"),
    *("chips", "chip_titles", "button", "deals_from", "stock", "endless", "decks", "shuffler"),
    "data",
)


def with_pins(entries: list[Entry]) -> list[Entry]:
    """Some entries, and then those that are pinned to them, each after its parent."""
    found = list(entries)
    for entry in found:
        found += entry.pins
    return found


def check_places(state: State, count: Callable[[ZoneImpl], int]) -> None:
    """Raise unless the selection and the win fit the zones, which will hold `count` cards."""
    for places in (state.selected or {}, *(state.win or ())):
        for zone, (place, indices) in places.items():
            if indices and indices[-1] >= count(zone):
                raise ValueError(
                    f"{place} has the index {shown(indices[-1])}, and {count(zone)} cards are there"
                )
    for zone, (place, indices) in (state.selected or {}).items():
        if len(indices) > (most := most_selected(zone) or math.inf):
            raise ValueError(f"{place}: at most {most} may be selected, not {len(indices)}")


def most_selected(zone: ZoneImpl) -> float:
    """How many of a zone's cards may be selected: 0 if it has no `SelectBehavior`."""
    limits = [each.most or math.inf for each in zone.behaviors if isinstance(each, SelectBehavior)]
    return min(limits, default=0)


def check_version(version: Any, place: str) -> int:
    if whole(place, version, 1) > VERSION:
        raise ValueError(
            f"{place} is {shown(version)}, and this cardfx reads up to version {VERSION}; "
            "upgrade cardfx"
        )
    return int(version)


def read_state(table: TableImpl, given: Any, place: str = "state") -> State:
    """`place` is what errors call the state."""
    expect(given, Mapping, "a dict, such as snapshot() gives", place)
    version = check_version(given["version"], f"{place}['version']") if "version" in given else None
    reader = _Reader(table, version, for_seat="seat" in given)
    for name, value in given.items():
        section = known(name, _SECTIONS, "section", place)
        reader.read(section, value, f"{place}[{section!r}]")
    return reader.state


class _Reader:
    """Fills a `State`, a section at a time."""

    def __init__(self, table: TableImpl, version: int | None, *, for_seat: bool) -> None:
        self._table, self._zones, self._version = table, zones_by_name(table), version
        self._cards = EntryReader(table.world, self._zones, for_seat=for_seat)
        self.state = State(self._zones, for_seat, button=table.chips.button.hand)

    def read(self, section: str, value: Any, place: str) -> None:
        state = self.state
        match section:
            case "zones":
                for zone, items, here in self._by_zone(value, place):
                    state.zones[zone] = self._cards.entries(items, here)
                    at(here, self._table.check_room, zone, len(items))
            case "seat":
                state.seat = None if value is None else self._hand(value, place)
            case "seen_by":
                for zone, who, here in self._by_zone(value, place):
                    state.seen_by[zone] = self._seen_by(who, here)
            case "titles":
                state.has_all_titles = self._version not in (None, 1)
                for zone, title, here in self._by_zone(value, place):
                    state.titles[zone] = _title(title, here)
                    # Version 1 stored the default titles too.
                    if self._version == 1 and title == zone.default_title():
                        state.titles[zone] = DEFAULT_TITLE
            case "scores":
                for zone, score, here in self._by_zone(value, place):
                    state.scores[zone] = _score(score, here)
            case "active":
                names = expect_list(value, "a list of zones' names", place)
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
                    state.chip_titles[name] = _title(title, here)
            case "button":
                hands = self._table.hands
                state.button = None if value is None else hands.index(self._hand(value, place))
            case "deals_from":
                state.deals_from = known(value, ("deck", "shoe"), "source", place)
            case "stock":
                state.stock = self._stock(value, place)
            case "endless":
                state.endless = expect(value, bool, "true or false", place)
            case "decks":
                state.decks = whole(place, value, 1, MAX_DECKS)
            case "shuffler":
                for name, text in self._parts(value, ("table", "shoe"), place).items():
                    state.shuffler[name] = random_from_text(text, f"{place}[{name!r}]")
            case "data":
                state.data = self._cards.copier.copy(expect(value, Mapping, "a dict", place), place)

    def _zone(self, name: Any, place: str) -> ZoneImpl:
        return self._zones[known(name, self._zones, "zone", place)]

    def _hand(self, name: Any, place: str) -> ZoneImpl:
        return self._zones[known(name, self._cards.hands, "hand", place)]

    def _seen_by(self, who: Any, place: str) -> SeenBy:
        if isinstance(who, str):
            return "all" if who == "all" else self._hand(who, place)
        return tuple(self._zones[name] for name in self._cards.hand_names(who, place))

    def _by_zone(self, section: Any, place: str) -> Iterator[tuple[ZoneImpl, Any, str]]:
        for name, value in expect(section, Mapping, "a dict by zones' names", place).items():
            yield self._zone(name, place), value, f"{place}[{name!r}]"

    def _by_pile(self, section: Any, place: str) -> Iterator[tuple[str, Any, str]]:
        piles = self._table.chips.piles
        for name, value in expect(section, Mapping, "a dict by chips' names", place).items():
            if name not in piles and name not in POT_NAMES:
                raise ValueError(f"{place}: unknown chips {shown(name)}{suggest(name, piles)}")
            yield name, value, f"{place}[{name!r}]"

    def _parts(self, section: Any, parts: tuple[str, ...], place: str) -> Mapping[str, Any]:
        for name in expect(section, Mapping, "a dict", place):
            known(name, parts, "part", place)
        return section  # type: ignore[no-any-return]

    def _places(self, section: Any, place: str) -> Places:
        places = {}
        for zone, indices, here in self._by_zone(section, place):
            expect_list(indices, "a list of cards' indices", here)
            places[zone] = here, sorted({whole(f"each index in {here}", each) for each in indices})
        return places

    def _stock(self, stock: Any, place: str) -> list[Face | None]:
        if isinstance(stock, int):
            return [None] * whole(place, stock, 0, MAX_STATE_CARDS)
        expect_list(stock, "a list of faces or a count", place)
        # Every shoe starts with the playing cards, even where the art has none of them.
        return [
            (type(face) is str and _PLAYING_CARDS.get(face)) or self._face(face, f"{place}[{k}]")
            for k, face in enumerate(stock)
        ]

    def _face(self, face: Any, place: str) -> Face | None:
        number = self._cards.face(face, place)
        return exact_face(str(self._table.world.store.names.items[number])) if number else None


def _title(title: Any, place: str) -> str | None:
    return None if title is None else expect_text(title, "text or None", place)


def _score(score: Any, place: str) -> object:
    if isinstance(score, int | float):
        finite(place, score)
    elif score is not None:
        expect_text(score, "text, a number or None", place)
    return plain(score, place)


def _amount(amount: Any, place: str) -> Amount:
    """JSON has no exact fractions, so a `Decimal` is written as text."""
    if isinstance(amount, str):
        try:
            amount = decimal.Decimal(expect_text(amount, "a number", place))
        except decimal.InvalidOperation:
            raise ValueError(f"{place} must be a number, not {shown(amount)}") from None
    return check_amount(place, amount)
