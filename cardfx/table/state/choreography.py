"""Turns the difference between a table and a state into routes and waits, as a dealer would.

Cards that go out of the game leave first, and those that turn down do so before any land on them.
Then the cards that change places go, one to each zone in turn. Last, what they uncover turns up.
"""

from __future__ import annotations

import bisect
import functools
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from cardfx.entities.card import Card, row_of
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.timing import Timing
from cardfx.table.layouts import Stack
from cardfx.table.moves.request import CardMove, Style, in_place
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route
from cardfx.table.state.details import pins_by_parent
from cardfx.table.state.entries import Entry
from cardfx.table.state.matching import round_robin
from cardfx.table.zone_impl import ZoneImpl, zone_of

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_FEWEST_TO_RIFFLE = 8
# More cards than this go in waves.
_MOST_WAVES = 52


def _fade_out(t: Timing) -> Route:
    return Route().via(t.card.fade, "fade", opacity=0.0)


def _stay(t: Timing) -> Route:
    """Long enough to turn over, or for the zone to turn a tapped card."""
    return Route().turn(max(t.card.flip, t.card.move))


class Choreography:
    """Gathers the parts of a restore, and then spaces them in time."""

    def __init__(self, table: TableImpl) -> None:
        self._table, self._world = table, table.world
        self._engaged = table.world.system(PointerSystem).engaged()
        """The cards that the player is dragging or pointing at. Others go round them."""
        self._leaving: list[CardMove] = []
        self._arriving: list[list[CardMove]] = []
        """For each zone, bottom card first."""
        self._appearing: list[CardMove] = []
        self._turning: list[CardMove] = []
        self._at_once: list[CardMove] = []

    def remove(self, cards: Sequence[Card]) -> None:
        """Send cards back into the shoe that they came from, or fade them out."""
        shoe, origins = self._table.shoe, self._table.scheduler.origins
        for card in cards:
            if shoe.visible and origins.get(card) is shoe and zone_of(card):
                self._leaving.append(shoe._way_in(card, 0.0))
            else:
                fade = CardMove(card, None, card.face_up, _fade_out, style=Style.VANISH)
                self._at_once.append(fade)

    def fill(
        self, zone: ZoneImpl, entries: list[Entry], dealt: Collection[Card], new: Collection[Card]
    ) -> None:
        """Have a zone hold its entries' cards. `dealt` ones are in the shoe, `new` ones unseen."""
        cards = [entry.matched for entry in entries]
        flags, taps, ranks = self._world.store.flags, self._world.taps, zone.held.ranks
        rows = [row_of(card) for card in cards]
        faces, sides = flags["face"][rows].tolist(), flags["face_up"][rows].tolist()
        staying = _longest_in_order([card for card in cards if card in ranks], zone, self._engaged)
        shuffled = (
            isinstance(zone.layout, Stack)
            and len(cards) >= max(_FEWEST_TO_RIFFLE, 3 * len(staying) // 2)
            and ranks.keys() == set(cards)
        )
        riffles = _riffle(zone, cards)
        self._arriving.append([])
        for entry, card, row, face, side in zip(entries, cards, rows, faces, sides, strict=True):
            tap = entry.details.get("tap", 0.0) if "tap" in entry.covers else None
            if shuffled:
                part, group = next(riffles), self._at_once
            elif card in staying:
                if (entry.face, entry.face_up) == (face, side) and tap in (None, taps.get(row, 0)):
                    continue
                part, group = in_place(card, side, _stay), self._turning
            elif card in dealt:
                part, group = self._table.shoe._way_out(card, zone, side, 0.0), self._arriving[-1]
            elif card in new:
                part = CardMove(card, zone, side, builtin_routes.appear, style=Style.APPEAR)
                group = self._appearing
            else:
                part, group = CardMove(card, zone, side, builtin_routes.move), self._arriving[-1]
            part.face, part.side, part.tap = entry.face, entry.face_up, tap
            group.append(part)

    def pin(
        self, entries: Sequence[Entry], new: Collection[Card], unsure: Collection[Card]
    ) -> None:
        """Give pinned entries' cards their pins. `unsure` cards are having their moves dropped."""
        if not (entries := [entry for entry in entries if entry.pins]):
            return
        now, faces = pins_by_parent(self._table), self._world.store.flags["face"]
        for parent in entries:
            wanted = [(child.matched, child.pin) for child in parent.pins]
            # Children are in the order pinned, so if one is pinned anew then all are.
            anew = wanted != [*now.get(parent.matched, {}).items()]
            anew = anew or any(card in unsure for card, _ in wanted)
            for child in parent.pins:
                card = child.matched
                if anew and child.pin:
                    plan = builtin_routes.appear if card in new else builtin_routes.release
                    part = CardMove(
                        card, None, child.face_up, plan, pin=(parent.matched, child.pin)
                    )
                elif (child.face, child.face_up) != (faces[row_of(card)], card.face_up):
                    part = in_place(card, child.face_up, _stay)
                else:
                    continue
                part.face = child.face
                self._at_once.append(part)

    def take_over(self, dropped: Sequence[CardMove]) -> None:
        """Give a part to each card whose move is about to be dropped, so that it does not jump."""
        groups = (self._leaving, *self._arriving, self._appearing, self._turning, self._at_once)
        parts = {part.card: part for group in groups for part in group}
        for old in dropped:
            if zone_of(old.card) and old.card not in parts:
                parts[old.card] = in_place(old.card, old.card.face_up, _stay)
                self._at_once.append(parts[old.card])
            if old.away and old.card in parts and parts[old.card].plan is _stay:
                parts[old.card].plan = builtin_routes.move

    def parts(self) -> list[CardMove]:
        timing, arriving = self._world.timing, round_robin(self._arriving)
        down = [part for part in self._turning if part.card.face_up and not part.side]
        up = [part for part in self._turning if part.side or not part.card.face_up]
        start = self._stagger(self._leaving, 0.0)
        if down:
            start = max(start, self._stagger(down, 0.0) + timing.card.flip / 2)
        # A run that goes from one zone to one other is carried, where a deal is dealt.
        carried = len({(zone_of(part.card), part.zone) for part in arriving}) == 1
        last = self._stagger(arriving, start, 0.5 if carried else 1.0)
        self._stagger(self._appearing, last)
        self._stagger(up, last + timing.card.move / 2 if arriving else 0.0)
        return [*self._leaving, *down, *arriving, *self._appearing, *up, *self._at_once]

    def _stagger(self, parts: list[CardMove], start: float, pace: float = 1.0) -> float:
        """Space parts out from `start`, closer the more there are. Gives the last one's wait."""
        timing, gaps = self._world.timing, max(len(parts) - 1, 0)
        span = pace * min(timing.deal.pile_step * gaps, 2 * timing.collect.spread)
        waves = min(gaps, _MOST_WAVES)
        for k, part in enumerate(parts):
            part.wait = start + (span * (k * waves // gaps) / waves if gaps else 0.0)
        return start + span


def _riffle(zone: ZoneImpl, order: list[Card]) -> Iterator[CardMove]:
    """A pile that keeps its cards and loses their order has been shuffled, and is seen to be."""
    upper, geometry = set(zone.cards[len(order) // 2 :]), zone.geometry
    waves = min(len(order), _MOST_WAVES)
    route = functools.partial(
        builtin_routes.riffle, centre=geometry.centre, width=geometry.card_size[0]
    )
    for k, card in enumerate(order):
        args = 1 if card in upper else -1, k * waves // len(order) / (waves - 1)
        yield CardMove(card, zone, card.face_up, route, style=Style.RIFFLE, args=args)


def _longest_in_order(cards: list[Card], zone: ZoneImpl, fixed: list[Card]) -> set[Card]:
    """The most of a zone's cards that are in this order already. Only the others need travel.

    They include as many of the `fixed` cards as they can.
    """
    ranks = [zone.held.ranks[card] for card in cards]
    if ranks == sorted(ranks):
        return set(cards)
    for card in fixed:
        if card in cards:
            at, own = cards.index(card), zone.held.ranks[card]
            cards = [each for k, each in enumerate(cards) if (k < at) == (ranks[k] < own)]
            ranks = [zone.held.ranks[each] for each in cards]
    # Patience sorting: `ends[n]` is the card that ends the best run of n + 1.
    ends: list[int] = []
    before: list[int] = []
    for k, rank in enumerate(ranks):
        length = bisect.bisect_left(ends, rank, key=ranks.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [k]
    run, k = set(), ends[-1]
    while k >= 0:
        run.add(cards[k])
        k = before[k]
    return run
