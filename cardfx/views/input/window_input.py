"""`WindowInput`: the one way in from a window to a world's pointer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import arcade
from arcade.key import MOD_ALT, MOD_COMMAND, MOD_CTRL, MOD_OPTION, MOD_SHIFT

from cardfx.input import keys, mouse
from cardfx.input.control import Clipboard
from cardfx.input.key_codes import Key
from cardfx.input.pointer import pointer_impl
from cardfx.views.input.controllers import Controllers
from cardfx.views.input.hint_keys import HintKeys
from cardfx.views.input.interceptor import Interceptor

if TYPE_CHECKING:
    from cardfx.views.stage import Stage


class _SystemClipboard(Clipboard):
    """The clipboard that other programs share. A headless window has none, so it keeps its own."""

    def __init__(self, window: arcade.Window) -> None:
        super().__init__()
        self._window = window

    def read(self) -> str:
        return super().read() if arcade.headless else str(self._window.get_clipboard_text() or "")

    def write(self, text: str) -> None:
        (super().write if arcade.headless else self._window.set_clipboard_text)(text)


class WindowInput:
    """Its `on_*` methods are Arcade's handlers. Each returns whether it used the event.

    A `CardManager` pushes them on its window, and a `CardView` calls them from its own.
    """

    def __init__(
        self,
        stage: Stage,
        toggle_profiler: Callable[[], None],
        *,
        keyboard: bool,
        controllers: bool,
        navigate_hud: bool,
    ) -> None:
        self._stage, self._toggle_profiler = stage, toggle_profiler
        pointer = self._pointer = pointer_impl(stage.world.pointer)
        self._interceptor = Interceptor(stage.window, self, pointer)
        self.controllers = Controllers(stage.window, pointer) if controllers else None
        canvas, space = stage.canvas, stage.window_space
        pointer.picker.to_window = lambda x, y: space.from_window(*canvas.camera.project((x, y)))
        self._hint_keys = HintKeys(stage.hud)
        pointer.captures.sources += stage.hud, self._hint_keys
        pointer.uses_keyboard, pointer.arrows_reach_all = keyboard, navigate_hud
        pointer.clipboard = _SystemClipboard(stage.window)
        self._mouse: tuple[float, float] | None = None
        self._cameras: object = None
        self._has_press = False
        self.hint = ""
        """The game's own part of the hint line. The bound keys follow it."""
        pointer.bindings.changed = lambda: self.set_hint(self.hint)

    def set_hint(self, text: str) -> None:
        self.hint = text
        self._stage.hud.hint = "   ".join(filter(None, (text, self._pointer.bindings.hint)))

    def start(self) -> None:
        """The view is shown."""
        self._interceptor.attach()

    def stop(self) -> None:
        """Let go of the window, the controllers, and whatever the mouse holds."""
        self._interceptor.detach()
        if self.controllers:
            self.controllers.stop()
        self.on_deactivate()

    def update(self) -> None:
        """Call it before the world's update, and after a resize."""
        stage, pads = self._stage, self.controllers
        # Looking for controllers is slow, so it waits until the first frame is out.
        if pads and not pads.listening and stage.has_drawn and stage.is_shown:
            pads.listen()
        if self._mouse is not None and self._cameras != self._camera_state():
            x, y, on_canvas = self._locate(*self._mouse)
            with self._pointer.event():
                mouse.slide(self._pointer, x, y, on_canvas=on_canvas)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> bool:
        width, height = self._stage.window.get_size()
        if 0 <= x <= width and 0 <= y <= height:
            seen_x, seen_y, on_canvas = self._locate(x, y)
            with self._pointer.event():
                mouse.move(self._pointer, seen_x, seen_y, on_canvas=on_canvas)
        else:  # a held button keeps reporting from outside the window, where the mouse is lost
            self.on_mouse_leave(x, y)
        return False

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> bool:
        self.on_mouse_motion(x, y, dx, dy)
        return self._has_press

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        self.on_mouse_motion(x, y, 0, 0)
        with self._pointer.event():
            if button == arcade.MOUSE_BUTTON_LEFT:
                self._has_press = mouse.press(self._pointer, shift=bool(modifiers & MOD_SHIFT))
                return self._has_press
            self._pointer.emit("input", by_keys=False)
            return button == arcade.MOUSE_BUTTON_RIGHT and keys.perform(self._pointer, "cancel")

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return False
        used, self._has_press = self._has_press, False
        self.on_mouse_motion(x, y, 0, 0)
        with self._pointer.event():
            mouse.release(self._pointer)
        self._hint_keys.press_clicked(self._stage.window)
        return used

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> bool:
        self.on_mouse_motion(x, y, 0, 0)
        with self._pointer.event():
            return mouse.scroll(self._pointer, scroll_y or -scroll_x)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._mouse = None
        with self._pointer.event():
            mouse.leave(self._pointer)

    def on_deactivate(self) -> None:
        """The window may never hear of the releases."""
        self._pointer.repeat.clear()
        self.on_mouse_leave(0, 0)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == arcade.key.F3:
            self._toggle_profiler()
            return True
        ctrl, alt = modifiers & (MOD_CTRL | MOD_COMMAND), modifiers & (MOD_ALT | MOD_OPTION)
        key = Key(Key.parse(symbol).name, bool(ctrl), bool(alt), bool(modifiers & MOD_SHIFT))
        # A game may call this for a key that nobody holds, and that will never come up.
        device = self._interceptor if symbol in self._interceptor.keys_down else None
        with self._pointer.event():
            return keys.press(self._pointer, key, device)

    def on_text(self, text: str) -> bool:
        with self._pointer.event():
            return keys.type_text(self._pointer, text)

    def _locate(self, x: float, y: float) -> tuple[float, float, bool]:
        """Note where the mouse is. Gives that on the table, and whether it is on the canvas."""
        camera = self._stage.canvas.camera
        self._mouse, self._cameras = (x, y), self._camera_state()
        left, right, bottom, top = camera.viewport.lrbt
        return *self._stage.canvas.from_window(x, y), left <= x <= right and bottom <= y <= top

    def _camera_state(self) -> object:
        camera = self._stage.canvas.camera
        return camera.viewport, camera.position, camera.zoom, camera.up
