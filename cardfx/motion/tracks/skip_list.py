"""Skipping, in logarithmic time, the tracks of a chain that the playhead has gone back past."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.loops import Loop

if TYPE_CHECKING:
    from cardfx.motion.tracks.clip import Clip

CLIP_SHIFT, COLUMN_SHIFT = 32, 24
POSITION = (1 << COLUMN_SHIFT) - 1
"""A reference to a track packs its clip's number, its column in the clip and its position."""


class _Span(NamedTuple):
    """A stretch of a chain, the same clips for every target."""

    after: Ints
    """For each position in its newest clip, the reference that follows the stretch."""
    channel: int
    """The clip and column that all of `after` refer to."""
    first: float
    """The playback's time at which the earliest of its tracks first starts."""
    loop: Loop | None
    """The loop that holds all of its tracks, if one does."""
    start: float
    """The earliest start within that loop."""

    def is_ahead(self, time: float, nudge: float) -> bool:
        if time < self.first - 2 * EPS:
            return True
        return self.loop is not None and self.loop.motion(time, 0, nudge)[0] < self.start - 2 * EPS


class SkipList:
    """Spans of 1, 2, 4... tracks, built only when a read has to go back over them."""

    def __init__(self, clips: list[Any]) -> None:
        self._clips = clips
        self._spans: dict[int, dict[tuple[int, int], _Span | None]] = {}

    def forget(self, number: int) -> None:
        self._spans.pop(number, None)

    def skip(self, channel: int, refs: Any, time: float, nudge: float) -> Any:
        """Follow references, all of one `channel`, past tracks that are sure not to have begun."""
        levels = 0
        while (span := self._span(channel, levels)) and span.is_ahead(time, nudge):
            levels += 1
        for level in reversed(range(levels)):
            if (span := self._span(channel, level)) and span.is_ahead(time, nudge):
                refs, channel = span.after[refs & POSITION], span.channel
        return refs

    def _span(self, channel: int, level: int) -> _Span | None:
        number = channel >> CLIP_SHIFT - COLUMN_SHIFT
        clip = self._clips[number]
        if clip.prevs is None or clip.claimed < clip.count:
            return None
        known = self._spans.setdefault(number, {})
        if (channel, level) not in known:
            known[channel, level] = (
                self._joined(channel, level - 1) if level else _single(clip, channel & 255)
            )
        return known[channel, level]

    def _joined(self, channel: int, level: int) -> _Span | None:
        near = self._span(channel, level)
        far = near and self._span(near.channel, level)
        if not near or not far:
            return None
        loop = near.loop if near.loop is far.loop else None
        start = min(near.start, far.start) if loop else -math.inf
        after = far.after[near.after & POSITION]
        return _Span(after, far.channel, min(near.first, far.first), loop, start)


def _single(clip: Clip, column: int) -> _Span | None:
    after = np.atleast_1d(clip.prevs[column])
    channel = after.item(0) >> COLUMN_SHIFT
    if not channel or (len(after) > 1 and (after >> COLUMN_SHIFT != channel).any()):
        return None
    return _Span(after, channel, clip.first + clip.start, clip.loop, clip.start)
