import json
import shutil
from pathlib import Path

import pytest

from cardfx import Button, Label
from cardfx.examples.hearts import SAVE, Hearts
from cardfx.examples.hearts_rules import Game, Phase, computer_card, computer_pass
from cardfx.testing import Stepper
from cardfx.ui.dialogs.frame import Heading
from cardfx.views.manager import manager_of, stage_of


def start():
    return Stepper(Hearts, size=(640, 360), fps=10, draw="never")


def save(game):
    SAVE.save(game.to_dict())


def showing(view, kind):
    return [each for each in stage_of(manager_of(view)).hud.order() if isinstance(each, kind)]


def texts(view):
    return [each.text for each in showing(view, Label)]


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


def test_it_plays_itself_and_saves_nothing_until_the_player_starts_a_game(window):
    with start() as game:
        view = game.view
        view.world.speed = 10
        game.run_until(lambda: view.game.phase is Phase.SCORED)
        game.run_until(lambda: "Total" in texts(view))
        sheet = showing(view, Label)[texts(view).index("Total")].container.children
        assert [row[2].text for row in sheet[1:]] == [str(n) for n in view.game.totals]
        assert not len(view.world.cards)
        game.run_until(lambda: view.game.number == 1)
        assert SAVE.load() is None
        game.click((640, 400))
        game.run_until(lambda: view.question)
        assert (view.game.number, SAVE.load(convert=Game.from_dict)) == (0, view.game)


def test_the_keys_alone_pass_and_play(window):
    save(Game(5))
    with start() as game:
        view, you = game.view, game.view.table.hands[0]
        game.run_until(lambda: view.question)
        game.settle()
        for key in ("right", "enter", "right", "enter", "p", "right", "enter"):
            game.key(key)
        passed = faces(you.selected)
        assert len(passed) == 3
        game.key("p")
        game.run_until(lambda: you.active and view.question)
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
        assert (len(trick), "Follow suit" in texts(view)) == (3, True)
        game.wait(0.5)
        game.click(corner[saved.legal()[0]])
        assert faces(trick) == [*saved.trick, saved.legal()[0]]
        game.run_until(lambda: you.active and view.game.taken != saved.taken)
        game.wait(2)
        assert SAVE.load(convert=Game.from_dict) == view.game


def test_a_finished_game_shows_its_winner_and_starts_another(window):
    save(saved := played_until(lambda game: game.phase is Phase.OVER))
    with start() as game:
        view = game.view
        game.wait(1)
        winner = saved.totals.index(min(saved.totals))
        (heading,) = showing(view, Heading)
        assert heading.text == f"{view.table.hands[winner].title} wins"
        game.wait(0.3)
        game.click(*showing(view, Button))
        assert (view.game.number, view.game.phase) == (0, Phase.PASS)


@pytest.mark.parametrize("text", ["", "[]", json.dumps({"seed": 1, "hands": [["As"]]})])
def test_a_spoilt_save_is_passed_over(window, saves, text):
    saves.mkdir()
    (saves / "hearts.json").write_text(text, "utf-8")
    with pytest.warns(RuntimeWarning, match="cannot be read"), start() as game:
        assert game.view.autoplay


def test_a_save_from_version_0_2_resumes_and_a_card_can_be_dragged(window, saves):
    saves.mkdir()
    stored = Path(__file__).parents[1] / "stored" / "hearts-save.json"
    shutil.copy(stored, saves / "hearts.json")
    with start() as game:
        view, table = game.view, game.view.table
        game.run_until(lambda: view.question)
        assert (view.autoplay, view.game.to_dict()) == (False, json.loads(stored.read_bytes()))
        assert " ".join(faces(view.you)) == "9c Td 2s 5s Js As 2h 4h Qh Ah"
        assert [hand.score for hand in table.hands] == ["13", "9", "0", "4"]
        game.drag(view.you.find("5s"), table.board)
        assert faces(table.board) == ["3s", "4s", "6s", "5s"]
