"""`Slider`: lets the player choose a number."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.validation import finite, not_negative, positive
from cardfx.render.ui.primitives import BLACK, WHITE, Primitive, RoundedRect, mix
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.bar import filled_track
from cardfx.ui.widgets.control import DISABLED_OPACITY, ControlImpl
from cardfx.ui.widgets.widget import NOT_NEGATIVE, Widget

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

__all__ = ["Slider"]

_TRACK, _KNOB, _REACH = 10.0, 24.0, 18.0
_NUDGES = 20  # presses of an arrow key from end to end, unless `step` makes it fewer


class Slider(Widget):
    """A knob on a track about (x, y), made by `CardView.slider`."""

    __cardfx_limits__: ClassVar = {
        "width": NOT_NEGATIVE,
        "step": (1e-9, float("inf")),
    }
    width: float
    """How far the knob can travel, in canvas pixels at scale 1."""
    value: float
    """The number chosen. Assigning keeps it from `low` to `high`, and does not call `on_change`."""
    step: float | None
    """The player chooses `low` plus a multiple of this, or `high`. Whole steps give ints."""
    on_change: Callable[[float], object] | None
    """Called with each new value that the player chooses. It may be async."""
    color: tuple[int, ...]
    """The track's filled part, as RGBA from 0 to 255."""
    enabled: bool
    """A disabled slider is dimmed, and cannot be moved."""

    def __init__(self, hud: Hud, low: float, high: float, **fields: Any) -> None:
        self._slider = SliderImpl(self, hud, *_checked_range(low, high))
        value = fields.pop("value")
        super().__init__(self._slider, {**fields, "value": low if value is None else value})

    @property
    def low(self) -> float:
        """The value at the left end."""
        return self._slider.low

    @property
    def high(self) -> float:
        """The value at the right end."""
        return self._slider.high

    def set_range(self, low: float, high: float) -> None:
        """Change both ends. `value` moves only if it must, and `on_change` is not called."""
        self._slider.low, self._slider.high = _checked_range(low, high)
        self._slider.restyle()
        self.value = self.value

    def __repr__(self) -> str:
        return f"<Slider of {self.value:g} at ({self.x:g}, {self.y:g})>"


def _checked_range(low: float, high: float) -> tuple[float, float]:
    low, high = finite("low", low), finite("high", high)
    if low > high:
        raise ValueError(f"a slider's low, {low:g}, cannot be above its high, {high:g}")
    return low, high


class SliderImpl(ControlImpl[Slider]):
    """A slider's range, its look, and how the mouse and the keys move it."""

    checks: ClassVar = {
        **ControlImpl.checks,
        "width": not_negative,
        "value": finite,
        "step": checks.optional(positive),
        "on_change": checks.handler("the value"),
        "color": checks.color,
    }
    theme_defaults: ClassVar = {"color": lambda theme: theme.accent}

    def __init__(self, widget: Slider, hud: Hud, low: float, high: float) -> None:
        super().__init__(widget, hud)
        self.low, self.high = low, high

    def store(self, name: str, value: Any) -> None:
        if name == "value":
            value, step = min(max(value, self.low), self.high), self.widget.step
            if step is not None and step.is_integer() and value.is_integer():
                value = int(value)
        super().store(name, value)

    @property
    def enabled(self) -> bool:
        return self.widget.enabled

    def covers(self, x: float, y: float) -> bool:
        return abs(x) <= self.widget.width / 2 + _REACH and abs(y) <= _REACH

    def drag(self, x: float, y: float) -> None:
        share = 0.5 + x / max(self.widget.width, 1e-9)
        self._choose(self.low + share * (self.high - self.low))

    def nudge(self, dx: float) -> bool:
        stride, step = (self.high - self.low) / _NUDGES, self.widget.step
        stride = stride if step is None else step * max(round(stride / step), 1)
        self._choose(self.widget.value + (stride if dx > 0 else -stride))
        return True

    def primitives(self) -> list[Primitive]:
        slider, theme = self.widget, self.hud.theme
        share = (slider.value - self.low) / (self.high - self.low) if self.high > self.low else 1.0
        light = self.light * slider.enabled
        side, fill = _KNOB + 3 * light, mix(theme.text, slider.color, 0.4 * self.is_down)
        edge = mix(slider.color, WHITE, 0.2)
        x = (share - 0.5) * slider.width
        knob = RoundedRect(x, 0, side, side, fill, edge, side, 2, shading=0.08)
        glow = knob._replace(fill=mix((*BLACK, 130), (*slider.color[:3], 130), light), halo=10)
        length = slider.width + _TRACK
        filled = (share * slider.width + _TRACK / 2) / length
        boxes = [*filled_track(length, _TRACK, filled, slider.color, theme), glow]
        if not slider.enabled:
            # The knob stays opaque, or the track would show through it.
            knob = knob._replace(fill=mix(theme.rail, fill, DISABLED_OPACITY), edge=(*edge[:3], 0))
            boxes = [box._replace(opacity=DISABLED_OPACITY) for box in boxes]
        return [*boxes, knob, *self.focus_ring(knob)]

    def _choose(self, value: float) -> None:
        slider, before = self.widget, self.widget.value
        value = min(max(value, self.low), self.high)
        if slider.step is not None:
            stepped = self.low + round((value - self.low) / slider.step) * slider.step
            stepped = float(f"{stepped:.15g}")  # three steps of 0.1 are 0.3
            value = self.high if self.high - value < abs(value - stepped) else stepped
        self.store("value", float(value))
        if slider.value != before:
            self.hud.call(slider.on_change, slider.value)
