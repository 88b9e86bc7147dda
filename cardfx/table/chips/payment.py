"""`Payment`: chips that change piles at once, and then slide across the felt within a move."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardfx.common.arrays import Floats
from cardfx.entities.storage.store import IN_FLIGHT
from cardfx.motion.steps.tween import Tween
from cardfx.table.chips import stacks
from cardfx.table.chips.amounts import Amount, break_down, minus, plus
from cardfx.table.chips.chips import ChipsImpl
from cardfx.table.chips.stacks import Chip, ChipArt
from cardfx.table.moves.request import MoveRequest

if TYPE_CHECKING:
    from cardfx.table.chips.table_chips import TableChips
    from cardfx.table.moves.move import MoveImpl

_BESIDE = 52.0  # pixels short of a pile, where chips that join others stop


class Transfer(NamedTuple):
    """An amount from one pile to another. None is off the table."""

    source: ChipsImpl | None
    target: ChipsImpl | None
    amount: Amount


def transfers_to(amounts: dict[ChipsImpl, Amount]) -> list[Transfer]:
    """What would leave some piles with these amounts: from those that shrink to those that grow."""
    excess = {pile: minus(pile.amount, new) for pile, new in amounts.items() if new < pile.amount}
    lack = {pile: minus(new, pile.amount) for pile, new in amounts.items() if new > pile.amount}
    # A seat bets its own chips, and a pot is made of bets, if the sums allow it.
    pairs = sorted(
        ((source, target) for source in excess for target in lack),
        key=lambda pair: (pair[0].hand != pair[1].hand, pair[0].kind != "bet"),
    )
    transfers = []
    for source, target in pairs:
        if amount := min(excess[source], lack[target]):
            transfers.append(Transfer(source, target, amount))
            excess[source] = minus(excess[source], amount)
            lack[target] = minus(lack[target], amount)
    transfers += [Transfer(pile, None, amount) for pile, amount in excess.items() if amount]
    return transfers + [Transfer(None, pile, amount) for pile, amount in lack.items() if amount]


class Payment:
    """Some transfers that are made together, and how far the picture of them has got."""

    def __init__(self, owner: TableChips, transfers: Sequence[Transfer]) -> None:
        self._owner, self._world = owner, owner.world
        self._transfers = [each for each in transfers if each.amount]
        if self._transfers:
            owner.place()
        self._sources = dict.fromkeys(each.source for each in self._transfers if each.source)
        self._targets = dict.fromkeys(each.target for each in self._transfers if each.target)
        self._claims = {pile: pile.claim for pile in self._sources | self._targets}
        self._sliding: dict[ChipsImpl, list[Chip]] = {pile: [] for pile in self._targets}
        self._spent: list[Chip] = []
        self._left = self._arrived = False
        timing = self._world.timing
        self._slide, self._spread = timing.chips.slide, timing.chips.spread

    def request(self) -> MoveRequest:
        """It waits for the payments into its sources, so no chips are seen to leave too soon."""
        duration = self._spread + self._slide + self._world.timing.card.fade
        return MoveRequest(
            "pay",
            [],
            duration=duration if self._transfers else 0.0,
            needs=[pile.claim for pile in self._sources],
            holds=[pile.claim for pile in self._targets],
            on_queue=self._accept,
            on_start=self._start,
            on_end=self._end,
        )

    def _accept(self, move: MoveImpl) -> None:
        for source, target, amount in self._transfers:
            if source:
                source.amount = minus(source.amount, amount)
            if target:
                target.amount = plus(target.amount, amount)

    def _start(self, move: MoveImpl) -> None:
        if self._transfers:
            self._leave(move)
            move.actions.add(self._spread + self._slide, functools.partial(self._arrive, move))

    def _end(self, move: MoveImpl) -> None:
        """However far it has got, leave the piles as it would have."""
        if not self._left:
            self._leave(None)
        if not self._arrived:
            self._arrive(None)
        stacks.destroy(self._world, self._spent)

    def _counts_in(self, pile: ChipsImpl) -> bool:
        return pile.claim is self._claims[pile]

    def _leave(self, move: MoveImpl | None) -> None:
        self._left = True
        art = None if self._world.clock.reduced_motion else self._owner.art
        gap = self._spread / max(len(self._transfers) - 1, 1)
        for k, (source, target, amount) in enumerate(self._transfers):
            if source and self._counts_in(source):
                source.balance = minus(source.balance, amount)
                if move and art and target:
                    chips, places = self._take(source, amount, art)
                    self._push(move, chips, places, source, target, k * gap)
        for source in self._sources:
            self._spent += source.settle((), move)

    def _take(self, source: ChipsImpl, amount: Amount, art: ChipArt) -> tuple[list[Chip], Floats]:
        """Take chips off a pile, and give the places that they would have at its foot."""
        if not source.shown and source.chips:
            chips, source.chips = source.chips, []
            counts = dict.fromkeys(sorted({chip.value for chip in chips}, reverse=True), 0)
            for chip in chips:
                counts[chip.value] += 1
            formation = stacks.side_by_side(counts, art)
        else:
            chips, source.chips = source.chips[::-1], []  # from the top
            formation = stacks.in_hand(break_down(amount, source.denominations), art)
        picked, left = stacks.pick(formation.values, chips)
        source.chips = left[::-1]
        start = formation.at(source.x, source.y, source.scale)
        chips = stacks.make_up(
            self._world, art, formation.values, picked, start, scale=source.scale
        )
        return chips, formation.places

    def _push(
        self,
        move: MoveImpl,
        chips: list[Chip],
        places: Floats,
        source: ChipsImpl,
        target: ChipsImpl,
        wait: float,
    ) -> None:
        x, y, scale = target.x, target.y, target.scale
        joins = target.shown or sum(each.target is target for each in self._transfers) > 1
        if joins and (distance := math.hypot(source.x - x, source.y - y)):
            share = min(_BESIDE * scale / distance, 0.5)
            x, y = x + (source.x - x) * share, y + (source.y - y) * share
        ends = stacks.Formation([], places).at(x, y, scale)
        rows = stacks.rows_of(chips)
        self._sliding[target] += chips
        self._world.store.set_flag("band", rows, IN_FLIGHT)
        self._world.store.set_flag("z", rows, ends[:, 2])
        # With nothing to follow it, one push takes all the time there is.
        time = self._slide + (self._spread if len(self._transfers) == 1 else 0.0)
        slide = Tween(x=ends[:, 0], y=ends[:, 1], scale=scale, duration=time, ease="arc")
        move.actions.add(wait, functools.partial(move.play, slide, wait, rows))

    def _arrive(self, move: MoveImpl | None) -> None:
        self._arrived = True
        for _, target, amount in self._transfers:
            if target and self._counts_in(target):
                target.balance = plus(target.balance, amount)
        hands = self._owner.table.hands
        for target, chips in self._sliding.items():
            self._spent += target.settle(chips, None if move and move.finishing else move)
            if move:
                seated = target.hand is not None and target.hand < len(hands)
                move.emit("chips", None, hands[target.hand or 0] if seated else None)
