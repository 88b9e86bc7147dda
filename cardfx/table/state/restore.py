"""Makes a state the truth of a table, as one move."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardfx.entities.card import Card
from cardfx.entities.face import Face
from cardfx.entities.storage import flags
from cardfx.feel.behaviors.select import SelectBehavior, SelectSystem
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.chips.payment import Payment, transfers_to
from cardfx.table.chips.table_chips import POT_NAMES
from cardfx.table.moves import round_moves
from cardfx.table.moves.move import Move, MoveImpl
from cardfx.table.moves.request import MoveRequest, Style
from cardfx.table.state.choreography import Choreography
from cardfx.table.state.details import DETAILS, CardDetails
from cardfx.table.state.entries import Entry, at
from cardfx.table.state.matching import match_cards, round_robin
from cardfx.table.state.reader import Places, State, read_state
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
) -> Move:
    """`Table.restore` documents the arguments. `data` is the table's own."""
    clock = table.world.clock
    dropped = list(table.queue.moves) if interrupt else []
    restoring = _Restore(table, read_state(table, given), data)
    with clock:
        with restoring.new_cards():
            move = table.submit(restoring.request(dropped), True, on_complete)
        restoring.select()
        # Only now, when their cards have a move to come, can they end without a jump.
        for earlier in reversed(dropped):
            clock.nest(earlier.cancel)
        if not animate:
            move.finish()
    return move


class _Restore:
    """One state on its way onto a table. Nothing changes until the scheduler accepts its move."""

    def __init__(self, table: TableImpl, state: State, data: dict[str, Any]) -> None:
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
        for places in (state.selected or {}, *(state.win or ())):
            self._check_places(places)
        for zone, (place, indices) in (state.selected or {}).items():
            if len(indices) > (most := _most_selected(zone) or math.inf):
                raise ValueError(f"{place}: at most {most} may be selected, not {len(indices)}")

    def _order(self, zone: ZoneImpl) -> list[Any]:
        """The cards that a zone will hold."""
        if zone in self._state.zones:
            return [entry.card for entry in self._state.zones[zone]]
        return [card for card in zone.cards if card not in self._matched]

    def _check_places(self, places: Places) -> None:
        for zone, (place, indices) in places.items():
            if indices and indices[-1] >= (count := len(self._order(zone))):
                raise ValueError(
                    f"{place} has the index {indices[-1]}, and {count} cards are there"
                )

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
        self._world.system(PointerSystem).abandon()
        self._take_from_shoe()

    def _queued(self, move: MoveImpl) -> None:
        """After the scheduler has moved them, and before the move can start."""
        self._set_cards()
        self._set_sections()
        for other in self._others:
            if other.on_queue:
                other.on_queue(move)
        for name, amount in self._state.chips.items():
            self._table.chips.piles[name].amount = amount  # equal by now, but maybe not in type

    def _set_cards(self) -> None:
        keys, details = self._table.keys, CardDetails(self._table, self._state.zones_by_name)
        cards = [entry.matched for entry in self._entries]
        for entry, card, now in zip(self._entries, cards, details.read(cards), strict=True):
            if entry.key is not None:
                keys.adopt(card, entry.key)
            elif not entry.face:
                keys.forget(card)
            if now != (wanted := entry.details):
                names = [name for name in DETAILS if now.get(name) != wanted.get(name)]
                if "finish" in names and "params" not in names:
                    names.append("params")
                details.write(card, wanted, [name for name in names if name in entry.covers])

    def _set_sections(self) -> None:
        table, state, chips = self._table, self._state, self._table.chips
        for zone, title in state.titles.items():
            zone.title = title
        for zone, score in state.scores.items():
            zone.score = score
        for zone in table.zones if state.active is not None else ():
            zone.active = zone in (state.active or ())
        for pot in chips.pots[1:] if "pot" in state.chip_titles else ():
            pot.set_title(None)
        for name, title in state.chip_titles.items():
            chips.piles[name].set_title(title)
        if state.win is not None:
            lit, dimmed = map(_cards_at, state.win)
            if [set(lit), set(dimmed)] != [set(cards) for cards in table.win]:
                table.win, self._relight = (lit, dimmed), True
        self._win = table.win
        if state.deals_from == "deck":
            table.note_use(table.deck)
        if state.stock is not None:
            table.shoe._stock.load(state.stock)
        if state.endless is not None:
            table.shoe._stock.refills = state.endless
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
            chosen = _cards_at({zone: selected[zone]} if zone in selected else {})
            if _most_selected(zone) and chosen != system.among(zone.cards):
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
            round_moves.end_win_lights(self._table)
            ends = (part.wait + part.schedule.end for part in move.parts.values())
            move.actions.add(max(ends, default=0.0), functools.partial(self._light_win, move))

    def _end(self, move: MoveImpl) -> None:
        for other in self._others:
            if other.on_end:
                other.on_end(move)
        self._light_win(move)

    def _light_win(self, move: MoveImpl) -> None:
        if self._relight and self._table.win is self._win:
            round_moves.light_win(self._table, move, *self._win)
        self._relight = False


def _cards_at(places: Places) -> list[Card]:
    return [zone.cards[index] for zone, (_, indices) in places.items() for index in indices]


def _most_selected(zone: ZoneImpl) -> float:
    """How many of a zone's cards may be selected: 0 if it has no `SelectBehavior`."""
    limits = [each.most or math.inf for each in zone.behaviors if isinstance(each, SelectBehavior)]
    return min(limits, default=0)
