import math

import attrs
import numpy as np
import pytest

from cardfx import DragBehavior, HoverBehavior, TiltBehavior, World, effects


@pytest.fixture
def card(world):
    card = world.spawn("As", x=300, y=200)
    card.attach(TiltBehavior())
    return card


def leaning(card):
    pose = card.pose
    return np.array([pose.lean_x, pose.lean_y, pose.angle, pose.sheen])


def stamps(world):
    store = world._impl.store
    return [store.stamp(name) for name in (*store.columns, *store.flags)]


@pytest.mark.parametrize("time", [0.7, 7 * 86_400 + 0.3])
def test_the_ambient_mode_keeps_its_formula_on_unscaled_time(world, card, time):
    world.speed = 0
    world.update(time)
    theta = time * (1.56 + (card.id / 1.14212) % 1) + card.id / 1.35122
    cos, sin = math.cos(theta), math.sin(theta)
    amount = 0.2 * (0.5 + cos) * 0.3
    assert attrs.astuple(card.tilt) == pytest.approx(
        ("ambient", 300 + 0.1 * cos * 140, 200 - 0.1 * sin * 196, amount)
    )
    assert leaning(card) == pytest.approx([3 * cos, -3 * sin, 5 * amount, amount])


def test_the_sway_eases_in(world, card):
    reach = [np.hypot(*leaning(card)[:2])]
    for _ in range(30):
        world.update(1 / 60)
        reach.append(np.hypot(*leaning(card)[:2]))
    assert (reach[0], reach[-1]) == pytest.approx((0, 3))
    assert np.diff(reach).max() < 1.2


@pytest.mark.parametrize(("ox", "oy"), [(0, 0), (1, -1), (-1, 0.01), (-1, -0.01), (0.4, 0.9)])
def test_the_hover_mode_keeps_its_formula(world, card, ox, oy):
    x, y = 300 + 70 * ox, 200 - 98 * oy
    world.pointer.move(x, y)
    amount = abs(oy + ox - 1) * 0.3
    assert attrs.astuple(card.tilt) == pytest.approx(("hover", x, y, amount))
    world.update(1)
    assert leaning(card) == pytest.approx([15 * ox, -15 * oy, amount * ox * 5, amount])
    assert (card.pose.scale, card.angle) == (1, 0)


def test_the_offset_is_in_the_cards_own_frame(world, card):
    card.angle, card.scale = 90, 2
    world.pointer.move(300 + 98, 200 - 70)
    world.update(1)
    assert leaning(card)[:2] == pytest.approx([7.5, 7.5])


@pytest.mark.parametrize("leap", [(30, -20), (900, 900)])
def test_the_focus_mode_keeps_its_formula_in_a_drag(world, card, leap):
    card.attach(DragBehavior())
    x, y = 310 + leap[0], 230 + leap[1]
    world.pointer.move(310, 230)
    world.pointer.press()
    world.pointer.move(x, y)
    for _ in range(3):
        world.update(0.01)
        offsets = (
            (x - card.x) / 70,
            (card.y - y) / 98,
            (x - 10 - card.x) / 140,
            (card.y + 30 - y) / 196,
        )
        ox, oy, dx, dy = np.clip(offsets, -1, 1)
        assert attrs.astuple(card.tilt) == pytest.approx(
            ("focus", x + dx * 140, y - dy * 196, abs(oy + ox - 1 + dx + dy - 1) * 0.3)
        )


def test_with_keyboard_focus_the_pointer_counts_as_at_the_centre(world, card):
    world.pointer.move(350, 250)
    world.focus = card
    assert attrs.astuple(card.tilt) == pytest.approx(("focus", 300, 200, 0.6))
    world.update(1)
    assert leaning(card) == pytest.approx([0, 0, 0, 0.6])


def tour(card):
    """Every change of mode, one after another."""
    world, pointer = card._world.handle, card._world.handle.pointer
    card.attach(DragBehavior())
    card.attach(HoverBehavior(straighten=True))
    return [
        lambda: pointer.move(235, 290),
        lambda: pointer.move(365, 110),
        lambda: (pointer.press(), pointer.move(500, 300)),
        pointer.release,
        pointer.leave,
        lambda: setattr(world, "focus", card),
        pointer.grab,
        lambda: pointer.navigate(1, 0),
        lambda: pointer.move(card.x - 60, card.y),
        lambda: card.detach(TiltBehavior),
        lambda: card.attach(TiltBehavior()),
    ]


def numbers(card):
    return np.array([*leaning(card), card.pose.x, card.pose.y, 100 * card.pose.scale])


def test_no_change_of_mode_jumps(world, card):
    card.angle = 20
    for change in tour(card):
        before = numbers(card)
        change()
        world.update(1e-5)
        assert numbers(card) == pytest.approx(before, abs=0.02)
        world.update(0.08)


def test_the_frame_rate_changes_nothing():
    def poses(frames):
        world = World()
        card = world.spawn("As", x=300, y=200, angle=20)
        card.attach(TiltBehavior())
        for change in tour(card):
            change()
            for _ in range(frames):
                world.update(0.1 / frames)
            yield numbers(card)

    np.testing.assert_allclose(list(poses(1)), list(poses(12)), atol=5e-3)


def test_a_mode_is_reached_in_about_a_tenth_of_a_second(world, card):
    world.pointer.move(370, 200)
    world.update(0.1)
    assert 14 < card.pose.lean_x < 15


def test_juice_is_the_same_with_tilt_and_without():
    def poses(*, tilt, juice):
        world = World()
        card = world.spawn("As")
        world.pointer.move(40, 40)
        for component in [TiltBehavior()] * tilt + [effects.juice()] * juice:
            card.attach(component)
        for _ in range(20):
            world.update(0.02)
            yield card.pose.scale, card.pose.angle

    both, tilt, juice = (
        np.array(list(poses(tilt=t, juice=j))) for t, j in [(1, 1), (1, 0), (0, 1)]
    )
    assert np.ptp(juice[:, 0]) > 0.1
    np.testing.assert_array_equal(both[:, 0], juice[:, 0])
    np.testing.assert_allclose(both[:, 1] - tilt[:, 1], juice[:, 1], atol=1e-12)


@pytest.mark.parametrize("state", ["away", "hovering", "dragging", "focused"])
def test_a_still_world_changes_no_column(world, card, state):
    card.attach(HoverBehavior(front=True))
    card.attach(DragBehavior())
    world.pointer.move(320, 220)
    world.update(0.1)
    if state == "away":
        world.pointer.leave()
    elif state == "dragging":
        world.pointer.press()
        world.pointer.move(500, 500)
    elif state == "focused":
        world.focus = card
    for _ in range(3):
        world.update(1)
    before = stamps(world)
    world.update(0.1)
    assert stamps(world) == before


def test_detaching_eases_out_and_leaves_nothing(world, card):
    world.pointer.move(360, 280)
    world.update(1)
    card.detach(TiltBehavior(ambient=1))
    assert card.tilt.mode == "hover"
    world.cards.detach(TiltBehavior)
    assert card.tilt is None
    assert not world.busy
    world.update(1)
    assert not leaning(card).any()
    assert world._impl.store.columns["angle"].offsets.used == 0


def test_a_new_card_inherits_nothing_from_the_row_that_it_reuses(world, card):
    world.spawn("2s", x=-500)
    world.pointer.move(360, 280)
    world.update(0.05)
    card.destroy()
    heir = world.spawn("3s", x=300, y=200)
    world.update(0.05)
    assert heir.tilt is None
    assert not leaning(heir).any()


def test_reduced_motion_stops_the_sway(world, card):
    world.reduced_motion = True
    world.update(0.3)
    assert not leaning(card).any()
    assert attrs.astuple(card.tilt) == ("ambient", 300, 200, 0)


@pytest.mark.parametrize(
    "bad", [{"ambient": -1}, {"max_lean": 90}, {"roll": math.nan}, {"factor": "1"}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=f"TiltBehavior's {next(iter(bad))}"):
        TiltBehavior(**bad)
