"""The sections on what moving cards can be given: pinned children, and a game's own behaviour."""

from __future__ import annotations

import numpy as np

from cardfx.entities.components.behavior import Behavior, Offsets
from cardfx.entities.group import CardGroup
from cardfx.tools.bench.harness import Workload, update_times
from cardfx.tools.bench.peers import Group
from cardfx.tools.bench.results import Results, WrongResultError, section

_MOUSE = (640, 360)


class _Pinned(Group):
    """Each card carries three badges."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        for card in self.cards:
            for x in (-45, 0, 45):
                card.pin(self.world.spawn("As", size=(36, 36), shape="oval"), x, -80)


class _Hovered(Group):
    """The mouse lies among the cards, so each update must find the one under it."""

    def start(self) -> None:
        super().start()
        self.world.pointer.move(*_MOUSE)

    def check(self, name: str) -> None:
        super().check(name)
        if self.world.pointer.hovered is not self.world.card_at(*_MOUSE):
            raise WrongResultError(f"with {name}, the hover fell behind the cards")


class _PinnedAndHovered(_Pinned, _Hovered):
    """Both."""


@section("moving cards with three pinned children each")
def pins(results: Results) -> None:
    count = results.cap(1000)
    pairs = {"": (Group, _Pinned), " under the mouse": (_Hovered, _PinnedAndHovered)}
    for where, (alone, pinned) in pairs.items():
        times = update_times(Workload(count), {"with children": pinned, "alone": alone})
        results.record(f"Update{where}", times, "ms", count)
        name = f"Update of {count:,} cards with children{where}, against the cards alone"
        ratio = times["with children"] / times["alone"]
        results.add_target(name, ratio, at_most=1.5, when=count == 1000)


class _Bob(Behavior):
    """A wave that runs along the cards."""

    time = 0.0

    def update(self, cards: CardGroup, offsets: Offsets, dt: float) -> None:
        self.time += dt
        offsets.y = 6 * np.sin(3 * self.time + cards.x / 200)


class _Bobbing(Group):
    """The cards bob as they move."""

    def start(self) -> None:
        super().start()
        self.cards.attach(_Bob())

    def check(self, name: str) -> None:
        super().check(name)
        if self.cards[0].pose.y == self.cards[0].y:
            raise WrongResultError("the behaviour moved no card")


@section("moving cards that also have a game's own behaviour, a sine wave")
def behavior(results: Results) -> None:
    count = results.cap(10_000)
    times = update_times(Workload(count), {"with it": _Bobbing, "plain": Group})
    results.record("Update", times, "ms", count)
    name = f"A game's own behaviour on {count:,} cards, in plain updates"
    cost = (times["with it"] - times["plain"]) / times["plain"]
    results.add_target(name, cost, at_most=3, when=count == 10_000)
