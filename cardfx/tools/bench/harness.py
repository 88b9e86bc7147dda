"""The work that every contender is given, and the rules by which they are timed."""

from __future__ import annotations

import contextlib
import functools
import gc
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping
from time import perf_counter, thread_time
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.entities.face import standard_deck
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.results import Results, WrongResultError

if TYPE_CHECKING:
    from cardfx.views.card_view import CardView

FRAME = 1 / 60
_ROUNDS = 11
_TURN_SECONDS = 0.03
_MOST_FRAMES = 25  # in a turn, so that the last one ends before the first card arrives
_TOLERANCE = 0.05  # pixels and degrees
# This thread's alone, to leave out a software renderer's pixels. Windows counts too coarsely.
_cpu_time = perf_counter if sys.platform == "win32" else thread_time


def scale_for(count: int) -> float:
    """Cards shrink as they grow in number, so that filling pixels is not all that is measured."""
    return 0.7 if count <= 100 else 0.15 if count <= 3000 else 0.05 if count <= 30_000 else 0.02


class Workload:
    """Each card eases x, y and angle from one random pose to another, over its own duration."""

    def __init__(self, count: int) -> None:
        random = np.random.default_rng(count)
        self.count = count
        self.origins, self.ends = random.uniform((40, 40, -90), (1240, 680, 90), (2, count, 3))
        self.durations = random.uniform(8, 16, count)
        self.faces = (list(standard_deck()) * (count // 52 + 1))[:count]
        self.scale = scale_for(count)

    def poses(self, seconds: float | Floats) -> Floats:
        """Where the cards belong after `seconds` of quad.out, as rows of x, y and angle."""
        progress = np.clip(seconds / self.durations, 0, 1)
        return self.between(progress * (2 - progress))

    def between(self, share: Floats) -> Floats:
        poses: Floats = self.origins + (self.ends - self.origins) * share[:, None]
        return poses


class Contender:
    """One way of doing a `Workload`. Only `start` and `update` are timed, not setting it up."""

    def __init__(self, work: Workload) -> None:
        self.work = work
        self.time = 0.0

    def start(self) -> None:
        """Set the cards moving."""

    def update(self, dt: float) -> None:
        raise NotImplementedError

    def poses(self) -> Floats:
        raise NotImplementedError

    def expected(self) -> Floats:
        return self.work.poses(self.time)

    def close(self) -> None:
        """Free whatever the garbage collector would not."""

    def warm_up(self) -> None:
        """After `start`, do what would otherwise happen by chance among the timed updates."""
        self.timed_update(FRAME)

    def timed_start(self) -> float:
        return timed(self.start)

    def timed_update(self, dt: float = FRAME) -> float:
        self.time += dt
        update = self.update
        began = perf_counter()
        update(dt)
        return perf_counter() - began

    def check(self, name: str) -> None:
        error = float(np.abs(self.poses() - self.expected()).max())
        if not error <= _TOLERANCE:
            raise WrongResultError(
                f"{name} is {error:.3g} from the right pose after {self.time:.3g} s, "
                f"with {self.work.count:,} cards"
            )


ContenderFactory = Callable[[Workload], Contender]


def timed(job: Callable[[], object]) -> float:
    began = perf_counter()
    job()
    return perf_counter() - began


def cpu_frame(view: CardView, change: Callable[[], None]) -> float:
    """The CPU's seconds to make a change, update a view and hand its frame to the GPU."""
    began = _cpu_time()
    change()
    view.on_update(FRAME)
    view.on_draw()
    seconds = _cpu_time() - began
    view.window.ctx.finish()
    return seconds


@contextlib.contextmanager
def frozen_heap() -> Iterator[None]:
    """The collector stays on, as in a game, but nobody pays for it to walk a rival's objects."""
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def _turn_goes_on(turn: list[float]) -> bool:
    # A slow contender gets three frames too, or each of its frames would meet a cold cache.
    return len(turn) < _MOST_FRAMES and sum(turn) < (
        _TURN_SECONDS if len(turn) >= 3 else 5 * _TURN_SECONDS
    )


def take_turns(frames: Mapping[str, Callable[[], float]]) -> dict[str, Figure]:
    """Each contender's best steady frame in ms: the median of its fastest turn.

    Each of `frames` plays a frame, and returns the seconds that took. A shared machine can run at
    half speed for seconds on end, so a median of all frames would depend on who met such a spell.
    """
    samples: dict[str, list[float]] = {name: [] for name in frames}
    with frozen_heap():
        for round_ in range(_ROUNDS + 1):
            for name, frame in frames.items():
                turn: list[float] = []
                while _turn_goes_on(turn):
                    turn.append(frame())
                if round_:  # the first warms up
                    samples[name].append(1000 * statistics.median(turn))
    return {name: Figure.best_of(times) for name, times in samples.items()}


def compare(
    results: Results, work: str, jobs: Mapping[str, Callable[[], object]], *, at_most: float | None
) -> None:
    """Time some plain functions in turns, and hold the first to `at_most` times the second."""
    times = take_turns({name: functools.partial(timed, job) for name, job in jobs.items()})
    ours, theirs, *_ = times
    results.record(work, times, "ms")
    results.add_target(f"{work}, against {theirs}", times[ours] / times[theirs], at_most=at_most)


@contextlib.contextmanager
def started(
    work: Workload, factories: Mapping[str, ContenderFactory]
) -> Iterator[dict[str, Contender]]:
    """Started contenders. Afterwards each must have its cards where the formula has them."""
    with contextlib.ExitStack() as stack:
        field = {}
        for name, make in factories.items():
            field[name] = stack.enter_context(contextlib.closing(make(work)))
            field[name].timed_start()
        yield field
        finish = max(contender.time for contender in field.values()) + 30 * FRAME
        for name, contender in field.items():
            contender.timed_update(finish - contender.time)
            contender.check(name)


def update_times(work: Workload, factories: Mapping[str, ContenderFactory]) -> dict[str, Figure]:
    """Each contender's best steady update in ms."""
    with started(work, factories) as field:
        for contender in field.values():
            contender.warm_up()
        return take_turns({name: contender.timed_update for name, contender in field.items()})


def start_times(
    work: Workload, factories: Mapping[str, ContenderFactory], rounds: int = 5
) -> dict[str, Figure]:
    """Each contender's best start in ms, with the work that it puts off to its first update."""
    samples: dict[str, list[float]] = {name: [] for name in factories}
    for _ in range(rounds):
        for name, make in factories.items():
            with contextlib.closing(make(work)) as contender, frozen_heap():
                call, first = contender.timed_start(), contender.timed_update()
                steady = statistics.median(contender.timed_update() for _ in range(3))
                contender.check(name)
            samples[name].append(1000 * (call + max(first - steady, 0.0)))
    return {name: Figure.best_of(times) for name, times in samples.items()}
