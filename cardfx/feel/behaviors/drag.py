"""`DragBehavior`: cards that can be picked up, carried and dropped."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.common.arrays import Ints
from cardfx.common.validation import shown
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.attaching import Behavior
from cardfx.feel.behaviors.behavior_system import BehaviorSystem, takes_a_card, true_or_false
from cardfx.feel.behaviors.drag_motion import DragMotion
from cardfx.feel.behaviors.select import SelectSystem

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


@attrs.frozen
class DragBehavior(Behavior):
    """Lets the player drag a card, or carry it by keyboard or controller.

    The game hears of the drop, and moves the cards if it agrees. If it does not, they spring back
    to their zone; a card with no zone stays where it fell.
    """

    can_drag: Callable[[Card], object] | None = attrs.field(default=None, validator=takes_a_card())
    """Given the card, says whether it may be picked up now."""
    carries: Callable[[Card], Iterable[Card]] | None = attrs.field(
        default=None, validator=takes_a_card()
    )
    """Given the card, names the run that comes along, with the card itself or without."""
    reorder: bool = attrs.field(default=False, validator=true_or_false)
    """Whether the card's zone opens a gap under it, and takes the new order at the drop."""
    to: Callable[[Card], Iterable[Any]] | None = attrs.field(default=None, validator=takes_a_card())
    """Given the card, lists the only zones that accept it, in place of each zone's `accepts`."""


class _DragSystem(BehaviorSystem[DragBehavior]):
    """Starts drags, and lets their motion die away after the drop."""

    kind = DragBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._settling: list[DragMotion] = []
        """The drags that have begun, and whose cards have yet to come to rest."""

    def update(self, dt: float) -> None:
        if self._settling:
            drag = self.pointer.drag
            self._settling[:] = [
                motion
                for motion in self._settling
                if not motion.settle(dt, motion if motion.waits else drag)
            ]

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        for motion in self._settling:
            motion.offsets.forget(rows)

    def start_drag(self, card: Card) -> DragMotion | None:
        behavior = self.of(card)
        if behavior is None or is_moving(card):
            return None
        if behavior.can_drag is not None and not behavior.can_drag(card):
            return None
        run = behavior.carries(card) if behavior.carries else self._selected_with(card)
        if not isinstance(run, Iterable):
            raise ValueError(f"carries must return a list of cards, and returned {shown(run)}")
        zones = None if behavior.to is None else behavior.to(card)
        if behavior.to is not None and not isinstance(zones, Iterable):
            raise ValueError(f"to must return a list of zones, and returned {shown(zones)}")
        run = list(run)
        rows = self.world.rows_of(run if card in run else [card, *run])
        # A child whose parent comes along rides on it; any other is taken off its parent.
        lineage, taken = self.world.store.lineage, set(rows.tolist())
        rows = rows[[row == row_of(card) or taken.isdisjoint(lineage(row)[:-1]) for row in rows]]
        for row in rows.tolist():
            self.world.pins.unpin(row)
        cards, layers = self.world.group(rows), self.pointer.picker.layers
        motion = DragMotion(card, cards, layers, behavior.reorder, self._settling)
        motion.allowed = lambda: self.of(card) is not None
        motion.to = None if zones is None else list(zones)
        return motion

    def _selected_with(self, card: Card) -> list[Card]:
        selection: SelectSystem | None = self.world.systems.get(SelectSystem)
        return [card] if selection is None else selection.selected_with(card)
