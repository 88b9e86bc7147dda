"""The moves that begin and end a round: deal, show the win, shuffle and collect."""

from __future__ import annotations

import copy
import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from cardfx.common.validation import callback, one_side, shown, whole
from cardfx.entities import flags
from cardfx.entities.card import Card, row_of
from cardfx.entities.face import Face, as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.schema import GOLD
from cardfx.entities.store import ON_TABLE
from cardfx.feel import effects
from cardfx.feel.effect import Effect, EffectContext, EffectImpl, make_effect
from cardfx.motion.runtime.playback import playback_impl
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.steps.step import Step
from cardfx.motion.steps.tween import Tween
from cardfx.table.drop_target import zone_of
from cardfx.table.layouts import Slot
from cardfx.table.moves import builtin_routes
from cardfx.table.moves.move import CardMove, Move, MoveError, MoveImpl
from cardfx.table.moves.route import Route
from cardfx.table.shoe import Shoe, pace
from cardfx.table.zone import Zone
from cardfx.table.zones import Zones

Cards = Card | Iterable[Card]
Faces = str | Iterable[Face | str | None] | None


def win(*, lit: bool) -> Effect:
    """The look of a winning card, or of any other."""

    def build(on: EffectContext) -> Step:
        look: dict[str, Any] = {"brightness": -0.38}
        if lit:
            look = {"y": 8, "lift": 0.5, "glow": 1, "outline": 1, "glow_color": GOLD}
        return Tween(duration=on.timing.deal.show_win, ease="settle", additive=True, **look)

    return make_effect(win, build, endless=True, key=lit, decorative=("y",))


class Dealing(Zones):
    """The part of `Table` that deals and collects."""

    def deal(
        self,
        count: int = 1,
        *,
        source: Zone | Shoe | None = None,
        to: Zone | Iterable[Zone] | None = None,
        face_up: bool | None = None,
        faces: Faces = None,
        lead_in: float | None = None,
        step: float | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Deal `count` cards to each hand, one at a time round the table, and fill the board.

        Board cards never fly: they fade in face down, in the slots that are empty.

        Args:
            count: Cards for each hand.
            source: The shoe or a pile. By default the deck once that has been filled, or else the
                shoe.
            to: A zone or several, in place of the hands and the board.
            face_up: By default cards from the shoe turn up, and those from a pile stay down.
            faces: The faces in the order dealt, for a game whose server hides them. Leave out
                the board's to keep them unknown.
            lead_in: Seconds before the first card leaves: two steps for a shoe, 0 for a pile.
            step: Seconds between cards; ``deal.step`` or ``deal.pile_step`` by default.
            blocking: Whether it waits for earlier blocking moves, and later ones for it.
            on_complete: Called when the last card has landed.
        """
        count = whole("count", count, 0, 100_000)
        callback("on_complete", on_complete)
        if source is None:
            source = self.deck if self._deck_filled else self.shoe
        elif not isinstance(source, Shoe) or source._world is not self._world:
            source = self._zone(source, "source")
        places, board = self._round_the_table(count, to, source)
        timing, hole = self.world.timing, len(places)
        pile = source if isinstance(source, Zone) else None
        usual, steps_in = (timing.deal.pile_step, 0) if pile else (timing.deal.step, 2)
        lead_in, step = pace(lead_in, step, usual, steps_in=steps_in)
        waits = [lead_in + k * step for k in range(hole)]
        waits += [max(lead_in + (hole - 1) * step, 0.0) + i * step for i in range(board)]
        sides = [one_side(not pile if face_up is None else face_up)] * hole + [False] * board
        places += [self.board] * board
        for zone, added in Counter(places).items():
            self._check_room(zone, len(zone) + added)
        if faces is not None and len(faces := as_faces(faces)) == hole:
            faces = [*faces, *[None] * board]

        if isinstance(source, Zone):
            if len(source) < len(places):
                raise MoveError(
                    f"{source.name} has {len(source)} cards and the deal needs {len(places)}"
                    + ("" if len(source) else "; even an empty zone is true, so test its len()")
                )
            cards = source._cards[::-1][: len(places)]
            legs = [
                CardMove(
                    card,
                    zone,
                    side,
                    self._plan(
                        builtin_routes.move if k < hole else builtin_routes.cross_fade, wait
                    ),
                )
                for k, (card, zone, side, wait) in enumerate(
                    zip(cards, places, sides, waits, strict=True)
                )
            ]
            note = functools.partial(self._dealer.origins.update, dict.fromkeys(cards, source))
            return self._submit("deal", legs, blocking, on_complete, faces=faces, on_accept=note)

        shoe = source
        with shoe._offer(len(places), faces) as (cards, take):
            legs = [
                shoe._leg_out(*each)
                for each in zip(cards[:hole], places, sides, waits, strict=False)
            ]
            for index, (card, wait) in enumerate(
                zip(cards[hole:], waits[hole:], strict=True), len(self.board)
            ):
                card.x, card.y, card.angle, card.scale = self.board.slot(index)
                card.skew_y = card.opacity = 0.0
                self._world.store.set_flag("layer", row_of(card), ON_TABLE)
                legs.append(
                    CardMove(card, self.board, False, self._plan(builtin_routes.appear, wait))
                )

            def accept() -> None:
                take()
                shoe.visible = shoe.visible or self._deck_filled

            return self._submit("deal", legs, blocking, on_complete, on_accept=accept)

    def show_win(
        self, cards: Cards, *, blocking: bool = True, on_complete: Callback | None = None
    ) -> Move:
        """Raise and light the winning cards, and dim the others in the hands and on the board.

        They stay so until `clear_win`, another `show_win` or `collect`.
        """
        winners = self._cards(cards)
        won = set(winners)
        others = [card for zone in (*self.hands, self.board) for card in zone if card not in won]

        def light(move: MoveImpl) -> None:
            self._unlight()
            for group, lit in ((winners, True), (others, False)):
                if winners and (alive := [card for card in group if card.alive]):
                    self._lights.append(CardGroup(alive).attach(win(lit=lit)))
                    move._keep(self._lights[-1])

        plan = self._plan(builtin_routes.show_win)
        legs = [CardMove(card, zone_of(card), card.face_up, plan) for card in winners]
        return self._submit("show_win", legs, blocking, on_complete, stay=True, on_start=light)

    def clear_win(self) -> None:
        """Ease out the highlight of `show_win`, and call off one that has yet to end."""
        self._call_off_wins(before=math.inf)
        self._unlight()

    def shuffle(
        self,
        zone: Zone | None = None,
        *,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Shuffle a zone, by default the deck: it is cut in two, riffled together and squared.

        Every order is equally likely, and the table's `seed` fixes it.
        """
        zone = self.deck if zone is None else self._zone(zone, "zone")
        chance = copy.copy(self._random)
        order = chance.sample(zone._cards, len(zone))
        upper = set(zone._cards[len(zone) // 2 :])
        width = self.world.card_size[0]

        def plan(side: int, turn: float, slot: Slot) -> Route:
            return builtin_routes.riffle(self.world.timing, zone._centre(), width, side, turn)

        last = max(len(order) - 1, 1)
        legs = [
            CardMove(
                card,
                zone,
                card.face_up,
                functools.partial(plan, 1 if card in upper else -1, k / last),
            )
            for k, card in enumerate(order)
        ]
        keep = functools.partial(setattr, self, "_random", chance)
        return self._submit("shuffle", legs, blocking, on_complete, at=0, on_accept=keep)

    def collect(self, *, blocking: bool = True, on_complete: Callback | None = None) -> Move:
        """Return the cards, face down, to where they were dealt from, and end their effects.

        Cards from a shoe are destroyed as they slide back in, and their faces go under its stock.
        A card that was never dealt goes to the deck, unless it is in a zone from `add_zone`.
        """
        origins, usual = self._dealer.origins, self.deck if self._deck_filled else self.shoe
        going = [
            (card, home)
            for zone in self._zones
            for card in reversed(zone._cards)
            if zone is not self.deck
            and (home := origins.get(card, zone if zone.kind == "zone" else usual)) is not zone
        ]
        step = self.world.timing.collect.spread / max(len(going) - 1, 1)
        legs = [
            home._leg_in(card, k * step)
            if isinstance(home, Shoe)
            else CardMove(card, home, False, self._plan(builtin_routes.into_pile, k * step))
            for k, (card, home) in enumerate(going)
        ]

        def end_effects(move: MoveImpl) -> None:
            self._unlight()
            by_home: dict[Zone | Shoe, list[Card]] = {}
            for card, home in going:
                if card.alive:
                    by_home.setdefault(home, []).append(card)
            for home, cards in by_home.items():
                self._end_loops(cards, but=home.behaviors if isinstance(home, Zone) else ())

        def if_never_started() -> None:
            if not move._started:
                self._call_off_wins(before=move._ticket)
                end_effects(move)

        def restock() -> None:
            for shoe in {home for _, home in going if isinstance(home, Shoe)}:
                shoe._take_back(card for card, home in going if home is shoe)

        handle = self._submit(
            "collect", legs, blocking, on_complete, on_accept=restock, on_start=end_effects
        )
        move: Any = playback_impl(handle)
        move.add_waiter(if_never_started)
        return handle

    def _round_the_table(self, count: int, to: Any, source: object) -> tuple[list[Zone], int]:
        """The zone for each hole card in turn, and how many cards go to the board."""
        empty = self._board_size - len(self.board)
        if to is None:
            return list(self.hands) * count, empty
        to = list(to) if isinstance(to, Iterable) and not isinstance(to, Zone | str) else [to]
        zones = [self._zone(zone, "to") for zone in to]
        if source in zones:
            raise MoveError(f"{source!r} cannot be dealt to from itself")
        hands = [zone for zone in zones if zone is not self.board]
        return hands * count, min(count, empty) if len(hands) < len(zones) else 0

    def _end_loops(self, cards: list[Card], *, but: tuple[Any, ...]) -> None:
        def wanted(run: PlaybackImpl) -> bool:
            step = run.step
            return isinstance(step, EffectImpl) and step.endless and not any(map(step.matches, but))

        self._world.clock.drop(CardGroup(cards).id, wanted)

    def _call_off_wins(self, *, before: float) -> None:
        for move in list(self._queue.moves):
            if move._name == "show_win" and move._ticket < before:
                move.cancel()

    def _unlight(self) -> None:
        lights, self._lights = self._lights, []
        for light in lights:
            light.cancel()

    def _zone(self, zone: Any, name: str) -> Zone:
        if not isinstance(zone, Zone) or zone._table is not self:
            raise ValueError(f"{name} must be one of this table's zones, not {shown(zone)}")
        return zone

    def _cards(self, cards: Cards) -> list[Card]:
        found = list(self._world.group(self._world.rows_of(cards)))
        for card in found:
            if card in self._dealer.leaving:
                raise MoveError(f"{card!r} has been collected, and is on its way into the shoe")
        return found

    def _plan(
        self, route: Callable[..., Route], *args: Any, **options: Any
    ) -> Callable[[Slot], Route]:
        return lambda slot: route(self.world.timing, *args, **options)

    def _submit(
        self,
        name: str,
        legs: list[CardMove],
        blocking: bool,
        on_complete: Callback | None,
        *,
        faces: Faces = None,
        at: int | None = None,
        stay: bool = False,
        on_accept: Callback | None = None,
        on_start: Callable[[MoveImpl], None] | None = None,
    ) -> Move:
        """Queue a move. Its cards go on top of their new zones, or in at the index `at`."""
        if faces is not None:
            faces = as_faces(faces)
            if len(faces) != len(legs):
                raise ValueError(f"{name}() was given {len(faces)} faces for {len(legs)} cards")
            for leg, face, number in zip(
                legs, faces, flags.face_numbers(self._world, faces), strict=True
            ):
                leg.face = None if face is None else number
        orders: dict[Zone, list[Card]] = {}
        if not stay:
            moving = {leg.card for leg in legs}
            for zone in dict.fromkeys(
                z for leg in legs for z in (zone_of(leg.card), leg.zone) if z
            ):
                order = orders[zone] = [card for card in zone if card not in moving]
                index = len(order) if at is None or zone is not legs[0].zone else at
                order[index:index] = [leg.card for leg in legs if leg.zone is zone]
                zone._table._check_room(zone, len(order))
        for leg in legs:
            if leg.zone is self.discard and zone_of(leg.card) is not self.discard:
                leg.then = effects.pulse_discard()

        def accept() -> None:
            if on_accept:
                on_accept()
            for zone in dict.fromkeys(leg.zone for leg in legs if leg.zone):
                zone._table._use(zone)

        return self._dealer.submit(
            self._queue,
            name,
            legs,
            orders,
            blocking=blocking,
            on_complete=on_complete,
            on_accept=accept,
            on_start=on_start,
        )
