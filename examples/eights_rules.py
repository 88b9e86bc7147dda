"""The rules of Crazy Eights, played on the server's table, and a computer player.

Match the top card's suit or rank, or play an eight and name a suit. Or else draw one card, and then
play or pass. The first to go out scores the cards that the others hold.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cardfx import Card, Face, Table, World, standard_deck

GOAL = 100
SUITS = {"s": "♠ Spades", "h": "♥ Hearts", "c": "♣ Clubs", "d": "♦ Diamonds"}
EIGHTS = ("8s", "8h", "8c", "8d")
ORDER = [rank + suit for suit in "shcd" for rank in "23456789TJQKA"]
POINTS = dict(zip("A23456789TJQK", (1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10), strict=True))


class RuleError(ValueError):
    """A move that the rules forbid. Nothing has changed."""


class Game:
    """Rounds of Crazy Eights, until one seat has `goal` points."""

    def __init__(self, players: int, seed: int | None = None, goal: int = GOAL) -> None:
        self.table = Table(World(), hands=players, seed=seed, shoe=False)
        self.table.deck.fill(standard_deck())
        self.goal = goal
        self.rounds: list[list[int]] = []
        """What each seat has scored in each round."""
        self.turn: int | None = None
        """The seat to move; None between rounds."""
        self.suit = "s"
        """The suit to follow."""
        self.has_drawn = False

    @property
    def totals(self) -> list[int]:
        seats = range(len(self.table.hands))
        return [sum(scores[seat] for scores in self.rounds) for seat in seats]

    @property
    def over(self) -> bool:
        return max(self.totals) >= self.goal

    def gather(self) -> None:
        """Put every card back in the deck. After the last round, this starts a new game."""
        if self.over:
            self.rounds = []
        self.table.collect()
        self.table.shuffle()

    def deal(self) -> None:
        table = self.table
        table.deal(7 if len(table.hands) == 2 else 5, face_up=True)
        table.deck_to_discard()
        self.suit = suit_of(face_of(table.discard[-1]))
        self._give_turn(len(self.rounds) % len(table.hands))

    def moves(self, seat: int) -> list[str]:
        """What a seat may do now: the faces that it may play, and then "draw" or "pass"."""
        if seat != self.turn:
            return []
        table = self.table
        ranks = ("8", face_of(table.discard[-1]).rank)
        held = [face_of(card) for card in table.hands[seat]]
        playable = [face.name for face in held if face.rank in ranks or face.suit == self.suit]
        can_draw = not self.has_drawn and len(table.deck) + len(table.discard) > 1
        return [*playable, "draw" if can_draw else "pass"]

    def play(self, seat: int, move: str, suit: str | None = None) -> None:
        """Make one of a seat's `moves`. An eight needs a `suit`."""
        if move not in self.moves(seat):
            raise RuleError("that is not one of your moves")
        if move in EIGHTS and suit not in SUITS:
            raise RuleError("an eight needs a suit")
        if move == "draw":
            self._draw(seat)
        elif move == "pass":
            self._give_turn(seat + 1)
        else:
            self._put_down(seat, Face(move), suit)

    def _draw(self, seat: int) -> None:
        table = self.table
        if len(table.deck) == 0:
            table.move(table.discard[:-1], table.deck, face_up=False)
            table.shuffle()
        table.deal(1, to=table.hands[seat], face_up=True)
        self.has_drawn = True

    def _put_down(self, seat: int, face: Face, suit: str | None) -> None:
        table, hand = self.table, self.table.hands[seat]
        table.move([card for card in hand if card.face == face], table.discard, face_up=True)
        self.suit = suit if suit and face.rank == "8" else suit_of(face)
        if len(hand) > 0:
            self._give_turn(seat + 1)
            return
        left = [card for other in table.hands for card in other]
        table.reveal(left)
        won = sum(points(face_of(card)) for card in left)
        self.rounds.append([won if other is hand else 0 for other in table.hands])
        self.turn = None

    def _give_turn(self, seat: int) -> None:
        self.turn, self.has_drawn = seat % len(self.table.hands), False


def face_of(card: Card) -> Face:
    assert card.face is not None
    return card.face


def suit_of(face: Face) -> str:
    return str(face.suit)


def points(face: Face) -> int:
    return POINTS[str(face.rank)]


def in_order(hand: Sequence[Card]) -> list[Card]:
    return sorted(hand, key=lambda card: ORDER.index(str(card.face)))


def best_move(moves: Sequence[str]) -> str:
    """Shed the dearest card, but keep an eight until nothing else will do."""
    *playable, otherwise = moves
    plain = [move for move in playable if move not in EIGHTS]
    return max(plain or playable, key=lambda move: points(Face(move)), default=otherwise)


def best_suit(hand: Sequence[Card]) -> str:
    """The suit that a hand is longest in, not counting its eights."""
    lengths = Counter(face.suit for face in map(face_of, hand) if face.rank != "8")
    return max(SUITS, key=lambda suit: lengths[suit])
