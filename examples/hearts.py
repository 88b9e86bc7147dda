"""Hearts against the computer, in a window of any shape. The game is saved at every turn."""

from contextlib import suppress

import cardfx
from cardfx import Answer, Compass, Fan, Pick, Play, Select, TableView, Timeline, Trick, Tween
from cardfx.examples.hearts_rules import NAMES, Game, Phase, computer_card, computer_pass, points

SAVE = cardfx.SaveFile("hearts")
KEYS = "[←][→][Enter] choose   [P] pass   [M] mute"


class Hearts(TableView):
    """The rules hold the game, and one script plays it. With no save, it plays itself."""

    def __init__(self) -> None:
        super().__init__(fit="expand", portrait=(540, 960), sounds=True)
        fan = Fan(spacing=0.4, spread=14)
        self.table = table = cardfx.Table(self.world, 4, fan, 4, seating=Compass(), shoe=False)
        table.deck.visible = table.discard.visible = table.hold.visible = False
        table.board.layout, table.board.focusable = Trick(), False
        for hand, name in zip(table.hands, NAMES, strict=True):
            hand.title, hand.focusable = name, name == "You"
        self.you = table.hands[0]
        self.you.behaviors = [cardfx.HoverBehavior()]
        self.bind("n", self.begin, hint="new game")
        self.bind("s", self.open_settings, hint="settings")
        self.world.listen("take_over", lambda _: self.begin())
        saved = SAVE.load(convert=Game.from_dict) if cardfx.current_options().seed is None else None
        self.autoplay |= saved is None
        self.begin(saved)

    def begin(self, saved: Game | None = None) -> None:
        self.world.cancel_all()
        self.table.clear()
        self.game = saved or Game(self.random.getrandbits(32))
        self.hint = self.theme.words.click_to_play if self.autoplay else KEYS
        self.world.start(self.play())

    async def play(self) -> None:
        steps = {Phase.PASS: self.pass_cards, Phase.PLAY: self.lay, Phase.TAKE: self.take}
        await self.deal()
        while True:
            game = self.game
            if not self.autoplay:
                with suppress(OSError):  # a full disk stops no game
                    SAVE.save(game.to_dict())
            for seat, hand in enumerate(self.table.hands):
                hand.score = game.standing(seat)
                hand.active = game.phase is Phase.PLAY and game.player == seat
            await steps.get(game.phase, self.show_scores)()

    async def deal(self) -> None:
        """Deal what the game holds now, and lay again any cards that were in the trick."""
        table, faces = self.table, self.game.dealing_order()
        table.deck.fill([None] * len(faces))
        table.deal(len(faces) // 4, to=table.hands, faces=faces, step=0.025)
        await table.reveal(self.you, step=0.03)
        for seat in self.game.seats_in_trick:
            await table.move(table.hands[seat][-1], table.board, face_up=True)

    async def pass_cards(self) -> None:
        game = self.game
        worst = [card for card in self.you if card.face in computer_pass(game.hands[0])]
        answer = await self.ask(
            Select(self.you, 3, "Pass", key="p"),
            prompt=f"Pass three cards {game.direction}",
            highlight=False,
            suggest=lambda _: Answer("select", cards=worst),
        )
        passes = [card.face for card in answer.cards], *map(computer_pass, game.hands[1:])
        for seat, faces in enumerate(passes):
            game.choose(seat, faces)
        zones = {}
        for seat, faces in enumerate(game.hands):
            zones[f"hand {seat}"] = [{"face": face, "face_up": seat == 0} for face in faces]
        await self.table.restore({"zones": zones})

    async def lay(self) -> None:
        game, hand = self.game, self.table.hands[self.game.player]
        (card,) = [card for card in hand if card.face == computer_card(game)]
        if hand is self.you:
            legal = [card for card in hand if card.face in game.legal()]
            answer = await self.ask(
                Pick(legal),
                Play(legal),
                why=lambda card: game.why_not(card.face),
                suggest=lambda _: Answer("pick", card),
            )
            card = answer.card
        else:
            await self.world.sleep(0.15)
        game.play(card.face)
        await self.table.move(card, self.table.board, face_up=True, duration=0.32, arc=24)

    async def take(self) -> None:
        await self.world.sleep(0.55)
        trick, cost = self.table.board, points(self.game.trick)
        winner = self.table.hands[self.game.take()]
        sweep = Timeline(Tween(x=trick.x, y=trick.y, angle=0, duration=0.18))
        sweep.add(Tween(x=winner.x, y=winner.y, scale=0.3, opacity=0, duration=0.3, ease="sine.in"))
        if cost:
            self.float_text(f"+{cost}", trick.x, trick.y, color="#ff8a80")
        await self.table.destroy(trick, sweep)

    async def show_scores(self) -> None:
        game, is_over = self.game, self.game.phase is Phase.OVER
        rows = [("", "Round", "Total"), *zip(NAMES, game.scores[-1], game.totals, strict=True)]
        sheet = self.grid(rows, gap=(32, 8), align=("left", "right", "right"))
        button = "Play again" if is_over else "Next round"
        await self.dialog(sheet, title=game.headline, buttons=[button], cover=False)
        if is_over:
            self.game = Game(self.random.getrandbits(32))
        else:
            game.next_round()
        await self.deal()


if __name__ == "__main__":
    cardfx.run(Hearts)
