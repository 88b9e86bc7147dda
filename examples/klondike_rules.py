"""The rules of Klondike. They know faces and piles, and nothing of how a table looks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import attrs

from cardfx import Face, standard_deck

STOCK, WASTE = 0, 1
FOUNDATIONS, COLUMNS = range(2, 6), range(6, 13)
DEALING_ORDER = [column for row in range(7) for column in COLUMNS[row:]]
"""The column that each of the first 28 cards goes to."""

Pile = tuple[Face, ...]


class Move(NamedTuple):
    """The top `size` cards of one pile go to another."""

    source: int
    target: int
    size: int = 1


@attrs.frozen(kw_only=True)
class Position:
    """One moment of a game. Moves give new positions."""

    piles: tuple[Pile, ...]
    """The stock, the waste, four foundations and seven columns, each with its top card last."""
    buried: frozenset[Face] = frozenset()
    """The cards that lie face down in the columns."""
    draw: int = 1
    """How many cards the stock turns at a time."""
    score: int = 0
    moves: int = 0

    @classmethod
    def deal(cls, deck: Sequence[Face], draw: int = 1) -> Position:
        """The opening position, from a deck whose top card is last."""
        piles = [list(deck), *([] for _ in range(12))]
        for column in DEALING_ORDER:
            piles[column].append(piles[STOCK].pop())
        buried = frozenset(face for column in COLUMNS for face in piles[column][:-1])
        return cls(piles=tuple(map(tuple, piles)), buried=buried, draw=draw)

    @property
    def won(self) -> bool:
        return all(len(self.piles[pile]) == 13 for pile in FOUNDATIONS)

    @property
    def turn(self) -> Move:
        """What a click on the stock does: draw, or turn the waste over once it has run out."""
        if stock := self.piles[STOCK]:
            return Move(STOCK, WASTE, min(self.draw, len(stock)))
        return Move(WASTE, STOCK, len(self.piles[WASTE]))

    def shows(self, face: Face) -> bool:
        """Whether a card is face up."""
        return face not in self.buried and face not in self.piles[STOCK]

    def can_lift(self, source: int, size: int) -> bool:
        """Whether the top `size` cards of a pile may be picked up."""
        pile = self.piles[source]
        if source == STOCK or not 0 < size <= len(pile):
            return False
        return pile[-size] not in self.buried if source in COLUMNS else size == 1

    def allows(self, move: Move) -> bool:
        source, target, size = move
        if STOCK in (source, target):
            return size > 0 and move == self.turn
        if target in (source, WASTE) or not self.can_lift(source, size):
            return False
        face, pile = self.piles[source][-size], self.piles[target]
        if target in FOUNDATIONS:
            same_suit = not pile or pile[-1].suit == face.suit
            return size == 1 and same_suit and face.number == len(pile) + 1
        if not pile:
            return face.rank == "K"
        return face.is_red != pile[-1].is_red and (face.number or 0) + 1 == pile[-1].number

    def after(self, move: Move) -> Position:
        """The position that a move leads to. A card that it uncovers is turned up."""
        if not self.allows(move):
            raise ValueError(f"{move} is against the rules; ask allows() first")
        source, target, size = move
        piles = list(self.piles)
        piles[source], run = piles[source][:-size], piles[source][-size:]
        piles[target] += run[::-1] if STOCK in (source, target) else run
        uncovered = self.buried.intersection(piles[source][-1:])
        return attrs.evolve(
            self,
            piles=tuple(piles),
            buried=self.buried - uncovered,
            score=max(self.score + self._points(move) + 5 * len(uncovered), 0),
            moves=self.moves + 1,
        )

    def place_for(self, source: int, size: int = 1) -> Move | None:
        """Where the top cards of a pile would best go: a foundation, or else a column."""
        return next(self._moves_from(source, size), None)

    def legal_moves(self) -> Iterator[Move]:
        """Every move but turning the stock. A card's best move comes before its others."""
        for source, pile in enumerate(self.piles):
            for size in range(1, len(pile) + 1):
                yield from self._moves_from(source, size)

    def _moves_from(self, source: int, size: int) -> Iterator[Move]:
        if self.can_lift(source, size):
            targets = COLUMNS if source in FOUNDATIONS else (*FOUNDATIONS, *COLUMNS)
            yield from filter(self.allows, (Move(source, pile, size) for pile in targets))

    def _points(self, move: Move) -> int:
        if move.target == STOCK:
            return -20
        if move.source in FOUNDATIONS:
            return -15 if move.target in COLUMNS else 0
        return 10 if move.target in FOUNDATIONS else 5 if move.source == WASTE else 0


def suggestion(position: Position) -> Move | None:
    """A move that gets the game further, or leads to one; None if there is none to be seen."""
    if move := next(_advances(position), None):
        return move
    # Turning the stock is worth it only if a card that can be played will come up.
    ahead, seen = position, set()
    while ahead.allows(ahead.turn) and ahead.piles[WASTE] not in seen:
        seen.add(ahead.piles[WASTE])
        ahead = ahead.after(ahead.turn)
        if ahead.place_for(WASTE):
            return position.turn
    return None


def solution(position: Position) -> list[Move] | None:
    """The moves to a win, if always taking the first that gets further leads to one."""
    moves: list[Move] = []
    turns = 0
    while not position.won:
        # Turning the stock changes nothing in the columns, so then only the waste needs a look.
        move = position.place_for(WASTE) if turns else next(_advances(position), None)
        turns = 0 if move else turns + 1
        move = move or position.turn
        two_passes = 2 * (len(position.piles[STOCK] + position.piles[WASTE]) // position.draw + 2)
        if turns > two_passes or not position.allows(move):
            return None
        moves.append(move)
        position = position.after(move)
    return moves


def winnable_deck(random: Random, draw: int) -> list[Face]:
    """A shuffled deck that is known to come out."""
    while True:
        deck = random.sample(standard_deck(), 52)
        if solution(Position.deal(deck, draw)):
            return deck


def _advances(position: Position) -> Iterator[Move]:
    """The moves that cannot go round in a circle, best first."""
    piles = position.piles
    for source in (*COLUMNS, WASTE):
        if (move := position.place_for(source)) and move.target in FOUNDATIONS:
            yield move
    buried = {column: len(position.buried.intersection(piles[column])) for column in COLUMNS}
    for source in sorted(COLUMNS, key=lambda column: -buried[column]):
        move = position.place_for(source, len(piles[source]) - buried[source])
        if move and (buried[source] or piles[move.target]):
            yield move
    if move := position.place_for(WASTE):
        yield move
