"""`Asker`: a world's open question, with its gestures and lights."""

from __future__ import annotations

import math
from collections.abc import Iterable

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.events import Event
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.drop_target import DropTarget, target_of
from cardfx.input.pointer_system import PointerSystem
from cardfx.questions.answer import Answer
from cardfx.questions.autoplay import Autoplay
from cardfx.questions.choices import Choices
from cardfx.questions.gestures import Gestures
from cardfx.questions.lights import Lights, point_out
from cardfx.questions.question import Question, QuestionImpl, Terms


class QuestionDisplay:
    """What shows a question's words and buttons. This base class shows nothing."""

    def show(self, question: QuestionImpl | None) -> None:
        """A question has opened, lost an option or ended."""

    def update(self) -> None:
        """A frame has passed while a question is open."""

    def take_focus(self) -> None:
        """Move the focus to a button, as the question offers nothing else."""

    def show_selection(self, cards: list[Card]) -> None:
        """The raised cards have changed."""

    def show_reason(self, card: Card, reason: str) -> None:
        """Say why a card was refused."""

    def point_out(self, answer: Answer) -> None:
        """Draw the eye to an answer's button, and set its slider."""


class Asker(System):
    """Holds one question at a time. It needs no window."""

    runs_while_paused = True

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.question: QuestionImpl | None = None
        self.display = QuestionDisplay()
        self.autoplay = Autoplay(self)
        self._gestures = Gestures(self)
        self._lights = Lights(world)
        world.events.listen("rewind", self._on_rewind)
        world.clock.before_advance.append(self._hold_timer)
        world.system(PointerSystem).focus.on_first_key = self._start_focus

    def ask(self, options: Iterable[object], terms: Terms) -> Question:
        """Open a question in place of any other. Bad options raise, and change nothing."""
        choices = Choices(self.world, options)
        with self.world.clock:
            former, question = self.question, QuestionImpl(self, choices, terms)
            self.question = question  # first, so that what the two share is not taken down
            if former is not None:
                former.withdraw()
            handle: Question = question.handle()
            if choices.cards():
                self._gestures.send_waiting_cards_home()
            self.offers_changed()
            self._bring_focus(question)
            self.autoplay.follow()
        return handle

    def cancel(self) -> None:
        """Cancel the open question, if there is one."""
        if self.question is not None:
            self.question.cancel()

    def offers_changed(self) -> None:
        question = self.question
        self._lights.show(question.choices if question and question.terms.highlight else None)
        self.display.show(question)
        self._gestures.follow(question)

    def close(self, question: QuestionImpl) -> None:
        """Take down what shows a question that has ended. None of the game's code runs."""
        if question is self.question:
            self.question = None
            self.offers_changed()
            self.autoplay.follow()

    def point_out(self, answer: Answer) -> None:
        point_out(self.world, answer)
        self.display.point_out(answer)

    def set_up(self, answer: Answer) -> bool:
        """Raise an answer's cards and set its slider. Returns whether it is given by a button."""
        if by_button := answer.card is None and answer.target is None:
            self._gestures.select(answer.cards)
            self.display.point_out(answer)
        return by_button

    def update(self, dt: float) -> None:
        if self.question is not None:
            if self.question.choices.may_be_stale():
                self.question.refresh()
            self._lights.update()
            self._gestures.update()
            self.display.update()

    def before_destroy(self, rows: Ints) -> None:
        self._lights.before_destroy(rows)

    def _start_focus(self) -> None:
        if (question := self.question) is not None and question.refresh():
            if question.choices.cards() or question.choices.picked_zones():
                self._bring_focus(question)
            else:
                self.display.take_focus()

    def _bring_focus(self, question: QuestionImpl) -> None:
        """If the keys are on a card that is not offered, move them to the nearest thing that is."""
        pointer = self.world.system(PointerSystem)
        focus, place = pointer.focus, pointer.picker.layers.place
        here = focus.card or focus.zone
        if here is None or pointer.carried or (focus.card and not focus.card.alive):
            return
        choices = question.choices
        things: list[Card | DropTarget] = [*choices.cards(), *choices.picked_zones()]
        # With no highlights, the jump would give away which cards can be played.
        may_jump = question.terms.highlight or not choices.cards()
        if not things:
            self.display.take_focus()
        elif may_jump and not (here in things or focus.zone in things):
            things = [each for each in things if _is_focusable(each)]
            if things:
                nearest = min(things, key=lambda each: math.dist(place(each), place(here)))
                is_filled = not isinstance(nearest, Card) and nearest.cards
                focus.set(nearest.cards[-1] if is_filled else nearest)  # type: ignore[union-attr]

    def _hold_timer(self) -> None:
        """A pause menu stops the time, though no `speed` does."""
        if self.question is not None:
            self.question.hold_timer(self.world.clock.paused)

    def _on_rewind(self, _: Event) -> None:
        if self.question is not None:
            self.question.withdraw()
        self._gestures.send_waiting_cards_home()


def _is_focusable(thing: Card | DropTarget) -> bool:
    zone = target_of(thing) if isinstance(thing, Card) else thing
    return thing.visible and (zone is None or zone.focusable)
