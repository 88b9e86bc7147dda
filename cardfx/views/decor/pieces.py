"""The small widgets that a table's decor is made of."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY
from typing import Any

from cardfx.art.text.text_layout import ALIGNS, TextLayout, squeeze
from cardfx.render.ui.primitives import CLEAR, Color, Primitive, RoundedRect
from cardfx.ui import checks, text
from cardfx.ui.options import option
from cardfx.ui.widgets.label import Label

# Decor lies under or over all that rests in its layer. Text follows boxes, for fewer draw calls.
MAT_Z, MAT_TEXT_Z, OVER_Z, OVER_TEXT_Z = -2e29, -1e29, 1e29, 2e29


class Caption(Label):
    """One line that shrinks to fit its `room`, and ends in an ellipsis only past its `smallest`."""

    _: KW_ONLY
    room: float = option(lambda _, room: room, default=math.inf)
    smallest: float = option(lambda _, share: share, default=0.8)
    """A share of its `size`."""

    def _layout(self) -> TextLayout:
        font: Any = self.font
        words = text.parsed(self._hud, self.text, self.rich)
        line = squeeze(words, font, self.size, self.bold, self.room, smallest=self.smallest)
        return line._replace(align=ALIGNS[self.anchor_x])


class Tag(Caption):
    """A caption on a small plate with round ends, such as a pile's count."""

    _: KW_ONLY
    fill: checks.Color = option(checks.color, default=CLEAR)
    edge: checks.Color = option(checks.color, default=CLEAR)

    def _primitives(self) -> list[Primitive]:
        height = 1.45 * self.size
        width = min(self._layout().width + 0.9 * height, self.room + height / 2)
        plate = RoundedRect(
            0, 0, max(width, 1.2 * height), height, self.fill, self.edge, height / 2
        )
        return [plate._replace(shading=0.12), *super()._primitives()] if self.text else []


def rounded(color: Color) -> tuple[int, ...]:
    """A mixed colour, as a widget takes it."""
    return tuple(map(round, color))
