import json
import random

import pytest

from cardfx import Face
from cardfx.examples.hearts_rules import (
    DECK,
    SEATS,
    Game,
    Phase,
    RuleError,
    computer_card,
    computer_pass,
)


def step(game, choose=computer_card):
    match game.phase:
        case Phase.PASS:
            seat = game.passing.index([])
            game.choose(seat, computer_pass(game.hands[seat]))
        case Phase.PLAY:
            game.play(choose(game))
        case Phase.TAKE:
            game.take()
        case Phase.SCORED:
            game.next_round()


def position(hand, trick="", taken="2c 3c 4c 5c"):
    """Seat 0 is to play."""
    trick = trick.split()
    return Game(
        0,
        hands=[hand.split(), [], [], []],
        taken=[taken.split(), [], [], []],
        trick=trick,
        leader=-len(trick) % 4,
    )


@pytest.mark.parametrize(
    ("game", "legal"),
    [
        (position("2c Ac 3d", taken=""), "2c"),
        (position("3d Qs 4h", "2c", taken=""), "3d"),
        (position("Qs 4h", "2c", taken=""), "Qs 4h"),
        (position("3d 9d Qs", "Kd 2s"), "3d 9d"),
        (position("3d Qs 4h", "9c"), "3d Qs 4h"),
        (position("3d Qs 4h"), "3d Qs"),
        (position("4h 5h"), "4h 5h"),
        (position("3d 4h", taken="2c 3c 4c 9h"), "3d 4h"),
    ],
)
def test_legal_cards(game, legal):
    assert game.legal() == legal.split()


def test_the_highest_card_of_the_suit_led_takes_the_trick():
    game = position("Td 2s", "9d Ah Kd")
    game.play(Face.parse("10 of diamonds"))
    assert game.take() == game.player == 3
    assert game.taken[3] == ["9d", "Ah", "Kd", "Td"]


@pytest.mark.parametrize(("number", "receiver"), [(0, 1), (1, 3), (2, 2), (4, 1)])
def test_cards_pass_left_right_and_across(number, receiver):
    game = Game(7, number, scores=[[0] * 4] * number)
    passed = [hand[:3] for hand in game.hands]
    for seat in SEATS:
        assert game.phase is Phase.PASS
        game.choose(seat, passed[seat])
    for seat in SEATS:
        assert set(passed[seat]) <= set(game.hands[(seat + receiver) % 4])
        assert len(game.hands[seat]) == 13
    assert game.legal() == ["2c"]


def test_every_fourth_round_has_no_pass():
    assert Game(7, 3, scores=[[0] * 4] * 3).phase is Phase.PLAY


def test_shooting_the_moon_and_playing_on_from_a_tie():
    hands = [DECK[13 * seat :][:13] for seat in SEATS]
    game = Game(0, 1, hands, leader=0, scores=[[50, 24, 80, 60]])
    while game.phase is not Phase.SCORED:
        step(game)
    assert game.scores[1] == [0, 26, 26, 26]
    assert game.totals == [50, 50, 106, 86]


def test_a_forbidden_play_changes_nothing():
    game = Game(1)
    before, hand = game.to_dict(), game.hands[0]
    for mistake in (
        lambda: game.choose(0, hand[:2]),
        lambda: game.choose(0, [hand[0]] * 3),
        lambda: game.choose(1, hand[:3]),
        lambda: game.play("2c"),
        game.take,
        game.next_round,
    ):
        with pytest.raises(RuleError):
            mistake()
    assert game.to_dict() == before
    with pytest.raises(RuleError, match="choose from 3d"):
        position("3d 4h", "9d").play("4h")


@pytest.mark.parametrize("seed", range(3))
def test_a_game_saved_at_every_step_ends_as_one_that_never_was(seed):
    game, saved = Game(seed), Game(seed)
    while game.phase is not Phase.OVER:
        step(game)
        step(saved)
        saved = Game.from_dict(json.loads(json.dumps(saved.to_dict())))
    assert saved == game
    assert max(game.totals) >= 100
    assert {sum(row) for row in game.scores} <= {26, 78}


@pytest.mark.parametrize(
    "change", [{"trick": ["2c"]}, {"hands": 3}, {"leader": 9}, {"scores": [[1]]}, {"what": 1}]
)
def test_a_spoilt_save_is_refused(change):
    with pytest.raises(ValueError, match="saved game"):
        Game.from_dict(Game(0).to_dict() | change)


def test_a_computer_beats_random_play():
    rng, totals = random.Random(0), []
    for seed in range(6):
        game = Game(seed)
        while game.phase is not Phase.OVER:
            step(game, lambda g: rng.choice(g.legal()) if g.player else computer_card(g))
        totals.append(game.totals)
    ours, *theirs = map(sum, zip(*totals, strict=True))
    assert ours < 0.6 * min(theirs)


@pytest.mark.parametrize(
    ("hand", "trick", "taken", "reason"),
    [
        (["3d", "2c"], [], [], "The two of clubs leads"),
        (["3h", "4d"], [], ["2c"], "Hearts are not broken yet"),
        (["3d", "4c"], ["2c"], [], "Follow suit"),
        (["Qs", "4d"], ["2c"], [], "No points on the first trick"),
    ],
)
def test_why_not_names_the_rule_that_a_card_breaks(hand, trick, taken, reason):
    hands = [hand, [], [], []]
    game = Game(0, hands=hands, taken=[taken, [], [], []], trick=trick, leader=-len(trick) % 4)
    assert [game.why_not(card) for card in (*hand, "9s")] == [reason, None, None]
