"""The shelf's scoreboard."""

from __future__ import annotations

from functools import partial

from cardfx import CardView, Playback, Tween, effects

BLUE, RED = (22, 96, 196), (190, 36, 52)


class Scoreboard:
    """The score so far, above the chips and mult of the hand in play."""

    def __init__(self, view: CardView, x: float) -> None:
        self.world, theme = view.world, view.theme
        self.total = self.best = 0
        caption = partial(view.label, size=13, color=theme.muted_text, bold=True)
        figure = partial(view.label, font=theme.title_font, bold=True, format="{:,.0f}")
        view.panel(x, 594, 228, 200)
        caption("SCORE", x, 666)
        self.total_label = figure(0, x, 622, size=50, color=theme.accent)
        caption("BEST HAND", x, 562)
        self.best_label = figure(0, x, 530, size=28)
        view.panel(x, 376, 228, 200)
        self.heading = figure("", x, 436, size=28)
        for name, aside, color in (("CHIPS", -58, BLUE), ("MULT", 58, RED)):
            view.panel(x + aside, 358, 90, 64, color=color, border_color="#ffffffa0", radius=10)
            caption(name, x + aside, 304)
        self.chips, self.mult = (figure(0, x + aside, 358, size=36) for aside in (-58, 58))
        figure("×", x, 358, size=30, color=theme.accent)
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
