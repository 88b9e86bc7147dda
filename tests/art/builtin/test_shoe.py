import cmath
import math

import numpy as np
import pytest

from cardfx import Shoe, World
from cardfx.art.builtin.shoe import SHOE_SIZE, paint_shoe
from cardfx.art.theme import Theme


def under_card(image, x, y):
    """The pixel at (x, y), each from -1 to 1, of the card that waits in the shoe."""
    x, y = x * 70 * 0.58, y * 98 * 0.6
    at = complex(x, y + 0.3 * x) * cmath.rect(1, math.radians(59)) + (1118 + 641j) - (1181 + 671j)
    scale = image.width / SHOE_SIZE[0]
    return image.getpixel((image.width / 2 + at.real * scale, image.height / 2 - at.imag * scale))


@pytest.mark.parametrize("scale", [0.5, 1, 2.25])
def test_the_shoe_is_built_round_its_card(scale):
    body, glass = paint_shoe(scale, Theme())
    for layer in (body, glass):
        assert layer.mode == "RGBA"
        assert layer.size == (round(SHOE_SIZE[0] * scale), round(SHOE_SIZE[1] * scale))
        alpha = np.asarray(layer)[..., 3]
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) == 0
    assert all(under_card(body, x, y)[3] == 255 for x in (-1, 0, 1) for y in (-1, 0, 1))
    assert all(80 < under_card(glass, 0.3, y)[3] < 200 for y in (-0.7, 0.7))
    assert under_card(glass, -0.4, 0)[3] == 0, "the finger notch"
    assert under_card(glass, -1.3, 0.7)[3] == 0, "the mouth"


def test_the_shoe_casts_a_soft_shadow():
    body = np.asarray(paint_shoe(1, Theme())[0])
    shadow = (body[..., :3].max(axis=2) == 0) & (body[..., 3] > 10) & (body[..., 3] < 200)
    assert shadow.sum() > 1500


def test_the_shoe_matches_the_backs():
    red, _, blue, _ = under_card(paint_shoe(1, Theme(back_color="blue"))[0], 0, 0)
    assert blue > red + 100


@pytest.mark.parametrize("scale", [0, -1, math.nan, 1000, "2"])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(ValueError, match="shoe at scale"):
        paint_shoe(scale, Theme())


def test_all_of_the_shoe_is_on_the_default_canvas():
    x, y = Shoe(World()).position
    for layer in paint_shoe(1, Theme()):
        _, top, right, _ = layer.getchannel("A").point(lambda alpha: 255 * (alpha > 3)).getbbox()
        assert y + SHOE_SIZE[1] / 2 - top <= 718
        assert x - SHOE_SIZE[0] / 2 + right <= 1278
