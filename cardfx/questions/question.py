"""`Question`: what a game awaits while the player chooses a move."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.common.validation import not_negative, shown
from cardfx.entities.card import Card
from cardfx.motion.runtime.awaitable import (
    ALIVE,
    CANCELLED,
    COMPLETED,
    Awaitable,
    AwaitableImpl,
    Waiter,
    current,
)
from cardfx.motion.steps.tween import Tween
from cardfx.questions.answer import TIMEOUT, Answer
from cardfx.questions.choices import Choices
from cardfx.questions.options import check_function

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback
    from cardfx.questions.asker import Asker


class Question(Awaitable):
    """What `ask` returns. Awaiting it gives an `Answer`, or None if it was cancelled."""

    __slots__ = ()

    @property
    def done(self) -> bool:
        """Whether it has been answered, has timed out or has been cancelled."""
        return not self._impl.refresh()

    @property
    def cancelled(self) -> bool:
        """Whether it ended with no answer."""
        return self.done and super().cancelled

    @property
    def time_left(self) -> float | None:
        """Real seconds until it times out; None if it has no `timeout`."""
        return self._impl.time_left  # type: ignore[no-any-return]

    def answers(self) -> Iterator[Answer]:
        """Yield the legal answers, working each out as it is needed. An amount gives its ends."""
        impl = self._impl
        candidates = impl.choices.candidates()
        while impl.refresh() and (answer := next(filter(None, candidates), None)):
            yield answer

    def answer(self, answer: Answer) -> None:
        """Answer for the player. A `Play`'s answer may leave out `cards`.

        Raises:
            ValueError: If the answer is not legal, or the question has ended.
        """
        self._impl.complete(self._impl.checked(answer))

    def hint(self) -> Answer | None:
        """Point out the answer that `suggest` gives, and return it; None if it gives none."""
        if answer := self._impl.suggestion():
            self._impl.asker.point_out(answer)
        return answer  # type: ignore[no-any-return]

    def cancel(self) -> None:
        """End it with no answer. Awaiting it gives None, and `on_complete` is not called."""
        self._impl.cancel()


def _seconds(timeout: float | None) -> float | None:
    return None if timeout is None else not_negative("timeout", timeout)


@attrs.frozen(kw_only=True)
class Terms:
    """The arguments of `ask` beside its options, checked."""

    prompt: object = attrs.field(default=None, converter=attrs.converters.optional(str))
    timeout: float | None = attrs.field(default=None, converter=_seconds)
    highlight: bool = True
    why: Callable[[Card], object] | None = attrs.field(default=None, validator=check_function)
    suggest: Callable[[Question], Any] | None = attrs.field(default=None, validator=check_function)
    at: Any = None
    on_complete: Callable[[Answer], object] | None = attrs.field(
        default=None, validator=check_function
    )


class QuestionImpl(AwaitableImpl):
    """Ends once: with a legal answer, a timeout or a cancellation."""

    handle_type = Question
    __slots__ = ("_script", "_timer", "_value", "asker", "choices", "terms")

    def __init__(self, asker: Asker, choices: Choices, terms: Terms) -> None:
        super().__init__(asker.world.clock)
        self.asker, self.choices, self.terms = asker, choices, terms
        self._value: Answer | None = None
        self._timer: Playback | None = None
        self._script: AwaitableImpl | None = current.script
        if self._script is not None:
            self._script.add_waiter(self._on_script_end)
        if terms.timeout is not None:
            # Never at the call, so that the game always gets its question open.
            ring = Tween(duration=max(terms.timeout, 1e-6), on_complete=self._time_out)
            self._timer = asker.world.fade(ring)

    @property
    def time_left(self) -> float | None:
        return None if self._timer is None else self._timer.duration - self._timer.time

    def hold_timer(self, held: bool) -> None:
        if self._timer is not None and self._timer.paused != held:
            (self._timer.pause if held else self._timer.resume)()

    def refresh(self) -> bool:
        """Catch up with the table, and return whether the question is still open."""
        if self.state == ALIVE and self.choices.drop_what_has_gone():
            if self.choices.offers:
                self.asker.offers_changed()
            else:
                self.withdraw()
        return self.state == ALIVE

    def checked(self, answer: object) -> Answer:
        """A legal answer with all its parts. Raises ValueError for any other."""
        if not isinstance(answer, Answer):
            raise ValueError(f'an answer is such as Answer("pick", card), not {shown(answer)}')
        if not self.refresh():
            raise ValueError(f"{answer} comes too late; the question has ended")
        if (legal := self.choices.complete(answer)) is None:
            names = ", ".join(dict.fromkeys(repr(offer.name) for offer in self.choices.offers))
            raise ValueError(f"{answer} is not legal; answers() lists those that are, of {names}")
        return legal

    def suggestion(self) -> Answer | None:
        suggest = self.terms.suggest
        answer = suggest(self.handle()) if suggest and self.refresh() else None
        return None if answer is None or self.done else self.checked(answer)

    def try_answer(self, answer: Answer) -> bool:
        """Give an answer if it is legal now, and return whether it was."""
        legal = self.choices.complete(answer) if self.refresh() else None
        return legal is not None and self.complete(legal)

    def complete(self, answer: Answer) -> bool:
        """End with an answer that has been checked, unless checking it ended the question."""
        if self.done:
            return False
        self._value = answer
        with self.clock:
            self._end(COMPLETED)
            if (on_complete := self.terms.on_complete) is not None:
                self.clock.call(lambda: on_complete(answer))
            self.wake_waiters()
        return True

    def cancel(self) -> None:
        if not self.done:
            with self.clock:
                self._end(CANCELLED)
                self.wake_waiters()

    def withdraw(self) -> None:
        """Cancel it in the middle of some other call, which must end before its script goes on."""
        if not self.done:
            self._end(CANCELLED)
            self.clock.posts.append(self.wake_waiters)

    def remove_waiter(self, waiter: Waiter) -> None:
        super().remove_waiter(waiter)
        if not self.waiters and self._script is None:
            self.cancel()

    def result(self) -> Answer | None:
        return self._value

    def describe(self) -> str:
        names = "/".join(dict.fromkeys(offer.name for offer in self.choices.offers))
        return f"{names!r}, {('open', 'answered', 'cancelled')[self.state]}"

    def _time_out(self) -> None:
        if self.refresh():
            self.complete(Answer(TIMEOUT))

    def _on_script_end(self) -> None:
        script, self._script = self._script, None
        if script is not None and script.state == CANCELLED:
            self.cancel()

    def _end(self, state: int) -> None:
        self.state = state
        if self._script is not None:
            self._script.remove_waiter(self._on_script_end)
        if self._timer is not None:
            self._timer.cancel()
        self.asker.close(self)
