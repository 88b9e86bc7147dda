"""`Dialog`: what a game awaits while the player makes up their mind."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.motion.runtime.awaitable import CANCELLED, COMPLETED, Awaitable, AwaitableImpl, Waiter

if TYPE_CHECKING:
    from random import Random

    from cardfx.motion.runtime.clock import Clock

__all__ = ["Dialog"]


class Dialog(Awaitable):
    """What `dialog`, `choose`, `browse` and `menu` return. Awaiting it gives the answer."""

    __slots__ = ()

    def close(self, answer: Any = None) -> None:
        """Close it with an answer, as from a button in its content. Twice is harmless."""
        self._impl.answer(answer)

    def cancel(self) -> None:
        """Close it unanswered. Awaiting it gives what Esc would; `on_complete` is not called."""
        self._impl.cancel()


class DialogImpl(AwaitableImpl):
    """Ends with an answer, or is cancelled. `on_end` is called before any of the game's code."""

    handle_type = Dialog
    __slots__ = ("_on_complete", "_on_end", "_title", "_value", "random_answer")

    def __init__(
        self,
        clock: Clock,
        title: str,
        unanswered: Any,
        random_answer: Callable[[Random], Any],
        on_end: Callable[[], None],
        on_complete: Callable[[Any], object] | None,
    ) -> None:
        super().__init__(clock)
        self._title, self._value = title, unanswered
        self._on_end, self._on_complete = on_end, on_complete
        self.random_answer = random_answer
        """Gives an answer that the player could give, while it is open."""

    def answer(self, value: Any) -> None:
        if not self.done:
            self._value = value
            self._end(COMPLETED)

    def cancel(self) -> None:
        if not self.done:
            self._end(CANCELLED)

    def remove_waiter(self, waiter: Waiter) -> None:
        super().remove_waiter(waiter)
        if not self.waiters:
            self.cancel()

    def result(self) -> Any:
        return self._value

    def describe(self) -> str:
        return f"{self._title!r}, {('open', 'answered', 'cancelled')[self.state]}"

    def _end(self, state: int) -> None:
        self.state = state
        # The game may keep its handle, which must not keep the form and all of its copies.
        on_end, on_complete = self._on_end, self._on_complete
        del self._on_end, self._on_complete, self.random_answer
        with self.clock:
            self.clock.nest(on_end)
            if state == COMPLETED and on_complete is not None:
                self.clock.call(lambda: on_complete(self._value))
            self.wake_waiters()
