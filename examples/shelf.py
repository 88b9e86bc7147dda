"""A shelf of charms in every finish, and a hand to choose from, reorder, play and score.

It plays itself until you move the mouse or press a key.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import arcade
import numpy as np
from arcade import key

from cardfx import (
    Card,
    CardGroup,
    DragBehavior,
    Drop,
    Face,
    Fan,
    Grid,
    HoverBehavior,
    Label,
    Particles,
    Playback,
    Row,
    SelectBehavior,
    Stack,
    TableView,
    TiltBehavior,
    Tween,
    Zone,
    effects,
    keyframes,
    post,
    standard_deck,
)
from cardfx.examples import shelf_art
from cardfx.examples.shelf_hud import RED, Scoreboard
from cardfx.examples.shelf_looks import STARDUST, THEME, Backdrop
from cardfx.examples.shelf_rules import (
    CHARMS,
    HAND_SIZE,
    MOST_PLAYED,
    Bonus,
    Charm,
    best_play,
    height,
    judge,
    lucky_deck,
    scoring_run,
)

SIDE, MIDDLE = 138, 770
BIG_HAND, BLOOM = 8000, 0.16
CHIPS, MULT = (90, 190, 255), (255, 96, 96)
SCALE = [12 * octave + note for octave in (-1, 0, 1) for note in (0, 2, 4, 5, 7, 9, 11)]
"""Semitones of a major scale."""
COUNTS, IDLE = effects.offset(y=16, lift=0.5), effects.offset(brightness=-0.3)


class Shelf(TableView):
    """The game: choose cards, play them, and watch the charms score them."""

    def __init__(self) -> None:
        super().__init__(hands=0, shoe=False, theme=THEME, sounds=True)
        self.backdrop, self.bloom = Backdrop(self), post.bloom(BLOOM, threshold=0.6)
        self.post_effects = [self.bloom]
        fit = min(np.divide((140, 196), self.world.card_size))
        add = self.table.add_zone
        self.shelf = add("shelf", Row(gap=26), x=MIDDLE, y=598, scale=0.96 * fit)
        self.played = add("played", Grid(1, MOST_PLAYED, gap=20), x=MIDDLE, y=350, scale=0.76 * fit)
        self.hand = add("hand", Fan(spacing=0.78, angle=2.6), x=MIDDLE, y=138, scale=0.88 * fit)
        self.deck = add("deck", Stack(), x=1192, y=342, scale=0.76 * fit)

        self.shelf.behaviors = [
            TiltBehavior(ambient=0.55),
            HoverBehavior(scale=1.1, front=True),
            DragBehavior(reorder=True),
        ]
        self.hand.behaviors = [
            TiltBehavior(),
            HoverBehavior(rise=10),
            SelectBehavior(most=MOST_PLAYED),
            DragBehavior(reorder=True),
        ]
        self.played.behaviors = [TiltBehavior()]
        self.shelf.accepts = self.hand.accepts = self.deck.accepts = False
        self.played.accepts = self.can_play

        self.counters: dict[Charm, int] = {}
        """The number on each charm that is on the shelf."""
        self.numbers: dict[Charm, Label] = {}
        self.scoring = self.by_suit = False
        self.lay_out_hud()
        for charm in CHARMS:
            self.art.add(charm.name, shelf_art.paint(charm.name))
        self.restock()
        self.world.finish_all()
        self.deck.fill(lucky_deck(self.random))
        self.draw_up()
        self.demonstration = self.world.start(self.demonstrate())

    def lay_out_hud(self) -> None:
        self.scoreboard = Scoreboard(self, SIDE)
        button = partial(self.button, x=SIDE, width=228)
        self.play_button = button("Play hand", y=216, on_click=self.play, height=64, primary=True)
        self.discard_button = button("Discard", y=146, on_click=self.discard)
        self.sort_button = button("Sort by suit", y=86, on_click=self.change_sort)
        self.cursor = self.panel(900, 360, 22, 22, color="#ffffffd8", border_color="black", z=9)
        self.hint = (
            "[Click] or [Enter] choose up to five    [Drag] or [Space] reorder, or lay on the table"
            "    [P] play    [D] discard    [S] sort    [M] mute"
        )

    def draw_background(self) -> None:
        self.backdrop.draw()

    # The hand.

    def on_select(self, zone: Zone) -> None:
        """Show what the chosen cards would make."""
        ready = bool(self.hand.selected) and not self.scoring
        self.play_button.enabled = self.discard_button.enabled = ready
        if ready:
            hand = judge(faces_of(self.hand.selected))
            self.scoreboard.tally(hand.name, hand.chips, hand.mult)
        elif not self.scoring:
            self.scoreboard.tally("Choose cards", 0, 0)

    def draw_up(self) -> None:
        """Fill the hand from the deck, which is made anew when it runs short."""
        wanted = HAND_SIZE - len(self.hand)
        if len(self.deck) < wanted:
            rest = [face for face in standard_deck() if face not in faces_of(self.hand)]
            self.deck.fill(self.random.sample(rest, len(rest))).attach(effects.pop_in())
        self.table.deal(wanted, source=self.deck, to=self.hand, face_up=True, step=0.06)
        self.sort()
        self.on_select(self.hand)

    def change_sort(self) -> None:
        self.by_suit = not self.by_suit
        self.sort_button.text = "Sort by rank" if self.by_suit else "Sort by suit"
        self.sort()

    def sort(self) -> None:
        def order(face: Face) -> tuple[int, int]:
            suit = "shcd".index(face.suit or "s")
            return (suit, -height(face)) if self.by_suit else (-height(face), suit)

        cards = dict(zip(faces_of(self.hand), self.hand, strict=True))
        self.table.move([cards[face] for face in sorted(cards, key=order)], self.hand)

    def discard(self) -> None:
        if self.discard_button.enabled:
            self.burn(list(self.hand.selected))
            self.draw_up()

    def burn(self, cards: list[Card]) -> Playback:
        for card in cards:
            self.burst("embers", card.x, card.y, count=26)
        fire = Tween(dissolve=1, duration=0.8, ease="linear", stagger=0.07)
        return self.table.destroy(cards, fire)

    # Scoring.

    def can_play(self, cards: CardGroup) -> bool:
        return cards[0] in self.hand and not self.scoring

    def play(self) -> None:
        if self.play_button.enabled:
            self.world.start(self.score(list(self.hand.selected)))

    async def score(self, cards: list[Card]) -> None:
        hand = judge(faces_of(cards))
        shelf = {card.data: self.counters[card.data] for card in self.shelf}
        payers = {card.data or card.face: card for card in (*cards, *self.shelf)}
        self.scoring = True
        self.on_select(self.hand)
        self.scoreboard.tally(hand.name, hand.chips, hand.mult)
        await self.table.move(cards, self.played, stagger=0.05)
        for card in cards:
            card.attach(COUNTS if card.face in hand.scoring else IDLE)
        await self.world.sleep(0.3)

        for count, beat in enumerate(scoring_run(hand, shelf)):
            self.pay(payers[beat.payer], beat.bonus, count)
            self.scoreboard.tally(hand.name, beat.chips, beat.mult)
            points = beat.chips * beat.mult
            self.world.play(Tween(heat=min(points / BIG_HAND, 1), duration=0.5).on(self.backdrop))
            # The run quickens as it goes, and draws breath for a multiplication.
            await self.world.sleep(0.55 if beat.bonus.times > 1 else max(0.36 - 0.02 * count, 0.22))

        if points >= BIG_HAND:
            self.celebrate(points)
        await self.scoreboard.bank(points)
        self.world.play(Tween(heat=0, duration=2).on(self.backdrop))
        spent = self.count_down()
        await self.burn(cards + spent)
        if not spent:
            self.restock()
        self.scoring = False
        self.draw_up()

    def pay(self, card: Card, bonus: Bonus, count: int) -> None:
        """One beat of the run. Each is a note higher than the last."""
        times, color = bonus.times > 1, CHIPS if bonus.chips else MULT
        card.attach(Tween(glow=keyframes(1, 0), glow_color=color, duration=0.6, additive=True))
        card.attach(effects.juice(1.8 if times else 1.2))
        card.z = self.world.cards.z.max() + 1
        if card.finish == STARDUST:
            card.attach(Tween(flare=keyframes(1, 0), duration=0.7))
        y = card.bounds.bottom - 50 if card in self.shelf else card.bounds.bottom - 14
        text = f"×{bonus.times}" if times else f"+{bonus.chips or bonus.mult}"
        self.float_text(text, card.x, y, color=color, size=68 if times else 44)
        self.burst("sparks", card.x, y + 20, count=160 if times else 50, color=color)
        self.sounds.play("select", x=card.x, pitch=2 ** (SCALE[min(count, len(SCALE) - 1)] / 12))
        if times:
            self.shake(0.7)
            self.world.emit("hit", card)

    def celebrate(self, points: int) -> None:
        self.shake(2.2)
        self.world.emit("win")
        self.float_text(f"+{points:,}", MIDDLE, 270, color=self.theme.accent, size=120)
        self.world.play(Tween(strength=keyframes(0.4, BLOOM), duration=1).on(self.bloom))
        for card in self.played:
            self.burst("sparks", card.x, card.y, count=70)
        for x, direction in ((300, 28), (1240, -28)):
            self.burst(Particles.named("confetti", direction=direction, spread=50), x, 0, count=130)

    # The shelf.

    def restock(self) -> None:
        """Bring in every charm that is missing, by running its fire backward."""
        missing = [charm for charm in CHARMS if charm not in self.counters]
        for charm in missing:
            x, y, _, scale = self.shelf.slot(len(self.shelf))
            card = self.world.spawn(charm.name, data=charm, x=x, y=y, scale=scale, dissolve=1)
            card.finish, card.tooltip = charm.finish, f"*{charm.name}*\n{charm.text}"
            self.counters[charm] = charm.counter
            if charm.step:
                x, y = np.multiply(card.size, (-0.36, 0.39))
                seal = self.panel(0, 0, 38, 38, color=RED, border_color="#ffe296", radius=19)
                number = self.label(charm.counter, 0, 0, size=27, font=self.theme.title_font)
                card.pin(seal, x, y)
                self.numbers[charm] = card.pin(number, x, y, upright=True)
            self.table.move(card, self.shelf)
            card.attach(Tween(dissolve=0, duration=0.8))

    def count_down(self) -> list[Card]:
        """Move the counters on, and give the cards that are spent."""
        spent = []
        for card in self.shelf:
            if card.data.step:
                self.counters[card.data] += card.data.step
                self.numbers[card.data].value = self.counters[card.data]
                card.attach(effects.juice())
                if not self.counters[card.data]:
                    del self.counters[card.data]
                    spent.append(card)
        return spent

    # Input.

    def on_card_click(self, card: Card) -> None:
        if card not in self.hand:
            card.attach(effects.juice())

    def on_card_drop(self, card: Card, zone: Zone | None, drop: Drop) -> None:
        if zone is self.played:
            self.world.start(self.score(list(drop.cards)))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.take_over()
        super().on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.take_over()
        super().on_mouse_press(x, y, button, modifiers)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol == key.M:
            self.sounds.muted = not self.sounds.muted
            return True
        self.take_over()
        if action := {key.P: self.play, key.D: self.discard, key.S: self.change_sort}.get(symbol):
            action()
            return True
        return super().on_key_press(symbol, modifiers)

    # Playing itself, with a pointer of its own.

    def take_over(self) -> None:
        if not self.demonstration.done:
            self.demonstration.cancel()
            self.cursor.visible = False
            self.world.pointer.leave()

    async def demonstrate(self) -> None:
        pointer = self.world.pointer
        while True:
            admired, moved = self.random.sample(list(self.shelf), 2)
            for charm in (admired, moved):
                await self.point_at(charm.x - 50, charm.y - 60, 0.5)
                await self.point_at(charm.x + 45, charm.y + 10, 0.8)
            pointer.press()
            await self.point_at(admired.x + 45, admired.y - 20, 0.6)
            pointer.release()
            best = best_play(faces_of(self.hand))
            for card in [card for card in self.hand if card.face in best]:
                await self.point_at(card.x - 15, card.y + 10, 0.25 if self.hand.selected else 0.5)
                pointer.press()
                pointer.release()
            await self.point_at(pointer.x, pointer.y + 30, 0.25)
            pointer.press()
            await self.point_at(pointer.x - 50, self.played.y, 0.6)
            pointer.release()
            self.play()  # in case the window lost the drag
            await self.point_at(1200, 170, 0.7)
            while self.scoring:
                await self.world.sleep(0.2)

    async def point_at(self, x: float, y: float, seconds: float) -> None:
        def follow() -> None:
            if self.cursor.visible:
                self.world.pointer.move(self.cursor.x, self.cursor.y)

        glide = Tween(x=x, y=y, duration=seconds, ease="sine.inOut", on_update=follow)
        await self.world.play(glide.on(self.cursor))


def faces_of(cards: Iterable[Card]) -> list[Face]:
    return [card.face for card in cards if card.face]


if __name__ == "__main__":
    arcade.Window(1280, 720, "Shelf", resizable=True, antialiasing=False).show_view(Shelf())
    arcade.run()
