"""`RecyclingGrid`: any number of equal cells that scroll. Only those in sight have a widget."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import whole
from cardfx.input.pointer import pointer_impl
from cardfx.render.ui.primitives import Placement, Primitive, RoundedRect
from cardfx.ui import checks
from cardfx.ui.containers.container import Container
from cardfx.ui.containers.layout import Layout
from cardfx.ui.containers.scrolling import GUTTER
from cardfx.ui.frames import outer_bounds
from cardfx.ui.options import option

if TYPE_CHECKING:
    from cardfx.entities.pose import Bounds
    from cardfx.input.control import Action
    from cardfx.ui.frames import Point, Size
    from cardfx.ui.widgets.widget import Widget


class RecyclingGrid(Container):
    """A column that fills rows from the top left, and scrolls past `max_height`."""

    _: KW_ONLY
    count: int = option(whole, default=0)
    make: Callable[[int], Widget] = option(checks.handler("the index"), default=None)
    """Makes the widget of a cell, whenever that comes into sight."""
    columns: int = option(lambda name, value: whole(name, value, 1), default=1)
    cell: tuple[float, float] = option(checks.spacing, default=(100, 100))
    """The width and height of each, with the gap between them."""
    margin: float = option(checks.spacing, default=8)
    """Over the first row, and under the last."""
    wraps: bool = option(checks.flag, default=False)
    """Whether the focus goes from the last cell round to the first."""

    def _set_up(self) -> None:
        self._cells: dict[int, Widget] = {}
        self._pointed: tuple[object, int] = None, -1
        """The last point that was asked about, and the index of the cell there."""
        super()._set_up()
        self._layout = _CellLayout(self)

    @property
    def cells(self) -> dict[int, Widget]:
        """The widgets that exist now, by index."""
        self._hud.lay_out()
        return self._cells

    @property
    def is_gliding(self) -> bool:
        return self._scrolling.main.offset != self._scrolling.main.goal

    @property
    def on_canvas(self) -> Placement:
        """With the scale and opacity of all that is round it."""
        return self._canvas_frame()

    @property
    def opening(self) -> Bounds:
        """The part of the canvas that its cells show in."""
        return outer_bounds(self._canvas_frame(), self._scrolling.window())

    def near_sight(self, spare_rows: int = 0) -> range:
        """The indices of the cells that show, and of some rows more each way."""
        scroller, (height, columns) = self._scrolling.main, (self.cell[1], self.columns)
        first = math.floor((scroller.offset - self.margin) / height) - spare_rows
        stop = math.ceil((scroller.offset + scroller.window - self.margin) / height) + spare_rows
        return range(max(first, 0) * columns, min(stop * columns, self.count))

    def focus_on(self, index: int) -> None:
        """Give a cell the focus, which scrolls it into sight."""
        self._hud.lay_out()
        self._keep({*self._cells, index})
        pointer_impl(self._hud.world.pointer).focus.set(self._cells[index])

    def handle_action(self, action: Action) -> bool:
        if (index := self._step(action)) is not None:
            self.focus_on(index)
        return index is not None

    def _step(self, action: Action) -> int | None:
        """The cell that an action leads to; None if it leads out of the grid."""
        here, last, columns = self._focused(), self.count - 1, self.columns
        page = max(int(self._scrolling.main.window / self.cell[1]), 1) * columns
        jumps = {"page_up": -page, "page_down": page, "home": -self.count, "end": self.count}
        if action in jumps and self.count:
            first_in_sight = round(self._scrolling.main.goal / self.cell[1]) * columns
            return min(max((first_in_sight if here is None else here) + jumps[action], 0), last)
        steps = {"previous": -1, "next": 1, "up": -columns, "down": columns}
        steps |= {"left": -1, "right": 1} if columns > 1 else {}
        if here is None or action not in steps:
            return None
        index = here + steps[action]
        if self.wraps:
            return index % self.count
        if action in ("left", "right") or (action == "down" and here // columns < last // columns):
            return min(max(index, 0), last)
        return index if 0 <= index <= last else None

    def _focused(self) -> int | None:
        control = pointer_impl(self._hud.world.pointer).focus.control
        return next((index for index, each in self._cells.items() if each is control), None)

    def centre_of(self, index: int) -> Point:
        """From the top left of the content. A short last row is centred, unless it scrolls."""
        row, column = divmod(index, self.columns)
        missing = 0 if self._scrolls else max((row + 1) * self.columns - self.count, 0)
        across = GUTTER + (column + 0.5 + missing / 2) * self.cell[0]
        return across, self.margin + (row + 0.5) * self.cell[1]

    def _may_show(self, widget: Widget, x: float, y: float) -> bool:
        if self._pointed[0] != (asked := (x, y, self._hud.frames_version)):
            (across, up), (_, _, width, height) = self._to_local(x, y), self._box()
            column = (across + width / 2 - GUTTER) // self.cell[0]
            row = (height / 2 - up + self._scrolling.main.offset - self.margin) // self.cell[1]
            self._pointed = asked, int(row * self.columns + column)
        return widget is self._cells.get(self._pointed[1]) and super()._may_show(widget, x, y)

    def _primitives(self) -> list[Primitive]:
        """A line at each edge that cuts cells off."""
        x, y, width, height = self._box()
        edges = (y - height / 2, y + height / 2) if self._scrolls and self.columns > 1 else ()
        color, length = self._hud.theme.panel_border, width - 2 * GUTTER
        lines = [RoundedRect(x, edge, length, 1.25, color, border=0) for edge in edges]
        return [*lines, *super()._primitives()]

    def _scrolled(self) -> None:
        focused = self._focused()
        self._keep({*self.near_sight(), *(() if focused is None else (focused,))})
        super()._scrolled()

    def _keep(self, wanted: set[int]) -> None:
        if wanted == self._cells.keys():
            return
        with self._hud.holding_layout():
            for index in self._cells.keys() - wanted:
                self._detach(gone := self._cells.pop(index))
                gone.remove()
            for index in wanted - self._cells.keys():
                self._cells[index] = widget = self.make(index)
                self._adopt(widget, None)
                widget._place.slot = widget._place.start = self.centre_of(index)
            self._items = [self._cells[index] for index in sorted(self._cells)]
            self._hud.reorder()


class _CellLayout(Layout):
    """Works out places from indices, so that its cost does not grow with their number."""

    _box: Any

    def measure(self) -> Size:
        grid = self._box
        width = grid.columns * grid.cell[0] + 2 * GUTTER
        height = math.ceil(grid.count / grid.columns) * grid.cell[1] + 2 * grid.margin
        self.content = width, height
        return width, height if grid.max_height is None else min(height, grid.max_height)

    def arrange(self) -> tuple[tuple[float, float, float], bool]:
        grid, size = self._box, self._box._natural_size()
        grid._scrolling.resize(size, self.content)
        for index, widget in grid._cells.items():
            widget._place.slot = widget._place.start = grid.centre_of(index)
        return (size[0], size[1], 1.0), False

    def items_within(self, across: tuple[float, float], down: tuple[float, float]) -> list[Widget]:
        grid = self._box
        return [grid._cells[index] for index in grid.near_sight() if index in grid._cells]
