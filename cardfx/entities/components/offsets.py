"""What behaviours are made of: offsets over cards, and eases on unscaled time."""

from __future__ import annotations

import math

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.storage.store import Store
from cardfx.motion.tracks.columns import SINK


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
            if not np.any(values):
                return
            slots = self._allocated[name] = offsets.add(self.rows, pickable=self._pickable)
        if (offsets.values[slots] != values).any():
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


def remains(dt: float, duration: float) -> float:
    """The share of a gap left after `dt` seconds, of an ease that is 95% done in `duration`."""
    return math.exp(-3.0 * dt / duration) if duration else 0.0
