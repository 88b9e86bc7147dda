"""A real window skips frames, and never one that would have differed."""

import pytest

from cardfx import CardView
from cardfx.testing import Stepper

GAME = """
import threading, arcade, pyglet
from cardfx import *
from PIL import Image
from cardfx.views.manager import manager_of

class Window(arcade.Window):
    pass

class Game(TableView):
    def __init__(self, **options):
        super().__init__(hands=2, seed=1, **options)
        self.table.deal(2)
        self.world.finish_all()
        self.world.speed = 8
        self.card = self.world.spawn("Ah", x=300, y=400, face_up=True, scale=1.5)
        self.note = self.label("0", 640, 400, size=90)

class Painter(Game):
    shade = 0
    def draw_foreground(self):
        arcade.draw_circle_filled(900, 400, 80, (self.shade, 0, 0))

def on_refresh(window, dt):
    seen.update(frames=seen["frames"] + 1, quiet=0, shown=window.ctx.screen.read())

def tick(dt):
    seen["quiet"] += 1

def is_stale():
    window = arcade.get_window()
    window.current_view.on_draw()
    return window.ctx.screen.read() != seen["shown"]

def change(code):
    seen.update(before=seen["shown"], quiet=0, frames=0)
    view = arcade.get_window().current_view
    exec(code, globals() | {"view": view, "card": view.card, "hand": view.table.hands[0]})

seen = {"frames": 0, "quiet": 0}
on_refresh.__module__, arcade.Window.on_refresh = "arcade", on_refresh
pyglet.clock.schedule_interval(tick, 1 / 60)
Window(256, 144, resizable=True, antialiasing=False).run(Game())
"""
ASLEEP = "seen['quiet'] > 4"
GLSL = "vec3 finish(Surface s) { return s.color * (0.5 + 0.4 * sin(40.0 * s.time)); }"
CHANGES = """
card.x += 50
card.face = "Ks"
card.finish = "negative"
card.overlay = Image.new("RGBA", (9, 9), "#00f8")
card.attach(Tween(angle=30, duration=0.3))
card.tooltip = 'Tip'; view.world.focus = card
card.pin(view.label("7", 0, 0, size=80, color="red"))
view.art.add("Ks", Image.new("RGB", (5, 7), "orange"))
view.note.text = "1"
view.note.remove()
view.hint = "[M] mute"
view.arrow(card, hand)
hand.title = "Somebody"
hand.active = True
hand.x += 80
hand.score = 21
view.table.deal(1)
view.table.shoe.visible = False
view.table.shoe.visible = True
view.table.shoe.x -= 90
view.camera.position = 600, 340
view.camera.zoom = 0.8
view.camera.zoom = 2.5; view.camera.position = 300, 400
view.camera.zoom = 0.8
view.background_color = (80, 0, 0)
view.theme = Theme(felt="navy")
view.post_effects.append(post.vignette(0.5))
view.post_effects[0].strength = 1
view.post_effects = []
threading.Thread(target=view.world.post, args=(card.destroy,)).start()
view.table.pot.amount = 120
view.table.pay(view.table.pot, hand.chips, 20)
view.dialog = view.menu(["One", "Two"])
view.dialog.cancel()
view.dialog = view.browse(["2h", "Qs"])
view.dialog.cancel()
view.table = Table(view.world, 3, seating=Oval())
""".strip().splitlines()
MOVING = {
    "card.attach(TiltBehavior(ambient=1))": "card.detach(TiltBehavior)",
    f"card.finish = Finish('pulse', {GLSL!r})": "view.world.reduced_motion = True",
    "view.post_effects = [PostEffect('vec4 post(vec2 uv) { return vec4(fract(time)); }')]": (
        "view.post_effects = []; view.world.reduced_motion = False; card.finish = None"
    ),
    "view.burst(Particles(life=900), 640, 360)": "view.world.cancel_all()",
    "view.world.speed = 0.01; view.shake(3)": "view.world.speed = 8",
    "view.profiler.toggle_overlay()": "view.profiler.toggle_overlay()",
}


def change(desktop, code):
    desktop.ask(f"change({code!r})")


def check_asleep_and_fresh(desktop, what):
    desktop.until(ASLEEP, seconds=20)
    assert not desktop.ask("is_stale()"), what


def test_no_change_is_left_unshown(desktop):
    desktop.launch(GAME)
    check_asleep_and_fresh(desktop, "the start")
    for start, stop in MOVING.items():
        change(desktop, start)
        desktop.until("seen['frames'] > 12", seconds=20)
        change(desktop, stop)
        check_asleep_and_fresh(desktop, stop)
    for code in CHANGES:
        change(desktop, code)
        check_asleep_and_fresh(desktop, code)
        assert desktop.ask("seen['shown'] != seen['before']"), code
    desktop.resize(300, 200)
    desktop.until("manager_of(view)._stage.ui.pictures.textures['felt'].width == 300")
    check_asleep_and_fresh(desktop, "a resize")
    for wake in (("mousemove", 9, 9), ("windowunmap", "--sync", desktop.window_id)):
        change(desktop, "")
        desktop.xdo(*wake)
        desktop.xdo("windowmap", desktop.window_id)
        desktop.until("seen['frames']", seconds=20)
        desktop.until(ASLEEP)


def test_a_game_that_draws_for_itself_idles_only_if_it_asks(desktop):
    desktop.launch(GAME)
    for code in (
        "view.window.show_view(Painter())",
        "view.window.show_view(Game(idle=False))",
        "view.window.show_view(Game()); Window.on_draw = lambda self: None",
        "del Window.on_draw; view.window.push_handlers(on_draw=lambda: None)",
    ):
        change(desktop, code)
        desktop.until("seen['frames'] > 30", seconds=20)
    change(desktop, "view.window.pop_handlers(); view.window.show_view(Painter(idle=True))")
    check_asleep_and_fresh(desktop, "idle=True")
    change(desktop, "view.shade = 255")
    desktop.until(ASLEEP)
    assert desktop.ask("is_stale()")
    change(desktop, "view.redraw()")
    check_asleep_and_fresh(desktop, "redraw")
    change(desktop, "view.window.show_view(arcade.View())")
    assert desktop.ask("'dispatch_event' in vars(window)") is False
    desktop.until("seen['frames'] > 5")


def test_a_stepper_draws_every_frame(window):
    with Stepper(lambda: CardView(idle=True), size=(32, 18)) as game:
        game.step(9)
        calls = game.view.sprites.stats.draw_calls
        game.step()
        assert game.view.sprites.stats.draw_calls > calls
    with pytest.raises(ValueError, match="idle is True, False or None"):
        CardView(idle="yes")
