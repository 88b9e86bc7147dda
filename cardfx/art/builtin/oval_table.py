"""A poker table from above: felt in a wooden racetrack, in a padded leather rail, on a carpet."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardfx.art.builtin.felt import felt_texels
from cardfx.art.builtin.inks import GOLD, Ink, mix
from cardfx.art.pen import Size
from cardfx.art.theme import Theme
from cardfx.art.time_slicing import checkpoint

__all__ = ["RAIL_WIDTH", "oval_table_texels", "paint_oval_table"]

RAIL_WIDTH = 52
"""From the table's outer edge to the felt, in canvas pixels."""

Box = tuple[float, float, float, float]
"""The x and y of a table's centre and its outer width and height, in canvas pixels with y up."""

_LEATHER_WIDTH = 34
_BETTING_LINE = 0.5  # of the way from the table's axis to its edge
_WALNUT: Ink = (112, 62, 32)
_STRIP = 48  # rows that stay in the cache

_Field = NDArray[np.float32]


def paint_oval_table(
    size: Size, theme: Theme, canvas: tuple[float, float], box: Box
) -> Image.Image:
    """Paint a whole canvas as a new RGB image of `size` pixels, with a round-ended table in it."""
    return Image.fromarray(oval_table_texels(size, theme, canvas, box)).convert("RGB")


def oval_table_texels(
    size: Size, theme: Theme, canvas: tuple[float, float], box: Box
) -> NDArray[np.uint8]:
    """The same as opaque RGBA, by row and column from the top, which a texture takes as it is."""
    texels = felt_texels(size, theme)
    rows, columns = texels.shape[:2]
    pixel, radius = canvas[0] / columns, min(box[2:]) / 2
    x = (np.arange(columns, dtype=np.float32) + 0.5) * pixel - box[0]
    y = canvas[1] * (1 - (np.arange(rows, dtype=np.float32)[:, None] + 0.5) / rows) - box[1]
    # From the nearest point of the table's axis, which is upright in a tall table.
    out_x = x - np.clip(x, radius - box[2] / 2, box[2] / 2 - radius)
    out_y = y - np.clip(y, radius - box[3] / 2, box[3] / 2 - radius)
    # The cloth's nap does for the grain of leather and carpet too.
    channel = int(np.argmax(theme.felt))
    for top in range(0, rows, _STRIP):
        checkpoint()
        band = slice(top, top + _STRIP)
        strip, away = texels[band, :, :3], np.hypot(out_x, out_y[band]) + 1e-6
        inset, facing = radius - away, (0.94 * out_y[band] - 0.34 * out_x) / away
        cloth = strip[..., channel].astype(np.float32) + 8
        grain = cloth / np.roll(cloth, 3, 1) - 1

        floor = inset < pixel
        rail = (inset > -pixel) & (inset < RAIL_WIDTH + pixel)
        marked = (inset < RAIL_WIDTH + 60) | (np.abs(away - radius * _BETTING_LINE) < 8)
        marked &= inset > RAIL_WIDTH - pixel
        strip[marked] = _felt(strip[marked], inset[marked], facing[marked], radius, pixel, theme)
        strip[floor] = _floor(inset[floor], facing[floor], grain[floor], theme)
        row, column = np.nonzero(rail)
        along = x[column] - out_x[column] + y[top + row, 0] - out_y[top + row, 0]
        turned = np.arctan2(np.abs(out_x[column]), np.abs(out_y[top + row, 0]))
        along = np.abs(along) + radius * (turned if box[2] >= box[3] else np.pi / 2 - turned)
        color = _rail(inset[rail], along, facing[rail], grain[rail], pixel, theme)
        strip[rail] = _over(strip[rail], color, _between(inset[rail], 0, RAIL_WIDTH, pixel))
    return texels


def _felt(
    cloth: NDArray[np.uint8],
    inset: _Field,
    facing: _Field,
    radius: float,
    pixel: float,
    theme: Theme,
) -> _Field:
    """The betting line, and the shadow that the rail casts away from the lamp."""
    line = inset - radius * (1 - _BETTING_LINE)
    printed = 0.34 * _between(line, -1, 1, pixel) + 0.16 * _between(line, 4.5, 5.4, pixel)
    shadow = np.exp(-np.maximum(inset - RAIL_WIDTH, 0) / (8 + 3.5 * facing))
    color = _over(cloth, _ink(theme.accent), printed)
    return np.asarray(color * (1 - 0.62 * shadow)[:, None] + 0.5, np.float32)


def _floor(inset: _Field, facing: _Field, grain: _Field, theme: Theme) -> _Field:
    carpet = _ink(mix(theme.rail, theme.felt, 0.1)) + 13
    shadow = np.exp(np.minimum(inset, 0) / (24 - 13 * facing))
    light = (1 - 0.9 * shadow) * (0.55 + 0.6 * np.exp(inset / 220)) * (1 + 1.4 * grain)
    return np.asarray(np.clip(carpet * light[:, None], 0, 255), np.float32)


def _rail(
    inset: _Field, along: _Field, facing: _Field, grain: _Field, pixel: float, theme: Theme
) -> _Field:
    """Leather, wood and a brass bead. `facing` is 1 where the outer edge faces the lamp."""
    slope = np.clip(1 - 2 * inset / _LEATHER_WIDTH, -1, 1)
    lit = np.maximum(0.5 * slope * facing + 0.86 * np.sqrt(1 - slope**2), 0)
    hide = _ink(mix((52, 42, 40), theme.felt, 0.05))
    leather = hide * ((0.22 + 0.9 * lit**2) * (1 + 0.8 * grain))[:, None]
    sheen = np.exp(-(((slope - 0.36 * facing) / 0.26) ** 2)) * (0.55 + 0.45 * facing**2)
    leather += (sheen * (1 + 2.5 * grain))[:, None] * _ink((40, 38, 37))
    seams = _between(np.abs(inset - _LEATHER_WIDTH / 2), 11, 12, pixel)
    stitches = seams * _between(along % 7, 1, 5.4, pixel)
    leather = _over(leather, _ink(mix(GOLD, (90, 70, 60), 0.45)), 0.6 * stitches)

    rings = inset + 2.2 * np.sin(along / 83 + inset / 5) + 0.7 * np.sin(along / 29 + 2)
    figure = 1 + 0.13 * np.sin(1.9 * rings) * np.sin(0.53 * rings + along / 140) + 0.4 * grain
    varnish = 0.9 + 0.22 * np.sin(along / 170 + 1.5 * facing) ** 2
    shaded = 1 - 0.75 * np.exp(-np.maximum(inset - _LEATHER_WIDTH, 0) / (3.4 + 1.8 * facing))
    wood = _ink(_WALNUT) * (figure * varnish * shaded)[:, None]
    brass = _ink(mix(GOLD, theme.accent, 0.5)) * (varnish * (0.8 - 0.1 * facing))[:, None]
    wood = _over(wood, brass, _between(inset, RAIL_WIDTH - 2.2, RAIL_WIDTH + 9, pixel))
    return _over(wood, leather, _between(inset, -9, _LEATHER_WIDTH, pixel))


def _between(field: _Field, low: float, high: float, pixel: float) -> _Field:
    """How much of each pixel lies between two levels."""
    overlap = np.minimum(field + pixel / 2, high) - np.maximum(field - pixel / 2, low)
    return np.asarray(np.maximum(overlap / pixel, 0), np.float32)


def _ink(ink: Ink) -> _Field:
    return np.array(ink, np.float32)


def _over(under: _Field | NDArray[np.uint8], color: _Field, coverage: _Field) -> _Field:
    return np.asarray(np.clip(under + (color - under) * coverage[:, None], 0, 255), np.float32)
