"""A menu of the examples, each of them a card to pick."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from cardfx import (
    Card,
    CardArt,
    CardView,
    Container,
    Grid,
    HoverBehavior,
    Stack,
    TableView,
    TiltBehavior,
    Tween,
    run,
)
from cardfx.examples import NAMES, view_of
from cardfx.examples.gallery_art import paint_cover

COLUMNS = 4
ROWS = math.ceil(len(NAMES) / COLUMNS)


class Gallery(TableView):
    """Click a card, or use the arrows and Enter. Esc comes back from any example."""

    def __init__(self) -> None:
        super().__init__(hands=0, shoe=False)
        deck = CardArt(self.theme)
        zoom = math.ceil(1.1 * self.window.height * self.window.get_pixel_ratio() / 720)
        for name in NAMES:
            self.art.add(name, paint_cover(name, deck, min(max(zoom, 3), 5)))
        self.covers = self.table.add_zone("covers", Grid(ROWS, COLUMNS, gap=22), outlined=False)
        self.covers.behaviors = [TiltBehavior(), HoverBehavior(rise=8, scale=1.07, front=True)]
        self.pack = self.table.add_zone("pack", Stack(count=False), y=-500, stick="center")
        self.pack.focusable = False
        self.row(self.lay_out_text(), self.covers, gap=120, padding=(40, 8), fit=True)
        self.hint = "[←][→][↑][↓] choose"
        self.bind(["enter", "num_enter", "space"], lambda: self.open(self.chosen), hint="play")
        self.caption, self.chosen = self.window.caption, next(iter(NAMES))

    def lay_out_text(self) -> Container:
        theme, serif = self.theme, self.theme.title_font
        prose = partial(self.label, size=20, color=theme.muted_text, wrap=272, anchor_x="left")
        title = self.label("cardfx", size=88, font=serif, bold=True, color=theme.accent)
        motto = prose("Cards that feel alive,\nfor games made with Arcade")
        self.name, self.about = self.label("", size=40, font=serif, bold=True), prose("")
        self.command = self.label("", size=17, font="Liberation Mono", color=theme.accent)
        lines = self.name, self.column(self.about, height=150, align="left"), self.command
        details = self.column(*lines, align="left", panel=True, padding=26, width=330)
        return self.column(
            self.column(title, motto, gap=0, align="left"), details, gap=120, align="left"
        )

    def on_show_view(self) -> None:
        super().on_show_view()
        self.table.clear()
        self.pack.fill(reversed(NAMES))
        self.table.deal(len(NAMES), source=self.pack, to=self.covers, face_up=True, step=0.05)
        self.world.focus = self.covers.find(self.chosen)
        self.select(self.chosen)

    def select(self, name: str) -> None:
        self.chosen = name
        glows = [0.8 * (card.face == name) for card in self.covers]
        self.covers.attach(Tween(glow=glows, duration=0.15))
        self.name.text, self.about.text = name.capitalize(), NAMES[name]
        self.command.text = f"cardfx run {name}"

    def open(self, name: str) -> None:
        self.select(name)
        try:
            kind = view_of(name)
        except ValueError as error:  # it needs an extra
            self.about.text = str(error)
            return
        example: Any = kind()
        cards = example if isinstance(example, CardView) else example.cards
        cards.bind(["esc", "pad_back"], self.come_back, hint="gallery")
        self.window.set_caption(f"cardfx: {name}")
        self.window.show_view(example)

    def come_back(self) -> None:
        self.window.set_caption(self.caption)
        self.window.show_view(self)

    def on_card_hover(self, card: Card | None) -> None:
        if card is not None:
            self.select(str(card.face))

    def on_card_click(self, card: Card) -> None:
        self.open(str(card.face))


if __name__ == "__main__":
    run(Gallery, title="cardfx")
