"""`Button`: calls a function when it is clicked."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.art.text.text_layout import squeeze, typeset
from cardfx.common.validation import not_negative, shown
from cardfx.render.ui.primitives import BLACK, WHITE, Color, Primitive, RoundedRect, TextRun, mix
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.control import DISABLED_OPACITY, ControlImpl
from cardfx.ui.widgets.widget import NOT_NEGATIVE, Widget

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

__all__ = ["Button"]


class Button(Widget):
    """A button about (x, y), made by `CardView.button`."""

    __cardfx_limits__: ClassVar = dict.fromkeys(("width", "height"), NOT_NEGATIVE)
    width: float
    """In canvas pixels, at scale 1."""
    height: float
    """In canvas pixels, at scale 1."""
    text: str
    """What it says. Text that is too long for its `width` is squeezed."""
    on_click: Callable[[], object] | None
    """Called with no arguments. An async function is started as a script."""
    enabled: bool
    """A disabled button is dimmed, and takes no notice of clicks."""
    primary: bool
    """Whether it is filled with the theme's accent."""
    color: tuple[int, ...] | None
    """A fill of its own, in place of the theme's."""
    key: int | None
    """The key that clicks it. Assign one of `arcade.key`, or a name such as ``"space"``."""

    def __init__(self, hud: Hud, **fields: Any) -> None:
        if fields["width"] is None:
            height = not_negative("height", fields["height"])
            text = typeset(str(fields["text"]), hud.theme.font, _text_size(height), True)
            fields["width"] = max(text.width + height, 2.5 * height)
        super().__init__(ButtonImpl(self, hud), fields)

    def __repr__(self) -> str:
        return f"<Button {shown(self.text)} at ({self.x:g}, {self.y:g})>"


def _text_size(height: float) -> float:
    return max(6.0, round(0.42 * height))


class ButtonImpl(ControlImpl[Button]):
    """A button's look, and its click."""

    checks: ClassVar = {
        **ControlImpl.checks,
        **dict.fromkeys(("width", "height"), not_negative),
        "text": checks.text,
        "on_click": checks.handler(),
        "primary": checks.flag,
        "color": checks.optional(checks.color),
        "key": checks.optional(checks.key),
    }

    @property
    def enabled(self) -> bool:
        return self.widget.enabled

    def covers(self, x: float, y: float) -> bool:
        return abs(x) <= self.widget.width / 2 and abs(y) <= self.widget.height / 2

    def click(self) -> None:
        self.hud.call(self.widget.on_click)

    def primitives(self) -> list[Primitive]:
        button, theme = self.widget, self.hud.theme
        light, down = self.light * button.enabled, self.is_down and button.enabled
        fill, edge, ink = self._colors(light)
        fill = mix(fill, (*BLACK, (*fill, 255)[3]), 0.2 * down)
        opacity = 1.0 if button.enabled else DISABLED_OPACITY
        box = RoundedRect(
            0, -1.5 * down, button.width, button.height, fill, edge, 10, 1.25, opacity
        )
        glow = mix((*BLACK, 90), (*(button.color or theme.accent)[:3], 90), light)
        text = squeeze(button.text, theme.font, _text_size(button.height), True, button.width - 16)
        return [
            box._replace(fill=glow, halo=12),
            box._replace(shading=0.1),
            *self.focus_ring(box),
            TextRun(text, -text.width / 2, box.y, ink, opacity),
        ]

    def _colors(self, light: float) -> tuple[Color, Color, Color]:
        """The fill, the edge and the text."""
        button, theme = self.widget, self.hud.theme
        if button.enabled and button.color:
            red, green, blue, alpha = button.color
            fill = mix(button.color, (*WHITE, alpha), 0.2 * light)
            is_pale = 0.3 * red + 0.59 * green + 0.11 * blue > 150
            return fill, mix(button.color, WHITE, 0.4), mix(fill, BLACK, 0.9) if is_pale else WHITE
        if button.enabled and button.primary:
            fill = mix(mix(theme.accent, BLACK, 0.1), WHITE, 0.25 * light)
            return fill, mix(theme.accent, WHITE, 0.4), theme.rail
        fill = mix(mix(theme.rail, theme.felt, 0.22), theme.accent, 0.16 * light)
        edge = mix((*theme.panel_border[:3], 170), theme.accent, light)
        return fill, edge, mix(theme.text, theme.accent, light)
