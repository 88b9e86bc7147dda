"""Real mouse, key and resize events, from an X server."""

from cardfx.examples import NAMES

GAME = """
import arcade
from cardfx import CardView, DragBehavior

class Game(CardView):
    def __init__(self):
        super().__init__()
        self.heard = []
        self.card = self.world.spawn(x=300, y=400)
        self.card.attach(DragBehavior())
        self.button("Hit", 1000, 100, lambda: self.heard.append("hit"))

    def on_card_click(self, card):
        self.heard.append("click")

    def on_card_drop(self, card, zone, drop):
        self.heard.append("drop")

arcade.Window(480, 270, resizable=True, antialiasing=False).run(Game())
"""


def test_mouse_and_keys_work_in_a_resized_window(desktop):
    desktop.launch(GAME)
    desktop.resize(700, 270)
    desktop.click(300, 400)
    desktop.click(1000, 100)
    assert desktop.until("len(view.heard) > 1 and view.heard") == ["click", "hit"]

    desktop.move(300, 400)
    desktop.xdo("mousedown", 1)
    desktop.move(800, 300)
    desktop.until("view.world.pointer.dragged is view.card")
    desktop.xdo("mouseup", 1)
    desktop.until("view.heard[-1] == 'drop' and abs(view.card.x - 800) < 4")

    desktop.xdo("mousedown", 1)
    desktop.move(900, 300)
    desktop.until("view.world.pointer.dragged is view.card")
    desktop.xdo("mousemove", 1200, 800, "mouseup", 1)
    desktop.until("view.world.pointer.dragged is None")

    desktop.xdo("key", "Left", "Return")
    assert desktop.until("len(view.heard) > 3 and view.heard[2:]") == ["drop", "click"]


def test_the_gallery_opens_an_example_and_escape_comes_back(desktop):
    desktop.launch(
        """
        import arcade
        from cardfx.examples.gallery import Gallery
        arcade.Window(480, 270, antialiasing=False).run(Gallery())
        """
    )
    desktop.until("not view.world.busy")
    cover = list(NAMES).index("deal")
    desktop.click(*desktop.ask(f"[view.covers[{cover}].x, view.covers[{cover}].y]"))
    desktop.until("type(view).__name__ == 'Deal'")
    desktop.xdo("key", "Up")
    desktop.until("len(view.table.hands) == 4")
    desktop.xdo("key", "Escape")
    desktop.until("type(view).__name__ == 'Gallery'")


TWO_WINDOWS = """
import arcade
from cardfx import CardView

class Game(CardView):
    seen = {}

    def __init__(self, window, color):
        super().__init__(window=window)
        self.world.spawn("2h", x=320, y=360, scale=3)
        self.panel(640, 360, 100, 100, color=color)
        self.color = color

    def draw_foreground(self):
        arcade.draw_lrbt_rectangle_filled(900, 1000, 0, 720, self.color)

    def on_draw(self):
        super().on_draw()
        row = [self.window.ctx.screen.read(viewport=(x, 90, 1, 1)) for x in (60, 160, 237)]
        Game.seen[self.color] = [[level // 128 for level in pixel[:3]] for pixel in row]

for color in ((255, 0, 0), (0, 0, 255)):
    window = arcade.Window(320, 180, antialiasing=False)
    window.show_view(Game(window, color))
arcade.run()
"""


def test_each_of_two_windows_shows_its_own_view(desktop):
    desktop.launch(TWO_WINDOWS)
    seen = desktop.until("len(view.seen) == 2 and sorted(view.seen.values())")
    assert seen == [[[1, 1, 1], color, color] for color in ([0, 0, 1], [1, 0, 0])]


SETTINGS = """
import arcade
from cardfx import CardView

class Game(CardView):
    def __init__(self):
        super().__init__(fit="expand", portrait=(270, 480), navigate_hud=True)
        self.heard = []
        self.volume = self.slider(0, -40, 200, 0, 10, None, step=1, stick="top", layer="screen")
        self.button("Mute", 0, 40, lambda: self.heard.append("mute"), key="m", stick="bottom")
        self.camera.position += (50, 0)

arcade.Window(480, 270, resizable=True, antialiasing=False).run(Game())
"""


def test_a_slider_and_a_key_work_in_a_window_turned_to_portrait(desktop):
    desktop.launch(SETTINGS)
    desktop.resize(300, 480)
    assert desktop.until("view.canvas[1] == 480 and view.canvas") == [300, 480]
    desktop.xdo("mousemove", 60, 40, "mousedown", 1, "mousemove", 190, 90, "mouseup", 1)
    desktop.until("view.volume.value == 7")
    desktop.xdo("key", "m", "Up", "Up", "Right")
    desktop.until("view.volume.value == 8")
    assert desktop.ask("view.heard") == ["mute"]
