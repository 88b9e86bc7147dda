"""The built-in layouts: where each card of a zone rests, in the zone's own frame."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import attrs
import numpy as np

from cardfx.common.arrays import Floats
from cardfx.common.validation import finite, not_negative, positive, whole
from cardfx.table.layouts.base import ArrayLayout, Columns, LayoutInput

SCROLL_MARGIN = 14.0
"""Pixels round the cards of a `ScrollGrid`, so that a hovered one is not cut off."""


def _checked(check: Callable[..., Any], *limits: int, optional: bool = False) -> Any:
    def validate(layout: object, field: attrs.Attribute[Any], value: Any) -> None:
        if value is not None or not optional:
            check(f"{type(layout).__name__}'s {field.name}", value, *limits)

    return validate


@attrs.frozen(kw_only=True)
class Row(ArrayLayout):
    """Side by side and centred, overlapping when crowded.

    Attributes:
        gap: Pixels between cards; a negative gap overlaps them.
        width: The most pixels that the row may span, before the zone's scale. By default a hand's
            row fits its seat.
    """

    gap: float = attrs.field(default=12.0, validator=_checked(finite))
    width: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))

    def arrange(self, cards: LayoutInput) -> Columns:
        steps = cards.widths[:-1] + self.gap
        return _side_by_side(cards.widths, steps, self.width or cards.room[0]), 0.0, 0.0, 1.0


@attrs.frozen(kw_only=True)
class Fan(ArrayLayout):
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

    def arrange(self, cards: LayoutInput) -> Columns:
        widths, count = cards.widths, len(cards.widths)
        angles = _centred(count, self.angle, min(self.spread, 170.0))
        edge = math.radians(angles[-1])
        # The cards at the ends lean out by this much.
        lean = widths.max() * (math.cos(edge) - 1.0) + cards.heights.max() * math.sin(edge)
        xs = _side_by_side(widths, widths[:-1] * self.spacing, (self.width or cards.room[0]) - lean)
        if not edge:
            return xs, 0.0, 0.0, 1.0
        reach = np.abs(xs).max()
        if reach and widths.min() < widths.max():
            angles = angles[-1] * xs / reach
        radius, turns = reach / math.sin(edge), np.radians(angles)
        sag = radius * (1.0 - math.cos(edge))
        return radius * np.sin(turns), radius * (np.cos(turns) - 1.0) + sag / 2, angles, 1.0


@attrs.frozen
class Grid(ArrayLayout):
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

    @property
    def places(self) -> int:
        return self.rows * self.columns

    def arrange(self, cards: LayoutInput) -> Columns:
        width, height, count = cards.widths.max(), cards.heights.max(), len(cards.widths)
        rows = max(self.rows, math.ceil(count / self.columns))
        gap = max(self.gap, 0.0)
        scale = (self.rows * (height + gap) - gap) / (rows * (height + gap) - gap)
        down, across = np.divmod(np.arange(count), self.columns)
        xs = _centred(self.columns, (width + self.gap) * scale)
        ys = _centred(rows, -(height + self.gap) * scale)
        return xs[across], ys[down], 0.0, scale


@attrs.frozen
class ScrollGrid(ArrayLayout):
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

    def arrange(self, cards: LayoutInput) -> Columns:
        width, height = cards.widths.max(), cards.heights.max()
        down, across = np.divmod(np.arange(len(cards.widths)), self.columns)
        first = (self.height - height) / 2 - SCROLL_MARGIN + cards.scroll
        xs = _centred(self.columns, width + self.gap)
        return xs[across], first - down * (height + self.gap), 0.0, 1.0


@attrs.frozen(kw_only=True)
class Stack(ArrayLayout):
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

    def arrange(self, cards: LayoutInput) -> Columns:
        widths = cards.widths
        index = np.arange(len(widths))
        heights = self.thickness * (1.0 - np.exp(-index / 50))
        xs = -0.35 * heights
        if splayed := min(self.splay, len(widths)):
            widths = widths[-splayed:]
            xs[-splayed:] += _running(0.27 * widths[:-1]) + (widths - widths[0]) / 2
        return xs, heights, self.scatter * np.sin(index * 2.4) if self.scatter else 0.0, 1.0


@attrs.frozen(kw_only=True)
class Cascade(ArrayLayout):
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

    def arrange(self, cards: LayoutInput) -> Columns:
        heights = cards.heights
        up = 0.27 * heights if self.step is None else self.step
        down = np.minimum(0.08 * heights, up) if self.hidden_step is None else self.hidden_step
        tops = _running(np.where(cards.face_up, up, down)[:-1])
        later = tops > 0
        room = (self.height or cards.room[1]) - heights[later]
        tops *= max((room / tops[later]).min(initial=1.0), 0.0)
        return 0.0, (heights[0] - heights) / 2 - tops, 0.0, 1.0


@attrs.frozen(kw_only=True)
class Trick(ArrayLayout):
    """Each card toward the zone that it came from. Others take the quarters, from the bottom.

    Attributes:
        spread: How far from the centre a card lies, as a share of its own size.
        scatter: The most degrees by which a card lies askew.
    """

    spread: float = attrs.field(default=0.5, validator=_checked(not_negative))
    scatter: float = attrs.field(default=5.0, validator=_checked(not_negative))

    def arrange(self, cards: LayoutInput) -> Columns:
        index = np.arange(len(cards.widths))
        turns = np.radians(180.0 + 90.0 * index)
        for i, bearing in enumerate(cards.bearings):
            turns[i] = turns[i] if bearing is None else math.radians(bearing)
        # Wider than high, so that the cards at the sides leave the others' indices showing.
        xs, ys = 1.5 * cards.widths * np.sin(turns), 0.8 * cards.heights * np.cos(turns)
        return self.spread * xs, self.spread * ys, self.scatter * np.sin(index * 2.4 - 0.6), 1.0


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
