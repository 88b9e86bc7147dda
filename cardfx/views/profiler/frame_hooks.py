"""Hooks that time a window's events and the cards' uploads, for whoever is listening.

They are put in when the first listener comes and taken out when the last goes, so a game that is
not being measured runs none of this.
"""

from __future__ import annotations

import gc
import weakref
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any

import arcade
import attrs

from cardfx.render.card_sprite_list import CardSpriteList, CardSpriteListImpl, sprite_list_impl
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.world import World

_STAGES = {"on_update": "update", "on_fixed_update": "update", "on_draw": "draw"}
_MOST_SPANS = 10_000  # in a frame; a window that never draws never ends one


@attrs.define
class Frame:
    """What happened from the end of one draw to the end of the next. Times are in seconds."""

    start: float
    end: float = 0.0
    spans: list[tuple[str, str, float, float]] = attrs.Factory(list)
    """Kind (stage, section or gc), name, start and length."""
    stages: dict[str, float] = attrs.Factory(dict)
    sections: dict[str, float] = attrs.Factory(dict)
    lists: dict[CardSpriteListImpl, tuple[int, int]] = attrs.Factory(dict)
    """Each list that drew, with its totals of calls and bytes from before it did."""

    def add(self, kind: str, name: str, start: float) -> None:
        length = perf_counter() - start
        if len(self.spans) < _MOST_SPANS:
            self.spans.append((kind, name, start, length))
        if kind != "gc":
            totals = self.stages if kind == "stage" else self.sections
            totals[name] = totals.get(name, 0.0) + length

    def split(self) -> tuple[float, float, float]:
        """Update, upload and draw. The draw leaves out the uploads and the overlay inside it."""
        update, upload, draw, overlay = (
            self.stages.get(name, 0.0) for name in ("update", "upload", "draw", "overlay")
        )
        return update, upload, max(0.0, draw - upload - overlay)

    def counts(
        self, world: World | None = None, sprites: CardSpriteList | None = None
    ) -> tuple[int, int, int, int]:
        """Cards, tracks, draw calls and bytes uploaded: of those given, or of all that drew."""
        wanted = None if sprites is None else sprite_list_impl(sprites)
        lists = {each: before for each, before in self.lists.items() if wanted in (None, each)}
        worlds = {each.world for each in lists} if world is None else {world}
        return (
            sum(world_impl(each).store.live for each in worlds),
            sum(world_impl(each).clock.tracks.batches.tracks for each in worlds),
            sum(each.stats.draw_calls - before[0] for each, before in lists.items()),
            sum(each.stats.bytes_uploaded - before[1] for each, before in lists.items()),
        )


class FrameHooks:
    """Wraps the window's events and the cards' uploads while anyone listens."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        """The frame being measured, or None while nobody listens."""
        self._listeners: list[weakref.WeakMethod[Callable[[Frame], None]]] = []
        self._undo: list[Callable[[], object]] = []
        self._collecting = 0.0
        # From the end of the last frame, since a view draws its felt before its cards.
        self._totals: dict[CardSpriteListImpl, tuple[int, int]] = {}

    def listen(self, method: Callable[[Frame], None]) -> None:
        """Call `method` at the end of each frame, for as long as its object lives."""
        self._listeners.append(weakref.WeakMethod(method))
        if self.frame is None:
            self.frame = Frame(perf_counter())
            self._wrap(arcade.Window, "dispatch_event", self._events)
            self._wrap(CardSpriteListImpl, "prepare", self._uploads)
            gc.callbacks.append(self._collection)
            self._undo.append(lambda: gc.callbacks.remove(self._collection))

    def ignore(self, method: Callable[[Frame], None] | None) -> None:
        self._listeners = [each for each in self._listeners if each() not in (None, method)]
        if not self._listeners:
            self.frame, self._totals = None, {}
            while self._undo:
                self._undo.pop()()

    def add(self, kind: str, name: str, start: float) -> None:
        if self.frame is not None:
            self.frame.add(kind, name, start)

    def _wrap(self, owner: type, name: str, wrapper: Callable[[Any], Any]) -> None:
        own = vars(owner).get(name)
        setattr(owner, name, wrapper(getattr(owner, name)))
        self._undo.append(lambda: setattr(owner, name, own) if own else delattr(owner, name))

    def _events(self, dispatch: Any) -> Any:
        def dispatch_event(window: arcade.Window, event: str, *arguments: Any) -> Any:
            if event not in _STAGES:
                return dispatch(window, event, *arguments)
            start = perf_counter()
            result = dispatch(window, event, *arguments)
            self.add("stage", _STAGES[event], start)
            if event == "on_draw":
                self._end_frame()
            return result

        return dispatch_event

    def _uploads(self, prepare: Any) -> Any:
        def timed(sprites: CardSpriteListImpl, *arguments: Any, **options: Any) -> Any:
            if self.frame is not None:
                self.frame.lists.setdefault(sprites, self._totals.get(sprites) or _totals(sprites))
            start = perf_counter()
            result = prepare(sprites, *arguments, **options)
            self.add("stage", "upload", start)
            return result

        return timed

    def _collection(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._collecting = perf_counter()
        else:
            self.add("gc", f"generation {info['generation']}", self._collecting)

    def _end_frame(self) -> None:
        if (frame := self.frame) is None:
            return
        frame.end = perf_counter()
        self.frame = Frame(frame.end)
        self._totals = {sprites: _totals(sprites) for sprites in frame.lists}
        for listener in list(self._listeners):
            if (method := listener()) is None:
                self.ignore(None)
            else:
                method(frame)


def _totals(sprites: CardSpriteListImpl) -> tuple[int, int]:
    return sprites.stats.draw_calls, sprites.stats.bytes_uploaded


HOOKS = FrameHooks()
