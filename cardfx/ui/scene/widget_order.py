"""`WidgetOrder`: where each of a view's widgets falls among its cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from cardfx.entities.scene_graph.draw_order import ORDER_FLAGS
from cardfx.entities.scene_graph.placement import PLACEMENT_COLUMNS, placements
from cardfx.ui import placement
from cardfx.ui.scene.overlaps import UprightBoxes, first_covering, turned_boxes

if TYPE_CHECKING:
    from collections.abc import Iterable

    from cardfx.common.arrays import Floats, Ints
    from cardfx.entities.storage.store import Store
    from cardfx.ui.widgets.widget import Widget

_POSE = (*PLACEMENT_COLUMNS, "flip", "lift")
_SIZE = "width", "height"
# How far a card's shadow and sway reach past its box, at rest and for each unit of lift.
_SHADOW, _LIFTED_SHADOW = 5.0, 30.0


class WidgetOrder:
    """Arrays with an entry for each widget that is drawn, bottom first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.widgets: list[Widget] = []
        self.tiers: Ints = np.zeros(0, np.int64)
        """As for cards: one number for the layer and the band."""
        self.places: Ints = self.tiers
        """How many cards lie under it."""
        self.latest: Ints = self.tiers
        """After how many cards it, or one over it, must be drawn at the latest."""
        self.parents: Ints = self.tiers
        """The row of the card that it is pinned to, or 0."""
        self.has_pinned = False
        self.cuts: list[int] = []
        """The index of each that another container scrolls than the one before it, or none does."""
        self._showing: list[Widget] = []
        self._scrolls = False
        self._facts: Floats = np.zeros((4, 0))
        self._boxes: Floats = np.zeros((0, 4))
        self._index: dict[Widget, int] = {}
        self._picked: Ints = self.tiers
        self._sorted_for: object = None
        self._posed_for: object = None

    def update(self, showing: list[Widget], changed: Iterable[Widget]) -> None:
        """`showing` is in the widgets' own order, and is the same list until that changes."""
        if showing is not self._showing:
            self._showing, self._sorted_for, changed = showing, None, showing
            self._scrolls = any(each._clipper for each in showing)
            self._index = {each: index for index, each in enumerate(showing)}
            self._facts = np.array([each._sort_key() for each in showing], float).reshape(-1, 4).T
            self._boxes = np.zeros((len(showing), 4))
        for widget in changed:
            if (index := self._index.get(widget)) is not None and self._facts.item(2, index):
                self._boxes[index], self._posed_for = placement.reach_on_card(widget), None
        if not self.is_sorted(showing):
            self._sorted_for, self._posed_for = self._store.version((), ORDER_FLAGS), None
            self._sort()
        if self.has_pinned and (stamps := self._store.version(_POSE, _SIZE)) != self._posed_for:
            self._posed_for = stamps
            self._find_latest()

    def is_sorted(self, showing: list[Widget]) -> bool:
        stamps = self._store.version((), ORDER_FLAGS)
        return showing is self._showing and stamps == self._sorted_for

    def _sort(self) -> None:
        order = self._store.order
        tiers, z, parents, behind = self._facts
        tiers, parents = tiers.astype(np.int64), parents.astype(np.int64)
        places, depths = np.zeros((2, len(z)), np.int64)
        if len(z):
            places = order.places_at(tiers, z)
        if (pinned := parents != 0).any():
            rows, behind = parents[pinned], behind[pinned] != 0
            places[pinned] = order.places_on(rows, behind, z[pinned])
            tiers[pinned] = order.tiers()[rows]
            # Between two cards come the last one's widgets, its parent's, free ones, and then
            # those behind the next card's parent, and behind that card.
            depth = np.ones(self._store.top, np.int64)
            for level, children in enumerate(order.levels()):
                depth[children] += level + 1
            depths[pinned] = np.where(behind, depth[rows], -depth[rows])
        picked = np.lexsort((z, depths, tiers, places))
        picked = self._picked = picked[places[picked] >= 0]
        widgets = [self._showing[index] for index in picked.tolist()]
        if widgets != self.widgets:
            self.widgets = widgets
        self.cuts = (
            [
                i
                for i in range(1, len(widgets))
                if widgets[i]._clipper is not widgets[i - 1]._clipper
            ]
            if self._scrolls
            else []
        )
        self.tiers, self.parents = tiers[picked], parents[picked]
        self.has_pinned = bool(self.parents.any())
        self.places = self.latest = places[picked]

    def _find_latest(self) -> None:
        """A pinned widget can wait until the first card that covers it."""
        store, pinned = self._store, self.parents != 0
        (x, y, angle, scale_x, scale_y, skew), _ = placements(store, store.posed)
        scale_x, scale_y, rows = np.abs(scale_x), np.abs(scale_y), store.order.rows()
        shadow = _SHADOW + _LIFTED_SHADOW * np.abs(store.posed("lift")[rows])
        across = store.flags["width"][rows] * scale_x[rows] / 2
        up = store.flags["height"][rows] * scale_y[rows] / 2 + across * np.abs(skew[rows])
        cards = turned_boxes(x[rows], y[rows], across + shadow, up + shadow, angle[rows])

        rows = self.parents[pinned]
        left, low, across, up = self._boxes[self._picked[pinned]].T
        squash = np.abs(np.cos(np.pi * store.posed("flip")[rows]))
        left, across = left * scale_x[rows] * squash, across * scale_x[rows]
        centre = (left + 1j * (low * scale_y[rows] - left * skew[rows])) * np.exp(
            -1j * np.radians(angle[rows])
        )
        widgets: UprightBoxes = turned_boxes(
            x[rows] + centre.real, y[rows] + centre.imag, across, up * scale_y[rows], angle[rows]
        )
        latest = self.places.copy()
        latest[pinned] = first_covering(widgets, self.places[pinned], cards)
        self.latest = np.minimum.accumulate(latest[::-1])[::-1]
