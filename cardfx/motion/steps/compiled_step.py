"""Steps, and the score that playing one writes out: its clips and cues, checked but not begun."""

from __future__ import annotations

import copy
import math
import numbers
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from cardfx.common.validation import shown, whole
from cardfx.motion.easing.curves import Curve, parse_curve, sampled
from cardfx.motion.steps.targets import Targets, cast_of
from cardfx.motion.timing import Timing
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import ENDS, EPS, STARTS
from cardfx.motion.tracks.loops import Cue, CueSheet, Loop

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock
    from cardfx.motion.runtime.playback import Playback

Callback = Callable[[], object]

FOREVER = -1
"""As a `repeat`: play until cancelled."""

TIMING_CURVES = tuple(attrs.fields_dict(type(Timing().easing)))


def plays_of(repeat: Any) -> float:
    if isinstance(repeat, numbers.Real) and repeat in (FOREVER, math.inf):
        return math.inf
    try:
        return whole("repeat", repeat, 0, 10**15) + 1.0
    except ValueError:
        raise ValueError(
            f"repeat is a count of extra plays or FOREVER, not {shown(repeat)}"
        ) from None


def curve_or_name(ease: Any) -> Curve | str:
    """A curve, or the name of one that the world's `Timing` will supply."""
    if isinstance(ease, str):
        return ease if ease in TIMING_CURVES else parse_curve(ease, TIMING_CURVES)
    if callable(ease):
        return sampled(ease)
    if isinstance(getattr(ease, "name", None), str):
        return parse_curve(ease.name, TIMING_CURVES)  # a member of an enum, as in Arcade 4
    raise ValueError(f"ease must be a name such as 'quad.out', or a function, not {shown(ease)}")


def curve_in(timing: Timing, ease: Curve | str) -> Curve:
    return parse_curve(getattr(timing.easing, ease)) if isinstance(ease, str) else ease


def easing(name: str | Callable[[float], float], timing: Timing | None = None) -> Curve:
    """The curve called `name`, as a function of a progress from 0 to 1, or an array of them.

    Args:
        name: In the spelling of GSAP, Phaser, anime.js, CSS or Arcade, or a curve of `Timing`.
        timing: Where ``"flip"``, ``"move"`` and the like are looked up; the defaults if None.
    """
    return curve_in(timing or Timing(), curve_or_name(name))


class Step:
    """A description of motion. It holds no running state, so it can play any number of times."""

    __slots__ = ("_original", "_target")
    _target: Targets | None
    _original: Step | None

    def on(self, target: Any) -> Self:
        """A copy bound to a card, a group, a sprite, a `SpriteList`, or any object or list."""
        cast = cast_of(target)
        self._check(cast)
        bound = copy.copy(self)
        bound._target, bound._original = cast, self._original or self
        return bound

    @property
    def _endless(self) -> bool:
        return False

    def _check(self, cast: Targets) -> None:
        """Raise unless the step suits `cast`."""
        raise NotImplementedError

    def _write(self, score: CompiledStep, at: float, cast: Targets | None) -> tuple[float, float]:
        """Write the step into `score` at a local time, and give its start and end."""
        raise NotImplementedError

    def _play(self, clock: Clock, cast: Targets | None) -> Playback:
        return clock.perform(CompiledStep(clock, self, cast))

    def _is(self, wanted: object) -> bool:
        """Whether `detach(wanted)` means this step."""
        if isinstance(wanted, type):
            return isinstance(self, wanted)
        return self is wanted or (self._original is not None and self._original is wanted)


class Part(NamedTuple):
    """A clip, and the cells that it will drive."""

    clip: Clip
    cast: Targets
    wires: tuple[Hashable, ...]
    additive: bool
    solid: bool


class Watch(NamedTuple):
    """A tween's `on_update`, and when the tween runs."""

    fire: Callback
    loop: Loop | None
    start: float
    end: float


class CompiledStep:
    __slots__ = (
        "_checked",
        "clock",
        "depth",
        "duration",
        "labels",
        "last_start",
        "loop",
        "on_complete",
        "on_update",
        "order",
        "parts",
        "release",
        "sheet",
        "skipped",
        "solid",
        "step",
        "watches",
    )

    def __init__(self, clock: Clock, step: Step | None, cast: Targets | None = None) -> None:
        self.clock = clock
        self.step = step
        self.parts: list[Part] = []
        self.sheet: CueSheet | None = None
        self.watches: list[Watch] = []
        self.labels: dict[str, float] = {}
        self.on_update: Callback | None = None
        self.on_complete: Callback | None = None
        self.release = 0.0
        """Seconds over which the offsets ease out when the playback ends."""
        # Where the writing has got to.
        self.loop: Loop | None = None
        self.depth = 0
        self.order = 0
        self.solid = False
        self.skipped = 0
        """How many tweens took no time because they had no targets."""
        self.last_start = -math.inf
        self._checked: Targets | None = None
        self.duration = step._write(self, 0.0, cast)[1] if step else 0.0

    def check(self, cast: Targets) -> None:
        if cast is not self._checked:
            cast.check(self.clock.tracks)
            self._checked = cast

    def trust(self, cast: Targets) -> None:
        """Take a cast as checked."""
        self._checked = cast

    def next_order(self) -> int:
        self.order += 1
        return self.order

    def current_sheet(self) -> CueSheet:
        self.sheet = self.sheet or CueSheet()
        return self.loop or self.sheet

    def start_cue(self, time: float, fire: Callback, *, both_ways: bool = False) -> None:
        self.current_sheet().cues.append(Cue(time, STARTS, self.next_order(), fire, both_ways))
        self.last_start = max(self.last_start, time)

    def end_phase(self, time: float) -> int:
        """An end waits for anything of its own that starts on the same instant."""
        return STARTS if self.last_start >= time - EPS else ENDS

    def end_cues(
        self, time: float, on_update: Callback | None, on_complete: Callback | None
    ) -> None:
        if not self.depth:
            self.on_update, self.on_complete = on_update, on_complete
        elif time < math.inf:
            for fire in filter(None, (on_update, on_complete)):
                cue = Cue(time, self.end_phase(time), self.next_order(), fire)
                self.current_sheet().cues.append(cue)
