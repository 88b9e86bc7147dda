"""How a theme paints the parts of widgets. Each function gives primitives, bottom first."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardfx.render.ui.primitives import BLACK, CLEAR, WHITE, Color, Primitive, RoundedRect, mix

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.entities.pose import Bounds
    from cardfx.ui.frames import Box

DISABLED_OPACITY = 0.42
PANEL_SHADOW = 22.0


class State(NamedTuple):
    """What the player is doing to a control. The numbers fade between 0 and 1."""

    light: float = 0.0
    """Under the mouse, or with the focus."""
    press: float = 0.0
    focus: float = 0.0
    enabled: bool = True


def panel_color(theme: Theme) -> Color:
    return (*map(round, mix(theme.rail, theme.felt, 0.14)[:3]), 240)


def panel_edge(theme: Theme) -> Color:
    return (*theme.panel_border[:3], 190)


def panel(theme: Theme, box: Box, fill: Color, edge: Color, radius: float) -> list[Primitive]:
    if not min(box[2:]):
        return []
    shape = RoundedRect(*box, fill, edge, radius, 1.25)
    shadow = shape._replace(fill=(*BLACK, 0.4 * fill[3]), halo=min(PANEL_SHADOW, *box[2:]))
    return [shadow, shape._replace(shading=0.16)]


def mat(theme: Theme, box: Box, radius: float) -> list[Primitive]:
    """A panel under zones, through which their empty places show."""
    return [RoundedRect(*box, theme.panel, theme.panel_border, radius, 1.25)]


def button(
    theme: Theme, width: float, height: float, state: State, color: Color | None, primary: bool
) -> tuple[list[Primitive], Color, float]:
    """Its body, the colour of its text, and how far that has sunk."""
    light = state.light
    if state.enabled and color:
        fill, edge = mix(color, (*WHITE, color[3]), 0.2 * light), mix(color, WHITE, 0.4)
        ink: Color = (
            mix(fill, BLACK, 0.9)
            if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 150
            else WHITE
        )
    elif state.enabled and primary:
        fill = mix(mix(theme.accent, BLACK, 0.1), WHITE, 0.25 * light)
        edge, ink = mix(theme.accent, WHITE, 0.4), theme.rail
    else:
        fill = mix(mix(theme.rail, theme.felt, 0.22), theme.accent, 0.16 * light)
        edge = mix((*theme.panel_border[:3], 170), theme.accent, light)
        ink = mix(theme.text, theme.accent, light)
    fill = mix(fill, (*BLACK, fill[3]), 0.2 * state.press)
    opacity = 1.0 if state.enabled else DISABLED_OPACITY
    box = RoundedRect(0, -1.5 * state.press, width, height, fill, edge, 10, 1.25, opacity)
    glow = mix((*BLACK, 90), (*(color or theme.accent)[:3], 90), light)
    body: list[Primitive] = [box._replace(fill=glow, halo=12), box._replace(shading=0.1)]
    return body + focus_ring(theme, box, state), (*ink[:3], 255 * opacity), -box.y


def focus_ring(theme: Theme, box: RoundedRect, state: State) -> list[Primitive]:
    if not state.focus:
        return []
    color, size = theme.focus_glow, (box.width + 8, box.height + 8)
    ring = RoundedRect(box.x, box.y, *size, radius=box.radius + 4, opacity=state.focus)
    return [ring._replace(fill=(*color, 150), halo=12), ring._replace(edge=color, border=2)]


def gauge(
    theme: Theme, width: float, height: float, share: float, color: Color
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


def slider(theme: Theme, width: float, share: float, color: Color, state: State) -> list[Primitive]:
    side, fill = 24 + 3 * state.light, mix(theme.text, color, 0.4 * state.press)
    edge = mix(color, WHITE, 0.2)
    knob = RoundedRect((share - 0.5) * width, 0, side, side, fill, edge, side, 2, shading=0.08)
    glow = knob._replace(fill=mix((*BLACK, 130), (*color[:3], 130), state.light), halo=10)
    boxes = [*gauge(theme, width + 10, 10, (share * width + 5) / (width + 10), color), glow]
    if not state.enabled:
        knob = knob._replace(fill=mix(theme.rail, fill, DISABLED_OPACITY), edge=(*edge[:3], 0))
        boxes = [box._replace(opacity=DISABLED_OPACITY) for box in boxes]
    return [*boxes, knob, *focus_ring(theme, knob, state)]


def scroll_bar(theme: Theme, track: Bounds, thumb: Bounds, lit: bool) -> list[Primitive]:
    def pill(box: Bounds, color: Color, swell: float) -> RoundedRect:
        middle = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        return RoundedRect(*middle, box.width + swell, box.height + swell, color, CLEAR, 99, 0)

    return [
        pill(track, (*WHITE, 34), 0),
        pill(thumb, (*theme.accent, 255 if lit else 200), 3 * lit),
    ]
