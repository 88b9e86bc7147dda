import math

import numpy as np
import pytest

from cardfx import FOREVER, Spring, Timeline, Tween, bezier, keyframes, rel, shortest, stagger


def linear(**options):
    return Tween(**{"duration": 1, "ease": "linear"} | options)


@pytest.fixture(params=[1, 3], ids=["one card", "a group"])
def cards(request, world):
    """One card and many take different paths through the engine."""
    return world.spawn_many([None] * request.param, x=10, y=20)


def near(value, abs=1e-6):
    return pytest.approx(value, abs=abs)


def test_thirty_frames_end_half_a_second_exactly_on_target(world, cards):
    playback = cards.attach(Tween(x=0.1, y=1 / 3, duration=0.5, ease="elastic.out"))
    for _ in range(29):
        world.update(1 / 60)
    assert not playback.done
    world.update(1 / 60)
    assert playback.done
    assert set(cards.x) == {0.1}
    assert set(cards.y) == {1 / 3}


def test_the_start_value_is_captured_after_the_delay(world, cards):
    cards.attach(linear(x=rel(100), delay=1))
    world.update(0.5)
    cards.x = 50
    world.update(1)
    assert cards.x == near(100)


def test_two_relative_steps_add_up(world, cards):
    cards.attach(Timeline(Tween(x=rel(100)), Tween(x=rel(100))))
    world.update(5)
    assert set(cards.x) == {210}


def test_zero_duration_gives_the_end_value_and_one_completion(world, cards):
    ends = []
    cards.attach(Tween(x=5, duration=0, on_complete=lambda: ends.append(world.time)))
    assert set(cards.x) == {5}
    world.update(1)
    world.update(1)
    assert ends == [0]
    assert set(cards.x) == {5}


def test_values_durations_and_delays_may_be_per_card(world):
    cards = world.spawn_many([None] * 4)
    playback = cards.attach(
        linear(x=[10, 20, 30, 40], duration=[1, 2, 0, 1], delay=[0.25, 0, 0, 3])
    )
    world.update(0.5)
    assert cards.x == near([2.5, 5, 30, 0])
    assert playback.duration == 4


def test_an_array_changed_afterwards_does_not_change_the_tween(world):
    cards, ends = world.spawn_many([None] * 2), np.array([1.0, 2.0])
    tween = Tween(x=ends)
    ends[:] = 9
    cards.attach(tween)
    world.update(1)
    assert list(cards.x) == [1, 2]


def test_keyframes_jump_to_their_start_and_pass_through_each_value(world, cards):
    cards.attach(linear(x=keyframes(0, 100, rel(5), at=(0, 0.2, 1))))
    assert cards.x == near(0)
    world.update(0.1)
    assert cards.x == near(50)
    world.update(0.5)
    assert cards.x == near(57.5)
    world.update(1)
    assert set(cards.x) == {15}


def test_keyframes_take_an_easing_for_each_leg_and_colours(world, cards):
    cards.attach(linear(tint=keyframes((0, 0, 0), (200, 100, 40), (0, 0, 0), each="quad.in")))
    world.update(0.25)
    assert cards[0].tint == near((50, 25, 10))


def test_a_colour_tuple_is_one_colour_even_for_three_cards(world):
    cards = world.spawn_many([None] * 3)
    cards.attach(Tween(tint=(255, 0, 10, 255), glow_color=[(1, 2, 3), (4, 5, 6), (7, 8, 9)]))
    world.update(1)
    assert cards.tint.tolist() == [[255, 0, 10]] * 3
    assert cards[2].glow_color == (7, 8, 9)


def test_scale_sets_both_halves_unless_one_is_named(world, cards):
    cards.attach(Tween(scale_y=3, scale=2))
    world.update(1)
    assert (cards[0].scale_x, cards[0].scale_y) == (2, 3)


@pytest.mark.parametrize(("yoyo", "at_1_25", "end"), [(False, 35, 110), (True, 85, 10)])
def test_repeat_counts_extra_plays(world, cards, yoyo, at_1_25, end):
    assert cards.attach(linear(x=110, repeat=3, yoyo=yoyo)).duration == 4
    world.update(1.25)
    assert cards.x == near(at_1_25)
    world.update(10)
    assert set(cards.x) == {end}


@pytest.mark.parametrize(
    "loop", [linear(x=110, repeat=FOREVER), Timeline(linear(x=110), repeat=FOREVER)]
)
@pytest.mark.parametrize("dt", [3600.25, 1e9 + 0.25])
def test_a_loop_jumps_any_distance_in_one_step(world, cards, loop, dt):
    assert cards.attach(loop).duration == math.inf
    world.update(dt)
    assert cards.x == near(35, 1e-4)
    assert not world.busy


def test_an_arc_bulges_by_its_height_half_way(world, cards):
    cards.attach(linear(x=110, arc=40))
    world.update(0.5)
    assert (cards[0].x, cards[0].y) == near((60, 60))
    world.update(0.5)
    assert set(cards.y) == {20}


def test_a_path_follows_the_bezier_and_turns_the_card_along_it(world, cards):
    cards.attach(linear(path=bezier((rel(0), rel(100)), (110, 120), turn=True)))
    assert cards.angle == near(0, 1e-3)
    world.update(0.5)
    assert (cards[0].x, cards[0].y, cards[0].angle) == near((35, 95, 45))
    world.update(0.5)
    assert (cards[0].x, cards[0].y) == (110, 120)
    assert cards.angle == near(90, 1e-3)


def test_shortest_turns_the_near_way_and_ends_on_the_angle_given(world, cards):
    cards.angle = 350
    cards.attach(linear(angle=shortest(10)))
    world.update(0.25)
    assert cards.angle % 360 == near(355)
    world.update(1)
    assert set(cards.angle) == {10}


@pytest.mark.parametrize(
    ("how", "delays"),
    [
        (0.1, [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        (stagger(0.1, origin="end"), [0.5, 0.4, 0.3, 0.2, 0.1, 0]),
        (stagger(0.1, origin="center"), [0.2, 0.1, 0, 0, 0.1, 0.2]),
        (stagger(total=1, origin=1), [0.25, 0, 0.25, 0.5, 0.75, 1]),
        (stagger(0.1, grid=(2, 3)), [0, 0.1, 0.2, 0.1, 0.1 * 2**0.5, 0.1 * 5**0.5]),
    ],
)
def test_staggers(world, how, delays):
    cards = world.spawn_many([None] * 6)
    cards.attach(linear(x=np.full(6, 2.0), y=np.arange(6), duration=2, stagger=how))
    world.update(1.5)
    assert 1.5 - cards.x == near(delays)
    world.update(5)
    assert list(cards.y) == list(range(6))


def test_a_random_stagger_is_a_permutation_fixed_by_its_seed():
    first, again, other = (stagger(1, origin="random", seed=s).delays(20) for s in (1, 1, 2))
    assert sorted(first) == list(range(20))
    assert list(first) == list(again) != list(other)


def test_callbacks_fire_for_the_playback_and_not_for_each_card(world):
    cards, log = world.spawn_many([None] * 3), []
    hooks = {
        f"on_{n}": lambda n=n: log.append((n, round(world.time, 6)))
        for n in ("start", "update", "complete")
    }
    cards.attach(linear(x=1, delay=0.5, stagger=0.25, **hooks))
    for _ in range(7):
        world.update(0.4)
    assert log == [
        ("start", 0.5),
        ("update", 0.8),
        ("update", 1.2),
        ("update", 1.6),
        ("update", 2),
        ("complete", 2),
    ]


def test_additive_tweens_add_up_in_the_pose_alone(world, cards):
    cards.scale = 2
    cards.attach(linear(x=10, scale=0.5, additive=True))
    cards.attach(linear(x=30, duration=2, additive=True))
    world.update(0.5)
    assert (cards[0].pose.x, cards[0].pose.scale_x) == near((22.5, 2.5))
    assert (cards[0].x, cards[0].scale) == (10, 2)


def test_twenty_overlapping_shakes_leave_the_card_exactly_where_it_began(world, cards):
    cards.x = 0.1
    for i in range(20):
        shake = cards.attach(linear(x=keyframes(0, 7.3, -5.1, 2), duration=0.37, additive=True))
        world.update(0.03)
        assert cards[0].pose.x != 0.1
        if i % 3 == 0:
            shake.cancel()
    world.update(1)
    assert {card.pose.x for card in cards} == {0.1}


def spring_at(t, gap, speed, duration, bounce):
    """Integrated numerically, to check the closed form."""
    omega, steps = math.tau / duration, 20000
    for _ in range(steps):
        speed -= (omega**2 * gap + 2 * (1 - bounce) * omega * speed) * t / steps
        gap += speed * t / steps
    return gap


@pytest.mark.parametrize("bounce", [0.6, 0.2, 0, -0.5])
def test_a_spring_is_a_damped_oscillator_that_inherits_velocity(world, cards, bounce):
    cards.attach(linear(x=510))
    world.update(0.2)
    playback = cards.attach(Spring(x=0.3, duration=0.5, bounce=bounce))
    world.update(0.15)
    assert cards.x == near(0.3 + spring_at(0.15, 109.7, 500, 0.5, bounce), 0.03)
    world.update(playback.duration - 0.151)
    assert cards.x == near(0.3, 0.03)
    world.update(0.002)
    assert playback.done
    assert set(cards.x) == {0.3}


def test_a_spring_retargeted_in_flight_keeps_its_velocity(world, cards):
    cards.attach(Spring(x=500))
    world.update(0.1 - 1e-6)
    before = cards.x
    world.update(1e-6)
    at = cards.x
    cards.attach(Spring(x=-200))
    cards.attach(Spring(x=-300))
    world.update(1e-6)
    assert cards.x - at == pytest.approx(at - before, rel=1e-3)


def test_a_crowd_of_springs_agrees_with_one_spring(world):
    crowd, one = world.spawn_many([None] * 2000), world.spawn()
    crowd.attach(Spring(x=900, bounce=0.7, duration=np.linspace(0.2, 0.5, 2000)))
    one.attach(Spring(x=900, bounce=0.7, duration=0.5))
    world.update(0.6)
    assert crowd[-1].x == near(one.x, 1e-8)


def test_a_spring_takes_no_kick_from_a_jump(world, cards):
    cards.attach(linear(x=110, ease="steps(4)"))
    world.update(0.5)
    cards.attach(Spring(x=60))
    world.update(0.05)
    assert cards.x == near(60)
