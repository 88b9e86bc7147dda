"""The rules of the shelf: a poker hand scores chips times mult, and charms add to both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import attrs

from cardfx import Face, standard_deck

HAND_SIZE, MOST_PLAYED = 8, 5


class Bonus(NamedTuple):
    """What a card or a charm adds to the chips and the multiplier, and multiplies that by."""

    chips: int = 0
    mult: int = 0
    times: int = 1


class Hand(NamedTuple):
    """A kind of poker hand, what it starts with, and the cards that make it."""

    name: str
    chips: int
    mult: int
    scoring: list[Face]


@attrs.frozen
class Charm:
    """A card on the shelf, which pays for each scoring card or once for the hand."""

    name: str
    text: str
    finish: str | None = None
    each: Callable[[Face], Bonus | None] = lambda face: None
    once: Callable[[Hand, int], Bonus | None] = lambda hand, counter: None
    counter: int = 0
    """The number that it starts with. One that counts down is spent at 0."""
    step: int = 0
    """What each hand adds to the counter."""


CHARMS = (
    Charm(
        "The Sun",
        "+3 mult for each red card that scores.",
        "foil",
        each=lambda face: Bonus(mult=3) if face.is_red else None,
    ),
    Charm(
        "The Moon",
        "+20 chips for each black card that scores.",
        "negative",
        each=lambda face: None if face.is_red else Bonus(chips=20),
    ),
    Charm(
        "The Spire",
        "+2 mult for each of its floors. It gains a floor with every hand.",
        "stardust",
        once=lambda hand, floors: Bonus(mult=2 * floors),
        counter=3,
        step=1,
    ),
    Charm(
        "The Moth",
        "+15 chips for each card that scores.",
        "holographic",
        once=lambda hand, _: Bonus(chips=15 * len(hand.scoring)),
    ),
    Charm(
        "The Peacock",
        "×2 mult if a jack, queen, king or ace scores. Order matters: drag it to the right.",
        "polychrome",
        once=lambda hand, _: Bonus(times=2) if max(map(height, hand.scoring)) > 10 else None,
    ),
    Charm(
        "The Hourglass",
        "×3 mult, until its sand runs out and it burns away.",
        "stardust",
        once=lambda hand, _: Bonus(times=3),
        counter=2,
        step=-1,
    ),
)


class Beat(NamedTuple):
    """One step of a scoring run: who pays what, and the totals after it."""

    payer: Face | Charm
    bonus: Bonus
    chips: int
    mult: int


def height(face: Face) -> int:
    """From 2 to 14: aces are high."""
    return 14 if face.rank == "A" else face.number or 0


def judge(faces: Sequence[Face]) -> Hand:
    """The poker hand that one to five cards make."""
    counts = Counter(map(height, faces))
    shape = sorted((count for count in counts.values() if count > 1), reverse=True)
    flush = len(faces) == 5 and len({face.suit for face in faces}) == 1
    straight = len(counts) == 5 and (
        max(counts) - min(counts) == 4 or set(counts) == {14, 2, 3, 4, 5}
    )
    whole, matched = list(faces), [face for face in faces if counts[height(face)] > 1]
    kinds = [
        (straight and flush, Hand("Straight flush", 120, 9, whole)),
        (shape == [4], Hand("Four of a kind", 80, 7, matched)),
        (shape == [3, 2], Hand("Full house", 50, 5, whole)),
        (flush, Hand("Flush", 45, 4, whole)),
        (straight, Hand("Straight", 40, 4, whole)),
        (shape == [3], Hand("Three of a kind", 30, 3, matched)),
        (shape == [2, 2], Hand("Two pair", 25, 2, matched)),
        (shape == [2], Hand("Pair", 15, 2, matched)),
        (True, Hand("High card", 5, 1, [max(faces, key=height)])),
    ]
    return next(hand for made, hand in kinds if made)


def best_play(faces: Sequence[Face]) -> list[Face]:
    """The five cards of a hand that make the most."""

    def worth(five: Sequence[Face]) -> tuple[int, int]:
        hand = judge(five)
        return hand.chips, sum(map(height, hand.scoring))

    return list(max(combinations(faces, MOST_PLAYED), key=worth))


def lucky_deck(random: Random) -> list[Face]:
    """A shuffled deck, top card last, whose first hand has five cards that all score."""
    while True:
        deck = random.sample(standard_deck(), 52)
        if len(judge(best_play(deck[-HAND_SIZE:])).scoring) == MOST_PLAYED:
            return deck


def scoring_run(hand: Hand, shelf: dict[Charm, int]) -> Iterator[Beat]:
    """The cards pay from left to right, then the charms. `shelf` has each charm's counter."""
    payments: list[tuple[Face | Charm, Bonus | None]] = []
    for face in hand.scoring:
        payments.append((face, Bonus(chips=height(face))))
        payments += [(charm, charm.each(face)) for charm in shelf]
    payments += [(charm, charm.once(hand, counter)) for charm, counter in shelf.items()]
    chips, mult = hand.chips, hand.mult
    for payer, bonus in payments:
        if bonus is not None:
            chips, mult = chips + bonus.chips, (mult + bonus.mult) * bonus.times
            yield Beat(payer, bonus, chips, mult)
