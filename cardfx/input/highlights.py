"""Looks that ease on and off single cards, on unscaled time."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.offsets import OffsetSet, remains
from cardfx.entities.world_impl import WorldImpl

Look = Mapping[str, float]
"""An offset for each of some columns."""


def glow(strength: float, outline: float, color: tuple[float, ...]) -> Look:
    """A halo and an outline, in a colour of their own."""
    channels = {f"light.{i}": strength * part for i, part in enumerate(color)}
    return {"glow": strength, "light": strength, "outline": outline, **channels}


class Highlights:
    """Eases each card's offsets to the look last given it. Those at rest cost nothing."""

    def __init__(self, world: WorldImpl, *, pickable: bool = False) -> None:
        self._world, self._pickable = world, pickable
        self._goals: dict[int, Look] = {}
        self._shown: dict[int, tuple[dict[str, float], OffsetSet]] = {}
        self._easing: set[int] = set()

    def set(self, card: Card, look: Look) -> None:
        row = row_of(card)
        if card.alive and look != self._goals.get(row, {}):
            self._goals[row] = look
            self._easing.add(row)
            if row not in self._shown:
                offsets = OffsetSet(self._world.store, np.array([row]), pickable=self._pickable)
                self._shown[row] = {}, offsets

    def update(self, dt: float, duration: float) -> None:
        left = remains(dt, duration)
        for row in list(self._easing):
            goal, (values, offsets) = self._goals[row], self._shown[row]
            gaps = {
                name: (values.get(name, 0.0) - goal.get(name, 0.0)) * left
                for name in {*values, *goal}
            }
            settled = all(abs(gap) < 1e-3 for gap in gaps.values())
            for name, gap in gaps.items():
                values[name] = goal.get(name, 0.0) + (0.0 if settled else gap)
                offsets.write(name, values[name])
            if settled:
                self._easing.discard(row)
                if not goal:
                    self._remove(row)

    def before_destroy(self, rows: Ints) -> None:
        if self._shown:
            for row in self._shown.keys() & rows.tolist():
                self._remove(row)

    def _remove(self, row: int) -> None:
        self._shown.pop(row)[1].remove()
        self._easing.discard(row)
        del self._goals[row]
