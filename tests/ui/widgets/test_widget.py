import copy
import math
import pickle

import pytest
from PIL import Image

from cardfx import Spring, effects


def test_widgets_go_by_z_and_then_in_the_order_made(game):
    red = game.view.panel(160, 90, 100, 100, color="red")
    game.view.panel(160, 90, 100, 100, color="blue")
    assert game.screenshot().getpixel((160, 90)) == pytest.approx((0, 0, 255), abs=2)
    red.z = 1
    assert game.screenshot().getpixel((160, 90)) == pytest.approx((255, 0, 0), abs=2)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda view: view.label("a", math.nan, 0), "x must be a finite"),
        (lambda view: view.label("a", 9, 9, size=0), "size must be more than 0"),
        (lambda view: view.label("a", 9, 9, color="gren"), "did you mean 'green'"),
        (lambda view: view.label("a", 9, 9, anchor_x="centre"), "did you mean 'center'"),
        (lambda view: view.button("a", 9, 9, "deal"), "on_click must be a function"),
        (lambda view: view.label("a", 9, 9, layer="hdu"), "unknown layer 'hdu'"),
        (lambda view: view.label("a", 9, 9, stick="topleft"), "did you mean 'top-left'"),
        (lambda view: view.label(1, 9, 9, format="{score}"), "cannot show one number"),
        (lambda view: view.label(1, 9, 9, outline=-1), "outline cannot be negative"),
        (lambda view: view.button("a", 9, 9, None, key="spcae"), "did you mean 'space'"),
        (lambda view: view.bar(9, 9, 9, 9, math.nan), "value must be a finite"),
        (lambda view: view.slider(9, 9, 90, 5, 1, None), "low, 5, cannot be above"),
        (lambda view: view.slider(9, 9, 90, 0, 1, lambda: 0), "called with the value"),
        (lambda view: view.slider(9, 9, 90, 0, 1, None, step=0), "step must be more than 0"),
        (lambda view: view.arrow((9, 9), "there"), "end is a card, a zone or"),
        (lambda view: view.panel(9, 9, -1, 9), "width cannot be negative"),
    ],
)
def test_bad_widgets_are_refused_and_not_drawn(game, make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make(game.view)
    assert game.screenshot().getbbox() is None


@pytest.mark.parametrize(
    ("name", "mend"),
    [("txt", "did you mean 'text'"), ("alpha", "use opacity"), ("height", "setter")],
)
def test_assigning_what_a_label_lacks_is_an_error(game, name, mend):
    with pytest.raises(AttributeError, match=mend):
        setattr(game.view.label("Hi", 80, 90), name, 1)


MAKERS = {
    "label": lambda view: view.label("Hi there", 160, 90, wrap=90, outline=1),
    "panel": lambda view: view.panel(160, 90, 80, 40),
    "button": lambda view: view.button("Hi", 160, 90, None),
    "bar": lambda view: view.bar(160, 90, 80, 10),
    "slider": lambda view: view.slider(160, 90, 80, 0, 9, None, value=9, step=1),
    "toggle": lambda view: view.toggle("Hi", True),
    "choice": lambda view: view.choice(["a", "b"]),
    "text_field": lambda view: view.text_field("Hi"),
    "image": lambda view: view.image(Image.new("RGB", (40, 30), "red")),
    "container": lambda view: view.row("Hi", "there", panel=True, padding=9, max_height=70),
    "arrow": lambda view: view.arrow((60, 90), (260, 90)),
}


@pytest.fixture(params=MAKERS)
def widget(request, game):
    return MAKERS[request.param](game.view)


def test_every_number_may_overshoot_its_limit(game, widget):
    values = {name: getattr(widget, name) for name in widget._options}
    numbers = [k for k, v in values.items() if type(v) is float or (k == "step" and v)]
    shrink = {name: -5 for name in numbers if name not in ("z", "arc")}
    game.view.world.play(Spring(**shrink).on(widget))
    for _ in range(6):
        game.wait(0.1)
    game.settle()
    for name, (low, _) in widget.__cardfx_limits__.items():
        assert getattr(widget, name) == (low if name in numbers else None)
        with pytest.raises(ValueError, match=name):
            setattr(widget, name, -1)


@pytest.mark.parametrize("effect", [effects.juice, effects.shake, effects.pop_in])
def test_effects_play_on_widgets_and_leave_nothing_behind(game, widget, effect):
    before = game.screenshot()
    game.view.world.play(effect().on(widget))
    game.wait(0.04)
    assert game.screenshot() != before
    game.settle()
    assert game.screenshot() == before


def test_copies_are_refused_and_harm_nothing(game, widget):
    before = game.screenshot()
    for make in (copy.copy, copy.deepcopy, pickle.dumps):
        for original in (widget, game.view):
            with pytest.raises(TypeError, match="cannot be copied"):
                make(original)
    assert game.screenshot() == before


def test_its_canvas_position_allows_for_its_stick_and_its_parent(game):
    view = game.view
    assert view.panel(-20, -30, 9, 9, stick="top-right").canvas_position == (300, 150)
    card = view.world.spawn("red", x=100, y=50, angle=90, scale=0.5)
    assert card.pin(view.label("a", 0, 0), y=40).canvas_position == pytest.approx((120, 50))


@pytest.mark.parametrize("kind", ["stuck widget", "pinned widget", "pinned card"])
def test_a_lunge_goes_to_where_its_target_is_seen(game, kind):
    view = game.view
    striker, holder = view.world.spawn_many("red blue", x=300, y=[-150, 170])
    if kind == "stuck widget":
        target = view.panel(-20, -30, 9, 9, stick="top-right")
    else:
        child = view.label("a", 0, 0) if kind == "pinned widget" else view.world.spawn("green")
        target = holder.pin(child, y=-20)
    hits = []
    striker.attach(effects.lunge(target, lambda: hits.append((striker.pose.x, striker.pose.y))))
    game.settle()
    assert hits == [pytest.approx((300, 60))]  # 90 short of it
