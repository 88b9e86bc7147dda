"""`CardPage`: a title, a grid of cards to choose from or look through, and buttons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.art.card_art import art_impl
from cardfx.entities.card import Card
from cardfx.entities.pose import Bounds
from cardfx.render.ui.primitives import BLACK, WHITE, Primitive, RoundedRect
from cardfx.views.dialogs import chrome
from cardfx.views.dialogs.card_grid import CardGrid, plan_grid
from cardfx.views.dialogs.page import Page
from cardfx.views.popups.card_popup import Subject
from cardfx.views.popups.look import eased, faded
from cardfx.views.popups.placement import holds
from cardfx.views.scroll_bar import ScrollBar

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.popups.copies import Likeness
    from cardfx.views.stage import Stage

_CONFIRM, _SKIP, _CLOSE = "Confirm", "Skip", "Close"
_BUTTON, _BUTTON_GAP = (190.0, 48.0), 20.0
_MARGIN, _SIDE, _WIDEST = 18.0, 36.0, 1500.0
_LEGIBLE = 260.0


class CardPage(Page):
    """Answers with `wanted` of `items`, in the order chosen. If that is 0, it only shows them."""

    dim = 0.86

    def __init__(
        self,
        stage: Stage,
        title: str,
        items: list[Any],
        likenesses: list[Likeness],
        wanted: int = 0,
        required: bool = False,
    ) -> None:
        super().__init__(stage, title, len(items))
        self._items, self._likenesses = items, likenesses
        self._wanted, self._required = wanted, required
        self.grid = CardGrid(stage, likenesses, self.scroller)
        self.chosen: list[int] = []
        self.buttons = [_CONFIRM] * (wanted > 1) + [_SKIP if wanted else _CLOSE] * (not required)
        self._button_boxes: list[Bounds] = []
        self._heading: list[Primitive] = []
        self._caption_y = 0.0
        self._last_card = 0

    def lay_out(self) -> None:
        theme, (width, height), x = self.stage.theme, self.size, self.size[0] / 2
        title = chrome.fitted(self.title, theme.title_font, 38, (min(width - 2 * _SIDE, 1000), 60))
        head = (title.height + 20 if self.title else 0) + 26 * bool(self._caption())
        foot = _BUTTON[1] + 14 if self.buttons else 0
        room = min(width - 2 * _SIDE, _WIDEST), height - head - foot - 2 * _MARGIN
        plan = self.grid.plan = plan_grid(self.count, self.grid.cell, room)
        seen = min(plan.height, room[1])
        top = (height + seen + foot - head) / 2
        half = plan.width / 2
        self.grid.area = Bounds(left=x - half, right=x + half, bottom=top - seen, top=top)
        self.columns, self.row_height = plan.columns, plan.step_y
        self.scroller.resize(seen, plan.height)
        self.bar = ScrollBar(self.scroller, x + half + 14, top - seen + 8, top - 8)
        self._heading, self._caption_y = [], top + 15
        if self.title:
            self._heading = chrome.centred(title, x, top + head - title.height / 2, theme.accent)
            self._heading += chrome.rule(theme, x, top + head - title.height - 10, 420)
        step, below = _BUTTON[0] + _BUTTON_GAP, top - seen - foot
        first = x - (len(self.buttons) * step - _BUTTON_GAP) / 2
        self._button_boxes = [
            Bounds(left=left, right=left + _BUTTON[0], bottom=below, top=below + _BUTTON[1])
            for left in (first + i * step for i in range(len(self.buttons)))
        ]

    def update(self, dt: float, *, is_open: bool) -> None:
        super().update(dt, is_open=is_open)
        self.grid.scene.world.update(dt)

    def spot_at(self, x: float, y: float) -> int | None:
        if holds(self.grid.area, x, y):
            index = self.grid.index_at(x, y)
            return index if index is not None and holds(self.grid.box(index), x, y) else None
        found = (i for i, box in enumerate(self._button_boxes) if holds(box, x, y))
        return next((self.count + i for i in found), None)

    def next_spot(self, dx: float, dy: float) -> int:
        spot, last, columns = self.focus or 0, self.count - 1, self.columns
        across = (dx > 0) - (dx < 0)
        if spot > last:
            if dy > 0 and self.count:
                return self._last_card
            return min(max(spot + across, self.count), last + len(self.buttons))
        self._last_card = spot
        if dy < 0 and spot // columns == last // columns:
            return self.count if self.buttons else spot
        if dy > 0 and spot < columns:
            return spot
        return min(max(spot + across + columns * ((dy < 0) - (dy > 0)), 0), last)

    def use(self, spot: int) -> None:
        if spot >= self.count:
            if self.buttons[spot - self.count] != _CONFIRM:
                self.cancel()
            elif self._is_full:
                self._confirm()
        elif spot in self.chosen:
            self.chosen.remove(spot)
        elif self._wanted and not self._is_full:
            self.chosen.append(spot)
            if self._wanted == 1:
                self._confirm()

    def activate(self) -> bool:
        spot, was_full = self.focus, self._is_full
        super().activate()
        if spot is not None and self._wanted > 1 and self._is_full and not was_full:
            self._last_card = spot
            self.set_focus(self.count)
        return True

    def cancel(self) -> bool:
        if not self._required:
            self.answer([] if self._wanted else None)
        return True

    def subject(self) -> Subject | None:
        spot, scroller = self.focus, self.scroller
        if spot is None or spot >= self.count or self.level < 1 or scroller.offset != scroller.goal:
            return None
        item, box = self._items[spot], self.grid.box(spot, swollen=True)

        def tooltip() -> object:
            given = item.tooltip if isinstance(item, Card) and item.alive else None
            return given(item) if callable(given) else given

        # The text of a card list's card is hard to read at the size of a crowded grid.
        likeness, longest = self._likenesses[spot], max(box.width, box.height)
        preview = longest < _LEGIBLE and str(likeness.face) in art_impl(self.stage.art).rows
        return Subject((self, spot), box, likeness, tooltip, preview)

    def draw(self, ui: UiRenderer) -> None:
        area, level = self.grid.area, eased(self.level)
        # Glows and shadows need no cutting off, unless there are cards beyond them.
        bottom, top = (area.bottom, area.top) if self.scroller.most else (0, self.size[1])
        with ui.clip(0, self.size[0], bottom, top):
            blanks = self.grid.draw(level, self.lights, self.chosen, self._is_full)
            ui.draw((self, "marks"), faded([*blanks, *self._badges()], level))
        ui.draw((self, "frame"), faded(self._frame(), level))
        ui.draw(
            (self, "bar"), faded(self.bar.primitives(self.stage.theme, lit=self.bar_is_lit), level)
        )

    def release(self, ui: UiRenderer | None) -> None:
        self.grid.scene.release()
        if ui is not None:
            ui.forget((self, "marks"), (self, "frame"), (self, "bar"))

    @property
    def _is_full(self) -> bool:
        return 0 < self._wanted == len(self.chosen)

    def _confirm(self) -> None:
        self.answer([self._items[index] for index in self.chosen])

    def _caption(self) -> str:
        if self._wanted:
            return f"{len(self.chosen)} of {self._wanted} chosen" if self._wanted > 1 else ""
        return {0: "No cards", 1: "1 card"}.get(self.count, f"{self.count:,} cards")

    def _frame(self) -> list[Primitive]:
        theme, area, x = self.stage.theme, self.grid.area, self.size[0] / 2
        caption = chrome.fitted(self._caption(), theme.font, 16, (400, 24))
        frame = [*self._heading, *chrome.centred(caption, x, self._caption_y, theme.muted_text)]
        for y in (area.bottom, area.top) if self.scroller.most else ():
            frame.append(RoundedRect(x, y, area.width, 1.25, theme.panel_border, border=0))
        for i, (text, box) in enumerate(zip(self.buttons, self._button_boxes, strict=True)):
            spot, enabled = self.count + i, text != _CONFIRM or self._is_full
            light, down = self.lights.get(spot, 0.0), self.is_down(spot)
            frame += chrome.button(theme, text, box, light, down=down, enabled=enabled)
        return frame

    def _badges(self) -> list[Primitive]:
        """The number of each chosen card."""
        theme, badges = self.stage.theme, list[Primitive]()
        for number, index in enumerate(self.chosen if self._wanted > 1 else (), 1):
            if index in self.grid.copies:
                box = self.grid.box(index)
                x, y = (box.left + box.right) / 2, box.bottom + 2
                disc = RoundedRect(x, y, 32, 32, theme.accent, WHITE, 16, 1.5, shading=0.15)
                text = chrome.fitted(str(number), theme.font, 19, (26, 26))
                badges += [disc._replace(fill=(*BLACK, 150), halo=8), disc]
                badges += chrome.centred(text, x, y, theme.rail)
        return badges
