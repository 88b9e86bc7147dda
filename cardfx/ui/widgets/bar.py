"""`Bar`: shows a fraction, such as health or progress."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Any, ClassVar

from cardfx.common.validation import finite, not_negative
from cardfx.render.ui.primitives import Primitive
from cardfx.ui import checks, skin
from cardfx.ui.checks import Color, Length
from cardfx.ui.fade import Fade
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

__all__ = ["Bar"]

_TRAIL = 2.4  # times as long as the effect of a hit
_HOLD = 0.35  # of that, before it drains


class Bar(Widget):
    """A track about (x, y) that is filled from the left. Made by `bar`."""

    x: float = COORDINATE
    y: float = COORDINATE
    width: Length = WIDTH
    """In canvas pixels; 200 if left out."""
    height: float = option(not_negative, default=16, limits=checks.NOT_NEGATIVE)
    """In canvas pixels."""
    value: float = option(finite, default=1.0)
    """How full it is, from 0 to 1. Less shows as empty, and more as full."""
    _: KW_ONLY
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    """The filled part; by default the theme's accent."""
    trail: bool = option(checks.flag, default=True)
    """Whether a fall leaves a pale trail, which holds a moment and then drains away."""

    _stretches: ClassVar = (True, False)

    def _set_up(self) -> None:
        self._fell_from = 0.0
        self._age = Fade(self._hud.world, self._repaint, 1.0)
        """Of the trail, from 0 to 1."""

    def _store(self, name: str, value: Any) -> None:
        if name == "value" and self.trail and value < min(self.value, 1.0) and not self._is_new():
            # A fall that goes on, as a tween's does, shares the trail while that holds.
            if self._age.value > _HOLD:
                self._fell_from = self._trail()[0]
                self._age.jump(0.0)
                self._age.to(1.0, _TRAIL * self._hud.world.timing.effect.hit, "linear")
            self._fell_from = max(self._fell_from, min(self.value, 1.0))
        super()._store(name, value)

    def _trail(self) -> tuple[float, float]:
        """The share that it reaches, and its opacity."""
        gone, level = max(self._age.value - _HOLD, 0.0) / (1 - _HOLD), min(max(self.value, 0), 1)
        left = 1.0 if self._hud.world.reduced_motion and gone < 1 else (1 - gone) ** 2
        return level + max(self._fell_from - level, 0.0) * left, 0.9 * (1 - gone * gone)

    def _describe(self) -> str:
        return f"of {self.value:g} "

    def _measure(self) -> tuple[float, float]:
        return self._given("width", 200.0), self.height

    def _primitives(self) -> list[Primitive]:
        return skin.gauge(self._hud.theme, *self._extent(), self.value, self.color, self._trail())
