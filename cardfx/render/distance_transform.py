"""The distance from each pixel of an antialiased mask to its edge, for glyphs and cut-outs."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cardfx.art.time_slicing import checkpoint

Grid = NDArray[np.float32]
Crossing = Callable[[Grid, Grid], Grid]
"""How far from one pixel to the next the edge lies, from their coverages less a half."""


def by_area(here: Grid, after: Grid) -> Grid:
    """Exact for a straight edge, where a pixel holds the share of it that is covered."""
    return np.asarray(0.5 + (here + after) * np.copysign(1, here), np.float32)


def by_slope(here: Grid, after: Grid) -> Grid:
    """For a mask that has been smoothed."""
    return np.asarray(here / np.where(here != after, here - after, 1), np.float32)


def signed_distances(cover: Grid, reach: int, crossing: Crossing) -> Grid:
    """In pixels, positive inside, and no more than `reach`. `cover` is from 0 to 1."""
    level = cover - np.float32(0.5)
    squares = np.minimum(_squares(level, reach, crossing), _squares(level.T, reach, crossing).T)
    return np.asarray(np.copysign(np.sqrt(squares), level), np.float32)


def _squares(level: Grid, reach: int, crossing: Crossing) -> Grid:
    """Squared distances to the nearest of the points at which the edge crosses a column."""
    above, below = level[:-1], level[1:]
    crosses = (above < 0) != (below < 0)
    y = np.arange(len(level), dtype=np.float32)[:, None]
    crossings = y[:-1] + crossing(above, below)
    nearest = np.full_like(level, reach)
    last = np.maximum.accumulate(np.where(crosses, crossings, -np.inf))
    upcoming = np.minimum.accumulate(np.where(crosses, crossings, np.inf)[::-1])[::-1]
    np.minimum(nearest[1:], y[1:] - last, out=nearest[1:])
    np.minimum(nearest[:-1], upcoming - y[:-1], out=nearest[:-1])

    squares = np.ascontiguousarray(nearest.T) ** 2
    least: Grid = squares.copy()
    for step in range(1, min(reach, len(squares))):
        checkpoint()
        further = squares + step * step
        np.minimum(least[step:], further[:-step], out=least[step:])
        np.minimum(least[:-step], further[step:], out=least[:-step])
    return least.T
