"""What the active camera sees: which cards, which of their sides, and how large."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import attrs
import numpy as np
from numpy.typing import NDArray

from cardfx.render.arcade_internals import viewport_in_pixels

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from cardfx.common.arrays import Floats, Ints
    from cardfx.render.instance_data import InstanceData

POSE = ("x", "y", "scale_x", "scale_y", "skew_y", "flip", "lift", "opacity", "lean_x", "lean_y")
"""The columns that decide what is seen."""


@attrs.frozen
class Frustum:
    """A camera, as the rows of its matrix that take (x, y, 1) to clip x, y and w."""

    to_clip: tuple[tuple[float, float, float], ...]
    zoom: float
    """Pixels of the framebuffer to one unit of the canvas."""

    @classmethod
    def of(cls, ctx: ArcadeContext) -> Frustum:
        m = ctx.projection_matrix @ ctx.view_matrix
        _, _, width, height = viewport_in_pixels(ctx)
        area = abs(m[0] * m[5] - m[1] * m[4]) * width * height / 4
        zoom = math.sqrt(area) / max(abs(m[15]), 1e-9)
        return cls(tuple((m[i], m[i + 4], m[i + 12]) for i in (0, 1, 3)), max(zoom, 1e-9))

    def covers(self, x: Floats, y: Floats, reach: Floats) -> NDArray[np.bool_]:
        """Whether each circle may touch the viewport."""
        *axes, (wx, wy, w0) = self.to_clip
        w = wx * x + wy * y + w0 if wx or wy else w0
        inside = np.ones(len(x), np.bool_)
        for a, b, c in axes:
            slack = math.hypot(a, b) + math.hypot(wx, wy)
            inside &= np.abs(a * x + b * y + c) <= w + slack * reach
        return inside


def look(
    sight: Frustum, columns: InstanceData, rows: Ints, card_size: tuple[float, float]
) -> tuple[Ints, Floats, NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows on screen, their widths in pixels, and whether each may show its face and back."""

    def posed(name: str) -> Floats:
        return columns.posed(name)[rows]

    scale = columns.largest_scales()[rows]
    reach = 0.62 * scale * (math.hypot(*card_size) + np.abs(posed("skew_y")) * card_size[0])
    seen = sight.covers(posed("x"), posed("y"), reach) & (posed("opacity") > 0)
    rows, scale = rows[seen], scale[seen]
    about = np.pi * (1 - posed("flip"))
    doubt: Floats | float = 0.01
    if columns.tilt:
        # The sway is the shader's, so near edge on either side may be the one that shows.
        swing = np.abs(posed("sway") * posed("sway_lean"))
        doubt = 0.01 + np.radians(swing)
        facing = np.cos(about + np.radians(posed("lean_x"))) * np.cos(np.radians(posed("lean_y")))
    else:
        facing = np.cos(about)
    return rows, scale * card_size[0] * sight.zoom, facing > -doubt, facing < doubt
