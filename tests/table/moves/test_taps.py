import pytest

from cardfx import Fan, MoveError, Table


@pytest.fixture
def table(world):
    table = Table(world, hands=2)
    table.hands[0].fill("As Kd Qh", face_up=True)
    return table


def test_a_tap_adds_to_the_slots_angle_in_any_layout(table, settle, at_rest):
    hand = table.hands[0]
    card = hand[0]
    move = table.tap(card)
    assert (card.tapped, card.angle, move.duration) == (True, 0, 0.22)
    settle()
    assert card.angle == 90
    hand.layout = Fan()
    settle()
    assert card.angle == pytest.approx(table.hands[0][2].angle * -1 + 90)
    assert list(table.untap(hand).cards) == [card]
    settle()
    assert not card.tapped
    at_rest(table)


def test_a_tap_is_not_seen_before_its_turn(world, table):
    card = table.hands[0][0]
    table.flip(card)
    table.tap(card, 45)
    world.update(0.3)
    assert card.angle == 0
    world.update(0.3)
    assert card.angle == 45


def test_a_tap_ends_when_the_card_leaves_its_zone(table, settle):
    first, second = table.hands
    card = first[0]
    table.tap(card)
    table.move(card, first)
    assert (card.tapped, card.came_from) == (True, None)
    table.move(card, second)
    settle()
    assert (card.tapped, card.came_from, card.angle) == (False, first, second.slot(0).angle)


def test_a_bad_tap_changes_nothing(world, table):
    card = table.hands[0][0]
    with pytest.raises(MoveError, match="in no zone"):
        table.tap([card, world.spawn("2c")])
    with pytest.raises(ValueError, match="a tap's angle"):
        table.tap(card, float("nan"))
    assert not card.tapped
