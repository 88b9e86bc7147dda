"""What the UI renderer can draw. Lengths are in canvas pixels, and angles in degrees clockwise."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.art.text.text_layout import TextLayout

Color = Sequence[float]
"""Red, green, blue and perhaps alpha, from 0 to 255."""

CLEAR = (0, 0, 0, 0)
BLACK = (0, 0, 0)
WHITE = (255, 255, 255)


def mix(one: Color, other: Color, share: float) -> tuple[float, ...]:
    """`share` of the way between two colours, with alpha."""
    pairs = zip((*one, 255)[:4], (*other, 255)[:4], strict=True)
    return tuple(a + (b - a) * share for a, b in pairs)


class RoundedRect(NamedTuple):
    """A rounded rectangle about its centre."""

    x: float
    y: float
    width: float
    height: float
    fill: Color = CLEAR
    edge: Color = CLEAR
    radius: float = 12
    border: float = 1
    opacity: float = 1
    angle: float = 0
    shading: float = 0
    """How much lighter the fill is at the top, and darker at the bottom, as a fraction."""
    halo: float = 0
    """If more than 0, all that is drawn is a glow of the fill's colour, this wide, round it."""
    shine: float = 0
    """The same as `shading`, for the edge."""
    cut: float = 0
    """How much of each side is cut off at each corner, at 45 degrees."""
    inlay: float = 0
    """How far in a faint line of the edge's colour runs; or a dark one, if this is negative."""
    core: Color = CLEAR
    """Fills the inside of a `halo`, which is cheaper than a box of its own."""


class Arc(NamedTuple):
    """Part of a ring, with round ends, from `start` (0 is the top) through `sweep` degrees."""

    x: float
    y: float
    radius: float
    """To the middle of the line."""
    thickness: float
    color: Color
    start: float = 0
    sweep: float = 360
    opacity: float = 1


class Triangle(NamedTuple):
    """An arrowhead with its tip at (x, y). At an angle of 0 it points up."""

    x: float
    y: float
    width: float
    length: float
    fill: Color
    edge: Color = CLEAR
    border: float = 1
    angle: float = 0
    opacity: float = 1


class TextRun(NamedTuple):
    """Plain or rich text, without its icons. Its lines align on `x`."""

    layout: TextLayout
    x: float
    y: float
    color: Color
    opacity: float = 1
    down: float = 0.5
    """How far down the text `y` lies: 0 is its top, and 1 its bottom."""
    outline: float = 0
    """If more than 0, all that is drawn is an outline this wide, to go under the same text."""
    one_color: bool = False
    """Whether coloured words take `color` too, as a shadow's do."""


class Icon(NamedTuple):
    """A picture about its centre."""

    key: Hashable
    """Equal for equal pictures, which are painted once for each size."""
    paint: Callable[[tuple[int, int]], Image]
    """Gives the picture as RGBA, at a size in pixels."""
    x: float
    y: float
    width: float
    height: float
    tint: Color = WHITE
    opacity: float = 1
    pixels: tuple[int, int] | None = None
    """Its own size, if it has one. It is then painted at few sizes, and may be large."""
    border: Sequence[float] | None = None
    """The left, right, bottom and top that do not stretch, in its own `pixels`."""
    border_scale: float = 1
    """Canvas pixels to one of the border's."""


Primitive = RoundedRect | Arc | Triangle | TextRun | Icon


class Placement(NamedTuple):
    """Where a group of primitives is drawn: on the canvas, or on a card."""

    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    opacity: float = 1
    card_row: int = 0
    """The store's row of the card that the rest is measured from, or 0 for the canvas."""
    side: int = 0
    """It shows only on the card's face if 1, only on its back if -1, and on both if 0."""
    upright: bool = False
    """Whether it stays upright as the card turns."""
    shift: tuple[float, float] = (0.0, 0.0)
    """Moves the primitives before they are turned and scaled."""
