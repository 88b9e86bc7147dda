"""What a table asks of its seating, and what it gets back."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from cardfx.common.validation import finite, pair, positive, shown
from cardfx.entities.pose import bounds_of

HEADER, PADDING = 30.0, 12.0
"""The strip for a hand's title and score, and the space round its cards, in pixels."""

PLATE_SIZE = (160.0, 48.0)
"""A name plate's width and height in pixels, before the canvas's `piece_scale`."""

MAX_HANDS = 10

Point = tuple[float, float]

SHOE_INSET = (99.0, 49.0)
"""From the top right corner to the shoe's position, in pixels."""
SHOE_ROOM = (244.0, 172.0)
"""The width and height that the shoe takes of that corner."""


class Seat(NamedTuple):
    """The box that a hand must fit, in canvas pixels by its centre, turned `angle` clockwise."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0
    plate: Point | None = None
    """The centre of a name plate, which takes the place of the hand's panel."""


def scaled(seat: Seat, scale: float) -> Seat:
    """The same seat on a canvas that is `scale` times as large."""
    plate = seat.plate and (seat.plate[0] * scale, seat.plate[1] * scale)
    x, y, width, height = (number * scale for number in seat[:4])
    return Seat(x, y, width, height, seat.angle, plate)


class Seating(Protocol):
    """What a table asks of its seating. The board and the piles go in the room that is left.

    To place those too, as the built-in seatings do, also give it a method `plan(needs)` that takes
    `SeatingNeeds` and returns a `SeatingPlan`.
    """

    def seats(self, count: int, canvas: tuple[float, float], /) -> Iterable[Sequence[Any]]:
        """A `Seat` for each hand, the player's first."""


class SeatingNeeds(NamedTuple):
    """What a table has to seat."""

    count: int  # type: ignore[assignment]
    """How many hands."""
    canvas: tuple[float, float]
    """The width and height, in pixels."""
    tall: bool = False
    """Whether the hands are more than one card high."""
    board: bool = False
    """Whether there is a board."""
    shoe: bool = False
    """Whether the shoe shows."""


class SeatingPlan(NamedTuple):
    """Where everything on a table goes, in canvas pixels."""

    seats: list[Seat]
    """One for each hand, the player's first."""
    middle: Seat
    """The box for the board and the piles."""
    shoe: tuple[float, float]
    """The shoe's position."""
    scale: float = 1.0
    """The largest scale that any zone is given."""
    narrow: bool = False
    """Whether width is scarce: the player's cards shrink, and the piles may go above the board."""
    rail: Seat | None = None
    """The outer edge of a round-ended table, for a view to draw."""


def narrowed(plan: SeatingPlan, share: float) -> SeatingPlan:
    """The same plan with only `share` of each box's width, which leaves more room for chips."""
    *seats, middle = (box._replace(width=box.width * share) for box in (*plan.seats, plan.middle))
    return plan._replace(seats=seats, middle=middle)


def piece_scale(canvas: Point) -> float:
    """The size of name plates and chips: 1 on a canvas of 1280×720, or of 720×1280."""
    return min(max(canvas) / 1280.0, min(canvas) / 720.0)


def shoe_place(canvas: Point) -> Point:
    return canvas[0] - SHOE_INSET[0], canvas[1] - SHOE_INSET[1]


def check_seating(seating: Any) -> Seating:
    if isinstance(seating, type) or not callable(getattr(seating, "seats", None)):
        raise ValueError(
            "a seating is Boxes(), Oval(), Compass() or an object with a seats(count, canvas) "
            f"method, not {shown(seating)}"
        )
    return seating  # type: ignore[no-any-return]


def plan_of(seating: Any, needs: SeatingNeeds) -> SeatingPlan:
    """Ask a seating for its plan, and check it. A custom seating may raise."""
    # A subclass that overrides only `seats` does not want the `plan` that it inherits.
    owner = next(
        (kind for kind in type(seating).__mro__ if {"seats", "plan"} & {*vars(kind)}), object
    )
    if not callable(vars(owner).get("plan")):
        name, canvas = f"{type(seating).__name__}.seats()", needs.canvas
        seats = _checked_seats(name, seating.seats(needs.count, canvas), needs.count)
        middle = _room_left(seats, canvas)
        return SeatingPlan(seats, middle, shoe_place(canvas), narrow=canvas[0] < canvas[1])
    name, plan = f"{type(seating).__name__}.plan()", seating.plan(needs)
    if not isinstance(plan, SeatingPlan):
        raise ValueError(f"{name} must give a SeatingPlan, not {shown(plan)}")
    return SeatingPlan(
        _checked_seats(name, plan.seats, needs.count),
        _checked_seat(name, plan.middle),
        _checked_point(f"the shoe from {name}", plan.shoe),
        positive(f"the scale from {name}", plan.scale),
        bool(plan.narrow),
        None if plan.rail is None else _checked_seat(name, plan.rail),
    )


def _checked_seats(name: str, given: Any, count: int) -> list[Seat]:
    seats = [_checked_seat(name, each) for each in (given if isinstance(given, Iterable) else ())]
    if len(seats) != count:
        raise ValueError(f"{name} gave {len(seats)} seats for {count} hands")
    return seats


def _checked_point(name: str, point: Any) -> Point:
    x, y = pair(name, "(x, y)", point)
    return finite(f"each number of {name}", x), finite(f"each number of {name}", y)


def _checked_seat(name: str, seat: Any) -> Seat:
    if not isinstance(seat, Sequence) or not 4 <= len(seat) <= 6:
        raise ValueError(f"{name} must give a Seat(x, y, width, height) each, not {shown(seat)}")
    number, given = f"each number from {name}", Seat(*seat)
    x, y, width, height, angle = (finite(number, each) for each in given[:5])
    checked = Seat(x, y, width, height, angle)
    if given.plate is not None:
        checked = checked._replace(plate=_checked_point(f"each plate from {name}", given.plate))
    positive(f"the width and height of each seat from {name}", min(checked[2:4]))
    return checked


def _room_left(seats: list[Seat], canvas: tuple[float, float]) -> Seat:
    """The box round the canvas's centre, clear of the seats, that best fits a row of cards."""
    x, y = canvas[0] / 2, canvas[1] / 2
    boxes = [bounds_of(*seat[:5]) for seat in seats]
    gaps = [(max(b.left - x, x - b.right), max(b.bottom - y, y - b.top)) for b in boxes]
    reaches = itertools.product({x, *(gap[0] for gap in gaps)}, {y, *(gap[1] for gap in gaps)})
    clear = [
        (min(across, x) - PADDING, min(up, y) - PADDING)
        for across, up in reaches
        if all(across <= gap[0] or up <= gap[1] for gap in gaps) and min(across, up) > PADDING
    ]
    across, up = max(
        clear,
        key=lambda size: (min(size[0], 2.5 * size[1]), math.prod(size)),
        default=(x / 2, y / 2),
    )
    return Seat(x, y, 2 * across, 2 * up)
