"""`Parting`: slides a raised card's neighbours aside, so that their corners stay readable."""

from __future__ import annotations

import cmath
import math

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of, world_of
from cardfx.entities.components.offsets import OffsetSet
from cardfx.input.drop_target import target_of

_MOST = 16  # cards on each side
_CLEARANCE = 0.03  # beside the raised card, in card widths
_SQUEEZE = 0.3  # of each gap beyond, which takes up the push
_SLIVER = 0.05  # cards closer than this, in card widths, are a pile


class Parting:
    """Offsets on the cards beside one. They are not picked, so a sweep still meets each card."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self._offsets: OffsetSet | None = None
        self._shifts = np.zeros(0, complex)
        self._measured_for: object = None

    def measure(self, scale: float) -> None:
        """Work out how far each must go to clear the card at `scale`, if the zone has changed."""
        card, zone = self._card, target_of(self._card)
        if zone is None or self._measured_for == (state := (zone, zone.version, scale)):
            return
        self._measured_for, slots, index = state, zone.slots(), zone.cards.index(card)
        across = cmath.rect(1, -math.radians(zone.angle))
        width = card.size[0] * abs(slots[index][3])
        rows, shifts = [], []
        for way in (-1, 1):
            # A later card shows the edge that the raised one covers; an earlier one, its far edge.
            push = width * ((scale - 1) / 2 + _CLEARANCE + (way > 0))
            for count in range(1, _MOST + 1):
                if not 0 <= (place := index + way * count) < len(slots):
                    break
                step = (complex(*slots[place][:2]) - complex(*slots[place - way][:2])) / across
                gap = abs(step.real)
                if count == 1:
                    side = math.copysign(1, step.real)
                    push -= gap if way > 0 else max(gap - width, 0.0)
                else:
                    push -= max(_SQUEEZE * gap, gap - width)
                if push <= 0 or side * step.real < max(abs(step.imag), _SLIVER * width):
                    break
                rows.append(row_of(zone.cards[place]))
                shifts.append(push * side * across)
        self.remove()
        if rows:
            self._offsets = OffsetSet(world_of(card).store, np.array(rows))
            self._shifts = np.array(shifts)

    def show(self, level: float) -> None:
        if self._offsets is not None:
            self._offsets.write("x", level * self._shifts.real)
            self._offsets.write("y", level * self._shifts.imag)

    def forget(self, rows: Ints) -> None:
        if self._offsets is not None:
            self._offsets.forget(rows)

    def remove(self) -> None:
        if self._offsets is not None:
            self._offsets.remove()
        self._offsets = None
