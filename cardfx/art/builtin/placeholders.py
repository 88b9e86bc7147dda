"""What an empty pile can show: a rank in the deck's lettering, a suit, or a recycle mark."""

from __future__ import annotations

import cmath
import math

import numpy as np
from PIL import Image

from cardfx.art.builtin.glyphs import CAP_HEIGHT, glyph_outlines
from cardfx.art.builtin.suits import suit_outline
from cardfx.art.geometry import Points
from cardfx.art.relief import Relief

_BOX = (-60.0, -60.0, 120.0, 120.0)


def paint_placeholder(name: str, size: tuple[int, int]) -> Image.Image:
    """White on a clear square. `name` is a rank's or a suit's letter, or "recycle"."""
    if name == "recycle":
        shapes = [_curved_arrow(), -_curved_arrow()]
    elif name.islower():
        shapes = [suit_outline(name)]
    else:
        shapes = [3.1 * (each - CAP_HEIGHT * 0.5j) for each in glyph_outlines(name)]
    canvas = Relief(_BOX, size)
    distance = np.minimum.reduce([canvas.polygon(shape) for shape in shapes])
    # A bright line round a fainter body, as if stamped in foil.
    canvas.fill(distance, "white", opacity=0.42)
    canvas.fill(np.abs(distance + 0.9) - 0.9, "white")
    return canvas.image()


def _curved_arrow() -> Points:
    """Over the top of a circle, clockwise."""
    line = np.exp(1j * np.radians(np.linspace(-172, -44, 28)))
    end, tip = line[-1], cmath.rect(43, math.radians(-8))
    return np.concatenate([48 * line, [58 * end, tip, 25 * end], 35 * line[::-1]])
