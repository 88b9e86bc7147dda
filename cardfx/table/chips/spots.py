"""Where a table's chips, bets, pots and button go: near their seats, and clear of all else."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.entities.pose import Bounds, bounds_of
from cardfx.table.seating.free_space import FreeSpace
from cardfx.table.seating.plan import PLATE_SIZE, SHOE_INSET, SHOE_ROOM, Point, Seat, piece_scale

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

CROWDING = (
    (1.0, 1.0),
    (0.85, 1.0),
    (0.85, 0.85),
    (0.75, 0.72),
    (0.65, 0.6),
    (0.55, 0.5),
    (0.4, 0.4),
)
"""What a table tries until all fits: a size for the piles, and a share of each seat's width."""

CHIP_SCALE = 0.6
_RAIL, _FOOT, _TAG = 44.0, 34.0, 18.0  # kept clear: the leather, the hint, and under a plate
_USUAL_POTS, _MOST_POTS = 3, 10  # how many always have room kept for them, and how many ever do
_POKER_HAND, _BRIDGE_HAND = 7, 13  # the cards that a hand keeps room for, with a board and without


class _Footprint(NamedTuple):
    """The room for a pile with its figure, and the height of its foot above its bottom."""

    width: float
    height: float
    foot: float


# In pixels, at a `piece_scale` of 1.
_CHIPS, _CHIPS_WITH_FIGURE = _Footprint(86, 64, 13), _Footprint(86, 84, 33)
_BET, _POT, _BUTTON = _Footprint(66, 66, 32), _Footprint(132, 74, 33), _Footprint(30, 26, 13)


class Spot(NamedTuple):
    """The foot of a pile on the canvas, and the room that it keeps within."""

    x: float = 0.0
    y: float = 0.0
    width: float = math.inf
    height: float = math.inf
    """From its foot up."""


class ChipSpots(NamedTuple):
    """Where each pile goes. The first three have a spot for each hand."""

    chips: Sequence[Spot] = ()
    bets: Sequence[Spot] = ()
    buttons: Sequence[Spot] = ()
    pots: Sequence[Spot] = ()
    scale: float = 1.0
    """Of the chips in all of them."""
    crowded: bool = False
    """Whether some pile has found no free place."""


class _Place(NamedTuple):
    """What a seat covers: its cards or its panel, and its name plate."""

    cards: Bounds
    """With a few cards. Piles keep near to this."""
    full: Bounds
    """With as many as it has room for. Piles keep off this."""
    plate: Point | None


def chip_spots(table: TableImpl, size: float) -> ChipSpots:
    """The pot by the board, each seat's bet toward the middle, and its chips beside its cards."""
    shared = [zone for zone in (table.board, table.deck, table.hold, table.discard) if zone.visible]
    width, height = table.world.card_size
    boxes = tuple(
        zone.geometry.room_for(table.board_size)
        if zone is table.board
        else bounds_of(zone.x, zone.y, width * zone.scale, height * zone.scale, zone.angle)
        for zone in shared
    )
    x, y = table.shoe.x + SHOE_INSET[0], table.shoe.y + SHOE_INSET[1]
    shoe = Bounds(x - SHOE_ROOM[0], x, y - SHOE_ROOM[1], y) if table.shoe.visible else None
    places, plan = tuple(map(_place_of, table.hands)), table.plan
    pots = min(max(len(table.chips.pots), _USUAL_POTS), _MOST_POTS)
    return _arrange(places, boxes, shoe, plan.middle[:2], plan.rail, table.canvas, size, pots)


def _place_of(hand: ZoneImpl) -> _Place:
    """It does not depend on the cards that the hand holds now, so chips stay where they are."""
    most = _POKER_HAND if hand.table.board.visible else _BRIDGE_HAND
    few, full, plate = hand.geometry.room_for(2), hand.geometry.room_for(most), hand.geometry.plate
    if plate is None and hand.panel:
        few, full = hand.geometry.frame_round(few), hand.geometry.frame_round(full)
    return _Place(few, full, plate)


@lru_cache(maxsize=32)
def _arrange(
    places: tuple[_Place, ...],
    shared: tuple[Bounds, ...],
    shoe: Bounds | None,
    middle: Point,
    rail: Seat | None,
    canvas: Point,
    size: float,
    pot_count: int,
) -> ChipSpots:
    unit = piece_scale(canvas)
    space, scale = FreeSpace(unit), unit * size
    for box in filter(None, (*shared, shoe, *(place.full for place in places))):
        space.take(*_centre(box), box.width, box.height)
    for x, y in filter(None, (place.plate for place in places)):
        space.take(x, y - _TAG / 2 * unit, PLATE_SIZE[0] * unit, (PLATE_SIZE[1] + _TAG) * unit)

    def put(pile: _Footprint, *wanted: Point) -> Spot:
        width, height, foot = (length * scale for length in pile)
        half = width / 2, height / 2
        x, y = space.take_near(
            wanted, (width, height), lambda points: _overhang(points, half, canvas, rail, unit)
        )
        return Spot(x, y - height / 2 + foot, width, height - foot)

    clear = (_POT.height / 2 + 4) * scale
    above = max((box.top + clear for box in shared), default=middle[1])
    below = min((box.bottom - clear for box in shared), default=middle[1])
    reach = max((box.right - middle[0] for box in shared), default=0.0) + _POT.width * scale
    elsewhere = [(middle[0], above), (middle[0], below)]
    elsewhere += [(middle[0] + side * reach, middle[1]) for side in (1, -1)]
    pots = [put(_POT, *elsewhere)]

    def add_side_pots(count: int) -> None:
        """To the right of the main pot and to its left, in turn."""
        y = pots[0].y + (_POT.height / 2 - _POT.foot) * scale
        for index in range(len(pots), count):
            dx = (index + 1) // 2 * (1 if index % 2 else -1) * (_POT.width + 3) * scale
            pots.append(put(_POT, (pots[0].x + dx, y), (pots[0].x - dx, y), *elsewhere))

    add_side_pots(_USUAL_POTS)
    boxes = [_whole_box(place, unit) for place in places]
    ways = [_inward(box, middle, rail) for box in boxes]

    def by_each_seat(piles: list[_Footprint], gap: float, *turns: float) -> list[Spot]:
        """`turns` are the choices, in degrees to a player's right of the way that they face."""
        return [
            put(pile, *(_beside(box, way + turn, gap * scale) for turn in turns))
            for pile, box, way in zip(piles, boxes, ways, strict=True)
        ]

    stacks = [_CHIPS if place.plate else _CHIPS_WITH_FIGURE for place in places]
    chips = by_each_seat(stacks, 20, 72, 20, -72)
    buttons = by_each_seat([_BUTTON] * len(places), 8, -72, 72)
    # A little to the left, so that every bet dodges the pot or the board the same way.
    bets = by_each_seat([_BET] * len(places), 64, -6, -45, 60)
    add_side_pots(pot_count)
    return ChipSpots(chips, bets, buttons, pots, CHIP_SCALE * scale, space.crowded)


def _whole_box(place: _Place, scale: float) -> Bounds:
    if place.plate is None:
        return place.cards
    plate = bounds_of(*place.plate, PLATE_SIZE[0] * scale, PLATE_SIZE[1] * scale, 0.0)
    left, right, bottom, top = zip(place.cards, plate, strict=True)
    return Bounds(min(left), max(right), min(bottom), max(top))


def _centre(box: Bounds) -> Point:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def _inward(box: Bounds, middle: Point, rail: Seat | None) -> float:
    """The way that a seat faces, in degrees. On an oval's straight sides it is nearly across."""
    x, y = _centre(box)
    dx, dy = middle[0] - x, middle[1] - y
    if rail:
        away_x, away_y = _from_axis(np.array([[x, y]]), rail)[0].tolist()
        dx, dy = 0.15 * dx - away_x, 0.15 * dy - away_y
    return math.degrees(math.atan2(dx, dy))


def _beside(box: Bounds, bearing: float, gap: float) -> Point:
    """The point `gap` outside a box, `bearing` degrees clockwise from straight above its centre."""
    (x, y), dx, dy = _centre(box), math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    steps = 1 / max(abs(dx) / (box.width / 2 + gap), abs(dy) / (box.height / 2 + gap))
    return x + dx * steps, y + dy * steps


def _from_axis(points: Floats, rail: Seat) -> Floats:
    """To some points from the nearest on a round-ended table's long axis."""
    half = (np.array(rail[2:4]) - min(rail.width, rail.height)) / 2
    offsets = points - rail[:2]
    return np.asarray(offsets - offsets.clip(-half, half))


def _overhang(points: Floats, half: Point, canvas: Point, rail: Seat | None, unit: float) -> Floats:
    """How far a box at each point would reach past the felt, or else past the canvas."""
    if rail is None:
        past = np.maximum(np.add(half, (0, _FOOT)) - points, points + half - canvas)
        return np.asarray(past.max(axis=1))
    # Piles are rounded, so their boxes' corners may stick out.
    corners = np.abs(_from_axis(points, rail)) + np.multiply(half, 0.7)
    return np.asarray(np.hypot(*corners.T) - (min(rail.width, rail.height) / 2 - _RAIL * unit))
