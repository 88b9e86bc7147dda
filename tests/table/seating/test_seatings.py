import itertools
import math

import pytest

from cardfx import Boxes, Compass, Fan, MoveError, Oval, Seat, Table, Trick, standard_deck
from cardfx.entities.pose import bounds_of
from cardfx.table.chips import table_chips
from cardfx.table.seating.plan import PLATE_SIZE, piece_scale
from cardfx.table.table import table_impl

CANVASES = [(1280, 720), (540, 960), (2560, 1080), (960, 960)]


def overlap(a, b):
    return min(a.right - b.left, b.right - a.left, a.top - b.bottom, b.top - a.bottom)


def dealt(world, seating, count, canvas, shoe=False):
    table = Table(world, count, Fan(), 5, seating=seating, canvas=canvas, shoe=shoe)
    table.deck.visible = table.discard.visible = table.hold.visible = False
    table.deck.fill(() if shoe else standard_deck())
    table.deal(2)
    world.finish_all()
    return table


def seat_boxes(table):
    """For each hand: its panel, or else its cards and its plate."""
    size = [side * piece_scale(table.canvas) for side in PLATE_SIZE]
    for hand in table_impl(table).hands:
        plate = hand.geometry.plate
        yield (
            [hand.geometry.bounds, bounds_of(*plate, *size, 0)]
            if plate
            else [hand.geometry.frame()]
        )


@pytest.mark.parametrize("shoe", [False, True])
@pytest.mark.parametrize("canvas", CANVASES)
@pytest.mark.parametrize("seating", [Boxes(), Oval(), Compass()], ids=repr)
def test_any_number_sit_on_the_canvas_clockwise_and_apart(world, seating, canvas, shoe):
    for count in range(2, 11):
        table = dealt(world, seating, count, canvas, shoe)
        groups = [*seat_boxes(table), [table.board.bounds]]
        groups += [[bounds_of(canvas[0] - 110, canvas[1] - 80, 220, 160, 0)]] * shoe
        for box in itertools.chain(*groups):
            assert 0 <= box.left < box.right <= canvas[0], count
            assert 0 <= box.bottom < box.top <= canvas[1], count
        for one, other in itertools.combinations(groups, 2):
            assert max(itertools.starmap(overlap, itertools.product(one, other))) < 1, count
        x, y = table.board.x, table.board.y
        turns = [math.atan2(x - hand.x, y - hand.y + 1e-9) % math.tau for hand in table.hands[1:]]
        assert turns == sorted(turns), count
        table.clear()


@pytest.mark.parametrize("canvas", CANVASES[:3])
def test_chips_lie_on_the_felt_apart_and_clear_of_the_cards(world, canvas):
    for count in (2, 6, 9, 10):
        table = dealt(world, Oval(), count, canvas)
        rail, spots = table_impl(table).plan.rail, table_impl(table).chips.spots
        points = [spots.pot, *spots.chips, *spots.bets, *spots.buttons]
        chips = [bounds_of(x, y, 48 * spots.scale, 42 * spots.scale, 0) for x, y in points]
        taken = [*itertools.chain(*seat_boxes(table)), table.board.bounds]
        pairs = *itertools.combinations(chips, 2), *itertools.product(chips, taken)
        assert max(itertools.starmap(overlap, pairs)) < 1, count
        radius = min(rail[2:4]) / 2
        for x, y in points:
            across = max(abs(x - rail.x) - (rail.width / 2 - radius), 0)
            up = max(abs(y - rail.y) - (rail.height / 2 - radius), 0)
            assert math.hypot(across, up) < radius - 34 * piece_scale(canvas), count
        table.clear()


def test_a_table_without_chips_never_looks_for_room_for_them(world, monkeypatch):
    asked, find = [], table_chips.chip_spots
    monkeypatch.setattr(table_chips, "chip_spots", lambda table: asked.append(1) or find(table))
    table = dealt(world, Oval(), 4, (1280, 720))
    table.canvas = 540, 960
    table.restore(table.snapshot())
    table.clear()
    assert not asked
    assert 0 < table.hands[1].bet.x < 270
    assert asked == [1]


def test_bottom_turns_the_table(world):
    usual, turned = (Table(world, 6, seating=Oval(), bottom=bottom) for bottom in (0, 4))
    places = [(hand.x, hand.y, hand.scale) for hand in usual.hands]
    assert [(hand.x, hand.y, hand.scale) for hand in turned.hands] == places[2:] + places[:2]
    assert [hand.title for hand in turned.hands[3:]] == ["Player 4", "You", "Player 6"]


def test_the_compass_turns_hands_along_their_edges(world):
    table = dealt(world, Compass(), 4, (1280, 720))
    assert [hand.angle for hand in table.hands] == [0, 90, 180, -90]
    assert table.hands[1][0].x == pytest.approx(table.hands[1][1].x)


def test_with_no_shoe_the_deck_deals(world):
    table = Table(world, 2, shoe=False)
    assert not table.shoe.visible
    with pytest.raises(MoveError, match="deck"):
        table.deal()
    table.deck.fill("2c 3c 4c")
    table.deal()
    assert [hand[0].face for hand in table.hands] == ["4c", "3c"]


def test_a_plate_follows_a_hand_that_is_moved_and_goes_with_its_panel(world):
    class Plated:
        def seats(self, count, canvas):
            return [Seat(400, 200, 300, 200, plate=(400, 80))]

    table = Table(world, seating=Plated())
    geometry = table_impl(table).hands[0].geometry
    table.hands[0].x += 50
    assert geometry.plate == (450, 80)
    table.hands[0].panel = False
    assert geometry.plate is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": 11}, "hands"),
        ({"hands": 3, "bottom": 3}, "bottom"),
        ({"shoe": "no"}, "shoe must be True or False"),
        ({"seating": Oval}, r"Oval\(\)"),
    ],
)
def test_bad_options_are_named(world, options, message):
    with pytest.raises(ValueError, match=message):
        Table(world, **options)


def test_a_trick_lies_toward_its_players_until_it_is_seen_to_leave(world):
    table = dealt(world, Compass(), 4, (1280, 720))
    table.board.fill([])
    table.board.layout = trick = Trick(scatter=0)
    cards = [table.hands[seat][0] for seat in (2, 3, 0, 1)]
    for card in cards:
        table.move(card, table.board)
    table.shuffle(blocking=True)
    table.move(cards, table.discard, blocking=True)
    world.update(0.1)
    table.canvas = 540, 960  # they are laid out anew, though they have left in truth
    world.update(0.6)
    north, east, south, west = cards
    assert table.board.layout is trick
    assert west.x < north.x == pytest.approx(south.x)
    assert south.x < east.x
    assert south.y < west.y < north.y
    assert min(north.y - south.y, east.x - west.x) > 80
