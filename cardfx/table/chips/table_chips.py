"""`TableChips`: all of one table's piles of chips, with its button and its seats' timers."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from cardfx.common.arrays import Ints
from cardfx.common.stick import check_stick
from cardfx.common.validation import finite, not_negative, shown, whole
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.step import Step
from cardfx.table.chips.amounts import check_amount
from cardfx.table.chips.button import DealerButton
from cardfx.table.chips.chips import Chips, ChipsImpl, chips_impl
from cardfx.table.chips.payment import Payment, Transfer
from cardfx.table.chips.spots import ChipSpots, Spot, chip_spots
from cardfx.table.chips.stacks import ChipArt
from cardfx.table.chips.timer import TurnTimer
from cardfx.table.moves.move import MoveError, MoveImpl
from cardfx.table.moves.request import MoveRequest

if TYPE_CHECKING:
    from cardfx.common.formats import Format
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

MAX_POTS = 100
POT_NAMES = {f"pot {index}" if index else "pot": index for index in range(MAX_POTS)}
_NAMES_OF_POTS = list(POT_NAMES)


class TableChips:
    """Makes and places a table's piles, and turns payments into moves."""

    def __init__(self, table: TableImpl) -> None:
        self.table, self.world = table, table.world
        self.art: ChipArt | None = None
        self.format: Format = None
        self.piles: dict[str, ChipsImpl] = {}
        self.pots: list[ChipsImpl] = []
        self.button = DealerButton(self)
        self.timers: dict[int, TurnTimer] = {}
        """The running timer of each seat that has one, by the seat's index."""
        self._spots, self._placed = ChipSpots(), False
        self._seated = self._spots
        self.stamp = 0
        """Goes up whenever a pile's `shown`, title or place may have changed."""
        self.pot(0)

    def set_art(self, art: ChipArt | None) -> None:
        """Draw the chips with these pictures from now on, or with None make no cards for them."""
        if art is not None and self.art is not None:
            self.set_art(None)
        self.art = art
        for pile in self.piles.values():
            pile.restack()
        self.button.redraw()

    def glide(self, rows: Ints, step: Step) -> PlaybackImpl:
        """Play a step on some chips. However it ends, it leaves them where it would have."""
        return self.table.scheduler.presenter.slots.play(rows, step, self.table.queue.speed)

    # Piles.

    def pot(self, index: int) -> ChipsImpl:
        """A pot, which is made now if it is new, with any before it."""
        if index < len(self.pots):
            return self.pots[index]
        while len(self.pots) <= index:
            name = _NAMES_OF_POTS[len(self.pots)]
            self.piles[name] = ChipsImpl(self, name, "pot")
            self.pots.append(self.piles[name])
        if self._placed:
            self.table.reseat_safely()
        return self.pots[index]

    def of_seat(self, zone: ZoneImpl, kind: str) -> ChipsImpl:
        """A seat's ``"chips"`` or its ``"bet"``."""
        if zone not in self.table.hands:
            raise AttributeError(
                f"{zone.name} is not a hand, so it has no {kind}; make some with add_chips()"
            )
        return self._seat_pile(self.table.hands.index(zone), kind)

    def _seat_pile(self, hand: int, kind: str) -> ChipsImpl:
        name = f"hand {hand} {kind}"
        if name not in self.piles:
            self.piles[name] = ChipsImpl(self, name, kind, hand)
        return self.piles[name]

    def add(self, name: Any, x: Any, y: Any, amount: Any, stick: Any) -> Chips:
        if not isinstance(name, str):
            raise ValueError(f"the name of some chips must be text, not {shown(name)}")
        if name in self.piles or name in POT_NAMES:
            raise ValueError(
                f"the table already has chips named {shown(name)}; choose another name"
            )
        pile = ChipsImpl(self, name, "own")
        pile.assigned, pile.stick = {"x": finite("x", x), "y": finite("y", y)}, check_stick(stick)
        amount = check_amount(f"the amount of {name!r}", amount)
        self.piles[name] = pile
        pile.seat(Spot(), self.spots.scale)
        pile.reset(amount)
        return pile.handle

    @property
    def spots(self) -> ChipSpots:
        """Where the piles and the button go."""
        self.place()
        return self._spots

    def place(self) -> None:
        """Places are wanted from now on. A table that never asks is spared the search for them."""
        if not self._placed:
            self._placed = True
            self.table.reseat_safely()

    def find_spots(self, size: float) -> bool:
        """Look for room for piles of a size, if places are wanted. Gives whether all have some."""
        if self._placed:
            self._spots = chip_spots(self.table, size)
        return not self._spots.crowded

    def seat_piles(self) -> None:
        """Put each pile, and the button, on the spot that was found for it."""
        for kind, hand in itertools.product(("chips", "bet"), range(len(self.table.hands))):
            self._seat_pile(hand, kind)
        spots = self._spots
        for kind, row in (("chips", spots.chips), ("bet", spots.bets)):
            for hand, spot in enumerate(row):
                self._seat_pile(hand, kind).seat(spot, spots.scale)
        for pot, spot in zip(self.pots, itertools.cycle(spots.pots)):
            pot.seat(spot, spots.scale)
        for pile in self.piles.values():
            if pile.kind == "own":
                pile.seat(Spot(), spots.scale)
        if spots is not self._seated:
            self._seated = spots
            self.button.redraw()

    def clear(self) -> None:
        """Empty every pile, take the button off the table, and cancel the timers."""
        for pile in self.piles.values():
            pile.reset(0)
        self.button.hand = None
        self.button.show_at(None)
        for timer in list(self.timers.values()):
            self.world.clock.nest(timer.cancel)

    # Moves.

    def pay(self, sources: Any, to: Any, amount: Any) -> MoveRequest:
        target = self._own(to, "to")
        several = isinstance(sources, Iterable) and not isinstance(sources, str)
        piles = [self._own(each, "each source") for each in (sources if several else [sources])]
        if len({*piles, target}) <= len(piles):
            raise ValueError("pay() is given the same chips twice, as sources or as source and to")
        each = None if amount is None else check_amount("the amount to pay", amount)
        for pile in piles:
            if each is not None and each > pile.amount:
                raise MoveError(f"{pile.name!r} holds {pile.amount}, and cannot pay {each}")
        transfers = [
            Transfer(pile, target, pile.amount if each is None else each) for pile in piles
        ]
        return Payment(self, transfers).request()

    def _own(self, chips: Any, name: str) -> ChipsImpl:
        if not isinstance(chips, Chips) or chips_impl(chips).owner is not self:
            raise ValueError(
                f"{name} must be this table's chips, such as hand.chips, hand.bet or table.pot, "
                f"not {shown(chips)}"
            )
        return chips_impl(chips)

    def move_button(self, hand: int | None) -> MoveRequest:
        button = self.button

        def accept(move: MoveImpl) -> None:
            button.hand = hand

        def end(move: MoveImpl) -> None:
            if button not in self.table.scheduler.claims and button.seen_at != button.hand:
                button.show_at(button.hand)  # this move, or a later one, was cancelled

        return MoveRequest(
            "move_button",
            [],
            duration=button.duration,
            needs=[button],
            holds=[button],
            on_queue=accept,
            on_start=lambda move: button.show_at(hand, move),
            on_end=end,
        )

    def seat_index(self, zone: ZoneImpl, what: str) -> int:
        if zone not in self.table.hands:
            raise ValueError(f"only a hand can have {what}, and {zone.name} is not one")
        return self.table.hands.index(zone)

    def start_timer(self, zone: ZoneImpl, seconds: Any) -> Playback:
        hand, clock = self.seat_index(zone, "a timer"), self.world.clock
        seconds, former = not_negative("a timer's seconds", seconds), self.timers.get(hand)
        with clock:
            timer = TurnTimer(clock, seconds, self.timers, hand)
            if former:
                clock.nest(former.cancel)
        return timer.handle()  # type: ignore[no-any-return]


class Pots(Sequence[Chips]):
    """`Table.pots`: the main pot, and the side pots. Asking for a new one by index places it."""

    def __init__(self, chips: TableChips) -> None:
        self._chips = chips

    def __len__(self) -> int:
        return len(self._chips.pots)

    def __iter__(self) -> Iterator[Chips]:
        return iter([pot.handle for pot in self._chips.pots])

    @overload
    def __getitem__(self, index: int) -> Chips: ...
    @overload
    def __getitem__(self, index: slice) -> list[Chips]: ...
    def __getitem__(self, index: Any) -> Chips | list[Chips]:
        if isinstance(index, slice):
            return list(self)[index]
        index = whole("a pot's index", index, -len(self), MAX_POTS - 1)
        return self._chips.pot(index).handle

    def __repr__(self) -> str:
        return repr(list(self))
