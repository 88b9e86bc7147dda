"""Scripts: coroutines that run on the world's clock, and waits for several things at once."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Coroutine, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown
from cardfx.motion.runtime.awaitable import CANCELLED, COMPLETED, Pending, stepping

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


class Script(Pending):
    """A running coroutine. Awaiting it gives what it returns, or None if it was cancelled."""

    __slots__ = ("_awaiting", "_coroutine", "_running", "_value")

    def __init__(self, clock: Clock, coroutine: Coroutine[Any, Any, Any]) -> None:
        super().__init__(clock)
        self._coroutine = coroutine
        self._awaiting: Pending | None = None
        self._running = False
        self._value: Any = None
        clock.scripts[self] = None

    def cancel(self) -> None:
        """Close the script where it waits. What it set moving plays on."""
        if self.done:
            return
        with self._clock:
            self._state = CANCELLED
            if self._awaiting is not None:
                self._awaiting._abandon(self._step)
            if not self._running:
                self._clock.call(self._close)

    def _result(self) -> Any:
        return self._value

    def _close(self) -> None:
        try:
            self._coroutine.close()
        finally:
            self._state = self._state or CANCELLED
            del self._clock.scripts[self]
            self._wake()

    def _step(self) -> None:
        if self.done:
            return
        outer, stepping.script = stepping.script, self
        self._running, self._awaiting = True, None
        try:
            self._run()
        except StopIteration as stop:
            if not self.done:
                self._state, self._value = COMPLETED, stop.value
        except RuntimeError as error:
            if str(error) == "no running event loop":
                error.add_note("A script has no event loop; to wait, await world.sleep(seconds).")
            raise
        finally:
            stepping.script, self._running = outer, False
            if self._awaiting is None:
                self._close()

    def _run(self) -> None:
        """Go on until the script waits for something that has not ended."""
        newest, spins = self._clock.serial, 0
        seen: set[int] = set()
        while True:
            awaited = self._coroutine.send(None)
            if self.done:
                if isinstance(awaited, Pending):
                    awaited._abandon(self._step)
                return
            if not isinstance(awaited, Pending):
                raise RuntimeError(
                    f"{self!r} awaited something of asyncio's, and a script has no event loop; "
                    "await playbacks, scripts and world.sleep(), or run it as an asyncio task"
                )
            if not awaited.done:
                self._awaiting = awaited
                awaited._then(self._step)
                return
            # Going through a list of things that ended earlier is progress; this is not.
            spins += awaited._serial > newest or awaited._serial in seen
            seen.add(awaited._serial)
            if spins >= MAX_CHAIN:
                raise runaway()

    def __repr__(self) -> str:
        return f"<Script {getattr(self._coroutine, '__qualname__', '')}>"


class Join(Pending):
    """Ends when all of its parts have, or with `race` when the first has."""

    __slots__ = ("_left", "_parts", "_race", "_waits", "_winner")

    def __init__(self, clock: Clock, parts: Sequence[Pending], *, race: bool) -> None:
        super().__init__(clock)
        self._parts, self._race, self._left = parts, race, len(parts)
        self._winner: Pending | None = None
        self._waits = [(part, functools.partial(self._arrive, part)) for part in parts]
        if not parts:
            self._state = COMPLETED
        for part, arrive in self._waits:
            if part.done:
                arrive()
            elif not self.done:
                part._then(arrive)

    def _arrive(self, part: Pending) -> None:
        self._left -= 1
        if not self.done and (self._race or not self._left):
            self._winner = part
            self._end(COMPLETED)

    def _end(self, state: int) -> None:
        self._state = state
        for part, arrive in self._waits:
            part._abandon(arrive)
        self._wake()

    def _abandon(self, waiter: Any) -> None:
        super()._abandon(waiter)
        if not self._waiters:
            self.cancel()

    def cancel(self) -> None:
        """Stop waiting. The parts play on."""
        if not self.done:
            with self._clock:
                self._end(CANCELLED)

    def _result(self) -> Any:
        return self._winner if self._race else [part._result() for part in self._parts]
