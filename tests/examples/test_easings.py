import numpy as np
import pytest

from cardfx import easing
from cardfx.examples import easings
from cardfx.motion.easing.curves import NAMES
from cardfx.motion.timing_curves import TIMING_CURVES
from cardfx.testing import Stepper


@pytest.fixture
def game(window):
    with Stepper(easings.Easings, size=(640, 360), fps=20, draw="never") as game:
        yield game


@pytest.mark.parametrize("first", ["Ac", "As", "Kh"])
def test_every_curve_has_a_card_riding_it_lap_after_lap(game, first):
    game.view.riders[0].face = first
    # Some of Timing's names stand for a plain curve, which is plotted under its own.
    shapes = {easing(name).name for name in (*NAMES, *TIMING_CURVES)}
    assert shapes <= {easing(name).name for name in easings.CURVES}
    x, y, riders = game.view.plots.x, game.view.plots.y, game.view.riders
    heights = np.array([easing(name)(0.35) for name in easings.CURVES])
    for wait in (
        easings.FADE + 0.35 * easings.RIDE,
        2 * easings.FADE + easings.RIDE + easings.REST,
    ):
        game.wait(wait)
        assert [each.pose.x for each in riders] == pytest.approx(x - 0.15 * easings.RUN)
        ys = [each.pose.y for each in riders]
        assert ys == pytest.approx(y + easings.FOOT + easings.RISE * heights)
    # Any one pixel may fall on a black pip.
    across, down = x[0] / 2 - 6, (720 - riders[0].pose.y) / 2
    rider = np.asarray(game.screenshot().crop((across - 4, down - 5, across + 4, down + 5)))
    assert rider[..., :3].mean() > 100


def test_choosing_a_curve_sends_the_large_card_along_it_in_step(game):
    view, (start, end, _) = game.view, easings.LANE
    game.wait(easings.FADE + 0.1 * easings.RIDE)
    game.click(view.plots[easings.CURVES.index("bounce.in")])
    game.key("down")
    game.wait(0.4 * easings.RIDE)
    game.key("space")
    game.wait(1)
    assert view.title.text == "bounce.out"
    assert view.runners[0].x == pytest.approx(start + (end - start) * easing("bounce.out")(0.5))
    assert view.ticks[15].center_x == pytest.approx(view.runners[0].x)
    assert len(view.world.playing) == 2
