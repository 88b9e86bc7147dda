"""The deal from the shoe."""

import math
import subprocess
import sys

import pytest

from cardfx import MoveError, Shoe, Table, World, standard_deck

SHOE_POSE = (1118, 641, -59, -0.3, 0.58, 0.6, 0)


def pose(card):
    return card.x, card.y, card.angle, card.skew_y, card.scale_x, card.scale_y, card.flip


@pytest.fixture(params=[(1, 1 / 60), (2, 1 / 60), (1, 1 / 7), (2, 1 / 240), (1, 9)], ids=str)
def go_to(request, world):
    """Plays up to a time of the deal, at some speed and frame rate."""
    world.speed, frame = request.param
    elapsed = 0.0

    def go_to(time):
        nonlocal elapsed
        while (left := time / world.speed - elapsed) > 1e-12:
            world.update(min(frame, left))
            elapsed += min(frame, left)

    return go_to


def test_hole_cards_leave_a_step_apart_by_the_waypoint_and_land_on_their_slots(world, go_to):
    table = Table(world, hands=3, board=5)
    table.hands[1].angle = 12
    cards = table.deal(2).cards
    assert [card.zone for card in cards[:6]] == [*table.hands] * 2
    moments = []
    for k, card in enumerate(cards[:6]):
        slot, leaves = card.zone.slot(k // 3), (k + 2) * 0.3
        flight = math.hypot(slot.x - 1100, slot.y - 570) / 2000
        assert 0.1 + flight < 0.8
        share = math.sin(math.pi / 4)
        moments += [
            (0, card, SHOE_POSE),
            (leaves, card, SHOE_POSE),
            (leaves + 0.05, card, (1104, 605.5, -49.5, *SHOE_POSE[3:])),
            (leaves + 0.1, card, (1090, 570, -40, *SHOE_POSE[3:])),
            (
                leaves + 0.1 + flight / 2,
                card,
                (1090 + (slot.x - 1090) * share, 570 + (slot.y - 570) * share),
            ),
            (leaves + 0.1 + flight, card, (*slot[:3], 0, slot.scale, slot.scale, 1)),
        ]
    for time, card, expected in sorted(moments, key=lambda moment: moment[0]):
        go_to(time)
        assert pose(card)[: len(expected)] == pytest.approx(expected, abs=1e-5)
    assert [pose(card)[:3] for card in table.hands[1]] == [
        table.hands[1].slot(i)[:3] for i in (0, 1)
    ]


def test_board_cards_fade_in_and_turn_in_place(world, go_to):
    table = Table(world, hands=3, board=5)
    table.deal(2)
    table.reveal(table.board[:3])
    places = [table.board.slot(i)[:2] for i in range(5)]
    for i, card in enumerate(table.board):
        for time, opacity in [((6 + i + 1) * 0.3, 0), ((6 + i + 1) * 0.3 + 0.2, 1)]:
            go_to(time)
            assert (card.opacity, card.flip) == pytest.approx((opacity, 0), abs=1e-6)
            assert [(each.x, each.y) for each in table.board] == places
    for i in range(3):
        for time, flip in [(0, 0), (0.15, 0.5), (0.3, 1)]:
            go_to(3.5 + i * 0.3 + time)
            assert table.board[i].flip == pytest.approx(flip, abs=1e-6)
            assert [(each.pose.x, each.pose.y) for each in table.board] == places
    assert [card.face_up for card in table.board] == [True] * 3 + [False] * 2


def test_fly_time_comes_from_the_distance_and_the_profile(world):
    assert Shoe(world).fly_time(200, 320) == pytest.approx(0.467, abs=5e-4)
    assert Shoe(world, profile="mobile").fly_time(200, 320) == pytest.approx(0.2335, abs=5e-4)
    assert max(Shoe(world).fly_time(x, y) for x in (0, 1280) for y in (0, 720)) + 0.1 < 0.8
    with pytest.raises(ValueError, match="did you mean 'mobile'"):
        Shoe(world, profile="mobil")


def test_a_shoe_deals_its_stock_to_points_and_its_geometry_moves_with_it(world, settle):
    shoe = Shoe(world)
    shoe.load("As Kd 2c")
    deal = shoe.deal([(200, 320), (500, 100)])
    shoe.x -= 100
    assert (deal.cards[0].x, shoe.fly_time(1000, 570)) == (1018, 0)
    assert (deal.cards.face, shoe.remaining) == (["As", "Kd"], 1)
    settle()
    assert [pose(card) for card in deal.cards] == [
        (200, 320, 0, 0, 1, 1, 1),
        (500, 100, 0, 0, 1, 1, 1),
    ]
    with pytest.raises(MoveError, match="has 1 cards and the deal needs 2"):
        shoe.deal([(0, 0), (1, 1)])
    assert (len(world.cards), shoe.remaining) == (2, 1)


def test_a_cancelled_deal_to_points_leaves_the_cards_on_them(world):
    deal = Shoe(world).deal([(200, 320), (500, 100)])
    world.update(0.75)
    deal.cancel()
    assert [pose(card) for card in deal.cards] == [
        (200, 320, 0, 0, 1, 1, 1),
        (500, 100, 0, 0, 1, 1, 1),
    ]


def test_the_seed_fixes_the_stock():
    first, again, other = (Shoe(World(), seed).deal([(0, 0)] * 52).cards.face for seed in (1, 1, 2))
    assert first == again != other
    assert set(first) == set(standard_deck())


def test_lead_in_and_step_shift_the_board_too(world):
    table = Table(world, hands=2, board=1)
    table.deal(1, lead_in=0.05, step=0.1)
    world.update(0.15)
    assert (table.hands[0][0].x != 1118, table.hands[1][0].x, table.board[0].opacity) == (
        True,
        1118,
        0,
    )
    world.update(0.01)
    assert table.board[0].opacity > 0


def test_a_deal_fills_only_the_empty_board_slots_and_takes_faces(world):
    table = Table(world, hands=2, board=3)
    table.board.fill("As Ks")
    deal = table.deal(1, faces=["2c", None], face_up=False)
    assert (deal.cards.face, len(table.board), table.shoe.remaining) == (["2c", None, None], 3, 52)
    assert len(table.deal(1, to=table.hands[1]).cards) == 1


def test_the_win_is_lit_until_collected_and_the_shoe_gets_its_cards_back(world, settle):
    table = Table(world, hands=2, board=1, seed=3)
    table.deal(2)
    winner, loser = table.hands[0][0], table.hands[1][0]
    assert table.show_win(table.hands[0]).duration == 0.35
    world.update(0.1)
    assert winner.pose.glow == 0
    settle()
    assert (winner.pose.glow, winner.glow, winner.pose.brightness) == (1, 0, 1)
    assert winner.pose.y > winner.y == table.hands[0].slot(0).y
    assert loser.pose.brightness < loser.brightness == 1
    table.collect()
    assert [len(zone) for zone in table.zones] == [0] * 6
    assert table.shoe.remaining == 52
    world.update(0.3)
    assert (winner.pose.glow, loser.pose.brightness) == (0, 1)
    with pytest.raises(MoveError, match="has been collected"):
        table.move(winner, table.hands[0])
    settle()
    assert (len(world.cards), world.playing) == (0, [])


def test_clear_win_also_calls_off_a_highlight_that_is_waiting(world, settle):
    table = Table(world, hands=2)
    table.deal(1)
    table.show_win(table.hands[0])
    table.clear_win()
    settle()
    assert (table.hands[0][0].pose.glow, world.playing) == (0, [])


def test_a_whole_deal_runs_without_arcade():
    program = """
import sys, cardfx
world = cardfx.World()
table = cardfx.Table(world, hands=3, board=5)
table.deal(2); table.reveal(table.board); table.show_win(table.hands[0]); table.collect()
table.hands[0].behaviors = [cardfx.TiltBehavior()]
world.update(60)
assert not world.busy and table.shoe.remaining == 52
print(sorted({"arcade", "pyglet"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
