"""Round trips: playbacks that leave a cell where they found it, such as a hop.

One that takes a cell from another in mid-air is measured from where that one began, or each
replay would end a little further off. The gap to where the cell really is closes over the first
play; `Clip.gaps` holds it.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.motion.tracks.columns import SINK
from cardfx.motion.tracks.ownership import Moment
from cardfx.motion.tracks.skip_list import POSITION

if TYPE_CHECKING:
    from cardfx.common.arrays import Floats, Ints
    from cardfx.motion.tracks.clip import Clip
    from cardfx.motion.tracks.columns import Column
    from cardfx.motion.tracks.playhead import Playhead

_TOLERANCE = 1e-9


def may_return(clip: Clip) -> bool:
    """A quick test, which every clip of a round trip passes."""
    plan = clip.plan
    if plan.yoyo or clip.loop or plan.curve.end == plan.curve.start:
        return True
    return bool(plan.relatives) and (len(clip.playback.clips) > 1 or not plan.kernel.is_straight)


def start_from_home(clip: Clip, j: int, positions: Ints, rivals: Ints, origins: Floats) -> Floats:
    """The start values of some tracks that take column `j` over from the tracks `rivals`.

    `origins` is where the cells are. Where both are round trips, the gap from there is recorded.
    """
    owners, homes = clip.playback.tracks.owners, origins.copy()
    for rival, k, which in owners.by_clip(rivals):
        if rival.playback is not clip.playback and may_return(rival):
            refs, mine = rivals[which], positions[which]
            both = _returns(clip)[j, mine] & _returns(rival)[k, refs & POSITION]
            before_all = owners.read(refs, Moment(rival.playback, -1.0))[0]
            homes[which] = np.where(both, before_all, origins[which])
            _drop_legs(rival.playback, clip.columns[j], np.atleast_1d(clip.rows[j])[mine[both]])
    if (homes != origins).any():
        if clip.gaps is None:
            clip.gaps = np.zeros((len(clip.columns), clip.count))
        clip.gaps[j, positions] = origins - homes
    return homes


def _drop_legs(playback: Playhead, column: Column, rows: Ints) -> None:
    """Keep the rest of a replaced round trip off some cells: alone, its way back is a drift."""
    for clip in playback.clips:
        if clip.claimed < clip.count and column in clip.columns:
            j = clip.columns.index(column)
            waiting = np.isin(clip.rows[j], rows) & (np.arange(clip.count) >= clip.claimed)
            kept = np.where(waiting, SINK, clip.rows[j])
            clip.rows = [
                *clip.rows[:j],
                kept if clip.count > 1 else kept.item(),
                *clip.rows[j + 1 :],
            ]


def _returns(clip: Clip) -> NDArray[np.bool_]:
    """For each column and target, whether the clip's whole playback ends where it began."""
    if clip.returns is None:
        _find_returns(clip.playback)
    return clip.returns  # type: ignore[no-any-return]


def _find_returns(playback: Playhead) -> None:
    by_column: dict[Column, list[tuple[Clip, int, Floats]]] = {}
    for clip in playback.clips:
        clip.returns = np.zeros((len(clip.columns), clip.count), np.bool_)
        for j, travel in enumerate(_travel(clip)):
            by_column.setdefault(clip.columns[j], []).append((clip, j, travel))
    for parts in by_column.values():
        rows = np.concatenate([np.atleast_1d(clip.rows[j]) for clip, j, _ in parts])
        cells = np.unique(rows, return_inverse=True)[1]
        totals = np.bincount(cells, np.concatenate([travel for _, _, travel in parts]))
        returns = abs(totals[cells]) < _TOLERANCE
        for clip, j, _ in parts:
            clip.returns[j], returns = returns[: clip.count], returns[clip.count :]


def _travel(clip: Clip) -> Floats:
    """How far each track ends from its start; NaN where it ends at a fixed value."""
    travel = np.zeros((len(clip.columns), clip.count))
    loop, (kernel, curve, end_values, _, plays, yoyo) = clip.loop, clip.plan
    while loop:
        if _ends_at_start(loop.plays, loop.yoyo):
            return travel
        loop = loop.parent
    rest = curve.start if _ends_at_start(plays, yoyo) else curve.end
    if rest == 1.0 and kernel.starts_at_origin:
        return travel
    if not end_values:  # a plain tween keeps none, and its ends are fixed
        return travel + math.nan

    def ends(origin: float) -> list[Any]:
        count = len(travel)
        return kernel.values(clip.make_params([origin] * count, end_values, [0.0] * count), rest)

    for j, (low, high) in enumerate(zip(ends(0.0), ends(1.0), strict=True)):
        travel[j] = np.where(abs(high - low - 1.0) < _TOLERANCE, low, math.nan)
    return travel


def _ends_at_start(plays: float, yoyo: bool) -> bool:
    return yoyo and (plays == math.inf or plays % 2 == 0)
