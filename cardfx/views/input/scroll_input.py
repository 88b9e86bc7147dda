"""`ScrollInput`: the wheel, the page keys and the scroll bar of zones that scroll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arcade import key

from cardfx.input.pointer import pointer_impl
from cardfx.table.zone_scrolling import ZoneScrolling
from cardfx.views.input.handler import InputHandler, MousePoint
from cardfx.views.popups.placement import holds
from cardfx.views.scroll_bar import NOTCH, bar_of
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl
    from cardfx.world import World

_PAGE = 0.9  # of the height that shows


class ScrollInput(InputHandler):
    """Comes between a view's widgets and its cards."""

    def __init__(self, world: World) -> None:
        self._world, self._pointer = world_impl(world), pointer_impl(world.pointer)
        self._point: MousePoint | None = None
        self._held: tuple[ZoneImpl, float] | None = None

    def mouse_move(self, point: MousePoint) -> bool:
        self._point = point
        if self._held is not None:
            zone, grip = self._held
            bar_of(zone).drag(point.on(zone.layer)[1], grip)
            self._world.system(ZoneScrolling).moved(zone)
        return self._held is not None

    def mouse_press(self) -> bool:
        point, zone = self._point, self._under_mouse()
        if point is None or zone is None or not bar_of(zone).covers(*point.on(zone.layer)):
            return False
        self._held = zone, bar_of(zone).grip(point.on(zone.layer)[1])
        return self.mouse_move(point)

    def mouse_release(self) -> bool:
        held, self._held = self._held, None
        return held is not None

    def mouse_leave(self) -> None:
        self._point = self._held = None

    def mouse_scroll(self, notches: float) -> bool:
        if (zone := self._under_mouse()) is not None:
            zone.scroller.glide_by(-notches * NOTCH)
        return zone is not None

    def key(self, symbol: int, modifiers: int) -> bool:
        if symbol not in (key.PAGEUP, key.PAGEDOWN):
            return False
        focused = (each for each in self._zones() if each.target is self._pointer.focus.zone)
        if (zone := next(focused, None) or self._under_mouse()) is not None:
            pages = 1 if symbol == key.PAGEDOWN else -1
            zone.scroller.glide_by(pages * _PAGE * zone.scroller.window)
        return zone is not None

    def _zones(self) -> list[ZoneImpl]:
        """Those that show, newest first."""
        scrolling: ZoneScrolling | None = self._world.systems.get(ZoneScrolling)
        if scrolling is None:
            return []
        scrolling.refresh()
        return [zone for zone in reversed(scrolling.zones) if zone.visible]

    def _under_mouse(self) -> ZoneImpl | None:
        if self._point is None:
            return None
        for zone in self._zones():
            point = self._point.on(zone.layer)
            if holds(zone.geometry.bounds, *point) or bar_of(zone).covers(*point):
                return zone
        return None
