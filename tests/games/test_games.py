"""Two whole games, written from the manual alone, play through under a scripted player."""

import runpy
from pathlib import Path

import pytest

from cardfx.testing import Stepper

pytestmark = pytest.mark.usefixtures("window")


def play(name, seed):
    view = runpy.run_path(str(Path(__file__).with_name(f"{name.lower()}.py")))[name]
    return Stepper(lambda: view(seed), size=(640, 360), fps=10, draw="never")


def test_seasons_plays_to_a_win_and_starts_again():
    with play("Seasons", seed=1) as game:
        view, table, named = game.view, game.view.table, []

        def is_over():
            return any(hand.score == "Out!" for hand in table.hands)

        while game.run_until(lambda: view.turn is view.you or is_over()) and not is_over():
            game.wait(0.6)
            legal = [card for card in view.you if view.playable(card)]
            assert [card for card in view.you if card.pose.brightness > 0.9] == legal
            if not legal:
                count = len(view.you)
                game.click(table.deck)
                game.wait(0.1)
                assert len(view.you) == count + 1
                continue
            game.click(legal[0])
            assert table.discard[-1] is legal[0]
            if legal[0].face == "wild" and len(view.you):
                game.wait(1)
                for key in ("right", "right", "enter"):
                    game.key(key)
                game.step()
                named.append(view.season)
        assert (set(named), len(view.world.cards)) == ({"sun"}, 84)
        assert [len(hand) == 0 for hand in table.hands] == [h.score == "Out!" for h in table.hands]
        game.wait(2)
        game.key("enter")
        game.wait(1)
        assert game.view is not view


def test_a_duel_is_won_with_a_counter_a_block_and_an_attack():
    with play("Duel", seed=1) as game:
        view, you, rival = game.view, game.view.you, game.view.rival
        game.settle()
        you.gems.value, rival.life.value = 9, 4
        drake, growth = you.hand.fill(["Storm Drake", "Wild Growth"], face_up=True)
        (hound,) = rival.field.fill(["Ember Hound"], face_up=True)
        for zone in (rival.hand, rival.deck):
            zone.fill([])

        game.drag(drake, (980, you.field.y))  # far along an empty row
        game.settle()
        game.drag(growth, drake)
        game.settle()
        assert (drake.zone, drake.fields["counters"], drake.fields["power"]) == (you.field, 1, 4)

        game.key("e")
        game.run_until(lambda: view.phase == "block")
        game.drag(drake, hound)
        assert hound.tapped
        assert view.blocks[drake].end is hound
        game.click(view.next)
        game.run_until(lambda: view.phase == "main")
        game.settle()
        game.screenshot()
        assert (drake.fields["toughness"], hound.zone, hound.tapped) == (2, rival.grave, False)
        assert sorted(label.text for label in drake.children) == ["1", "2", "4", "4"]

        game.click(rival.grave)
        game.wait(0.5)
        game.key("e")  # the dialog takes it
        assert view.phase == "main"
        game.key("escape")
        game.wait(0.5)

        game.click(drake)
        game.key("e")
        game.run_until(lambda: rival.life.value == 0)
        game.wait(0.5)
        game.key("enter")
        game.wait(1)
        assert game.view is not view
