"""The deck-builder, from its title screen through a fight, a reward and the shop."""

import importlib
from pathlib import Path

import pytest

from cardfx.testing import Stepper


@pytest.fixture
def spire(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("spire")


@pytest.fixture
def game(spire, window):
    with Stepper(lambda: spire.Title(seed=1), size=(640, 360), fps=10, draw="never") as game:
        yield game


def arrive(game, kind):
    game.run_until(lambda: isinstance(game.view, kind) and game.view.question)
    game.wait(0.5)
    return game.view


def test_a_saved_run_goes_through_a_fight_a_reward_and_the_shop(game, spire):
    spire.SAVE.save({"deck": ["Strike", "Defend", "Fire Bolt"], "seed": 1, "gold": 100})
    game.view.go(spire.Title, fade=0)
    game.wait(0.3)
    game.double_click("Continue")
    battle = arrive(game, spire.Battle)
    (slime,), run = battle.foes, battle.run
    game.drag(battle.hand.find("Strike"), slime)
    arrive(game, spire.Battle)
    game.drag(battle.hand.find("Defend"), (300, 400))
    arrive(game, spire.Battle)
    assert (slime.fields["health"], slime.data[1].value) == (8, pytest.approx(8 / 14))
    assert battle.status.text == "{heart} 50   {shield} 5   {mana} 1"
    game.drag(battle.hand.find("Fire Bolt"), slime)
    game.click(battle.table.zones[-1])
    game.wait(0.3)
    game.click("Close")
    game.key("e")
    arrive(game, spire.Battle)
    assert (run.health, slime.fields["health"], len(battle.hand)) == (50, 8, 3)
    game.drag(battle.hand.find("Fire Bolt"), slime)
    game.wait(3)
    game.key("right")
    game.key("enter")
    shop = arrive(game, spire.Shop)
    price = shop.shelf[0].fields["price"]
    game.double_click(shop.shelf[0])
    game.wait(1)
    game.click("Rest (+15)")
    arrive(game, spire.Battle)
    saved = spire.SAVE.load()
    assert (len(saved["deck"]), saved["gold"], saved["floor"]) == (5, 115 - price, 1)


def test_autoplay_goes_from_the_title_to_the_end_of_a_run(game, spire, monkeypatch):
    monkeypatch.setattr("spire_rules.FLOORS", [["Slime"], ["Moon King"]])
    title, seen = game.view, []
    title.autoplay = True
    while len(seen) < 4:
        view = game.view
        view.world.speed = 8
        game.run_until(lambda view=view: game.view is not view, timeout=60)
        seen.append(type(game.view).__name__)
    assert (seen, spire.SAVE.load()) == (["Battle", "Shop", "Battle", "Title"], None)
