"""Fits a table's hands, board and piles into the boxes that its seating gives."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from cardfx.common.stick import check_stick, stick_origin
from cardfx.table.chips.spots import CROWDING
from cardfx.table.layouts import (
    SCROLL_MARGIN,
    Cascade,
    Fan,
    Grid,
    Layout,
    Row,
    ScrollGrid,
    Slot,
    Trick,
)
from cardfx.table.seating.plan import (
    HEADER,
    PADDING,
    Seat,
    SeatingNeeds,
    SeatingPlan,
    narrowed,
    plan_of,
)
from cardfx.table.zone_impl import PLACE_CHECKS, ZoneImpl

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_LEAST_SCALE = 0.01  # on a canvas too small to hold anything
_FULL_HAND = 1.0 + 12 * 0.27  # card widths that 13 cards need, to show every index


def plan_for(table: TableImpl, canvas: tuple[float, float]) -> SeatingPlan:
    """The seating's plan for a table on a canvas. A custom seating may raise."""
    size = table.world.card_size
    tall = any(_least_size(hand.layout, *size)[1] > 1.5 * size[1] for hand in table.hands)
    needs = SeatingNeeds(
        len(table.hands), canvas, tall, table.board_size > 0, bool(table.shoe.visible)
    )
    return plan_of(table.seating, needs)


def reseat(table: TableImpl, plan: SeatingPlan, *, resized: bool) -> None:
    """Place the zones, the shoe and the chips, and send the cards to their new slots."""
    if not table.shoe._placed:
        table.shoe._move_to(*plan.shoe)
    for pile_size, share in CROWDING:
        placed = _place_zones(table, narrowed(plan, share), resized=resized)
        if table.chips.find_spots(pile_size):
            break
    table.chips.seat_piles()
    for zone in table.zones if resized else placed:
        zone.arranger.rearrange(zone)


def _place_zones(table: TableImpl, plan: SeatingPlan, *, resized: bool) -> list[ZoneImpl]:
    """Set all of each zone's place that the game has not assigned. Gives the seating's zones."""
    size, places = table.world.card_size, {}
    table.plan, seats = plan, {}
    for index, hand in enumerate(table.hands):
        k = (index - table.bottom) % len(table.hands)
        seats[hand], full = plan.seats[k], plan.narrow and not k
        places[hand] = _fit_hand(hand.layout, seats[hand], size, plan.scale, full=full)
    piles = any(zone.visible for zone in (table.deck, table.hold, table.discard))
    shared = (table.board, table.deck, table.hold, table.discard)
    places |= zip(shared, _fit_middle(plan, size, _board_size(table), piles=piles), strict=True)
    if not piles and not table.has_shoe:  # a deck that is out of sight deals from the very middle
        places[table.deck] = places[table.discard] = places[table.board]
    for zone, place in places.items():
        if resized and zone.assigned & {"x", "y"}:
            zone.assigned |= {*Slot._fields, "seat"}  # from now on all of it stays put
        if "seat" not in zone.assigned:
            zone.seat = seats.get(zone)
        for name, value in place._replace(scale=max(place.scale, _LEAST_SCALE))._asdict().items():
            if name not in zone.assigned:
                setattr(zone, name, value)
    for zone in table.zones:
        if zone.stick and zone not in places:
            _keep_stuck(zone, table.canvas)
    return list(places)


def _fit_hand(
    layout: Layout, seat: Seat, card_size: tuple[float, float], most: float, *, full: bool
) -> Slot:
    """With `full`, its cards are small enough for a hand of 13 to show every index."""
    width, height = card_size
    wide, high = _least_size(layout, width, height)
    if full and isinstance(layout, Row | Fan):
        wide = _FULL_HAND * width + (0.18 * height if isinstance(layout, Fan) else 0.0)
    room = seat.height if seat.plate else seat.height - HEADER - 1.5 * PADDING
    scale = min(most, (seat.width - 2 * PADDING) / wide, room / high)
    y = seat.y if seat.plate else seat.y - seat.height / 2 + PADDING + room / 2
    if isinstance(layout, Cascade):
        y += (room - height * scale) / 2
    if seat.angle:  # the title stays on top, so a hand on its side need not make way for it
        y = seat.y + (y - seat.y) * abs(math.cos(math.radians(seat.angle)))
    return Slot(seat.x, y, seat.angle, scale)


def _board_size(table: TableImpl) -> tuple[float, float] | None:
    """The room that the board needs at scale 1, if there is one."""
    (width, height), layout = table.world.card_size, table.board.layout
    if not table.board_size:
        return None
    if isinstance(layout, Trick):
        return (1.1 + 3.0 * layout.spread) * width, (1.4 + 1.6 * layout.spread) * height
    return table.board_size * (width + 12.0) - 12.0, 1.08 * height


def _fit_middle(
    plan: SeatingPlan,
    card_size: tuple[float, float],
    board: tuple[float, float] | None,
    *,
    piles: bool,
) -> list[Slot]:
    """The board, the deck, the hold area and the discard pile: in one row, or else in two."""
    middle, (width, height) = plan.middle, card_size
    pitch = 1.22 * width
    piles_width, (board_width, board_height) = 2 * pitch + width, board or (0.0, 0.0)
    both = piles and board
    wide = (
        piles_width + 0.4 * width + board_width if both else board_width if board else piles_width
    )
    # The hold area is raised by a third of a card.
    high = max(1.4 * height if piles or not board else 0.0, board_height)
    scale = min(plan.scale, middle.width / wide, middle.height / high)
    board_y = y = middle.y - (height * scale / 6 if piles or not board else 0.0)
    x = middle.x - (wide - piles_width) / 2 * scale if board else middle.x
    board_x = middle.x + (wide - board_width) / 2 * scale if both else middle.x
    if both and plan.narrow:
        widest, rows = max(piles_width, board_width), 2.55 * height
        if (stacked := min(plan.scale, middle.width / widest, middle.height / rows)) > scale:
            scale, x, board_x = stacked, middle.x, middle.x
            board_y = middle.y - (rows - height) / 2 * scale
            y = board_y + 1.17 * height * scale
    return [
        Slot(board_x, board_y, 0.0, scale),
        Slot(x - pitch * scale, y, 0.0, scale),
        Slot(x, y + height * scale / 3, 0.0, scale),
        Slot(x + pitch * scale, y, 0.0, scale),
    ]


def place_of_new_zone(
    canvas: tuple[float, float], x: Any, y: Any, angle: Any, scale: Any, stick: Any
) -> dict[str, Any]:
    """The arguments of `Table.add_zone`, checked, as attributes of a `ZoneImpl`."""
    stick = check_stick(stick) or ("center" if x is None and y is None else None)
    origin = stick_origin(stick, canvas)
    usual = (0.0, 0.0) if stick else stick_origin("center", canvas)
    place = {"x": usual[0] if x is None else x, "y": usual[1] if y is None else y}
    place |= {"angle": angle, "scale": scale}
    place = {name: PLACE_CHECKS[name](value) for name, value in place.items()}
    on_canvas = {"x": origin[0] + place["x"], "y": origin[1] + place["y"]}
    return place | on_canvas | {"stick": stick, "stuck_at": origin}


def _keep_stuck(zone: ZoneImpl, canvas: tuple[float, float]) -> None:
    (x, y), zone.stuck_at = zone.stuck_at, stick_origin(zone.stick, canvas)
    if not zone.assigned & {"x", "y"}:
        zone.x += zone.stuck_at[0] - x
        zone.y += zone.stuck_at[1] - y


def _least_size(layout: Layout, width: float, height: float) -> tuple[float, float]:
    """The room that a hand needs at scale 1, however many cards it comes to hold."""
    if isinstance(layout, Grid):
        gap = layout.gap
        return layout.columns * (width + gap) - gap, layout.rows * (height + gap) - gap
    if isinstance(layout, ScrollGrid):
        return layout.columns * (width + layout.gap) - layout.gap + 2 * SCROLL_MARGIN, layout.height
    if isinstance(layout, Fan):
        return 2 * width, 1.24 * height
    if isinstance(layout, Row):
        return 2 * width + max(layout.gap, 0.0), height
    return width, height * (1.6 if isinstance(layout, Cascade) else 1.2)
