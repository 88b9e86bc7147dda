"""`Button`: calls a function when it is clicked."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import ClassVar

from cardfx.art.text.text_layout import TextLayout, squeeze
from cardfx.common.validation import not_negative, shown
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, skin, text
from cardfx.ui.checks import Color, Length
from cardfx.ui.options import option
from cardfx.ui.skin.controls import STUD_ROOM
from cardfx.ui.widgets.interactive import Clickable
from cardfx.ui.widgets.widget import COORDINATE, WIDTH

__all__ = ["Button"]

_LEAST_SIDE = 8.0  # beside text that is squeezed


class Button(Clickable):
    """A button about (x, y). Made by `button`."""

    text: str = option(checks.text)
    """What it says. Text that is too long for a given `width` shrinks, and is then cut short."""
    x: float = COORDINATE
    y: float = COORDINATE
    on_click: Callable[[], object] | None = option(checks.handler(), default=None)
    """Called with no arguments. An async function is started as a script."""
    _: KW_ONLY
    width: Length = WIDTH
    """In canvas pixels. If left out, it fits the text."""
    height: float = option(not_negative, default=44, limits=checks.NOT_NEGATIVE)
    """In canvas pixels. The text's size follows it."""
    primary: bool = option(checks.flag, default=False)
    """Whether it is filled with the theme's accent, and the focus starts on it."""
    color: Color = option(checks.optional(checks.color), default=None)
    """A fill of its own, in place of the theme's."""
    rich: bool = option(checks.flag, default=False)
    """Whether `text` is markup, as on a `Label`."""

    _stretches: ClassVar = (True, False)

    def _describe(self) -> str:
        return f"{shown(self.text)} "

    def _layout(self, room: float) -> TextLayout:
        words, size = text.parsed(self._hud, self.text, self.rich), round(0.42 * self.height)
        return squeeze(words, self._hud.theme.font, max(size, 6), True, room)

    def _measure(self) -> tuple[float, float]:
        if (width := vars(self)["width"]) is None:
            # One letter makes a square, and the margins grow with the text up to a limit.
            words, height = self._layout(math.inf).width, self.height
            width = 2 * math.ceil(max(height, words + max(min(1.3 * height, 2 * words), 16)) / 2)
        return float(width), self.height

    def _primitives(self) -> list[Primitive]:
        (width, height), theme = self._extent(), self._hud.theme
        words = self._layout(max(width - 2 * _LEAST_SIDE, 1.0))
        look = self._state, self.color, self.primary, width - words.width >= 2 * STUD_ROOM
        body, ink, y = skin.button(theme, width, height, *look)
        return body + text.shadowed(self._hud, TextRun(words, -words.width / 2, y, ink))

    def _overhang(self) -> float:
        return 16.0

    @property
    def prefers_focus(self) -> bool:
        return self.primary

    def handle_click(self) -> None:
        self._flash()
        self._hud.call(self.on_click)
