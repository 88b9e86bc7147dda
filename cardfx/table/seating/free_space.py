"""`FreeSpace`: finds room for small things, such as a bet, between those already placed."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.table.seating.plan import Point

_STEPS = np.arange(-20, 21) * 7.0
_SHIFTS = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_DISTANCES = np.hypot(*_SHIFTS.T)
_OVERLAP_COST = 50.0  # pixels of detour that are worth one pixel less of overlap
_SECOND_CHOICE_COST = 90.0  # and that are worth keeping to the first choice


class FreeSpace:
    """Upright boxes that are taken. `scale` is the size of its search, and of its gaps."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._taken: Floats = np.zeros((0, 4))

    def take(self, x: float, y: float, width: float, height: float) -> None:
        """Keep a box, given by its centre."""
        self._taken = np.vstack([self._taken, (x, y, width, height)])

    def take_near(
        self, wanted: Sequence[Point], size: Point, overhang: Callable[[Floats], Floats]
    ) -> Point:
        """Take the free box nearest to one of some points, or else the least crowded.

        Earlier points are preferred. `overhang` says how far out of bounds the box would be at each
        of an array of points. Gives the box's centre.
        """
        best = math.inf, wanted[0]
        for rank, point in enumerate(wanted):
            if (penalty := rank * _SECOND_CHOICE_COST * self._scale) < best[0]:
                cost, found = self._search(point, size, overhang)
                best = min(best, (cost + penalty, found))
        self.take(*best[1], *size)
        return best[1]

    def _search(
        self, wanted: Point, size: Point, overhang: Callable[[Floats], Floats]
    ) -> tuple[float, Point]:
        points = np.add(wanted, _SHIFTS * self._scale)
        reach = (self._taken[:, 2:] + size) / 2 + 2 * self._scale
        near = (np.abs(self._taken[:, :2] - wanted) < reach + _STEPS[-1] * self._scale).all(axis=1)
        (xs, ys), (across, up) = self._taken[near, :2].T, reach[near].T
        depth = np.minimum(across - np.abs(points[:, :1] - xs), up - np.abs(points[:, 1:] - ys))
        faults = np.maximum(depth, 0).sum(axis=1) + np.maximum(overhang(points), 0)
        costs = _OVERLAP_COST * faults + _DISTANCES * self._scale
        x, y = points[costs.argmin()].tolist()
        return float(costs.min()), (x, y)
