"""`RouteRun`: the cards of a move that take one route at one time, and so move as an array."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.entities.card import row_of
from cardfx.entities.components.turn import edge_crossings
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import rel, shortest
from cardfx.motion.timing_curves import curve_in, curve_or_name
from cardfx.table.moves.request import CardMove, Style
from cardfx.table.moves.routes.route_schedule import CARRIED, Phase, Rise, ToSlot, Turn, Via
from cardfx.table.moves.slot_tween import SlotTween

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl


class RouteRun:
    """Turns a route's phases into tweens as they fall due, which spreads a big move over frames."""

    def __init__(self, move: MoveImpl, parts: list[CardMove]) -> None:
        self._move, self._world = move, move.scheduler.world
        self._presenter = move.scheduler.presenter
        self.parts = parts
        """Those whose cards are alive."""
        self.rows: Ints = np.array([row_of(part.card) for part in parts], np.int64)
        self.schedule, self.style, self._wait = parts[0].schedule, parts[0].style, parts[0].wait
        self.end = self._wait + self.schedule.end
        """When its cards land, in the move's time."""
        self.slot_tweens: list[SlotTween] = []
        self._count = len(move.parts)
        self._turned: set[CardMove] = set()

    def start(self) -> None:
        """Do what is due as the move starts, which runs none of the game's code."""
        if self._wait + self.schedule.start:
            self._at(self._wait + self.schedule.start, self._depart)
        else:
            self._depart()

    def _at(self, time: float, action: Callable[..., None], *arguments: Any) -> None:
        self._move.actions.add(time, functools.partial(self._act, action, arguments))

    def _act(self, action: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        move = self._move
        self._presenter.flush_for(move)
        if self._count != len(move.parts):
            self._count = len(move.parts)
            self.parts = [part for part in self.parts if part.card in move.parts]
            self.rows = np.array([row_of(part.card) for part in self.parts], np.int64)
        if self.parts:
            action(*arguments)

    def _depart(self) -> None:
        """Choose between the route and a fade only now, as `reduced_motion` may have changed."""
        schedule, style, timing, wait = self.schedule, self.style, self._world.timing, self._wait
        if self._world.clock.reduced_motion and (schedule.moves or any(self._turning())):
            phases = schedule.calm_phases(vanishes=style is Style.INTO_SHOE)
        else:
            phases = schedule.phases
        if schedule.moves:
            self._presenter.enter_layers(self.parts)
        for at, phase in phases:
            if at == schedule.start:
                self._perform(wait + at, phase)
            else:
                self._at(wait + at, self._perform, wait + at, phase)
        if schedule.moves and style is not Style.RIFFLE:
            self._at(wait + (schedule.airborne or schedule.start), self._emit, "launch", self.parts)
        if schedule.airborne is not None:
            under_glass = timing.deal.launch if style is Style.FROM_SHOE else 0.0
            self._at(min(wait + schedule.airborne + under_glass, self.end), self._take_off)
        elif schedule.moves:
            self._at((wait + schedule.start + self.end) / 2, self._restack)
        if style is Style.RIFFLE:
            # Each packet lies flat by then, so its cards can change order unseen.
            self._at(min(wait + timing.shuffle.split, self.end), self._restack)
        if style is Style.INTO_SHOE:
            self._at(max(self.end - timing.deal.launch, wait), self._slip_under)
        self._at(self.end, self._land)

    # Phases.

    def _perform(self, at: float, phase: Phase) -> None:
        play, rows = self._move.play, self.rows
        if isinstance(phase, ToSlot):
            self._go_to_slots(at, phase)
        elif isinstance(phase, Turn):
            self._turn(at, phase)
        elif isinstance(phase, Via):
            play(Tween(duration=phase.duration, ease=phase.ease, **phase.pose), at, rows)
        elif isinstance(phase, Rise):
            y, scale = rel(phase.height), rel(self._read("scale_x") * (phase.grow - 1.0))
            play(
                Tween(y=y, scale=scale, lift=CARRIED, duration=phase.duration, ease="lift"),
                at,
                rows,
            )
        else:
            play(phase, at, rows)

    def _go_to_slots(self, at: float, phase: ToSlot) -> None:
        slots, offset = self._presenter.slots.goals[self.rows], (*phase.offset, 0.0)
        ends = slots + offset
        x, y, angle, scale = ends[0].tolist() if len(ends) == 1 else ends.T
        shape: dict[str, Any] = {"angle": shortest(angle), **phase.also}
        if phase.arc:
            shape["arc"] = phase.arc
        if phase.turns:
            # Whole turns come off the start, unseen, so that the end is exactly the slot's angle.
            now = self._read("angle")
            now += 360.0 * ((angle - now + 180.0) // 360.0 - phase.turns)
            self._world.store.assign("angle", self.rows, now)
            shape["angle"] = angle
        tween = Tween(x=x, y=y, scale=scale, duration=phase.duration, ease=phase.ease, **shape)
        parts = self._move.play(tween, at, self.rows)
        self.slot_tweens.append(SlotTween(self.rows, slots, offset, parts))

    def _turn(self, at: float, phase: Turn) -> None:
        if not any(turning := self._turning()):
            return
        rows, sides = self.rows[turning], self._sides()[turning]
        if self._world.events.wants("flip"):
            self._note_edges(at, phase)
        flip = sides.item() if len(rows) == 1 else sides
        self._move.play(Tween(flip=flip, duration=phase.duration, ease=phase.ease), at, rows)
        if phase.hop:
            self._move.play(phase.hop, at, rows)

    def _note_edges(self, at: float, phase: Turn) -> None:
        """Have "flip" raised as each card is edge on."""
        curve = curve_in(self._world.timing, curve_or_name(phase.ease))
        crossing, progress = edge_crossings(curve, self._read("flip"), self._sides())
        for index, share in zip(crossing.tolist(), progress.tolist(), strict=True):
            if (part := self.parts[index]) not in self._turned:
                self._turned.add(part)
                self._at(at + phase.duration * share, self._emit, "flip", [part])

    def _read(self, name: str) -> Floats:
        store = self._world.store
        if len(self.rows) == 1:
            return np.array([store.tracks.read_one(store.columns[name], self.rows.item())])
        return store.tracks.read(store.columns[name], self.rows)

    def _sides(self) -> Floats:
        return np.array([part.side for part in self.parts], float)

    def _turning(self) -> list[bool]:
        """Whether each card has yet to show its side, or has just begun to turn away from it."""
        self._move.adopt_assignments(self.parts)
        flips, column = self._read("flip").tolist(), self._world.store.columns["flip"]
        cards = zip(flips, column.are_owned(self.rows).tolist(), self.parts, strict=True)
        return [flip != part.side or owned for flip, owned, part in cards]

    # The picture, and the game's code.

    def _take_off(self) -> None:
        self._presenter.take_off(self)
        if self.style is not Style.RIFFLE:
            self._restack()

    def _restack(self) -> None:
        self._presenter.slots.restack(self.rows)

    def _slip_under(self) -> None:
        self._presenter.slip_under(self.rows)

    def _land(self) -> None:
        # A phase that takes no time may have left something to do at this instant, such as a flip.
        self._at(self.end, self._set_down)

    def _set_down(self) -> None:
        move = self._move
        move.adopt_assignments(self.parts)
        self._presenter.land(self)
        if not move.finishing:
            for effect in dict.fromkeys(part.then for part in self.parts if part.then):
                rows = self.rows[[part.then is effect for part in self.parts]]
                move.add_companion(self._world.group(rows).attach(effect))
        if self.schedule.travels:
            move.report_landings(self.parts, event=self.style is not Style.RIFFLE)

    def _emit(self, kind: str, parts: list[CardMove]) -> None:
        if self._world.events.wants(kind):
            for part in parts:
                self._move.emit(kind, part.card, part.source if kind == "launch" else part.zone)
