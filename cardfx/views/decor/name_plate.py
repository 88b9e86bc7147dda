"""A seat's name plate: a monogram, the title, and the chips or the score."""

from __future__ import annotations

import colorsys
from typing import NamedTuple

from cardfx.art.text.text_layout import squeeze, typeset
from cardfx.art.theme import Theme
from cardfx.render.ui.primitives import BLACK, WHITE, Color, Primitive, RoundedRect, TextRun, mix
from cardfx.table.seating.plan import PLATE_SIZE

_WIDTH, _HEIGHT = PLATE_SIZE


class NamePlate(NamedTuple):
    """A plate's centre in canvas pixels, its scale, and a number that picks its colour."""

    x: float
    y: float
    scale: float
    seat: int = 0

    @property
    def outline(self) -> RoundedRect:
        """Its shape, with no colours."""
        width, height = _WIDTH * self.scale, _HEIGHT * self.scale
        return RoundedRect(self.x, self.y, width, height, radius=height / 2)

    @property
    def monogram(self) -> RoundedRect:
        """The disc at its left end."""
        side = (_HEIGHT - 10) * self.scale
        x = self.x - (_WIDTH - _HEIGHT) / 2 * self.scale
        return RoundedRect(x, self.y, side, side, radius=side / 2)

    def primitives(
        self, theme: Theme, title: str, chips: str, score: str, *, active: float, dimmed: float
    ) -> list[Primitive]:
        """With both `chips` and a `score`, the score hangs under it on a tag."""
        scale, ground = self.scale, mix(mix(theme.rail, WHITE, 0.09), theme.accent, 0.14 * active)

        def faded(color: Color) -> Color:
            return mix(color, theme.rail, dimmed)

        edge = faded(mix(mix(ground, theme.accent, 0.42), theme.accent, active))
        # Its shadow turns into its glow.
        halo, reach = mix((*BLACK, 150), (*theme.accent, 170), active), (7 + 13 * active) * scale
        shape, disc = self.outline, self.monogram
        marks: list[Primitive] = [
            shape._replace(y=self.y - 2 * scale * (1 - active), fill=halo, halo=reach),
            shape._replace(fill=faded(ground), edge=edge, border=1.25 + active, shading=0.3),
            disc._replace(fill=faded(_color_of(self.seat)), edge=(*WHITE, 40), shading=0.25),
        ]
        initial = typeset(_initials(title), theme.title_font, 22 * scale, True)
        marks.append(TextRun(initial, disc.x, disc.y, faded(theme.text)))
        x, room = self.x + 18 * scale, (_WIDTH - _HEIGHT - 14) * scale
        lines = [(title, theme.text, 15.0), (chips or score, theme.accent, 17.0)]
        lines = [line for line in lines if line[0]]
        for k, (text, color, size) in enumerate(lines):
            line = squeeze(text, theme.font, size * scale, True, room)
            y = self.y + ((len(lines) - 1) / 2 - k) * 19 * scale
            marks.append(TextRun(line, x - line.width / 2, y, faded(color)))
        if chips and score:
            line = squeeze(score, theme.font, 13 * scale, True, (_WIDTH - 16) * scale)
            y, fill = self.y - (_HEIGHT / 2 + 8) * scale, faded(theme.accent)
            width, height = line.width + 18 * scale, 19 * scale
            marks.append(
                RoundedRect(self.x, y, width, height, fill, radius=height / 2, shading=0.1)
            )
            marks.append(TextRun(line, self.x - line.width / 2, y, theme.rail))
        return marks


def _initials(title: str) -> str:
    """The number of "Player 7", or else the first letter."""
    last = title.split()[-1] if title.split() else ""
    return last if last.isdecimal() and len(last) < 3 else title.strip()[:1].upper()


def _color_of(seat: int) -> Color:
    """Hues a golden angle apart, so that no two neighbours are alike."""
    hue = (0.2 + 0.382 * seat) % 1
    return [255 * channel for channel in colorsys.hls_to_rgb(hue, 0.37, 0.44)]
