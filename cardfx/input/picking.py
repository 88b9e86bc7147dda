"""Which card, or which zone, lies at a point."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.entities.card import row_of
from cardfx.entities.pose import Bounds
from cardfx.entities.store import IN_FRONT, IN_SHOE, ON_TABLE
from cardfx.input.drop_target import DropTarget, target_of

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_SHAPE = ("x", "y", "angle", "scale_x", "scale_y", "skew_y")
_WATCHED = (*_SHAPE, "opacity", "dissolve", "id", "z", "layer", "visible", "pickable", "journeys")


class Outline(NamedTuple):
    """The parallelogram that a card covers. Each field may be an array, for many cards."""

    x: Numbers
    y: Numbers
    angle: Numbers
    width: Numbers
    height: Numbers
    skew: Numbers

    def offset(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        """A point in the card's own frame: −1 to 1 across it, rightward and downward."""
        turn = np.radians(self.angle)
        cos, sin = np.cos(turn), np.sin(turn)
        dx, dy = x - self.x, y - self.y
        across = dx * cos - dy * sin
        up = dx * sin + dy * cos + self.skew * across
        return 2 * across / np.maximum(self.width, 1e-9), -2 * up / np.maximum(self.height, 1e-9)

    def covers(self, x: float, y: float) -> Numbers:
        across, down = self.offset(x, y)
        return (np.maximum(abs(across), abs(down)) <= 1 + 1e-9) & (self.width * self.height > 0)


class Picker:
    """Finds cards. It follows the base and held offsets, never lean, roll or a passing effect."""

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._store = world, world.store
        self._size = world.card_size
        self._posed: dict[str, tuple[tuple[int, int], Floats]] = {}
        self._reach: tuple[tuple[int, ...], float] = ((), 0.0)

    def stamps(self) -> tuple[int, ...]:
        """The same for as long as a pick must give the same."""
        return tuple(map(self._store.stamp, _WATCHED))

    def outline(self, row: int, *, offsets: bool = True) -> Outline:
        """One card's outline, with its held offsets or without."""
        tracks, columns = self._store.tracks, self._store.columns
        if offsets:
            values = [tracks.read_posed(columns[name], row, pickable_only=True) for name in _SHAPE]
        else:
            values = [tracks.read_one(columns[name], row) for name in _SHAPE]
        return self._outline(*values)

    def pickable(self, rows: Numbers) -> Numbers:
        """Whether the pointer may find these cards: they can be seen, and allow it."""
        flags = self._store.flags
        seen = (self._column("opacity")[rows] > 0) & (self._column("dissolve")[rows] < 1)
        seen &= flags["layer"][rows] != IN_SHOE
        return seen & flags["visible"][rows] & flags["pickable"][rows] & (flags["id"][rows] != 0)

    def clickable(self, rows: Numbers) -> Numbers:
        """The same for the mouse, to which a card on its way is not where it is seen."""
        return self.pickable(rows) & (self._store.flags["journeys"][rows] == 0)

    def pick(self, x: float, y: float, *, at_rest: bool = False, also: int = 0) -> int:
        """The topmost row at a point, or 0.

        With `at_rest`, a hover has brought none forward. The row `also` counts as lying there.
        """
        store = self._store
        if store.tracks.behind:
            store.tracks.settle()
        reach = self._longest_reach()
        rows = np.flatnonzero(abs(self._column("x") - x) <= reach)
        rows = rows[abs(self._column("y")[rows] - y) <= reach]
        if len(rows):
            rows = rows[self._outline(*(self._column(name)[rows] for name in _SHAPE)).covers(x, y)]
        if also:
            rows = np.append(rows, also)
        rows = rows[self.clickable(rows)]
        for name in ("layer", "z", "id"):
            if len(rows) > 1:
                keys = store.flags[name][rows]
                if at_rest and name == "layer":
                    keys[keys == IN_FRONT] = ON_TABLE
                rows = rows[keys == keys.max()]
        return self._top_of_pile(rows.item(0)) if len(rows) else 0

    def _top_of_pile(self, row: int) -> int:
        """The edges of a squared pile's cards show, but they are only the side of the pile."""
        if self._store.flags["held"][row]:
            card = self._world.card(row)
            zone = target_of(card)
            for each in reversed(zone.squared_with(card) if zone else ()):
                if self.clickable(row_of(each)):
                    return row_of(each)
        return row

    def _outline(self, *values: Numbers) -> Outline:
        x, y, angle, scale_x, scale_y, skew = values
        width, height = self._size
        return Outline(x, y, angle, width * abs(scale_x), height * abs(scale_y), skew)

    def _column(self, name: str) -> Floats:
        key = self._store.stamp(name), self._store.top
        held = self._posed.get(name)
        if held is None or held[0] != key:
            held = self._posed[name] = key, self._store.posed(name, pickable_only=True)
        return held[1]

    def _longest_reach(self) -> float:
        """No card has a corner farther than this from its centre."""
        stamps = tuple(map(self._store.stamp, _SHAPE[3:]))
        if stamps != self._reach[0]:
            scale_x, scale_y, skew = (abs(self._column(name)).max() for name in _SHAPE[3:])
            width, height = self._size[0] * scale_x, self._size[1] * scale_y
            self._reach = stamps, float(np.hypot(width, height + width * skew)) / 2 + 1e-6
        return self._reach[1]


def inside(box: Bounds, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.bottom <= y <= box.top


def target_at(zones: list[DropTarget], x: float, y: float) -> DropTarget | None:
    """The visible zone at a point. Where several lie there, the smallest and then the newest."""
    found = [zone for zone in reversed(zones) if zone.visible and inside(zone.bounds, x, y)]
    return min(found, key=lambda zone: zone.bounds.width * zone.bounds.height, default=None)
