"""`Toggle`: a switch that is on or off."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Any, ClassVar

from cardfx.art.text.text_layout import TextLayout, squeeze
from cardfx.common.validation import positive, shown
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, skin, text
from cardfx.ui.checks import Color, Length
from cardfx.ui.fade import Fade
from cardfx.ui.options import option
from cardfx.ui.widgets.interactive import Clickable
from cardfx.ui.widgets.widget import COORDINATE, WIDTH

__all__ = ["Toggle"]

_SWITCH, _TALL, _GAP = 2.6, 1.3, 0.55  # the switch's size and the gap after it, in ems


def _check_switch(name: str, value: Any) -> bool:
    if isinstance(value, str) or value not in (True, False):
        raise ValueError(f"a toggle's {name} is True or False, not {shown(value)}")
    return bool(value)


class Toggle(Clickable):
    """A switch with some text beside it, about (x, y). Made by `toggle`."""

    text: str = option(checks.text, default="")
    """What it says, to the right of the switch."""
    value: bool = option(_check_switch, default=False)
    """Whether it is on. Assigning calls nothing."""
    x: float = COORDINATE
    y: float = COORDINATE
    _: KW_ONLY
    on_change: Callable[[bool], object] | None = option(checks.handler("the value"), default=None)
    """Called with the new value when the player switches it. It may be async."""
    size: float = option(positive, default=22, limits=checks.POSITIVE)
    """The height of the font, in canvas pixels. The switch's size follows it."""
    width: Length = WIDTH
    """In canvas pixels. If left out, it fits the text."""
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    """The switch while it is on; by default the theme's accent."""
    rich: bool = option(checks.flag, default=False)
    """Whether `text` is markup, as on a `Label`."""

    _stretches: ClassVar = (True, False)

    def _set_up(self) -> None:
        super()._set_up()
        self._on = Fade(self._hud.world, self._repaint, float(self.value))

    def _describe(self) -> str:
        return f"{shown(self.text)}, {'on' if self.value else 'off'}, "

    def _assign(self, name: str, value: Any) -> None:
        super()._assign(name, value)
        if name == "value" and self._is_calm():
            self._on.jump(float(self.value))
        elif name == "value":
            self._on.to(float(self.value), self._hud.world.timing.feel.hover)

    def _layout(self, width: float) -> TextLayout:
        words, room = text.parsed(self._hud, self.text, self.rich), width - self._indent()
        return squeeze(words, self._hud.theme.font, self.size, False, max(room + 1e-6, 1.0))

    def _indent(self) -> float:
        return round(self.size * (_SWITCH + _GAP * bool(self.text)))

    def _measure(self) -> tuple[float, float]:
        width = self._indent() + self._layout(float("inf")).width
        return self._given("width", 2 * -(-width // 2)), 2 * round(0.8 * self.size)

    def _primitives(self) -> list[Primitive]:
        theme, state, width = self._hud.theme, self._state, self._extent()[0]
        size = 2 * round(_SWITCH * self.size / 2), 2 * round(_TALL * self.size / 2)
        switch = skin.switch(
            theme, ((size[0] - width) / 2, 0, *size), self._on.value, self.color, state
        )
        run = TextRun(self._layout(width), self._indent() - width / 2, 0, skin.ink(theme, state))
        return switch + text.shadowed(self._hud, run)

    def handle_click(self) -> None:
        self.value = not self.value
        self._hud.call(self.on_change, self.value)
