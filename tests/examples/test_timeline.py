import numpy as np
import pytest

from cardfx.examples.timeline import Choreography
from cardfx.testing import Stepper


@pytest.fixture
def game(window):
    with Stepper(Choreography, size=(800, 360), fps=20, draw="never") as game:
        yield game


def poses(view):
    cards = view.cards
    return np.array([cards.x, cards.y, cards.angle, cards.scale, cards.flip, cards.dissolve])


def test_scrubbing_from_either_side_shows_what_playing_does(game):
    view = game.view
    game.wait(3.6)
    played = poses(view)
    assert 0 < view.cards[0].dissolve < 1
    for start in (0.5, 7):
        game.press((view.x_of(start), view.scrubber.canvas_position[1]))
        game.move((view.x_of(3.6), 200), seconds=0.2)
        game.wait(0.2)
        assert poses(view) == pytest.approx(played, abs=0.05)
        assert view.needle.x == pytest.approx(view.x_of(3.6), abs=0.01)
        game.release()
    game.wait(0.5)
    assert view.time == pytest.approx(4.1, abs=0.001)


def test_the_bars_lie_where_their_steps_play(game):
    view = game.view
    assert view.spans[:2] == [pytest.approx((0.2, 1.2)), pytest.approx((0.9, 2.17))]
    game.wait(1)
    assert [bar.opacity == 1 for bar in view.bars[:3]] == [True, True, False]
    assert view.bars[1].bounds.left == pytest.approx(view.x_of(0.9))
    picture = game.screenshot()
    x, y = view.camera.project((view.x_of(1.6), view.bars[1].canvas_position[1]))
    assert picture.getpixel((x, 360 - y))[0] > 200


def test_it_loops_without_a_jump_in_both_directions(game):
    view = game.view
    opening = poses(view)
    game.key("r")
    game.wait(0.001)
    assert view.time == pytest.approx(view.length - 0.001, abs=1e-4)
    assert poses(view) == pytest.approx(opening, abs=0.001)
    game.key("up")
    game.wait(1)
    game.key("right")
    game.wait(1)
    assert view.time == pytest.approx(view.length - 1.901, abs=1e-4)
    assert view.status.text.endswith("Paused, ×2")
