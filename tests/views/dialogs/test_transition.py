import arcade
import pytest

from cardfx import CardView
from cardfx.render.arcade_internals import event_handlers


def test_go_fades_through_black_and_makes_the_view_in_the_dark(game):
    first, made = game.view, []
    first.world.spawn("green", x=160, y=90)

    class White(arcade.View):
        def __init__(self):
            super().__init__()
            made.append(game.time)

        def on_draw(self):
            self.clear(color=(255, 255, 255))

    first.go(White, fade=0.4)
    greens = []
    for _ in range(5):
        greens.append(game.screenshot().getpixel((160, 89))[1])
        game.wait(0.1)
    assert greens == pytest.approx([255, 128, 0, 128, 255], abs=4)
    assert made == [pytest.approx(0.2)]
    assert len(event_handlers(game.window, ("on_draw",))) == 1
    game.window.show_view(first)
    first.go(second := arcade.View(), fade=0)
    assert game.view is second


def test_a_view_that_is_fading_out_keeps_keys_from_its_buttons(game):
    clicks = []
    game.view.button("End turn", 160, 90, lambda: clicks.append(1), key="e")
    game.view.go(CardView)
    game.key("e")
    assert not clicks
