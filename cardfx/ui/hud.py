"""`Hud`: the tree of a view's widgets, their order, and which of them have changed."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from cardfx.entities.pose import Bounds
from cardfx.entities.scene_graph.draw_order import ORDER_FLAGS
from cardfx.entities.scene_graph.placement import PLACEMENT_COLUMNS
from cardfx.input.control import Control, lineage
from cardfx.ui import docking, placement, traversal
from cardfx.ui.containers.container import Container
from cardfx.ui.containers.zone_slot import Carried, ZoneSlot
from cardfx.ui.hint import hint_height, hint_primitives
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.art.text.icons import Icons
    from cardfx.art.theme import Theme
    from cardfx.render.ui.primitives import Primitive
    from cardfx.table.zone import Zone
    from cardfx.ui.frames import Size
    from cardfx.ui.widgets.widget import Widget
    from cardfx.world import World

_CARD_POSE, _CARD_FLAGS = (*PLACEMENT_COLUMNS, "flip"), (*ORDER_FLAGS, "face_up")


class Hud:
    """Holds a view's widgets and its hint. It neither draws nor reads input.

    Widgets report their changes to the `note_*` methods, and the work waits until something asks
    for its result. Zones do not wait: a table move may follow in the game's next line.
    """

    def __init__(
        self, world: World, theme: Theme, canvas: Size, icons: Callable[[], Icons]
    ) -> None:
        self.icons = icons
        """Gives the icons of rich text."""
        self.world, self.theme, self.canvas = world, theme, canvas
        self.window: Size = (1280.0, 720.0)
        """The size of the ``"window"`` layer."""
        self.widgets: dict[Widget, None] = {}
        """All of them, in the order made."""
        self.stale: dict[Widget, None] = {}
        """Those whose graphic is out of date."""
        self.zones: dict[Zone, ZoneSlot] = {}
        """The zones that containers place."""
        self.carried: WeakKeyDictionary[Zone, Carried] = WeakKeyDictionary()
        """What any container has done to each zone, so that the next starts from the game's own."""
        self.fitted: dict[Container, None] = {}
        """The outermost containers that have a `fit`."""
        self.frames_version = 0
        """Goes up whenever any widget may have moved."""
        self._input_version = 0
        self.clock, self._touch = world_impl(world).clock, world_impl(world).touch
        self._followers: dict[Widget, None] = {}
        self._docked: dict[Widget, None] = {}
        self._resized: dict[Widget, Size | None] = {}
        """Those to measure again, each with the size that it had."""
        self._unarranged: dict[Container, None] = {}
        """Those that have been measured again, and have yet to place their children."""
        self._moved: dict[Any, None] = {}
        """Containers whose children have yet to be marked stale."""
        self._carrying: dict[ZoneSlot, None] = {}
        self._is_laying_out = False
        self._order: list[Widget] | None = None
        self._drawn: set[Widget] = set()
        self._input_order: list[Control] | None = None
        self._has_pinned_controls, self._cards_version = False, -1
        self._hint_text = ""
        self._hint: list[Primitive] | None = None

    # The tree.

    def add(self, root: Widget) -> None:
        """Take in a widget and all that is in it, unless it is here already."""
        if root in self.widgets:
            return
        with self.holding_layout():
            for widget in list(root._family()):
                self.widgets[widget] = None
                if widget._follows:
                    self._followers[widget] = None
                elif isinstance(widget, ZoneSlot):
                    widget.take()
            self.note_rearranged(root)

    def remove(self, root: Widget) -> None:
        """Drop a widget and all that is in it, and let go of its zones."""
        for widget in root._family():
            for table in (self.widgets, self.stale, self._followers, self._moved):
                table.pop(widget, None)
            if isinstance(widget, ZoneSlot):
                widget.release()
        self.note_rearranged(root)

    def resize(self, canvas: Size) -> None:
        self.canvas, self._hint = canvas, None
        self._follow_sizes()

    def resize_window(self, window: Size) -> None:
        if window != self.window:
            self.window = window
            self._follow_sizes()

    def change_theme(self, theme: Theme) -> None:
        former, self.theme, self._hint = self.theme, theme, None
        for widget in list(self.widgets):
            widget._change_theme(former)
        self._touch()

    @property
    def hint(self) -> str:
        return self._hint_text

    @hint.setter
    def hint(self, text: str) -> None:
        if text != self._hint_text:
            height = hint_height(self.hint_primitives())
            self._hint_text, self._hint = text, None
            self._touch()
            if height != hint_height(self.hint_primitives()):
                self._follow_sizes()

    def hint_primitives(self) -> list[Primitive]:
        if self._hint is None:
            self._hint = hint_primitives(self.hint, self.theme, self.canvas[0])
        return self._hint

    def call(self, handler: Callable[..., object] | None, *arguments: object) -> None:
        """Call one of the game's functions, and start it as a script if it is async."""
        if handler is not None and inspect.iscoroutine(result := handler(*arguments)):
            self.world.start(result)

    # Changes.

    def note_change(self, widget: Widget) -> None:
        """It looks different."""
        if widget in self.widgets:
            self.stale[widget] = None
            self._touch()

    def note_move(self, widget: Widget) -> None:
        """Its frame has changed, and so have those of all that is in it."""
        self.frames_version += 1
        self._input_version += widget._takes_input
        self.note_change(widget)
        if isinstance(widget, Container) and widget in self.widgets:
            self._moved[widget] = None
            if widget._zones:
                self._carrying.update(dict.fromkeys(widget._zones))
                self.lay_out()

    def note_resize(self, widget: Widget) -> None:
        """It looks different, and may have another size."""
        self._input_version += widget._takes_input
        self.frames_version += 1
        self.note_change(widget)
        if widget._container or widget in self._docked or isinstance(widget, Container):
            self._measure_again(widget)
            if self.zones:
                self.lay_out()
        else:
            widget._size = None

    def note_rearranged(self, widget: Widget, *, resized: bool = False) -> None:
        """Its place in the tree or the order has changed. If `resized`, so has its room."""
        is_root = widget in self.widgets and placement.is_free(widget)
        if is_root:
            placement.keep_centred(widget)
        was_docked = widget in self._docked
        self._docked.pop(widget, None)
        if is_root and placement.is_docked(widget):
            self._docked[widget] = None
        if isinstance(widget, Container):
            self.fitted.pop(widget, None)
            if is_root and widget.fit:
                self.fitted[widget] = None
            self._measure_again(widget)
        if was_docked or widget in self._docked:
            self._refit()
        if resized and widget._container is not None:
            widget._container._children_changed()
        self.reorder()
        self.note_move(widget)
        if self.zones:
            self.lay_out()

    def reorder(self, *, inputs: bool = True) -> None:
        """Other widgets are drawn, or in another order. `inputs` says the same of the pointer's."""
        self._order = None
        if inputs:
            self._input_order = None
        self._input_version += 1
        self._touch()

    # Layout.

    def size_of(self, layer: str) -> Size:
        return self.window if layer == "window" else self.canvas

    def room_for(self, root: Widget) -> Bounds:
        """Inside the margin and over the hint; for a fitted one, clear of docked containers too."""
        layer = root.layer
        is_over_hint = layer != "window" and root.stick not in ("left", "center", "right")
        hint = hint_height(self.hint_primitives()) if is_over_hint else 0.0
        room = docking.inside_margin(self.size_of(layer), hint)
        if root not in self.fitted:
            return room
        docked = (each for each in self._docked if isinstance(each, Container) and not each.fit)
        beside = (each for each in docked if (each.layer == "window") == (layer == "window"))
        return docking.clear_of(room, (each for each in beside if each.visible))

    def lay_out(self) -> None:
        """Measure what has changed, arrange the containers that this affects, and move zones."""
        if self._is_laying_out or not (self._resized or self._unarranged or self._carrying):
            return
        self._is_laying_out = True
        try:
            self._measure_changes()
            containers, self._unarranged = self._unarranged, {}
            for container in sorted(containers, key=lambda each: len([*lineage(each)])):
                container._arrange()
            while self._carrying:
                self._carrying.popitem()[0].carry()
        finally:
            self._is_laying_out = False

    def measure(self) -> None:
        """Bring the sizes that widgets ask for up to date, and leave arranging for later."""
        if self._resized and not self._is_laying_out:
            with self.holding_layout():
                self._measure_changes()

    @contextmanager
    def holding_layout(self) -> Iterator[None]:
        """Lay nothing out while the tree is half changed."""
        before, self._is_laying_out = self._is_laying_out, True
        try:
            yield
        finally:
            self._is_laying_out = before
        if self.zones:
            self.lay_out()

    def _measure_again(self, widget: Widget) -> None:
        self._resized.setdefault(widget, widget._size)
        widget._size = None

    def _measure_changes(self) -> None:
        """Go outward from each change, as far as sizes change."""
        while self._resized:
            wave, self._resized = self._resized, {}
            for widget, before in wave.items():
                if isinstance(widget, Container):
                    self._unarranged[widget] = None
                if widget._natural_size() != before:
                    if widget._container is not None:
                        self._measure_again(widget._container)
                    elif widget in self._docked and widget not in self.fitted:
                        self._refit()

    def _refit(self) -> None:
        for container in self.fitted:
            self._measure_again(container)

    def _follow_sizes(self) -> None:
        """Move all that keeps to the canvas's edges or its middle, with no glide."""
        self._refit()
        for widget in self.widgets:
            if placement.is_free(widget):
                placement.keep_centred(widget)
                self.note_move(widget)
        self.lay_out()
        for container in self.fitted:
            container._end_glides()
        self._touch()

    # Drawing and input.

    def order(self) -> list[Widget]:
        """Those that are drawn, bottom first; the same list until that changes."""
        self.lay_out()
        if self._order is None:
            self._order = traversal.showing(self.widgets, for_input=False)
            self.stale.update((each, None) for each in self._order if each not in self._drawn)
            self._drawn = set(self._order)
        return self._order

    @property
    def input_version(self) -> int:
        """Goes up whenever the mouse might find something else where it is."""
        self.lay_out()
        if self._has_pinned_controls:
            version = world_impl(self.world).store.version(_CARD_POSE, _CARD_FLAGS)
            self._input_version += version != self._cards_version
            self._cards_version = version
        return self._input_version

    def input_order(self) -> list[Control]:
        """What takes input, top first, scrolled out of sight or not."""
        self.lay_out()
        if self._input_order is None:
            self._input_order, self._has_pinned_controls = traversal.controls(self.widgets)
        return self._input_order

    def is_drawn(self, widget: Widget) -> bool:
        self.order()
        return widget in self._drawn

    def follow(self) -> None:
        """Let arrows and the like catch up with what they point at."""
        for widget in list(self._followers):
            widget._follow()

    def refresh(self) -> Iterable[Widget]:
        """Bring the graphic of every drawn widget up to date, and give those that were not."""
        self.follow()
        self.order()
        while self._moved:
            for child in self._moved.popitem()[0]._in_view:
                self.stale[child] = None
                if isinstance(child, Container):
                    self._moved[child] = None
        changed, self.stale = [each for each in self.stale if each in self._drawn], {}
        for widget in changed:
            widget._refresh()
        return changed
