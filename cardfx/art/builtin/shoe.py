"""The dealing shoe: a lacquered box of cards behind a glass plate with a finger notch."""

from __future__ import annotations

import math
from numbers import Real

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from cardfx.art.builtin.inks import GOLD, IVORY, OLD_GOLD, PALE_GOLD, Ink, darker, lighter, mix
from cardfx.art.geometry import Points, Shape, chain, points
from cardfx.art.theme import Theme
from cardfx.art.time_slicing import checkpoint

__all__ = ["SHOE_SIZE", "paint_shoe"]

SHOE_SIZE = (360, 312)
"""The size of both of the shoe's images, in canvas pixels."""

# The shoe is built round the card that waits in it. In canvas pixels from the shoe's centre, y up:
_CARD = -63 - 30j  # that card's centre,
_ACROSS = 50.4 - 30.3j  # from there to its near end,
_UP = 10.4 + 41.1j  # from there to its top edge,
_BACK = 86 + 28j  # and from the front of the shoe to its back.

# The inner and outer faces of the side walls, in half lengths of a card.
_WALL, _RIM = 1.07, 1.17
_LACQUER: Ink = (34, 27, 32)


def _at(across: float, up: float, back: float = 0) -> complex:
    return _CARD + across * _ACROSS + up * _UP + back * _BACK


def _front(shape: Shape, back: float = 0) -> Points:
    """A shape given as (across, up), in a plane parallel to the cards."""
    flat = points(shape)
    return np.asarray(_at(0, 0, back) + flat.real * _ACROSS + flat.imag * _UP)


def _side(shape: Shape, across: float) -> Points:
    """A shape given as (back, up), in a plane parallel to the side walls."""
    flat = points(shape)
    return np.asarray(_at(across, 0) + flat.real * _BACK + flat.imag * _UP)


class _Layer:
    """An enlarged RGBA canvas, on which a shape replaces whatever it covers."""

    def __init__(self, size: tuple[int, int], zoom: int) -> None:
        self._zoom = zoom
        self._canvas = Image.new("RGBa", (size[0] * zoom, size[1] * zoom))
        self._draw = ImageDraw.Draw(self._canvas)
        self._scale = self._canvas.width / SHOE_SIZE[0]

    def _flat(self, shape: Points) -> list[float]:
        checkpoint()
        placed = shape.conj() * self._scale + complex(*self._canvas.size) / 2
        flat: list[float] = placed.view(np.float64).tolist()
        return flat

    def fill(self, shape: Points, ink: Ink, alpha: int = 255) -> None:
        self._draw.polygon(self._flat(shape), (*(c * alpha // 255 for c in ink), alpha))

    def line(self, shape: Points, ink: Ink, width: float = 1) -> None:
        self._draw.line(self._flat(shape), (*ink, 255), max(1, round(width * self._scale)))

    def image(self) -> Image.Image:
        return self._canvas.reduce(self._zoom).convert("RGBA")


def paint_shoe(scale: float, theme: Theme) -> tuple[Image.Image, Image.Image]:
    """Paint the shoe's body and its glass, as RGBA images of `SHOE_SIZE` times `scale` pixels.

    Both are centred on the shoe's position; the next card is drawn between them.
    """
    if not isinstance(scale, Real) or not 0 < scale <= 16:
        raise ValueError(f"cannot paint the shoe at scale {scale!r}; use more than 0, up to 16")
    size = (max(1, round(SHOE_SIZE[0] * scale)), max(1, round(SHOE_SIZE[1] * scale)))
    zoom = min(8, max(2, math.ceil(3 / scale)))
    body, glass = _Layer(size, zoom), _Layer(size, zoom)
    _tray(body)
    _block(body, theme.back_color)
    _near_wall(body, theme.back_color)
    _plate(glass)
    return Image.alpha_composite(_shadow(size), body.image()), glass.image()


def _shadow(size: tuple[int, int]) -> Image.Image:
    small = _Layer((SHOE_SIZE[0] // 3, SHOE_SIZE[1] // 3), 1)
    foot = chain(*(_at(a, -1.2, b) for a, b in ((-1.2, -0.3), (1.2, -0.3), (1.2, 1), (-1.2, 1))))
    small.fill(foot + 8 - 4j, (0, 0, 0), 110)
    small.fill(foot + 3 - 2j, (0, 0, 0), 200)
    alpha = small.image().getchannel("A").filter(ImageFilter.GaussianBlur(1.8))
    shadow = Image.new("RGBA", size)
    shadow.putalpha(alpha.resize(size, Image.Resampling.BILINEAR))
    return shadow


def _slab(
    layer: _Layer, profile: str, far: float, near: float, ink: Ink, gloss: float = 0.25
) -> None:
    """The edge of a wall: its profile swept across the shoe, lit where it faces up."""
    far_line, near_line = _side(profile, far).tolist(), _side(profile, near).tolist()
    for i in range(len(far_line) - 1):
        step = far_line[i + 1] - far_line[i]
        lit = mix(darker(ink, 0.25), lighter(ink, gloss), abs(step.real) / abs(step))
        layer.fill(chain(far_line[i], far_line[i + 1], near_line[i + 1], near_line[i]), lit)


# A side wall, as (back, up): its foot, the post that holds the glass, and the slope behind. The
# slope is steep enough to keep the far wall under the canvas's top, 49 px above the shoe's centre.
_FOOT = "M-0.3 -1.2 L-0.3 -1.08 C-0.16 -1.06 -0.08 -0.9 -0.07 -0.5"
_POST = "M-0.07 -0.5 L-0.05 0.8 Q-0.05 0.98 0.05 0.91"
_EDGE = f"{_FOOT} L-0.05 0.8 Q-0.05 0.98 0.05 0.91 L0.86 0.26 Q1 0.14 1 -0.14"
_PROFILE = f"{_EDGE} L1 -1.2"


def _tray(layer: _Layer) -> None:
    layer.fill(_side(_PROFILE, -_WALL), darker(_LACQUER, 0.2))
    _slab(layer, _EDGE, -_RIM, -_WALL, GOLD)
    layer.fill(_front("M-1.1 -1.1 L1.1 -1.1 1.1 0.02 -1.1 0.02", 0.98), _LACQUER)
    _slab(layer, "M0.94 0.08 L0.99 0.02", -_WALL, _WALL, GOLD)
    for step in range(12):
        ramp = f"M{step * 0.03 - 0.3:.2f} -1.1 L0.1 -1.1"
        _slab(
            layer, ramp, -_WALL, _WALL, mix(_LACQUER, (0, 0, 0), step / 11), gloss=0.2 - step / 60
        )
    layer.fill(_front("M-1.17 -1.2 L1.17 -1.2 1.17 -1.1 -1.17 -1.1", -0.3), OLD_GOLD)
    layer.line(_front("M-1.17 -1.1 L1.17 -1.1", -0.3), PALE_GOLD)


def _block(layer: _Layer, back_color: Ink) -> None:
    """The waiting cards, and the weighted wedge that presses them forward."""
    depth, count = 0.66, 26
    _slab(layer, f"M{depth} 0.45 L0.92 0.06", -1, 1, lighter(_LACQUER, 0.08))
    _slab(layer, f"M{depth} 0.5 L{depth + 0.06} 0.45", -1, 1, GOLD)
    for card in range(count, -1, -1):
        back = depth * card / count
        top = 1 - 0.76 * back + 0.012 * math.sin(card * 2.4)
        edge = _front(f"M-1 -1 L1 -1 1 {top:.3f} -1 {top:.3f}", back)
        cut = card == 19
        layer.fill(edge, (222, 60, 52) if cut else mix(IVORY, (255, 255, 255), card % 3 / 3))
        if card:
            layer.line(edge[1:], mix(IVORY, (90, 70, 60), 0.42), 0.6)
    layer.fill(_front("M-0.93 -0.91 L0.93 -0.91 0.93 0.91 -0.93 0.91"), darker(back_color))


def _near_wall(layer: _Layer, back_color: Ink) -> None:
    _slab(layer, _EDGE, _WALL, _RIM, GOLD)
    layer.fill(_side(_PROFILE, _RIM), _LACQUER)
    panel = _side("M0.06 -0.94 L0.06 0.66 0.82 0.04 Q0.9 -0.03 0.9 -0.2 L0.9 -0.94 Z", _RIM)
    for step in range(10):
        low = step * 0.06 - 0.94
        lit = f"M0.06 {low:.2f} L0.06 0.66 0.82 0.04 Q0.9 -0.03 0.9 -0.2 L0.9 {low:.2f}"
        layer.fill(_side(lit, _RIM), darker(back_color, 0.66 - step * 0.035))
    hub = 0.48 - 0.94j
    tips = (0.06 - 0.56j, 0.06 - 0.06j, 0.06 + 0.66j, 0.3 + 0.46j, 0.48 + 0.32j, 0.64 + 0.19j)
    for tip in (*tips, 0.82 + 0.04j, 0.9 - 0.3j, 0.9 - 0.64j):
        layer.line(_side(chain(hub, tip), _RIM), OLD_GOLD, 0.7)
    layer.fill(_side("M0.34 -0.94 C0.34 -0.5 0.62 -0.5 0.62 -0.94", _RIM), GOLD)
    layer.line(panel, GOLD)
    layer.line(_side("M-0.3 -1.18 L1 -1.18", _RIM), OLD_GOLD, 1.4)


def _plate(layer: _Layer) -> None:
    lower = (
        "M1.1 -0.8 L0.54 -0.8 Q0.4 -0.8 0.4 -0.6 L0.4 -0.1 C0.4 0.7 -0.4 0.7 -0.4 -0.1 "
        "L-0.4 -0.6 Q-0.4 -0.8 -0.54 -0.8 L-1.07 -0.8"
    )
    back = -0.05
    layer.fill(_front(lower + " L-1.07 1 1.1 1", back), (12, 14, 22), 140)
    for gleam, alpha in (
        ("M-1.07 -0.3 L-0.62 1 -0.32 1 -0.94 -0.8 -1.07 -0.8", 150),
        ("M-0.86 -0.8 L-0.24 1 -0.17 1 -0.79 -0.8", 150),
        ("M0.62 -0.8 L1.1 0.62 1.1 0.3 0.73 -0.8", 144),
    ):
        layer.fill(_front(gleam, back), (104, 112, 130), alpha)
    layer.line(_front(lower, back) - 0.8 - 0.8j, darker(OLD_GOLD, 0.6), 2)
    layer.line(_front(lower, back), PALE_GOLD, 1.7)
    layer.fill(_front("M-1.1 0.88 L1.1 0.88 1.1 1.02 -1.1 1.02", back), GOLD)
    _slab(layer, f"M{back} 1 L0 1.01", -1.1, 1.1, PALE_GOLD)
    layer.line(_front("M-1.07 0.88 L1.07 0.88", back), darker(OLD_GOLD, 0.3), 0.8)
    # The near post is in front of a sliding card, so it belongs to this layer too.
    _slab(layer, _POST, _WALL, _RIM, GOLD)
