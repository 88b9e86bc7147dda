import numpy as np
import pytest
from PIL import Image

from cardfx import Row, ScrollGrid, TableView, Theme
from cardfx.testing import Stepper


@pytest.fixture
def game(window):
    """Ten rows of three green cards, 208 pixels apart, in a window from y = 260 to 660."""
    with Stepper(lambda: TableView(theme=Theme(felt="black")), size=(320, 180)) as game:
        view = game.view
        view.art.add("green", Image.new("RGB", (20, 28), "#0f0"))
        view.zone = view.table.add_zone("all", layout=ScrollGrid(3, height=400), x=300, y=460)
        view.zone.fill(["green"] * 30, True)
        yield game


def heights_of(game, color):
    rows = np.flatnonzero((np.asarray(game.screenshot()) == color).all(-1).any(1))
    return (720 - 4 * (rows[-1] + 1), 720 - 4 * rows[0]) if len(rows) else None


def test_scroll_moves_the_cards_and_stops_at_the_ends(game):
    zone, most = game.view.zone, 10 * 208 - 12 + 28 - 400
    assert (zone.scroll, zone[0].x, zone[0].y, zone.bounds[2:]) == (0, 148, 548, (260, 660))
    zone.scroll = 100
    assert (zone[0].y, zone.slot(3).y) == (648, 440)
    zone.scroll = 1e9
    assert zone.scroll == most
    with pytest.raises(ValueError, match="scroll"):
        zone.scroll = float("nan")
    zone[3:].destroy()
    game.step()
    game.settle()
    assert (zone.scroll, zone[0].y) == (0, 548)


def test_cards_and_their_widgets_are_clipped_for_the_eye_and_the_pointer(game):
    view, zone = game.view, game.view.zone
    zone[6].pin(view.panel(0, 0, 40, 40, color="#f0f"))
    other = view.world.spawn("As", x=452, y=100, z=5)
    zone.scroll = 60
    assert heights_of(game, (0, 255, 0)) == pytest.approx((260, 660), abs=4)
    assert heights_of(game, (255, 0, 255)) is None
    assert [view.world.card_at(452, y) for y in (690, 650, 270, 250, 150)] == [
        *(None, zone[2], zone[8], None, other)
    ]
    zone.layout = Row()
    game.settle()
    assert heights_of(game, (0, 255, 0)) == pytest.approx((362, 558), abs=4)
    with pytest.raises(ValueError, match="not a ScrollGrid"):
        zone.scroll = 10


def test_the_wheel_the_bar_and_the_page_keys_scroll_it(game):
    zone = game.view.zone
    game.view.world.speed = 0
    game.scroll(-2, (900, 460))
    game.scroll(-1, zone)
    game.step(2)
    assert 0 < zone.scroll < 110
    game.key("pagedown")
    game.wait(1)
    assert zone.scroll == 110 + 360
    game.drag((zone.bounds.right + 8, 520), (700, 0))
    assert zone[-1].bounds.bottom == pytest.approx(274)


def test_the_focus_goes_through_the_hidden_rows_before_it_leaves(game):
    world, zone = game.view.world, game.view.zone
    below = world.spawn("As", x=300, y=150)
    world.focus = zone[1]
    for row in range(1, 10):
        game.key("down")
        game.step(3)
        assert world.focus is zone[1 + 3 * row]
    game.wait(1)
    assert world.focus.bounds.bottom == pytest.approx(274)
    game.key("down")
    assert world.focus is below
