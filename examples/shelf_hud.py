"""The shelf's scoreboard, its tooltip, and the numbers that float up from a card that pays."""

from __future__ import annotations

from functools import partial

from cardfx import CardView, Spring, Timeline, Tween, keyframes, rel
from cardfx.examples.shelf_rules import Bonus, Charm

BLUE, RED, INK = (28, 116, 222), (218, 48, 60), (16, 14, 26, 244)
POP = Tween(scale=keyframes(1.4, 1), duration=0.3, ease="pop")


class Scoreboard:
    """The score so far, above the chips and mult of the hand in play."""

    def __init__(self, view: CardView, x: float) -> None:
        self.world, theme = view.world, view.theme
        self.total = self.best = 0
        self.counted = 0.0
        """The total as it is shown, on its way up."""
        caption = partial(view.label, size=13, color=theme.muted_text, bold=True)
        figure = partial(view.label, font=theme.title_font, bold=True)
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

    def tally(self, heading: str, chips: int, mult: int) -> None:
        for label, value in ((self.heading, heading), (self.chips, chips), (self.mult, mult)):
            if label.text != str(value):
                label.text = str(value)
                self.world.play(POP.on(label))

    def bank(self, chips: int, mult: int) -> None:
        """Count a hand's points onto the total."""
        points = chips * mult
        self.total, self.best = self.total + points, max(self.best, points)
        self.tally(f"+{points:,}", chips, mult)
        self.best_label.text = f"{self.best:,}"
        counting = Tween(counted=self.total, duration=0.9, on_update=self.show_count)
        self.world.play(Timeline(counting.on(self), POP.on(self.total_label)))

    def show_count(self) -> None:
        text = self.total_label.text = f"{self.counted:,.0f}"
        self.total_label.size = min(50, 400 // len(text))


class Tooltip:
    """A panel that tells what the card under the pointer does."""

    def __init__(self, view: CardView) -> None:
        self.world, theme = view.world, view.theme
        self.right = view.canvas[0] - 124
        self.plate = view.panel(0, 0, 224, 0, color=INK, radius=10, visible=False, z=5)
        line = partial(view.label, "", 0, 0, anchor_y="top", visible=False, z=5)
        self.lines = (
            line(size=22, color=theme.accent, font=theme.title_font, bold=True),
            line(size=16, wrap=196),
            line(size=12, color=theme.focus_glow, bold=True),
        )

    def show(self, charm: Charm, x: float, top: float) -> None:
        x, y = min(x, self.right), top - 12
        texts = charm.name, charm.text, (charm.finish or "").upper()
        for line, text in zip(self.lines, texts, strict=True):
            line.text, line.x, line.y = text, x, y
            y -= line.height + 6 if text else 0
        self.plate.x, self.plate.y, self.plate.height = x, (top + y - 6) / 2, top - y + 6
        for piece in (self.plate, *self.lines):
            piece.visible, piece.opacity = True, 0
            self.world.play(Tween(opacity=1, duration=0.12).on(piece))

    def hide(self) -> None:
        for piece in (self.plate, *self.lines):
            piece.visible = False


def color_of(bonus: Bonus) -> tuple[int, int, int]:
    return BLUE if bonus.chips else RED


def float_up(view: CardView, bonus: Bonus, x: float, y: float) -> None:
    """Spring a number out of a point, and let it rise and fade."""
    text, size = (
        (f"×{bonus.times}", 46) if bonus.times > 1 else (f"+{bonus.chips or bonus.mult}", 32)
    )
    plate = view.panel(x, y, 0, 1.3 * size, color=color_of(bonus), border_color="white", z=2)
    label = view.label(text, x, y, size=size, font=view.theme.title_font, bold=True, z=2)
    plate.width = label.width + 26
    for piece in (plate, label):
        piece.scale = 0.3
        floating = Timeline(Spring(scale=1, duration=0.25, bounce=0.55), on_complete=piece.remove)
        floating.add(Tween(y=rel(22), duration=0.7), at=0)
        floating.add(Tween(opacity=0, duration=0.15), at=0.5)
        view.world.play(floating.on(piece))
