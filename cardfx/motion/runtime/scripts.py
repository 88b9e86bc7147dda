"""Scripts: coroutines that run on the world's clock, and waits for several things at once."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Coroutine, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.common.frame_timer import GAME, timed
from cardfx.common.validation import shown
from cardfx.motion.runtime.awaitable import (
    CANCELLED,
    COMPLETED,
    Awaitable,
    AwaitableImpl,
    awaitable_impl,
    current,
)

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

MAX_CHAIN = 1000
"""How many times things may start one another without time passing."""


def runaway() -> RuntimeError:
    return RuntimeError(
        f"callbacks or awaits restarted one another {MAX_CHAIN:,} times without time passing, so "
        "the chain was cancelled; give one of its steps a duration"
    )


def check_coroutine(coroutine: Any) -> None:
    if not inspect.iscoroutine(coroutine):
        hint = "; call it first" if inspect.iscoroutinefunction(coroutine) else ""
        raise ValueError(
            f"a script is what an async function returns, not {shown(coroutine)}{hint}"
        )
    if inspect.getcoroutinestate(coroutine) != inspect.CORO_CREATED:
        raise ValueError(f"{coroutine.__qualname__}() has already been started; call it again")


class Script(Awaitable):
    """A running coroutine. Awaiting it gives what it returns, or None if it was cancelled."""

    __slots__ = ()

    def cancel(self) -> None:
        """Close the script where it waits. What it set moving plays on."""
        self._impl.cancel()


class Join(Awaitable):
    """What `world.gather()` and `world.race()` give."""

    __slots__ = ()

    def cancel(self) -> None:
        """Stop waiting. The parts play on."""
        self._impl.cancel()


class ScriptImpl(AwaitableImpl):
    """Steps a coroutine each time that what it awaits has ended."""

    handle_type = Script
    __slots__ = ("_awaiting", "_coroutine", "_running", "_value")

    def __init__(self, clock: Clock, coroutine: Coroutine[Any, Any, Any]) -> None:
        super().__init__(clock)
        self._coroutine = coroutine
        self._awaiting: AwaitableImpl | None = None
        self._running = False
        self._value: Any = None
        clock.scripts[self] = None

    def cancel(self) -> None:
        if self.done:
            return
        with self.clock:
            self.state = CANCELLED
            if self._awaiting is not None:
                self._awaiting.remove_waiter(self.resume)
            if not self._running:
                self.clock.call(self._close)

    def result(self) -> Any:
        return self._value

    def _close(self) -> None:
        try:
            self._coroutine.close()
        finally:
            self.state = self.state or CANCELLED
            del self.clock.scripts[self]
            self.wake_waiters()

    @timed(GAME)
    def resume(self) -> None:
        # The collector closes a dropped world's scripts, whose `finally` may end what they await.
        if self.done or self._is_collected():
            return
        outer, current.script = current.script, self
        self._running, self._awaiting = True, None
        try:
            self._run()
        except StopIteration as stop:
            if not self.done:
                self.state, self._value = COMPLETED, stop.value
        except RuntimeError as error:
            if str(error) == "no running event loop":
                error.add_note("A script has no event loop; to wait, await world.sleep(seconds).")
            raise
        finally:
            current.script, self._running = outer, False
            if self._awaiting is None:
                self._close()

    def _is_collected(self) -> bool:
        coroutine = self._coroutine
        return inspect.iscoroutine(coroutine) and (coroutine.cr_running or not coroutine.cr_frame)

    def _run(self) -> None:
        """Go on until the script waits for something that has not ended."""
        newest, spins = self.clock.serial, 0
        seen: set[int] = set()
        while True:
            awaited = self._coroutine.send(None)
            if self.done:
                if isinstance(awaited, AwaitableImpl):
                    awaited.remove_waiter(self.resume)
                return
            if not isinstance(awaited, AwaitableImpl):
                raise RuntimeError(
                    f"{self.handle()!r} awaited something of asyncio's, and a script has no "
                    "event loop; await playbacks, scripts and world.sleep(), or run it as an "
                    "asyncio task"
                )
            if not awaited.done:
                self._awaiting = awaited
                awaited.add_waiter(self.resume)
                return
            # Going through a list of things that ended earlier is progress; this is not.
            spins += awaited.serial > newest or awaited.serial in seen
            seen.add(awaited.serial)
            if spins >= MAX_CHAIN:
                raise runaway()

    def describe(self) -> str:
        return getattr(self._coroutine, "__qualname__", "")


class JoinImpl(AwaitableImpl):
    """Ends when all of its parts have, or with `race` when the first has."""

    handle_type = Join
    __slots__ = ("_left", "_race", "_waits", "_winner")

    def __init__(self, clock: Clock, parts: Sequence[Awaitable], *, race: bool) -> None:
        super().__init__(clock)
        self._race, self._left = race, len(parts)
        self._winner: Awaitable | None = None
        self._waits = [
            (awaitable_impl(part), functools.partial(self._arrive, part)) for part in parts
        ]
        if not parts:
            self.state = COMPLETED
        for part, arrive in self._waits:
            if part.done:
                arrive()
            elif not self.done:
                part.add_waiter(arrive)

    def _arrive(self, part: Awaitable) -> None:
        self._left -= 1
        if not self.done and (self._race or not self._left):
            self._winner = part
            self._end(COMPLETED)

    def _end(self, state: int) -> None:
        self.state = state
        for part, arrive in self._waits:
            part.remove_waiter(arrive)
        self.wake_waiters()

    def remove_waiter(self, waiter: Any) -> None:
        super().remove_waiter(waiter)
        if not self.waiters:
            self.cancel()

    def cancel(self) -> None:
        if not self.done:
            with self.clock:
                self._end(CANCELLED)

    def result(self) -> Any:
        return self._winner if self._race else [part.result() for part, _ in self._waits]

    def describe(self) -> str:
        return f"for {'the first' if self._race else 'all'} of {len(self._waits)}"
