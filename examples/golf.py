"""Six-card Golf against the computer, from the deal to the score sheet.

It plays itself until someone clicks. The rules decide everything and the table mirrors them: its
cards are blank until a play shows them, as they would be for the client of a server.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

import arcade

from cardfx import (
    Card,
    DragBehavior,
    Drop,
    Face,
    Grid,
    HoverBehavior,
    Playback,
    Script,
    TableView,
    Theme,
    TiltBehavior,
    Zone,
    effects,
)
from cardfx.examples.golf_hud import Banner, Corners, ScoreSheet, beside, cheer, verdict
from cardfx.examples.golf_rules import (
    COLUMNS,
    Computer,
    Game,
    Phase,
    Round,
    is_pair,
    lowest,
    opening_slots,
    score,
)

YOU = 0
NAMES = ("You", "West", "North", "East")
SEATS = {1: (0, 2), 2: (0, 1, 3), 3: (0, 1, 2, 3)}
"""The seats that are taken, for each number of opponents."""
KEYS = {arcade.key.KEY_1: 1, arcade.key.KEY_2: 2, arcade.key.KEY_3: 3}
KEYS |= {arcade.key.NUM_1: 1, arcade.key.NUM_2: 2, arcade.key.NUM_3: 3}


class Golf(TableView):
    """The table, the flow of a game, and your clicks."""

    def __init__(self, opponents: int = 3) -> None:
        super().__init__(
            hands=4,
            layout=Grid(2, 3),
            piles=True,
            theme=Theme(large_indices=True),
            fit="expand",
            portrait=(720, 1280),
            sounds=True,
        )
        table = self.table
        table.deck.fill([None] * 52)
        for zone in table.zones:
            zone.accepts = zone in (table.hands[YOU], table.discard)
        for hand, name in zip(table.hands, NAMES, strict=True):
            hand.title = name
        table.hands[YOU].behaviors = [TiltBehavior(ambient=0.08), HoverBehavior()]
        table.hold.behaviors = [TiltBehavior(), DragBehavior(can_drag=lambda _: self.your_move)]

        self.corners = Corners(self, self.new_game)
        self.banner, self.sheet = Banner(self), ScoreSheet(self)
        self.deck_button, self.pile_button = (
            self.button(text, 0, 0, partial(self.on_zone_click, pile), width=112, primary=True)
            for text, pile in (("Draw", table.deck), ("Take", table.discard))
        )
        self.hint = "[1] [2] [3] opponents    [Arrows] choose    [Enter] play    [M] mute"
        self.script: Script | None = None
        self.new_game(opponents, demo=True)
        table.deck.cards.attach(effects.pop_in())

    @property
    def round(self) -> Round:
        return self.game.round

    def on_canvas_resize(self, width: float, height: float) -> None:
        """The table has reseated itself, and the rest is laid out round it."""
        table = self.table
        self.corners.place(*beside(table.hands[YOU], -1))
        self.banner.place(*beside(table.hands[YOU], 1))
        self.sheet.place(width / 2, (table.deck.y + table.hold.y) / 2 + 8)
        buttons = (self.deck_button, table.deck, -1), (self.pile_button, table.discard, 1)
        for button, pile, side in buttons:
            box = pile.bounds
            aside, above = (
                (side * (box.width / 2 + 72), 0) if width > height else (0, box.height / 2 + 36)
            )
            button.x, button.y = pile.x + aside, pile.y + above

    # The flow of a game.

    def new_game(self, opponents: int, *, demo: bool = False) -> None:
        """Start afresh. In a demo the computer plays your hand too."""
        self.game = Game(opponents + 1, self.random)
        self.stop()
        self.world.finish_all()
        self.demo, self.opponents = demo, opponents
        self.hands = [self.table.hands[seat] for seat in SEATS[opponents]]
        for hand in self.hands:
            hand.seen_by = "all"
        self.run(self.deal())

    def next_round(self) -> None:
        if self.game.over:
            self.game = Game(len(self.hands), self.random)
        else:
            self.game.next_round()
        self.run(self.deal())

    def run(self, script: Coroutine[Any, Any, None]) -> None:
        """Go on with `script` in place of whatever was playing."""
        self.stop()
        self.script = self.world.start(script)

    def stop(self) -> None:
        """End the script, and take back its prompts."""
        if self.script:
            self.script.cancel()
        self.your_move = self.deck_button.visible = self.pile_button.visible = False
        for zone in self.table.zones:
            for loop in (effects.flip_prompt, effects.turn_pulse, effects.thinking):
                zone.detach(loop)

    async def deal(self) -> None:
        table, round = self.table, self.round
        self.sheet.hide()
        self.corners.show(self.game, self.names)
        self.say(f"Round {self.game.number}", "Shuffling and dealing…")
        for hand in table.hands:
            hand.score, hand.active = None, False
        await table.collect()
        for hand in table.hands:
            hand.visible = hand in self.hands
        await table.shuffle()
        await table.deal(6, to=self.hands, step=0.05)
        await table.deck_to_discard(face=round.discard[-1])
        for player in self.game.players:
            if self.demo or player != YOU:
                await self.turn_up(player, opening_slots(self.random))
        await self.play_on()

    async def play_on(self, after: Playback | None = None) -> None:
        """Play the computers' turns, until it is your move or the round is over."""
        round = self.round
        if after:
            await after
        while round.phase is not Phase.OVER:
            await self.refill_deck()
            player = YOU if round.phase is Phase.OPENING else round.player
            for hand in self.hands:
                hand.active = hand is self.hands[player]
            if player == YOU and not self.demo:
                self.prompt()
                return
            await self.computer_turn()
        await self.end_round()

    async def computer_turn(self) -> None:
        hand, sleep = self.hands[self.round.player], self.world.sleep
        self.say(f"{hand.title} is playing", self.last_turn_warning())
        hand.attach(effects.thinking())
        await sleep(self.random.uniform(0.35, 0.7))
        await self.draw(from_deck=not Computer(self.round).wants_discard())
        await sleep(self.random.uniform(0.2, 0.45))
        hand.detach(effects.thinking)
        await self.put(Computer(self.round).slot())

    async def refill_deck(self) -> None:
        table = self.table
        if not len(table.deck) and self.round.phase is Phase.DRAW:
            self.say("The deck has run out", "The discards make a new one.")
            await table.move(table.discard[-2::-1], table.deck, face_up=False, stagger=0.01)
            await table.shuffle()

    async def end_round(self) -> None:
        round, table = self.round, self.table
        self.say("Cards up!", "Every card that is still face down counts too.")
        for hand in self.hands:
            hand.active = False
        await self.world.sleep(0.5)
        for player, hand in enumerate(self.hands):
            if hidden := round.hidden(player):
                await table.reveal(hand, faces=round.hands[player], step=0.15)
                self.tally(player, round.hands[player], hidden)
                await self.world.sleep(0.4)
        winners = lowest(self.game.totals if self.game.over else self.game.sheet[-1])
        await table.show_win(card for player in winners for card in self.hands[player])
        self.sheet.show(self.game, self.names)
        self.corners.show(self.game, self.names)
        for player in winners if self.game.over else ():
            cheer(self, "Winner!", self.hands[player])
            self.burst("confetti", self.hands[player].x, self.hands[player].y)
        action = "Play again" if self.game.over else "Next round"
        self.say(*verdict(self.game, self.names), action, self.next_round)
        if self.demo:
            await self.world.sleep(4)
            self.next_round()

    # Each play is made in the rules and on the table together.

    def turn_up(self, player: int, slots: list[int]) -> Playback:
        faces = [self.round.turn_up(player, slot) for slot in slots]
        tally = partial(self.tally, player, self.round.showing(player), slots)
        return self.table.flip(
            [self.hands[player][slot] for slot in slots], faces=faces, on_complete=tally
        )

    def draw(self, *, from_deck: bool) -> Playback:
        if from_deck:
            return self.table.draw_from_deck(face=self.round.draw_from_deck())
        return self.table.draw_from_discard(face=self.round.draw_from_discard())

    def put(self, slot: int | None) -> Playback:
        """Swap the held card into a slot, or with None discard it."""
        round, player = self.round, self.round.player
        if slot is None:
            return self.table.discard_held(face=round.discard_held())
        face = round.swap(slot)
        tally = partial(self.tally, player, round.showing(player), [slot])
        return self.table.swap(self.hands[player][slot], face=face, on_complete=tally)

    def tally(self, player: int, faces: Sequence[Face | None], changed: list[int]) -> None:
        """Show a hand's score once its cards have landed, and cheer any new pair."""
        hand = self.hands[player]
        hand.score = score(faces)
        for top, bottom in COLUMNS:
            if is_pair(faces[top], faces[bottom]) and {top, bottom} & set(changed):
                cheer(self, "Pair!", [hand[top], hand[bottom]])

    # Your move.

    def prompt(self) -> None:
        """Light what may be clicked, and say what it does."""
        round, table, hand = self.round, self.table, self.hands[YOU]
        self.your_move = True
        if round.phase is Phase.OPENING:
            cards = "two of your cards" if round.to_turn_up(YOU) == 2 else "one more card"
            self.say(f"Turn up {cards}", "Click any that glow. You want a low score.")
            for slot in round.hidden(YOU):
                hand[slot].attach(effects.flip_prompt())
        elif round.phase is Phase.DRAW:
            advice = "Draw from the deck, or take the top discard."
            self.say(
                "Your turn" if round.closer is None else "Your last turn",
                advice
                if round.closer is None
                else f"{self.names[round.closer]} has all six cards up. {advice}",
            )
            hand.attach(effects.turn_pulse())
            for pile in (table.deck, table.discard):
                pile[-1].attach(effects.flip_prompt())
            self.pile_button.text, self.pile_button.primary = "Take", True
            self.deck_button.visible = self.pile_button.visible = True
        else:
            hand.cards.attach(effects.flip_prompt())
            if round.phase is Phase.SWAP:
                self.say("Swap it in", "Click the card that it should replace.")
            else:
                self.say("Keep it?", "Click one of your cards to swap it in, or discard it.")
                self.pile_button.text, self.pile_button.primary = "Discard", False
                self.pile_button.visible = True

    def on_card_click(self, card: Card) -> None:
        if self.world.focus and self.banner.action:  # a controller cannot reach the button
            self.banner.action()
        if not self.your_move or card.zone in (self.table.deck, self.table.discard):
            return
        phase, hand = self.round.phase, self.hands[YOU]
        if card in hand and phase is Phase.OPENING and not card.face_up:
            flip = self.turn_up(YOU, [hand.index(card)])
            self.run(self.play_on(after=None if self.round.to_turn_up(YOU) else flip))
        elif card in hand and phase in (Phase.SWAP, Phase.SWAP_OR_DISCARD):
            self.run(self.play_on(after=self.put(hand.index(card))))
        else:
            self.refuse(card)

    def on_zone_click(self, zone: Zone) -> None:
        if not self.your_move or zone not in (self.table.deck, self.table.discard):
            return
        if self.round.phase is Phase.DRAW:
            # The state is ahead of the picture, so you need not wait for the card to land.
            self.draw(from_deck=zone is self.table.deck)
            self.run(self.play_on())
        elif self.round.phase is Phase.SWAP_OR_DISCARD and zone is self.table.discard:
            self.run(self.play_on(after=self.put(None)))
        elif not self.table.busy:  # the second half of a double click is no mistake
            self.refuse(zone)

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> None:
        if zone is self.table.discard:
            self.on_zone_click(zone)
        elif zone is self.hands[YOU]:
            self.on_card_click(min(zone, key=lambda c: math.dist((c.x, c.y), (card.x, card.y))))

    def refuse(self, clicked: Card | Zone) -> None:
        clicked.attach(effects.shake(0.6))
        self.world.emit("refuse")
        self.banner.nudge()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        if self.demo:
            self.new_game(self.opponents)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol in KEYS:
            self.new_game(KEYS[symbol])
        elif symbol == arcade.key.M:
            self.sounds.muted = not self.sounds.muted
        elif symbol in (arcade.key.ENTER, arcade.key.SPACE) and self.banner.action:
            self.banner.action()
        else:
            return super().on_key_press(symbol, modifiers)
        return True

    # Words.

    @property
    def names(self) -> list[str]:
        return [str(hand.title) for hand in self.hands]

    def say(
        self, headline: str, detail: str, action: str = "", then: Callable[[], None] | None = None
    ) -> None:
        if self.demo:
            start = partial(self.new_game, self.opponents)
            self.banner.show(
                "Click anywhere to play", "The computer is playing itself.", "Play", start
            )
        else:
            self.banner.show(headline, detail, action, then, urgent=self.your_move)

    def last_turn_warning(self) -> str:
        if self.round.closer is None:
            return "The round ends a turn after someone has all six cards up."
        who = "You have" if self.round.closer == YOU else f"{self.names[self.round.closer]} has"
        return f"{who} all six cards up, so the others get one last turn."


if __name__ == "__main__":
    arcade.Window(1280, 720, "Golf", resizable=True).show_view(Golf())
    arcade.run()
