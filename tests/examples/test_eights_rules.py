import pytest

from cardfx import standard_deck
from cardfx.examples.eights_rules import Game, RuleError, best_move, best_suit


def position(*hands, top="7h", deck="2c 3c", under=""):
    game = Game(len(hands), seed=1)
    game.deal()
    for zone, faces in zip(game.table.hands, hands, strict=True):
        zone.fill(faces, face_up=True)
    game.table.discard.fill(f"{under} {top}".split(), face_up=True)
    game.table.deck.fill(deck.split())
    game.suit = top[1]
    return game


@pytest.mark.parametrize(("players", "cards"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal(players, cards):
    game = Game(players, seed=1)
    game.gather()
    game.deal()
    assert [len(hand) for hand in game.table.hands] == [cards] * players
    assert (game.turn, game.suit) == (0, game.table.discard[-1].face.suit)


def test_a_card_follows_suit_or_rank_and_an_eight_names_the_suit():
    game = position("7s Kh 8c 9d", "2h 2d 3c")
    assert (game.moves(0), game.moves(1)) == (["7s", "Kh", "8c", "draw"], [])
    game.play(0, "8c", "d")
    assert game.moves(1) == ["2d", "draw"]
    game.play(1, "2d", "s")
    assert game.suit == "d"


@pytest.mark.parametrize(
    "move", [(0, "9d"), (0, "2h"), (1, "2h"), (0, "8c"), (0, "8c", "x"), (0, "pass"), (0, "")]
)
def test_an_illegal_move_changes_nothing(move):
    game = position("7s 8c 9d", "2h")
    before = game.table.snapshot()
    with pytest.raises(RuleError):
        game.play(*move)
    assert (game.table.snapshot(), game.turn) == (before, 0)


def test_one_draw_and_then_a_play_or_a_pass():
    game = position("9d", "2h", deck="3c 4h")
    game.play(0, "draw")
    assert game.moves(0) == ["4h", "pass"]
    game.play(0, "pass")
    assert game.moves(1) == ["2h", "draw"]


def test_an_empty_deck_is_made_again_from_all_but_the_top_discard():
    game = position("9d", "2c", deck="", under="Ac")
    game.play(0, "draw")
    assert (game.table.hands[0].cards.face, game.table.discard.cards.face) == (["9d", "Ac"], ["7h"])
    game.play(0, "pass")
    assert game.moves(1) == ["pass"]


def test_going_out_scores_the_other_hands_and_shows_them():
    game = position("Kh", "8c As", "Qd 9d")
    game.play(0, "Kh")
    assert (game.rounds, game.turn, game.over) == ([[70, 0, 0]], None, False)
    seen = game.table.snapshot(seen_by=None)["zones"]["hand 1"]
    assert [entry["face"] for entry in seen] == ["8c", "As"]


def test_the_computer_keeps_its_eight_and_names_its_longest_suit():
    assert [best_move(moves.split()) for moves in ("8s 2h Kh draw", "8s draw", "pass")] == [
        *("Kh", "8s", "pass")
    ]
    assert best_suit(position("8s 8h 2d", "2c").table.hands[0]) == "d"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_computers_finish_a_game_and_lose_no_card(players):
    game = Game(players, seed=players)
    for _ in range(2000):
        if game.over:
            break
        if game.turn is None:
            game.gather()
            game.deal()
        game.play(
            game.turn, best_move(game.moves(game.turn)), best_suit(game.table.hands[game.turn])
        )
        game.table.world.finish_all()
    assert game.over
    game.gather()
    assert (game.rounds, set(game.table.deck.cards.face)) == ([], set(standard_deck()))
