"""`PeekBehavior`: a face-down card that the player can bend up to look at."""

from __future__ import annotations

import math

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, is_moving, row_of
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.components.offsets import OffsetSet, ease
from cardfx.entities.world_impl import WorldImpl
from cardfx.feel.behaviors.behavior_system import BehaviorSystem
from cardfx.input.pointer_system import Press

_TOUCHED = 0.1  # the peel of a press that has yet to move
_MOST = 0.8
_BY_KEYS = 0.55, 215.0  # the peel of a focused card, and its angle: the corner with the index


@attrs.frozen
class PeekBehavior(Behavior):
    """Lets the pointer peel a face-down card from wherever it takes hold. It falls back after.

    The card's side never changes. With the keys or a controller, it peels while it has the focus.
    """


@attrs.define
class _Curl:
    """One card that is peeled, or falling back."""

    offsets: OffsetSet
    angle: float
    peel: float = 0.0
    velocity: float = 0.0


class _PeekSystem(BehaviorSystem[PeekBehavior]):
    """Eases each curl toward the pointer, or flat."""

    kind = PeekBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._curls: dict[Card, _Curl] = {}

    def update(self, dt: float) -> None:
        press = self.pointer.press
        card = press.card if press else self.pointer.focus.card
        peel = 0.0
        if (
            card is None
            or not self.of(card)
            or card.face_up
            or is_moving(card)
            or self.pointer.drag
        ):
            card = None
        else:
            peel, angle = self._pulled(card, press) if press else _BY_KEYS
            if card not in self._curls:
                self._curls[card] = _Curl(
                    OffsetSet(self.world.store, np.array([row_of(card)])), angle
                )
            self._curls[card].angle = angle
            if press and press.wandered:
                self.pointer.press = press._replace(clicks=False)
        feel = self.world.timing.feel
        for each, curl in list(self._curls.items()):
            goal = peel if each is card else 0.0
            seconds = feel.tilt if each is card else feel.drop
            gap, curl.velocity = ease(curl.peel - goal, curl.velocity, dt, seconds)
            curl.peel = max(goal + float(gap) * (abs(gap) > 1e-3), 0.0)
            curl.offsets.write("peel", curl.peel)
            curl.offsets.write("peel_angle", curl.angle - each.peel_angle)
            if each is not card and not curl.peel:
                self._curls.pop(each).offsets.remove()

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        for card in [card for card in self._curls if row_of(card) in rows]:
            self._curls.pop(card).offsets.remove()

    def _pulled(self, card: Card, press: Press) -> tuple[float, float]:
        """How far the part that was taken has been drawn toward the far side, and its angle."""
        picker, row = self.pointer.picker, row_of(card)
        outline = picker.outline(row)
        took = np.array(outline.offset(*picker.point_for(row, press.x, press.y)))
        now = np.array(outline.offset(*picker.point_for(row, self.pointer.x, self.pointer.y)))
        if np.hypot(*took) < 0.2:  # from the middle, it is the edge that the pull leads away from
            took = took - now + (0.0, 1e-6)
            now = np.zeros(2) if np.hypot(*took) > 0.02 else took
        way = took / np.hypot(*took)
        pulled = float((took - now) @ way) / (2 * abs(way).sum())
        return min(max(_TOUCHED + pulled, 0.0), _MOST), math.degrees(math.atan2(way[0], -way[1]))
