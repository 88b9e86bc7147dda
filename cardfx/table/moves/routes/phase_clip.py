"""`PhaseClip`: one phase of a route, played by one clip for many cards, each from its own time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.motion.steps.values import Keyframes, RelativeValue
from cardfx.motion.timing_curves import curve_in, curve_or_name
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.clip import Clip, Plan, progress
from cardfx.motion.tracks.event_queue import EPS
from cardfx.motion.tracks.kernels import Keys
from cardfx.motion.tracks.scalar_clip import ScalarClip
from cardfx.motion.tracks.track_batches import PARAMS
from cardfx.table.moves.routes.route_schedule import Phase, is_offset, pick

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl

SLOT_COLUMNS = {"x": 0, "y": 1, "angle": 2, "scale_x": 3, "scale_y": 3}
"""For each property that a slot sets, its column in an array of slots."""

# With less of its travel left than this, a card would have to whip across to a new end.
_LEAST_REST = 0.15


class PhaseClip:
    """The tracks of some cards of a run, which `begin` starts a few at a time, in order.

    `cards` are their indices in the route's arrays, and `starts` their times in the move.
    """

    def __init__(self, move: MoveImpl, phase: Phase, cards: Ints, rows: Ints, starts: Numbers):
        self._move, self._phase, self._rows, self._starts = move, phase, rows, starts
        self._durations = pick(phase.duration, cards)
        self._clip: Clip | None = None
        self._lost: Any = False
        """Whether each card's slot has moved too late to be followed."""
        timing, kernel, ends, relatives = move.clock.timing, phase.kernel, list[Any](), []
        for j, value in enumerate(phase.ends.values()):
            if isinstance(value, Keyframes):
                kernel = Keys(value.times, curve_in(timing, curve_or_name(value.each)))
                ends += value.values
            elif isinstance(value, RelativeValue):
                relatives.append((j, j, value.how))
                ends.append(pick(value.value, cards))
            else:
                ends.append(pick(value, cards))
        self._fixed: list[Any] = [*ends, *phase.extra]
        self._plan = Plan(kernel, curve_in(timing, curve_or_name(phase.ease)), (), relatives)
        self._slot_columns = [SLOT_COLUMNS[name] for name in phase.ends if name in SLOT_COLUMNS]
        self.left = len(rows)
        """How many cards have yet to begin."""

    def begin(self, count: int, aims: Any) -> None:
        """Start the next cards. `aims` has what the phase's `aim` asks for, a row for each card."""
        first = len(self._rows) - self.left
        which, aim, self.left = slice(first, first + count), self._phase.aim, self.left - count
        if len(self._rows) == 1:
            self._clip = self._scalar_clip(aims)
        else:
            if self._clip is None:
                self._clip = self._array_clip()
            if aim == "slot":
                self._ends[: len(self._slot_columns), which] += aims.T[self._slot_columns]
            elif aim == "side":
                self._ends[0, which] = aims
            elif aim == "hop":
                self._ends[:, which] *= aims
        self._move.claim(self._clip, which)

    def _scalar_clip(self, aims: Any) -> Clip:
        ends, aim = (
            [e if type(e) is float else float(pick(e, 0)) for e in self._fixed],
            self._phase.aim,
        )
        if aim == "slot":
            slot = aims[0].tolist()
            for j, column in enumerate(self._slot_columns):
                ends[j] += slot[column]
        elif aim == "side":
            ends[0] = float(aims[0])
        times = float(pick(self._starts, 0)), float(pick(self._durations, 0))
        key = self._move.scheduler.world.store.flags["id"].item(self._rows.item())
        return self._bound(ScalarClip(self._plan._replace(end_values=ends), None, 0, key, *times))

    def _array_clip(self) -> Clip:
        self._ends = np.empty((len(self._fixed), len(self._rows)))
        for j, end in enumerate(self._fixed):
            self._ends[j] = end
        plan = self._plan._replace(end_values=list(self._ends))
        keys = self._move.scheduler.world.store.flags["id"][self._rows]
        return self._bound(ArrayClip(plan, None, 0, keys, self._starts, self._durations))

    def _bound(self, clip: Clip) -> Clip:
        self._move.bind(clip, self._rows, tuple(self._phase.ends), additive=is_offset(self._phase))
        return clip

    def follow(self, rows: Ints, goals: Floats) -> Sequence[int]:
        """Aim those of some cards that have begun at their new goals, with no jump.

        Returns the rows for which it is too late, or has been before.
        """
        clip, move = self._clip, self._move
        assert clip is not None
        now, curve = move.tracks.now, clip.plan.curve
        if clip.count == 1:
            if (row := clip.rows[0]) not in rows.tolist():
                return ()
            rest = curve.exact(progress(move.time_at(now) - clip.start, clip.durations, 1.0, False))
            self._lost |= rest < _LEAST_REST
            if self._lost:
                return [row]
            self._retarget(clip.params, goals[row].tolist(), rest, 0)
            if clip.batch:
                clip.batch.data[PARAMS:, clip.slot] = clip.params
            return ()
        at = clip.positions_of(move.scheduler.world.store.flags["id"][rows])
        if not len(at := at[at < clip.claimed]):
            return ()
        elapsed, durations = move.time_at(now) - clip.starts[at], clip.durations[at]
        share = np.where(elapsed >= durations - EPS, 1.0, elapsed / np.maximum(durations, EPS))
        rest = curve.exact(share)
        self._lost |= np.zeros(clip.count, np.bool_)
        self._lost[at] |= rest < _LEAST_REST
        kept = ~self._lost[at]
        lost, at = self._rows[at[~kept]].tolist(), at[kept]
        params = clip.params[:, at]
        self._retarget(params, goals[self._rows[at]].T, rest[kept], at)
        clip.params[:, at] = params
        if clip.batch:
            clip.batch.data[PARAMS:, clip.slot + at] = params
        return lost  # type: ignore[no-any-return]

    def _retarget(self, params: Any, slot: Any, rest: Any, at: Any) -> None:
        """The parameters of a line or an arc start with each column's end, then its distance."""
        for j, column in enumerate(self._slot_columns):
            end = slot[column] + pick(self._fixed[j], at)
            params[len(self._phase.ends) + j] += (end - params[j]) / rest
            params[j] = end
