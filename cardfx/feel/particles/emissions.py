"""`Emissions`: a world's live bursts and trails. It keeps a record for each, not each particle.

The vertex shader works out every particle from its record and the time.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.common.colors import parse_rgba
from cardfx.common.validation import finite, one_of, shown, whole
from cardfx.entities.components.system import System
from cardfx.entities.schema import LAYERS

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.feel.particles.description import Particles
    from cardfx.motion.runtime.playback import Playback

MOST_PARTICLES = 2_000_000
"""In one world at one time."""

X, Y, BIRTH, SEED, RED, GREEN, BLUE, ALPHA = range(8)
"""A record's columns. A negative red means that the description's own colours are used."""

SEEDS = 1 << 24  # whole numbers that a float32 holds exactly
_LONGEST_EPOCH = 64.0  # seconds, so that a burst that was paused for hours is still smooth
_DRIFT = 2e-5  # seconds, which is more than float32 rounds a birth by
_OWN_COLORS = (-1.0, 0.0, 0.0, 1.0)


class Batch:
    """Records that share a description and a count, and so are drawn in one call."""

    def __init__(self, particles: Particles, count: int, now: float) -> None:
        self.particles, self.count = particles, count
        self.duration = 0.0
        """The seconds over which a record's particles are born."""
        self.epoch = now
        """The world time that births are measured from, as float32 cannot hold hours."""
        self.table: NDArray[np.float32] = np.zeros((16, 8), np.float32)
        self.size = 0
        self.unchanged = 0
        """How many of the first records are as the renderer last saw them."""

    def append(self, records: NDArray[Any]) -> None:
        stop = self.size + len(records)
        if stop > len(self.table):
            self.table = np.resize(self.table, (2 * stop, 8))
        self.table[self.size : stop] = records
        self.size = stop

    def keep(self, wanted: NDArray[np.bool_], now: float) -> None:
        """Drop the other records, and measure births from `now`."""
        kept = self.table[: self.size][wanted]
        kept[:, BIRTH] -= now - self.epoch
        self.epoch, self.size, self.unchanged = now, 0, 0
        self.append(kept)


class BurstBatch(Batch):
    """Each record is a burst, whose age is its playback's time."""

    def __init__(self, particles: Particles, count: int, now: float) -> None:
        super().__init__(particles, count, now)
        self.duration = particles.duration
        self.playbacks: list[Playback] = []

    def refresh(self, now: float) -> None:
        """Drop bursts that have ended, and follow those that were paused, sought or sped up."""
        alive = [not playback.done for playback in self.playbacks]
        if not all(alive) or now - self.epoch > _LONGEST_EPOCH:
            self.playbacks = [playback for playback in self.playbacks if not playback.done]
            self.keep(np.array(alive, np.bool_), now)
        births = [now - self.epoch - playback.time for playback in self.playbacks]
        if births and abs(self.table[: self.size, BIRTH] - births).max() > _DRIFT:
            self.table[: self.size, BIRTH], self.unchanged = births, 0


class TrailBatch(Batch):
    """Each record is one particle. They are in order of birth."""

    def refresh(self, now: float) -> None:
        """Drop the dead once they are half of all, so that each record is moved about once."""
        too_old = now - self.epoch - self.particles.life[1]
        if self.size and self.table[self.size // 2, BIRTH] < too_old:
            self.keep(self.table[: self.size, BIRTH] >= too_old, now)


class Emissions(System):
    """All of a world's particles, oldest batch first."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.bursts: dict[tuple[str, Particles, int], BurstBatch] = {}
        """By layer, description and count."""
        self.trails: dict[Particles, TrailBatch] = {}
        self._next_seed = 0

    @property
    def count(self) -> int:
        """How many particles the records stand for."""
        batches = (*self.bursts.values(), *self.trails.values())
        return sum(batch.size * batch.count for batch in batches)

    def burst(
        self,
        particles: Particles,
        x: float,
        y: float,
        count: int | None = None,
        color: object = None,
        seed: int | None = None,
        layer: str = "table",
    ) -> Playback:
        """Start a burst. If there is no room for it, the oldest are cancelled."""
        x, y = finite("x", x), finite("y", y)
        layer = one_of("layer", layer, LAYERS)
        count = particles.count if count is None else whole("count", count, 0, MOST_PARTICLES)
        tint = _OWN_COLORS if color is None else [part / 255 for part in parse_rgba(color)]
        if seed is None:
            seed = self._next_seed = self._next_seed + 1
        elif not isinstance(seed, int | np.integer):
            raise ValueError(f"seed must be a whole number, not {shown(seed)}")
        self._make_room(count)
        now = self.world.clock.tracks.now
        playback: Playback = self.world.handle.sleep(
            particles.duration + particles.life[1] if count else 0
        )
        if count:
            batch = self.bursts.get((layer, particles, count))
            if batch is None:
                batch = self.bursts[layer, particles, count] = BurstBatch(particles, count, now)
            elif now - batch.epoch > _LONGEST_EPOCH:
                batch.refresh(now)
            batch.append(np.array([(x, y, now - batch.epoch, int(seed) % SEEDS, *tint)]))
            batch.playbacks.append(playback)
        return playback

    def leave(self, particles: Particles, born: NDArray[np.float64]) -> None:
        """Add to a trail, from rows of x, y, birth and seed, as far as there is room."""
        now = self.world.clock.tracks.now
        batch = self.trails.get(particles)
        if batch is None:
            batch = self.trails[particles] = TrailBatch(particles, 1, now)
        batch.refresh(now)
        born = born[np.argsort(born[:, BIRTH], kind="stable")][: MOST_PARTICLES - self.count]
        born[:, BIRTH] -= batch.epoch
        batch.append(np.hstack([born, np.tile(_OWN_COLORS, (len(born), 1))]))

    def refresh(self) -> None:
        """Bring the records up to the world's time."""
        now = self.world.clock.tracks.now
        for burst in self.bursts.values():
            burst.refresh(now)
        for trail in self.trails.values():
            trail.refresh(now)
        self.bursts = {key: batch for key, batch in self.bursts.items() if batch.size}
        self.trails = {key: batch for key, batch in self.trails.items() if batch.size}

    def _make_room(self, count: int) -> None:
        if self.count + count <= MOST_PARTICLES:
            return
        self.refresh()
        excess = self.count + count - MOST_PARTICLES
        live = [(each, batch.count) for batch in self.bursts.values() for each in batch.playbacks]
        for playback, freed in sorted(live, key=lambda pair: -pair[0].time):
            if excess > 0:
                playback.cancel()
                excess -= freed
        if excess > 0:
            self.trails.clear()
        self.refresh()
