"""The landscape of the `embed` example. It is plain Arcade, and knows nothing of cardfx."""

from __future__ import annotations

import math

import arcade
import numpy as np
from PIL import Image

from cardfx.examples import embed_art as art

GROUND = 168
WIDTH = 1280
_SKY = ((255, 226, 184), (168, 222, 240), (74, 154, 224))  # from the horizon up
# For each range of hills: its share of the camera's speed, its height, its swing and its colour.
_RANGES = (
    (0.12, 230, 62, (150, 192, 218)),
    (0.3, 150, 44, (116, 184, 178)),
    (0.55, 72, 30, (84, 166, 122)),
)


def _texture(pixels: np.typing.ArrayLike) -> arcade.Texture:
    image = Image.fromarray(np.asarray(pixels).round().astype(np.uint8)).convert("RGBA")
    return art.texture_of(image)


def _hills(height: int, swing: int, color: tuple[int, int, int]) -> arcade.Texture:
    """A ridge of whole waves, so that it tiles."""
    turn = np.arange(WIDTH) * math.tau / WIDTH
    waves = sum(np.sin(count * turn + height * count) / count for count in (2, 3, 7))
    up = np.arange(height + swing, 0, -1)[:, None]
    cover = 255 * np.clip(height + swing * waves - up, 0, 1)
    haze = 0.3 * (1 - up / up.max())[..., None]
    shade = np.array(color) * (1 - haze) + np.array(_SKY[0]) * haze
    return _texture(np.dstack([np.broadcast_to(shade, (*cover.shape, 3)), cover]))


def _cloud() -> arcade.Texture:
    y, x = np.ogrid[:90, :240]
    puffs = ((42, 62, 26), (88, 46, 38), (142, 50, 44), (196, 62, 28))
    inside = np.max([radius - np.hypot(x - px, y - py) for px, py, radius in puffs], axis=0)
    cover = 225 * np.clip(np.minimum(inside, 80 - y), 0, 1)
    return _texture(np.dstack([np.full((90, 240, 3), 255), cover]))


class Scenery:
    """Sky, hills and ground that go on for ever, as each piece comes round again."""

    def __init__(self) -> None:
        self.sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._places: list[tuple[float, float]] = []
        rise = np.linspace(1, 0, 256)
        sky = np.stack([np.interp(rise, (0.1, 0.5, 1), part) for part in zip(*_SKY, strict=True)])
        self._add(_texture(sky.T[:, None]), WIDTH / 2, GROUND, 0).size = WIDTH, 720 - GROUND
        self.sprites[0].bottom = GROUND
        cloud = _cloud()
        for index in range(7):
            self._add(cloud, 365 * index, 470 + index * 97 % 150, 0.06, 0.55 + index % 3 * 0.22)
        for pace, height, swing, color in _RANGES:
            hills = _hills(height, swing, color)
            for x in (0, WIDTH):
                self._add(hills, x, GROUND, pace).width += 1
        far, near, unit = (
            art.pine("#5aa98c", "#4a9680"),
            art.pine("#3a9668", "#27795a"),
            1 / art.SHARPNESS,
        )
        for index in range(16):
            self._add(
                far, 160 * index + index * 71 % 130, GROUND, 0.7, unit * (0.4 + index % 3 / 9)
            )
        for index in range(6):
            self._add(
                near, 427 * index + index * 97 % 210, GROUND, 0.85, unit * (0.8 + index % 3 / 6)
            )
        props = (art.bush(), art.flowers("#ffffff"), art.flowers("#ffb3d1"))
        for index in range(12):
            self._add(props[index % 3], 213 * index + index * 61 % 90, GROUND, 1, unit)
        turf = art.turf(256, GROUND)
        for x in range(0, 2 * WIDTH, 256):
            self._add(turf, x, 0, 1, unit).width += 1

    def follow(self, left: float) -> None:
        """Lay the pieces out for a camera whose left edge is at `left`."""
        for sprite, (x, pace) in zip(self.sprites, self._places, strict=True):
            sprite.center_x = left + (x - pace * left + WIDTH / 2) % (2 * WIDTH) - WIDTH / 2

    def _add(
        self, texture: arcade.Texture, x: float, bottom: float, pace: float, scale: float = 1
    ) -> arcade.Sprite:
        sprite = arcade.Sprite(texture, scale, x, bottom + texture.height * scale / 2)
        self.sprites.append(sprite)
        self._places.append((x, pace))
        return sprite
