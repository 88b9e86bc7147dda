import math

import pytest


@pytest.fixture
def game(bare):
    return bare(navigate_hud=True)


def buttons(view, heard, count=12):
    return [
        view.button(str(n), on_click=lambda n=n: heard.append(n), width=60, height=30, color="red")
        for n in range(count)
    ]


def reds(game):
    left, top, right, bottom = game.screenshot().getchannel("R").point(lambda v: v > 120).getbbox()
    return left, right, 180 - bottom, 180 - top


def test_children_past_its_height_are_cut_off_and_scroll_by_the_wheel(game):
    heard = []
    column = game.view.column(*buttons(game.view, heard), height=100, gap=10)
    assert column.bounds[2:] == (40, 140)
    assert reds(game)[2] == 40
    game.click((150, 30))
    assert heard == []
    game.move((150, 120))
    game.scroll(-1)
    game.wait(0.8)
    assert (column.scroll, reds(game)[3]) == (pytest.approx(110, abs=0.1), 140)
    game.click((150, 100))
    assert heard == [3]
    column.scroll = math.inf
    assert column.children[-1].bounds.bottom == 48
    column.children = column.children[:2]
    assert (column.scroll, column.scroller) == (0, None)


@pytest.mark.parametrize("flow", ["row", "column"])
def test_the_bar_drags_and_the_focus_is_revealed(game, flow):
    heard, make = [], getattr(game.view, flow)
    box = make(*buttons(game.view, heard), max_width=200, max_height=100, scale=1.25)
    edges, last = box.bounds, box.children[-1]
    start = (
        (edges.left + 20, edges.bottom + 11)
        if flow == "row"
        else (edges.right - 11, edges.top - 20)
    )
    game.drag(start, (310, 5))
    game.click(last)
    box.scroll = 0
    game.move((2, 2))
    for _ in range(11):
        game.key("right" if flow == "row" else "down")
    game.wait(0.8)
    game.key("enter")
    assert heard == [11, 10]
    seen = box.children[10].bounds
    assert edges.left <= seen.left < seen.right < edges.right
    assert edges.bottom < seen.bottom < seen.top <= edges.top


def test_max_height_fits_until_it_is_reached(game):
    column = game.view.column(*buttons(game.view, [], 2), max_height=100)
    assert column.height == 72
    column.children = buttons(game.view, [], 5)
    assert column.height == 100


def test_a_long_list_draws_only_what_shows(game):
    column = game.view.column(*range(400), height=100)
    game.step()
    before = game.view.sprites.stats.bytes_uploaded
    column.scroll = 9000
    assert game.screenshot().getbbox()[1::2] == pytest.approx((40, 140), abs=14)
    assert game.view.sprites.stats.bytes_uploaded - before < 30_000
