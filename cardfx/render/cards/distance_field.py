"""The distance to a cut-out's outline, from which the shader draws its shadow and its glow."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cardfx.art.time_slicing import checkpoint

SPAN = 1.5
"""How much wider and taller a field is than its picture. shapes.glsl has these figures."""

# What red and green can hold either side of the outline, in the root of the picture's area.
_FINE_RANGE, _COARSE_RANGE = 0.0625, 1.0
_BLUR = 0.05  # in the same measure
_COARSE_TEXELS = 96

_Grid = NDArray[np.float32]


def _squared_distances(cover: _Grid, reach: int) -> _Grid:
    """From each texel to the nearest point, within `reach`, where the outline crosses a column."""
    above, below = cover[:-1] - 0.5, cover[1:] - 0.5
    crosses = (above < 0) != (below < 0)
    y = np.arange(len(cover), dtype=np.float32)[:, None]
    # Between two texels, their coverage says just where.
    crossings = y[:-1] + above / np.where(crosses, above - below, 1)
    nearest = np.full_like(cover, reach)
    last = np.maximum.accumulate(np.where(crosses, crossings, -np.inf))
    upcoming = np.minimum.accumulate(np.where(crosses, crossings, np.inf)[::-1])[::-1]
    np.minimum(nearest[1:], y[1:] - last, out=nearest[1:])
    np.minimum(nearest[:-1], upcoming - y[:-1], out=nearest[:-1])

    squares = np.ascontiguousarray(nearest.T) ** 2
    least: _Grid = squares.copy()
    for step in range(1, min(reach, len(squares))):
        checkpoint()
        further = squares + step * step
        np.minimum(least[step:], further[:-step], out=least[step:])
        np.minimum(least[:-step], further[step:], out=least[:-step])
    return least.T


def _signed_distances(alpha: Image.Image, size: tuple[int, int], limit: float) -> Image.Image:
    """A field of `size` texels, from -1 to 1 over `limit` either side of the outline."""
    width, height = (max(round(side / SPAN), 1) for side in size)
    cover = np.asarray(alpha.resize((width, height), Image.Resampling.BILINEAR), np.float32)
    margin_x, margin_y = width * (SPAN - 1) / 2, height * (SPAN - 1) / 2
    pad_x, pad_y = math.ceil(margin_x), math.ceil(margin_y)
    # Against its own peak, so that a ghost has an outline too.
    cover = np.pad(cover / max(float(cover.max()), 1.0), ((pad_y, pad_y), (pad_x, pad_x)))
    texels = limit * math.sqrt(width * height)
    reach = math.ceil(texels) + 1
    squares = np.minimum(_squared_distances(cover, reach), _squared_distances(cover.T, reach).T)
    distances = np.sqrt(squares) * np.where(cover < 0.5, 1, -1) / texels
    box = (pad_x - margin_x, pad_y - margin_y, pad_x + width + margin_x, pad_y + height + margin_y)
    return Image.fromarray(distances.astype(np.float32)).resize(
        size, Image.Resampling.BILINEAR, box
    )


def _blurred(alpha: Image.Image, size: tuple[int, int]) -> Image.Image:
    width, height = (max(round(side / SPAN), 1) for side in size)
    padded = Image.new("L", size)
    corner = (size[0] - width) // 2, (size[1] - height) // 2
    padded.paste(alpha.resize((width, height), Image.Resampling.BILINEAR), corner)
    return padded.filter(ImageFilter.GaussianBlur(_BLUR * math.sqrt(width * height)))


def distance_field(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """An RGB image: the distance near the outline, the distance far from it, the alpha blurred."""
    alpha = image.getchannel("A")
    shrink = min(_COARSE_TEXELS / math.sqrt(size[0] * size[1]), 1.0)
    small = (math.ceil(size[0] * shrink), math.ceil(size[1] * shrink))
    fine = np.asarray(_signed_distances(alpha, size, _FINE_RANGE))
    far = _signed_distances(alpha, small, _COARSE_RANGE).resize(size, Image.Resampling.BILINEAR)
    # Its root is stored, which keeps the steps small where a glow is still bright.
    coarse = np.sign(np.asarray(far)) * np.sqrt(np.abs(np.asarray(far)))
    distances = np.rint(127.5 + 127.5 * np.clip(np.dstack([fine, coarse]), -1, 1)).astype(np.uint8)
    return Image.fromarray(np.dstack([distances, np.asarray(_blurred(alpha, size))]))
