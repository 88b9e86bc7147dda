"""`WindowInput`: takes Arcade's input events to the widgets and the cards of a stage."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import arcade

from cardfx.views.input.card_input import CardInput
from cardfx.views.input.controllers import Controllers
from cardfx.views.input.router import InputRouter
from cardfx.views.input.scroll_input import ScrollInput
from cardfx.views.input.widget_input import WidgetInput

if TYPE_CHECKING:
    from cardfx.views.stage import Stage


class WindowInput:
    """Its `on_*` methods are Arcade's handlers. Each returns whether it used the event."""

    def __init__(
        self,
        stage: Stage,
        toggle_profiler: Callable[[], None],
        *,
        keyboard: bool,
        controllers: bool,
        navigate_hud: bool,
    ) -> None:
        self._stage, self.toggle_profiler, self._keyboard = stage, toggle_profiler, keyboard
        canvas, cards = stage.canvas, CardInput(stage.world)
        self._widgets = WidgetInput(stage.hud, cards, navigate_hud, canvas.from_screen)
        self.router = InputRouter(
            [self._widgets, ScrollInput(stage.world), cards],
            lambda: (canvas.camera, canvas.screen_camera),
        )
        self.controllers = Controllers(self.router) if controllers else None
        self._has_press = False

    def update(self, dt: float) -> None:
        stage, pads = self._stage, self.controllers
        # Looking for controllers is slow, so it waits until the first frame is out.
        if pads and not pads.listening and stage.has_drawn and stage.is_shown:
            pads.listen()
        self.router.follow_scene()
        self._widgets.update(dt / max(stage.world.timing.feel.hover, 1e-9))

    def stop(self) -> None:
        """Let go of the controllers, and of whatever the mouse holds."""
        if self.controllers:
            self.controllers.stop()
        self.router.mouse_leave()

    def has_mouse(self, x: float, y: float) -> bool:
        """A held button keeps reporting from outside the window, where the mouse is lost."""
        width, height = self._stage.window.get_size()
        inside = 0 <= x <= width and 0 <= y <= height
        if not inside:
            self.router.mouse_leave()
        return inside

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> bool:
        if self.has_mouse(x, y):
            self.router.mouse_move(x, y)
        return False

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> bool:
        self.on_mouse_motion(x, y, dx, dy)
        return self._has_press

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        pointer = self._stage.world.pointer
        if button == arcade.MOUSE_BUTTON_LEFT and self.has_mouse(x, y):
            self.router.mouse_move(x, y)
            self._has_press = pointer.hovered is not None or self._widgets.is_under_mouse
            self.router.mouse_press(x, y)
            return self._has_press
        if button == arcade.MOUSE_BUTTON_RIGHT and pointer.aiming:
            pointer.cancel()
            return True
        return False

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return False
        used, self._has_press = self._has_press, False
        if self.has_mouse(x, y):
            self.router.mouse_release(x, y)
        return used

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> bool:
        return self.router.mouse_scroll(x, y, scroll_y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.router.mouse_leave()

    def on_deactivate(self) -> None:
        self.router.mouse_leave()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == arcade.key.F3:
            self.toggle_profiler()
            return True
        if not self._keyboard:
            return self._widgets.key(symbol, modifiers)
        return self.router.key(symbol, modifiers)
