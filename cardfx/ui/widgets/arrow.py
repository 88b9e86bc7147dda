"""`Arrow`: a curved arrow that follows its two ends."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Any, ClassVar

from cardfx.common.points import point_of
from cardfx.common.validation import finite, pair, shown
from cardfx.entities.card import Card
from cardfx.render.ui.arrows import curved_arrow
from cardfx.render.ui.primitives import Primitive
from cardfx.table.zone import Zone
from cardfx.ui import checks
from cardfx.ui.checks import Color
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import Widget

__all__ = ["Arrow"]


def _check_end(name: str, end: Any) -> Any:
    if isinstance(end, Card) and not end.alive:
        raise ValueError(f"an arrow's {name} cannot be a card that has been destroyed")
    follows = None if isinstance(end, tuple) else point_of(end)
    x, y = follows or pair(name, "a card, a zone or a sprite, or (x, y)", end)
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
    return point_of(end.pose if isinstance(end, Card) else end)  # type: ignore[return-value]


class Arrow(Widget):
    """An arrow that follows its ends, until a card at either is destroyed. Made by `arrow`."""

    start: Any = option(_check_end)
    """Its tail: a card, a zone, a widget, a sprite, a point, or anything with `x` and `y`."""
    end: Any = option(_check_end)
    """Its tip, likewise."""
    _: KW_ONLY
    color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)
    """Its fill; by default the theme's accent."""
    arc: float = option(finite, default=60)
    """How far its middle bows upward, in canvas pixels."""

    _follows: ClassVar[bool] = True

    def _set_up(self) -> None:
        self._place.stop_centring()
        self._reach = (0.0, 0.0)
        """From its middle, which it turns and scales about, to its tip."""
        self._follow()

    def __repr__(self) -> str:
        return f"<Arrow from {shown(self.start)} to {shown(self.end)}>"

    def _follow(self) -> None:
        if any(isinstance(end, Card) and not end.alive for end in (self.start, self.end)):
            self.remove()
            return
        (x0, y0), (x1, y1) = _point(self.start), _point(self.end)
        middle, reach = ((x0 + x1) / 2, (y0 + y1) / 2), ((x1 - x0) / 2, (y1 - y0) / 2)
        if (middle, reach) != (self._place.origin, self._reach):
            self._place.origin, self._reach = middle, reach
            self._hud.note_move(self)
            self._restyle()

    def _measure(self) -> tuple[float, float]:
        return 2 * abs(self._reach[0]), 2 * abs(self._reach[1])

    def _primitives(self) -> list[Primitive]:
        dx, dy = self._reach
        return curved_arrow((-dx, -dy), (dx, dy), self.color, self.arc)
