"""A menu of the examples, each of them a card to pick."""

from __future__ import annotations

import math

import arcade
from arcade import key

from cardfx import Card, CardArt, CardView, HoverBehavior, TiltBehavior, Timeline, Tween
from cardfx.examples import NAMES, view_of
from cardfx.examples.gallery_art import paint_cover

COLUMNS, SCALE = 4, 1.04
XS = [560 + 184 * (place % COLUMNS) for place in range(len(NAMES))]
YS = [594 - 218 * (place // COLUMNS) for place in range(len(NAMES))]
MARGIN = 56


class Gallery(CardView):
    """Click a card, or use the arrows and Enter. Esc comes back from any example."""

    def __init__(self) -> None:
        super().__init__()
        deck = CardArt(self.theme)
        zoom = math.ceil(1.05 * SCALE * self.window.height * self.window.get_pixel_ratio() / 720)
        for name in NAMES:
            self.art.add(name, paint_cover(name, deck, min(max(zoom, 3), 5)))
        self.covers = self.world.spawn_many(list(NAMES))
        self.covers.attach(TiltBehavior())
        self.covers.attach(HoverBehavior(rise=8, scale=1.07, front=True))
        self.chosen = self.covers[0]
        self.caption = self.window.caption
        self.lay_out_text()
        self.select(self.chosen)

    def lay_out_text(self) -> None:
        theme = self.theme
        serif = theme.title_font
        for text, y, size, font, color in (
            ("cardfx", 664, 88, serif, theme.accent),
            ("Cards that feel alive,\nfor games made with Arcade", 556, 21, None, theme.muted_text),
        ):
            label = self.label(text, MARGIN, y, size=size, font=font, color=color, anchor_y="top")
            label.anchor_x, label.bold = "left", font is serif
        self.panel(MARGIN + 158, 230, 316, 266, color=theme.panel, border_color=theme.panel_border)
        left = MARGIN + 24
        self.name = self.label("", left, 318, size=40, font=serif, bold=True, anchor_x="left")
        self.about = self.label("", left, 282, size=20, wrap=272, anchor_x="left", anchor_y="top")
        self.command = self.label("", left, 130, size=17, font="Liberation Mono", anchor_x="left")
        self.about.color, self.command.color = theme.muted_text, theme.accent
        self.hint = "[←][→][↑][↓] choose      [Enter] or click to play      [Esc] to come back here"

    def on_show_view(self) -> None:
        super().on_show_view()
        covers, (width, height) = self.covers, self.world.card_size
        covers.x, covers.y, covers.angle = 826, -140, -24
        covers.flip = covers.glow = 0
        covers.scale = SCALE * min(140 / width, 196 / height)
        covers.attach(
            Timeline(Tween(x=XS, y=YS, angle=0, duration=0.5, stagger=0.05, ease="move")).add(
                Tween(flip=1, duration=0.4, stagger=0.05, ease="flip"), at=0.16
            )
        )
        self.select(self.chosen)

    def select(self, card: Card) -> None:
        self.chosen.attach(Tween(glow=0, duration=0.15))
        card.attach(Tween(glow=0.8, duration=0.15))
        self.chosen, name = card, str(card.face)
        self.name.text, self.about.text = name.capitalize(), NAMES[name]
        self.command.text = f"cardfx run {name}"

    def open(self, card: Card) -> None:
        window, name = self.window, str(card.face)
        try:
            kind = view_of(name)
        except ValueError as error:  # it needs an extra
            self.about.text = str(error)
            return
        example = kind()

        def come_back(symbol: int, modifiers: int) -> bool:
            if symbol == key.ESCAPE:
                window.remove_handlers(on_key_press=come_back)
                window.set_caption(self.caption)
                window.default_camera.use()
                window.show_view(self)
            return symbol == key.ESCAPE

        self.select(card)
        # Under the example's own handlers, so that Esc first puts back a card that is being held.
        window.push_handlers(on_key_press=come_back)
        window.set_caption(f"cardfx: {name} (Esc for the gallery)")
        window.show_view(example)

    def on_card_hover(self, card: Card | None) -> None:
        if card is not None:
            self.select(card)

    def on_card_click(self, card: Card) -> None:
        self.open(card)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol in (key.ENTER, key.NUM_ENTER, key.SPACE):
            self.open(self.chosen)
            return True
        if symbol in (key.LEFT, key.RIGHT, key.UP, key.DOWN):
            self.world.focus = self.chosen
        return super().on_key_press(symbol, modifiers)


if __name__ == "__main__":
    arcade.Window(1280, 720, "cardfx", resizable=True, antialiasing=False).run(Gallery())
