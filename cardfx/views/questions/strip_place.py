"""Finds room for a question's strip: by the bottom seat, and off the cards and the widgets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.entities.pose import Bounds
from cardfx.table.layouts import Stack
from cardfx.table.seating.plan import piece_scale
from cardfx.ui.containers.container import Container

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl
    from cardfx.ui.widgets import Widget

OFFERED, IN_SIGHT, EMPTY = 8.0, 1.0, 0.1
"""How much it matters to cover something: what must be clicked, anything else, an empty place."""

_GAP = 8.0
_BADGE = 10.0  # by which a pile's count hangs over its corner
_RISE = 0.18  # of a card's height, which a selected or hovered card needs above it
_COVER_COST = 0.5  # pixels of distance that are worth one square pixel less of cover
_OFF_CENTRE_COST = 0.35  # for each pixel to the side of the seat's middle
_MOVE_COST, _MOST_MOVE_COST = 2.0, 200.0  # for each pixel from where the last strip stood
_CHIPS_HEIGHT, _CHIPS_FIGURE = 52.0, 30.0  # above a pile's foot and under it


class Obstacle(NamedTuple):
    """A box to keep off, and the cost of each part of it that is covered."""

    box: Bounds
    weight: float


class Place(NamedTuple):
    """The best centre for a strip of some size, and how bad that is."""

    cost: float
    x: float
    y: float


def seat_box(hand: ZoneImpl) -> Bounds:
    """What a hand covers, with its panel, and with room for its cards to rise."""
    geometry = hand.geometry
    box = geometry.frame() if hand.kind == "hand" and hand.panel and not geometry.plate else None
    cards, rise = geometry.bounds, _RISE * hand.world.card_size[1] * hand.scale
    return (box or cards)._replace(top=max((box or cards).top, cards.top + rise))


def _zone_box(zone: ZoneImpl) -> Bounds:
    if not isinstance(zone.layout, Stack):
        return seat_box(zone) if zone.kind == "hand" else zone.geometry.bounds
    left, right, bottom, top = zone.geometry.bounds
    return Bounds(left - _BADGE, right + _BADGE, bottom - _BADGE, top)


def table_obstacles(table: TableImpl, offered: set[ZoneImpl]) -> Iterator[Obstacle]:
    """The zones, name plates and chips that show."""
    unit = piece_scale(table.canvas)
    for zone in table.zones:
        if not zone.visible:
            continue
        usual = IN_SIGHT if zone.cards or zone.kind == "hand" else EMPTY
        yield Obstacle(_zone_box(zone), OFFERED if zone in offered else usual)
        if plate := zone.geometry.plate_bounds:
            yield Obstacle(plate, IN_SIGHT)
    for pile in table.chips.piles.values():
        if pile.amount:
            half = min(pile.spot.width, 90 * unit) / 2
            low, high = pile.y - _CHIPS_FIGURE * unit, pile.y + _CHIPS_HEIGHT * unit
            yield Obstacle(Bounds(pile.x - half, pile.x + half, low, high), IN_SIGHT)


def widget_obstacles(widget: Widget) -> Iterator[Obstacle]:
    """Its box. A container of zones is mostly felt, so there only its widgets count."""
    if isinstance(widget, Container) and widget._zones and not widget.panel:
        for child in widget._items:
            if child is not None and not child._is_zone and child.visible:
                yield from widget_obstacles(child)
    else:
        yield Obstacle(widget.bounds, IN_SIGHT)


def is_in_the_way(box: Bounds, obstacles: tuple[Obstacle, ...]) -> bool:
    return any(
        max(box.left, other.left) < min(box.right, other.right)
        and max(box.bottom, other.bottom) < min(box.top, other.top)
        for other, weight in obstacles
        if weight > EMPTY
    )


@lru_cache(maxsize=64)
def best_place(
    size: tuple[float, float],
    seat: Bounds,
    room: Bounds,
    obstacles: tuple[Obstacle, ...],
    foot: tuple[float, float] | None = None,
) -> Place:
    """The place in `room` that is nearest to `seat`, covers least, and moves least from `foot`.

    `foot` is the middle of the last strip's lower edge. The best place lies there, over the seat's
    middle or against some edge, so only those are tried.
    """
    former = () if foot is None else (foot[0], foot[1] + size[1] / 2)
    boxes = np.array([each.box for each in obstacles]).reshape(-1, 4)
    weights = np.array([each.weight for each in obstacles])
    axes = []
    for axis, side in enumerate(size):
        half, low, high = side / 2, 2 * axis, 2 * axis + 1
        lows, highs = boxes[:, low], boxes[:, high]
        start, end, near, far = room[low], room[high], seat[low], seat[high]
        usual = [(near + far) / 2, *former[axis : axis + 1]]
        tries = np.concatenate([usual, highs + half + _GAP, lows - half - _GAP])
        middle = (start + end) / 2
        tries = tries.clip(min(start + half, middle), max(end - half, middle))[:, None]
        reach = half + _GAP - 1
        shared = np.minimum(highs, tries + reach) - np.maximum(lows, tries - reach)
        tries = tries[:, 0]
        apart = np.maximum(np.maximum(near - tries, tries - far) - half, 0)
        axes.append((tries, np.maximum(shared, 0), apart, abs(tries - (near + far) / 2)))
    (xs, across, gap_x, aside), (ys, up, gap_y, rise) = axes
    costs = _COVER_COST * (across * weights) @ up.T + np.hypot(gap_x[:, None], gap_y)
    costs += _OFF_CENTRE_COST * aside[:, None] + 1e-3 * rise
    if former:
        moved = np.hypot(xs[:, None] - former[0], ys - former[1])
        costs += np.minimum(_MOVE_COST * moved, _MOST_MOVE_COST)
    column, row = divmod(int(costs.argmin()), len(ys))
    spill = max(size[0] - room.width, 0) * size[1]
    return Place(costs.item(column, row) + OFFERED * spill, xs.item(column), ys.item(row))
