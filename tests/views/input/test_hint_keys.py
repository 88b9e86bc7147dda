import arcade
import pytest

from cardfx.entities.pose import Bounds
from cardfx.ui.hint import hint_entries


def entries(game, line):
    return dict(hint_entries(line, game.view.theme, game.view.canvas[0]))


def right_end(box: Bounds):
    return box.right - 6, (box.bottom + box.top) / 2


@pytest.mark.parametrize("canvas", [(1280, 720), (320, 180)])
def test_a_click_on_an_entry_presses_its_key_for_whoever_handles_that(bare, monkeypatch, canvas):
    game, heard = bare(canvas=canvas), []
    view = game.view
    monkeypatch.setitem(vars(game.window), "on_key_press", lambda symbol, _: heard.append(symbol))
    view.hint = "[Drag] move a card   [F] a key of the game’s own   [H] hit   [1] [2] players"
    view.bind("ctrl+z", lambda: heard.append("undo"), hint="undo")
    view.button("Hit", on_click=lambda: heard.append("hit"), key="h")
    boxes = entries(game, f"{view.hint}   [Ctrl+Z] undo")
    assert boxes["F"].width > 100 > 40 > boxes["2"].width
    for cap in ("Drag", "F", "H", "1", "2", "Ctrl+Z"):
        game.click(right_end(boxes[cap]))
        game.wait(0.5)
    assert heard == [arcade.key.F, "hit", arcade.key.KEY_1, arcade.key.KEY_2, "undo"]
    assert not game.window.keyboard[arcade.key.F]


def test_an_entry_lights_under_the_mouse_and_yields_to_cards_and_dialogs(game):
    view, heard = game.view, []
    view.bind("n", lambda: heard.append("new"), hint="new game")
    place, dark = right_end(entries(game, "[N] new game")["N"]), game.screenshot()
    game.move(place)
    assert game.screenshot() != dark
    game.leave()
    assert game.screenshot() == dark
    menu = view.menu(["Resume"])
    game.click(place)
    menu.cancel()
    view.world.spawn("red", x=place[0], y=place[1])
    view.on_card_click = lambda card: heard.append("card")
    game.wait(0.5)
    game.click(place)
    assert heard == ["card"]
