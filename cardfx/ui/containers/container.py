"""`Container`: a row, a column or a grid of widgets, zones and text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.validation import finite, not_negative
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.schema import LAYERS
from cardfx.input.control import lineage
from cardfx.table.zone import Zone
from cardfx.ui import checks, frames, skin
from cardfx.ui.checks import Length
from cardfx.ui.containers import children as given
from cardfx.ui.containers.layout import Layout
from cardfx.ui.containers.reflow import Reflow
from cardfx.ui.containers.scrolling import Scrolling
from cardfx.ui.containers.zone_slot import ZoneSlot
from cardfx.ui.frames import ACROSS, UP
from cardfx.ui.options import option
from cardfx.ui.placement import Place
from cardfx.ui.widgets.label import Label
from cardfx.ui.widgets.panel import Framed
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

if TYPE_CHECKING:
    from cardfx.input.control import Control
    from cardfx.input.scrolling import Scroller
    from cardfx.render.ui.primitives import Primitive

__all__ = ["Container"]

_LIMIT = checks.optional(not_negative)
_UNDER_CARDS = -1e30


class Container(Framed):
    """Places its children, and follows as they change. Made by `row`, `column` or `grid`.

    It moves, fades, hides, pins and is removed with its widgets, whose own `x` and `y` become
    offsets from their places. Its zones move and hide with it, and are let go when it is removed.
    """

    flow: str = option(checks.choice(("row", "column", "grid")))
    """``"row"``, ``"column"`` or ``"grid"``. A row can become a column, and back."""
    children: Any = option(given.listed, default=(), read=lambda box: box._children())
    """A tuple of what it holds, with text as `Label`s; a grid's is a tuple of rows. Assign a list.

    A widget that is left out is no longer shown, until it is put in a container again.
    """
    _: KW_ONLY
    x: float = COORDINATE
    y: float = COORDINATE
    gap: float | tuple[float, float] = option(
        checks.spacing, default=12, limits=checks.NOT_NEGATIVE
    )
    """Canvas pixels between children: one number, or ``(across, down)``."""
    padding: float | tuple[float, float] | None = option(
        checks.optional(checks.spacing), default=None, limits=checks.NOT_NEGATIVE
    )
    """The same round them all. None is 20 on a `panel`, and else 0."""
    align: str | Sequence[str] | None = option(lambda _, align: align, default=None)
    """``"center"``, ``"stretch"``, a row's ``"top"`` or ``"bottom"``, or the others' ``"left"`` or
    ``"right"``. A grid takes one for each column too. None centres, but hangs a row of cascades
    from its top."""
    panel: bool = option(checks.flag, default=False)
    """Whether a panel is drawn behind the children."""
    width: Length = WIDTH
    """In canvas pixels. Children scroll past one that is given; None fits them."""
    height: Length = option(
        _LIMIT, default=None, limits=checks.NOT_NEGATIVE, read=lambda box: box._settled_size()[1]
    )
    """Likewise. Zones never scroll, so a container that holds one scales its children down."""
    max_width: float | None = option(_LIMIT, default=None, limits=checks.NOT_NEGATIVE)
    """With no `width`, it fits its children up to this, and they scroll past it."""
    max_height: float | None = option(_LIMIT, default=None, limits=checks.NOT_NEGATIVE)
    """Likewise."""
    fit: bool | str = option(given.check_fit, default=False)
    """Whether it is scaled to the canvas, clear of the containers at its edges; ``"shrink"`` only
    scales it down. A `Cascade` gets the height that is left. Only an outermost container fits."""
    anchor_x: str = option(checks.choice(ACROSS), default="center")
    """Which part lies at `x`: ``"left"``, ``"center"`` or ``"right"``."""
    anchor_y: str = option(checks.choice(UP), default="center")
    """Which part lies at `y`: ``"top"``, ``"center"`` or ``"bottom"``."""
    blocking: bool | None = option(checks.optional(checks.flag), default=None)
    """Whether it keeps the mouse from what is under it. None is so for a `panel` with no zones."""

    _stretches: ClassVar = (True, True)

    def _set_up(self) -> None:
        self._items: list[Widget | None] = []
        """Row by row."""
        self._grid_columns = 0
        self._plain: set[Widget] = set()
        """The labels that it has made for plain text."""
        self._zones: list[ZoneSlot] = []
        """At any depth."""
        self._in_view: list[Widget] = []
        self._layout = Layout(self)
        self._scrolling = Scrolling(self)
        self._reflow = Reflow(self._hud.world, self._reshaped)
        self._set_children(vars(self)["children"])
        vars(self)["children"] = None

    @property
    def scroll(self) -> float:
        """How many pixels its children have scrolled. Assigning stops at either end."""
        self._hud.lay_out()
        return self._scrolling.main.offset

    @scroll.setter
    def scroll(self, scroll: float) -> None:
        self._hud.lay_out()
        self._scrolling.main.jump_to(math.inf if scroll == math.inf else finite("scroll", scroll))

    def _describe(self) -> str:
        return f"({self.flow}) of {len(self._items)} "

    # Its children.

    def _assign(self, name: str, value: Any) -> None:
        if name == "children":
            self._set_children(given.listed(name, value))
            self._children_changed()
            return
        if name == "align":
            value = given.checked_align(value, self.flow, self._grid_columns)
        elif name == "flow" and (value == "grid") != (self.flow == "grid"):
            raise ValueError("a grid cannot become a row or a column, nor they a grid")
        super()._assign(name, value)
        if name in ("fit", "panel"):
            self._hud.note_rearranged(self)

    @property
    def _is_parked(self) -> bool:
        """Whether it has been removed, or left out of a container. A new one is neither."""
        return self not in self._hud.widgets and vars(self)["children"] is None

    def _children(self) -> tuple[Any, ...]:
        flat = tuple(each.zone if isinstance(each, ZoneSlot) else each for each in self._items)
        if self.flow != "grid":
            return flat
        step = self._grid_columns or 1
        return tuple(flat[start : start + step] for start in range(0, len(flat), step))

    def _set_children(self, children: list[Any]) -> None:
        children, columns = given.flattened(children) if self.flow == "grid" else (children, 0)
        given.check_children(self, children)
        vars(self)["align"] = given.checked_align(self.align, self.flow, columns)
        hud, former, self._grid_columns = self._hud, self._items, columns
        kept = {each for each in children if isinstance(each, Widget)}
        # A label is used again for the text in its place, so that a table of scores stays still.
        spare = {
            i: each for i, each in enumerate(former) if each in self._plain and each not in kept
        }
        with hud.holding_layout():
            self._items = [self._adopt(each, spare.get(i)) for i, each in enumerate(children)]
            kept = {each for each in self._items if each is not None}
            self._plain &= kept
            for child in former:
                if child is not None and child not in kept and child._container is self:
                    self._detach(child)
                    hud.remove(child)

    def _adopt(self, child: Any, spare: Any) -> Widget | None:
        hud = self._hud
        if isinstance(child, Widget) and child._container is self:
            return child
        if isinstance(child, Zone):
            child = hud.zones.get(child) or ZoneSlot(hud, child)
        elif child is not None and not isinstance(child, Widget):
            if spare is not None:
                spare.text = child
            child = spare or Label(hud, child)
            self._plain.add(child)
        if child is not None and child._container is not self:
            child._leave()
            child._container, child._place = self, Place(False, False)
            child._put(x=0.0, y=0.0)
            (hud.remove if self._is_parked else hud.add)(child)
        return child  # type: ignore[no-any-return]

    def _let_go(self, child: Widget) -> None:
        """Lose a child that is removed, pinned or put elsewhere. A grid keeps its place empty."""
        index = self._items.index(child)
        self._items[index : index + 1] = [None] * (self.flow == "grid")
        self._plain.discard(child)
        self._detach(child)
        self._children_changed()

    def _detach(self, child: Widget) -> None:
        child._container, child._stretch = None, (None, None)
        child._restyle()

    def _children_changed(self) -> None:
        """Which it holds or shows has changed, which may matter to each container round it."""
        with self._hud.holding_layout():
            holders: Any = lineage(self)
            for container in holders:
                container._restyle()
            self._hud.reorder()

    def _family(self) -> Iterator[Widget]:
        yield self
        for child in self._items:
            if child is not None:
                yield from child._family()

    # Layout.

    def _measure(self) -> frames.Size:
        return self._layout.measure()

    def _arrange(self) -> None:
        """Give each child its slot, and glide from how things are seen now."""
        self._reflow.hold(child._place for child in self._items if child is not None)
        shape, has_moved = self._layout.arrange()
        self._scrolling.resize(shape[:2], self._layout.content)
        self._reflow.go(shape, has_moved=has_moved, at_once=self._is_calm() or not self.visible)
        self._scrolled()

    def _end_glides(self) -> None:
        for each in self._family():
            if isinstance(each, Container):
                each._reflow.finish()

    def _reshaped(self) -> None:
        self._zoom, self._is_painted = self._reflow.shape[2], False
        self._hud.note_move(self)

    def _scrolled(self) -> None:
        if (in_view := self._layout.items_within(*self._scrolling.spans())) != self._in_view:
            self._in_view = in_view
            self._hud.reorder(inputs=False)
        self._is_painted = False
        self._hud.note_move(self)

    def _slot_of(self, place: Place) -> tuple[frames.Point, float]:
        """Where a child is seen now in its own coordinates, and how far it has faded in."""
        ((x, y), opacity), (across, down) = self._reflow.slot_of(place), self._scrolling.offsets
        middle_x, middle_y, width, height = self._box()
        return (middle_x - width / 2 + x - across, middle_y + height / 2 - y + down), opacity

    def _anchor(self) -> frames.Point:
        return ACROSS[self.anchor_x], UP[self.anchor_y]

    def _box(self) -> frames.Box:
        (width, height, _), (across, up) = self._reflow.shape, self._anchor()
        return (0.5 - across) * width, (0.5 - up) * height, width, height

    def _settled_size(self) -> frames.Size:
        if self._keeps_its_size() and not self.fit:
            return super()._settled_size()
        self._hud.lay_out()
        width, height, zoom = self._reflow.goal
        return width * zoom, height * zoom

    # Its look, and input.

    @property
    def _scrolls(self) -> bool:
        return self._scrolling.is_on

    def _primitives(self) -> list[Primitive]:
        bars = self._scrolling.primitives()
        if not self.panel:
            return bars
        if self._zones and self._has_theme_colors():
            return skin.mat(self._hud.theme, self._box(), self.radius)
        return [*self._panel_primitives(), *bars]

    def _sort_key(self) -> tuple[int, float, int, bool]:
        if self._zones and self.panel:
            return tier(LAYERS.index(self._zones[0].zone.layer)), _UNDER_CARDS, 0, False
        return super()._sort_key()

    def _controls(self) -> Sequence[Control]:
        return (self, *self._scrolling.bars()) if self._scrolls else super()._controls()

    def _may_show(self, widget: Widget, x: float, y: float) -> bool:
        """A quick test that rules out most of what it scrolls from being at a point."""
        return self._hud.is_drawn(widget)

    def _shows_point(self, x: float, y: float) -> bool:
        """Whether a point of the canvas is in the part of a scrolling container that shows."""
        is_inside = frames.holds(self._scrolling.window(), *self._to_local(x, y))
        return is_inside and (self._clipper is None or self._clipper._shows_point(x, y))

    @property
    def blocks_mouse(self) -> bool:
        if self.blocking is not None:
            return self.blocking or self.modal
        is_solid = self.panel and not self._zones and self._root().parent is None
        return self.modal or self._scrolls or is_solid

    @property
    def scroller(self) -> Scroller | None:
        return self._scrolling.main if self._scrolls else None
