"""What a track needs to know of the playback that it belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from cardfx.common.arrays import Ints, Numbers

if TYPE_CHECKING:
    from cardfx.motion.tracks.clip import Clip
    from cardfx.motion.tracks.track_table import TrackTable


class Playhead(Protocol):
    """A position in a playback's own time, which moves at a steady rate until it is changed."""

    tracks: TrackTable
    serial: int
    """Higher for a playback that was started later."""
    born: float
    """Its table's time when it was started."""
    duration: float
    clips: Sequence[Clip]
    rate: float
    """Seconds of its own for each of its table's: 0 while paused, and negative in reverse."""
    nudge: float
    """Says which cycle of a loop a time on the boundary belongs to."""
    proxy_rows: tuple[Ints, ...]
    """The rows of the attribute proxy that it holds."""

    def time_at(self, now: Numbers) -> Numbers:
        """Its own time, at a time of its table's."""

    def when(self, time: Numbers) -> Numbers:
        """Its table's time, at a time of its own."""
