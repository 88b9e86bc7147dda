"""The card or empty zone chosen by keyboard or controller, and the light that shows it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.schema import GOLD
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.highlights import Highlights, glow
from cardfx.input.navigation import places, toward
from cardfx.input.picking import Picker

_GLOW = 0.55


class Focus:
    """Where the keys are: on a card, on an empty zone, or nowhere."""

    def __init__(
        self, world: WorldImpl, picker: Picker, zones: Callable[[], list[DropTarget]]
    ) -> None:
        self._world, self._picker, self._zones = world, picker, zones
        self.color: tuple[float, ...] = GOLD
        self.card: Card | None = None
        self.zone: DropTarget | None = None
        """The focused zone, or the one that the card was in when it was chosen."""
        self.place: tuple[float, float] | None = None
        """Where the focus was last, to go on from."""
        self._count = 0
        self._lights = Highlights(world)
        self._lit: Card | None = None

    @property
    def on(self) -> bool:
        return self.card is not None or self.zone is not None

    def set(self, target: Card | DropTarget | None) -> None:
        if self.zone is not None:
            self.zone.focused = False
        if isinstance(target, Card):
            self.card, self.zone = target, target_of(target)
            self.place = self._picker.layers.place(target)
        else:
            self.card, self.zone = None, target
            if target is not None:
                target.focused = True
                self.place = self._picker.layers.place(target)
        self._count = 0 if self.zone is None else len(self.zone.cards)

    def move(self, dx: float, dy: float) -> None:
        """Step in a direction. The first step only shows the focus, where it was last."""
        rows, zones, points = places(self._world, self._picker, self._zones(), loose=True)
        if not len(points):
            return
        found: int | None
        if self.on:
            self.set(self.card or self.zone)
            card = self.card
            size = np.multiply(card.size, abs(card.scale)) if card else self._world.card_size
            step = self.place or (0, 0), dx, dy, (size[0], size[1])
            found, clips = toward(points, *step), self._world.clips
            # In a zone that scrolls, the cards out of sight come before anything outside it.
            if card and self.zone and clips and clips.numbers()[row_of(card)]:
                own = places(self._world, self._picker, [self.zone], loose=False)
                if (inside := toward(own[2], *step)) is not None:
                    rows, zones, found = own[0], own[1], inside
        else:
            # The player's own cards are at the bottom.
            low, high = points.min(0), points.max(0)
            found = _nearest(points, self.place or ((low[0] + high[0]) / 2, low[1]))
        if found is not None:
            self._set_found(rows, zones, found)

    def catch_up(self) -> None:
        """When the card leaves its zone or is buried, the focus stays at that spot in the zone."""
        card, zone = self.card, self.zone
        if zone is not None and not (zone.visible and zone in self._zones()):
            self.set(None)
        elif card is not None and not (card.alive and card.visible and target_of(card) is zone):
            if zone is not None:
                self._stay_in(zone)
            else:
                self.set(card if card.alive and card.visible else None)
        elif zone is not None and len(zone.cards) != self._count:
            self.set(card or zone)
            self._stay_in(zone)

    def _stay_in(self, zone: DropTarget) -> None:
        rows, zones, points = places(self._world, self._picker, [zone], loose=False)
        if len(points):
            self._set_found(rows, zones, _nearest(points, self.place or (0, 0)))
        else:
            self.set(zone)

    def _set_found(self, rows: Ints, zones: list[DropTarget], found: int) -> None:
        in_cards = found < len(rows)
        self.set(self._world.card(rows.item(found)) if in_cards else zones[found - len(rows)])

    def update_light(self, dt: float) -> None:
        if self.card is not self._lit:
            if self._lit is not None:
                self._lights.set(self._lit, {})
            self._lit = self.card
        if self.card is not None:
            self._lights.set(self.card, glow(_GLOW, 1.0, self.color))
        self._lights.update(dt, self._world.timing.feel.tilt)

    def before_destroy(self, rows: Ints) -> None:
        self._lights.before_destroy(rows)


def _nearest(points: Floats, to: tuple[float, float]) -> int:
    return int(np.hypot(*(points - to).T).argmin())
