"""The tutorial's blackjack pays as it should."""

import re
from pathlib import Path

import pytest

from cardfx import Answer
from cardfx.testing import Stepper

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"

# The shoe (player, dealer, player, hole card, then the draws), the keys, the banner and the gain.
ROUNDS = [
    ("As 9h Kd 7c", "", "Blackjack!", 15),
    ("Ts Ah 9d Kc", "", "Dealer has blackjack", -10),
    ("As Ah Kd Kc", "", "Push", 0),
    ("Ts 9h 9d Tc", "s", "Push", 0),
    ("Ts 6h 6d 5c Kd", "h", "Bust", -10),
    ("Ts 6h 2d Tc Kd", "s", "You win", 10),
    ("6s Th 5d 9c Kd", "d", "You win", 20),
    ("6s Th 5d 9c 2d", "d", "Dealer wins", -20),
    ("As Ah 6d 6c 2d", "hds", "You win", 10),  # no double after a hit; soft 17 stands
    ("7s 5h 7d 6c 7h Td", "h", "Push", 0),  # 21 stands by itself, and is no blackjack
]


@pytest.fixture
def game(window):
    scope = {"__name__": "blackjack"}
    exec(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[-1], scope)

    class Heard(scope["Blackjack"]):
        def banner(self, text):
            self.announced = text
            return super().banner(text)

    with Stepper(Heard, size=(320, 180), fps=10, draw="never") as game:
        yield game


def offered(game):
    game.run_until(lambda: game.view.question)
    return {answer.name for answer in game.view.question.answers()}


def play(game, shoe, keys):
    """Bet the least, and press some keys. Gives the names that are then on offer."""
    game.view.table.collect().finish()
    game.view.table.shoe.load(shoe)
    game.key("b")
    for key in keys:
        assert "Hit" in offered(game)
        assert not game.view.dealer[1].face_up
        game.key(key)
        game.key(key)  # an impatient second press does nothing
    return offered(game)


def test_each_round_pays_what_it_should(game):
    view, bankroll = game.view, 100
    for shoe, keys, banner, gain in ROUNDS:
        assert play(game, shoe, keys) == {"Bet"}
        bankroll += gain
        assert (view.announced, view.you.chips.amount) == (banner, bankroll), shoe
        assert view.dealer.chips.amount == 600 - bankroll
        assert len(view.world.cards) == len(shoe.split())
        assert view.dealer[1].flip == 1


def test_the_hole_card_is_not_in_the_score(game):
    play(game, "Ts 9h 9d 7c", "")
    assert (game.view.you.score, game.view.dealer.score, game.view.dealer[1].flip) == (19, 9, 0)


def test_a_short_bankroll_cannot_double_and_an_empty_one_starts_again(game):
    game.view.you.chips.amount = 15
    assert play(game, "Ts Th 7d 9c", "") == {"Hit", "Stand"}
    game.key("s")
    game.wait(5)
    assert (game.view.you.chips.amount, game.view.question) == (5, None)
    game.key("enter")
    assert (offered(game), game.view.you.chips.amount) == ({"Bet"}, 100)


def test_the_dealer_can_always_pay_and_the_bankroll_is_kept(game):
    view = game.view
    for bankroll in (100, 250, 625):
        view.table.collect().finish()
        view.table.shoe.load("As 9h Kd 7c")
        view.question.answer(Answer("Bet", amount=bankroll))
        offered(game)
    assert view.you.chips.amount == type(view)().you.chips.amount == 1562
