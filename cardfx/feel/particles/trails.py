"""`Trails`: works out where and when moving cards leave particles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.components.system import System
from cardfx.entities.scene_graph.placement import placements
from cardfx.feel.particles.emissions import MOST_PARTICLES, SEEDS, Emissions

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.feel.particles.description import Particles

_GOLDEN = 0.6180339887  # spreads the cards' turns evenly through each interval


class Trails(System):
    """Remembers where each card was, so that particles fill in its path between frames."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._last = np.zeros((0, 3))
        """By row: x, y and the time."""

    def begin(self, rows: Ints) -> None:
        """Start these cards' trails from where they are now."""
        if (missing := self.world.store.top - len(self._last)) > 0:
            self._last = np.pad(self._last, ((0, 2 * missing), (0, 0)))
        self._last[rows] = self._sample(rows)[0]

    def extend(self, particles: Particles, rows: Ints) -> None:
        """Leave the particles that have fallen due since the cards were last seen."""
        before, (after, seen) = self._last[rows], self._sample(rows)
        self._last[rows] = after
        if self.world.clock.reduced_motion:
            return
        # A card's nth particle is born at a time fixed by n, whatever the frame rate.
        ids, now = self.world.store.flags["id"][rows], self.world.clock.tracks.now
        phase = ids * _GOLDEN % 1
        since = np.maximum(before[:, 2], now - particles.life[1])
        first, last = (np.floor(time * particles.rate + phase) for time in (since, now))
        counts = (np.minimum(last - first, MOST_PARTICLES // len(rows)) * seen).astype(np.int64)
        if not counts.any():
            return
        card = np.repeat(np.arange(len(rows)), counts)
        number = (last - np.cumsum(counts) + 1)[card] + np.arange(len(card))
        births = (number - phase[card]) / particles.rate
        start, step = before[card], (after - before)[card]
        places = start[:, :2] + step[:, :2] * ((births - start[:, 2]) / step[:, 2])[:, None]
        seeds = (number + ids[card] % SEEDS * 104_729) % SEEDS
        self.world.system(Emissions).leave(particles, np.column_stack([places, births, seeds]))

    def _sample(self, rows: Ints) -> tuple[Floats, np.ndarray]:
        """Each card's x, y and the time; and whether it can be seen."""
        store = self.world.store
        placed, opacity = placements(store, store.posed)
        now = np.full(len(rows), self.world.clock.tracks.now)
        seen = (opacity[rows] > 0) & (store.flags["visible"][rows] != 0)
        return np.column_stack([placed.x[rows], placed.y[rows], now]), seen
