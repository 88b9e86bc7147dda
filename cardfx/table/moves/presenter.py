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
from cardfx.entities.schema import LAYERS
from cardfx.entities.storage.store import IN_FLIGHT, IN_SHOE, ON_TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.tween import Tween
from cardfx.table.card_order import Rank
from cardfx.table.layouts import Slot
from cardfx.table.moves.request import CardMove, Style, plan_routes
from cardfx.table.moves.routes.route_run import RouteRun
from cardfx.table.moves.routes.route_schedule import RESTING
from cardfx.table.moves.slot_keeper import Glide, SlotKeeper
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl

# A zone with more cards than this is laid out at most twice an instant, however often it changes.
CROWD = 24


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
        self.slots = SlotKeeper(world)
        self._seen_in: dict[Card, ZoneImpl] = {}
        self._resting_in: dict[Card, ZoneImpl] = {}
        self._lagging = np.zeros(0, np.bool_)
        """By row: whether a card has a move to come, and so is seen on its side in `_sides`."""
        self._sides = np.zeros(0, np.bool_)
        self._taps: dict[int, float] = {}
        """Likewise, the tap that such a card is seen to have, if it has one."""
        self._untidy: dict[Card, set[str]] = {}
        """What moves that were cut short have left half done."""
        self._layered: set[Card] = set()
        """The cards that have a zone's or a parent's layer, which their next zone replaces."""
        self._with_gaps: dict[ZoneImpl, None] = {}
        self._put_off: dict[ZoneImpl, list[MoveImpl]] = {}
        """The zones to lay out at the end of this instant, and the moves that changed them."""
        self._flusher: Glide | None = None
        """A playback of no length, whose end is the end of this instant."""
        self._unsure: set[MoveImpl] = set()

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
        """Whether it is another than the card was seen to have."""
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
            self._rest_in(card, zone)
        zone.geometry.invalidate()

    def show(self, zone: ZoneImpl, visible: bool) -> None:
        for card, home in self._resting_in.items():
            if home is zone:
                card.visible = visible

    def pass_on_layer(self, zone: ZoneImpl) -> None:
        for card, home in self._resting_in.items():
            if home is zone:
                self._give_layer(card, zone.layer)

    def note_lent_layer(self, card: Card) -> None:
        self._layered.add(card)

    def _give_layer(self, card: Card, layer: str) -> None:
        if self._store.flags["parent"][row_of(card)]:  # it is sliding from the zone onto a card
            return
        card.layer = layer
        (self._layered.discard if layer == "table" else self._layered.add)(card)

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

    def _rest_in(self, card: Card, zone: ZoneImpl | None) -> None:
        former = self._resting_in.pop(card, None)
        if former:
            former.shown_count -= 1
        if zone:
            self._resting_in[card] = zone
            zone.shown_count += 1
            if zone.layer != "table" or card in self._layered:
                self._give_layer(card, zone.layer)
        if (former and former.visibility is False) or (zone and zone.visibility is False):
            card.visible = zone is None or zone.visibility is not False

    # Laying out.

    def rearrange(self, zone: ZoneImpl) -> None:
        zone.geometry.invalidate()
        self.arrange(zone)

    def arrange(self, zone: ZoneImpl, move: MoveImpl | None = None) -> None:
        """Send each card seen in a zone toward its slot, unless it is already bound there."""
        if not self._is_crowded(zone):
            self._arrange_now(zone, [move] if move else [])
        elif zone.arranged[0] != zone.geometry.version:
            if not self._put_off:
                self._flush_after_this_instant()
            self._put_off.setdefault(zone, []).extend([move] if move else [])

    def snap(self, zone: ZoneImpl) -> None:
        """Put a zone's cards in their slots at once."""
        self._arrange_now(zone, [], snapping=True)

    def flush_for(self, move: MoveImpl) -> None:
        """Work out the slots that a move started without."""
        if move in self._unsure:
            self._flush(snapping=False)

    def _is_crowded(self, zone: ZoneImpl) -> bool:
        return len(zone.seen) > CROWD and zone.arranged[1] == self._store.tracks.now

    def _arrange_now(self, zone: ZoneImpl, moves: list[MoveImpl], snapping: Any = False) -> None:
        """`snapping` is True for all the cards, or the rows of those that do not glide."""
        moves += self._put_off.pop(zone, ())
        if not self._put_off and (flusher := self._flusher):
            self._flusher = flusher.on_end = None
            flusher.end(CANCELLED)
        if zone.arranged[0] == zone.geometry.version:
            return
        zone.arranged = zone.geometry.version, self._store.tracks.now
        for watcher in zone.geometry.outdated_watchers():
            watcher.geometry.invalidate()
            self._arrange_now(watcher, [], snapping is True)
        if not len(zone.seen):
            return
        going = self.slots.aim(*zone.geometry.seen_slots())
        if snapping is not False:
            jumps = np.full(len(going), True) if snapping is True else np.isin(going, snapping)
            self.slots.put(going[jumps])
            going = going[~jumps]
        if len(going):
            glide = self.slots.glide(going, zone.table.queue.speed)
            for move in moves:
                move.companions.append(glide)

    def _flush_after_this_instant(self) -> None:
        clock = self._world.clock
        flusher = self._flusher = clock.unguarded(Glide, 0.0)

        def flush() -> None:
            self._flusher = None
            # Unless the clock itself ends it, it has been cut short, and so would any glide be.
            self._flush(snapping=flusher.finishing or not clock.tracks.behind)

        flusher.on_end = flush
        compiled = CompiledStep(clock, None)
        compiled.last_start = 0.0  # so it ends after the older moves that end at this instant
        flusher.begin(compiled)

    def _flush(self, *, snapping: bool) -> None:
        self._unsure.clear()
        for zone in list(self._put_off):
            self._arrange_now(zone, [], snapping)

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
            self.arrange(zone, move)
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
            if self._is_crowded(zone) and not exact and zone.arranged[0] != zone.geometry.version:
                slots[indices] = (
                    zone.geometry.centre
                )  # they follow their slots once those are known
                self._unsure.add(move)
            else:
                slots[indices] = zone.geometry.seen_slots_of(_rows(parts[k].card for k in indices))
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

    def changes_layers(self, parts: Sequence[CardMove]) -> bool:
        return any(p.zone and (p.zone.layer != "table" or p.card in self._layered) for p in parts)

    def enter_layers(self, parts: Sequence[CardMove]) -> None:
        """Put cards that are setting off in their new zones' layers, without a jump on screen."""
        for card, zone in ((part.card, part.zone) for part in parts):
            if zone and (zone.layer != "table" or card in self._layered):
                layers = self._world.system(PointerSystem).picker.layers
                layers.carry(_rows([card]), LAYERS.index(zone.layer))
                self._give_layer(card, zone.layer)

    def take_off(self, parts: Sequence[CardMove], rows: Ints) -> None:
        self._store.set_flag("band", rows, IN_FLIGHT)
        for part in parts:
            if part.zone is not self._resting_in.get(part.card):
                self._rest_in(part.card, None)

    def slip_under(self, rows: Ints) -> None:
        self._store.set_flag("band", rows, IN_SHOE)

    def land(self, parts: Sequence[CardMove], rows: Ints) -> None:
        schedule = parts[0].schedule
        self._store.set_flag("shown", rows, [part.face for part in parts])
        for part in parts:
            part.landed = True
        if parts[0].destroys:
            return
        for part in parts:
            self._rest_in(part.card, part.zone)
        if schedule.moves:
            self._store.set_flag("journeys", rows, self._store.flags["journeys"][rows] - 1)
            self.slots.restack(rows)
            self.slots.end_flight(rows)
            self._store.set_flag("band", rows, ON_TABLE)
        if not schedule.ends_in_slot:
            for name in schedule.touches:
                self._store.assign(name, rows, RESTING[name])

    def conclude(self, move: MoveImpl, *, snap: bool) -> None:
        """After a move has ended, put right each of its cards that no later move will."""
        store, parts = self._store, list(move.parts.values())
        self._unsure.discard(move)
        self._cut_short(move, [part for part in parts if not part.landed])
        done = [part.card for part in parts if part.card not in self._claimed]
        rows, changed, snapping = _rows(done), dict[ZoneImpl, None](), []
        turned = (self._sides[rows] != store.flags["face_up"][rows]).any()
        self._lagging[rows] = False
        store.set_flag("shown", rows, store.flags["face"][rows])
        for card in done:
            zone = zone_of(card)
            self._see_in(card, zone, zone.held.ranks[card] if zone else 0, changed)
            if self._taps or self._world.taps:
                row = row_of(card)
                if self._taps.pop(row, 0.0) != self._world.taps.get(row, 0.0) and zone:
                    changed[zone] = None
            if zone is not self._resting_in.get(card) or card in self._untidy:
                self._rest_in(card, zone)
            if card in self._untidy:
                self._tidy(card)
                snapping.append(row_of(card))
                changed |= {zone: None} if zone else {}
            elif not zone:
                self.slots.goals[row_of(card)] = np.nan
        zones = dict.fromkeys(z for part in parts for z in (part.source, part.zone) if z) | changed
        for zone in zones:
            if turned or zone in changed or zone.geometry.reads_cards:
                zone.geometry.invalidate()
            if snap or snapping:
                self._arrange_now(zone, [move] if snap else [], snapping or False)
            else:
                self.arrange(zone)

    def _cut_short(self, move: MoveImpl, parts: list[CardMove]) -> None:
        self._count_journeys([part for part in parts if part.away], -1)
        for part in parts:
            rows = _rows([part.card])
            self._untidy.setdefault(part.card, set()).update(part.schedule.touches)
            if move.started and row_of(part.card) in self.slots.flights:
                self.slots.restack(rows)
                self.slots.end_flight(rows)
                self._store.set_flag("band", rows, ON_TABLE)
            if part.target and not self._store.flags["journeys"][rows] and not part.card.parent:
                self.slots.goals[rows] = part.target()
                self.slots.put(rows)

    def _tidy(self, card: Card) -> None:
        row = row_of(card)
        self.slots.goals[row] = np.nan
        self._store.assign("flip", row, float(card.face_up))
        for name in self._untidy.pop(card):
            self._store.assign(name, row, RESTING[name])
        if not self.slots.gripped[row]:
            self._store.set_flag("band", row, ON_TABLE)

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
            self._arrange_now(zone, [])

    # Cards that leave the table.

    def set_down(self, card: Card) -> None:
        """Leave a card that is being taken out of its moves as it would have landed."""
        self._untidy[card], row = set(RESTING), row_of(card)
        self._tidy(card)
        self._store.set_flag("journeys", row, 0)
        self._store.set_flag("shown", row, self._store.flags["face"][row])

    def forget(self, cards: list[Card]) -> None:
        self._reserve()
        changed: dict[ZoneImpl, None] = {}
        for card in cards:
            self._rest_in(card, None)
            self._see_in(card, None, 0, changed)
            self._untidy.pop(card, None)
            self._layered.discard(card)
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
            self.arrange(zone)
