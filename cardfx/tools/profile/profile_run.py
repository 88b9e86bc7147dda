"""Playing a scene as fast as it goes, and timing each frame."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from cardfx.common.drivers import is_software
from cardfx.common.frame_timer import GAME, Frame
from cardfx.tools import machine
from cardfx.tools.console import progress
from cardfx.tools.profile.profile_file import STAGES, Collections, Profile, SlowFrame, Spread

if TYPE_CHECKING:
    import arcade

    from cardfx.tools.scenes.scene import Scene
    from cardfx.tools.stepping.frame_loop import FrameLoop

_SLOWEST = 5
_GPU = "waiting for the GPU"
_SIXTY_HERTZ_MS = 1000 / 60


@attrs.frozen(kw_only=True)
class Run:
    """A profile, with the single frames behind it."""

    profile: Profile
    samples_ms: dict[str, list[float]]
    spans: list[tuple[str, str, float, float]]
    counts: list[tuple[float, ...]]

    def trace(self) -> dict[str, Any]:
        """The run in the Trace Event Format, whose times are microseconds."""
        origin = self.counts[0][0]
        name = {"name": f"cardfx {self.profile.scene}"}
        events: list[dict[str, Any]] = [
            {"ph": "M", "name": "process_name", "pid": 1, "args": name},
            {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1, "args": {"name": "game"}},
        ]
        for kind, label, start, length in sorted(self.spans, key=lambda span: (span[2], -span[3])):
            # Rounding each end, not the length, keeps a child inside its parent.
            first, last = (round((each - origin) * 1e6) for each in (start, start + length))
            label = f"gc, {label}" if kind == "gc" else label
            where = {"pid": 1, "tid": 1, "ts": first, "dur": last - first}
            events.append({"ph": "X", "cat": kind, "name": label, **where})
        for (start, *counts), gpu in zip(self.counts, self.samples_ms["gpu"], strict=True):
            for label, value in zip((*self.profile.counts, "gpu_ms"), (*counts, gpu), strict=True):
                where = {"pid": 1, "ts": round((start - origin) * 1e6)}
                events.append({"ph": "C", "name": label, **where, "args": {"value": value}})
        return {"traceEvents": events, "displayTimeUnit": "ms"}


def measure(scene: Scene, *, frames: int, warmup: int, budget_ms: float | None = None) -> Run:
    """Play `warmup` frames of 1/60 s, then measure `frames` more."""
    scene, meter = scene.seeded(), _Meter()
    facts: dict[str, Any] = {}

    def work(window: arcade.Window) -> None:
        from cardfx.tools.stepping.frame_loop import FrameLoop
        from cardfx.views.profiler.frame_hooks import HOOKS

        with contextlib.closing(FrameLoop(size=scene.size)) as loop:
            facts.update(size=window.get_size(), renderer=window.ctx.info.RENDERER)
            query = window.ctx.query(samples=False, primitives=False)
            HOOKS.listen(meter.note)
            try:
                for index in progress(range(-warmup, frames), "Measuring", warmup + frames):
                    meter.play(loop, query, keep=index >= 0)
            finally:
                HOOKS.ignore(meter.note)

    scene.play(work)
    from cardfx.views.profiler.frame_hooks import COUNTS  # only now, as it imports Arcade

    samples = dict(zip(STAGES, (np.array(meter.times).T * 1e3).tolist(), strict=True))
    budget_ms = round(_SIXTY_HERTZ_MS, 3) if budget_ms is None else budget_ms
    pauses = [length * 1e3 for kind, _, _, length in meter.spans if kind == "gc"]
    most = np.array([counts[1:] for counts in meter.counts]).max(axis=0).tolist()
    profile = Profile(
        scene=scene.name,
        frames=frames,
        warmup=warmup,
        seed=scene.seed or 0,
        software=is_software(facts["renderer"]),
        versions=machine.versions("cardfx", "arcade", "numpy"),
        stages={stage: _spread(times) for stage, times in samples.items()},
        sections={
            name: _spread(times + [0.0] * (frames - len(times)))
            for name, times in sorted(meter.sections_ms.items())
        },
        budget_ms=budget_ms,
        frames_over_budget=sum(time > budget_ms for time in samples["frame"]),
        gc=Collections(
            collections=len(pauses),
            total_ms=round(sum(pauses, 0.0), 4),
            max_ms=round(max(pauses, default=0.0), 4),
        ),
        counts=dict(zip(COUNTS, most, strict=True)),
        slowest=_slowest(samples["frame"], meter.causes),
        **facts,
    )
    return Run(profile=profile, samples_ms=samples, spans=meter.spans, counts=meter.counts)


class _Meter:
    """Plays frames, and records their times and counts.

    It keeps only tuples and dicts of numbers, which the collector that it measures soon ignores.
    """

    def __init__(self) -> None:
        self.times: list[tuple[float, ...]] = []
        self.sections_ms: dict[str, list[float]] = {}
        self.spans: list[tuple[str, str, float, float]] = []
        self.counts: list[tuple[float, ...]] = []
        self.causes: list[dict[str, float]] = []
        self._frame: Frame | None = None

    def note(self, frame: Frame) -> None:
        self._frame = frame

    def play(self, loop: FrameLoop, query: Any, *, keep: bool) -> None:
        start = perf_counter()
        loop.update(loop.dt)
        updated = perf_counter()
        loop.check_open()
        with query:
            loop.submit()
            drawn = perf_counter()
        loop.window.ctx.finish()
        end = perf_counter()
        frame, self._frame = self._frame, None
        if not keep or frame is None:
            return
        from cardfx.views.profiler.frame_hooks import counts_of

        _, upload, draw = frame.split()
        # What is left over is the scheduled callbacks'.
        untimed = max(drawn - start - sum(frame.causes.values()), 0.0)
        self.causes.append(frame.causes | {GAME: frame.causes[GAME] + untimed, _GPU: end - drawn})
        # The update is timed here, so that it holds the scheduled callbacks too.
        # Mesa can answer a first query with nonsense; the work cannot outlast the wait for it.
        gpu = min(max(query.time_elapsed / 1e9, 0.0), end - updated)
        self.times.append((updated - start, upload, draw, end - drawn, gpu, end - start))
        self.counts.append((start, *counts_of(frame)))
        for name, seconds in frame.sections.items():
            self.sections_ms.setdefault(name, []).append(seconds * 1e3)
        self.spans += [
            ("stage", "frame", start, end - start),
            ("stage", "update", start, updated - start),
            ("stage", "wait", drawn, end - drawn),
            *(s for s in frame.spans if s[2] >= start and s[:2] != ("stage", "update")),
        ]


def _slowest(times_ms: list[float], causes: list[dict[str, float]]) -> tuple[SlowFrame, ...]:
    from cardfx.views.profiler.causes import blame, usual_seconds

    usual, slowest = usual_seconds(causes), []
    for index in np.argsort(times_ms)[::-1][:_SLOWEST].tolist():
        extra = {name: round(1e3 * each, 4) for name, each in blame(causes[index], usual).items()}
        slowest.append(SlowFrame(frame=index, ms=round(times_ms[index], 4), extra_ms=extra))
    return tuple(slowest)


def _spread(times_ms: Sequence[float]) -> Spread:
    p50, p95, p99, most = np.percentile(times_ms, (50, 95, 99, 100)).round(4).tolist()
    mean = round(float(np.mean(times_ms)), 4)
    return Spread(p50_ms=p50, p95_ms=p95, p99_ms=p99, max_ms=most, mean_ms=mean)
