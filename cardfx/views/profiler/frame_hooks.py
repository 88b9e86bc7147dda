"""Splits the windows' events into measured frames, while anyone listens."""

from __future__ import annotations

import gc
import weakref
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from cardfx.common.frame_timer import GAME, TIMER, Frame
from cardfx.feel.particles.emissions import Emissions
from cardfx.render.card_sprite_list import CardSpriteList, sprite_list_impl
from cardfx.views.event_tap import Dispatch, EventTap
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.world import World

COUNTS = ("cards", "tracks", "draw_calls", "bytes_uploaded", "particles", "post_effects", "sounds")
_STAGES = {"on_update": "update", "on_fixed_update": "update", "on_draw": "draw"}


def counts_of(
    frame: Frame, world: World | None = None, sprites: CardSpriteList | None = None
) -> tuple[int, ...]:
    """A frame's `COUNTS`: of the world and the list given, or of all that drew."""
    wanted = None if sprites is None else sprite_list_impl(sprites)
    lists = {each: before for each, before in frame.lists.items() if wanted in (None, each)}
    worlds = [*map(world_impl, {each.world for each in lists} if world is None else {world})]
    return (
        sum(each.store.live for each in worlds),
        sum(each.clock.tracks.batches.tracks for each in worlds),
        sum(each.stats.draw_calls - before[0] for each, before in lists.items()),
        sum(each.stats.bytes_uploaded - before[1] for each, before in lists.items()),
        sum(each.systems[Emissions].count for each in worlds if Emissions in each.systems),
        frame.tallies["post_effects"],
        frame.tallies["sounds"],
    )


class FrameHooks:
    """Taps the open windows and the garbage collector, from the first listener to the last."""

    def __init__(self) -> None:
        self._listeners: list[weakref.WeakMethod[Callable[[Frame], None]]] = []
        self._taps: dict[arcade.Window, EventTap] = {}
        self._collecting = 0.0
        # From the end of the last frame, since a view draws its felt before its cards.
        self._totals: dict[Any, tuple[int, int]] = {}

    def listen(self, method: Callable[[Frame], None]) -> None:
        """Call `method` at the end of each frame, for as long as its object lives."""
        for window in {arcade.get_window(), *pyglet.app.windows} - self._taps.keys():
            self._taps[window] = EventTap(window, self._around)
        self._listeners.append(weakref.WeakMethod(method))
        if TIMER.frame is None:
            TIMER.frame = Frame(perf_counter())
            gc.callbacks.append(self._collection)

    def ignore(self, method: Callable[[Frame], None] | None) -> None:
        self._listeners = [each for each in self._listeners if each() not in (None, method)]
        if not self._listeners and TIMER.frame is not None:
            TIMER.frame, self._totals = None, {}
            gc.callbacks.remove(self._collection)
            while self._taps:
                self._taps.popitem()[1].remove()

    def _around(self, dispatch: Dispatch, event: str, *arguments: Any) -> Any:
        start = perf_counter()
        result = TIMER.call(
            "a resize" if event == "on_resize" else GAME, dispatch, event, *arguments
        )
        if event in _STAGES:
            TIMER.add_span("stage", _STAGES[event], start)
        if event == "on_draw" and TIMER.frame is not None:
            self._end_frame(TIMER.frame)
        return result

    def _collection(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._collecting = perf_counter()
        else:
            TIMER.interrupt("garbage collection", perf_counter() - self._collecting)
            TIMER.add_span("gc", f"generation {info['generation']}", self._collecting)

    def _end_frame(self, frame: Frame) -> None:
        frame.end = perf_counter()
        TIMER.frame = Frame(frame.end)
        frame.lists = {each: self._totals.get(each, own) for each, own in frame.lists.items()}
        self._totals = {each: each.totals for each in frame.lists}
        for listener in list(self._listeners):
            if (method := listener()) is None:
                self.ignore(None)
            else:
                method(frame)


HOOKS = FrameHooks()
