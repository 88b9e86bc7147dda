"""Every easing curve, plotted, with a card riding it."""

from __future__ import annotations

import arcade
import numpy as np
from PIL import Image, ImageColor, ImageDraw

from cardfx import (
    FOREVER,
    Card,
    CardGroup,
    CardView,
    Grid,
    Playback,
    Table,
    Timeline,
    Tween,
    easing,
    rel,
    run,
    standard_deck,
)

FAMILIES = ("sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce")
CURVES = (
    *(f"{family}.{way}" for way in ("in", "out", "inOut") for family in FAMILIES),
    *("linear", "steps(5)", "ease", "ease-in-out"),
    *("flip", "move", "lift", "settle", "arc", "pulse"),  # the named curves of Timing
)
COLUMNS = len(FAMILIES)
TILE = (118, 128)
RUN, RISE, FOOT = 84, 58, -19  # a plot's width, its height, and its zero from the tile's middle
LANE = (560, 1040, 657)  # from x, to x, at y
RIDE, FADE, REST = 1.8, 0.25, 0.6
GHOSTS, TICKS, TICKS_Y = 7, 31, 594


def hue(curve: str) -> tuple[int, ...]:
    column = CURVES.index(curve) % COLUMNS
    return ImageColor.getrgb(f"hsl({(48 - 27 * column) % 360}, 92%, 72%)")


def paint_plot(values: list[float], color: tuple[int, ...], ground: tuple[int, ...]) -> Image.Image:
    """A tile with a curve on it, painted large and reduced so that its lines are smooth."""
    k = 4
    tile = Image.new("RGB", (TILE[0] * k, TILE[1] * k), ground)
    pen = ImageDraw.Draw(tile, "RGBA")
    left, zero = (TILE[0] - RUN) * k / 2, (TILE[1] / 2 - FOOT) * k
    right, step = left + RUN * k, RUN * k / (len(values) - 1)
    line = [(left + i * step, zero - value * RISE * k) for i, value in enumerate(values)]
    pen.polygon([(left, zero), *line, (right, zero)], fill=(*color, 34))
    for y in (zero, zero - RISE * k):
        pen.line([(left, y), (right, y)], fill=(255, 255, 255, 38), width=k)
    pen.line(line, fill=color, width=2 * k, joint="curve")
    return tile.reduce(2)


class Easings(CardView):
    """A grid of plots, one for each curve. Each is a card, with its rider pinned to it."""

    def __init__(self) -> None:
        super().__init__()
        self.title = self.label("", size=46, font=self.theme.title_font)
        self.code = self.label("", size=16, font="Liberation Mono")
        self.column(self.title, self.code, gap=4, padding=(10, 4), align="left", stick="top-left")
        self.hint = "Point at a curve, or choose with [←][→][↑][↓]"
        self.bind("space", self.pause, hint="pause")

        self.plots = self.lay_out_plots()
        faces = self.random.sample(standard_deck(), len(CURVES))
        self.riders = self.world.spawn_many(faces, lift=0.3, opacity=0, pickable=False)
        ride = Timeline(Tween(x=rel(RUN), duration=RIDE, ease="linear").on(self.riders))
        for name, plot, rider in zip(CURVES, self.plots, self.riders, strict=True):
            plot.pin(self.label(name, size=13, color=hue(name), bold=True), y=-50)
            plot.pin(rider, -RUN / 2, FOOT, scale=0.16)
            ride.add(Tween(y=rel(RISE), duration=RIDE, ease=name).on(rider), at=0)
        self.lap = self.riders.attach(self.looped(ride, 1))

        # The lane shows the chosen curve at full size, over ticks at equal steps of time.
        self.runners = self.world.spawn_many(["As"] * (GHOSTS + 1), y=LANE[2], scale=0.44)
        self.runners.z, self.runners.pickable = -np.arange(GHOSTS + 1), False
        self.ticks: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        for _ in range(TICKS):
            self.ticks.append(arcade.SpriteSolidColor(2, 12, LANE[0], TICKS_Y))
        self.sprint: Playback | None = None
        self.world.focus = first = self.plots[CURVES.index("back.out")]
        self.select(first)

    def lay_out_plots(self) -> CardGroup:
        shades = zip(self.theme.rail, self.theme.felt, strict=True)
        ground = tuple(round(0.82 * dark + 0.18 * light) for dark, light in shades)
        for name in CURVES:
            values = easing(name, self.world.timing)(np.linspace(0, 1, 169)).tolist()
            self.art.add(name, paint_plot(values, hue(name), ground), size=TILE)
        grid = Grid(len(CURVES) // COLUMNS, COLUMNS, gap=6)
        zone = Table(self.world, hands=0).add_zone("plots", grid)
        plots = zone.fill(CURVES, face_up=True)
        self.row(zone, stick="bottom")
        return plots

    def looped(self, ride: Timeline | Tween, opacity: object) -> Timeline:
        return (
            Timeline(Tween(opacity=opacity, duration=FADE), repeat=FOREVER)
            .add(ride)
            .add(Tween(opacity=0, duration=FADE), at=FADE + RIDE + REST)
        )

    def on_card_hover(self, card: Card | None) -> None:
        if card is not None and card.face != self.title.text:
            self.select(card)

    def select(self, plot: Card) -> None:
        name = str(plot.face)
        color = hue(name)
        self.title.text, self.title.color = name, color
        self.code.text = f'Tween(x={LANE[1]}, ease="{name}")'
        self.plots.outline = 0
        plot.outline, plot.glow_color = 1, color
        spacing = easing(name, self.world.timing)(np.linspace(0, 1, TICKS))
        places = LANE[0] + (LANE[1] - LANE[0]) * spacing
        self.world.play(Tween(center_x=places, color=color, stagger=0.005).on(self.ticks))

        if self.sprint:
            self.sprint.cancel()
        self.runners.x, self.runners.opacity = LANE[0], 0
        self.runners[1:].tint = color
        dash = Tween(x=LANE[1], duration=RIDE, ease=name, stagger=0.03)
        self.sprint = self.runners.attach(self.looped(dash, [1, *np.linspace(0.4, 0.06, GHOSTS)]))
        self.sprint.seek(self.lap.time)
        if self.lap.paused:
            self.sprint.pause()

    def pause(self) -> None:
        for playback in filter(None, (self.lap, self.sprint)):
            if playback.paused:
                playback.resume()
            else:
                playback.pause()

    def draw_background(self) -> None:
        arcade.draw_line(LANE[0], TICKS_Y, LANE[1], TICKS_Y, (255, 255, 255, 50), 2)
        self.ticks.draw()


if __name__ == "__main__":
    run(Easings)
