import numpy as np
import pytest

from cardfx import CardView
from cardfx.testing import Stepper


@pytest.mark.parametrize(
    ("size", "options", "canvas"),
    [
        ((640, 360), {"fit": "expand"}, (320, 180)),
        ((500, 180), {"fit": "expand"}, (500, 180)),
        ((160, 200), {"fit": "expand"}, (320, 400)),
        ((180, 400), {"fit": "expand", "portrait": (90, 160)}, (90, 200)),
        ((180, 400), {"portrait": (90, 160)}, (90, 160)),
        ((900, 20), {"fit": "expand"}, (1280, 180)),
        ((160, 200), {}, (320, 180)),
    ],
)
def test_the_canvas_is_the_smallest_that_fits(bare, size, options, canvas):
    assert bare(size=size, **options).view.canvas == canvas
    game = bare(**options)
    game.resize(*size)
    assert game.view.canvas == canvas


def test_an_expanded_canvas_has_no_bars_and_widgets_stick_to_it(bare):
    game, heard = bare(fit="expand"), []
    game.view.button("", -20, -20, lambda: heard.append(1), width=40, height=40, stick="top-right")
    card = game.view.world.spawn("blue", x=20, y=20, scale=0.2)
    for size, zoom in (((500, 180), 1), ((160, 300), 0.5)):
        game.resize(*size)
        image = game.screenshot()
        assert image.getpixel((int(20 * zoom), size[1] - int(20 * zoom))) == (0, 0, 255)
        assert image.getpixel((size[0] - int(20 * zoom), int(20 * zoom))) != (0, 0, 0)
        game.click(np.subtract(game.view.canvas, 20).tolist())
        game.move(card)
        assert game.view.world.pointer.hovered is card
    assert heard == [1, 1]


def test_a_moved_camera_keeps_its_zoom_and_offset(bare):
    game = bare(fit="expand")
    game.view.camera.position, game.view.camera.zoom = (170, 95), 2
    game.resize(400, 180)
    assert (tuple(game.view.camera.position), game.view.camera.zoom) == ((210, 95), 2)
    assert tuple(game.view.camera.project((220, 95))) == pytest.approx((220, 90))


@pytest.mark.parametrize("fit", ["expand", "letterbox"])
def test_the_hook_hears_of_the_first_canvas_and_of_each_change(window, fit):
    class Game(CardView):
        def __init__(self):
            super().__init__(fit=fit)
            self.heard = []

        def on_canvas_resize(self, width, height):
            self.heard.append((width, height))

    with Stepper(Game, size=(320, 180), draw="never") as game:
        for size in ((640, 360), (360, 180), (360, 180)):
            game.resize(*size)
            game.step()
        assert game.view.heard == [(1280, 720), (1440, 720)] * (fit == "expand")
