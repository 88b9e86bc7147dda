"""`AimArrow`: the arrow from an aimed card to the pointer, and the brackets round its target."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from cardfx.render.ui.primitives import (
    BLACK,
    CLEAR,
    WHITE,
    Color,
    Primitive,
    RoundedRect,
    Triangle,
    mix,
)
from cardfx.ui.fade import Fade
from cardfx.views.popups.placement import middle
from cardfx.views.popups.tooltip import POPUP_Z
from cardfx.views.shapes import Shapes
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.pose import Bounds
    from cardfx.ui.hud import Hud

_ON_TARGET = (255, 72, 48)
_HEAD_LENGTH, _HEAD_WIDTH = 62.0, 50.0
_STEP, _FLOW = 27.0, 46.0  # from one chevron to the next; and how far they travel in a second
_SNAP = 0.28  # seconds in which the tip reaches a new target
_ALONG = np.linspace(0.0, 1.0, 49)
_WEIGHTS = np.stack([math.comb(3, k) * _ALONG**k * (1 - _ALONG) ** (3 - k) for k in range(4)], 1)


class AimArrow:
    """Works in the ``"window"`` layer. Points are complex numbers, x + iy."""

    def __init__(self, hud: Hud) -> None:
        self._hud, touch = hud, world_impl(hud.world).touch
        self.tip = 0j
        self._shapes: Shapes | None = None
        self._heat, self._lag = Fade(hud.world, touch), Fade(hud.world, touch)
        self._offset = 0j
        """From the tip's goal to where it was when that last jumped."""
        self._target: object = None
        self._box: Bounds | None = None

    def hide(self) -> None:
        if self._shapes is not None:
            self._shapes.remove()
            self._shapes = None
            self._heat.jump(0.0)

    def update(self, card: Bounds, tip: complex, target: tuple[object, Bounds] | None) -> None:
        """`target` is what the tip has snapped to, and its box."""
        world, start, aimed_at = self._hud.world, complex(*middle(card)), target and target[0]
        if self._shapes is None or aimed_at is not self._target:
            self._offset = (self.tip if self._shapes else start) - tip
            self._lag.jump(float(not world.reduced_motion))
            self._lag.to(0.0, _SNAP, "expo.out")
            self._heat.jump(0.5 * self._heat.value)
            self._heat.to(float(target is not None), 0.1)
        self._shapes = self._shapes or Shapes(self._hud, x=0, y=0, z=POPUP_Z, layer="window")
        self._target, self.tip = aimed_at, tip + self._offset * self._lag.value
        self._box, heat = target[1] if target else self._box, self._heat.value
        time = 0.0 if world.reduced_motion else world_impl(world).clock.unscaled.now
        shapes = _arrow(
            card, self.tip, mix(mix(self._hud.theme.accent, WHITE, 0.2), _ON_TARGET, heat), time
        )
        if heat and self._box:
            spread = 9 + 2.5 * math.sin(7 * time) + 22 * (1 - heat)
            shapes[:0] = [each._replace(opacity=heat) for each in _brackets(self._box, spread)]
        self._shapes.shapes = shapes


def _arrow(card: Bounds, end: complex, color: Color, time: float) -> list[Primitive]:
    """Chevrons that grow toward the head, on a curve that rises from the card and comes over."""
    start = complex(*middle(card))
    start += 1j * min(max((end - start).imag, -card.height / 2), card.height / 2)
    span = end - start
    lift = 0.3j * min(abs(span.real), 520.0)
    first, second = (
        start + 0.5j * span.imag + 0.7 * lift,
        start + 0.45 * span.real + 0.8j * span.imag,
    )
    curve = _WEIGHTS @ np.array([start, first, second + lift, end])
    lengths = np.concatenate(([0.0], abs(np.diff(curve)).cumsum()))
    if (total := float(lengths[-1])) < 8:
        return []
    size = min(total / (1.5 * _HEAD_LENGTH), 1.0)
    neck = total - _HEAD_LENGTH * size
    step = max(_STEP, neck / 80)
    # They begin at the card's edge, and so never cover its title.
    inside = (abs(curve.real - start.real) < card.width / 2) & (card.bottom < curve.imag)
    edge = float(lengths[inside & (curve.imag < card.top)].max(initial=0.0)) + 6
    places = np.arange(neck + 6 - step + time * _FLOW % step, edge, -step)[::-1]
    points = np.interp(places, lengths, curve)
    ways = np.interp(places + 4, lengths, curve) - np.interp(places - 4, lengths, curve)
    dark = mix(color, BLACK, 0.82)
    glows, rest = list[Primitive](), list[Primitive]()
    for place, point, way in zip(places.tolist(), points.tolist(), ways.tolist(), strict=True):
        share, grown = place / neck, min((place - edge) / 24, 1.0)
        reach = (13 + 13 * share) * grown * min((neck + 6 - place) / step + 0.5, 1.0)
        fill = mix(mix(color, BLACK, 0.14), mix(color, WHITE, 0.25), share)
        glows.append(_glow(point, reach, color, 0.3 * grown))
        rest += _chevron(point, way / (abs(way) or 1), reach, fill, dark)
    way = end - complex(np.interp(neck, lengths, curve))
    way /= abs(way) or 1
    width, length, angle = _HEAD_WIDTH * size, _HEAD_LENGTH * size, _heading(way)
    inner = end - way * 0.27 * length
    return [
        *glows,
        _glow(end - way * 0.62 * length, 0.6 * width, color, 0.55),
        *rest,
        Triangle(end.real, end.imag, width, length, color, dark, 2.5, angle),
        Triangle(
            inner.real, inner.imag, 0.52 * width, 0.56 * length, (*WHITE, 110), CLEAR, 0, angle
        ),
    ]


def _chevron(
    point: complex, way: complex, reach: float, fill: Color, edge: Color
) -> list[Primitive]:
    thickness = 0.46 * reach
    return _corner(
        point + 0.3 * reach * way,
        way * complex(-0.62, 0.78),
        way * complex(-0.62, -0.78),
        reach,
        thickness,
        fill,
        edge,
    )


def _brackets(box: Bounds, spread: float) -> list[Primitive]:
    centre, reach = complex(*middle(box)), min(0.2 * min(box.width, box.height) + 4, 34.0)
    dark, brackets = mix(_ON_TARGET, BLACK, 0.82), list[Primitive]()
    for x, y in product((-1, 1), repeat=2):
        corner = centre + complex(x * (box.width / 2 + spread), y * (box.height / 2 + spread))
        brackets += _corner(corner, -x, -1j * y, reach, 5.5, mix(_ON_TARGET, WHITE, 0.15), dark)
    return brackets


def _corner(
    point: complex,
    one: complex,
    other: complex,
    reach: float,
    thickness: float,
    fill: Color,
    edge: Color,
) -> list[Primitive]:
    """Two strokes from a point, in two directions, with one outline round both."""
    strokes: list[Primitive] = []
    for (ink, width), way in product(((edge, thickness + 4), (fill, thickness)), (one, other)):
        at, length = point + way * (reach - thickness / 2) / 2, reach - thickness / 2 + width
        stroke = RoundedRect(at.real, at.imag, width, length, ink, CLEAR, width / 2, 0)
        strokes.append(stroke._replace(angle=_heading(way)))
    return strokes


def _glow(point: complex, size: float, color: Color, opacity: float) -> Primitive:
    return RoundedRect(
        point.real, point.imag, size, size, color, CLEAR, size / 2, 0, opacity, halo=26
    )


def _heading(way: complex) -> float:
    return math.degrees(math.atan2(way.real, way.imag))
