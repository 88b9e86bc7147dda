"""A small deck-builder. The rules own the state, and `restore` makes the table follow it."""

from functools import partial
from pathlib import Path

from spire_rules import FLOORS, HEALTH, REST, Fight, Run

import cardfx
from cardfx import Fan, HoverBehavior, Pick, Play, Press, Row, effects

TEMPLATE = cardfx.Template(keywords={"Block": "Stops damage this turn."})
ART = cardfx.CardArt.load(Path(__file__).with_name("spire.csv"), template=TEMPLATE)
LOOK = {"art": ART, "theme": cardfx.Theme.load("midnight"), "sounds": True}
LOOK |= {"fit": "expand", "portrait": (680, 1000)}
SAVE = cardfx.SaveFile("little-spire/run")


class Title(cardfx.CardView):
    def __init__(self, seed=None):
        super().__init__(seed=seed, **LOOK)
        self.label("Little Spire", y=120, stick="center", size=72, font=self.theme.title_font)
        self.world.start(self.play(self.column(y=-50, stick="center")))

    async def play(self, menu):
        run = SAVE.load(convert=lambda data: Run(**data))
        entries = run and "Continue", "New run", "Settings"
        while (name := (await self.ask(*entries, at=menu)).name) == "Settings":
            await self.open_settings()
        if name == "New run":
            run = Run([str(face) for face in ART.deck()], self.random.randrange(10**6))
        self.go(partial(Battle, run))


class Screen(cardfx.TableView):
    def __init__(self, run):
        super().__init__(hands=0, shoe=False, **LOOK)
        self.run = run
        SAVE.save(run.to_dict())
        self.life = self.bar(width=160, value=run.health / HEALTH, color="crimson")
        self.status = self.label("", rich=True)
        self.row(self.life, self.status, stick="top", y=-46, panel=True)
        self.bind("d", lambda: self.browse(run.deck, title="Your deck"), hint="deck")
        self.bind("esc", self.open_settings, hint="settings")
        self.world.start(self.play())

    def show_status(self):
        self.life.value = self.run.health / HEALTH
        self.status.text = f"{{heart}} {self.run.health}   {self.figures()}"


class Battle(Screen):
    async def play(self):
        fight, add = Fight(self.run, ART.rows), self.table.add_zone
        self.fight, self.foes = fight, add("foes", Row(gap=50), stick="center", y=120)
        self.hand = add("hand", Fan(spacing=0.95, width=640), stick="bottom", y=150)
        self.hand.behaviors = [HoverBehavior(rise=30, front=True, straighten=True)]
        add("deck", stick="left", x=70, y=-60, scale=0.55, title="Draw")
        add("discard", stick="right", x=-70, y=-60, scale=0.55, title="Discard")
        for index, foe in enumerate(self.foes.fill(fight.enemies, face_up=True)):
            foe.data = index, foe.pin(self.bar(width=120, height=12, color="crimson"), y=-114)
            foe.pin(self.label(f"{{sword}} {foe.fields['damage']}", rich=True), y=118)
        await self.sync()
        while not fight.over():
            await self.turn()
        if fight.finish():
            self.run.deck += await self.choose(self.run.offers(ART.rows, "won"), title="Take one")
            return self.go(partial(Shop, self.run))
        SAVE.delete()
        await self.dialog(title="Victory" if self.run.health else "You have fallen")
        self.go(Title)

    async def turn(self):
        fight, hand = self.fight, self.hand
        cards = [hand[fight.hand.index(card)] for card in fight.playable()]
        answer = await self.ask(
            Play(cards, to=lambda card: self.foes.cards if card.fields["damage"] else None),
            Press("End turn", key="e"),
            why=lambda card: "Not enough energy" if card in hand else None,
        )
        if card := answer.card:
            foe = answer.target
            fight.play(fight.hand[hand.index(card)], foe and foe.data[0])
            if foe:
                await card.attach(effects.lunge(foe, partial(self.wound, foe)))
        else:
            fight.end_turn()
            await self.sync()
            for foe in self.foes:
                await foe.attach(effects.lunge(self.life, partial(self.suffer, foe)))
            fight.begin_turn()
        await self.sync()

    def wound(self, foe):
        index, bar = foe.data
        health = foe.fields["health"] = self.fight.health[index]
        bar.value = health / ART.rows[foe.face]["health"]
        foe.attach(effects.hit())
        if not health:
            self.table.destroy(foe)

    def suffer(self, foe):
        lost = self.fight.attack(foe.data[0])
        self.float_text(-lost or "Blocked", *self.life.canvas_position)
        self.shake(lost / 10)
        self.show_status()

    def sync(self):
        self.show_status()
        return self.table.restore({"zones": self.fight.piles()})

    def figures(self):
        return f"{{shield}} {self.fight.block}   {{mana}} {self.fight.energy}"

    def on_zone_click(self, zone):
        if zone.name in ("deck", "discard"):
            self.browse(zone, title=zone.title)


class Shop(Screen):
    async def play(self):
        run = self.run
        self.shelf = self.table.add_zone("shelf", Row(gap=40), stick="center", y=30, scale=1.25)
        self.shelf.behaviors = [HoverBehavior()]
        for card in self.shelf.fill(run.offers(ART.rows, "shop"), face_up=True):
            card.pin(self.label(f"{{coin}} {card.fields['price']}", rich=True), y=-120)
        while card := (await self.offer()).card:
            run.buy(ART.rows, str(card.face))
            self.table.destroy(card)
        run.rest()
        self.go(partial(Battle, run))

    def offer(self):
        self.show_status()
        wares = [card for card in self.shelf if card.fields["price"] <= self.run.gold]
        options = Pick(wares), f"Rest (+{REST})"
        return self.ask(*options, prompt="Buy cards, then", why=lambda card: "Too dear")

    def figures(self):
        return f"{{coin}} {self.run.gold}   Floor {self.run.floor + 1} of {len(FLOORS)}"


if __name__ == "__main__":
    cardfx.run(Title, title="Little Spire")
