"""Turns a label's markup into primitives."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cardfx.art.text.text_layout import icon_box
from cardfx.render.ui.primitives import WHITE, Icon, TextRun

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.art.text.icons import Icons


def icon_primitives(text: TextRun, icons: Icons) -> list[Icon]:
    """The icons among some text, which a `TextRun` does not draw."""
    layout, tint, pictures = text.layout, (*WHITE, (*text.color, 255)[3]), []
    left, top = text.x - layout.align * layout.width, text.y + text.down * layout.height
    for run in layout.runs:
        if run.icon:
            x, y, side = icon_box(run)
            middle = left + x + side / 2, top - y - side / 2
            paint = partial(_paint_icon, icons, run.text)
            pictures.append(Icon((icons, run.text), paint, *middle, side, side, tint, text.opacity))
    return pictures


def _paint_icon(icons: Icons, name: str, size: tuple[int, int]) -> Image:
    return icons.image(name, size[0])
