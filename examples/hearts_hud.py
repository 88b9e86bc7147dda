"""What Hearts shows in the middle of the table between tricks: a prompt, or the score sheet."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cardfx import CardView, Tween, Widget
from cardfx.examples.hearts_rules import Game, Phase

NAMES = ("You", "West", "North", "East")


class Prompt:
    """A heading over one button, which calls `proceed`."""

    def __init__(self, view: CardView, proceed: Callable[[], object]) -> None:
        theme, label = view.theme, partial(view.label, "", stick="center")
        self.world = view.world
        panel = view.panel(0, 54, 274, 320, color=(*theme.rail, 235), radius=20, stick="center")
        self.heading = label(0, 0, size=28, font=theme.title_font, bold=True, color=theme.accent)
        self.button = view.button(
            "", 0, 0, proceed, width=180, primary=True, key="p", stick="center"
        )
        self.columns = [
            label(-114, 62, size=22, anchor_x="left"),
            label(40, 62, size=22, anchor_x="right", color=theme.muted_text),
            label(114, 62, size=22, anchor_x="right", bold=True),
        ]
        self.sheet = [panel, *self.columns]

    def hide(self) -> None:
        for widget in (*self.sheet, self.heading, self.button):
            widget.visible = False

    def ask_to_pass(self, game: Game) -> None:
        self.heading.text, self.heading.y = f"Pass three cards {game.direction}", 86
        self.button.text, self.button.y, self.button.enabled = "Pass", 30, False
        self.fade_in(self.heading, self.button)

    def show_scores(self, game: Game) -> None:
        winner = game.totals.index(min(game.totals))
        verdict = f"{NAMES[winner]} wins" if winner else "You win"
        over = game.phase is Phase.OVER
        self.heading.text, self.heading.y = verdict if over else f"Round {game.number + 1}", 174
        self.button.text = "Play again" if over else "Next round"
        self.button.y, self.button.enabled = -58, True
        columns = ("", *NAMES), ("Round", *game.scores[-1]), ("Total", *game.totals)
        for label, column in zip(self.columns, columns, strict=True):
            label.text = "\n".join(map(str, column))
        self.fade_in(*self.sheet, self.heading, self.button)

    def fade_in(self, *widgets: Widget) -> None:
        for widget in widgets:
            widget.visible, widget.opacity = True, 0
        self.world.play(Tween(opacity=1, duration=0.2).on(widgets))
