"""No-limit hold'em against the computer, with side pots, a timer and a replayer."""

from functools import partial

import cardfx
from cardfx import Amount, Answer, Card, Event, Fan, History, Oval, Press, Table, TableView, Tween
from cardfx.examples.holdem_rules import NAMES, RAISE_STEP, Action, Deal, Game, computer_action

SECONDS_TO_ACT = 20
PEEK = Tween(peel=0.55, duration=0.45, stagger=0.1, repeat=1, yoyo=True, ease="sine.inOut")
WATCHING = "Click to take your seat    [2]–[9] players    [M] mute"
PLAYING = "[F] fold   [C] call   [R] raise   [M] mute   Drag a card to peek, click to turn"


class Holdem(TableView):
    """Each step changes the table at once and marks it in a `History`. The moves catch up."""

    def __init__(self, players: int = 6) -> None:
        super().__init__(fit="expand", portrait=(540, 960), sounds=True)
        gold, grey, font = self.theme.accent, self.theme.muted_text, self.theme.title_font
        self.news = self.label("", size=26, font=font, bold=True, color=gold, stick="bottom")
        self.foot = self.row(stick="bottom")
        self.heading = self.label("", size=16, color=grey)
        self.marks = self.slider(low=0, high=1, step=1, color=grey, on_change=self.replay)
        self.replayer = self.column(self.heading, self.marks, gap=(20, 0), stick="top")
        self.autoplay, self.face_up, self.hint = True, True, WATCHING
        self.world.listen("take_over", self.sit_down)
        self.world.listen("click", self.turn_cards)
        for count in range(2, 10):
            self.bind(str(count), partial(self.new_game, count))
        self.new_game(players)

    def on_canvas_resize(self, width: float, height: float) -> None:
        self.replayer.stick = "bottom-left" if width > height else "top-left"
        self.replayer.flow = "column" if width > height else "row"
        self.news.wrap = width

    def sit_down(self, _: Event) -> None:
        self.face_up, self.hint = False, PLAYING

    def turn_cards(self, click: Event) -> None:
        if click.card and click.zone is self.table.hands[0]:
            self.face_up = not click.card.face_up
            self.table.flip(click.zone, self.face_up)

    def new_game(self, players: int) -> None:
        self.world.cancel_all()
        self.table = table = Table(self.world, players, Fan(), 5, seating=Oval(), shoe=False)
        table.deck.visible = table.discard.visible = table.hold.visible = False
        table.hands[0].behaviors = [cardfx.PeekBehavior(), cardfx.HoverBehavior(front=True)]
        self.game = Game(players, self.random)
        for seat, name, stack in zip(table.hands, NAMES, self.game.stacks, strict=False):
            seat.title, seat.chips.amount, seat.focusable = name, stack, name == "You"
            seat.chips.denominations = 5, 25, 100, 500
        table.data.update(hand=1, news="")
        self.history = History(table)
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
        table.deal(2, to=[seats[i] for i in deal.order], faces=deal.dealt_as_seen_by(0))
        if self.autoplay:
            seats[0].cards.peel_angle = 215
            table.enqueue(PEEK, seats[0])
        table.flip(seats[0], self.face_up)
        await self.step(0)
        await self.bet_round(deal)
        while not deal.decided:
            faces = deal.next_street()
            cards = table.deck[-len(faces) :]
            table.move(cards, table.board, face_up=True, stagger=0.12, faces=faces)
            await self.step(0.5)
            await self.bet_round(deal)
        await self.show_down(deal)
        for seat in seats:
            seat.active, seat.score = False, None
        table.clear_win()
        self.muck(self.cards_in_play())
        await self.step(0)

    async def bet_round(self, deal: Deal) -> None:
        table = self.table
        while deal.player is not None:
            await self.take_turn(deal, table.hands[deal.player])
        index, uncalled = deal.gather()
        table.pay(table.hands[index].bet, table.hands[index].chips, uncalled)
        table.pay([seat.bet for seat in table.hands], table.pot)
        table.pot.title = "Pot"
        for number, pot in enumerate(deal.pots[1:], 1):
            table.pots[number].title = "Side"
            table.pay(table.pot, table.pots[number], pot.amount - table.pots[number].amount)
        for seat in table.hands:
            seat.score = seat.score if seat.score == "All in" else None
        await self.step(0.1)

    async def take_turn(self, deal: Deal, seat: cardfx.Zone) -> None:
        seat.active, seat.score = True, None
        action = computer_action(deal, self.random)
        if deal.player == 0:
            await self.step(0)
            action = await self.your_action(deal, Answer(action.kind, amount=action.to or None))
        else:
            timer = seat.timer(SECONDS_TO_ACT)
            await self.wait(self.random.uniform(0.25, 0.7))
            timer.cancel()
        words = deal.name_of(action.kind)
        self.table.pay(seat.chips, seat.bet, deal.play(action))
        seat.active, seat.score = False, words if seat.chips.amount else "All in"
        if action.kind == "fold":
            self.muck(list(seat))
        await self.step(-0.2)

    async def your_action(self, deal: Deal, advice: Answer) -> Action:
        limits = deal.raise_range
        answer = await self.ask(
            Press("Fold", key="f", name="fold", color="#96283a"),
            Press(deal.call_text(), key="c", name="call", color="#1f7a55"),
            limits and Amount(deal.raise_text, *limits, RAISE_STEP, key="r", name="raise"),
            timeout=SECONDS_TO_ACT,
            suggest=lambda _: advice,
            at=self.foot,
        )
        if answer is None:  # the replayer has gone back
            await self.wait(0)
            return await self.your_action(deal, advice)
        if answer.name == "timeout":
            return Action("fold" if deal.to_call else "call")
        return Action(answer.name, answer.amount or 0)

    async def show_down(self, deal: Deal) -> None:
        table, seats, payouts = self.table, self.table.hands, deal.settle()
        winners = [payout.seat for payout in payouts if payout.pot == 0]
        if len(deal.live) > 1:
            for i in deal.live:
                table.reveal(seats[i], faces=deal.holes[i], step=0)
                seats[i].score = deal.hand(i).kind
                await self.step(0.3)
            best = {face for i in winners for face in deal.hand(i).faces}
            table.show_win(card for card in self.cards_in_play() if card.face in best)
        for pot, i, amount in payouts:
            seats[i].active, chips = True, seats[i].chips
            table.pay(table.pots[pot], chips, amount, blocking=True)
            table.enqueue(partial(self.float_text, f"+{amount:,}", chips.x, chips.y, size=26))
        if 0 in winners:
            self.burst("confetti", seats[0].x, seats[0].y)
        await self.step(2 if len(deal.live) > 1 else 0.7, deal.headline(winners))

    def cards_in_play(self) -> list[Card]:
        return [card for zone in (*self.table.hands, self.table.board) for card in zone]

    def muck(self, cards: list[Card]) -> None:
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
            await self.world.next("rewind")
            await self.world.sleep(0)

    def replay(self, mark: float) -> None:
        self.history.goto(int(mark))
        self.show_mark()

    def show_mark(self) -> None:
        history, data = self.history, self.table.data
        self.marks.set_range(0, len(history) - 1)
        self.marks.value, self.news.text = history.index, data["news"]
        self.heading.text = f"{'Replay of hand' if history.can_redo else 'Hand'} {data['hand']}"


if __name__ == "__main__":
    cardfx.run(Holdem, title="Hold’em")
