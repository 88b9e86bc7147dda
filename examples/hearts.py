"""Hearts against the computer, in a window of any shape. The game is saved at every turn."""

from __future__ import annotations

from collections.abc import Awaitable

import arcade
from arcade import key

import cardfx
from cardfx import Compass, Fan, HoverBehavior, SelectBehavior, TableView, Timeline, Trick, Tween
from cardfx.examples.hearts_hud import NAMES, Prompt
from cardfx.examples.hearts_rules import Game, Phase, computer_card, computer_pass, points
from cardfx.examples.hearts_saves import load, save


class Hearts(TableView):
    """A script plays until it needs the player, and the player's choice starts it again."""

    def __init__(self) -> None:
        super().__init__(fit="expand", portrait=(540, 960), sounds=True, navigate_hud=True)
        fan = Fan(spacing=0.4, spread=14)
        self.table = table = cardfx.Table(self.world, 4, fan, 4, seating=Compass(), shoe=False)
        table.deck.visible = table.discard.visible = table.hold.visible = False
        table.board.layout, table.board.focusable = Trick(), False
        for hand, name in zip(table.hands, NAMES, strict=True):
            hand.title, hand.focusable = name, name == "You"
        self.prompt = Prompt(self, self.proceed)
        saved = load() if cardfx.current_options().seed is None else None
        self.begin(saved, watching=saved is None)

    def begin(self, saved: Game | None = None, *, watching: bool = False) -> None:
        self.world.cancel_all()
        self.table.clear()
        self.game, self.watching = saved or Game(self.random.getrandbits(32)), watching
        keys = "[←][→][Enter] choose    [P] proceed    [N] new game"
        self.hint = f"{'Click to play' if watching else keys}    [M] mute"
        self.world.start(self.play(self.deal()))

    async def play(self, first: Awaitable[None]) -> None:
        game, you = self.game, self.table.hands[0]
        self.prompt.hide()
        you.behaviors = [HoverBehavior()]
        await first
        while self.show_turn() or game.phase is Phase.TAKE:
            await self.world.sleep(0.55 if game.phase is Phase.TAKE else 0.15)
            await (self.take() if game.phase is Phase.TAKE else self.lay(computer_card(game)))
        if game.phase is Phase.PLAY:
            you.behaviors += (SelectBehavior(1, lambda card: str(card.face) in game.legal()),)
        elif game.phase is Phase.PASS:
            you.behaviors += (SelectBehavior(3),)
            self.prompt.ask_to_pass(game)
        else:
            self.prompt.show_scores(game)
        if self.watching:
            await self.stand_in()

    def show_turn(self) -> bool:
        """Save the game, show the scores and the turn, and say whether that is the computer's."""
        game = self.game
        if not self.watching:
            save(game)
        for seat, hand in enumerate(self.table.hands):
            taken = points(game.taken[seat]) if any(game.hands) else 0
            hand.score = f"{game.totals[seat]} + {taken}" if taken else game.totals[seat]
            hand.active = game.phase is Phase.PLAY and game.player == seat
        return game.phase is Phase.PLAY and game.player != 0

    async def deal(self) -> None:
        """Deal what the game holds now, and lay again any cards that were in the trick."""
        game, table = self.game, self.table
        laid = {((game.leader or 0) + k) % 4: [name] for k, name in enumerate(game.trick)}
        held = [hand + laid.get(seat, []) for seat, hand in enumerate(game.hands)]
        faces = [name for row in zip(*held, strict=True) for name in row]
        table.deck.fill([None] * len(faces))
        table.deal(len(held[0]), to=table.hands, faces=faces, step=0.025)
        await table.reveal(table.hands[0], step=0.03)
        for seat in laid:
            await table.move(table.hands[seat][-1], table.board, face_up=True)

    async def pass_cards(self, yours: list[str]) -> None:
        game, zones = self.game, {}
        for seat, names in enumerate([yours, *map(computer_pass, game.hands[1:])]):
            game.choose(seat, names)
        for seat, names in enumerate(game.hands):
            zones[f"hand {seat}"] = [{"face": name, "face_up": seat == 0} for name in names]
        await self.table.restore({"zones": zones})

    async def lay(self, name: str) -> None:
        cards = [card for card in self.table.hands[self.game.player] if card.face == name]
        self.game.play(name)
        await self.table.move(cards, self.table.board, face_up=True, duration=0.32, arc=24)

    async def take(self) -> None:
        trick, cost = self.table.board, points(self.game.trick)
        winner = self.table.hands[self.game.take()]
        sweep = Timeline(Tween(x=trick.x, y=trick.y, angle=0, duration=0.18))
        sweep.add(Tween(x=winner.x, y=winner.y, scale=0.3, opacity=0, duration=0.3, ease="sine.in"))
        if cost:
            self.float_text(f"+{cost}", trick.x, trick.y, color="#ff8a80")
        await self.table.destroy(trick, sweep)

    async def stand_in(self) -> None:
        """Choose as the player would, slowly enough to follow."""
        game, you = self.game, self.table.hands[0]
        await self.world.sleep(0.5 if any(game.hands) else 3)
        if any(game.hands):
            passing = game.phase is Phase.PASS
            names = computer_pass(game.hands[0]) if passing else [computer_card(game)]
            you.selected = [card for card in you if card.face in names]
            self.prompt.button.enabled = True
            await self.world.sleep(0.9 if passing else 0.2)
        self.proceed()

    def proceed(self) -> None:
        """Go on with what the player has selected."""
        game, chosen = self.game, [str(card.face) for card in self.table.hands[0].selected]
        if game.phase is Phase.PLAY:
            self.world.start(self.play(self.lay(chosen[0])))
        elif game.phase is Phase.PASS:
            self.world.start(self.play(self.pass_cards(chosen)))
        elif game.phase is Phase.SCORED:
            game.next_round()
            self.world.start(self.play(self.deal()))
        else:
            self.begin(watching=self.watching)

    def on_select(self, zone: cardfx.Zone | None) -> None:
        self.prompt.button.enabled = len(self.table.hands[0].selected) == 3
        if self.game.phase is Phase.PLAY:
            self.proceed()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.watching:
            self.begin()
        super().on_mouse_press(x, y, button, modifiers)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol == key.M:
            self.sounds.muted ^= True
        elif symbol == key.N or (self.watching and symbol not in (key.F3, key.ESCAPE)):
            self.begin()
        return super().on_key_press(symbol, modifiers)


if __name__ == "__main__":
    arcade.Window(1280, 720, "Hearts", resizable=True, antialiasing=False).run(Hearts())
