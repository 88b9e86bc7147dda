"""A step compiled for its targets: its clips and cues, checked but not begun."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Hashable
from typing import Any, NamedTuple, Protocol

from cardfx.common.arrays import Ints
from cardfx.motion.steps.step import StepImpl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.timing import Timing
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import ENDS, EPS, STARTS
from cardfx.motion.tracks.loops import Cue, CueList, Loop
from cardfx.motion.tracks.track_table import TrackTable

Callback = Callable[[], object]


class Context(Protocol):
    """What compiling needs of the clock."""

    timing: Timing
    tracks: TrackTable
    owner: Any


class ClipBinding(NamedTuple):
    """A clip, and the cells that it will drive."""

    clip: Clip
    targets: Targets
    channels: tuple[Hashable, ...]
    additive: bool
    pickable: bool
    """Whether picking follows its offsets."""
    decorative: Container[Hashable]
    """The channels whose offsets `reduced_motion` hides."""


class UpdateCallback(NamedTuple):
    """A tween's `on_update`, and when the tween runs."""

    fire: Callback
    loop: Loop | None
    start: float
    end: float


class CompiledStep:
    """Collects what a step's `compile` adds. Every check is made here, before anything changes."""

    __slots__ = (
        "_checked",
        "cleanups",
        "context",
        "cue_list",
        "decorative",
        "depth",
        "duration",
        "labels",
        "last_start",
        "loop",
        "on_begin",
        "on_complete",
        "on_update",
        "order",
        "parts",
        "pickable",
        "release",
        "section_start",
        "skipped",
        "step",
        "update_callbacks",
    )

    def __init__(
        self, context: Context, step: StepImpl | None, targets: Targets | None = None
    ) -> None:
        self.context = context
        self.step = step
        self.parts: list[ClipBinding] = []
        self.cue_list: CueList | None = None
        self.update_callbacks: list[UpdateCallback] = []
        self.labels: dict[str, float] = {}
        self.on_begin: tuple[Callback, ...] = ()
        self.on_update: Callback | None = None
        self.on_complete: Callback | None = None
        self.release = 0.0
        """Seconds over which the offsets ease out when the playback ends."""
        self.cleanups: list[tuple[float, Callable[[Ints | None], None]]] = []
        """For steps that must not be left half way: when each ends, and what puts it right."""
        # Where compiling has got to.
        self.decorative: Container[Hashable] = ()
        self.loop: Loop | None = None
        self.depth = 0
        self.order = 0
        self.pickable = False
        self.section_start = 0.0
        """The start of the timeline that is being compiled, or of its latest impact."""
        self.skipped = 0
        """How many tweens took no time because they had no targets."""
        self.last_start = -math.inf
        self._checked: Targets | None = None
        self.duration = step.compile(self, 0.0, targets)[1] if step else 0.0

    @property
    def has_callbacks(self) -> bool:
        return bool(
            self.update_callbacks or (self.cue_list and self.cue_list.has(calls_only=False))
        )

    @property
    def needed_later(self) -> bool:
        """Whether a playback must keep it after it has begun."""
        return bool(
            self.cue_list or self.update_callbacks or self.labels or self.release or self.cleanups
        )

    def clean_up(self, time: float, keys: Ints | None = None) -> None:
        """Put right what was stopped at `time`, short of its end: on some targets, or on all."""
        for end, cleanup in self.cleanups:
            if time < end - EPS:
                cleanup(keys)

    def check(self, targets: Targets) -> None:
        if targets is not self._checked:
            targets.check(self.context.tracks)
            self._checked = targets

    def trust(self, targets: Targets) -> None:
        """Take targets as checked."""
        self._checked = targets

    def next_order(self) -> int:
        self.order += 1
        return self.order

    def current_cues(self) -> CueList:
        self.cue_list = self.cue_list or CueList()
        return self.loop or self.cue_list

    def start_cue(self, time: float, fire: Callback, *, both_ways: bool = False) -> None:
        self.current_cues().cues.append(Cue(time, STARTS, self.next_order(), fire, both_ways))
        self.last_start = max(self.last_start, time)

    def early_cue(self, time: float, fire: Callback) -> None:
        """A `start_cue` that, at the very start, also fires as the step is played.

        It may fire twice, and must run none of the game's code.
        """
        self.start_cue(time, fire)
        if time + (self.loop.first if self.loop else 0.0) <= EPS:
            self.on_begin += (fire,)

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
                self.current_cues().cues.append(cue)
