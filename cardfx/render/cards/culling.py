"""What the active camera sees: which cards, which of their sides, and how large."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from cardfx.render.arcade_internals import viewport_in_pixels

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from pyglet.math import Mat4

    from cardfx.common.arrays import Floats, Ints
    from cardfx.render.cards.column_watcher import ColumnWatcher

SIZE_COLUMNS = ("scale_x", "scale_y", "width", "height", "parent")
"""The columns that decide how large a card is drawn."""

POSE_COLUMNS = (*SIZE_COLUMNS, "x", "y", "skew_y", "flip", "opacity", "lean_x", "lean_y", "peel")
"""The columns that decide what is seen."""


@attrs.frozen
class Frustum:
    """A camera, as the rows of its matrix that take (x, y, 1) to clip x, y and w."""

    to_clip: tuple[tuple[float, float, float], ...]
    zoom: float
    """Pixels of the framebuffer to one unit of the canvas."""

    @classmethod
    def of(cls, ctx: ArcadeContext) -> Frustum:
        _, _, width, height = viewport_in_pixels(ctx)
        return _frustum(ctx.projection_matrix, ctx.view_matrix, width * height)

    def covers(self, x: Floats, y: Floats, reach: Floats) -> NDArray[np.bool_]:
        """Whether each circle may touch the viewport."""
        *axes, (wx, wy, w0) = self.to_clip
        w = wx * x + wy * y + w0 if wx or wy else w0
        inside = np.ones(len(x), np.bool_)
        for a, b, c in axes:
            slack = math.hypot(a, b) + math.hypot(wx, wy)
            inside &= np.abs(a * x + b * y + c) <= w + slack * reach
        return inside


@lru_cache(maxsize=8)
def _frustum(projection: Mat4, view: Mat4, pixels: int) -> Frustum:
    m = projection @ view
    area = abs(m[0] * m[5] - m[1] * m[4]) * pixels / 4
    zoom = math.sqrt(area) / max(abs(m[15]), 1e-9)
    return Frustum(tuple((m[i], m[i + 4], m[i + 12]) for i in (0, 1, 3)), max(zoom, 1e-9))


class OnScreen(NamedTuple):
    """The cards that may be in sight."""

    rows: Ints
    widths: Floats
    """In pixels, as `Culler.widths` counts them."""
    face: NDArray[np.bool_]
    """Whether each may show its face."""
    back: NDArray[np.bool_]


class Culler:
    """Finds the cards on screen, erring toward too many."""

    def __init__(self, columns: ColumnWatcher) -> None:
        self._columns = columns
        self._scales: Floats = np.zeros(0)
        self._widths: Floats = np.zeros(0)

    def widths(self) -> Floats:
        """For each row, the width on the canvas of a card of the usual shape and the same area."""
        columns = self._columns
        if columns.changed(self, SIZE_COLUMNS, columns.store.top):
            scales = np.maximum(np.abs(columns["scale_x"]), np.abs(columns["scale_y"]))
            for rows in columns.store.order.levels():
                scales[rows] *= scales[columns["parent"][rows]]
            self._scales, self._widths = scales, scales * base_widths(columns)
        return self._widths

    def on_screen(self, frustum: Frustum, rows: Ints, *, tilt: bool) -> OnScreen:
        columns, widths = self._columns, self.widths()
        width, height = columns["width"][rows], columns["height"][rows]
        span = np.sqrt(width * width + height * height) + np.abs(columns["skew_y"][rows]) * width
        reach = 0.62 * self._scales[rows] * span
        roots = self._to_roots(rows, reach)
        seen = frustum.covers(columns["x"][roots], columns["y"][roots], reach)
        rows = rows[seen & (columns["opacity"][rows] > 0)]

        about = np.pi * (1 - columns["flip"][rows])
        doubt = np.where(columns["peel"][rows] > 0, 2.0, 0.01)
        if tilt:
            # The sway is the shader's, so near edge on either side may be the one that shows.
            doubt += np.radians(np.abs(columns["sway"][rows] * columns["sway_lean"][rows]))
            about += np.radians(columns["lean_x"][rows])
            facing = np.cos(about) * np.cos(np.radians(columns["lean_y"][rows]))
        else:
            facing = np.cos(about)
        return OnScreen(rows, widths[rows] * frustum.zoom, facing > -doubt, facing < doubt)

    def _to_roots(self, rows: Ints, reach: Floats) -> Ints:
        """The unpinned ancestor of each row. `reach` grows by the row's distance from it."""
        columns, roots = self._columns, rows.copy()
        for _ in columns.store.order.levels():
            at = np.flatnonzero(columns["parent"][roots])
            children = roots[at]
            roots[at] = columns["parent"][children]
            offset = np.hypot(columns["x"][children], columns["y"][children])
            reach[at] += 1.5 * offset * self._scales[roots[at]]
        return roots


def base_widths(columns: ColumnWatcher) -> Floats:
    """`Culler.widths` at scale 1."""
    width, height = columns.card_size
    widths: Floats = np.sqrt(columns["width"] * columns["height"] * (width / height))
    return widths
