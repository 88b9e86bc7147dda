"""The titles and buttons of dialogs, as primitives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.art.text import text_layout
from cardfx.art.text.icons import BUILTIN_ICONS
from cardfx.art.text.rich_text import Span
from cardfx.render.ui.primitives import BLACK, CLEAR, WHITE, Color, Primitive, RoundedRect, mix
from cardfx.ui.skin import DISABLED_OPACITY
from cardfx.ui.widgets.rich_label import rich_primitives

if TYPE_CHECKING:
    from cardfx.art.text.text_layout import TextLayout
    from cardfx.art.theme import Theme
    from cardfx.entities.pose import Bounds

_LONGEST = 400  # characters; no more could be shown


def fitted(text: str, font: tuple[str, ...], size: float, room: tuple[float, float]) -> TextLayout:
    """Bold text, as typed, which wraps and shrinks to fit and is at last cut short."""
    spans = (Span(text[:_LONGEST]),)
    return text_layout.fit(spans, font, size, room, bold=True, leading=1.15, smallest=0.62 * size)


def centred(layout: TextLayout, x: float, y: float, color: Color) -> list[Primitive]:
    left, top = x - layout.width / 2, y + layout.height / 2
    return [*rich_primitives(layout, left, top, color, BUILTIN_ICONS)[0]]


def rule(theme: Theme, x: float, y: float, width: float) -> list[Primitive]:
    """A line that fades toward its ends, with a diamond in the middle."""
    parts: list[Primitive] = [RoundedRect(x, y, 7, 7, theme.accent, CLEAR, 1, 0, angle=45)]
    for share in (0.25, 0.5, 0.75, 1.0):
        length = share * (width / 2 - 12)
        for side in (-1, 1):
            middle = x + side * (12 + length / 2)
            parts.append(RoundedRect(middle, y, length, 1.25, (*theme.accent, 56), CLEAR, 0, 0))
    return parts


def button(
    theme: Theme, text: str, box: Bounds, light: float, *, down: bool, enabled: bool = True
) -> list[Primitive]:
    """It fills with the theme's accent as `light` goes from 0 to 1."""
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2 - 1.5 * down
    light, opacity = light * (1.0 if enabled else 0.25), 1.0 if enabled else DISABLED_OPACITY
    fill = mix(mix(theme.rail, theme.felt, 0.24), mix(theme.accent, BLACK, 0.2 * down), light)
    edge = mix((*theme.panel_border[:3], 120), mix(theme.accent, WHITE, 0.5), light)
    shape = RoundedRect(x, y, box.width, box.height, fill, edge, 10, 1.25, opacity, shading=0.12)
    layout = fitted(text, theme.font, 21, (box.width - 28, box.height - 8))
    ink = theme.rail if light > 0.5 else theme.text
    return [
        shape._replace(fill=mix((*BLACK, 80), (*theme.accent, 90), light), halo=12, shading=0),
        shape,
        *centred(layout, x, y, (*ink, 255 * opacity)),
    ]
