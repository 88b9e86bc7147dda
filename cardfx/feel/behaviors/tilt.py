"""`TiltBehavior`: cards sway when idle, and lean to the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs
import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints, distinct, grown
from cardfx.entities.card import Card, row_of
from cardfx.entities.components.attaching import Behavior
from cardfx.entities.components.offsets import OffsetSet, ease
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
        self._residue: Floats = np.zeros((0, 5))
        self._velocity: Floats = np.zeros((0, 5))
        self._has_it = np.zeros(0, np.bool_)
        self._changed: list[Ints] = []
        """Cards that have just gained or lost the behaviour, whose sway must ease in or out."""
        self._aimed: object = None
        """The state of the input that the residue was measured for."""
        self._resting: object = None
        self._dropped: list[Card] = []
        """The cards of the latest drag that are in zones, until the pointer moves after it."""
        self._dropped_at = (0.0, 0.0)
        world.clock.before_advance.append(self._absorb_jumps)
        world.tilt_of = self._tilt_of

    def _tilt_of(self, card: Card) -> Tilt | None:
        if self.of(card) is None:
            return None
        if card in self._input()[0]:
            return lean_toward(self.pointer, card)[0]
        return ambient_tilt(self.pointer, card)

    def attach(self, rows: Ints, behavior: TiltBehavior) -> None:
        super().attach(rows, behavior)
        if len(self._has_it) < self._store.top:
            self._has_it = grown(self._has_it, 2 * self._store.top)
        self._has_it[rows] = True
        self._write("sway_ambient", rows, behavior.ambient)
        self._write("sway_factor", rows, behavior.factor)
        self._write("sway_lean", rows, behavior.max_lean)
        self._write("sway_roll", rows, behavior.roll)
        self._changed.append(rows)

    def detached(self, rows: Ints) -> None:
        self._has_it[rows] = False
        self._changed.append(rows)

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        if self._changed:
            self._changed = [each[~np.isin(each, rows, kind="table")] for each in self._changed]
        self._keep(~np.isin(self._rows, rows, kind="table"))

    def _input(self) -> tuple[Any, ...]:
        pointer, drag = self.pointer, self.pointer.drag
        cards = [card for card in map(self.nearest, pointer.engaged()) if card]
        if drag:
            self._dropped = [card for card, zone in drag.origins if zone is not None or drag.zone]
            self._dropped_at = pointer.x, pointer.y
        elif pointer.focus.on or (pointer.x, pointer.y) != self._dropped_at:
            self._dropped = []
        else:
            # They slide from under a still pointer, which would be noticed only once a frame.
            cards = [card for card in cards if card not in self._dropped]
        point = (pointer.x, pointer.y) if cards else None
        return cards, point, pointer.focus.on, drag and (drag, drag.x, drag.y)

    def _is_idle(self) -> bool:
        return not len(self._rows) and self.pointer.hovered is None and self.pointer.drag is None

    def _targets(self, cards: list[Card]) -> tuple[Floats, NDArray[np.bool_]]:
        """The pose that each row is heading for, and whether it is leaning to the pointer."""
        targets = np.zeros_like(self._poses)
        targets[:, _SWAY] = self._has_it[self._rows]
        leaning = np.zeros(len(self._rows), np.bool_)
        for card in cards:
            place = self._rows.searchsorted(row_of(card))
            leaning[place] = True
            targets[place] = _pose(self.behaviors[row_of(card)], *lean_toward(self.pointer, card))
        return targets, leaning

    def _absorb_jumps(self) -> None:
        """When the input moves the targets, the difference goes into the residue."""
        if self._changed:
            rows, self._changed, self._aimed = distinct(np.concatenate(self._changed)), [], None
            self._wake(rows)
        if not self._is_idle() and (state := self._input()) != self._aimed:
            if asleep := {row_of(card) for card in state[0]}.difference(self._rows.tolist()):
                self._wake(np.array(list(asleep), np.int64))
            self._aimed, self._resting = state, None
            self._residue = self._poses - self._targets(state[0])[0]

    def update(self, dt: float) -> None:
        self._absorb_jumps()
        if self._is_idle():
            return
        stamps = self.pointer.picker.stamps()
        if stamps == self._resting:
            return
        targets, leaning = self._targets(self._input()[0])
        seconds = self.world.timing.feel.tilt
        self._residue, self._velocity = ease(self._residue, self._velocity, dt, seconds)
        settled = (np.hypot(self._residue, self._velocity * seconds) < _SETTLED).all(1)
        self._residue[settled] = self._velocity[settled] = 0.0
        self._poses = targets + self._residue
        for i, name in enumerate(_EASED):
            self._write(name, self._rows, self._poses[:, i])
        self._roll.write("angle", self._poses[:, _ROLL])
        self._keep(leaning | ~settled)
        self._resting = self.pointer.picker.stamps() if settled.all() else None

    def _write(self, name: str, rows: Ints, values: Floats | float) -> None:
        column = self._store.columns[name]
        if np.count_nonzero(column.values[rows] != values):
            column.values[rows] = values
            column.stamp += 1

    def _wake(self, rows: Ints) -> None:
        rows = rows[~np.isin(rows, self._rows, kind="table")]
        if len(rows):
            poses = np.zeros((len(rows), 5))
            poses[:, _SWAY] = self._store.columns["sway"].values[rows]
            self._rows = np.concatenate((self._rows, rows))
            self._poses = np.concatenate((self._poses, poses))
            self._residue = np.concatenate((self._residue, np.zeros_like(poses)))
            self._velocity = np.concatenate((self._velocity, np.zeros_like(poses)))
            self._select(self._rows.argsort())

    def _keep(self, kept: NDArray[np.bool_]) -> None:
        if not kept.all():
            self._select(np.flatnonzero(kept))

    def _select(self, places: Ints) -> None:
        self._rows, self._poses = self._rows[places], self._poses[places]
        self._residue, self._velocity = self._residue[places], self._velocity[places]
        self._roll.remove()
        self._roll = OffsetSet(self._store, self._rows)
        self._roll.write("angle", self._poses[:, _ROLL])


def _pose(
    behavior: TiltBehavior, tilt: Tilt, ox: float, toward: tuple[float, float]
) -> tuple[float, ...]:
    lean_x, lean_y = behavior.max_lean * toward[0], -behavior.max_lean * toward[1]
    return lean_x, lean_y, tilt.amount, 0.0, tilt.amount * ox * behavior.roll
