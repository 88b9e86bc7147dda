"""The commonest call, a plain tween on one card, taken straight to its batch.

It leaves exactly what compiling the tween and beginning it would have, at a fifth of the cost.
"""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING

from cardfx.motion.easing.curves import Curve
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.tween_impl import TweenImpl
from cardfx.motion.timing_curves import curve_in
from cardfx.motion.tracks.clip import Plan
from cardfx.motion.tracks.columns import Column
from cardfx.motion.tracks.event_queue import ENDS, LAST, key_at
from cardfx.motion.tracks.kernels import LINE
from cardfx.motion.tracks.scalar_clip import ScalarClip
from cardfx.motion.tracks.skip_list import COLUMN_SHIFT
from cardfx.motion.tracks.track_batches import ONCE

if TYPE_CHECKING:
    from cardfx.motion.runtime.clock import Clock

_NEXT_COLUMN = 1 << COLUMN_SHIFT


def play_plain(
    clock: Clock, tween: TweenImpl, columns: tuple[Column, ...], row: int, key: int
) -> Playback:
    """Play a tween that is `plain`, given an ownable column for each of its properties."""
    tracks, duration, curve = clock.tracks, tween.duration, tween.ease
    if isinstance(curve, str):
        curve = curve_in(clock.timing, curve)
    now, ends = tracks.now, tween.properties.values()
    playback = PlaybackImpl(clock, duration)
    clip = ScalarClip(_plan(curve), None, 1, key, 0.0, duration)
    playback.step, playback.on_complete = tween, tween.on_complete
    playback.rate, playback.clips = 1.0, (clip,)
    clock.registry.add(playback, clip, columns, (row,) * len(columns))
    clip.claimed = 1

    origins = []
    for column in columns:  # a comprehension would cost a call, and a cell for `row`
        if not column.head.item(row):
            origins.append(column.values.item(row))
    if len(origins) < len(columns) or curve.start != 1.0:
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
        batch = tracks.batches.add(clip, (LINE, curve, ONCE, columns), len(params))
        batch.pending += batch.pack(clip.slot, row, now, 1.0 / duration, 1.0, *params)
    playback.entry = clock.events.schedule(
        key_at(now + duration, ENDS, playback.serial, LAST), playback
    )
    handle = playback.kept_handle = Playback(playback)
    return handle


@functools.lru_cache(maxsize=64)
def _plan(curve: Curve) -> Plan:
    """With its parameters a clip needs no end values, so those with one curve share a plan."""
    return Plan(LINE, curve, ())
