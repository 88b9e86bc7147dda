"""Makes a state the truth of a table, as one move."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardfx.entities.card import Card
from cardfx.entities.face import Face
from cardfx.entities.storage import flags
from cardfx.feel.behaviors.select import SelectSystem
from cardfx.input.carrying import carry_on
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.chips.payment import Payment, transfers_to
from cardfx.table.chips.table_chips import POT_NAMES
from cardfx.table.moves import wins
from cardfx.table.moves.move import Move, MoveImpl
from cardfx.table.moves.request import MoveRequest, Style
from cardfx.table.state import assign
from cardfx.table.state.choreography import Choreography
from cardfx.table.state.entries import Entry, at
from cardfx.table.state.keys import Attachments
from cardfx.table.state.matching import match_cards, round_robin
from cardfx.table.state.reader import Places, State, check_places, most_selected, read_state
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl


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
            assign.hand_over(table, missing, self._attachments)  # now, as a layout may read it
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
        assign.set_labels(self._table, self._state)
        if self._state.for_seat:
            seat = self._state.seat
            self._table.seat_player(None if seat is None else self._table.hands.index(seat))
        self._take_from_shoe()
        if self._state.for_seat:
            assign.forget_hidden(self._table, self._entries)

    def _queued(self, move: MoveImpl) -> None:
        """After the scheduler has moved them, and before the move can start."""
        assign.set_cards(self._table, self._state, self._entries, self._attachments)
        assign.set_sections(self._table, self._state, self._data)
        self._set_win()
        if self._state.seat is not None:
            self._table.client.note_hand(self._state.seat, reordered=self._reordered)
        if self._state.for_seat:
            self._table.client.add(move)
        for other in self._others:
            if other.on_queue:
                other.on_queue(move)
        for name, amount in self._state.chips.items():
            self._table.chips.piles[name].amount = amount  # equal by now, but maybe not in type

    def _set_win(self) -> None:
        table, state = self._table, self._state
        if state.win is not None:
            lit, dimmed = map(self._cards_at, state.win)
            if [set(lit), set(dimmed)] != [set(cards) for cards in table.win]:
                table.win, self._relight = (lit, dimmed), True
        self._win = table.win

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
