"""The table's cloth, under a lamp."""

from __future__ import annotations

import math
import random
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.pen import pixel_size
from cardfx.art.theme import Theme

__all__ = ["paint_felt"]

_TILE = 384
_LONGEST_SIDE = 16384
# The shade, of 255, at which the cloth is exactly the theme's colour.
_LIT = 190


def paint_felt(size: tuple[int, int], theme: Theme) -> Image.Image:
    """Paint the whole table as a new RGB image of `size` pixels."""
    width, height = pixel_size("felt", size, _LONGEST_SIDE)
    light = Image.fromarray(_light()).resize((width, height), Image.Resampling.BILINEAR)
    shades = np.empty((height, width), np.uint8)
    nap = np.tile(_nap(), (1, -(-width // _TILE)))[:, :width]
    # The nap goes on before rounding, so it also dithers the light. Strips keep memory small.
    for top in range(0, height, _TILE):
        strip = np.asarray(light.crop((0, top, width, min(height, top + _TILE))))
        shades[top : top + _TILE] = np.clip(strip * nap[: len(strip)], 0, 255)
    cloth = Image.fromarray(shades)
    cloth.putpalette(_dye(theme).tobytes())
    return cloth.convert("RGB")


def _noise(*shape: int) -> NDArray[np.float32]:
    """The same white noise every time, from -0.5 to 0.5. NumPy's generators are slow to import."""
    grains = np.frombuffer(random.Random(7).randbytes(math.prod(shape)), np.uint8)
    return np.asarray(grains.reshape(shape) / np.float32(255) - 0.5, np.float32)


def _light() -> NDArray[np.float32]:
    y, x = np.ogrid[-1:1:90j, -1:1:160j]
    pool = np.exp(-((x / 0.95) ** 2) - ((y + 0.08) / 1.05) ** 2)
    vignette = 1 - 0.15 * (x**4 + y**4)
    wear = 1 + 0.02 * _noise(*pool.shape)
    return np.asarray(_LIT * (0.5 + 0.57 * pool) * vignette * wear, np.float32)


@cache
def _nap() -> NDArray[np.float32]:
    """A seamless tile of fibres over a fine twill, as a factor near 1."""
    noise = _noise(3, _TILE, _TILE)
    rising = sum(np.roll(noise[0], (step, -step), (0, 1)) for step in range(4))
    falling = sum(np.roll(noise[1], (step, step), (0, 1)) for step in range(4))
    thread = np.sin(np.arange(_TILE, dtype=np.float32) * (2 * np.pi / 4) + np.pi / 4)
    weave = thread * thread[:, None]
    return np.asarray(1 + 0.03 * (rising + falling) + 0.05 * noise[2] + 0.014 * weave, np.float32)


def _dye(theme: Theme) -> NDArray[np.uint8]:
    """The colour of each shade: cool in the shadows, and warm under the lamp."""
    light = np.arange(256)[:, None] / _LIT
    colours = np.array(theme.felt) * light ** np.array([1.2, 1.08, 0.98])
    colours += np.maximum(light - 1, 0) * (60, 44, 24)
    return np.asarray(np.clip(colours + 0.5, 0, 255), np.uint8)
