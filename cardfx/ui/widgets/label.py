"""`Label`: text, or a number that can be counted up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any

from cardfx.art.text.text_layout import ALIGNS, TextLayout, squeeze, typeset
from cardfx.art.theme import parse_font_families
from cardfx.common.formats import Format, Number, as_number, check_format, check_number, formatted
from cardfx.common.validation import not_negative, positive, shown
from cardfx.render.ui.primitives import Primitive, TextRun
from cardfx.ui import checks, text
from cardfx.ui.checks import Color, Length
from cardfx.ui.frames import UP
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

__all__ = ["Label"]


def _check_format(name: str, format: Any) -> Format:
    return check_format(
        name, checks.handler("the value")(name, format) if callable(format) else format
    )


class Label(Widget):
    """Text or a number. Changing it costs that label alone. Made by `label`."""

    text: Any = option(lambda _, value: value)
    """What it says. Anything assigned is turned into text; a number also becomes its `value`."""
    x: float = COORDINATE
    y: float = COORDINATE
    _: KW_ONLY
    value: float = option(checks.optional(check_number), default=None)
    """The number that it shows. Assigning or tweening it rewrites `text`, through `format`."""
    format: Format = option(_check_format, default=None)
    """Such as ``"${:,.2f}"``, or a function of `value`. None rounds it to a whole number."""
    size: float = option(positive, default=22, limits=checks.POSITIVE)
    """The height of the font, in canvas pixels."""
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.text)
    """Of the letters; by default the theme's `text`."""
    bold: bool = option(checks.flag, default=False)
    """Whether the font's bold face is used."""
    font: str | Sequence[str] | None = option(
        lambda _, font: parse_font_families(font), default=None, theme=lambda theme: theme.font
    )
    """A family or a font file, or several, of which the first that is found is used."""
    outline: float = option(not_negative, default=0, limits=checks.NOT_NEGATIVE)
    """The width of a line round the letters, in canvas pixels, up to about a fifth of `size`."""
    outline_color: Color = option(checks.color, default=(0, 0, 0))
    """That line's colour."""
    rich: bool = option(checks.flag, default=False)
    """Whether `text` is markup: ``*bold*``, ``_italic_``, ``[red]colour[/]`` and ``{heart}``."""
    wrap: float | None = option(checks.optional(positive), default=None, limits=checks.POSITIVE)
    """The width at which lines break, in canvas pixels."""
    width: Length = WIDTH
    """That of its longest line. With one given and no `wrap`, longer text ends in an ellipsis."""
    anchor_x: str = option(checks.choice(ALIGNS), default="center")
    """Which part lies at `x`: ``"left"``, ``"center"`` or ``"right"``. It aligns the lines too."""
    anchor_y: str = option(checks.choice(UP), default="center")
    """Which part lies at `y`: ``"top"``, ``"center"`` or ``"bottom"``."""

    @property
    def height(self) -> float:
        """The height of all the lines, in canvas pixels."""
        return self._natural_size()[1]

    def _set_up(self) -> None:
        own, self._number = vars(self), None
        value, own["value"] = self.value, 0.0
        own.update(self._wording("text", self.text))
        if value is not None:
            own.update(self._wording("value", value))

    def _describe(self) -> str:
        return f"{shown(self.text)} "

    def _assign(self, name: str, value: Any) -> None:
        if name not in ("text", "value", "format"):
            super()._assign(name, value)
            return
        changes = self._wording(name, value)
        words = changes.pop("text", self.text)
        vars(self).update(changes)
        self._store("text", words)

    def _wording(self, name: str, value: Any) -> dict[str, Any]:
        """What an assignment to one of `text`, `value` and `format` makes of all three."""
        number: Number | None = self._number
        format, changes = self.format, {}
        if name == "format":
            format = changes["format"] = _check_format(name, value)
        else:
            number = check_number(name, value) if name == "value" else as_number(value)
        if name == "text" and (number is None or format is None):
            changes["text"] = str(value)
        elif number is not None:
            changes["text"] = formatted(format, number)
        return changes | {"_number": number} | ({} if number is None else {"value": float(number)})

    def _layout(self) -> TextLayout:
        font: Any = self.font
        words, room = text.parsed(self._hud, self.text, self.rich), vars(self)["width"]
        layout = typeset(words, font, self.size, self.bold, self.anchor_x, self.wrap)
        if room is None or self.wrap is not None or layout.width <= room:
            return layout
        parts = words.split("\n") if isinstance(words, str) else [words]
        cut = [squeeze(each, font, self.size, self.bold, room, smallest=1) for each in parts]
        if len(cut) == 1:
            return cut[0]._replace(align=layout.align)
        return typeset(
            "\n".join(e.lines[0] for e in cut), font, self.size, self.bold, self.anchor_x
        )

    def _measure(self) -> tuple[float, float]:
        layout = self._layout()
        return self._given("width", layout.width), layout.height

    def _anchor(self) -> tuple[float, float]:
        return ALIGNS[self.anchor_x], UP[self.anchor_y]

    def _overhang(self) -> float:
        return self.outline

    def _primitives(self) -> list[Primitive]:
        if not self.text:
            return []
        run = TextRun(self._layout(), 0, 0, self.color, down=1 - UP[self.anchor_y])
        if not self.outline:
            return text.shadowed(self._hud, run)
        outline = run._replace(color=self.outline_color, outline=self.outline)
        return [outline, *text.with_icons(self._hud, run)]
