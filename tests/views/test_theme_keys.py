import attrs
import numpy as np
import pytest

from cardfx import DragBehavior, TableView, Theme
from cardfx.testing import Stepper

TABLES = ("words", "pictures")  # tested with what shows them
OTHERS = {
    "font": "Liberation Mono",
    "title_font": "Liberation Mono",
    "back": "lattice",
    "four_color": True,
    "large_indices": True,
}


def staged(theme):
    """A table on which every key of a theme shows."""
    game = Stepper(lambda: TableView(theme=theme), size=(256, 144), fps=5, draw="never")
    view, table = game.view, game.view.table
    view.hint, table.hands[0].title, table.shoe.visible = "some help for the player", "Name", False
    (
        view.label("Label", 200, 600, size=60),
        view.bar(200, 500, 200, 30),
        view.panel(200, 400, 99, 99),
    )
    winner, held = table.hands[0].fill("Ad 2c", face_up=True)
    table.add_zone("pile", x=1000, y=500)
    view.world.spawn(x=600, y=500, glow=1)
    table.hands[0].behaviors = [DragBehavior()]
    table.show_win([winner])
    view.world.focus = held
    game.key("space")
    game.key("up")
    return game


def picture(game):
    with game:
        game.screenshot()
        game.wait(1)
        return np.asarray(game.screenshot(), int)


@pytest.fixture(scope="module")
def usual(shared_window):
    return picture(staged(Theme()))


@pytest.mark.parametrize("key", [f.name for f in attrs.fields(Theme) if f.name not in TABLES])
def test_every_key_has_its_effect(window, usual, key):
    changed = picture(staged(Theme(**{key: OTHERS.get(key, "magenta")})))
    assert (np.abs(changed - usual).max(axis=2) > 25).sum() > 8


def test_a_theme_can_be_changed_in_place(window):
    def dressed(theme):
        view = TableView(theme=theme)
        view.hint = "[N] new game"
        view.label("Usual", 200, 600, size=60), view.label("Own", 200, 500, size=60, color="red")
        view.panel(200, 300, 200, 200), view.button("Deal", 900, 300, None, primary=True)
        view.table.hands[0].fill([None])
        return view

    theme = Theme.load("midnight")
    wanted = picture(Stepper(lambda: dressed(theme), size=(256, 160), fps=5))
    game = Stepper(lambda: dressed(Theme()), size=(256, 160), fps=5)
    game.step()
    game.view.theme = theme
    assert (picture(game) == wanted).all()
