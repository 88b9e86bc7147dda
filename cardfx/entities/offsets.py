"""What the pointer's answers are made of: offsets over cards, and eases on unscaled time."""

from __future__ import annotations

import math

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.entities.store import Store
from cardfx.motion.tracks.columns import SINK


class Overlay:
    """Offsets on some cards that picking ignores. A column's are borrowed when first needed."""

    def __init__(self, store: Store, rows: Ints) -> None:
        self._store = store
        self.rows = rows.copy()
        """A destroyed card's row reads as `SINK`."""
        self._lent: dict[str, Ints] = {}

    def write(self, name: str, values: Numbers) -> None:
        """Set the offsets on a column. Writing what they hold already uploads nothing."""
        offsets = self._store.columns[name].overlay()
        lent = self._lent.get(name)
        if lent is None:
            if not np.any(values):
                return
            lent = self._lent[name] = offsets.add(self.rows)
        if (offsets.values[lent] != values).any():
            offsets.values[lent] = values
            offsets.stamp += 1

    def forget(self, rows: Ints) -> None:
        """Keep the offsets off whichever cards get these rows next."""
        gone = np.isin(self.rows, rows)
        self.rows[gone] = SINK
        for name, lent in self._lent.items():
            offsets = self._store.columns[name].overlay()
            offsets.target[lent[gone]] = SINK
            offsets.stamp += 1

    def remove(self) -> None:
        for name, lent in self._lent.items():
            self._store.columns[name].overlay().give_back(lent)
        self._lent.clear()


def remains(dt: float, duration: float) -> float:
    """The share of a gap left after `dt` seconds, of an ease that is 95% done in `duration`."""
    return math.exp(-3.0 * dt / duration) if duration else 0.0
