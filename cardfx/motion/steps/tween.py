"""`Tween` and `Spring`: properties that go from where they are to where they are told."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import attrs
import numpy as np

from cardfx.common.arrays import Numbers
from cardfx.common.validation import callback, finite, not_negative, one_or_each, shown
from cardfx.motion.easing.curves import LINEAR, Curve
from cardfx.motion.steps.compiled_step import (
    Callback,
    CompiledStep,
    Part,
    Step,
    Watch,
    curve_in,
    curve_or_name,
    plays_of,
)
from cardfx.motion.steps.property_binding import ChannelGroup, wire_up
from cardfx.motion.steps.targets import Targets
from cardfx.motion.steps.values import Bezier, Keyframes, RelativeValue, Stagger, numbers
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.clip import Clip, Plan
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.kernels import Damped, Keys, settling
from cardfx.motion.tracks.scalar_clip import ScalarClip

_NONE = 0.0
"""The default delay, stagger and arc: one object, so that leaving them out is quick to tell."""

_DEFAULT_CURVE = curve_or_name("quad.out")


def _seconds(name: str, value: Any) -> Numbers:
    if type(value) is float and 0.0 <= value < math.inf:
        return value
    value = numbers(name, value)
    not_negative(name, value if type(value) is float else value.min(initial=0.0))
    return value


def _each(name: str, value: Numbers, count: int) -> Numbers:
    if type(value) is float:
        return value
    value = one_or_each(name, value, count)
    return value.item() if count == 1 else value


class _Motion(Step):
    """What tweens and springs share."""

    __slots__ = (
        "_additive",
        "_arc",
        "_delay",
        "_duration",
        "_ease",
        "_on_complete",
        "_on_start",
        "_on_update",
        "_path",
        "_plain",
        "_plays",
        "_properties",
        "_stagger",
        "_yoyo",
    )
    _additive: bool
    _arc: Numbers
    _ease: Curve | str
    _path: Bezier | None
    _plain: bool
    """Whether it goes to plain numbers, once and at once, with no callback but `on_complete`."""
    _plays: float
    _delay: Numbers
    _stagger: Stagger | None
    _yoyo: bool

    def _describe(
        self,
        properties: dict[str, Any],
        duration: Any,
        delay: Any,
        stagger: float | Stagger,
        on_start: Callback | None,
        on_update: Callback | None,
        on_complete: Callback | None,
    ) -> None:
        plain = True
        for name, value in properties.items():
            if type(value) is float and value - value == 0.0:
                continue
            if isinstance(value, Keyframes):
                properties[name] = attrs.evolve(value, each=curve_or_name(value.each))
            elif isinstance(value, Bezier):
                raise ValueError(f"a bezier() goes in path=, not in {name}=")
            elif not isinstance(value, RelativeValue):
                properties[name] = numbers(name, value)
            plain = plain and type(properties[name]) is float
        self._properties = properties
        self._duration = duration = _seconds("duration", duration)
        self._delay, self._stagger = 0.0, None
        if delay is not _NONE or stagger is not _NONE:
            plain = False
            self._delay = _seconds("delay", delay)
            if isinstance(stagger, Stagger):
                self._stagger = stagger
            elif not_negative("stagger", stagger):
                self._stagger = Stagger(float(stagger))
        if on_start is not None or on_update is not None or on_complete is not None:
            callback("on_start", on_start)
            callback("on_update", on_update)
            callback("on_complete", on_complete)
            plain = plain and on_start is None and on_update is None
        self._plain = plain and type(duration) is float and duration > EPS
        self._on_start, self._on_update, self._on_complete = on_start, on_update, on_complete
        self._target = self._original = None

    @property
    def _endless(self) -> bool:
        return self._plays == math.inf

    def _strands(self, cast: Targets) -> list[ChannelGroup]:
        return wire_up(self._properties, cast, self._arc, self._path, additive=self._additive)

    def _times(self, count: int) -> tuple[Numbers, Numbers]:
        """Each target's delay and duration."""
        delay = _each("delay", self._delay, count)
        if self._stagger:
            delay = delay + self._stagger.delays(count)
        return delay, _each("duration", self._duration, count)

    def _check(self, cast: Targets) -> None:
        if cast.count:
            self._times(cast.count)
            self._strands(cast)

    def _write(self, score: CompiledStep, at: float, cast: Targets | None) -> tuple[float, float]:
        cast = self._target or cast
        start = end = latest = at
        if cast is None and (self._properties or self._path):
            raise ValueError(f"{self!r} has no target; attach it to a card, or bind it with .on()")
        if cast is None or cast.count:
            count = cast.count if cast else 1
            delay, duration = self._times(count)
            starts = at + delay
            start, end, latest = starts, starts + duration * self._plays, starts
            if count > 1:
                start, end, latest = float(np.min(start)), float(np.max(end)), float(np.max(latest))
            if cast:
                for strand in self._strands(cast):
                    clip = self._clip(score, strand, cast, starts, duration)
                    score.parts.append(Part(clip, cast, strand.wires, self._additive, score.solid))
                score.check(cast)
        else:
            score.skipped += 1
        if self._on_start:
            score.start_cue(start, self._on_start)
        if self._on_update:
            score.watches.append(Watch(self._on_update, score.loop, start, end))
        others, score.last_start = score.last_start, latest
        score.end_cues(end, self._on_update, self._on_complete)
        score.last_start = max(others, latest)
        return start, end

    def _clip(
        self,
        score: CompiledStep,
        strand: ChannelGroup,
        cast: Targets,
        starts: Numbers,
        duration: Numbers,
    ) -> Clip:
        timing = score.clock.timing
        kernel = strand.kernel
        if isinstance(kernel, tuple):
            kernel = Keys(kernel[0], curve_in(timing, kernel[1]))
        curve = curve_in(timing, self._ease)
        plan = Plan(kernel, curve, strand.aims, strand.bends or (), self._plays, self._yoyo)
        if cast.count == 1:
            return ScalarClip(
                plan, score.loop, score.next_order(), cast.keys.item(), starts, duration
            )
        return ArrayClip(plan, score.loop, score.next_order(), cast.keys, starts, duration)

    def __repr__(self) -> str:
        names = [*self._properties, *(["path"] if self._path else [])]
        return f"{type(self).__name__}({', '.join(names)})"


class Tween(_Motion):
    """Moves properties to new values along a curve: ``Tween(x=640, angle=rel(90), duration=0.5)``.

    Args:
        **properties: For each, a number, a colour, one number per card, `rel()`, `shortest()`
            or `keyframes()`. With none, the tween is a wait.
        duration: Seconds for one play; one number, or one per card.
        ease: A curve's name, or a function of the progress from 0 to 1.
        delay: Seconds before it starts; one number, or one per card.
        stagger: Seconds from one card's start to the next, or a `stagger()`.
        repeat: Extra plays, or `FOREVER`. Each card repeats on its own time.
        yoyo: Whether every other play runs backward.
        arc: Pixels by which y bulges upward half way.
        path: A `bezier()` to follow, in place of x and y.
        additive: Whether the values are offsets from 0, which add up, show in `pose` alone, and
            are gone when the playback ends.
        on_start: Called when the first card starts.
        on_update: Called at the end of each update while it plays, and at its end.
        on_complete: Called when the last card has arrived.
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        duration: Any = 0.3,
        ease: str | Callable[[Any], Any] = "quad.out",
        delay: Any = _NONE,
        stagger: float | Stagger = _NONE,
        repeat: int = 0,
        yoyo: bool = False,
        arc: Any = _NONE,
        path: Bezier | None = None,
        additive: bool = False,
        on_start: Callback | None = None,
        on_update: Callback | None = None,
        on_complete: Callback | None = None,
        **properties: Any,
    ) -> None:
        self._describe(properties, duration, delay, stagger, on_start, on_update, on_complete)
        self._ease = (
            _DEFAULT_CURVE if type(ease) is str and ease == "quad.out" else curve_or_name(ease)
        )
        self._plays, self._arc, self._path, self._yoyo, self._additive = (
            1.0,
            0.0,
            path,
            False,
            False,
        )
        if (
            type(repeat) is int
            and not repeat
            and arc is _NONE
            and path is None
            and additive is False
        ):
            return
        self._plain = False
        self._plays, self._arc = plays_of(repeat), numbers("arc", arc)
        self._yoyo, self._additive = bool(yoyo), bool(additive)
        if path is not None:
            if not isinstance(path, Bezier):
                raise ValueError(f"path must be made by bezier(), not {shown(path)}")
            if np.any(self._arc):
                raise ValueError("a tween takes an arc or a path, not both")
        if self._plays == math.inf and np.any(self._duration <= EPS):
            raise ValueError("a tween that repeats FOREVER needs a duration of more than 0")


class Spring(_Motion):
    """Pulls properties to new values, starting with whatever velocity they have.

    Attach another in flight and the motion bends smoothly. The playback lasts until the spring has
    settled, which is about twice `duration`, and ends exactly on target.

    Args:
        **properties: As for `Tween`, but for `keyframes()`.
        duration: The period of the swing in seconds: about how long it seems to take.
        bounce: 0 arrives without overshoot; toward 1 it rings on; toward −1 it creeps.
        delay: Seconds before it starts; one number, or one per card.
        stagger: Seconds from one card's start to the next, or a `stagger()`.
        on_start: Called when the first card starts.
        on_update: Called at the end of each update while it plays, and at its end.
        on_complete: Called when the last card has settled.
    """

    __slots__ = ("_damping",)

    def __init__(
        self,
        *,
        duration: Any = 0.4,
        bounce: float = 0.2,
        delay: Any = _NONE,
        stagger: float | Stagger = _NONE,
        on_start: Callback | None = None,
        on_update: Callback | None = None,
        on_complete: Callback | None = None,
        **properties: Any,
    ) -> None:
        for option in ("ease", "repeat", "yoyo", "arc", "path", "additive"):
            if option in properties:
                raise ValueError(f"a Spring takes no {option}=; use a Tween or a Timeline for that")
        self._describe(properties, duration, delay, stagger, on_start, on_update, on_complete)
        if any(isinstance(value, Keyframes) for value in properties.values()):
            raise ValueError("a Spring goes to one value, so it takes no keyframes()")
        if not -1.0 <= finite("bounce", bounce) < 1.0:
            raise ValueError(f"bounce must be from -1 up to but not including 1, and is {bounce:g}")
        self._damping = 1.0 - bounce if abs(bounce) > 1e-9 else 1.0
        self._duration = self._duration * (settling(self._damping) / math.tau)
        self._ease, self._plays, self._arc, self._path = LINEAR, 1.0, 0.0, None
        self._yoyo = self._additive = self._plain = False

    def _strands(self, cast: Targets) -> list[ChannelGroup]:
        damping = self._damping
        kernel = Damped((damping > 1.0) - (damping < 1.0))
        return [
            strand._replace(kernel=kernel, aims=[*strand.aims, damping, settling(damping)])
            for strand in super()._strands(cast)
        ]
