"""`Oval`: the seating of a poker table."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise

import attrs

from cardfx.common.validation import whole
from cardfx.table.seating.plan import (
    MAX_HANDS,
    PADDING,
    PLATE_SIZE,
    SHOE_ROOM,
    Point,
    Seat,
    SeatingNeeds,
    SeatingPlan,
    piece_scale,
    scaled,
    shoe_place,
)

# In pixels, at a `piece_scale` of 1: the floor that shows at the sides, the foot and the top.
_LANDSCAPE_MARGINS, _PORTRAIT_MARGINS = (76.0, 116.0, 102.0), (42.0, 212.0, 164.0)
_LONGEST = 2.4  # the table's length over its breadth
_PLATE_INSET, _BOARD_HEIGHT = 14.0, 132.0
_BOARD_DROP = 11.0  # since the pot lies above it
_HAND_HEIGHT, _NEAR_HAND_HEIGHT = 118.0, 164.0
_STEPS = 200  # places round the table that are tried for room


@attrs.frozen
class Oval:
    """A railed table, with name plates round it and felt for the bets. It stands up in portrait.

    A strip along the foot of the canvas is left free for the game's controls, and the seats make
    room for a shoe.
    """

    def seats(self, count: int, canvas: tuple[float, float], /) -> list[Seat]:
        """A `Seat` for each hand, evenly spaced, the player's first."""
        return self.plan(SeatingNeeds(whole("count", count, 0, MAX_HANDS), canvas)).seats

    def plan(self, needs: SeatingNeeds, /) -> SeatingPlan:
        """Where the hands, the middle and the shoe go."""
        scale = piece_scale(needs.canvas)
        width, height = (side / scale for side in needs.canvas)
        rail = _rail(width, height)
        # Plates on a narrow canvas move in from the rail, rather than off the edge.
        across = min(rail.width - 2 * _PLATE_INSET, width - PLATE_SIZE[0] - PADDING)

        def seat(share: float) -> Seat:
            dx, dy = _round_the_edge(share, across, rail.height - 2 * _PLATE_INSET)
            return _seat_at(rail.x + dx, rail.y + dy, near=not share)

        def is_under_shoe(share: float) -> bool:
            x, y, seat_width, seat_height, *_ = seat(share)
            left, bottom = width - SHOE_ROOM[0] / scale, height - SHOE_ROOM[1] / scale
            return needs.shoe and x + seat_width / 2 > left and y + seat_height / 2 > bottom

        seats = [seat(share) for share in _shares(needs.count, is_under_shoe)]
        middle, seats = scaled(_middle(rail, seats), scale), [scaled(seat, scale) for seat in seats]
        return SeatingPlan(seats, middle, shoe_place(needs.canvas), scale, rail=scaled(rail, scale))


def _shares(count: int, is_taken: Callable[[float], bool]) -> list[float]:
    """How far round the table each seat is: evenly, but closed up to clear a taken stretch."""
    even = [index / count for index in range(count)]
    if not any(map(is_taken, even)):
        return even
    free = [step for step in range(_STEPS) if not is_taken(step / _STEPS)]
    last, first = next(pair for pair in pairwise([*free, _STEPS]) if pair[1] > pair[0] + 1)
    stop, start = last / _STEPS, first / _STEPS
    before = [share for share in even if share < (stop + start) / 2]
    after = [1 - share for share in even[len(before) :]]
    return [*_squeezed(before, stop), *(1 - share for share in _squeezed(after, 1 - start))]


def _squeezed(shares: list[float], most: float) -> list[float]:
    factor = most / max(*shares, most, 1e-9)
    return [share * factor for share in shares]


def _rail(width: float, height: float) -> Seat:
    side, foot, top = _PORTRAIT_MARGINS if height > width else _LANDSCAPE_MARGINS
    across, up = width - 2 * side, height - foot - top
    size = min(across, _LONGEST * up), min(up, (_LONGEST if height > width else 0.62) * across)
    return Seat(width / 2, foot + up / 2, *size)


def _middle(rail: Seat, seats: list[Seat]) -> Seat:
    """On a narrow table the board is as wide as the seats that are level with it allow."""
    y, width = rail.y - _BOARD_DROP, min(max(0.5 * rail.width, 560.0), rail.width - 150.0)
    for seat in seats:
        if -seat.height / 2 - 0.4 * _BOARD_HEIGHT < seat.y - y < seat.height + 0.3 * _BOARD_HEIGHT:
            width = min(width, 2 * abs(seat.x - rail.x) - PLATE_SIZE[0] - PADDING)
    return Seat(rail.x, y, width, _BOARD_HEIGHT)


def _seat_at(x: float, y: float, *, near: bool) -> Seat:
    """A plate hides the feet of its cards, but less of those that the player handles."""
    height, length, sunk = (_NEAR_HAND_HEIGHT, 1.8, -6.0) if near else (_HAND_HEIGHT, 1.2, 10.0)
    return Seat(x, y + height / 2 - sunk, length * height + 2 * PADDING, height, plate=(x, y))


def _round_the_edge(share: float, width: float, height: float) -> Point:
    """The point that is `share` of the way round a stadium, clockwise from the bottom."""
    radius = min(width, height) / 2
    across, up = width / 2 - radius, height / 2 - radius
    bend = math.pi * radius / 2
    # Every quarter is a mirror image of the one at the bottom left.
    half = min(share, 1.0 - share) * 2
    along = min(half, 1.0 - half) * 2 * (across + bend + up)
    turn = min(max(along - across, 0.0), bend) / radius
    x = min(along, across) + radius * math.sin(turn)
    y = up + radius * math.cos(turn) - max(along - across - bend, 0.0)
    return math.copysign(x, share - 0.5), math.copysign(y, half - 0.5)
