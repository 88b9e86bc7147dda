"""The shelf's scoreboard."""

from __future__ import annotations

from functools import partial

from cardfx import CardView, Playback, Tween, effects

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
