"""The section on what a table's move costs over the tweens that it comes to."""

from __future__ import annotations

from collections.abc import Callable

from cardfx.motion.steps.tween import Tween
from cardfx.table.table import Table
from cardfx.tools.bench.harness import FRAME, Workload, take_turns, timed
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.world import World

_PLAIN = "a plain tween on each"


def _until_rest(world: World, start: Callable[[], object]) -> float:
    def play() -> None:
        start()
        while world.busy:
            world.update(FRAME)

    return timed(play)


def _table_move(count: int) -> float:
    world = World()
    table = Table(world)
    hand, cards = table.hands[0], table.deck.fill(Workload(count).faces)
    world.update(1)
    seconds = _until_rest(world, lambda: table.move(cards, hand))
    if len(hand) != count or abs(cards.y - hand.y).max() > 100:
        raise WrongResultError("the table's move left cards behind")
    return seconds


def _plain_tweens(count: int) -> float:
    world = World()
    cards, duration = list(world.spawn_many(Workload(count).faces)), world.timing.card.move
    return _until_rest(
        world, lambda: [card.attach(Tween(x=500.0, y=300.0, duration=duration)) for card in cards]
    )


@section("a pile moves to a hand, from the call until all is at rest")
def moves(results: Results) -> None:
    count = results.cap(104)
    times = take_turns({GROUP: lambda: _table_move(count), _PLAIN: lambda: _plain_tweens(count)})
    results.record("Move", times, "ms", count)
    name = f"A table move of {count} cards, against {_PLAIN}"
    results.add_target(name, times[GROUP] / times[_PLAIN], at_most=3, when=count == 104)
