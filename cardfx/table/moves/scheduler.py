"""The dealer: makes a move's changes true at once, and starts the move when its turn comes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.common.arrays import Ints
from cardfx.common.validation import callback
from cardfx.entities.card import Card, row_of, set_holder
from cardfx.entities.system import System
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.drop_target import zone_of
from cardfx.table.layouts import Slot
from cardfx.table.moves.move import CardMove, Move, MoveImpl
from cardfx.table.moves.presenter import Picture

if TYPE_CHECKING:
    from cardfx.table.shoe import Shoe
    from cardfx.table.zone import Zone

MAX_WAITING = 1000


class Queue:
    """The moves of one table or shoe. Blocking moves claim the queue itself."""

    def __init__(self) -> None:
        self.moves: dict[MoveImpl, None] = {}
        self.waiting = 0
        self.speed = 1.0
        self.on_land: Callable[[Card], object] | None = None


class MoveScheduler(System):
    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.picture = Picture(self)
        self.lines: dict[Hashable, dict[MoveImpl, None]] = {}
        """For each card, pile and queue: the moves that claim it, oldest first."""
        self.origins: dict[Card, Any] = {}
        """The zone or shoe that each card was dealt from."""
        self.borrowed: dict[Card, Shoe] = {}
        """The shoe from whose stock each card's face came."""
        self.leaving: set[Card] = set()
        self._emptied: list[MoveImpl] = []
        self._sides_stamp = 0

    @property
    def zones(self) -> list[Zone]:
        return [target.zone for target in self.world.system(PointerSystem).targets]

    def submit(
        self,
        queue: Queue,
        name: str,
        legs: Sequence[CardMove],
        orders: dict[Zone, list[Card]],
        *,
        blocking: bool,
        on_complete: Callback | None,
        on_accept: Callback,
        on_start: Callable[[MoveImpl], None] | None = None,
    ) -> Move:
        """Queue a move that leaves some zones holding `orders`.

        Everything that can be refused is asked before anything is changed, so whatever else the
        caller has to change belongs in `on_accept`.
        """
        callback("on_complete", on_complete)
        sides = {leg.card: leg.side for leg in legs}
        slots: dict[Card, Slot] = {}
        for zone in {leg.zone for leg in legs if leg.zone} | set(orders):
            cards = orders.get(zone, zone._cards)
            faces_up = [sides.get(card, card.face_up) for card in cards]
            slots |= zip(cards, zone._slots(cards, faces_up), strict=True)
        routes = []
        for leg in legs:
            leg.slot = slots.get(leg.card) or self.picture.free_slot(leg)
            routes.append(leg.plan(leg.slot))

        move = MoveImpl(self, queue, name, legs, on_complete, on_start)
        on_accept()
        move.duration = max((route.end for route in routes), default=0.0)
        zones = dict.fromkeys(
            zone for leg in legs for zone in (zone_of(leg.card), leg.zone) if zone
        )
        move._claims = [*move._legs, *(zone for zone in zones if zone.kind in ("hold", "discard"))]
        if blocking:
            move._claims.append(queue)
        for claim in move._claims:
            self.lines.setdefault(claim, {})[move] = None
        queue.moves[move] = None
        queue.waiting += 1
        for zone, cards in orders.items():
            zone._cards = cards
        for zone in zones:
            move._orders[zone] = list(zone._cards)
            zone._awaited += 1
        starts = self._is_next(move)
        for leg, route in zip(legs, routes, strict=True):
            self._note(leg)
            self.picture.set_away(leg, route.travels or leg.leaves)
            leg.route = route if starts else None  # one that waits is planned afresh

        with self.world.clock:
            if starts:
                self._launch(move)
            if queue.waiting > MAX_WAITING:
                next(iter(queue.moves)).finish()
        return move.handle()  # type: ignore[no-any-return]

    def _note(self, leg: CardMove) -> None:
        card, store = leg.card, self.world.store
        self.picture.sides.setdefault(card, card.face_up)
        if leg.face is None:
            leg.face = store.flags["face"].item(row_of(card))
        store.set_flag("face", row_of(card), leg.face)
        store.set_flag("face_up", row_of(card), leg.side)
        source = zone_of(card)
        set_holder(card, leg.zone._target if leg.zone else None)
        if source is not leg.zone:
            if source:
                source._dress([card], on=False)
                source._shed(card)
                if source.kind == "deck":
                    self.origins.setdefault(card, source)
            if leg.zone:
                leg.zone._dress([card], on=True)
        if leg.leaves:
            self.leaving.add(card)

    def _is_next(self, move: MoveImpl) -> bool:
        return all(next(iter(self.lines[claim])) is move for claim in move._claims)

    def _stop_waiting(self, move: MoveImpl) -> None:
        move._queue.waiting -= 1
        for zone in move._orders:
            zone._awaited -= 1

    def _launch(self, move: MoveImpl) -> None:
        self._stop_waiting(move)
        move._start()

    def ahead_of(self, move: MoveImpl) -> list[MoveImpl]:
        """The moves that must end before this one can start, oldest first."""
        found, seen = [move], {move}
        reached: dict[Hashable, int] = {}
        for later in found:
            for claim in later._claims:
                if reached.get(claim, 0) < later._ticket:
                    reached[claim] = later._ticket
                    earlier = [m for m in self.lines[claim] if m._ticket < later._ticket]
                    found += [each for each in earlier if each not in seen]
                    seen.update(earlier)
        return sorted(found[1:], key=lambda each: each._ticket)

    def backlog(self, queue: Queue) -> float:
        free_at: dict[Hashable, float] = {}
        longest = 0.0
        for move in queue.moves:
            end = max((free_at.get(claim, 0.0) for claim in move._claims), default=0.0)
            end += move.duration - move.time
            free_at |= dict.fromkeys(move._claims, end)
            longest = max(longest, end)
        return longest

    def retire(self, move: MoveImpl, *, snap: bool) -> None:
        """Take an ended move out of line, and start what waited for it."""
        del move._queue.moves[move]
        if not move._started:
            self._stop_waiting(move)
        heads = self._release(move)
        self.picture.conclude(move, snap=snap)
        self._launch_ready(heads)

    def _release(self, move: MoveImpl) -> set[MoveImpl]:
        heads = set()
        for claim in move._claims:
            line = self.lines[claim]
            del line[move]
            if line:
                heads.add(next(iter(line)))
            else:
                del self.lines[claim]
        return heads

    def _launch_ready(self, moves: set[MoveImpl]) -> None:
        for move in sorted(moves, key=lambda each: each._ticket):
            if not move._started and not move.done and self._is_next(move):
                self._launch(move)

    def before_destroy(self, rows: Ints) -> None:
        handles = self.world.handles
        cards = {handles[row] for row in rows.tolist() if row in handles}
        touched: dict[MoveImpl, None] = {}
        for card in cards:
            self.origins.pop(card, None)
            self.borrowed.pop(card, None)
            for move in self.lines.pop(card, ()):
                del move._legs[card]
                touched[move] = None
        for move in touched:
            move._claims = [claim for claim in move._claims if claim not in cards]
        self._emptied += touched
        self.leaving -= cards
        for zone in set(filter(None, map(zone_of, cards))):
            zone._cards = [card for card in zone._cards if card not in cards]
        self.picture.forget(cards)

    def after_destroy(self) -> None:
        touched, self._emptied = self._emptied, []
        self.picture.recover()
        clock = self.world.clock
        for move in sorted(touched, key=lambda each: -each._ticket):
            if not move._legs:
                clock.nest(move.cancel)
        self._launch_ready(set(touched))

    def update(self, dt: float) -> None:
        self.picture.spring_on(dt)
        # A layout may hang on the cards' sides, which a game can change without a move.
        stamp = self.world.store.flag_stamps["face_up"]
        if stamp != self._sides_stamp:
            self._sides_stamp = stamp
            for zone in self.zones:
                if zone._minds_sides:
                    self.picture.arrange(zone)
