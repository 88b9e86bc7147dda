"""Where a player would point at a card whose middle lies under another."""

from __future__ import annotations

from itertools import product

import numpy as np

from cardfx.entities.card import Card, row_of
from cardfx.input.pointer import pointer_impl
from cardfx.views.stage import Stage

_ACROSS = np.linspace(-0.48, 0.48, 17)  # of the card's box; finer than the tightest usual fan


def uncovered_point(stage: Stage, card: Card) -> tuple[float, float]:
    """In the window: its middle, unless that is covered and some other part of it shows."""
    picker = pointer_impl(stage.world.pointer).picker
    middle = stage.window_point(card)

    def row_at(point: tuple[float, float]) -> int:
        return picker.pick(*stage.canvas.camera.unproject(point)[:2], at_rest=True)

    floor, picker.floor = picker.floor, None  # it is for where the pointer is now
    try:
        if row_at(middle) in (0, row_of(card)):
            return middle
        camera, box = stage.canvas.camera_of(card.layer), card.bounds
        xs = (box.left + box.right) / 2 + box.width * _ACROSS
        ys = (box.bottom + box.top) / 2 + box.height * _ACROSS
        points = (camera.project(point) for point in product(xs.tolist(), ys.tolist()))
        showing = np.array([(x, y) for x, y in points if row_at((x, y)) == row_of(card)])
    finally:
        picker.floor = floor
    if not len(showing):
        return middle
    x, y = showing[np.hypot(*(showing - showing.mean(0)).T).argmin()].tolist()
    return x, y
