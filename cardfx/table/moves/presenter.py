"""`Presenter`: which zone each card is seen in, and on which side.

A zone's `held` is the truth. Its `seen` lags that by the moves that have yet to start, and it is
`seen` that gets laid out, so the picture never shows the future.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, grown
from cardfx.common.frame_timer import timed
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.turn import StaggeredTurns
from cardfx.entities.storage.store import IN_FLIGHT, ON_TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.steps.tween import Tween
from cardfx.table.card_order import Rank
from cardfx.table.layouts import Slot
from cardfx.table.moves.arranger import Arranger
from cardfx.table.moves.request import CardMove, Style, plan_routes
from cardfx.table.moves.resting_cards import RestingCards
from cardfx.table.moves.routes.route_run import RouteRun
from cardfx.table.moves.routes.route_schedule import RESTING
from cardfx.table.moves.slot_keeper import SlotKeeper
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl


def free_slot(part: CardMove) -> Slot:
    """The slot of a card that goes to no zone."""
    card = part.card
    return part.target() if part.target else Slot(card.x, card.y, card.angle, card.scale_x)


def _rows(cards: Iterable[Card]) -> Ints:
    return np.array([row_of(card) for card in cards], np.int64)


class Presenter:
    """Keeps the picture of a world's zones. `claimed` holds the cards that have moves to come."""

    def __init__(self, world: WorldImpl, claimed: Container[Any]) -> None:
        self._world, self._store, self._claimed = world, world.store, claimed
        self.slots, self.resting = SlotKeeper(world), RestingCards(world)
        self.arranger = Arranger(world, self.slots)
        self._seen_in: dict[Card, ZoneImpl] = {}
        self._lagging = np.zeros(0, np.bool_)
        """By row: whether a card has a move to come, and so is seen on its side in `_sides`."""
        self._sides = np.zeros(0, np.bool_)
        self._taps: dict[int, float] = {}
        """Likewise, the tap that such a card is seen to have, if it has one."""
        self._untidy: dict[Card, set[str]] = {}
        """What moves that were cut short have left half done."""
        self._with_gaps: dict[ZoneImpl, None] = {}

    def _reserve(self) -> None:
        if len(self._sides) < self._store.top:
            size = 2 * self._store.top
            self._sides, self._lagging = grown(self._sides, size), grown(self._lagging, size)
            self.slots.reserve(size)

    # What is seen where.

    def sides_of(self, rows: Ints) -> Any:
        return np.where(self._lagging[rows], self._sides[rows], self._store.flags["face_up"][rows])

    def taps_of(self, rows: Ints) -> Any:
        """The angle that each card is seen to be tapped by."""
        taps = self._world.taps
        if not taps and not self._taps:
            return 0.0
        pairs = zip(rows.tolist(), self._lagging[rows].tolist(), strict=True)
        return np.array([(self._taps if lags else taps).get(row, 0.0) for row, lags in pairs])

    def _see_tap(self, row: int, tap: float | None) -> bool:
        """Record the card's displayed tap, and return whether it changed."""
        former = self._taps.pop(row, 0.0)
        if tap:
            self._taps[row] = tap
        return former != (tap or 0.0)

    def zones_showing(self, cards: Iterable[Card]) -> list[ZoneImpl]:
        return list(dict.fromkeys(filter(None, map(self._seen_in.get, cards))))

    def replace(self, zone: ZoneImpl, old: Iterable[Card], new: Iterable[Card]) -> None:
        """See cards in their true places in a zone at once, and others no longer."""
        self._reserve()
        for card in old:
            if self._seen_in.get(card) is zone:
                self._see_in(card, None, 0, {})
        for card in new:
            self._see_in(card, zone, zone.held.ranks[card], {})
            self.resting.put(card, zone)
        zone.geometry.invalidate()

    def _see_in(
        self, card: Card, zone: ZoneImpl | None, rank: Rank, changed: dict[ZoneImpl, None]
    ) -> None:
        former = self._seen_in.get(card)
        if former is zone and (zone is None or zone.seen.ranks[card] == rank):
            return
        if former:
            former.seen.remove(card)
            del self._seen_in[card]
            changed[former] = None
        if zone:
            zone.seen.add(card, rank)
            self._seen_in[card] = zone
            changed[zone] = None

    # A move's course.

    def note(self, parts: Sequence[CardMove], rows: Ints) -> None:
        """A move is about to change the truth of these cards."""
        self._reserve()
        if turns := self._world.systems.get(StaggeredTurns):
            turns.sides_changed(rows)
        for row in rows[~self._lagging[rows]].tolist() if self._world.taps else ():
            self._see_tap(row, self._world.taps.get(row))
        self._sides[rows], self._lagging[rows] = self.sides_of(rows), True
        for part in parts:
            part.away = part.schedule.moves or part.destroys
        self._count_journeys([part for part in parts if part.away], 1)

    def _count_journeys(self, parts: Sequence[CardMove], step: int) -> None:
        """Keep the pointer off a card that is not, or will not stay, where it is seen."""
        if parts:
            rows = _rows(part.card for part in parts)
            self._store.set_flag("journeys", rows, self._store.flags["journeys"][rows] + step)

    @timed("starting a move")
    def begin(self, move: MoveImpl, planned: list[list[CardMove]] | None) -> list[RouteRun]:
        """Show the changes that a move made, and gather its cards into runs."""
        parts = list(move.parts.values())
        move.adopt_assignments(parts)
        changed: dict[ZoneImpl, None] = {}
        for part in parts:
            if part.style is not Style.VANISH:
                self._see_in(part.card, part.zone, part.rank, changed)
                if (
                    (self._taps or part.tap)
                    and self._see_tap(row_of(part.card), part.tap)
                    and part.zone
                ):
                    changed[part.zone] = None
        self._sides[_rows(move.parts)] = [part.side for part in parts]
        zones = dict.fromkeys(part.zone for part in parts if part.zone)
        changed |= {zone: None for zone in zones if zone.geometry.uses_sides}
        for zone in changed:
            zone.geometry.invalidate()
        slots = self._slots_for(move, parts)
        index = {part: k for k, part in enumerate(parts)}
        if planned is None or sum(map(len, planned)) != len(parts):
            for k, part in enumerate(parts):
                if part.style is Style.FROM_SHOE:
                    part.args = tuple(slots[k, :2].tolist())
            planned = plan_routes(parts, self._world.timing)
        runs = [RouteRun(move, group, k) for k, group in enumerate(planned)]
        for run in runs:
            self._set_off(move, run, slots[[index[part] for part in run.parts]])
        if up := [part for part in parts if part.side]:
            self._store.set_flag("shown", _rows(p.card for p in up), [p.face for p in up])
        for zone in changed | zones:
            self.arranger.arrange(zone, move)
        return runs

    def _slots_for(self, move: MoveImpl, parts: list[CardMove]) -> Floats:
        slots, members = np.empty((len(parts), 4)), dict[ZoneImpl, list[int]]()
        for k, part in enumerate(parts):
            if part.zone:
                members.setdefault(part.zone, []).append(k)
            else:
                slots[k] = free_slot(part)
        exact = any(part.style in (Style.FROM_SHOE, Style.APPEAR) for part in parts)
        for zone, indices in members.items():
            rows = _rows(parts[k].card for k in indices)
            slots[indices] = self.arranger.slots_for(move, zone, rows, exact=exact)
        return slots

    def _set_off(self, move: MoveImpl, run: RouteRun, slots: Floats) -> None:
        if run.style is Style.APPEAR:
            self.slots.goals[run.rows] = slots
            self.slots.put(run.rows)
        if run.schedule.moves:
            self.slots.start_flight(run, slots)
        for part in run.parts if self._untidy else ():
            if (untidy := self._untidy.pop(part.card, None)) is None:
                continue
            rows = _rows([part.card])
            if not run.schedule.moves:  # it was stopped on its way, and must glide on
                self.slots.goals[rows] = np.nan
                self._store.set_flag("band", rows, ON_TABLE)
                if part.zone:
                    part.zone.geometry.invalidate()
            if untidy:
                rest: dict[str, Any] = {name: RESTING[name] for name in sorted(untidy)}
                move.companions.append(self.slots.play(rows, Tween(duration=part.end, **rest)))

    def take_off(self, parts: Sequence[CardMove], rows: Ints) -> None:
        self._store.set_flag("band", rows, IN_FLIGHT)
        for part in parts:
            if part.zone is not self.resting.zones.get(part.card):
                self.resting.put(part.card, None)

    def land(self, parts: Sequence[CardMove], rows: Ints) -> None:
        schedule = parts[0].schedule
        self._store.set_flag("shown", rows, [part.face for part in parts])
        for part in parts:
            part.landed = True
        if parts[0].destroys:
            return
        for part in parts:
            self.resting.put(part.card, part.zone)
        if schedule.moves:
            self._store.set_flag("journeys", rows, self._store.flags["journeys"][rows] - 1)
            self._end_flights(rows)
        if not schedule.ends_in_slot:
            for name in schedule.touches:
                self._store.assign(name, rows, RESTING[name])

    def conclude(self, move: MoveImpl, *, snap: bool) -> None:
        """After a move has ended, put right each of its cards that no later move will."""
        store, parts = self._store, list(move.parts.values())
        self.arranger.unsure.discard(move)
        if unfinished := [part for part in parts if not part.landed]:
            self._cut_short(move, unfinished)
        done = [part.card for part in parts if part.card not in self._claimed]
        rows, changed = _rows(done), dict[ZoneImpl, None]()
        turned = (self._sides[rows] != store.flags["face_up"][rows]).any()
        self._lagging[rows] = False
        store.set_flag("shown", rows, store.flags["face"][rows])
        untidy = [card for card in done if card in self._untidy] if self._untidy else []
        for card in done:
            zone = zone_of(card)
            self._see_in(card, zone, zone.held.ranks[card] if zone else 0, changed)
            if self._taps or self._world.taps:
                row = row_of(card)
                if self._taps.pop(row, 0.0) != self._world.taps.get(row, 0.0) and zone:
                    changed[zone] = None
            if zone is not self.resting.zones.get(card) or card in self._untidy:
                self.resting.put(card, zone)
            if not zone:
                self.slots.goals[row_of(card)] = np.nan
            elif card in self._untidy:
                changed[zone] = None
        snapping = self._tidy(untidy).tolist() if untidy else []
        zones = dict.fromkeys(z for part in parts for z in (part.source, part.zone) if z) | changed
        for zone in zones:
            if turned or zone in changed or zone.geometry.reads_cards:
                zone.geometry.invalidate()
            if snap or snapping:
                self.arranger.arrange_now(zone, [move] if snap else [], snapping or False)
            else:
                self.arranger.arrange(zone)

    def _cut_short(self, move: MoveImpl, parts: list[CardMove]) -> None:
        self._count_journeys([part for part in parts if part.away], -1)
        for part in parts:
            self._untidy.setdefault(part.card, set()).update(part.schedule.touches)
        if move.started:
            self._end_flights(_rows(p.card for p in parts if row_of(p.card) in self.slots.flights))
        journeys = self._store.flags["journeys"]
        free = [p for p in parts if p.target and not journeys[row_of(p.card)] and not p.card.parent]
        if free:
            rows = _rows(part.card for part in free)
            self.slots.goals[rows] = [free_slot(part) for part in free]
            self.slots.put(rows)

    def _end_flights(self, rows: Ints) -> None:
        self.slots.restack(rows)
        self.slots.end_flight(rows)
        self._store.set_flag("band", rows, ON_TABLE)

    def _tidy(self, cards: list[Card]) -> Ints:
        """Put right what moves that were cut short have left half done. Returns the cards' rows."""
        store, rows, names = self._store, _rows(cards), [self._untidy.pop(card) for card in cards]
        self.slots.goals[rows] = np.nan
        store.assign("flip", rows, store.flags["face_up"][rows])
        for name in set().union(*names):
            store.assign(name, rows[[name in each for each in names]], RESTING[name])
        store.set_flag("band", rows[~self.slots.gripped[rows]], ON_TABLE)
        return rows

    # Dragging.

    def grip(self, cards: list[Card]) -> None:
        self.slots.grip(_rows(cards))

    def ungrip(self, cards: list[Card]) -> None:
        cards = [card for card in cards if self.slots.gripped[row_of(card)]]
        self.slots.gripped[_rows(cards)] = False
        self._store.set_flag("band", _rows(cards), ON_TABLE)
        for zone in self.zones_showing(cards):
            rows = _rows(card for card in cards if self._seen_in.get(card) is zone)
            zone.geometry.invalidate()
            self.slots.goals[rows] = zone.geometry.seen_slots_of(rows)
            self.slots.spring_home(rows)
            self.arranger.arrange_now(zone, [])

    # Cards that leave the table.

    def set_down(self, card: Card) -> None:
        """Leave a card that is being taken out of its moves as it would have landed."""
        self._untidy[card], row = set(RESTING), row_of(card)
        self._tidy([card])
        self._store.set_flag("journeys", row, 0)
        self._store.set_flag("shown", row, self._store.flags["face"][row])

    def forget(self, cards: list[Card]) -> None:
        self._reserve()
        changed: dict[ZoneImpl, None] = {}
        for card in cards:
            self.resting.put(card, None)
            self._see_in(card, None, 0, changed)
            self._untidy.pop(card, None)
            self.resting.layered.discard(card)
            self._taps.pop(row_of(card), None)
        for zone in changed:
            zone.geometry.invalidate()
        self._with_gaps |= changed
        self._lagging[rows := _rows(cards)] = False
        self.slots.forget(rows)

    def close_gaps(self) -> None:
        """Lay out the zones that `forget` has taken cards from."""
        zones, self._with_gaps = self._with_gaps, {}
        for zone in zones:
            self.arranger.arrange(zone)
