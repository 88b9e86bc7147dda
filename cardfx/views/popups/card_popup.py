"""`CardPopup`: the large copy and the tooltip that show beside a card, or a widget's tooltip."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.card_art import art_impl
from cardfx.ui.fade import Fade
from cardfx.views.popups.copies import CopyStage, Likeness
from cardfx.views.popups.placement import MARGIN, beside, middle, overlap
from cardfx.views.popups.tooltip import make_tooltip
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.entities.pose import Bounds
    from cardfx.ui.containers.container import Container
    from cardfx.views.stage import Stage

_PREVIEW_SIDES = (392.0, 340.0, 290.0, 240.0)  # the longer side: the first that there is room for
_TALLEST = 640.0
_LOW = 0.3  # of the screen's height; a card below this is in a hand, whose others must stay seen


class Subject(NamedTuple):
    """A face-up card or a widget that the pointer or the focus is on."""

    key: object
    """Tells it from the next."""
    box: Bounds
    """In the `WindowSpace`."""
    likeness: Likeness | None
    """None for a widget."""
    tooltip: Callable[[], object]
    """Gives its own rich text, or None."""
    preview: bool = False
    neighbours: Callable[[], Sequence[Bounds]] = tuple
    """Gives the boxes of the cards near it, which are best left uncovered."""


class CardPopup:
    """Waits, fades in, and then follows the pointer from card to card with no further wait."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._fade = Fade(stage.world, world_impl(stage.world).touch)
        self.preview_box: Bounds | None = None
        self.tooltip_box: Bounds | None = None
        self.texts: list[str] = []
        self._key: object = None
        self._tooltip: Container | None = None
        self._made_for: object = None
        self._scene: CopyStage | None = None
        self._copy: Card | None = None
        self._copied: Likeness | None = None
        self._keywords: tuple[object, list[str]] = (None, [])
        self._laid_out_for: object = None
        self._posed_for: object = None

    @property
    def level(self) -> float:
        """How far it has faded in."""
        return self._fade.value

    @property
    def shows(self) -> bool:
        return bool(self.level) or self._copy is not None

    def update(self, dt: float, subject: Subject | None) -> None:
        if subject is None and self._key is None and not self.shows:
            if self._tooltip is not None:
                self.close()
            return
        wait = self._stage.world.timing.feel.tooltip
        if (key := subject and subject.key) != self._key:
            self._key = key
            self._fade.jump(self.level)
            self._fade.to(float(key is not None), wait / 3, delay=0.0 if self.level else wait)
        if subject is not None:
            # The copy is made during the wait, so that its face is painted by the end of it.
            self._set_copy(subject.likeness if subject.preview else None)
            self._lay_out(subject, self._texts(subject) if self.level else [])
        elif not self.level:
            self.close()
        if self._tooltip is not None:
            self._tooltip.opacity = self.level
        if self._scene is not None and self._copy is not None:
            self._scene.world.update(dt)

    def close(self) -> None:
        """Hide at once."""
        self._set_copy(None)
        self._set_tooltip([], _TALLEST)
        self._fade.jump(0.0)
        self._key = self._laid_out_for = self.preview_box = self.tooltip_box = None

    def draw_preview(self) -> None:
        """Draw in the `WindowSpace`. The tooltip is a widget, and is drawn with the others."""
        level, scene, copy, box = self.level, self._scene, self._copy, self.preview_box
        if scene is not None and copy is not None and box is not None:
            if (pose := (copy, box, level, copy in scene.waiting)) != self._posed_for:
                self._posed_for, (copy.x, copy.y) = pose, middle(box)
                copy.scale = box.width / copy.size[0] * (0.94 + 0.06 * level)
                copy.opacity = copy.opacity if copy in scene.waiting else level
            scene.draw()

    def release(self) -> None:
        self.close()
        if self._scene is not None:
            self._scene.release()
            self._scene = None

    def _set_copy(self, likeness: Likeness | None) -> None:
        if likeness != self._copied:
            scene = self._scene = self._scene or CopyStage(self._stage)
            scene.remove([] if self._copy is None else [self._copy])
            self._copy = None if likeness is None else scene.add(likeness, lift=0.7)
            self._copied = likeness
            world_impl(self._stage.world).touch()

    def _set_tooltip(self, texts: list[str], tallest: float) -> tuple[float, float] | None:
        """Returns its size, if there is one."""
        if (texts, tallest) != self._made_for:
            self._made_for, self.texts = (texts, tallest), texts
            if self._tooltip is not None:
                self._tooltip.remove()
            self._tooltip = make_tooltip(self._stage.hud, texts, tallest) if texts else None
        return (self._tooltip.width, self._tooltip.height) if self._tooltip else None

    def _texts(self, subject: Subject) -> list[str]:
        """Its own tooltip, and then a line for each keyword of a card's list."""
        own, keywords = subject.tooltip(), []
        if subject.likeness is not None:
            name, fields = str(subject.likeness.face), subject.likeness.fields
            cards = art_impl(self._stage.art).list_of(name)
            if self._keywords[0] != (state := (cards, name, fields)):
                tips = cards.tooltip(name, fields) if cards else ""
                self._keywords = state, re.split(r"\n(?=\*)", tips)
            keywords = self._keywords[1]
        texts = ["" if own is None else str(own), *keywords]
        return [text.strip() for text in texts if text.strip()]

    def _lay_out(self, subject: Subject, texts: list[str]) -> None:
        stage, box, screen = self._stage, subject.box, self._stage.window_space.size
        size = subject.likeness.size if subject.likeness and subject.preview else None
        if (state := (box, size, texts, screen, stage.theme, stage.art)) == self._laid_out_for:
            return
        self._laid_out_for, tip_size = state, self._set_tooltip(texts, _TALLEST)
        above = subject.likeness is None or middle(box)[1] < _LOW * screen[1]
        others = subject.neighbours() if tip_size or size else ()
        # With no room for a preview that is any larger than the card, there is none.
        sides = [side for side in _PREVIEW_SIDES if size and side > max(box.width, box.height)]
        for side in (*sides, 0.0):
            preview, anchors = None, [box]
            if size and side:
                scaled = size[0] * side / max(size), size[1] * side / max(size)
                anchors.insert(0, preview := beside([box], scaled, screen, above, others))
            tip = tip_size and beside(anchors, tip_size, screen, above and not side, others)
            if not (
                (preview and overlap(preview, box))
                or (tip and any(overlap(tip, a) for a in anchors))
            ):
                break
        if tip and overlap(tip, box):  # it is too wide to go beside, and too tall to go over
            tip_size = self._set_tooltip(texts, max(box.bottom, screen[1] - box.top) - 3 * MARGIN)
            tip = tip_size and beside([box], tip_size, screen, above, others)
        self.preview_box, self.tooltip_box = preview, tip
        if tip and self._tooltip is not None:
            self._tooltip.x, self._tooltip.y = round(tip.left), round(tip.bottom)
        world_impl(stage.world).touch()
