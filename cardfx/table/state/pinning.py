"""Gives the cards of a restored state their pins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.storage import flags
from cardfx.motion.steps.tween import Tween
from cardfx.table.moves.custom_moves import pose_on
from cardfx.table.state.details import pins_by_parent

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl
    from cardfx.table.state.entries import Entry
    from cardfx.table.table_impl import TableImpl


class Pinning:
    """Pins cards at once, each where it is seen, and slides them into place when a move starts."""

    def __init__(self, table: TableImpl) -> None:
        self._table, self._world, self._goals = table, table.world, table.scheduler.pin_goals
        self._sliding: dict[Card, Pin] = {}

    def pin(self, entries: Sequence[Entry], spare: Sequence[Card]) -> None:
        """`entries` all have their cards, and each comes after its parent."""
        now = pins_by_parent(self._table)
        parents = {
            child.matched: entry.matched
            for entry in entries
            if entry.pins
            and [*now.get(entry.matched, {}).items()] != [(e.card, e.pin) for e in entry.pins]
            for child in entry.pins
        }
        were_pinned = {child for children in now.values() for child in children}
        # All are freed before any is pinned, so that no loop is made on the way.
        in_zones = [entry.matched for entry in entries if entry.pin is None] if now else []
        for card in (*in_zones, *parents, *spare):
            if card in were_pinned:
                self._table.scheduler.pinning.pop(card, None)
                self._goals.pop(card, None)
                card.unpin()
        for entry in entries:
            if entry.pin:
                card, face = entry.matched, flags.decode(self._world, "face", entry.face)
                if card in parents:
                    self._attach(card, parents[card], entry.pin)
                if (card.face, card.face_up) != (face, entry.face_up):
                    card.face, card.face_up = face, entry.face_up

    def _attach(self, card: Card, parent: Card, pin: Pin) -> None:
        start = pose_on(card, parent, pin) if card.opacity else {}  # a new one fades in, in place
        self._world.pins.pin(row_of(card), row_of(parent), pin)
        for name, value in start.items():
            self._world.store.assign(name, row_of(card), value)
        self._sliding[card] = self._goals[card] = pin

    def _pending(self) -> dict[Card, Pin]:
        """The slides that nothing has overruled since."""
        return {
            card: pin
            for card, pin in self._sliding.items()
            if card.alive and card.parent and self._goals.get(card) is pin
        }

    def start(self, move: MoveImpl) -> None:
        if pending := self._pending():
            x, y, angle, scale = np.array([pin[:4] for pin in pending.values()]).T
            ends: dict[str, Any] = {"x": x, "y": y, "angle": angle, "scale": scale, "opacity": 1.0}
            slide = Tween(duration=self._world.timing.card.move, ease="move", **ends)
            rows = np.array([row_of(card) for card in pending])
            move.companions.append(self._table.chips.glide(rows, slide))

    def end(self) -> None:
        for card, pin in self._pending().items():
            card.x, card.y, card.angle, card.scale = pin[:4]
        for card, pin in self._sliding.items():
            if card.alive:
                card.opacity = 1.0
            if self._goals.get(card) is pin:
                del self._goals[card]
