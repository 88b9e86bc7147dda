import copy
import pickle
import sys

import arcade
import pyglet
import pytest

from cardfx import FOREVER, CardView, DragBehavior, HoverBehavior, Play, Tween, effects
from cardfx.testing import Stepper

pytestmark = pytest.mark.usefixtures("window")


class Log(arcade.View):
    """Notes its events, and draws a red square in the bottom left corner."""

    def __init__(self):
        super().__init__(background_color=(0, 0, 255))
        self.events, self.updates, self.draws = [], [], 0

    def on_update(self, dt):
        self.updates.append(dt)

    def on_draw(self):
        self.draws += 1
        self.clear()
        arcade.draw_lbwh_rectangle_filled(0, 0, 10, 10, (255, 0, 0))


_MOUSE = [f"mouse_{name}" for name in ("motion", "press", "release", "drag", "scroll", "leave")]
for _name in (*_MOUSE, "key_press", "key_release", "resize"):
    setattr(Log, f"on_{_name}", lambda self, *args, name=_name: self.events.append((name, *args)))


class Cards(CardView):
    def __init__(self):
        super().__init__()
        self.card = self.world.spawn("As", x=1000, y=200)
        self.seen = []

    def on_card_click(self, card):
        self.seen.append("click")

    def on_card_double_click(self, card):
        self.seen.append("double")


@pytest.fixture
def log():
    with Stepper(Log, size=(64, 48)) as stepper:
        stepper.view.events.clear()
        yield stepper


def test_time_is_exact(log):
    log.step(3)
    log.wait(0.1)
    assert log.view.updates == [1 / 60] * 9
    log.wait(0.02)
    assert log.view.updates[9:] == pytest.approx([1 / 60, 0.02 - 1 / 60])
    assert log.time == 0.17
    assert log.window.time == pytest.approx(0.17)


def test_scheduled_callbacks_run_on_the_exact_clock():
    fired = []
    arcade.schedule_once(lambda dt: fired.append(("before", stepper.time)), 0.25)
    real = pyglet.clock.get_default()
    with Stepper(Log, size=(64, 48)) as stepper:
        arcade.schedule(lambda dt: fired.append(("each", stepper.time)), 0.3)
        stepper.wait(0.9)
    assert fired == [("before", 0.25), ("each", 0.3), ("each", 0.6), ("each", 0.9)]
    assert pyglet.clock.get_default() is real


def test_a_new_update_rate_does_not_double_the_updates(log):
    log.window.set_update_rate(1 / 60)
    log.step(10)
    assert len(log.view.updates) == 10


def test_it_follows_show_view(log):
    first, second = log.view, Log()
    arcade.schedule_once(lambda dt: log.window.show_view(second), 0.05)
    log.step(10)
    assert log.view is second
    assert (len(first.updates), len(second.updates)) == (2, 8)


@pytest.mark.parametrize(("draw", "count"), [("last", 1), ("every", 5), ("never", 0)])
def test_which_frames_are_drawn(draw, count):
    with Stepper(Log, size=(64, 48), draw=draw) as stepper:
        stepper.step(5)
        assert stepper.view.draws == count


@pytest.mark.parametrize(("size", "ratio"), [((64, 48), 1), ((2000, 900), 1), ((64, 48), 2)])
def test_a_screenshot_is_upright_at_any_size(size, ratio):
    with Stepper(Log, size=size, pixel_ratio=ratio) as stepper:
        image = stepper.screenshot()
    assert (image.mode, image.size) == ("RGB", (size[0] * ratio, size[1] * ratio))
    square = (0, image.height - 10 * ratio, 10 * ratio, image.height)
    assert image.getchannel("R").getbbox() == square
    assert image.getpixel((image.width - 1, 0)) == (0, 0, 255)


def test_the_window_is_given_back_as_it_was(window):
    textures = window.ctx.stats.texture
    with Stepper(arcade.View, size=(64, 48), pixel_ratio=2) as stepper:
        stepper.resize(30, 30)
    assert (window.size, window.current_view) == ((1280, 720), None)
    assert window.ctx.stats.texture[0] - textures[0] == window.ctx.stats.texture[1] - textures[1]
    Log().on_draw()
    assert arcade.get_image().getchannel("R").getbbox() == (0, 710, 10, 720)
    with pytest.raises(ValueError, match="closed"):
        stepper.step()


def test_resizing_tells_the_view_and_changes_the_picture(log):
    log.resize(100, 20)
    assert log.view.events == [("resize", 100, 20)]
    assert log.view.size == (100, 20)
    assert log.screenshot().getchannel("R").getbbox() == (0, 10, 10, 20)


def test_a_drag_is_the_events_that_a_mouse_sends(log):
    log.drag((10, 10), (30, 20), seconds=2 / 60)
    log.scroll(-1)
    log.leave()
    assert log.view.events == [
        ("mouse_motion", 10, 10, 0, 0),
        ("mouse_press", 10, 10, 1, 0),
        ("mouse_drag", 20, 15, 10, 5, 1, 0),
        ("mouse_drag", 30, 20, 10, 5, 1, 0),
        ("mouse_release", 30, 20, 1, 0),
        ("mouse_scroll", 30, 20, 0, -1),
        ("mouse_leave", 30, 20),
    ]


def test_keys_carry_their_modifiers(log):
    key = arcade.key
    log.key("Ctrl+Z")
    assert log.view.events == [
        ("key_press", key.LCTRL, key.MOD_CTRL),
        ("key_press", key.Z, key.MOD_CTRL),
        ("key_release", key.Z, key.MOD_CTRL),
        ("key_release", key.LCTRL, 0),
    ]
    log.key_down(key.LSHIFT)
    log.click((1, 2), button="right")
    assert log.view.events[-1] == ("mouse_release", 1, 2, arcade.MOUSE_BUTTON_RIGHT, key.MOD_SHIFT)
    assert log.window.keyboard[key.LSHIFT]
    log.key_up("shift")
    for name, symbol in {"2": key.KEY_2, "+": key.PLUS, "esc": key.ESCAPE, "f3": key.F3}.items():
        log.key_down(name)
        assert log.view.events[-1] == ("key_press", symbol, 0)


@pytest.mark.parametrize(("size", "ratio"), [((320, 400), 1), ((400, 100), 2)])
def test_targets_are_on_the_canvas_of_a_letterboxed_view(size, ratio):
    with Stepper(Cards, size=size, pixel_ratio=ratio, draw="never") as stepper:
        view = stepper.view
        stepper.click((900, 200))
        assert view.seen == []
        stepper.wait(1)
        stepper.double_click(view.card)
        assert (view.seen[0], view.seen[-1]) == ("click", "double")
        view.card.attach(DragBehavior())
        stepper.wait(1)
        stepper.drag(view.card, (300, 500))
        stepper.wait(1)
        assert (view.card.x, view.card.y) == pytest.approx((300, 500), abs=1)


def test_settling_waits_for_what_is_finite():
    with Stepper(Cards, size=(64, 48), draw="never") as stepper:
        card = stepper.view.card
        card.attach(Tween(angle=9, repeat=FOREVER))
        card.attach(Tween(x=0, duration=0.5))
        with pytest.raises(TimeoutError, match=r"after 0\.1 s .* still plays"):
            stepper.settle(timeout=0.1)
        assert stepper.settle() == 0.4
        assert card.x == 0
        assert stepper.run_until(lambda: stepper.time >= 1) == 0.5


def test_a_filmstrip_plays_its_span(log):
    strip = log.filmstrip(1, frames=6, columns=3)
    assert (log.time, log.view.draws) == (1, 6)
    assert strip.getcolors(9999).count((6 * 100, (255, 0, 0))) == 1
    assert strip.width > 3 * 64
    assert strip.height > 2 * 48


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.step(-1), "frames"),
        (lambda s: s.wait(float("nan")), "finite"),
        (lambda s: s.click(), "not in the window"),
        (lambda s: s.click((1, 2), button="lft"), "did you mean 'left'"),
        (lambda s: s.drag((1, 2), "deck"), "a target is"),
        (lambda s: s.key("ctrl+spcae"), "did you mean 'space'"),
        (lambda s: s.resize(0, 5), "width"),
        (lambda s: s.resize(99999, 5), "too large"),
        (lambda s: s.settle(), "no `world`"),
        (lambda s: s.run_until(True), "must be a function"),
        (lambda s: Stepper(Log, fps=0), "fps"),
        (lambda s: Stepper("deal"), "arcade.View"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(log, call, message):
    with pytest.raises(ValueError, match=message):
        call(log)
    assert (log.view.events, log.time, log.screenshot().size) == ([], 0, (64, 48))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_copy_is_refused_and_harms_nothing(log, duplicate):
    with pytest.raises(TypeError, match="a Stepper cannot be copied"):
        duplicate(log)
    log.step()
    assert log.screenshot().getpixel((0, 47)) == (255, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.skipif(arcade.__version__ >= "4", reason="with no display, Arcade 4 fails on import")
def test_it_goes_headless_even_after_arcade_is_imported(python):
    result = python(
        "-c",
        """
import arcade
from cardfx.testing import Stepper
import arcade.gui

with Stepper(arcade.gui.UIView, size=(200, 100)) as game:
    button = game.view.add_widget(arcade.gui.UIFlatButton(text="Deal"))
    button.on_click = lambda event: print("dealt")
    game.step()
    game.click((50, 25))
""",
    )
    assert result.stdout == "dealt\n", result.stderr


class Crowded(CardView):
    def __init__(self, layer):
        super().__init__()
        xs = [400 + 18 * i for i in range(6)]
        self.cards = self.world.spawn_many(["As"] * 7, x=[400, *xs], y=300, angle=8, layer=layer)
        self.cards.attach(HoverBehavior(scale=1.3, front=True))
        self.next = self.button("Next", 900, 100, None)
        self.camera.zoom, self.clicked = 1.2, []

    def on_card_click(self, card):
        self.clicked.append(card)


@pytest.mark.parametrize("layer", ["table", "screen"])
def test_a_covered_card_is_clicked_where_it_shows(layer):
    with Stepper(lambda: Crowded(layer), size=(640, 360), draw="never") as game:
        buried, *fan = game.view.cards
        game.click(game.view.next)
        for card in reversed(fan):
            game.click(card)
            game.wait(0.5)
        game.click(buried)  # none of it shows, so the click goes to what lies on its middle
        assert game.view.clicked == [*reversed(fan), fan[3]]


def test_a_button_is_found_by_its_text_while_it_is_in_reach():
    with Stepper(CardView, size=(320, 180), draw="never") as game:
        answers = []
        game.view.ask("Knock", "Pass", on_complete=lambda answer: answers.append(answer.name))
        game.view.menu(["Resume", "Quit", "Quit"], on_complete=answers.append)
        game.wait(0.3)
        with pytest.raises(ValueError, match=r"no buttons say 'Pass'; in reach are \['Resume', "):
            game.click("Pass")
        with pytest.raises(ValueError, match="2 buttons say 'Quit'"):
            game.click("Quit")
        game.click("Resume")
        game.click("Pass")
        assert answers == ["Resume", "Pass"]


def test_a_card_is_aimed_at_a_sprite_and_lunges_at_it():
    with Stepper(CardView, size=(320, 180), draw="never") as game:
        card, slime = game.view.world.spawn("As", x=200, y=200), arcade.SpriteSolidColor(90, 90)
        slime.position, answers = (900, 200), []
        game.view.ask(Play(card, to=slime), on_complete=answers.append)
        game.drag(card, slime)
        card.attach(effects.lunge(answers[0].target, lambda: answers.append(card.pose.x)))
        game.wait(0.6)
        assert answers[1] == pytest.approx(810, abs=5)
