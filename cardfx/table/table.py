"""`Table`: zones, and the moves between them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from types import EllipsisType
from typing import Any, ClassVar, Literal, NoReturn

from cardfx.common.copying import NotCopyable
from cardfx.common.formats import Format, check_format
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import callback, not_negative, pair, shown, whole
from cardfx.entities.card import Card
from cardfx.entities.face import Face
from cardfx.entities.scene_graph.pins import Pin
from cardfx.motion.steps.compiled_step import Callback
from cardfx.motion.steps.step import Step
from cardfx.table.chips.chips import Chips
from cardfx.table.chips.table_chips import Pots
from cardfx.table.layouts import Layout, Row, Stack, check_layout
from cardfx.table.moves import card_moves, custom_moves, round_moves, wins
from cardfx.table.moves.card_moves import Faces
from cardfx.table.moves.move import Move
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route
from cardfx.table.moves.taps import tap
from cardfx.table.placeholders import check_placeholder
from cardfx.table.seating import MAX_HANDS, Boxes, Seating, placement
from cardfx.table.seating.plan import check_seating
from cardfx.table.shoe import Shoe
from cardfx.table.state import restore, snapshot
from cardfx.table.table_impl import TableImpl, check_canvas
from cardfx.table.zone import Zone, zone_impl
from cardfx.world import World

Cards = Card | Iterable[Card]


def table_impl(table: Table) -> TableImpl:
    """The inside of a table."""
    return table._impl


class Table(WarnsOfNearMisses, NotCopyable):
    """Hands, a board, piles and a shoe, and moves that change them at once and animate after.

    Every move returns a playback, and waits for earlier moves on its cards and on the hold area or
    discard pile if it uses them. With `blocking` it also waits for earlier blocking moves.
    `on_complete` is called when it has landed. `face` and `faces` name cards that a server hid
    until now. An impossible move raises `MoveError`, and changes nothing.

    Args:
        world: The world that holds the cards.
        hands: How many are seated, up to 10.
        layout: The hands' layout; `Row()` by default.
        board: How many slots the board has.
        seed: Fixes the shoe's order and every shuffle.
        profile: The shoe's speed: ``"desktop"`` or ``"mobile"``.
        piles: Whether the deck, discard pile and hold area show. By default they do once used.
        canvas: The width and height to seat the hands in, in pixels.
        seating: Where the hands sit: `Boxes()` by default, `Oval()` or `Compass()`.
        bottom: The index of the hand that sits at the bottom, as the player's.
        shoe: Whether there is a shoe. With none, `deal` uses the deck.
    """

    __cardfx_limits__: ClassVar = {"speed": (0.0, math.inf)}

    def __init__(
        self,
        world: World,
        hands: int = 1,
        layout: Layout | None = None,
        board: int = 0,
        seed: int | None = None,
        *,
        profile: str = "desktop",
        piles: bool | None = None,
        canvas: tuple[float, float] = (1280, 720),
        seating: Seating | None = None,
        bottom: int = 0,
        shoe: bool = True,
    ) -> None:
        hands, board = whole("hands", hands, 0, MAX_HANDS), whole("board", board, 0, 20)
        layout, canvas = Row() if layout is None else check_layout(layout), check_canvas(canvas)
        seating = Boxes() if seating is None else check_seating(seating)
        bottom = whole("bottom", bottom, 0, max(hands - 1, 0))
        if not isinstance(shoe, bool):
            raise ValueError(f"shoe must be True or False, not {shown(shoe)}")
        self._impl = TableImpl(
            Shoe(world, seed, profile),
            seed,
            canvas=canvas,
            seating=seating,
            bottom=bottom,
            has_shoe=shoe,
            board_size=board,
            piles=piles,
        )
        self._world, self._zones = world, self._impl.set_up(hands, layout)
        self._data: dict[str, Any] = {}

    @property
    def world(self) -> World:
        """The world that holds its cards."""
        return self._world

    @property
    def hands(self) -> tuple[Zone, ...]:
        """The hands, clockwise. The first is at the bottom, unless `bottom` names another."""
        return tuple(self._zones[: len(self._impl.hands)])

    @property
    def board(self) -> Zone:
        """The shared cards in the middle."""
        return self._impl.board.handle

    @property
    def deck(self) -> Zone:
        """The pile to draw from."""
        return self._impl.deck.handle

    @property
    def discard(self) -> Zone:
        """The pile of cards thrown away."""
        return self._impl.discard.handle

    @property
    def hold(self) -> Zone:
        """Where a drawn card waits to be swapped or discarded."""
        return self._impl.hold.handle

    @property
    def shoe(self) -> Shoe:
        """The shoe, at the top right."""
        return self._impl.shoe

    @property
    def canvas(self) -> tuple[float, float]:
        """The width and height that it is seated in, in pixels. Assigning it reseats the table."""
        return self._impl.canvas

    @canvas.setter
    def canvas(self, canvas: tuple[float, float]) -> None:
        self._impl.set_canvas(canvas)

    @property
    def bottom(self) -> int:
        """The index of the hand at the bottom, as the player's. Assigning it reseats the table."""
        return self._impl.bottom

    @bottom.setter
    def bottom(self, bottom: int) -> None:
        impl = self._impl
        impl.seat_player(whole("bottom", bottom, 0, max(len(impl.hands) - 1, 0)))

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone: the hands, the board, the piles, then those from `add_zone`."""
        return tuple(self._zones)

    @property
    def busy(self) -> bool:
        """True until the last blocking move has landed."""
        return self._impl.queue in self._impl.scheduler.claims

    @property
    def backlog(self) -> float:
        """Seconds until the last queued move has landed, at `speed` 1."""
        return self._impl.queue.backlog

    @property
    def speed(self) -> float:
        """How fast its moves play, on top of the world's speed. Raise it to catch up."""
        return self._impl.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._impl.set_speed(not_negative("the table's speed", speed), self._impl.catch_up)

    @property
    def on_land(self) -> Callable[[Card], object] | None:
        """A function to call with each card that a move sets down in a new place."""
        return self._impl.queue.on_land

    @on_land.setter
    def on_land(self, on_land: Callable[[Card], object] | None) -> None:
        if on_land is not None and not callable(on_land):
            raise ValueError(f"on_land must be a function that takes a card, not {shown(on_land)}")
        self._impl.queue.on_land = on_land

    def add_zone(
        self,
        name: str,
        layout: Layout | None = None,
        *,
        x: float | None = None,
        y: float | None = None,
        angle: float = 0.0,
        scale: float = 1.0,
        title: str | None = None,
        stick: str | None = None,
        min_size: tuple[float, float] | None = None,
        seen_by: Literal["all"] | Zone | Iterable[Zone] = "all",
        placeholder: object = None,
        outlined: bool = True,
        rich: bool = False,
    ) -> Zone:
        """Add a zone of the game's own: by default a `Stack`, in the middle of the canvas.

        With a `stick`, such as ``"top-left"``, `x` and `y` are measured from that point of the
        canvas, and the zone follows the point when the canvas changes.

        With a `min_size`, a width and a height before its `scale`, its `bounds` are at least that
        large however few cards it holds, and it takes drops and clicks all over them.

        The rest are the zone's attributes of those names.
        """
        if not isinstance(name, str):
            raise ValueError(f"a zone's name must be text, not {shown(name)}")
        layout = Stack() if layout is None else check_layout(layout)
        place = placement.place_of_new_zone(self._impl.canvas, x, y, angle, scale, stick)
        if min_size is not None:
            sides = pair("min_size", "(width, height)", min_size)
            place["min_size"] = tuple(not_negative("a side of min_size", side) for side in sides)
        place["seen_by"] = self._impl.check_seen_by(seen_by)
        place["placeholder"] = check_placeholder(self._impl.world, placeholder)
        place["outlined"], place["rich"] = bool(outlined), bool(rich)
        zone = self._impl.add_zone(name, "zone", layout)
        for key, value in place.items():
            setattr(zone_impl(zone), key, value)
        if title is not None:
            zone_impl(zone).title.value = zone_impl(zone).title.shown = title
        self._zones.append(zone)
        return zone

    def clear(self) -> None:
        """Empty the table at once: cancel its moves, destroy its cards, stop its zones' effects."""
        self._impl.clear()

    # Rounds.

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
            source: The shoe or a pile. By default the shoe, if there is one, until the deck has
                been filled.
            to: A zone or several, in place of the hands and the board.
            face_up: By default cards from the shoe turn up, and those from a pile stay down.
            faces: The faces in the order dealt, for a game whose server hides them. Leave out
                the board's to keep them unknown.
            lead_in: Seconds before the first card leaves: two steps for a shoe, 0 for a pile.
            step: Seconds between cards; ``deal.step`` or ``deal.pile_step`` by default.
            blocking: Whether it waits for earlier blocking moves, and later ones for it.
            on_complete: Called when the last card has landed.
        """
        impl, count = self._impl, whole("count", count, 0, 100_000)
        callback("on_complete", on_complete)
        pile = impl.source
        if isinstance(source, Shoe) and source._world is impl.world:
            pile = source
        elif source is not None:
            pile = impl.own_zone(source, "source")
        several = isinstance(to, Iterable) and not isinstance(to, Zone | str)
        given: Any = to if several else [to]
        zones = None if to is None else [impl.own_zone(zone, "to") for zone in given]
        with round_moves.deal(
            impl, count, pile, zones, face_up=face_up, faces=faces, lead_in=lead_in, step=step
        ) as request:
            return impl.submit(request, blocking, on_complete)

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
        impl = self._impl
        pile = impl.deck if zone is None else impl.own_zone(zone, "zone")
        return impl.submit(round_moves.shuffle(impl, pile), blocking, on_complete)

    def show_win(
        self,
        cards: Cards,
        *,
        among: Cards | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Raise and light the winning cards, and dim the others `among` some cards.

        By default those are the cards in the hands and on the board. Each stays so until it is
        shuffled or goes to another zone, or until `clear_win` or another `show_win`.
        """
        impl = self._impl
        rivals = None if among is None else impl.movable(among)
        request = wins.show_win(impl, impl.movable(cards), rivals)
        return impl.submit(request, blocking, on_complete)

    def clear_win(self) -> None:
        """Ease out the highlight of `show_win`, and call off one that has yet to end."""
        self._impl.win = [], []
        wins.cancel_wins(self._impl)
        wins.end_win_lights(self._impl)

    def collect(self, *, blocking: bool = True, on_complete: Callback | None = None) -> Move:
        """Return the cards, face down, to where they were dealt from, and end their effects.

        Cards from a shoe are destroyed as they slide back in, and their faces go under its stock.
        A card that was never dealt goes to the deck, unless it is in a zone from `add_zone`.
        Pinned cards go too, but for ornaments that were never dealt or in a zone.
        """
        return self._impl.submit(round_moves.collect(self._impl), blocking, on_complete)

    # Any cards.

    def move(
        self,
        cards: Cards,
        zone: Zone | None,
        index: int | None = None,
        face_up: bool | None = None,
        stagger: float = 0.0,
        *,
        faces: Faces = None,
        route: Route | Callable[[int], Route] | None = None,
        duration: float | None = None,
        arc: float | None = None,
        spin: float | None = None,
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Move a card or several to the top of a zone, or to `index` in it, while it makes room.

        With a `zone` of None the cards leave their zones, and stay where they are. They keep their
        sides unless `face_up` is given, and leave `stagger` seconds apart. They go by `route`: a
        `Route`, or a function that gives one for each card's index. `duration`, `arc` and `spin`
        are the short way to a route of one `Route.travel`.

        A card that leaves a hand stays hidden from the other seats, unless `face_up` is True.
        """
        impl, shape = self._impl, {"duration": duration, "arc": arc, "spin": spin}
        moving, to = impl.movable(cards), None if zone is None else impl.own_zone(zone, "zone")
        plans = card_moves.plans_for(len(moving), route, shape, to_slots=to is not None)
        if callable(route):
            impl.movable(moving)  # the game's function may have done anything
        request = card_moves.move(moving, to, index, face_up, stagger, plans)
        return impl.submit(request, blocking, on_complete, faces)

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
        impl, faces = self._impl, faces if face is None else [face]
        plan = builtin_routes.flip
        request = card_moves.turn(impl, "flip", impl.movable(cards), face_up, faces, plan)
        return impl.submit(request, blocking, on_complete)

    def reveal(
        self,
        cards: Cards,
        *,
        faces: Faces = None,
        step: float | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Show cards to every seat. Those that are face down turn up, `step` seconds apart.

        It lasts until a card goes to another zone, is shuffled or is turned down.
        """
        impl, plan = self._impl, builtin_routes.reveal
        step = impl.world.timing.deal.step if step is None else not_negative("step", step)
        revealed = impl.movable(cards)
        request = card_moves.turn(impl, "reveal", revealed, True, faces, plan, step)
        request.shown = request.revealed = revealed
        return impl.submit(request, blocking, on_complete)

    def peek(self, cards: Cards, by: Zone | Iterable[Zone]) -> None:
        """Let a hand, or several, know cards as they lie: their states will have the faces.

        It lasts until a card goes to another zone or is shuffled. Nothing moves.
        """
        impl = self._impl
        impl.visibility.peek(impl.movable(cards), impl.own_hands(by, "by"))

    def enqueue(
        self,
        step: Step | Callback,
        cards: Cards = (),
        blocking: bool = True,
        *,
        on_complete: Callback | None = None,
    ) -> Move:
        """Play a step, or call a function, as a move: in its turn, and at the table's `speed`.

        It waits for earlier moves on `cards`, and a step that is not bound with `on` plays on them.
        A function takes no time, and runs once even if the move is cancelled.
        """
        impl = self._impl
        request = custom_moves.enqueue(impl.world, step, impl.movable(cards))
        return impl.submit(request, blocking, on_complete)

    def destroy(
        self,
        cards: Cards,
        step: Step | None = None,
        *,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Take cards out of their zones now. In their turn they dissolve or play `step`, and go."""
        impl = self._impl
        request = custom_moves.destroy(impl.world, impl.movable(cards), step)
        return impl.submit(request, blocking, on_complete)

    def pin(
        self,
        child: Any,
        parent: Card,
        x: float = 0,
        y: float = 0,
        *,
        angle: float = 0,
        scale: float = 1,
        upright: bool = False,
        behind: bool = False,
        shown_on: str = "face",
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """`Card.pin` as a move: `child` is pinned now, and in its turn slides into place."""
        pin = Pin(x, y, angle, scale, upright, behind, shown_on).checked()
        request = custom_moves.pin(self._impl, child, parent, pin)
        return self._impl.submit(request, blocking, on_complete)

    # The deck, the hold area and the discard pile.

    def draw_from_deck(
        self,
        face_up: bool = True,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Draw the deck's top card to the hold area. An opponent's may stay face down."""
        request = card_moves.draw_from_deck(self._impl, face_up)
        return self._impl.submit(request, blocking, on_complete, [face])

    def draw_from_discard(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Draw the discard pile's top card to the hold area."""
        request = card_moves.draw_from_discard(self._impl)
        return self._impl.submit(request, blocking, on_complete, [face])

    def deck_to_discard(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Turn the deck's top card onto the discard pile."""
        request = card_moves.deck_to_discard(self._impl)
        return self._impl.submit(request, blocking, on_complete, [face])

    def discard_held(
        self,
        *,
        face: Face | str | None = None,
        blocking: bool = True,
        on_complete: Callback | None = None,
    ) -> Move:
        """Put the held card face up on the discard pile."""
        request = card_moves.discard_held(self._impl)
        return self._impl.submit(request, blocking, on_complete, [face])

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
        request = card_moves.swap(self._impl, self._impl.movable(card), face_up)
        return self._impl.submit(request, blocking, on_complete, [held_face, face])

    # Taps.

    def tap(
        self,
        cards: Cards,
        angle: float = 90,
        *,
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Turn cards by `angle` degrees clockwise in their slots, until they leave their zones."""
        request = tap("tap", self._impl.movable(cards), angle)
        return self._impl.submit(request, blocking, on_complete)

    def untap(
        self, cards: Cards, *, blocking: bool = False, on_complete: Callback | None = None
    ) -> Move:
        """Turn back those of some cards that are tapped."""
        return self._impl.submit(tap("untap", self._impl.movable(cards), 0), blocking, on_complete)

    # Chips.

    @property
    def pot(self) -> Chips:
        """The chips in the middle."""
        return self._impl.chips.pot(0).handle

    @pot.setter
    def pot(self, amount: NoReturn) -> None:
        raise AttributeError("table.pot is a pile of chips; assign table.pot.amount")

    @property
    def pots(self) -> Sequence[Chips]:
        """The `pot`, and then the side pots, each of which is placed when it is first asked for."""
        return Pots(self._impl.chips)

    @property
    def chip_format(self) -> Format:
        """How amounts of chips are shown: such as ``"${:,.2f}"``, or a function of the amount."""
        return self._impl.chips.format

    @chip_format.setter
    def chip_format(self, format: Format) -> None:
        self._impl.chips.format = check_format("chip_format", format)
        self._impl.chips.stamp += 1

    def add_chips(
        self, name: str, x: float, y: float, amount: int | Decimal = 0, *, stick: str | None = None
    ) -> Chips:
        """Add a pile of chips of the game's own. `stick` is as for `add_zone`."""
        return self._impl.chips.add(name, x, y, amount, stick)

    def pay(
        self,
        sources: Chips | Iterable[Chips],
        to: Chips,
        amount: int | Decimal | None = None,
        *,
        blocking: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Pay `amount` from each source, or by default all that it holds.

        The amounts change now. The chips slide once earlier payments into the sources have ended.
        """
        return self._impl.submit(self._impl.chips.pay(sources, to, amount), blocking, on_complete)

    def move_button(
        self, seat: Zone | None, *, blocking: bool = False, on_complete: Callback | None = None
    ) -> Move:
        """Slide the dealer's button to a hand, or with None take it off the table."""
        impl, chips = self._impl, self._impl.chips
        hand = None if seat is None else chips.seat_index(impl.own_zone(seat, "seat"), "the button")
        return impl.submit(chips.move_button(hand), blocking, on_complete)

    # States.

    @property
    def data(self) -> dict[str, Any]:
        """A dict for the game's own JSON, which snapshots keep."""
        return self._data

    @data.setter
    def data(self, data: dict[str, Any]) -> None:
        if not isinstance(data, dict):
            raise ValueError(f"table.data must be a dict, as snapshots keep it, not {shown(data)}")
        self._data = data

    def snapshot(self, seen_by: Zone | EllipsisType | None = ...) -> dict[str, Any]:
        """The table as it truly is, whatever is in flight, as plain data for `json.dumps`.

        With `seen_by`, it holds only what that hand's player may know, or for None a spectator.
        """
        impl = self._impl
        if seen_by is ...:
            return snapshot.whole_state(impl, self.data)
        return snapshot.seat_state(
            impl, None if seen_by is None else impl.own_hand(seen_by, "seen_by")
        )

    def restore(
        self,
        state: Mapping[str, Any],
        *,
        animate: bool = True,
        interrupt: bool = False,
        on_complete: Callback | None = None,
    ) -> Move:
        """Make a state true now, and move each card and chip there from where it is.

        It is a blocking move. A bad state raises `ValueError`, and changes nothing. A seat's state
        puts that hand at the bottom, and keeps the player's selection and their order of it.

        Each entry gets the first of these that is left: the card with its `key`; the card in its
        place, if their faces agree; a card of its face, from its own zone first; an unknown card
        (or for None, any) from the top of a zone that has too many; a new card. Cards that are
        left over go back into their shoe or fade out, and a pile that only changes order is
        riffled.

        Args:
            state: A snapshot, or any part of one written by hand.
            animate: Whether it plays, or is over at once.
            interrupt: Whether it cancels the table's other moves, and does not wait for them.
            on_complete: Called when it has ended.
        """
        return restore.restore(self._impl, state, self.data, animate, interrupt, on_complete)

    def __repr__(self) -> str:
        impl = self._impl
        cards = sum(len(zone.cards) for zone in impl.zones)
        return f"<Table: {len(impl.hands)} hands, {cards} cards, {len(impl.queue.moves)} moves>"
