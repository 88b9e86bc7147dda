"""The sections that play the examples: their usual frame, and their slowest."""

from __future__ import annotations

import functools
import inspect
import tempfile
from collections.abc import Sequence

import numpy as np

from cardfx.examples import NAMES
from cardfx.tools.bench import live_play
from cardfx.tools.bench.child import NO_DRAWING, child_env, run_child
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.results import Baseline, Results, section

_DEMOS = ("easings", "timeline", "embed", "swarm")
_ROUNDS = 5
_TURNS = 3  # of each version, when two are compared
_NO_SLOWER = 1.1  # two runs of the same software frame differ by as much


def _examples(results: Results, *, demos: bool) -> list[str]:
    names = [name for name in NAMES if demos or name not in _DEMOS]
    names.remove("eights")  # it needs an extra, and waits on a server's clock
    return names if results.is_full else ["deal"]


@section("the CPU's frame in the first five seconds of each game, paced as a live window")
def games(results: Results) -> None:
    for name in _examples(results, demos=False):
        _play(results, name, 5 if results.is_full else 0)


@section("the same for the first minute of every example", by_default=False)
def minute(results: Results) -> None:
    for name in _examples(results, demos=True):
        _play(results, name, 60 if results.is_full else 0)


def _play(results: Results, name: str, seconds: int) -> None:
    with child_env(keep_bytecode=False) as env, tempfile.TemporaryDirectory() as cache:
        if results.is_full:
            env |= {"MESA_SHADER_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE_PATH": cache}
        play = functools.partial(_frames, name, seconds, env)
        # Both runs compile every shader: the cache starts empty, and Mesa has none with no drawing.
        whole, cpu = play(whole=True), play(whole=False)
        usual, slowest = _percentile(cpu, 50), _percentile(cpu, 100)
        times = {"CPU, median": usual, "CPU, slowest": slowest}
        times |= {"whole, median": _percentile(whole, 50), "whole, first run": Figure(max(whole))}
        work = f"CPU of the slowest frame of {name}'s first {seconds} s, against its median"
        results.add_target(work, slowest / usual, at_most=10, when=results.is_full)
        if (old := results.baseline) and name in old.examples:
            for title, key, is_whole, bound in (
                ("Whole median frame", "whole, median", True, _NO_SLOWER),
                ("CPU of the median frame", "CPU, median", False, 0.6),
            ):
                medians = [
                    [float(np.median(play(version, whole=is_whole))) for version in (None, old)]
                    for _ in range(_TURNS if results.is_full else 1)
                ]
                now, before = map(Figure.best_of, zip(*medians, strict=True))
                times |= {key: now, f"{key}, {old}": before}
                work = f"{title} of {name}, against {old}"
                results.add_target(work, now / before, at_most=bound, when=results.is_full)
    results.record(name, times, "ms")


def _frames(
    name: str, seconds: int, env: dict[str, str], baseline: Baseline | None = None, *, whole: bool
) -> list[float]:
    """Whole frames are slow in software, so a quarter as many cover the same play."""
    arguments = name, seconds, 15 if whole else 60, whole
    program = f"{inspect.getsource(live_play)}\nresult = frame_times{arguments}"
    env = env if whole else env | NO_DRAWING
    times: list[float] = run_child(program, env, baseline.python if baseline else None).result
    return times


def _percentile(times: Sequence[float], rank: float) -> Figure:
    """Of all the frames. Each fifth of them makes a round."""
    parts = [np.array(times), *np.array_split(times, min(_ROUNDS, len(times)))]
    whole, *rounds = (float(np.percentile(part, rank)) for part in parts)
    return Figure(whole, tuple(rounds))
