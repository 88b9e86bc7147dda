"""The shelf's scoreboard, and the cursor of its demonstration."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from cardfx import Card, CardView, Playback, Tween, effects

BLUE, RED = (22, 96, 196), (190, 36, 52)
WIDTH = 236


class Scoreboard:
    """The score so far, above the chips and mult of the hand in play."""

    def __init__(self, view: CardView) -> None:
        self.world, theme = view.world, view.theme
        self.total = self.best = 0
        caption = partial(view.label, size=13, color=theme.muted_text, bold=True)
        figure = partial(view.label, font=theme.title_font, bold=True, format="{:,.0f}")
        box = partial(view.column, panel=True, width=WIDTH, padding=(0, 24), gap=4)
        tile = partial(view.row, panel=True, width=88, height=64, padding=0, radius=10)

        self.total_label = figure(0, size=50, color=theme.accent)
        self.best_label = figure(0, size=28)
        self.heading = figure("", size=28)
        self.chips, self.mult = figure(0, size=36), figure(0, size=36)
        times = figure("×", size=30, color=theme.accent)
        product = [
            [tile(self.chips, color=BLUE), times, tile(self.mult, color=RED)],
            [caption("CHIPS"), None, caption("MULT")],
        ]
        self.panels = (
            box(caption("SCORE"), self.total_label, caption("BEST HAND"), self.best_label),
            box(self.heading, view.grid(product, gap=(4, 10)), gap=20),
        )
        self._goals = {self.chips: 0, self.mult: 0}

    def tally(self, heading: str, chips: int, mult: int) -> None:
        if self.heading.text != heading:
            self.heading.text = heading
            self.world.play(effects.juice().on(self.heading))
        for label, value in ((self.chips, chips), (self.mult, mult)):
            if self._goals[label] != value:
                self._goals[label] = value
                self.world.play(Tween(value=value, duration=0.2).on(label))
                self.world.play(effects.juice(2.5).on(label))

    def bank(self, points: int) -> Playback:
        """Count a hand's points onto the total."""
        self.total, self.best = self.total + points, max(self.best, points)
        self.heading.text = f"+{points:,}"
        self.total_label.size = min(50, 400 // len(f"{self.total:,}"))
        self.world.play(effects.juice(2).on([self.heading, self.total_label]))
        self.world.play(Tween(value=self.best, duration=0.9).on(self.best_label))
        return self.world.play(Tween(value=self.total, duration=0.9).on(self.total_label))


class Cursor:
    """A dot that moves the pointer, so that a demonstration's cards lean and show their tips."""

    def __init__(self, view: CardView) -> None:
        self.world, self.pointer = view.world, view.world.pointer
        self.dot = view.panel(900, 360, 22, 22, color="#ffffffd8", border_color="black", z=9)
        self.dot.visible = False

    async def tour(self, charms: Iterable[Card], cards: Iterable[Card]) -> None:
        self.dot.visible = True
        self.pointer.move(self.dot.x, self.dot.y)
        try:
            for charm in charms:
                await self.glide(charm.x - 50, charm.y - 60, 0.5)
                await self.glide(charm.x + 45, charm.y + 10, 0.8)
            for number, card in enumerate(cards):
                await self.glide(card.x - 15, card.y + 10, 0.2 if number else 0.5)
        finally:
            self.dot.visible = False

    def glide(self, x: float, y: float, seconds: float) -> Playback:
        start = self.dot.x, self.dot.y

        def follow() -> None:
            nonlocal start
            # It gives way to a real mouse.
            self.dot.visible &= start == (self.pointer.x, self.pointer.y)
            if self.dot.visible:
                start = self.dot.x, self.dot.y
                self.pointer.move(*start)

        glide = Tween(x=x, y=y, duration=seconds, ease="sine.inOut", on_update=follow)
        return self.world.play(glide.on(self.dot))
