import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Table, Timeline, Tween, World, effects
from cardfx.input.pointer import pointer_impl


def test_the_topmost_card_is_picked_by_z_and_then_spawn_order(world):
    a, b, c = world.spawn_many("As 2s 3s", x=100, y=100)
    assert world.card_at(100, 100) is c
    a.z = 1
    assert world.card_at(100, 100) is a
    a.destroy()
    c.x = 500
    assert world.card_at(100, 100) is b
    assert world.card_at(300, 100) is None


@pytest.mark.parametrize(
    "hidden",
    [{"visible": False}, {"pickable": False}, {"opacity": 0}, {"dissolve": 1}, {"scale": 0}],
)
def test_the_pointer_passes_through_what_cannot_be_seen_or_picked(world, hidden):
    under = world.spawn("As")
    world.spawn("2s", **hidden)
    assert world.card_at(0, 0) is under


@settings(max_examples=60)
@given(
    angle=st.floats(-720, 720),
    scale_x=st.floats(0.1, 4),
    scale_y=st.floats(0.1, 4),
    skew=st.floats(-2, 2),
    u=st.sampled_from([-1.01, -0.99, 0, 0.99, 1.01]),
    v=st.sampled_from([-1.01, -0.99, 0, 0.99, 1.01]),
)
def test_picking_follows_angle_scale_and_skew(angle, scale_x, scale_y, skew, u, v):
    world = World()
    card = world.spawn("As", x=30, y=-9, angle=angle, scale_x=scale_x, scale_y=scale_y, skew_y=skew)
    right = u * 70 * scale_x
    up = v * 98 * scale_y - skew * right
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    found = world.card_at(30 + right * cos + up * sin, -9 - right * sin + up * cos)
    assert found is (card if max(abs(u), abs(v)) < 1 else None)


def test_picking_follows_a_held_offset_and_no_passing_effect(world):
    card = world.spawn("As")
    card.attach(Tween(x=500, additive=True, duration=1, ease="linear"))
    card.attach(effects.offset(y=30))
    world.update(0.5)
    assert world.card_at(0, 120) is card
    assert world.card_at(0, -90) is None
    assert world.card_at(250, 0) is None


def test_a_callback_picks_as_at_its_own_instant(world):
    card = world.spawn("As")
    seen = []
    line = Timeline(Tween(x=1000, duration=1, ease="linear"))
    card.attach(line.call(lambda: seen.append(world.card_at(500, 0)), at=0.5))
    world.update(2)
    assert seen == [card]
    assert world.card_at(1000, 0) is card


def test_an_empty_world_has_no_card_and_a_bad_point_is_refused(world):
    assert world.card_at(0, 0) is None
    with pytest.raises(ValueError, match="finite"):
        world.card_at(math.nan, 0)


def test_a_card_still_in_the_shoe_is_not_picked(world):
    [card] = Table(world).deal(1).cards
    world.update(0.1)
    assert world.card_at(card.x, card.y) is None
    world.update(2)
    assert world.card_at(card.x, card.y) is card


def test_a_held_offset_moves_the_pick_and_a_passing_one_costs_no_new_pick(world):
    card, picker = world.spawn("As", x=0, y=0), pointer_impl(world.pointer).picker
    card.attach(Tween(y=500, duration=9, additive=True))
    before = picker.stamps()
    world.update(1)
    assert picker.stamps() == before
    raised = card.attach(effects.offset(y=300))
    world.update(1)
    assert (world.card_at(0, 0), world.card_at(0, 300)) == (None, card)
    raised.cancel()
    world.update(1)
    assert (world.card_at(0, 0), world.card_at(0, 300)) == (card, None)
