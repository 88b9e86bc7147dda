"""Works out which of the causes marked with `timed` made a slow frame slow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import median

_MOST_NAMED = 3
_LEAST_SHARE = 0.15  # of all that a frame took beyond the usual


def usual_seconds(frames: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Each cause's median over some frames."""
    return {name: median(each.get(name, 0.0) for each in frames) for name in set().union(*frames)}


def blame(frame: Mapping[str, float], usual: Mapping[str, float]) -> dict[str, float]:
    """The few causes that took most beyond their usual time, and by how much; worst first."""
    extra = {name: max(seconds - usual.get(name, 0.0), 0.0) for name, seconds in frame.items()}
    worst = sorted(extra, key=extra.__getitem__, reverse=True)[:_MOST_NAMED]
    least = _LEAST_SHARE * sum(extra.values())
    return {name: extra[name] for name in worst if extra[name] > least}
