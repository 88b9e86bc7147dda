"""What other things lie on: panels, plaques and the banner's ribbon."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.render.ui.primitives import BLACK, CLEAR, WHITE, Color, Primitive, RoundedRect, mix
from cardfx.ui.skin.parts import (
    METAL,
    alpha_of,
    deepened,
    diamond,
    faint,
    glow,
    inset,
    is_pale,
    palette,
    sliced,
)

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.ui.frames import Box

PANEL_SHADOW = 22.0
_FRAMED, _ORNATE = 64.0, 150.0  # the shorter side from which a panel has an inner line; diamonds
_INSET = 6.0


def panel_color(theme: Theme) -> Color:
    return (*map(round, mix(theme.rail, theme.felt, 0.16)[:3]), 246)


def panel_edge(theme: Theme) -> Color:
    return tuple(map(round, palette(theme).gilt))


def panel(theme: Theme, box: Box, fill: Color, edge: Color, radius: float) -> list[Primitive]:
    """Rounded like a card, and with the same cut-cornered line inside, if there is room."""
    x, y, width, height = box
    if not (short := min(width, height)):
        return []
    if (picture := theme.pictures.panel) is not None:
        return [sliced(picture, box, WHITE if fill == panel_color(theme) else fill)]
    shading = 0.3 if fill == panel_color(theme) else 0.16
    is_gilt = edge == panel_edge(theme)
    shape = RoundedRect(*box, fill, edge, radius, 1.5 if is_gilt else 1.25)
    parts: list[Primitive] = [
        glow(shape, (*BLACK, 0.45 * fill[3]), min(PANEL_SHADOW, short)),
        shape._replace(shading=0.06 if is_pale(fill) else shading, shine=METAL * is_gilt),
    ]
    if is_gilt and short >= _FRAMED and radius <= 24:
        cut = max(0.8 * radius, 6.0) + 3 * (short >= _ORNATE)
        line = inset(shape, _INSET, faint(edge, 0.42))._replace(radius=0, cut=cut)
        parts.append(line)
        if short >= _ORNATE:
            across, up = line.width / 2 - cut / 2, line.height / 2 - cut / 2
            corners = [(x + i * across, y + j * up) for i in (-1, 1) for j in (-1, 1)]
            parts += [diamond(*corner, 8, theme.accent) for corner in corners]
    return parts


def plaque(
    theme: Theme, box: Box, light: float = 0.0, fill: Color | None = None
) -> list[Primitive]:
    """A small plate with cut corners and a gilt edge, which glows as `light` goes to 1."""
    colors, cut = palette(theme), min(0.22 * min(box[2:]), 10.0)
    edge = mix(mix(colors.bronze, colors.gilt, 0.55), theme.accent, light)
    shape = RoundedRect(*box, fill or panel_color(theme), edge, 2, 1.5, cut=cut)
    shadow = mix((*BLACK, 110), (*theme.accent, 130), light)
    return [glow(shape, shadow, 10 + 6 * light), shape._replace(shading=0.3, shine=METAL)]


def mat(theme: Theme, box: Box, radius: float) -> list[Primitive]:
    """A panel under zones, through which their empty places show."""
    return [RoundedRect(*box, theme.panel, theme.panel_border, radius, 1.25)]


def ribbon(
    theme: Theme, left: float, right: float, height: float, color: Color, opacity: float
) -> list[Primitive]:
    """A dark band about y = 0 with pointed ends, between two lines of `color`."""
    if right <= left:
        return []
    # Its points lie past `left` and `right`, so that they leave the canvas when it spans that.
    reach = min(height, 2 * (right - left))
    box = (left + right) / 2, 0, right - left + reach, height
    fill, edge = panel_color(theme), deepened(color, 0.15)
    shape = RoundedRect(*box, fill, edge, 0, 2.5, opacity, shading=0.3, shine=0.2, cut=height / 2)
    shadow = glow(shape, (*BLACK, 0.5 * alpha_of(fill)), 26)
    return [shadow, shape, inset(shape, 8, faint(color, 0.4))]


def flourishes(
    x: float, width: float, reach: float, color: Color, opacity: float
) -> list[Primitive]:
    """Diamonds and a fading line on each side of some text, if they fit within `reach` of it."""
    start, parts = width / 2 + 34, list[Primitive]()
    if (length := min(reach - start - 60, 220.0)) < 30:
        return parts
    for side in (-1, 1):
        for share in (0.25, 0.5, 0.75, 1.0):
            middle = x + side * (start + 30 + share * length / 2)
            line = RoundedRect(
                middle, 0, share * length, 1.5, faint(color, 0.3), CLEAR, 0, 0, opacity
            )
            parts.append(line)
        parts.append(diamond(x + side * start, 0, 18, color, opacity))
        parts.append(diamond(x + side * (start + 19), 0, 9, color, opacity))
    return parts
