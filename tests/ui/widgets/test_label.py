import math
from decimal import Decimal

import numpy as np
import pytest

from cardfx import Tween


def test_a_label_is_centred_tweened_and_removed(game):
    label = game.view.label("HIH", 100, 120, size=30)
    left, top, right, bottom = game.screenshot().getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((100, 60), abs=1.5)
    assert right - left == pytest.approx(label.width, abs=6)
    game.view.world.play(Tween(x=200, scale=2, opacity=0.5, color=(255, 0, 0)).on(label))
    game.settle()
    now = game.screenshot().getbbox()
    assert (now[0] + now[2]) / 2 == pytest.approx(200, abs=1.5)
    assert now[2] - now[0] == pytest.approx(2 * (right - left), abs=4)
    assert np.asarray(game.screenshot()).max(axis=(0, 1)) == pytest.approx((128, 0, 0), abs=1)
    label.visible = False
    assert game.screenshot().getbbox() is None
    label.visible = True
    label.remove()
    label.remove()
    assert game.screenshot().getbbox() is None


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
@pytest.mark.filterwarnings("ignore:Hebrew and Arabic")
def test_any_text_stays_text(game, text):
    label = game.view.label(text, 10, 90, anchor_x="left")
    game.view.hint = text
    game.view.button(text, 160, 40, None, width=100)
    assert game.screenshot().getbbox() is not None
    assert label.text == str(text)


def test_a_number_is_formatted_and_counts_up(game):
    score = game.view.label(1200, 160, 90, format="{:,.0f} pts")
    assert (score.text, score.value) == ("1,200 pts", 1200)
    game.view.world.play(Tween(value=12_500, duration=1, ease="linear").on(score))
    game.wait(0.5)
    assert score.text == "6,850 pts"
    score.format = lambda value: f"${value / 1000:.1f}k"
    game.settle()
    assert score.text == "$12.5k"
    score.text = "Bust"
    score.format = "{:d}"
    assert score.text == "Bust"
    score.value = 6.6
    assert score.text == "7"


@pytest.mark.parametrize("text", [3.5, 10**400, math.nan, True, Decimal("1.50"), "12"])
def test_with_no_format_text_is_shown_as_given(game, text):
    label = game.view.label(text, 0, 0)
    assert label.text == str(text)
    label.value = -0.2
    assert label.text == "0"


def test_an_outline_is_as_wide_as_asked_and_does_not_show_through(game):
    label = game.view.label("I", 160, 90, size=80, bold=True, color="red", outline_color="blue")
    plain = game.screenshot().getchannel("R").getbbox()
    label.outline = 6
    assert game.screenshot().getbbox() == pytest.approx(np.add(plain, (-6, -6, 6, 6)), abs=1)
    assert game.screenshot().getpixel((plain[0] - 3, 90)) == (0, 0, 255)
    label.opacity = 0.5
    assert game.screenshot().getpixel((160, 90)) == pytest.approx((128, 0, 0), abs=2)


def test_an_angle_turns_it_clockwise_about_its_anchor(game):
    label = game.view.label("HHHH", 160, 170, anchor_x="left", angle=90)
    left, top, right, bottom = game.screenshot().getbbox()
    assert ((left + right) / 2, top, bottom) == pytest.approx((160, 10, 10 + label.width), abs=3)


@pytest.mark.parametrize(("scale", "zoom"), [(9, 1), (1, 9), (3, 3)])
def test_magnified_text_keeps_edges_one_pixel_wide(game, scale, zoom):
    game.view.label("HIH", 160, 90, size=14, color="red", angle=3).scale = scale
    game.view.camera.zoom = zoom
    row = np.asarray(game.screenshot())[70, :, 0]
    assert (row == 255).sum() >= 45
    assert ((row > 8) & (row < 247)).sum() <= 12  # five stems have ten edges


def test_markup_is_read_only_by_a_rich_label(game):
    label = game.view.label(
        "[#0000ff]II[/] *II* {heart}", 160, 90, size=50, color="lime", rich=True
    )
    pixels = np.asarray(game.screenshot(), int)
    blue, green, red = (
        np.nonzero(2 * pixels[..., channel] - pixels.sum(axis=2) > 100)[1] for channel in (2, 1, 0)
    )
    assert blue.max() < green.min() < green.max() < red.min()
    assert len(green) > 1.3 * len(blue)
    assert np.mean(game.screenshot().getbbox()[::2]) == pytest.approx(160, abs=4)
    rich_width, label.rich = label.width, False
    assert label.width > 2 * rich_width
    assert game.screenshot().getchannel("B").getbbox() is None


def test_plain_text_lies_in_the_same_place_in_a_rich_label(game):
    label = game.view.label("Two\nlines", 100, 120, anchor_x="right", anchor_y="top")
    plain = game.screenshot().getbbox()
    label.rich = True
    assert game.screenshot().getbbox() == pytest.approx(plain, abs=1)


@pytest.mark.parametrize(
    ("text", "rich"), [("W" * 30, False), ("*WWW* " * 9, True), ("W\n" + "W" * 30, False)]
)
def test_with_a_width_and_no_wrap_it_ends_in_an_ellipsis(game, text, rich):
    label = game.view.label(text, 20, 90, width=120, anchor_x="left", rich=rich)
    assert 95 < game.screenshot().getbbox()[2] <= 140
    assert (label.text, label.width, label._layout().lines[-1][-1]) == (text, 120, "…")
    assert label.height == pytest.approx(28.6 * (1 + text.count("\n")))


def test_money_is_formatted_exactly(game):
    label = game.view.label(Decimal("12345678901234567.89"), format="${:,.2f}")
    assert label.text == "$12,345,678,901,234,567.89"
    label.value = Decimal("2.675")
    assert label.text == "$2.68"
