"""Buttons, choices and text fields."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from cardfx.art.nine_slice import NineSlice, parts_of
from cardfx.render.ui.primitives import (
    BLACK,
    CLEAR,
    WHITE,
    Color,
    Primitive,
    RoundedRect,
    Triangle,
    mix,
)
from cardfx.ui.skin.parts import (
    DISABLED_OPACITY,
    METAL,
    State,
    alpha_of,
    brightened,
    deepened,
    diamond,
    faint,
    focus_ring,
    glow,
    inset,
    is_pale,
    lightened,
    palette,
    saturated,
    sliced,
)

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

_MOST_PIPS = 9


def ink(theme: Theme, state: State) -> Color:
    """The colour of a control's text."""
    if not state.enabled:
        return faint(theme.muted_text, 0.62)
    return mix(theme.text, lightened(theme.accent, 0.35), state.light)


def button(
    theme: Theme,
    width: float,
    height: float,
    state: State,
    color: Color | None = None,
    primary: bool = False,
    spare: float = 0.0,
) -> tuple[list[Primitive], Color, float]:
    """Its body, the colour of its text, and the height of that text's middle.

    The face stands on a lip, into which it sinks when it is pressed. `spare` is the room on each
    side of the text, for ornament.
    """
    if theme.pictures.button is not None:
        return _picture_button(theme, width, height, state, color, primary)
    fill, edge, line, text = _button_colors(theme, state, color, primary)
    depth, cut = min(round(height / 14), 4), min(round(0.2 * min(width, height)), 12)
    whole = RoundedRect(0, 0, width, height, radius=2, cut=cut)
    sunk = depth * (0.67 * state.press if state.enabled else 1.0)
    y = depth / 2 - sunk
    face = RoundedRect(0, y, width, height - depth, fill, edge, 2, 1.75, cut=cut)
    face = face._replace(
        shading=(0.34 - 0.13 * is_pale(fill)) * (1 - 1.4 * state.press), shine=METAL
    )
    parts: list[Primitive] = []
    if state.enabled:
        light = faint(theme.accent, 0.55)
        below = whole._replace(y=-sunk / 2, height=height - sunk)
        lip = min(2 * cut + depth, height)
        parts.append(glow(below, mix((*BLACK, 120), light, state.light), 9 + 4 * state.light))
        parts.append(
            RoundedRect(
                0, (lip - height) / 2, width, lip, deepened(edge, 0.55), CLEAR, 2, 0, cut=cut
            )
        )
    parts.append(face)
    if state.enabled and is_pale(fill) and face.height > 2 * cut + 6:
        # Polished metal mirrors the light in its upper half.
        gleam = inset(face, 2, CLEAR, 0)
        gleam = gleam._replace(y=y + gleam.height / 4, height=gleam.height / 2, shading=0.0)
        parts.append(gleam._replace(fill=(*WHITE, 46 * (1 - state.press))))
    if min(width, height) >= 36:
        parts.append(inset(face, 4.5, line))
        if spare >= 20 and state.enabled:
            ends = width / 2 - 5
            parts += [diamond(side * ends, y, 7, (*line[:3], alpha_of(fill))) for side in (-1, 1)]
    return parts + focus_ring(theme, whole, state), text, y


def _button_colors(
    theme: Theme, state: State, color: Color | None, primary: bool
) -> tuple[Color, Color, Color, Color]:
    """The fill, the edge, the inner line and the text."""
    colors, light = palette(theme), state.light
    if not state.enabled:
        fill = faint(mix(theme.rail, theme.felt, 0.3), 0.8)
        return fill, colors.tarnish, faint(colors.tarnish, 0.4), ink(theme, state)
    edge = mix(colors.gilt, theme.accent, light)
    if color is not None:
        fill = brightened(color, 0.36 * light)
    elif primary:
        fill = saturated(deepened(theme.accent, 0.09 * (1 - light)), 1.38 - 0.13 * light)
    else:
        fill = mix(colors.enamel, theme.felt, 0.5 * light)
    fill = deepened(fill, 0.12 * state.press) if state.press else fill
    if is_pale(color or fill):
        dark = deepened(fill[:3], 0.88)
        return fill, lightened(edge, 0.25), faint(deepened(fill, 0.55), 0.6), dark
    text = ink(theme, state) if color is None else WHITE
    return fill, edge, faint(theme.accent, 0.3 + 0.3 * light), text


def _picture_button(
    theme: Theme, width: float, height: float, state: State, color: Color | None, primary: bool
) -> tuple[list[Primitive], Color, float]:
    pictures, y = theme.pictures, -1.5 * state.press
    own = pictures.primary_button if primary else None
    usual = own or pictures.button
    assert usual is not None
    hover, pressed = (None, None) if own else (pictures.button_hover, pictures.button_pressed)
    gain = 1 + 0.18 * state.light * (hover is None) - 0.3 * state.press * (pressed is None)
    base, box = color or WHITE, (0, y, width, height)
    tint = (*(part * gain for part in base[:3]), alpha_of(base))
    parts: list[Primitive] = [sliced(usual, box, tint, 1 if state.enabled else DISABLED_OPACITY)]
    for picture, share in (hover, state.light), (pressed, state.press):
        if picture is not None and share:
            parts.append(sliced(picture, box, tint, share))
    text = ink(theme, state)
    if state.enabled and is_pale(
        [a * b / 255 for a, b in zip(_middle_color(usual), base, strict=False)]
    ):
        text = theme.rail
    return parts + focus_ring(theme, RoundedRect(*box, radius=6), state), text, y


@lru_cache(maxsize=16)
def _middle_color(nine: NineSlice) -> Color:
    """What a button's text lies on."""
    return parts_of(nine)[0].render((3, 3)).getpixel((1, 1))[:3]  # type: ignore[index]


def stepper(
    theme: Theme, width: float, height: float, index: int, count: int, way: int, state: State
) -> tuple[list[Primitive], Color, float]:
    """A choice, as `button` gives a button: an arrow at each end, and a pip for each option.

    `way` is the arrow that is pressed, or was last: -1 or 1.
    """
    parts, text, y = button(theme, width, height, state._replace(press=0.0))
    gilt = theme.accent if state.enabled else palette(theme).tarnish
    gilt, side = (
        text if is_pale(gilt) and not is_pale(text) and state.enabled else gilt,
        0.3 * height,
    )
    for each in (-1, 1):
        press = state.press * (each == way)
        tip = each * (width / 2 - 0.3 * height + 2.5 * press)
        fill = lightened(gilt, 0.25 * state.light + 0.6 * press)
        parts.append(Triangle(tip, y, side, 0.75 * side, fill, CLEAR, 0, 90 * each))
    if 1 < count <= _MOST_PIPS and height >= 36 and 11 * count < width - 2 * height:
        low = y - (height - 2 * y) / 2 + 5
        places = [11 * (each - (count - 1) / 2) for each in range(count)]
        dim = mix(palette(theme).enamel, gilt, 0.5)
        parts += [diamond(x, low, 6, dim) for x in places]
        parts.append(diamond(places[index], low, 9, gilt))
        y += 1
    return parts, text, y


def field(theme: Theme, width: float, height: float, state: State) -> list[Primitive]:
    """A groove, lit from below as what is sunk in is."""
    colors, cut = palette(theme), min(round(0.16 * min(width, height)), 10)
    edge: Color = mix(mix(colors.bronze, colors.gilt, 0.5), theme.accent, 0.8 * state.light)
    fill: Color = mix(colors.groove, theme.felt, 0.1 + 0.05 * state.light)
    if not state.enabled:
        fill, edge = faint(fill, 0.7), colors.tarnish
    shape = RoundedRect(
        0, 0, width, height, fill, edge, 2, 1.5, shading=-0.45, shine=-METAL, cut=cut
    )
    return [shape, *focus_ring(theme, shape, state)]


def selection(theme: Theme, left: float, right: float, height: float) -> list[Primitive]:
    color = faint(theme.focus_glow, 0.4)
    return [RoundedRect((left + right) / 2, 0, right - left, height, color, CLEAR, 2, 0)]


def caret(theme: Theme, x: float, height: float) -> list[Primitive]:
    return [RoundedRect(round(x), 0, 2, height, theme.accent, CLEAR, 1, 0)]
