"""What Golf writes round its table: the prompt, the corners and the score sheet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cardfx import Card, CardGroup, CardView, TableView, Timeline, Tween, effects, keyframes, rel
from cardfx.examples.golf_rules import ROUNDS, Game, lowest

VALUES = {"A": "1", "2": "−2", "3–10": "3–10", "J Q": "10", "K": "0", "Pair": "0"}


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def verdict(game: Game, names: Sequence[str]) -> tuple[str, str]:
    """A headline and a line under it, for a round or a game that has just ended."""
    scores = game.totals if game.over else game.sheet[-1]
    what = "the game" if game.over else f"round {game.number}"
    best = signed(min(scores))
    *others, last = (names[player] for player in lowest(scores))
    if others:
        return f"A tie for {what}", f"{', '.join(others)} and {last} each have {best}."
    headline = f"You win {what}!" if last == "You" else f"{last} wins {what}"
    return headline, f"The lowest {'total' if game.over else 'score'} is {best}."


def cheer(view: CardView, text: str, cards: Sequence[Card], seconds: float = 0.6) -> None:
    """Pop some cards, and float a word up from between them."""
    group = CardGroup(cards)
    group.attach(effects.juice(0.8))
    x, y = group.x.mean(), group.y.mean()
    word = view.label(text, x, y, size=20, bold=True, color=view.theme.rail, z=3)
    pill = view.panel(x, y, word.width + 28, 34, color=view.theme.accent, radius=17, z=2)
    for piece in (pill, word):
        rise = Timeline(
            Tween(scale=keyframes(0.4, 1), duration=0.25, ease="pop"),
            Tween(y=rel(20), opacity=0, duration=0.3, delay=seconds, ease="quad.in"),
            on_complete=piece.remove,
        )
        view.world.play(rise.on(piece))


class Banner:
    """Beside your hand: what is happening, what to click, and at times a button."""

    X, Y = 1030, 122

    def __init__(self, view: CardView) -> None:
        self._view, x, y = view, self.X, self.Y
        self._panel = view.panel(x, y, 420, 148)
        self._border = self._panel.border_color
        self.headline = view.label("", x, y, size=30, bold=True, font=view.theme.title_font)
        self.detail = view.label("", x, y, size=17, wrap=380)
        self.button = view.button("", x, y - 40, None, width=180, height=40, primary=True)

    @property
    def action(self) -> Callable[[], object] | None:
        """What its button does, if it has one."""
        return self.button.on_click

    def show(
        self,
        headline: str,
        detail: str,
        action: str = "",
        then: Callable[[], object] | None = None,
        *,
        urgent: bool = False,
    ) -> None:
        theme, news = self._view.theme, headline != self.headline.text
        urgent = urgent or then is not None
        self.headline.text, self.detail.text = headline, detail
        self.headline.y, self.detail.y = (self.Y + up for up in ((42, 8) if then else (24, -20)))
        self.headline.color = theme.accent if urgent else theme.text
        self.detail.color = theme.text if urgent else theme.muted_text
        self._panel.border_color = theme.accent if urgent else self._border
        self.button.text, self.button.on_click, self.button.visible = action, then, bool(then)
        if news and urgent:
            self.nudge()

    def nudge(self) -> None:
        """Draw the eye to it."""
        if not self._view.world.reduced_motion:
            swell = Tween(scale=keyframes(1, 1.12, 1), duration=0.35)
            self._view.world.play(swell.on(self.headline))


class Corners:
    """The title and the standings, what the cards count, and the buttons for a new game."""

    def __init__(self, view: CardView, new_game: Callable[[int], object]) -> None:
        theme = view.theme
        title = partial(view.label, bold=True, font=theme.title_font, color=theme.accent)
        note = partial(view.label, size=15, color=theme.muted_text)

        title("Golf", 44, 662, size=52, anchor_x="left")
        self._round = view.label("", 46, 618, size=18, bold=True, anchor_x="left")
        self._standing = note("", 46, 594, anchor_x="left")

        note("New game against", 1140, 678)
        note("computer players", 1140, 598)
        self.buttons = {
            count: view.button(
                str(count), 1020 + 60 * count, 638, partial(new_game, count), width=52
            )
            for count in (1, 2, 3)
        }

        view.panel(250, 122, 420, 148)
        title("What the cards count", 250, 170, size=20)
        for column, (cards, points) in enumerate(VALUES.items()):
            note(cards, 85 + 66 * column, 136, bold=True)
            view.label(points, 85 + 66 * column, 110, size=22, bold=True)
        note("A pair is two of a rank in one column.", 250, 73)

    def show(self, game: Game, names: Sequence[str]) -> None:
        """Bring them up to date."""
        self._round.text = f"Round {game.number} of {ROUNDS}"
        totals = zip(names, map(signed, game.totals), strict=True)
        standings = "   ".join(f"{name} {total}" for name, total in totals)
        self._standing.text = standings if game.sheet else "The lowest total wins"
        for count, button in self.buttons.items():
            button.primary = count == len(names) - 1


class ScoreSheet:
    """A golfer's card, laid over the piles so that every hand stays in sight."""

    X, Y, WIDTH, HEIGHT = 640, 404, 650, 156

    def __init__(self, view: TableView) -> None:
        self._view = view
        self.pieces: list[Any] = []

    def show(self, game: Game, names: Sequence[str]) -> None:
        view, theme, sheet = self._view, self._view.theme, game.sheet
        line = min((self.HEIGHT - 14) / (len(names) + 1), 40)
        top, left = self.Y + len(names) * line / 2, self.X - self.WIDTH / 2
        ground = (*theme.rail[:3], 255)
        self.pieces = [
            view.panel(self.X, self.Y, self.WIDTH, self.HEIGHT, color=ground, blocking=True, z=1)
        ]

        def write(text: object, row: int, column: int, **style: Any) -> None:
            x = left + (50, *range(126, 126 + 52 * ROUNDS, 52), 604)[column]
            self.pieces.append(view.label(text, x, top - row * line, z=1, **style))

        for column, heading in enumerate(["Round", *range(1, ROUNDS + 1), "Total"]):
            color = theme.text if column == game.number else theme.muted_text
            write(heading, 0, column, size=14, bold=True, color=color)
        for player, name in enumerate(names):
            row, leads = player + 1, player in lowest(game.totals)
            stripe = (*theme.accent[:3], 46) if leads else (*theme.text[:3], 12)
            self.pieces.append(
                view.panel(
                    self.X, top - row * line, self.WIDTH - 16, line - 4,
                    color=stripe, border_color=(0, 0, 0, 0), radius=7, z=1,
                )
            )  # fmt: skip
            color = theme.accent if leads else theme.text
            write(name, row, 0, size=17, bold=True, color=color)
            write(signed(game.totals[player]), row, ROUNDS + 1, size=19, bold=True, color=color)
            for column, scores in enumerate(sheet, 1):
                best = player in lowest(scores)
                color = theme.accent if best else theme.text
                write(signed(scores[player]), row, column, size=17, bold=best, color=color)
            for column in range(len(sheet) + 1, ROUNDS + 1):
                write("·", row, column, size=17, color=theme.muted_text)
        fade = Tween(opacity=keyframes(0, 1), duration=0.3, on_complete=self._cover_piles)
        view.world.play(fade.on(self.pieces))

    def hide(self) -> None:
        pieces, self.pieces = self.pieces, []
        self._cover_piles()

        def remove() -> None:
            for piece in pieces:
                piece.remove()

        if pieces:
            self._view.world.play(Tween(opacity=0, duration=0.15, on_complete=remove).on(pieces))

    def _cover_piles(self) -> None:
        table = self._view.table
        table.deck.visible = table.hold.visible = table.discard.visible = not self.pieces
