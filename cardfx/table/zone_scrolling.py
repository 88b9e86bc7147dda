"""`ZoneScrolling`: scrolls and clips the zones whose layout is a `ScrollGrid`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.scene_graph.clips import ClipBox
from cardfx.input.pointer_system import PointerSystem
from cardfx.table.layouts import SCROLL_MARGIN, ScrollGrid

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.table.zone_impl import ZoneImpl


class ZoneScrolling(System):
    """Glides on unscaled time, as behaviours do, and keeps the keyboard's focus in sight."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.zones: dict[ZoneImpl, int] = {}
        """Each with the version of its geometry when it was last measured."""
        self._pointer = world.system(PointerSystem)
        self._revealed: object = None

    def add(self, zone: ZoneImpl) -> None:
        self.zones[zone] = -1

    def update(self, dt: float) -> None:
        self.refresh()
        self._reveal_focus()
        for zone in self.zones:
            if zone.scroller.update(dt):
                self.moved(zone)

    def refresh(self) -> None:
        """Catch up with the zones' cards and places."""
        for zone, version in list(self.zones.items()):
            if not isinstance(zone.layout, ScrollGrid) or zone.handle is None:
                del self.zones[zone]
                zone.scroller.resize(0.0, 0.0)
                self.world.clips.set(zone, None)
            elif version != zone.geometry.version:
                self._measure(zone, zone.layout)

    def moved(self, zone: ZoneImpl) -> None:
        """Put the cards where the zone's scroller now says."""
        with self.world.clock:
            zone.geometry.invalidate()
            zone.presenter.snap(zone)

    def _measure(self, zone: ZoneImpl, grid: ScrollGrid) -> None:
        rows, offset = -(-len(zone.seen) // grid.columns), zone.scroller.offset
        content = rows * (zone.geometry.card_size[1] + grid.gap) - grid.gap + 2 * SCROLL_MARGIN
        zone.scroller.resize(grid.height, content)
        if zone.scroller.offset != offset:  # cards have left, and the end has come up
            with self.world.clock:
                zone.presenter.rearrange(zone)
        self.zones[zone] = zone.geometry.version
        self.world.clips.set(zone, ClipBox(zone.seen.rows().copy(), zone.geometry.bounds))

    def _reveal_focus(self) -> None:
        aim = self._pointer.aim
        card = aim.target if aim and aim.by_keys else self._pointer.focus.card
        if card is self._revealed:
            return
        self._revealed = card
        for zone in self.zones:
            if isinstance(card, Card) and card in zone.seen.ranks:
                assert isinstance(zone.layout, ScrollGrid)
                height = zone.geometry.card_size[1]
                top = zone.seen.index(card) // zone.layout.columns * (height + zone.layout.gap)
                zone.scroller.reveal(top, top + height + 2 * SCROLL_MARGIN)
