"""`HintKeys`: lets a click or a tap on the hint line press the key that it names."""

from __future__ import annotations

import contextlib
import math
from typing import TYPE_CHECKING

from arcade.key import MOD_ALT, MOD_CTRL, MOD_SHIFT

from cardfx.input.control import Control
from cardfx.input.key_codes import Key
from cardfx.render.ui.primitives import CLEAR, RoundedRect
from cardfx.ui.hint import hint_entries
from cardfx.views.popups.placement import middle
from cardfx.views.shapes import Shapes

if TYPE_CHECKING:
    import arcade

    from cardfx.entities.pose import Bounds
    from cardfx.ui.hud import Hud


class HintKeys:
    """A `ControlSource`. A touch screen has no other way to a game's keys."""

    def __init__(self, hud: Hud) -> None:
        self.hud = hud
        self.clicked: Key | None = None
        self._entries: list[Control] = []
        self._made_for: object = hud.hint_primitives()
        self._version = 0

    @property
    def input_version(self) -> int:
        hud = self.hud
        if self._made_for is not (line := hud.hint_primitives()):
            self._made_for, self._entries, self._version = line, [], self._version + 1
            for cap, box in hint_entries(hud.hint, hud.theme, hud.canvas[0]):
                with contextlib.suppress(ValueError):  # such as "[Drag]"
                    if (key := Key.parse(cap)).code is not None:
                        self._entries.append(_Entry(self, key, box))
        return self._version

    def input_order(self) -> list[Control]:
        return self._entries if self.input_version else []

    def press_clicked(self, window: arcade.Window) -> None:
        """Send the key through the window, to whichever handler would have had the real one."""
        key, self.clicked = self.clicked, None
        if key is not None:
            modifiers = key.ctrl * MOD_CTRL | key.alt * MOD_ALT | key.shift * MOD_SHIFT
            window.dispatch_event("on_key_press", key.code, modifiers)
            window.dispatch_event("on_key_release", key.code, modifiers)


class _Entry(Control):
    """A key cap and its words. It lies under every card and widget, which keep their clicks."""

    def __init__(self, keys: HintKeys, key: Key, box: Bounds) -> None:
        self._keys, self._key, self._box = keys, key, box
        self._light: Shapes | None = None

    @property
    def layer(self) -> str:
        return "screen"

    @property
    def bounds(self) -> Bounds:
        return self._box

    def draw_key(self) -> tuple[int, float]:
        return -1000, -math.inf

    @property
    def takes_clicks(self) -> bool:
        return True

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        if self._light is not None:
            self._light.remove()
            self._light = None
        if hovered:
            hud, box = self._keys.hud, self._box
            fill = *hud.theme.text, 56 if pressed else 30
            shape = RoundedRect(*middle(box), box.width, 26, fill, CLEAR, 7, 0)
            self._light = Shapes(hud, 0, 0, [shape], layer="screen")

    def handle_click(self) -> None:
        self._keys.clicked = self._key
