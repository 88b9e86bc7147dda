"""What Golf writes round its table: the prompt, the corners and the score sheet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cardfx import Card, CardGroup, CardView, TableView, Tween, Zone, effects, keyframes
from cardfx.examples.golf_rules import ROUNDS, Game, lowest

VALUES = {"A": "1", "2": "−2", "3–10": "3–10", "J Q": "10", "K": "0", "Pair": "0"}
WIDE = 340
"""The least width of a panel that is laid out across, rather than down."""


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


def cheer(view: CardView, text: str, cards: Sequence[Card]) -> None:
    """Pop some cards, and float a word up from between them."""
    group = CardGroup(cards)
    group.attach(effects.juice(0.8))
    view.float_text(text, group.x.mean(), group.y.mean() - 20, color=view.theme.accent)


def beside(hand: Zone, side: int) -> tuple[float, float, float, float]:
    """The x, y, width and height of a panel to one side of a hand: a tall one, if room is short."""
    box = hand.bounds
    width = min(box.left - 44, 420)
    height = 148 if width >= WIDE else box.height + 40
    x = (box.left + box.right) / 2 + side * (box.width / 2 + min(box.left / 2 + 5, 300))
    return x, box.bottom - 8 + height / 2, width, height


class Banner:
    """Beside your hand: what is happening, what to click, and at times a button."""

    def __init__(self, view: CardView) -> None:
        self._view = view
        self._panel = view.panel(0, 0, 0, 0)
        self._border = self._panel.border_color
        self.headline = view.label("", 0, 0, bold=True, font=view.theme.title_font)
        self.detail = view.label("", 0, 0, size=17)
        self.button = view.button("", 0, 0, None, height=40, primary=True)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        panel = self._panel
        panel.x, panel.y, panel.width, panel.height = x, y, width, height
        self.headline.size = 30 if width >= WIDE else 24
        self.headline.wrap = self.detail.wrap = max(width - 24, 1)
        self.button.width = min(self.detail.wrap, 180)
        self._stack()

    def _stack(self) -> None:
        pieces = [each for each in (self.headline, self.detail, self.button) if each.visible]
        top = self._panel.y + sum(each.height + 8 for each in pieces) / 2
        for piece in pieces:
            piece.x, piece.y = self._panel.x, top - (piece.height + 8) / 2
            top -= piece.height + 8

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
        self.headline.color = theme.accent if urgent else theme.text
        self.detail.color = theme.text if urgent else theme.muted_text
        self._panel.border_color = theme.accent if urgent else self._border
        self.button.text, self.button.on_click, self.button.visible = action, then, bool(then)
        self._stack()
        if news and urgent:
            self.nudge()

    def nudge(self) -> None:
        """Draw the eye to it."""
        self._view.world.play(effects.juice(0.6).on(self.headline))


class Corners:
    """The title and the standings, what the cards count, and the buttons for a new game."""

    def __init__(self, view: CardView, new_game: Callable[[int], object]) -> None:
        theme = view.theme
        title = partial(view.label, bold=True, font=theme.title_font, color=theme.accent)
        note = partial(view.label, size=15, color=theme.muted_text)

        corner: dict[str, Any] = {"anchor_x": "left", "stick": "top-left"}
        title("Golf", 34, -58, size=52, **corner)
        self._round = view.label("", 36, -102, size=18, bold=True, **corner)
        self._standing = note("", 36, -116, anchor_y="top", **corner)

        note("New game against", -124, -42, stick="top-right")
        note("computer players", -124, -122, stick="top-right")
        button = partial(view.button, y=-82, width=52, stick="top-right")
        self.buttons = {
            count: button(str(count), 60 * count - 244, on_click=partial(new_game, count))
            for count in (1, 2, 3)
        }

        self._panel = view.panel(0, 0, 0, 0)
        self._heading = title("What the cards count", 0, 0, size=20)
        self._values = [
            (note(cards, 0, 0, bold=True), view.label(points, 0, 0, size=22, bold=True))
            for cards, points in VALUES.items()
        ]
        self._footnote = note("A pair is two of a rank in one column.", 0, 0)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        """Fit the table of values to a box: one row of them, or two columns."""
        panel, heading, footnote = self._panel, self._heading, self._footnote
        panel.x, panel.y, panel.width, panel.height = x, y, width, height
        heading.wrap = footnote.wrap = max(width - 24, 1)
        self._standing.wrap = max(width, 200)
        heading.x, heading.y = x, y + height / 2 - 14 - heading.height / 2
        footnote.x, footnote.y = x, y - height / 2 + 16 + footnote.height / 2
        columns = len(VALUES) if width >= WIDE else 2
        for place, (cards, points) in enumerate(self._values):
            row, column = divmod(place, columns)
            cards.x = points.x = x + (width - 24) * ((column + 0.5) / columns - 0.5)
            cards.y = y + 14 + 58 * ((len(VALUES) / columns - 1) / 2 - row)
            points.y = cards.y - 26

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

    WIDTH, HEIGHT = 650, 156

    def __init__(self, view: TableView) -> None:
        self._view = view
        self.x = self.y = 0.0
        self.pieces: list[Any] = []

    def place(self, x: float, y: float) -> None:
        for piece in self.pieces:
            piece.x, piece.y = piece.x + x - self.x, piece.y + y - self.y
        self.x, self.y = x, y

    def show(self, game: Game, names: Sequence[str]) -> None:
        view, theme, sheet = self._view, self._view.theme, game.sheet
        line = min((self.HEIGHT - 14) / (len(names) + 1), 40)
        top, left = self.y + len(names) * line / 2, self.x - self.WIDTH / 2
        ground = (*theme.rail[:3], 255)
        self.pieces = [
            view.panel(self.x, self.y, self.WIDTH, self.HEIGHT, color=ground, blocking=True, z=1)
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
                    self.x, top - row * line, self.WIDTH - 16, line - 4,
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
