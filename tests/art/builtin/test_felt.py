import numpy as np
import pytest

from cardfx.art.builtin.felt import paint_felt
from cardfx.art.theme import Theme


@pytest.mark.parametrize("name", Theme.names())
def test_the_cloth_is_the_themes_colour_under_the_lamp_and_dark_in_the_corners(name):
    theme = Theme.load(name)
    cloth = np.asarray(paint_felt((640, 360), theme))
    assert cloth[140:220, 240:400].mean(axis=(0, 1)) == pytest.approx(theme.felt, abs=12)
    assert cloth[:20, :20].mean() < 0.6 * np.mean(theme.felt)


def test_the_cloth_has_grain_but_no_bands_or_seams():
    green = np.asarray(paint_felt((1280, 720), Theme()))[..., 1].astype(float)
    assert 1.5 < np.diff(green[340:380, 600:680]).std() < 10
    for axis in (0, 1):
        assert np.abs(np.diff(green.mean(axis=axis))).max() < 1


@pytest.mark.parametrize("size", [(1, 1), (385, 217), (100, 900)])
def test_any_size_is_painted_the_same_every_time(size):
    felt = paint_felt(size, Theme())
    assert (felt.mode, felt.size) == ("RGB", size)
    assert felt.tobytes() == paint_felt(size, Theme()).tobytes()


def test_white_cloth_does_not_wrap_round_to_black():
    assert np.asarray(paint_felt((160, 90), Theme(felt="white")))[35:55, 70:90].min() > 200


def test_a_bad_size_is_refused():
    with pytest.raises(ValueError, match="felt of size"):
        paint_felt((1280, 0), Theme())
