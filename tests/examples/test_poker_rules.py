from collections import Counter
from itertools import combinations_with_replacement, pairwise

import pytest

from cardfx.examples.poker_rules import Category, best_hand, winners


def hand(text):
    return best_hand(text.split())


LADDER = [
    ("7s 5h 4d 3c 2s", "Seven high"),
    ("As Kh Qd Jc 9s", "Ace high"),
    ("6s 6h 4d 3c 2s", "Pair of sixes"),
    ("6s 6h 5d 3c 2s", "Pair of sixes"),
    ("Qs Qh Jd Jc As", "Two pair, queens and jacks"),
    ("Ks Kh 2d 2c 3s", "Two pair, kings and twos"),
    ("2s 2h 2d 4c 3s", "Three twos"),
    ("As 2h 3d 4c 5s", "Straight, five high"),
    ("6s 2h 3d 4c 5s", "Straight, six high"),
    ("As Kh Qd Jc Ts", "Straight, ace high"),
    ("7s 5s 4s 3s 2s", "Flush, seven high"),
    ("2s 2h 2d Ac As", "Full house, twos over aces"),
    ("3s 3h 3d 2c 2s", "Full house, threes over twos"),
    ("9s 9h 9d 9c 2s", "Four nines"),
    ("Ah 2h 3h 4h 5h", "Straight flush, five high"),
    ("Ah Kh Qh Jh Th", "Royal flush"),
]


def test_hands_are_named_and_ordered():
    assert [str(hand(cards)) for cards, _ in LADDER] == [name for _, name in LADDER]
    assert all(hand(low) < hand(high) for (low, _), (high, _) in pairwise(LADDER))


def test_there_are_7462_different_hands():
    hands = set()
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        if len(set(ranks)) > 1:
            hands.add(best_hand(map("".join, zip(ranks, "shdcs", strict=True))))
        if len(set(ranks)) == 5:
            hands.add(best_hand(rank + "s" for rank in ranks))
    counts = Counter(each.category for each in hands)
    assert [counts[kind] for kind in Category] == [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ("As Ah Ks Kh Qs Qh 2d", "A A K K Q"),
        ("9s 9h 9d 4s 4h 4d Ac", "9 9 9 4 4"),
        ("2h 5h 9h Jh Kh Ts Qd", "2 5 9 J K"),
        ("As Kd", "A K"),
    ],
)
def test_the_best_five_are_picked(cards, best):
    assert [face.rank for face in hand(cards).faces] == best.split()


def test_a_straight_does_not_go_round_the_corner():
    assert hand("Qs Kh Ad 2c 3s").category is Category.HIGH_CARD


def test_a_sixth_card_does_not_break_a_tie():
    board = " As Ah Kd Qc 9s"
    assert winners([hand(hole + board) for hole in ("8d 2c", "4d 3c")]) == [0, 1]
    assert winners([hand(hole + board) for hole in ("8d 2c", "Td 3c", "Th 4c")]) == [1, 2]


@pytest.mark.parametrize("cards", ["", "As As", "As RJ", "As fireball"])
def test_what_is_no_hand_is_refused(cards):
    with pytest.raises(ValueError, match="card"):
        hand(cards)
