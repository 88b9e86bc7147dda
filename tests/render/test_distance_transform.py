import numpy as np
import pytest

from cardfx.render.distance_transform import by_area, by_slope, signed_distances


@pytest.mark.parametrize("crossing", [by_area, by_slope])
def test_distances_are_right_to_a_fraction_of_a_pixel(crossing):
    ys, xs = (np.mgrid[:640, :640] + 0.5) / 8
    mask = (np.hypot(xs - 40.3, ys - 39.6) < 17.2).reshape(80, 8, 80, 8).mean(axis=(1, 3))
    ys, xs = np.mgrid[:80, :80] + 0.5
    wanted = np.clip(17.2 - np.hypot(xs - 40.3, ys - 39.6), -12, 12)
    found = signed_distances(mask.astype(np.float32), 12, crossing)
    clear_of_the_edge = (mask == 0) | (mask == 1)
    assert np.abs(found - wanted)[clear_of_the_edge].max() < 0.25
