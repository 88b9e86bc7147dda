"""Klondike solitaire, complete: drag runs, double-click, undo, redo, and the cascade on a win.

It plays itself until you click or press a key. Every deal can be won.
"""

from __future__ import annotations

import math
from functools import partial

import arcade
import numpy as np
from arcade import key

from cardfx import (
    Card,
    CardGroup,
    Cascade,
    DragBehavior,
    Drop,
    History,
    HoverBehavior,
    Script,
    Spring,
    Stack,
    TableView,
    TiltBehavior,
    Timeline,
    Tween,
    Zone,
    effects,
    keyframes,
    rel,
    standard_deck,
)
from cardfx.examples.klondike_rules import (
    COLUMNS,
    DEALING_ORDER,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Move,
    Position,
    solution,
    suggestion,
    winnable_deck,
)

LANES = (0, 1, 3, 4, 5, 6, *range(7))
"""Which of the seven lanes each pile is in."""
CARD_BOX = 115 / 132, 161 / 132  # in lanes
TRAIL = 12


class Klondike(TableView):
    """The rules hold the game. After each change, `show` has the table catch up."""

    position: Position
    history: History

    def __init__(self, draw: int = 1) -> None:
        super().__init__(hands=0, shoe=False, sounds=True, fit="expand", portrait=(720, 1280))
        add, flat = self.table.add_zone, Stack(thickness=8, count=False)
        self.zones = [
            add("stock", Stack(thickness=16)),
            add("waste", flat),
            *(add(f"foundation {k}", flat) for k in range(4)),
            *(add(f"column {k}", Cascade()) for k in range(7)),
        ]
        """In the order of the rules' piles."""
        drag = DragBehavior(can_drag=self.can_lift, carries=run_from)
        for zone in self.zones:
            zone.behaviors = [drag]
            zone.accepts = partial(self.accepts, zone)
        self.cards = {card.face: card for card in self.zones[STOCK].fill(standard_deck())}
        self.make_hud()
        self.on_canvas_resize(*self.canvas)
        self.script: Script | None = None
        """What is playing by itself: the demonstration, or the end of a game."""
        self.new_game(draw)
        self.demonstrating = True
        self.script = self.world.start(self.demonstrate())

    def make_hud(self) -> None:
        accent, muted, serif = self.theme.accent, self.theme.muted_text, self.theme.title_font
        caption = partial(self.label, x=0, y=0, size=13, color=muted, bold=True)
        figure = partial(self.label, 0, 0, 0, font=serif, bold=True)
        self.plate, self.captions = self.panel(0, 0, 0, 0), (caption("SCORE"), caption("MOVES"))
        self.score, self.moves = figure(size=42, color=accent), figure(size=30)
        button = partial(self.button, x=0, y=0)
        self.new_button = button("New game", on_click=self.new_game)
        self.draw_button = button("", on_click=self.change_draw)
        self.undo_button = button("Undo", on_click=self.undo)
        self.redo_button = button("Redo", on_click=self.redo)
        self.hint_button = button("Hint", on_click=self.suggest)
        self.banner = (
            self.panel(0, 0, 420, 140, radius=22, stick="center"),
            self.label(
                "You win!", 0, 0, size=84, color=accent, font=serif, bold=True, stick="center"
            ),
        )

    def on_canvas_resize(self, width: float, height: float) -> None:
        """Seven lanes, with the score and the buttons beside them, or above and below."""
        tall, middle = height > width, width / 2
        lane = min((width - 16) / 7, 150) if tall else 132
        top, bottom = (height - 150, 190) if tall else (height - 21.5, 38.5)
        scale = min(lane * np.divide(CARD_BOX, self.world.card_size))
        card = lane * CARD_BOX[1]
        for pile, zone in enumerate(self.zones):
            upper_edge = top - card - 25 if pile in COLUMNS else top
            zone.x, zone.y = middle + (LANES[pile] - 3) * lane, upper_edge - card / 2
            zone.scale = scale
            if pile in COLUMNS:
                steps = {"step": 0.45 * lane / scale, "hidden_step": 20 / scale} if tall else {}
                zone.layout = Cascade(height=(upper_edge - bottom) / scale, **steps)

        plate = self.plate
        plate.x, plate.y = (middle, height - 70) if tall else (middle - 550, top - card / 2)
        plate.width, plate.height = (360, 92) if tall else (136, card)
        places = (
            [(-85, 26), (-85, -8), (85, 26), (85, -8)]
            if tall
            else [(0, 58), (0, 27), (0, -22), (0, -50)]
        )
        figures = self.captions[0], self.score, self.captions[1], self.moves
        for label, (dx, dy) in zip(figures, places, strict=True):
            label.x, label.y = plate.x + dx, plate.y + dy
        buttons = self.new_button, self.draw_button, self.undo_button, self.redo_button
        for place, button in enumerate((*buttons, self.hint_button)):
            down = 22 + 52 * place + 14 * (place > 1)
            button.x, button.y = (
                (middle + 140 * (place - 2), 136) if tall else (middle + 550, top - down)
            )
            button.width, button.height = (132, 60) if tall else (136, 42)
        on_buttons = "[Z] undo    [Y] redo    [H] hint    [N] new game    [D] draw 1 or 3    "
        self.hint = "[Arrows] choose    [Space] draw, pick up, drop    [F] play it    "
        self.hint += "[M] mute" if tall else f"{on_buttons}[M] mute"

    # The game.

    def new_game(self, draw: int | None = None) -> None:
        draw = draw or self.position.draw
        deck = winnable_deck(self.random, draw)
        self.position = Position.deal(deck, draw)
        self.stop()
        stock, columns = self.zones[STOCK], [self.zones[pile] for pile in DEALING_ORDER]
        self.zones[WASTE].layout = Stack(thickness=8, splay=draw, count=False, marker=False)
        cards, gathered = [self.cards[face] for face in deck], len(stock) == len(deck)
        gathering = self.table.move(cards, stock, face_up=False, stagger=0.006)
        if gathered:
            gathering.finish()
        self.table.deal(source=stock, to=columns, step=0.035, blocking=False)
        tops = [self.zones[pile][-1] for pile in COLUMNS]
        self.landing = self.table.reveal(tops, step=0.05, blocking=False)
        self.show()
        self.history = History(self.table)
        self.refresh()

    def change_draw(self) -> None:
        self.new_game(3 if self.position.draw == 1 else 1)

    def play(self, move: Move) -> None:
        self.position = self.position.after(move)
        self.show()
        self.history.mark()
        self.refresh()

    def play_for_user(self, move: Move) -> None:
        """Once nothing is face down in the columns, the rest of the game plays itself."""
        self.stop()
        self.play(move)
        if not self.position.buried and (rest := solution(self.position)) is not None:
            self.script = self.world.start(self.finish(rest))

    def undo(self) -> None:
        if self.history.undo():
            self.read_table()

    def redo(self) -> None:
        if self.history.redo():
            self.read_table()

    def read_table(self) -> None:
        """The history has changed the table, so the rules take their position from it."""
        piles = tuple(tuple(card.face for card in zone if card.face) for zone in self.zones)
        down = [card for pile in COLUMNS for card in self.zones[pile] if not card.face_up]
        buried = frozenset(card.face for card in down if card.face)
        self.position = Position(piles=piles, buried=buried, **self.table.data)
        self.stop()
        self.refresh()

    def stop(self) -> None:
        """End whatever is playing by itself."""
        if self.world.pointer.dragged:
            self.world.pointer.cancel()
        if self.script:
            self.script.cancel()
        for piece in self.banner:
            piece.visible = False
        CardGroup(card for card in self.world.cards if card.zone is None).destroy()
        self.world.cards.visible = True

    def show(self) -> None:
        """Move every card that is not where the rules have it, and turn it to its side."""
        position = self.position
        for zone, pile in zip(self.zones, position.piles, strict=True):
            cards = [self.cards[face] for face in pile]
            if arriving := [card for card in cards if card.zone is not zone]:
                side, gap = position.shows(pile[-1]), min(0.04, 0.35 / len(arriving))
                self.landing = self.table.move(arriving, zone, face_up=side, stagger=gap)
        for column in COLUMNS:
            for card in self.zones[column]:
                if card.face_up == (card.face in position.buried):
                    self.table.flip(card, blocking=False)
        self.table.data.update(draw=position.draw, score=position.score, moves=position.moves)

    def refresh(self) -> None:
        position = self.position
        self.enliven()
        if self.score.text != str(position.score):
            self.world.play(Tween(scale=keyframes(1.3, 1), ease="pop").on(self.score))
        self.score.text, self.moves.text = str(position.score), str(position.moves)
        self.undo_button.enabled = self.history.can_undo
        self.redo_button.enabled = self.history.can_redo
        self.hint_button.text = "Hint"
        self.new_button.primary = position.won
        self.draw_button.text = "Draw one" if position.draw == 1 else "Draw three"

    def enliven(self) -> None:
        """Only the cards that can be played answer the pointer."""
        cards, columns = self.world.cards, [self.zones[pile] for pile in COLUMNS]
        cards.detach(HoverBehavior)
        cards.detach(TiltBehavior)
        runs = cards[[card.face_up and card.zone in columns for card in cards]]
        tops = CardGroup(zone[-1] for zone in self.zones if len(zone))
        runs.attach(HoverBehavior(rise=6, scale=1, juice=0))
        runs.attach(TiltBehavior(ambient=0, max_lean=7, roll=0))
        tops.attach(HoverBehavior(rise=3, scale=1.04))
        tops.attach(TiltBehavior(ambient=0.1, max_lean=7, roll=2))

    def suggest(self) -> None:
        """Light up the cards of a good move, and ring the place that they would go to."""
        if move := suggestion(self.position):
            cards = self.zones[move.source][-move.size :]
            if move.source != WASTE or move.target != STOCK:
                light = keyframes(0, 1, 0.3, 1, 0, each="pulse")
                cards.attach(Tween(glow=light, outline=light, duration=1.4, additive=True))
            if move.source != STOCK:
                target = self.zones[move.target]
                (target[-1] if len(target) else target).attach(effects.draw_pulse())
        else:
            self.hint_button.text = "No hint"

    # Input.

    def lifted(self, card: Card) -> tuple[int, int]:
        """The pile that a card is in, and how many cards would come off with it."""
        assert card.zone is not None
        return self.zones.index(card.zone), len(run_from(card))

    def can_lift(self, card: Card) -> bool:
        return self.position.can_lift(*self.lifted(card))

    def move_of(self, card: Card, zone: Zone) -> Move:
        source, size = self.lifted(card)
        return Move(source, self.zones.index(zone), size)

    def accepts(self, zone: Zone, cards: CardGroup) -> bool:
        return zone is not self.zones[STOCK] and self.position.allows(self.move_of(cards[0], zone))

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> None:
        if zone is not None:
            self.play_for_user(self.move_of(card, zone))

    def on_zone_click(self, zone: Zone) -> None:
        if zone is self.zones[STOCK] and self.position.allows(turn := self.position.turn):
            if self.world.focus is None:
                # The next quick click is for the stock, and must not catch a card that is leaving.
                zone[-turn.size :].pickable = False
            self.play_for_user(turn)

    def on_card_double_click(self, card: Card) -> None:
        if move := self.position.place_for(*self.lifted(card)):
            self.play_for_user(move)
        elif card.face_up:
            run_from(card).attach(effects.shake(0.6))

    def on_card_land(self, card: Card) -> None:
        card.pickable = True
        if card.zone and self.zones.index(card.zone) in FOUNDATIONS:
            card.attach(effects.juice(0.7))
            card.attach(effects.draw_pulse())

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.take_over()
        super().on_mouse_press(x, y, button, modifiers)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        self.take_over()
        actions = {key.Z: self.undo, key.Y: self.redo, key.H: self.suggest}
        actions |= {key.N: self.new_game, key.D: self.change_draw}
        if symbol in actions:
            actions[symbol]()
        elif symbol == key.M:
            self.sounds.muted ^= True
        elif symbol == key.F and (card := self.world.pointer.hovered):
            self.on_card_double_click(card)
        else:
            return super().on_key_press(symbol, modifiers)
        return True

    def take_over(self) -> None:
        if self.demonstrating and self.position.buried:
            self.stop()
        self.demonstrating = False

    # What plays by itself.

    async def demonstrate(self) -> None:
        await self.landing
        rest = solution(self.position) or []
        while self.position.buried:
            move = rest.pop(0)
            await self.world.sleep(0.25 if move.source == STOCK else 0.42)
            self.play(move)
        await self.finish(rest)
        if self.demonstrating:
            self.script = None
            self.new_game()
            self.script = self.world.start(self.demonstrate())

    async def finish(self, moves: list[Move]) -> None:
        for move in moves:
            await self.world.sleep(0.12)
            self.play(move)
        await self.landing
        for piece in self.banner:
            piece.visible, piece.scale = True, 0
            self.world.play(Spring(scale=1, duration=0.6, bounce=0.5).on(piece))
        if not self.world.reduced_motion:
            for rank in reversed(range(13)):
                for pile in FOUNDATIONS:
                    await self.world.sleep(0.2)
                    self.throw(self.zones[pile][rank])
        await self.world.sleep(3)

    def throw(self, card: Card) -> None:
        """Bounce a card off the table, with copies of it on the same path a moment behind."""
        card.visible = False
        fading = np.linspace(1, 0, TRAIL, endpoint=False)
        trail = self.world.spawn_many(
            [card.face] * TRAIL,
            x=card.x,
            y=card.y,
            scale=card.scale,
            z=100 + TRAIL * (self.world.time + fading / TRAIL),
            opacity=np.minimum(2 * fading, 1),
            pickable=False,
        )
        rise, way = self.random.uniform(10, 90), self.random.choice((-1, -1, 1))
        up, down = math.sqrt(rise / 1100), self.random.uniform(1.9, 2.3)
        reach = max(
            card.x + 120 if way < 0 else self.canvas[0] + 120 - card.x,
            self.random.uniform(600, 1300),
        )
        flight = Timeline(
            Tween(y=rel(rise), duration=up, ease="quad.out", stagger=0.03),
            on_complete=trail.destroy,
        )
        floor = card.bounds.height / 2
        flight.add(Tween(y=floor, duration=down, ease="bounce.out", stagger=0.03), at=up)
        across = Tween(x=rel(way * reach), duration=up + 0.95 * down, ease="linear", stagger=0.03)
        trail.attach(flight.add(across, at=0))


def run_from(card: Card) -> CardGroup:
    """A card, and those that lie on it."""
    zone: Zone = card.zone
    return zone[zone.index(card) :]


if __name__ == "__main__":
    arcade.Window(1280, 720, "Klondike", resizable=True).show_view(Klondike())
    arcade.run()
