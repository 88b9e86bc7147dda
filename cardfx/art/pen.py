"""An antialiased vector pen over Pillow, which draws only hard-edged shapes.

It paints ink numbers on an enlarged one-byte canvas, the cheapest kind to fill and clip, and
looks the colours up once, as the canvas is reduced.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from numbers import Integral

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from cardfx.art.builtin.inks import BLACK, FOILS, PAPER, Ink
from cardfx.art.geometry import Points, Shape, arc, brushed, normals, points, spaced
from cardfx.art.time_slicing import checkpoint

# Cards are designed on this grid, with y down.
WIDTH, HEIGHT = 250, 350
CENTRE = complex(WIDTH / 2, HEIGHT / 2)

Size = tuple[int, int]


def pixel_size(what: str, size: object, longest: int) -> Size:
    """The size at which `what` is to be painted, or a ValueError."""
    sides = list(size) if isinstance(size, Iterable) else []
    if len(sides) != 2 or not all(isinstance(n, Integral) and 0 < int(n) <= longest for n in sides):
        raise ValueError(
            f"cannot paint {what} of size {size!r}; give a width and a height in whole pixels, "
            f"from 1 to {longest}"
        )
    return int(sides[0]), int(sides[1])


class Pen:
    """Paints the top `part` of a card of `size` pixels, in the units of the design grid."""

    def __init__(self, size: Size, part: float = 1.0) -> None:
        self.size = size
        self._zoom = min(12, max(3 if size[0] <= 900 else 2, round(1100 / size[0])))
        rows = min(size[1], math.ceil(size[1] * part))
        self._canvas = Image.new("L", (size[0] * self._zoom, rows * self._zoom))
        self._draw = ImageDraw.Draw(self._canvas)
        self._inks = {PAPER: 0}
        # Where the grid's x axis, y axis and origin fall on the canvas.
        self._across = complex(size[0] * self._zoom / WIDTH)
        self._down = 1j * size[1] * self._zoom / HEIGHT
        self._origin = 0j

    def _number(self, ink: Ink) -> int:
        return self._inks.setdefault(ink, len(self._inks))

    def _place(self, shape: Shape) -> Points:
        checkpoint()
        line = points(shape)
        # Unless the grid is stretched or mirrored, one product will do.
        if self._down == 1j * self._across:
            return line * self._across + self._origin
        return np.asarray(line.real * self._across + line.imag * self._down + self._origin)

    def _stroke(self, flat: list[float], ink: Ink, width: float) -> None:
        pixels = width * abs(self._down)
        self._draw.line(flat, self._number(ink), max(1, round(pixels)))

    @contextmanager
    def at(
        self, origin: complex = 0, scale: float = 1, turn: float = 0, *, wide: float = 1
    ) -> Iterator[None]:
        """Move the grid: `turn` is in degrees clockwise, and a negative `wide` mirrors it."""
        saved = across, down, _ = self._across, self._down, self._origin
        spin = cmath.rect(scale, math.radians(turn))
        self._origin += origin.real * across + origin.imag * down
        self._across = (spin.real * across + spin.imag * down) * wide
        self._down = spin.real * down - spin.imag * across
        try:
            yield
        finally:
            self._across, self._down, self._origin = saved

    def both_sides(self) -> Iterator[int]:
        """Run a loop's body as it is written, then mirrored in x = 0."""
        for side in (1, -1):
            with self.at(wide=side):
                yield side

    @contextmanager
    def inside(
        self, shape: Shape, ink: Ink | None = None, edge: Ink | None = None, width: float = 0.8
    ) -> Iterator[None]:
        """Clip to a shape, which is filled with `ink` first and outlined with `edge` last."""
        placed = self._place(shape)
        left, top = math.floor(placed.real.min()), math.floor(placed.imag.min())
        box = (left, top, int(placed.real.max()) + 2, int(placed.imag.max()) + 2)
        saved = canvas, _, _ = self._canvas, self._draw, self._origin
        size = (box[2] - left, box[3] - top)
        layer = canvas.crop(box) if ink is None else Image.new("L", size, self._number(ink))
        self._canvas, self._draw = layer, ImageDraw.Draw(layer)
        self._origin -= complex(left, top)
        try:
            yield
        finally:
            self._canvas, self._draw, self._origin = saved
        mask = Image.new("1", size)
        ImageDraw.Draw(mask).polygon(_flat(placed - complex(left, top)), 1)
        canvas.paste(layer, box, mask)
        if edge is not None:
            flat = _flat(placed)
            self._stroke(flat + flat[:2], edge, width)

    def fill(self, shape: Shape, ink: Ink, edge: Ink | None = None, width: float = 0.8) -> None:
        """Fill a shape, and outline it with `edge`."""
        flat = _flat(self._place(shape))
        self._draw.polygon(flat, self._number(ink))
        if edge is not None:
            self._stroke(flat + flat[:2], edge, width)

    def line(self, shape: Shape, ink: Ink = BLACK, width: float = 0.8) -> None:
        """Rule a line of even width."""
        self._stroke(_flat(self._place(shape)), ink, width)

    def band(self, shape: Shape, width: float, ink: Ink) -> None:
        """Rule a broad line, whose corners are mitred. It must not cross itself."""
        line = points(shape)
        side = normals(line) * (width / 2)
        self.fill(np.concatenate([line + side, (line - side)[::-1]]), ink)

    def brush(self, shape: Shape, ink: Ink = BLACK, width: float = 1.2) -> None:
        """Draw a stroke that tapers at both ends."""
        self.fill(brushed(shape, width), ink)

    def dot(self, centre: complex, radius: float, ink: Ink, edge: Ink | None = None) -> None:
        """Fill a circle."""
        if radius > 5:
            self.fill(arc(centre, radius), ink, edge)
            return
        at = centre.real * self._across + centre.imag * self._down + self._origin
        rings = [(radius, ink)] if edge is None else [(radius + 0.3, edge), (radius - 0.3, ink)]
        for reach, ring in rings:
            r = max(0.0, reach * abs(self._down) - 0.4)
            box = (at.real - r, at.imag - r, at.real + r, at.imag + r)
            self._draw.ellipse(box, self._number(ring))

    def beads(
        self, shape: Shape, count: int, radius: float, ink: Ink, edge: Ink | None = None
    ) -> None:
        """String dots evenly along a line."""
        for centre in spaced(shape, count).tolist():
            self.dot(centre, radius, ink, edge)

    def image(self, stock: Image.Image | None = None) -> Image.Image:
        """The RGB card: the box round all that was painted, on bare paper or a copy of `stock`."""
        card = Image.new("RGB", self.size, PAPER) if stock is None else stock.copy()
        zoom = self._zoom
        left, top, right, bottom = self._canvas.getbbox() or (0, 0, 1, 1)
        box = (left // zoom, top // zoom, -(-right // zoom), -(-bottom // zoom))
        canvas = self._canvas.crop((box[0] * zoom, box[1] * zoom, box[2] * zoom, box[3] * zoom))
        is_foil = bytes(255 * (ink in FOILS) for ink in self._inks).ljust(256, b"\0")
        foil = canvas.point(list(is_foil)).reduce(zoom)
        checkpoint()
        canvas.putpalette([channel for ink in self._inks for channel in ink])
        painted = canvas.convert("RGB").reduce(zoom)
        checkpoint()
        painted.paste(ImageChops.add(painted, _sheen(self.size).crop(box), offset=-32), mask=foil)
        card.paste(painted, box)
        return card

    def double_headed(self, slope: float = 0.0) -> Image.Image:
        """The RGB card, its top turned to make its bottom, about a line through the centre."""
        card = self.image()
        card.paste(card.transpose(Image.Transpose.ROTATE_180), mask=_below(self.size, slope))
        return card


def _flat(placed: Points) -> list[float]:
    flat: list[float] = placed.view(np.float64).tolist()
    return flat


@lru_cache(maxsize=4)
def _sheen(size: Size) -> Image.Image:
    """Bands of light across the foil, about a level of 32, the same either way up."""
    y, x = np.ogrid[-1:1:56j, -1:1:40j]
    wave = np.cos(5.2 * (y + 0.75 * x))[..., None]
    bands = Image.fromarray((32 + wave * (17, 21, 24)).astype(np.uint8))
    return bands.resize(size, Image.Resampling.BILINEAR)


@lru_cache(maxsize=8)
def _below(size: Size, slope: float) -> Image.Image:
    x = np.arange(size[0]) - (size[0] - 1) / 2
    y = np.arange(size[1])[:, None] - (size[1] - 1) / 2
    # The nudge shares a middle row between the two halves.
    return Image.fromarray(y / size[1] * HEIGHT > (slope + 1e-6) * x / size[0] * WIDTH)
