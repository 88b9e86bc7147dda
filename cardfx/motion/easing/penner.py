"""Robert Penner's families of curves, each as its "in" form on a float or an array."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from cardfx.common.arrays import Numbers

Shape: TypeAlias = Callable[[Numbers], Numbers]


def _quart(t: Numbers) -> Numbers:
    square = t * t
    return square * square


def back(overshoot: float = 1.70158) -> Shape:
    return lambda t: t * t * ((overshoot + 1.0) * t - overshoot)


def elastic(amplitude: float = 1.0, period: float = 0.3) -> Shape:
    if period <= 0 or amplitude <= 0:
        raise ValueError("its amplitude and period must be more than 0")
    period /= min(amplitude, 1.0)
    amplitude = max(amplitude, 1.0)
    shift = math.asin(1.0 / amplitude)
    return lambda t: (
        (-amplitude * np.exp2(10.0 * (t - 1.0)) * np.sin((1.0 - t) * math.tau / period - shift))
        * (t > 0.0)
    )


def _bounce(t: Numbers) -> Numbers:
    # Four parabolas, of which the highest is the curve.
    u = (1.0 - t) * 2.75
    return np.maximum(
        np.maximum(1.0 - u * u, 0.25 - (u - 1.5) ** 2),
        np.maximum(0.0625 - (u - 2.25) ** 2, 0.015625 - (u - 2.625) ** 2),
    )


FAMILIES: dict[str, Shape] = {
    "sine": lambda t: 1.0 - np.sin((1.0 - t) * (math.pi / 2)),
    "quad": lambda t: t * t,
    "cubic": lambda t: t * t * t,
    "quart": _quart,
    "quint": lambda t: _quart(t) * t,
    "expo": lambda t: np.exp2(10.0 * (t - 1.0)) * (t > 0.0),
    "circ": lambda t: 1.0 - np.sqrt(1.0 - t * t),
    "back": back(),
    "elastic": elastic(),
    "bounce": _bounce,
}


def remaining(ease_in: Shape, way: str) -> Shape:
    """The share of the travel still to go, for ``"in"``, ``"out"`` or ``"inOut"``."""
    if way == "in":
        return lambda t: 1.0 - ease_in(t)
    if way == "out":
        return lambda t: ease_in(1.0 - t)

    if ease_in is FAMILIES["sine"]:  # a third of the work, for the curve of every hop and pulse
        return lambda t: 0.5 + 0.5 * np.cos(t * math.pi)

    def both(t: Numbers) -> Numbers:
        side = 0.5 - t
        return 0.5 + np.sign(side) * (0.5 - 0.5 * ease_in(1.0 - 2.0 * abs(side)))

    return both
