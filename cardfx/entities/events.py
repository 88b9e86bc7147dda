"""`EventBus`: the one dispatcher under listeners, hooks and `World.next`."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.motion.runtime.awaitable import CANCELLED, COMPLETED, Awaitable, AwaitableImpl, Waiter
from cardfx.motion.runtime.clock import Clock

if TYPE_CHECKING:
    from cardfx.entities.card import Card


@attrs.frozen(kw_only=True)
class Event:
    """What a listener is given."""

    kind: str
    """Such as ``"land"``, or a name that the game gave to `World.emit`."""
    card: Card | None
    """The card that it happened to, if any."""
    zone: Any
    """The `Zone` that it happened in, if any."""
    time: float
    """The world's time when it happened, in seconds."""
    skipped: bool
    """Whether `finish()` jumped over it."""
    target: Any = None
    """For ``"aim"``, the card, zone or sprite that the arrow was let go on."""
    drop: Any = None
    """For ``"release"``, the `Drop`."""
    key: str | None = None
    """For ``"key"``, the key as `bind` names it, such as ``"ctrl+z"`` or ``"pad_y"``."""
    by_keys: bool = False
    """Whether the player used the keyboard or a controller, and not the mouse."""
    _uses: list[None] = attrs.field(factory=list, init=False, eq=False, repr=False)

    @property
    def used(self) -> bool:
        """Whether a listener has called `use`."""
        return bool(self._uses)

    def use(self) -> None:
        """Keep a ``"key"`` or a ``"cancel"`` from whatever would get it next."""
        self._uses.append(None)


Listener = Callable[[Event], object]


class EventBus:
    """A world's listeners, by kind. Those under None hear every kind."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._listeners: dict[str | None, dict[object, Listener]] = {}

    def listen(self, kind: str | None, listener: Listener) -> Callable[[], None]:
        """Add a listener, and give the function that removes it."""
        token = object()
        self._listeners.setdefault(kind, {})[token] = listener

        def stop() -> None:
            listeners = self._listeners.get(kind, {})
            listeners.pop(token, None)
            if not listeners:
                self._listeners.pop(kind, None)

        return stop

    def wants(self, kind: str) -> bool:
        """Whether anyone listens. Ask before working out when an event would come."""
        return kind in self._listeners or None in self._listeners

    def emit(
        self,
        kind: str,
        card: Card | None = None,
        zone: Any = None,
        *,
        skipped: bool = False,
        hook: Listener | None = None,
        **details: Any,
    ) -> bool:
        """Call the listeners, and then the source's own `hook`. Returns whether one used it.

        What they raise comes out of the outermost call into cardfx.
        """
        if hook is None and not self.wants(kind):
            return False
        clock = self.clock
        details |= {"time": clock.tracks.now, "skipped": skipped or clock.skipping}
        event = Event(kind=kind, card=card, zone=zone, **details)
        with contextlib.nullcontext() if clock.guarded else clock:
            for key in (kind, None):
                listeners = self._listeners.get(key, {})
                for token, listener in list(listeners.items()):
                    if token in listeners:
                        clock.call(functools.partial(listener, event))
            if hook is not None:
                clock.call(functools.partial(hook, event))
        return event.used


class NextEvent(Awaitable):
    """What `World.next` returns. Awaiting it gives the `Event`, or None if it was cancelled."""

    __slots__ = ()

    def cancel(self) -> None:
        """Stop waiting."""
        self._impl.cancel()


class NextEventImpl(AwaitableImpl):
    """Listens until the first event of some kinds, or until nothing awaits it any more."""

    handle_type = NextEvent
    __slots__ = ("_event", "_kinds", "_stops")

    def __init__(self, bus: EventBus, kinds: Iterable[str]) -> None:
        super().__init__(bus.clock)
        self._kinds = tuple(kinds)
        self._event: Event | None = None
        self._stops = [bus.listen(kind, self._end) for kind in self._kinds]

    def cancel(self) -> None:
        if not self.done:
            self._end(None)

    def remove_waiter(self, waiter: Waiter) -> None:
        super().remove_waiter(waiter)
        if not self.waiters:
            self.cancel()

    def result(self) -> Event | None:
        return self._event

    def describe(self) -> str:
        return f"of {' or '.join(map(repr, self._kinds))}"

    def _end(self, event: Event | None) -> None:
        self._event, self.state = event, CANCELLED if event is None else COMPLETED
        while self._stops:
            self._stops.pop()()
        with self.clock:
            self.wake_waiters()
