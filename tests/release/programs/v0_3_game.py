"""Written against 0.3: a client of seats' states, with a question, a form, a save and a manager."""

import json
from pathlib import Path

import arcade

from cardfx import (
    Amount,
    Answer,
    CardArt,
    CardManager,
    Pick,
    Play,
    SaveFile,
    Table,
    TableView,
    World,
)
from cardfx.testing import Stepper

SAVE = SaveFile("release/run")


class Client(TableView):
    def __init__(self):
        super().__init__(hands=2, shoe=False)
        self.heard = []
        self.name = self.text_field("", placeholder="Your name", max_length=4)
        self.form = self.column(self.name, self.toggle("Hints", True))
        self.row(self.button("Save", on_click=self.save), None, "Round 1", stick="top-left")
        self.bind("ctrl+s", self.save, hint="save")

    def save(self):
        SAVE.save({"name": self.name.value})

    async def turn(self):
        self.heard.append(await self.dialog(self.form, title="Join", buttons=["Join"]))
        hand = self.table.hands[self.table.bottom]
        play = Play(hand.cards, to=self.table.discard)
        self.heard.append(await self.ask(play, Pick(self.table.deck), "Pass"))
        self.heard.append(await self.ask(Amount("Bet", 10, 50, step=10), timeout=1))


class Level(arcade.View):
    def __init__(self):
        super().__init__()
        self.cards = CardManager(art=CardArt.load("cards.csv"))
        self.imp = self.cards.world.spawn("Imp", x=640, y=360)

    def on_show_view(self):
        self.cards.enable()

    def on_hide_view(self):
        self.cards.disable()

    def on_draw(self):
        self.clear()
        self.cards.draw()


def main():
    server = Table(World(), hands=2, shoe=False)
    server.deck.fill("2c 3c 4c 5c 6c 7c")
    server.deal(2, face_up=True)
    with Stepper(Client, size=(320, 180)) as game:
        view, table = game.view, game.view.table
        table.restore(json.loads(json.dumps(server.snapshot(seen_by=server.hands[1]))))
        view.world.start(view.turn())
        game.wait(2)
        assert (table.bottom, [card.face for card in table.hands[0]]) == (1, [None, None])
        game.click(view.name)
        game.type("Queen")
        game.click("Join")
        game.wait(1)
        card = table.hands[1][0]
        game.drag(card, table.discard)
        game.wait(2)
        played = Answer("play", card, (card,), table.discard)
        assert view.heard == ["Join", played, Answer("timeout")]
        game.click("Save")
        assert SAVE.load() == {"name": "Quee"}

    Path("cards.csv").write_text("Name;Cost;Name_de\nImp;2;Kobold\n", "utf-8")
    with Stepper(Level, size=(320, 180)) as game:
        cards, imp = game.view.cards, game.view.imp
        imp.fields["cost"] = 1
        cards.art = CardArt.load("cards.csv", language="de")
        question = cards.ask(Pick([imp]))
        game.click(imp)
        assert (question.done, imp.fields["name"], imp.fields["cost"]) == (True, "Kobold", 1)
    return "ok"
