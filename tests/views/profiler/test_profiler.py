import gc
import time

import arcade
import numpy as np
import pytest
from PIL import ImageChops

from cardfx import CardSpriteList, CardView, Profiler, Tween, World, post
from cardfx.testing import Stepper
from cardfx.views.profiler.overlay import Overlay

pytestmark = pytest.mark.usefixtures("window")


class Plain(arcade.View):
    """An Arcade game with a world and a camera of its own."""

    def __init__(self):
        super().__init__(background_color=(90, 90, 90))
        self.world = World()
        self.cards = self.world.spawn_many([None] * 5, scale=0.1)
        self.sprites = CardSpriteList(self.world)
        self.camera = arcade.Camera2D(position=(0, 0), zoom=3, viewport=arcade.LBWH(0, 0, 50, 50))
        self.profiler = Profiler(self.world, self.sprites)
        self.naps = 0

    def on_update(self, dt):
        self.world.update(dt)
        for _ in range(self.naps):
            with self.profiler.section("思考 {0}\n" + "long" * 99):
                time.sleep(0.001)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.sprites.draw()
            state = self.gl_state()
            self.profiler.draw()
            assert self.gl_state() == state

    def gl_state(self):
        ctx = self.window.ctx
        return ctx.viewport, ctx.blend_func, ctx.current_camera, ctx.screen.scissor


@pytest.fixture
def game():
    with Stepper(Plain, size=(400, 300), draw="every") as stepper:
        yield stepper
        stepper.view.profiler.enabled = False


def hooks():
    return arcade.get_window().dispatch_event, list(gc.callbacks)


def test_off_it_is_not_in_the_way(game):
    before, profiler = hooks(), game.view.profiler
    game.view.naps = 1
    game.step(2)
    assert (profiler.sections, set(profiler.stages.values())) == ({}, {0})
    profiler.enabled = True
    assert hooks() != before
    assert arcade.Window.dispatch_event is before[0].__func__
    profiler.enabled = False
    assert hooks() == before


def test_a_forgotten_profiler_takes_its_hooks_with_it(game):
    before = hooks()
    Profiler().enabled = True
    game.step()
    assert hooks() == before


def test_it_counts_the_frame(game):
    profiler = game.view.profiler
    profiler.enabled = True
    game.step(2)
    assert {name: n for name, n in profiler.counts.items() if n} == {"cards": 5, "draw_calls": 1}
    game.view.cards.attach(Tween(x=9, y=9))
    game.step(2)
    assert profiler.counts["tracks"] == 10
    assert profiler.counts["bytes_uploaded"] > 0


def test_a_section_adds_up_within_a_frame(game):
    profiler = game.view.profiler
    profiler.toggle_overlay()
    game.view.naps = 3
    game.step(3)
    (seconds,) = profiler.sections.values()
    assert profiler.stages["frame"] > profiler.stages["update"] >= seconds >= 0.003


def test_the_overlay_keeps_to_its_corner_and_leaves_no_trace(game):
    ctx, profiler = game.window.ctx, game.view.profiler
    bare = game.screenshot()
    kinds = ("texture", "buffer", "vertex_array")
    live = [np.subtract(*getattr(ctx.stats, kind)) for kind in kinds]
    profiler.toggle_overlay()
    game.step(3)
    left, top, right, bottom = ImageChops.difference(game.screenshot(), bare).getbbox()
    assert (left, top, right) == (120, 12, 388)
    assert bottom < 300
    profiler.toggle_overlay()
    assert game.screenshot() == bare
    assert not profiler.enabled
    assert all(np.subtract(*getattr(ctx.stats, k)) <= n for k, n in zip(kinds, live, strict=True))


def test_f3_in_a_card_view_counts_the_subclass_too():
    class Slow(CardView):
        def on_update(self, dt):
            time.sleep(0.002)
            super().on_update(dt)

        def on_draw(self):
            super().on_draw()
            time.sleep(0.003)

    before = hooks()
    with Stepper(Slow, size=(400, 300), draw="every") as game:
        bare = game.screenshot()
        game.key("f3")
        game.step(3)
        assert game.view.profiler.stages["update"] >= 0.002
        assert game.view.profiler.stages["draw"] >= 0.003
        assert game.screenshot() != bare
        assert game.view.profiler.counts["draw_calls"] == 1  # the felt
    assert hooks() == before


def test_it_counts_particles_post_effects_and_sounds():
    with Stepper(lambda: CardView(sounds=True), size=(64, 36), draw="every") as game:
        view = game.view
        view.profiler.enabled = True
        view.post_effects = [post.vignette(), post.crt()]
        view.burst("sparks", 0, 0, count=70)
        view.sounds.play("win")
        game.step()
        counts = view.profiler.counts
    assert (counts["particles"], counts["post_effects"], counts["sounds"]) == (70, 2, 1)


def test_the_overlay_leaves_out_a_recorders_time_and_names_the_worst_frame(game, monkeypatch):
    said, profiler = [], game.view.profiler
    monkeypatch.setattr(Overlay, "draw", lambda self, *arguments: said.append(arguments[-1]()))
    profiler.toggle_overlay()
    game.step()
    time.sleep(0.6)
    game.step(2)
    assert 1 / 61 < profiler.stages["frame"] < 0.2
    game.view.naps = 600
    game.step()
    game.view.naps = 0
    game.step()
    assert said[-1] == "the game's own code"


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="World"):
        Profiler("world")
    with pytest.raises(ValueError, match="CardSpriteList"):
        Profiler(sprites=arcade.SpriteList())
    with pytest.raises(ValueError, match="text"):
        Profiler().section(3)
