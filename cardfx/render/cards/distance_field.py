"""The distance to a cut-out's outline, from which the shader draws its shadow and its glow."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.time_slicing import checkpoint

SPAN = 1.5
"""How much wider and taller a field is than its picture. card_shapes.glsl has these figures."""

# What red and green can hold either side of the outline, in the root of the picture's area.
_FINE_RANGE, _COARSE_RANGE = 0.0625, 1.0
_COARSE_TEXELS = 96

_Grid = NDArray[np.float32]


def _spread(squares: _Grid, reach: int) -> _Grid:
    """For each texel, the least of ``square + distance²`` within `reach` texels."""
    for _ in range(2):
        least = squares.copy()
        for step in range(1, min(reach, len(squares) - 1) + 1):
            checkpoint()
            further = squares + np.float32(step * step)
            np.minimum(least[step:], further[:-step], out=least[step:])
            np.minimum(least[:-step], further[step:], out=least[:-step])
        squares = np.ascontiguousarray(least.T)
    return squares


def _signed_distances(alpha: Image.Image, size: tuple[int, int], limit: float) -> Image.Image:
    """A field of `size` texels, from -1 to 1 over `limit` either side of the outline."""
    width, height = (max(round(side / SPAN / 2), 1) * 2 for side in size)
    cover = np.asarray(alpha.resize((width, height), Image.Resampling.BILINEAR), np.float32)
    # Against its own peak, so that a ghost has an outline too.
    cover = np.pad(cover / max(float(cover.max()), 1.0), ((height // 2,) * 2, (width // 2,) * 2))
    texels = limit * math.sqrt(width * height)
    far, reach = np.float32(4 * texels * texels + 4), math.ceil(texels) + 1
    # A texel that is partly covered says where in it the outline runs.
    outside = _spread(
        np.where(cover >= 0.5, 0, np.where(cover > 0.2, (0.5 - cover) ** 2, far)), reach
    )
    inside = _spread(
        np.where(cover < 0.5, 0, np.where(cover < 0.8, (cover - 0.5) ** 2, far)), reach
    )
    distances = (np.sqrt(outside) - np.sqrt(inside)) / texels
    for _ in range(4):  # twice along each axis, which irons out the texels' steps
        distances[1:-1] = 0.5 * distances[1:-1] + 0.25 * (distances[2:] + distances[:-2])
        distances = distances.T
    field = Image.fromarray(distances.astype(np.float32))
    left, top = width * (2 - SPAN) / 2, height * (2 - SPAN) / 2
    box = (left, top, 2 * width - left, 2 * height - top)
    return field.resize(size, Image.Resampling.BILINEAR, box)


def distance_field(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """An RGB image of `size`: the distance near the outline in red, and far from it in green."""
    alpha = image.getchannel("A")
    shrink = min(_COARSE_TEXELS / math.sqrt(size[0] * size[1]), 1.0)
    small = (math.ceil(size[0] * shrink), math.ceil(size[1] * shrink))
    fine = _signed_distances(alpha, size, _FINE_RANGE)
    coarse = _signed_distances(alpha, small, _COARSE_RANGE).resize(size, Image.Resampling.BILINEAR)
    channels = np.dstack([np.asarray(each) for each in (fine, coarse, coarse)])
    return Image.fromarray(np.rint(127.5 + 127.5 * np.clip(channels, -1, 1)).astype(np.uint8))
