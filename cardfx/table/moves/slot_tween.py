"""`SlotTween`: a running tween toward some cards' slots, which follows the slots if they move."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.motion.steps.compiled_step import ClipBinding
from cardfx.motion.tracks.clip import Clip, progress
from cardfx.motion.tracks.track_batches import PARAMS

SLOT_COLUMNS: dict[Hashable, int] = {"x": 0, "y": 1, "angle": 2, "scale_x": 3, "scale_y": 3}
"""For each property that a slot sets, its column in an array of slots."""

# With less of its travel left than this, a card would have to whip across to a new end.
_LEAST_REST = 0.15


class SlotTween:
    """The clips of a tween to `slots`, or to a fixed offset from them."""

    def __init__(
        self, rows: Ints, slots: Floats, offset: Any, parts: Sequence[ClipBinding]
    ) -> None:
        self._rows, self._slots, self._offset, self._parts = rows, slots, offset, parts
        self._lost = False

    def follow(self, goals: Floats) -> bool:
        """Aim at each row's goal instead, with no jump. False if it is too late, or has been."""
        slots = goals[self._rows]
        slots = np.where(np.isnan(slots), self._slots, slots)  # those of destroyed cards
        shifts = slots - self._slots
        if self._lost or not shifts.any():
            return not self._lost
        rest = _rest_of(self._parts[0].clip)
        self._lost = rest < _LEAST_REST
        if not self._lost:
            self._slots = slots
            for part in self._parts:
                _retarget(part, slots + self._offset, shifts / rest)
        return not self._lost


def _rest_of(clip: Clip) -> float:
    """The share of a clip's travel that is still to go."""
    playback = clip.playback
    elapsed = playback.time_at(playback.tracks.now) - clip.start
    return float(clip.plan.curve.exact(progress(elapsed, clip.end - clip.start, 1.0, False)))


def _retarget(part: ClipBinding, ends: Floats, stretches: Floats) -> None:
    """The parameters of a line or an arc start with each column's end, then its distance."""
    clip, columns = part.clip, len(part.channels)
    which = 0 if clip.count == 1 else slice(None)
    for j, channel in enumerate(part.channels):
        if (column := SLOT_COLUMNS.get(channel)) is not None:
            clip.params[j] = ends[which, column]
            clip.params[columns + j] += stretches[which, column]
    if clip.count > 1 and clip.batch:
        clip.batch.data[PARAMS:, clip.slot : clip.slot + clip.count] = clip.params
    clip.sync(clip.playback.tracks.now, write=True)
