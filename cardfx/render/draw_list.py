"""Cards in drawing order, on the GPU, cut into runs that need the same shader."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.render.instance_data import ROW, free, write_rows
from cardfx.render.programs import ORDER_UNIT, PLAIN

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D

    from cardfx.common.arrays import Ints
    from cardfx.render.stats import DrawStats

_MOST_RUNS = 33


def cut_runs(tiers: NDArray[np.int8]) -> list[tuple[int, int, int]]:
    """(tier, first, stop) for each run. Past a few dozen, all but the longest plain ones merge."""
    starts = np.concatenate(([0], np.flatnonzero(tiers[1:] != tiers[:-1]) + 1))
    if len(starts) > _MOST_RUNS:
        stops = np.append(starts[1:], len(tiers))
        saved = (stops - starts) * (tiers.max() - tiers[starts])
        kept = np.argsort(-saved, kind="stable")[: _MOST_RUNS // 2]
        kept = kept[saved[kept] > 0]
        starts = np.unique(np.concatenate(([0], starts[kept], stops[kept])))
        starts = starts[starts < len(tiers)]
    edges = [*starts.tolist(), len(tiers)]
    return list(zip(np.maximum.reduceat(tiers, starts).tolist(), edges, edges[1:], strict=False))


class DrawList:
    """All of a world's visible cards, or one selection of them."""

    def __init__(self, ctx: Context, stats: DrawStats) -> None:
        self._ctx = ctx
        self._stats = stats
        self._texture: Texture2D | None = None
        self._tiers: NDArray[np.int8] | None = None
        self._runs: list[tuple[int, int, int]] | None = None
        self.rows: Ints = np.zeros(0, np.int64)
        """Bottom card first. The same array until the order changes."""
        self.source: Ints | None = None
        """The world's order when `rows` was chosen from it."""
        self.notes: dict[str, Any] = {}
        """What others have worked out about `rows`; emptied when they change."""

    def set(self, rows: Ints) -> None:
        if rows is self.rows or np.array_equal(rows, self.rows):
            self.rows = rows
            return
        self.rows = rows
        self._runs = None
        self.notes.clear()
        if not len(rows):
            return
        height = -(-len(rows) // ROW)
        if self._texture is None or self._texture.height < height:
            self.release()
            self._texture = self._ctx.texture((ROW, height + height // 4), components=1, dtype="i4")
        table = np.zeros(height * ROW, np.int32)
        table[: len(rows)] = rows
        self._stats.bytes_uploaded += write_rows(self._texture, table, 0, len(rows))

    def runs(self, tiers: NDArray[np.int8] | None) -> list[tuple[int, int, int]]:
        if tiers is None:
            return [(PLAIN, 0, len(self.rows))]
        if self._runs is None or tiers is not self._tiers:
            self._tiers, self._runs = tiers, cut_runs(tiers[self.rows])
        return self._runs

    def use(self) -> None:
        if self._texture is not None:
            self._texture.use(ORDER_UNIT)

    def release(self) -> None:
        free(self._texture)
        self._texture = None
