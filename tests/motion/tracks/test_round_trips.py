"""A there-and-back step that is played again in mid-air does not drift."""

import math
import random
from types import SimpleNamespace

import numpy as np
import pytest

from cardfx import FOREVER, Spring, Timeline, Tween, World, bezier, keyframes, rel

UP, DOWN = Tween(y=rel(20), duration=0.2), Tween(y=rel(-20), duration=0.2)
HOPS = {
    "yoyo": Tween(y=rel(20), duration=0.2, repeat=1, yoyo=True),
    "yoyo to a fixed height": Tween(y=120, duration=0.2, repeat=3, yoyo=True),
    "staggered": Tween(y=rel(20), duration=0.2, repeat=1, yoyo=True, stagger=0.03),
    "arc": Tween(arc=20, duration=0.4),
    "keyframes": Tween(y=keyframes(rel(0), rel(20), rel(0)), duration=0.4),
    "path": Tween(path=bezier((rel(9), rel(40)), (rel(0), rel(0))), duration=0.4),
    "curve": Tween(y=120, duration=0.4, ease=lambda t: math.sin(math.pi * t)),
    "up and down": Timeline(UP, DOWN),
    "up and quickly down": Timeline(UP, Tween(y=rel(-20), duration=0.01)),
    "twice up and down": Timeline(UP, DOWN, repeat=1),
    "yoyo timeline": Timeline(UP, repeat=1, yoyo=True),
    "springs": Timeline(Spring(y=rel(20), duration=0.2), Spring(y=rel(-20), duration=0.2)),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("name", HOPS)
def test_replays_neither_jump_nor_climb_and_end_at_home_at_any_frame_rate(name, count, seed):
    def play(frames):
        world, rng, heights = World(), random.Random(seed), []
        cards = world.spawn_many(["As"] * count, y=100)
        for _ in range(8):
            before, wait = cards.y, rng.uniform(0.07, 0.3)
            cards.attach(HOPS[name] if rng.random() < 0.8 else HOPS["yoyo"])
            world.update(1e-7)
            assert cards.y == pytest.approx(before, abs=1e-3)
            for _ in range(frames):
                world.update(wait / frames)
            heights.append(cards.y)
        world.update(9)
        assert cards.y == pytest.approx(100, abs=1e-9)
        return np.array(heights)

    assert play(1) == pytest.approx(play(13), abs=1e-6)
    assert play(1).max() < 150


def test_the_replay_goes_straight_to_the_usual_peak_and_back_home():
    world, thing = World(), SimpleNamespace(y=100.0)
    hop = Tween(y=rel(20), duration=1, ease="linear", repeat=FOREVER, yoyo=True).on(thing)
    world.play(hop)
    world.update(0.5)
    world.play(hop)
    heights = [(world.update(0.5), thing.y)[1] for _ in range(6)]
    assert heights == pytest.approx([115, 120, 110, 100, 110, 120])


def test_a_spring_takes_over_a_replay_at_its_real_speed():
    world = World()
    card = world.spawn("As", y=100)
    hop = Tween(y=rel(20), duration=1, ease="linear", repeat=1, yoyo=True)
    for _ in range(2):
        card.attach(hop)
        world.update(0.5)
    card.attach(Spring(y=115))
    world.update(1e-4)
    assert (card.y - 115) / 1e-4 == pytest.approx(10, rel=0.01)


@pytest.mark.parametrize(
    ("first", "second", "end"),
    [
        (Tween(y=140, duration=0.4, ease="linear"), HOPS["yoyo"], 120),
        (HOPS["yoyo"], UP, 140),
        (HOPS["yoyo"], Timeline(UP, DOWN, UP), 140),
        (Timeline(UP, UP), HOPS["yoyo"], 120),
    ],
)
def test_a_one_way_step_on_either_side_starts_from_where_the_card_is(first, second, end):
    world = World()
    card = world.spawn("As", y=100)
    card.attach(first)
    world.update(0.2)
    card.attach(second)
    world.update(9)
    assert card.y == pytest.approx(end)
