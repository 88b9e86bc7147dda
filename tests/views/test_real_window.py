"""Real mouse, key and resize events, from an X server."""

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
    desktop.click(*desktop.ask("[view.covers[0].x, view.covers[0].y]"))
    desktop.until("type(view).__name__ == 'Deal'")
    desktop.xdo("key", "Up")
    desktop.until("len(view.table.hands) == 4")
    desktop.xdo("key", "Escape")
    desktop.until("type(view).__name__ == 'Gallery'")
