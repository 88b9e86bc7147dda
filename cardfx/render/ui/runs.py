"""Cuts quads into runs by shader. Software runs every branch, so the commonest have their own."""

from __future__ import annotations

import numpy as np

from cardfx.render.ui.quads import (
    BITMAP,
    BOX,
    BULK_STEP,
    FIELD,
    HALO,
    KIND,
    LARGE_BULK,
    MIDDLE,
    PICTURE,
    Quads,
)

ANYTHING, BOXES, BITMAPS, MIDDLES = range(4)
"""What a shader can draw."""

_MANY_BITMAPS = 8  # in a row, from which the cheaper shader is worth a draw call
_CHEAPEST = np.full(FIELD + 1, ANYTHING)
_CHEAPEST[[BOX, HALO]], _CHEAPEST[[BITMAP, PICTURE]] = BOXES, BITMAPS
_CHEAPEST[MIDDLE] = MIDDLES


def cut_runs(quads: Quads) -> tuple[list[int], list[int]]:
    """Where each run starts, and its shader. Boxes have their own only if they cover much."""
    cheapest = _CHEAPEST[quads[:, KIND].astype(int)]
    starts = np.flatnonzero(np.diff(cheapest, prepend=-1))
    shaders = cheapest[starts]
    is_large = np.add.reduceat(quads[:, KIND] % 1, starts) >= LARGE_BULK * BULK_STEP
    is_long = np.diff(starts, append=len(quads)) >= _MANY_BITMAPS
    shaders[~np.where(shaders == BOXES, is_large, is_large | is_long)] = ANYTHING
    differs = np.diff(shaders, prepend=-1) != 0
    return starts[differs].tolist(), shaders[differs].tolist()
