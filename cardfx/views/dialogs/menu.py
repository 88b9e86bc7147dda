"""`MenuPage`: a panel with a title and a column of buttons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.art.text.text_layout import typeset
from cardfx.entities.pose import Bounds
from cardfx.views.dialogs import chrome
from cardfx.views.dialogs.page import Page
from cardfx.views.popups.look import eased, faded, panel
from cardfx.views.popups.placement import holds
from cardfx.views.scroll_bar import ScrollBar

if TYPE_CHECKING:
    from cardfx.render.ui.primitives import Primitive
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.stage import Stage

_BUTTON, _GAP = 52.0, 12.0
_SIDE, _END = 40.0, 26.0  # the panel's padding
_NARROWEST, _WIDEST, _TALLEST = 300.0, 570.0, 0.9
_MEASURED = 50  # entries whose length decides the width


class MenuPage(Page):
    """Answers with one of `entries`, or with None."""

    def __init__(self, stage: Stage, title: str, entries: list[Any]) -> None:
        super().__init__(stage, title, len(entries))
        self._entries, self._texts = entries, [str(each) for each in entries]
        self.focus, self.row_height = 0, _BUTTON + _GAP
        self._list = Bounds(0, 0, 0, 0)
        self._frame: list[Primitive] = []

    def lay_out(self) -> None:
        theme, (x, y) = self.stage.theme, (side / 2 for side in self.size)
        title = chrome.fitted(self.title, theme.title_font, 36, (_WIDEST, 90))
        texts = [typeset(each, theme.font, 21, True).width + 56 for each in self._texts[:_MEASURED]]
        width = min(max(_NARROWEST, title.width, *texts), _WIDEST)
        head = title.height + 34 if self.title else 0.0
        content = self.count * self.row_height + _GAP
        height = min(content, _TALLEST * self.size[1] - head - 2 * _END)
        top = y + (height - head) / 2
        self._list = Bounds(left=x - width / 2, right=x + width / 2, bottom=top - height, top=top)
        self.scroller.resize(height, content)
        self.bar = ScrollBar(
            self.scroller, x + (width + _SIDE) / 2, top - height + _GAP, top - _GAP
        )
        self._frame = panel(theme, x, y, width + 2 * _SIDE, height + head + 2 * _END, 18)
        if self.title:
            self._frame += chrome.centred(title, x, top + head - title.height / 2 - 2, theme.accent)
            self._frame += chrome.rule(theme, x, top + 14, width)

    def spot_at(self, x: float, y: float) -> int | None:
        spot = int((self._list.top + self.scroller.offset - _GAP - y) // self.row_height)
        found = holds(self._list, x, y) and 0 <= spot < self.count and holds(self._box(spot), x, y)
        return spot if found else None

    def next_spot(self, dx: float, dy: float) -> int:
        return ((self.focus or 0) + (dy < 0) - (dy > 0)) % self.count

    def use(self, spot: int) -> None:
        self.answer(self._entries[spot])

    def cancel(self) -> bool:
        self.answer(None)
        return True

    def draw(self, ui: UiRenderer) -> None:
        theme, area, level = self.stage.theme, self._list, eased(self.level)
        rise = 0.0 if self.stage.world.reduced_motion else -18 * (1 - level)
        bar = self.bar.primitives(theme, lit=self.bar_is_lit)
        ui.draw((self, "frame"), faded([*self._frame, *bar], level, rise))
        first = int(self.scroller.offset // self.row_height)
        entries: list[Primitive] = []
        for spot in range(first, min(first + int(area.height // self.row_height) + 2, self.count)):
            text, light = self._texts[spot], self.lights.get(spot, 0.0)
            entries += chrome.button(theme, text, self._box(spot), light, down=self.is_down(spot))
        with ui.clip(0, self.size[0], area.bottom + rise, area.top + rise):
            ui.draw((self, "entries"), faded(entries, level, rise))

    def release(self, ui: UiRenderer | None) -> None:
        if ui is not None:
            ui.forget((self, "frame"), (self, "entries"))

    def _box(self, spot: int) -> Bounds:
        top = self._list.top + self.scroller.offset - _GAP - spot * self.row_height
        return self._list._replace(bottom=top - _BUTTON, top=top)
