"""A tooltip: a column of small panels of rich text, in the window's own layer."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING

from cardfx.art.text.rich_text import Span, parse
from cardfx.art.text.text_layout import TextLayout, fit, typeset
from cardfx.ui import checks
from cardfx.ui.containers.container import Container
from cardfx.ui.options import option
from cardfx.ui.widgets.label import Label

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.ui.hud import Hud

POPUP_Z = 1e6
"""Dialogs lie under this in the ``"window"`` layer."""

_WRAP = 232.0
_PADDING, _GAP = (15.0, 11.0), 6.0
_MOST_PANELS, _LONGEST = 8, 3000


class _TipText(Label):
    """Rich text whose bold words are in the theme's accent. It shrinks to fit `tallest`."""

    _: KW_ONLY
    tallest: float | None = option(checks.optional(lambda _, height: height), default=None)

    def _layout(self) -> TextLayout:
        theme, text = self._hud.theme, self.text[:_LONGEST]
        spans = tuple(_inked(span, theme) for span in parse(text, icons=self._hud.icons()))
        if self.tallest is None:
            return typeset(spans, theme.font, self.size, align="left", wrap=_WRAP)
        room = 1.3 * _WRAP, self.tallest
        return fit(spans, theme.font, self.size, room, align="left", smallest=12.0)


def make_tooltip(hud: Hud, texts: Sequence[str], tallest: float) -> Container:
    """One panel for each of `texts`, placed by its bottom left corner."""
    labels = [_TipText(hud, text, size=17, anchor_x="left") for text in texts[:_MOST_PANELS]]
    frames = len(labels) * (2 * _PADDING[1] + _GAP) - _GAP
    if (share := max(tallest - frames, 20.0) / sum(label.height for label in labels)) < 1:
        for label in labels:
            label.tallest = share * label.height
    panels = [
        Container(
            hud,
            "column",
            [label],
            panel=True,
            blocking=False,
            padding=_PADDING,
            radius=9,
            align="left",
        )
        for label in labels
    ]
    return Container(
        hud,
        "column",
        panels,
        gap=_GAP,
        align="stretch",
        anchor_x="left",
        anchor_y="bottom",
        x=0,
        y=0,
        z=POPUP_Z,
        layer="window",
    )


def _inked(span: Span, theme: Theme) -> Span:
    """Colours that suit a card's pale text box are lightened, to be read on a dark panel."""
    if span.color is None:
        return span._replace(color=(*theme.accent, 255)) if span.bold else span
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in span.color[:3]))
    lighter = colorsys.hls_to_rgb(hue, max(lightness, 0.66), saturation)
    red, green, blue = (round(255 * part) for part in lighter)
    return span._replace(color=(red, green, blue, span.color[3]))
