"""The section on what a table's moves cost over the tweens that they come to."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import NamedTuple

from cardfx.motion.steps.tween import Tween
from cardfx.table.layouts import Fan
from cardfx.table.table import Table
from cardfx.tools.bench.harness import FRAME, Workload, take_turns, timed
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.world import World

_PLAIN = "a delayed tween on each card"
_SIZES = (52, 520)
_STEP = 0.01  # seconds between cards

_Call = Callable[[], object]


def _staggered(table: Table) -> _Call:
    return lambda: table.move(table.deck, table.discard, stagger=_STEP)


def _deal(table: Table) -> _Call:
    return lambda: table.deal(len(table.deck) // 4, face_up=True, step=_STEP)


def _shuffle(table: Table) -> _Call:
    return table.shuffle


def _collect(table: Table) -> _Call:
    _deal(table)()
    return table.collect


def _restore(table: Table) -> _Call:
    state = table.snapshot()
    _deal(table)()
    return lambda: table.restore(state)


def _one_call_each(table: Table) -> _Call:
    return lambda: [table.move(card, table.hands[0]) for card in reversed(table.deck)]


def _one_call_a_frame(table: Table) -> _Call:
    def play() -> None:
        for card in reversed(table.deck):
            table.move(card, table.hands[0])
            table.world.update(FRAME)

    return play


class _Work(NamedTuple):
    name: str
    prepare: Callable[[Table], _Call]
    """Given a table with a full deck, gives the call to time."""
    at_most: tuple[float, float]
    """Its target at each of `_SIZES`."""


_WORKS = (
    _Work("A staggered move", _staggered, (2.5, 1)),
    _Work("A deal into fans", _deal, (2.5, 1)),
    _Work("A shuffle", _shuffle, (2.5, 1)),
    _Work("A collect", _collect, (2.5, 1)),
    _Work("A restore", _restore, (3.5, 1.5)),
    _Work("A call for each card", _one_call_each, (8, 8)),
    _Work("A call for each card, a frame apart", _one_call_a_frame, (8, 8)),
)


def _until_rest(world: World, start: _Call) -> float:
    def play() -> None:
        start()
        while world.busy:
            world.update(FRAME)

    return timed(play)


def _prepared(work: _Work, count: int) -> tuple[Table, _Call]:
    table = Table(World(), hands=4, layout=Fan(), seed=1, piles=True)
    table.deck.fill(Workload(count).faces)
    call = work.prepare(table)
    table.world.update(1000)
    return table, call


def _on_a_table(work: _Work, count: int) -> float:
    table, call = _prepared(work, count)
    before = [list(zone) for zone in table.zones]
    seconds = _until_rest(table.world, call)
    tops = [((zone[-1].x, zone[-1].y), zone.slot(-1)[:2]) for zone in table.zones if len(zone)]
    if before == [list(zone) for zone in table.zones] or any(at != slot for at, slot in tops):
        raise WrongResultError(f"{work.name} left cards behind")
    return seconds


def _span(work: _Work, count: int) -> float:
    """Seconds from the first call until the last card has landed."""
    table, call = _prepared(work, count)
    began = table.world.time
    call()
    return table.world.time - began + table.backlog


def _with_tweens(count: int, span: float) -> float:
    """Cards that set off in turn, so that the last comes to rest after `span` seconds."""
    world = World()
    cards, duration = list(world.spawn_many(Workload(count).faces)), world.timing.card.move
    step = max(span - duration, 0.0) / (count - 1)

    def start() -> None:
        for k, card in enumerate(cards):
            card.attach(Tween(x=500.0, y=300.0, duration=duration, delay=k * step))

    return _until_rest(world, start)


@section("a table's moves, from the call until all is at rest")
def moves(results: Results) -> None:
    for count in dict.fromkeys(max(results.cap(size), 8) for size in _SIZES):
        for work in _WORKS:
            jobs = {
                GROUP: functools.partial(_on_a_table, work, count),
                _PLAIN: functools.partial(_with_tweens, count, _span(work, count)),
            }
            times = take_turns(jobs)
            results.record(work.name, times, "ms", count)
            bound = dict(zip(_SIZES, work.at_most, strict=True)).get(count)
            name = f"{work.name}, of {count} cards, against {_PLAIN}"
            results.add_target(name, times[GROUP] / times[_PLAIN], at_most=bound)
