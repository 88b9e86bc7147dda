"""`ClickHistory`: tells double clicks, and second clicks that would hit something unseen."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from cardfx.entities.card import Card
from cardfx.input.drop_target import target_of

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

SLOP = 6.0
"""Pixels that the mouse may wander in a click, or between the two of a double click."""


class _Click(NamedTuple):
    """What was clicked, when, and as which of a quick series."""

    thing: object
    time: float
    number: int


class ClickHistory:
    """Remembers the last click. A thing is a card, a zone, a control, or None for the felt."""

    def __init__(self, world: WorldImpl) -> None:
        self._world = world
        self._last = _Click(None, -math.inf, 0)
        self._place: tuple[float, float] | None = None
        self._stock: object = None

    def count(self, thing: object) -> int:
        """Which of a quick series of clicks on a thing one would be now, from 1."""
        return self._last.number + 1 if thing is self._last.thing and self._is_recent() else 1

    def record(self, thing: object, place: tuple[float, float] | None) -> int:
        """Note a click, by the mouse at a `place` or else by the keys. Returns its `count`."""
        self._last = _Click(thing, self._world.clock.unscaled.now, self.count(thing))
        self._place, self._stock = place, _stock_of(thing)
        return self._last.number

    def is_second(self, x: float, y: float) -> bool:
        """Whether a press at a point comes as the second half of a double click."""
        near = self._place is not None and math.dist(self._place, (x, y)) <= SLOP
        return near and self._is_recent()

    def is_stray(self, thing: object, x: float, y: float) -> bool:
        """Whether such a press is on something that the first click brought up or uncovered.

        The next card of a face-down pile is not: it looks the same, and does the same.
        """
        same_stock = self._stock is not None and _stock_of(thing) is self._stock
        return self.is_second(x, y) and thing is not self._last.thing and not same_stock

    def disown(self, things: Collection[object]) -> None:
        """These have come to mean something else, so a second click on one is stray."""
        if self._last.thing in things:
            self._last = self._last._replace(thing=object())

    def forget_place(self) -> None:
        """The next press is meant for whatever it lands on."""
        self._place = None

    def forget(self) -> None:
        self._last, self._place, self._stock = _Click(None, -math.inf, 0), None, None

    def expire(self) -> None:
        """Let go of a thing that was clicked too long ago to matter."""
        if self._last.thing is not None and not self._is_recent():
            self.forget()

    def _is_recent(self) -> bool:
        since = self._world.clock.unscaled.now - self._last.time
        return since <= self._world.timing.feel.double_click + 1e-9


def _stock_of(thing: object) -> object:
    """The zone of a card that lies face down in a squared pile."""
    if not isinstance(thing, Card) or not thing.alive or thing.face_up:
        return None
    zone = target_of(thing)
    return zone if zone is not None and zone.squared_with(thing) else None
