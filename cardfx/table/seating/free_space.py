"""`FreeSpace`: finds room for small things, such as a bet, between those already placed."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.table.seating.plan import Point

_STEPS = np.arange(-20, 21) * 7.0
_SHIFTS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_DISTANCES = np.hypot(*_SHIFTS.T)
_OVERLAP_COST = 50.0  # pixels of detour that are worth one pixel less of overlap


class FreeSpace:
    """Upright boxes that are taken. `scale` is the size of its search, and of its gaps."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._taken: Floats = np.zeros((0, 4))

    def take(self, x: float, y: float, width: float, height: float) -> None:
        """Keep a box, given by its centre."""
        self._taken = np.vstack([self._taken, (x, y, width, height)])

    def take_near(self, wanted: Point, size: Point, overhang: Callable[[Floats], Floats]) -> Point:
        """Take the free box nearest to a point, or else the least crowded, and give its centre.

        `overhang` says how far out of bounds the box would be at each of some points.
        """
        points = np.add(wanted, _SHIFTS * self._scale)
        reach = (self._taken[:, 2:] + size) / 2 + 2 * self._scale
        near = (np.abs(self._taken[:, :2] - wanted) < reach + _STEPS[-1] * self._scale).all(axis=1)
        (xs, ys), (across, up) = self._taken[near, :2].T, reach[near].T
        depth = np.minimum(across - np.abs(points[:, :1] - xs), up - np.abs(points[:, 1:] - ys))
        faults = np.maximum(depth, 0).sum(axis=1) + np.maximum(overhang(points), 0)
        x, y = points[np.argmin(_OVERLAP_COST * faults + _DISTANCES * self._scale)].tolist()
        self.take(x, y, *size)
        return x, y
