"""The rules of Hearts, and a computer player. Nothing here draws or keeps time.

Four seats are numbered clockwise. Cards are their names, such as "Qs", so a game is plain JSON.
"""

from __future__ import annotations

import copy
import enum
import random
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cardfx import Face

SEATS = range(4)
NAMES = ("You", "West", "North", "East")
LIMIT = 100
"""The game ends once someone has this many points, and one player has the fewest."""

PASSES = {"left": 1, "right": 3, "across": 2, "hold": 0}
"""How many seats on the cards go, in each round of four."""

_RANKS, _SUITS = "23456789TJQKA", "cdsh"
DECK = [rank + suit for suit in _SUITS for rank in _RANKS]
"""In the order that a hand is sorted."""


class RuleError(ValueError):
    """A play that the rules forbid. Nothing has changed."""


class Phase(enum.Enum):
    """What the game is waiting for."""

    PASS = "everyone to pass three cards"
    PLAY = "a card"
    TAKE = "the trick to be taken"
    SCORED = "the next deal"
    OVER = "nothing more"


def points(cards: Iterable[str]) -> int:
    """One for each heart, and 13 for the queen of spades."""
    return sum(13 if card == "Qs" else card[1] == "h" for card in cards)


def _rank(card: str) -> int:
    return _RANKS.index(card[0])


def _lists() -> list[list[str]]:
    return [[] for _ in SEATS]


@attrs.define
class Game:
    """A whole game. Each round is shuffled from the seed, so a saved game goes on the same."""

    seed: int
    number: int = 0
    """The round, from 0."""
    hands: list[list[str]] = attrs.Factory(_lists)
    passing: list[list[str]] = attrs.Factory(_lists)
    """What each seat has chosen to pass. It stays in the hand until all have chosen."""
    taken: list[list[str]] = attrs.Factory(_lists)
    trick: list[str] = attrs.Factory(list)
    leader: int | None = None
    """Who led this trick, or is to; None until the cards have been passed."""
    scores: list[list[int]] = attrs.Factory(list)
    """A row for each finished round."""

    def __attrs_post_init__(self) -> None:
        if not any(self.hands) and not any(self.taken):
            self._deal()

    def to_dict(self) -> dict[str, Any]:
        """The state, fit for `json.dumps`."""
        return attrs.asdict(self)

    @classmethod
    def from_dict(cls, state: dict[str, Any]) -> Game:
        """A game as `to_dict` left it."""
        try:
            game = cls(**copy.deepcopy(state))
            cards = [card for pile in (*game.hands, *game.taken, game.trick) for card in pile]
            rows: tuple[list[Any], ...] = (
                game.hands,
                game.passing,
                game.taken,
                *game.scores,
                game.totals,
            )
            whole = sorted(cards) == sorted(DECK) and all(len(row) == 4 for row in rows)
        except (TypeError, IndexError) as error:
            raise ValueError(f"this is not a saved game of Hearts: {error}") from None
        if not whole or game.leader not in (None, *SEATS):
            raise ValueError("this saved game lacks some of its four seats or 52 cards")
        return game

    @property
    def phase(self) -> Phase:
        """What must happen next."""
        if len(self.scores) > self.number:
            totals = self.totals
            ended = max(totals) >= LIMIT and totals.count(min(totals)) == 1
            return Phase.OVER if ended else Phase.SCORED
        if self.leader is None:
            return Phase.PASS
        return Phase.TAKE if len(self.trick) == 4 else Phase.PLAY

    @property
    def direction(self) -> str:
        """Which way this round passes: one of `PASSES`."""
        return list(PASSES)[self.number % 4]

    @property
    def player(self) -> int:
        """Whose turn it is to play a card."""
        self._expect(Phase.PLAY)
        return ((self.leader or 0) + len(self.trick)) % 4

    @property
    def totals(self) -> list[int]:
        """Each seat's points from the finished rounds. The fewest wins."""
        return [sum(row[seat] for row in self.scores) for seat in SEATS]

    @property
    def hearts_broken(self) -> bool:
        """Whether a heart has been played, so that hearts may be led."""
        return any(card[1] == "h" for pile in (*self.taken, self.trick) for card in pile)

    @property
    def seats_in_trick(self) -> list[int]:
        """Who played each card of the trick."""
        return [((self.leader or 0) + place) % 4 for place in range(len(self.trick))]

    @property
    def headline(self) -> str:
        """The title of the score sheet."""
        if self.phase is not Phase.OVER:
            return f"Round {self.number + 1}"
        winner = self.totals.index(min(self.totals))
        return f"{NAMES[winner]} wins" if winner else "You win"

    def standing(self, seat: int) -> str:
        """A seat's total, and the points that it has taken in this round."""
        taken = points(self.taken[seat]) if any(self.hands) else 0
        return f"{self.totals[seat]} + {taken}" if taken else str(self.totals[seat])

    def dealing_order(self) -> list[str]:
        """The cards in play, one to each seat in turn. Those of the trick come last."""
        held = [list(hand) for hand in self.hands]
        for seat, card in zip(self.seats_in_trick, self.trick, strict=True):
            held[seat].append(card)
        return [card for row in zip(*held, strict=True) for card in row]

    def receiver(self, seat: int) -> int:
        """Who gets the cards that a seat passes."""
        return (seat + PASSES[self.direction]) % 4

    def legal(self) -> list[str]:
        """The cards that the player may play."""
        hand, first = self.hands[self.player], not any(self.taken)
        if not self.trick:
            leads = [card for card in hand if card[1] != "h" or self.hearts_broken]
            return ["2c"] if first else leads or list(hand)
        following = [card for card in hand if card[1] == self.trick[0][1]]
        return following or [card for card in hand if not (first and points([card]))] or list(hand)

    def why_not(self, card: Face | str | None) -> str | None:
        """Why a card of the player's hand may not be played; None for any other card."""
        if str(card) not in self.hands[self.player] or str(card) in self.legal():
            return None
        if not self.trick:
            return "Hearts are not broken yet" if any(self.taken) else "The two of clubs leads"
        must_follow = self.legal()[0][1] == self.trick[0][1]
        return "Follow suit" if must_follow else "No points on the first trick"

    def choose(self, seat: int, cards: Iterable[Face | str | None]) -> None:
        """Choose a seat's three cards to pass. Once all have chosen, they change hands."""
        self._expect(Phase.PASS)
        chosen = [str(card) for card in cards]
        if len(chosen) != 3 or len(set(chosen) & set(self.hands[seat])) != 3:
            raise RuleError(f"pass three different cards from the hand, not {chosen}")
        self.passing[seat] = chosen
        if all(self.passing):
            for giver, passed in enumerate(self.passing):
                self.hands[giver] = [card for card in self.hands[giver] if card not in passed]
                self.hands[self.receiver(giver)] += passed
            self._begin_play()

    def play(self, card: Face | str | None) -> None:
        """Play one of the player's cards to the trick."""
        if (name := str(card)) not in self.legal():
            raise RuleError(f"{name} cannot be played; choose from {' '.join(self.legal())}")
        self.hands[self.player].remove(name)
        self.trick.append(name)

    def take(self) -> int:
        """Give a full trick to its winner, whom it returns. The last one scores the round."""
        self._expect(Phase.TAKE)
        winner = self.leader = ((self.leader or 0) + self.trick.index(_winning(self.trick))) % 4
        self.taken[winner] += self.trick
        self.trick = []
        if not any(self.hands):
            row = [points(pile) for pile in self.taken]
            # Shooting the moon: whoever takes all 26 gives them to everyone else.
            self.scores.append([26 - each for each in row] if 26 in row else row)
        return winner

    def next_round(self) -> None:
        """Deal again."""
        self._expect(Phase.SCORED)
        self.number += 1
        self._deal()

    def _deal(self) -> None:
        deck = random.Random(f"{self.seed} {self.number}").sample(DECK, 52)
        self.hands = [sorted(deck[seat::4], key=DECK.index) for seat in SEATS]
        self.passing, self.taken, self.leader = _lists(), _lists(), None
        if self.direction == "hold":
            self._begin_play()

    def _begin_play(self) -> None:
        for hand in self.hands:
            hand.sort(key=DECK.index)
        self.leader = next(seat for seat in SEATS if "2c" in self.hands[seat])

    def _expect(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise RuleError(f"the game is waiting for {self.phase.value}")


def _winning(trick: Sequence[str]) -> str:
    return max((card for card in trick if card[1] == trick[0][1]), key=_rank)


def _danger(card: str, hand: Sequence[str], queen_at_large: bool) -> float:
    """How glad a player would be to be rid of a card."""
    if card[1] == "s" and queen_at_large:
        # Low spades are what keep the queen off.
        return 30 - _rank(card) if _rank(card) >= _rank("Qs") else _rank(card) - 10
    length = sum(other[1] == card[1] for other in hand)
    return _rank(card) + 2 * (card[1] == "h") - 0.7 * length


def computer_pass(hand: Sequence[str]) -> list[str]:
    """The three cards that a computer passes."""
    return sorted(hand, key=lambda card: _danger(card, hand, True))[-3:]


def computer_card(game: Game) -> str:
    """The card that a computer plays, from its own hand and what has been played alone."""
    legal, hand, trick = game.legal(), game.hands[game.player], game.trick
    at_large = not any("Qs" in pile for pile in game.taken)
    risky = ("Qs", "Ks", "As") if at_large else ()
    if not trick:
        return min(legal, key=lambda card: (card in risky, _rank(card)))
    if legal[0][1] != trick[0][1]:
        return max(legal, key=lambda card: _danger(card, hand, at_large))
    under = [card for card in legal if _rank(card) < _rank(_winning(trick))]
    if "Qs" in under:
        return "Qs"
    harmless = not points(trick) and (len(trick) == 3 or not any(game.taken))
    if harmless or (len(trick) == 3 and not under):
        return max(legal, key=lambda card: (card != "Qs", _rank(card)))
    return max(under, key=_rank) if under else min(legal, key=lambda c: (c == "Qs", _rank(c)))
