"""Things that end, and can be awaited from a script or from an asyncio task."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, ClassVar

from cardfx.common.copying import NotCopyable

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

ALIVE, COMPLETED, CANCELLED = range(3)

Waiter = Callable[[], object]


class _CurrentScript(threading.local):
    """Holds the script that this thread is running, if any."""

    script: Any = None


current = _CurrentScript()


class Awaitable(NotCopyable):
    """What playbacks, scripts and `world.gather()` share: they end, and can be awaited."""

    __slots__ = ("__weakref__", "_impl")

    def __init__(self, impl: Any) -> None:
        self._impl = impl

    @property
    def done(self) -> bool:
        """Whether it has ended, by completing or by being cancelled."""
        return bool(self._impl.state != ALIVE)

    @property
    def cancelled(self) -> bool:
        """Whether it ended by being cancelled."""
        return bool(self._impl.state == CANCELLED)

    def __await__(self) -> Generator[Any, None, Any]:
        if current.script is not None:
            yield self._impl
        elif not self.done:
            yield from _wait_in_asyncio(self._impl)
        return self._impl.result()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._impl.describe()}>"


def awaitable_impl(handle: Awaitable) -> Any:
    """The running state behind a playback, a script or a join."""
    return handle._impl  # noqa: SLF001


class AwaitableImpl:
    """The running state behind an `Awaitable`: whether it has ended, and who waits for that."""

    __slots__ = ("born", "clock", "depth", "kept_handle", "serial", "state", "waiters")
    handle_type: ClassVar[type[Awaitable]]

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.depth = clock.next_depth() if clock.depth else 1
        self.born = clock.tracks.now
        self.serial = clock.serial = clock.serial + 1
        self.state = ALIVE
        self.waiters: list[Waiter] | None = None
        self.kept_handle: Awaitable | None = None
        """Let go at the end, so that the two are freed without the garbage collector."""

    def handle(self) -> Any:
        """What the game is given: the same object for as long as this is alive."""
        handle = self.kept_handle or self.handle_type(self)
        if self.state == ALIVE:
            self.kept_handle = handle
        return handle

    @property
    def done(self) -> bool:
        return self.state != ALIVE

    def cancel(self) -> None:
        raise NotImplementedError

    def result(self) -> Any:
        """What awaiting it gives."""
        raise NotImplementedError

    def describe(self) -> str:
        """Its repr, after the class's name."""
        raise NotImplementedError

    def add_waiter(self, waiter: Waiter) -> None:
        if self.waiters is None:
            self.waiters = []
        self.waiters.append(waiter)

    def remove_waiter(self, waiter: Waiter) -> None:
        if self.waiters and waiter in self.waiters:
            self.waiters.remove(waiter)

    def wake_waiters(self) -> None:
        waiters, self.waiters, self.kept_handle = self.waiters, None, None
        for waiter in waiters or ():
            self.clock.call(waiter)


def _wait_in_asyncio(impl: AwaitableImpl) -> Generator[Any, None, None]:
    import asyncio  # slow to import, and most games never need it

    loop = asyncio.get_running_loop()
    ended = asyncio.Event()

    def wake() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(ended.set)

    def on_world_thread(action: Waiter) -> None:
        # The post counts even then, since the next update may be on another thread.
        impl.clock.posts.append(action)
        if threading.get_ident() == impl.clock.thread:
            action()

    def subscribe() -> None:
        if impl.done:
            wake()
        elif wake not in (impl.waiters or ()):
            impl.add_waiter(wake)

    on_world_thread(subscribe)
    try:
        yield from ended.wait().__await__()
    finally:
        if not impl.done:  # the task was cancelled, or timed out
            on_world_thread(lambda: impl.remove_waiter(wake))
