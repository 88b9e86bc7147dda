"""`Hud`: the list of a view's widgets, their order, and which of them have changed."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from cardfx.ui.hint import hint_primitives
from cardfx.ui.widgets.widget import WidgetImpl

if TYPE_CHECKING:
    from cardfx.art.text.icons import Icons
    from cardfx.art.theme import Theme
    from cardfx.render.ui.primitives import Primitive
    from cardfx.world import World

AnyWidget = WidgetImpl[Any]


class Hud:
    """Holds a view's widgets and its hint. It neither draws nor reads input."""

    def __init__(
        self, world: World, theme: Theme, canvas: tuple[float, float], icons: Callable[[], Icons]
    ) -> None:
        self.icons = icons
        """Gives the icons of rich labels."""
        self.world, self.theme, self.canvas = world, theme, canvas
        self.widgets: dict[AnyWidget, None] = {}
        """In the order made."""
        self.stale: dict[AnyWidget, None] = {}
        """Those whose graphic is out of date."""
        self.input_version = 0
        """Goes up whenever the mouse might find something else where it is."""
        self.hint = ""
        self._followers: dict[AnyWidget, None] = {}
        self._order: list[AnyWidget] | None = None
        self._input_order: list[AnyWidget] | None = None
        self._hint: tuple[object, list[Primitive]] = (None, [])

    def add(self, widget: AnyWidget) -> None:
        self.widgets[widget] = self.stale[widget] = None
        if widget.follows:
            self._followers[widget] = None
        self.reorder()

    def remove(self, widget: AnyWidget) -> None:
        for table in (self.widgets, self.stale, self._followers):
            table.pop(widget, None)
        self.reorder()

    def note_change(self, widget: AnyWidget) -> None:
        if widget in self.widgets:
            self.stale[widget] = None
            self.input_version += widget.takes_input

    def reorder(self) -> None:
        self._order = self._input_order = None
        self.input_version += 1

    def resize(self, canvas: tuple[float, float]) -> None:
        self.canvas = canvas
        self.stale.update(self.widgets)
        self.input_version += 1

    def change_theme(self, theme: Theme) -> None:
        former, self.theme, self._hint = self.theme, theme, (None, [])
        for widget in self.widgets:
            widget.change_theme(former)

    def order(self) -> list[AnyWidget]:
        """Those that show, bottom first; the same list until that changes."""
        if self._order is None:
            showing = [each for each in self.widgets if each.shows]
            self._order = sorted(showing, key=lambda each: each.sort_key()[:2])
        return self._order

    def input_order(self) -> list[AnyWidget]:
        """Those of them that take input, top first."""
        if self._input_order is None:
            self._input_order = [each for each in reversed(self.order()) if each.takes_input]
        return self._input_order

    def follow(self) -> None:
        """Let arrows and the like catch up with what they point at."""
        for widget in list(self._followers):
            widget.follow()

    def refresh(self) -> Iterable[AnyWidget]:
        """Bring every widget's graphic up to date, and give those that were not."""
        self.follow()
        for widget in self.stale:
            widget.refresh()
        changed, self.stale = self.stale, {}
        return changed

    def hint_primitives(self) -> list[Primitive]:
        if self._hint[0] != (self.hint, self.canvas):
            primitives = hint_primitives(self.hint, self.theme, self.canvas[0])
            self._hint = (self.hint, self.canvas), primitives
        return self._hint[1]

    def call(self, handler: Callable[..., object] | None, *arguments: object) -> None:
        """Call one of the game's functions, and start it as a script if it is async."""
        if handler is not None and inspect.iscoroutine(result := handler(*arguments)):
            self.world.start(result)
