"""`RouteRun`: the cards of a move that take one route, each at its own time, as arrays."""

from __future__ import annotations

import functools
import itertools
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints, Numbers
from cardfx.entities.card import row_of
from cardfx.entities.components.turn import edge_crossings
from cardfx.entities.storage.store import IN_SHOE
from cardfx.motion.timing_curves import curve_in, curve_or_name
from cardfx.motion.tracks.event_queue import ticks
from cardfx.table.moves.request import CardMove, Style
from cardfx.table.moves.routes.cue import Action, Cue
from cardfx.table.moves.routes.landing_effect import LandingEffect
from cardfx.table.moves.routes.phase_clip import PhaseClip
from cardfx.table.moves.routes.route_schedule import Phase, later, pick, sooner

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl

# A clip costs a little for each of its cards in every frame, so a long stagger takes several.
_CLIP_SIZE = 256


def _ahead(which: slice) -> slice:
    """The cards for a new clip: these, and the next."""
    return slice(which.start, max(which.stop, which.start + _CLIP_SIZE))


class RouteRun:
    """Takes its cards through their cues, as many at once as nothing else could tell apart.

    The clock stops at the first cue that is due. The run then does all that falls before the clock
    next stops for anything else, which is usually the rest of the frame. Each track still starts at
    its own time, so the poses are the same at any frame rate.
    """

    def __init__(self, move: MoveImpl, parts: list[CardMove], index: int) -> None:
        self._move, self._world, self._index = move, move.scheduler.world, index
        self._presenter = move.scheduler.presenter
        self.parts = parts
        self.rows: Ints = np.array([row_of(part.card) for part in parts], np.int64)
        self.schedule, self.style = parts[0].schedule, parts[0].style
        waits = [part.wait for part in parts]
        self._waits: Numbers = waits[0] if waits.count(waits[0]) == len(waits) else np.array(waits)
        self._count = len(move.parts)
        self._exact = self._presenter.resting.changes_layers(parts)
        self._calm: bool | None = None
        self._phases: list[Cue] = []
        """Its departure, and then its phases in order of time."""
        self._marks: list[Cue] = []
        """What happens to a card besides its phases, such as its landing."""
        self._slot_clips: list[PhaseClip] = []
        self._turned: set[CardMove] = set()
        self._effects: list[LandingEffect] = []

    def start(self) -> None:
        """Start the phases that are due as the move starts. None of the game's code runs."""
        schedule, timing, waits = self.schedule, self._world.timing, self._waits
        end, marks = waits + schedule.end, list[tuple[Numbers, Action]]()
        if schedule.moves and self.style is not Style.RIFFLE:
            launch = schedule.start if schedule.airborne is None else schedule.airborne
            marks.append((waits + launch, self._launch))
        if schedule.airborne is not None:
            under_glass = timing.deal.launch if self.style is Style.FROM_SHOE else 0.0
            marks.append((sooner(waits + schedule.airborne + under_glass, end), self._take_off))
        elif schedule.moves:
            marks.append(((waits + schedule.start + end) / 2, self._restack))
        if self.style is Style.RIFFLE:
            # Each packet lies flat by then, so its cards can change order unseen.
            marks.append((sooner(waits + timing.shuffle.split, end), self._restack))
        if self.style is Style.INTO_SHOE:
            marks.append((later(end - timing.deal.launch, waits), self._slip_under))
        cards = np.arange(len(self.parts))
        self._phases = [Cue(self, cards, waits + schedule.start, self._depart)]
        self._marks = [Cue(self, cards, *mark) for mark in (*marks, (end, self._land))]
        for step in dict.fromkeys(part.then for part in self.parts if part.then):
            self._effects.append(LandingEffect(self._move, step))
            action = functools.partial(self._play_effect, self._effects[-1])
            self._marks.append(Cue(self, cards[[p.then is step for p in self.parts]], end, action))
        for cue in self._phases:  # the departure adds to them
            cue.run(0)
        self._queue()

    def _queue(self) -> None:
        tick, first = math.inf, None
        for cue in (*self._phases, *self._marks):
            if cue.done < len(cue.ticks) and cue.ticks[cue.done] < tick:
                tick, first = cue.ticks[cue.done], cue
        if first:
            time = float(pick(first.times, first.done))
            self._move.actions.add(time, functools.partial(self._step, tick))
        else:
            self._phases = self._marks = []  # spares the garbage collector their cycles

    def _step(self, tick: float) -> None:
        move = self._move
        self._presenter.arranger.flush_for(move)
        if self._count != len(move.parts):
            self._count, alive = len(move.parts), [part.card in move.parts for part in self.parts]
            for cue in (*self._phases, *self._marks):
                cue.keep(np.array(alive))
            self.call_off_effects()
        # Under reduced motion, a card that stays put fades only if it has to turn.
        exact = self._exact or (self._world.clock.reduced_motion and not self.schedule.moves)
        limit = tick if exact else move.quiet_until(tick)
        for cue in itertools.chain(self._phases, self._marks):
            cue.run(limit)
        self._queue()

    # Phases.

    def _depart(self, cue: Cue, which: slice) -> None:
        """Choose between the route and a fade only now, as `reduced_motion` may have changed."""
        schedule, calm = self.schedule, self._world.clock.reduced_motion
        calm = calm and (schedule.moves or bool(self._turning(cue, which)[1].any()))
        if calm is not self._calm:
            self._calm, waiting = calm, np.sort(cue.cards[which.start :])
            for each in self._phases[1:]:
                each.keep(~np.isin(np.arange(len(self.parts)), waiting))
            vanishes = self.style is Style.INTO_SHOE
            groups: dict[Any, list[Phase]] = {}
            for phase in schedule.calm_phases(vanishes=vanishes) if calm else schedule.phases:
                at = phase.at
                groups.setdefault(
                    float(at.mean() if isinstance(at, np.ndarray) else at), []
                ).append(phase)
            for _, phases in sorted(groups.items()):
                action = functools.partial(self._begin, phases)
                self._phases.append(Cue(self, waiting, self._waits + phases[0].at, action))
        if schedule.moves:
            self._presenter.resting.enter_layers(cue.parts[which])

    def _begin(self, phases: list[Phase], cue: Cue, which: slice) -> None:
        count, aims = which.stop - which.start, None
        turning: Any = None
        for k, phase in enumerate(phases):
            if phase.aim == "slot":
                aims = self._presenter.slots.goals[cue.rows[which]]
            elif phase.aim == "side":
                aims, turning = self._turning(cue, which)
                if self._world.events.wants("flip") and turning.any():
                    self._note_edges(phase, cue, which, aims)
            elif phase.aim == "hop":
                aims = turning
            clip = cue.clips.get(k)
            if clip is None or clip.left < count:
                cue.clips.pop(k, None)
                if phase.aim in ("side", "hop") and not np.count_nonzero(turning):
                    continue
                ahead = _ahead(which)
                cards, rows, starts = cue.cards[ahead], cue.rows[ahead], pick(cue.times, ahead)
                clip = cue.clips[k] = PhaseClip(self._move, phase, cards, rows, starts)
                if phase.aim == "slot":
                    self._slot_clips.append(clip)
            clip.begin(count, aims)

    def follow(self, rows: Ints) -> Any:
        """Aim some of its cards at their new goals. Returns whether each could be."""
        goals = self._presenter.slots.goals
        lost = {row for clip in self._slot_clips for row in clip.follow(rows, goals)}
        return [row not in lost for row in rows.tolist()] if lost else True

    def _turning(self, cue: Cue, which: slice) -> tuple[Floats, Any]:
        """Each card's side, and whether it has yet to show it, or has begun to turn away."""
        self._move.adopt_assignments(cue.parts[which])
        sides = np.array([part.side for part in cue.parts[which]], float)
        column, rows = self._world.store.columns["flip"], cue.rows[which]
        return sides, column.are_owned(rows) | (column.values[rows] != sides)

    def _note_edges(self, phase: Phase, cue: Cue, which: slice, sides: Floats) -> None:
        """Have "flip" raised as each card is edge on."""
        store, curve = self._world.store, curve_in(self._world.timing, curve_or_name(phase.ease))
        flips = store.tracks.read(store.columns["flip"], cue.rows[which])
        crossing, shares = edge_crossings(curve, flips, sides)
        at = crossing + which.start
        times = pick(cue.times, at) + pick(phase.duration, cue.cards[at]) * shares
        for k, time in zip(at.tolist(), times.tolist(), strict=True):
            if (part := cue.parts[k]) not in self._turned:
                self._turned.add(part)
                self._report("flip", [part], time, pick(cue.times, k))

    # The picture, and the game's code.

    def _launch(self, cue: Cue, which: slice) -> None:
        if self._world.events.wants("launch"):
            self._report("launch", cue.parts[which], pick(cue.times, which.start), None)

    def _take_off(self, cue: Cue, which: slice) -> None:
        self._presenter.take_off(cue.parts[which], cue.rows[which])
        if self.style is not Style.RIFFLE:
            self._restack(cue, which)

    def _restack(self, cue: Cue, which: slice) -> None:
        self._presenter.slots.restack(cue.rows[which])

    def _slip_under(self, cue: Cue, which: slice) -> None:
        self._world.store.set_flag("band", cue.rows[which], IN_SHOE)

    def _land(self, cue: Cue, which: slice) -> None:
        move, parts = self._move, cue.parts[which]
        move.adopt_assignments(parts)
        self._presenter.land(parts, cue.rows[which])
        if self.schedule.travels and (move.queue.on_land or self._world.events.wants("land")):
            self._report("land", parts, *[pick(cue.times, which.start)] * 2)

    def _play_effect(self, effect: LandingEffect, cue: Cue, which: slice) -> None:
        if not self._move.finishing:
            ahead = _ahead(which)
            effect.begin(which.stop - which.start, cue.rows[ahead], pick(cue.times, ahead))

    def call_off_effects(self) -> None:
        """Landings may not come when they were expected to."""
        for effect in self._effects:
            effect.call_off()

    def _report(self, kind: str, parts: list[CardMove], time: float, since: float | None) -> None:
        """Raise events at a time. Ties go by `since`, when each fell due; None is at departure."""
        move, wait = self._move, parts[0].wait

        def report() -> None:
            for part in [each for each in parts if each.card in move.parts]:
                if kind == "land":
                    move.report_landing(part)
                else:
                    move.emit(kind, part.card, part.source if kind == "launch" else part.zone)

        departure = ticks(wait + pick(self.schedule.start, 0))
        due = departure if since is None else ticks(since)
        rank = due, departure * (kind == "land" or due > departure), wait, self._index
        move.actions.add(float(time), report, rank)
