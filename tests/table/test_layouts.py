import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import (
    ArrayLayout,
    Cascade,
    Fan,
    Grid,
    Row,
    SelectBehavior,
    Slot,
    Stack,
    Table,
    TiltBehavior,
    Trick,
    Tween,
    World,
    effects,
)


def overlap(a, b):
    across = min(a.right, b.right) - max(a.left, b.left)
    return across > 1e-6 and min(a.top, b.top) - max(a.bottom, b.bottom) > 1e-6


@pytest.mark.parametrize("hands", range(1, 9))
@pytest.mark.parametrize(
    ("layout", "count"),
    [(Row(), 2), (Row(), 13), (Fan(), 5), (Fan(), 26), (Grid(2, 3), 6), (Grid(2, 3), 10)],
    ids=str,
)
@pytest.mark.parametrize("board", [0, 5])
def test_seats_fit_the_canvas_without_overlap(world, hands, layout, count, board):
    table = Table(world, hands=hands, layout=layout, board=board, piles=True)
    for hand in table.hands:
        hand.fill([None] * count)
    table.deck.fill([None] * 52)
    boxes = [hand._impl.geometry.frame() for hand in table.hands]
    boxes += [zone.bounds for zone in table.zones[hands:] if zone.visible]
    for box in boxes:
        assert 0 <= box.left < box.right <= 1280
        assert 0 <= box.bottom < box.top <= 720
    assert not [pair for pair in itertools.combinations(boxes, 2) if overlap(*pair)]
    assert table.hands[0].y <= min(hand.y for hand in table.hands) + 40


def test_the_hold_area_is_between_the_piles_and_a_third_of_a_card_higher(world):
    table = Table(world, hands=2)
    assert (table.deck.visible, table.shoe.visible) == (False, True)
    table.deck.fill("As")
    assert (table.deck.visible, table.shoe.visible) == (True, False)
    assert table.hold.x == pytest.approx((table.deck.x + table.discard.x) / 2)
    assert table.hold.y - table.deck.y == pytest.approx(196 * table.deck.scale / 3)


def test_layouts_work_on_plain_lists_of_cards():
    cards = list(World(card_size=(100, 150)).spawn_many([None] * 4, face_up=[0, 0, 1, 1]))
    assert [slot.x for slot in Row(gap=10).slots(cards)] == [-165, -55, 55, 165]
    assert [slot.x for slot in Row(width=250).slots(cards)] == [-75, -25, 25, 75]
    assert [slot[:2] for slot in Grid(2, 2, gap=0).slots(cards[:3])] == [
        (-50, 75),
        (50, 75),
        (-50, -75),
    ]
    assert [slot.y for slot in Cascade(step=30, hidden_step=10).slots(cards)] == [0, -10, -20, -50]
    assert Cascade(height=175).slots(cards)[-1].y == pytest.approx(-25)
    assert [slot.angle for slot in Fan(angle=4).slots(cards)] == [-6, -2, 2, 6]
    heights = [slot.y for slot in Stack(thickness=20).slots(cards * 100)]
    assert heights == sorted(set(heights))
    assert 19 < heights[-1] < 20


def test_a_game_s_own_layout_is_turned_and_scaled_with_its_zone(world):
    class Ring:
        def slots(self, cards):
            turns = [math.tau * i / len(cards) for i in range(len(cards))]
            return [Slot(100 * math.sin(t), 100 * math.cos(t), math.degrees(t)) for t in turns]

    zone = Table(world).add_zone("clock", Ring(), x=300, y=200, angle=90, scale=0.5)
    cards = zone.fill([None] * 4)
    assert zone.slot(0) == pytest.approx((350, 200, 90, 0.5))
    assert (cards[1].x, cards[1].y, cards[1].angle) == pytest.approx((300, 150, 180))


def test_zones_are_truthy_sequences_equal_by_identity(world):
    table = Table(world, hands=2)
    assert table.hands[0]
    assert table.hands[0] != table.hands[1]
    a, b = table.hands[0].fill("As Ks")
    assert (table.hands[0][-1], table.hands[0].index(b), list(table.hands[0][:1])) == (b, 1, [a])
    with pytest.raises(IndexError, match="no card 2 in hand 0"):
        table.hands[0][2]


def test_fill_destroys_what_was_there(world):
    hand = Table(world).hands[0]
    (old,) = hand.fill("As")
    hand.fill("Kd Qd")
    assert (old.alive, world.cards.face, world.busy) == (False, ["Kd", "Qd"], False)


def test_behaviors_come_and_go_with_the_cards(world, settle):
    table = Table(world, hands=2)
    (card,) = table.hands[1].fill("As")
    table.hands[0].behaviors = [TiltBehavior(), effects.thinking()]
    table.move(card, table.hands[0])
    world.update(0.75)
    assert (card.tilt.mode, card.pose.glow) == ("ambient", pytest.approx(0.9))
    table.move(card, table.hands[1])
    settle()
    assert (card.tilt, card.pose.glow) == (None, 0)


def test_a_hidden_zone_hides_its_resting_cards(world, settle):
    table = Table(world, hands=2)
    (card,) = table.hands[0].fill("As")
    table.hands[0].visible = False
    assert not card.visible
    table.move(card, table.hands[1])
    world.update(0.1)
    assert card.visible
    table.move(card, table.hands[0])
    settle()
    assert not card.visible


def test_a_stack_splays_its_top_cards_and_closes_up_under_new_ones(world):
    table = Table(world, hands=0)
    waste = table.add_zone("waste", Stack(thickness=0, splay=3), x=100)
    waste.fill("As 2s")
    assert waste.cards.x == pytest.approx([100, 137.8])
    table.move(world.spawn_many("3s 4s 5s"), waste)
    world.update(1)
    assert waste.cards.x == pytest.approx([100, 100, 100, 137.8, 175.6])
    with pytest.raises(ValueError, match="Stack's splay"):
        Stack(splay=-1)


SIZES = [(100, 150), (40, 40), (200, 100)]


def mixed(world, layout):
    zone = Table(world, hands=0).add_zone("mixed", layout, x=640, y=400)
    zone.fill("As Ks Qs", face_up=True).size = SIZES
    world.update(1)
    return zone, [card.bounds for card in zone]


def test_a_row_keeps_its_gap_between_cards_of_any_size(world):
    zone, boxes = mixed(world, Row(gap=10))
    assert [(box.left, box.right) for box in boxes] == [(460, 560), (570, 610), (620, 820)]
    assert zone.bounds == (460, 820, 325, 475)


@pytest.mark.parametrize("layout", [Row(width=250), Fan(width=250)], ids=str)
def test_crowded_cards_of_any_size_stay_within_the_width(world, layout):
    zone, boxes = mixed(world, layout)
    assert 230 < zone.bounds.width < 251
    assert [box.left for box in boxes] == sorted(box.left for box in boxes)


def test_a_grid_fits_its_largest_card_and_a_cascade_shows_the_top_of_each(world):
    assert mixed(world, Grid(2, 2, gap=0))[0].bounds == (440, 840, 250, 550)
    assert [box.top for box in mixed(world, Cascade(step=20))[1]] == [475, 455, 435]


def test_cards_take_their_zones_layer_and_leave_it_behind(world, settle):
    table = Table(world, hands=2)
    (card,), (other,) = table.hands[0].fill("As"), table.hands[1].fill("Ks")
    table.hands[0].layer = "screen"
    assert card.layer == "screen"
    table.move(card, table.hands[1])
    table.move(other, table.hands[0]).cancel()
    settle()
    assert (card.layer, other.layer) == ("table", "screen")
    with pytest.raises(ValueError, match="did you mean 'hud'"):
        table.hands[0].layer = "hdu"


CHANGES = [
    lambda zone: zone[0].turn(),
    lambda zone: setattr(zone[1], "face_up", not zone[1].face_up),
    lambda zone: setattr(zone[0], "size", (zone[0].size[0], zone[0].size[1] + 20)),
    lambda zone: setattr(zone, "x", zone.x + 50),
    lambda zone: setattr(zone, "layout", Fan() if isinstance(zone.layout, Cascade) else Cascade()),
    lambda zone: zone[-1].destroy(),
]


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.floats(0, 0.2), st.sampled_from(CHANGES)), min_size=1, max_size=5),
    st.sampled_from([8, 40]),
    st.integers(2, 40),
)
def test_layouts_move_the_same_at_any_frame_rate(changes, count, frames):
    def places(frames):
        world = World()
        zone = Table(world, hands=0).add_zone("column", Cascade(), x=200, y=600)
        zone.fill(["As"] * count)

        async def meddle():
            for wait, change in changes:
                await world.sleep(wait)
                change(zone)

        world.start(meddle())
        for _ in range(frames):
            world.update((sum(wait for wait, _ in changes) + 0.1) / frames)
        return [*zone.cards.x, *zone.cards.y, *zone.cards.angle]

    assert places(frames) == pytest.approx(places(1), abs=1e-4)


class Spiral(ArrayLayout):
    """Face-up cards lie further out."""

    places = 3

    def arrange(self, cards):
        reach = np.where(cards.face_up, 100.0, 50.0) + np.arange(len(cards))
        return np.minimum(reach, cards.room[0]), 0, 0, 1


def test_a_game_s_array_layout_follows_sides_and_has_fixed_places(world, settle, at_rest):
    table = Table(world)
    zone = table.add_zone("own", Spiral(), x=300, y=200)
    assert zone.bounds.right == 300 + 102 + world.card_size[0] / 2
    cards = zone.fill("As Kd")
    table.flip(cards[1])
    settle()
    assert (cards.x.tolist(), zone.slot(2).x) == ([350, 401], 402)
    at_rest(table)


@pytest.mark.parametrize("columns", [(0, 0), ([1, 2, 3], 0, 0, 1), (math.nan, 0, 0, 1), None])
def test_an_array_layout_that_gives_nonsense_is_refused(world, columns):
    class Bad(ArrayLayout):
        def arrange(self, cards):
            return columns

    hand = Table(world).hands[0]
    hand.fill("As Kd")
    with pytest.raises(ValueError, match=r"Bad.arrange\(\) must give"):
        hand.layout = Bad()
    assert hand.layout == Row()


@pytest.mark.parametrize("how", ["assigned", "tweened", "resized"])
def test_a_trick_follows_the_zones_that_its_cards_came_from(world, settle, at_rest, how):
    table = Table(world, hands=0)
    trick = table.add_zone("trick", Trick())
    seat = table.add_zone("seat", x=400, y=0, stick="left")
    table.move(seat.fill("As"), trick)
    settle()
    assert trick[0].x < trick.x
    if how == "assigned":
        seat.x = 900
    elif how == "tweened":
        world.play(Tween(x=900).on(seat.place))
    else:
        table.canvas = (540, 960)
    settle()
    assert trick[0].x > trick.x
    at_rest(table)


@pytest.mark.parametrize(
    "change",
    [
        lambda table, hand: setattr(hand, "scale", 0.3),
        lambda table, hand: setattr(hand, "angle", 90),
        lambda table, hand: setattr(table, "canvas", (640, 360)),
        lambda table, hand: setattr(hand[0], "size", (60, 60)),
        lambda table, hand: table.deal(3),
    ],
)
def test_a_selected_card_s_rise_follows_its_zone(change):
    def rise(*, select_first):
        table = Table(World(), layout=Grid(1, 2))
        hand = table.hands[0]
        hand.behaviors, cards = [SelectBehavior()], hand.fill("As Kd")
        steps = [lambda: setattr(hand, "selected", cards[:1]), lambda: change(table, hand)]
        for step in steps if select_first else reversed(steps):
            step()
            table.world.update(9)
        return cards[0].pose.x - cards[0].x, cards[0].pose.y - cards[0].y

    assert rise(select_first=True) == pytest.approx(rise(select_first=False))


def test_a_zone_s_index_is_a_list_s(world):
    hand = Table(world).hands[0]
    cards = hand.fill("As Kd Qh")
    assert [hand.index(card) for card in cards] == [0, 1, hand.index(cards[2], -1)] == [0, 1, 2]
    for arguments in [(cards[0], 1), (cards[2], 0, 2), (world.spawn("2c"),), ("As",)]:
        with pytest.raises(ValueError, match="is not in hand 0"):
            hand.index(*arguments)
