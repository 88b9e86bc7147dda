"""`Bar`: shows a fraction, such as health or progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.validation import finite, not_negative
from cardfx.render.ui.primitives import BLACK, WHITE, Color, Primitive, RoundedRect, mix
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.widget import NOT_NEGATIVE, Widget, WidgetImpl

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.ui.hud import Hud

__all__ = ["Bar"]


class Bar(Widget):
    """A track about (x, y) that is filled from the left, made by `CardView.bar`."""

    __cardfx_limits__: ClassVar = {
        "width": NOT_NEGATIVE,
        "height": NOT_NEGATIVE,
    }
    width: float
    """In canvas pixels, at scale 1."""
    height: float
    """In canvas pixels, at scale 1."""
    value: float
    """How full it is, from 0 to 1. Less shows as empty, and more as full."""
    color: tuple[int, ...]
    """The filled part, as RGBA from 0 to 255. Assign any colour that a `Theme` takes."""

    def __init__(self, hud: Hud, **fields: Any) -> None:
        super().__init__(BarImpl(self, hud), fields)

    def __repr__(self) -> str:
        return f"<Bar of {self.value:g} at ({self.x:g}, {self.y:g})>"


class BarImpl(WidgetImpl[Bar]):
    """A bar's look."""

    checks: ClassVar = {
        **WidgetImpl.checks,
        **dict.fromkeys(("width", "height"), not_negative),
        "value": finite,
        "color": checks.color,
    }
    theme_defaults: ClassVar = {"color": lambda theme: theme.accent}

    def box(self) -> tuple[float, float, float, float]:
        return 0, 0, self.widget.width / 2, self.widget.height / 2

    def primitives(self) -> list[Primitive]:
        bar = self.widget
        return [*filled_track(bar.width, bar.height, bar.value, bar.color, self.hud.theme)]


def filled_track(
    width: float, height: float, share: float, color: Color, theme: Theme
) -> list[RoundedRect]:
    """A dark groove about (0, 0), with `share` of it filled."""
    if not min(width, height):
        return []
    edge = (*theme.panel_border[:3], 120)
    track = RoundedRect(0, 0, width, height, (*mix(theme.rail, BLACK, 0.4)[:3], 225), edge, height)
    inset = min(2.0, height / 5, width / 5)
    length = (width - 2 * inset) * min(share, 1.0)
    if length <= 0:
        return [track]
    # A short fill is a dot that shrinks, so that it stays inside the track's round end.
    x, thickness = inset + (length - width) / 2, min(height - 2 * inset, length)
    shine = mix(color, (*WHITE, (*color, 255)[3]), 0.3)
    return [track, RoundedRect(x, 0, length, thickness, color, shine, height, shading=0.2)]
