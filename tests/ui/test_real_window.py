"""Real typing, and the system's clipboard, from an X server."""

GAME = """
import arcade
from cardfx import CardView

class Game(CardView):
    def __init__(self):
        super().__init__()
        self.heard = []
        self.name = self.text_field(max_length=12, on_submit=self.heard.append)
        self.again = self.text_field()
        self.column(self.name, self.again)
        self.bind("n", lambda: self.heard.append("bound"))

arcade.Window(480, 270, antialiasing=False).run(Game())
"""


def test_typing_copying_and_pasting(desktop):
    desktop.launch(GAME)
    desktop.click(*desktop.ask("view.name.canvas_position"))
    desktop.xdo("type", "Anna {x}!")
    desktop.xdo("key", "BackSpace", "shift+Home", "ctrl+c", "End")
    assert desktop.until("window.get_clipboard_text()") == "Anna {x}"
    desktop.ask(r"window.set_clipboard_text('\u00e9\n*0123456789')")
    desktop.xdo("key", "ctrl+v", "Return", "Tab", "ctrl+v", "Escape", "n")
    assert desktop.until("len(view.heard) > 1 and view.heard") == ["Anna {x}é *0", "bound"]
    assert desktop.ask("view.again.value") == "é *0123456789"
