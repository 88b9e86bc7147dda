"""A curved arrow, as primitives."""

from __future__ import annotations

import math

import numpy as np

from cardfx.render.ui.primitives import BLACK, Color, Primitive, RoundedRect, Triangle, mix

_HEAD_LENGTH, _HEAD_WIDTH = 34.0, 40.0
_DASH, _GAP = 22.0, 6.0
_THINNEST, _THICKEST = 7.0, 15.0
_MOST_DASHES = 100
_ALONG = np.linspace(0.0, 1.0, 33)


def curved_arrow(
    start: tuple[float, float], end: tuple[float, float], color: Color, arc: float
) -> list[Primitive]:
    """Dashes that thicken toward a head at `end`. The middle bows upward by `arc` pixels."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    span = math.hypot(dx, dy)
    if span < 1:
        return []
    # Bowing up the canvas, not to one side, has no jump as the end swings past the vertical.
    rise = min(max(arc, -span / 3), span / 3)
    xs = start[0] + dx * _ALONG
    ys = start[1] + dy * _ALONG + 4 * rise * _ALONG * (1 - _ALONG)
    lengths = np.concatenate(([0.0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()))
    total = float(lengths[-1])

    def point(length: float) -> tuple[float, float]:
        return float(np.interp(length, lengths, xs)), float(np.interp(length, lengths, ys))

    def heading(tail: tuple[float, float], tip: tuple[float, float]) -> float:
        return math.degrees(math.atan2(tip[0] - tail[0], tip[1] - tail[1]))

    edge = mix(color, (*BLACK, (*color, 255)[3]), 0.7)
    size = min(1.0, total / _HEAD_LENGTH)
    neck = total - _HEAD_LENGTH * size
    step = max(_DASH + _GAP, neck / _MOST_DASHES)
    arrow: list[Primitive] = []
    # Counted back from the head, so that dashes come and go at the faint end.
    for front in np.arange(neck - _GAP / 2, 4, -step).tolist():
        back = max(front - step + _GAP, 0.0)
        thickness = _THINNEST + (_THICKEST - _THINNEST) * front / neck
        x, y = point((back + front) / 2)
        dash = RoundedRect(x, y, thickness, front - back, color, edge, 0.4 * thickness, 1.5)
        angle = heading(point(back), point(front))
        arrow.append(dash._replace(angle=angle, opacity=min(1.0, front / 60)))
    width, length = _HEAD_WIDTH * size, _HEAD_LENGTH * size
    arrow.append(Triangle(*end, width, length, color, edge, 1.5, heading(point(neck), end)))
    return arrow
