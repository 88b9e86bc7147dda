"""`SpriteMark`: the ring round a sprite that a `Pick` offers, which takes its clicks and focus."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.input.aim_session import SpriteTarget
from cardfx.input.pointer import pointer_impl
from cardfx.questions.offers import PickOffer
from cardfx.render.ui.primitives import CLEAR, Primitive, RoundedRect, mix
from cardfx.ui.fade import Fade
from cardfx.ui.widgets.interactive import Interactive

if TYPE_CHECKING:
    from cardfx.questions.answer import Answer
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.hud import Hud

_UNDER_CARDS = -1e9
_GAP, _SWELL = 6.0, 5.0  # between the sprite and its ring; and more, under the pointer
_HINT_SECONDS = 1.4


class SpriteMark(Interactive):
    """Lies under the cards, so that a hand over the sprite keeps its own clicks."""

    def __init__(self, hud: Hud, question: QuestionImpl, sprite: Any) -> None:
        self._question, self._target, self._sides = question, SpriteTarget(sprite), (0.0, 0.0)
        self._hinted = Fade(hud.world, self._repaint)
        self._create(hud, {"x": 0, "y": 0, "layer": "table", "z": _UNDER_CARDS})
        self.follow()

    def follow(self) -> None:
        box = self._target.bounds
        self.x, self.y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        self.visible = self._target.visible
        if self._sides != (box.width, box.height):
            self._sides = box.width, box.height
            self._restyle()

    def point_out(self, answer: Answer) -> None:
        if answer.target is self._target.sprite:
            self._hinted.jump(1.0)
            self._hinted.to(0.0, _HINT_SECONDS, "quad.in")

    def close(self) -> None:
        pointer_impl(self._hud.world.pointer).focus.return_to_cards([self])
        self.remove()

    @property
    def is_arrow_stop(self) -> bool:
        return True

    def handle_click(self) -> None:
        sprite = self._target.sprite
        picks = self._question.choices.of_kind(PickOffer)
        if pick := next((each for each in picks if sprite in each.left), None):
            self._question.try_answer(pick.answer_for(sprite))

    def _measure(self) -> tuple[float, float]:
        return self._sides

    def _primitives(self) -> list[Primitive]:
        theme, light = self._hud.theme, max(self._light.value, self._hinted.value)
        if not (opacity := max(0.7 * self._question.terms.highlight, light)):
            return []
        width, height = (side + 2 * (_GAP + _SWELL * light) for side in self._sides)
        color = mix(theme.glow, theme.focus_glow, self._focus.value)
        ring = RoundedRect(0, 0, width, height, CLEAR, color, 12, 2 + light, opacity)
        return [ring._replace(fill=color, halo=12 + 8 * light, opacity=0.5 * opacity), ring]
