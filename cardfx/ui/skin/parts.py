"""The colours and the small shapes that the rest of the skin is made of."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.nine_slice import NineSlice, parts_of
from cardfx.render.ui.primitives import BLACK, CLEAR, WHITE, Color, Icon, RoundedRect, mix

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.render.ui.primitives import Primitive
    from cardfx.ui.frames import Box

DISABLED_OPACITY = 0.42
METAL = 0.3
"""The shading of a gilt edge: bright at the top, and bronze at the bottom."""


class State(NamedTuple):
    """What the player is doing to a control. The numbers fade between 0 and 1."""

    light: float = 0.0
    """Under the mouse, or with the focus."""
    press: float = 0.0
    focus: float = 0.0
    enabled: bool = True


class Palette(NamedTuple):
    """What a theme's few colours make."""

    gilt: Color
    """Edges and lines, before their shading."""
    bronze: Color
    """Gilt in shadow."""
    enamel: Color
    """What stands out, as a button does."""
    groove: Color
    """What is sunk in, as a track or a field is."""
    tarnish: Color
    """The edge of what is disabled."""


@lru_cache(maxsize=8)
def palette(theme: Theme) -> Palette:
    gilt = deepened(saturated(theme.accent, 1.1), 0.17)
    return Palette(
        gilt,
        deepened(theme.accent, 0.6),
        mix(theme.rail, theme.felt, 0.42),
        mix(theme.rail, BLACK, 0.3),
        mix(mix(theme.rail, theme.felt, 0.4), theme.muted_text, 0.22),
    )


def deepened(color: Color, share: float) -> Color:
    """Darker and richer, as metal or enamel is in shadow. Mixing in black would make it muddy."""
    return mix(saturated(color, 1 + 1.5 * share), (*BLACK, alpha_of(color)), share)


def lightened(color: Color, share: float) -> Color:
    return mix(color, (*WHITE, alpha_of(color)), share)


def brightened(color: Color, share: float) -> Color:
    """As under a stronger light: it keeps its hue, and pales only once it can go no brighter."""
    top = max(*color[:3], 1)
    goal = top + share * (60 + 0.5 * top)
    gain = min(goal, 255) / top
    return lightened(
        (*(part * gain for part in color[:3]), alpha_of(color)),
        max(goal - 255, 0) / 255 + share / 12,
    )


def saturated(color: Color, power: float) -> Color:
    top = max(*color[:3], 1)
    return (*(top * (part / top) ** power for part in color[:3]), alpha_of(color))


def faint(color: Color, share: float) -> Color:
    return (*color[:3], alpha_of(color) * share)


def alpha_of(color: Color) -> float:
    return (*color, 255)[3]


def is_pale(color: Color) -> bool:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 150


def diamond(x: float, y: float, side: float, color: Color, opacity: float = 1.0) -> RoundedRect:
    """A square on its point, `side` across."""
    return RoundedRect(x, y, side, side, color, CLEAR, 0, 0, opacity, shading=0.2, cut=side / 2)


def inset(shape: RoundedRect, by: float, edge: Color, border: float = 1.0) -> RoundedRect:
    """A line that keeps its distance inside a shape; or outside, if `by` is negative."""
    size = max(shape.width - 2 * by, 0), max(shape.height - 2 * by, 0)
    radius, cut = max(shape.radius - by, 0), shape.cut and max(shape.cut - 0.586 * by, 0)
    return RoundedRect(shape.x, shape.y, *size, CLEAR, edge, radius, border, shape.opacity, cut=cut)


def glow(shape: RoundedRect, color: Color, width: float) -> RoundedRect:
    return shape._replace(fill=color, halo=width)


def focus_ring(theme: Theme, shape: RoundedRect, state: State) -> list[Primitive]:
    if not state.focus:
        return []
    ring = inset(shape, -4, theme.focus_glow, 2)._replace(opacity=state.focus)
    return [glow(ring, (*theme.focus_glow, 140), 10), ring]


def sliced(nine: NineSlice, box: Box, tint: Color = WHITE, opacity: float = 1.0) -> Icon:
    picture, border = parts_of(nine)
    return Icon(picture, picture.render, *box, tint, opacity, picture.size, border, nine.scale)
