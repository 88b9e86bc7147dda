"""Playbacks that ignore the world's speed and pauses."""

import random
from types import SimpleNamespace

import pytest

from cardfx import FOREVER, Spring, Timeline, Tween, World, effects, rel
from cardfx.world import world_impl


def line(**options):
    return Tween(ease="linear", **options)


@pytest.mark.parametrize("speed", [0, 1e-9, 0.25, 1, 8])
@pytest.mark.parametrize("paused", [False, True])
def test_it_runs_in_real_seconds(speed, paused):
    world, thing = World(), SimpleNamespace(x=0.0)
    cards = world.spawn_many("As Ks Qs")
    world.speed, world_impl(world).clock.paused = speed, paused
    playback = world.play(line(x=100, duration=1, stagger=0.25).on(cards), unscaled=True)
    world.play(line(x=100, duration=1).on(thing), unscaled=True)
    cards.attach(line(y=100, duration=10))
    world.update(0.75)
    assert [*cards.x, thing.x] == pytest.approx([75, 50, 25, 75])
    assert cards.y == pytest.approx([0 if paused else 7.5 * speed] * 3)
    assert (world.speed, world.time) == (speed, 0 if paused else 0.75 * speed)
    world.update(0.75)
    assert playback.done
    assert cards.x.tolist() == [100] * 3


@pytest.mark.parametrize("frames", [1, 7, 120])
def test_callbacks_of_both_kinds_come_in_real_order_and_see_each_other(frames):
    world, seen = World(), []
    card = world.spawn("As")
    world.speed = 2

    def note(name, speed=None):
        def fire():
            seen.append((name, round(card.x, 6), round(card.y, 6), round(world.time, 6)))
            world.speed = world.speed if speed is None else speed

        return fire

    card.attach(Timeline(line(x=100, duration=10)).call(note("stop", 0), 1).call(note("on"), 1.1))
    real = Timeline(line(y=200, duration=2)).call(note("first"), 0.25).call(note("go", 0.5), 1)
    world.play(real.on(card), unscaled=True)
    for _ in range(frames):
        world.update(1.5 / frames)
    assert seen == [
        ("first", 5, 25, 0.5),
        ("stop", 10, 50, 1),
        ("go", 10, 100, 1),
        ("on", 11, 120, 1.1),
    ]
    assert world.time == pytest.approx(1.25)


@pytest.mark.parametrize("seed", range(25))
def test_the_two_kinds_take_cells_from_each_other_alike_at_any_frame_rate(seed):
    def play(frames):
        world, rng = World(), random.Random(seed)
        cards = world.spawn_many("As Ks Qs Js")
        world.speed = rng.choice([0.5, 1, 3])
        for _ in range(6):
            times = {"delay": rng.random(), "stagger": rng.random() / 9, "duration": rng.random()}
            step = rng.choice([Tween, Spring])(x=rel(rng.uniform(-99, 99)), **times)
            world.play(
                step.on(rng.choice([cards, cards[0], cards[:2]])), unscaled=rng.random() < 0.5
            )
        for _ in range(frames):
            world.update(1.3 / frames)
        return cards.x

    assert play(1) == pytest.approx(play(97), abs=1e-4)


def test_a_script_can_chain_unscaled_steps_for_ever_while_the_world_stands_still():
    world, laps = World(), []
    world.speed = 0

    async def blink():
        while True:
            laps.append(await world.play(Tween(duration=0.01), unscaled=True))

    world.start(blink())
    world.update(15.005)
    assert len(laps) == 1500


def test_a_loop_eases_out_in_real_seconds_and_heeds_reduced_motion():
    world = World()
    card = world.spawn("As")
    world.speed = 0
    world.play(effects.shake().on(card), unscaled=True)
    glow = world.play(effects.thinking().on(card), unscaled=True)
    world.update(0.03)
    assert card.pose.x != 0
    world.reduced_motion = True
    assert card.pose.x == 0
    world.update(0.7)
    glow.cancel()
    assert card.pose.glow > 0
    world.update(1)
    assert card.pose.glow == 0


def test_the_games_own_count_as_any_other_playback():
    world, thing = World(), SimpleNamespace(x=0.0, y=0.0)
    once = world.play(line(x=1).on(thing), unscaled=True)
    loop = world.play(line(y=1, repeat=FOREVER).on(thing), unscaled=True)
    assert world.busy
    assert world.playing == [once, loop]
    world.finish_all()
    assert (thing.x, world.busy) == (1, False)
    world.cancel_all()
    assert loop.cancelled


def test_the_interfaces_fades_are_hidden_from_the_game():
    world, thing = World(), SimpleNamespace(x=0.0)
    fade = world_impl(world).fade(line(x=1, duration=1).on(thing))
    assert (world.busy, world.playing) == (False, [])
    world.finish_all()
    world.clear()
    world.update(0.5)
    assert thing.x == pytest.approx(0.5)
    world.update(0.5)
    assert (fade.done, thing.x, world.busy) == (True, 1, False)
