"""A duel of minions and spells, whose cards are the rows of a spreadsheet."""

from __future__ import annotations

from collections import deque

import arcade
from arcade import key

from cardfx import AimBehavior, Card, DragBehavior, Drop, TableView, Zone, effects
from cardfx.examples.battler_art import load_art, paint_arena
from cardfx.examples.battler_board import MIDDLE, RED, RIVAL, YOU, Board
from cardfx.examples.battler_rules import Duel, RuleError, choose_action


class Battler(TableView):
    """Duel after duel, with a reward and a pack between them. It plays itself until clicked."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(
            hands=0, seed=seed, art=load_art(), sounds=True, navigate_hud=True, idle=True
        )
        self.arena = arcade.Texture(paint_arena(), hash="arena")
        self.board = Board(self)
        self.yours, aim = self.board.sides[YOU], AimBehavior(self.targets_of)
        self.yours.hand.behaviors += (aim, DragBehavior())
        self.yours.minions.behaviors += (aim,)
        self.end = self.button(
            "Play", 1152, MIDDLE, self.end_turn, width=160, primary=True, key="e"
        )
        self.button("Menu", 108, 60, self.pause, width=110, height=34)
        self.hint = "[Arrows] move   [Enter] play, aim   [E] end turn   [M] mute   [Esc] menu"
        self.is_demo, self.deck = True, [str(face) for face in self.art.deck()]
        self.world.start(self.campaign())

    async def campaign(self) -> None:
        while True:
            self.end.visible = True
            await self.fight()
            self.end.visible = False
            self.board.clear()
            await self.pick_reward()
            await self.open_pack()

    async def fight(self) -> None:
        """The duel changes at once, and its events queue up to be shown."""
        decks, seed = (self.deck, self.art.deck()), self.random.getrandbits(32)
        duel = self.duel = Duel(self.art.rows, decks, seed, mana=4)
        self.board.set_up(duel)
        self.events = deque(duel.start(minions=3))
        while self.events or duel.winner is None:
            self.end.enabled = self.is_demo or duel.turn == YOU
            if self.events:
                await self.board.show(self.events.popleft())
            elif self.is_demo or duel.turn == RIVAL:
                await self.think()
            else:
                await self.world.sleep(0.05)

    async def think(self) -> None:
        await self.world.sleep(0.4)
        action = choose_action(self.duel)
        if action and action.target:
            arrow = self.arrow(*(self.board.cards[piece] for piece in action if piece), color=RED)
            await self.world.sleep(0.4)
            arrow.remove()
        if self.is_demo or self.duel.turn == RIVAL:
            self.events += self.duel.act(*action) if action else self.duel.end_turn()

    async def pick_reward(self) -> None:
        rare = sorted({name for name in self.deck if self.art.rows[name]["rarity"] != "common"})
        dialog = self.choose(self.random.sample(rare, 3), title="Choose a card for your deck")
        for symbol in (key.RIGHT, key.RIGHT, key.ENTER) if self.is_demo else ():
            await self.world.sleep(0.9)
            if not dialog.done:
                super().on_key_press(symbol, 0)
        self.deck += await dialog

    async def open_pack(self) -> None:
        pack = await self.board.offer_pack()
        self.world.focus = None if self.is_demo else pack
        while not (pack.data or self.is_demo):
            await self.world.sleep(0.05)
        names = self.random.sample(sorted(set(self.deck)), 5)
        self.deck += names
        await self.board.tear_open(pack, names)

    def draw_background(self) -> None:
        arcade.draw_texture_rect(self.arena, arcade.LBWH(0, 0, *self.canvas))

    def take_over(self) -> None:
        self.is_demo, self.end.text = False, "End turn"

    def targets_of(self, card: Card) -> list[Card] | None:
        return [self.board.cards[piece] for piece in self.duel.targets(card.data)] or None

    def use(self, card: Card, target: Card | None = None) -> None:
        self.take_over()
        try:
            self.events += self.duel.act(card.data, target.data if target else None)
        except RuleError as error:
            card.attach(effects.shake())
            self.float_text(str(error), card.x, card.y + 110, size=24)

    def end_turn(self) -> None:
        if not self.is_demo and self.duel.turn == YOU and self.duel.winner is None:
            self.events += self.duel.end_turn()
        self.take_over()

    async def pause(self) -> None:
        sound = "Sound on" if self.sounds.muted else "Sound off"
        answer = await self.menu(["Resume", sound, "New game"], title="Paused", pause=True)
        self.sounds.muted ^= answer == sound
        if answer == "New game":
            self.go(Battler)

    def on_card_aim(self, card: Card, target: Card | Zone) -> None:
        assert isinstance(target, Card)
        self.use(card, target)

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> None:
        if zone or card.y > self.yours.hand.bounds.top:
            self.use(card)

    def on_card_click(self, card: Card) -> None:
        self.take_over()
        if str(card.face) == "pack":
            card.data = "opened"
        elif card in self.yours.hand or card in self.yours.minions:
            if self.targets_of(card):
                self.world.pointer.grab()
            else:
                self.use(card)

    def on_card_hover(self, card: Card | None) -> None:
        if self.world.focus:
            self.take_over()

    def on_zone_click(self, zone: Zone) -> None:
        if zone is self.yours.deck:
            by_cost = sorted(zone, key=lambda card: (card.fields["cost"], card.fields["title"]))
            self.browse(by_cost, title="Your deck")
        elif any(zone is side.discard for side in self.board.sides):
            self.browse(zone, title="Discarded")

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        self.take_over()

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol == key.M:
            self.sounds.muted ^= True
        elif not super().on_key_press(symbol, modifiers) and symbol == key.ESCAPE:
            self.world.start(self.pause())
        return True


if __name__ == "__main__":
    arcade.Window(1280, 720, "Battler", resizable=True, antialiasing=False).run(Battler())
