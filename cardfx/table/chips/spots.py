"""Where a table's chips, bets, pots and button go."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

Point = tuple[float, float]


class ChipSpots(NamedTuple):
    """Points on the canvas. The first three have one for each hand."""

    chips: Sequence[Point] = ()
    bets: Sequence[Point] = ()
    buttons: Sequence[Point] = ()
    pot: Point = (0.0, 0.0)
    pot_pitch: float = 140.0
    """Pixels from one pot to the next. Side pots go to the right and to the left in turn."""
    scale: float = 1.0


def chip_spots(table: TableImpl) -> ChipSpots:
    """Each seat's chips beside its cards, and its bet and the button toward the middle."""
    middle_x, middle_y = table.canvas[0] / 2, table.canvas[1] / 2
    width, height = table.world.card_size
    chips, bets, buttons = [], [], []
    for hand in table.hands:
        distance = math.hypot(middle_x - hand.x, middle_y - hand.y)
        dx, dy = (middle_x - hand.x, middle_y - hand.y) if distance else (0.0, 1.0)
        dx, dy = dx / (distance or 1.0), dy / (distance or 1.0)
        across, up = width * hand.scale + 70, height * hand.scale / 2 + 60
        x, y = hand.x + dx * across, hand.y + dy * up
        bets.append((x, y))
        chips.append((x + dy * 190, y - dx * 100))
        buttons.append((x - dy * 110, y + dx * 70))
    return ChipSpots(chips, bets, buttons, (middle_x, middle_y))
