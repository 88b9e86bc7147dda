"""What can no longer do anything is let go."""

import asyncio
import gc

import pytest

from cardfx import FOREVER, Timeline, Tween, rel

BOB = Tween(y=rel(12), repeat=FOREVER, yoyo=True)


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("loop", [BOB, Timeline(Tween(y=5), Tween(y=0), repeat=FOREVER)])
@pytest.mark.parametrize("taken_by", ["tween", "assignment", "each card"])
def test_an_endless_step_with_no_property_left_ends(world, count, loop, taken_by):
    cards = world.spawn_many([None] * count)
    playback = cards.attach(loop)
    world.update(1)
    if taken_by == "tween":
        cards.attach(Tween(y=3))
    elif taken_by == "assignment":
        cards.y = 3
    else:
        for card in cards:
            world.update(0.1)
            assert not playback.done
            card.attach(Tween(y=3))
    world.update(1)
    assert (playback.cancelled, world.playing, cards.y.tolist()) == (True, [], [3] * count)


def test_an_endless_step_plays_on_for_a_property_a_callback_or_a_waiter(world):
    cards = world.spawn_many([None] * 3)
    playbacks = [
        cards[0].attach(Tween(x=9, y=9, repeat=FOREVER)),
        cards[1].attach(Timeline(Tween(y=9), repeat=FOREVER).call(lambda: None)),
        cards[2].attach(BOB),
    ]
    waiting = world.gather(playbacks[2])
    cards.y = 0
    world.update(1)
    assert (world.playing, waiting.done) == (playbacks, False)


def test_sleeps_that_lost_a_race_are_freed(world):
    async def play():
        for _ in range(500):
            await world.race(world.sleep(600), world.sleep(0.01))

    world.start(play())
    for _ in range(6):
        world.update(1)
        gc.collect()
    world.update(0)
    assert [entry for entry in world._impl.clock.events.heap if entry[2]] == []


def test_a_sleep_that_lost_a_race_still_ends_on_time_for_whoever_holds_it(world):
    timer = world.sleep(5)
    world.race(timer, world.sleep(1))
    world.update(2)
    assert not world.busy
    again = world.gather(timer)
    assert world.playing == [timer]
    world.update(3)
    assert (again.done, timer.cancelled) == (True, False)


@pytest.mark.parametrize("joined", [False, True])
def test_a_wait_that_asyncio_gave_up_is_not_busy(world, joined):
    async def main():
        sleep = world.sleep(600)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(world.gather(sleep) if joined else sleep, 0.001)

    asyncio.run(main())
    world.update(1)
    assert (world.busy, world.playing) == (False, [])
