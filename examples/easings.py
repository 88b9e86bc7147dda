"""Every easing curve, plotted, with a card riding it."""

from __future__ import annotations

import arcade
import numpy as np
from arcade import key
from PIL import Image, ImageColor, ImageDraw

from cardfx import FOREVER, CardView, Playback, Timeline, Tween, easing, rel, standard_deck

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
GHOSTS, TICKS = 7, 31


def centre(index: int) -> tuple[float, float]:
    row, column = divmod(index, COLUMNS)
    return 82 + 124 * column, 507 - 134 * row


def hue(index: int) -> tuple[int, ...]:
    return ImageColor.getrgb(f"hsl({(48 - 27 * (index % COLUMNS)) % 360}, 92%, 72%)")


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
    mask = Image.new("L", tile.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, tile.width - 1, tile.height - 1), 10 * k, 255)
    tile.putalpha(mask)
    return tile.reduce(2)


class Easings(CardView):
    """A grid of plots, one for each curve."""

    def __init__(self) -> None:
        super().__init__()
        self.plots: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        faces = self.random.sample(list(standard_deck()), len(CURVES))
        self.riders = self.world.spawn_many(faces, scale=0.16, lift=0.3, opacity=0, pickable=False)
        shades = zip(self.theme.rail[:3], self.theme.felt[:3], strict=True)
        ground = tuple(round(0.82 * dark + 0.18 * light) for dark, light in shades)
        ride = Timeline(Tween(x=rel(RUN), duration=RIDE, ease="linear").on(self.riders))
        for index, (name, rider) in enumerate(zip(CURVES, self.riders, strict=True)):
            x, y = centre(index)
            rider.x, rider.y = x - RUN / 2, y + FOOT
            ride.add(Tween(y=rel(RISE), duration=RIDE, ease=name).on(rider), at=0)
            values = easing(name, self.world.timing)(np.linspace(0, 1, 169)).tolist()
            picture = paint_plot(values, hue(index), ground)
            plot = arcade.Texture(picture, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
            self.plots.append(arcade.Sprite(plot, 0.5, x, y))
            self.label(name, x, y - 50, size=13, color=hue(index), bold=True)
        self.lap = self.riders.attach(self.looped(ride, 1))

        # The lane shows the chosen curve at full size, over ticks at equal steps of time.
        self.runners = self.world.spawn_many(
            ["As"] * (GHOSTS + 1), y=LANE[2], scale=0.44, z=-np.arange(GHOSTS + 1), pickable=False
        )
        self.ticks: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        for _ in range(TICKS):
            self.ticks.append(arcade.SpriteSolidColor(2, 12, LANE[0], LANE[2] - 63))
        self.title = self.label("", 26, 668, size=46, font=self.theme.title_font, anchor_x="left")
        self.code = self.label("", 28, 619, size=16, font="Liberation Mono", anchor_x="left")
        self.frame = self.panel(*centre(0), *TILE, color=(255, 255, 255, 14), radius=10)
        self.hint = "Click a curve, or choose with [←][→][↑][↓]     [Space] pause"
        self.sprint: Playback | None = None
        self.select(CURVES.index("back.out"))

    def looped(self, ride: Timeline | Tween, opacity: object) -> Timeline:
        return (
            Timeline(Tween(opacity=opacity, duration=FADE), repeat=FOREVER)
            .add(ride)
            .add(Tween(opacity=0, duration=FADE), at=FADE + RIDE + REST)
        )

    def select(self, index: int) -> None:
        self.chosen = index = index % len(CURVES)
        name, (x, y), color = CURVES[index], centre(index), hue(index)
        self.title.text, self.title.color = name, color
        self.code.text = f'Tween(x={LANE[1]}, ease="{name}")'
        self.world.play(Tween(x=x, y=y, border_color=color, duration=0.18).on(self.frame))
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

    def draw_background(self) -> None:
        arcade.draw_line(LANE[0], LANE[2] - 63, LANE[1], LANE[2] - 63, (255, 255, 255, 50), 2)
        self.plots.draw()
        self.ticks.draw()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_press(x, y, button, modifiers)
        point = self.camera.unproject((x, y))
        for plot in arcade.get_sprites_at_point((point.x, point.y), self.plots):
            self.select(self.plots.index(plot))

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        steps = {key.LEFT: -1, key.RIGHT: 1, key.UP: -COLUMNS, key.DOWN: COLUMNS}
        if symbol in steps:
            self.select(self.chosen + steps[symbol])
        elif symbol == key.SPACE:
            for playback in filter(None, (self.lap, self.sprint)):
                (playback.resume if playback.paused else playback.pause)()
        else:
            return super().on_key_press(symbol, modifiers)
        return True


if __name__ == "__main__":
    arcade.Window(1280, 720, "Easings", resizable=True, antialiasing=False).show_view(Easings())
    arcade.run()
