"""The boxes and the fading that dialogs and tooltips share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardfx.render.ui.primitives import BLACK, Primitive, RoundedRect, mix

if TYPE_CHECKING:
    from cardfx.art.theme import Theme


def approach(level: float, goal: float, dt: float, duration: float) -> float:
    """A level from 0 to 1, `dt` later, if the whole way takes `duration`."""
    step = dt / duration if duration > 0 else 1.0
    return goal if abs(goal - level) <= step + 1e-9 else level + step * (1 if goal > level else -1)


def eased(level: float) -> float:
    return 1 - (1 - level) ** 3


def faded(primitives: Iterable[Primitive], opacity: float, rise: float = 0.0) -> list[Primitive]:
    if opacity == 1 and not rise:
        return list(primitives)
    return [p._replace(y=p.y + rise, opacity=p.opacity * opacity) for p in primitives]


def panel(
    theme: Theme, x: float, y: float, width: float, height: float, radius: float
) -> list[Primitive]:
    """An opaque box about (x, y), with its shadow."""
    fill, edge = mix(theme.rail, theme.felt, 0.1), (*theme.panel_border[:3], 150)
    box = RoundedRect(x, y, width, height, fill, edge, radius, 1.25)
    shadow = box._replace(y=y - radius / 3, fill=(*BLACK, 150), halo=1.8 * radius)
    return [shadow, box._replace(shading=0.22)]
