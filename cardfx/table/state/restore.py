"""Makes a state the truth of a table, as one move."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face
from cardfx.entities.storage import flags
from cardfx.feel.behaviors.select import SelectSystem
from cardfx.input.carrying import carry_on
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.chips.payment import Payment, transfers_to
from cardfx.table.chips.table_chips import POT_NAMES
from cardfx.table.layouts import Trick
from cardfx.table.moves import wins
from cardfx.table.moves.claims import ShownInTurn
from cardfx.table.moves.move import Move, MoveImpl
from cardfx.table.moves.request import MoveRequest, Style
from cardfx.table.state.choreography import Choreography
from cardfx.table.state.details import CardDetails
from cardfx.table.state.entries import Entry, at
from cardfx.table.state.keys import Attachments
from cardfx.table.state.matching import match_cards, round_robin
from cardfx.table.state.reader import Places, State, check_places, most_selected, read_state
from cardfx.table.zone_impl import DEFAULT_TITLE, ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_RESET_BY = {"finish": "params", "came_from": "mixed"}
"""Details that mean nothing without another, and so are set again whenever that is."""


def restore(
    table: TableImpl,
    given: Any,
    data: dict[str, Any],
    animate: bool,
    interrupt: bool,
    on_complete: Callback | None,
    attachments: Attachments | None = None,
) -> Move:
    """`Table.restore` documents the arguments. `data` is the table's, `attachments` a history's."""
    clock = table.world.clock
    dropped = list(table.queue.moves) if interrupt else []
    restoring = _Restore(table, read_state(table, given), data, attachments)
    with clock:
        with restoring.new_cards():
            move = table.submit(restoring.request(dropped), True, on_complete)
        restoring.select()
        carry_on(table.world.system(PointerSystem))
        # Only now, when their cards have a move to come, can they end without a jump.
        for earlier in reversed(dropped):
            clock.nest(earlier.cancel)
        if not animate:
            move.finish()
    return move


class _Restore:
    """One state on its way onto a table. Nothing changes until the scheduler accepts its move."""

    def __init__(
        self, table: TableImpl, state: State, data: dict[str, Any], attachments: Attachments | None
    ) -> None:
        self._attachments = attachments
        self._table, self._world, self._state, self._data = table, table.world, state, data
        self._spare = match_cards(table, state)
        self._entries = state.entries()
        self._matched = {entry.card for entry in self._entries}
        self._dealt: set[Card] = set()
        self._new: set[Card] = set()
        self._take_from_shoe: Callback = lambda: None
        self._accepted = self._relight = False
        self._win: tuple[list[Card], list[Card]] = [], []
        self._others: list[MoveRequest] = []
        """What the chips and the button do within the move."""
        check_places(state, lambda zone: len(self._order(zone)))
        self._as_given = dict(state.zones)
        """The entries in the order that the state's indices count."""
        self._reordered = state.seat is not None and table.client.has_reordered(state.seat)
        if self._reordered and state.seat in state.zones:
            state.zones[state.seat] = table.client.in_players_order(
                state.seat, state.zones[state.seat]
            )

    def _order(self, zone: ZoneImpl) -> list[Any]:
        """The cards that a zone will hold."""
        if zone in self._state.zones:
            return [entry.card for entry in self._state.zones[zone]]
        return [card for card in zone.cards if card not in self._matched]

    def _cards_at(self, places: Places) -> list[Card]:
        return [
            self._as_given[zone][index].matched if zone in self._as_given else zone.cards[index]
            for zone, (_, indices) in places.items()
            for index in indices
        ]

    # Planning.

    @contextlib.contextmanager
    def new_cards(self) -> Iterator[None]:
        """Spawn a card for each entry that has none. They go again unless the move is accepted."""
        table, world, zones = self._table, self._world, self._state.zones
        missing = [entry for entry in self._entries if entry.card is None]
        if not missing:
            yield
            return
        at("state['zones']", world.store.check_room, len(missing))
        source = self._state.deals_from or ("deck" if table.deck_filled else "shoe")
        from_shoe = table.shoe.visible and source == "shoe" and not zones.get(table.deck)
        dealt = round_robin(
            [entry for entry in entries if entry.card is None]
            for zone, entries in zones.items()
            if from_shoe and zone is not table.board and zone.visibility is not False
        )
        with table.shoe._offer(len(dealt), self._faces(dealt)) as (cards, take):
            for entry, card in zip(dealt, cards, strict=True):
                entry.card = card
            rest = [entry for entry in missing if entry.card is None]
            sides = [entry.face_up for entry in rest]
            group = world.handle.spawn_many(self._faces(rest), face_up=sides, opacity=0.0)
            for entry, card in zip(rest, group, strict=True):
                entry.card = card
            self._dealt, self._new = set(cards), set(group)
            self._hand_over(missing)  # now, since a layout may read it
            if cards:
                self._take_from_shoe = take
            try:
                yield
            finally:
                if not self._accepted:
                    group.destroy()

    def _faces(self, entries: list[Entry]) -> list[Face | None]:
        return [flags.decode(self._world, "face", entry.face) for entry in entries]

    def request(self, dropped: list[MoveImpl]) -> MoveRequest:
        table, state = self._table, self._state
        choreography = Choreography(table)
        choreography.remove(self._spare)
        for zone, entries in state.zones.items():
            choreography.fill(zone, entries, self._dealt, self._new)
        unfinished = [part for move in dropped for part in move.parts.values() if not part.landed]
        choreography.pin(self._entries, self._new, {part.card for part in unfinished})
        choreography.take_over(unfinished)
        parts = choreography.parts()
        zones = {zone for part in parts for zone in (zone_of(part.card), part.zone) if zone}
        self._relight = any(move.name in ("show_win", "collect", "restore") for move in dropped)
        self._others = self._chips_requests()
        slide = self._world.timing.card.move if any(part.pin for part in parts) else 0.0
        return MoveRequest(
            "restore",
            parts,
            orders={zone: self._order(zone) for zone in zones},
            duration=max([slide, *(each.duration for each in self._others)]),
            needs=[claim for each in self._others for claim in each.needs],
            holds=[claim for each in self._others for claim in each.holds],
            shown=[part.card for part in parts if not part.stays],
            on_accept=self._accept,
            on_queue=self._queued,
            on_start=self._start,
            on_end=self._end,
        )

    def _chips_requests(self) -> list[MoveRequest]:
        chips, state = self._table.chips, self._state
        for name in (*state.chips, *state.chip_titles):
            if name in POT_NAMES:
                chips.pot(POT_NAMES[name])
        # A state lists only the side pots that are in use.
        amounts = dict.fromkeys(chips.pots if "pot" in state.chips else (), 0) | {
            chips.piles[name]: amount for name, amount in state.chips.items()
        }
        requests = []
        if transfers := transfers_to(amounts):
            requests.append(Payment(chips, transfers).request())
        if state.button != chips.button.hand:
            requests.append(chips.move_button(state.button))
        return requests

    # Making it true.

    def _accept(self) -> None:
        """Before the scheduler moves the cards between zones."""
        self._accepted = True
        self._set_labels()
        if self._state.seat is not None:
            self._table.set_bottom(self._table.hands.index(self._state.seat))
        self._take_from_shoe()
        if self._state.for_seat:
            self._forget_hidden()

    def _forget_hidden(self) -> None:
        """A card that a seat loses track of may come back as any other, so it keeps no notes."""
        faces, keys = self._world.store.flags["face"], self._table.keys.by_card
        for entry in self._entries:
            card = entry.matched
            if not entry.face and faces.item(row_of(card)) and keys.get(card, "") != entry.key:
                card.data = None
                if isinstance(card.tooltip, str):
                    card.tooltip = None

    def _queued(self, move: MoveImpl) -> None:
        """After the scheduler has moved them, and before the move can start."""
        self._set_cards()
        self._set_sections()
        if self._state.seat is not None:
            self._table.client.note_hand(self._state.seat, reordered=self._reordered)
        if self._state.for_seat:
            self._table.client.add(move)
        for other in self._others:
            if other.on_queue:
                other.on_queue(move)
        for name, amount in self._state.chips.items():
            self._table.chips.piles[name].amount = amount  # equal by now, but maybe not in type

    def _set_cards(self) -> None:
        keys, details = self._table.keys, CardDetails(self._table, self._state.zones_by_name)
        rekeyed = [e for e in self._entries if keys.by_card.get(e.matched) != e.key]
        for entry in rekeyed:
            if entry.key is not None or not entry.face:
                keys.forget(entry.matched)
        for entry in rekeyed:
            if entry.key is not None:
                keys.adopt(entry.matched, entry.key)
        self._hand_over(rekeyed)
        cards = [entry.matched for entry in self._entries]
        found = details.read(cards, np.array([row_of(card) for card in cards], np.int64))
        retraced: dict[ZoneImpl, None] = {}
        for k, entry in enumerate(self._entries):
            if (now := found.get(k, {})) != (wanted := entry.details):
                names = [name for name in entry.covers if now.get(name) != wanted.get(name)]
                names += [_RESET_BY[name] for name in names if name in _RESET_BY]
                details.write(cards[k], wanted, names)
                if "came_from" in names and (zone := zone_of(cards[k])):
                    retraced[zone] = None
        for zone in retraced:
            if isinstance(zone.layout, Trick):  # which lays each card toward where it came from
                zone.arranger.rearrange(zone)

    def _hand_over(self, entries: list[Entry]) -> None:
        """Give cards the `data` and the tooltips of those whose keys they take."""
        if (attachments := self._attachments) is None:
            return
        for entry in entries:
            if entry.key is not None:
                former = self._table.keys.card_of(entry.key)
                if former is not None and former is not entry.card:  # it is still on its way out
                    attachments.keep(entry.key, former)
                attachments.hand_over(entry.key, entry.matched)

    def _set_labels(self) -> None:
        """Titles, scores and turn lights. Set before the move is queued, they show as it starts."""
        table, state = self._table, self._state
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

    def _set_sections(self) -> None:
        table, state, chips = self._table, self._state, self._table.chips
        for zone, who in state.seen_by.items():
            zone.seen_by = who
        for pot in chips.pots[1:] if "pot" in state.chip_titles else ():
            pot.set_title(None)
        for name, title in state.chip_titles.items():
            chips.piles[name].set_title(title)
        if state.win is not None:
            lit, dimmed = map(self._cards_at, state.win)
            if [set(lit), set(dimmed)] != [set(cards) for cards in table.win]:
                table.win, self._relight = (lit, dimmed), True
        self._win = table.win
        if state.deals_from == "deck":
            table.note_use(table.deck)
        if state.stock is not None:
            table.shoe._stock.load(state.stock)
        if state.endless is not None:
            table.shoe._stock.refills = state.endless
        table.shoe._stock.decks = state.decks or table.shoe._stock.decks
        table.random = state.shuffler.get("table", table.random)
        table.shoe._stock.random = state.shuffler.get("shoe", table.shoe._stock.random)
        if state.data is not None:
            self._data.clear()
            self._data.update(state.data)

    def select(self) -> None:
        """Last of all, once the cards have their new zones' behaviours."""
        table, selected = self._table, self._state.selected
        if self._state.deals_from == "shoe" and table.deck_filled:
            table.deck_filled = False
        if selected is None or not (selected or SelectSystem in self._world.systems):
            return
        system = self._world.system(SelectSystem)
        for zone in table.zones:
            chosen = self._cards_at({zone: selected[zone]} if zone in selected else {})
            if most_selected(zone) and chosen != system.among(zone.cards):
                system.assign(zone.cards, chosen)

    # The picture.

    def _start(self, move: MoveImpl) -> None:
        for other in self._others:
            if other.on_start:
                other.on_start(move)
        for zone in dict.fromkeys(p.zone for p in move.parts.values() if p.style is Style.RIFFLE):
            announce = functools.partial(move.emit, "shuffle", None, zone)
            move.actions.add(self._world.timing.shuffle.split, announce)
        if self._relight:
            # A win is lit once its cards have arrived and turned up.
            wins.end_win_lights(self._table)
            ends = (part.end for part in move.parts.values())
            move.actions.add(max(ends, default=0.0), functools.partial(self._light_win, move))

    def _end(self, move: MoveImpl) -> None:
        if self._state.for_seat:
            self._table.client.remove(move)
        for other in self._others:
            if other.on_end:
                other.on_end(move)
        self._light_win(move)

    def _light_win(self, move: MoveImpl) -> None:
        if self._relight and self._table.win is self._win:
            wins.light_win(self._table, move, *self._win)
        self._relight = False
