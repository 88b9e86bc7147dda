import pytest

from cardfx import DragBehavior, Face, Row, Table, Tween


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


@pytest.mark.parametrize(("min_size", "taken"), [(None, False), ((1000, 100), True)])
def test_a_zone_takes_drops_all_over_its_min_size(world, table, min_size, taken):
    lane = table.add_zone("lane", Row(), x=640, y=400, scale=0.5, min_size=min_size)
    card, dropped = world.spawn("As", x=100, y=400), []
    card.attach(DragBehavior())
    world.pointer.on_drop = lambda card, zone, drop: dropped.append(zone)
    world.pointer.move(100, 400)
    world.pointer.press()
    world.pointer.move(420, 400)
    world.pointer.release()
    assert dropped == [lane if taken else None]


def test_a_min_size_turns_and_scales_with_its_zone_and_yields_to_its_cards(table):
    lane = table.add_zone("lane", Row(gap=0), x=600, y=400, scale=0.5, min_size=(400, 0))
    assert lane.bounds == (500, 700, 351, 449)
    lane.angle = 90
    assert lane.bounds == pytest.approx((551, 649, 300, 500))
    lane.fill(["As"] * 4)
    assert lane.bounds.height == pytest.approx(280)


@pytest.mark.parametrize("size", [400, (400, -1), (400, float("nan")), "ab"])
def test_a_bad_min_size_adds_no_zone(table, size):
    with pytest.raises(ValueError, match="min_size"):
        table.add_zone("lane", min_size=size)
    assert "lane" not in table.snapshot()["zones"]
