"""Tens of thousands of cards flowing between formations."""

from __future__ import annotations

from functools import partial
from typing import Any

import arcade
import numpy as np

from cardfx import CardView, Script, Timeline, Tween, bezier, keyframes, run, shortest, stagger
from cardfx.examples.swarm_formations import FORMATIONS, X, Y, sunflower

COUNTS = (1000, 5000, 10_000, 20_000, 50_000, 100_000)
FACES = [rank + suit for rank in "A23" for suit in "shdc"]  # pale ones, which take a tint well
FLIGHT, WAVE = 2.0, 1.4  # seconds for one card to fly, and from the first start to the last


class Swarm(CardView):
    """`count` cards in one group, each formation reached by a single tween."""

    def __init__(self, count: int = 20_000) -> None:
        super().__init__()
        self.dice = np.random.default_rng(self.random.getrandbits(64))
        self.title = self.label("", size=36, font=self.theme.title_font)
        self.caption = self.label("", size=16, color=self.theme.accent)
        self.column(self.title, self.caption, gap=0, align="left", panel=True, stick="top-left")
        self.hint = "[F3] profiler   [1] to [6] number of cards"
        for number, each in enumerate(COUNTS, 1):
            self.bind(str(number), partial(self.muster, each))
        self.bind("up", self.grow, hint="more")
        self.bind("down", self.shrink, hint="fewer")
        self.bind("space", lambda: self.fly_to(self.formation + 1), hint="next formation")
        self.formation = 0
        self.script: Script | None = None
        self.muster(count)

    def muster(self, count: int) -> None:
        """Start again, with `count` cards that fill the screen."""
        self.world.clear()
        faces = self.random.choices(FACES, k=count)
        x, y, angle, area, tint = sunflower(count, self.dice, self.art)
        self.cards = self.world.spawn_many(
            faces, x=x, y=y, angle=angle, scale=self.scale_for(area), tint=tint, pickable=False
        )
        self.title.text = f"{count:,} cards"
        self.fly_to(self.formation)

    def grow(self) -> None:
        if larger := [count for count in COUNTS if count > len(self.cards)]:
            self.muster(larger[0])

    def shrink(self) -> None:
        if smaller := [count for count in COUNTS if count < len(self.cards)]:
            self.muster(smaller[-1])

    def fly_to(self, formation: int) -> None:
        if self.script:
            self.script.cancel()
        self.formation = formation
        self.script = self.world.start(self.tour())

    async def tour(self) -> None:
        while True:
            self.formation %= len(FORMATIONS)
            await self.cards.attach(self.flight(list(FORMATIONS)[self.formation]))
            self.formation += 1

    def flight(self, name: str) -> Timeline:
        """One timeline moves every card, with a path, a size and a colour of its own."""
        cards = self.cards
        self.caption.text = name
        to = FORMATIONS[name](len(cards), self.dice, self.art)
        # Both control points lie a turn round the middle, so the swarm moves as a whirlpool.
        here, there = cards.x - X + 1j * (cards.y - Y), to.x - X + 1j * (to.y - Y)
        leaving, arriving = here * (1 - 0.9j), there * (1 + 0.9j)
        path = bezier(
            (X + leaving.real, Y + 0.7 * leaving.imag),
            (X + arriving.real, Y + 0.7 * arriving.imag),
            (to.x, to.y),
        )
        fly = Tween(
            path=path,
            angle=shortest(to.angle),
            scale=self.scale_for(to.area),
            tint=to.tint,
            flip=1,
            duration=FLIGHT,
            ease="sine.inOut",
            stagger=stagger(total=WAVE),
        )
        ripple = Tween(
            flip=keyframes(1, 0.62, 1),
            duration=0.6,
            ease="sine.inOut",
            delay=np.abs(there) / 700,
        )
        return Timeline(fly).add(ripple, at="+=0.3")

    def scale_for(self, area: Any) -> Any:
        return np.sqrt(area / np.prod(self.world.card_size))

    def draw_background(self) -> None:
        """No felt: the swarm flies in the dark."""

    def draw_foreground(self) -> None:
        arcade.draw_lbwh_rectangle_filled(0, 0, 1280, 32, (*self.theme.rail[:3], 225))

    def on_show_view(self) -> None:
        super().on_show_view()
        self.profiler.toggle_overlay()


if __name__ == "__main__":
    run(Swarm)
