import arcade
import numpy as np
import pytest
from arcade.types import LBWH, LRBT

from cardfx.feel import post
from cardfx.feel.post_effect import PostEffect
from cardfx.render.post.post_chain import PostChain
from cardfx.testing import Stepper


def effect(expression, **params):
    return PostEffect(f"vec4 post(vec2 uv) {{ return {expression}; }}", params)


INVERT = "1.0 - texture(scene, uv)"


class Scene(arcade.View):
    """A 200 by 120 canvas, off the window's corner, with a white card and an orange light."""

    def __init__(self):
        super().__init__()
        self.chain, self.seconds = PostChain(), 2.5
        self.camera = arcade.Camera2D(
            viewport=LBWH(13, 7, 200, 120), projection=LRBT(0, 200, 0, 120), position=(0, 0)
        )

    def on_draw(self):
        self.window.default_camera.use()
        self.clear(color=(0, 0, 90, 255))
        with self.camera.activate():
            arcade.draw_lbwh_rectangle_filled(0, 0, 200, 120, (40, 40, 40))
            arcade.draw_lbwh_rectangle_filled(30, 30, 40, 60, (252, 249, 241))
            arcade.draw_lbwh_rectangle_filled(130, 30, 40, 60, (255, 140, 0))
            self.chain.apply(self.seconds, 200)
            arcade.draw_lbwh_rectangle_filled(96, 0, 8, 8, (0, 255, 0))


@pytest.fixture
def game(window, request):
    with Stepper(Scene, size=(231, 141), pixel_ratio=getattr(request, "param", 1)) as game:
        yield game
        game.view.chain.release()


def picture(game, *effects, whole=False):
    """The canvas's pixels, indexed by y and x."""
    game.view.chain.effects = effects
    pixels = np.asarray(game.screenshot(), int)[::-1]
    return pixels if whole else pixels[canvas(game)]


def canvas(game):
    x, y, width, height = (int(n * game.window.get_pixel_ratio()) for n in (13, 7, 200, 120))
    return np.s_[y : y + height, x : x + width]


@pytest.mark.parametrize("game", [1, 1.25, 1.5, 1.75, 2], indirect=True)
def test_an_effect_covers_exactly_the_viewport_and_not_what_comes_later(game):
    plain = picture(game, whole=True)
    expected = plain.copy()
    expected[canvas(game)] = 255 - plain[canvas(game)]
    later = (plain == (0, 255, 0)).all(2)
    expected[later] = plain[later]
    assert later.any()
    assert np.array_equal(picture(game, effect(INVERT), whole=True), expected)


@pytest.mark.parametrize("game", [1.5], indirect=True)
def test_what_the_code_is_given(game):
    given = effect("vec4(resolution / 1000.0, time * pixel_ratio * k.y, 1.0)", k=(0, 0.1))
    assert picture(game, given)[50, 50] == pytest.approx((76.5, 45.9, 95.6), abs=1)
    assert game.view.chain.animated
    corners = picture(game, effect("vec4(uv, 0.0, 1.0)"))[[0, -1], [-1, 0]]
    assert corners == pytest.approx(np.array([(255, 0, 0), (0, 255, 0)]), abs=1)
    assert not game.view.chain.animated


def test_effects_run_in_order_each_with_its_own_params(game):
    half, quarter = (effect("k * texture(scene, uv)", k=k) for k in (0.5, 0.25))
    assert picture(game, half, effect(INVERT), quarter)[60, 10, 0] == pytest.approx(59, abs=1)
    half.k = 1
    assert picture(game, half, half, quarter, effect(INVERT))[60, 10, 0] == 245


def test_an_empty_chain_makes_no_framebuffer_and_an_emptied_one_frees_them(game):
    stats = game.window.ctx.stats
    made, freed = stats.framebuffer
    picture(game)
    assert stats.framebuffer[0] == made
    picture(game, post.vignette())
    picture(game, post.vignette())
    assert stats.framebuffer[0] == made + 1
    picture(game)
    assert stats.framebuffer == (made + 1, freed + 1)


def test_it_follows_a_resize(game):
    picture(game, effect(INVERT))
    game.view.camera.viewport = LBWH(0, 0, 231, 141)
    assert picture(game, effect(INVERT), whole=True)[140, 230].tolist() == [215] * 3


def test_bad_glsl_is_refused_with_the_users_own_line(game):
    good = [post.vignette()]
    game.view.chain.effects = good
    bad = PostEffect("vec4 post(vec2 uv) {\n  float a = k;\n  return oops;\n}", {"k": 1})
    with pytest.raises(ValueError, match=r"line 3: .*oops.*\n +return oops;"):
        game.view.chain.effects = [bad]
    with pytest.raises(ValueError, match=r"call it first: bloom\(\)"):
        game.view.chain.effects = [post.bloom]
    with pytest.raises(ValueError, match="is a list"):
        game.view.chain.effects = post.bloom()
    assert game.view.chain.effects == good


def test_a_bad_effect_that_is_appended_warns_once_and_the_rest_draw(game):
    expected = picture(game, effect(INVERT), whole=True)
    game.view.chain.effects.append(effect("oops"))
    with pytest.warns(RuntimeWarning, match="line 1"):
        game.screenshot()
    assert np.array_equal(np.asarray(game.screenshot())[::-1], expected)


@pytest.mark.parametrize("make", [post.bloom, post.blur, post.crt, post.vignette])
def test_each_built_in_fades_to_nothing(game, make):
    plain = picture(game)
    assert np.abs(picture(game, make(0)) - plain).max() <= 1
    assert np.abs(picture(game, make()) - plain).mean() > 1


@pytest.mark.parametrize("game", [1, 1.5], indirect=True)
@pytest.mark.parametrize("radius", [2, 4.5, 9])
def test_a_blur_is_as_wide_as_its_radius_in_canvas_pixels(game, radius):
    ratio = game.window.get_pixel_ratio()
    edge = effect("vec4(step(0.5, uv.x))")
    slope = np.diff(picture(game, edge, post.blur(radius))[round(60 * ratio), :, 0]) / 255
    x = (np.arange(len(slope)) + 1) / ratio - 100
    assert (slope * x).sum() == pytest.approx(0, abs=0.5)
    assert np.sqrt((slope * x * x).sum()) == pytest.approx(radius, rel=0.12)


def test_bloom_spills_from_lights_and_hardly_from_paper(game):
    gain = picture(game, post.bloom()) - picture(game)
    assert gain[60, 176, 0] > 60 > 20 > gain[60, 24, 0]
    assert gain[60, 176, 2] < 3


def test_it_works_in_a_real_multisampled_window(desktop):
    desktop.launch("""
        import arcade
        from cardfx.feel.post_effect import PostEffect
        from cardfx.render.post.post_chain import PostChain

        class Game(arcade.Window):
            seen = None

            def on_draw(self):
                self.clear(color=(10, 20, 200, 255))
                chain.apply(0, 64)
                self.seen = arcade.get_pixel(63, 0)[:3], self.ctx.error

        window, chain = Game(64, 64), PostChain()
        chain.effects = [PostEffect("vec4 post(vec2 uv) { return 1.0 - texture(scene, uv); }")]
        arcade.run()
    """)
    assert desktop.until("window.seen") == [[245, 235, 55], None]


@pytest.mark.parametrize("start", [0, 7099.95, 7 * 86400])
def test_time_runs_evenly_however_long_the_world_has_run(game, start):
    game.view.chain.effects = [effect("vec4(fract(3.0 * time), 0.5 + 0.5 * sin(2.0 * time), 0, 1)")]
    for seconds in start + 0.01 + np.arange(6) / 60:
        game.view.seconds = seconds
        game.step()
        wanted = 255 * np.array([3 * seconds % 1, 0.5 + 0.5 * np.sin(2 * seconds)])
        tolerance = 1 if start < 1e4 else 14  # each wrap slips a sine by a thousandth of a radian
        red, green = game.screenshot().getpixel((40, 60))[:2]
        assert red == pytest.approx(wanted[0], abs=1)
        assert green == pytest.approx(wanted[1], abs=tolerance)
