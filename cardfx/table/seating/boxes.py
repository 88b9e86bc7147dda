"""`Boxes`: the usual seating, with each hand upright in a box of its own."""

from __future__ import annotations

import attrs

from cardfx.common.validation import whole
from cardfx.table.seating.plan import (
    MAX_HANDS,
    SHOE_ROOM,
    Seat,
    SeatingNeeds,
    SeatingPlan,
    scaled,
    shoe_place,
)

# For each number of hands: how many sit on the left, at the top and on the right.
SIDES = {
    0: (0, 0, 0),
    1: (0, 0, 0),
    2: (0, 1, 0),
    3: (1, 0, 1),
    4: (1, 1, 1),
    5: (1, 2, 1),
    6: (2, 1, 2),
    7: (2, 2, 2),
    8: (2, 3, 2),
    9: (3, 2, 3),
    10: (3, 3, 3),
}

# On the 1280×720 canvas. The foot is left for a line of hints, and the top right for the shoe.
_FOOT, _TOP, _UNDER_SHOE, _GAP = 34.0, 704.0, 506.0, 10.0
_SIDE_WIDTH, _SIDE_X = 290.0, 161.0

# Widths over heights. Past the widest the table stays in the middle, within the eye's reach.
_PORTRAIT, _WIDE, _WIDEST = 1.0, 2.0, 2.4


@attrs.frozen
class Boxes:
    """Seats the hands upright, clockwise from the bottom, round the edges of any canvas."""

    def seats(self, count: int, canvas: tuple[float, float], /) -> list[Seat]:
        """A `Seat` for each hand, the player's first."""
        return self.plan(SeatingNeeds(whole("count", count, 0, MAX_HANDS), canvas)).seats

    def plan(self, needs: SeatingNeeds, /) -> SeatingPlan:
        """Where the hands, the middle and the shoe go."""
        (width, height), shoe = needs.canvas, shoe_place(needs.canvas)
        if width < _PORTRAIT * height:
            unit = min(width / 540.0, height / 800.0)
            boxes = _portrait(needs, width / unit, height / unit, unit)
            *seats, middle = (scaled(box, unit) for box in boxes)
            return SeatingPlan(seats, middle, shoe, max(unit, 1.0), narrow=True)
        used = min(width, _WIDEST * height)
        margin, across, up = (width - used) / 2, used / 1280.0, height / 720.0
        *seats, middle = (
            Seat(margin + box.x * across, box.y * up, box.width * across, box.height * up)
            for box in _landscape(needs.count, tall=needs.tall, board=needs.board)
        )
        return SeatingPlan(seats, middle, shoe, max(up, 1.0) if width > _WIDE * height else 1.0)


def _landscape(hands: int, *, tall: bool, board: bool) -> list[Seat]:
    """The hands' boxes and then the middle one, on a canvas of 1280×720."""
    left, top, right = SIDES[hands]
    near = (270.0 if top else 330.0) if tall else (226.0 if top else 250.0)
    far = 216.0 if tall else 186.0
    boxes = [Seat(640.0, _FOOT + near / 2, 640.0 if left else 900.0, near)][:hands]

    floor = _FOOT + near + _GAP if hands else _FOOT
    ceiling = _TOP - far - _GAP if top else 600.0
    middle = Seat(640.0, (floor + ceiling) / 2, 640.0 if left else 760.0, ceiling - floor)
    if board and top and not tall:
        # Hemmed in by seats, a board stands back from them, and leaves room for a line under it.
        middle = Seat(640.0, middle.y + 18.0, middle.width - 70.0, middle.height - 60.0)

    height, third = (_UNDER_SHOE - _FOOT - _GAP) / 2, (_UNDER_SHOE - _FOOT - 2 * _GAP) / 3
    column = {
        0: [],
        1: [(min(middle.y, _UNDER_SHOE - 140.0), 280.0 if tall else 230.0)],
        2: [(_FOOT + height / 2, height), (_UNDER_SHOE - height / 2, height)],
        3: [(_FOOT + (i + 0.5) * third + i * _GAP, third) for i in range(3)],
    }
    if hands == 3 and not tall:
        # Three sit in an arc, as at a casino table, which leaves room for a full-size board.
        column[1] = [(205.0, 230.0)]
        middle = Seat(640.0, 465.0, 750.0, 280.0)
    boxes += [Seat(_SIDE_X, y, _SIDE_WIDTH, h) for y, h in column[left]]
    pitch = min(730.0 / max(top, 1), 650.0)
    boxes += [
        Seat(640.0 + (i - (top - 1) / 2) * pitch, _TOP - far / 2, pitch - _GAP, far)
        for i in range(top)
    ]
    boxes += [Seat(1280.0 - _SIDE_X, y, _SIDE_WIDTH, h) for y, h in reversed(column[right])]
    return [*boxes, middle]


# On a canvas about 540 wide. A hint may wrap to two lines at the foot.
_PORTRAIT_FOOT, _MARGIN = 54.0, 8.0


def _portrait(needs: SeatingNeeds, width: float, height: float, unit: float) -> list[Seat]:
    """In rows: the top seats by the shoe, pairs of side seats round the middle, and the player."""
    hands, tall = needs.count, needs.tall
    shoe_width, shoe_height = (size / unit * needs.shoe for size in SHOE_ROOM)
    pairs, top, _ = SIDES[hands]
    if top > 1 and needs.shoe:  # beside the shoe there is room for one
        pairs, top = divmod(hands - 1, 2)
    inner = width - 2 * _MARGIN
    near = (300.0 - 12.0 * hands if tall else 240.0 if hands < 6 else 216.0) if hands else 0.0
    boxes = [Seat(width / 2, _PORTRAIT_FOOT + near / 2, inner, near)][:hands]

    floor, ceiling = _PORTRAIT_FOOT + near + _GAP, height - _MARGIN
    rows = pairs + (top > 0)
    # The middle takes as much as one and a half rows, or more once those are full size.
    spare = ceiling - floor - (0.0 if top else shoe_height) - rows * _GAP
    row = min(spare / (rows + 1.5), 240.0 if tall else 170.0)
    if top and row < shoe_height:
        row = min(row, (spare - shoe_height) / (pairs + 1.5))
    pitch = (inner - shoe_width + _GAP) / max(top, 1)
    tops = [
        Seat(_MARGIN + (i + 0.5) * pitch - _GAP / 2, ceiling - row / 2, pitch - _GAP, row)
        for i in range(top)
    ]
    ceiling -= max(row + _GAP if top else 0.0, shoe_height)

    below = pairs // 2
    above = pairs - below
    ys = [floor + i * (row + _GAP) + row / 2 for i in range(below)]
    ys += [ceiling - i * (row + _GAP) - row / 2 for i in reversed(range(above))]
    floor, ceiling = floor + below * (row + _GAP), ceiling - above * (row + _GAP)
    side = (inner - _GAP) / 2
    boxes += [Seat(_MARGIN + side / 2, y, side, row) for y in ys]
    boxes += tops
    boxes += [Seat(width - _MARGIN - side / 2, y, side, row) for y in reversed(ys)]
    return [
        *boxes,
        Seat(width / 2, (floor + ceiling) / 2, inner - 2 * _GAP, ceiling - floor - _GAP),
    ]
