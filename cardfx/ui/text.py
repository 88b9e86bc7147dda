"""Plain or rich text on widgets."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cardfx.art.text import rich_text
from cardfx.art.text.text_layout import icon_box
from cardfx.render.ui.primitives import BLACK, WHITE, Icon, Primitive, TextRun

if TYPE_CHECKING:
    from PIL.Image import Image

    from cardfx.art.text.icons import Icons
    from cardfx.art.text.text_layout import Text
    from cardfx.ui.hud import Hud

_LONGEST_RICH = 4000


def parsed(hud: Hud, text: str, rich: bool) -> Text:
    """What to typeset. Only `rich` text is read as markup."""
    return rich_text.parse(text[:_LONGEST_RICH], icons=hud.icons()) if rich else text


def with_icons(hud: Hud, run: TextRun) -> list[Primitive]:
    """Some text, and the icons among it, which a `TextRun` does not draw."""
    layout, parts = run.layout, list[Primitive]([run])
    left, top = run.x - layout.align * layout.width, run.y + run.down * layout.height
    for each in layout.runs:
        if each.icon:
            icons, (x, y, side) = hud.icons(), icon_box(each)
            box = left + x + side / 2, top - y - side / 2, side, side
            paint, tint = partial(_paint_icon, icons, each.text), (*WHITE, (*run.color, 255)[3])
            parts.append(Icon((icons, each.text), paint, *box, tint, run.opacity))
    return parts


def _paint_icon(icons: Icons, name: str, size: tuple[int, int]) -> Image:
    return icons.image(name, size[0])


def shadowed(hud: Hud, run: TextRun) -> list[Primitive]:
    """Light text gets a shadow, which keeps it legible over a card."""
    if sum(run.color[:3]) < 300:
        return with_icons(hud, run)
    drop, shadow = max(1.0, run.layout.size / 22), (*BLACK, 0.45 * (*run.color, 255)[3])
    return [run._replace(y=run.y - drop, color=shadow, one_color=True), *with_icons(hud, run)]
