"""What snapshots, restores and a long history cost."""

from __future__ import annotations

import itertools
import random
import tracemalloc

from cardfx.entities.face import standard_deck
from cardfx.table.state.history import History
from cardfx.table.table import Table
from cardfx.tools.bench.harness import take_turns, timed
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.world import World


def _table(count: int) -> Table:
    """A table of `count` cards, at rest, with an eighth of them dealt."""
    table = Table(World(), hands=4, seed=count)
    table.deck.fill((standard_deck() * (count // 52 + 1))[:count])
    table.deal(count // 32).finish()
    return table


@section("snapshots, restores and history")
def states(results: Results) -> None:
    _one_card(results, results.cap(416))
    _growth(results, results.cap(1000))
    _marks(results, results.cap(1000))


def _one_card(results: Results, count: int) -> None:
    moved, restored = _table(count), _table(count)
    card = moved.deck[-1]
    targets = itertools.cycle([moved.hands[0], moved.deck])
    before = restored.snapshot()
    restored.move(restored.deck[-1], restored.hands[0]).finish()
    turns = itertools.cycle([before, restored.snapshot()])

    def move() -> float:
        seconds = timed(lambda: moved.move(card, next(targets)))
        moved.world.update(1.0)
        return seconds

    def restore() -> float:
        state = next(turns)
        seconds = timed(lambda: restored.restore(state))
        restored.world.update(1.0)
        if restored.snapshot() != state:
            raise WrongResultError("the table is not in the state that it was given")
        return seconds

    jobs = {"restore": restore, "move": move, "snapshot": lambda: timed(restored.snapshot)}
    jobs["a seat's state"] = lambda: timed(lambda: restored.snapshot(seen_by=restored.hands[0]))
    times = take_turns(jobs)
    results.record(f"One card of {count:,} changes zones", times, "ms")
    results.add_target(
        "A restore, less one snapshot, against that card's move",
        (times["restore"] - times["snapshot"]) / times["move"],
        at_most=10,
        when=count == 416,
    )


def _growth(results: Results, count: int) -> None:
    small, large = _table(count), _table(10 * count)
    few, many = f"{count:,} cards", f"{10 * count:,} cards"
    times = take_turns({few: lambda: timed(small.snapshot), many: lambda: timed(large.snapshot)})
    results.record("A snapshot", times, "ms")
    ratio = times[many] / times[few]
    results.add_target("A snapshot of ten times the cards", ratio, at_most=15, when=count == 1000)


def _marks(results: Results, count: int) -> None:
    table, chance = _table(104), random.Random(1)
    history = History(table)
    for _ in range(count):
        table.move(chance.choice(list(table.world.cards)), chance.choice(table.hands)).finish()
        history.mark()
    saved = history.to_dict()
    # Loading makes the same marks again, and nothing else, so only that need be traced.
    tracemalloc.start()
    loaded = History.from_dict(table, saved)
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    if len(loaded) != count + 1:
        raise WrongResultError("the history has lost marks")
    name = f"{count:,} marks of a game of 104 cards"
    results.add_target(name, megabytes, unit="MB", at_most=20, when=count == 1000)
