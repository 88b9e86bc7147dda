import copy
import random
from collections import Counter

import pytest

from cardfx import Face, standard_deck
from cardfx.examples.golf_rules import (
    COLUMNS,
    Computer,
    Game,
    Phase,
    Round,
    RuleError,
    lowest,
    opening_slots,
    points,
    score,
)


def hand(text):
    return [None if name == "?" else Face(name) for name in text.split()]


def open_up(round):
    for player in range(len(round.hands)):
        round.turn_up(player, 0)
        round.turn_up(player, 1)
    return round


def opened(players=2, seed=1):
    return open_up(Round(players, random.Random(seed)))


def computer_turn(round):
    if Computer(round).wants_discard():
        round.draw_from_discard()
    else:
        round.draw_from_deck()
    slot = Computer(round).slot()
    return round.discard_held() if slot is None else round.swap(slot)


def idle_turn(round):
    round.draw_from_deck()
    round.discard_held()


def hasty_turn(round):
    round.draw_from_deck()
    round.swap(round.hidden(round.player)[0])


def all_cards(round):
    held = [round.held] if round.held else []
    return Counter([*round.deck, *round.discard, *held, *(f for h in round.hands for f in h)])


def state(round):
    return copy.deepcopy({k: v for k, v in vars(round).items() if k != "_shuffler"})


def test_card_values():
    spades = standard_deck()[:13]
    assert [points(face) for face in spades] == [1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0]


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        ("As 2s 3s Ks Qs Ts", 22),
        ("9s 4s 5s 9h 4h 5h", 0),
        ("9s 9h Ks As Ah Kh", 20),  # side by side is no pair
        ("Js Ks Kd Qs Kh Kc", 20),  # nor is an equal value
        ("2s Ks Kd 2h Kh Kc", 0),  # a pair of twos loses its minus
        ("7s ? 2d ? ? ?", 5),
    ],
)
def test_scoring(cards, total):
    assert score(hand(cards)) == total


def test_the_deal():
    round = Round(4, random.Random(1))
    assert [len(round.deck), len(round.discard)] == [27, 1]
    assert [round.showing(player) for player in range(4)] == [[None] * 6] * 4
    assert all_cards(round) == Counter(standard_deck())


def test_play_starts_once_everyone_has_turned_two():
    round = Round(2, random.Random(1))
    for player, slot in [(1, 5), (0, 0), (1, 2)]:
        assert round.turn_up(player, slot) == round.hands[player][slot]
        assert round.phase is Phase.OPENING
    for player, slot in [(1, 0), (0, 0), (0, 6)]:
        with pytest.raises(RuleError, match="two face-down"):
            round.turn_up(player, slot)
    round.turn_up(0, 3)
    assert (round.phase, round.player) == (Phase.DRAW, 0)


def test_a_swap_turns_the_slot_up_and_discards_its_card():
    round = opened()
    old, drawn = round.hands[0][4], round.draw_from_deck()
    assert round.swap(4) == old == round.discard[-1]
    assert (round.showing(0)[4], round.held, round.player) == (drawn, None, 1)


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (None, lambda round: round.swap(0)),
        (None, Round.discard_held),
        (None, lambda round: round.turn_up(0, 4)),
        (Round.draw_from_deck, Round.draw_from_deck),
        (Round.draw_from_deck, Round.draw_from_discard),
        (Round.draw_from_deck, lambda round: round.swap(-1)),
        (Round.draw_from_discard, Round.discard_held),
    ],
)
def test_a_forbidden_play_changes_nothing(first, then):
    round = opened()
    if first:
        first(round)
    before = state(round)
    with pytest.raises(RuleError):
        then(round)
    assert state(round) == before


def test_the_others_get_one_more_turn():
    round = opened(players=3)
    while round.closer is None:
        (hasty_turn if round.player == 1 else idle_turn)(round)
    last = []
    while round.phase is not Phase.OVER:
        last.append(round.player)
        idle_turn(round)
    assert (round.closer, last) == (1, [2, 0])


def test_a_second_player_going_out_does_not_extend_the_round():
    round = opened(players=3)
    while round.phase is not Phase.OVER:
        hasty_turn(round)
    assert (round.closer, round.turns) == (0, 12)


def test_an_empty_deck_is_refilled_from_under_the_top_discard():
    round = opened(players=4)
    for _ in range(26):
        idle_turn(round)
    buried, last = list(round.discard), round.deck[0]
    idle_turn(round)
    assert round.discard == [last]
    assert Counter(round.deck) == Counter(buried)
    assert round.deck != buried


@pytest.mark.parametrize("players", [2, 3, 4])
def test_computers_play_a_game_of_nine_rounds(players):
    game, leads = Game(players, random.Random(players)), []
    while True:
        round = open_up(game.round)
        leads.append(round.player)
        with pytest.raises(RuleError, match="still in play"):
            game.next_round()
        while round.phase is not Phase.OVER:
            computer_turn(round)
            assert all_cards(round) == Counter(standard_deck())
            assert round.turns < 25 * players
        assert game.sheet[-1] == [score(each) for each in round.hands]
        if game.over:
            break
        game.next_round()
    assert leads == [number % players for number in range(9)]
    assert game.totals == [sum(column) for column in zip(*game.sheet, strict=True)]
    with pytest.raises(RuleError, match="game is over"):
        game.next_round()


@pytest.mark.parametrize("players", [1, 5])
def test_two_to_four_play(players):
    with pytest.raises(RuleError, match="two to four"):
        Game(players, random.Random())


def test_ties_share_the_win():
    assert lowest([4, -1, 9, -1]) == [1, 3]


def test_a_computer_opens_in_two_columns():
    chooser = random.Random(1)
    for _ in range(20):
        slots = opening_slots(chooser)
        assert len({column for column in COLUMNS for slot in slots if slot in column}) == 2


def test_a_computer_takes_a_pair_and_throws_a_useless_queen():
    round = opened()
    round.hands[0][:2], round.discard = hand("9s Kd"), hand("9h")
    assert Computer(round).wants_discard()
    round.draw_from_discard()
    assert Computer(round).slot() == 3

    round = opened()
    round.hands[0][:2], round.discard, round.deck = hand("As Kd"), hand("Jh"), hand("3c Qd")
    assert not Computer(round).wants_discard()
    round.draw_from_deck()
    assert Computer(round).slot() is None


def test_a_computer_does_not_peek():
    for seed in range(8):
        round = opened(players=3, seed=seed)
        twin = copy.deepcopy(round)
        for player in range(3):
            for slot in twin.hidden(player):
                twin.deck.insert(0, twin.hands[player][slot])
                twin.hands[player][slot] = twin.deck.pop()
        assert Computer(round).wants_discard() == Computer(twin).wants_discard()
        assert round.draw_from_discard() == twin.draw_from_discard()
        assert Computer(round).slot() == Computer(twin).slot()


@pytest.mark.parametrize("rival", [idle_turn, hasty_turn])
def test_a_computer_beats_thoughtless_play_and_ends_the_round(rival):
    wins = 0
    for seed in range(30):
        round = opened(seed=seed)
        while round.phase is not Phase.OVER:
            (rival if round.player else computer_turn)(round)
            assert round.turns < 60
        wins += score(round.hands[0]) < score(round.hands[1])
    assert wins >= 25
