GAME = """
import arcade
from cardfx import CardView

class Game(CardView):
    def __init__(self):
        super().__init__()
        self.heard, self.own_keys = [], []
        self.cards = self.world.spawn_many([None] * 9, x=range(100, 1200, 130), y=120, scale=0.8)
        self.name = self.text_field("", 640, 600, on_submit=self.heard.append)
        self.bind("u", lambda: self.heard.append("u"))
        self.bind("ctrl+z", lambda: self.heard.append("undo"))
        self.bind("t", lambda: self.dialog(self.name, on_complete=self.heard.append))
        self.world.listen("click", lambda event: self.heard.append("click"))

    def on_key_press(self, symbol, modifiers):
        self.own_keys.append(symbol)
        return super().on_key_press(symbol, modifiers)

arcade.Window(480, 270, antialiasing=False).run(Game())
"""


def test_typing_the_clipboard_chords_and_a_held_key(desktop):
    desktop.launch(GAME)
    desktop.click(640, 600)
    desktop.xdo("type", "Ju u")
    desktop.xdo("key", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return")
    desktop.until("view.heard")
    assert desktop.ask("view.heard, view.own_keys, window.get_clipboard_text()") == [
        *(["Ju uJu u"], [], "Ju u")
    ]
    desktop.click(100, 400)
    desktop.xdo("key", "u", "ctrl+z", "t")
    desktop.until("view.name.layer == 'window'")
    desktop.xdo("key", "Escape")
    desktop.until("len(view.heard) == 5")
    assert desktop.ask("view.heard[1:], view.name.value") == [
        ["click", "u", "undo", None],
        "Ju uJu u",
    ]
    desktop.xdo("keydown", "Right")
    try:
        desktop.until("view.world.focus is view.cards[-1]")
    finally:
        desktop.xdo("keyup", "Right")
