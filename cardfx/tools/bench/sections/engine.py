"""The sections that time tweens alone, with nothing drawn."""

from __future__ import annotations

import functools
import math

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.entities.card import Card
from cardfx.feel.behaviors.tilt import TiltBehavior
from cardfx.motion.steps.tween import Spring, Tween
from cardfx.motion.steps.values import rel
from cardfx.tools.bench.harness import (
    FRAME,
    Workload,
    start_times,
    started,
    take_turns,
    update_times,
)
from cardfx.tools.bench.peers import EASING, GROUP, GSAP, LOOP, SEPARATE, Group, Loop, contenders
from cardfx.tools.bench.results import ABOUT, Results, WrongResultError, section

_AGAINST_LOOP = {1000: 25, 10_000: 150, 100_000: 100}
_CALLBACKS = 50
_GSAP_PROCESSES = 5


@section("every card tweens x, y and angle over its own duration")
def update(results: Results) -> None:
    for count in results.sizes:
        factories = contenders(results, count)
        # GSAP's speed goes with how its process's heap happened to be laid out, so the best counts.
        others = [f"{GSAP} {n}" for n in range(_GSAP_PROCESSES - 1)] if GSAP in factories else []
        for who in others:
            factories[who] = factories[GSAP]
        times = update_times(Workload(count), factories)
        for who in others:
            times[GSAP] = min(times[GSAP], times.pop(who), key=lambda figure: figure.value)
        results.record("Update", times, "ms", count)
        ratios = {who: time / times[GROUP] for who, time in times.items()}
        name = f"Update, {count:,} cards: faster than"
        if count == 52 and EASING in ratios:
            results.add_target(f"{name} {EASING}", ratios[EASING], at_least=1)
        else:
            results.add_target(
                f"{name} the {LOOP}", ratios[LOOP], at_least=_AGAINST_LOOP.get(count)
            )
        if count == 10_000 and GSAP in ratios:
            results.add_target(f"{name} {GSAP}", ratios[GSAP], at_least=20)


class _Staggered(Group):
    """One tween whose starts are spread over two seconds."""

    def start(self) -> None:
        x, y, angle = self.work.ends.T
        each = 2 / self.work.count
        self.cards.attach(Tween(x=x, y=y, angle=angle, duration=self.work.durations, stagger=each))

    def expected(self) -> Floats:
        return self.work.poses(self.time - np.arange(self.work.count) * (2 / self.work.count))


@section("starting those tweens, with any work put off to the first frame")
def start(results: Results) -> None:
    few, many = results.cap(10_000), results.cap(100_000)
    for count in sorted({few, *(size for size in results.sizes if size < few)}):
        costs = start_times(Workload(count), contenders(results, count))
        results.record("Start", costs, "ms", count)
    if GSAP in costs:
        name = f"Starting {few:,} separate tweens, against {GSAP}"
        results.add_target(name, costs[SEPARATE] / costs[GSAP], at_most=1, when=few == 10_000)
    with started(Workload(few), {LOOP: Loop}) as loop:
        work = Workload(many)
        times = take_turns(
            {
                GROUP: lambda: start_times(work, {GROUP: _Staggered}, rounds=1)[GROUP].value / 1000,
                LOOP: loop[LOOP].timed_update,
            }
        )
    results.record("Start of one stagger", {GROUP: times[GROUP]}, "ms", many)
    results.record("One update, for scale", {LOOP: times[LOOP]}, "ms", few)
    name = f"Starting a stagger on {many:,} cards, against a frame of the loop over {few:,}"
    results.add_target(name, times[GROUP] / times[LOOP], at_most=1, when=many == 100_000)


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
    """One spring on the group."""

    def start(self) -> None:
        x, y, angle = self.work.ends.T
        self.cards.attach(Spring(x=x, y=y, angle=angle, duration=self.work.durations, bounce=0.2))

    def expected(self) -> Floats:
        phase = math.tau * self.time / self.work.durations
        swing = np.cos(0.6 * phase) + 0.8 / 0.6 * np.sin(0.6 * phase)
        return self.work.between(1 - np.exp(-0.8 * phase) * swing)


@section("staggers and springs beside a plain tween")
def crowds(results: Results) -> None:
    count = results.cap(10_000)
    times = update_times(
        Workload(count), {"plain": Group, "two staggers": _TwoStaggers, "springs": _Springs}
    )
    results.record("Update", times, "ms", count)
    for who, name in (("two staggers", "Two long staggers"), ("springs", "Springs")):
        name = f"{name} on {count:,} cards, against the plain update"
        results.add_target(name, times[who] / times["plain"], at_most=3, when=count == 10_000)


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
            raise WrongResultError(f"{self.fired:,} callbacks fired, where {due:,} were due")


@section("each callback reads a moving card and starts a tween")
def callbacks(results: Results) -> None:
    few, many = results.cap(100), results.cap(40_000)
    factories = {"without": Group, "with fifty callbacks": _Calling}
    with started(Workload(few), factories) as small, started(Workload(many), factories) as large:
        fields = {"few": small, "many": large}
        times = take_turns(
            {size + who: field[who].timed_update for size, field in fields.items() for who in field}
        )
    costs = []
    for size, count in (("few", few), ("many", many)):
        results.record("Update", {who: times[size + who] for who in factories}, "ms", count)
        costs.append(times[size + "with fifty callbacks"] - times[size + "without"])
    name = f"Fifty callbacks a frame among {many:,} moving cards, against among {few:,}"
    results.add_target(name, costs[1] / costs[0], at_most=ABOUT, when=many == 40_000)


class _Swaying(Group):
    """Cards that stay where they are, and sway."""

    def start(self) -> None:
        self.cards.attach(TiltBehavior())

    def expected(self) -> Floats:
        return self.work.poses(0.0)

    def check(self, name: str) -> None:
        super().check(name)
        if not (pose := self.cards[-1].pose).lean_x and not pose.lean_y:
            raise WrongResultError("cards with a TiltBehavior do not sway")


@section("cards with a TiltBehavior, and no pointer")
def sway(results: Results) -> None:
    few, many = results.cap(100), results.cap(10_000)
    factories = {GROUP: _Swaying}
    with started(Workload(few), factories) as small, started(Workload(many), factories) as large:
        times = take_turns({"few": small[GROUP].timed_update, "many": large[GROUP].timed_update})
    results.record("Update", {GROUP: times["few"]}, "ms", few)
    results.record("Update", {GROUP: times["many"]}, "ms", many)
    name = f"Update with {many:,} swaying cards, against {few:,}"
    results.add_target(name, times["many"] / times["few"], at_most=2, when=many == 10_000)
