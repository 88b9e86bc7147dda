"""Turns a label's markup into primitives."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cardfx.art.text.rich_layout import icon_box
from cardfx.art.text.text_layout import BASELINE, TextLayout
from cardfx.render.ui.primitives import WHITE, Color, Icon, TextRun

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.art.text.icons import Icons
    from cardfx.art.text.rich_layout import RichLayout


def rich_primitives(
    layout: RichLayout, left: float, top: float, color: Color, icons: Icons
) -> tuple[list[TextRun], list[Icon]]:
    """The text and the icons of a layout whose top left corner is at (`left`, `top`)."""
    texts, pictures = [], []
    alpha = (*color, 255)[3]
    for run in layout.runs:
        if run.icon:
            x, y, side = icon_box(run)
            middle = left + x + side / 2, top - y - side / 2
            paint = partial(_paint_icon, icons, run.text)
            pictures.append(Icon((icons, run.text), paint, *middle, side, side, (*WHITE, alpha)))
        else:
            line = TextLayout((run.text,), run.font, run.bold, run.size, 0.0, run.width)
            ink = color if run.color is None else (*run.color[:3], run.color[3] * alpha / 255)
            texts.append(
                TextRun(line, left + run.x, top - run.y + BASELINE * run.size, ink, down=0)
            )
    return texts, pictures


def _paint_icon(icons: Icons, name: str, size: tuple[int, int]) -> Image:
    return icons.image(name, size[0])
