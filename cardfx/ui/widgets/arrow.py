"""`Arrow`: a curved arrow that follows its two ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.validation import finite, pair, shown
from cardfx.entities.card import Card
from cardfx.render.ui.arrows import curved_arrow
from cardfx.render.ui.primitives import Primitive
from cardfx.table.zone import Zone
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.widget import Widget, WidgetImpl

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

__all__ = ["Arrow"]


class Arrow(Widget):
    """An arrow, made by `CardView.arrow`. It is removed if a card at either end is destroyed."""

    start: Any
    """Its tail: a card, a zone, a point, or anything with `x` and `y`, such as the pointer."""
    end: Any
    """Its tip, likewise."""
    color: tuple[int, ...]
    """RGBA from 0 to 255. Assign any colour that a `Theme` takes."""
    arc: float
    """How far its middle bows upward, in canvas pixels."""

    def __init__(self, hud: Hud, **fields: Any) -> None:
        super().__init__(ArrowImpl(self, hud), fields)

    def __repr__(self) -> str:
        return f"<Arrow from {shown(self.start)} to {shown(self.end)}>"


def _check_end(name: str, end: Any) -> Any:
    if isinstance(end, Card) and not end.alive:
        raise ValueError(f"an arrow's {name} cannot be a card that has been destroyed")
    follows = not isinstance(end, tuple) and hasattr(end, "x") and hasattr(end, "y")
    x, y = (end.x, end.y) if follows else pair(name, "a card, a zone or (x, y)", end)
    point = finite(f"the {name}'s x", x), finite(f"the {name}'s y", y)
    return end if follows else point


def _point(end: Any) -> tuple[float, float]:
    if isinstance(end, tuple):
        return end
    if isinstance(end, Widget):
        return end.canvas_position
    if isinstance(end, Zone):
        box = end.bounds
        return (box.left + box.right) / 2, (box.bottom + box.top) / 2
    place = end.pose if isinstance(end, Card) else end
    return place.x, place.y


class ArrowImpl(WidgetImpl[Arrow]):
    """Watches an arrow's ends. Its (0, 0) is its middle, which it turns and scales about."""

    checks: ClassVar = {
        **WidgetImpl.checks,
        **dict.fromkeys(("start", "end"), _check_end),
        "color": checks.color,
        "arc": finite,
    }
    theme_defaults: ClassVar = {"color": lambda theme: theme.accent}
    follows = True
    _ends = ((0.0, 0.0), (0.0, 0.0))

    def follow(self) -> None:
        ends = self.widget.start, self.widget.end
        if any(isinstance(end, Card) and not end.alive for end in ends):
            self.hud.remove(self)
        elif (points := (_point(ends[0]), _point(ends[1]))) != self._ends:
            self._ends = points
            self.restyle()

    def position(self) -> tuple[float, float]:
        (x0, y0), (x1, y1) = self._ends
        return (x0 + x1) / 2 + self.widget.x, (y0 + y1) / 2 + self.widget.y

    def primitives(self) -> list[Primitive]:
        (x0, y0), (x1, y1) = self._ends
        dx, dy = (x1 - x0) / 2, (y1 - y0) / 2
        return curved_arrow((-dx, -dy), (dx, dy), self.widget.color, self.widget.arc)
