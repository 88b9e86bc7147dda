"""`Captures`: the stack of modal controls, and the controls that input can reach under it."""

from __future__ import annotations

import heapq
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardfx.entities.schema import TABLE
from cardfx.input.layer_coordinates import WINDOW, LayerCoordinates, layer_of

if TYPE_CHECKING:
    from cardfx.input.control import Control, ControlSource
    from cardfx.input.focus import Focus, Focusable


class Capture(NamedTuple):
    """A modal control, and where the focus was when it took the input."""

    control: Control
    former_focus: Focusable | None


class Captures:
    """Decides who has the input.

    A press has the mouse until it is let go, and a focused text field has the keyboard. Under
    those lie the dialogs and modal panels, in the order drawn; only the topmost counts.

    Args:
        interrupt: Ends any press, drag or aim. It is called when the topmost changes.
    """

    def __init__(
        self, layers: LayerCoordinates, focus: Focus, interrupt: Callable[[], None]
    ) -> None:
        self._layers, self._focus, self._interrupt = layers, focus, interrupt
        self.sources: list[ControlSource] = []
        """Each tree of widgets, and the zones that scroll."""
        self.stack: list[Capture] = []
        """Bottom first."""
        self.reachable: list[Control] = []
        """The controls that take input now, top first, down to the modal one."""
        self._versions: list[tuple[ControlSource, int]] = []
        self._hits: tuple[object, list[Control]] = None, []

    @property
    def modal(self) -> Control | None:
        return self.stack[-1].control if self.stack else None

    @property
    def is_exclusive(self) -> bool:
        """Whether a dialog shows, which keeps input from the game's own handlers as well."""
        return bool(self.stack) and layer_of(self.stack[-1].control) == WINDOW

    @property
    def text_field(self) -> Control | None:
        """The control that is being typed in."""
        control = self._focus.control
        return control if control is not None and control.takes_text else None

    def refresh(self) -> bool:
        """Catch up with the sources. Returns whether any of them had changed."""
        if self._versions == [(each, each.input_version) for each in self.sources]:
            return False
        orders = [order for each in self.sources if (order := each.input_order())]
        self._versions = [(each, each.input_version) for each in self.sources]
        self._hits = None, []
        controls = list(heapq.merge(*orders, key=lambda each: each.draw_key(), reverse=True))
        modals = [each for each in reversed(controls) if each.is_modal]
        self.reachable = controls[: controls.index(modals[-1]) + 1] if modals else controls
        if modals != [each.control for each in self.stack]:
            self._restack(modals)
        return True

    def controls_at(self, x: float, y: float, *, on_canvas: bool = True) -> list[Control]:
        """Those at a point of the table, top first, down to the first that blocks the mouse."""
        if self._hits[0] != (x, y, on_canvas):
            hits, points = [], {}
            for control in self.reachable:
                if (layer := layer_of(control)) not in points:
                    points[layer] = self._layers.point(x, y, TABLE, layer)
                is_shown = on_canvas or layer == WINDOW
                if control is self.modal or (is_shown and control.hit_test(*points[layer])):
                    hits.append(control)
                    if control.blocks_mouse:
                        break
            self._hits = (x, y, on_canvas), hits
        return self._hits[1]

    def _restack(self, modals: list[Control]) -> None:
        """Each modal control keeps the focus of what lies under it, and gives it back."""
        former_top = self.modal
        # The focus of each level: the table's under None, and then each modal control's.
        below = [None, *(each.control for each in self.stack)]
        foci = [*(each.former_focus for each in self.stack), self._focus.target]
        focus_in = dict(zip(below, foci, strict=True))
        self.stack = [
            Capture(control, focus_in.get(under))
            for control, under in zip(modals, [None, *modals], strict=False)
        ]
        if self.modal is not former_top:
            self._interrupt()
            # A focus that the game has assigned meanwhile stays.
            if self.modal is not None or self._focus.card is None:
                self._focus.set(focus_in.get(self.modal))
