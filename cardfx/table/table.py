"""`Table`: zones, and the moves between them."""

from __future__ import annotations

from collections.abc import Callable

from cardfx.common.validation import not_negative, one_side, whole
from cardfx.entities import flags
from cardfx.entities.card import Card
from cardfx.entities.face import Face, as_faces
from cardfx.feel import effects
from cardfx.motion.steps.compiled_step import Callback
from cardfx.table.dealing import Cards, Dealing, Faces
from cardfx.table.drop_target import zone_of
from cardfx.table.layouts import Slot
from cardfx.table.moves import builtin_routes
from cardfx.table.moves.move import CardMove, Move, MoveError, MoveImpl
from cardfx.table.moves.route import Route
from cardfx.table.zone import Zone


class Table(Dealing):
    """Hands, a board, piles and a shoe, and moves that change them at once and animate after.

    Every move returns a playback, and waits for earlier moves on its cards and on the hold area or
    discard pile if it uses them. With `blocking` it also waits for earlier blocking moves.
    `on_complete` is called when it has landed. `face` and `faces` name cards that a server hid
    until now. An impossible move raises `MoveError`, and changes nothing.

    Args:
        world: The world that holds the cards.
        hands: How many are seated, up to 8.
        layout: The hands' layout; `Row()` by default.
        board: How many slots the board has.
        seed: Fixes the shoe's order and every shuffle.
        profile: The shoe's speed: ``"desktop"`` or ``"mobile"``.
        piles: Whether the deck, discard pile and hold area show. By default they do once used.
        canvas: The width and height to seat the hands in, in pixels.
    """

    def move(
        self,
        cards: Cards,
        zone: Zone | None,
        index: int | None = None,
        face_up: bool | None = None,
        stagger: float = 0.0,
        *,
        faces: Faces = None,
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Move a card or several to the top of a zone, or to `index` in it, while it makes room.

        With a `zone` of None the cards leave their zones, and stay where they are. They keep their
        sides unless `face_up` is given, and leave `stagger` seconds apart.
        """
        moving = self._cards(cards)
        stagger = not_negative("stagger", stagger)
        if zone is not None:
            others = len(self._zone(zone, "zone")) - sum(zone_of(card) is zone for card in moving)
            if index is not None and not -others <= whole("index", index, -(10**9)) <= others:
                raise MoveError(
                    f"index {index} is outside {zone.name}, which has {others} other cards"
                )
        route = builtin_routes.move if zone else builtin_routes.release
        legs = [
            CardMove(
                card,
                zone,
                card.face_up if face_up is None else one_side(face_up),
                self._plan(route, k * stagger),
            )
            for k, card in enumerate(moving)
        ]
        return self._submit("move", legs, blocking, on_complete, faces=faces, at=index)

    def flip(
        self,
        cards: Cards,
        face_up: bool | None = None,
        *,
        face: Face | str | None = None,
        faces: Faces = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Turn a card or several over together. With `face_up`, those already so are skipped."""
        if face is not None and faces is not None:
            raise ValueError("flip() takes face= for one card or faces= for several, not both")
        faces = faces if face is None else [face]
        plan = self._plan(builtin_routes.flip)
        return self._turn("flip", cards, face_up, faces, lambda k: plan, blocking, on_complete)

    def reveal(
        self,
        cards: Cards,
        *,
        faces: Faces = None,
        step: float | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Turn up, in place and `step` seconds apart, those of some cards that are face down."""
        step = self.world.timing.deal.step if step is None else not_negative("step", step)

        def plan(k: int) -> Callable[[Slot], Route]:
            return self._plan(builtin_routes.reveal, k * step)

        return self._turn("reveal", cards, True, faces, plan, blocking, on_complete)

    def draw_from_deck(
        self,
        face_up: bool = True,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Draw the deck's top card to the hold area. An opponent's may stay face down."""
        leg = CardMove(
            self._top(self.deck),
            self.hold,
            one_side(face_up),
            self._plan(builtin_routes.draw_from_deck),
        )
        return self._submit(
            "draw_from_deck", [leg], blocking, on_complete, faces=[face], on_start=_ring(self.deck)
        )

    def draw_from_discard(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Draw the discard pile's top card to the hold area."""
        card = self._top(self.discard)
        leg = CardMove(card, self.hold, card.face_up, self._plan(builtin_routes.draw_from_discard))
        return self._submit(
            "draw_from_discard",
            [leg],
            blocking,
            on_complete,
            faces=[face],
            on_start=_ring(self.discard),
        )

    def deck_to_discard(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Turn the deck's top card onto the discard pile."""
        leg = CardMove(
            self._top(self.deck), self.discard, True, self._plan(builtin_routes.deck_to_discard)
        )
        return self._submit("deck_to_discard", [leg], blocking, on_complete, faces=[face])

    def swap(
        self,
        card: Card,
        *,
        face: Face | str | None = None,
        held_face: Face | str | None = None,
        face_up: bool = True,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Put the held card in `card`'s slot, and `card` face up on the discard pile.

        `face` names `card`, `held_face` the held one, and `face_up` is the held one's new side.
        """
        if len(cards := self._cards(card)) != 1:
            raise ValueError(f"swap() takes one card, not {len(cards)}")
        card, held = cards[0], self._top(self.hold)
        zone = zone_of(card)
        if zone is None or zone in (self.hold, self.discard):
            raise MoveError(
                f"{card!r} is in {zone.name if zone else 'no zone'}, so it has no slot to swap"
            )
        incoming = CardMove(
            held, zone, one_side(face_up), self._plan(builtin_routes.swap, outgoing=False)
        )
        incoming.then = effects.pulse_swap() if card.face_up else None
        legs = [
            incoming,
            CardMove(card, self.discard, True, self._plan(builtin_routes.swap, outgoing=True)),
        ]
        return self._submit(
            "swap", legs, blocking, on_complete, faces=[held_face, face], at=zone.index(card)
        )

    def discard_held(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Put the held card face up on the discard pile."""
        leg = CardMove(
            self._top(self.hold), self.discard, True, self._plan(builtin_routes.discard_held)
        )
        return self._submit("discard_held", [leg], blocking, on_complete, faces=[face])

    def __repr__(self) -> str:
        cards = sum(map(len, self._zones))
        return f"<Table: {len(self.hands)} hands, {cards} cards, {len(self._queue.moves)} moves>"

    def _top(self, zone: Zone) -> Card:
        if not len(zone):
            if zone is self.hold:
                raise MoveError("no card is held; draw_from_deck() or draw_from_discard() first")
            raise MoveError(f"{zone.name} is empty; fill() it, or move() cards to it")
        return zone[-1]

    def _turn(
        self,
        name: str,
        cards: Cards,
        face_up: bool | None,
        faces: Faces,
        plan: Callable[[int], Callable[[Slot], Route]],
        blocking: bool,
        on_complete: Callback | None,
    ) -> Move:
        """Turn those of some cards that are not on the side given. The rest only get faces."""
        given = self._cards(cards)
        named: list[Face | None] = [None] * len(given) if faces is None else as_faces(faces)
        if len(named) != len(given):
            raise ValueError(f"there are {len(named)} faces for {len(given)} cards")
        flags.face_numbers(self._world, named)
        side = None if face_up is None else one_side(face_up)
        pairs = list(zip(given, named, strict=True))
        turning = {card: face for card, face in pairs if card.face_up != side}

        def name_the_rest() -> None:
            for card, face in pairs:
                if face is not None and card not in turning:
                    card.face = face

        legs = [
            CardMove(card, zone_of(card), not card.face_up, plan(k))
            for k, card in enumerate(turning)
        ]
        return self._submit(
            name,
            legs,
            blocking,
            on_complete,
            faces=turning.values(),
            stay=True,
            on_accept=name_the_rest,
        )


def _ring(zone: Zone) -> Callable[[MoveImpl], None]:
    return lambda move: move._keep(zone.attach(effects.draw_pulse()))
