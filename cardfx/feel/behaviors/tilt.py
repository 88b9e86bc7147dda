"""`TiltBehavior`: cards sway when idle, and lean to the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.components import Behavior
from cardfx.entities.offsets import OffsetSet, remains
from cardfx.entities.tilt import Tilt
from cardfx.feel.behaviors.behavior_system import BehaviorSystem, within
from cardfx.feel.behaviors.lean import ambient_tilt, lean_toward

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_EASED = ("lean_x", "lean_y", "sheen", "sway")
_SWAY, _ROLL = 3, 4
_SETTLED = 1e-3


@attrs.frozen
class TiltBehavior(Behavior):
    """Sways a card while it is idle, and leans it in perspective when it is pointed at.

    The sway runs on the GPU, so idle cards cost an update nothing. `Card.tilt` tells the mode.
    """

    ambient: float = attrs.field(default=0.2, validator=within(0, 10))
    """How far the idle sway reaches toward the card's edge; 0 turns it off."""
    factor: float = attrs.field(default=0.3, validator=within(0, 10))
    """Scales the sheen's travel and the roll."""
    max_lean: float = attrs.field(default=15.0, validator=within(-80, 80))
    """Degrees of lean with the pointer at an edge. A negative one lifts that edge instead."""
    roll: float = attrs.field(default=5.0, validator=within(-180, 180))
    """Degrees of roll for each unit of `Tilt.amount`."""


class _TiltSystem(BehaviorSystem[TiltBehavior]):
    """A pose is its mode's target plus a residue that decays, so a change of mode never jumps."""

    kind = TiltBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._store = world.store
        self._rows: Ints = np.zeros(0, np.int64)
        """The cards that are leaning, or on their way back. Sorted."""
        self._poses: Floats = np.zeros((0, 5))
        self._roll = OffsetSet(self._store, self._rows)
        self._resting: object = None
        world.tilt_of = self._tilt_of

    def _tilt_of(self, card: Card) -> Tilt | None:
        if self.of(card) is None:
            return None
        if card in self.pointer.engaged():
            return lean_toward(self.pointer, card)[0]
        return ambient_tilt(self.pointer, card)

    def attach(self, rows: Ints, behavior: TiltBehavior) -> None:
        super().attach(rows, behavior)
        self._resting = None
        self._write("sway_ambient", rows, behavior.ambient)
        self._write("sway_factor", rows, behavior.factor)
        self._write("sway_lean", rows, behavior.max_lean)
        self._write("sway_roll", rows, behavior.roll)
        self._write("sway", rows[~np.isin(rows, self._rows)], 1.0)

    def detached(self, rows: Ints) -> None:
        self._resting = None
        self._wake(rows)

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        self._keep(~np.isin(self._rows, rows))

    def update(self, dt: float) -> None:
        pointer = self.pointer
        if not len(self._rows) and pointer.hovered is None and pointer.drag is None:
            return
        cards = [card for card in pointer.engaged() if self.of(card)]
        stamps = pointer.picker.stamps()
        state = cards, pointer.x, pointer.y, pointer.focus.on, pointer.drag, stamps
        if state == self._resting:
            return
        self._wake(np.array([row_of(card) for card in cards], np.int64))
        after = np.zeros_like(self._poses)
        after[:, _SWAY] = self.behaviors[self._rows].astype(bool)
        before = after.copy()
        leaning = np.zeros(len(self._rows), np.bool_)
        for card in cards:
            place = self._rows.searchsorted(row_of(card))
            leaning[place] = True
            behavior = self.behaviors[row_of(card)]
            before[place] = after[place] = _pose(behavior, *lean_toward(pointer, card))
            if pointer.drag:
                before[place] = _pose(
                    behavior, *lean_toward(pointer, card, pointer.drag.moved(card))
                )
        residue = (self._poses - before) * remains(dt, self.world.timing.feel.tilt)
        settled = (abs(residue) < _SETTLED).all(1)
        residue[settled] = 0.0
        self._poses = after + residue
        for i, name in enumerate(_EASED):
            self._write(name, self._rows, self._poses[:, i])
        self._roll.write("angle", self._poses[:, _ROLL])
        self._keep(leaning | ~settled)
        self._resting = state if settled.all() else None

    def _write(self, name: str, rows: Ints, values: Floats | float) -> None:
        column = self._store.columns[name]
        if (column.values[rows] != values).any():
            column.values[rows] = values
            column.stamp += 1

    def _wake(self, rows: Ints) -> None:
        rows = rows[~np.isin(rows, self._rows)]
        if len(rows):
            poses = np.zeros((len(rows), 5))
            poses[:, _SWAY] = self._store.columns["sway"].values[rows]
            self._rows = np.concatenate((self._rows, rows))
            self._poses = np.concatenate((self._poses, poses))
            self._select(self._rows.argsort())

    def _keep(self, kept: np.typing.NDArray[np.bool_]) -> None:
        if not kept.all():
            self._select(np.flatnonzero(kept))

    def _select(self, places: Ints) -> None:
        self._rows, self._poses = self._rows[places], self._poses[places]
        self._roll.remove()
        self._roll = OffsetSet(self._store, self._rows)
        self._roll.write("angle", self._poses[:, _ROLL])


def _pose(
    behavior: TiltBehavior, tilt: Tilt, ox: float, toward: tuple[float, float]
) -> tuple[float, ...]:
    lean_x, lean_y = behavior.max_lean * toward[0], -behavior.max_lean * toward[1]
    return lean_x, lean_y, tilt.amount, 0.0, tilt.amount * ox * behavior.roll
