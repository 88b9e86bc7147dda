import asyncio
import gc
import threading

import pytest

from cardfx import Tween, World


def test_a_script_runs_at_once_and_resumes_on_the_exact_instant(world):
    card, log = world.spawn(), []

    async def script():
        log.append(world.time)
        log.append(await card.attach(Tween(x=10, duration=0.3)))
        await world.sleep(0.2)
        log.append(world.time)
        card.attach(Tween(x=20, duration=1, ease="linear"))
        return "result"

    async def parent():
        log.append(await world.start(script()))

    handle = world.start(parent())
    assert log == [0]
    world.update(1)
    assert log == [0, True, 0.5, "result"]
    assert card.x == pytest.approx(15)
    assert handle.done


def test_awaiting_an_ended_playback_returns_at_once_with_how_it_ended(world):
    ended = [world.sleep(1) for _ in range(3000)]
    ended[0].cancel()
    world.update(1)
    results = []

    async def script():
        results.extend([await playback for playback in ended])

    world.start(script())
    assert results == [False] + [True] * 2999


def test_gather_waits_for_all_and_race_for_the_first(world):
    log = []

    async def after(seconds):
        await world.sleep(seconds)
        return seconds

    async def script():
        log.append((await world.gather(after(2), world.sleep(1), after(0.5)), world.time))
        quick, slow = world.play(Tween(duration=1)), world.play(Tween(duration=5))
        log.append((await world.race(slow, quick, world.sleep(99)) is quick, world.time))
        log.append((await world.gather(), await slow, world.time))

    world.start(script())
    world.update(10)
    assert log == [([2, True, 0.5], 2), (True, 3), ([], True, 7)]
    assert not world.busy


def test_cancelling_a_script_runs_its_cleanup_and_calls_off_its_sleep(world):
    log = []

    async def script():
        try:
            await world.sleep(5)
            log.append("woke")
        finally:
            log.append("cleaned")

    handle = world.start(script())
    handle.cancel()
    assert (log, handle.cancelled, world.busy) == (["cleaned"], True, False)


def test_cancel_all_closes_scripts_rather_than_resuming_them_even_from_within_one(world):
    log = []

    async def looping():
        while True:
            log.append(await world.play(Tween(duration=1)))

    async def canceller():
        await world.sleep(1.5)
        world.cancel_all()
        await world.play(Tween(duration=0.1))
        log.append("went on")

    world.start(looping())
    world.start(canceller())
    world.update(5)
    assert (log, world.playing, world._clock.scripts) == ([True], [], {})


def test_a_script_s_exception_comes_out_of_the_call_that_ran_it(world):
    async def script(seconds):
        if seconds:
            await world.sleep(seconds)
        raise KeyError("mine")

    with pytest.raises(KeyError):
        world.start(script(0))
    handle = world.start(script(1))
    with pytest.raises(KeyError):
        world.update(2)
    assert handle.done


@pytest.mark.parametrize("how", ["sleep", "ended", "finished", "restart"])
def test_a_script_that_spins_without_time_passing_is_cancelled(world, how):
    ended = world.sleep(0)

    async def spin():
        await world.sleep(0.5)
        while True:
            if how == "restart":
                return await world.start(restart())
            playback = ended if how == "ended" else world.sleep(0)
            if how == "finished":
                playback.finish()
            await playback

    async def restart():
        world.start(restart())

    handle = world.start(spin())
    with pytest.raises(RuntimeError, match="without time passing"):
        world.update(1)
    assert handle.done
    assert not world.busy


def test_awaiting_asyncio_in_a_script_says_what_to_do(world):
    async def script():
        await asyncio.sleep(0)

    with pytest.raises(RuntimeError, match="a script has no event loop"):
        world.start(script())


def test_an_asyncio_task_can_await_playbacks(world):
    async def game():
        kept, dropped = world.sleep(0.1), world.play(Tween(duration=9))
        waiting = asyncio.gather(kept, dropped, world.gather(kept))
        for _ in range(3):
            await asyncio.sleep(0)
        world.update(0.2)
        dropped.cancel()
        return await asyncio.wait_for(waiting, 10), await kept

    assert asyncio.run(game()) == ([True, False, [True]], True)


def test_an_event_loop_on_another_thread_can_await_a_playback(world):
    playback, results = world.sleep(1), []

    async def wait():
        results.append(await playback)

    thread = threading.Thread(target=lambda: asyncio.run(wait()), daemon=True)
    thread.start()
    for _ in range(3000):
        world.update(0.05)
        thread.join(0.01)
        if results:
            break
    assert results == [True]


def test_posts_from_threads_run_in_order_on_the_updating_thread_even_at_speed_0(world):
    world.speed, log = 0, []

    def network(name):
        for i in range(200):
            world.post(lambda i=i: log.append((name, i, threading.get_ident())))

    threads = [threading.Thread(target=network, args=(name,)) for name in "ab"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not log
    world.update(1)
    assert [i for name, i, _ in log if name == "a"] == list(range(200))
    assert {ident for *_, ident in log} == {threading.get_ident()}
    assert (len(log), world.time) == (400, 0)


def test_a_post_that_posts_itself_runs_once_an_update(world):
    runs = []

    def again():
        runs.append(world.time)
        world.post(again)

    world.post(again)
    world.update(1)
    world.update(1)
    assert runs == [0, 1]


def test_one_timer_can_run_through_several_races(world):
    async def turn():
        timer, taps = world.sleep(1), 0
        while await world.race(timer, world.sleep(0.3)) is not timer:
            taps += 1
        seen.append((taps, await timer, world.time))

    seen = []
    world.start(turn())
    world.update(0.95)
    assert world.busy
    world.update(0.05)
    assert seen == [(3, True, 1)]
    assert not world.busy


def test_a_script_that_cancels_itself_leaves_no_sleep_behind(world):
    async def script():
        world.cancel_all()
        await world.sleep(1)

    assert world.start(script()).cancelled
    assert not world.busy


def test_a_game_may_skip_through_a_long_script_without_time_passing(world):
    async def script():
        for _ in range(1200):
            await world.sleep(1)

    running = world.start(script())
    while world.busy:
        world.finish_all()
    assert (running.done, running.cancelled, world.time) == (True, False, 0)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_dropped_worlds_script_may_cancel_what_it_awaits():
    ended = []

    async def wait(playback):
        try:
            await playback
        finally:
            playback.cancel()
            ended.append(True)

    world = World()
    world.start(wait(world.sleep(1)))
    del world
    gc.collect()
    assert ended == [True]
