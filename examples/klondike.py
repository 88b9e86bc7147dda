"""Klondike solitaire, in which every deal can be won. It plays itself until you click."""

from collections.abc import Callable

import cardfx
from cardfx import Answer, Card, Cascade, HoverBehavior, Pick, Play, Stack, TableView, Zone
from cardfx.examples import klondike_rules as rules
from cardfx.examples.klondike_art import bounce_away, cheer, enliven, show_number

UNDO = "z", "ctrl+z", "pad_y"


class Klondike(TableView):
    """The rules give a position for each mark of the history, and the table shows it."""

    def __init__(self) -> None:
        super().__init__(hands=0, shoe=False, sounds=True, fit="expand", portrait=(680, 1200))
        add, flat = self.table.add_zone, Stack(thickness=8, count=False)
        self.stock = add("stock", Stack(thickness=16), placeholder="recycle")
        self.waste = add("waste", flat)
        self.homes = [add(f"foundation {n}", flat, placeholder="A") for n in range(4)]
        self.columns = [add(f"column {n}", Cascade(step=64), placeholder="K") for n in range(7)]
        self.zones = [self.stock, self.waste, *self.homes, *self.columns]
        self.stock.behaviors = [HoverBehavior(rise=3, scale=1.04)]
        self.cards = {card.face: card for card in self.stock.fill(cardfx.standard_deck())}
        self.score = self.label(0, width=80, size=42, bold=True, color=self.theme.accent)
        self.moves = self.label(0, width=80, size=42, bold=True)
        self.scores = self.column("Score", self.score, "Moves", self.moves, panel=True)
        new = self.button("New game", on_click=self.new_game, key="n")
        self.turns = self.choice([1, 3], format="Draw {}", key="d")
        self.turns.on_change = lambda _: self.new_game()
        self.undo = self.button("Undo", on_click=lambda: self.rewind(self.history.undo), key=UNDO)
        self.redo = self.button("Redo", on_click=lambda: self.rewind(self.history.redo), key="y")
        hint = self.button("Hint", on_click=self.give_hint, key="h")
        self.buttons = self.column(new, self.turns, self.undo, self.redo, hint, align="stretch")
        top = self.row(self.stock, self.waste, None, *self.homes, gap=20)
        self.column(top, self.row(*self.columns, gap=20), gap=30, padding=8, stick="top", fit=True)
        self.hint = "[Space] pick up   [Z] undo   [Y] redo   [H] hint   [N] new   [D] draw 1 or 3"
        self.bind("f", self.world.pointer.activate, hint="play it")
        self.bind("s", self.open_settings, hint="settings")
        self.table.on_land = lambda card: cheer(card) if card.zone in self.homes else None
        self.autoplay = True
        self.new_game()

    def on_canvas_resize(self, width: float, height: float) -> None:
        wide = width > height
        self.scores.flow = self.buttons.flow = "column" if wide else "row"
        self.scores.stick, self.buttons.stick = ("left", "right") if wide else ("top", "bottom")

    @property
    def position(self) -> rules.Position:
        return self.positions[self.history.index]

    def new_game(self) -> None:
        self.world.cancel_all()
        table, deck = self.table, rules.winnable_deck(self.random, self.turns.value)
        self.waste.layout = Stack(thickness=8, splay=self.turns.value, count=False, marker=False)
        table.move([self.cards[face] for face in deck], self.stock, face_up=False, stagger=0.006)
        table.deal(source=self.stock, to=[self.zones[n] for n in rules.DEALING_ORDER], step=0.035)
        table.reveal([column[-1] for column in self.columns], step=0.05)
        self.positions = [rules.Position.deal(deck, self.turns.value)]
        self.history = cardfx.History(table)
        self.script = self.world.start(self.play())

    def rewind(self, step: Callable[[], object]) -> None:
        self.script.cancel()
        step()
        self.script = self.world.start(self.play())

    async def play(self) -> None:
        self.refresh()
        ending = None
        while ending is None:
            await self.take_turn()
            ending = None if self.position.buried else rules.solution(self.position)
        for move in ending:
            await self.world.sleep(0.12)
            self.make(move)
        await bounce_away(self, self.homes)
        if self.autoplay:
            self.new_game()

    async def take_turn(self) -> None:
        """A click on a card makes its best move, and a drag any other."""
        moves: dict[Card, dict[Zone, rules.Move]] = {}
        for move in self.position.legal_moves():
            card = self.zones[move.source][-move.size]
            moves.setdefault(card, {})[self.zones[move.target]] = move
        answer = await self.ask(
            Pick(self.stock, name="turn"),
            Pick(card for card in moves if card.zone not in self.homes),
            Play(moves, to=moves.get, carries=lambda card: card.zone[card.zone.index(card) :]),
            highlight=False,
            why=lambda card: "" if card.face_up else None,
            suggest=self.suggest,
        )
        if answer.name != "turn":
            best, *_ = moves[answer.card].values()
            self.make(moves[answer.card].get(answer.target, best))
        elif self.stock.cards or self.waste.cards:
            self.make(self.position.turn)

    def make(self, move: rules.Move) -> None:
        source, target = self.zones[move.source], self.zones[move.target]
        after, cards = self.position.after(move), source[-move.size :]
        cards = cards[::-1] if self.stock in (source, target) else cards
        self.table.move(cards, target, face_up=target is not self.stock, stagger=0.008)
        if source in self.columns:
            self.table.reveal(source[-1:], blocking=False)
        self.history.mark()
        self.positions[self.history.index :] = [after]
        self.refresh()

    def refresh(self) -> None:
        show_number(self.world, self.score, self.position.score)
        self.moves.value = self.position.moves
        self.undo.enabled, self.redo.enabled = self.history.can_undo, self.history.can_redo
        enliven(self.world.cards)

    def suggest(self, question: cardfx.Question) -> Answer | None:
        if (move := rules.suggestion(self.position)) is None:
            return None
        if move == self.position.turn:
            return Answer("turn", target=self.stock)
        return Answer("play", self.zones[move.source][-move.size], target=self.zones[move.target])

    def give_hint(self) -> None:
        if self.question and not self.question.hint():
            self.banner("No hint")


if __name__ == "__main__":
    cardfx.run(Klondike)
