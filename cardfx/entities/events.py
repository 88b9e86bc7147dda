"""Events: what has happened to cards, for any number of listeners."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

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


Listener = Callable[[Event], object]


class EventBus:
    """A world's listeners, by kind. Those under None hear every kind."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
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
        self, kind: str, card: Card | None = None, zone: Any = None, *, skipped: bool = False
    ) -> None:
        """Call the listeners now. What they raise comes out of the outermost call into cardfx."""
        if not self.wants(kind):
            return
        clock = self._clock
        skipped = skipped or clock.skipping
        event = Event(kind=kind, card=card, zone=zone, time=clock.tracks.now, skipped=skipped)
        with contextlib.nullcontext() if clock.guarded else clock:
            for key in (kind, None):
                listeners = self._listeners.get(key, {})
                for token, listener in list(listeners.items()):
                    if token in listeners:
                        clock.call(functools.partial(listener, event))
