"""`WidgetInput`: the mouse, the keys and controllers on buttons, sliders and panels."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import arcade
import numpy as np

from cardfx.input.navigation import toward
from cardfx.ui.widgets.button import ButtonImpl
from cardfx.ui.widgets.control import ControlImpl
from cardfx.ui.widgets.panel import PanelImpl
from cardfx.views.input.handler import InputHandler, MousePoint

if TYPE_CHECKING:
    from cardfx.ui.hud import AnyWidget, Hud
    from cardfx.views.input.card_input import CardInput

_Control = ControlImpl[Any]
_Point = tuple[float, float]
_CHORDS = arcade.key.MOD_CTRL | arcade.key.MOD_ALT | arcade.key.MOD_COMMAND
_CONTROL_SIZE = (110.0, 44.0)  # how far out of line two may be, and still be in one row or column


class WidgetInput(InputHandler):
    """Takes what falls on widgets, and everything while a modal panel shows.

    Args:
        navigable: Whether buttons and sliders take the focus outside a modal panel too.
        from_screen: Takes a point of the ``"screen"`` layer to where it is under the camera.
    """

    def __init__(
        self, hud: Hud, cards: CardInput, navigable: bool, from_screen: Callable[[_Point], _Point]
    ) -> None:
        self._hud, self._cards, self._navigable = hud, cards, navigable
        self._from_screen = from_screen
        self._point: MousePoint | None = None
        self._under: AnyWidget | None = None
        self._pressed: AnyWidget | None = None
        self._focus: _Control | None = None
        self._last_modal: AnyWidget | None = None
        self._lit: set[_Control] = set()

    @property
    def has_focus(self) -> bool:
        return self._focus is not None

    @property
    def is_under_mouse(self) -> bool:
        return self._under is not None

    @property
    def version(self) -> object:
        return self._hud.input_version

    def update(self, share: float) -> None:
        """Keep up with the game, and let controls light up or fade by `share` of the whole way."""
        if (modal := self._modal()) is not self._last_modal:
            self._last_modal = modal
            if modal is not None:
                self._cards.let_go()
                self._set_pressed(None)
        if self._focus is not None:
            if self._cards.has_focus:
                self._set_focus(None)
            elif self._focus not in (controls := self._controls()):
                self._set_focus(self._nearest(controls, self._place(self._focus)))
        for control in list(self._lit):
            wanted = control is (self._focus or self._under)
            light = min(max(control.light + (share if wanted else -share), 0.0), 1.0)
            if light != control.light:
                control.light = light
                control.restyle()
            elif not light and not wanted:
                self._lit.discard(control)

    # The mouse.

    def mouse_move(self, point: MousePoint) -> bool:
        self._point = point
        self._set_focus(None)
        if self._cards.is_pressed:
            return False
        self._under = self._pick(point)
        if isinstance(self._under, ControlImpl):
            self._lit.add(self._under)
        self._drag()
        return self._under is not None or self._pressed is not None

    def mouse_press(self) -> bool:
        self._set_pressed(self._under)
        self._drag()
        return self._pressed is not None

    def mouse_release(self) -> bool:
        pressed = self._pressed
        self._set_pressed(None)
        if isinstance(pressed, ControlImpl) and pressed is self._under and pressed.enabled:
            pressed.click()
        return pressed is not None

    def mouse_leave(self) -> None:
        if self._point is not None:
            self._cards.reach_over(None, self._point)
        self._point = self._under = None
        self._set_pressed(None)

    def _pick(self, point: MousePoint) -> AnyWidget | None:
        widgets = self._hud.input_order() if point.on_canvas else []
        covering = (each for each in widgets if each.covers(*each.to_local(*point.on(each.layer))))
        widget = next(covering, None)
        return None if self._cards.reach_over(widget, point) else widget

    def _set_pressed(self, widget: AnyWidget | None) -> None:
        if isinstance(self._pressed, ControlImpl):
            self._pressed.is_down = False
            self._pressed.restyle()
        self._pressed = widget

    def _drag(self) -> None:
        control = self._pressed
        if isinstance(control, ControlImpl) and self._point is not None:
            if control.is_down != (control is self._under):
                control.is_down = control is self._under
                control.restyle()
            if control.enabled and control in self._hud.input_order():
                control.drag(*control.to_local(*self._point.on(control.layer)))

    # The keys and controllers.

    def key(self, symbol: int, modifiers: int) -> bool:
        for button in () if modifiers & _CHORDS else self._reachable():
            if isinstance(button, ButtonImpl) and button.widget.key == symbol and button.enabled:
                self._click(button)
                return True
        return False

    def navigate(self, dx: float, dy: float) -> bool:
        controls, modal, focus = self._controls(), self._has_modal(), self._focus
        if self._pressed or not controls or (self._cards.is_carrying and not modal):
            return modal or self._pressed is not None
        if focus is not None and focus in controls and abs(dx) > abs(dy) and focus.nudge(dx):
            return True
        cards = np.zeros((0, 2)) if modal else self._cards.focus_places()
        here = self._place(focus) if focus else None if modal else self._cards.focus_place()
        if here is None:
            # The first press only shows the focus: on the cards, if there are any.
            if not len(cards):
                self._set_focus(self._first(controls))
            return not len(cards)
        places = np.concatenate(([self._place(each) for each in controls], cards))
        size = _CONTROL_SIZE if focus else self._hud.world.card_size
        found = toward(places, here, dx, dy, size)
        if found is not None and found < len(controls):
            self._cards.let_go()
            self._set_focus(controls[found])
            return True
        if found is not None and focus is not None:
            self._set_focus(None)
            self._cards.focus_on(found - len(controls))
        return focus is not None

    def activate(self) -> bool:
        controls, modal = self._controls(), self._has_modal()
        if self._focus is not None:
            if self._focus in controls:
                self._click(self._focus)
            return True
        if controls and (modal or not len(self._cards.focus_places())):
            self._set_focus(self._first(controls))
            return True
        return modal

    def grab(self) -> bool:
        return self.activate()

    def cancel(self) -> bool:
        # Under a modal panel Esc is the game's, to close it with.
        if self._focus is None or self._has_modal():
            return False
        self._set_focus(None)
        return True

    def _click(self, control: _Control) -> None:
        """With a flash, as there is no press to see."""
        control.light = float(control is not self._focus)
        control.restyle()
        self._lit.add(control)
        control.click()

    def _set_focus(self, control: _Control | None) -> None:
        for each in filter(None, (self._focus, control)):
            each.has_focus = each is control
            each.restyle()
            self._lit.add(each)
        self._focus = control

    def _reachable(self) -> list[AnyWidget]:
        """The widgets that take input, top first, down to the topmost modal panel."""
        widgets = self._hud.input_order()
        stop = next((i for i, each in enumerate(widgets) if _is_modal(each)), len(widgets))
        return widgets[: stop + 1]

    def _modal(self) -> AnyWidget | None:
        return next(filter(_is_modal, self._hud.input_order()), None)

    def _has_modal(self) -> bool:
        return self._modal() is not None

    def _controls(self) -> list[_Control]:
        """Those that can take the focus now, bottom first."""
        if not self._navigable and not self._has_modal():
            return []
        widgets = reversed(self._reachable())
        return [each for each in widgets if isinstance(each, ControlImpl) and each.enabled]

    def _first(self, controls: list[_Control]) -> _Control:
        """The one under the mouse; or else the primary button, or the first made."""
        buttons = [each for each in controls if isinstance(each, ButtonImpl)]
        hovered = [each for each in controls if each is self._under]
        return (*hovered, *(each for each in buttons if each.widget.primary), *controls)[0]

    def _nearest(self, controls: list[_Control], place: _Point) -> _Control | None:
        return min(controls, key=lambda each: math.dist(self._place(each), place), default=None)

    def _place(self, widget: AnyWidget) -> _Point:
        place = widget.position()
        return self._from_screen(place) if widget.layer == "screen" else place


def _is_modal(widget: AnyWidget) -> bool:
    return isinstance(widget, PanelImpl) and widget.widget.modal
