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
from cardfx.art.time_slicing import checkpoint

__all__ = ["paint_felt"]

_TILE = 384
_STRIP = _TILE // 16
_LONGEST_SIDE = 16384
# The shade, of 255, at which the cloth is exactly the theme's colour.
_LIT = 190


def paint_felt(size: tuple[int, int], theme: Theme) -> Image.Image:
    """Paint the whole table as a new RGB image of `size` pixels."""
    texels = felt_texels(size, theme)
    return Image.frombytes("RGB", texels.shape[1::-1], texels.tobytes(), "raw", "RGBX")


def felt_texels(size: tuple[int, int], theme: Theme) -> NDArray[np.uint8]:
    """The same as opaque RGBA, by row and column, which a texture takes as it is."""
    width, height = pixel_size("felt", size, _LONGEST_SIDE)
    light = Image.fromarray(_light())
    light = light.resize((width, light.height), Image.Resampling.BILINEAR)
    nap, dye = np.tile(_nap(), (1, -(-width // _TILE)))[:, :width], _dye(theme)
    cloth = np.empty((height, width), np.uint32)
    # The nap goes on before rounding, so it also dithers the light. Strips stay in the cache.
    for top in range(0, height, _STRIP):
        checkpoint()
        rows = min(_STRIP, height - top)
        box = (0, top * light.height / height, width, (top + rows) * light.height / height)
        strip = np.asarray(light.resize((width, rows), Image.Resampling.BILINEAR, box))
        shades = strip * nap[top % _TILE :][:rows]
        dye.take(shades.astype(np.intp), out=cloth[top : top + rows], mode="clip")
    return cloth.view(np.uint8).reshape(height, width, 4)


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
    for step in (1, 2):  # each fibre grows to two grains, then to four
        noise[0] += np.roll(noise[0], (step, -step), (0, 1))
        noise[1] += np.roll(noise[1], (step, step), (0, 1))
    rising, falling, grain = noise
    thread = np.sin(np.arange(_TILE, dtype=np.float32) * (2 * np.pi / 4) + np.pi / 4)
    weave = thread * thread[:, None]
    return np.asarray(1 + 0.03 * (rising + falling) + 0.05 * grain + 0.014 * weave, np.float32)


def _dye(theme: Theme) -> NDArray[np.uint32]:
    """The packed colour of each shade: cool in the shadows, and warm under the lamp."""
    light = np.arange(256)[:, None] / _LIT
    colours = np.array(theme.felt) * light ** np.array([1.2, 1.08, 0.98])
    colours += np.maximum(light - 1, 0) * (60, 44, 24)
    opaque = np.full((256, 4), 255, np.uint8)
    opaque[:, :3] = np.clip(colours + 0.5, 0, 255)
    return opaque.view(np.uint32).ravel()
