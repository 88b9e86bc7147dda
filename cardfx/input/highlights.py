"""`Highlights`: looks that spring on and off single cards, on unscaled time."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.offsets import OffsetSet, ease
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
        self._shown: dict[int, tuple[dict[str, tuple[float, float]], OffsetSet]] = {}
        """By row, each offset with its velocity."""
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
        if not self._easing:
            return
        cells = [
            (row, name, self._goals[row].get(name, 0.0), *self._shown[row][0].get(name, (0.0, 0.0)))
            for row in self._easing
            for name in {*self._shown[row][0], *self._goals[row]}
        ]
        moving: set[int] = set()
        if cells:
            goals, values, velocities = np.array([cell[2:] for cell in cells]).T
            gaps, velocities = ease(values - goals, velocities, dt, duration)
            is_moving = np.hypot(gaps, velocities * duration) >= 1e-3
            states = np.stack((goals + gaps * is_moving, velocities * is_moving), 1).tolist()
            for (row, name, *_), (value, velocity) in zip(cells, states, strict=True):
                self._shown[row][0][name] = value, velocity
                self._shown[row][1].write(name, value)
            moving = {cells[index][0] for index in np.flatnonzero(is_moving)}
        for row in self._easing - moving:
            if not self._goals[row]:
                self._remove(row)
        self._easing = moving

    def before_destroy(self, rows: Ints) -> None:
        if self._shown:
            for row in self._shown.keys() & rows.tolist():
                self._remove(row)

    def _remove(self, row: int) -> None:
        self._shown.pop(row)[1].remove()
        self._easing.discard(row)
        del self._goals[row]
