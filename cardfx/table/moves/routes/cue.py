"""`Cue`: one moment of a route, such as the landing, for all the cards of a run."""

from __future__ import annotations

import bisect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints, Numbers
from cardfx.motion.tracks.event_queue import ticks
from cardfx.table.moves.routes.route_schedule import pick

if TYPE_CHECKING:
    from cardfx.table.moves.routes.phase_clip import PhaseClip
    from cardfx.table.moves.routes.route_run import RouteRun


class Cue:
    """Something that each card of a run comes to at a time of its own.

    Its arrays are in order of time. The cards from `done` on have yet to come to it.
    """

    __slots__ = ("action", "cards", "clips", "done", "parts", "rows", "ticks", "times")

    def __init__(self, run: RouteRun, cards: Ints, times: Numbers, action: Action) -> None:
        self.action, self.times = action, times
        self.cards, self.rows, self.parts, self.done = cards, run.rows, run.parts, 0
        if isinstance(times, np.ndarray):
            each = np.round(np.minimum(times[cards], 1e200) * 1e9)
            order = each.argsort(kind="stable")
            self.cards, self.ticks = cards[order], each[order].tolist()
            self.times = np.maximum.accumulate(times[self.cards])  # one tick's may be unsorted
        else:
            self.ticks = [ticks(times)] * len(cards)
        if self.cards is not cards or len(cards) < len(run.parts):
            self.rows = run.rows[self.cards]
            self.parts = [run.parts[k] for k in self.cards.tolist()]
        self.clips: dict[int, PhaseClip] = {}

    def run(self, limit: float) -> None:
        """Act on the cards that come to it by a tick."""
        if (stop := bisect.bisect_right(self.ticks, limit, self.done)) > self.done:
            which, self.done = slice(self.done, stop), stop
            self.action(self, which)

    def keep(self, wanted: Any) -> None:
        """Forget the cards that are done, and those of the run that are not `wanted`."""
        kept = np.flatnonzero(wanted[self.cards[self.done :]]) + self.done
        self.cards, self.rows, self.times = (
            self.cards[kept],
            self.rows[kept],
            pick(self.times, kept),
        )
        self.ticks, self.parts = (
            [each[k] for k in kept.tolist()] for each in (self.ticks, self.parts)
        )
        self.done, self.clips = 0, {}


Action = Callable[[Cue, slice], None]
