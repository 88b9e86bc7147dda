"""`TextField`: a line of text that the player types."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.art.text import shaping
from cardfx.art.text.text_layout import TextLayout, squeeze, typeset
from cardfx.common.validation import not_negative, shown, whole
from cardfx.input.pointer import pointer_impl
from cardfx.motion.steps.tween import Tween
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, skin
from cardfx.ui.checks import Length
from cardfx.ui.options import option
from cardfx.ui.text_editing import TextBuffer, one_line
from cardfx.ui.widgets.interactive import Interactive
from cardfx.ui.widgets.widget import COORDINATE, WIDTH
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.input.key_codes import Key
    from cardfx.motion.runtime.playback import Playback

__all__ = ["TextField"]

_LONGEST = 10_000
_MOST_SHOWN = 400  # characters
_BLINK = 0.53  # seconds on, and then off


class TextField(Interactive):
    """A line that the player types in, about (x, y). Made by `text_field`.

    It has a caret, a selection and the clipboard. While it has the focus, no bound key fires.
    Whatever is typed or pasted becomes one line of plain text.
    """

    value: str = option(lambda _, value: one_line("" if value is None else str(value)), default="")
    """The text. Assigning calls nothing, and refuses more than `max_length`."""
    x: float = COORDINATE
    y: float = COORDINATE
    _: KW_ONLY
    placeholder: str = option(checks.text, default="")
    """Dim text that shows while it is empty."""
    max_length: int = option(lambda name, most: whole(name, most, 1, _LONGEST), default=1000)
    """The most characters that it holds, as `len` counts them."""
    on_change: Callable[[str], object] | None = option(checks.handler("the text"), default=None)
    """Called with the text after each of the player's edits. It may be async."""
    on_submit: Callable[[str], object] | None = option(checks.handler("the text"), default=None)
    """Called with the text at Enter. With none, Enter presses a dialog's first button."""
    width: Length = WIDTH
    """In canvas pixels; 280 if left out. Longer text scrolls."""
    height: float = option(not_negative, default=44, limits=checks.NOT_NEGATIVE)
    """In canvas pixels. The text's size follows it."""

    _stretches: ClassVar = (True, False)

    def _set_up(self) -> None:
        super()._set_up()
        _check_length(self.value, self.max_length)
        self._buffer = TextBuffer(self.value, self.max_length)
        self._first = 0
        """The index of the first character that shows."""
        self._is_editing = self._shows_caret = self._is_selecting = False
        self._blink: Playback | None = None

    def _describe(self) -> str:
        return f"{shown(self.value)} "

    def _assign(self, name: str, value: Any) -> None:
        if name in ("value", "max_length"):
            new = {"value": self.value, "max_length": self.max_length}
            new[name] = self._options[name].check(name, value)
            _check_length(**new)
        super()._assign(name, value)
        self._buffer.max_length = self.max_length
        if self.value != self._buffer.text:
            self._buffer.reset(self.value)

    # Its look.

    def _measure(self) -> tuple[float, float]:
        return self._given("width", 280.0), self.height

    def _typeset(self, start: int, end: int) -> TextLayout:
        return typeset(
            self.value[start:end], self._hud.theme.font, self._font_size(), False, "left"
        )

    def _font_size(self) -> float:
        return max(round(0.46 * self.height), 6)

    def _room(self) -> float:
        return max(self._extent()[0] - 0.7 * self.height, 1.0)

    def _shown_span(self) -> tuple[int, int]:
        """The characters that fit, scrolled as little as shows the caret and fills the field."""
        stops, room = self._buffer.stops, self._room()

        def earliest(end: int) -> int:
            near = stops[bisect_left(stops, end - _MOST_SHOWN) : bisect_right(stops, end)]
            return near[bisect_left(near, True, key=lambda i: self._typeset(i, end).width <= room)]

        caret = self._buffer.caret if self._is_editing else 0
        first = stops[bisect_right(stops, min(self._first, caret, earliest(stops[-1]))) - 1]
        first = self._first = max(first, earliest(caret))
        near = stops[bisect_left(stops, first) : bisect_right(stops, first + _MOST_SHOWN)]
        return first, near[
            bisect_left(near, True, key=lambda i: self._typeset(first, i).width > room) - 1
        ]

    def _x_of(self, index: int, first: int, last: int) -> float:
        """Where a caret goes. In text that runs leftward, it is measured from the right."""
        along = self._typeset(first, min(max(index, first), last)).width
        if self._runs_leftward(first, last):
            along = self._typeset(first, last).width - along
        return along - self._room() / 2

    def _runs_leftward(self, first: int, last: int) -> bool:
        return shaping.has_rtl(next(filter(str.isalpha, self.value[first:last]), ""))

    def _primitives(self) -> list[Primitive]:
        theme, state, buffer = self._hud.theme, self._state, self._buffer
        parts, left, size = (
            skin.field(theme, *self._extent(), state),
            -self._room() / 2,
            self._font_size(),
        )
        span = self._shown_span()
        if self._is_editing and buffer.caret != buffer.anchor:
            start, end = sorted(self._x_of(each, *span) for each in buffer.selection)
            parts += skin.selection(theme, start, end, 1.35 * size)
        if self.value:
            parts.append(TextRun(self._typeset(*span), left, 0, skin.ink(theme, state)))
        else:
            hint = squeeze(self.placeholder, theme.font, size, False, self._room())
            parts.append(TextRun(hint, left, 0, theme.muted_text, 0.55 if self.enabled else 0.3))
        if self._shows_caret and self.enabled and buffer.caret == buffer.anchor:
            parts += skin.caret(theme, self._x_of(buffer.caret, *span), 1.2 * size)
        return parts

    def _set_caret(self, shown: bool) -> None:
        """Show or hide the caret, and have it blink from now on while the field has the focus."""
        blink, self._blink, world = self._blink, None, self._hud.world
        if blink is not None:
            blink.cancel()
        self._shows_caret = shown and self._is_editing
        self._repaint()
        if self._is_editing and self in self._hud.widgets and not world.reduced_motion:
            timer = Tween(duration=_BLINK, on_complete=lambda: self._set_caret(not shown))
            self._blink = world_impl(world).fade(timer)

    # Input.

    @property
    def takes_text(self) -> bool:
        return self.enabled

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        super().handle_state(hovered=hovered, pressed=False, focused=focused)
        if focused != self._is_editing:
            self._is_editing = focused
            if not focused:
                self._buffer.move_to(len(self.value))
            self._set_caret(True)

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        self._is_selecting = self.enabled and count == 1
        if self.enabled:
            self._buffer.move_to(self._index_at(x, y), select=shift)
            if count > 1:
                (self._buffer.select_word if count == 2 else self._buffer.select_all)()
            self._set_caret(True)

    def handle_drag(self, x: float, y: float) -> None:
        if self._is_selecting:
            self._buffer.move_to(self._index_at(x, y), select=True)
            self._set_caret(True)

    def handle_key(self, key: Key) -> bool:
        if key.name in ("enter", "num_enter"):
            self._hud.call(self.on_submit, self.value)
            return self.on_submit is not None
        if used := self._buffer.press(key, pointer_impl(self._hud.world.pointer).clipboard):
            self._edited()
        return used

    def handle_text(self, text: str) -> None:
        self._buffer.insert(text)
        self._edited()

    def _edited(self) -> None:
        self._set_caret(True)
        if self._buffer.text != self.value:
            self._store("value", self._buffer.text)
            self._hud.call(self.on_change, self.value)

    def _index_at(self, x: float, y: float) -> int:
        """The caret's stop nearest a point. Past either end it is one further, which scrolls."""
        stops, (first, last), x = self._buffer.stops, self._shown_span(), self._to_local(x, y)[0]
        start, stop = bisect_left(stops, first), bisect_right(stops, last)
        if abs(x) > self._extent()[0] / 2:
            onward = (x > 0) != self._runs_leftward(first, last)
            return stops[min(stop, len(stops) - 1) if onward else max(start - 1, 0)]
        return min(stops[start:stop], key=lambda index: abs(self._x_of(index, first, last) - x))


def _check_length(value: Any, max_length: Any) -> None:
    if len(value) > max_length:
        raise ValueError(
            f"{shown(value)} has {len(value):,} characters, and max_length is {max_length:,}"
        )
