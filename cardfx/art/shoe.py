"""The dealing shoe: a lacquered box of cards behind a glass plate with a finger notch."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from cardfx.art.curves import Points, Shape, chain, points
from cardfx.art.inks import GOLD, IVORY, OLD_GOLD, PALE_GOLD, Ink, darker, lighter, mix
from cardfx.art.theme import Theme

__all__ = ["SHOE_SIZE", "paint_shoe"]

SHOE_SIZE = (360, 280)
"""The size of both of the shoe's images, in canvas pixels."""

# The shoe is built round the card that waits in it. In canvas pixels from the shoe's centre, y up:
_CARD = -63 - 30j  # that card's centre,
_ACROSS = 50.4 - 30.3j  # from there to its near end,
_UP = 10.4 + 41.1j  # from there to its top edge,
_BACK = 88 + 40j  # and from the front of the shoe to its back.

_WALL, _RIM, _FLOOR = 1.07, 1.2, -1.06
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
    if not 0 < scale <= 16:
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
    small.fill(foot + 13 - 3j, (0, 0, 0), 110)
    small.fill(foot + 3 - 2j, (0, 0, 0), 200)
    alpha = small.image().getchannel("A").filter(ImageFilter.GaussianBlur(1.8))
    shadow = Image.new("RGBA", size)
    shadow.putalpha(alpha.resize(size, Image.Resampling.BILINEAR))
    return shadow


def _slab(layer: _Layer, profile: str, far: float, near: float, ink: Ink) -> None:
    """The edge of a wall: its profile swept across the shoe, lit where it faces up."""
    far_line, near_line = _side(profile, far).tolist(), _side(profile, near).tolist()
    for i in range(len(far_line) - 1):
        step = far_line[i + 1] - far_line[i]
        lit = mix(darker(ink, 0.25), lighter(ink, 0.25), abs(step.real) / abs(step))
        layer.fill(chain(far_line[i], far_line[i + 1], near_line[i + 1], near_line[i]), lit)


_PROFILE = (
    "M-0.3 -1.2 L-0.3 -1.08 C-0.16 -1.06 -0.08 -0.9 -0.07 -0.5 L-0.05 0.86 Q-0.05 1.08 0.06 1.06 "
    "L0.86 0.5 Q1 0.4 1 0.1 L1 -1.2"
)


def _tray(layer: _Layer) -> None:
    layer.fill(_side(_PROFILE, -_WALL), darker(_LACQUER, 0.2))
    _slab(layer, _PROFILE.rpartition("Q")[0] + "Q1 0.4 1 0.1", -_RIM, -_WALL, GOLD)
    layer.fill(_front("M-1.1 -1.1 L1.1 -1.1 1.1 0.3 -1.1 0.3", 0.98), _LACQUER)
    _slab(layer, "M0.94 0.34 L0.99 0.26", -_WALL, _WALL, GOLD)
    for step in range(8):
        back = -0.3 + step * 0.04
        lip = chain(*(_at(a, _FLOOR - 0.04, b) for a, b in _strip(back, 0.1)))
        layer.fill(lip, mix(lighter(_LACQUER, 0.2), _LACQUER, step / 7))
    layer.fill(_front("M-1.2 -1.2 L1.2 -1.2 1.2 -1.1 -1.2 -1.1", -0.3), OLD_GOLD)
    layer.line(_front("M-1.2 -1.1 L1.2 -1.1", -0.3), PALE_GOLD)


def _strip(start: float, end: float) -> list[tuple[float, float]]:
    return [(-_WALL, start), (_WALL, start), (_WALL, end), (-_WALL, end)]


def _block(layer: _Layer, back_color: Ink) -> None:
    """The waiting cards, and the weighted wedge that presses them forward."""
    depth, count = 0.66, 26
    _slab(layer, f"M{depth} 0.56 L0.92 0.1", -1, 1, lighter(_LACQUER, 0.08))
    _slab(layer, f"M{depth} 0.6 L{depth + 0.06} 0.56", -1, 1, GOLD)
    for card in range(count, -1, -1):
        back = depth * card / count
        top = 1 - 0.68 * back + 0.012 * math.sin(card * 2.4)
        edge = _front(f"M-1 -1 L1 -1 1 {top:.3f} -1 {top:.3f}", back)
        cut = card == 19
        layer.fill(edge, (222, 60, 52) if cut else mix(IVORY, (255, 255, 255), card % 3 / 3))
        if card:
            layer.line(edge[1:], mix(IVORY, (90, 70, 60), 0.42), 0.6)
    layer.fill(_front("M-0.93 -0.91 L0.93 -0.91 0.93 0.91 -0.93 0.91"), darker(back_color))


def _near_wall(layer: _Layer, back_color: Ink) -> None:
    _slab(layer, _PROFILE.rpartition("Q")[0] + "Q1 0.4 1 0.1", _WALL, _RIM, GOLD)
    layer.fill(_side(_PROFILE, _RIM), _LACQUER)
    panel = _side("M0.06 -0.94 L0.06 0.8 0.82 0.27 Q0.9 0.2 0.9 0 L0.9 -0.94 Z", _RIM)
    layer.fill(panel, darker(back_color, 0.35))
    hub = 0.48 - 0.94j
    tips = (0.06 - 0.5j, 0.06 + 0.05j, 0.06 + 0.8j, 0.29 + 0.64j, 0.48 + 0.5j, 0.65 + 0.39j)
    for tip in (*tips, 0.82 + 0.27j, 0.9 - 0.15j, 0.9 - 0.58j):
        layer.line(_side(chain(hub, tip), _RIM), OLD_GOLD, 0.7)
    layer.fill(_side("M0.34 -0.94 C0.34 -0.5 0.62 -0.5 0.62 -0.94", _RIM), GOLD)
    layer.line(panel, GOLD)
    layer.line(_side("M-0.3 -1.18 L1 -1.18", _RIM), OLD_GOLD, 1.4)


def _plate(layer: _Layer) -> None:
    notch = "L0.5 -0.84 Q0.38 -0.84 0.38 -0.66 L0.38 -0.2 C0.38 0.46 -0.38 0.46 -0.38 -0.2 "
    lower = f"M1.1 -0.84 {notch} L-0.38 -0.66 Q-0.38 -0.84 -0.5 -0.84 L-1.1 -0.84"
    back = -0.04
    layer.fill(_front(lower + " L-1.1 1.04 1.1 1.04", back), (16, 20, 28), 120)
    for gleam, alpha in (
        ("M-1.1 -0.3 L-0.5 1.04 -0.16 1.04 -0.98 -0.84 -1.1 -0.84", 110),
        ("M-0.9 -0.84 L-0.08 1.04 0 1.04 -0.82 -0.84", 110),
    ):
        layer.fill(_front(gleam, back), (150, 160, 176), alpha)
    layer.line(_front(lower, back), PALE_GOLD, 1.5)
    layer.fill(_front("M-1.14 0.9 L1.14 0.9 1.14 1.04 -1.14 1.04", back), GOLD)
    _slab(layer, f"M{back} 1.04 L0.01 1.07", -1.14, 1.14, PALE_GOLD)
    _slab(layer, "M-0.07 -0.84 L-0.05 0.9", _WALL, _RIM, GOLD)
