"""Layouts: where each card of a zone rests, in the zone's own frame.

A layout is any object with a ``slots(cards)`` method that gives a `Slot`, or an ``(x, y)`` pair,
for each card: in pixels from the zone's position, before the zone's angle and scale.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import attrs
import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.common.validation import finite, not_negative, positive, shown, whole
from cardfx.entities.card import Card

_USUAL_SIZE = (140.0, 196.0)

SCROLL_MARGIN = 14.0
"""Pixels round the cards of a `ScrollGrid`, so that a hovered one is not cut off."""


class Slot(NamedTuple):
    """Where a card rests: its centre in pixels, degrees clockwise, and its scale."""

    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0


class Layout(Protocol):
    """What a zone asks of its layout."""

    def slots(self, cards: Sequence[Card], /) -> Iterable[Sequence[float]]:
        """A `Slot` or an ``(x, y)`` pair for each card."""


class LayoutInput(NamedTuple):
    """All that the built-in layouts know of the cards, with an array element for each."""

    widths: Floats
    heights: Floats
    sides: Any
    room: tuple[float, float] = (math.inf, math.inf)
    """The width and height that the cards may take up, in the zone's frame."""
    bearings: Callable[[], list[float | None]] = list
    """Gives the way to where each card came from, if known, in degrees clockwise from the top."""
    scroll: float = 0.0


class LayoutCards(list[Any]):
    """The list that a game's layout is given. A built-in one that it calls finds the room here."""

    input: LayoutInput


def check_layout(layout: Any) -> Layout:
    if isinstance(layout, type) or not callable(getattr(layout, "slots", None)):
        raise ValueError(
            "a layout is Row(), Fan(), Grid(rows, columns), Stack(), Cascade(), Trick() or an "
            f"object with a slots(cards) method, not {shown(layout)}"
        )
    return layout  # type: ignore[no-any-return]


def _checked(check: Callable[..., Any], *limits: int, optional: bool = False) -> Any:
    def validate(layout: object, field: attrs.Attribute[Any], value: Any) -> None:
        if value is not None or not optional:
            check(f"{type(layout).__name__}'s {field.name}", value, *limits)

    return validate


class _BuiltIn:
    """A layout whose formula works on arrays."""

    __slots__ = ()

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests."""
        return [Slot(*each) for each in builtin_slots(self, _input_of(cards)).tolist()]


@attrs.frozen(kw_only=True)
class Row(_BuiltIn):
    """Side by side and centred, overlapping when crowded.

    Attributes:
        gap: Pixels between cards; a negative gap overlaps them.
        width: The most pixels that the row may span, before the zone's scale. By default a hand's
            row fits its seat.
    """

    gap: float = attrs.field(default=12.0, validator=_checked(finite))
    width: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))


@attrs.frozen(kw_only=True)
class Fan(_BuiltIn):
    """Overlapping on an arc, as held in a hand, and closer when crowded.

    Attributes:
        spacing: From one card's centre to the next, as a share of a card's width.
        angle: Degrees from one card to the next.
        spread: The most degrees from the first card to the last.
        width: The most pixels that the fan may span, before the zone's scale. By default a hand's
            fan fits its seat.
    """

    spacing: float = attrs.field(default=0.55, validator=_checked(positive))
    angle: float = attrs.field(default=6.0, validator=_checked(not_negative))
    spread: float = attrs.field(default=20.0, validator=_checked(not_negative))
    width: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))


@attrs.frozen
class Grid(_BuiltIn):
    """Fixed places, filled row by row from the top left. Extra cards add rows, and all shrink.

    Each place is as large as the largest card.

    Attributes:
        rows: How many rows.
        columns: How many columns.
        gap: Pixels between cards.
    """

    rows: int = attrs.field(validator=_checked(whole, 1, 1000))
    columns: int = attrs.field(validator=_checked(whole, 1, 1000))
    gap: float = attrs.field(default=12.0, kw_only=True, validator=_checked(finite))


@attrs.frozen
class ScrollGrid(_BuiltIn):
    """Any number of rows, filled from the top left, and seen through a window that scrolls.

    The window is upright, and centred on the zone. `Zone.scroll` moves the rows up in it.

    Attributes:
        columns: How many columns.
        height: The window's height in pixels, before the zone's scale.
        gap: Pixels between cards.
    """

    columns: int = attrs.field(validator=_checked(whole, 1, 1000))
    height: float = attrs.field(default=480.0, kw_only=True, validator=_checked(positive))
    gap: float = attrs.field(default=12.0, kw_only=True, validator=_checked(not_negative))


@attrs.frozen(kw_only=True)
class Stack(_BuiltIn):
    """A pile, which grows thicker with each card.

    Attributes:
        thickness: The height in pixels that a very tall pile nears.
        scatter: The most degrees by which a card lies askew, as on a discard pile.
        splay: How many of the top cards are spread to the right, to show their indices.
        count: Whether a table view shows the number of cards.
        marker: Whether a table view marks the place when it is empty.
    """

    thickness: float = attrs.field(default=22.0, validator=_checked(not_negative))
    scatter: float = attrs.field(default=0.0, validator=_checked(not_negative))
    splay: int = attrs.field(default=0, validator=_checked(whole, 0, 1000))
    count: bool = True
    marker: bool = True


@attrs.frozen(kw_only=True)
class Cascade(_BuiltIn):
    """A column that runs down from the zone's position, closer when crowded.

    Attributes:
        step: Pixels that show of a face-up card; by default enough for its index.
        hidden_step: Pixels that show of a face-down card.
        height: The most pixels that the column may span, before the zone's scale. By default it
            stops at the canvas's edge.
    """

    step: float | None = attrs.field(default=None, validator=_checked(not_negative, optional=True))
    hidden_step: float | None = attrs.field(
        default=None, validator=_checked(not_negative, optional=True)
    )
    height: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))


@attrs.frozen(kw_only=True)
class Trick(_BuiltIn):
    """Each card toward the zone that it came from. Others take the quarters, from the bottom.

    Attributes:
        spread: How far from the centre a card lies, as a share of its own size.
        scatter: The most degrees by which a card lies askew.
    """

    spread: float = attrs.field(default=0.5, validator=_checked(not_negative))
    scatter: float = attrs.field(default=5.0, validator=_checked(not_negative))


def is_builtin(layout: object) -> bool:
    """False for a game's own layout, which may raise, and may hang on anything."""
    return getattr(type(layout), "slots", None) is _BuiltIn.slots


def builtin_slots(layout: object, cards: LayoutInput) -> Floats:
    """A row of x, y, angle and scale for each card."""
    slots = np.empty((len(cards.widths), 4))
    if len(slots):
        formula = next(each for kind, each in _FORMULAS if isinstance(layout, kind))
        slots[:, 0], slots[:, 1], slots[:, 2], slots[:, 3] = formula(layout, cards)
    return slots + 0.0  # no negative zeros


def _input_of(cards: Sequence[Any]) -> LayoutInput:
    if isinstance(cards, LayoutCards) and len(cards) == len(cards.input.widths):
        return cards.input
    sizes = [card.size if isinstance(card, Card) else _USUAL_SIZE for card in cards]
    widths, heights = np.reshape(sizes, (-1, 2)).T
    return LayoutInput(widths, heights, np.array([getattr(c, "face_up", True) for c in cards]))


# The formulas. Each gives x, y, angle and scale, as one number or an array.

_Columns = tuple[Numbers, Numbers, Numbers, Numbers]


def _centred(count: int, step: float, span: float = math.inf) -> Floats:
    """`count` places `step` apart round 0, closer if need be to stay within `span`."""
    if count > 1 and abs(step) * (count - 1) > span:
        step = math.copysign(max(span, 0.0) / (count - 1), step)
    return (np.arange(count) - (count - 1) / 2) * step


def _running(steps: Floats) -> Floats:
    """From 0, the place after each step."""
    return np.concatenate(([0.0], steps.cumsum()))


def _side_by_side(widths: Floats, steps: Floats, width: float) -> Floats:
    """The centres of cards whose left edges are `steps` apart, or closer to fit `width`."""
    if widths.min() == widths.max():
        return _centred(len(widths), steps[0] if len(steps) else 0.0, width - widths[0])
    lefts = _running(steps)
    later = lefts > 0
    lefts *= max(((width - widths[later]) / lefts[later]).min(initial=1.0), 0.0)
    return lefts + (widths - lefts.min() - (lefts + widths).max()) / 2  # type: ignore[no-any-return]


def _row(row: Row, cards: LayoutInput) -> _Columns:
    steps = cards.widths[:-1] + row.gap
    return _side_by_side(cards.widths, steps, row.width or cards.room[0]), 0.0, 0.0, 1.0


def _fan(fan: Fan, cards: LayoutInput) -> _Columns:
    widths, count = cards.widths, len(cards.widths)
    angles = _centred(count, fan.angle, min(fan.spread, 170.0))
    edge = math.radians(angles[-1])
    # The cards at the ends lean out by this much.
    lean = widths.max() * (math.cos(edge) - 1.0) + cards.heights.max() * math.sin(edge)
    xs = _side_by_side(widths, widths[:-1] * fan.spacing, (fan.width or cards.room[0]) - lean)
    if not edge:
        return xs, 0.0, 0.0, 1.0
    reach = np.abs(xs).max()
    if reach and widths.min() < widths.max():
        angles = angles[-1] * xs / reach
    radius, turns = reach / math.sin(edge), np.radians(angles)
    sag = radius * (1.0 - math.cos(edge))
    return radius * np.sin(turns), radius * (np.cos(turns) - 1.0) + sag / 2, angles, 1.0


def _grid(grid: Grid, cards: LayoutInput) -> _Columns:
    width, height, count = cards.widths.max(), cards.heights.max(), len(cards.widths)
    rows = max(grid.rows, math.ceil(count / grid.columns))
    gap = max(grid.gap, 0.0)
    scale = (grid.rows * (height + gap) - gap) / (rows * (height + gap) - gap)
    down, across = np.divmod(np.arange(count), grid.columns)
    xs = _centred(grid.columns, (width + grid.gap) * scale)
    ys = _centred(rows, -(height + grid.gap) * scale)
    return xs[across], ys[down], 0.0, scale


def _scroll_grid(grid: ScrollGrid, cards: LayoutInput) -> _Columns:
    width, height = cards.widths.max(), cards.heights.max()
    down, across = np.divmod(np.arange(len(cards.widths)), grid.columns)
    first = (grid.height - height) / 2 - SCROLL_MARGIN + cards.scroll
    xs = _centred(grid.columns, width + grid.gap)
    return xs[across], first - down * (height + grid.gap), 0.0, 1.0


def _stack(stack: Stack, cards: LayoutInput) -> _Columns:
    widths = cards.widths
    index = np.arange(len(widths))
    heights = stack.thickness * (1.0 - np.exp(-index / 50))
    xs = -0.35 * heights
    if splayed := min(stack.splay, len(widths)):
        widths = widths[-splayed:]
        xs[-splayed:] += _running(0.27 * widths[:-1]) + (widths - widths[0]) / 2
    return xs, heights, stack.scatter * np.sin(index * 2.4) if stack.scatter else 0.0, 1.0


def _cascade(cascade: Cascade, cards: LayoutInput) -> _Columns:
    heights = cards.heights
    up = 0.27 * heights if cascade.step is None else cascade.step
    down = np.minimum(0.08 * heights, up) if cascade.hidden_step is None else cascade.hidden_step
    tops = _running(np.where(cards.sides, up, down)[:-1])
    later = tops > 0
    room = (cascade.height or cards.room[1]) - heights[later]
    tops *= max((room / tops[later]).min(initial=1.0), 0.0)
    return 0.0, (heights[0] - heights) / 2 - tops, 0.0, 1.0


def _trick(trick: Trick, cards: LayoutInput) -> _Columns:
    index = np.arange(len(cards.widths))
    turns = np.radians(180.0 + 90.0 * index)
    for i, bearing in enumerate(cards.bearings()):
        turns[i] = turns[i] if bearing is None else math.radians(bearing)
    # Wider than high, so that the cards at the sides leave the others' indices showing.
    xs, ys = 1.5 * cards.widths * np.sin(turns), 0.8 * cards.heights * np.cos(turns)
    return trick.spread * xs, trick.spread * ys, trick.scatter * np.sin(index * 2.4 - 0.6), 1.0


_FORMULAS: tuple[tuple[type, Callable[[Any, LayoutInput], _Columns]], ...] = (
    (Stack, _stack),
    (Row, _row),
    (Fan, _fan),
    (Grid, _grid),
    (ScrollGrid, _scroll_grid),
    (Cascade, _cascade),
    (Trick, _trick),
)
