"""Plain or rich text on widgets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.art.text import rich_text
from cardfx.render.ui.primitives import BLACK, Primitive, TextRun
from cardfx.ui.widgets.rich_label import icon_primitives

if TYPE_CHECKING:
    from cardfx.art.text.text_layout import Text
    from cardfx.ui.hud import Hud

_LONGEST_RICH = 4000


def parsed(hud: Hud, text: str, rich: bool) -> Text:
    """What to typeset. Only `rich` text is read as markup."""
    return rich_text.parse(text[:_LONGEST_RICH], icons=hud.icons()) if rich else text


def with_icons(hud: Hud, run: TextRun) -> list[Primitive]:
    return [run, *icon_primitives(run, hud.icons())]


def shadowed(hud: Hud, run: TextRun) -> list[Primitive]:
    """Light text gets a shadow, which keeps it legible over a card."""
    if sum(run.color[:3]) < 300:
        return with_icons(hud, run)
    drop, shadow = max(1.0, run.layout.size / 22), (*BLACK, 0.45 * (*run.color, 255)[3])
    return [run._replace(y=run.y - drop, color=shadow, one_color=True), *with_icons(hud, run)]
