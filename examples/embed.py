"""Cards and tweened sprites inside an ordinary Arcade game."""

from __future__ import annotations

from functools import partial

import arcade
import arcade.gui
import numpy as np
from arcade import key

from cardfx import (
    FOREVER,
    Card,
    CardGroup,
    CardManager,
    HoverBehavior,
    Playback,
    Spring,
    TiltBehavior,
    Timeline,
    Tween,
    bezier,
    effects,
    keyframes,
    rel,
    standard_deck,
)
from cardfx.examples.embed_art import SHARPNESS, butterfly, coin, fox
from cardfx.examples.embed_scenery import GROUND, Scenery

PACE, GAP, REACH = 260, 300, 64  # pixels a second, between two cards, and to pick one up
STANDING, LOW, HIGH = GROUND + 64, GROUND + 84, GROUND + 235
FULL_HAND = 5
FONT = "Liberation Sans"
PURSE = (48, 672)
JUMP = Tween(center_y=STANDING + 170, duration=0.36, repeat=1, yoyo=True)


class Adventure(arcade.View):
    """A side-scroller. It enables and draws a `CardManager` as it does Arcade's `UIManager`."""

    def __init__(self) -> None:
        super().__init__()
        arcade.resources.load_liberation_fonts()
        # The arrow keys and Space are the game's own, so they must not move the cards' focus.
        self.cards = CardManager(sounds=True, keyboard=False, controllers=False)
        self.world, self.camera, self.random = (
            self.cards.world,
            self.cards.camera,
            self.cards.random,
        )
        self.scenery = Scenery()
        self.strides = [fox(step / 10) for step in range(10)]
        self.standing, self.leaping = fox(0, reach=0), fox(0, reach=1.4)
        self.hero = arcade.Sprite(self.standing, 1 / SHARPNESS, 400, STANDING)
        self.purse = arcade.Sprite(coin(), 0.38, *PURSE)
        self.coins: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.coins.append(self.purse)
        self.score = 0
        self.tally = self.cards.label(
            0, 82, PURSE[1], size=36, bold=True, anchor_x="left", format="{:,}", layer="screen"
        )
        self.cards.hint = "[←] [→] walk    [Space] jump    [M] mute"
        self.held: set[int] = set()
        self.plays_itself = True
        self.ui = arcade.gui.UIManager()
        self.button = self.make_button()

        art = self.cards.art
        self.faces = sorted({str(face) for face in standard_deck()} & {*art.names} or art.names)
        self.loose: list[Card] = []  # in the level, under the camera that scrolls
        self.hand: list[Card] = []  # in the "screen" layer, which does not
        art.add("butterfly", [butterfly(step / 8) for step in range(8)])
        self.butterfly = self.make_butterfly()
        self.next_x = 620.0
        self.leap: Playback | None = None
        self.on_update(0)

    def make_button(self) -> arcade.gui.UIFlatButton:
        ink = (74, 46, 12, 255)
        fills = {
            "normal": (255, 204, 64),
            "hover": (255, 224, 120),
            "press": (232, 172, 40),
            "disabled": (140, 108, 84),
        }
        style = {
            state: arcade.gui.UIFlatButton.UIStyle(
                font_size=17,
                font_name=FONT,
                font_color=ink,
                bg=(*fill, 255),
                border=ink,
                border_width=2,
            )
            for state, fill in fills.items()
        }
        button = arcade.gui.UIFlatButton(text="Cash in", width=150, height=52, style=style)
        button.push_handlers(on_click=lambda _: self.cash_in())
        corner = self.ui.add(arcade.gui.UIAnchorLayout())
        corner.add(button, anchor_x="right", anchor_y="bottom", align_x=-28, align_y=24)
        return button

    def make_butterfly(self) -> Card:
        """A card too: its picture has frames, and its glow and shadow follow its wings."""
        card = self.world.spawn("butterfly", y=GROUND + 330, size=(96, 80), shape="alpha", glow=0.5)
        card.angle, card.pickable = 50, False
        card.attach(effects.play_frames(fps=20))
        drift = Tween(y=rel(70), angle=80, duration=1.3, ease="pulse", repeat=FOREVER, yoyo=True)
        card.attach(drift)
        return card

    def scatter_cards(self) -> None:
        left = self.camera.position.x - 640
        for card in [card for card in self.loose if card.x < left - 1280]:
            self.loose.remove(card)
            card.destroy()
        while self.next_x < left + 1400:
            face, y = self.random.choice(self.faces), self.random.choice((LOW, HIGH, HIGH))
            card = self.world.spawn(face, x=self.next_x, y=y, scale=0.46, glow=0.7, pickable=False)
            card.attach(Tween(y=rel(12), duration=0.9, ease="pulse", repeat=FOREVER, yoyo=True))
            card.attach(TiltBehavior(ambient=0.8))
            self.loose.append(card)
            self.next_x += GAP

    def pick_up(self, card: Card) -> None:
        if len(self.hand) == FULL_HAND:
            self.cash_in()
        self.loose.remove(card)
        self.hand.append(card)
        card.layer, card.x = "screen", card.x - (self.camera.position.x - 640)
        self.cards.sounds.play("select", pitch=2 ** (len(self.hand) / 6 - 0.5))
        card.pickable = True
        card.attach(TiltBehavior())
        card.attach(HoverBehavior())
        card.attach(effects.juice())
        card.attach(Tween(glow=0, duration=0.8))
        place = np.arange(len(self.hand)) - (len(self.hand) - 1) / 2
        hand = CardGroup(self.hand)
        hand.z = place
        hand.attach(
            Spring(
                x=640 + 74 * place, y=116 - 4 * place**2, angle=6 * place, scale=0.68, duration=0.5
            )
        )

    def cash_in(self) -> None:
        """Burn the hand, and send a shower of coins to the purse."""
        if not self.hand:
            return
        cards, self.hand = CardGroup(self.hand), []
        cards.pickable = False
        spread = 640 + 112 * (np.arange(len(cards)) - (len(cards) - 1) / 2)
        coins = [arcade.Sprite(self.purse.texture, 0, x, 480) for x in spread for _ in range(3)]
        self.coins.extend(coins)
        spray = [self.random.uniform(-260, 260) for _ in coins]
        flight = Tween(
            path=bezier((rel(spray), 760), (420, 440), PURSE),
            scale=keyframes(0, 0.32, 0.3, 0.28, 0.28),
            duration=0.8,
            ease="sine.in",
            stagger=0.04,
        )
        # Cards and sprites share one timeline.
        show = Timeline(
            Tween(x=spread, y=480, angle=0, lift=1, duration=0.4, ease="back.out", stagger=0.05).on(
                cards
            ),
            on_complete=cards.destroy,
        )
        show.add(Tween(dissolve=1, duration=0.6, ease="linear", stagger=0.12).on(cards))
        show.add(flight.on(coins), at="<0.15").label("thrown", at="<")
        for index, piece in enumerate(coins):
            show.call(partial(self.bank, piece), at=f"thrown+={0.8 + 0.04 * index:.2f}")
        self.world.play(show)

    def bank(self, piece: arcade.Sprite) -> None:
        piece.remove_from_sprite_lists()
        self.cards.sounds.play("chips")
        self.score += 10
        self.tally.value = self.score
        self.world.play(Tween(scale=keyframes(0.48, 0.38), duration=0.25).on(self.purse))

    @property
    def is_on_ground(self) -> bool:
        return self.leap is None or self.leap.done

    def jump(self) -> None:
        if self.is_on_ground:
            self.leap = self.world.play(JUMP.on(self.hero))

    def on_update(self, delta_time: float) -> None:
        dt, hero = min(delta_time, 0.1), self.hero
        way = 1 if self.plays_itself else (key.RIGHT in self.held) - (key.LEFT in self.held)
        hero.center_x += way * PACE * dt * self.world.speed
        hero.scale_x = way / SHARPNESS or hero.scale_x
        stride = self.strides[int(way * hero.center_x / 12) % 10] if way else self.standing
        hero.texture = stride if self.is_on_ground else self.leaping
        self.camera.position = hero.center_x + 240, 360
        self.scenery.follow(hero.center_x - 400)

        self.butterfly.x = hero.center_x + 190 + 70 * np.sin(0.9 * self.world.time)
        self.scatter_cards()
        for card in list(self.loose):
            ahead, above = card.x - hero.center_x, card.y - hero.center_y
            if np.hypot(ahead, above) < REACH:
                self.pick_up(card)
            elif self.plays_itself and 0 < ahead < 110 and above > REACH:
                self.jump()
        if self.button.disabled != (not self.hand):
            self.button.disabled = not self.hand

    def on_draw(self) -> None:
        self.clear()
        self.cards.draw(background=self.scenery.sprites.draw, foreground=self.draw_hero)
        with self.cards.screen_camera.activate():
            self.coins.draw()
        self.ui.draw()

    def draw_hero(self) -> None:
        arcade.draw_sprite(self.hero)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol in (key.LEFT, key.RIGHT, key.SPACE):
            self.plays_itself = False
            self.held.add(symbol)
        if symbol == key.SPACE:
            self.jump()
        elif symbol == key.M:
            self.cards.sounds.muted = not self.cards.sounds.muted
        return symbol == key.M

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_show_view(self) -> None:
        self.cards.enable()
        self.ui.enable()

    def on_hide_view(self) -> None:
        self.ui.disable()
        self.cards.disable()


if __name__ == "__main__":
    arcade.Window(1280, 720, "Embed", resizable=True, antialiasing=False).show_view(Adventure())
    arcade.run()
