"""The sections that time the engine alone, with nothing drawn."""

from __future__ import annotations

import functools
import math

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.entities.card import Card
from cardfx.feel.behaviors.tilt import TiltBehavior
from cardfx.motion.steps.tween import Spring, Tween
from cardfx.motion.steps.values import rel
from cardfx.tools.bench.harness import FRAME, Work, lined_up, race, start_costs, take_turns
from cardfx.tools.bench.peers import EASING, GROUP, GSAP, LOOP, SEPARATE, Group, Loop, contenders
from cardfx.tools.bench.results import ABOUT, Disagreement, Sheet

_AGAINST_LOOP = {1000: 25, 10_000: 50, 100_000: 100}
_CALLBACKS = 50


def update(sheet: Sheet) -> None:
    for count in sheet.sizes:
        times = race(Work(count), contenders(sheet, count))
        sheet.read("Update", times, "ms", count)
        lead = {who: time / times[GROUP] for who, time in times.items()}
        name = f"Update, {count:,} cards: faster than"
        if count == 52 and EASING in lead:
            sheet.judge(f"{name} {EASING}", lead[EASING], at_least=1)
        else:
            sheet.judge(f"{name} the {LOOP}", lead[LOOP], at_least=_AGAINST_LOOP.get(count))
        if count == 10_000 and GSAP in lead:
            sheet.judge(f"{name} {GSAP}", lead[GSAP], at_least=4)


class _Staggered(Group):
    """One tween whose starts are spread over two seconds."""

    def start(self) -> None:
        x, y, angle = self.work.ends.T
        each = 2 / self.work.count
        self.cards.attach(Tween(x=x, y=y, angle=angle, duration=self.work.durations, stagger=each))

    def expected(self) -> Floats:
        return self.work.poses(self.time - np.arange(self.work.count) * (2 / self.work.count))


def start(sheet: Sheet) -> None:
    few, many = sheet.cap(10_000), sheet.cap(100_000)
    for count in sorted({few, *(size for size in sheet.sizes if size < few)}):
        costs = start_costs(Work(count), contenders(sheet, count))
        sheet.read("Start", costs, "ms", count)
    if EASING in costs:
        name = f"Starting {few:,} separate tweens, against {EASING}"
        sheet.judge(name, costs[SEPARATE] / costs[EASING], at_most=3, when=few == 10_000)
    with lined_up(Work(few), {LOOP: Loop}) as loop:
        work = Work(many)
        times = take_turns(
            {
                GROUP: lambda: start_costs(work, {GROUP: _Staggered}, laps=1)[GROUP] / 1000,
                LOOP: loop[LOOP].timed_update,
            }
        )
    sheet.read("Start of one stagger", {GROUP: times[GROUP]}, "ms", many)
    sheet.read("One update, for scale", {LOOP: times[LOOP]}, "ms", few)
    name = f"Starting a stagger on {many:,} cards, against a frame of the loop over {few:,}"
    sheet.judge(name, times[GROUP] / times[LOOP], at_most=1, when=many == 100_000)


class _TwoStaggers(Group):
    """Odd and even cards start in turn, and are still starting in every frame that is timed."""

    _SPREAD, _HEAD_START = 20.0, 14.0

    def start(self) -> None:
        each = self._SPREAD / self.work.count
        for first in range(min(2, self.work.count)):
            x, y, angle = self.work.ends[first::2].T
            slow = self.work.durations[first::2] * 4
            self.cards[first::2].attach(
                Tween(x=x, y=y, angle=angle, duration=slow, delay=first * each, stagger=2 * each)
            )
        self.world.update(self._HEAD_START)

    def expected(self) -> Floats:
        delays = np.arange(self.work.count) * (self._SPREAD / self.work.count)
        return self.work.poses((self._HEAD_START + self.time - delays) / 4)


class _Springs(Group):
    def start(self) -> None:
        x, y, angle = self.work.ends.T
        self.cards.attach(Spring(x=x, y=y, angle=angle, duration=self.work.durations, bounce=0.2))

    def expected(self) -> Floats:
        phase = math.tau * self.time / self.work.durations
        swing = np.cos(0.6 * phase) + 0.8 / 0.6 * np.sin(0.6 * phase)
        return self.work.between(1 - np.exp(-0.8 * phase) * swing)


def crowds(sheet: Sheet) -> None:
    count = sheet.cap(10_000)
    times = race(Work(count), {"plain": Group, "two staggers": _TwoStaggers, "springs": _Springs})
    sheet.read("Update", times, "ms", count)
    for who, name in (("two staggers", "Two long staggers"), ("springs", "Springs")):
        name = f"{name} on {count:,} cards, against the plain update"
        sheet.judge(name, times[who] / times["plain"], at_most=3, when=count == 10_000)


class _Calling(Group):
    """Fifty more cards each end a tween in every frame, read a card of the crowd, and go again."""

    def start(self) -> None:
        super().start()
        self.fired = 0
        for index, card in enumerate(self.world.spawn_many([None] * _CALLBACKS)):
            again = functools.partial(self._again, card, self.cards[index % self.work.count])
            first = FRAME * (index + 0.5) / _CALLBACKS
            card.attach(Tween(x=rel(1), duration=first, on_complete=again))

    def _again(self, card: Card, leader: Card) -> None:
        self.fired += 1
        again = functools.partial(self._again, card, leader)
        card.attach(Tween(x=leader.x, duration=FRAME, on_complete=again))

    def check(self, name: str) -> None:
        super().check(name)
        if self.fired != (due := _CALLBACKS * round(self.time / FRAME)):
            raise Disagreement(f"{self.fired:,} callbacks fired, where {due:,} were due")


def callbacks(sheet: Sheet) -> None:
    few, many = sheet.cap(100), sheet.cap(40_000)
    makers = {"without": Group, "with fifty callbacks": _Calling}
    with lined_up(Work(few), makers) as small, lined_up(Work(many), makers) as large:
        fields = {"few": small, "many": large}
        times = take_turns(
            {size + who: field[who].timed_update for size, field in fields.items() for who in field}
        )
    costs = []
    for size, count in (("few", few), ("many", many)):
        sheet.read("Update", {who: times[size + who] for who in makers}, "ms", count)
        costs.append(times[size + "with fifty callbacks"] - times[size + "without"])
    name = f"Fifty callbacks a frame among {many:,} moving cards, against among {few:,}"
    sheet.judge(name, costs[1] / costs[0], at_most=ABOUT, when=many == 40_000)


class _Swaying(Group):
    def start(self) -> None:
        self.cards.attach(TiltBehavior())

    def expected(self) -> Floats:
        return self.work.poses(0.0)

    def check(self, name: str) -> None:
        super().check(name)
        if not (pose := self.cards[-1].pose).lean_x and not pose.lean_y:
            raise Disagreement("cards with a TiltBehavior do not sway")


def sway(sheet: Sheet) -> None:
    few, many = sheet.cap(100), sheet.cap(10_000)
    makers = {GROUP: _Swaying}
    with lined_up(Work(few), makers) as small, lined_up(Work(many), makers) as large:
        times = take_turns({"few": small[GROUP].timed_update, "many": large[GROUP].timed_update})
    sheet.read("Update", {GROUP: times["few"]}, "ms", few)
    sheet.read("Update", {GROUP: times["many"]}, "ms", many)
    name = f"Update with {many:,} swaying cards, against {few:,}"
    sheet.judge(name, times["many"] / times["few"], at_most=2, when=many == 10_000)
