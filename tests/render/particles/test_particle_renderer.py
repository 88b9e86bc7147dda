import math

import arcade
import attrs
import numpy as np
import pytest
from PIL import Image

from cardfx import Tween, World
from cardfx.feel.particles.description import Particles
from cardfx.render.particles.particle_renderer import ParticleRenderer

DOT = Particles(count=1, life=2, speed=0, spread=0, drag=0, size=12, colors="white")


class Scene:
    """A world and its particles, in a plain window."""

    def __init__(self, window):
        self.window, self.world = window, World()
        self.renderer = ParticleRenderer(self.world)
        self.burst = self.renderer.burst

    def picture(self, background=(0, 0, 0)):
        """The window's bottom left corner, indexed by y and x."""
        self.window.clear(color=(*background, 255))
        self.renderer.upload()
        self.renderer.draw_trails()
        self.renderer.draw_bursts()
        pixels = self.window.ctx.screen.read(viewport=(0, 0, 400, 400), components=3)
        return np.frombuffer(pixels, np.uint8).reshape(400, 400, 3).astype(int)

    def centre(self):
        light = self.picture().sum(2)
        y, x = np.indices(light.shape) + 0.5
        return (x * light).sum() / light.sum(), (y * light).sum() / light.sum()


@pytest.fixture
def scene(window):
    scene = Scene(window)
    yield scene
    scene.renderer.release()


def test_a_burst_is_drawn_with_its_own_layer_alone(scene):
    scene.burst(DOT, 50, 50, layer="screen")
    scene.world.update(0.5)
    assert [scene.renderer.has_bursts(layer) for layer in ("table", "screen")] == [False, True]
    assert not scene.picture().any()
    scene.renderer.draw_bursts("screen")
    assert any(scene.window.ctx.screen.read(viewport=(50, 50, 1, 1), components=3))
    with pytest.raises(ValueError, match="layer"):
        scene.burst(DOT, 0, 0, layer="top")


def test_a_burst_that_was_paused_for_a_week_is_where_it_was(scene):
    burst = scene.burst(attrs.evolve(DOT, speed=300), 50, 20)
    scene.world.update(0.53)
    burst.pause()
    before = scene.centre()
    scene.world.update(7 * 86400.003)
    assert scene.centre() == pytest.approx(before, abs=0.05)


@pytest.mark.parametrize("drag", [0, 1e-4, 0.15, 3])
def test_a_particle_follows_the_equations_of_motion(scene, drag):
    scene.burst(attrs.evolve(DOT, speed=300, direction=30, gravity=400, drag=drag), 50, 100)
    scene.world.update(0.6)
    place, velocity = np.array([50.0, 100]), 300 * np.array([0.5, math.sqrt(0.75)])
    for _ in range(6000):
        place += velocity * 1e-4
        velocity += (np.array([0, -400]) - drag * velocity) * 1e-4
    assert scene.centre() == pytest.approx(place, abs=0.3)


@pytest.mark.parametrize("kind", ["sparks", "embers", "smoke", "confetti"])
def test_a_preset_shows_repeats_exactly_and_leaves_nothing(window, scene, kind):
    other = Scene(window)
    other.world.update(200_000.3)  # where float32 cannot tell frames apart
    playback = scene.burst(kind, 200, 150, seed=5)
    other.burst(kind, 200, 150, seed=5)
    scene.world.update(0.3)
    other.world.speed = 0.5
    for _ in range(36):
        other.world.update(1 / 60)
    picture = scene.picture()
    assert (picture.max(2) > 60).sum() > 800
    assert np.abs(picture - other.picture()).mean() < 0.01
    other.world.cancel_all()
    other.burst(kind, 200, 150, seed=6)
    other.world.update(0.6)
    assert np.abs(picture - other.picture()).mean() > 0.3

    scene.world.update(playback.duration - 0.301)
    assert scene.picture().max() < 8, "none is cut off by the end"
    scene.world.update(0.002)
    assert playback.done
    assert not scene.picture().any()
    assert not scene.renderer.active


def test_a_burst_obeys_its_playback(scene):
    playback = scene.burst(attrs.evolve(DOT, speed=100, direction=90), 50, 100)
    scene.world.update(0.5)
    playback.pause()
    scene.world.update(5)
    assert scene.centre() == pytest.approx((100, 100), abs=0.3)
    playback.seek(1)
    playback.speed = 2
    playback.resume()
    scene.world.update(0.25)
    assert scene.centre() == pytest.approx((200, 100), abs=0.3)
    playback.cancel()
    assert not scene.picture().any()


def test_bursts_of_one_kind_keep_their_own_places_and_ages(scene):
    dot = attrs.evolve(DOT, speed=100, life=1)
    for x in range(10, 400, 10):
        scene.burst(dot, x, 100)
        scene.world.update(0.125)
        scene.picture()
    lit = scene.picture().sum(2) > 300
    assert not lit[:, :320].any()
    assert all(lit[round(100 + 12.5 * n), 400 - 10 * n] for n in range(1, 8))


@pytest.mark.parametrize("count", [1000, 1_000_000])
def test_a_burst_of_any_size_is_one_record_uploaded_once(scene, count):
    scene.burst("sparks", 0, 0, count=count)
    for _ in range(20):
        scene.world.update(1 / 60)
        scene.renderer.upload()
    assert scene.renderer.uploaded == 32


def test_the_oldest_bursts_make_room_past_two_million(scene):
    playbacks = []
    for _ in range(4):
        playbacks.append(scene.burst("smoke", 0, 0, count=600_000))
        scene.world.update(0.01)
    assert [playback.done for playback in playbacks] == [True, False, False, False]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"kind": "spark"}, "did you mean 'sparks'"),
        ({"kind": 7}, "unknown kind of particle"),
        ({"x": math.inf}, "x must be a finite"),
        ({"count": 2_000_001}, "count must be from"),
        ({"color": "gol"}, "did you mean 'gold'"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"kind": Particles(__file__)}, "test_particle_renderer.py"),
    ],
)
def test_a_bad_burst_changes_nothing(scene, arguments, words):
    with pytest.raises(ValueError, match=words):
        scene.burst(**{"kind": "sparks", "x": 0, "y": 0} | arguments)
    assert not scene.world.busy
    assert not scene.renderer.active


@pytest.mark.parametrize("form", ["image", "texture", "path"])
def test_a_picture_is_upright_and_keeps_its_proportions(scene, tmp_path, form):
    image = Image.new("RGBA", (40, 20), "red")
    image.paste("blue", (0, 10, 20, 20))
    image.save(tmp_path / "a.png")
    given = {"image": image, "texture": arcade.Texture(image), "path": tmp_path / "a.png"}[form]
    scene.burst(attrs.evolve(DOT, picture=given, size=80), 100, 100)
    picture = scene.picture()
    assert picture[110, 80].tolist() == picture[90, 120].tolist() == [255, 0, 0]
    assert picture[90, 80].tolist() == [0, 0, 255]
    assert picture.any(2).sum() == 80 * 40


@pytest.mark.parametrize(
    ("settings", "color", "seen"),
    [
        ({"colors": ["red", "blue"], "blend": "alpha"}, None, (191, 0, 64)),
        ({"colors": ["red", "blue"], "blend": "add"}, None, (191, 100, 64)),
        ({"colors": "#808080", "palette": "yellow", "blend": "alpha"}, None, (128, 128, 0)),
        ({"colors": "#ff000080", "blend": "alpha"}, "blue", (0, 50, 128)),
    ],
)
def test_colours_and_blends(scene, settings, color, seen):
    scene.burst(
        attrs.evolve(DOT, picture=Image.new("RGB", (4, 4), "white"), **settings),
        300,
        300,
        color=color,
    )
    scene.world.update(0.5)
    assert scene.picture((0, 100, 0))[300, 300] == pytest.approx(seen, abs=2)


def test_reduced_motion_keeps_them_few_and_near_for_as_long(scene):
    playback = scene.burst("sparks", 200, 200)
    scene.world.update(0.25)
    lively = np.argwhere(scene.picture().any(2))
    scene.world.reduced_motion = True
    calm = np.argwhere(scene.picture().any(2))
    assert 0 < len(calm) < len(lively) / 2
    assert np.abs(calm - 200).max() < np.abs(lively - 200).max() / 2
    assert scene.burst("sparks", 0, 0).duration == playback.duration


def test_they_follow_the_camera_and_survive_a_release(scene):
    scene.burst(DOT, 740, 460)
    scene.world.update(0.5)
    scene.picture()
    scene.renderer.release()
    with arcade.Camera2D(position=(1180, 620)).activate():
        assert scene.centre() == pytest.approx((200, 200), abs=0.3)


def test_a_trail_is_drawn_along_its_path_and_only_its_new_records_are_sent(scene):
    card = scene.world.spawn("As", x=0, y=100)
    card.attach(attrs.evolve(DOT, rate=600, life=0.25, duration=9))
    card.attach(Tween(x=400, duration=1, ease="linear"))
    for _ in range(45):
        scene.world.update(1 / 60)
        scene.renderer.upload()
    lit = np.flatnonzero(scene.picture()[100].sum(1) > 300)
    assert (lit.min(), lit.max(), len(lit)) == pytest.approx((200, 300, 100), abs=6)
    assert scene.renderer.uploaded < 3 * 450 * 32
    card.destroy()
    scene.world.update(0.3)
    assert not scene.picture().any()
    assert not scene.renderer.active
