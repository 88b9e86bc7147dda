"""`Clips`: boxes outside which some cards are neither drawn nor picked."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.entities.storage.store import IN_FRONT, ON_TABLE

if TYPE_CHECKING:
    from cardfx.common.arrays import Floats, Ints, Numbers
    from cardfx.entities.pose import Bounds
    from cardfx.entities.storage.store import Store


class ClipBox(NamedTuple):
    """Some rows, and an upright box in their layer's coordinates."""

    rows: Ints
    box: Bounds


class Clips:
    """A clip holds its cards and what is pinned to them, except while they fly or are dragged."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_owner: dict[object, ClipBox] = {}
        self.version = 0
        self._numbered: tuple[object, Ints] = (None, np.zeros(0, np.int64))
        self.boxes: Floats = np.array([[-np.inf, np.inf, -np.inf, np.inf]])
        """The left, right, bottom and top of each clip, by number. The first holds everything."""

    def __bool__(self) -> bool:
        return bool(self._by_owner)

    def set(self, owner: object, clip: ClipBox | None) -> None:
        former = self._by_owner.get(owner)
        if clip is None:
            if self._by_owner.pop(owner, None) is None:
                return
        elif former and former.box == clip.box and np.array_equal(former.rows, clip.rows):
            return
        else:
            self._by_owner[owner] = clip
        self.version += 1
        self.boxes = np.array([self.boxes[0], *(each.box for each in self._by_owner.values())])

    def numbers(self) -> Ints:
        """The number of each row's clip, or 0."""
        store = self._store
        state = self.version, store.top, store.stamp("band"), store.stamp("parent")
        if state != self._numbered[0]:
            numbers, bands = np.zeros(store.top, np.int64), store.flags["band"][: store.top]
            for number, clip in enumerate(self._by_owner.values(), 1):
                numbers[clip.rows[clip.rows < store.top]] = number
            numbers *= (bands == ON_TABLE) | (bands == IN_FRONT)
            self._numbered = state, numbers[store.order.roots()[0]]
        return self._numbered[1]

    def shows(self, rows: Numbers, x: Numbers, y: Numbers) -> Numbers:
        """Whether a point is inside each row's clip, if it has one."""
        left, right, bottom, top = self.boxes[self.numbers()[rows]].T
        return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
