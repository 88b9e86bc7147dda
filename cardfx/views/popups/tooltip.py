"""`Tooltip`: a column of small panels of rich text."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardfx.art.text import text_layout
from cardfx.art.text.rich_text import Span, parse
from cardfx.ui.widgets.rich_label import rich_primitives
from cardfx.views.popups.look import panel

if TYPE_CHECKING:
    from cardfx.art.text.icons import Icons
    from cardfx.art.theme import Theme
    from cardfx.entities.pose import Bounds
    from cardfx.render.ui.primitives import Primitive

_TEXT, _WRAP = 17.0, 232.0
_ACROSS, _DOWN, _GAP = 14.0, 10.0, 6.0  # a panel's padding, and from one to the next
_MOST_PANELS, _LONGEST = 8, 3000


class Tooltip:
    """Lays out one panel for each of `texts`. Bold words are in the theme's accent."""

    def __init__(
        self, texts: Sequence[str], theme: Theme, icons: Icons, tallest: float = 640.0
    ) -> None:
        self._theme, self._icons = theme, icons
        parsed = [
            tuple(_inked(span, theme) for span in parse(text[:_LONGEST], icons=icons))
            for text in texts[:_MOST_PANELS]
        ]
        frames = len(parsed) * (2 * _DOWN + _GAP) - _GAP
        layouts = [
            text_layout.typeset(s, theme.font, _TEXT, align="left", wrap=_WRAP) for s in parsed
        ]
        if (share := max(tallest - frames, 20.0) / sum(each.height for each in layouts)) < 1:
            rooms = [(1.3 * _WRAP, share * each.height) for each in layouts]
            layouts = [
                text_layout.fit(spans, theme.font, _TEXT, room, align="left", smallest=12.0)
                for spans, room in zip(parsed, rooms, strict=True)
            ]
        self._layouts = layouts
        width = max(each.width for each in layouts) + 2 * _ACROSS
        self.size = width, sum(each.height for each in layouts) + frames

    def primitives(self, box: Bounds) -> list[Primitive]:
        theme, top = self._theme, box.top
        shadows: list[Primitive] = []
        rest: list[Primitive] = []
        for layout in self._layouts:
            height = layout.height + 2 * _DOWN
            shadow, face = panel(
                theme, box.left + box.width / 2, top - height / 2, box.width, height, 9
            )
            left = box.left + _ACROSS
            texts, icons = rich_primitives(layout, left, top - _DOWN, theme.text, self._icons)
            shadows.append(shadow)
            rest += [face, *texts, *icons]
            top -= height + _GAP
        return shadows + rest


def _inked(span: Span, theme: Theme) -> Span:
    """Colours that suit a card's pale text box are lightened, to be read on a dark panel."""
    if span.color is None:
        return span._replace(color=(*theme.accent, 255)) if span.bold else span
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in span.color[:3]))
    lighter = colorsys.hls_to_rgb(hue, max(lightness, 0.66), saturation)
    red, green, blue = (round(255 * part) for part in lighter)
    return span._replace(color=(red, green, blue, span.color[3]))
