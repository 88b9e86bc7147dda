"""Finds how long the drawing of pinned widgets can wait, so that many can share one call."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints

_LOOK_AHEAD = 64  # cards; a widget waits no longer, which keeps the work linear


class UprightBoxes(NamedTuple):
    """Upright boxes, by their centres and half sizes."""

    x: Floats
    y: Floats
    across: Floats
    up: Floats


def turned_boxes(x: Floats, y: Floats, across: Floats, up: Floats, angle: Floats) -> UprightBoxes:
    """The upright boxes round ones that are turned by `angle` degrees."""
    turn = np.radians(angle)
    cos, sin = np.abs(np.cos(turn)), np.abs(np.sin(turn))
    return UprightBoxes(x, y, across * cos + up * sin, across * sin + up * cos)


def first_covering(widgets: UprightBoxes, places: Ints, cards: UprightBoxes) -> Ints:
    """For each widget, the index of the first of `cards` from its place on that may cover it."""
    count = len(cards.x)
    ahead = places[:, None] + np.arange(min(_LOOK_AHEAD, count) + 1)
    at = np.minimum(ahead, count - 1)
    covers = np.abs(cards.x[at] - widgets.x[:, None]) < cards.across[at] + widgets.across[:, None]
    covers &= np.abs(cards.y[at] - widgets.y[:, None]) < cards.up[at] + widgets.up[:, None]
    covers[:, -1] = True
    first: Ints = np.minimum(places + covers.argmax(axis=1), count)
    return first
