"""Where the hands, the board and the piles go on the canvas."""

from __future__ import annotations

from typing import NamedTuple

MAX_HANDS = 8

HEADER, PADDING = 30.0, 12.0
"""The strip for a hand's title and score, and the space round its cards, in pixels."""


class Seat(NamedTuple):
    """A box on the canvas, by its centre."""

    x: float
    y: float
    width: float
    height: float


# For each number of hands: how many sit on the left, at the top and on the right.
_SIDES = {
    1: (0, 0, 0),
    2: (0, 1, 0),
    3: (1, 0, 1),
    4: (1, 1, 1),
    5: (1, 2, 1),
    6: (2, 1, 2),
    7: (2, 2, 2),
    8: (2, 3, 2),
}

# On the 1280×720 canvas. The foot is left for a line of hints, and the top right for the shoe.
_FOOT, _TOP, _UNDER_SHOE, _GAP = 34.0, 704.0, 506.0, 10.0
_SIDE_WIDTH, _SIDE_X = 290.0, 161.0


def seats(
    hands: int, canvas: tuple[float, float], *, tall: bool, board: bool
) -> tuple[list[Seat], Seat]:
    """Each hand's box, clockwise from the player's at the bottom, and the box in the middle.

    `tall` is for hands that are more than one card high, and `board` for a table that has one.
    """
    left, top, right = _SIDES[hands] if hands else (0, 0, 0)
    near = (270.0 if top else 330.0) if tall else (226.0 if top else 250.0)
    far = 216.0 if tall else 186.0
    boxes = [Seat(640.0, _FOOT + near / 2, 640.0 if left else 900.0, near)][:hands]

    floor = _FOOT + near + _GAP if hands else _FOOT
    ceiling = _TOP - far - _GAP if top else 600.0
    middle = Seat(640.0, (floor + ceiling) / 2, 640.0 if left else 760.0, ceiling - floor)
    if board and top and not tall:
        # Hemmed in by seats, a board stands back from them, and leaves room for a line under it.
        middle = Seat(640.0, middle.y + 18.0, middle.width - 70.0, middle.height - 60.0)

    height = (_UNDER_SHOE - _FOOT - _GAP) / 2
    column = {
        0: [],
        1: [(min(middle.y, _UNDER_SHOE - 140.0), 280.0 if tall else 230.0)],
        2: [(_FOOT + height / 2, height), (_UNDER_SHOE - height / 2, height)],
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

    across, up = canvas[0] / 1280.0, canvas[1] / 720.0
    *boxes, middle = (
        Seat(box.x * across, box.y * up, box.width * across, box.height * up)
        for box in (*boxes, middle)
    )
    return boxes, middle


def centre(
    middle: Seat, card_size: tuple[float, float], board: int, *, piles: bool
) -> dict[str, tuple[float, float, float]]:
    """The x, y and scale of the board, deck, hold area and discard pile, in one row."""
    width, height = card_size
    pitch = 1.22 * width
    piles_width, board_width = 2 * pitch + width, board * (width + 12.0) - 12.0
    both = piles and board > 0
    wide = (
        piles_width + 0.4 * width + board_width if both else board_width if board else piles_width
    )
    # The hold area is raised by a third of a card.
    high = height * (1.4 if piles or not board else 1.08)
    scale = min(1.0, middle.width / wide, middle.height / high)
    y = middle.y - (height * scale / 6 if piles or not board else 0.0)
    x = middle.x - (wide - piles_width) / 2 * scale if board else middle.x
    return {
        "board": (middle.x + (wide - board_width) / 2 * scale if both else middle.x, y, scale),
        "deck": (x - pitch * scale, y, scale),
        "hold": (x, y + height * scale / 3, scale),
        "discard": (x + pitch * scale, y, scale),
    }
