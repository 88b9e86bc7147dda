"""The scheduler: makes a move's changes true at once, and starts the move when its turn comes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import callback
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.system import System
from cardfx.entities.group import group_rows
from cardfx.entities.storage import flags
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.layouts import Slot
from cardfx.table.moves import pinning
from cardfx.table.moves.arranger import CROWD
from cardfx.table.moves.claims import Claims
from cardfx.table.moves.move import Move, MoveImpl
from cardfx.table.moves.presenter import Presenter, free_slot
from cardfx.table.moves.request import CardMove, MoveRequest, Style, plan_routes
from cardfx.table.visibility import Visibility
from cardfx.table.zone_impl import ZoneImpl, by_zone, zone_of

if TYPE_CHECKING:
    from cardfx.table.shoe import Shoe

MAX_WAITING = 1000


class MoveQueue:
    """The moves of one table or shoe. Blocking moves claim the queue itself."""

    def __init__(self) -> None:
        self.moves: dict[MoveImpl, None] = {}
        self.waiting = 0
        self.speed = 1.0
        self.on_land: Callable[[Card], object] | None = None

    def set_speed(self, speed: float) -> None:
        if speed != self.speed:
            self.speed = speed
            for move in list(self.moves):
                if move.started:
                    move.update_rate()
                    for companion in move.companions:
                        companion.set_speed(speed or 1.0)

    @property
    def backlog(self) -> float:
        """Seconds until the last move has ended, at speed 1."""
        free_at: dict[Hashable, float] = {}
        longest = 0.0
        for move in self.moves:
            end = max((free_at.get(claim, 0.0) for claim in move.needs), default=0.0)
            end += move.duration - move.time
            free_at |= {claim: max(end, free_at.get(claim, 0.0)) for claim in move.holds}
            longest = max(longest, end)
        return longest


class MoveScheduler(System):
    """Runs the moves of all the tables and shoes in a world, since a card may pass between them."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.claims = Claims()
        self.origins: dict[Card, Any] = {}
        """The `Zone` or `Shoe` that each card was dealt from."""
        self.borrowed: dict[Card, Shoe] = {}
        """The shoe from whose stock each card's face came."""
        self.leaving: set[Card] = set()
        """The cards that a move will destroy."""
        self.visibility = world.system(Visibility)
        self.presenter = Presenter(world, self.claims)
        self._shrunk: list[MoveImpl] = []

    # Changing the truth.

    def submit(
        self, queue: MoveQueue, request: MoveRequest, blocking: bool, on_complete: Callback | None
    ) -> Move:
        """Check a move, make it true, and queue it. Nothing changes unless all the checks pass."""
        callback("on_complete", on_complete)
        parts = request.parts
        for part in parts:
            part.source = zone_of(part.card)
        leaving = by_zone([part.card for part in parts if not part.stays])
        entering: dict[ZoneImpl, list[Card]] = {}
        for part in parts:
            if part.zone and not part.stays:
                entering.setdefault(part.zone, []).append(part.card)
        slots = self._check_zones(request, leaving, entering)
        for part in parts:
            if part.style is Style.FROM_SHOE:
                part.args = (slots.get(part.card) or free_slot(part))[:2]
        groups = plan_routes(parts, self.world.timing)

        move = MoveImpl(self, queue, request, on_complete)
        move.measure()
        with self.world.clock:
            try:
                if request.on_accept:
                    request.on_accept()
            except Exception:
                move.unlist()
                raise
            self._apply(request, move, leaving, entering)
            piles = [zone for zone in _zones_of(parts) if zone.kind in ("hold", "discard")]
            own = dict.fromkeys([*move.parts, *piles, *([queue] if blocking else [])])
            move.needs, move.holds = [*own, *request.needs], own | dict.fromkeys(request.holds)
            self.claims.add(move)
            queue.moves[move] = None
            queue.waiting += 1
            if request.on_queue:
                request.on_queue(move)
            for zone in entering:
                zone.table.note_use(zone)
            self._swap_behaviors(parts)
            if not move.started and not move.done and self.claims.is_next(move):
                self._start(move, groups)
            if queue.waiting > MAX_WAITING:
                next(iter(queue.moves)).finish()
        return move.handle()  # type: ignore[no-any-return]

    def _check_zones(
        self,
        request: MoveRequest,
        leaving: dict[ZoneImpl, list[Card]],
        entering: dict[ZoneImpl, list[Card]],
    ) -> dict[Card, Slot]:
        """Raise unless each zone can hold and lay out its cards. Returns any new cards' slots."""
        parts, slots = request.parts, dict[Card, Slot]()
        flown_to = {part.zone for part in parts if part.style is Style.FROM_SHOE}
        for zone in _zones_of(parts):
            gone, come = leaving.get(zone, []), entering.get(zone, [])
            order = (request.orders or {}).get(zone)
            count = len(zone.cards) - len(gone) + len(come) if order is None else len(order)
            zone.table.check_room(zone, count)
            # A game's layout may refuse. Asking a crowd's as each card leaves would be quadratic.
            if zone in flown_to or (zone.geometry.reads_cards and (come or count <= CROWD)):
                moved = set(gone)
                cards = (
                    [card for card in zone.cards if card not in moved] if gone else zone.cards[:]
                )
                index = _index_in(zone, request)
                at = len(cards) if index is None else index
                cards[at:at] = come
                cards = cards if order is None else order
                places = dict(zip(cards, itertools.count()))
                sides = self.world.store.flags["face_up"][[row_of(card) for card in cards]]
                mine = [part for part in parts if part.card in places]
                sides[[places[part.card] for part in mine]] = [part.side for part in mine]
                found = zone.geometry.slots(cards, sides)
                slots |= {card: Slot(*found[places[card]].tolist()) for card in come}
        return slots

    def _apply(
        self,
        request: MoveRequest,
        move: MoveImpl,
        leaving: dict[ZoneImpl, list[Card]],
        entering: dict[ZoneImpl, list[Card]],
    ) -> None:
        """The one place where a move changes who holds a card, its face and its side."""
        store, parts, rows = self.world.store, request.parts, group_rows(move.cards)
        taps = self.world.taps
        self.presenter.note(parts, rows)
        self.visibility.apply(request)
        for part, face in zip(parts, store.flags["face"][rows].tolist(), strict=True):
            part.face = face if part.face is None else part.face
            if (source := part.source) and source is not part.zone:
                self.world.came_from[row_of(part.card)] = source.handle
                if source.kind == "deck":
                    self.origins.setdefault(part.card, source.handle)
            if part.destroys:
                self.leaving.add(part.card)
            if taps or part.tap:
                former = taps.pop(row := row_of(part.card), 0.0)
                if part.tap is None:
                    part.tap = former if source is part.zone else 0.0
                if part.tap:
                    taps[row] = part.tap
        pinning.relink(self.world, parts)
        flags.set_faces(self.world, rows, [part.face for part in parts])
        store.set_flag("face_up", rows, [part.side for part in parts])
        for zone, cards in leaving.items():
            zone.remove(cards)
        for zone, cards in entering.items():
            if request.orders is None:
                zone.add(cards, _index_in(zone, request))
            else:
                _add_in_order(zone, request.orders[zone], set(cards))
        for part in parts:
            if part.zone:
                part.rank = part.zone.held.ranks[part.card]

    def _swap_behaviors(self, parts: Iterable[CardMove]) -> None:
        crossings: dict[tuple[ZoneImpl | None, ZoneImpl | None], list[Card]] = {}
        for part in parts:
            if part.source is not part.zone:
                crossings.setdefault((part.source, part.zone), []).append(part.card)
        for (source, zone), cards in crossings.items():
            if source:
                source.detach_behaviors(cards)
                source.leave_effects(cards)
            if zone:
                zone.attach_behaviors(cards)

    # Taking turns.

    def _start(self, move: MoveImpl, planned: list[list[CardMove]] | None = None) -> None:
        move.queue.waiting -= 1
        move.start(planned)

    def start_ready(self, moves: Iterable[MoveImpl]) -> None:
        """Start those of some moves whose turn has come."""
        for move in sorted(moves, key=lambda each: each.ticket):
            if not move.started and not move.done and self.claims.is_next(move):
                self._start(move)

    def start_now(self, move: MoveImpl) -> None:
        """Finish whatever a move waits for."""
        while not move.done and not move.started:
            for earlier in self.claims.ahead_of(move):
                earlier.fast_forward()
            self.start_ready([move])

    def retire(self, move: MoveImpl, *, snap: bool) -> set[MoveImpl]:
        """Take an ended move out of line, and give the moves that were next behind it."""
        del move.queue.moves[move]
        move.queue.waiting -= not move.started
        behind = self.claims.remove(move)
        if self.world.pins:
            pinning.end(move)
        self.presenter.conclude(move, snap=snap)
        return behind

    # What the world tells its systems.

    def before_destroy(self, rows: Ints) -> None:
        cards = self.world.existing_cards(rows)
        for card in cards:
            self.origins.pop(card, None)
            self.borrowed.pop(card, None)
        self._let_go(cards)

    def before_pin(self, row: int) -> None:
        if card := self.world.handles.get(row):
            if card not in self.leaving:
                self._take_off_table(card, row)
            self.presenter.resting.layered.add(card)

    def _take_off_table(self, card: Card, row: int) -> None:
        self.visibility.leave(card)
        if zone := zone_of(card):
            self.world.came_from[row] = zone.handle
            self.world.taps.pop(row, None)
            zone.detach_behaviors([card])
            zone.leave_effects([card])
        if moves := set(self.claims.lines.get(card, ())):
            self.world.clock.registry.drop(np.array([card.id]), moves.__contains__)
            self.presenter.set_down(card)
        self._let_go([card])
        self.after_destroy()

    def _let_go(self, cards: list[Card]) -> None:
        """Take cards out of their zones and their moves. `after_destroy` does the rest."""
        for card in cards:
            self.leaving.discard(card)
            for move in self.claims.release(card):
                del move.parts[card]
                self._shrunk.append(move)
        for zone, held in by_zone(cards).items():
            zone.remove(held)
        self.presenter.forget(cards)

    def after_destroy(self) -> None:
        shrunk, self._shrunk = set(self._shrunk), []
        self.presenter.close_gaps()
        for move in sorted(shrunk, key=lambda each: -each.ticket):
            if not move.parts:
                self.world.clock.nest(move.cancel)
        self.start_ready(shrunk)

    def sides_changed(self, rows: Ints) -> None:
        for zone in self.presenter.zones_showing(self.world.existing_cards(rows)):
            if zone.geometry.uses_sides:
                self.presenter.arranger.rearrange(zone)

    def sizes_changed(self, rows: Ints) -> None:
        for zone in self.presenter.zones_showing(self.world.existing_cards(rows)):
            self.presenter.arranger.rearrange(zone)

    def update(self, dt: float) -> None:
        self.presenter.slots.advance_springs(dt)


def _zones_of(parts: Iterable[CardMove]) -> list[ZoneImpl]:
    return list(dict.fromkeys(zone for part in parts for zone in (part.source, part.zone) if zone))


def _add_in_order(zone: ZoneImpl, order: list[Card], entering: set[Card]) -> None:
    index = 0
    for enters, run in itertools.groupby(order, entering.__contains__):
        cards = list(run)
        if enters:
            zone.add(cards, index)
        index += len(cards)


def _index_in(zone: ZoneImpl, request: MoveRequest) -> int | None:
    return request.index if zone is request.parts[0].zone else None
