"""Gin Rummy, played by mouse and keys, resumed from its save, and left to play itself."""

import importlib
from pathlib import Path

import pytest

from cardfx.testing import Stepper


@pytest.fixture
def gin(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("gin")


@pytest.fixture
def game(gin, window):
    with Stepper(lambda: gin.Gin(seed=3), size=(640, 360), fps=10, draw="never") as game:
        wait_for_turn(game)
        yield game


def wait_for_turn(game):
    game.run_until(lambda: game.view.question)
    game.settle()


def zones(game):
    return {
        name: [card["face"] for card in cards]
        for name, cards in game.view.table.snapshot()["zones"].items()
    }


@pytest.mark.parametrize(
    ("knocker", "defender", "result"),
    [
        ("As 2s 3s 7c 7d 7h 9d Td Jd Qd", "4s Kd 5c 5d 5h 2c 3d 4h 8c 9c", ("Gin", 0, 65)),
        ("As 2s 3s 7c 7d 7h 9d Td Jd 4c", "4s 5s Qd Kc Kh Ks 2c 3d 7s 8c", ("Knock", 0, 9)),
        ("As 2s 3s 7c 7d 7h 9d Td Jd 9c", "4s 5s Qd Kc Kh Ks 2c 3d 7s Ac", ("Undercut", 1, 28)),
    ],
)
def test_a_showdown_scores_with_lay_offs(gin, knocker, defender, result):
    assert gin.rules.showdown([knocker.split(), defender.split()], 0)[:3] == result


def test_undo_goes_back_through_each_step_even_from_the_computers_turn(game):
    view, table, before = game.view, game.view.table, []
    for _ in range(2):
        before.append(zones(game))
        game.double_click(table.deck)
        wait_for_turn(game)
        before.append(zones(game))
        assert len(view.you) == 11
        game.drag(view.you[-1], table.discard)
        game.wait(0.9)
        assert len(view.rival) == 11
        if len(before) == 2:
            wait_for_turn(game)
    for expected in reversed(before):
        game.key("u")
        game.wait(0.1)
        assert zones(game) == expected
    assert not view.history.can_undo


def test_a_drag_sorts_the_hand_and_the_save_resumes_it(game, gin):
    view, first = game.view, game.view.you[0]
    game.drag(first, view.you[5])
    game.settle()
    assert view.you.index(first) == 5
    game.drag(view.table.discard[-1], view.you)
    wait_for_turn(game)
    game.key("esc")
    game.wait(0.3)
    game.click("Count my deadwood")
    game.click("Done")
    left = zones(game)
    view.go(gin.Gin, fade=0)
    game.resize(270, 480)
    wait_for_turn(game)
    assert (zones(game), game.view.you.score) == (left, None)
    assert len(list(game.view.question.answers())) == 10  # all but the card just taken


def test_a_round_ends_with_its_melds_and_a_score_and_the_next_is_dealt(game, gin):
    view = game.view
    view.autoplay, view.world.speed = True, 5
    game.run_until(lambda: view.state["sheet"], timeout=60)
    view.autoplay = False
    wait_for_turn(game)
    for hand in view.table.hands:
        dimmed = [card for card in hand if card.pose.brightness < 0.9]
        assert hand.score == f"Deadwood {gin.rules.points(gin.names(dimmed))}"
        assert all(card.face_up for card in hand)
    game.click("Go on")
    game.wait(0.3)
    game.click("OK")
    wait_for_turn(game)
    assert (len(view.table.deck), len(view.state["sheet"]), view.rival.score) == (31, 1, None)
