"""How carried cards move: springs in closed form, so that any frame rate gives the same."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.offsets import OffsetSet
from cardfx.entities.group import group_rows
from cardfx.entities.storage.store import IN_FLIGHT, IN_HAND, ON_TABLE
from cardfx.feel.behaviors.behavior_system import turn_to, upright
from cardfx.input.drag_session import DragSession
from cardfx.input.drop_target import resting_place, target_of
from cardfx.motion.tracks.kernels import spring_step

if TYPE_CHECKING:
    from cardfx.entities.group import CardGroup
    from cardfx.input.layer_coordinates import LayerCoordinates

_GROWTH = 0.15
_DAMPING = 0.6  # with a period of 0.15 s: a stiffness of 1750 and a damping of 50
_TRAIL = 1.6  # the far end of a long run is this many periods slower than the held card
_SWING = 20.0  # degrees, at most
_SWING_SPEED = 1300.0  # pixels a second for three quarters of that
_NEARLY_HOME = 0.2  # in card widths
_PENDULUM = 2.2, 0.5  # the swing's period, in periods of the follow, and its damping


class Springs:
    """Damped springs, each with a value and a velocity."""

    def __init__(self, values: Floats, damping: float) -> None:
        self.values, self.velocities = values.copy(), np.zeros_like(values)
        self.damping = damping

    def pull(self, goals: Numbers, period: Numbers, dt: float, near: float) -> bool:
        """Advance toward still goals. Within `near` they snap to them, and this returns True."""
        natural = math.tau / period
        gap, self.velocities = spring_step(
            self.values - goals, self.velocities, natural, self.damping, dt
        )
        settled = bool((np.hypot(gap, self.velocities / natural) < near).all())
        if settled:
            gap[:] = self.velocities[:] = 0.0
        self.values = goals + gap
        return settled


class DragMotion(DragSession):
    """Held, it owns the cards' x and y. Set down, it is only offsets, which die away."""

    def __init__(
        self,
        card: Card,
        cards: CardGroup,
        layers: LayerCoordinates,
        reorder: bool,
        live: list[DragMotion],
    ) -> None:
        super().__init__(card, cards, layers, reorder=reorder)
        self._live = live
        self._store = self.world.store
        self._rows = group_rows(cards)
        self._places = {each: i for i, each in enumerate(cards)}
        self._from = np.stack((cards.x, cards.y))
        self._spread = self._from - [[card.x], [card.y]]
        self._upright = np.array([upright(each) for each in cards])
        self._turn: Floats = np.zeros(len(cards))
        behind = abs(np.arange(len(cards)) - self._places[card])
        self._slowness = 1 + _TRAIL * behind / (behind + 4)
        self._position = Springs(self._from, _DAMPING)
        self._pendulum = Springs(self._from[0], _PENDULUM[1])
        self._raised = Springs(np.zeros(len(cards)), _DAMPING)
        self.offsets = OffsetSet(self._store, self._rows)
        self._rest: Floats | None = None
        self._homing = False

    def begin(self, grip: tuple[float, float] | None) -> None:
        self._live.append(self)
        super().begin(grip)

    def with_cards(self, cards: CardGroup) -> DragMotion:
        motion = DragMotion(self.card, cards, self._layers, self.reorder, self._live)
        motion.allowed, motion.to = self.allowed, self.to
        return motion

    def goal(self, card: Card) -> tuple[float, float]:
        x, y = self._spread[:, self._places[card]] * (1 + _GROWTH)
        return self.x + float(x), self.y + float(y)

    def step(self, dt: float) -> None:
        self._turn = turn_to(self.cards.angle, self._upright)
        self._pull(self._spread * (1 + _GROWTH) + [[self.x], [self.y]], 1.0, dt)
        for name, values in zip("xy", self._position.values, strict=True):
            column = self._store.columns[name]
            claimed = len(column.head) and column.head[self._rows].any()
            if claimed or (column.values[self._rows] != values).any():
                self._store.assign(name, self._rows, values)

    def set_down(self, *, back: bool = False) -> None:
        # The base goes to the drop at once; the way that is left to go becomes an offset.
        self._rest = self._position.values.copy()
        self._homing = back and self.home is None
        if self._homing or not (back or self.lost):
            goals = self._from if self._homing else self._spread + np.array([[self.x], [self.y]])
            free = np.array([card.alive and not is_moving(card) for card in self._places])
            self._rest[:, free] = goals[:, free]
            for name, values in zip("xy", self._rest, strict=True):
                self._store.assign(name, self._rows[free], values[free])
        self._lay_lag(self._rest)

    def settle(self, dt: float, held: DragSession | None) -> bool:
        """Let what is left of the motion die away, and say whether it has."""
        if self._rest is None:
            return False
        settled = self._pull(self._rest, 0.0, dt)
        self._lay_lag(self._rest)
        self._tuck_in()
        if settled:
            self.offsets.remove()
            for card in self._places:
                free = card.alive and not is_moving(card) and not (held and card in held.cards)
                if free and self._band(card) == IN_HAND:
                    self._store.set_flag("band", row_of(card), ON_TABLE)
        return settled

    def _tuck_in(self) -> None:
        """Cards nearly home take their place in the order while their motion still hides it."""
        cards, home = list(self._places), self.home
        if home is None or not all(
            card.alive
            and target_of(card) is home
            and self._band(card) == IN_FLIGHT
            and not is_moving(card)
            for card in cards
        ):
            return
        x, y = resting_place(self.card)
        if math.hypot(self.card.x - x, self.card.y - y) < _NEARLY_HOME * self.card.size[0]:
            self._store.set_flag("band", self._rows, ON_TABLE)

    def _band(self, card: Card) -> int:
        return int(self._store.flags["band"].item(row_of(card)))

    def _lay_lag(self, rest: Floats) -> None:
        for name, lag in zip("xy", self._position.values - rest, strict=True):
            self.offsets.write(name, lag)

    def _pull(self, goals: Floats, height: float, dt: float) -> bool:
        feel = self.world.timing.feel
        # A key sends the card a long way at once, which the stiff spring would make a blink.
        period = (feel.drop if self._homing or self.grip is None else feel.drag) * self._slowness
        settled = self._position.pull(goals, period, dt, 1e-3)
        settled &= self._pendulum.pull(goals[0], _PENDULUM[0] * period, dt, 0.05)
        # Up with a snap, and down as slowly as the card goes home.
        rising = (feel.drag + feel.drop) / 2 if height else feel.drop
        settled &= self._raised.pull(height, rising, dt, 1e-4)
        raised = self._raised.values
        swing = _SWING * np.tanh(self._pendulum.velocities / _SWING_SPEED)
        self.offsets.write(
            "angle", swing * (not self.world.clock.reduced_motion) + self._turn * raised
        )
        self.offsets.write("lift", np.maximum(raised, 0.0))
        for name in ("scale_x", "scale_y"):
            self.offsets.write(name, _GROWTH * raised)
        return settled
