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
_GAP = 2.0
_OVERLAP_COST = 1000.0  # pixels of detour that are worth one pixel less of overlap
_SECOND_CHOICE_COST = 90.0  # and that are worth keeping to the first choice


class FreeSpace:
    """Upright boxes that are taken. `scale` is the size of its search, and of its gaps."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._taken: Floats = np.zeros((0, 4))
        self.crowded = False
        """Whether some box has found no free place."""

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
        best = math.inf, 0.0, wanted[0]
        for rank, point in enumerate(wanted):
            if (penalty := rank * _SECOND_CHOICE_COST * self._scale) < best[0]:
                cost, overlap, found = self._search(point, size, overhang)
                best = min(best, (cost + penalty, overlap, found))
        _, overlap, found = best
        self.crowded |= overlap > _GAP * self._scale
        self.take(*found, *size)
        return found

    def _search(
        self, wanted: Point, size: Point, overhang: Callable[[Floats], Floats]
    ) -> tuple[float, float, Point]:
        """The best place near a point: its cost, its overlap in pixels, and its centre."""
        points = np.add(wanted, _SHIFTS * self._scale)
        reach = (self._taken[:, 2:] + size) / 2 + _GAP * self._scale
        near = (np.abs(self._taken[:, :2] - wanted) < reach + _STEPS[-1] * self._scale).all(axis=1)
        (xs, ys), (across, up) = self._taken[near, :2].T, reach[near].T
        depth = np.minimum(across - np.abs(points[:, :1] - xs), up - np.abs(points[:, 1:] - ys))
        faults = np.maximum(depth, 0).sum(axis=1) + np.maximum(overhang(points), 0)
        costs = _OVERLAP_COST * faults + _DISTANCES * self._scale
        x, y = points[best := costs.argmin()].tolist()
        return costs.item(best), faults.item(best), (x, y)
