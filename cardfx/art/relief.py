"""Paints bevelled, lit shapes from signed distances, so that they are sharp at any size."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor

from cardfx.art.geometry import Shape, points
from cardfx.art.time_slicing import checkpoint

Field = NDArray[np.floating[Any]]
"""A number for each pixel. As a shape, it is the distance to the edge: negative inside."""
Paint = str | Field | tuple[int, ...]
"""A CSS colour, or red, green and blue planes from 0 to 1."""
Box = tuple[float, float, float, float]
"""Left, top, width and height."""

_LIGHT = (0.45, 0.89)  # the way that light travels: from the top, a little to the left
_POLYGON_SAMPLES = 128


def rgb(color: Paint) -> Field:
    """A colour as three planes of one pixel."""
    if isinstance(color, np.ndarray):
        return color
    channels = ImageColor.getrgb(color) if isinstance(color, str) else color
    return np.array(channels[:3], np.float32).reshape(3, 1, 1) / np.float32(255)


def mix(start: Paint, end: Paint, share: ArrayLike) -> Field:
    """`start` where `share` is 0 or less, and `end` where it is 1 or more."""
    first = rgb(start)
    return np.asarray(first + (rgb(end) - first) * np.clip(share, 0, 1), np.float32)


def ramp(share: Field, *stops: Paint) -> Field:
    """A gradient through evenly spaced colours, as `share` goes from 0 to 1."""
    steps = np.linspace(0, len(stops) - 1, 256)
    colors = np.stack([rgb(stop).ravel() for stop in stops], 1)
    table = np.array([np.interp(steps, range(len(stops)), row) for row in colors], np.float32)
    return table.take(np.clip(share * 255, 0, 255).astype(np.uint8), axis=1)


def resized(field: Field, size: tuple[int, int]) -> Field:
    """A field, smoothly stretched to `size` pixels."""
    return np.asarray(Image.fromarray(field).resize(size, Image.Resampling.BICUBIC))


@cache
def _clouds(seed: int) -> Field:
    random = np.random.default_rng(seed)
    total = np.zeros((192, 192), np.float32)
    for cells in (4, 8, 16, 32, 64, 96):
        total += (
            resized(random.standard_normal((cells, cells), np.float32), (192, 192)) / cells**0.6
        )
    return np.asarray(total / (3 * total.std()), np.float32)


class Relief:
    """A clear picture of `size` pixels that shows `box`, in any units, with y down."""

    def __init__(self, box: Box, size: tuple[int, int]) -> None:
        self.box, self.size = box, size
        self.x, self.y = _grid(box, size)
        self.pixel = max(box[2] / size[0], box[3] / size[1])
        self._planes = np.zeros((4, size[1], size[0]), np.float32)  # premultiplied

    def circle(self, x: float, y: float, radius: float) -> Field:
        return np.asarray(np.sqrt((self.x - x) ** 2 + (self.y - y) ** 2) - radius, np.float32)

    def rect(self, box: Box, radius: float = 0) -> Field:
        left, top, width, height = box
        radius = min(radius, width / 2, height / 2)
        across = np.abs(self.x - (left + width / 2)) - (width / 2 - radius)
        down = np.abs(self.y - (top + height / 2)) - (height / 2 - radius)
        outside = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
        return np.asarray(outside + np.minimum(np.maximum(across, down), 0) - radius, np.float32)

    def polygon(self, shape: Shape) -> Field:
        """Distances vary smoothly, so they are measured on a coarse grid and stretched."""
        shrink = min(1.0, _POLYGON_SAMPLES / (self.size[0] * self.size[1]) ** 0.5)
        coarse = max(1, round(self.size[0] * shrink)), max(1, round(self.size[1] * shrink))
        distance = _polygon(points(shape).tobytes(), self.box, coarse)
        return distance if coarse == self.size else resized(distance, self.size)

    def clouds(self, seed: int = 0) -> Field:
        """Mottling, mostly between -1 and 1."""
        return resized(_clouds(seed % 8), self.size)

    def fill(
        self,
        shape: Field,
        paint: Paint,
        *,
        bevel: float = 0,
        gloss: float = 0.6,
        blur: float = 0,
        opacity: float | Field = 1.0,
    ) -> None:
        """Paint a shape. Its edge slopes for the width `bevel`, down if `gloss` is negative."""
        checkpoint()
        soft = max(self.pixel, blur)
        covered = shape < soft / 2 + self.pixel
        rows, columns = np.flatnonzero(covered.any(1)), np.flatnonzero(covered.any(0))
        if not len(rows):
            return
        area = ..., slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
        distance = shape[area]
        alpha = np.clip(0.5 - distance * (1 / soft), 0, 1)
        if blur:
            alpha *= alpha * (3 - 2 * alpha)
        alpha *= opacity if np.isscalar(opacity) else np.broadcast_to(opacity, shape.shape)[area]
        color = np.broadcast_to(rgb(paint), (3, *shape.shape))[area]
        if bevel and min(distance.shape) > 1:
            down, across = np.gradient(np.maximum(distance, -bevel))
            light = (across * _LIGHT[0] + down * _LIGHT[1]) * (-gloss / self.pixel)
            shine = np.maximum(light, 0)
            color = color * (1 + 0.25 * shine + 0.85 * np.minimum(light, 0)) + 0.6 * shine * shine
            np.clip(color, 0, 1, out=color)
        planes = self._planes[area]
        planes *= 1 - alpha
        planes[:3] += color * alpha
        planes[3] += alpha

    def shadow(self, shape: Field, blur: float, drop: float = 0, opacity: float = 0.6) -> None:
        """Darken round a shape, `drop` lower than it."""
        if rows := min(round(drop / self.pixel), len(shape) - 1):
            shape = np.concatenate([shape[:1].repeat(rows, 0) + drop, shape[:-rows]])
        self.fill(shape, "#06030a", blur=blur, opacity=opacity)

    def glow(self, amount: Field, paint: Paint) -> None:
        """Add light to what is already painted."""
        colors, alpha = self._planes[:3], self._planes[3]
        colors += (alpha - colors) * (rgb(paint) * np.clip(amount, 0, 1))

    def erase(self, shape: Field) -> None:
        self._planes *= np.clip(0.5 + shape * (1 / self.pixel), 0, 1)

    def image(self) -> Image.Image:
        """The picture, in straight-alpha RGBA."""
        levels = np.clip(self._planes * 255 + 0.5, 0, 255).astype(np.uint8)
        return Image.merge("RGBa", [Image.fromarray(plane) for plane in levels]).convert("RGBA")


def _grid(box: Box, size: tuple[int, int]) -> tuple[Field, Field]:
    left, top, width, height = box
    x = left + (np.arange(size[0]) + 0.5) * (width / size[0])
    y = top + (np.arange(size[1]) + 0.5) * (height / size[1])
    return x.astype(np.float32)[None, :], y.astype(np.float32)[:, None]


@lru_cache(maxsize=128)
def _polygon(corners: bytes, box: Box, size: tuple[int, int]) -> Field:
    start = np.frombuffer(corners, np.complex128).astype(np.complex64)[:, None, None]
    edge = np.roll(start, -1, 0) - start
    grid_x, grid_y = _grid(box, size)
    nearest = np.full(size[::-1], np.inf, np.float32)
    inside = np.zeros(size[::-1], bool)
    batch = max(1, 32_768 // nearest.size)  # as many edges at once as stay in the CPU's cache
    for first in range(0, len(start), batch):
        checkpoint()
        at, along = start[first : first + batch], edge[first : first + batch]
        x, y, dx, dy = grid_x - at.real, grid_y - at.imag, along.real, along.imag
        length = dx * dx + dy * dy + 1e-12
        share = np.clip(x * (dx / length) + y * (dy / length), 0, 1)
        np.minimum(nearest, ((x - dx * share) ** 2 + (y - dy * share) ** 2).min(0), out=nearest)
        # Both ends come from the corners themselves, so that neighbouring edges agree on a row.
        ends = np.roll(start, -1, 0)[first : first + batch].imag
        spans = (grid_y >= at.imag) != (grid_y >= ends)
        crossing = np.where(spans, y * dx / np.where(dy == 0, 1, dy), -np.inf)
        inside ^= np.logical_xor.reduce(x < crossing, 0)
    return np.asarray(np.sqrt(nearest) * np.where(inside, -1, 1), np.float32)
