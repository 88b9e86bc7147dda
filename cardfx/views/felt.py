"""Draws a `CardView`'s background: the felt, or an `Oval` seating's table and floor."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.art.builtin.felt import felt_texels
from cardfx.art.builtin.oval_table import oval_table_texels
from cardfx.common.frame_timer import timed
from cardfx.table.seating.plan import piece_scale, scaled
from cardfx.table.table import Table, table_impl

if TYPE_CHECKING:
    from cardfx.views.stage import Stage


@timed("drawing")
def draw_felt(stage: Stage, table: Table | None) -> None:
    """Fill the canvas. The picture is painted anew when its size, theme or rail changes."""
    canvas, pictures = stage.canvas, stage.ui.pictures
    paint: Callable[..., Any] = felt_texels
    arguments: tuple[object, ...] = canvas.pixels, stage.theme
    if table is not None and (rail := table_impl(table).plan.rail) is not None:
        # Painted for a canvas on which the rail has its usual width.
        unit, paint = piece_scale(canvas.size), oval_table_texels
        arguments += (canvas.size[0] / unit, canvas.size[1] / unit), scaled(rail, 1 / unit)[:4]
    if not pictures.has("felt", arguments):
        texels = pictures.paint("felt", arguments, lambda: paint(*arguments))
        if texels is not None:
            pictures.set("felt", arguments, texels)
    pictures.draw("felt", 0, canvas.size[1], *canvas.size, blend=False)
