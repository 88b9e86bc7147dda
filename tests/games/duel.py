"""A duel: summon creatures, attack, and block."""

from pathlib import Path

import arcade

from cardfx import (
    AimBehavior,
    CardArt,
    DragBehavior,
    Fan,
    HoverBehavior,
    Row,
    SelectBehavior,
    Stat,
    TableView,
    Template,
    Theme,
    effects,
)

TEMPLATE = Template(
    *Template.builtin_layers(),
    Stat("counters", at=(118, 48), icon="leaf", size=22, hide_zero=True),
    defaults={"counters": 0},
    keywords={"Haste": "Can attack at once.", "Flying": "Only fliers can block it."},
)
HOVER = HoverBehavior(preview=True)


class Side:
    """One player's things. `up` is -1 at the bottom of the table, and 1 at the top."""

    def __init__(self, view, name, up):
        add, edge = view.table.add_zone, "top" if up > 0 else "bottom"
        lane = {"stick": "center", "scale": 0.75, "min_size": (1100, 196)}
        self.field = add(f"{name} field", Row(gap=64, width=1100), y=50 + 85 * up, **lane)
        held = {"y": -30, "angle": 180} if up > 0 else {"y": 125}
        self.hand = add(f"{name} hand", Fan(spacing=0.9, width=700), stick=edge, scale=0.8, **held)
        pile = {"y": -110 * up, "stick": f"{edge}-right", "scale": 0.6}
        self.deck = add(f"{name} deck", x=-80, **pile)
        self.grave = add(f"{name} grave", x=-190, title="Graveyard", **pile)
        view.panel(120, -90 * up, 180, 100, stick=f"{edge}-left")
        style = {"stick": f"{edge}-left", "rich": True, "bold": True}
        self.life = view.label(12, 120, 18 - 90 * up, size=36, format="{{heart}} {:.0f}", **style)
        self.gems = view.label(0, 120, -24 - 90 * up, format="{{mana}} {:.0f}", **style)
        self.turns, self.field.behaviors = 0, [HOVER]
        self.field.accepts = up < 0
        self.hand.accepts = self.deck.accepts = self.grave.accepts = False
        self.deck.fill(view.random.sample(view.art.deck(), len(view.art.deck())))
        view.table.deal(4, source=self.deck, to=self.hand, face_up=up < 0)


class Duel(TableView):
    def __init__(self, seed=None):
        cards = Path(__file__).with_name("duel.csv")
        art = CardArt.load(cards, template=TEMPLATE, theme=Theme.load("midnight"))
        super().__init__(0, seed=seed, shoe=False, art=art, fit="expand")
        self.you, self.rival = Side(self, "your", -1), Side(self, "rival", 1)
        self.phase, self.attackers, self.blocks, self.fresh = None, [], {}, set()
        self.aim = AimBehavior(self.targets)
        self.you.hand.behaviors = [HOVER, self.aim, DragBehavior(can_drag=self.castable)]
        self.next = self.button("", -110, 50, self.advance, stick="right", width=170, key="e")
        self.begin(self.you)
        self.enter("main")

    def enter(self, phase):
        self.phase = phase
        self.next.enabled = bool(phase)
        pick = SelectBehavior(can_select=self.can_attack)
        self.you.field.behaviors = [HOVER, pick if phase == "main" else self.aim]
        self.next.text, self.hint = {
            "main": ("Attack / end", "Drag a card to play it    Click creatures to attack with"),
            "block": ("Block", "Drag from your creature to the attacker that it blocks"),
            None: ("Wait", ""),
        }[phase]

    def begin(self, side):
        side.gems.value = side.turns = side.turns + 1
        self.fresh.clear()
        self.table.untap(side.field)
        if len(side.deck):
            self.table.deal(source=side.deck, to=side.hand, face_up=side is self.you)

    def castable(self, card):
        return self.phase == "main" and card.fields["cost"] <= self.you.gems.value

    def can_attack(self, card):
        return not card.tapped and (card not in self.fresh or card.fields["text"] == "Haste")

    def can_block(self, card, attacker):
        return not card.tapped and attacker.fields["text"] in (None, "Haste", card.fields["text"])

    def targets(self, card):
        if card in self.you.field and self.phase == "block":
            return [each for each in self.attackers if self.can_block(card, each)]
        if card.fields["type"] == "Spell" and self.castable(card):
            return self.you.field

    def cast(self, side, card, target=None):
        side.gems.value -= card.fields["cost"]
        self.table.move(card, side.grave if target else side.field, face_up=True, blocking=True)
        self.fresh.add(card)
        if target:
            for field in ("power", "toughness", "counters"):
                target.fields[field] += 1
            self.burst("sparks", target.x, target.y, color="lightgreen")

    def block(self, card, attacker):
        if card in self.blocks:
            self.blocks[card].remove()
        self.blocks[card] = self.arrow(card, attacker, color="deepskyblue")

    def on_card_drop(self, card, zone, drop):
        if zone is self.you.field and card.fields["type"] == "Creature":
            self.cast(self.you, card)

    def on_card_aim(self, card, target):
        if self.phase == "block":
            self.block(card, target)
        else:
            self.cast(self.you, card, target)

    def on_zone_click(self, zone):
        if zone in (self.you.grave, self.rival.grave):
            self.browse(zone, title="Graveyard")

    async def attack(self, cards):
        self.attackers = list(cards)
        await self.table.tap(cards)

    async def combat(self, attacking, defending):
        table = self.table
        for attacker in self.attackers:
            blockers = [card for card, arrow in self.blocks.items() if arrow.end is attacker]
            for blocker in blockers:
                self.blocks.pop(blocker).remove()
                lunge = effects.lunge(blocker).on(attacker)
                hit = table.enqueue(lunge, cards=[attacker, blocker])
                blocker.fields["toughness"] -= attacker.fields["power"]
                attacker.fields["toughness"] -= blocker.fields["power"]
                await hit
            if not blockers:
                life, power = defending.life, attacker.fields["power"]
                await table.enqueue(effects.lunge(life).on(attacker))
                life.value -= power
                self.float_text(-power, *life.canvas_position, color="salmon")
        for side in (attacking, defending):
            dead = [card for card in side.field if card.fields["toughness"] <= 0]
            for card in dead:
                card.fields.update(self.art.rows[card.face])
            await table.move(dead, side.grave)
        if defending.life.value <= 0:
            await self.menu(
                ["Play again"], title="Victory" if defending is self.rival else "Defeat"
            )
            self.go(Duel)
        return defending.life.value > 0

    async def advance(self):
        you, rival, phase, chosen = self.you, self.rival, self.phase, self.you.field.selected
        self.enter(None)
        if phase == "main":
            await self.attack(chosen)
            for card, attacker in zip(rival.field, chosen, strict=False):
                if self.can_block(card, attacker):
                    self.block(card, attacker)
                    await self.world.sleep(0.6)
            if not await self.combat(you, rival):
                return
            self.begin(rival)
            for card in list(rival.hand):
                spell = card.fields["type"] == "Spell"
                if card.fields["cost"] <= rival.gems.value and (len(rival.field) or not spell):
                    self.cast(rival, card, rival.field[0] if spell else None)
            await self.world.sleep(self.table.backlog)
            await self.attack([card for card in rival.field if self.can_attack(card)])
            if self.attackers:
                return self.enter("block")
        if await self.combat(rival, you):
            self.begin(you)
            self.enter("main")


if __name__ == "__main__":
    arcade.Window(1280, 720, "Duel", resizable=True).show_view(Duel())
    arcade.run()
