"""Where the keyboard can go, and which of those places lies in a direction."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.drag_session import DragSession
    from cardfx.table.zone import Zone
    from cardfx.world import World

_SLIVER = 0.05  # a card that shows less than this much of its width is buried


class Stop(NamedTuple):
    """A place to drop carried cards."""

    x: float
    y: float
    zone: Zone | None
    position: int | None


def centre(zone: Zone) -> tuple[float, float]:
    box = zone.bounds
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def resting_place(card: Card) -> tuple[float, float]:
    if card._zone is None:
        return card.x, card.y
    slot = card._zone.slot(card._zone.index(card))
    return slot.x, slot.y


def places(world: World, only: Zone | None = None) -> tuple[Ints, list[Zone], Floats]:
    """The rows of the cards that can take the focus, top first; the zones that have none such;
    and a point for each of both."""
    store = world._store
    if store.tracks.behind:
        store.tracks.settle()
    points = np.stack([store.columns[name].values[: store.top] for name in "xy"], 1)
    allowed = world.pointer._picker.pickable(np.arange(store.top))
    chosen = allowed if only is None else np.zeros_like(allowed)
    empty = []
    for zone in world._zones if only is None else [only]:
        rows = world._rows_of(list(zone))
        # By their slots, so that quick keys need not wait for cards to land.
        slots = np.array(zone._slots(list(zone), store.flags["face_up"][rows].tolist()))
        slots = slots.reshape(-1, 4)
        points[rows] = slots[:, :2]
        shown = np.hypot(*np.diff(slots[:, :2], axis=0).T)
        shown /= world.card_size[0] * np.maximum(abs(slots[1:, 3]), 1e-9)
        # The backs under a column are of no use to anyone; a hand of backs still is.
        column = len(rows) > 0 and store.flags["face_up"][rows[-1]]
        buried = (shown < _SLIVER) | (column & (shown < 0.5) & ~store.flags["face_up"][rows[:-1]])
        chosen[rows] = allowed[rows] & zone.visible
        chosen[rows[:-1][buried]] = False
        if zone.visible and not len(rows):
            empty.append(zone)
    order = store.draw_order()[::-1]
    order = order[chosen[order]]
    centres = np.array([centre(zone) for zone in empty]).reshape(-1, 2)
    return order, empty, np.concatenate((points[order], centres))


def drop_stops(carry: DragSession) -> list[Stop]:
    """Each zone that would take the cards, and each position in a hand that reorders."""
    stops = []
    for zone in carry.takers:
        if zone is not carry.home:
            top = zone.slot(len(zone) - 1) if len(zone) else None
            x, y = centre(zone) if top is None else (top.x, top.y)
            stops.append(Stop(x, y, zone, len(zone)))
    if carry.reorder and carry.home is not None:
        lead = carry.cards.index(carry.card)
        for index in range(len(carry.home) - len(carry.cards) + 1):
            slot = carry.home.slot(index + lead)
            stops.append(Stop(slot.x, slot.y, carry.home, index))
    return stops


def toward(
    points: Floats, start: tuple[float, float], dx: float, dy: float, size: tuple[float, float]
) -> int | None:
    """The index of the point that a step in a direction should reach; the first, on a tie."""
    length = math.hypot(dx, dy)
    dx, dy = dx / length, dy / length
    x, y = (points - start).T
    along, across = x * dx + y * dy, abs(x * dy - y * dx)
    depth, breadth = (abs(dx) * a + abs(dy) * b for a, b in (size, size[::-1]))
    # The next card of a fan is a little higher, but it is not "up".
    ahead = (along > 0.5) & ((along >= across) | (along > depth / 2))
    if not ahead.any():
        return None
    # A diagonal is asked for on purpose, so it is held to more strictly.
    cost = along + (0.3 + 4 * abs(dx * dy)) * across + 3 * np.maximum(across - breadth, 0.0)
    return int(np.where(ahead, cost, np.inf).argmin())


def home_stop(carry: DragSession) -> Stop:
    """Where the cards were picked up."""
    x, y = resting_place(carry.card)
    if carry.home is None or carry.home not in carry.takers:
        return Stop(x, y, None, None)
    before = list(carry.home)[: carry.home.index(carry.card)]
    return Stop(x, y, carry.home, sum(card not in carry.cards for card in before))
