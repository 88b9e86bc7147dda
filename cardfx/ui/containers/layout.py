"""`Layout`: measures a container's children, and gives each its slot."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardfx.ui.containers.scrolling import FRAME, GUTTER, LEAST_PADDING
from cardfx.ui.containers.tracks import BLANK, HIDDEN, Tracks
from cardfx.ui.containers.zone_slot import ZoneSlot
from cardfx.ui.frames import ACROSS, UP

if TYPE_CHECKING:
    from cardfx.ui.containers.container import Container
    from cardfx.ui.frames import Size
    from cardfx.ui.widgets.widget import Widget

_PANEL_PADDING = 20.0
_TITLE = 30.0  # over a zone that has one


class Layout:
    """Slots are measured from the container's top left corner, rightward and downward."""

    def __init__(self, container: Container) -> None:
        self._box = container
        self._columns = self._rows = Tracks((), 0.0)
        self._padding: Size = (0.0, 0.0)
        self._growing: dict[int, float] = {}
        """How much more height each row that has a cascade would like."""
        self._titled: set[int] = set()
        """The rows that leave room for zones' titles, over all of their children alike."""
        self._shrink = 1.0
        self.content: Size = (0.0, 0.0)
        """The size of the children, with the padding and any scroll bars."""
        self.growth = 0.0
        """How much more height the container would like."""

    def measure(self) -> Size:
        """The size that the container asks for."""
        box = self._box
        self._measure_tracks()
        given = vars(box)["width"], vars(box)["height"]
        limits = _first(box.max_width, math.inf), _first(box.max_height, math.inf)
        most = _first(given[0], limits[0]), _first(given[1], limits[1])
        across, down = self._padding = _pair(_first(box.padding, _PANEL_PADDING * box.panel))
        width, height = self._columns.total + 2 * across, self._rows.total + 2 * down
        growth, self._shrink = sum(self._growing.values()), 1.0
        if box._zones:
            shares = most[0] / (width or 1), most[1] / (height + growth or 1)
            self._shrink = max(min(1.0, *shares), 1e-6)
        elif width > most[0] or height > most[1]:
            # A bar takes room beside the children, which may make them scroll the other way too.
            bars = [max(GUTTER + (FRAME + 2) * box.panel - each, 0.0) for each in (across, down)]
            up = height > most[1] or height + bars[1] > most[1]
            sideways = width + up * bars[0] > most[0]
            ends = max(LEAST_PADDING - across, 0) * sideways, max(LEAST_PADDING - down, 0) * up
            self._padding = across + ends[0], down + ends[1]
            width += 2 * ends[0] + up * bars[0]
            height += 2 * ends[1] + sideways * bars[1]
        self.content = width, height
        natural = min(width * self._shrink, most[0]), min(height * self._shrink, most[1])
        size = _first(given[0], natural[0]), _first(given[1], natural[1])
        self.growth = min(growth * self._shrink, most[1] - size[1])
        return size

    def arrange(self) -> tuple[tuple[float, float, float], bool]:
        """Returns the container's own width and height and its zoom, and whether a slot moved."""
        box, (width, height), zoom = self._box, self._box._extent(), 1.0
        if box in box._hud.fitted:
            room = box._hud.room_for(box)
            zoom = min(room.width / (width or 1), room.height / (height + self.growth or 1))
            zoom = min(zoom, 1.0) if box.fit == "shrink" else zoom
            if self.growth:
                height = min(room.height / zoom, _first(box.max_height, math.inf))
        width, height = width / self._shrink, height / self._shrink
        spare_x, spare_y = max(width - self.content[0], 0.0), max(height - self.content[1], 0.0)
        if box.flow == "row":
            self._columns.spread(self._padding[0] + spare_x / 2, 0.0, ())
            self._rows.spread(self._padding[1], spare_y, self._rows.shown)
        else:
            self._columns.spread(self._padding[0], spare_x, self._columns.shown)
            self._rows.spread(self._padding[1], spare_y, list(self._growing))
        moved = [self._place(*each) for each in self._cells() if each[2] is not None]
        return (width, height, zoom * self._shrink), any(moved)

    def items_within(self, across: tuple[float, float], down: tuple[float, float]) -> list[Widget]:
        """The children whose places reach into a part of the content."""
        items, count = self._box._items, self._column_count()
        columns = self._columns.between(*across)
        return [
            child
            for row in self._rows.between(*down)
            for child in items[row * count + columns.start : row * count + columns.stop]
            if child is not None
        ]

    def _column_count(self) -> int:
        box = self._box
        return {"row": len(box._items), "column": 1}.get(box.flow, box._grid_columns) or 1

    def _cells(self) -> Iterator[tuple[int, int, Any]]:
        count = self._column_count()
        for index, child in enumerate(self._box._items):
            yield index // count, index % count, child

    def _measure_tracks(self) -> None:
        box, count = self._box, self._column_count()
        widths, heights = [HIDDEN] * count, [HIDDEN] * (len(box._items) // count)
        zones: list[ZoneSlot] = []
        self._growing, self._titled = {}, set()
        for row, column, child in self._cells():
            width = height = BLANK
            if child is not None:
                width, height = child._natural_size()
                if held := [child] if child._is_zone else getattr(child, "_zones", None):
                    zones += held
                    if child.visible and (growth := _growth_of(child)):
                        self._growing[row] = max(self._growing.get(row, 0.0), growth)
                if not child.visible:
                    continue
                if child._is_zone and child.zone.title:
                    self._titled.add(row)
            widths[column], heights[row] = max(widths[column], width), max(heights[row], height)
        for row in self._titled:
            heights[row] += _TITLE
        across, down = _pair(box.gap)
        box._zones, self._columns, self._rows = zones, Tracks(widths, across), Tracks(heights, down)

    def _place(self, row: int, column: int, child: Widget) -> bool:
        """Give a child its slot and its stretch, and say whether the slot is new."""
        box, place = self._box, child._place
        if not child.visible:
            place.slot = place.start = None
            return False
        align = box.align[column] if isinstance(box.align, tuple) else box.align
        align = "top" if align is None and row in self._growing else str(align)
        across, up = ACROSS.get(align, 0.5), UP.get(align, 0.5)
        headroom = _TITLE * (row in self._titled)
        width, height = self._columns.lengths[column], self._rows.lengths[row] - headroom
        wider = taller = False
        if align == "stretch":
            way = box.flow == "row"
            if child._stretches[way] and vars(child)[("width", "height")[way]] is None:
                wider, taller = not way, way
        if row in self._growing and _growth_of(child) and height > child._natural_size()[1] + 2:
            taller = True
        stretch = width if wider else None, height if taller else None
        if stretch != child._stretch:
            child._stretch = stretch
            child._repaint()
            child._arrange()
        slot = (
            self._columns.starts[column] + across * width,
            self._rows.starts[row] + headroom + (1 - up) * height,
        )
        if (across, up) != place.align and place.start is not None:
            (wide, tall), (x, y) = child._extent(), place.start
            place.start = x + (across - place.align[0]) * wide, y - (up - place.align[1]) * tall
        is_new, place.slot, place.align = slot != place.slot, slot, (across, up)
        return is_new


def _growth_of(child: Any) -> float:
    if isinstance(child, ZoneSlot):
        return child.growth
    return child._layout.growth if getattr(child, "_zones", None) else 0.0


def _first(given: Any, usual: Any) -> Any:
    return usual if given is None else given


def _pair(spacing: float | tuple[float, float]) -> Size:
    return spacing if isinstance(spacing, tuple) else (spacing, spacing)
