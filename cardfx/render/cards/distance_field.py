"""The distance to a cut-out's outline, from which the shader draws its shadow and its glow."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageFilter

from cardfx.render.distance_transform import by_slope, signed_distances

SPAN = 1.5
"""How much wider and taller a field is than its picture. shapes.glsl has these figures."""

# What red and green can hold either side of the outline, in the root of the picture's area.
_FINE_RANGE, _COARSE_RANGE = 0.0625, 1.0
_BLUR = 0.05  # in the same measure
_COARSE_TEXELS = 96


def _field(alpha: Image.Image, size: tuple[int, int], limit: float) -> Image.Image:
    """A field of `size` texels, from -1 to 1 over `limit` either side of the outline."""
    width, height = (max(round(side / SPAN), 1) for side in size)
    cover = np.asarray(alpha.resize((width, height), Image.Resampling.BILINEAR), np.float32)
    margin_x, margin_y = width * (SPAN - 1) / 2, height * (SPAN - 1) / 2
    pad_x, pad_y = math.ceil(margin_x), math.ceil(margin_y)
    # Against its own peak, so that a ghost has an outline too.
    cover = np.pad(cover / max(float(cover.max()), 1.0), ((pad_y, pad_y), (pad_x, pad_x)))
    texels = limit * math.sqrt(width * height)
    distances = -signed_distances(cover, math.ceil(texels) + 1, by_slope) / texels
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
    fine = np.asarray(_field(alpha, size, _FINE_RANGE))
    far = _field(alpha, small, _COARSE_RANGE).resize(size, Image.Resampling.BILINEAR)
    # Its root is stored, which keeps the steps small where a glow is still bright.
    coarse = np.sign(np.asarray(far)) * np.sqrt(np.abs(np.asarray(far)))
    distances = np.rint(127.5 + 127.5 * np.clip(np.dstack([fine, coarse]), -1, 1)).astype(np.uint8)
    return Image.fromarray(np.dstack([distances, np.asarray(_blurred(alpha, size))]))
