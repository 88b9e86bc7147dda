"""`Timeline`: steps placed in time."""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple, Self

from cardfx.common.validation import callback, not_negative, shown, suggest
from cardfx.motion.steps.compiled_step import Callback, CompiledStep, Step, plays_of
from cardfx.motion.steps.targets import Targets
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.loops import Loop

MAX_DEPTH = 100

_ZERO, _END, _LAST_START, _LAST_END = range(4)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_POSITION = re.compile(
    rf"(?P<seconds>{_NUMBER})"
    rf"|(?P<edge>[<>])\s*(?:(?P<way>[+-])=?\s*)?(?P<nudge>{_NUMBER})?"
    rf"|(?P<label>.*?)(?P<sign>[+-])=\s*(?P<offset>{_NUMBER})",
    re.ASCII | re.DOTALL,
)


class Position(NamedTuple):
    anchor: int | str
    """One of the timeline's own marks, or a label."""
    offset: float = 0.0


def parse_position(at: Any) -> Position:
    if at is None:
        return Position(_END)
    if not isinstance(at, str):
        return Position(_ZERO, not_negative("a position in a timeline", at))
    text = at.strip()
    match = _POSITION.fullmatch(text) if len(text) < 200 else None
    if match and not (match["way"] and not match["nudge"]):
        number = not_negative(
            "a position", float(match["seconds"] or match["nudge"] or match["offset"] or 0)
        )
        if match["seconds"]:
            return Position(_ZERO, number)
        if match["edge"]:
            anchor = _LAST_START if match["edge"] == "<" else _LAST_END
            return Position(anchor, -number if match["way"] == "-" else number)
        return Position(match["label"].strip() or _END, -number if match["sign"] == "-" else number)
    if not text or text[0] in "<>+-" or "+=" in text or "-=" in text:
        raise ValueError(
            f"cannot read the position {shown(at)}; write seconds, '<', '>', '<0.1', '+=0.2', "
            "'label' or 'label+=0.2'"
        )
    return Position(text)


class Timeline(Step):
    """Steps that play in turn, or wherever `add` places them. Timelines nest.

    Args:
        *steps: Tweens, springs, effects and timelines, to play one after another.
        repeat: Extra plays of the whole, or `FOREVER`.
        yoyo: Whether every other play runs backward.
        on_complete: Called when the last play ends.
    """

    __slots__ = (
        "_depth",
        "_endless_marks",
        "_entries",
        "_labels",
        "_on_complete",
        "_plays",
        "_yoyo",
    )

    def __init__(
        self, *steps: Step, repeat: int = 0, yoyo: bool = False, on_complete: Callback | None = None
    ) -> None:
        callback("on_complete", on_complete)
        self._plays, self._yoyo, self._on_complete = plays_of(repeat), bool(yoyo), on_complete
        self._target = self._original = None
        self._entries: list[tuple[Any, Position]] = []
        self._labels: set[str] = set()
        self._endless_marks: set[int] = set()
        self._depth = 1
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
        position = self._position(at)
        depth = step._depth + 1 if isinstance(step, Timeline) else 1
        _check_depth(depth)
        if isinstance(step, Timeline) and step._holds(self):
            raise ValueError("a timeline cannot hold itself")
        if step._endless and self._plays > 1:
            raise ValueError("a timeline that repeats cannot hold a step that never ends")
        if self._target and not step._target:
            step._check(self._target)
        self._depth = max(self._depth, depth)
        self._endless_marks.discard(_LAST_END)
        if step._endless:
            self._endless_marks |= {_END, _LAST_END}
        self._entries.append((step, position))
        return self

    def label(self, name: str, at: float | str | None = None) -> Self:
        """Name a time, by default the timeline's end so far, and return the timeline."""
        if not isinstance(name, str) or parse_position(name) != Position(name):
            raise ValueError(
                f"a label is a name that does not read as a position, not {shown(name)}"
            )
        if name in self._labels:
            raise ValueError(f"the timeline already has a label {name!r}")
        self._entries.append((name, self._position(at)))
        self._labels.add(name)
        return self

    def call(self, fn: Callback, at: float | str | None = None) -> Self:
        """Call `fn` whenever the playhead passes a position, and return the timeline."""
        if not callable(fn):
            raise ValueError(f"call() needs a function that takes no arguments, not {shown(fn)}")
        self._entries.append((fn, self._position(at)))
        self._endless_marks.discard(_LAST_END)
        return self

    def _position(self, at: Any) -> Position:
        position = parse_position(at)
        anchor = position.anchor
        if isinstance(anchor, str) and anchor not in self._labels:
            hint = suggest(anchor, sorted(self._labels)) or "; add it first with .label()"
            raise ValueError(f"unknown label {shown(anchor)}{hint}")
        if anchor in self._endless_marks:
            raise _after_endless()
        return position

    def _holds(self, other: Timeline) -> bool:
        """Whether `other` is this timeline, or anywhere inside it."""
        found, seen = [self], {self}
        for timeline in found:
            inner = {step for step, _ in timeline._entries if isinstance(step, Timeline)} - seen
            found += inner
            seen |= inner
        return other in seen

    @property
    def _endless(self) -> bool:
        return self._plays == math.inf or _END in self._endless_marks

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name in (*Timeline.__slots__, *Step.__slots__):
            value = getattr(self, name)
            setattr(twin, name, value.copy() if isinstance(value, list | set) else value)
        return twin

    def _check(self, cast: Targets) -> None:
        for step, _ in self._entries:
            if isinstance(step, Step) and not step._target:
                step._check(cast)

    def _write(self, score: CompiledStep, at: float, cast: Targets | None) -> tuple[float, float]:
        _check_depth(score.depth + 1)
        outer, others, skipped = score.loop, score.last_start, score.skipped
        loop = Loop(outer, at, self._plays, yoyo=self._yoyo) if self._plays > 1 else None
        if loop:
            score.current_sheet().loops.append(loop)
        score.loop, score.last_start = loop or outer, -math.inf
        score.depth += 1
        end = self._write_entries(score, 0.0 if loop else at, self._target or cast)
        score.depth -= 1
        score.loop = outer
        if loop:
            if end == math.inf:
                raise ValueError("a timeline that repeats cannot hold a step that never ends")
            if end > EPS:
                loop.period = end
            elif self._plays == math.inf and score.skipped == skipped:
                raise ValueError("a timeline that repeats FOREVER needs a length of more than 0")
            else:
                loop.plays = 1.0
            late = score.last_start >= end - EPS or (self._yoyo and loop.has(calls_only=True))
            end = at + end * loop.plays
            score.last_start = end if late else at
        score.end_cues(end, None, self._on_complete)
        score.last_start = max(others, score.last_start)
        return at, end

    def _write_entries(self, score: CompiledStep, zero: float, cast: Targets | None) -> float:
        marks: dict[int | str, float] = dict.fromkeys((_ZERO, _END, _LAST_START, _LAST_END), zero)
        for entry, (anchor, offset) in self._entries:
            time = max(marks[anchor] + offset, zero)
            if time == math.inf:
                raise _after_endless()
            if isinstance(entry, str):
                marks[entry] = time
                if score.depth == 1:
                    score.labels[entry] = time
                continue
            if isinstance(entry, Step):
                marks[_LAST_START], marks[_LAST_END] = entry._write(score, time, cast)
            else:
                score.start_cue(time, entry, both_ways=True)
                marks[_LAST_START] = marks[_LAST_END] = time
            marks[_END] = max(marks[_END], marks[_LAST_END])
        return marks[_END]

    def __repr__(self) -> str:
        count = sum(isinstance(entry, Step) for entry, _ in self._entries)
        return f"Timeline({count} step{'' if count == 1 else 's'})"


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"timelines nest at most {MAX_DEPTH} deep; flatten some of them")


def _after_endless() -> ValueError:
    return ValueError(
        "nothing can come after a step that never ends; place it with at='<', a label or seconds"
    )
