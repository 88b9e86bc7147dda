"""No-limit hold'em against the computer, with side pots, a timer and a replayer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import arcade
from arcade import key

from cardfx import Card, Fan, History, HoverBehavior, Oval, PeekBehavior, Table, TableView, Tween
from cardfx.examples.holdem_hud import Hud, name_of
from cardfx.examples.holdem_rules import Action, Deal, Game, computer_action

NAMES = ("You", "Fox", "Owl", "Badger", "Heron", "Lynx", "Raven", "Stoat", "Wren")
SECONDS_TO_ACT = 20
PEEK = Tween(peel=0.55, duration=0.45, stagger=0.1, repeat=1, yoyo=True, ease="sine.inOut")


class Holdem(TableView):
    """Each step changes the table at once and marks it in a `History`. The moves catch up."""

    def __init__(self, players: int = 6) -> None:
        super().__init__(fit="expand", portrait=(540, 960), sounds=True, navigate_hud=True)
        self.watching, self.face_up = True, True
        self.hud = Hud(self, self.act, self.replay)
        self.hint = "Click to take your seat    [2]–[9] players    [M] mute"
        self.new_game(players)

    def new_game(self, players: int) -> None:
        self.world.cancel_all()
        self.table = table = Table(self.world, players, Fan(), 5, seating=Oval(), shoe=False)
        table.deck.visible = table.discard.visible = table.hold.visible = False
        table.hands[0].behaviors = [PeekBehavior(), HoverBehavior(front=True)]
        self.game = Game(players, self.random)
        for seat, name, stack in zip(table.hands, NAMES, self.game.stacks, strict=False):
            seat.title, seat.chips.amount, seat.focusable = name, stack, name == "You"
            seat.chips.denominations = 5, 25, 100, 500
        table.data.update(hand=1, news="")
        self.history, self.timer = History(table), table.hands[0].timer(0)
        self.asking: Deal | None = None
        self.world.start(self.play())

    async def play(self) -> None:
        while self.game.stacks[0] and not self.game.over:
            await self.play_hand(self.game.next_deal())
            self.table.data["hand"] += 1
        await self.step(3, "You have all the chips" if self.game.stacks[0] else "You are out")
        self.new_game(len(self.table.hands))

    async def play_hand(self, deal: Deal) -> None:
        table, seats = self.table, self.table.hands
        table.move_button(seats[deal.button])
        for seat, blind in zip(seats, deal.bets, strict=True):
            table.pay(seat.chips, seat.bet, blind)
        table.deck.fill([None] * 52)
        known = [None if i else face for face in deal.holes[0] for i in deal.order]
        table.deal(2, to=[seats[i] for i in deal.order], faces=known)
        if self.watching:
            seats[0].cards.peel_angle = 215
            table.enqueue(PEEK, seats[0])
        table.flip(seats[0], self.face_up)
        await self.step(0)
        while True:
            while deal.player is not None:
                await self.take_turn(deal, deal.player)
            await self.gather(deal)
            if deal.decided:
                break
            faces = deal.next_street()
            table.move(table.deck[-len(faces) :], table.board, None, True, 0.12, faces=faces)
            await self.step(0.5)
        await self.show_down(deal)
        for seat in seats:
            seat.active, seat.score = False, None
        table.clear_win()
        self.muck(card for zone in (*seats, table.board) for card in zone)
        await self.step(0)

    async def take_turn(self, deal: Deal, index: int) -> None:
        table, seat = self.table, self.table.hands[index]
        seat.active, seat.score, self.timer = True, None, seat.timer(SECONDS_TO_ACT)
        if index or self.watching:
            self.action = computer_action(deal, self.random)
            await self.wait(self.random.uniform(0.25, 0.7))
        else:
            self.asking, self.action = deal, Action("fold" if deal.to_call else "call")
            await self.step(0)
            await self.timer  # it runs out, or `act` cancels it
        self.act(self.action)
        words = name_of(self.action.kind, deal)
        table.pay(seat.chips, seat.bet, deal.play(self.action))
        seat.active, seat.score = False, words if seat.chips.amount else "All in"
        if self.action.kind == "fold":
            self.muck(seat)
        await self.step(-0.2)

    async def gather(self, deal: Deal) -> None:
        table, (index, uncalled) = self.table, deal.gather()
        table.pay(table.hands[index].bet, table.hands[index].chips, uncalled)
        table.pay([seat.bet for seat in table.hands], table.pot)
        table.pot.title = "Pot"
        for number, pot in enumerate(deal.pots[1:], 1):
            table.pots[number].title = "Side"
            table.pay(table.pot, table.pots[number], pot.amount - table.pots[number].amount)
        for seat in table.hands:
            seat.score = seat.score if seat.score == "All in" else None
        await self.step(0.1)

    async def show_down(self, deal: Deal) -> None:
        table, seats, payouts = self.table, self.table.hands, deal.settle()
        winners = [payout.seat for payout in payouts if payout.pot == 0]
        news = f"{NAMES[winners[0]]} wins" if winners[0] else "You win"
        news = "Split pot" if len(winners) > 1 else news
        if len(deal.live) > 1:
            for i in deal.live:
                table.reveal(seats[i], faces=deal.holes[i], step=0)
                seats[i].score = deal.hand(i).kind
                await self.step(0.3)
            best = {face for i in winners for face in deal.hand(i).faces}
            table.show_win(c for zone in (*seats, table.board) for c in zone if c.face in best)
            news += f"  ·  {deal.hand(winners[0])}"
        for pot, i, amount in payouts:
            seats[i].active, chips = True, seats[i].chips
            table.pay(table.pots[pot], chips, amount, blocking=True)
            table.enqueue(partial(self.float_text, f"+{amount:,}", chips.x, chips.y, size=26))
        if 0 in winners:
            self.burst("confetti", seats[0].x, seats[0].y)
        await self.step(2 if len(deal.live) > 1 else 0.7, news)

    def muck(self, cards: Iterable[Card]) -> None:
        x, y = self.table.board.x, self.table.board.y
        self.table.destroy(cards, Tween(x=x, y=y, angle=50, scale=0.3, opacity=0, duration=0.35))

    async def step(self, pause: float, news: str = "") -> None:
        """Mark the table as it now is, and wait for the moves that show it."""
        self.table.data["news"] = news
        self.history.mark()
        self.show_mark()
        await self.wait(max(self.table.backlog + pause, 0))

    async def wait(self, seconds: float) -> None:
        await self.world.sleep(seconds)
        while self.history.can_redo:  # the game stands still while its past is shown
            await self.world.sleep(0.1)

    def replay(self, mark: float) -> None:
        self.history.goto(int(mark))
        self.timer.speed = 0 if self.history.can_redo else 1
        self.show_mark()

    def show_mark(self) -> None:
        self.hud.show_mark(self.history, self.table.data["hand"], self.table.data["news"])
        self.hud.offer(None if self.history.can_redo else self.asking)

    def act(self, action: Action) -> None:
        self.action, self.asking = action, None
        self.timer.cancel()

    def sit_down(self) -> None:
        if self.watching:
            self.watching = self.face_up = False
            self.hint = (
                "[F] fold   [C] call   [R] raise   [M] mute   Drag a card to peek, click to turn"
            )

    def on_card_click(self, card: Card) -> None:
        if card.zone is self.table.hands[0]:
            self.face_up = not card.face_up
            self.table.flip(card.zone, self.face_up)

    def on_canvas_resize(self, width: float, height: float) -> None:
        self.hud.turn(portrait=height > width)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.sit_down()
        super().on_mouse_press(x, y, button, modifiers)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if key.KEY_2 <= symbol <= key.KEY_9:
            self.new_game(symbol - key.KEY_0)
        elif symbol == key.M:
            self.sounds.muted ^= True
        elif symbol != key.F3:
            self.sit_down()
        return super().on_key_press(symbol, modifiers)


if __name__ == "__main__":
    arcade.Window(1280, 720, "Hold’em", resizable=True, antialiasing=False).run(Holdem())
