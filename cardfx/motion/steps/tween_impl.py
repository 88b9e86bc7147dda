"""Checking a tween's or a spring's arguments, and compiling it into clips."""

from __future__ import annotations

import math
from typing import Any

import attrs
import numpy as np

from cardfx.common.arrays import Numbers
from cardfx.common.validation import callback, finite, not_negative, one_or_each, shown
from cardfx.motion.easing.curves import LINEAR, Curve
from cardfx.motion.steps.compiled_step import Callback, ClipBinding, CompiledStep, UpdateCallback
from cardfx.motion.steps.property_binding import ChannelGroup, bind_properties
from cardfx.motion.steps.step import Step, StepImpl, plays_of
from cardfx.motion.steps.targets import Targets
from cardfx.motion.steps.values import Bezier, Keyframes, RelativeValue, Stagger, numbers
from cardfx.motion.timing_curves import curve_in, curve_or_name
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.clip import Clip, Plan
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.kernels import Damped, Keys, settling
from cardfx.motion.tracks.scalar_clip import ScalarClip

UNSET = 0.0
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


class TweenImpl(StepImpl):
    """A tween's arguments. What few tweens use is set apart, so that the rest are made quickly."""

    __slots__ = (
        "_additive",
        "_arc",
        "_delay",
        "_on_start",
        "_on_update",
        "_path",
        "_plays",
        "_stagger",
        "_yoyo",
        "duration",
        "ease",
        "on_complete",
        "plain",
        "properties",
    )

    def __init__(
        self, kind: type[Step], properties: dict[str, Any], duration: Any, ease: Any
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
        self.kind, self.properties = kind, properties
        self.duration: Numbers = _seconds("duration", duration)
        self.ease: Curve | str = (
            _DEFAULT_CURVE if type(ease) is str and ease == "quad.out" else curve_or_name(ease)
        )
        self.plain = plain and type(self.duration) is float and self.duration > EPS
        """Whether it goes to plain numbers, once and at once, calling only `on_complete`."""
        self.targets = self.original = None
        self.on_complete: Callback | None = None
        self._on_start: Callback | None = None
        self._on_update: Callback | None = None
        self._delay: Numbers = 0.0
        self._stagger: Stagger | None = None
        self._arc: Numbers = 0.0
        self._path: Bezier | None = None
        self._plays, self._yoyo, self._additive = 1.0, False, False

    def set_delays(self, delay: Any, stagger: float | Stagger) -> None:
        self.plain, self._delay = False, _seconds("delay", delay)
        if isinstance(stagger, Stagger):
            self._stagger = stagger
        elif not_negative("stagger", stagger):
            self._stagger = Stagger(float(stagger))

    def set_callbacks(
        self, on_start: Callback | None, on_update: Callback | None, on_complete: Callback | None
    ) -> None:
        callback("on_start", on_start)
        callback("on_update", on_update)
        callback("on_complete", on_complete)
        self.plain = self.plain and on_start is None and on_update is None
        self._on_start, self._on_update, self.on_complete = on_start, on_update, on_complete

    def set_shape(self, repeat: int, yoyo: bool, arc: Any, path: Any, additive: bool) -> None:
        self.plain = False
        self._plays, self._arc, self._path = plays_of(repeat), numbers("arc", arc), path
        self._yoyo, self._additive = bool(yoyo), bool(additive)
        if path is not None:
            if not isinstance(path, Bezier):
                raise ValueError(f"path must be made by bezier(), not {shown(path)}")
            if np.any(self._arc):
                raise ValueError("a tween takes an arc or a path, not both")
        if self._plays == math.inf and np.any(self.duration <= EPS):
            raise ValueError("a tween that repeats FOREVER needs a duration of more than 0")

    def attribute_names(self) -> set[str]:
        travels = self._path is not None or np.any(self._arc)
        return {*self.properties, *(("center_x", "x", "position") if travels else ())}

    @property
    def endless(self) -> bool:
        return self._plays == math.inf

    def channel_groups(self, targets: Targets) -> list[ChannelGroup]:
        return bind_properties(
            self.properties, targets, self._arc, self._path, additive=self._additive
        )

    def times(self, count: int) -> tuple[Numbers, Numbers]:
        """Each target's delay and duration."""
        delay = _each("delay", self._delay, count)
        if self._stagger:
            delay = delay + self._stagger.delays(count)
        return delay, _each("duration", self.duration, count)

    def check(self, targets: Targets) -> None:
        if targets.count:
            self.times(targets.count)
            self.channel_groups(targets)

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        targets = self.targets or targets
        start = end = latest = at
        if targets is None and (self.properties or self._path):
            raise ValueError(f"{self!r} has no target; attach it to a card, or bind it with .on()")
        if targets is None or targets.count:
            count = targets.count if targets else 1
            delay, duration = self.times(count)
            starts = at + delay
            start, end, latest = starts, starts + duration * self._plays, starts
            if count > 1:
                start, end, latest = float(np.min(start)), float(np.max(end)), float(np.max(latest))
            if targets:
                for group in self.channel_groups(targets):
                    clip = self._clip(compiled, group, targets, starts, duration)
                    compiled.parts.append(
                        ClipBinding(
                            clip,
                            targets,
                            group.channels,
                            self._additive,
                            compiled.pickable,
                            compiled.decorative,
                        )
                    )
                compiled.check(targets)
        else:
            compiled.skipped += 1
        if self._on_start:
            compiled.start_cue(start, self._on_start)
        if self._on_update:
            compiled.update_callbacks.append(
                UpdateCallback(self._on_update, compiled.loop, start, end)
            )
        others, compiled.last_start = compiled.last_start, latest
        compiled.end_cues(end, self._on_update, self.on_complete)
        compiled.last_start = max(others, latest)
        return start, end

    def _clip(
        self,
        compiled: CompiledStep,
        group: ChannelGroup,
        targets: Targets,
        starts: Numbers,
        duration: Numbers,
    ) -> Clip:
        timing = compiled.context.timing
        kernel = group.kernel
        if isinstance(kernel, tuple):
            kernel = Keys(kernel[0], curve_in(timing, kernel[1]))
        curve = curve_in(timing, self.ease)
        plan = Plan(kernel, curve, group.end_values, group.relatives or (), self._plays, self._yoyo)
        if targets.count == 1:
            return ScalarClip(
                plan, compiled.loop, compiled.next_order(), targets.keys.item(), starts, duration
            )
        return ArrayClip(plan, compiled.loop, compiled.next_order(), targets.keys, starts, duration)

    def __repr__(self) -> str:
        names = [*self.properties, *(["path"] if self._path else [])]
        return f"{self.kind.__name__}({', '.join(names)})"


class SpringImpl(TweenImpl):
    """A tween whose formula is a damped spring, and whose duration is the time to settle."""

    __slots__ = ("_damping",)

    def __init__(
        self, kind: type[Step], properties: dict[str, Any], period: Any, bounce: float
    ) -> None:
        for option in ("ease", "repeat", "yoyo", "arc", "path", "additive"):
            if option in properties:
                raise ValueError(f"a Spring takes no {option}=; use a Tween or a Timeline for that")
        super().__init__(kind, properties, period, LINEAR)
        if any(isinstance(value, Keyframes) for value in properties.values()):
            raise ValueError("a Spring goes to one value, so it takes no keyframes()")
        if not -1.0 <= finite("bounce", bounce) < 1.0:
            raise ValueError(f"bounce must be from -1 up to but not including 1, and is {bounce:g}")
        self._damping = 1.0 - bounce if abs(bounce) > 1e-9 else 1.0
        self.duration = self.duration * (settling(self._damping) / math.tau)
        self.plain = False

    def channel_groups(self, targets: Targets) -> list[ChannelGroup]:
        damping = self._damping
        kernel = Damped.of(damping)
        return [
            group._replace(
                kernel=kernel, end_values=[*group.end_values, damping, settling(damping)]
            )
            for group in super().channel_groups(targets)
        ]
