"""What is drawn beside the chips, which are cards: their figures, and the seats' timers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.art.text.text_layout import squeeze, typeset
from cardfx.render.ui.primitives import Arc, Color, Primitive, RoundedRect, TextRun, mix
from cardfx.table.chips.spots import CHIP_SCALE
from cardfx.table.seating.plan import piece_scale
from cardfx.views.decor.name_plate import NamePlate

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.table.chips.chips import ChipsImpl
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

_URGENT = (240, 72, 60)


def figure(pile: ChipsImpl) -> str:
    """The amount that is seen in a pile, as text."""
    return f"{pile.shown:,}" if isinstance(pile.shown, int) else f"{pile.shown:,f}"


class ChipDecor:
    """Keeps the figures of a table's piles, and makes them again only when a pile changes."""

    def __init__(self, table: TableImpl, theme: Theme) -> None:
        self._table, self._theme = table, theme
        self._version: object = None
        self.figures: list[Primitive] = []
        self.on_plates: dict[ZoneImpl, str] = {}
        """The figures that name plates show, in place of ones under the chips."""

    def refresh(self) -> None:
        table = self._table
        version = table.chips.stamp, [hand.panel for hand in table.hands]
        if version == self._version:
            return
        self._version, self.figures, self.on_plates = version, [], {}
        piles = table.chips.piles.values()
        in_use = any(pile.shown for pile in piles if pile.kind != "own")
        for pile in piles:
            seated = pile.kind == "chips" and pile.hand is not None and pile.hand < len(table.hands)
            hand = table.hands[pile.hand or 0] if seated else None
            if hand and hand.geometry.plate:
                self.on_plates[hand] = figure(pile) if in_use else ""
            elif pile.shown:
                self.figures += self._figure(pile)

    def _figure(self, pile: ChipsImpl) -> list[Primitive]:
        theme, scale = self._theme, pile.scale / CHIP_SCALE
        is_pot = pile.kind == "pot"
        size = (16 if is_pot else 14) * scale
        height, room = size + 6 * scale, min(pile.spot.width, 240 * scale)
        text = f"{pile.title or ''} {figure(pile)}"
        line = squeeze(text, theme.font, size, True, room - height / 2, smallest=0.3)
        y = pile.label_y - height / 6
        pill = RoundedRect(pile.x, y, min(line.width + height, room), height, radius=height / 2)
        return [
            pill._replace(fill=(*theme.rail, 190), edge=(*theme.accent, 110 * is_pot)),
            TextRun(line, pile.x - line.width / 2, y, theme.accent if is_pot else theme.text),
        ]

    def timers(self) -> list[Primitive]:
        """A ring that runs down round the seconds left, for each seat whose timer is running."""
        marks: list[Primitive] = []
        for index, timer in self._table.chips.timers.items():
            if index < len(self._table.hands) and self._table.hands[index].visible:
                left = max(timer.duration - timer.time, 0.0)
                marks += self._ring(self._table.hands[index], left, left / (timer.duration or 1.0))
        return marks

    def _ring(self, hand: ZoneImpl, seconds: float, share: float) -> list[Primitive]:
        theme, scale = self._theme, piece_scale(self._table.canvas)
        if plate := hand.geometry.plate:
            disc = NamePlate(*plate, scale).monogram
            x, y = disc.x, disc.y
        else:
            box = hand.geometry.frame() if hand.panel else hand.geometry.bounds
            x, y = box.left, (box.bottom + box.top) / 2
        color = _timer_color(theme, share)
        digits = typeset(
            str(math.ceil(seconds)), theme.font, (19 if seconds < 99 else 13) * scale, True
        )
        radius, side = 21 * scale, 50 * scale
        return [
            RoundedRect(x, y, side, side, theme.rail, radius=side / 2),
            Arc(x, y, radius, 4.5 * scale, (*color[:3], 50)),
            Arc(x, y, radius, 4.5 * scale, color, 360 * (1 - share), 360 * share),
            TextRun(digits, x, y, theme.text),
        ]


def _timer_color(theme: Theme, share: float) -> Color:
    """Calm for the first third, and urgent for the last fifth."""
    if share > 0.45:
        return mix(theme.glow, theme.drop_glow, min((share - 0.45) / 0.2, 1.0))
    return mix(_URGENT, theme.glow, max((share - 0.2) / 0.25, 0.0))
