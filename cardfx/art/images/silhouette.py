"""Measures a card's outline from its alpha channel."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.images.decoding import to_rgba

Silhouette = Literal["card", "oval", "alpha", "ink"]
_SIDE = 64


def silhouette_of(image: Image.Image) -> Silhouette:
    """The shape of an image's solid part, or "ink" for separate marks on a clear ground."""
    if not image.has_transparency_data:
        return "card"
    small = Image.new("RGBA", (_SIDE, _SIDE))
    small.putalpha(to_rgba(image).getchannel("A").resize(small.size, Image.Resampling.BOX))
    alpha = np.asarray(small.getchannel("A"))
    if card_box(small) or alpha.min() == alpha.max():
        return "card"
    solid = alpha >= min(128, alpha.max() / 2)
    y, x = np.mgrid[:_SIDE, :_SIDE] * (2 / _SIDE) + (1 / _SIDE - 1)
    if ((x * x + y * y <= 1) != solid).mean() < 0.04:
        return "oval"
    # A cut-out is one piece, with few holes. Ink leaves gaps between its marks.
    spans = _between(solid, axis=0) & _between(solid, axis=1)
    lines = np.array([solid.any(axis=0), solid.any(axis=1)])
    is_one_piece = (_between(lines, axis=1) == lines).all() and solid.sum() >= 0.85 * spans.sum()
    return "alpha" if is_one_piece else "ink"


def _between(solid: NDArray[np.bool_], axis: int) -> NDArray[np.bool_]:
    """Everything from the first solid cell to the last, along an axis."""
    after_first = np.logical_or.accumulate(solid, axis)
    return np.asarray(
        after_first & np.flip(np.logical_or.accumulate(np.flip(solid, axis), axis), axis)
    )


def card_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The bounds of the solid, card-shaped part of an RGBA image; `None` for a cut-out figure."""
    solid = image.getchannel("A").point([0] * 128 + [255] * 128)
    box = solid.getbbox()
    if box is None:
        return None
    area = (box[2] - box[0]) * (box[3] - box[1])
    is_card = solid.histogram()[255] >= 0.95 * area and area >= 0.4 * image.width * image.height
    return box if is_card else None


def corner_radius(image: Image.Image) -> float | None:
    """The radius of a card's own corners as a fraction of its width; `None` if they are square."""
    if card_box(image) is None:
        return None
    alpha = np.asarray(image.getchannel("A"), np.float32) / 255
    reach = max(2, min(image.size) // 4)
    clear = 1 - alpha[: reach + 1, : reach + 1]
    # A soft edge is clear all along the side, and is no part of the corner.
    missing = clear.sum() - (reach + 1) * (clear[-1].sum() + clear[:, -1].sum())
    # A corner of radius r takes r²(1 − π/4) from its square.
    radius = float(np.sqrt(max(missing, 0) / (1 - np.pi / 4))) / image.width
    return min(radius, 0.25) if radius >= 0.01 else None
