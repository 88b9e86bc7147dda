import arcade
import pytest

from cardfx import DragBehavior
from cardfx.views.manager import manager_of, stage_of


def line_of(view):
    return stage_of(manager_of(view)).hud.hint


def test_chords_and_controllers_call_the_newest_binding_until_it_is_unbound(game):
    view, heard = game.view, []
    view.bind(["ctrl+z", "pad_y"], lambda: heard.append("undo"))
    view.bind("ctrl+shift+z", lambda: heard.append("redo"))
    view.bind(arcade.key.N, lambda: heard.append("new"))
    unbind = view.bind("n", lambda: heard.append("next"))
    for key in ("z", "ctrl+z", "cmd+z", "ctrl+shift+z", "n", "alt+n"):
        game.key(key)
    unbind()
    unbind()
    game.key("shift+n")
    manager_of(view)._input.controllers.on_button_press(None, "y")
    assert heard == ["undo", "undo", "redo", "next", "new", "undo"]


def test_a_bound_key_comes_before_the_focus_does_not_repeat_and_waits_out_a_dialog(game):
    view, heard = game.view, []
    view.world.spawn("red")
    view.bind("right", lambda: heard.append("right"))
    game.key_down("right")
    game.wait(1)
    game.key_up("right")
    view.menu(["a"])
    game.key("right")
    assert (heard, view.world.focus) == (["right"], None)


def test_esc_puts_a_card_back_before_it_does_what_it_is_bound_to(game):
    view, heard = game.view, []
    view.bind("esc", lambda: heard.append("menu"))
    view.world.focus = card = view.world.spawn("red")
    card.attach(DragBehavior())
    game.key("space")
    assert view.world.pointer.dragged is card
    game.key("esc")
    assert (heard, view.world.pointer.dragged) == ([], None)
    game.key("esc")
    assert heard == ["menu"]


def test_hints_follow_the_games_own_and_go_with_their_bindings(game):
    view = game.view
    view.hint = "Drag a card"
    view.bind(["u", "ctrl+z"], list, hint="undo")
    unbind = view.bind("u", list, hint="up")
    view.bind("esc", list)
    assert line_of(view) == "Drag a card   [Ctrl+Z] undo   [U] up"
    unbind()
    view.hint = None
    assert (line_of(view), view.hint) == ("[U] undo", "")


@pytest.mark.parametrize(
    ("key", "action", "message"),
    [
        (["u", "hyper+z"], list, "unknown modifier"),
        ("pad_q", list, "unknown key"),
        ([], list, "at least one key"),
        ("u", None, "function"),
        ("u", lambda event: None, "no arguments"),
    ],
)
def test_a_bad_binding_binds_nothing(game, key, action, message):
    with pytest.raises(ValueError, match=message):
        game.view.bind(key, action, hint="bad")
    assert line_of(game.view) == ""


def test_a_key_that_a_demo_presses_and_never_lets_go_does_not_repeat(game):
    cards = game.view.world.spawn_many(["red"] * 3, x=[50, 150, 250])
    game.view.world.focus = cards[0]
    game.view.on_key_press(arcade.key.RIGHT, 0)
    game.wait(1)
    assert game.view.world.focus is cards[1]


def test_the_keypad_stands_in_for_the_main_keys_unless_it_is_bound_itself(game):
    heard = []
    for key in ("1", "2", "num_2", "enter", "left"):
        game.view.bind(key, lambda key=key: heard.append(key))
    for key in ("num_1", "num_2", "num_enter", "num_left"):
        game.key(key)
    assert heard == ["1", "num_2", "enter"]
