"""`Label`: text, or a number that can be counted up."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.art.text import rich_text
from cardfx.art.text.text_layout import ALIGNS, Text, TextLayout, typeset
from cardfx.art.theme import parse_font_families
from cardfx.common.validation import finite, not_negative, positive, shown
from cardfx.render.ui.primitives import BLACK, Primitive, TextRun
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.rich_label import icon_primitives
from cardfx.ui.widgets.widget import NOT_NEGATIVE, Widget, WidgetImpl

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

__all__ = ["Label"]

Format = str | Callable[[float], object] | None
_DOWN = {"top": 0.0, "center": 0.5, "bottom": 1.0}
_LONGEST_RICH = 4000
_POSITIVE = (0.01, math.inf)


class Label(Widget):
    """Text, made by `CardView.label`. Changing it costs that label alone."""

    __cardfx_limits__: ClassVar = {
        "size": _POSITIVE,
        "wrap": _POSITIVE,
        "outline": NOT_NEGATIVE,
    }
    text: str
    """What it says. Anything assigned is turned into text; a number also becomes its `value`."""
    value: float
    """The number that it shows. Assigning or tweening it rewrites `text`, through `format`."""
    format: Format
    """Such as ``"{:,.0f} points"``, or a function of `value`. None rounds to a whole number."""
    size: float
    """The height of the font, in canvas pixels."""
    color: tuple[int, ...]
    """RGBA from 0 to 255. Assign any colour that a `Theme` takes."""
    outline: float
    """The width of a line round the letters, in canvas pixels, up to about a fifth of `size`."""
    outline_color: tuple[int, ...]
    """That line's colour."""
    rich: bool
    """Whether `text` is markup: ``*bold*``, ``_italic_``, ``[red]colour[/]`` and ``{heart}``."""
    bold: bool
    """Whether the font's bold face is used."""
    font: tuple[str, ...]
    """Families or font files, of which the first that is found is used."""
    wrap: float | None
    """The width at which lines break, in canvas pixels."""
    anchor_x: str
    """Which part lies at `x`: ``"left"``, ``"center"`` or ``"right"``. It aligns the lines too."""
    anchor_y: str
    """Which part lies at `y`: ``"top"``, ``"center"`` or ``"bottom"``."""

    def __init__(self, hud: Hud, text: object, **fields: Any) -> None:
        self._label = LabelImpl(self, hud)
        super().__init__(self._label, {**fields, "text": text})

    @property
    def width(self) -> float:
        """The width of the longest line at scale 1, in canvas pixels."""
        return self._label.layout().width

    @property
    def height(self) -> float:
        """The height of all the lines at scale 1, in canvas pixels."""
        return self._label.layout().height

    def __repr__(self) -> str:
        return f"<Label {shown(self.text)} at ({self.x:g}, {self.y:g})>"


def _formatted(format: Format, value: float) -> str:
    if format is None:
        return str(round(value))
    number = int(value) if value.is_integer() else value
    if not isinstance(format, str):
        return str(format(number))
    try:
        return format.format(number)
    except ValueError:  # "{:d}" in the middle of a tween
        return format.format(round(number))


def _check_format(name: str, format: Any) -> Format:
    if not isinstance(format, str):
        return checks.handler("the value")(name, format)  # type: ignore[no-any-return]
    try:
        _formatted(format, 1.0)
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise ValueError(
            f"{name} {shown(format)} cannot show one number ({error}); try '{{:,.0f}}'"
        ) from None
    return format


def _as_number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | numbers.Real):
        return None
    try:
        return finite("value", float(value))
    except (ValueError, OverflowError):
        return None


class LabelImpl(WidgetImpl[Label]):
    """Keeps a label's text and value in step, and lays the text out."""

    checks: ClassVar = {
        **WidgetImpl.checks,
        "text": checks.text,
        "value": finite,
        "format": _check_format,
        "size": positive,
        "color": checks.color,
        "outline": not_negative,
        "outline_color": checks.color,
        "bold": checks.flag,
        "rich": checks.flag,
        "font": lambda _, value: parse_font_families(value),
        "wrap": checks.optional(positive),
        "anchor_x": checks.choice(ALIGNS),
        "anchor_y": checks.choice(_DOWN),
    }
    theme_defaults: ClassVar = {"color": lambda theme: theme.text, "font": lambda theme: theme.font}

    def __init__(self, widget: Label, hud: Hud) -> None:
        super().__init__(widget, hud)
        self._shows_value = False
        self.store("value", 0.0)

    def assign(self, name: str, value: Any) -> None:
        label = self.widget
        checked: Any = self.checks[name](name, value)
        if name == "value":
            self.store("text", _formatted(label.format, checked))
            self._shows_value = True
        elif name == "format" and self._shows_value:
            self.store("text", _formatted(checked, label.value))
        elif name == "text":
            number = _as_number(value)
            if number is not None:
                checked = checked if label.format is None else _formatted(label.format, number)
                self.store("value", number)
            self._shows_value = number is not None
        self.store(name, checked)

    def layout(self) -> TextLayout:
        label = self.widget
        text: Text = label.text
        if label.rich:
            text = rich_text.parse(label.text[:_LONGEST_RICH], icons=self.hud.icons())
        return typeset(text, label.font, label.size, label.bold, label.anchor_x, label.wrap)

    def box(self) -> tuple[float, float, float, float]:
        label, layout = self.widget, self.layout()
        x = (0.5 - ALIGNS[label.anchor_x]) * layout.width
        y = (_DOWN[label.anchor_y] - 0.5) * layout.height
        return x, y, layout.width / 2 + label.outline, layout.height / 2 + label.outline

    def primitives(self) -> list[Primitive]:
        label = self.widget
        if not label.text:
            return []
        run = TextRun(self.layout(), 0, 0, label.color, down=_DOWN[label.anchor_y])
        if label.outline:
            under = [run._replace(color=label.outline_color, outline=label.outline)]
        elif sum(label.color[:3]) >= 300:
            # Light text gets a shadow, which keeps it legible over a card.
            drop, shadow = max(1.0, label.size / 22), (*BLACK, 0.45 * label.color[3])
            under = [run._replace(y=-drop, color=shadow, one_color=True)]
        else:
            under = []
        return [*under, run, *(icon_primitives(run, self.hud.icons()) if label.rich else ())]
