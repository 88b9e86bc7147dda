import pytest

from cardfx import Face, Table, Tween


@pytest.fixture
def table(world):
    table = Table(world, hands=2)
    table.hands[0].fill(["Qs", None, "Th", "Qs"], face_up=True)
    table.hands[1].fill("2c 3c")
    return table


def test_a_card_is_found_by_its_face_in_any_notation(table):
    hand = table.hands[0]
    assert (hand.find("Qs"), hand.find("10♥"), hand.find("2c")) == (hand[3], hand[2], None)
    asked = ("Qs", Face("Th"), hand[1], "2c", "", None)
    assert [each in hand for each in asked] == [True, True, True, False, False, False]


def test_a_tween_on_its_place_carries_a_zone_and_its_cards(world, table, at_rest):
    hand = table.hands[0]
    start = hand.x
    world.play(Tween(x=start + 100, angle=20, duration=1, ease="linear").on(hand.place))
    world.update(0.5)
    assert (hand.x, hand.angle) == pytest.approx((start + 50, 10))
    at_rest(table)
    table.move(table.hands[1][0], hand)
    for _ in range(6):
        world.update(0.1)
    assert (hand.x, world.busy) == (start + 100, False)
    at_rest(table)


def test_a_win_dims_only_the_cards_that_it_is_among(world, table):
    mine, theirs = table.hands
    table.show_win(mine[0], among=mine)
    world.update(1)
    assert [card.pose.brightness < 1 for card in (mine[0], mine[1], theirs[0])] == [0, 1, 0]
