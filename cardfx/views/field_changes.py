"""Holds back changes to cards' fields until the animation has caught up with them."""

from __future__ import annotations

import math
from collections import deque
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.feel.hits import Hits
from cardfx.table.moves.scheduler import MoveScheduler

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.table.moves.move import MoveImpl


@attrs.frozen(eq=False)
class FieldChange:
    """A card's fields as they were just after a change, and what that change waits for."""

    face: int
    fields: dict[str, Any]
    time: float = -math.inf
    move: MoveImpl | None = None
    """The last of the moves that were queued on the card."""
    pops: bool = True


class FieldChanges:
    """Each card's changes that are yet to be shown, oldest first."""

    def __init__(self, world: WorldImpl) -> None:
        self._world = world
        self.by_row: dict[int, deque[FieldChange]] = {}

    def record(self, row: int) -> None:
        """Queue the fields that a card has now."""
        world, card = self._world, self._world.card(row)
        scheduler = world.systems.get(MoveScheduler)
        move = scheduler.claims.last(card) if scheduler else None
        queue, now = self.by_row.setdefault(row, deque()), world.clock.tracks.now
        if queue and queue[-1].move is move and queue[-1].time == now:
            queue.pop()
        face, fields = world.store.flags["face"].item(row), dict(world.fields[row].items())
        queue.append(FieldChange(face, fields, now, move))

    def next_of(self, row: int) -> tuple[FieldChange, bool]:
        """The newest of a card's changes that are due, or else its oldest; and which it is."""
        queue, card = self.by_row[row], self._world.card(row)
        is_due = self._is_due(queue[0], card)
        while is_due and len(queue) > 1 and self._is_due(queue[1], card):
            queue.popleft()
        return queue[0], is_due

    def drop_next(self, row: int) -> None:
        self.by_row[row].popleft()
        if not self.by_row[row]:
            del self.by_row[row]

    def _is_due(self, change: FieldChange, card: Card) -> bool:
        move, hits = change.move, self._world.system(Hits)
        if hits.landed_at(card, change.time):
            return True  # it was made by the hit itself, so later moves do not hold it up
        if hits.is_coming(card, change.time):
            return False
        if move is None or move.done:
            return True
        times = (time for each, time in hits.landed.items() if each in move.parts)
        return move.started and any(time >= move.born for time in times)
