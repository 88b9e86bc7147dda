"""`SlotKeeper`: sends cards to their slots, whether they are resting, flying or being let go."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, grown
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.entities.storage.store import IN_FLIGHT, ON_TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.steps.tween import Spring, Tween
from cardfx.motion.steps.values import shortest
from cardfx.table.moves.routes.phase_clip import SLOT_COLUMNS

if TYPE_CHECKING:
    from cardfx.table.moves.routes.route_run import RouteRun


class Glide(PlaybackImpl):
    """Cards on their way to their slots. However it ends, it leaves them there."""

    __slots__ = ("on_end",)
    on_end: Callable[[], None] | None

    def title(self) -> str:
        return "cards to their slots"

    def end(self, state: int) -> None:
        self.rate = 0.0
        self.move_to(self.duration)
        if self.on_end:
            self.on_end()
        super().end(state)


class SlotKeeper:
    """Knows where each card was last sent. Its arrays are indexed by the store's rows."""

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        self.goals: Floats = np.zeros((0, 4))
        """Each card's slot, or NaN. While that stands, so do the game's own changes to the card."""
        self.gripped = np.zeros(0, np.bool_)
        """Whether a drag has it."""
        self.flights: dict[int, RouteRun] = {}
        self._flying = np.zeros(0, np.bool_)
        self._depths: Floats = np.zeros(0)
        self._unstacked = np.zeros(0, np.bool_)
        """Whether it is in a move, and has yet to take its new `z` from `_depths`."""
        self._springing: dict[int, Glide] = {}
        self._springs: list[Glide] = []

    def reserve(self, size: int) -> None:
        self.goals = np.concatenate([self.goals, np.full((size - len(self.goals), 4), np.nan)])
        self.gripped, self._flying = grown(self.gripped, size), grown(self._flying, size)
        self._depths, self._unstacked = grown(self._depths, size), grown(self._unstacked, size)

    def forget(self, rows: Ints) -> None:
        self.goals[rows], self.gripped[rows] = np.nan, False
        self.end_flight(rows)
        for row in rows.tolist() if self._springing else ():
            self._springing.pop(row, None)

    # Resting cards.

    def aim(self, rows: Ints, slots: Floats) -> Ints:
        """Give a zone's cards their depths and goals. Gives the rows that must now be sent."""
        depths = self._depths[rows] = np.arange(1.0, len(rows) + 1)
        free = ~self.gripped[rows]
        wrong = free & ~self._unstacked[rows] & (self._store.flags["z"][rows] != depths)
        if wrong.any():
            self._store.set_flag("z", rows[wrong], depths[wrong])
        changed = free & (self.goals[rows] != slots).any(axis=1)
        rows = rows[changed]
        self.goals[rows] = slots[changed]
        if (flying := self._flying[rows]).any():
            by_run: dict[RouteRun, list[int]] = {}
            for k, row in zip(np.flatnonzero(flying).tolist(), rows[flying].tolist(), strict=True):
                by_run.setdefault(self.flights[row], []).append(k)
            for run, which in by_run.items():
                flying[which] = run.follow(rows[which])
        return np.compress(~flying, rows)

    def put(self, rows: Ints) -> None:
        """Put cards on their goals at once."""
        for name, column in SLOT_COLUMNS.items() if len(rows) else ():
            self._store.assign(name, rows, self.goals[rows, column])

    def glide(self, rows: Ints, speed: float) -> Glide:
        """Slide cards to their goals."""
        step = Tween(duration=self._world.timing.card.move, ease="move", **self._ends(rows))
        return self.play(rows, step, speed)

    def play(self, rows: Ints, step: Step, speed: float = 1.0) -> Glide:
        clock, store = self._world.clock, self._store
        targets = CardTargets(store, rows, store.flags["id"][rows])
        compiled = CompiledStep(clock, step_impl(step), targets)
        compiled.step = None  # it is nothing that `detach` can name
        glide = clock.unguarded(Glide, compiled.duration)
        glide.speed, glide.on_end = speed or 1.0, None
        glide.begin(compiled)
        return glide

    def _ends(self, rows: Ints) -> dict[str, Any]:
        x, y, angle, scale = self.goals[rows].T
        return {"x": x, "y": y, "angle": shortest(angle), "scale": scale}

    # Cards in a move.

    def start_flight(self, run: RouteRun, slots: Floats) -> None:
        rows = run.rows
        free = rows[~self.gripped[rows]]  # a dragged card's z has not kept up with its zone
        self._depths[free] = self._store.flags["z"][free]
        self.forget(rows)
        self.goals[rows] = slots
        self._flying[rows] = self._unstacked[rows] = True
        self.flights |= dict.fromkeys(rows.tolist(), run)

    def restack(self, rows: Ints) -> None:
        self._unstacked[rows] = False
        self._store.set_flag("z", rows, self._depths[rows])

    def end_flight(self, rows: Ints) -> None:
        self._flying[rows] = self._unstacked[rows] = False
        for row in rows.tolist() if self.flights else ():
            self.flights.pop(row, None)

    # Dragged cards.

    def grip(self, rows: Ints) -> None:
        self.forget(rows)
        self.gripped[rows] = True
        store = self._store
        for name in ("x", "y", "angle"):
            store.assign(name, rows, store.tracks.read(store.columns[name], rows))

    def spring_home(self, rows: Ints) -> None:
        """Spring cards to their goals, above the others until they are there."""
        self._store.set_flag("band", rows, IN_FLIGHT)
        glide = self.play(rows, Spring(duration=self._world.timing.feel.drop, **self._ends(rows)))
        self._springing |= dict.fromkeys(rows.tolist(), glide)

        def set_down() -> None:
            for row in rows.tolist():
                if self._springing.get(row) is glide:
                    del self._springing[row]
                    self._store.set_flag("band", row, ON_TABLE)

        glide.on_end = set_down
        glide.set_paused(True)
        self._springs.append(glide)

    def advance_springs(self, dt: float) -> None:
        """The spring home is the end of a drag, so it too runs on unscaled time."""
        for glide in self._springs:
            if glide.time + dt < glide.duration:
                glide.seek(glide.time + dt)
            else:
                glide.finish()
        self._springs = [glide for glide in self._springs if not glide.done]
