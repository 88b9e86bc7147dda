"""`Panel`: a rounded box to put other things on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.validation import not_negative
from cardfx.render.ui.primitives import BLACK, Primitive, RoundedRect, mix
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.widget import NOT_NEGATIVE, Widget, WidgetImpl

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

__all__ = ["Panel"]

_SHADOW = 22.0


class Panel(Widget):
    """A rounded box about (x, y), made by `CardView.panel`."""

    __cardfx_limits__: ClassVar = dict.fromkeys(("width", "height", "radius"), NOT_NEGATIVE)
    width: float
    """In canvas pixels, at scale 1."""
    height: float
    """In canvas pixels, at scale 1."""
    color: tuple[int, ...]
    """The fill, as RGBA from 0 to 255. Assign any colour that a `Theme` takes."""
    border_color: tuple[int, ...]
    """The edge's colour."""
    radius: float
    """Of the corners, in canvas pixels."""
    blocking: bool
    """Whether it keeps the mouse from the cards and buttons under it. A pinned one does not."""
    modal: bool
    """Whether, while it shows, only what is drawn over it takes the mouse, keys and controllers."""

    def __init__(self, hud: Hud, **fields: Any) -> None:
        super().__init__(PanelImpl(self, hud), fields)

    def __repr__(self) -> str:
        return f"<Panel {self.width:g}×{self.height:g} at ({self.x:g}, {self.y:g})>"


class PanelImpl(WidgetImpl[Panel]):
    """A panel's look, and the input that it stops."""

    checks: ClassVar = {
        **WidgetImpl.checks,
        **dict.fromkeys(("width", "height", "radius"), not_negative),
        **dict.fromkeys(("color", "border_color"), checks.color),
        **dict.fromkeys(("blocking", "modal"), checks.flag),
    }
    theme_defaults: ClassVar = {
        "color": lambda theme: (*map(round, mix(theme.rail, theme.felt, 0.14)[:3]), 240),
        "border_color": lambda theme: (*theme.panel_border[:3], 190),
    }

    def store(self, name: str, value: Any) -> None:
        super().store(name, value)
        if name in ("blocking", "modal"):
            self.hud.reorder()

    @property
    def takes_input(self) -> bool:
        return self.parent is None and (self.widget.blocking or self.widget.modal)

    def covers(self, x: float, y: float) -> bool:
        panel = self.widget
        return panel.modal or (abs(x) <= panel.width / 2 and abs(y) <= panel.height / 2)

    def box(self) -> tuple[float, float, float, float]:
        return 0, 0, self.widget.width / 2 + _SHADOW / 2, self.widget.height / 2 + _SHADOW / 2

    def primitives(self) -> list[Primitive]:
        panel = self.widget
        size = panel.width, panel.height
        box = RoundedRect(0, 0, *size, panel.color, panel.border_color, panel.radius, 1.25)
        shadow = box._replace(fill=(*BLACK, 0.4 * panel.color[3]), halo=min(_SHADOW, *size))
        return [shadow, box._replace(shading=0.16)] if min(size) else []
