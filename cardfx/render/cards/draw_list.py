"""Cards in drawing order, on the GPU, cut into runs that need the same shader."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import distinct
from cardfx.render.card_shaders import ORDER_UNIT, PEEL, covering
from cardfx.render.cards.index_table import IndexTable

if TYPE_CHECKING:
    from arcade.gl import Context

    from cardfx.common.arrays import Floats, Ints
    from cardfx.render.stats import DrawStats

_MOST_RUNS = 33
_COVERING = np.array([covering(features) for features in range(2 * PEEL)], np.int8)
_COST = np.array([features.bit_count() for features in range(2 * PEEL)])


def cut_runs(features: NDArray[np.int8]) -> list[tuple[int, int, int]]:
    """(features, first, stop) of each run. Past a few dozen, those that save least are merged."""
    features = _COVERING[features]
    starts = np.concatenate(([0], np.flatnonzero(features[1:] != features[:-1]) + 1))
    if len(starts) > _MOST_RUNS:
        stops, costs = np.append(starts[1:], len(features)), _COST[features[starts]]
        # The dearest runs are fenced off too, or one peeled card would slow all its neighbours.
        saved = (stops - starts) * (costs.max() - costs)
        saved[100 * (stops - starts) < len(features)] = 0  # too short to be worth a call
        rare = np.flatnonzero(costs == costs.max())
        if len(rare) <= _MOST_RUNS // 8:
            saved[rare] = saved.max() + 1
        kept = np.argsort(-saved, kind="stable")[: _MOST_RUNS // 2]
        kept = kept[saved[kept] > 0]
        starts = distinct(np.concatenate(([0], starts[kept], stops[kept])))
        starts = starts[starts < len(features)]
    edges = [*starts.tolist(), len(features)]
    needed = _COVERING[np.bitwise_or.reduceat(features, starts)]
    return list(zip(needed.tolist(), edges, edges[1:], strict=False))


@attrs.define(eq=False)
class PictureUse:
    """What the atlas cache has worked out about one draw list."""

    version: int = -1
    """The picture table's version when `used` was found."""
    used: Ints = attrs.Factory(lambda: np.zeros(0, np.int64))
    """Every picture that the cards have, in sight or not."""
    seen: Ints = attrs.Factory(lambda: np.zeros(0, np.int64))
    """The pictures that may be on screen."""
    seen_for: object = None
    """The poses and the camera for which `seen` holds."""
    widest: Floats = attrs.Factory(lambda: np.zeros(0))
    """For each card, the width in pixels from which one of its pictures is too soft."""
    widest_for: object = None
    sharp_for: object = None
    """The sizes and the zoom for which every one of `used` is sharp enough."""


class DrawList:
    """All of a world's visible cards, or one selection of them."""

    def __init__(self, ctx: Context, stats: DrawStats) -> None:
        self._table = IndexTable(ctx, stats, np.int32, 1)
        self._features: NDArray[np.int8] | None = None
        self._runs: list[tuple[int, int, int]] | None = None
        self.rows: Ints = np.zeros(0, np.int64)
        """Bottom card first. The same array until the order changes."""
        self.chosen_for: object = None
        """The state of the world for which `rows` was selected."""
        self.pictures = PictureUse()

    def set(self, rows: Ints) -> None:
        same = rows is self.rows or np.array_equal(rows, self.rows)
        self.rows = rows
        if not same:
            self._runs, self.pictures = None, PictureUse()
            if len(rows):
                self._table.write(0, rows)

    def runs(self, features: NDArray[np.int8] | None) -> list[tuple[int, int, int]]:
        if features is None:
            return [(0, 0, len(self.rows))]
        if self._runs is None or features is not self._features:
            self._features, self._runs = features, cut_runs(features[self.rows])
        return self._runs

    def use(self) -> None:
        self._table.use(ORDER_UNIT)

    def release(self) -> None:
        self._table.release()
