"""The methods by which a `CardView` makes widgets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.ui.widgets.arrow import Arrow
from cardfx.ui.widgets.bar import Bar
from cardfx.ui.widgets.button import Button
from cardfx.ui.widgets.label import Label
from cardfx.ui.widgets.panel import Panel
from cardfx.ui.widgets.slider import Slider

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

_Color = Sequence[int] | str


class WidgetMethods:
    """Part of `CardView`. Every argument of these is also an attribute of the `Widget` made."""

    def __init__(self, hud: Hud) -> None:
        self.__hud = hud

    def label(
        self,
        text: object,
        x: float,
        y: float,
        *,
        size: float = 22,
        color: _Color | None = None,
        bold: bool = False,
        font: str | Sequence[str] | None = None,
        anchor_x: str = "center",
        anchor_y: str = "center",
        wrap: float | None = None,
        outline: float = 0,
        outline_color: _Color = (0, 0, 0),
        format: str | Callable[[float], object] | None = None,
        rich: bool = False,
        angle: float = 0.0,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
        stick: str | None = None,
    ) -> Label:
        """Show text or a number, until its `remove()`. Sizes are in canvas pixels.

        `font` is a family, a font file or a list of them to choose from. `anchor_x` ("left",
        "center", "right") also aligns the lines; `anchor_y` is "top", "center" or "bottom".
        Lines break at newlines, and at the width `wrap`. A number is shown through `format`.
        A `rich` label reads markup, such as ``"Deal *3* {sword}"``.
        """
        style = {"size": size, "color": color, "bold": bold, "font": font, "format": format}
        style |= {"outline": outline, "outline_color": outline_color, "rich": rich}
        lines = {"anchor_x": anchor_x, "anchor_y": anchor_y, "wrap": wrap}
        place = _place(x, y, z, opacity, visible, layer, stick)
        return Label(self.__hud, text, angle=angle, **place, **style, **lines)

    def button(
        self,
        text: str,
        x: float,
        y: float,
        on_click: Callable[[], object] | None,
        *,
        width: float | None = None,
        height: float = 44,
        primary: bool = False,
        color: _Color | None = None,
        key: int | str | None = None,
        enabled: bool = True,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
        stick: str | None = None,
    ) -> Button:
        """Show a button about (x, y) that calls `on_click()`, which may be async.

        With no `width` it fits its text. A `primary` one is filled with the theme's accent.
        `key`, such as ``"h"`` or `arcade.key.SPACE`, clicks it too.
        """
        style = {"width": width, "height": height, "primary": primary, "color": color}
        action = {"on_click": on_click, "key": key, "enabled": enabled}
        place = _place(x, y, z, opacity, visible, layer, stick)
        return Button(self.__hud, text=text, **place, **style, **action)

    def panel(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: _Color | None = None,
        border_color: _Color | None = None,
        radius: float = 14,
        blocking: bool = False,
        modal: bool = False,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
        stick: str | None = None,
    ) -> Panel:
        """Show a rounded box about (x, y), under the widgets that are made after it.

        A `blocking` panel keeps the mouse from the cards and buttons beneath it. While a `modal`
        one shows, only what is drawn over it takes the mouse, the keys and controllers.
        """
        style = {"color": color, "border_color": border_color, "radius": radius}
        place = _place(x, y, z, opacity, visible, layer, stick)
        size = {"width": width, "height": height}
        return Panel(self.__hud, blocking=blocking, modal=modal, **place, **size, **style)

    def bar(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        value: float = 1.0,
        *,
        color: _Color | None = None,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
        stick: str | None = None,
    ) -> Bar:
        """Show a bar about (x, y), filled from the left by `value`, from 0 to 1."""
        place = _place(x, y, z, opacity, visible, layer, stick)
        return Bar(self.__hud, width=width, height=height, value=value, color=color, **place)

    def slider(
        self,
        x: float,
        y: float,
        width: float,
        low: float,
        high: float,
        on_change: Callable[[float], object] | None,
        *,
        value: float | None = None,
        step: float | None = None,
        color: _Color | None = None,
        enabled: bool = True,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
        stick: str | None = None,
    ) -> Slider:
        """Show a slider about (x, y) that calls `on_change(value)` as the player moves it.

        It starts at `value`, or else at `low`. With a `step` it moves by multiples of that.
        """
        style = {"width": width, "color": color}
        action = {"on_change": on_change, "value": value, "step": step, "enabled": enabled}
        place = _place(x, y, z, opacity, visible, layer, stick)
        return Slider(self.__hud, low, high, **place, **style, **action)

    def arrow(
        self,
        start: Any,
        end: Any,
        *,
        color: _Color | None = None,
        arc: float = 60,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0.0,
        layer: str = "hud",
    ) -> Arrow:
        """Show an arrow that follows two cards, zones or points, bowed upward by `arc` pixels.

        It stays until its `remove()`, or until a card at either end is destroyed.
        """
        place = _place(0, 0, z, opacity, visible, layer, None)
        return Arrow(self.__hud, start=start, end=end, color=color, arc=arc, **place)


def _place(*values: object) -> dict[str, Any]:
    return dict(zip(("x", "y", "z", "opacity", "visible", "layer", "stick"), values, strict=True))
