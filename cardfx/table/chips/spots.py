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
from cardfx.table.seating.plan import HEADER, PADDING, PLATE_SIZE, Point, Seat, piece_scale

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl

_CHIP_SCALE = 0.6
_RAIL, _FOOT, _TAG = 44.0, 34.0, 18.0  # kept clear: the leather, the hint, and under a plate


class _Footprint(NamedTuple):
    """The usual size of a pile with its figure, and the height of its foot above its bottom."""

    width: float
    height: float
    foot: float


# In pixels, at a `piece_scale` of 1.
_CHIPS, _CHIPS_WITH_FIGURE = _Footprint(84, 54, 13), _Footprint(84, 74, 33)
_BET, _POT, _BUTTON = _Footprint(60, 62, 32), _Footprint(108, 72, 33), _Footprint(30, 26, 13)


class ChipSpots(NamedTuple):
    """Points on the canvas. The first three have one for each hand."""

    chips: Sequence[Point] = ()
    bets: Sequence[Point] = ()
    buttons: Sequence[Point] = ()
    pot: Point = (0.0, 0.0)
    pot_pitch: float = 140.0
    """Pixels from one pot to the next. Side pots go to the right and to the left in turn."""
    scale: float = 1.0


class _Place(NamedTuple):
    """What a seat covers: its cards or its panel, and its name plate."""

    cards: Bounds
    """With a few cards. Piles keep near to this."""
    full: Bounds
    """With as many as it has room for. Piles keep off this."""
    plate: Point | None


def chip_spots(table: TableImpl) -> ChipSpots:
    """The pot by the board, each seat's bet toward the middle, and its chips beside its cards."""
    shared = [zone for zone in (table.board, table.deck, table.hold, table.discard) if zone.visible]
    width, height = table.world.card_size
    boxes = tuple(
        zone.geometry.bounds
        if zone is table.board
        else bounds_of(zone.x, zone.y, width * zone.scale, height * zone.scale, zone.angle)
        for zone in shared
    )
    places = tuple(_place_of(hand) for hand in table.hands)
    return _arrange(places, boxes, table.plan.middle[:2], table.plan.rail, table.canvas)


def _place_of(hand: ZoneImpl) -> _Place:
    """It does not hang on the cards that the hand holds now, so that chips stay where they are."""
    width, height = (side * hand.scale for side in hand.world.card_size)
    seat = hand.seat or Seat(hand.x, hand.y, 2 * width, height)
    if not seat.plate:
        across, up = min(seat.width, 2 * (width + PADDING)), seat.height - HEADER / 3
        few, full = (
            bounds_of(hand.x, hand.y + HEADER / 2, each, up, hand.angle)
            for each in (across, seat.width)
        )
        # A board fills the middle, so the only room for piles is beside the hands, which are short.
        return _Place(few, few if hand.table.board.visible else full, None)
    across = seat.width - 2 * PADDING if seat.width > 4 * width else 1.75 * width
    cards = bounds_of(hand.x, hand.y, across, 1.08 * height, hand.angle)
    return _Place(cards, cards, hand.geometry.plate)


@lru_cache(maxsize=8)
def _arrange(
    places: tuple[_Place, ...],
    shared: tuple[Bounds, ...],
    middle: Point,
    rail: Seat | None,
    canvas: Point,
) -> ChipSpots:
    scale = piece_scale(canvas)
    space = FreeSpace(scale)
    for box in (*shared, *(place.full for place in places)):
        space.take(*_centre(box), box.width, box.height)
    for x, y in filter(None, (place.plate for place in places)):
        space.take(x, y - _TAG / 2 * scale, PLATE_SIZE[0] * scale, (PLATE_SIZE[1] + _TAG) * scale)

    def put(pile: _Footprint, *wanted: Point) -> Point:
        size = pile.width * scale, pile.height * scale
        x, y = space.take_near(
            wanted, size, lambda points: _overhang(points, size, canvas, rail, _RAIL * scale)
        )
        return x, y + (pile.foot - pile.height / 2) * scale

    clear = (_POT.height / 2 + 4) * scale
    above = max((box.top + clear for box in shared), default=middle[1])
    below = min((box.bottom - clear for box in shared), default=middle[1])
    # With room for a side pot on either hand.
    pot = put(_POT._replace(width=3 * _POT.width), (middle[0], above), (middle[0], below))
    boxes = [_whole_box(place, scale) for place in places]
    ways = [_inward(box, middle, rail) for box in boxes]

    def by_each_seat(piles: list[_Footprint], gap: float, *turns: float) -> list[Point]:
        """`turns` are the choices, in degrees to a player's right of the way that they face."""
        return [
            put(pile, *(_beside(box, way + turn, gap * scale) for turn in turns))
            for pile, box, way in zip(piles, boxes, ways, strict=True)
        ]

    stacks = [_CHIPS if place.plate else _CHIPS_WITH_FIGURE for place in places]
    chips = by_each_seat(stacks, 20, 72, 20, -72)
    buttons = by_each_seat([_BUTTON] * len(places), 8, -72)
    # A little to the left, so that every bet dodges the pot or the board the same way.
    bets = by_each_seat([_BET] * len(places), 64, -6, -45)
    return ChipSpots(chips, bets, buttons, pot, _POT.width * scale, _CHIP_SCALE * scale)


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


def _overhang(
    points: Floats, size: Point, canvas: Point, rail: Seat | None, inset: float
) -> Floats:
    """How far a box at each point would reach past the felt, or else past the canvas."""
    half = np.divide(size, 2)
    if rail is None:
        past = np.maximum(np.add(half, (0, _FOOT)) - points, points + half - canvas)
        return np.asarray(past.max(axis=1))
    # Piles are rounded, so their boxes' corners may stick out.
    corners = np.abs(_from_axis(points, rail)) + 0.7 * half
    return np.asarray(np.hypot(*corners.T) - (min(rail.width, rail.height) / 2 - inset))
