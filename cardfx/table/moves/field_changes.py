"""`FieldChanges`: holds back changes to cards' fields until the animation has caught up."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.entities.components.system import System
from cardfx.feel.hits import Hits
from cardfx.table.moves.scheduler import MoveScheduler

if TYPE_CHECKING:
    from cardfx.common.arrays import Ints
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.table.moves.claims import Claims


@attrs.define(eq=False)
class FieldChange:
    """A card's face and fields as they were just after a change."""

    card: Card
    face: int
    fields: dict[str, Any]
    time: float
    has_turn: bool = False
    """Whether the moves that were queued on the card before it have ended, or hit."""


class FieldChanges(System):
    """The fields that each changed card shows, and its changes that wait for a move or a hit."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.shown: dict[int, FieldChange] = {}
        """By row. A card that is not here shows its printed face."""
        self.waiting: dict[int, deque[FieldChange]] = {}
        """By row, oldest first."""
        self.version = 0
        """Goes up at each change to those two."""
        self._hits = world.system(Hits)
        self._hits.listeners.append(self._on_hit)
        for row in world.fields:
            self.fields_changed(row)

    def advance(self) -> None:
        """Show each card's changes, in order, up to the first that must still wait."""
        for row, queue in list(self.waiting.items()):
            while queue and self._is_due(queue[0]):
                self.shown[row] = queue.popleft()
                self.version += 1
            if not queue:
                del self.waiting[row]

    def update(self, dt: float) -> None:
        self.advance()

    def fields_changed(self, row: int) -> None:
        if not (world := self.world).rows:
            return
        face, fields = world.store.flags["face"].item(row), dict(world.fields[row].items())
        change = FieldChange(world.card(row), face, fields, world.clock.tracks.now)
        if (claims := self._claims()) is None:
            change.has_turn = True
        else:
            claims.in_turn(change.card, lambda: setattr(change, "has_turn", True))
        queue = self.waiting.setdefault(row, deque())
        if queue and change.has_turn and queue[-1].time == change.time:
            queue.pop()
        queue.append(change)
        self.version += 1

    def rows_changed(self, reprint: Callable[[int, Mapping[str, Any]], dict[str, Any]]) -> None:
        for change in chain(self.shown.values(), *self.waiting.values()):
            change.fields = reprint(change.face, change.fields)

    def before_destroy(self, rows: Ints) -> None:
        if self.shown or self.waiting:
            for row in {*self.shown, *self.waiting}.intersection(rows.tolist()):
                self.shown.pop(row, None)
                self.waiting.pop(row, None)
                self.version += 1

    def _is_due(self, change: FieldChange) -> bool:
        if self._hits.landed_at(change.card, change.time):
            return True  # the hit itself made it, so later moves do not hold it up
        return change.has_turn and not self._hits.is_coming(change.card, change.time)

    def _on_hit(self, card: Card) -> None:
        if (claims := self._claims()) is not None:
            claims.hit(card)

    def _claims(self) -> Claims | None:
        scheduler: MoveScheduler | None = self.world.systems.get(MoveScheduler)
        return None if scheduler is None else scheduler.claims
