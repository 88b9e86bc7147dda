"""Hooks that time a window's events and the work within them, for whoever is listening.

They are put in when the first listener comes and taken out when the last goes, so a game that is
not being measured runs none of this.
"""

from __future__ import annotations

import functools
import gc
import weakref
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any

import arcade
import attrs
from arcade.gl import Geometry

from cardfx.audio.voices import VoiceLimiter
from cardfx.feel.particles.emissions import Emissions
from cardfx.render.card_sprite_list import CardSpriteList, CardSpriteListImpl, sprite_list_impl
from cardfx.render.post.post_chain import PostChain
from cardfx.views.overrides import is_built_in
from cardfx.views.profiler import causes
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.world import World

COUNTS = ("cards", "tracks", "draw_calls", "bytes_uploaded", "particles", "post_effects", "sounds")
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
    causes: dict[str, float] = attrs.Factory(dict)
    """What the time went on. No second is under two causes."""
    post_effects: int = 0
    sounds: int = 0
    """Those that started."""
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
    ) -> tuple[int, ...]:
        """The `COUNTS`: of the world and the list given, or of all that drew."""
        wanted = None if sprites is None else sprite_list_impl(sprites)
        lists = {each: before for each, before in self.lists.items() if wanted in (None, each)}
        worlds = {each.world for each in lists} if world is None else {world}
        emissions: list[Any] = [world_impl(each).systems.get(Emissions) for each in worlds]
        return (
            sum(world_impl(each).store.live for each in worlds),
            sum(world_impl(each).clock.tracks.batches.tracks for each in worlds),
            sum(each.stats.draw_calls - before[0] for each, before in lists.items()),
            sum(each.stats.bytes_uploaded - before[1] for each, before in lists.items()),
            sum(each.count for each in emissions if each is not None),
            self.post_effects,
            self.sounds,
        )


class FrameHooks:
    """Wraps the window's events, and the methods that can be slow, while anyone listens."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        """The frame being measured, or None while nobody listens."""
        self._listeners: list[weakref.WeakMethod[Callable[[Frame], None]]] = []
        self._undo: list[Callable[[], object]] = []
        self._collecting = 0.0
        self._cause: list[str] = []  # a stack, whose top has had the time since `_since`
        self._since = 0.0
        self._watched: set[type] = set()
        self._used_programs: weakref.WeakSet[object] = weakref.WeakSet()
        # From the end of the last frame, since a view draws its felt before its cards.
        self._totals: dict[CardSpriteListImpl, tuple[int, int]] = {}

    def listen(self, method: Callable[[Frame], None]) -> None:
        """Call `method` at the end of each frame, for as long as its object lives."""
        self._listeners.append(weakref.WeakMethod(method))
        if self.frame is None:
            self.frame = Frame(perf_counter())
            self._wrap(arcade.Window, "dispatch_event", self._events)
            self._wrap(CardSpriteListImpl, "prepare", self._uploads)
            self._wrap(Geometry, "render", self._first_draws)
            self._wrap(PostChain, "apply", self._post_effects)
            self._wrap(VoiceLimiter, "admit", self._voices)
            for owner, name, cause in (*causes.METHODS, *_view_methods()):
                self._wrap(owner, name, self._timed_as(cause))
            gc.callbacks.append(self._collection)
            self._undo.append(lambda: gc.callbacks.remove(self._collection))

    def ignore(self, method: Callable[[Frame], None] | None) -> None:
        self._listeners = [each for each in self._listeners if each() not in (None, method)]
        if not self._listeners:
            self.frame, self._totals, self._watched = None, {}, set()
            while self._undo:
                self._undo.pop()()

    def add(self, kind: str, name: str, start: float) -> None:
        if self.frame is not None:
            self.frame.add(kind, name, start)

    def _wrap(self, owner: type, name: str, wrapper: Callable[[Any], Any]) -> None:
        own = vars(owner).get(name)
        setattr(owner, name, wrapper(getattr(owner, name)))
        self._undo.append(lambda: setattr(owner, name, own) if own else delattr(owner, name))

    def _watch_view(self, kind: type) -> None:
        """A game's own `draw_background` and `draw_foreground` run inside the view's draw."""
        if kind not in self._watched and self.frame is not None:
            self._watched.add(kind)
            for name in ("draw_background", "draw_foreground"):
                if hasattr(kind, name) and not is_built_in(getattr(kind, name)):
                    self._wrap(kind, name, self._timed_as(causes.GAME))

    def _credit(self, cause: str, seconds: float) -> None:
        if self.frame is not None:
            self.frame.causes[cause] = self.frame.causes.get(cause, 0.0) + seconds

    def _switch_cause(self) -> None:
        since, self._since = self._since, (now := perf_counter())
        if self._cause:
            self._credit(self._cause[-1], now - since)

    def _call(self, cause: str, function: Any, /, *arguments: Any, **options: Any) -> Any:
        self._switch_cause()
        self._cause.append(cause)
        try:
            return function(*arguments, **options)
        finally:
            self._switch_cause()
            self._cause.pop()

    def _timed_as(self, cause: str) -> Callable[[Any], Any]:
        def wrapper(function: Any) -> Any:
            @functools.wraps(function)
            def timed(*arguments: Any, **options: Any) -> Any:
                return self._call(cause, function, *arguments, **options)

            return timed

        return wrapper

    def _first_draws(self, render: Any) -> Any:
        def timed(geometry: Geometry, program: Any, *arguments: Any, **options: Any) -> Any:
            if program in self._used_programs:
                return render(geometry, program, *arguments, **options)
            # Drivers finish compiling at a program's first draw.
            self._used_programs.add(program)
            return self._call(causes.SHADER, render, geometry, program, *arguments, **options)

        return timed

    def _post_effects(self, apply: Any) -> Any:
        def counted(chain: PostChain, *arguments: Any) -> Any:
            if self.frame is not None:
                self.frame.post_effects += len(chain.effects)
            return apply(chain, *arguments)

        return counted

    def _voices(self, admit: Any) -> Any:
        def counted(*arguments: Any) -> Any:
            voice = admit(*arguments)
            if self.frame is not None and voice is not None:
                self.frame.sounds += 1
            return voice

        return counted

    def _events(self, dispatch: Any) -> Any:
        def dispatch_event(window: arcade.Window, event: str, *arguments: Any) -> Any:
            self._watch_view(type(window.current_view))
            start, cause = perf_counter(), causes.RESIZE if event == "on_resize" else causes.GAME
            result = self._call(cause, dispatch, window, event, *arguments)
            if event not in _STAGES:
                return result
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
        elif self.frame is not None:
            # Taken out of whichever cause it interrupted.
            self._credit(causes.COLLECTION, seconds := perf_counter() - self._collecting)
            self._since += seconds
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


def _view_methods() -> list[tuple[type, str, str]]:
    from cardfx.views.manager import CardManager  # which imports this module

    stages = {"draw": causes.DRAWING, "_update": causes.ANIMATING, "_fit_window": causes.RESIZE}
    return [(CardManager, name, cause) for name, cause in stages.items()]


def _totals(sprites: CardSpriteListImpl) -> tuple[int, int]:
    return sprites.stats.draw_calls, sprites.stats.bytes_uploaded


HOOKS = FrameHooks()
