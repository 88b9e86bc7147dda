"""Written against 0.1: a `TableView` with a HUD, and cards in a view of the game's own."""

import arcade
from PIL import Image

from cardfx import CardArt, CardSpriteList, TableView, Theme, Tween, World, effects
from cardfx.testing import Stepper


class Poker(TableView):
    def __init__(self):
        super().__init__(3, None, 5, 1, theme=Theme(glow=(0, 80, 255)))
        # A game's own attributes, under names that a later release might want.
        self.menu, self.noises, self.bar, self.go, self.idle = "main", [], 1, 2, 3
        self.clicks = []
        self.score = self.label(0, 100, 680, size=30, bold=True)
        self.plate = self.panel(100, 600, 120, 40, color="navy")
        self.button("Next", 100, 500, lambda: self.clicks.append("next"))
        self.hint = "[N] new game"
        self.world.start(self.play())

    async def play(self):
        await self.table.deal(2)
        await self.table.reveal(self.table.board[:3])
        await self.world.play(Tween(width=200).on(self.plate))
        self.score.text = 12

    def on_card_click(self, card):
        self.clicks.append(card)
        card.attach(effects.juice())


class Own(arcade.View):
    def __init__(self):
        super().__init__()
        art = CardArt()
        art.add("gem", Image.new("RGB", (140, 196), (255, 0, 0)))
        self.world = World()
        self.sprites = CardSpriteList(self.world, art)
        self.world.spawn("gem", x=100, y=90)
        self.world.spawn("As", x=250, y=90, finish="foil").overlay = Image.new("RGBA", (8, 8))

    def on_draw(self):
        self.clear()
        self.sprites.draw()


def main():
    with Stepper(Poker, size=(320, 180), fps=10) as game:
        view = game.view
        game.wait(8)
        card = view.table.hands[0][0]
        game.click(card)
        game.click((100, 500))
        assert view.clicks == [card, "next"]
        assert (view.score.text, view.plate.width) == ("12", 200)
        assert view.table.board.cards.face_up.tolist() == [True] * 3 + [False] * 2
        assert (view.menu, view.noises, view.bar, view.go, view.idle) == ("main", [], 1, 2, 3)
        assert game.screenshot().size == (320, 180)
    with Stepper(Own, size=(320, 180)) as game:
        assert game.screenshot().getpixel((100, 90))[:3] == (255, 0, 0)
        assert game.view.sprites.stats.draw_calls > 0
    return "ok"
