"""Seating on any canvas, and resizing at any instant."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import DragBehavior, Fan, Grid, Row, Table, World, standard_deck
from cardfx.entities.pose import Bounds

CANVASES = [(540, 960), (540, 1170), (720, 960), (1280, 960), (1707, 720), (2560, 1080)]


def overlap(a, b):
    across = min(a.right, b.right) - max(a.left, b.left)
    return across > 1e-6 and min(a.top, b.top) - max(a.bottom, b.bottom) > 1e-6


@pytest.mark.parametrize("canvas", CANVASES, ids=str)
@pytest.mark.parametrize(("layout", "count"), [(Row(), 13), (Fan(), 13), (Grid(2, 3), 6)], ids=str)
def test_everything_fits_any_canvas_without_overlap(canvas, layout, count):
    for hands, board, shoe in itertools.product(range(1, 9), (0, 5), (False, True)):
        table = Table(World(), hands, layout, board, piles=True, canvas=canvas)
        table.shoe.visible = shoe
        for hand in table.hands:
            hand.fill([None] * count)
        boxes = [hand._impl.geometry.frame() for hand in table.hands]
        boxes += [zone.bounds for zone in table.zones[hands:] if zone.visible]
        if shoe:
            boxes.append(Bounds(canvas[0] - 244, canvas[0], canvas[1] - 170, canvas[1]))
        for box in boxes:
            assert 0 <= box.left < box.right <= canvas[0]
            assert 0 <= box.bottom < box.top <= canvas[1]
        assert not [pair for pair in itertools.combinations(boxes, 2) if overlap(*pair)]


@pytest.mark.parametrize("layout", [Row(), Fan()], ids=str)
@pytest.mark.parametrize("hands", [1, 4, 8])
def test_on_a_phone_a_hand_of_thirteen_shows_every_index(world, layout, hands):
    cards = Table(world, hands, layout, canvas=(540, 960)).hands[0].fill([None] * 13)
    assert cards[0].scale > 0.65
    assert min(cards.x[1:] - cards.x[:-1]) > 0.26 * 140 * cards[0].scale


def test_a_resize_moves_all_but_what_the_game_has_placed(world):
    table = Table(world, hands=2)
    fixed, corner = (
        table.add_zone("a", x=9, y=9),
        table.add_zone("b", x=-80, y=-99, stick="top-right"),
    )
    middle, moved = table.add_zone("c"), table.add_zone("d", stick="right")
    table.hands[1].x = moved.x = 300
    kept = table.hands[1].slot(0)
    table.canvas = 540, 960
    table.deck.fill("As")
    places = [(zone.x, zone.y) for zone in (fixed, corner, middle, moved)]
    assert places == [(9, 9), (460, 861), (270, 480), (300, 360)]
    assert (table.hands[1].slot(0), table.hands[0].x) == (kept, 270)
    assert (table.canvas, table.shoe.position) == ((540, 960), (441, 911))


@pytest.mark.parametrize("canvas", [(0, 5), (5, float("nan")), (1, 2, 3)])
def test_a_bad_canvas_or_stick_changes_nothing(world, canvas):
    table = Table(world)
    with pytest.raises(ValueError, match="canvas"):
        table.canvas = canvas
    with pytest.raises(ValueError, match="did you mean 'top-left'"):
        table.add_zone("a", stick="topleft")
    assert (table.canvas, len(table.zones)) == ((1280, 720), 5)


def test_a_games_own_seating_turns_its_hands_and_leaves_the_middle_to_the_piles(world):
    class Facing:
        def seats(self, count, canvas):
            width, height = canvas
            return [(110, height / 2, 500, 200, 90), (width - 110, height / 2, 500, 200, -90)][
                : count if width > 600 else 1
            ]

    table = Table(world, hands=2, seating=Facing(), piles=True)
    assert [hand.slot(0)[:3] for hand in table.hands] == [(110, 360, 90), (1170, 360, -90)]
    assert (table.hold.x, table.hold.scale) == (640, 1)
    with pytest.raises(ValueError, match="gave 1 seats for 2 hands"):
        table.canvas = 540, 960
    assert table.canvas == (1280, 720)


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.floats(0, 1.2), st.sampled_from([*CANVASES, (1280, 720), (1, 1)])), min_size=1
    ),
    st.booleans(),
)
def test_a_resize_at_any_instant_leaves_no_card_astray(resizes, calm):
    def play(canvas):
        table = Table(World(), 3, Fan(), 2, seed=1, canvas=canvas)
        table.world.reduced_motion = calm
        table.deck.fill(standard_deck()[:8])
        held = table.hands[0].fill("Ah")[0]
        table.deal(1, source=table.shoe, step=0.1)
        table.shuffle()
        table.draw_from_deck()
        table.swap(table.hands[1][0])
        return table, held

    table, held = play((1280, 720))
    pointer = table.world.pointer
    held.attach(DragBehavior(reorder=True))
    pointer.move(held.x, held.y)
    pointer.press()
    pointer.move(held.x + 60, held.y + 300)
    for dt, canvas in resizes:
        table.world.update(dt)
        table.canvas = canvas
    assert pointer.dragged is not None
    pointer.cancel()
    fresh, _ = play(table.canvas)
    for each in (table, fresh):
        each.world.update(60)
    for card, twin in zip(table.world.cards, fresh.world.cards, strict=True):
        for name in ("x", "y", "angle", "scale_x", "scale_y", "flip", "opacity", "z"):
            assert getattr(card, name) == pytest.approx(getattr(twin, name))
