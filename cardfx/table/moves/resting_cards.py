"""`RestingCards`: the zone that each card is seen at rest in, and what it takes from that zone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.entities.schema import LAYERS
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.pointer_system import PointerSystem

if TYPE_CHECKING:
    from cardfx.table.moves.request import CardMove
    from cardfx.table.zone_impl import ZoneImpl


class RestingCards:
    """Keeps each zone's `shown_count`, and its cards' layers and visibility."""

    def __init__(self, world: WorldImpl) -> None:
        self._world = world
        self.zones: dict[Card, ZoneImpl] = {}
        self.layered: set[Card] = set()
        """The cards that have a zone's or a parent's layer, which their next zone replaces."""

    def put(self, card: Card, zone: ZoneImpl | None) -> None:
        former = self.zones.pop(card, None)
        if former:
            former.shown_count -= 1
        if zone:
            self.zones[card] = zone
            zone.shown_count += 1
            if zone.layer != "table" or card in self.layered:
                self._give_layer(card, zone.layer)
        if (former and former.visibility is False) or (zone and zone.visibility is False):
            card.visible = zone is None or zone.visibility is not False

    def show(self, zone: ZoneImpl, visible: bool) -> None:
        for card, home in self.zones.items():
            if home is zone:
                card.visible = visible

    def pass_on_layer(self, zone: ZoneImpl) -> None:
        for card, home in self.zones.items():
            if home is zone:
                self._give_layer(card, zone.layer)

    def changes_layers(self, parts: Sequence[CardMove]) -> bool:
        return any(p.zone and (p.zone.layer != "table" or p.card in self.layered) for p in parts)

    def enter_layers(self, parts: Sequence[CardMove]) -> None:
        """Put cards that are setting off in their new zones' layers, without a jump on screen."""
        for card, zone in ((part.card, part.zone) for part in parts):
            if zone and (zone.layer != "table" or card in self.layered):
                layers = self._world.system(PointerSystem).picker.layers
                layers.carry(np.array([row_of(card)]), LAYERS.index(zone.layer))
                self._give_layer(card, zone.layer)

    def _give_layer(self, card: Card, layer: str) -> None:
        if self._world.store.flags["parent"][
            row_of(card)
        ]:  # it is sliding from the zone onto a card
            return
        card.layer = layer
        (self.layered.discard if layer == "table" else self.layered.add)(card)
