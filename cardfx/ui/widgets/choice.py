"""`Choice`: one of several options, between two arrows that step through them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.art.text.text_layout import TextLayout, squeeze
from cardfx.common.formats import Format
from cardfx.common.validation import not_negative, shown
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, skin, text
from cardfx.ui.checks import Length
from cardfx.ui.fade import Fade
from cardfx.ui.options import option
from cardfx.ui.widgets.interactive import Clickable
from cardfx.ui.widgets.widget import COORDINATE, WIDTH

if TYPE_CHECKING:
    from cardfx.input.control import Action

__all__ = ["Choice"]

_MEASURED = 200  # options whose length decides the width
_SLIDE = 14.0  # how far a new option slides in


def _check_options(name: str, options: Any) -> tuple[Any, ...]:
    if not (options := tuple(checks.listed(name, options))):
        raise ValueError(f"a choice needs at least one option, and {name} is empty")
    return options


def _check_format(name: str, format: Any) -> Any:
    return format if isinstance(format, str) else checks.handler("an option")(name, format)


class Choice(Clickable):
    """Shows one option about (x, y). A click or an arrow key steps on. Made by `choice`."""

    options: Any = option(_check_options)
    """A tuple of any values. Assigning a list keeps `value` if that is among them."""
    value: Any = option(lambda _, value: value, default=None)
    """The option chosen; at first, the first. Assigning calls nothing."""
    x: float = COORDINATE
    y: float = COORDINATE
    _: KW_ONLY
    on_change: Callable[[Any], object] | None = option(checks.handler("the value"), default=None)
    """Called with each option that the player steps to. It may be async."""
    format: Format = option(_check_format, default=None)
    """Such as ``"{} players"``, or a function that gives an option's text. None is `str`."""
    width: Length = WIDTH
    """In canvas pixels. If left out, it fits the longest option."""
    height: float = option(not_negative, default=44, limits=checks.NOT_NEGATIVE)
    """In canvas pixels. The text's size follows it."""
    rich: bool = option(checks.flag, default=False)
    """Whether the options' text is markup, as on a `Label`."""

    _stretches: ClassVar = (True, False)

    def _set_up(self) -> None:
        super()._set_up()
        self._texts = _texts(self.options, self.format)
        self._index = (
            0 if self.value is None and None not in self.options else self._find(self.value)
        )
        vars(self)["value"] = self.options[self._index]
        self._slide = Fade(self._hud.world, self._repaint)
        """From 1 or -1 to 0, as an option comes in from the right or the left."""
        self._pressed_way = self._clicked_way = 1

    def _describe(self) -> str:
        return f"of {shown(self.value)} "

    def _assign(self, name: str, value: Any) -> None:
        if name == "value":
            self._show(self._find(value))
        elif name in ("options", "format"):
            new = {"options": self.options, "format": self.format}
            new[name] = self._options[name].check(name, value)
            self._texts = _texts(**new)
            vars(self).update(new)
            self._show(self._find(self.value) if self.value in self.options else 0)
            self._restyle()
        else:
            super()._assign(name, value)

    def _find(self, value: Any) -> int:
        if value not in self.options:
            raise ValueError(f"{shown(value)} is not one of the options, {shown(self.options)}")
        return int(self.options.index(value))

    def _show(self, index: int) -> None:
        self._index, vars(self)["value"] = index, self.options[index]
        self._repaint()

    def _step(self, way: int) -> None:
        if len(self.options) > 1:
            self._show((self._index + way) % len(self.options))
            self._pressed_way = way
            self._flash()
            if not self._is_calm():
                self._slide.jump(way)
                self._slide.to(0.0, self._hud.world.timing.feel.hover)
            self._hud.call(self.on_change, self.value)

    def _layout(self, words: str, room: float) -> TextLayout:
        size, theme = max(round(0.42 * self.height), 6), self._hud.theme
        return squeeze(text.parsed(self._hud, words, self.rich), theme.font, size, True, room)

    def _measure(self) -> tuple[float, float]:
        if (width := vars(self)["width"]) is None:
            longest = sorted(self._texts, key=len)[-_MEASURED:]
            words = max(self._layout(each, math.inf).width for each in longest)
            width = 2 * math.ceil(words / 2 + 1.1 * self.height)
        return float(width), self.height

    def _primitives(self) -> list[Primitive]:
        theme, state, (width, height) = self._hud.theme, self._state, self._extent()
        count, slide = len(self.options), self._slide.value
        body, ink, rise = skin.stepper(
            theme, width, height, self._index, count, self._pressed_way, state
        )
        words = self._layout(self._texts[self._index], max(width - 1.7 * height, 1.0))
        place = _SLIDE * slide - words.width / 2, rise
        run = TextRun(words, *place, ink, 1 - abs(slide))
        return body + text.shadowed(self._hud, run)

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        is_left = self._to_local(x, y)[0] < -self._extent()[0] / 6
        self._pressed_way = self._clicked_way = -1 if is_left else 1

    def handle_click(self) -> None:
        way, self._clicked_way = self._clicked_way, 1  # its `key` steps on
        self._step(way)

    def handle_action(self, action: Action) -> bool:
        if way := {"left": -1, "right": 1, "activate": 1, "grab": 1}.get(action):
            self._step(way)
        return way is not None


def _texts(options: Any, format: Any) -> list[str]:
    if not isinstance(format, str):
        return [str(each if format is None else format(each)) for each in options]
    try:
        return [format.format(each) for each in options]
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise ValueError(f"format {shown(format)} cannot show the options ({error})") from None
