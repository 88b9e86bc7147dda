import random

import pytest

from cardfx import Face, standard_deck
from cardfx.examples.klondike_rules import (
    COLUMNS,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Move,
    Position,
    solution,
    suggestion,
    winnable_deck,
)

HOME, A, B, C = FOUNDATIONS[0], *COLUMNS[:3]


def faces(text):
    return tuple(map(Face, text.split()))


def position(piles, buried="", **fields):
    piles = tuple(faces(piles.get(pile, "")) for pile in range(13))
    return Position(piles=piles, buried=frozenset(faces(buried)), **fields)


def test_the_deal_is_a_staircase_with_its_tops_showing():
    deck = standard_deck()
    start = Position.deal(deck)
    assert [len(pile) for pile in start.piles] == [24, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7]
    assert [start.piles[column][0] for column in COLUMNS] == deck[:-8:-1]
    assert set(filter(start.shows, deck)) == {start.piles[column][-1] for column in COLUMNS}


@pytest.mark.parametrize(
    ("piles", "move", "allowed"),
    [
        ({A: "8h", B: "9s"}, Move(A, B), True),
        ({A: "8h", B: "9d"}, Move(A, B), False),
        ({A: "8h", B: "Ts"}, Move(A, B), False),
        ({A: "Kh", B: "As"}, Move(A, B), False),
        ({A: "8h 7c", B: "9s"}, Move(A, B, 2), True),
        ({A: "8h 7c", B: "9s"}, Move(A, B, 3), False),
        ({A: "2d 8h", B: "3s"}, Move(A, B, 2), False),  # the two is face down
        ({A: "Kh Qs"}, Move(A, B, 2), True),
        ({A: "Qs"}, Move(A, B), False),
        ({A: "Ah"}, Move(A, HOME), True),
        ({A: "2h"}, Move(A, HOME), False),
        ({A: "2h", HOME: "Ah"}, Move(A, HOME), True),
        ({A: "2h", HOME: "Ad"}, Move(A, HOME), False),
        ({A: "2h As", HOME: "Ah"}, Move(A, HOME, 2), False),
        ({A: "3s", HOME: "Ah 2h"}, Move(HOME, A), True),
        ({WASTE: "8h 7c", B: "9s"}, Move(WASTE, B, 2), False),
        ({WASTE: "9s", A: "8h"}, Move(A, WASTE), False),
        ({STOCK: "Ah"}, Move(STOCK, HOME), False),
        ({STOCK: "Ah", WASTE: "5c"}, Move(WASTE, STOCK), False),
        ({}, Move(WASTE, STOCK, 0), False),
    ],
)
def test_what_is_allowed(piles, move, allowed):
    assert position(piles, buried="2d").allows(move) is allowed


def test_a_move_against_the_rules_is_an_error():
    with pytest.raises(ValueError, match="against the rules"):
        position({A: "Qs"}).after(Move(A, B))


def test_drawing_three_shows_every_third_card_and_a_redeal_keeps_the_order():
    now = start = position({STOCK: "2c 3c 4c 5c 6c 7c 8c"}, draw=3)
    tops = []
    while now.piles[STOCK]:
        now = now.after(now.turn)
        tops.append(now.piles[WASTE][-1])
    assert tops == ["6c", "3c", "2c"]
    assert now.after(now.turn).piles == start.piles


@pytest.mark.parametrize(
    ("piles", "move", "points"),
    [
        ({WASTE: "8h", B: "9s"}, Move(WASTE, B), 5),
        ({WASTE: "Ah"}, Move(WASTE, HOME), 10),
        ({A: "2d Ah"}, Move(A, HOME), 15),
        ({A: "8h", B: "9s"}, Move(A, B), 0),
        ({A: "3s", HOME: "Ah 2h"}, Move(HOME, A), -15),
        ({HOME: "Ah"}, Move(HOME, HOME + 1), 0),
        ({WASTE: "8h"}, Move(WASTE, STOCK), -18),  # 20, but never below 0
    ],
)
def test_points(piles, move, points):
    after = position(piles, buried="2d", score=18).after(move)
    assert (after.score, after.moves) == (18 + points, 1)


def test_a_card_goes_to_a_foundation_before_a_column():
    now = position({A: "2h", B: "3s", C: "2d", HOME: "Ah"})
    assert [now.place_for(pile) for pile in (A, B, C)] == [Move(A, HOME), None, Move(C, B)]


def test_the_stock_is_suggested_only_if_it_will_turn_up_something():
    piles = {STOCK: "5c Ah 9d", A: "Kh"}
    assert suggestion(position(piles)) == Move(STOCK, WASTE, 1)
    assert suggestion(position(piles, draw=3)) is None
    assert solution(position(piles, draw=3)) is None


@pytest.mark.parametrize("draw", [1, 3])
def test_following_the_suggestions_wins_every_deal(draw):
    now = Position.deal(winnable_deck(random.Random(draw), draw), draw)
    while move := suggestion(now):
        now = now.after(move)
    assert now.won
    assert sorted(str(face) for pile in now.piles for face in pile) == sorted(
        map(str, standard_deck())
    )
