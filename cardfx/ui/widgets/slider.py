"""`Slider`: lets the player choose a number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.formats import Number, check_number
from cardfx.common.validation import not_negative, positive
from cardfx.input.pointer import pointer_impl
from cardfx.render.ui.primitives import Primitive
from cardfx.ui import checks, skin
from cardfx.ui.checks import Color, Length
from cardfx.ui.options import option
from cardfx.ui.widgets.interactive import Interactive
from cardfx.ui.widgets.widget import COORDINATE

if TYPE_CHECKING:
    from cardfx.input.control import Action

__all__ = ["Slider"]

_REACH = 16.0  # of the knob, past each end of its travel
_NUDGES = 20  # presses of an arrow key from end to end, unless `step` makes it fewer


def _check_step(name: str, step: Any) -> Number:
    step = check_number(name, step)
    positive(name, float(step))
    return step  # type: ignore[no-any-return]


class Slider(Interactive):
    """A knob on a track about (x, y). Made by `slider`.

    Its `value` is a `Decimal` if its range or its step is, and an int if its step is whole.
    """

    x: float = COORDINATE
    y: float = COORDINATE
    width: Length = option(
        checks.optional(not_negative),
        default=None,
        limits=checks.NOT_NEGATIVE,
        read=lambda slider: slider._settled_size()[0] - 2 * _REACH,
    )
    """How far the knob can travel, in canvas pixels; 200 if left out."""
    low: Any = option(check_number, default=0)
    """The value at the left end."""
    high: Any = option(check_number, default=1)
    """The value at the right end."""
    on_change: Callable[[Any], object] | None = option(checks.handler("the value"), default=None)
    """Called with each new value that the player chooses. It may be async."""
    _: KW_ONLY
    value: Any = option(checks.optional(check_number), default=None)
    """The number chosen; at first `low`. Assigning keeps it in range, and calls nothing."""
    on_release: Callable[[Any], object] | None = option(checks.handler("the value"), default=None)
    """Called with the value when the player lets go of it, or has moved it by a key."""
    step: Any = option(checks.optional(_check_step), default=None, limits=(1e-9, float("inf")))
    """The player chooses `low` plus a multiple of this, or `high`."""
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    """The track's filled part; by default the theme's accent."""

    _stretches: ClassVar = (True, False)

    def set_range(self, low: Any, high: Any) -> None:
        """Change both ends. `value` moves only if it must, and `on_change` is not called."""
        low, high = _checked_range(low, high)
        self._store("low", low)
        self._store("high", high)
        self._store("value", self._typed(self.value))

    def _set_up(self) -> None:
        super()._set_up()
        _checked_range(self.low, self.high)
        self._is_held = False
        vars(self)["value"] = self._typed(self.value)

    def _describe(self) -> str:
        return f"of {self.value:g} "

    def _assign(self, name: str, value: Any) -> None:
        if name in ("low", "high"):
            self.set_range(**{"low": self.low, "high": self.high, name: value})
        elif name == "value":
            self._store(name, self._typed(self._options[name].check(name, value)))
        else:
            super()._assign(name, value)

    def _typed(self, value: Number | Fraction | None) -> Number:
        """The nearest number in range, of the type that suits the slider."""
        low, high, step = self.low, self.high, self.step
        if value is None:
            value = low
        exact = min(max(_exact(value), _exact(low)), _exact(high))
        given = low, high, step, self.value, value
        if decimals := [each for each in given if isinstance(each, Decimal)]:
            # As many places as the finest of its numbers has.
            decimals += [Decimal(str(each)) for each in given[:3] if isinstance(each, float)]
            places = max(0, *(-int(each.as_tuple().exponent) for each in decimals))
            return Decimal(f"{round(exact * 10**places)}e-{places}")
        is_whole = step is not None and _exact(step).denominator == exact.denominator == 1
        return int(exact) if is_whole else float(exact)

    def _choose(self, value: Fraction) -> None:
        low, high, before = _exact(self.low), _exact(self.high), self.value
        value = min(max(value, low), high)
        if self.step is not None:
            stepped = low + round((value - low) / _exact(self.step)) * _exact(self.step)
            value = high if high - value < abs(value - stepped) else stepped
        self._store("value", self._typed(value))
        if self.value != before:
            self._hud.call(self.on_change, self.value)

    def _measure(self) -> tuple[float, float]:
        return self._given("width", 200.0) + 2 * _REACH, 2 * _REACH + 4

    def _primitives(self) -> list[Primitive]:
        low, span = float(self.low), float(self.high) - float(self.low)
        share = (float(self.value) - low) / span if span > 0 else 1.0
        travel = self._extent()[0] - 2 * _REACH
        return skin.slider(self._hud.theme, travel, share, self.color, self._state)

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        # It stays held while the mouse strays off it.
        press = pointer_impl(self._hud.world.pointer).press
        was_held, self._is_held = self._is_held, press is not None and press.control is self
        super().handle_state(hovered=hovered, pressed=self._is_held, focused=focused)
        if was_held and not self._is_held and self.enabled:
            self._hud.clock.call(lambda: self._hud.call(self.on_release, self.value))

    def handle_drag(self, x: float, y: float) -> None:
        if self.enabled:
            share = Fraction(0.5 + self._to_local(x, y)[0] / max(self.width, 1e-9))
            self._choose(_exact(self.low) + share * (_exact(self.high) - _exact(self.low)))

    def handle_action(self, action: Action) -> bool:
        low, high, value = _exact(self.low), _exact(self.high), _exact(self.value)
        stride = (high - low) / _NUDGES
        # With no step, the least move is one in the last place of its Decimals.
        last_place = isinstance(self.value, Decimal) and Decimal(1).scaleb(
            int(self.value.as_tuple().exponent)
        )
        if step := _exact(self.step or last_place or 0):
            stride = step * self._steps_at_once(max(round(stride / step), 1))
            # From a `high` that is off the steps, one stride back must not skip the last of them.
            if action == "left":
                value += (low - value) % step
        goals = {"left": value - stride, "right": value + stride, "home": low, "end": high}
        if action in goals:
            self._choose(goals[action])
            self._hud.call(self.on_release, self.value)
        return action in goals

    def _steps_at_once(self, usual: int) -> int:
        """How many steps a press of an arrow key moves it."""
        return usual


def _exact(number: Number | Fraction) -> Fraction:
    """A float counts as it is written, so that three steps of 0.1 are 0.3."""
    return Fraction(str(number) if isinstance(number, float) else number)


def _checked_range(low: Any, high: Any) -> tuple[Number, Number]:
    low, high = check_number("low", low), check_number("high", high)
    if _exact(low) > _exact(high):
        raise ValueError(f"a slider's low, {low:g}, cannot be above its high, {high:g}")
    return low, high
