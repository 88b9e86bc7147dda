"""`Autoplay`: answers each question and dialog after a beat, for demonstrations and soak tests."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from cardfx.entities.card import is_moving
from cardfx.motion.steps.step import step_impl
from cardfx.motion.steps.tween import Tween
from cardfx.questions.answer import Answer

if TYPE_CHECKING:
    from cardfx.entities.events import Event
    from cardfx.motion.runtime.playback_impl import PlaybackImpl
    from cardfx.questions.asker import Asker
    from cardfx.questions.question import QuestionImpl

_BEAT = 0.4  # seconds of the world's time
_READING = 0.5  # more, for an answer that is given with a button
_DIALOG_BEAT = 2.5
_RETRY = 0.05
_WATCHERS_KEYS = ("m", "f3", "f11")  # muting a demonstration does not end it
_SEARCHED_A_TRY = 500  # combinations


class Autoplay:
    """While `on`, gives what `suggest` gives, or else a random answer.

    The player's first press turns it off, and raises the event ``"take_over"``.
    """

    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self.random = Random(0)
        """Its own, so that the game's numbers are the same whoever plays."""
        self.top_dialog: Callable[[], Any] = lambda: None
        """Gives the dialog that has the input, which is answered first. A view sets it."""
        self.is_table_busy: Callable[[], bool] = lambda: False
        """Likewise. A player would let a deal end before playing."""
        self._subject: object = None
        self._stop_listening: Callable[[], None] | None = None
        self._timer: PlaybackImpl | None = None
        self._search: Iterator[Answer | None] | None = None

    @property
    def on(self) -> bool:
        return self._stop_listening is not None

    @on.setter
    def on(self, on: bool) -> None:
        if on == self.on:
            return
        if self._stop_listening is not None:
            self._stop_listening()
        events = self._asker.world.events
        self._stop_listening = events.listen("input", self._take_over) if on else None
        self.follow()

    def follow(self) -> None:
        """Begin a beat if another dialog or question has come to the top."""
        dialog, question = (self.top_dialog(), self._asker.question) if self.on else (None, None)
        if (dialog or question) is self._subject:
            return
        if self._timer is not None:
            self._timer.cancel()
        self._subject, self._timer, self._search = dialog or question, None, None
        if dialog is not None:
            self._after(_DIALOG_BEAT, lambda: dialog.answer(dialog.random_answer(self.random)))
        elif question is not None:
            self._after(_BEAT, lambda: self._choose(question))

    def _take_over(self, event: Event) -> None:
        if event.key not in _WATCHERS_KEYS:
            self.on = False
            self._asker.world.events.emit("take_over")

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        wait = Tween(duration=seconds, on_complete=action)
        clock = self._asker.world.clock
        self._timer = clock.play(step_impl(wait), None, unscaled=clock.paused)
        self._timer.unlist()

    def _choose(self, question: QuestionImpl) -> None:
        if not question.refresh():
            return
        answer = None
        if not (self.is_table_busy() or any(map(is_moving, question.choices.cards()))):
            answer = question.suggestion() or self._random_answer(question)
        if question is not self._subject:
            return
        if answer is None:
            self._after(_RETRY, lambda: self._choose(question))
        elif self._asker.set_up(answer):
            self._after(_READING, lambda: self._give(question, answer))
        else:
            self._give(question, answer)

    def _give(self, question: QuestionImpl, answer: Answer) -> None:
        if not question.try_answer(answer) and not question.done:
            self._after(_RETRY, lambda: self._choose(question))

    def _random_answer(self, question: QuestionImpl) -> Answer | None:
        if self._search is None:
            offers = question.choices.offers
            for offer in self.random.sample(offers, len(offers)):
                if answer := offer.random_answer(self.random):
                    return answer
            self._search = question.choices.candidates()
        # Few combinations are valid, so go through them all, some at each try.
        return next(filter(None, itertools.islice(self._search, _SEARCHED_A_TRY)), None)
