"""Where cards lie on the canvas, once their parents are applied. The vertex shader agrees."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.schema import HIDDEN_ON_BACK, HIDDEN_ON_FACE, UPRIGHT

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store

PLACEMENT_COLUMNS = ("x", "y", "angle", "scale_x", "scale_y", "skew_y")


class Placement(NamedTuple):
    """A flat pose, with no lean. Each field may be an array, for many cards."""

    x: Numbers
    y: Numbers
    angle: Numbers
    scale_x: Numbers
    scale_y: Numbers
    skew_y: Numbers


def _on_parent(parent: Placement, flip: Numbers, own: Placement) -> Placement:
    """Carry a placement that is measured on a parent's face onto the canvas."""
    width, height = abs(parent.scale_x), abs(parent.scale_y)
    squash = np.maximum(abs(np.cos(np.pi * flip)), 0.01)
    turn, own_turn = np.exp(-1j * np.radians(parent.angle)), np.exp(-1j * np.radians(own.angle))

    def stretched(point: Numbers) -> Numbers:
        across = width * point.real
        return across * squash + 1j * (height * point.imag - parent.skew_y * across)

    # Points are complex numbers, so that turning is multiplying.
    centre = turn * stretched(own.x + 1j * own.y)
    up = stretched(1j * own_turn)
    extra = np.angle(up / (1j * own_turn))
    right = stretched(own_turn * (1 - 1j * own.skew_y)) / (own_turn * np.exp(1j * extra))
    return Placement(
        parent.x + centre.real,
        parent.y + centre.imag,
        parent.angle + own.angle - np.degrees(extra),
        abs(own.scale_x) * right.real,
        abs(own.scale_y) * abs(up),
        -right.imag / np.maximum(right.real, 1e-12),
    )


def _share_seen(pin: Numbers, flip: Numbers, opacity: Numbers, dissolve: Numbers) -> Numbers:
    """What a parent multiplies a child's opacity by. The child is gone when it is half burnt."""
    hidden = pin & np.where(np.cos(np.pi * flip) <= 0, HIDDEN_ON_FACE, HIDDEN_ON_BACK)
    burnt = _clamped((dissolve - 0.1) / 0.4)
    return (hidden == 0) * _clamped(opacity) * (1 - burnt * burnt * (3 - 2 * burnt))


def _clamped(value: Numbers) -> Numbers:
    return np.minimum(np.maximum(value, 0.0), 1.0)


def placement_of(
    store: Store, row: int, read: Callable[[str, int], float]
) -> tuple[Placement, float]:
    """One card's placement and opacity on the canvas. `read` gives a column's value in a row."""
    parent, *children = store.lineage(row)
    placed = Placement(*(read(name, parent) for name in PLACEMENT_COLUMNS))
    turned, opacity = placed.angle, read("opacity", parent)
    for child in children:
        pin, flip = store.flags["pin"].item(child), read("flip", parent)
        own = Placement(*(read(name, child) for name in PLACEMENT_COLUMNS))
        if pin & UPRIGHT:
            own = own._replace(angle=own.angle - turned)
        placed, turned = Placement(*map(float, _on_parent(placed, flip, own))), turned + own.angle
        share = _share_seen(pin, flip, opacity, read("dissolve", parent))
        parent, opacity = child, read("opacity", child) * float(share)
    return placed, opacity


def placements(
    store: Store, column: Callable[[str], Floats], rows: Ints | None = None
) -> tuple[Placement, Floats]:
    """`placement_of` for every row, as arrays to be read only. `column` may be `store.posed`.

    With `rows`, which must be sorted and hold the parents of each, it is for those alone.
    """
    chosen = slice(store.top) if rows is None else rows
    placed = Placement(*(column(name)[chosen] for name in PLACEMENT_COLUMNS))
    opacity, levels = column("opacity")[chosen], store.order.levels()
    if not levels:
        return placed, opacity
    ups, bits = store.flags["parent"][chosen], store.flags["pin"][chosen]
    if rows is not None:
        depths, ups = store.order.roots()[1][rows], rows.searchsorted(ups)
        levels = [np.flatnonzero(depths == depth + 1) for depth in range(depths.max(initial=0))]
    table, turned, opacity = np.array(placed), placed.angle.copy(), opacity.copy()
    flips, dissolves = column("flip")[chosen], column("dissolve")[chosen]
    for level in levels:
        parents, pins = ups[level], bits[level]
        x, y, angle, *shape = table[:, level]
        angle -= turned[parents] * (pins & UPRIGHT != 0)
        turned[level] = turned[parents] + angle
        own, flip = Placement(x, y, angle, *shape), flips[parents]
        table[:, level] = _on_parent(Placement(*table[:, parents]), flip, own)
        opacity[level] *= _share_seen(pins, flip, opacity[parents], dissolves[parents])
    return Placement(*table), opacity
