"""`Arranger`: lays zones out, and sends their cards to their slots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.table.moves.slot_keeper import Glide, SlotKeeper

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl
    from cardfx.table.zone_impl import ZoneImpl

CROWD = 24
"""A zone with more cards than this is laid out at most twice an instant, however it changes."""


class Arranger:
    """Lays a zone out at once, or a crowded one that keeps changing at the end of the instant."""

    def __init__(self, world: WorldImpl, slots: SlotKeeper) -> None:
        self._world, self._slots = world, slots
        self._put_off: dict[ZoneImpl, list[MoveImpl]] = {}
        """The zones to lay out at the end of this instant, and the moves that changed them."""
        self._flusher: Glide | None = None
        """A playback of no length, whose end is the end of this instant."""
        self.unsure: set[MoveImpl] = set()
        """The moves that have set off before their slots were worked out."""

    def slots_for(self, move: MoveImpl, zone: ZoneImpl, rows: Ints, *, exact: bool) -> Floats:
        """Where a starting move's cards go. In a crowd they may head for its centre at first."""
        if exact or not self._is_crowded(zone) or zone.arranged[0] == zone.geometry.version:
            return zone.geometry.seen_slots_of(rows)
        self.unsure.add(move)
        return np.array(zone.geometry.centre)

    def rearrange(self, zone: ZoneImpl) -> None:
        zone.geometry.invalidate()
        self.arrange(zone)

    def arrange(self, zone: ZoneImpl, move: MoveImpl | None = None) -> None:
        """Send each card seen in a zone toward its slot, unless it is already bound there."""
        if not self._is_crowded(zone):
            self.arrange_now(zone, [move] if move else [])
        elif zone.arranged[0] != zone.geometry.version:
            if not self._put_off:
                self._flush_after_this_instant()
            self._put_off.setdefault(zone, []).extend([move] if move else [])

    def snap(self, zone: ZoneImpl) -> None:
        """Put a zone's cards in their slots at once."""
        self.arrange_now(zone, [], snapping=True)

    def flush_for(self, move: MoveImpl) -> None:
        """Work out the slots that a move started without."""
        if move in self.unsure:
            self._flush(snapping=False)

    def _is_crowded(self, zone: ZoneImpl) -> bool:
        return len(zone.seen) > CROWD and zone.arranged[1] == self._world.clock.tracks.now

    def arrange_now(self, zone: ZoneImpl, moves: list[MoveImpl], snapping: Any = False) -> None:
        """`snapping` is True for all the cards, or the rows of those that do not glide."""
        moves += self._put_off.pop(zone, ())
        if not self._put_off and (flusher := self._flusher):
            self._flusher = flusher.on_end = None
            flusher.end(CANCELLED)
        if zone.arranged[0] == zone.geometry.version:
            return
        zone.arranged = zone.geometry.version, self._world.clock.tracks.now
        for watcher in zone.geometry.outdated_watchers():
            watcher.geometry.invalidate()
            self.arrange_now(watcher, [], snapping is True)
        if not len(zone.seen):
            return
        going = self._slots.aim(*zone.geometry.seen_slots())
        if snapping is not False:
            jumps = np.full(len(going), True) if snapping is True else np.isin(going, snapping)
            self._slots.put(going[jumps])
            going = going[~jumps]
        if len(going):
            glide = self._slots.glide(going, zone.table.queue.speed)
            for move in moves:
                move.companions.append(glide)

    def _flush_after_this_instant(self) -> None:
        clock = self._world.clock
        flusher = self._flusher = clock.unguarded(Glide, 0.0)

        def flush() -> None:
            self._flusher = None
            # Unless the clock itself ends it, it has been cut short, and so would any glide be.
            self._flush(snapping=flusher.finishing or not clock.tracks.behind)

        flusher.on_end = flush
        compiled = CompiledStep(clock, None)
        compiled.last_start = 0.0  # so it ends after the older moves that end at this instant
        flusher.begin(compiled)

    def _flush(self, *, snapping: bool) -> None:
        self.unsure.clear()
        for zone in list(self._put_off):
            self.arrange_now(zone, [], snapping)
