"""What is drawn beside the chips, which are cards: their figures, and the seats' timers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.art.text.text_layout import typeset
from cardfx.common.formats import formatted
from cardfx.render.ui.primitives import Arc, Color, Primitive, RoundedRect, TextRun, mix
from cardfx.table.chips.spots import CHIP_SCALE
from cardfx.table.seating.plan import PLATE_SIZE, piece_scale
from cardfx.views.decor.pieces import OVER_TEXT_Z, Tag
from cardfx.views.shapes import Shapes, assign

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.table.chips.chips import ChipsImpl
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl
    from cardfx.ui.hud import Hud

_URGENT = (240, 72, 60)


def figure(pile: ChipsImpl) -> str:
    """The amount that is seen in a pile, as text."""
    if format := pile.format or pile.owner.format:
        return formatted(format, pile.shown)
    return f"{pile.shown:,}" if isinstance(pile.shown, int) else f"{pile.shown:,f}"


class ChipDecor:
    """Keeps a tag under each pile that holds something, and a ring for each running timer."""

    def __init__(self, hud: Hud, table: TableImpl) -> None:
        self._hud, self._table = hud, table
        self._version: object = None
        self._tags: dict[ChipsImpl, Tag] = {}
        self._timers: dict[ZoneImpl, Shapes] = {}
        self.on_plates: dict[ZoneImpl, str] = {}
        """The figures that name plates show, in place of ones under the chips."""

    def refresh(self) -> None:
        table = self._table
        version = table.chips.stamp, [hand.look_version for hand in table.hands]
        if version != self._version:
            self._version = version
            self._refresh_figures()
        if table.chips.timers or self._timers:
            self._refresh_timers()

    def remove(self) -> None:
        for widget in (*self._tags.values(), *self._timers.values()):
            widget.remove()

    def _refresh_figures(self) -> None:
        table, self.on_plates = self._table, {}
        piles, former, self._tags = table.chips.piles.values(), self._tags, {}
        in_use = any(pile.shown for pile in piles if pile.kind != "own")
        for pile in piles:
            seated = pile.kind == "chips" and pile.hand is not None and pile.hand < len(table.hands)
            hand = table.hands[pile.hand or 0] if seated else None
            if hand and hand.geometry.plate:
                self.on_plates[hand] = figure(pile) if in_use else ""
            elif pile.shown:
                tag = former.pop(pile) if pile in former else self._new_tag(pile)
                self._tags[pile] = tag
                scale, text = pile.scale / CHIP_SCALE, f"{pile.title or ''} {figure(pile)}".strip()
                room = min(pile.spot.width / scale, 240) - 0.75 * tag.size
                place = {"x": pile.x, "y": pile.label_y - 3.5 * scale, "scale": scale}
                assign(tag, text=text, rich=pile.rich, room=room, **place)
        for tag in former.values():
            tag.remove()

    def _new_tag(self, pile: ChipsImpl) -> Tag:
        theme, is_pot = self._hud.theme, pile.kind == "pot"
        tag = Tag(self._hud, "", 0, 0, layer="table", z=OVER_TEXT_Z, bold=True, smallest=0.1)
        assign(tag, size=15 if is_pot else 14, color=theme.accent if is_pot else theme.text)
        assign(tag, fill=(*theme.rail, 190), edge=(*theme.accent, 110 * is_pot))
        return tag

    def _refresh_timers(self) -> None:
        table, former, self._timers = self._table, self._timers, {}
        scale = piece_scale(table.canvas)
        for index, timer in table.chips.timers.items():
            if index < len(table.hands) and (hand := table.hands[index]).visible:
                ring = former.pop(hand, None) or Shapes(self._hud, z=2 * OVER_TEXT_Z, x=0, y=0)
                self._timers[hand], left = ring, max(timer.duration - timer.time, 0.0)
                shapes = _ring(self._hud.theme, left, left / (timer.duration or 1.0))
                x, y = _timer_place(hand, scale)
                assign(ring, shapes=shapes, x=x, y=y, scale=scale, layer=hand.layer)
        for ring in former.values():
            ring.remove()


def _timer_place(hand: ZoneImpl, scale: float) -> tuple[float, float]:
    """On the medallion of its name plate, or on the left edge of its panel."""
    if plate := hand.geometry.plate:
        return plate[0] - (PLATE_SIZE[0] - PLATE_SIZE[1]) / 2 * scale, plate[1]
    box = hand.geometry.frame() if hand.panel else hand.geometry.bounds
    return box.left, (box.bottom + box.top) / 2


def _ring(theme: Theme, seconds: float, share: float) -> list[Primitive]:
    """It runs down round the seconds left."""
    color = _timer_color(theme, share)
    digits = typeset(str(math.ceil(seconds)), theme.font, 19 if seconds < 99 else 13, True)
    return [
        RoundedRect(0, 0, 50, 50, theme.rail, radius=25),
        Arc(0, 0, 21, 4.5, (*color[:3], 50)),
        Arc(0, 0, 21, 4.5, color, 360 * (1 - share), 360 * share),
        TextRun(digits, 0, 0, theme.text),
    ]


def _timer_color(theme: Theme, share: float) -> Color:
    """Calm for the first third, and urgent for the last fifth."""
    if share > 0.45:
        return mix(theme.glow, theme.drop_glow, min((share - 0.45) / 0.2, 1.0))
    return mix(_URGENT, theme.glow, max((share - 0.2) / 0.25, 0.0))
