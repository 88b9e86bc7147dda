"""What behaviours are made of: offsets over cards, and a spring to ease them on."""

from __future__ import annotations

import functools

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.storage.store import Store
from cardfx.motion.tracks.columns import SINK
from cardfx.motion.tracks.kernels import spring_step


class OffsetSet:
    """Offsets on some cards. A column's are allocated when first needed."""

    def __init__(self, store: Store, rows: Ints, *, pickable: bool = False) -> None:
        self._store, self._pickable = store, pickable
        self.rows = rows.copy()
        """A destroyed card's row reads as `SINK`."""
        self._allocated: dict[str, Ints] = {}

    def write(self, name: str, values: Numbers) -> None:
        """Set the offsets on a column. Writing what they hold already uploads nothing."""
        offsets = self._store.columns[name].offset_pool()
        slots = self._allocated.get(name)
        if slots is None:
            if not np.count_nonzero(values):
                return
            slots = self._allocated[name] = offsets.add(self.rows, pickable=self._pickable)
        if len(slots) == 1 and isinstance(values, float):  # as for a hover, without NumPy's cost
            if offsets.values.item(slot := slots.item()) != values:
                offsets.values[slot] = values
                offsets.stamp += 1
        elif np.count_nonzero(offsets.values[slots] != values):
            offsets.values[slots] = values
            offsets.stamp += 1

    def forget(self, rows: Ints) -> None:
        """Keep the offsets off whichever cards get these rows next."""
        gone = np.isin(self.rows, rows)
        self.rows[gone] = SINK
        for name, slots in self._allocated.items():
            offsets = self._store.columns[name].offset_pool()
            offsets.target[slots[gone]] = SINK
            offsets.stamp += 1

    def remove(self) -> None:
        for name, slots in self._allocated.items():
            self._store.columns[name].offset_pool().free(slots)
        self._allocated.clear()


def ease(gap: Numbers, velocity: Numbers, dt: float, duration: float) -> tuple[Numbers, Numbers]:
    """A gap and its velocity `dt` later, on a spring that is 95% home in `duration`."""
    if not duration:
        return gap * 0.0, velocity * 0.0
    (keeps, pull), (reach, drag) = _spring_matrix(dt, duration)
    return gap * keeps + velocity * reach, gap * pull + velocity * drag


@functools.lru_cache(maxsize=16)
def _spring_matrix(dt: float, duration: float) -> list[tuple[Numbers, Numbers]]:
    """A spring is linear, so what a step makes of a gap of 1 and of a velocity of 1 says it all."""
    return [spring_step(*unit, 4.74 / duration, 1.0, dt) for unit in ((1.0, 0.0), (0.0, 1.0))]
