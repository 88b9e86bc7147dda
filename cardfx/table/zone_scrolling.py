"""`ZoneScrolling`: scrolls and clips the zones whose layout is a `ScrollGrid`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.pose import Bounds
from cardfx.entities.scene_graph.clips import ClipBox
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.storage.store import IN_SHOE
from cardfx.input.control import Control
from cardfx.input.layer_coordinates import layer_of
from cardfx.input.pointer_system import PointerSystem
from cardfx.input.scrolling import ScrollBar, Scroller
from cardfx.table.layouts import SCROLL_MARGIN, ScrollGrid

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.table.zone_impl import ZoneImpl

_BAR_GAP, _BAR_WIDTH = 5.0, 6.0


class ZoneWindow(Control):
    """The window that a zone's cards scroll through, as the wheel and the page keys find it."""

    blocks_mouse = False

    def __init__(self, zone: ZoneImpl) -> None:
        self._zone = zone
        zone.scroller.moved = self._moved
        self.bar = ScrollBar(self, self._track, zone.world.touch, self._zone.scroller)
        self.measured = -1
        """The version of the zone's geometry when it was last measured."""

    @property
    def layer(self) -> str:
        return self._zone.layer

    @property
    def bounds(self) -> Bounds:
        return self._zone.geometry.bounds

    @property
    def scroller(self) -> Scroller:
        return self._zone.scroller

    def draw_key(self) -> tuple[int, float]:
        return tier(layer_of(self), IN_SHOE), 0.0

    def _track(self) -> Bounds:
        _, right, bottom, top = self.bounds
        return Bounds(right + _BAR_GAP, right + _BAR_GAP + _BAR_WIDTH, bottom + 6, top - 6)

    def _moved(self) -> None:
        with self._zone.world.clock:
            self._zone.geometry.invalidate()
            self._zone.arranger.snap(self._zone)


class ZoneScrolling(System):
    """Measures the zones, offers their windows to the pointer, and keeps the focus in sight."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._zones: dict[ZoneImpl, ZoneWindow] = {}
        self._pointer = world.system(PointerSystem)
        self._pointer.captures.sources.append(self)
        self._revealed: object = None

    def add(self, zone: ZoneImpl) -> None:
        self._zones[zone] = ZoneWindow(zone)

    @property
    def input_version(self) -> int:
        return hash(
            tuple((each, each.visible, each.layer, each.geometry.version) for each in self._zones)
        )

    def input_order(self) -> list[Control]:
        self.refresh()
        windows = [window for zone, window in reversed(self._zones.items()) if zone.visible]
        windows.sort(key=layer_of, reverse=True)
        return [control for window in windows for control in (window.bar, window)]

    def update(self, dt: float) -> None:
        self.refresh()
        self._reveal_focus()

    def refresh(self) -> None:
        """Catch up with the zones' cards and places."""
        for zone, window in list(self._zones.items()):
            if not isinstance(zone.layout, ScrollGrid) or zone.handle is None:
                del self._zones[zone]
                window.scroller.resize(0.0, 0.0)
                self.world.clips.set(zone, None)
            elif window.measured != zone.geometry.version:
                self._measure(zone, window, zone.layout)

    def _measure(self, zone: ZoneImpl, window: ZoneWindow, grid: ScrollGrid) -> None:
        rows, offset = -(-len(zone.seen) // grid.columns), window.scroller.offset
        content = rows * (zone.geometry.card_size[1] + grid.gap) - grid.gap + 2 * SCROLL_MARGIN
        window.scroller.resize(grid.height, content)
        if window.scroller.offset != offset:  # cards have left, and the end has come up
            with self.world.clock:
                zone.arranger.rearrange(zone)
        window.measured = zone.geometry.version
        self.world.clips.set(zone, ClipBox(zone.seen.rows().copy(), zone.geometry.bounds))

    def _reveal_focus(self) -> None:
        aim = self._pointer.aim
        card = aim.target if aim and aim.by_keys else self._pointer.focus.card
        if card is self._revealed:
            return
        self._revealed = card
        for zone, window in self._zones.items():
            if isinstance(card, Card) and card in zone.seen.ranks:
                assert isinstance(zone.layout, ScrollGrid)
                height = zone.geometry.card_size[1]
                top = zone.seen.index(card) // zone.layout.columns * (height + zone.layout.gap)
                window.scroller.reveal(top, top + height + 2 * SCROLL_MARGIN)


def bar_of(zone: ZoneImpl) -> ScrollBar | None:
    """The bar beside a zone whose layout is a `ScrollGrid`."""
    if not isinstance(zone.layout, ScrollGrid):
        return None
    window = zone.world.system(ZoneScrolling)._zones.get(zone)
    return None if window is None else window.bar
