import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Cascade, HoverBehavior, Row, Stack, Table, TiltBehavior, Tween, World, effects


@pytest.fixture
def card(world):
    card = world.spawn("As", angle=20)
    card.attach(HoverBehavior())
    return card


def test_it_raises_the_pose_in_unscaled_time_and_leaves_the_base(world, card):
    rest = card.pose
    world.speed = 0
    world.pointer.move(0, 0)
    world.update(0.03)
    assert 0 < card.pose.y < 5
    assert card.pose.angle != 20
    world.update(0.12)
    assert card.pose.y == 5
    world.update(0.25)
    assert (card.pose.scale, card.pose.angle) == (1.05, 20)
    assert (card.y, card.scale, world.busy) == (0, 1, False)
    world.pointer.leave()
    world.update(0.15)
    assert card.pose == rest
    assert world._impl.store.columns["y"].offsets.used == 0


def test_it_adds_to_a_tween_and_an_offset(world, card):
    world.pointer.move(0, 0)
    card.attach(effects.offset(y=30))
    card.attach(Tween(y=20, scale=2, duration=1, ease="linear"))
    world.update(0.5)
    assert (card.pose.y, card.pose.scale) == pytest.approx((45, 1.5 * 1.05))


def test_reduced_motion_keeps_the_rise_without_the_wobble(world, card):
    world.reduced_motion = True
    world.pointer.move(0, 0)
    world.update(0.17)
    assert (card.pose.y, card.pose.scale, card.pose.angle) == (5, 1.05, 20)


def test_it_can_straighten_a_card_and_bring_it_to_the_front(world, card):
    over = world.spawn("2s", x=60)
    card.attach(HoverBehavior(front=True, straighten=True))
    world.pointer.move(-40, 0)
    world.update(1)
    assert (card.pose.angle, card.angle, card.z) == (0, 20, 0)
    assert world.card_at(30, 0) is card
    card.detach(HoverBehavior)
    world.update(1)
    assert card.pose.angle == 20
    assert world.card_at(30, 0) is over


def test_the_raised_outline_keeps_the_pointer_but_does_not_catch_it(world, card):
    card.angle = 0
    hovered = []
    for y in (104, 90, 104, 110):
        world.pointer.move(0, y)
        world.update(1)
        hovered.append(world.pointer.hovered)
    assert hovered == [None, card, card, None]


def test_a_card_drawn_over_the_hovered_one_takes_the_pointer(world, card):
    over = world.spawn("2s", x=60)
    world.pointer.move(-40, 0)
    world.update(1)
    world.pointer.move(30, 0)
    assert world.pointer.hovered is over


@settings(max_examples=50)
@given(
    along=st.floats(-110, 170),
    out=st.floats(-12, 12),
    edge=st.sampled_from(["left", "right", "top", "bottom"]),
    fanned=st.booleans(),
    offset=st.booleans(),
)
def test_a_still_pointer_near_an_edge_never_flickers(along, out, edge, fanned, offset):
    world = World()
    cards = world.spawn_many("As 2s", x=[0, 60], angle=[-8 * fanned, 8 * fanned])
    cards.attach(TiltBehavior())
    cards.attach(HoverBehavior(rise=20, front=fanned, straighten=fanned))
    seen = []

    def on_hover(card):
        seen.append(card)
        cards.detach(effects.offset)
        if card and offset:
            card.attach(effects.offset(y=60))

    world.pointer.on_hover = on_hover
    side = {"left": -70, "right": 70, "top": 98, "bottom": -98}[edge] + out
    world.pointer.move(*((side, along) if edge in ("left", "right") else (along, side)))
    for _ in range(15):
        world.update(0.04)
    assert len(seen) <= 1


def test_a_destroyed_card_leaves_its_rise_to_no_other(world, card):
    world.spawn("2s", x=900)
    world.pointer.move(0, 0)
    world.update(1)
    card.destroy()
    assert world.spawn("3s").pose.y == 0


@pytest.mark.parametrize("bad", [{"scale": 0}, {"rise": None}, {"front": "yes"}, {"juice": -1}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=f"HoverBehavior's {next(iter(bad))}"):
        HoverBehavior(**bad)


def hand_of(world, layout, **options):
    zone = Table(world, hands=0).add_zone("hand", layout, x=640, y=200)
    zone.behaviors = [HoverBehavior(scale=1.2, **options)]
    return zone.fill(["As"] * 9, face_up=True)


def test_neighbours_part_so_that_each_keeps_its_corner_in_sight(world):
    cards = hand_of(world, Row(width=620), front=True)
    rest = [card.pose for card in cards]
    world.pointer.move(cards[3].x - 50, 200)
    world.update(1)
    lefts = [card.pose.x - 70 * card.pose.scale for card in cards]
    assert world.pointer.hovered is cards[3]
    assert lefts[4] >= cards[3].pose.x + 70 * 1.2
    assert min(b - a for a, b in itertools.pairwise(lefts)) >= 0.7 * 60 - 1e-6
    assert 0 < cards[8].pose.x - cards[8].x < (cards[4].pose.x - cards[4].x) / 3
    cards[5].destroy()
    heir = world.spawn("2s")
    world.pointer.leave()
    world.update(0.05)
    assert heir.pose.x == 0
    world.update(2)
    assert [card.pose.x - card.x for card in cards[:5]] == [0] * 5
    assert cards[3].pose.scale == rest[3].scale


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        (Row(width=620), {}),
        (Row(width=620), {"front": True, "part": False}),
        (Cascade(), {"part": True}),
        (Stack(), {"part": True}),
    ],
)
def test_columns_and_piles_never_part_and_rows_only_if_asked(world, layout, options):
    cards = hand_of(world, layout, **options)
    world.focus = cards[3]
    world.update(1)
    assert [card.pose.x for card in cards] == [card.x for card in cards]


def test_a_subclass_adds_to_the_built_in_motion_until_another_replaces_it(world):
    calls = []

    class Leaning(HoverBehavior):
        def update(self, cards, offsets, dt):
            offsets.angle = [10 * (card is world.pointer.hovered) for card in cards]

        def attached(self, cards):
            calls.append("attached")

        def detached(self, cards):
            calls.append("detached")

    card, behavior = world.spawn("As"), Leaning(rise=20, juice=0)
    card.attach(behavior)
    card.attach(behavior)
    world.pointer.move(0, 0)
    world.update(1)
    assert (card.pose.y, card.pose.angle) == (20, 10)
    card.attach(HoverBehavior())
    world.update(1)
    assert (card.pose.y, card.pose.angle, calls) == (5, 0, ["attached", "detached"])
