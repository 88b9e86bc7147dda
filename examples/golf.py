"""Six-card Golf against the computer, from the deal to the score sheet.

It plays itself until someone clicks. The rules decide everything and the table mirrors them: its
cards are blank until a play shows them, as they would be for the client of a server.
"""

from functools import partial

import cardfx
from cardfx import Answer, CardGroup, Face, Grid, Pick, Play, TableView, Theme, Zone, effects
from cardfx.examples import golf_rules as rules
from cardfx.examples.golf_rules import Computer, Game, Phase, lowest

YOU = 0
SEATS = {1: (0, 2), 2: (0, 1, 3), 3: (0, 1, 2, 3)}  # for each number of opponents
VALUES = [("A", "2", "3–10", "J Q", "K", "Pair"), ("1", "−2", "3–10", "10", "0", "0")]


class Golf(TableView):
    """One script plays the game. Each play is made in the rules and on the table together."""

    def __init__(self, opponents: int = 3) -> None:
        theme, tall = Theme(large_indices=True), (720, 1280)
        super().__init__(4, Grid(2, 3), piles=True, theme=theme, fit="expand", portrait=tall)
        self.sounds, self.autoplay, self.you = True, True, self.table.hands[YOU]
        self.table.deck.fill([None] * 52)
        for hand, name in zip(self.table.hands, ("You", "West", "North", "East"), strict=True):
            hand.title, hand.seen_by = name, "all"
        self.you.behaviors = [cardfx.TiltBehavior(ambient=0.08), cardfx.HoverBehavior()]
        self.table.hold.behaviors = [cardfx.TiltBehavior()]
        self.add_widgets()
        self.world.listen("take_over", lambda _: self.new_game(len(self.hands) - 1))
        self.new_game(opponents)
        self.table.deck.cards.attach(effects.pop_in())

    def add_widgets(self) -> None:
        title = partial(self.label, bold=True, font=self.theme.title_font, color=self.theme.accent)
        note = partial(self.label, size=15, color=self.theme.muted_text)
        self.hint = "[1] [2] [3] opponents    [Arrows] choose    [Enter] play    [M] mute"
        self.number = self.label("", size=18, bold=True)
        self.standings = note("", wrap=200, anchor_x="left")
        corner = title("Golf", size=52), self.number, self.standings
        self.column(*corner, gap=2, padding=12, align="left", stick="top-left")
        self.buttons = [self.button(count, key=count) for count in "123"]
        for count, button in enumerate(self.buttons, 1):
            button.on_click = partial(self.new_game, count)
        picker = note("New game against"), self.row(*self.buttons), note("computer players")
        self.column(*picker, gap=6, padding=12, stick="top-right")
        self.values = self.grid(VALUES, gap=(22, 4))
        self.legend = title("What the cards count"), note("A pair is two of a rank in one column.")
        self.column(self.legend[0], self.values, self.legend[1], panel=True, stick="bottom-left")
        self.headline, self.detail = title("", size=26), self.label("", size=17)
        self.moves = self.row()
        prompt = self.headline, self.detail, self.moves
        self.prompt = self.column(*prompt, panel=True, stick="bottom-right")
        self.sheet = self.grid([], gap=(40, 2), padding=(30, 14), panel=True, scale=0.85)
        self.sheet.stick, self.sheet.y = "center", 36

    def on_canvas_resize(self, width: float, height: float) -> None:
        wide = width > height
        for label in (*self.legend, self.headline, self.detail):
            label.wrap = label.width = 340 if wide else 126
        self.values.children = VALUES if wide else zip(*VALUES, strict=True)
        self.at = self.moves if wide else None  # where questions put their buttons

    def new_game(self, opponents: int) -> None:
        self.world.cancel_all()
        self.game = Game(opponents + 1, self.random)
        self.hands = [self.table.hands[seat] for seat in SEATS[opponents]]
        self.names = [str(hand.title) for hand in self.hands]
        for count, button in enumerate(self.buttons, 1):
            button.primary = count == opponents
        self.world.start(self.play())

    async def play(self) -> None:
        while True:
            self.round = self.game.round
            await self.deal()
            while self.round.phase is not Phase.OVER:
                await self.take_turn(self.hands[self.round.player])
            await self.end_round()
            label = "Play again" if self.game.over else "Next round"
            await self.ask(cardfx.Press(label, key="enter"), at=self.at)
            if self.game.over:
                self.game = Game(len(self.hands), self.random)
            else:
                self.game.next_round()

    async def deal(self) -> None:
        table, round = self.table, self.round
        self.show_scores(sheet=False)
        self.say(f"Round {self.game.number}", "Shuffling and dealing…")
        for hand in table.hands:
            hand.score, hand.active = None, False
        await table.collect()
        for hand in table.hands:
            hand.visible = hand in self.hands
        await table.shuffle()
        await table.deal(6, to=self.hands, step=0.05)
        await table.deck_to_discard(face=round.discard[-1])
        for player in self.game.players[1:]:
            await self.turn_up(player, rules.opening_slots(self.random))
        self.you.active = True
        for cards in ("two of your cards", "one more card"):
            self.say(f"Turn up {cards}", "Click any that glow. You want a low score.")
            answer = await self.ask(Pick(self.you[slot] for slot in round.hidden(YOU)))
            flip = self.turn_up(YOU, [self.you.index(answer.card)])
        await flip
        self.you.active = False

    def turn_up(self, player: int, slots: list[int]) -> cardfx.Move:
        faces = [self.round.turn_up(player, slot) for slot in slots]
        tally = partial(self.tally, player, self.round.showing(player), slots)
        cards = [self.hands[player][slot] for slot in slots]
        return self.table.flip(cards, faces=faces, on_complete=tally)

    async def take_turn(self, hand: Zone) -> None:
        table, round, player = self.table, self.round, self.round.player
        if not len(table.deck):
            self.say("The deck has run out", "The discards make a new one.")
            await table.move(table.discard[-2::-1], table.deck, face_up=False, stagger=0.01)
            await table.shuffle()
        hand.active = True
        slot = await (self.your_turn() if player == YOU else self.computer_turn(hand))
        if slot is None:
            await table.discard_held(face=round.discard_held())
        else:
            face = round.swap(slot)
            tally = partial(self.tally, player, round.showing(player), [slot])
            await table.swap(hand[slot], face=face, on_complete=tally)
        hand.active = False

    def draw_card(self, pile: Zone) -> cardfx.Move:
        if pile is self.table.deck:
            return self.table.draw_from_deck(face=self.round.draw_from_deck())
        return self.table.draw_from_discard(face=self.round.draw_from_discard())

    def best_pile(self) -> Zone:
        return self.table.discard if Computer(self.round).wants_discard() else self.table.deck

    async def computer_turn(self, hand: Zone) -> int | None:
        """Draw a card, and give the slot to swap it into, or None to discard it."""
        self.say(f"{hand.title} is playing", rules.warning(self.round, self.names))
        hand.attach(effects.thinking())
        await self.world.sleep(self.random.uniform(0.35, 0.7))
        await self.draw_card(self.best_pile())
        await self.world.sleep(self.random.uniform(0.2, 0.45))
        hand.detach(effects.thinking)
        return Computer(self.round).slot()

    async def your_turn(self) -> int | None:
        table, piles = self.table, {"Draw": self.table.deck, "Take": self.table.discard}
        self.say(*rules.advice(self.round, self.names))
        answer = await self.ask(
            Pick(piles.values()),
            *piles,
            why=lambda _: "Draw a card first",
            suggest=lambda _: Answer("pick", target=self.best_pile()),
            at=self.at,
        )
        self.draw_card(answer.target or piles[answer.name])
        self.say(*rules.advice(self.round, self.names))
        may_discard, best = self.round.phase is Phase.SWAP_OR_DISCARD, Computer(self.round).slot()
        places = [*self.you, *[table.discard] * may_discard]
        answer = await self.ask(
            Pick(places),
            Play(table.hold, to=places),
            "Discard" if may_discard else None,
            suggest=lambda _: Answer("Discard") if best is None else Answer("pick", self.you[best]),
            at=self.at,
        )
        place = answer.target or answer.card
        return self.you.index(place) if place in self.you else None

    async def end_round(self) -> None:
        round, game = self.round, self.game
        self.say("Cards up!", "Every card that is still face down counts too.")
        await self.world.sleep(0.5)
        for player, hand in enumerate(self.hands):
            if hidden := round.hidden(player):
                await self.table.reveal(hand, faces=round.hands[player], step=0.15)
                self.tally(player, list(round.hands[player]), hidden)
                await self.world.sleep(0.4)
        winners = [self.hands[i] for i in lowest(game.totals if game.over else game.sheet[-1])]
        await self.table.show_win(card for hand in winners for card in hand)
        self.show_scores(sheet=True)
        self.say(*rules.verdict(game, self.names))
        for hand in winners if game.over else ():
            self.cheer("Winner!", hand.cards)
            self.burst("confetti", hand.x, hand.y)
        await self.world.sleep(3 if self.autoplay else 0)

    def tally(self, player: int, faces: list[Face | None], changed: list[int]) -> None:
        """Show a hand's score once its cards have landed, and cheer any new pair."""
        hand = self.hands[player]
        hand.score = rules.score(faces)
        for top, bottom in rules.new_pairs(faces, changed):
            self.cheer("Pair!", CardGroup([hand[top], hand[bottom]]))

    def cheer(self, text: str, cards: CardGroup) -> None:
        cards.attach(effects.juice(0.8))
        self.float_text(text, cards.x.mean(), cards.y.mean(), color=self.theme.accent)

    def say(self, headline: str, detail: str) -> None:
        if self.autoplay:
            headline, detail = "Click anywhere to play", "The computer is playing itself."
        self.headline.text, self.detail.text = headline, detail

    def show_scores(self, *, sheet: bool) -> None:
        """The sheet lies in the place of the piles, so that every hand stays in sight."""
        game, table = self.game, self.table
        self.number.text = f"Round {game.number} of {rules.ROUNDS}"
        self.standings.text = rules.standings(game, self.names)
        self.sheet.children, self.sheet.visible = rules.score_card(game, self.names), sheet
        for player, row in enumerate(self.sheet.children[1:]):
            for label in row:
                label.color = self.theme.accent if player in lowest(game.totals) else None
        table.deck.visible = table.hold.visible = table.discard.visible = not sheet


if __name__ == "__main__":
    cardfx.run(Golf, title="Golf")
