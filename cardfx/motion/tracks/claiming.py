"""How one target of a clip takes its cells over, in plain floats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.ownership import Moment
from cardfx.motion.tracks.round_trips import may_return, start_from_home
from cardfx.motion.tracks.skip_list import CLIP_SHIFT, COLUMN_SHIFT

if TYPE_CHECKING:
    from cardfx.motion.tracks.clip import Clip


def claim_cells(
    clip: Clip, position: int, rows: Sequence[int], duration: float, *, live: bool
) -> tuple[list[float], list[float], list[int] | None]:
    """Returns each column's start value, its velocity if wanted, and any track that it follows."""
    playback = clip.playback
    tracks = playback.tracks
    owners, ref = tracks.owners, clip.ref | position
    springy = clip.plan.kernel.needs_velocity
    origins, speeds, prevs = [], [0.0] * len(rows) if springy else [], None
    for j, column in enumerate(clip.columns):
        row = rows[j]
        if column.watcher:
            column.watcher([row])
        head = column.head.item(row)
        if not head:
            origins.append(column.values.item(row))
        else:
            time = clip.first + clip.start_of(position)
            at = Moment(playback, time, playback.when(time) if live else tracks.now)
            origins.append(owners.read_one(head, at)[0])
            if springy:
                speeds[j] = owners.read_one(head, at, velocity=True)[0] * duration
            other = owners.clips[head >> CLIP_SHIFT].playback
            if other is playback:
                prevs = prevs or [0] * len(rows)
                prevs[j] = head
            elif live and other.serial > playback.serial and other.born >= at.now_of(other) - EPS:
                continue  # at one instant, the playback added later wins
            else:
                owners.note_loss(other)
                owners.set_writer(column, row, 0)
                column.values[row] = origins[j]
                if may_return(clip):
                    track = np.array([position], np.int64), np.array([head], np.int64)
                    origins[j] = start_from_home(clip, j, *track, np.array(origins[j:])).item()
        if row:
            column.head[row] = ref | j << COLUMN_SHIFT
    return origins, speeds, prevs
