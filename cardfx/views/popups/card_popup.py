"""`CardPopup`: the large copy and the tooltip that show beside a card."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.card_art import art_impl
from cardfx.views.popups.copies import CopyStage, Likeness
from cardfx.views.popups.look import approach, eased, faded
from cardfx.views.popups.placement import MARGIN, beside, middle, overlap
from cardfx.views.popups.tooltip import Tooltip
from cardfx.views.stage import icons_of

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.pose import Bounds
    from cardfx.render.ui.primitives import Primitive
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.stage import Stage

_PREVIEW_SIDES = (392.0, 340.0, 290.0, 240.0)  # the longer side: the first that there is room for
_LOW = 0.3  # of the screen's height; a card below this is in a hand, whose others must stay seen


class Subject(NamedTuple):
    """A face-up card that the pointer or the focus is on."""

    key: object
    """Tells it from the next."""
    box: Bounds
    """In the `WindowSpace`."""
    likeness: Likeness
    tooltip: Callable[[], object]
    """Gives its own rich text, or None."""
    preview: bool


class CardPopup:
    """Waits, fades in, and then follows the pointer from card to card with no further wait."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.level = 0.0
        self.preview_box: Bounds | None = None
        self.tooltip_box: Bounds | None = None
        self.texts: list[str] = []
        self._key: object = None
        self._waited = 0.0
        self._scene: CopyStage | None = None
        self._copy: Card | None = None
        self._copied: Likeness | None = None
        self._keywords: tuple[object, list[str]] = (None, [])
        self._laid_out_for: object = None
        self._posed_for: object = None
        self._primitives: list[Primitive] = []

    def update(self, dt: float, subject: Subject | None) -> None:
        if subject is None and self._key is None and not self.level:
            return
        feel = self._stage.world.timing.feel
        if (key := subject and subject.key) != self._key:
            self._key, self._waited = key, feel.tooltip if self.level else 0.0
        self._waited += dt
        due = subject is not None and self._waited >= feel.tooltip - 1e-9
        if subject is not None:
            # The copy is made during the wait, so that its face is painted by the end of it.
            self._set_copy(subject.likeness if subject.preview else None)
            self._lay_out(subject, self._texts(subject) if due else [])
        self.level = approach(self.level, float(due), dt, feel.tooltip / 3)
        if subject is None and not self.level:
            self.close()
        if self._scene is not None and self._copy is not None:
            self._scene.world.update(dt)

    def close(self) -> None:
        """Hide at once."""
        self._set_copy(None)
        self.level, self.texts, self._primitives = 0.0, [], []
        self._key = self._laid_out_for = self.preview_box = self.tooltip_box = None

    @property
    def shows(self) -> bool:
        return bool(self.level) or self._copy is not None

    def draw(self, ui: UiRenderer) -> None:
        level, scene, copy, box = eased(self.level), self._scene, self._copy, self.preview_box
        if scene is not None and copy is not None and box is not None:
            if (pose := (copy, box, level, copy in scene.waiting)) != self._posed_for:
                self._posed_for, (copy.x, copy.y) = pose, middle(box)
                copy.scale = box.width / copy.size[0] * (0.94 + 0.06 * level)
                copy.opacity = copy.opacity if copy in scene.waiting else level
            scene.draw()
        ui.draw("tooltip", faded(self._primitives, level))

    def release(self) -> None:
        self.close()
        if self._scene is not None:
            self._scene.release()
            self._scene = None

    def _set_copy(self, likeness: Likeness | None) -> None:
        if likeness == self._copied:
            return
        scene = self._scene = self._scene or CopyStage(self._stage)
        scene.remove([] if self._copy is None else [self._copy])
        self._copy = None if likeness is None else scene.add(likeness, lift=0.7)
        self._copied = likeness

    def _texts(self, subject: Subject) -> list[str]:
        """The card's own tooltip, and then a line for each keyword of its card list."""
        name, fields = str(subject.likeness.face), subject.likeness.fields
        cards = art_impl(self._stage.art).list_of(name)
        if self._keywords[0] != (state := (cards, name, fields)):
            tips = cards.tooltip(name, fields) if cards else ""
            self._keywords = state, re.split(r"\n(?=\*)", tips)
        own = subject.tooltip()
        texts = ["" if own is None else str(own), *self._keywords[1]]
        return [text.strip() for text in texts if text.strip()]

    def _lay_out(self, subject: Subject, texts: list[str]) -> None:
        stage, card, size = self._stage, subject.box, subject.likeness.size
        screen, icons = stage.window_space.size, icons_of(stage.art)
        state = card, size, subject.preview, texts, screen, stage.theme, icons
        if state == self._laid_out_for:
            return
        self._laid_out_for, self.texts = state, texts
        tooltip = Tooltip(texts, stage.theme, icons) if texts else None
        low = middle(card)[1] < _LOW * screen[1]
        # With no room for a preview that is any larger than the card, there is none.
        sides = [side for side in _PREVIEW_SIDES if side > max(card.width, card.height)]
        for side in (*(sides if subject.preview else ()), 0.0):
            scale, anchors = side / max(size), [card]
            preview = beside(anchors, (size[0] * scale, size[1] * scale), screen, low)
            anchors = [preview, card] if side else anchors
            tip = beside(anchors, tooltip.size, screen, low and not side) if tooltip else None
            if not (overlap(preview, card) or (tip and any(overlap(tip, a) for a in anchors))):
                break
        if tip and overlap(tip, card):  # it is too wide to go beside, and too tall to go over
            room = max(card.bottom, screen[1] - card.top) - 3 * MARGIN
            tooltip = Tooltip(texts, stage.theme, icons, room)
            tip = beside([card], tooltip.size, screen, low)
        self.preview_box, self.tooltip_box = preview if side else None, tip
        self._primitives = tooltip.primitives(tip) if tooltip and tip else []
