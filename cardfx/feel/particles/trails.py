"""`Trails`: works out where and when moving cards leave particles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.components.system import System
from cardfx.entities.scene_graph.placement import placements
from cardfx.feel.particles.emissions import MOST_PARTICLES, SEEDS, Emissions
from cardfx.motion.tracks.ownership import PRESENT

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.feel.particles.description import Particles

_GOLDEN = 0.6180339887  # spreads the cards' turns evenly through each interval
_TIME, _SEEN, _SPEED = 2, 3, 4
_ANY_SPEED = 3000.0  # pixels a second that a card may reach from rest without having jumped
_SURGE = 4.0  # and how many times faster than its last frame, or its tween, it may be


class Trails(System):
    """Remembers where each card was, so that particles fill in its path between frames."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._last = np.zeros((0, 5))
        """By row: x, y, the time, whether it could be seen, and its speed in real time."""

    def begin(self, rows: Ints) -> None:
        """Start these cards' trails from where they are now."""
        if (missing := self.world.store.top - len(self._last)) > 0:
            self._last = np.pad(self._last, ((0, 2 * missing), (0, 0)))
        self._last[rows] = self._sample(rows)

    def extend(self, particles: Particles, rows: Ints, dt: float) -> None:
        """Leave the particles that have fallen due since the cards were last seen."""
        if not dt:
            return
        before, after = self._last[rows], self._sample(rows)
        after[:, _SPEED] = np.hypot(*(after - before)[:, :2].T) / dt
        jumped = self._jumped(rows, before, after[:, _SPEED])
        before[jumped, :2] = after[jumped, :2]
        self._last[rows], seen = after, after[:, _SEEN]
        if self.world.clock.reduced_motion:
            return
        # A card's nth particle is born at a time fixed by n, whatever the frame rate.
        ids, now = self.world.store.flags["id"][rows], self.world.clock.tracks.now
        phase = ids * _GOLDEN % 1
        since = np.maximum(before[:, _TIME], now - particles.life[1])
        first, last = (np.floor(time * particles.rate + phase) for time in (since, now))
        counts = (np.minimum(last - first, MOST_PARTICLES // len(rows)) * seen).astype(np.intp)
        if not counts.any():
            return
        card = np.repeat(np.arange(len(rows)), counts)
        number = (last - np.cumsum(counts) + 1)[card] + np.arange(len(card))
        births = (number - phase[card]) / particles.rate
        start, step = before[card], (after - before)[card]
        places = start[:, :2] + step[:, :2] * ((births - start[:, _TIME]) / step[:, _TIME])[:, None]
        seeds = (number + ids[card] % SEEDS * 104_729) % SEEDS
        self.world.system(Emissions).leave(particles, np.column_stack([places, births, seeds]))

    def _jumped(self, rows: Ints, before: Floats, speeds: Floats) -> NDArray[np.bool_]:
        """Which cards were put where they are, by an assignment, a skip or a loop's restart.

        A game may also move a card by assigning to it each frame, so this goes by speed.
        """
        sudden = speeds > np.maximum(_SURGE * before[:, _SPEED], _ANY_SPEED)
        if sudden.any():
            sudden[sudden] = speeds[sudden] > _SURGE * self._tween_speeds(rows[sudden])
        return sudden | (before[:, _SEEN] == 0)  # type: ignore[no-any-return]

    def _tween_speeds(self, rows: Ints) -> Floats:
        """How fast playbacks are moving these cards, or what they are pinned to."""
        store, tracks = self.world.store, self.world.clock.tracks
        roots, velocity = store.order.roots()[0][rows], np.zeros((2, len(rows)))
        for part, column in zip(velocity, (store.columns["x"], store.columns["y"]), strict=True):
            if (owned := column.are_owned(roots)).any():
                heads = column.head[roots[owned]]
                part[owned] = tracks.owners.read(heads, PRESENT, velocity=True)[0]
        return np.hypot(*velocity) * max(tracks.speed, 1.0)  # type: ignore[no-any-return]

    def _sample(self, rows: Ints) -> Floats:
        """The cards' rows for `_last`, with a speed of 0."""
        store, sample = self.world.store, np.zeros((len(rows), 5))
        placed, opacity = placements(store, store.posed)
        sample[:, 0], sample[:, 1] = placed.x[rows], placed.y[rows]
        sample[:, _TIME] = self.world.clock.tracks.now
        sample[:, _SEEN] = (opacity[rows] > 0) & store.flags["visible"][rows]
        return sample
