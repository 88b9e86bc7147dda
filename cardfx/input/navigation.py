"""Where the keyboard can go, and which of those places lies in a direction."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import Card
from cardfx.entities.scene_graph.placement import placements
from cardfx.entities.schema import SCREEN, TABLE
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.control import Control
from cardfx.input.drop_target import DropTarget
from cardfx.input.layer_coordinates import LayerCoordinates
from cardfx.input.picking import Picker

_SLIVER = 0.05  # a card that shows less than this much of its width is buried


class Places(NamedTuple):
    """The cards that can take the focus, top first; the empty zones; and a point for each."""

    world: WorldImpl
    rows: Ints
    zones: list[DropTarget]
    points: Floats

    def thing(self, index: int) -> Card | DropTarget:
        cards = len(self.rows)
        return (
            self.world.card(self.rows.item(index)) if index < cards else self.zones[index - cards]
        )


def card_places(
    world: WorldImpl, picker: Picker, zones: list[DropTarget], *, loose: bool
) -> Places:
    """Those of some zones. With `loose`, add cards in no zone, and skip any scrolled from sight."""
    store = world.store
    if store.tracks.behind:
        store.tracks.settle()
    points = np.stack(
        placements(store, lambda name: store.columns[name].values[: store.top])[0][:2], 1
    )
    allowed = picker.pickable()
    chosen = allowed.copy() if loose else np.zeros_like(allowed)
    empty = []
    for zone in zones:
        reachable = zone.visible and zone.focusable
        rows = world.rows_of(zone.cards)
        # By their slots, so that quick keys need not wait for cards to land.
        slots = np.array(zone.slots()).reshape(-1, 4)
        points[rows] = slots[:, :2]
        shown = np.hypot(*np.diff(slots[:, :2], axis=0).T)
        shown /= store.flags["width"][rows[:-1]] * np.maximum(abs(slots[1:, 3]), 1e-9)
        # The backs under a column are of no use to anyone; a hand of backs still is.
        column = len(rows) > 0 and store.flags["face_up"][rows[-1]]
        buried = (shown < _SLIVER) | (column & (shown < 0.5) & ~store.flags["face_up"][rows[:-1]])
        chosen[rows] = allowed[rows] & reachable
        chosen[rows[:-1][buried]] = False
        if reachable and not len(rows):
            empty.append(zone)
    order = store.draw_order()[::-1]
    order = order[chosen[order]]
    if loose and world.clips:
        order = order[world.clips.shows(order, *points[order].T)]
    fixed = order[store.flags["layer_number"][order] == SCREEN]
    points[fixed] = np.stack(
        picker.layers.point(points[fixed, 0], points[fixed, 1], SCREEN, TABLE), 1
    )
    centres = np.array([picker.layers.place(zone) for zone in empty]).reshape(-1, 2)
    return Places(world, order, empty, np.concatenate((points[order], centres)))


def control_points(
    controls: Sequence[Control],
    layers: LayerCoordinates,
    layer: int,
    start: tuple[float, float],
    dx: float,
    dy: float,
) -> Floats:
    """A point for each control, in a layer. A wide one counts as nearly in line all along."""
    boxes = np.array([layers.bounds(each, layer) for each in controls]).reshape(-1, 2, 2)
    centres = boxes.mean(2)
    nearest = np.clip(start, boxes[:, :, 0], boxes[:, :, 1])
    points: Floats = centres + 0.9 * (nearest - centres) * (not dx, not dy)
    return points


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
