"""`Interactive`: what buttons, sliders and the like share. They light up and take the focus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any

from cardfx.input.control import lineage
from cardfx.input.key_codes import Key, Keys
from cardfx.ui import checks
from cardfx.ui.fade import Fade
from cardfx.ui.options import option
from cardfx.ui.skin import State
from cardfx.ui.widgets.widget import Widget

_DISABLED = State(enabled=False)


class Interactive(Widget):
    """A widget that the player works, by the mouse, the keys or a controller."""

    _: KW_ONLY
    enabled: bool = option(checks.flag, default=True)
    """A disabled one is dimmed, and takes no notice of the player."""

    def _set_up(self) -> None:
        self._light, self._press, self._focus = (
            Fade(self._hud.world, self._repaint) for _ in range(3)
        )

    @property
    def _state(self) -> State:
        if not self.enabled:
            return _DISABLED
        return State(self._light.value, self._press.value, self._focus.value)

    def _flash(self) -> None:
        """Show a click. One that came from a key has had no press to see."""
        self._press.jump(1.0)
        self._press.to(0.0, self._hud.world.timing.feel.hover, "quad.in")

    @property
    def blocks_mouse(self) -> bool:
        return True

    @property
    def takes_focus(self) -> bool:
        return self.enabled

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        seconds = self._hud.world.timing.feel.hover
        if focused and not self._focus.goal:
            self._reveal()
        self._light.to(float(hovered or focused), seconds)
        # An answer to the player's own press must not lag, so these two fade only outward.
        for fade, is_on in (self._focus, focused), (self._press, pressed):
            if is_on:
                fade.jump(1.0)
            else:
                fade.to(0.0, seconds)

    def _reveal(self) -> None:
        """Have each container round it scroll until it shows."""
        box = self.bounds
        holders: Any = lineage(self._container)
        for container in holders:
            if container._scrolls:
                box = container._scrolling.reveal(box)


class Clickable(Interactive):
    """A control that one press works, so that it can have a key of its own."""

    _: KW_ONLY
    key: Keys | None = option(checks.optional(checks.key), default=None)
    """The key that clicks it, or a list: one of `arcade.key`, ``"ctrl+z"`` or ``"pad_y"``."""

    @property
    def shortcuts(self) -> Sequence[Key]:
        return Key.parse_all(self.key)
