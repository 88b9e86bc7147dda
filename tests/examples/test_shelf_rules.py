import pytest

from cardfx import Face
from cardfx.examples.shelf_rules import CHARMS, best_play, judge, scoring_run

SUN, MOON, SPIRE, MOTH, PEACOCK, HOURGLASS = CHARMS


def faces(text):
    return [Face(name) for name in text.split()]


@pytest.mark.parametrize(
    ("played", "name", "scoring"),
    [
        ("9h Th Jh Qh Kh", "Straight flush", None),
        ("7h 7s 2c 7d 7c", "Four of a kind", "7h 7s 7d 7c"),
        ("7h 7s 2c 2d 7c", "Full house", None),
        ("2s 5s 9s Js As", "Flush", None),
        ("Ts Jh Qd Kc As", "Straight", None),
        ("As 2h 3d 4c 5s", "Straight", None),
        ("Qs Kh Ad 2c 3s", "High card", "Ad"),
        ("2s 3s 4s 5s", "High card", "5s"),
        ("7h 7s 7d", "Three of a kind", None),
        ("7h 7s Ad 2c 2d", "Two pair", "7h 7s 2c 2d"),
        ("7h Kd 7s", "Pair", "7h 7s"),
    ],
)
def test_hands(played, name, scoring):
    hand = judge(faces(played))
    assert (hand.name, hand.scoring) == (name, faces(scoring or played))


def test_the_best_play_is_found():
    assert best_play(faces("As Ad Kh 9h 9c 7h 4h 2h")) == faces("Kh 9h 7h 4h 2h")


def test_cards_pay_in_turn_and_then_charms():
    shelf = {charm: charm.counter for charm in CHARMS}
    beats = scoring_run(judge(faces("Kh 2c Ks")), shelf)
    assert [(beat.payer, beat.chips, beat.mult) for beat in beats] == [
        ("Kh", 28, 2),
        (SUN, 28, 5),
        ("Ks", 41, 5),
        (MOON, 61, 5),
        (SPIRE, 61, 11),
        (MOTH, 91, 11),
        (PEACOCK, 91, 22),
        (HOURGLASS, 91, 66),
    ]


def test_the_order_of_the_shelf_matters():
    hand = judge(faces("Ah"))
    shelves = {SPIRE: 3, PEACOCK: 0}, {PEACOCK: 0, SPIRE: 3}
    assert [list(scoring_run(hand, shelf))[-1].mult for shelf in shelves] == [14, 8]
