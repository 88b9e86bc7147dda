"""The tutorial's blackjack pays as it should."""

import re
from pathlib import Path

import pytest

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
    with Stepper(scope["Blackjack"], size=(320, 180), fps=10, draw="never") as game:
        yield game


def play(game, shoe, keys):
    game.view.table.shoe.load(shoe)
    game.click(game.view.buttons["Deal"])
    for key in keys:
        game.settle()
        assert not game.view.dealer[1].face_up
        game.key(key)
        game.key(key)  # an impatient second press does nothing
    game.settle()


def test_each_round_pays_what_it_should(game):
    view, bankroll = game.view, 100
    for shoe, keys, banner, gain in ROUNDS:
        play(game, shoe, keys)
        bankroll += gain
        assert (view.banner.text, view.you.chips.amount) == (banner, bankroll), shoe
        assert view.dealer.chips.amount == 600 - bankroll
        assert len(view.world.cards) == len(shoe.split())
        assert view.dealer[1].flip == 1


def test_the_hole_card_is_not_in_the_score(game):
    play(game, "Ts 9h 9d 7c", "")
    assert (game.view.you.score, game.view.dealer.score, game.view.dealer[1].flip) == (19, 9, 0)


def test_a_short_bankroll_cannot_double_and_an_empty_one_starts_again(game):
    game.view.you.chips.amount = 15
    play(game, "Ts Th 7d 9c", "ds")
    assert game.view.you.chips.amount == 5
    play(game, "Ts Th Td 9c", "s")
    assert game.view.you.chips.amount == 110


def test_a_bank_that_could_not_pay_a_double_starts_again(game):
    game.view.dealer.chips.amount = 15
    play(game, "6s Th 5d 9c Kd", "d")
    assert game.view.dealer.chips.amount == 480
