import math

import numpy as np
import pytest

from cardfx import CardView, Theme, Tween
from cardfx.art.text import fonts
from cardfx.testing import Stepper


class Bare(CardView):
    def __init__(self):
        super().__init__(theme=Theme(rail="black"), canvas=(320, 180))

    def draw_background(self):
        pass


@pytest.fixture
def game(window):
    with Stepper(Bare, size=(320, 180)) as game:
        yield game


def ink(game):
    return game.screenshot().getbbox()


def test_a_label_is_centred_tweened_and_removed(game):
    label = game.view.label("HIH", 100, 120, size=30)
    left, top, right, bottom = ink(game)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((100, 60), abs=1.5)
    assert right - left == pytest.approx(label.width, abs=6)
    game.view.world.play(Tween(x=200, scale=2, opacity=0.5, color=(255, 0, 0)).on(label))
    game.settle()
    now = ink(game)
    assert (now[0] + now[2]) / 2 == pytest.approx(200, abs=1.5)
    assert now[2] - now[0] == pytest.approx(2 * (right - left), abs=4)
    assert np.asarray(game.screenshot()).max(axis=(0, 1)) == pytest.approx((128, 0, 0), abs=1)
    label.visible = False
    assert ink(game) is None
    label.visible = True
    label.remove()
    label.remove()
    assert ink(game) is None


def test_text_is_painted_for_the_screen_not_stretched(game):
    game.view.label("HIH", 160, 90, size=14, color="white")
    game.step()
    game.resize(1280, 720)
    row = np.asarray(game.screenshot())[345, :, 0]
    assert (row == 255).sum() >= 20
    assert ((row > 0) & (row < 255)).sum() <= 10  # one soft pixel at each edge of five stems


def test_lines_wrap_even_without_spaces(game):
    for text in ("one two three four five six", "x" * 40):
        label = game.view.label(text, 160, 90, size=20, wrap=100)
        assert label.width <= 100
        assert label.height >= 3 * 26


@pytest.mark.parametrize(
    "text", ["{0} %s <b>[red]$x$", "שלום мир مرحبا 日本", "a\0\tb\r\n\ud800", "W" * 5000, 7, " \n"]
)
def test_any_text_stays_text(game, text):
    label = game.view.label(text, 10, 90, anchor_x="left")
    game.view.hint = text
    game.view.button(text, 160, 40, None, width=100)
    assert ink(game) is not None
    assert label.text == str(text)


def test_a_character_that_the_font_lacks_comes_from_another():
    serif, mono = (fonts.find((f"Liberation {kind}",), False) for kind in ("Serif", "Mono"))
    assert fonts.find(("No Such Family", "Liberation Mono"), False) == mono
    if not any(fonts._has(path, "☃") for path in fonts._by_preference(False)):
        pytest.skip("no installed font has a snowman")
    found = fonts.runs("a ☃ b", serif, False)
    assert [(font == serif, piece) for font, piece in found] == [
        (True, "a "),
        (False, "☃"),
        (True, " b"),
    ]


def test_a_counter_that_outgrows_the_sheet_leaves_other_text_alone(game):
    game.view.label("Still", 60, 150)
    counter = game.view.label(0, 160, 50, size=70)
    first = game.screenshot()
    for counter.text in (*range(1000, 1080), 0):
        game.step()
    assert game.screenshot() == first


def test_a_still_hud_uploads_nothing(game):
    game.view.hint = "[N] new game"
    label = game.view.label("Score", 60, 150)
    game.view.button("Deal", 160, 90, None)
    game.step()
    before = game.view.sprites.stats.bytes_uploaded
    label.text = "Score"
    game.step(3)
    assert game.view.sprites.stats.bytes_uploaded == before


def test_pieces_go_by_z_and_then_in_the_order_made(game):
    red = game.view.panel(160, 90, 100, 100, color="red")
    game.view.panel(160, 90, 100, 100, color="blue")
    assert game.screenshot().getpixel((160, 90)) == pytest.approx((0, 0, 255), abs=2)
    red.z = 1
    assert game.screenshot().getpixel((160, 90)) == pytest.approx((255, 0, 0), abs=2)


def test_a_button_takes_whole_clicks_and_keeps_them_from_the_cards(game):
    heard, view = [], game.view
    view.on_card_click = heard.append
    card = view.world.spawn(x=160, y=90)
    button = view.button("Hit", 160, 90, lambda: heard.append("hit"))
    resting = game.screenshot()
    game.move(button, seconds=0.2)
    assert game.screenshot() != resting
    game.click()
    game.drag(button, (160, 160))
    game.drag((10, 10), button)
    button.enabled = False
    game.click(button)
    assert heard == ["hit"]
    button.remove()
    game.step()
    assert view.world.pointer.hovered is card
    game.click()
    assert heard == ["hit", card]


def test_only_a_blocking_panel_keeps_the_mouse_from_the_cards(game):
    card, panel = game.view.world.spawn(x=160, y=90), game.view.panel(160, 90, 50, 50)
    game.move(card)
    assert game.view.world.pointer.hovered is card
    panel.blocking = True
    game.step()
    assert game.view.world.pointer.hovered is None


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda view: view.label("a", math.nan, 0), "x must be a finite"),
        (lambda view: view.label("a", 9, 9, size=0), "size must be more than 0"),
        (lambda view: view.label("a", 9, 9, color="gren"), "did you mean 'green'"),
        (lambda view: view.label("a", 9, 9, anchor_x="centre"), "did you mean 'center'"),
        (lambda view: view.button("a", 9, 9, "deal"), "on_click must be a function"),
        (lambda view: view.panel(9, 9, -1, 9), "width cannot be negative"),
    ],
)
def test_bad_pieces_are_refused_and_not_drawn(game, make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make(game.view)
    assert ink(game) is None


def test_an_async_on_click_runs_as_a_script(game):
    world, times = game.view.world, []

    async def act():
        await world.sleep(0.5)
        times.append(world.time)

    for x, on_click in ((80, act), (240, lambda: act())):
        game.click(game.view.button("Go", x, 90, on_click))
    game.wait(1)
    assert times == pytest.approx([0.5, 0.5])


def test_an_on_click_that_wants_an_event_is_refused_at_the_call(game):
    with pytest.raises(ValueError, match=r"no arguments, and this one takes \(event\)"):
        game.view.button("Go", 80, 90, lambda event: None)
    assert ink(game) is None
    game.view.button("Go", 80, 90, lambda event=None: None).on_click = dict


@pytest.mark.parametrize(
    ("name", "mend"),
    [("txt", "did you mean 'text'"), ("alpha", "use opacity"), ("width", "setter")],
)
def test_assigning_what_a_label_lacks_is_an_error(game, name, mend):
    with pytest.raises(AttributeError, match=mend):
        setattr(game.view.label("Hi", 80, 90), name, 1)
