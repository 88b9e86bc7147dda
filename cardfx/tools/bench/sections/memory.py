"""The sections that measure memory: for each card, over an hour, and with a million cards."""

from __future__ import annotations

import contextlib
import gc
import tracemalloc
from collections.abc import Callable, Iterator

from cardfx.entities.face import standard_deck
from cardfx.feel import effects
from cardfx.table.table import Table
from cardfx.tools.bench.harness import ContenderFactory, Workload, started, take_turns
from cardfx.tools.bench.peers import GROUP, GSAP, SEPARATE, Group, contenders
from cardfx.tools.bench.results import ABOUT, Results, section
from cardfx.world import World

_FLAT = 1.05


@contextlib.contextmanager
def _memory_meter() -> Iterator[Callable[[], int]]:
    """Gives the bytes that Python and NumPy have taken since, and still hold."""

    def held() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    ours = not tracemalloc.is_tracing()
    if ours:
        tracemalloc.start()
    try:
        baseline = held()
        yield lambda: held() - baseline
    finally:
        if ours:
            tracemalloc.stop()


def _bytes_held(work: Workload, name: str, make: ContenderFactory) -> int:
    """The bytes held by a contender's cards and whatever moves them."""
    with started(Workload(min(work.count, 52)), {name: make}):
        pass  # imports and pictures are not the cards' doing
    with _memory_meter() as held, started(work, {name: make}) as field:
        field[name].timed_update()
        return held()


@section("what Python and NumPy hold for a moving card")
def memory(results: Results) -> None:
    work = Workload(results.cap(10_000))
    factories = contenders(results, work.count)
    factories.pop(GSAP, None)
    each = {name: _bytes_held(work, name, make) / work.count for name, make in factories.items()}
    results.record("Memory a card", each, "B", work.count)
    for who, how, most in ((GROUP, "in a group", 1000), (SEPARATE, "with its own tween", 2500)):
        name = f"Memory for a moving card {how}"
        results.add_target(name, each[who], unit="B", at_most=most, when=work.count == 10_000)


async def _play_round(world: World, table: Table) -> None:
    table.clear()
    table.deck.fill(standard_deck())
    await table.shuffle(table.deck)
    await table.deal(6, source=table.deck, face_up=False)
    await table.deck_to_discard()
    for turn in range(12):
        hand = table.hands[turn % len(table.hands)]
        glow = hand[0].attach(effects.thinking())
        await world.sleep(4)
        glow.cancel()
        await table.draw_from_deck()
        await (table.swap(hand[turn % 6]) if turn % 3 else table.discard_held())
        hand[1].attach(effects.juice())
    await table.collect()
    await world.sleep(1)


@section("rounds at a table of four, on a simulated clock")
def hour(results: Results) -> None:
    seconds = results.cap(3600)

    def play(until: float) -> None:
        while True:
            script = world.start(_play_round(world, table))
            while not script.done:
                world.update(0.5)  # the frame rate changes nothing, so a low one saves time
            if world.time >= until:
                return

    World().spawn("As").attach(effects.juice())  # imports, and curves that are worked out once
    with _memory_meter() as held:
        world = World()
        table = Table(world, hands=4, seed=7)
        play(seconds / 6)
        early, early_time = held(), world.time
        play(seconds)
        late = held()
    for time, size in ((early_time, early), (world.time, late)):
        results.record(f"Memory after {time / 60:.0f} min of play", {GROUP: size}, "B")
    name = f"Memory after {world.time / 60:.0f} min of play, against after {early_time / 60:.0f}"
    results.add_target(name, late / early, at_most=_FLAT, when=seconds == 3600)


@section("ten times the cards, in one group")
def million(results: Results) -> None:
    few, many = Workload(results.cap(100_000)), Workload(10 * results.cap(100_000))
    sizes = [_bytes_held(work, GROUP, Group) for work in (few, many)]
    with started(few, {GROUP: Group}) as small, started(many, {GROUP: Group}) as large:
        frames = {"few": small[GROUP].timed_update, "many": large[GROUP].timed_update}
        times = list(take_turns(frames).values())
    for work, time, size in zip((few, many), times, sizes, strict=True):
        results.record("Update", {GROUP: time}, "ms", work.count)
        results.record("Memory", {GROUP: size}, "B", work.count)
    for what, ratio in (("Update", times[1] / times[0]), ("Memory", sizes[1] / sizes[0])):
        name = f"{what}, {many.count:,} cards, against {few.count:,}"
        results.add_target(name, ratio, at_most=10 * ABOUT, when=few.count == 100_000)
