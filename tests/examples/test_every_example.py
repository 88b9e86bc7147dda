"""What holds for all of the examples."""

import pytest

from cardfx.examples import NAMES, view_of
from cardfx.testing import Stepper


@pytest.mark.parametrize("name", [*NAMES, "gallery"])
def test_it_plays_in_a_window_of_one_pixel(window, name):
    with Stepper(view_of(name), size=(1, 1), fps=10, draw="never") as game:
        for size in ((1, 1), (200, 1), (1, 200), (160, 90), (1, 1)):
            game.resize(*size)
            game.step()
            # Straight to the window, as no point of the canvas may lie on the one pixel.
            for event, *rest in (("motion", 0, 0), ("press", 1, 0), ("release", 1, 0)):
                window.dispatch_event(f"on_mouse_{event}", 0, 0, *rest)
            assert game.screenshot().size == size
