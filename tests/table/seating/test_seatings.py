import itertools
import math

import pytest

from cardfx import (
    Bounds,
    Boxes,
    CardArt,
    Compass,
    Fan,
    MoveError,
    Oval,
    Seat,
    Table,
    Theme,
    Trick,
    standard_deck,
)
from cardfx.entities.pose import bounds_of
from cardfx.table.chips import table_chips
from cardfx.table.seating.plan import PLATE_SIZE, piece_scale
from cardfx.table.table import table_impl
from cardfx.views.decor.chip_pictures import ChipPictures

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


@pytest.mark.parametrize("canvas", CANVASES)
@pytest.mark.parametrize("seating", [Boxes(), Oval(), Compass()], ids=repr)
def test_chips_and_their_figures_keep_clear_of_seven_cards_and_each_other(world, seating, canvas):
    for count, board, shoe in zip(range(1, 11), itertools.cycle([5, 5, 0]), [True, False] * 5):
        layout = Fan() if count % 4 else None
        table = Table(world, count, layout, board, seating=seating, canvas=canvas, shoe=shoe)
        impl = table_impl(table)
        impl.chips.set_art(ChipPictures(CardArt(), Theme()))
        for hand in table.hands:
            hand.fill(standard_deck()[:7])
            hand.chips.amount = hand.bet.amount = 987_654
        table.board.fill(standard_deck()[:board])
        for index in range(4):
            table.pots[index].amount = 987_654
        taken = [*itertools.chain(*seat_boxes(table)), *[table.board.bounds] * bool(board)]
        taken += [bounds_of(canvas[0] - 110, canvas[1] - 80, 220, 160, 0)] * shoe
        size = 48 * impl.chips.spots.scale, 42 * impl.chips.spots.scale
        piles = [bounds_of(*spot[:2], *size, 0) for spot in impl.chips.spots.buttons]
        for pile in impl.chips.piles.values():
            x, y, scale = (
                impl.world.store.posed(name)[[chip.row for chip in pile.chips]]
                for name in ("x", "y", "scale_x")
            )
            half, top = pile.spot.width / 2, (y + 21 * scale).max()
            assert abs(x - pile.x).max() + 24 * scale[0] < half + 0.01
            has_figure = pile.kind != "chips" or not impl.hands[pile.hand].geometry.plate
            bottom = pile.y - (54 if has_figure else 21) * pile.scale
            piles.append(Bounds(pile.x - half, pile.x + half, bottom, top))
        pairs = *itertools.combinations(piles, 2), *itertools.product(piles, taken)
        assert max(itertools.starmap(overlap, pairs)) < 1, count
        assert all(0 <= box.left < box.right <= canvas[0] for box in piles), count
        assert all(0 <= box.bottom < box.top <= canvas[1] for box in piles), count
        table.clear()


@pytest.mark.parametrize("canvas", CANVASES[:3])
def test_chips_lie_on_the_felt(world, canvas):
    for count in (2, 6, 9, 10):
        table = dealt(world, Oval(), count, canvas)
        spots, rail = table_impl(table).chips.spots, table_impl(table).plan.rail
        radius = min(rail[2:4]) / 2
        for x, y, *_ in (*spots.pots, *spots.chips, *spots.bets, *spots.buttons):
            across = max(abs(x - rail.x) - (rail.width / 2 - radius), 0)
            up = max(abs(y - rail.y) - (rail.height / 2 - radius), 0)
            assert math.hypot(across, up) < radius - 34 * piece_scale(canvas), count
        table.clear()


@pytest.mark.parametrize("canvas", CANVASES)
@pytest.mark.parametrize("seating", [Boxes(), Oval(), Compass()], ids=repr)
def test_winning_cards_stay_on_the_canvas(world, seating, canvas):
    for count, layout in itertools.product((2, 5), (Fan(), None)):
        table = Table(world, count, layout, 5, seating=seating, canvas=canvas, shoe=False)
        cards = [card for hand in table.hands for card in hand.fill("Ah Kh Qs 2c")]
        table.show_win(cards)
        world.update(2)
        for pose in (card.pose for card in cards):
            box = bounds_of(pose.x, pose.y, 140 * pose.scale_x, 196 * pose.scale_y, pose.angle)
            assert 0 <= box.left < box.right <= canvas[0]
            assert 0 <= box.bottom < box.top <= canvas[1]
        table.clear()


def test_a_games_own_seating_may_plan_the_whole_table(world):
    class Low(Oval):
        def plan(self, needs):
            return super().plan(needs)._replace(middle=Seat(640, 300, 300, 100), shoe=(90, 600))

    class Crooked(Oval):
        def plan(self, needs):
            return super().plan(needs)._replace(shoe=(math.nan, 0))

    table = Table(world, 4, board=5, seating=Low())
    assert (table.board.y, table.shoe.x) == (300, 90)
    assert table.hands[1].x == Table(world, 4, board=5, seating=Oval()).hands[1].x
    with pytest.raises(ValueError, match=r"the shoe from Crooked.plan\(\)"):
        Table(world, 4, seating=Crooked())


def test_a_table_without_chips_never_looks_for_room_for_them(world, monkeypatch):
    asked, find = [], table_chips.chip_spots
    monkeypatch.setattr(table_chips, "chip_spots", lambda *given: asked.append(1) or find(*given))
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
