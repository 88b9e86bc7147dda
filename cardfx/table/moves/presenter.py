"""The picture of a table: which zone each card is seen in, and keeping it on its slot there.

A zone's `_cards` is the truth. Its `_seen` lags that by the moves that have yet to start, and it
is `_seen` that gets laid out, so the picture never shows the future.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.store import IN_FLIGHT, IN_SHOE, ON_TABLE
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.steps.tween import Spring, Tween
from cardfx.motion.steps.values import shortest
from cardfx.table.drop_target import zone_of
from cardfx.table.layouts import Slot
from cardfx.table.moves.move import CardMove, MoveImpl
from cardfx.table.moves.route import RESTING, pose_at

if TYPE_CHECKING:
    from cardfx.table.moves.scheduler import MoveScheduler
    from cardfx.table.zone import Zone


class Glide(PlaybackImpl):
    """Cards on their way to their slots. However it ends, it leaves them there."""

    __slots__ = ("_after",)
    _after: Callable[[], None]

    def title(self) -> str:
        return "cards to their slots"

    def end(self, state: int) -> None:
        self.rate = 0.0
        self.move_to(self.duration)
        self._after()
        super().end(state)


class Picture:
    def __init__(self, dealer: MoveScheduler) -> None:
        self._dealer = dealer
        self._world = dealer.world
        self._store = dealer.world.store
        self.homes: dict[Card, Zone] = {}
        """The zone in whose `_seen` each card is."""
        self.sides: dict[Card, bool] = {}
        """The side that each card with a pending move is seen to have."""
        self.gripped: set[Card] = set()
        self._goals: dict[Card, Slot] = {}
        """Where each card was last sent. While that stands, a game's own changes do too."""
        self._flights: dict[Card, CardMove] = {}
        self._resting: dict[Card, Zone] = {}
        self._untidy: dict[Card, set[str]] = {}
        """What moves that were cut short have left half done."""
        self._springing: dict[Card, PlaybackImpl] = {}
        self._springs: list[PlaybackImpl] = []
        self._thinned: set[Zone] = set()

    # Laying out.

    def free_slot(self, leg: CardMove) -> Slot:
        card = leg.card
        return leg.target() if leg.target else Slot(card.x, card.y, card.angle, card.scale_x)

    def arrange(self, zone: Zone, *, snap: bool = False, move: MoveImpl | None = None) -> None:
        """Send each card seen in a zone toward its slot, unless it is already bound there."""
        cards, slots = zone._seen_slots()
        zone._laid_out(slots)
        going: dict[Card, Slot] = {}
        depths = self._store.flags["z"]
        for z, (card, slot) in enumerate(zip(cards, slots, strict=True), 1):
            leg = self._flights.get(card)
            if leg:
                leg.z = z
            if (not leg or leg.stacked) and card not in self.gripped and depths[row_of(card)] != z:
                self._store.set_flag("z", row_of(card), z)
            if self._goals.get(card) == slot or card in self.gripped:
                continue
            self._goals[card] = slot
            if leg:
                leg.slot = slot
            if not leg or not all([homing.follow(slot) for homing in leg.homing]):  # noqa: C419
                going[card] = slot
        if snap:
            for card, slot in going.items():
                self._put(card, pose_at(slot))
        elif going:
            step = Tween(
                duration=self._world.timing.card.move, ease="move", **_aims(going.values())
            )
            glide = self._glide(list(going), step, zone._queue.speed)
            if move:
                move._companions.append(glide)

    def _put(self, card: Card, pose: dict[str, float]) -> None:
        for name, value in pose.items():
            self._store.assign(name, row_of(card), value)

    def _glide(self, cards: list[Card], step: Step, speed: float = 1.0) -> Glide:
        clock = self._world.clock
        score = CompiledStep(clock, step_impl(step), cards[0].__cardfx_list_targets__(cards))
        score.step = None  # it is nothing that `detach` can name
        glide = clock.unguarded(Glide, score.duration)
        glide.speed, glide._after = speed or 1.0, lambda: None
        glide.begin(score)
        return glide

    def fill(
        self,
        zone: Zone,
        cards: Sequence[Card],
        *,
        replacing: Iterable[Card] = (),
        snap: bool = True,
    ) -> None:
        """Show a zone's true order at once, with any new cards."""
        for card in replacing:
            if self.homes.get(card) is zone:
                self._see_in(card, None)
        for card in cards:
            self._see_in(card, zone)
            self._rest_in(card, zone)
        zone._seen = _merged(zone._seen, zone._cards)
        self.arrange(zone, snap=snap)

    def _see_in(self, card: Card, zone: Zone | None) -> Zone | None:
        """Move a card between `_seen` lists, and give the zone that it was seen in."""
        former = self.homes.pop(card, None)
        if former is not zone:
            if former:
                former._seen.remove(card)
            if zone:
                zone._seen.append(card)
        if zone:
            self.homes[card] = zone
        return former

    def _rest_in(self, card: Card, zone: Zone | None) -> None:
        former = self._resting.pop(card, None)
        if former:
            former._shown_count -= 1
        if zone:
            self._resting[card] = zone
            zone._shown_count += 1
        if any(each and each._visible is False for each in (former, zone)):
            card.visible = zone is None or zone._visible is not False

    def show(self, zone: Zone, visible: bool) -> None:
        for card, home in self._resting.items():
            if home is zone:
                card.visible = visible

    # A move's course.

    def begin(self, move: MoveImpl) -> list[CardMove]:
        """Show the changes that a move noted, and give each of its legs a route and a slot."""
        legs = list(move._legs.values())
        zones = dict.fromkeys(move._orders)
        for leg in legs:
            self.heed_the_game(move, leg)
            if former := self._see_in(leg.card, leg.zone):
                zones[former] = None
            self.sides[leg.card] = leg.side
        slots: dict[Card, Slot] = {}
        for zone in zones:
            truth = move._orders.get(zone, ()) if zone._awaited else zone._cards
            zone._seen = _merged(zone._seen, truth)
            slots |= zip(*zone._seen_slots(), strict=True)
        for leg in legs:
            card = leg.card
            slot = slots.get(card) or self.free_slot(leg)
            route = leg.route if leg.route and slot == leg.slot else leg.plan(slot)
            leg.route, leg.slot, leg.z = route, slot, card.z
            if leg.side:
                self._store.set_flag("shown", row_of(card), leg.face)
            if "opacity" in route.touches:
                self._put(card, pose_at(slot))
                self._goals[card] = slot
            if route.travels or leg.leaves:
                self._flights[card] = leg
                self._goals[card] = slot
                self.gripped.discard(card)
                self._springing.pop(card, None)
            elif card in self._untidy:
                self._goals.pop(card, None)  # it was stopped on its way, and must glide on
                self._store.set_flag("layer", row_of(card), ON_TABLE)
            if untidy := self._untidy.pop(card, set()) - {"flip"}:
                rest: dict[str, Any] = {name: RESTING[name] for name in untidy}
                move._companions.append(self._glide([card], Tween(duration=route.end, **rest)))
        for zone in zones:
            self.arrange(zone, move=move)
        return legs

    def heed_the_game(self, move: MoveImpl, leg: CardMove) -> None:
        """A card's last move shows any face or side that the game has assigned since the call."""
        if next(reversed(self._dealer.lines[leg.card])) is move:
            flags, row = self._store.flags, row_of(leg.card)
            leg.side, leg.face = flags["face_up"].item(row), flags["face"].item(row)

    def set_away(self, leg: CardMove, away: bool) -> None:
        """Keep the pointer off a card that is not, or will not stay, where it is seen."""
        if away != leg.away:
            leg.away, row = away, row_of(leg.card)
            journeys = self._store.flags["journeys"].item(row)
            self._store.set_flag("journeys", row, journeys + (1 if away else -1))

    def take_off(self, leg: CardMove) -> None:
        self._store.set_flag("layer", row_of(leg.card), IN_FLIGHT)
        self._rest_in(leg.card, None if leg.zone is not self._resting.get(leg.card) else leg.zone)
        if leg.route and leg.route.restack is None:
            self.restack(leg)

    def restack(self, leg: CardMove) -> None:
        leg.stacked = True
        self._store.set_flag("z", row_of(leg.card), leg.z)

    def slip_under(self, leg: CardMove) -> None:
        self._store.set_flag("layer", row_of(leg.card), IN_SHOE)

    def land(self, leg: CardMove) -> None:
        card = leg.card
        leg.landed = True
        self.set_away(leg, False)
        self._store.set_flag("shown", row_of(card), leg.face)
        self._rest_in(card, leg.zone)
        if self._flights.pop(card, None) and not leg.leaves:
            self.restack(leg)
            self._store.set_flag("layer", row_of(card), ON_TABLE)

    def conclude(self, move: MoveImpl, *, snap: bool) -> None:
        """After a move has ended, put right each of its cards that no later move will."""
        zones = dict.fromkeys(move._orders)
        snapping = set()
        for leg in move._legs.values():
            card = leg.card
            if not leg.landed:
                self.set_away(leg, False)
                route = leg.route or leg.plan(self.free_slot(leg))
                self._untidy.setdefault(card, set()).update(route.touches)
                if self._flights.get(card) is leg:
                    del self._flights[card]
                    self._store.set_flag("layer", row_of(card), ON_TABLE)
                if leg.target and not self._store.flags["journeys"][row_of(card)]:
                    self._put(card, pose_at(leg.target()))
            if card in self._dealer.lines:
                continue
            del self.sides[card]
            self._store.set_flag("shown", row_of(card), self._store.flags["face"][row_of(card)])
            zones |= dict.fromkeys(filter(None, (self._see_in(card, zone_of(card)), zone_of(card))))
            self._rest_in(card, zone_of(card))
            if not zone_of(card):
                self._goals.pop(card, None)
            if untidy := self._untidy.pop(card, None):
                snapping.add(card)
                self._put(card, {name: RESTING.get(name, float(card.face_up)) for name in untidy})
                if card not in self.gripped:
                    self._store.set_flag("layer", row_of(card), ON_TABLE)
        for zone in zones:
            if not zone._awaited:
                zone._seen = _merged(zone._seen, zone._cards)
            for card, slot in zip(*zone._seen_slots(), strict=True) if snapping else ():
                if card in snapping and card not in self.gripped:
                    self._put(card, pose_at(slot))
                    self._goals[card] = slot
            self.arrange(zone, move=move if snap else None)

    # Dragging.

    def grip(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.gripped.add(card)
            self._springing.pop(card, None)
            self._goals.pop(card, None)
            self._put(card, {name: getattr(card, name) for name in ("x", "y", "angle")})

    def ungrip(self, cards: Iterable[Card]) -> None:
        cards = [card for card in cards if card in self.gripped]
        self.gripped.difference_update(cards)
        homeward = [card for card in cards if card in self.homes]
        zones = dict.fromkeys(self.homes[card] for card in homeward)
        slots: dict[Card, Slot] = {}
        for zone in zones:
            slots |= zip(*zone._seen_slots(), strict=True)
        for card in cards:
            self._store.set_flag("layer", row_of(card), IN_FLIGHT if card in slots else ON_TABLE)
        if not homeward:
            return
        self._goals |= {card: slots[card] for card in homeward}
        aims = _aims(slots[card] for card in homeward)
        glide = self._glide(homeward, Spring(duration=self._world.timing.feel.drop, **aims))
        self._springing |= dict.fromkeys(homeward, glide)

        def set_down() -> None:
            for card in homeward:
                if self._springing.get(card) is glide:
                    del self._springing[card]
                    self._store.set_flag("layer", row_of(card), ON_TABLE)

        glide._after = set_down
        glide.set_paused(True)
        self._springs.append(glide)
        for zone in zones:
            self.arrange(zone)

    def spring_on(self, dt: float) -> None:
        """The spring home is the end of a drag, so it too runs on unscaled time."""
        for glide in self._springs:
            if glide.time + dt < glide.duration:
                glide.seek(glide.time + dt)
            else:
                glide.finish()
        self._springs = [glide for glide in self._springs if not glide.done]

    # Destroyed cards.

    def forget(self, cards: set[Card]) -> None:
        for card in cards:
            self._rest_in(card, None)
            for known in (self.sides, self._goals, self._flights, self._untidy, self._springing):
                known.pop(card, None)
        self.gripped -= cards
        zones = {zone for card in cards if (zone := self.homes.pop(card, None))}
        for zone in zones:
            zone._seen = [card for card in zone._seen if card not in cards]
        self._thinned |= zones

    def recover(self) -> None:
        zones, self._thinned = self._thinned, set()
        for zone in self._dealer.zones:
            if zone in zones:
                self.arrange(zone)


def _aims(slots: Iterable[Slot]) -> dict[str, Any]:
    x, y, angle, scale = np.array(list(slots)).T
    return {"x": x, "y": y, "angle": shortest(angle), "scale": scale}


def _merged(seen: Sequence[Card], truth: Sequence[Card]) -> list[Card]:
    """The cards seen, in their true order. One that has yet to leave keeps its neighbour."""
    ranks = {card: rank for rank, card in enumerate(truth)}
    places, rank = {}, -1
    for card in seen:
        rank = ranks.get(card, rank)
        places[card] = rank
    return sorted(seen, key=lambda card: (places[card], card not in ranks))
