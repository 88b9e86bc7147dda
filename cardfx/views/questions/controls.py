"""`Controls`: the buttons and sliders of one question."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any

from cardfx.input.pointer import pointer_impl
from cardfx.motion.steps.tween import Tween
from cardfx.questions.answer import Answer
from cardfx.questions.offers import AmountOffer, Offer, PickOffer, PlayOffer, SelectOffer
from cardfx.ui import checks
from cardfx.ui.options import option
from cardfx.ui.widgets import Slider

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.input.control import Action
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.containers.container import Container
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Button
    from cardfx.views.manager import CardManager

_GAP, _SLIDER_WIDTH = 10, 170
_HELD = 0.14  # seconds; a little more than from one of a key's repeats to the next
_LEAST_WIDTH, _LEAST_SIGN_WIDTH = 96, 60  # of a button with a word, and with a sign or a number


class _AmountSlider(Slider):
    """A key moves it one step, so every amount can be reached, and a held key ever more.

    Enter presses its button, which the left arrow cannot reach from it.
    """

    _: KW_ONLY
    on_submit: Callable[[], None] = option(checks.handler(), default=None)

    _moved_at, _speed = -math.inf, 1.0

    def _steps_at_once(self, usual: int) -> int:
        now = self._hud.clock.unscaled.now
        if now > self._moved_at:
            self._speed = 1.5 * self._speed if now - self._moved_at < _HELD else 1.0
        self._moved_at, self._speed = now, min(self._speed, usual)
        return int(self._speed)

    def handle_action(self, action: Action) -> bool:
        if action in ("activate", "grab"):
            self.on_submit()
        return action in ("activate", "grab") or super().handle_action(action)


def button_offers(question: QuestionImpl) -> list[Offer]:
    """Those of a question's offers that are answered with a button."""
    return [each for each in question.choices.offers if not isinstance(each, PickOffer | PlayOffer)]


class Controls:
    """Each button stands for one offer of the question that they serve."""

    def __init__(self, manager: CardManager, hud: Hud, question: QuestionImpl) -> None:
        self._ui, self._hud, self._question = manager, hud, question
        self._buttons: dict[Offer, Button] = {}
        self._sliders: dict[AmountOffer, Slider] = {}
        self._selected: list[Card] = []
        self._pointer = pointer_impl(manager.world.pointer)
        self.fit_one_line = True
        """Whether the `lines` may lie side by side, where the arrow keys must reach them all."""

    def lines(self, widest: float, *, stacked: bool) -> list[Container]:
        """Make the plain buttons, in rows up to `widest`; and then a row for each amount.

        If `stacked`, each button has a row to itself, and all are of one width.
        """
        offers = button_offers(self._question)
        rows: list[list[Any]] = []
        used = widest
        for offer in offers:
            if not isinstance(offer, AmountOffer):
                text = offer.option.label or self._ui.theme.words.ok
                button = self._button(offer, text)
                least = _LEAST_WIDTH if len(text) > 2 else _LEAST_SIGN_WIDTH
                button.width = width = min(max(button.width, least), widest)
                if stacked or used + width > widest:
                    rows.append([])
                    used = 0.0
                rows[-1].append(button)
                used += width + _GAP
        for (button,) in rows if stacked else ():
            button.width = max(each.width for (each,) in rows)
        amounts = [self._amount_row(each) for each in offers if isinstance(each, AmountOffer)]
        self.fit_one_line = not stacked and len(rows) <= 1 and len(amounts) <= 1
        self._reset()
        return [self._ui.row(*row, gap=_GAP) for row in rows + amounts]

    def serve(self, question: QuestionImpl) -> None:
        """Stand for another question, which has the same buttons and no sliders."""
        self._question, self._selected = question, []
        self._buttons = dict(zip(button_offers(question), self._buttons.values(), strict=True))
        self._reset()

    def select(self, cards: list[Card]) -> None:
        """Enable the button of each `Select` that these cards would answer."""
        self._selected = cards
        for offer, button in list(self._buttons.items()):
            if isinstance(offer, SelectOffer):
                button.enabled = offer.complete(self._answer_of(offer)) is not None

    def point_out(self, answer: Answer) -> None:
        """Light an answer's button, and set its slider."""
        for offer, button in list(self._buttons.items()):
            if offer.name == answer.name and offer.complete(answer):
                if isinstance(offer, AmountOffer) and offer in self._sliders:
                    self._sliders[offer].value = answer.amount
                    self._show_amount(offer, answer.amount)
                for each in self._buttons.values():
                    each.primary = each is button
                if not self._ui.world.reduced_motion:
                    swell = Tween(scale=1.08, duration=0.18, repeat=1, yoyo=True, ease="sine.inOut")
                    button.scale = 1
                    self._question.asker.world.fade(swell.on(button))
                return

    def take_focus(self, name: str | None) -> None:
        """Focus the button of this name, or else the primary one, or the first."""
        if self._buttons:
            ranks = {b: (offer.name != name, not b.primary) for offer, b in self._buttons.items()}
            self._pointer.focus.set(min(ranks, key=ranks.__getitem__))

    def take_over(self, former: Controls) -> None:
        """Copy the selection and the sliders of earlier controls, if of the same question."""
        if former._question is not self._question:
            return
        self.select(former._selected)
        for offer, slider in self._sliders.items():
            slider.value = former._sliders[offer].value
            self._show_amount(offer, slider.value)

    def close(self) -> None:
        """Give the keys back, while the buttons fade away. The focus returns to the cards."""
        self._pointer.focus.return_to_cards([*self._buttons.values(), *self._sliders.values()])
        for button in self._buttons.values():
            button.key = None

    def end_clicks(self) -> None:
        """Keep a held press, or the rest of a double click, from answering the next question."""
        self._pointer.clicks.disown(self._buttons.values())
        if (press := self._pointer.press) and press.control in self._buttons.values():
            self._pointer.press = press._replace(clicks=False)

    def _reset(self) -> None:
        for offer, button in self._buttons.items():
            button.key, button.enabled = offer.option.key, not isinstance(offer, SelectOffer)
            button.primary = len(self._buttons) == 1 or isinstance(offer, SelectOffer | AmountOffer)

    def _button(self, offer: Offer, text: str) -> Button:
        color = getattr(offer.option, "color", None)
        button: Button = self._ui.button(text, on_click=lambda: self._press(button), color=color)
        self._buttons[offer] = button
        return button

    def _amount_row(self, offer: AmountOffer) -> list[Any]:
        button, widths = self._button(offer, ""), []
        for amount in (offer.high, max(offer.high - offer.step, offer.low), offer.low):
            self._show_amount(offer, amount)
            widths.append(button.width)
        button.width = max(widths)  # so that it stands still while the slider moves
        if offer.low == offer.high:
            return [button]
        slider = self._sliders[offer] = _AmountSlider(
            self._hud,
            width=_SLIDER_WIDTH,
            low=offer.low,
            high=offer.high,
            step=offer.step,
            on_submit=button.handle_click,
            on_change=functools.partial(self._show_amount, offer),
        )
        return [button, slider]

    def _show_amount(self, offer: AmountOffer, amount: Any) -> None:
        self._buttons[offer].text = offer.text_for(amount)

    def _answer_of(self, offer: Offer) -> Answer:
        if isinstance(offer, AmountOffer):
            slider = self._sliders.get(offer)
            return Answer(offer.name, amount=offer.low if slider is None else slider.value)
        return Answer(offer.name, cards=self._selected if isinstance(offer, SelectOffer) else ())

    def _press(self, button: Button) -> None:
        offer = next(offer for offer, each in self._buttons.items() if each is button)
        if self._question.refresh():
            self._question.try_answer(self._answer_of(offer))
