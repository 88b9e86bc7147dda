import pytest

from cardfx import Cascade, Grid, Row, Table, Tween, World


@pytest.fixture
def game(bare):
    return bare(size=(320, 180), canvas=(1280, 720), fit="expand")


@pytest.fixture
def table(game):
    return Table(game.view.world, 0)


def solitaire(view, table, **options):
    piles = [table.add_zone(f"pile {n}") for n in range(6)]
    columns = [table.add_zone(f"column {n}", Cascade()) for n in range(7)]
    top = view.row(*piles[:2], None, *piles[2:])
    return view.column(top, view.row(*columns), **options), piles, columns


def test_zones_are_placed_at_the_call_and_play_never_shifts_them(game, table):
    hand, pile = table.add_zone("hand", Row(width=400)), table.add_zone("pile", scale=0.5)
    grid, wide = table.add_zone("grid", Grid(1, 2, gap=10)), table.add_zone("w", min_size=(200, 50))
    row = game.view.row(hand, pile, grid, wide, gap=10, stick="left")
    places = [(216, 360), (461, 360), (651, 360), (906, 360)]
    assert [(zone.x, zone.y) for zone in row.children] == places
    hand.fill("As 2s 3s 4s 5s 6s")
    game.wait(0.5)
    assert ([(zone.x, zone.y) for zone in row.children], pile.scale) == (places, 0.5)
    assert hand.bounds[:2] == pytest.approx((16, 416))


def test_a_fitted_table_lines_up_and_its_cascades_end_over_the_buttons(game, table):
    _, piles, columns = solitaire(game.view, table, stick="top", fit=True)
    strip = game.view.row(game.view.button("Undo"), stick="bottom")
    columns[0].fill(["As"] * 19, face_up=True)
    for size in ((320, 180), (180, 320), (400, 120)):
        game.resize(*size)
        game.wait(0.3)
        assert [each.x for each in piles] == pytest.approx([c.x for c in columns[:2] + columns[3:]])
        assert piles[0].bounds.top == pytest.approx(game.view.canvas[1] - 16)
        assert columns[0].bounds.top == pytest.approx(piles[0].bounds.bottom - 12 * piles[0].scale)
        assert columns[0].bounds.bottom >= strip.bounds.top + 15
        assert columns[0].bounds.left >= 16 - 1e-6
        assert columns[0][-1].y == pytest.approx(columns[0].slot(18).y)
    assert columns[0].bounds.bottom == pytest.approx(strip.bounds.top + 16, abs=1)


def test_zones_move_and_hide_with_it_and_are_let_go(game, table):
    pile = table.add_zone("pile")
    (card,) = pile.fill("As")
    row = game.view.row(pile, layer="screen")
    game.view.world.play(Tween(x=200, scale=0.5).on(row))
    game.wait(0.1)
    assert 200 < card.x == pytest.approx(row.x)
    game.settle()
    row.visible = False
    assert (pile.visible, pile.layer, pile.scale) == (False, "screen", 0.5)
    row.remove()
    pile.layout, row.x = Row(), 900
    assert (pile.visible, pile.x) == (True, 200)


def test_a_new_layout_or_scale_reflows_the_row(game, table):
    first, second = table.add_zone("first"), table.add_zone("second")
    row = game.view.row(first, second, gap=0, stick="left")
    first.layout = Row(width=300)
    assert second.x == 16 + 300 + 70
    first.scale = 0.5
    assert (second.x, first.scale) == (16 + 150 + 70, 0.5)
    other = game.view.row(first, x=900, y=100)
    assert (row.children, other.children, first.x, first.scale) == ((second,), (first,), 900, 0.5)


def test_zones_shrink_where_widgets_would_scroll(game, table):
    zones = [table.add_zone(str(n)) for n in range(4)]
    row = game.view.row(*zones, gap=0, width=280)
    assert (row.width, row.height, zones[0].scale, zones[0].x) == (280, 98, 0.5, 535)


def test_a_panel_lies_under_its_zones_cards(game, table):
    pile = table.add_zone("pile")
    pile.fill("red", face_up=True)
    game.view.row(pile, panel=True, color="blue")
    assert game.screenshot().getpixel((160, 90)) == (255, 0, 0)
    assert game.screenshot().getpixel((140, 90))[2] > 200


def test_zones_are_never_pinned_nor_taken_from_another_world(game, table):
    card, view = game.view.world.spawn(), game.view
    with pytest.raises(ValueError, match="cannot be pinned"):
        card.pin(view.row(table.add_zone("pile")))
    with pytest.raises(ValueError, match="cannot go in a pinned container"):
        card.pin(view.row()).children = [table.add_zone("other")]
    with pytest.raises(ValueError, match="another view"):
        view.row(Table(World(), 0).add_zone("pile"))


def test_a_zone_fitted_again_and_again_starts_from_its_own_scale(game, table):
    zone, button = table.add_zone("pile", scale=0.5, angle=90), game.view.button("Go")
    first, scales = game.view.row(zone, button, fit=True, angle=10), []
    for _ in range(3):
        first.children = [zone]
        first.remove()
        first = game.view.row(zone, button, fit=True)
        scales.append(zone.scale * 44 / button.bounds.height)
    assert (scales, zone.angle) == (pytest.approx([0.5] * 3), 90)


def test_a_zone_takes_the_room_of_the_cards_that_it_came_with(game, table):
    game.view.art.add("token", game.view.art.image("red"), size=(50, 60))
    zone = table.add_zone("tokens", Grid(1, 2, gap=10))
    zone.fill(["token"])
    row = game.view.row(zone)
    zone.fill([])
    assert (row.width, row.height) == (110, 60)


def test_a_row_leaves_room_for_a_title_and_its_cards_stay_level(game, table):
    titled, plain = table.add_zone("stock", title="Stock"), table.add_zone("waste")
    game.view.row(titled, plain, stick="top")
    assert titled.bounds.top == plain.bounds.top == 720 - 16 - 30
