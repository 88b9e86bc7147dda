"""`ZoneDecor`: gathers the looks of a table's zones, for each layer."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.table.seating import HEADER
from cardfx.views.decor.zone_look import POSE_COLUMNS, ZoneLook

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

_PASSING_RISE = 6.5  # a hovered card rises by less, and leaves its panel alone


class ZoneDecor:
    """What to draw under and over a table's resting cards; the same lists while nothing changes."""

    def __init__(self, table: TableImpl, theme: Theme) -> None:
        self._table, self._theme = table, theme
        self._looks: list[ZoneLook] = []
        self._layers: list[str] = []
        self._poses: tuple[object, list[list[float]]] = (None, [])
        self._rises: dict[ZoneImpl, float] = {}
        self._rises_stamp = -1
        self.waited = 0.0
        """Seconds since the last `refresh`."""
        self.under: dict[str, list[Primitive]] = {}
        """By layer. One with nothing to draw is left out."""
        self.over: dict[str, list[Primitive]] = {}

    def refresh(self, corner: float, chips: Mapping[ZoneImpl, str]) -> None:
        """`corner` is a card's corner radius over its width, and `chips` the plates' figures."""
        table, store = self._table, self._table.zone_store
        self._looks += [ZoneLook(zone, self._theme) for zone in table.zones[len(self._looks) :]]
        stamps = [store.top, *map(store.stamp, POSE_COLUMNS)]
        if stamps != self._poses[0]:
            columns = [store.posed(name).tolist() for name in POSE_COLUMNS]
            self._poses = stamps, [list(row) for row in zip(*columns, strict=True)]
        # A panel has to keep ahead of the cards that it makes room for.
        speed = max(table.world.clock.speed * table.queue.speed, 1.0)
        share = 1.0 - math.exp(-5 * self.waited * speed / max(table.world.timing.card.move, 1e-9))
        self.waited = 0.0
        self._measure_rises()
        poses, rises, radius = self._poses[1], self._rises, corner * table.world.card_size[0]
        changes = [
            look.refresh(
                share, poses[zone.pose_row], rises.get(zone, 0), radius, chips.get(zone, "")
            )
            for zone, look in zip(table.zones, self._looks, strict=True)
        ]
        layers = [zone.layer for zone in table.zones]
        if any(changes) or layers != self._layers:
            self._layers = layers
            self.under = _by_layer(layers, [look.under for look in self._looks])
            self.over = _by_layer(layers, [look.over for look in self._looks])

    def _measure_rises(self) -> None:
        """How far each hand's title must move up to clear a winning or a selected card."""
        store = self._table.world.store
        offsets = store.columns["y"].offsets
        if offsets and offsets.stamp != self._rises_stamp:
            self._rises_stamp, self._rises = offsets.stamp, {}
            raised = offsets.totals(store.top)
            for hand in self._table.hands if offsets.used else ():
                rise = raised[hand.seen.rows()].max(initial=0.0)
                self._rises[hand] = min(round(rise) + 2, HEADER) if rise > _PASSING_RISE else 0


def _by_layer(layers: list[str], parts: list[list[Primitive]]) -> dict[str, list[Primitive]]:
    found: dict[str, list[Primitive]] = {}
    for layer, primitives in zip(layers, parts, strict=True):
        if primitives:
            found.setdefault(layer, []).extend(primitives)
    # Large boxes have a shader of their own, so with the text last there are fewer draw calls.
    for primitives in found.values():
        primitives.sort(key=lambda each: isinstance(each, TextRun))
    return found
