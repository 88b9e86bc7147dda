"""The work that every contender is given, and the rules by which they are timed."""

from __future__ import annotations

import contextlib
import gc
import statistics
from collections.abc import Callable, Iterator, Mapping
from time import perf_counter

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.entities.face import standard_deck
from cardfx.tools.bench.results import Disagreement

FRAME = 1 / 60
_ROUNDS = 7
_TURN = 0.03
_MOST_FRAMES = 40  # so that a race ends before the first card arrives
_TOLERANCE = 0.05  # pixels and degrees


def scale_for(count: int) -> float:
    """Cards shrink as they grow in number, so that filling pixels is not all that is measured."""
    return 0.7 if count <= 100 else 0.15 if count <= 3000 else 0.05 if count <= 30_000 else 0.02


class Work:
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


class Runner:
    """A contender. Making one sets its cards out; only `start` and `update` are timed."""

    def __init__(self, work: Work) -> None:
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
            raise Disagreement(
                f"{name} is {error:.3g} from the right pose after {self.time:.3g} s, "
                f"with {self.work.count:,} cards"
            )


Maker = Callable[[Work], Runner]


def timed(job: Callable[[], object]) -> float:
    began = perf_counter()
    job()
    return perf_counter() - began


@contextlib.contextmanager
def swept_heap() -> Iterator[None]:
    """The collector stays on, as in a game, but nobody pays for it to walk a rival's objects."""
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def _goes_on(turn: list[float]) -> bool:
    # A slow contender gets three frames too, or each of its frames would meet a cold cache.
    return len(turn) < _MOST_FRAMES and sum(turn) < (_TURN if len(turn) >= 3 else 5 * _TURN)


def take_turns(frames: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each contender's median frame in ms. Turns spread a busy spell over all of them."""
    samples: dict[str, list[float]] = {name: [] for name in frames}
    with swept_heap():
        for lap in range(_ROUNDS + 1):
            for name, frame in frames.items():
                turn: list[float] = []
                while _goes_on(turn):
                    turn.append(frame())
                if lap:  # the first warms up
                    samples[name] += turn
    return {name: 1000 * statistics.median(times) for name, times in samples.items()}


@contextlib.contextmanager
def lined_up(work: Work, makers: Mapping[str, Maker]) -> Iterator[dict[str, Runner]]:
    """Started contenders. Afterwards each must have its cards where the formula has them."""
    with contextlib.ExitStack() as stack:
        runners = {}
        for name, make in makers.items():
            runners[name] = stack.enter_context(contextlib.closing(make(work)))
            runners[name].timed_start()
        yield runners
        finish = max(runner.time for runner in runners.values()) + 30 * FRAME
        for name, runner in runners.items():
            runner.timed_update(finish - runner.time)
            runner.check(name)


def race(work: Work, makers: Mapping[str, Maker]) -> dict[str, float]:
    """Each contender's median update in ms."""
    with lined_up(work, makers) as runners:
        return take_turns({name: runner.timed_update for name, runner in runners.items()})


def start_costs(work: Work, makers: Mapping[str, Maker], laps: int = 3) -> dict[str, float]:
    """Each contender's median start in ms, with the work that it puts off to its first update."""
    samples: dict[str, list[float]] = {name: [] for name in makers}
    for _ in range(laps):
        for name, make in makers.items():
            with contextlib.closing(make(work)) as runner, swept_heap():
                call, first = runner.timed_start(), runner.timed_update()
                steady = statistics.median(runner.timed_update() for _ in range(3))
                runner.check(name)
            samples[name].append(call + max(first - steady, 0.0))
    return {name: 1000 * statistics.median(times) for name, times in samples.items()}
