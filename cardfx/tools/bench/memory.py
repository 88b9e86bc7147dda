"""The sections that weigh memory: for each card, over an hour, and with a million cards."""

from __future__ import annotations

import contextlib
import gc
import tracemalloc
from collections.abc import Callable, Iterator

from cardfx.entities.face import standard_deck
from cardfx.feel import effects
from cardfx.table.table import Table
from cardfx.tools.bench.harness import Maker, Work, lined_up, take_turns
from cardfx.tools.bench.peers import GROUP, GSAP, SEPARATE, Group, contenders
from cardfx.tools.bench.results import ABOUT, Sheet
from cardfx.world import World

_FLAT = 1.05


@contextlib.contextmanager
def _scales() -> Iterator[Callable[[], int]]:
    """Gives the bytes that Python and NumPy have taken since, and still hold."""

    def held() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    ours = not tracemalloc.is_tracing()
    if ours:
        tracemalloc.start()
    try:
        tare = held()
        yield lambda: held() - tare
    finally:
        if ours:
            tracemalloc.stop()


def _weigh(work: Work, name: str, make: Maker) -> int:
    """The bytes held by a contender's cards and whatever moves them."""
    with lined_up(Work(min(work.count, 52)), {name: make}):
        pass  # imports and pictures are not the cards' doing
    with _scales() as held, lined_up(work, {name: make}) as runners:
        runners[name].timed_update()
        return held()


def memory(sheet: Sheet) -> None:
    work = Work(sheet.cap(10_000))
    makers = contenders(sheet, work.count)
    makers.pop(GSAP, None)
    each = {name: _weigh(work, name, make) / work.count for name, make in makers.items()}
    sheet.read("Memory a card", each, "B", work.count)
    for who, how, most in ((GROUP, "in a group", 1000), (SEPARATE, "with its own tween", 2500)):
        name = f"Memory for a moving card {how}"
        sheet.judge(name, each[who], unit="B", at_most=most, when=work.count == 10_000)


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


def hour(sheet: Sheet) -> None:
    seconds = sheet.cap(3600)

    def play(until: float) -> None:
        while True:
            script = world.start(_play_round(world, table))
            while not script.done:
                world.update(0.5)  # the frame rate changes nothing, so a low one saves time
            if world.time >= until:
                return

    World().spawn("As").attach(effects.juice())  # imports, and curves that are worked out once
    with _scales() as held:
        world = World()
        table = Table(world, hands=4, seed=7)
        play(seconds / 6)
        early, early_time = held(), world.time
        play(seconds)
        late = held()
    for time, size in ((early_time, early), (world.time, late)):
        sheet.read(f"Memory after {time / 60:.0f} min of play", {GROUP: size}, "B")
    name = f"Memory after {world.time / 60:.0f} min of play, against after {early_time / 60:.0f}"
    sheet.judge(name, late / early, at_most=_FLAT, when=seconds == 3600)


def million(sheet: Sheet) -> None:
    few, many = Work(sheet.cap(100_000)), Work(10 * sheet.cap(100_000))
    sizes = [_weigh(work, GROUP, Group) for work in (few, many)]
    with lined_up(few, {GROUP: Group}) as small, lined_up(many, {GROUP: Group}) as large:
        frames = {"few": small[GROUP].timed_update, "many": large[GROUP].timed_update}
        times = list(take_turns(frames).values())
    for what, unit, values in (("Update", "ms", times), ("Memory", "B", sizes)):
        sheet.read(what, {GROUP: values[0]}, unit, few.count)
        sheet.read(what, {GROUP: values[1]}, unit, many.count)
        name = f"{what}, {many.count:,} cards, against {few.count:,}"
        sheet.judge(name, values[1] / values[0], at_most=10 * ABOUT, when=few.count == 100_000)
