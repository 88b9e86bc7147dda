"""`CardChooser`: the form of `choose` and `browse`, which shows copies of cards in a grid."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from cardfx.art.card_art import art_impl
from cardfx.entities.card import Card, row_of
from cardfx.entities.pose import Bounds, bounds_of
from cardfx.ui.containers.scrolling import GUTTER
from cardfx.ui.dialogs.card_slot import CardSlot
from cardfx.ui.dialogs.recycling_grid import RecyclingGrid
from cardfx.ui.widgets import Button, Label, Widget
from cardfx.views.dialogs.forms import Form
from cardfx.views.popups.card_popup import Subject
from cardfx.views.popups.copies import CopyStage, Likeness
from cardfx.views.shapes import assign
from cardfx.world import world_impl

if TYPE_CHECKING:
    from random import Random

    from cardfx.views.stage import Stage

_LARGEST, _SMALLEST, _SCROLLING = 340, 150, 204  # a card's longer side
_GAP = 0.11  # of that side
_WIDEST = 1500.0
_AHEAD = 2  # rows of copies out of sight each way, so that they are painted before they are needed
_SWELL = 0.06
_LEGIBLE = 260.0  # a smaller card from a card list gets a preview
_FADE = 0.14  # seconds, for a face that has just been painted
_PAINT_SHARE = 0.75  # of a frame: the player is waiting for these faces, and for little else


class CardChooser(Form):
    """Answers with `wanted` of `items`, in the order chosen. If that is 0, it only shows them."""

    darkness, has_panel = 0.72, False

    def __init__(
        self,
        stage: Stage,
        title: str,
        items: list[Any],
        likenesses: list[Likeness],
        wanted: int = 0,
        required: bool = False,
    ) -> None:
        super().__init__(stage.hud, title, None, ())
        self._stage, self._items, self._likenesses = stage, items, likenesses
        self._wanted, self._required = wanted, required
        self.chosen: list[int] = []
        self.copies: dict[int, Card] = {}
        """By index, for those near sight."""
        self._blank: set[int] = set()
        self._scale = 1.0
        self._posed_for: object = None

    @property
    def slots(self) -> dict[int, CardSlot]:
        return cast("dict[int, CardSlot]", self.grid.cells)

    def take_focus(self) -> None:
        """No card is singled out until a key is pressed."""

    def random_answer(self, random: Random) -> Any:
        return random.sample(self._items, self._wanted) if self._wanted else None

    def cancel(self) -> None:
        if not self._required:
            self.answer([] if self._wanted else None)

    def update(self, dt: float) -> None:
        self.scene.world.update(dt)

    def free_gpu_memory(self) -> None:
        if self.frame is not None:
            self.scene.release()

    def subject(self) -> Subject | None:
        pointed = self._pointer.pointed
        index = next((i for i, slot in self.slots.items() if slot is pointed), None)
        if index is None or self.level.value < 1 or self.grid.is_gliding:
            return None
        item, likeness, seen = self._items[index], self._likenesses[index], self.slots[index].bounds
        size = seen.width * (1 + _SWELL), seen.height * (1 + _SWELL)
        box = bounds_of(*self.slots[index].canvas_position, *size, 0.0)

        def tooltip() -> object:
            given = item.tooltip if isinstance(item, Card) and item.alive else None
            return given(item) if callable(given) else given

        def neighbours() -> list[Bounds]:
            others = [slot for slot in self.slots.values() if slot is not pointed]
            return [each.bounds for each in (*others, *self.buttons)]

        preview = str(likeness.face) in art_impl(self._stage.art).rows and max(size) < _LEGIBLE
        return Subject((self, index), box, likeness, tooltip, preview, neighbours)

    # Its widgets.

    def _make_body(self) -> RecyclingGrid:
        self.scene = CopyStage(self._stage, _PAINT_SHARE)
        self.grid = RecyclingGrid(
            self.hud,
            "column",
            count=len(self._items),
            make=self._make_slot,
            margin=14,
            max_height=0,
        )
        return self.grid

    def _make_slot(self, index: int) -> CardSlot:
        return CardSlot(self.hud, functools.partial(self._click, index), **self._look_of(index))

    def _look_of(self, index: int) -> dict[str, Any]:
        width, height = self._likenesses[index].size
        number = self.chosen.index(index) + 1 if index in self.chosen else 0
        return {"width": width * self._scale, "height": height * self._scale, "number": number}

    def _middle(self) -> list[Widget]:
        color, words = self.hud.theme.muted_text, self._caption_text()
        self._caption = Label(self.hud, words, size=17, color=color, bold=True, visible=bool(words))
        return [self._caption, self.grid]

    def _make_buttons(self) -> list[Button]:
        words, buttons = self.hud.theme.words, []
        if self._wanted > 1:
            buttons.append(self._button(words.confirm, self._confirm, primary=True, enabled=False))
        if not self._required:
            buttons.append(self._button(words.skip if self._wanted else words.close, self.cancel))
        return buttons

    def _gap(self) -> float:
        return 8.0

    def _fit_body(self, width: float, height: float) -> None:
        """The largest cards that all fit, in even rows; or if too small, ones that scroll."""
        grid, count = self.grid, len(self._items)
        sizes = {each.size for each in self._likenesses} or {self.hud.world.card_size}
        card = np.array(list(sizes)).max(0)
        for side in (*range(_LARGEST, _SMALLEST, -5), _SCROLLING):
            across, up = (side * (card / card.max() + _GAP)).tolist()
            columns = max(min(int((min(width, _WIDEST) - GUTTER) // across), count), 1)
            rows = max(math.ceil(count / columns), 1)
            if rows * up + 2 * grid.margin <= height:
                columns = max(math.ceil(count / rows), 1)
                break
        first = grid.scroll / grid.cell[1] * grid.columns
        self._scale = side / card.max().item()
        grid.columns, grid.cell, grid.max_height = columns, (across, up), height
        grid.scroll = first / columns * up
        for index, slot in self.slots.items():
            assign(slot, **self._look_of(index))

    def _caption_text(self) -> str:
        words, count = self.hud.theme.words, len(self._items)
        if self._wanted:
            chosen = words.chosen.format(count=len(self.chosen), wanted=self._wanted)
            return chosen if self._wanted > 1 else ""
        return {0: words.no_cards, 1: words.one_card}.get(count, words.cards.format(count=count))

    # Choosing.

    @property
    def _is_full(self) -> bool:
        return 0 < self._wanted == len(self.chosen)

    def _click(self, index: int) -> None:
        if index in self.chosen:
            self.chosen.remove(index)
        elif len(self.chosen) < self._wanted:
            self.chosen.append(index)
        else:
            return
        if self._wanted == 1:
            self._confirm()
            return
        for each, slot in self.slots.items():
            assign(slot, **self._look_of(each))
        self._caption.text, self.buttons[0].enabled = self._caption_text(), self._is_full
        if self._is_full and self._pointer.by_keys:
            self._pointer.focus.set(self.buttons[0])

    def _confirm(self) -> None:
        self.answer([self._items[index] for index in self.chosen])

    # The copies.

    def draw_cards(self) -> None:
        grid, slots, copies, waiting = self.grid, self.slots, self.copies, self.scene.waiting
        near = grid.near_sight(_AHEAD)
        self.scene.remove([copies.pop(index) for index in list(copies) if index not in near])
        for index in near:
            if index not in copies:
                copies[index] = self.scene.add(self._likenesses[index])
        looks = []
        for index, slot in slots.items():
            if index in copies and copies[index] not in waiting and not slot.filled.goal:
                # Only a face that the player has been kept waiting for fades in.
                slot.filled.to(1.0, _FADE) if index in self._blank else slot.filled.jump(1.0)
            looks.append((index, slot.light, slot.filled.value))
        self._blank = {index for index, _, filled in looks if not filled}
        state = looks, near, self.hud.frames_version, list(self.chosen), self.hud.theme
        if near and state != self._posed_for:
            self._posed_for = state
            self._pose(near, looks)
        window = grid.opening
        middle, reach = (window.top + window.bottom) / 2, (window.height + grid.cell[1]) / 2
        # Glows and shadows need no cutting off, unless there are cards beyond them.
        heights = (window.bottom, window.top) if grid.scroller else (0.0, self.hud.window[1])
        with self._stage.ui.clip(0, self.hud.window[0], *heights):
            self.scene.draw(lambda card: (abs(card.y - middle) > reach, card.id))

    def _pose(self, near: range, looks: list[tuple[int, float, float]]) -> None:
        theme, frame, copies = self.hud.theme, self.grid.on_canvas, self.copies
        cards = world_impl(self.scene.world).group([row_of(copies[index]) for index in near])
        light, filled = np.zeros((2, len(near)))
        for index, *look in looks:
            if index in near:
                light[index - near.start], filled[index - near.start] = look
        picked = np.array([index in self.chosen for index in near])
        places = np.array([self.grid.centre_of(index) for index in near]) * frame.scale
        box = self.grid.bounds
        cards.x = box.left + places[:, 0]
        cards.y = box.top + self.grid.scroll * frame.scale - places[:, 1]
        cards.z, cards.lift = light, 0.15 + 0.45 * light
        cards.scale = self._scale * frame.scale * (1 + _SWELL * light)
        cards.glow, cards.outline = np.maximum(0.6 * light, picked), np.maximum(light, picked)
        cards.glow_color = np.where((picked & (light == 0))[:, None], theme.glow, theme.focus_glow)
        cards.brightness = np.where(self._is_full & ~picked, 0.55 + 0.3 * light, 1.0)
        waits = [copies[index] in self.scene.waiting for index in near]
        cards.opacity = np.where(waits, cards.opacity, frame.opacity * filled)
