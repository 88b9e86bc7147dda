"""A shelf of charms in every finish, and a hand to choose from, reorder, play and score.

It plays itself until you click or press a key.
"""

from __future__ import annotations

from collections.abc import Iterable

from cardfx import (
    Answer,
    Card,
    DragBehavior,
    Face,
    Fan,
    Grid,
    HoverBehavior,
    Label,
    Particles,
    Play,
    Playback,
    Row,
    Select,
    Stack,
    TableView,
    TiltBehavior,
    Tween,
    Zone,
    effects,
    keyframes,
    post,
    run,
    standard_deck,
)
from cardfx.examples import shelf_art
from cardfx.examples.shelf_hud import RED, WIDTH, Cursor, Scoreboard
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
        self.lay_out()
        self.hint = "[Click] choose up to five   [Drag] reorder, or play   [P] play   [D] discard"
        self.bind("s", self.change_sort, hint="sort")

        self.counters: dict[Charm, int] = {}
        """The number on each charm that is on the shelf."""
        self.numbers: dict[Charm, Label] = {}
        self.by_suit = False
        for charm in CHARMS:
            self.art.add(charm.name, shelf_art.paint(charm.name))
        self.restock()
        self.world.finish_all()
        self.deck.fill(lucky_deck(self.random))
        self.autoplay = True
        self.world.start(self.play())

    def lay_out(self) -> None:
        add = self.table.add_zone
        self.shelf = add("shelf", Row(gap=26, width=970))
        self.played = add("played", Grid(1, MOST_PLAYED, gap=20), scale=0.78)
        self.deck = add("deck", Stack(), scale=0.78)
        self.hand = add("hand", Fan(spacing=0.78, angle=2.6, width=940), scale=0.9)
        reorder = DragBehavior(reorder=True)
        self.shelf.behaviors = [
            TiltBehavior(ambient=0.55),
            HoverBehavior(scale=1.1, front=True),
            reorder,
        ]
        self.hand.behaviors = [TiltBehavior(), HoverBehavior(rise=10), reorder]
        self.played.behaviors = [TiltBehavior()]
        for zone in self.table.zones:
            zone.accepts = False

        self.scoreboard, self.cursor = Scoreboard(self), Cursor(self)
        self.sort_button = self.button("Sort by suit", on_click=self.change_sort, width=WIDTH)
        self.buttons = self.row(height=44)
        middle = self.row(self.played, self.deck, gap=120)
        side = self.column(*self.scoreboard.panels, self.sort_button, gap=18)
        self.row(side, self.column(self.shelf, middle, self.hand, self.buttons, gap=30), fit=True)

    def draw_background(self) -> None:
        self.backdrop.draw()

    async def play(self) -> None:
        while True:
            self.draw_up()
            if self.autoplay:
                await self.show_around()
            cards, count = self.hand.cards, (1, MOST_PLAYED)
            answer = await self.ask(
                Select(cards, count, "Play hand", name="play", key="p"),
                Select(cards, count, "Discard", name="discard", key="d"),
                Play(cards, to=self.played, carries=self.chosen_with, name="drop"),
                suggest=lambda _: self.best_answer(),
                highlight=False,
                at=self.buttons,
            )
            if answer.name == "discard":
                self.burn(list(answer.cards))
            else:
                await self.score(list(answer.cards))

    async def show_around(self) -> None:
        """Point at two charms and at the best cards, unless the player takes over."""
        charms, cards = self.random.sample(list(self.shelf), 2), self.best_answer().cards
        tour = self.world.start(self.cursor.tour(charms, cards))
        await self.world.race(tour, self.world.next("take_over"))
        tour.cancel()

    def chosen_with(self, card: Card) -> Iterable[Card]:
        """A raised card that is dragged brings the other raised ones along."""
        return self.hand.selected if card in self.hand.selected else [card]

    def best_answer(self) -> Answer:
        best = best_play(faces_of(self.hand))
        return Answer("play", cards=[card for card in self.hand if card.face in best])

    def on_card_click(self, card: Card) -> None:
        if card not in self.hand:
            card.attach(effects.juice())

    # The hand.

    def on_select(self, zone: Zone) -> None:
        """Show what the chosen cards would make."""
        if self.hand.selected:
            hand = judge(faces_of(self.hand.selected))
            self.scoreboard.tally(hand.name, hand.chips, hand.mult)
        else:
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

    def burn(self, cards: list[Card]) -> Playback:
        for card in cards:
            self.burst("embers", card.x, card.y, count=26)
        fire = Tween(dissolve=1, duration=0.8, ease="linear", stagger=0.07)
        return self.table.destroy(cards, fire)

    # Scoring.

    async def score(self, cards: list[Card]) -> None:
        hand = judge(faces_of(cards))
        shelf = {card.data: self.counters[card.data] for card in self.shelf}
        payers = {card.data or card.face: card for card in (*cards, *self.shelf)}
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
        self.float_text(
            f"+{points:,}", self.played.x, self.hand.y, color=self.theme.accent, size=120
        )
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
                self.pin_counter(card)
            self.table.move(card, self.shelf)
            card.attach(Tween(dissolve=0, duration=0.8))

    def pin_counter(self, card: Card) -> None:
        number = self.label(card.data.counter, size=27, font=self.theme.title_font)
        seal = self.row(number, panel=True, color=RED, width=38, height=38, padding=0, radius=19)
        width, height = card.size
        card.pin(seal, -0.36 * width, 0.39 * height, upright=True)
        self.numbers[card.data] = number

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


def faces_of(cards: Iterable[Card]) -> list[Face]:
    return [card.face for card in cards if card.face]


if __name__ == "__main__":
    run(Shelf)
