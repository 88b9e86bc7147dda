"""Measures a card's outline from its alpha channel."""

import numpy as np
from PIL import Image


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
