"""Poker dealt from the shoe, with the winning hand lit."""

from __future__ import annotations

import arcade
from arcade import key

from cardfx import (
    Card,
    HoverBehavior,
    Table,
    TableView,
    TiltBehavior,
    Tween,
    effects,
    standard_deck,
)
from cardfx.examples.poker_rules import Hand, best_hand, winners

STREETS = (3, 4, 5)
"""How much of the board is up after the flop, the turn and the river."""
SEATS = range(2, 9)


class Deal(TableView):
    """Texas hold'em that plays itself, round after round."""

    def __init__(self, hands: int = 3) -> None:
        super().__init__(hands=hands, board=5, sounds=True)
        theme = self.theme
        self.round = 1
        self.verdict = ""
        title = self.label("Texas Hold’em", 30, 678, size=34, font=theme.title_font, bold=True)
        title.anchor_x, title.color = "left", theme.accent
        self.status = self.label("", 31, 645, size=16, color=theme.muted_text, anchor_x="left")
        self.plate = self.panel(640, 0, 0, 40, radius=20, border_color=theme.accent)
        self.words = self.label("", 640, 0, size=22, font=theme.title_font, bold=True)
        self.banner = [self.plate, self.words]
        self.begin()

    def begin(self) -> None:
        for zone in (*self.table.hands, self.table.board):
            zone.behaviors = (TiltBehavior(ambient=0), HoverBehavior())
        self.plate.opacity = self.words.opacity = 0
        self.show_keys()
        self.world.start(self.play())

    async def play(self) -> None:
        while True:
            await self.play_round()
            self.round += 1

    async def play_round(self) -> None:
        table, world = self.table, self.world
        self.status.text = f"Hand {self.round}"
        table.shoe.load(self.random.sample(standard_deck(), 52))
        await table.deal(2)
        hands = self.rank(0)
        for shown in STREETS:
            await world.sleep(0.7)
            await table.reveal(table.board[:shown])
            hands = self.rank(shown)
        await world.sleep(0.5)
        await self.show_down(hands)
        await world.sleep(2.6)
        world.play(Tween(opacity=0, duration=0.2).on(self.banner))
        for seat in table.hands:
            seat.active, seat.score = False, None
        await table.collect()

    def rank(self, shown: int) -> list[Hand]:
        """Name what each seat holds, with the first `shown` cards of the board."""
        board = self.table.board[:shown]
        hands = [best_hand(card.face for card in (*seat, *board)) for seat in self.table.hands]
        for seat, hand in zip(self.table.hands, hands, strict=True):
            seat.score = str(hand) if len(str(hand)) <= 14 else hand.kind
        return hands

    async def show_down(self, hands: list[Hand]) -> None:
        table = self.table
        best = winners(hands)
        seats = [table.hands[i] for i in best]
        faces = {face for i in best for face in hands[i].faces}
        for seat in seats:
            seat.active = True
        names = [str(seat.title) for seat in seats]
        if len(seats) > 2:
            who = f"The pot is split {len(seats)} ways"
        elif len(seats) == 2:
            who = f"{names[0]} and {names[1]} split the pot"
        else:
            who = "You win" if best == [0] else f"{names[0]} wins"
        self.announce(f"{who}  ·  {hands[best[0]]}")
        await table.show_win(
            card for zone in (*seats, table.board) for card in zone if card.face in faces
        )

    def announce(self, verdict: str) -> None:
        self.verdict = self.words.text = verdict
        self.plate.width = self.words.width + 56
        # Between the board and the player's panel, which reaches above its cards.
        y = (self.table.board.bounds.bottom + self.table.hands[0].bounds.top + 42) / 2
        for piece in self.banner:
            piece.y, piece.scale = y, 0.8
        self.world.play(Tween(scale=1, ease="pop").on(self.banner))
        self.world.play(Tween(opacity=1, duration=0.2).on(self.banner))

    def reseat(self, hands: int) -> None:
        if hands in SEATS:
            self.world.cancel_all()
            self.table = Table(self.world, hands, board=5, profile=self.table.shoe.profile)
            self.begin()

    def show_keys(self) -> None:
        self.hint = (
            f"[F] speed ×{self.world.speed:g}      [P] {self.table.shoe.profile} profile      "
            f"[↑][↓] {len(self.table.hands)} hands      [M] mute      [F3] profiler"
        )

    def on_card_click(self, card: Card) -> None:
        card.attach(effects.juice())

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        shoe = self.table.shoe
        if symbol == key.F:
            self.world.speed = 2 if self.world.speed == 1 else 1
        elif symbol == key.M:
            self.sounds.muted = not self.sounds.muted
        elif symbol == key.P:
            shoe.profile = "mobile" if shoe.profile == "desktop" else "desktop"
        elif symbol in (key.UP, key.DOWN):
            self.reseat(len(self.table.hands) + (1 if symbol == key.UP else -1))
        else:
            return super().on_key_press(symbol, modifiers)
        self.show_keys()
        return True


if __name__ == "__main__":
    arcade.Window(1280, 720, "Deal", resizable=True, antialiasing=False).run(Deal())
