"""The commonest call, a plain tween on one card, taken straight to its lane.

It leaves exactly what writing a score and beginning it would have, at a fifth of the cost.
"""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING

from cardfx.motion.easing.curves import Curve
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import curve_in
from cardfx.motion.steps.tween import Tween
from cardfx.motion.tracks.clip import Plan
from cardfx.motion.tracks.columns import Column
from cardfx.motion.tracks.event_queue import ENDS, LAST, key_at
from cardfx.motion.tracks.kernels import LINE
from cardfx.motion.tracks.ownership import COLUMN_SHIFT
from cardfx.motion.tracks.scalar_clip import ScalarClip
from cardfx.motion.tracks.track_batches import ONCE

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

_NEXT_COLUMN = 1 << COLUMN_SHIFT


def express(
    clock: Clock, tween: Tween, columns: tuple[Column, ...], row: int, key: int
) -> Playback:
    """Play a tween that is `_plain`, given an ownable column for each of its properties."""
    tracks, duration, curve = clock.tracks, tween._duration, tween._ease
    if isinstance(curve, str):
        curve = curve_in(clock.timing, curve)
    now, ends = tracks.now, tween._properties.values()
    run = Playback(clock, duration)
    clip = ScalarClip(_plan(curve), None, 1, key, 0.0, duration)
    run._step, run._rate, run._clips, run._on_complete = tween, 1.0, (clip,), tween._on_complete
    clock.stage.enter(run, clip, columns, [row] * len(columns))
    clip.claimed = 1

    origins = [column.values.item(row) for column in columns if not column.head.item(row)]
    if len(origins) < len(columns) or curve._start != 1.0:
        clip.plan = Plan(LINE, curve, list(ends))
        clip.claim(None, live=False)
        clip.sync(now, write=True)
    else:
        ref = clip.ref
        for column in columns:
            column.head[row] = column.writer[row] = ref
            ref += _NEXT_COLUMN
        # Tuples of floats are smaller than lists, and the garbage collector soon forgets them.
        clip.params = params = (*ends, *map(operator.sub, ends, origins))
        clip.origins, clip.began = tuple(origins), 1
        lane = tracks.lanes.admit(clip, (LINE, curve, ONCE, columns), len(params))
        lane.data[:, clip.slot] = (now, 1.0 / duration, 1.0, *params)
        lane.dest[:, clip.slot] = row
    run._entry = clock.events.book(key_at(now + duration, ENDS, run._serial, LAST), run)
    return run


@functools.lru_cache(maxsize=64)
def _plan(curve: Curve) -> Plan:
    """Once a clip has its parameters it needs no aims, so those with one curve share a plan."""
    return Plan(LINE, curve, ())
