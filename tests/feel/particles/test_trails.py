import numpy as np
import pytest

from cardfx import Particles, Tween, World
from cardfx.feel.particles.emissions import BIRTH, SEED, Emissions, X, Y
from cardfx.world import world_impl

TRAIL = Particles(rate=50, life=5)


def records(world):
    emissions = world_impl(world).system(Emissions)
    emissions.refresh()
    tables = [batch.table[: batch.size] for batch in emissions.trails.values()]
    return np.concatenate([np.zeros((0, 8)), *tables])


def flown(fps):
    world = World()
    cards = world.spawn_many("As Kd", y=[100, 200], x=0)
    cards.attach(TRAIL)
    cards.attach(Tween(x=600, duration=1, ease="linear"))
    for _ in range(fps):
        world.update(1 / fps)
    return records(world)


@pytest.mark.parametrize("fps", [1, 7, 144])
def test_particles_fill_the_path_the_same_at_any_frame_rate(fps):
    left = flown(fps)
    assert sorted(left[:, Y]) == [100] * 50 + [200] * 50
    assert len(set(left[:, SEED])) == 100
    assert np.diff(left[left[:, Y] == 100, X]) == pytest.approx(12, abs=1e-3)
    assert left[:, [X, Y, SEED]] == pytest.approx(flown(60)[:, [X, Y, SEED]], abs=1e-3)
    assert (np.diff(left[:, BIRTH]) >= 0).all()


@pytest.mark.parametrize(
    "stop",
    [
        lambda world, card: card.detach(Particles),
        lambda world, card: card.destroy(),
        lambda world, card: setattr(card, "visible", False),
        lambda world, card: setattr(card, "opacity", 0),
        lambda world, card: setattr(world, "speed", 0),
        lambda world, card: setattr(world, "reduced_motion", True),
    ],
)
def test_what_stops_a_trail_leaves_its_particles_to_live_on(world, stop):
    card = world.spawn("As")
    card.attach(TRAIL)
    world.update(1)
    stop(world, card)
    world.update(1)
    assert len(records(world)) == 50
    assert not world.busy


def test_a_pinned_card_trails_where_it_is_seen(world):
    child = world.spawn("As", x=300, y=200).pin(world.spawn("Kd"), x=10, y=-20)
    child.attach(TRAIL)
    world.update(0.1)
    assert records(world)[:, [X, Y]].tolist() == [[310, 180]] * 5


def test_a_trail_that_nobody_draws_stays_small_and_exact(world):
    world.spawn("As").attach(Particles(rate=100, life=0.5))
    for dt in [0.05] * 200 + [1e6, 0.05]:
        world.update(dt)
    (batch,) = world_impl(world).system(Emissions).trails.values()
    assert len(batch.table) < 300
    assert np.diff(batch.table[: batch.size, BIRTH][-50:]) == pytest.approx(0.01, abs=1e-4)


def hide_and_show(world, card):
    card.visible = False
    world.update(1 / 60)
    card.x, card.visible = 1000, True


@pytest.mark.parametrize(
    "jump",
    [
        hide_and_show,
        lambda world, card: setattr(card, "x", 1000),
        lambda world, card: card.attach(Tween(x=1000)).finish(),
        lambda world, card: card.attach(Tween(x=1001, duration=9, ease="linear")).seek(8.99),
        lambda world, card: world.post(lambda: setattr(card, "x", 1000)),
        lambda world, card: (setattr(card, "x", 1000), card.attach(Tween(x=1200))),
    ],
)
def test_a_trail_does_not_cross_a_jump(world, jump):
    card = world.spawn("As", x=0)
    card.attach(Particles(rate=600, life=5))
    world.update(1 / 60)
    jump(world, card)
    world.update(1 / 60)
    places = records(world)[:, X]
    assert ((places < 1) | (places > 990)).all()
    assert places.max() > 990


def test_a_trail_fills_the_first_frame_of_a_fast_tween_and_a_path_of_assignments(world):
    tweened, assigned = cards = world.spawn_many("As Kd", x=0, y=[0, 100])
    cards.attach(Particles(rate=600, life=5))
    tweened.attach(Tween(x=1200, duration=0.1, ease="linear"))
    for x in (40, 140, 340):
        assigned.x = x
        world.update(1 / 60)
    left = records(world)
    for y in (0, 100):
        assert np.diff(left[left[:, Y] == y, X], prepend=0).max() < 21
