"""The clock: it stops at every event within an update, and guards the callbacks that it runs."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from types import CoroutineType, TracebackType
from typing import Any, TypeVar

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.frame_timer import timed
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.runtime.clip_registry import ClipRegistry, playback_of
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.runtime.scripts import MAX_CHAIN, ScriptImpl, check_coroutine, runaway
from cardfx.motion.steps.compiled_step import Callback, CompiledStep
from cardfx.motion.steps.step import StepImpl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.timing import Timing
from cardfx.motion.tracks.event_queue import EPS, EventQueue, key_after, time_of
from cardfx.motion.tracks.track_table import TrackTable

# Calls within callbacks run at once down to this depth, and past it wait their turn, so that a
# long chain never nears Python's own limit.
_MAX_NESTING = 24

# A chain that forks never gets deep, so the links of long chains are counted too.
_LONG_CHAIN, _MAX_LINKS = 12, 50_000

_Playback = TypeVar("_Playback", bound=PlaybackImpl)


class Clock:
    """Advances time, stops at each event on the way, and runs the game's callbacks.

    Use ``with clock:`` round anything that can run callbacks, to raise what they raised.
    """

    def __init__(self, timing: Timing) -> None:
        self.timing = timing
        self.owner: Any = None
        """The world whose clock it is, for steps that need one."""
        self.tracks = TrackTable()
        self.unscaled = TrackTable(beside=self.tracks)
        """The tracks that take no notice of `speed` or `paused`. Its `now` is the real time."""
        self.registry = ClipRegistry(self)
        self.events: EventQueue[PlaybackImpl] = self.tracks.stops
        self.playbacks: dict[PlaybackImpl, None] = {}
        self.watched: dict[PlaybackImpl, None] = {}
        self.scripts: dict[ScriptImpl, None] = {}
        self.posts: deque[Callback] = deque()
        self.before_advance: list[Callback] = []
        """Called in each update, just before time passes."""
        self.thread = threading.get_ident()
        self.skipping = False
        """Whether the running callback is one that `finish()` is jumping over."""
        self.finite = 0
        self.serial = 0
        self.depth = 0
        """How many things have started one another, at this instant, to reach the running one."""
        self._links = (0.0, 0)
        self._speed = 1.0
        self._pace = 1.0
        self._paused = False
        self._targets: dict[TrackTable, float] = {}
        self._nesting = 0
        self._entered: list[list[Exception]] = []
        self._deferred: deque[tuple[Callback, int]] = deque()
        self._updating = False

    @property
    def reduced_motion(self) -> bool:
        return self.tracks.reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        self.tracks.set_reduced_motion(reduced)
        self.unscaled.set_reduced_motion(reduced)

    @property
    def speed(self) -> float:
        """The game's `world.speed`."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = speed
        self._apply_speed()

    @property
    def pace(self) -> float:
        """The player's speed setting, which multiplies `speed`."""
        return self._pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self._pace = pace
        self._apply_speed()

    @property
    def paused(self) -> bool:
        """Stops the world's time without changing `speed`, as a dialog does."""
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        self._apply_speed()

    def _apply_speed(self) -> None:
        self.tracks.speed = 0.0 if self._paused else self._speed * self._pace

    # Running the game's code.

    @property
    def guarded(self) -> bool:
        """Whether a ``with clock:`` is open, which will raise what callbacks raise."""
        return bool(self._entered)

    def __enter__(self) -> None:
        self._entered.append([])

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        errors = self._entered.pop()
        if failures := self.tracks.failures:
            errors += failures
            failures.clear()
        if errors and error is None:
            for other in errors[1:4]:
                errors[0].add_note(f"Also raised in this call: {other!r}")
            raise errors[0]

    def call(self, fire: Callback) -> None:
        """Run a callback, with every target as at this instant."""
        tracks = self.tracks
        if tracks.proxy.rows:
            tracks.settle(pools_only=tracks.behind)
            self.unscaled.settle(pools_only=tracks.behind)
            tracks.proxy.write()
        self.nest(fire)

    def nest(self, fire: Callback) -> None:
        """Run something that may raise. The ``with clock:`` round it raises that at its end."""
        if self._nesting >= _MAX_NESTING:
            self._deferred.append((fire, self.depth))
            return
        self._run(fire, self.depth)
        while self._deferred and not self._nesting:
            self._run(*self._deferred.popleft())

    def _run(self, fire: Callback, depth: int) -> None:
        outer, self.depth = self.depth, depth
        self._nesting += 1
        try:
            # An async callback would otherwise do nothing at all.
            if type(result := fire()) is CoroutineType:
                self.start(result)
        except Exception as error:
            self._entered[-1].append(error)
        finally:
            self._nesting -= 1
            self.depth = outer

    def defer_error(self, error: Exception) -> None:
        """Have the present call raise an error once it is done, or else the next."""
        (self._entered[-1] if self._entered else self.tracks.failures).append(error)

    def next_depth(self) -> int:
        """The depth of something that starts now. Raises if it is a link in a runaway chain."""
        if self.depth >= _LONG_CHAIN:
            (instant, links), now = self._links, self.tracks.now + self.unscaled.now
            links = links + 1 if now - instant <= EPS else 1
            self._links = now, links
            if self.depth >= MAX_CHAIN or links > _MAX_LINKS:
                raise runaway()
        return self.depth + 1

    def as_link(self, depth: int, age: float, action: Callback) -> None:
        """Run `action` as part of the chain of something that started `age` seconds ago."""
        outer = self.depth
        self.depth = max(outer, depth if age <= EPS else 0)
        try:
            action()
        finally:
            self.depth = outer

    # Starting and stopping.

    @timed("starting animations")
    def play(
        self, step: StepImpl, targets: Targets | None, *, unscaled: bool = False
    ) -> PlaybackImpl:
        """Start a step, on `targets` wherever it is not bound to its own."""
        targets = step.targets or targets
        if not step.stacks and targets is not None:
            targets.check(self.tracks)
            found = self.registry.find(targets.keys)
            if having := [(c, at) for c, at in found if step.repeats(playback_of(c).step)]:
                keys = np.concatenate([np.atleast_1d(clip.keys)[at] for clip, at in having])
                targets = targets.without(keys)
                if not targets.count:
                    return playback_of(having[0][0])
                step = step.bound(targets)
        compiled = CompiledStep(self, step, targets)
        playback = PlaybackImpl(self, compiled.duration, self.unscaled if unscaled else None)
        with self:
            playback.begin(compiled)
        return playback

    def unguarded(self, kind: type[_Playback], duration: float, *more: Any) -> _Playback:
        """A new playback that only puts things right, and so is never refused as a runaway."""
        depth, self.depth = self.depth, 0
        playback = kind(self, duration, *more)
        self.depth = depth
        return playback

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> ScriptImpl:
        check_coroutine(coroutine)
        try:
            script = ScriptImpl(self, coroutine)
        except RuntimeError:
            coroutine.close()
            raise
        with self:
            self.as_link(script.depth, 0.0, lambda: self.call(script.resume))
        return script

    def drop(self, keys: Ints, wanted: Callable[[PlaybackImpl], bool]) -> None:
        """Take targets out of some playbacks, easing their effects out."""
        self.notify_losers(self.registry.drop(keys, wanted, gently=True))

    def notify_losers(self, playbacks: list[PlaybackImpl]) -> None:
        """Let playbacks know that they have lost targets."""
        with self:
            for playback in playbacks:
                if not playback.done:
                    playback.lost_targets()

    def cancel_all(self) -> None:
        # Scripts first, or each would answer its cancelled playback by starting the next. Then
        # the newest first, so that a queue does not start what is about to be cancelled.
        with self:
            for pending in (*reversed(self.scripts), *reversed(self.playbacks)):
                self.nest(pending.cancel)

    def finish_all(self) -> None:
        with self:
            for playback in list(self.playbacks):
                if playback.duration < math.inf:
                    self.nest(playback.finish)

    # Time passing.

    def check_idle(self) -> None:
        if self._updating or self._nesting:
            raise RuntimeError("update() cannot be called from a callback or a script")

    def update(self, dt: float, after: Callback) -> None:
        """Advance by `dt` seconds of unscaled time. `after` runs once all values are fresh."""
        tracks, unscaled = self.tracks, self.unscaled
        self.thread = threading.get_ident()
        self._updating = True
        with self:
            try:
                for _ in range(len(self.posts)):
                    self.call(self.posts.popleft())
                for hook in self.before_advance:
                    hook()
                tracks.behind = unscaled.behind = True
                self._advance(dt)
                tracks.settle()
                unscaled.settle()
                tracks.behind = unscaled.behind = False
                if tracks.proxy.rows:
                    tracks.proxy.write()
                for playback in list(self.watched):
                    playback.fire_updates()
                self.nest(after)
                if tracks.owners.losers:
                    self._end_dead_loops()
            finally:
                self._updating = tracks.behind = unscaled.behind = False

    def _end_dead_loops(self) -> None:
        owners = self.tracks.owners
        losers, owners.losers = owners.losers, {}
        for playback in losers:
            if not playback.done and playback.has_no_effect():
                playback.end(CANCELLED)

    def _advance(self, dt: float) -> None:
        """Move both kinds of time on together, stopping at each playback's cues in real order."""
        scaled, unscaled, speed = self.tracks, self.unscaled, self.tracks.speed
        targets = self._targets = {scaled: scaled.time_after(dt), unscaled: unscaled.time_after(dt)}
        limits = {tracks: key_after(target) for tracks, target in targets.items()}
        while lead := self._next_to_stop(limits):
            other = unscaled if lead is scaled else scaled
            key, playback = lead.stops.pop(limits[lead])  # type: ignore[misc]
            now = max(lead.now, playback.due_at())
            other_now = min(lead.convert(now, other), max(targets[other], other.now))
            if scaled.claims.heap or unscaled.claims.heap:
                self._claim_before({lead: key, other: key_after(other_now)})
            lead.now, other.now = now, other_now
            self.as_link(playback.depth, now - playback.born, playback.arrive)
            if scaled.speed != speed:
                speed = scaled.speed
                targets[scaled] = scaled.now + max(targets[unscaled] - unscaled.now, 0.0) * speed
                limits[scaled] = key_after(targets[scaled])
        if scaled.claims.heap or unscaled.claims.heap:
            self._claim_before(limits)
        scaled.now, unscaled.now = targets[scaled], targets[unscaled]

    def next_stop(self) -> float:
        """Within an update: the world's time when anything next starts, ends or is called."""
        scaled, unscaled = self.tracks, self.unscaled
        time = self._targets[scaled]
        for tracks in (scaled, unscaled):
            if (key := min(tracks.stops.first(), tracks.claims.first())) < math.inf:
                time = min(time, tracks.convert(time_of(key), scaled))
        return time

    def _next_to_stop(self, limits: dict[TrackTable, int]) -> TrackTable | None:
        """The table whose next stop comes first, if that is within its limit."""
        scaled, unscaled = self.tracks, self.unscaled
        first, first_unscaled = scaled.stops.first(), unscaled.stops.first()
        if first_unscaled >= limits[unscaled]:
            return scaled if first < limits[scaled] else None
        if first >= limits[scaled]:
            return unscaled
        sooner = scaled.convert(time_of(first), unscaled) <= time_of(first_unscaled) + 4 * EPS
        return scaled if sooner else unscaled

    def _claim_before(self, limits: dict[TrackTable, int]) -> None:
        """Start the tracks of both tables in real order, since they may want the same cells."""
        scaled, unscaled = self.tracks, self.unscaled
        while (key := unscaled.claims.first()) < limits[unscaled]:
            if scaled.claims.first() >= limits[scaled]:
                break
            time = time_of(key)
            scaled.claim_before(min(key_after(unscaled.convert(time, scaled)), limits[scaled]))
            unscaled.claim_before(min(key_after(time), limits[unscaled]))
        for tracks in (scaled, unscaled):
            if tracks.claims.heap:
                tracks.claim_before(limits[tracks])
