"""Turns an antialiased mask into distances, from which an edge can be drawn sharp at any size."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

_FAR = np.float32(1e6)


def signed_distances(mask: NDArray[np.uint8], reach: int) -> NDArray[np.float32]:
    """Each pixel's distance to the edge, positive inside. It is right up to `reach` pixels."""
    level = (mask / 255 - 0.5).astype(np.float32)
    squares = np.minimum(_squares(level, reach), _squares(level.T, reach).T)
    distances = np.copysign(np.sqrt(squares), level)
    # Where the edge runs through a pixel, its coverage says more than its neighbours do.
    return np.where(np.abs(level) < 0.49, level, distances)


def _squares(level: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    """Squared distances to the nearest of the points at which the edge crosses a row."""
    here, after = level[:, :-1], level[:, 1:]
    crosses = (here > 0) != (after > 0)
    columns = np.arange(level.shape[1], dtype=np.float32)
    # For a straight edge between two pixels, the sum of their coverages gives its exact place.
    crossings = columns[:-1] + 0.5 + (here + after) * np.sign(here)
    to_left, to_right = np.full(level.shape, -_FAR), np.full(level.shape, _FAR)
    to_left[:, 1:] = np.maximum.accumulate(np.where(crosses, crossings, -_FAR), axis=1)
    backward = np.where(crosses, crossings, _FAR)[:, ::-1]
    to_right[:, :-1] = np.minimum.accumulate(backward, axis=1)[:, ::-1]
    in_row = np.minimum(columns - to_left, to_right - columns) ** 2
    squares: NDArray[np.float32] = in_row.copy()
    for rows in range(1, min(reach + 1, len(level))):
        farther = in_row + np.float32(rows * rows)
        np.minimum(squares[rows:], farther[:-rows], out=squares[rows:])
        np.minimum(squares[:-rows], farther[rows:], out=squares[:-rows])
    return squares
