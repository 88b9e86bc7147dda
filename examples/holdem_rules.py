"""The rules of no-limit hold'em, and a computer player. Nothing here draws or keeps time.

Seats are numbered clockwise. One hand goes::

    deal = game.next_deal()
    while True:
        while deal.player is not None:
            deal.play(computer_action(deal, random))
        deal.gather()
        if deal.decided:
            break
        deal.next_street()
    deal.settle()
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardfx import Face, standard_deck
from cardfx.examples.poker_rules import Category, Hand, best_hand, winners

NAMES = ("You", "Fox", "Owl", "Badger", "Heron", "Lynx", "Raven", "Stoat", "Wren")
RAISE_STEP = 10
"""Players raise by the least that they may, and a multiple of this; or go all in."""
_RANKS = "23456789TJQKA"


class RuleError(ValueError):
    """A play that the rules forbid. Nothing has changed."""


class Action(NamedTuple):
    """What a player does. To check is to call nothing, and to bet is to raise from nothing."""

    kind: Literal["fold", "call", "raise"]
    to: int = 0
    """For a raise: the player's whole bet on this street."""


class Pot(NamedTuple):
    """The main pot or a side pot, and the seats that can win it."""

    amount: int
    seats: tuple[int, ...]


class Payout(NamedTuple):
    """One seat's share of one of `Deal.pots`."""

    pot: int
    seat: int
    amount: int


class Deal:
    """One hand, from the blinds to the payout. A seat with no chips sits it out."""

    def __init__(
        self, stacks: Sequence[int], button: int, blinds: tuple[int, int], shuffler: random.Random
    ) -> None:
        count = len(stacks)
        clockwise = [(button + step) % count for step in range(1, count + 1)]
        self.order = [seat for seat in clockwise if stacks[seat] > 0]
        """The seats that were dealt in, from the button's left."""
        if not 2 <= len(self.order) <= 9:
            raise RuleError(f"a hand takes 2 to 9 players with chips, not {len(self.order)}")
        self.button, self.big_blind = button, blinds[1]
        self.stacks, self.bets = list(stacks), [0] * count
        self.live = list(self.order)
        """Those of them that have not folded."""
        self._deck = shuffler.sample(standard_deck(), 52)
        self.holes = {seat: [self._deck.pop(), self._deck.pop()] for seat in self.order}
        self.board: list[Face] = []
        self.settled = False
        self._gathered = [0] * count
        self._waiting: list[int] = []
        self._least_raise = self.big_blind
        self._faced: dict[int, int] = {}
        """The highest bet of this street, as each seat last left it."""
        # Heads up, the button posts the small blind.
        small, big = self.order[:2] if len(self.order) > 2 else self.order[::-1]
        self._bet(small, blinds[0])
        self._bet(big, blinds[1])
        self._open_betting(after=big)

    @property
    def player(self) -> int | None:
        """Whose turn it is, or None once this street's betting is over."""
        return self._waiting[0] if self._waiting else None

    @property
    def to_call(self) -> int:
        """What a call would cost the player."""
        seat = self._turn()
        return min(max(self.bets) - self.bets[seat], self.stacks[seat])

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the player may raise to, or None if they may not."""
        seat, high = self._turn(), max(self.bets)
        most = self.bets[seat] + self.stacks[seat]
        richest = max(self.bets[s] + self.stacks[s] for s in self.live if s != seat)
        # An all-in that is short of a full raise does not reopen the betting.
        reopened = seat not in self._faced or high - self._faced[seat] >= self._least_raise
        if min(most, richest) <= high or not reopened:
            return None
        return min(high + self._least_raise, most), most

    @property
    def total(self) -> int:
        """All that has been staked, with this street's bets."""
        return sum(self._gathered) + sum(self.bets)

    @property
    def pots(self) -> list[Pot]:
        """What has been gathered: the main pot, then a side pot above each all-in."""
        pots, floor = [], 0
        for level in sorted({self._gathered[seat] for seat in self.live} - {0}):
            amount = sum(min(paid, level) - min(paid, floor) for paid in self._gathered)
            pots.append(Pot(amount, tuple(s for s in self.live if self._gathered[s] >= level)))
            floor = level
        return pots

    @property
    def decided(self) -> bool:
        """Whether there is nothing more to deal or to bet."""
        return self.player is None and (len(self.live) == 1 or len(self.board) == 5)

    def hand(self, seat: int) -> Hand:
        """A seat's best hand so far."""
        return best_hand([*self.holes[seat], *self.board])

    def dealt_as_seen_by(self, seat: int) -> list[Face | None]:
        """The hole cards in the order dealt, with None for those of other seats."""
        return [face if each == seat else None for face in self.holes[seat] for each in self.order]

    def name_of(self, kind: str) -> str:
        """What players call an action. With nothing to match, they check or bet."""
        if kind == "call" and not self.to_call:
            return "Check"
        return "Bet" if kind == "raise" and not any(self.bets) else kind.title()

    def call_text(self) -> str:
        """Such as "Call 40"."""
        return f"Call {self.to_call:,}" if self.to_call else "Check"

    def raise_text(self, amount: int) -> str:
        """Such as "Raise to 80"."""
        if self.raise_range and amount == self.raise_range[1]:
            return "All in"
        return f"{'Raise to' if any(self.bets) else 'Bet'} {amount:,}"

    def headline(self, best: Sequence[int]) -> str:
        """Who has won the main pot, and at a showdown with what."""
        who = f"{NAMES[best[0]]} wins" if best[0] else "You win"
        who = "Split pot" if len(best) > 1 else who
        return f"{who}  ·  {self.hand(best[0])}" if len(self.live) > 1 else who

    def play(self, action: Action) -> int:
        """Take the player's turn, and return the chips that it put in."""
        seat, high, paid = self._turn(), max(self.bets), 0
        if action.kind == "fold":
            self.live.remove(seat)
        elif action.kind == "call":
            paid = self._bet(seat, self.to_call)
        elif action.kind == "raise":
            if (allowed := self.raise_range) is None:
                raise RuleError("this player may only call or fold")
            if not isinstance(action.to, int) or not allowed[0] <= action.to <= allowed[1]:
                raise RuleError(f"a raise is to {allowed[0]} to {allowed[1]}, not {action.to}")
            paid = self._bet(seat, action.to - self.bets[seat])
            self._least_raise = max(self._least_raise, action.to - high)
        else:
            raise RuleError(f"an action is 'fold', 'call' or 'raise', not {action.kind!r}")
        self._faced[seat] = max(self.bets)
        self._queue(after=seat)
        return paid

    def gather(self) -> tuple[int, int]:
        """Sweep the bets into the pots. Returns a seat, and how much went back to it uncalled."""
        if self.player is not None:
            raise RuleError("the betting is not over")
        seat = max(self.order, key=lambda each: self.bets[each])
        uncalled = self.bets[seat] - sorted(self.bets)[-2]
        self._bet(seat, -uncalled)
        self._gathered = [paid + bet for paid, bet in zip(self._gathered, self.bets, strict=True)]
        self.bets = [0] * len(self.bets)
        return seat, uncalled

    def next_street(self) -> list[Face]:
        """Deal the flop, the turn or the river, and return its cards."""
        if self.player is not None or any(self.bets) or self.decided:
            raise RuleError("a street is dealt once the bets are gathered, while the hand is open")
        cards = [self._deck.pop() for _ in range(1 if self.board else 3)]
        self.board += cards
        self._open_betting(after=self.order[-1])
        return cards

    def settle(self) -> list[Payout]:
        """Pay each pot to its best hands. Odd chips go one each, from the button's left."""
        if not self.decided or any(self.bets) or self.settled:
            raise RuleError("a hand is settled once, when it is decided and its bets are gathered")
        hands, payouts = {seat: self.hand(seat) for seat in self.live}, []
        for number, (amount, seats) in enumerate(self.pots):
            best = winners([hands[seat] for seat in seats])
            share, odd = divmod(amount, len(best))
            payouts += [Payout(number, seats[i], share + (n < odd)) for n, i in enumerate(best)]
        for payout in payouts:
            self.stacks[payout.seat] += payout.amount
        self.settled = True
        return payouts

    def _turn(self) -> int:
        if self.player is None:
            raise RuleError("it is nobody's turn")
        return self.player

    def _bet(self, seat: int, amount: int) -> int:
        amount = min(amount, self.stacks[seat])
        self.stacks[seat] -= amount
        self.bets[seat] += amount
        return amount

    def _open_betting(self, after: int) -> None:
        self._least_raise, self._faced = self.big_blind, {}
        self._queue(after)

    def _queue(self, after: int) -> None:
        start, high = self.order.index(after) + 1, max(self.bets)
        able = [
            s for s in self.order[start:] + self.order[:start] if s in self.live and self.stacks[s]
        ]
        # With nobody left to bet against, a player only answers a bet.
        self._waiting = [
            seat
            for seat in able
            if len(self.live) > 1
            and (self.bets[seat] < high or (seat not in self._faced and len(able) > 1))
        ]


class Game:
    """Hand after hand, with the button moving round, until one player has all the chips."""

    def __init__(
        self,
        players: int,
        shuffler: random.Random,
        stack: int = 1500,
        blinds: tuple[int, int] = (10, 20),
    ) -> None:
        if not 2 <= players <= 9:
            raise RuleError(f"hold'em takes 2 to 9 players, not {players}")
        self.stacks, self.blinds = [stack] * players, blinds
        self.deal: Deal | None = None
        self._shuffler = shuffler

    @property
    def over(self) -> bool:
        """Whether a hand has left just one player with chips."""
        return bool(self.deal and self.deal.settled) and sum(map(bool, self.stacks)) < 2

    def next_deal(self) -> Deal:
        """Move the button, post the blinds and deal."""
        if self.over or (self.deal and not self.deal.settled):
            raise RuleError("the game is over" if self.over else "this hand is still in play")
        count, last = len(self.stacks), self.deal.button if self.deal else -1
        seats = ((last + step) % count for step in range(1, count + 1))
        button = next(seat for seat in seats if self.stacks[seat])
        self.deal = Deal(self.stacks, button, self.blinds, self._shuffler)
        self.stacks = self.deal.stacks
        return self.deal


def computer_action(deal: Deal, chooser: random.Random) -> Action:
    """A plausible play for whoever's turn it is, from their own cards and the table alone."""
    cost, allowed = deal.to_call, deal.raise_range
    assert deal.player is not None
    # The noise is its bluffs and its slow plays.
    strength = _strength(deal.holes[deal.player], deal.board) + chooser.gauss(0, 0.09)
    risk = cost / (deal.stacks[deal.player] + deal.bets[deal.player])
    if allowed and strength > (0.72 if cost else 0.52) + 0.5 * risk:
        wanted = max(deal.bets) + (deal.total + cost) * chooser.choice((0.4, 0.6, 0.8))
        rounded = round(wanted / deal.big_blind) * deal.big_blind
        steps = max(rounded - allowed[0], 0) // RAISE_STEP
        return Action("raise", min(allowed[0] + steps * RAISE_STEP, allowed[1]))
    price = 0.15 + 0.7 * cost / (deal.total + cost) + 0.3 * risk
    return Action("call" if not cost or strength > price else "fold")


def _strength(hole: Sequence[Face], board: Sequence[Face]) -> float:
    """A rough guess at the chance of winning, from 0 to 1."""
    low, high = sorted(_RANKS.index(face.name[0]) + 2 for face in hole)
    if not board:
        if low == high:
            return 0.48 + 0.035 * high
        suited, close = hole[0].suit == hole[1].suit, high - low <= 2
        return 0.028 * high + 0.02 * low + 0.06 * suited + 0.05 * close
    hand, shared = best_hand([*hole, *board]), best_hand(board)
    if hand.category == shared.category:
        made = 0.08 + 0.012 * high
    elif hand.category <= shared.category + 1 <= Category.TWO_PAIR:
        beaten_by = sum(_RANKS.index(face.name[0]) + 2 > hand.ranks[0] for face in board)
        made = 0.66 - 0.11 * beaten_by
    else:
        made = min(0.68 + 0.05 * hand.category, 1)
    suits = Counter(face.suit for face in (*hole, *board))
    drawing = len(board) < 5 and any(suits[face.suit] == 4 for face in hole)
    return max(made, 0.5 * drawing)
