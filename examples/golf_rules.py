"""The rules of six-card Golf, and a computer player. Nothing here draws or keeps time.

A hand is six slots, in two rows of three, so slots 0 and 3 make a column.
"""

from __future__ import annotations

import enum
import random
from collections import Counter
from collections.abc import Sequence

from cardfx import Face, standard_deck

ROUNDS = 9
COLUMNS = ((0, 3), (1, 4), (2, 5))
SLOTS = range(6)
POINTS = dict(zip("A23456789TJQK", (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0), strict=True))


class RuleError(ValueError):
    """A play that the rules forbid. Nothing has changed."""


class Phase(enum.Enum):
    """What a round is waiting for."""

    OPENING = "everyone to turn two cards up"
    DRAW = "a draw"
    SWAP_OR_DISCARD = "a swap or a discard"
    SWAP = "a swap"
    OVER = "nothing more"


def points(face: Face) -> int:
    """What one card counts."""
    return POINTS[str(face.rank)]


def is_pair(one: Face | None, other: Face | None) -> bool:
    """Whether two cards are both known and of one rank."""
    return one is not None and other is not None and one.rank == other.rank


def score(hand: Sequence[Face | None]) -> int:
    """What the known cards of a hand count. A pair in a column counts nothing."""
    columns = [(hand[top], hand[bottom]) for top, bottom in COLUMNS]
    return sum(points(face) for two in columns if not is_pair(*two) for face in two if face)


def new_pairs(hand: Sequence[Face | None], changed: Sequence[int]) -> list[tuple[int, int]]:
    """The columns that have become pairs by a change to some slots."""
    touched = [(top, bottom) for top, bottom in COLUMNS if top in changed or bottom in changed]
    return [(top, bottom) for top, bottom in touched if is_pair(hand[top], hand[bottom])]


class Round:
    """One deal, from the shuffle to the last turn. Each play returns the face that it shows."""

    def __init__(self, players: int, shuffler: random.Random, first: int = 0) -> None:
        self._shuffler = shuffler
        self.deck = shuffler.sample(standard_deck(), 52)
        self.hands = [[self.deck.pop() for _ in SLOTS] for _ in range(players)]
        self.face_up = [[False for _ in SLOTS] for _ in range(players)]
        self.discard = [self.deck.pop()]
        self.held: Face | None = None
        self.phase = Phase.OPENING
        self.player = first
        """Whose turn it is, once the opening is over."""
        self.turns = 0
        self.closer: int | None = None
        """The first player to have six cards up. The others then get one more turn."""

    def showing(self, player: int) -> list[Face | None]:
        """A hand as everyone sees it, with None for a card that is face down."""
        sides = zip(self.hands[player], self.face_up[player], strict=True)
        return [face if up else None for face, up in sides]

    def hidden(self, player: int) -> list[int]:
        """The slots of a hand that are face down."""
        return [slot for slot in SLOTS if not self.face_up[player][slot]]

    def to_turn_up(self, player: int) -> int:
        """How many of their two opening cards a player has yet to turn."""
        return max(2 - sum(self.face_up[player]), 0)

    def turn_up(self, player: int, slot: int) -> Face:
        """Turn one of a player's two opening cards. Players do so in any order."""
        self._expect(Phase.OPENING)
        if not self.to_turn_up(player) or slot not in self.hidden(player):
            raise RuleError("each player turns up two face-down cards, and no more")
        self.face_up[player][slot] = True
        if not any(map(self.to_turn_up, range(len(self.hands)))):
            self.phase = Phase.DRAW
        return self.hands[player][slot]

    def draw_from_deck(self) -> Face:
        """Draw a card, to swap or to discard."""
        self._expect(Phase.DRAW)
        self.held, self.phase = self.deck.pop(), Phase.SWAP_OR_DISCARD
        return self.held

    def draw_from_discard(self) -> Face:
        """Take the top discard, which must then be swapped."""
        self._expect(Phase.DRAW)
        self.held, self.phase = self.discard.pop(), Phase.SWAP
        return self.held

    def swap(self, slot: int) -> Face:
        """Put the held card face up in a slot, and discard the card that was there."""
        self._expect(Phase.SWAP, Phase.SWAP_OR_DISCARD)
        if slot not in SLOTS:
            raise RuleError(f"a hand has slots 0 to 5, not {slot}")
        assert self.held
        hand = self.hands[self.player]
        old, hand[slot] = hand[slot], self.held
        self.face_up[self.player][slot] = True
        return self._end_turn(old)

    def discard_held(self) -> Face:
        """Throw away a card drawn from the deck."""
        self._expect(Phase.SWAP_OR_DISCARD)
        assert self.held
        return self._end_turn(self.held)

    def _end_turn(self, discarded: Face) -> Face:
        self.discard.append(discarded)
        if self.closer is None and not self.hidden(self.player):
            self.closer = self.player
        self.held, self.turns = None, self.turns + 1
        self.player = (self.player + 1) % len(self.hands)
        self.phase = Phase.OVER if self.player == self.closer else Phase.DRAW
        if not self.deck and self.phase is Phase.DRAW:
            *rest, top = self.discard
            self.deck, self.discard = self._shuffler.sample(rest, len(rest)), [top]
        return discarded

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise RuleError(f"the round is waiting for {self.phase.value}")


class Game:
    """Nine rounds, with the lead passing to the left. The lowest total wins."""

    def __init__(self, players: int, shuffler: random.Random) -> None:
        if players not in (2, 3, 4):
            raise RuleError(f"Golf is for two to four players, not {players}")
        self.players = range(players)
        self._shuffler = shuffler
        self._rounds = [Round(players, shuffler)]

    @property
    def round(self) -> Round:
        """The round in play, or the one that has just ended."""
        return self._rounds[-1]

    @property
    def number(self) -> int:
        """The number of that round, from 1."""
        return len(self._rounds)

    @property
    def sheet(self) -> list[list[int]]:
        """Each player's score, for each finished round."""
        return [list(map(score, each.hands)) for each in self._rounds if each.phase is Phase.OVER]

    @property
    def totals(self) -> list[int]:
        """Each player's score so far."""
        return [sum(scores[player] for scores in self.sheet) for player in self.players]

    @property
    def over(self) -> bool:
        """Whether the last round has ended."""
        return self.number == ROUNDS and self.round.phase is Phase.OVER

    def next_round(self) -> None:
        """Deal again."""
        if self.over or self.round.phase is not Phase.OVER:
            raise RuleError("the game is over" if self.over else "this round is still in play")
        players = len(self.players)
        self._rounds.append(Round(players, self._shuffler, first=self.number % players))


def lowest(scores: Sequence[int]) -> list[int]:
    """The players who share the best score."""
    return [player for player, each in enumerate(scores) if each == min(scores)]


def opening_slots(chooser: random.Random) -> list[int]:
    """The two cards that a computer turns up: in different columns, for two chances at a pair."""
    return [chooser.choice(column) for column in chooser.sample(COLUMNS, 2)]


class Computer:
    """Weighs up one turn, from no more than everyone at the table can see."""

    def __init__(self, round: Round) -> None:
        hands = [round.showing(player) for player in range(len(round.hands))]
        seen = {round.held, *round.discard, *(face for hand in hands for face in hand)}
        self._unseen = [face for face in standard_deck() if face not in seen]
        self._average = sum(map(points, self._unseen)) / len(self._unseen)
        self._round, self._hand = round, hands.pop(round.player)
        self._best_rival = min(map(self._expected, hands))
        # It grows keener to turn cards up as a round drags on, so that every round ends.
        self._hurry = 0.02 * (round.turns / len(round.hands)) ** 2

    def wants_discard(self) -> bool:
        """Whether the top discard is worth more than an average draw from the deck."""
        counts = Counter(face.rank for face in self._unseen)
        one_of_each = {face.rank: face for face in self._unseen}.values()
        gamble = sum(counts[face.rank] * max(self._best(face)[0], 0) for face in one_of_each)
        return self._best(self._round.discard[-1])[0] > gamble / len(self._unseen)

    def slot(self) -> int | None:
        """Where to put the held card, or None to discard it."""
        assert self._round.held
        gain, slot = self._best(self._round.held)
        return slot if gain > 0 or self._round.phase is Phase.SWAP else None

    def _best(self, face: Face) -> tuple[float, int]:
        now = self._expected(self._hand)
        return max((now - self._cost(face, slot), slot) for slot in SLOTS)

    def _cost(self, face: Face, slot: int) -> float:
        hand = [*self._hand[:slot], face, *self._hand[slot + 1 :]]
        cost = self._expected(hand)
        if self._hand[slot] is not None or self._round.closer is not None:
            return cost
        if all(hand):
            # Ending the round is for whoever is ahead.
            cost += -2 if cost < self._best_rival else 4
        return cost - self._hurry

    def _expected(self, hand: Sequence[Face | None]) -> float:
        return score(hand) + self._average * sum(face is None for face in hand)


# The game in words. `names` are the players', and player 0 is "You".


def signed(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def advice(round: Round, names: Sequence[str]) -> tuple[str, str]:
    """A headline and a line under it, for the player whose turn it is."""
    if round.phase is Phase.SWAP:
        return "Swap it in", "Click the card that it should replace."
    if round.phase is Phase.SWAP_OR_DISCARD:
        return "Keep it?", "Click one of your cards to swap it in, or discard it."
    draw = "Draw from the deck, or take the top discard."
    if round.closer is None:
        return "Your turn", draw
    return "Your last turn", f"{names[round.closer]} has all six cards up. {draw}"


def warning(round: Round, names: Sequence[str]) -> str:
    """How near the round is to its end."""
    if round.closer is None:
        return "The round ends a turn after someone has all six cards up."
    who = f"{names[round.closer]} has" if round.closer else "You have"
    return f"{who} all six cards up, so the others get one last turn."


def verdict(game: Game, names: Sequence[str]) -> tuple[str, str]:
    """A headline and a line under it, for a round or a game that has just ended."""
    scores = game.totals if game.over else game.sheet[-1]
    what = "the game" if game.over else f"round {game.number}"
    best = signed(min(scores))
    *others, last = (names[player] for player in lowest(scores))
    if others:
        return f"A tie for {what}", f"{', '.join(others)} and {last} each have {best}."
    headline = f"You win {what}!" if last == "You" else f"{last} wins {what}"
    return headline, f"The lowest {'total' if game.over else 'score'} is {best}."


def standings(game: Game, names: Sequence[str]) -> str:
    """Each player's total, in a line."""
    totals = (f"{name}\N{NO-BREAK SPACE}{signed(game.totals[i])}" for i, name in enumerate(names))
    return "   ".join(totals) if game.sheet else "The lowest total wins"


def score_card(game: Game, names: Sequence[str]) -> list[list[str]]:
    """A row of headings, and one for each player, with a dot for each round to come."""
    rows = [["Round", *map(str, range(1, ROUNDS + 1)), "Total"]]
    for player, name in enumerate(names):
        played = [signed(scores[player]) for scores in game.sheet]
        rows.append([name, *played, *"·" * (ROUNDS - len(played)), signed(game.totals[player])])
    return rows
