"""A small game for PyInstaller to freeze. It saves one frame to the file that it is given.

It imports only what a game would, so whatever the hook leaves out is missed here too.
"""

import sys
from pathlib import Path

import arcade

import cardfx


class Poker(cardfx.TableView):
    def __init__(self):
        super().__init__(hands=2, board=3, seed=1, theme=cardfx.Theme.load("midnight"))
        self.table.hands[0].title = "Frozen"
        card = self.world.spawn("Qh", x=150, y=360)
        card.attach(cardfx.TiltBehavior())
        card.attach(cardfx.effects.juice())
        self.table.deal(2)
        # The libraries that detect an encoding and break lines have data files of their own.
        rows = "title;text\nОгненный шар;Наносит шесть урона всем (и своим/чужим) существам"
        Path("cards.csv").write_text(rows, "cp1251")
        self.art.add("spell", cardfx.CardArt.load("cards.csv").image("Огненный шар"))
        self.world.spawn("spell", x=1130, y=360)


window = arcade.Window(640, 360, antialiasing=False)
window.show_view(view := Poker())
for _ in range(240):
    view.on_update(1 / 60)
view.on_draw()
arcade.get_image().convert("RGB").save(sys.argv[1])
