"""`Timeline`: steps placed in time."""

from __future__ import annotations

import math
from typing import Any, Self

from cardfx.common.validation import callback, shown, suggest
from cardfx.motion.steps.compiled_step import Callback, CompiledStep
from cardfx.motion.steps.position import END, LAST_END, LAST_START, ZERO, Position, parse_position
from cardfx.motion.steps.step import Step, StepImpl, plays_of, step_impl
from cardfx.motion.steps.targets import Targets
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.loops import Loop

MAX_DEPTH = 100


class Timeline(Step):
    """Steps that play in turn, or wherever `add` places them. Timelines nest.

    Args:
        *steps: Tweens, springs, effects and timelines, to play one after another.
        repeat: Extra plays of the whole, or `FOREVER`.
        yoyo: Whether every other play runs backward.
        on_complete: Called when the last play ends.
    """

    __slots__ = ()
    _impl: TimelineImpl

    def __init__(
        self, *steps: Step, repeat: int = 0, yoyo: bool = False, on_complete: Callback | None = None
    ) -> None:
        self._impl = TimelineImpl(type(self), repeat, yoyo, on_complete)
        for step in steps:
            self.add(step)

    def add(self, step: Step, at: float | str | None = None) -> Self:
        """Add a step, and return the timeline.

        Args:
            step: A tween, spring, effect or timeline.
            at: Seconds from the start; ``"<"`` or ``">"`` for the start or end of the step added
                last, with an optional offset (``"<0.1"``); ``"+=0.2"`` or ``"-=0.2"`` from the
                timeline's end; a label, with an optional offset (``"dealt+=0.2"``). By default,
                the timeline's end. A position before the start counts as the start.
        """
        if not isinstance(step, Step):
            hint = "; use .call() for a function" if callable(step) else ""
            raise ValueError(
                f"a timeline holds tweens, springs, effects and timelines, not {shown(step)}{hint}"
            )
        self._impl.add(step_impl(step), at)
        return self

    def label(self, name: str, at: float | str | None = None) -> Self:
        """Name a time, by default the timeline's end so far, and return the timeline."""
        self._impl.add_label(name, at)
        return self

    def call(self, fn: Callback, at: float | str | None = None) -> Self:
        """Call `fn` whenever the playhead passes a position, and return the timeline."""
        if not callable(fn):
            raise ValueError(f"call() needs a function that takes no arguments, not {shown(fn)}")
        self._impl.add_call(fn, at)
        return self


class TimelineImpl(StepImpl):
    """A timeline's entries (steps, labels and calls), each with its position."""

    __slots__ = (
        "_endless_marks",
        "_labels",
        "_plays",
        "_yoyo",
        "depth",
        "entries",
        "on_complete",
    )

    def __init__(
        self, kind: type[Step], repeat: int, yoyo: bool, on_complete: Callback | None
    ) -> None:
        callback("on_complete", on_complete)
        self._plays, self._yoyo, self.on_complete = plays_of(repeat), bool(yoyo), on_complete
        self.targets = self.original = None
        self.entries: list[tuple[Any, Position]] = []
        self._labels: set[str] = set()
        self._endless_marks: set[int] = set()
        self.depth = 1
        self.kind = kind

    def add(self, step: StepImpl, at: Any) -> None:
        position = self._position(at)
        depth = step.depth + 1 if isinstance(step, TimelineImpl) else 1
        _check_depth(depth)
        if isinstance(step, TimelineImpl) and step.holds(self):
            raise ValueError("a timeline cannot hold itself")
        if step.endless and self._plays > 1:
            raise ValueError("a timeline that repeats cannot hold a step that never ends")
        if self.targets and not step.targets:
            step.check(self.targets)
        self.depth = max(self.depth, depth)
        self._endless_marks.discard(LAST_END)
        if step.endless:
            self._endless_marks |= {END, LAST_END}
        self.entries.append((step, position))

    def add_label(self, name: str, at: Any) -> None:
        if not isinstance(name, str) or parse_position(name) != Position(name):
            raise ValueError(
                f"a label is a name that does not read as a position, not {shown(name)}"
            )
        if name in self._labels:
            raise ValueError(f"the timeline already has a label {name!r}")
        self.entries.append((name, self._position(at)))
        self._labels.add(name)

    def add_call(self, fn: Callback, at: Any) -> None:
        self.entries.append((fn, self._position(at)))
        self._endless_marks.discard(LAST_END)

    def _position(self, at: Any) -> Position:
        position = parse_position(at)
        anchor = position.anchor
        if isinstance(anchor, str) and anchor not in self._labels:
            hint = suggest(anchor, sorted(self._labels)) or "; add it first with .label()"
            raise ValueError(f"unknown label {shown(anchor)}{hint}")
        if anchor in self._endless_marks:
            raise _after_endless()
        return position

    def holds(self, other: TimelineImpl) -> bool:
        """Whether `other` is this timeline, or anywhere inside it."""
        found, seen = [self], {self}
        for timeline in found:
            inner = {step for step, _ in timeline.entries if isinstance(step, TimelineImpl)} - seen
            found += inner
            seen |= inner
        return other in seen

    @property
    def endless(self) -> bool:
        return self._plays == math.inf or END in self._endless_marks

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name in (*TimelineImpl.__slots__, *StepImpl.__slots__):
            value = getattr(self, name)
            setattr(twin, name, value.copy() if isinstance(value, list | set) else value)
        return twin

    def attribute_names(self) -> set[str]:
        steps = (
            step for step, _ in self.entries if isinstance(step, StepImpl) and not step.targets
        )
        return {name for step in steps for name in step.attribute_names()}

    def check(self, targets: Targets) -> None:
        for step, _ in self.entries:
            if isinstance(step, StepImpl) and not step.targets:
                step.check(targets)

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        _check_depth(compiled.depth + 1)
        outer, others, skipped = compiled.loop, compiled.last_start, compiled.skipped
        loop = Loop(outer, at, self._plays, yoyo=self._yoyo) if self._plays > 1 else None
        if loop:
            compiled.current_cues().loops.append(loop)
        compiled.loop, compiled.last_start = loop or outer, -math.inf
        compiled.depth += 1
        section, compiled.section_start = compiled.section_start, 0.0 if loop else at
        end = self._write_entries(compiled, compiled.section_start, self.targets or targets)
        compiled.section_start = section
        compiled.depth -= 1
        compiled.loop = outer
        if loop:
            if end == math.inf:
                raise ValueError("a timeline that repeats cannot hold a step that never ends")
            if end > EPS:
                loop.period = end
            elif self._plays == math.inf and compiled.skipped == skipped:
                raise ValueError("a timeline that repeats FOREVER needs a length of more than 0")
            else:
                loop.plays = 1.0
            late = compiled.last_start >= end - EPS or (self._yoyo and loop.has(calls_only=True))
            end = at + end * loop.plays
            compiled.last_start = end if late else at
        compiled.end_cues(end, None, self.on_complete)
        compiled.last_start = max(others, compiled.last_start)
        return at, end

    def _write_entries(self, compiled: CompiledStep, zero: float, targets: Targets | None) -> float:
        marks: dict[int | str, float] = dict.fromkeys((ZERO, END, LAST_START, LAST_END), zero)
        for entry, (anchor, offset) in self.entries:
            time = max(marks[anchor] + offset, zero)
            if time == math.inf:
                raise _after_endless()
            if isinstance(entry, str):
                marks[entry] = time
                if compiled.depth == 1:
                    compiled.labels[entry] = time
                continue
            if isinstance(entry, StepImpl):
                marks[LAST_START], marks[LAST_END] = entry.compile(compiled, time, targets)
            else:
                compiled.start_cue(time, entry, both_ways=True)
                marks[LAST_START] = marks[LAST_END] = time
            marks[END] = max(marks[END], marks[LAST_END])
        return marks[END]

    def __repr__(self) -> str:
        count = sum(isinstance(entry, StepImpl) for entry, _ in self.entries)
        return f"Timeline({count} step{'' if count == 1 else 's'})"


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"timelines nest at most {MAX_DEPTH} deep; flatten some of them")


def _after_endless() -> ValueError:
    return ValueError(
        "nothing can come after a step that never ends; place it with at='<', a label or seconds"
    )
