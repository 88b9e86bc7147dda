"""An array on the GPU that a shader reads by index."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.render.gl import free, new_texture, power_of_two_above

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D

    from cardfx.render.stats import DrawStats

ROW = 1024
"""Texels across every table. The shaders' `texel` has the same figure."""


class IndexTable:
    """A texture of 32-bit entries, `ROW` to a line, which grows as it is written."""

    def __init__(
        self, ctx: Context, stats: DrawStats, dtype: type[np.generic], components: int
    ) -> None:
        self._ctx = ctx
        self._stats = stats
        self._entries: NDArray[Any] = np.zeros((0, components), dtype)
        self._texture: Texture2D | None = None

    def write(self, start: int, values: NDArray[Any]) -> None:
        stop = start + len(values)
        if self._texture is None or stop > len(self._entries):
            self._grow(stop)
        assert self._texture is not None
        self._entries[start:stop] = values.reshape(len(values), -1)
        first, last = start // ROW, (stop - 1) // ROW
        if first == last:
            box = (start % ROW, first, stop - start, 1)
        else:
            start, stop, box = first * ROW, (last + 1) * ROW, (0, first, ROW, last + 1 - first)
        self._texture.write(self._entries[start:stop].data, viewport=box)
        self._stats.bytes_uploaded += self._entries[start:stop].nbytes

    def _grow(self, count: int) -> None:
        old, lines = self._entries, power_of_two_above(count // ROW)
        self._entries = np.zeros((lines * ROW, old.shape[1]), old.dtype)
        self._entries[: len(old)] = old
        free(self._texture)
        self._texture = new_texture(
            self._ctx,
            (ROW, lines),
            self._entries.data,
            components=old.shape[1],
            dtype=f"{old.dtype.kind}4",
            smooth=False,
        )
        self._stats.bytes_uploaded += old.nbytes

    def use(self, unit: int) -> None:
        if self._texture is not None:
            self._texture.use(unit)

    def release(self) -> None:
        free(self._texture)
        self._texture = None
