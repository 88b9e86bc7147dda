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

STUD_ROOM = 20.0
_MOST_PIPS = 9


def ink(theme: Theme, state: State) -> Color:
    """The colour of a control's text."""
    if not state.enabled:
        return faint(theme.muted_text, 0.62)
    return mix(theme.text, lightened(theme.accent, 0.35), state.light)


@lru_cache(maxsize=64)
def button(
    theme: Theme,
    width: float,
    height: float,
    state: State,
    color: Color | None = None,
    primary: bool = False,
    has_room: bool = False,
) -> tuple[list[Primitive], Color, float]:
    """Its body, the colour of its text, and the height of that text's middle.

    The face stands on a lip, into which it sinks when it is pressed. `has_room` says that the text
    leaves `STUD_ROOM` on each side, for ornament. Like buttons share the list: do not change it.
    """
    if theme.pictures.button is not None:
        return _picture_button(theme, width, height, state, color, primary)
    fill, edge, text = _button_colors(theme, state, color, primary)
    depth, cut = min(round(height / 14), 4), min(round(0.2 * min(width, height)), 12)
    sunk = depth * (0.67 * state.press if state.enabled else 1.0)
    y, is_metal = depth / 2 - sunk, is_pale(fill) and not is_pale(text)
    whole = RoundedRect(0, 0, width, height, radius=2, cut=cut)
    shading = (0.21 if is_metal else 0.34) * (1 - 1.4 * state.press)
    inlay = (-5 if is_metal else 5) * (min(width, height) >= 36)
    face = RoundedRect(0, y, width, height - depth, fill, edge, 2, 1.75, cut=cut)
    parts: list[Primitive] = [face._replace(shading=shading, shine=METAL, inlay=inlay)]
    if state.enabled:
        shadow = mix((*BLACK, 120), faint(theme.accent, 0.55), state.light)
        # Behind a translucent face there is no lip, which would show through.
        lip = deepened(edge, 0.55) if alpha_of(fill) >= 254 else CLEAR
        below = whole._replace(y=-sunk / 2, height=height - sunk, core=lip)
        parts.insert(0, glow(below, shadow, 8 + 5 * state.light))
        if is_metal and face.height > 2 * cut + 6:
            # Polished metal mirrors the light in its upper half.
            gleam = inset(face, 2, CLEAR, 0)._replace(fill=(*WHITE, 46 * (1 - state.press)))
            parts.append(gleam._replace(y=y + gleam.height / 4, height=gleam.height / 2))
        if inlay and has_room:
            stud = deepened(fill, 0.55) if is_metal else theme.accent
            parts += [diamond(side * (width / 2 - 5), y, 7, stud) for side in (-1, 1)]
    return parts + focus_ring(theme, whole, state), text, y


def _button_colors(
    theme: Theme, state: State, color: Color | None, primary: bool
) -> tuple[Color, Color, Color]:
    """The fill, the edge and the text."""
    colors, light = palette(theme), state.light
    if not state.enabled:
        return faint(mix(theme.rail, theme.felt, 0.3), 0.8), colors.tarnish, ink(theme, state)
    edge = mix(colors.gilt, theme.accent, light)
    if color is not None:
        fill = brightened(color, 0.36 * light)
    elif primary:
        fill = saturated(deepened(theme.accent, 0.09 * (1 - light)), 1.38 - 0.13 * light)
    else:
        fill = mix(colors.enamel, theme.felt, 0.5 * light)
    fill = deepened(fill, 0.12 * state.press) if state.press else fill
    if is_pale(color or (theme.accent if primary else colors.enamel)):
        return fill, lightened(edge, 0.25), deepened(fill[:3], 0.88)
    return fill, edge, WHITE if color or primary else ink(theme, state)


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
    (*parts,), text, y = button(theme, width, height, state._replace(press=0.0))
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
        0,
        0,
        width,
        height,
        fill,
        edge,
        2,
        1.5,
        shading=-0.08 if is_pale(fill) else -0.45,
        shine=-METAL,
        cut=cut,
    )
    return [shape, *focus_ring(theme, shape, state)]


def selection(theme: Theme, left: float, right: float, height: float) -> list[Primitive]:
    color = faint(theme.focus_glow, 0.4)
    return [RoundedRect((left + right) / 2, 0, right - left, height, color, CLEAR, 2, 0)]


def caret(theme: Theme, x: float, height: float) -> list[Primitive]:
    return [RoundedRect(round(x), 0, 2, height, theme.accent, CLEAR, 1, 0)]
