"""Seasons: a shedding game. Match the pile's season or mark, and be first to empty your hand."""

from pathlib import Path

import arcade

from cardfx import (
    CardArt,
    ColorBox,
    Compass,
    Fan,
    HoverBehavior,
    SelectBehavior,
    Stack,
    TableView,
    Template,
    TextBox,
    Theme,
    effects,
)

SEASONS = ("leaf", "sun", "fire", "snow")
TEMPLATE = Template(
    ColorBox(color="ivory"),
    ColorBox((7, 7, 126, 182), "{color}", radius=9),
    ColorBox((28, 56, 84, 84), "ivory", radius=16, angle=45),
    TextBox("{mark}", (34, 64, 72, 68), color="{color}", bold=True, size=56),
    TextBox("{mark}", (10, 10, 32, 28), color="white", bold=True, size=24),
    TextBox("{mark}", (98, 158, 32, 28), color="white", bold=True, size=24, angle=180),
    TextBox("{icon}", (100, 12, 28, 24), size=20),
)


class Seasons(TableView):
    def __init__(self, seed=None):
        cards = Path(__file__).with_name("seasons.csv")
        art = CardArt.load(cards, template=TEMPLATE, theme=Theme.load("midnight"))
        super().__init__(4, Fan(), seed=seed, seating=Compass(), shoe=False, art=art, fit="expand")
        table = self.table
        self.you = table.hands[0]
        for hand, name in zip(table.hands, ["You", "West", "North", "East"], strict=True):
            hand.title = name
        table.discard.layout = Stack(scatter=12)
        self.you.behaviors = [HoverBehavior(rise=24), SelectBehavior(1, self.playable)]
        self.season, self.turn, self.step = None, None, 1
        self.badge = self.label("", 0, 190, stick="center", size=26, bold=True, rich=True)
        self.hint = "[Click] play a card, or draw from the deck"
        table.deck.fill(art.deck())
        self.world.start(self.begin())

    def playable(self, card):
        if self.turn is not card.zone:
            return False
        fields, top = card.fields, self.table.discard[-1].fields
        return fields["season"] in (None, self.season) or fields["mark"] == top["mark"]

    async def begin(self):
        table = self.table
        await table.shuffle()
        await table.deal(7)
        table.flip(self.you, face_up=True)
        while not len(table.discard) or not table.discard[-1].fields["season"]:
            await table.deck_to_discard()
        self.name_season(table.discard[-1].fields["season"])
        await self.pass_turn(self.you)

    def name_season(self, season):
        self.season = season
        self.badge.text = f"{{{season}}} {season.title()}"
        self.world.play(effects.juice().on(self.badge))

    def after(self, hand):
        hands = self.table.hands
        return hands[(hands.index(hand) + self.step) % len(hands)]

    async def pass_turn(self, hand):
        self.turn = hand
        for each in self.table.hands:
            each.active, each.score = each is hand, len(each)
        if hand is not self.you:
            await self.world.sleep(0.6)
            cards = [card for card in hand if self.playable(card)]
            await (self.play(hand, cards[0]) if cards else self.take(hand))

    async def give(self, hand, count):
        table = self.table
        if len(table.deck) < count:
            await table.move(table.discard[:-1], table.deck, face_up=False)
            await table.shuffle()
        await table.deal(min(count, len(table.deck)), to=hand, face_up=hand is self.you)

    async def take(self, hand):
        self.turn = None
        await self.give(hand, 1)
        await self.pass_turn(self.after(hand))

    async def play(self, hand, card):
        self.turn = None
        await self.table.move(card, self.table.discard, face_up=True, spin=360, duration=0.45)
        hand.score = len(hand)
        if not len(hand):
            return await self.win(hand)
        season, mark = card.fields["season"], card.fields["mark"]
        if not season and hand is self.you:
            faces = [f"pick {each}" for each in SEASONS]
            [face] = await self.choose(faces, title="Name a season", required=True)
            season = self.art.rows[face]["season"]
        self.name_season(season or self.random.choice(SEASONS))
        if len(hand) == 1:
            self.float_text("Last card!", hand.x, hand.y, color="gold")
        if mark == "↔":
            self.step = -self.step
        following = self.after(hand)
        if mark == "+2":
            await self.give(following, 2)
        await self.pass_turn(self.after(following) if mark in ("+2", "Ø") else following)

    async def on_select(self, zone):
        await self.play(zone, zone.selected[0])

    async def on_zone_click(self, zone):
        if zone is self.table.deck and self.turn is self.you:
            await self.take(self.you)

    async def win(self, hand):
        hand.score = "Out!"
        if hand is self.you:
            self.burst("confetti", self.canvas[0] / 2, 100, count=400)
        await self.world.sleep(1.5)
        await self.menu(
            ["Play again"], title="You win" if hand is self.you else f"{hand.title} wins"
        )
        self.go(Seasons)


if __name__ == "__main__":
    arcade.Window(1280, 720, "Seasons", resizable=True).show_view(Seasons())
    arcade.run()
