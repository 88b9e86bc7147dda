import inspect

import numpy as np
import pytest

from cardfx import CardView, Container, Tween
from cardfx.ui.containers.keywords import ContainerOptions
from cardfx.ui.containers.layout import Layout


def boxes(view, *sizes, **options):
    return [view.panel(width=width, height=height, **options) for width, height in sizes]


def lit(game, channel="R"):
    """The box round what is bright in one channel, as left, right, bottom and top."""
    found = game.screenshot().getchannel(channel).point(lambda level: level > 200).getbbox()
    return found and (found[0], found[2], 180 - found[3], 180 - found[1])


def red(view, width=40, height=20):
    return view.panel(width=width, height=height, color="red", border_color="red", radius=0)


def test_a_row_places_its_children_with_gaps_and_padding(game):
    a, b = boxes(game.view, (40, 20), (60, 50))
    row = game.view.row(a, b, x=100, y=90, gap=10, padding=(4, 6), align="top")
    assert (row.width, row.height, row.bounds) == (118, 62, (41, 159, 59, 121))
    assert (a.bounds, b.bounds) == ((45, 85, 95, 115), (95, 155, 65, 115))
    assert (row.children, a.container, (a.x, a.y)) == ((a, b), row, (0, 0))


@pytest.mark.parametrize(("align", "left"), [("left", 130), (None, 140), ("right", 150)])
def test_a_column_aligns_across(game, align, left):
    a, b = boxes(game.view, (40, 20), (60, 20))
    game.view.column(a, b, align=align, gap=0)
    assert (a.bounds, b.bounds) == ((left, left + 40, 90, 110), (130, 190, 70, 90))


def test_stretch_widens_only_what_has_no_width_of_its_own(game):
    view = game.view
    short, fixed, long = view.button("Go"), view.button("No", width=60), view.button("A long one")
    inner = view.column(view.bar(), align="stretch", width=None)
    column = view.column(short, fixed, long, inner, align="stretch", width=260)
    assert [each.width for each in (short, fixed, long, *inner.children)] == [260, 60, 260, 260]
    column.align = None
    assert short.width < long.width < 200 == inner.children[0].width


def test_a_grid_lines_up_text_and_takes_an_align_for_each_column(game):
    grid = game.view.grid(
        [["", "Total"], ["Ann", 7], ["Bartholomew", 1200]], align=["left", "right"]
    )
    names, totals = zip(*grid.children, strict=True)
    assert [each.text for each in totals] == ["Total", "7", "1200"]
    assert len({round(each.bounds.left, 6) for each in names}) == 1
    assert len({round(each.bounds.right, 6) for each in totals}) == 1
    grid.children = [["", "Total"], ["Ann", 8]]
    assert grid.children == tuple(zip(names[:2], totals[:2], strict=True))
    assert totals[1].text == "8"


def test_none_is_as_large_as_its_neighbours_and_a_hidden_child_takes_no_room(game):
    a, b, c = boxes(game.view, (40, 20), (30, 20), (10, 20))
    row = game.view.row(a, None, b, c, gap=2)
    assert row.width == 40 + 40 + 30 + 10 + 6
    a.visible = False
    assert row.width == 30 + 30 + 10 + 4
    c.opacity = 0
    assert row.width == 74


@pytest.mark.parametrize(
    ("stick", "box"),
    [
        ("bottom", (140, 180, 16, 36)),
        ("top-right", (264, 304, 144, 164)),
        (None, (140, 180, 80, 100)),
    ],
)
def test_with_no_place_it_sits_just_inside_its_stick(game, stick, box):
    assert game.view.row(red(game.view), stick=stick).bounds == box
    assert lit(game) == box


def test_a_lone_widget_needs_no_place_either(bare):
    game = bare(fit="expand")
    middle, corner = game.view.label("Hi"), game.view.button("Hi", y=40, stick="bottom-right")
    game.resize(640, 180)
    assert (middle.x, middle.y) == middle.canvas_position == (320, 90)
    assert (corner.bounds.right, corner.canvas_position[1]) == (624, 40)


def test_it_sits_over_the_hint_and_a_fitted_one_keeps_clear_of_it(game):
    view = game.view
    fitted = view.row(*boxes(view, (10, 10)), fit=True)
    assert fitted.bounds == pytest.approx((86, 234, 16, 164))
    strip = view.row(red(view), stick="bottom")
    view.hint = "[N] new"
    assert strip.bounds.bottom == 40
    assert fitted.bounds[2:] == pytest.approx((76, 164))
    strip.remove()
    fitted.fit = "shrink"
    assert fitted.width == 10


def test_it_moves_turns_fades_hides_and_is_removed_with_its_widgets(game):
    view = game.view
    outer = view.column(view.row(None, child := red(view), gap=0))
    view.world.play(Tween(x=100, scale=2, angle=90).on(outer))
    game.settle()
    assert lit(game) == child.bounds == pytest.approx((80, 120, 10, 90))
    outer.opacity = 0.5
    assert game.screenshot().getpixel((100, 130)) == pytest.approx((128, 0, 0), abs=12)
    outer.visible = False
    assert game.screenshot().getbbox() is None
    outer.visible = True
    outer.remove()
    assert game.screenshot().getbbox() is None
    with pytest.raises(ValueError, match="has been removed"):
        view.row(child)


@pytest.mark.parametrize(
    ("upright", "box"), [(False, (150, 170, 50, 90)), (True, (160, 200, 80, 100))]
)
def test_it_is_pinned_with_its_widgets(game, upright, box):
    card = game.view.world.spawn("blue", x=160, y=90, angle=90)
    row = card.pin(game.view.row(None, child := red(game.view), gap=0), upright=upright)
    assert lit(game) == pytest.approx(box, abs=1)
    assert child.bounds == pytest.approx(box)
    assert (row.parent, child.parent, child.layer) == (card, None, "table")
    card.destroy()
    assert game.screenshot().getbbox() is None


def test_children_can_be_assigned_moved_and_brought_back(game):
    view = game.view
    first, second = view.column(red(view)), view.label("Two")
    tabs, other = view.row(first), view.grid([[second, "x"]], x=20, y=20, opacity=0)
    tabs.children = [second]
    assert (other.children[0][0], first.container, lit(game, "R") != (140, 180, 80, 100)) == (
        None,
        None,
        True,
    )
    tabs.children = [first]
    assert lit(game) == (140, 180, 80, 100)
    first.remove()
    assert (tabs.children, tabs.width) == ((), 0)


@pytest.mark.parametrize("reduced", [False, True])
def test_it_reflows_smoothly_unless_motion_is_reduced(game, reduced):
    view = game.view
    view.world.reduced_motion, view.world.speed = reduced, 0
    a, b = boxes(view, (40, 20), (40, 20))
    view.row(view.row(a), b, stick="left", gap=0)
    game.step()
    a.width, lefts = 100, []
    for _ in range(20):
        lefts.append(b.bounds.left)
        assert not view.world.busy
        game.step()
    assert lefts == sorted(lefts)
    assert (lefts[0], lefts[-1], len(set(lefts)) > 6) == (116 if reduced else 56, 116, not reduced)


def test_text_that_grows_keeps_its_aligned_edge_still(game):
    label = game.view.label("Hi")
    game.view.column(label, "x", align="left", stick="top-left", panel=True)
    game.step()
    label.text = "A much longer line"
    for _ in range(15):
        assert label.bounds.left == pytest.approx(36)
        game.step()


def test_a_change_lays_out_only_its_own_containers_and_stillness_nothing(game, monkeypatch):
    view, measured = game.view, []
    rows = [view.row(view.label(n), view.bar(width=20)) for n in range(5)]
    column, _ = view.column(*rows), view.column("apart")
    game.step(2)
    measure = Layout.measure
    monkeypatch.setattr(Layout, "measure", lambda self: measured.append(self._box) or measure(self))
    uploaded = view.sprites.stats.bytes_uploaded
    game.step(3)
    assert view.sprites.stats.bytes_uploaded == uploaded
    rows[2].children[0].text, rows[3].children[1].value, column.x = 7, 0.5, 100
    game.step()
    assert measured == []
    rows[2].children[0].text = "wider"
    game.step(20)
    assert measured == [rows[2], column]


def test_it_is_drawn_as_one_among_other_widgets(game):
    view = game.view
    row = view.row(red(view))
    view.panel(160, 90, 90, 90, color="blue", border_color="blue")
    row.children[0].z = 9
    assert lit(game) is None
    row.z = 1
    assert lit(game) == (140, 180, 80, 100)


def test_the_window_layer_is_left_to_its_own_pass(game):
    column = game.view.column(child := red(game.view), layer="window")
    assert (child.layer, column.canvas_position) == ("window", (640, 360))
    with pytest.raises(ValueError, match="takes its container's layer"):
        child.layer = "hud"


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda view, box: view.row(box, gap=-1), "gap cannot be negative"),
        (lambda view, box: view.row(box, padding=(1, -1)), "padding cannot be negative"),
        (lambda view, box: view.row(box, align="left"), "unknown row align 'left'"),
        (lambda view, box: view.row(box, fit="yes"), "True, False or 'shrink'"),
        (lambda view, box: view.grid([[box, "a"], ["b"]]), "row 1 has 1 places and row 0 has 2"),
        (lambda view, box: view.grid(["ab", "cd"]), "each row of a grid must be a list"),
        (lambda view, box: view.grid([[box]], align=["left"] * 2), "2 values for a grid of 1"),
        (lambda view, box: view.row(box, "a", box), "among the children twice"),
        (lambda view, box: view.row([box]), "unpack a list"),
        (lambda view, box: view.row(box, view.arrow((0, 0), (0, 0))), "other than arrows"),
        (lambda view, box: view.row("a", box, CardView().label("b")), "another view"),
        (lambda view, box: setattr(box, "children", ["a", box]), "inside itself"),
        (lambda view, box: setattr(box.children[0], "children", [box]), "inside itself"),
        (lambda view, box: setattr(box, "children", "text"), "children must be a list"),
        (lambda view, box: setattr(box, "flow", "grid"), "a grid cannot become"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(game, make, complaint):
    box = game.view.row(game.view.column(red(game.view)), x=50, y=50)
    before = np.asarray(game.screenshot())
    with pytest.raises(ValueError, match=complaint):
        make(game.view, box)
    assert box.container is None
    assert (np.asarray(game.screenshot()) == before).all()


def test_the_methods_show_their_options():
    label, row = (inspect.signature(each).parameters for each in (CardView.label, CardView.row))
    assert list(label)[:4] == ["self", "text", "x", "y"]
    assert (label["size"].default, row["gap"].default, row["stick"].default) == (22, 12, None)
    assert Container.__name__ in str(inspect.signature(CardView.grid).return_annotation)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda view: view.label("a", colour="red"), "no 'colour'; did you mean 'color'"),
        (lambda view: view.label("a", 1, 2, 3), "takes text, x, y by position"),
        (lambda view: view.label("a", text="b"), "given 'text' twice"),
        (lambda view: view.button(), "needs its 'text'"),
    ],
)
def test_a_wrong_call_is_a_type_error(game, make, complaint):
    with pytest.raises(TypeError, match=complaint):
        make(game.view)


def test_a_change_in_the_moment_that_it_was_made_does_not_glide(game):
    (box,) = boxes(game.view, (40, 20))
    row = game.view.row(box, x=100, y=90)
    assert row.bounds.width == 40
    box.width = 80
    game.step()
    assert row.bounds.width == 80


def test_reading_a_size_arranges_nothing(game, monkeypatch):
    monkeypatch.setattr(Layout, "arrange", lambda _: pytest.fail("arranged"))
    row = game.view.row(*boxes(game.view, (40, 20), (60, 50)), gap=10)
    assert (row.width, row.height) == (110, 50)
    monkeypatch.undo()


def test_the_keywords_that_editors_complete_are_its_options():
    keywords = [each.name for each in Container._parameters() if each.kind is each.KEYWORD_ONLY]
    assert set(ContainerOptions.__annotations__) == set(keywords)
