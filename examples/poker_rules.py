"""How poker hands rank. Nothing here draws or moves a card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import combinations

import attrs

from cardfx import Face

_RANKS = "23456789TJQKA"
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_NAMES = dict(enumerate(_WORDS.split(), 2))
_WHEEL = (14, 5, 4, 3, 2)


class Category(IntEnum):
    """The kinds of hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


_BY_SHAPE = {
    (4,): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3,): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2,): Category.PAIR,
    (): Category.HIGH_CARD,
}


@attrs.frozen(order=True)
class Hand:
    """Up to five cards. The better hand is the greater, and equal hands split the pot."""

    category: Category
    ranks: tuple[int, ...]
    """What breaks a tie, weightiest first: from 2, to 14 for an ace."""
    faces: tuple[Face, ...] = attrs.field(eq=False, order=False)

    @property
    def kind(self) -> str:
        """Its short name, such as "Full house"."""
        if self.category is Category.STRAIGHT_FLUSH and self.ranks[0] == 14:
            return "Royal flush"
        return self.category.name.replace("_", " ").capitalize()

    def __str__(self) -> str:
        top = _NAMES[self.ranks[0]]
        first, *others = (_NAMES[rank] + ("es" if rank == 6 else "s") for rank in self.ranks)
        match self.category:
            case Category.HIGH_CARD:
                return f"{top.capitalize()} high"
            case Category.PAIR:
                return f"Pair of {first}"
            case Category.TWO_PAIR:
                return f"Two pair, {first} and {others[0]}"
            case Category.THREE_OF_A_KIND:
                return f"Three {first}"
            case Category.FULL_HOUSE:
                return f"Full house, {first} over {others[0]}"
            case Category.FOUR_OF_A_KIND:
                return f"Four {first}"
        return self.kind if self.kind == "Royal flush" else f"{self.kind}, {top} high"


def best_hand(faces: Iterable[Face | str | None]) -> Hand:
    """The best five of some cards, or all of them if there are fewer."""
    cards = [Face.parse(str(face)) for face in faces]
    if not cards or len(set(cards)) < len(cards) or any(card.is_joker for card in cards):
        raise ValueError(f"a poker hand is one or more different cards and no joker, not {cards}")
    return max(map(_rank, combinations(cards, min(len(cards), 5))))


def winners(hands: Sequence[Hand]) -> list[int]:
    """The seats that take the pot, or share it."""
    return [seat for seat, hand in enumerate(hands) if hand == max(hands)]


def _rank(faces: tuple[Face, ...]) -> Hand:
    counts = Counter(_RANKS.index(face.name[0]) + 2 for face in faces)
    ranks = tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))
    flush = len(faces) == 5 and len({face.suit for face in faces}) == 1
    if len(ranks) == 5 and (ranks[0] - ranks[4] == 4 or ranks == _WHEEL):
        high = 5 if ranks == _WHEEL else ranks[0]
        return Hand(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, (high,), faces)
    shape = tuple(counts[rank] for rank in ranks if counts[rank] > 1)
    return Hand(Category.FLUSH if flush else _BY_SHAPE[shape], ranks, faces)
