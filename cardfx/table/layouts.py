"""Layouts: where each card of a zone rests, in the zone's own frame.

A layout is any object with a ``slots(cards)`` method that gives a `Slot`, or an ``(x, y)`` pair,
for each card: in pixels from the zone's position, before the zone's angle and scale.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import attrs

from cardfx.common.validation import finite, not_negative, positive, whole
from cardfx.entities.card import Card, world_of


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


class Spread(list[Any]):
    """The cards that a zone hands to its layout, with what the built-in ones need besides."""

    card_size: tuple[float, float] = (140.0, 196.0)
    room: tuple[float, float] = (math.inf, math.inf)
    """The width and height that the cards may take up, in the zone's frame."""
    sides: Sequence[bool] = ()


def _spread(cards: Sequence[Card]) -> Spread:
    if isinstance(cards, Spread):
        return cards
    spread = Spread(cards)
    spread.sides = [getattr(card, "face_up", True) for card in cards]
    if cards and isinstance(cards[0], Card):
        spread.card_size = world_of(cards[0]).card_size
    return spread


def _checked(check: Callable[..., Any], *limits: int, optional: bool = False) -> Any:
    def validate(layout: object, field: attrs.Attribute[Any], value: Any) -> None:
        if value is not None or not optional:
            check(f"{type(layout).__name__}'s {field.name}", value, *limits)

    return validate


def _centred(count: int, step: float, span: float) -> list[float]:
    """`count` places `step` apart round 0, closer if need be to stay within `span`."""
    if count > 1 and abs(step) * (count - 1) > span:
        step = math.copysign(max(span, 0.0) / (count - 1), step)
    return [(i - (count - 1) / 2) * step for i in range(count)]


@attrs.frozen(kw_only=True)
class Row:
    """Side by side and centred, overlapping when crowded.

    Attributes:
        gap: Pixels between cards; a negative gap overlaps them.
        width: The most pixels that the row may span. By default a hand's row fits its seat.
    """

    gap: float = attrs.field(default=12.0, validator=_checked(finite))
    width: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests."""
        spread = _spread(cards)
        width = spread.card_size[0]
        span = (self.width or spread.room[0]) - width
        return [Slot(x, 0.0) for x in _centred(len(cards), width + self.gap, span)]


@attrs.frozen(kw_only=True)
class Fan:
    """Overlapping on an arc, as held in a hand, and closer when crowded.

    Attributes:
        spacing: From one card's centre to the next, as a share of a card's width.
        angle: Degrees from one card to the next.
        spread: The most degrees from the first card to the last.
        width: The most pixels that the fan may span. By default a hand's fan fits its seat.
    """

    spacing: float = attrs.field(default=0.55, validator=_checked(positive))
    angle: float = attrs.field(default=6.0, validator=_checked(not_negative))
    spread: float = attrs.field(default=20.0, validator=_checked(not_negative))
    width: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests."""
        spread = _spread(cards)
        width, height = spread.card_size
        angles = _centred(len(cards), self.angle, min(self.spread, 170.0))
        edge = math.radians(angles[-1]) if angles else 0.0
        reach = width * math.cos(edge) + height * math.sin(edge)
        xs = _centred(len(cards), width * self.spacing, (self.width or spread.room[0]) - reach)
        if not edge:
            return [Slot(x, 0.0) for x in xs]
        radius = xs[-1] / math.sin(edge)
        sag = radius * (1.0 - math.cos(edge))
        return [
            Slot(radius * math.sin(turn), radius * (math.cos(turn) - 1.0) + sag / 2, angle)
            for angle, turn in zip(angles, map(math.radians, angles), strict=True)
        ]


@attrs.frozen
class Grid:
    """Fixed places, filled row by row from the top left. Extra cards add rows, and all shrink.

    Attributes:
        rows: How many rows.
        columns: How many columns.
        gap: Pixels between cards.
    """

    rows: int = attrs.field(validator=_checked(whole, 1, 1000))
    columns: int = attrs.field(validator=_checked(whole, 1, 1000))
    gap: float = attrs.field(default=12.0, kw_only=True, validator=_checked(finite))

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests."""
        width, height = _spread(cards).card_size
        rows = max(self.rows, math.ceil(len(cards) / self.columns))
        scale = 1.0
        if rows > self.rows:
            gap = max(self.gap, 0.0)
            scale = (self.rows * (height + gap) - gap) / (rows * (height + gap) - gap)
        xs = _centred(self.columns, (width + self.gap) * scale, math.inf)
        ys = _centred(rows, -(height + self.gap) * scale, math.inf)
        return [
            Slot(xs[i % self.columns], ys[i // self.columns], 0.0, scale) for i in range(len(cards))
        ]


@attrs.frozen(kw_only=True)
class Stack:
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

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests. Only a splayed card's place hangs on how many lie above it."""
        heights = [self.thickness * (1.0 - math.exp(-i / 50)) for i in range(len(cards))]
        first, step = max(len(cards) - self.splay, 0), 0.27 * _spread(cards).card_size[0]
        return [
            Slot(
                max(i - first, 0) * step - 0.35 * height,
                height,
                self.scatter * math.sin(i * 2.4) + 0.0,
            )
            for i, height in enumerate(heights)
        ]


@attrs.frozen(kw_only=True)
class Cascade:
    """A column that runs down from the zone's position, closer when crowded.

    Attributes:
        step: Pixels that show of a face-up card; by default enough for its index.
        hidden_step: Pixels that show of a face-down card.
        height: The most pixels that the column may span. By default it stops at the canvas's edge.
    """

    step: float | None = attrs.field(default=None, validator=_checked(not_negative, optional=True))
    hidden_step: float | None = attrs.field(
        default=None, validator=_checked(not_negative, optional=True)
    )
    height: float | None = attrs.field(default=None, validator=_checked(positive, optional=True))

    def slots(self, cards: Sequence[Card], /) -> list[Slot]:
        """Where each card rests."""
        spread = _spread(cards)
        height = spread.card_size[1]
        up = 0.27 * height if self.step is None else self.step
        down = min(0.08 * height, up) if self.hidden_step is None else self.hidden_step
        drops = [0.0]
        for side in spread.sides[:-1]:
            drops.append(drops[-1] + (up if side else down))
        span = max((self.height or spread.room[1]) - height, 0.0)
        squeeze = span / drops[-1] if drops[-1] > span else 1.0
        return [Slot(0.0, 0.0 - drop * squeeze) for drop in drops[: len(cards)]]
