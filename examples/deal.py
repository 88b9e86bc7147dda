"""Poker dealt from the shoe, with the winning hand lit."""

from __future__ import annotations

from cardfx import Card, HoverBehavior, Table, TableView, TiltBehavior, effects, run, standard_deck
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
        title = self.label("Texas Hold’em", size=34, font=theme.title_font, color=theme.accent)
        title.bold = True
        self.status = self.label("", size=16, color=theme.muted_text)
        self.column(title, self.status, gap=0, align="left", stick="top-left")
        self.hint = "[M] mute   [F3] profiler"
        self.bind("f", self.change_speed, hint="speed")
        self.bind("p", self.change_profile, hint="the shoe’s profile")
        self.bind("up", lambda: self.reseat(+1), hint="more hands")
        self.bind("down", lambda: self.reseat(-1), hint="fewer")
        self.begin()

    def begin(self) -> None:
        for zone in (*self.table.hands, self.table.board):
            zone.behaviors = (TiltBehavior(ambient=0), HoverBehavior())
        self.world.start(self.play())

    async def play(self) -> None:
        while True:
            await self.play_round()
            self.round += 1

    async def play_round(self) -> None:
        table, world = self.table, self.world
        self.show_status()
        table.shoe.load(self.random.sample(standard_deck(), 52))
        await table.deal(2)
        hands = self.rank(0)
        for shown in STREETS:
            await world.sleep(0.7)
            await table.reveal(table.board[:shown])
            hands = self.rank(shown)
        await world.sleep(0.5)
        await self.show_down(hands)
        await world.sleep(1.2)
        await self.banner(self.verdict, size=30, seconds=2)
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
        self.verdict = f"{who}  ·  {hands[best[0]]}"
        await table.show_win(
            card for zone in (*seats, table.board) for card in zone if card.face in faces
        )

    def on_card_click(self, card: Card) -> None:
        card.attach(effects.juice())

    def reseat(self, more: int) -> None:
        if (hands := len(self.table.hands) + more) in SEATS:
            self.world.cancel_all()
            self.table = Table(self.world, hands, board=5, profile=self.table.shoe.profile)
            self.begin()

    def change_speed(self) -> None:
        self.world.speed = 2 if self.world.speed == 1 else 1
        self.show_status()

    def change_profile(self) -> None:
        shoe = self.table.shoe
        shoe.profile = "mobile" if shoe.profile == "desktop" else "desktop"
        self.show_status()

    def show_status(self) -> None:
        profile, speed = self.table.shoe.profile, self.world.speed
        self.status.text = f"Hand {self.round}  ·  {profile}  ·  speed ×{speed:g}"


if __name__ == "__main__":
    run(Deal)
