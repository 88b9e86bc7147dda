import json

import pytest

from cardfx.examples.hearts import Hearts
from cardfx.examples.hearts_rules import Game, Phase, computer_card, computer_pass
from cardfx.examples.hearts_saves import load, save
from cardfx.testing import Stepper


def start():
    return Stepper(Hearts, size=(640, 360), fps=10, draw="never")


def faces(zone):
    return [str(card.face) for card in zone]


def played_until(stop, seed=5):
    game = Game(seed)
    while not stop(game):
        if game.phase is Phase.PASS:
            for seat, hand in enumerate(list(game.hands)):
                game.choose(seat, computer_pass(hand))
        elif game.phase is Phase.PLAY:
            game.play(computer_card(game))
        else:
            game.take() if game.phase is Phase.TAKE else game.next_round()
    return game


def must_follow_in_mid_trick(game):
    return len(game.trick) == 3 and game.player == 0 and len(game.legal()) < len(game.hands[0])


def test_it_plays_itself_and_saves_nothing(window, saves):
    with start() as game:
        view = game.view
        view.world.speed = 10
        game.run_until(lambda: view.game.phase is Phase.SCORED)
        game.wait(0.1)
        assert view.prompt.columns[2].text.split()[1:] == [str(n) for n in view.game.totals]
        assert not len(view.world.cards)
        game.run_until(lambda: view.game.number == 1)
    assert not saves.exists()


def test_the_keys_alone_pass_and_play(window):
    save(Game(5))
    with start() as game:
        view, you = game.view, game.view.table.hands[0]
        game.run_until(lambda: view.prompt.button.visible)
        game.settle()
        for key in ("right", "enter", "right", "enter", "p", "right", "enter"):
            game.key(key)
        passed = faces(you.selected)
        assert len(passed) == 3
        game.key("p")
        game.run_until(lambda: you.active)
        assert set(passed) <= set(view.game.hands[1] + view.game.trick)
        assert faces(you) == view.game.hands[0]
        for key in ["left"] * 13 + ["enter", "right"] * 13:
            game.key(key)
        assert len(you) == len(view.game.hands[0]) == 12


def test_it_resumes_in_mid_trick_dims_illegal_plays_and_reflows(window):
    save(saved := played_until(must_follow_in_mid_trick))
    with start() as game:
        view, table = game.view, game.view.table
        you, trick = table.hands[0], table.board
        game.run_until(lambda: you.active)
        game.wait(1)
        assert (faces(you), faces(trick)) == (saved.hands[0], saved.trick)
        assert [str(c.face) for c in you if c.pose.brightness > 0.9] == saved.legal()
        game.resize(270, 480)
        game.wait(1)
        west, north, east = trick
        assert view.canvas == (540, 960)
        assert 0 < west.x < north.x < east.x < 540
        assert north.y > west.y
        corner = {str(c.face): (c.bounds.left + 22, c.y + 20) for c in you}
        game.click(next(at for name, at in corner.items() if name not in saved.legal()))
        assert len(trick) == 3
        game.click(corner[saved.legal()[0]])
        assert faces(trick) == [*saved.trick, saved.legal()[0]]
        game.run_until(lambda: you.active and view.game.taken != saved.taken)
        game.wait(2)
        assert load() == view.game


def test_a_finished_game_shows_its_winner_and_starts_another(window):
    save(saved := played_until(lambda game: game.phase is Phase.OVER))
    with start() as game:
        view = game.view
        game.run_until(lambda: view.prompt.button.visible)
        winner = saved.totals.index(min(saved.totals))
        assert view.prompt.heading.text.startswith(view.table.hands[winner].title)
        game.wait(0.3)
        game.click(view.prompt.button)
        assert (view.game.number, view.game.phase) == (0, Phase.PASS)


@pytest.mark.parametrize("text", ["", "[]", json.dumps({"seed": 1, "hands": [["As"]]})])
def test_a_spoilt_save_is_passed_over(saves, text):
    saves.mkdir()
    (saves / "hearts.json").write_text(text, "utf-8")
    assert load() is None
