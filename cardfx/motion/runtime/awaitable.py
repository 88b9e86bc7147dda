"""Things that end, and can be awaited from a script or from an asyncio task."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

ALIVE, COMPLETED, CANCELLED = range(3)


class _Stepping(threading.local):
    script: Any = None


stepping = _Stepping()
"""Holds the script that this thread is running, if any."""


class Pending:
    __slots__ = ("__weakref__", "_born", "_clock", "_depth", "_serial", "_state", "_waiters")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._depth = clock.next_depth() if clock.depth else 1
        self._born = clock.tracks.now
        self._serial = clock.serial = clock.serial + 1
        self._state = ALIVE
        self._waiters: list[Callable[[], object]] | None = None

    @property
    def done(self) -> bool:
        """Whether it has ended, by completing or by being cancelled."""
        return self._state != ALIVE

    @property
    def cancelled(self) -> bool:
        """Whether it ended by being cancelled."""
        return self._state == CANCELLED

    def cancel(self) -> None:
        raise NotImplementedError

    def _result(self) -> Any:
        raise NotImplementedError

    def _then(self, waiter: Callable[[], object]) -> None:
        if self._waiters is None:
            self._waiters = []
        self._waiters.append(waiter)

    def _abandon(self, waiter: Callable[[], object]) -> None:
        if self._waiters and waiter in self._waiters:
            self._waiters.remove(waiter)

    def _wake(self) -> None:
        waiters, self._waiters = self._waiters, None
        for waiter in waiters or ():
            self._clock.call(waiter)

    def __await__(self) -> Generator[Any, None, Any]:
        if stepping.script is not None:
            yield self
        elif not self.done:
            yield from self._in_asyncio()
        return self._result()

    def _in_asyncio(self) -> Generator[Any, None, None]:
        import asyncio  # slow to import, and most games never need it

        loop = asyncio.get_running_loop()
        ended = asyncio.Event()

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(ended.set)

        # The loop may be on another thread, so the world's own thread does the signing up.
        self._clock.posts.append(lambda: wake() if self.done else self._then(wake))
        if threading.get_ident() == self._clock.thread:
            self._then(wake)
        yield from ended.wait().__await__()
