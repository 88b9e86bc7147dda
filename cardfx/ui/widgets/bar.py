"""`Bar`: shows a fraction, such as health or progress."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import ClassVar

from cardfx.common.validation import finite, not_negative
from cardfx.render.ui.primitives import Primitive
from cardfx.ui import checks, skin
from cardfx.ui.checks import Color
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

__all__ = ["Bar"]


class Bar(Widget):
    """A track about (x, y) that is filled from the left. Made by `bar`."""

    x: float = COORDINATE
    y: float = COORDINATE
    width: float = WIDTH
    """In canvas pixels; 200 if left out."""
    height: float = option(not_negative, default=16, limits=checks.NOT_NEGATIVE)
    """In canvas pixels."""
    value: float = option(finite, default=1.0)
    """How full it is, from 0 to 1. Less shows as empty, and more as full."""
    _: KW_ONLY
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    """The filled part; by default the theme's accent."""

    _stretches: ClassVar = (True, False)

    def _describe(self) -> str:
        return f"of {self.value:g} "

    def _measure(self) -> tuple[float, float]:
        return self._given("width", 200.0), self.height

    def _primitives(self) -> list[Primitive]:
        return [*skin.gauge(self._hud.theme, *self._extent(), self.value, self.color)]
