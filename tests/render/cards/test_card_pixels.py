"""What one card looks like: geometry, sides, edges, shadow and halo."""

import numpy as np
import pytest
from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = [(165, 250), (235, 250), (165, 150), (235, 150)]


def colours(pixels, points=QUARTERS):
    return [tuple(255 * (pixels[point] > 110)) for point in points]


def box(pixels):
    x, y = np.nonzero(pixels.max(axis=2) > 100)
    return x.min(), x.max() + 1, y.min(), y.max() + 1


def column_height(pixels, x):
    return (pixels[x].max(axis=1) > 90).sum()


@pytest.fixture
def card(world):
    return world.spawn("white", x=200, y=200)


def test_a_card_is_upright_and_its_size(card, shoot):
    card.face = "quarters"
    pixels = shoot()
    assert box(pixels) == (130, 270, 102, 298)
    assert [tuple(pixels[point]) for point in QUARTERS] == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("angle", [90, -270, 90 + 360 * 10**7])
def test_angles_are_clockwise(card, shoot, angle):
    card.face, card.angle = "quarters", angle
    pixels = shoot()
    assert box(pixels) == (102, 298, 130, 270)
    assert colours(pixels, [(250, 235), (250, 165)]) == [RED, GREEN]


def test_scale_comes_before_the_angle(card, shoot):
    card.scale_x, card.scale_y, card.angle = 0.5, 1.5, 90
    assert box(shoot()) == (53, 347, 165, 235)


@pytest.mark.parametrize("flip", [0, 1])
def test_negative_skew_raises_the_right_edge(card, shoot, flip):
    card.skew_y, card.flip = -0.3, flip
    pixels = shoot()
    middles = [np.flatnonzero(pixels[x].max(axis=1) > 128).mean() for x in (150, 250)]
    assert middles[1] - middles[0] == pytest.approx(30, abs=1)


@pytest.mark.parametrize(
    ("flip", "lean", "face_shows"),
    [
        (1, 0, True),
        (0.7, 0, True),
        (1.3, 0, True),
        (3, 0, True),
        (0, 0, False),
        (0.3, 0, False),
        (-0.3, 0, False),
        (1.7, 0, False),
        (0.55, 45, False),
        (0.45, -45, True),
    ],
)
def test_the_side_follows_the_whole_rotation_and_is_never_mirrored(
    card, shoot, write, flip, lean, face_shows
):
    card.face, card.back, card.flip = "quarters", "other quarters", flip
    write(card, lean_x=lean)
    face = [RED, GREEN, BLUE, WHITE]
    back = [(255, 255, 0), (0, 255, 255), (255, 0, 255), WHITE]
    points = [(190, 250), (210, 250), (190, 150), (210, 150)]
    assert colours(shoot(), points) == (face if face_shows else back)


def test_a_negative_scale_does_not_mirror(card, shoot):
    card.face, card.scale_x = "quarters", -1
    assert colours(shoot()) == [RED, GREEN, BLUE, WHITE]


def test_an_unknown_face_draws_as_the_back(world, shoot):
    world.spawn(None, x=200, y=200)
    assert tuple(shoot()[200, 200]) == BLUE


def test_a_flip_has_perspective(card, shoot):
    card.flip = 2 / 3
    pixels = shoot()
    left, right, _, _ = box(pixels)
    assert right - left == pytest.approx(70, abs=2)
    assert column_height(pixels, left + 6) > 208
    assert column_height(pixels, right - 7) < 186


def test_perspective_reaches_the_picture_too(card, shoot):
    card.face, card.flip = "quarters", 2 / 3
    pixels = shoot()
    left, right, _, _ = box(pixels)
    assert colours(pixels, [(198, 250), (201, 250)]) == [RED, GREEN]
    assert (200 - left) - (right - 200) >= 6


def test_edge_on_a_card_is_a_thin_line(card, shoot):
    card.flip = 0.5
    lit = np.flatnonzero(shoot()[:, 200].max(axis=1) > 20)
    assert 1 <= len(lit) <= 3


@pytest.mark.parametrize("axis", ["lean_x", "lean_y"])
def test_a_positive_lean_presses_the_right_or_top_edge_away(card, shoot, write, axis):
    write(card, **{axis: 15})
    pixels, reach = shoot(), 55
    if axis == "lean_y":
        pixels, reach = pixels.transpose(1, 0, 2), 80
    assert column_height(pixels, 200 - reach) - column_height(pixels, 200 + reach) >= 8


def test_the_sheen_slides_across_the_face(card, shoot, write):
    card.face = "grey"
    peaks = []
    for sheen in (0.15, 0.3, 0.45):
        write(card, sheen=sheen)
        row = shoot()[135:265, 200, 0]
        assert row.max() > 131
        peaks.append(np.flatnonzero(row == row.max()).mean())
    assert np.diff(peaks).min() > 25


def test_corners_are_round_and_edges_smooth(card, shoot):
    card.x = 200.5
    pixels = shoot()
    assert pixels[130, 200, 0] == pytest.approx(128, abs=8)
    assert pixels[131, 102].max() == 0
    assert pixels[145, 102].min() == 255


@pytest.mark.parametrize("scale", [1, 0.33, 0.1])
def test_transparent_black_leaves_no_dark_fringe(art, card, shoot, scale):
    image = Image.new("RGBA", (140, 196), (255, 255, 255, 255))
    image.paste((0, 0, 0, 0), (50, 70, 90, 126))
    art.add("holed", image)
    card.face, card.scale, card.angle = "holed", scale, 20
    reach = int(45 * scale)
    middle = shoot(background=WHITE)[200 - reach : 200 + reach, 200 - reach : 200 + reach]
    # The hole shows the shadow. A fringe would be darker than both that and the paper.
    assert middle.min() >= middle[reach, reach].min() - 3


@pytest.mark.parametrize("scale", [0.33, 0.12, 0.05])
def test_fine_detail_does_not_shimmer_on_a_small_card(art, card, shoot, scale):
    stripes = np.indices((392, 280))[1] % 2 * 255
    art.add("stripes", Image.fromarray(stripes.astype(np.uint8)))
    card.face, card.scale = "stripes", scale
    for x in (200, 200.3, 200.6):
        card.x = x
        assert np.abs(shoot()[199:202, 198:202] - 128).max() < 12


def test_an_edge_in_the_art_is_crisp_at_a_third_of_the_size(card, shoot):
    card.face, card.scale, card.x = "quarters", 1 / 3, 200.4
    red = shoot()[190:210, 215, 0]
    assert ((red > 20) & (red < 235)).sum() <= 2


def test_tint_brightness_and_opacity(card, shoot):
    card.tint = (255, 128, 0)
    assert shoot()[200, 200] == pytest.approx((255, 128, 0), abs=1)
    card.brightness = 0.5
    assert shoot()[200, 200] == pytest.approx((128, 64, 0), abs=1)
    card.brightness, card.opacity = 1, 0.5
    # The shadow fades with the card, and never shows through it.
    assert shoot(background=BLUE)[200, 200] == pytest.approx((128, 64, 128), abs=2)


def test_values_past_their_range_are_clamped(card, shoot, write):
    card.glow = 1
    write(card, **{"glow_color.0": 255, "glow_color.2": 0})
    plain = shoot(background=(40, 40, 40))
    wild = {"glow_color.0": 900, "glow_color.2": -90, "tint.1": 400}
    write(card, glow=7, opacity=3, lift=-2, outline=-1, ring=-1, dissolve=-1, **wild)
    assert np.array_equal(shoot(background=(40, 40, 40)), plain)


@pytest.mark.parametrize(
    ("name", "value"),
    [("opacity", 0), ("opacity", -1), ("scale_x", 0), ("scale_y", 0), ("x", 1e300)],
)
def test_nothing_is_left_of_a_card_that_should_not_show(card, shoot, write, name, value):
    card.glow = 1
    shoot()
    write(card, **{name: value})
    assert (shoot(background=(90, 90, 90)) == 90).all()


def shade_below(pixels):
    return 200 - pixels[200, :100, 0][::-1]


def test_lift_moves_and_softens_the_shadow(card, shoot):
    resting = shade_below(shoot(background=(200, 200, 200)))
    card.lift = 1
    raised = shade_below(shoot(background=(200, 200, 200)))
    assert 1 <= (resting > 4).sum() <= 6
    assert 25 <= (raised > 4).sum() <= 45
    assert np.abs(np.diff(raised)).max() < np.abs(np.diff(resting)).max() / 2


@pytest.mark.parametrize("angle", [0, 90, 180, 225])
def test_the_light_is_fixed_on_the_canvas(card, shoot, angle):
    card.lift, card.angle = 1, angle
    x, y = np.nonzero(shoot(background=(200, 200, 200))[..., 0] < 180)
    assert x.mean() > 210
    assert y.mean() < 170


@pytest.mark.parametrize("lift", [0, 1])
def test_a_pile_casts_one_shadow(world, card, shoot, lift):
    card.lift = lift
    one = shade_below(shoot(background=(200, 200, 200)))
    world.spawn_many(["white"] * 51, x=200, y=200).lift = lift
    assert shade_below(shoot(background=(200, 200, 200))).max() < 1.5 * one.max()


def test_a_card_on_one_that_has_faded_keeps_its_shadow(world, card, shoot):
    one = shoot(background=(200, 200, 200))
    card.opacity = 0
    world.spawn("white", x=200, y=200)
    assert np.array_equal(shoot(background=(200, 200, 200)), one)


def test_a_glow_fades_outward_and_leaves_the_face_alone(card, shoot):
    card.face, card.glow, card.glow_color = "grey", 1, GREEN
    pixels = shoot()
    green = pixels[270:310, 200, 1]
    assert green[0] > 200
    assert green[12] > 20
    assert green[-1] == 0
    assert (np.diff(green) <= 0).all()
    assert tuple(pixels[265, 200]) == (128, 128, 128)


@pytest.mark.parametrize("flip", [1, 0.6, 0.52, 0.5])
def test_soft_edges_are_never_cut_off(card, shoot, flip):
    card.glow, card.lift, card.skew_y, card.flip = 1, 1, -0.3, flip
    pixels = shoot(background=(90, 90, 90))
    untouched = (pixels == 90).all(axis=2)
    beside = np.roll(untouched, 1, 1) | np.roll(untouched, -1, 1)
    beside[197:203] = False  # edge on, the card itself may stand out of its halo
    assert np.abs(pixels[beside] - 90).max() <= 8


def test_an_outline_is_a_crisp_line(card, shoot):
    card.outline, card.glow_color = 1, GREEN
    assert shoot()[270:275, 200].tolist() == [list(GREEN)] * 3 + [[0, 0, 0]] * 2


@pytest.mark.parametrize("ring_scale", [0.8, 1.2, 1.6])
def test_the_ring_stands_at_its_scale(card, shoot, ring_scale):
    card.face, card.ring, card.ring_scale, card.ring_color = "red", 1, ring_scale, GREEN
    green = shoot()[..., 1]
    assert np.flatnonzero(green[200:, 200] > 200).mean() == pytest.approx(70 * ring_scale, abs=1)
    assert np.flatnonzero(green[200, 200:] > 200).mean() == pytest.approx(98 * ring_scale, abs=1)
