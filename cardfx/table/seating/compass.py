"""`Compass`: the seating of bridge and other trick-taking games."""

from __future__ import annotations

import attrs

from cardfx.common.validation import whole
from cardfx.table.seating.boxes import SIDES
from cardfx.table.seating.plan import (
    MAX_HANDS,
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

# In pixels, at a `piece_scale` of 1. The foot is left for a line of hints.
_FOOT, _EDGE, _GAP = 40.0, 12.0, 12.0
_NEAR_DEPTH, _FAR_DEPTH, _FAR_LENGTH = 204.0, 124.0, 400.0
_NEAR_LENGTH = 780.0


@attrs.frozen
class Compass:
    """Hands along the edges of the canvas, each turned to face the middle, with name plates.

    A plate lies at the end of its hand along the long edges, and in front of it on the short ones.
    """

    def seats(self, count: int, canvas: tuple[float, float], /) -> list[Seat]:
        """A `Seat` for each hand, the player's first."""
        return self.plan(SeatingNeeds(whole("count", count, 0, MAX_HANDS), canvas)).seats

    def plan(self, needs: SeatingNeeds, /) -> SeatingPlan:
        """Where the hands, the middle and the shoe go."""
        scale, (left, top, right) = piece_scale(needs.canvas), SIDES[needs.count]
        canvas = needs.canvas[0] / scale, needs.canvas[1] / scale
        under_shoe = canvas[1] - needs.shoe * SHOE_ROOM[1] / scale
        if under_shoe >= 720.0:  # with height to spare, all sit below the shoe
            canvas = canvas[0], under_shoe
        seats = [
            _near_seat(canvas),
            *(_side_seat(canvas, i, left, 90.0, canvas[1]) for i in range(left)),
            *(_top_seat(canvas, i, top) for i in range(top)),
            *(_side_seat(canvas, i, right, -90.0, under_shoe) for i in reversed(range(right))),
        ]
        seats = [scaled(seat, scale) for seat in seats[: needs.count]]
        middle, narrow = scaled(_middle(canvas, top), scale), canvas[1] > canvas[0]
        return SeatingPlan(seats, middle, shoe_place(needs.canvas), scale, narrow)


def _middle(canvas: Point, top_seats: int) -> Seat:
    """The room that the hands and their plates leave."""
    width, height = canvas
    side, bottom, top = _EDGE + _FAR_DEPTH, _FOOT + _NEAR_DEPTH, _EDGE + _FAR_DEPTH
    if height > width or top_seats > 1:
        top += PLATE_SIZE[1] + _GAP
    if height > width:
        side, bottom = _EDGE + PLATE_SIZE[0], bottom + PLATE_SIZE[1] + 3 * _GAP
    else:
        side += PLATE_SIZE[0] + _GAP
    return Seat(
        width / 2, (bottom + height - top) / 2, width - 2 * (side + _GAP), height - top - bottom
    )


def _near_seat(canvas: Point) -> Seat:
    x, y = canvas[0] / 2, _FOOT + _NEAR_DEPTH / 2
    if canvas[1] > canvas[0]:
        # High enough to clear a selected card.
        plate = x, _FOOT + _NEAR_DEPTH + PLATE_SIZE[1] / 2 + 3 * _GAP
        return Seat(x, y, min(canvas[0], _NEAR_LENGTH), _NEAR_DEPTH, plate=plate)
    plate = x - (_NEAR_LENGTH + PLATE_SIZE[0]) / 2 - _GAP, y
    return Seat(x, y, _NEAR_LENGTH, _NEAR_DEPTH, plate=plate)


def _top_seat(canvas: Point, index: int, count: int) -> Seat:
    corner = _EDGE if canvas[1] > canvas[0] else _EDGE + _FAR_DEPTH + PLATE_SIZE[0]
    pitch = (canvas[0] - 2 * corner) / count
    x, y = canvas[0] / 2 + (index - (count - 1) / 2) * pitch, canvas[1] - _EDGE - _FAR_DEPTH / 2
    length = min(pitch, _FAR_LENGTH)
    plate = x + (length + PLATE_SIZE[0]) / 2 + _GAP, y
    if canvas[1] > canvas[0] or count > 1:
        plate = x, y - (_FAR_DEPTH + PLATE_SIZE[1]) / 2 - _GAP / 2
    return Seat(x, y, length, _FAR_DEPTH, 180.0, plate)


def _side_seat(canvas: Point, index: int, count: int, angle: float, highest: float) -> Seat:
    """The seats of a side are numbered from the bottom."""
    tall = canvas[1] > canvas[0]
    floor = _FOOT + _NEAR_DEPTH + (2 * _GAP if tall else -3 * _GAP)
    ceiling = canvas[1] - _EDGE - _FAR_DEPTH + (-PLATE_SIZE[1] - _GAP if tall else _GAP)
    if count > 1 and not tall:
        floor, ceiling = floor - 2 * _GAP, canvas[1] - _EDGE
    pitch = (min(ceiling, highest) - floor) / count
    x, y = _EDGE + _FAR_DEPTH / 2, floor + (index + 0.5) * pitch
    length = min(pitch - (PLATE_SIZE[1] + _GAP) * tall, _FAR_LENGTH)
    plate_x, plate_y = _EDGE + _FAR_DEPTH + _GAP + PLATE_SIZE[0] / 2, y
    if tall:
        y -= PLATE_SIZE[1] / 2
        plate_x, plate_y = _EDGE + PLATE_SIZE[0] / 2, y + (length + PLATE_SIZE[1]) / 2
    if angle < 0:
        x, plate_x = canvas[0] - x, canvas[0] - plate_x
    return Seat(x, y, length, _FAR_DEPTH, angle, (plate_x, plate_y))
