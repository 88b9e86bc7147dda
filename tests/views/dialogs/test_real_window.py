GAME = """
import arcade
from cardfx import CardView, standard_deck
from cardfx.views.manager import manager_of

class Game(CardView):
    def __init__(self):
        super().__init__()
        self.heard, self.page = [], lambda: manager_of(self)._dialogs.form
        self.world.start(self.play())

    async def play(self):
        self.heard.append(await self.menu(["One", "Two", "Three"], pause=True))
        self.heard.append(await self.choose(["2s", "3h", "4d"]))
        self.heard.append(await self.browse(standard_deck()))
        self.go(lambda: arcade.View())

    def on_key_press(self, *_):
        self.heard.append("the game's own")

    on_mouse_press = on_mouse_scroll = on_key_press

arcade.Window(480, 270, resizable=True, antialiasing=False).run(Game())
"""


def test_each_dialog_in_a_real_window(desktop):
    desktop.launch(GAME)
    desktop.until("view.page().level.value == 1")
    desktop.xdo("key", "Down", "Return")
    desktop.until("view.heard and view.page().level.value == 1")
    desktop.resize(400, 225)
    desktop.click(920, 400)
    desktop.until("len(view.heard) == 2 and view.page().level.value == 1")
    desktop.xdo("click", 5)
    desktop.until("view.page().grid.scroll == 110 and not view.page().scene.waiting")
    assert desktop.ask("view.heard") == ["Two", ["4d"]]
    desktop.xdo("key", "Escape")
    desktop.until("type(view) is arcade.View")
