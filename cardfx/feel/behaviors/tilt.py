"""`TiltBehavior`: cards sway when idle, and lean to the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.components import Behavior
from cardfx.entities.lean import Tilt, engaged, lean_toward
from cardfx.entities.offsets import Overlay, remains
from cardfx.feel.behaviors.behavior_system import BehaviorSystem, within

if TYPE_CHECKING:
    from cardfx.world import World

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

    def _attach(self, world: World, rows: Ints) -> None:
        world._system(_Tilting).attach(rows, self)


class _Tilting(BehaviorSystem[TiltBehavior]):
    """A pose is its mode's target plus a residue that decays, so a change of mode never jumps."""

    kind = TiltBehavior

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._store = world._store
        self._rows: Ints = np.zeros(0, np.int64)
        """The cards that are leaning, or on their way back. Sorted."""
        self._poses: Floats = np.zeros((0, 5))
        self._roll = Overlay(self._store, self._rows)
        self._resting: object = None
        world.pointer._tilts = lambda card: self.of(card) is not None

    def attach(self, rows: Ints, behavior: TiltBehavior) -> None:
        super().attach(rows, behavior)
        self._resting = None
        self._write("sway_ambient", rows, behavior.ambient)
        self._write("sway_factor", rows, behavior.factor)
        self._write("sway_lean", rows, behavior.max_lean)
        self._write("sway_roll", rows, behavior.roll)
        self._write("sway", rows[~np.isin(rows, self._rows)], 1.0)

    def taken_off(self, rows: Ints) -> None:
        self._resting = None
        self._wake(rows)

    def forget(self, rows: Ints) -> None:
        super().forget(rows)
        self._keep(~np.isin(self._rows, rows))

    def update(self, dt: float) -> None:
        pointer = self.world.pointer
        if not len(self._rows) and pointer._hovered is None and pointer._carry is None:
            return
        cards = [card for card in engaged(pointer) if self.of(card)]
        stamps = pointer._picker.stamps()
        state = cards, pointer.x, pointer.y, pointer._focus.on, pointer._carry, stamps
        if state == self._resting:
            return
        self._wake(np.array([card._row for card in cards], np.int64))
        after = np.zeros_like(self._poses)
        after[:, _SWAY] = self._worn[self._rows].astype(bool)
        before = after.copy()
        leaning = np.zeros(len(self._rows), np.bool_)
        for card in cards:
            place = self._rows.searchsorted(card._row)
            leaning[place] = True
            behavior = self._worn[card._row]
            before[place] = after[place] = _pose(behavior, *lean_toward(card))
            if pointer._carry:
                before[place] = _pose(behavior, *lean_toward(card, pointer._carry.moved(card)))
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
        self._roll = Overlay(self._store, self._rows)
        self._roll.write("angle", self._poses[:, _ROLL])


def _pose(
    behavior: TiltBehavior, tilt: Tilt, ox: float, toward: tuple[float, float]
) -> tuple[float, ...]:
    lean_x, lean_y = behavior.max_lean * toward[0], -behavior.max_lean * toward[1]
    return lean_x, lean_y, tilt.amount, 0.0, tilt.amount * ox * behavior.roll
