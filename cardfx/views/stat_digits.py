"""`StatDigits`: shows a changed card's stats as pinned labels, which pop and need no painting."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from cardfx.entities.components.system import System
from cardfx.feel.effect import Effect, EffectContext
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.ui.widgets.label import Label

if TYPE_CHECKING:
    from cardfx.art.templates.face_painter import StatLabel
    from cardfx.art.templates.live_face import LiveFace
    from cardfx.common.arrays import Ints
    from cardfx.entities.card import Card
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.ui.hud import Hud

_POP_SWELL = 0.9
_POP_PAUSE = 0.2  # seconds, so that a number that counts does not swell without end


def _pop(on: EffectContext) -> Tween:
    swell = keyframes(_POP_SWELL, 0)
    return Tween(scale=swell, duration=on.timing.effect.juice, ease="pop", additive=True)


_POP = Effect(_pop, _pop, decorative=("scale",))


@attrs.define(eq=False)
class _Digits:
    """The label of one stat."""

    label: Label
    stat: StatLabel
    popped_at: float = -_POP_PAUSE


class StatDigits(System):
    """The `Digits` of a view's sprite list. It has that list catch up at each update."""

    def connect(self, hud: Hud, sprites: CardSpriteList) -> None:
        self._hud, self._sprites = hud, sprite_list_impl(sprites)
        self._sprites.faces.digits = self
        self._cards: dict[Card, tuple[LiveFace, list[_Digits]]] = {}
        self._popping: dict[Label, None] = {}

    def update(self, dt: float) -> None:
        self._sprites.refresh_faces()
        if self._popping:
            labels, self._popping = list(self._popping), {}
            self.world.handle.play(_POP.on(labels))

    def sizes_changed(self, rows: Ints) -> None:
        for card in self._cards.keys() & self.world.group(rows) if self._cards else ():
            face = self._cards[card][0]
            self.remove(card)
            self.show(card, face, face.labels)

    def show(self, card: Card, face: LiveFace, before: tuple[StatLabel, ...]) -> None:
        digits = self._cards[card][1] if card in self._cards else []
        places = [(stat.x, stat.y, stat.font) for stat in face.labels]
        if places != [(d.stat.x, d.stat.y, d.stat.font) for d in digits if d.label.parent is card]:
            self.remove(card)
            digits = [self._pin(card, face, stat) for stat in face.labels]
        self._cards[card], now = (face, digits), self.world.clock.tracks.now
        for each, stat in zip(digits, face.labels, strict=True):
            label, old, each.stat = each.label, each.stat, stat
            if stat.text != old.text:
                label.text = stat.text
            if stat.color != old.color:
                label.color = stat.color
            if stat.size != old.size:
                label.size, label.outline = stat.size, stat.outline
            if stat not in before and now >= each.popped_at + _POP_PAUSE:
                each.popped_at = now
                self._popping[label] = None

    def remove(self, card: Card) -> None:
        for each in self._cards.pop(card)[1] if card in self._cards else ():
            each.label.remove()

    def _pin(self, card: Card, face: LiveFace, stat: StatLabel) -> _Digits:
        across, down = (own / usual for own, usual in zip(card.size, face.cards.size, strict=True))
        label = Label(
            self._hud,
            stat.text,
            0,
            0,
            size=stat.size,
            font=stat.font,
            bold=True,
            color=stat.color,
            outline=stat.outline,
            outline_color=stat.outline_color,
        )
        card.pin(label, stat.x * across, stat.y * down, scale=min(across, down))
        return _Digits(label, stat)
