"""What has a track: bars, sliders, switches and scroll bars."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from cardfx.render.ui.primitives import BLACK, CLEAR, WHITE, Color, Primitive, RoundedRect, mix
from cardfx.ui.skin.parts import (
    METAL,
    State,
    brightened,
    deepened,
    diamond,
    faint,
    focus_ring,
    glow,
    lightened,
    palette,
    saturated,
    sliced,
)

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.entities.pose import Bounds
    from cardfx.ui.frames import Box

_TRAIL = (255, 244, 206)
_TRACK, _KNOB = 12.0, 30.0


def gauge(
    theme: Theme,
    width: float,
    height: float,
    share: float,
    color: Color,
    trail: tuple[float, float] = (0.0, 0.0),
    enabled: bool = True,
) -> list[Primitive]:
    """A groove about (0, 0) with `share` of it filled. `trail` is a share and its opacity."""
    if not min(width, height):
        return []
    parts: list[Primitive] = [_groove(theme, (0, 0, width, height), enabled)]
    if trail[1] and trail[0] > share:
        parts += _filling(theme, width, height, trail[0], faint(_TRAIL, trail[1]), 0.1)
    return parts + _filling(theme, width, height, share, color, 0.3)


@lru_cache(maxsize=64)  # the same object each time, so that it is encoded once as the bar fills
def _groove(theme: Theme, box: Box, enabled: bool) -> Primitive:
    if (picture := theme.pictures.bar) is not None:
        return sliced(picture, box, opacity=1.0 if enabled else 0.5)
    colors, short = palette(theme), min(box[2:])
    edge = mix(colors.bronze, colors.gilt, 0.8) if enabled else colors.tarnish
    border = min(1.5, short / 8)
    return RoundedRect(
        *box, faint(colors.groove, 0.92), edge, 1, border, shine=METAL, cut=_point(short)
    )


def _point(thickness: float) -> float:
    """A thin track has pointed ends, and a thick one cut corners."""
    return min(thickness / 2, 7.0 + thickness / 8)


def _filling(
    theme: Theme, width: float, height: float, share: float, color: Color, shading: float
) -> list[Primitive]:
    picture = theme.pictures.bar_fill
    margin = 0.0 if picture else min(3.0, height / 5, width / 5)
    if (length := (width - 2 * margin) * min(share, 1.0)) <= 0:
        return []
    x, thickness = margin + (length - width) / 2, height - 2 * margin
    if picture is not None:
        return [sliced(picture, (x, 0, length, height), color)]
    # A short fill is a diamond that shrinks, so that it stays inside the track's pointed end.
    cut = max(_point(min(width, height)) - 0.586 * margin, 0.0)
    thickness -= 2 * max(cut - length / 2, 0.0)
    edge = lightened(color, shading)
    return [
        RoundedRect(
            x, 0, length, thickness, color, edge, 0, 1, shading=shading, shine=shading, cut=cut
        )
    ]


def slider(theme: Theme, width: float, share: float, color: Color, state: State) -> list[Primitive]:
    """`width` is how far the knob travels."""
    color = color if state.enabled else palette(theme).tarnish
    length = width + _TRACK
    filled = (share * width + _TRACK / 2) / length
    track = gauge(theme, length, _TRACK, filled, color, enabled=state.enabled)
    knob = _gem(
        theme, (share - 0.5) * width, 0, _KNOB + 3 * state.light - 4 * state.press, color, state
    )
    return [*track, *knob, *focus_ring(theme, knob[1], state)]


def switch(theme: Theme, box: Box, on: float, color: Color, state: State) -> list[Primitive]:
    """A track that lights up as its knob slides to the right."""
    (x, y, width, height), colors = box, palette(theme)
    color = color if state.enabled else colors.tarnish
    edge = mix(mix(colors.bronze, colors.gilt, 0.6), theme.accent, max(0.6 * on, state.light))
    fill = mix(
        faint(colors.groove, 0.92),
        deepened(saturated(color, 1.2), 0.12),
        on * (1 if state.enabled else 0.6),
    )
    thickness = 2 * round(0.4 * height)
    track = RoundedRect(
        x, y, width, thickness, fill, edge if state.enabled else colors.tarnish, 1, 1.5
    )
    track = track._replace(shading=-0.2, shine=METAL, cut=thickness / 2)
    side = 1.14 * height + 2 * state.light - 3 * state.press
    stone = mix(colors.groove, brightened(theme.felt, 0.7), on) if state.enabled else colors.groove
    knob = _gem(theme, x + (on - 0.5) * (width - 1.05 * height), y, side, stone, state)
    return [
        track,
        *knob,
        *focus_ring(
            theme, track._replace(width=width + 4, height=height + 4, cut=height / 2), state
        ),
    ]


def _gem(
    theme: Theme, x: float, y: float, side: float, color: Color, state: State
) -> list[RoundedRect]:
    """A shadow, a gilt setting, and a stone in it."""
    colors = palette(theme)
    metal: Color = mix(deepened(theme.accent, 0.1), lightened(theme.accent, 0.3), state.light)
    metal = metal if state.enabled else colors.tarnish
    setting = diamond(x, y, side, metal)._replace(
        edge=deepened(metal, 0.6), border=1, radius=2, shading=METAL
    )
    shadow = mix((*BLACK, 150 * state.enabled), faint(theme.accent, 0.6), state.light)
    stone = diamond(x, y, 0.54 * side, deepened(color, 0.12))
    stone = stone._replace(edge=deepened(metal, 0.7), border=1, shading=0.5)
    glint = diamond(x - 0.05 * side, y + 0.06 * side, 0.15 * side, WHITE, 0.7 * state.enabled)
    return [glow(setting, shadow, 8), setting, stone, glint]


def scroll_bar(theme: Theme, track: Bounds, thumb: Bounds, lit: bool) -> list[Primitive]:
    def rod(box: Bounds, color: Color, swell: float) -> RoundedRect:
        middle, size = (
            ((box.left + box.right) / 2, (box.bottom + box.top) / 2),
            (box.width + swell, box.height + swell),
        )
        return RoundedRect(*middle, *size, color, CLEAR, 0, 0, cut=min(size) / 2)

    gilt = theme.accent if lit else palette(theme).gilt
    return [rod(track, faint(gilt, 0.28), -4), rod(thumb, gilt, 2 * lit)]
