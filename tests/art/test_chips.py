from decimal import Decimal
from itertools import combinations

import numpy as np
import pytest

from cardfx import Theme
from cardfx.art.builtin.chips import (
    CHIP_RISE,
    CHIP_SIZE,
    CHIP_TURNS,
    chip_label,
    paint_button,
    paint_chip,
)


def chip(value, size=CHIP_SIZE, turn=0):
    return np.asarray(paint_chip(value, size, Theme(), turn), int)


@pytest.mark.parametrize(
    ("value", "label"),
    [
        (Decimal("0.5"), ".50"),
        (Decimal("2.5"), "2.50"),
        (Decimal("5.00"), "5"),
        (100, "100"),
        (2500, "2.5K"),
        (100_000, "100K"),
        (10**6, "1M"),
    ],
)
def test_labels(value, label):
    assert chip_label(value) == label


def test_denominations_are_told_apart_by_their_edges_alone():
    edges = [chip(value)[-6:-3, 14:34, :3].mean((0, 1)) for value in (1, 5, 25, 100, 500, 1000)]
    assert min(np.linalg.norm(one - other) for one, other in combinations(edges, 2)) > 30


@pytest.mark.parametrize("zoom", [1, 2, 7])
def test_the_outline_is_a_disc_with_an_edge_one_rise_deep(zoom):
    size = CHIP_SIZE[0] * zoom, CHIP_SIZE[1] * zoom
    alpha = chip(5, size)[..., 3]
    assert alpha.sum() / 255 / zoom**2 == pytest.approx(
        np.pi * 23.5**2 * 0.76 + 47 * CHIP_RISE, rel=0.01
    )
    assert alpha[0, 0] == 0
    assert np.array_equal(alpha, np.asarray(paint_button(size, Theme()))[..., 3])


def test_each_turn_moves_the_spots_but_not_the_figure():
    for one, other in combinations([chip(100, turn=turn) for turn in range(CHIP_TURNS)], 2):
        assert np.abs(one - other)[-7:].mean() > 3
        assert np.array_equal(one[13:24, 16:32], other[13:24, 16:32])


@pytest.mark.parametrize("value", [Decimal("0.001"), 1234567, 10**20])
@pytest.mark.parametrize("size", [(1, 1), (7, 30), (96, 84)])
def test_any_value_paints_at_any_size(value, size):
    assert paint_chip(value, size, Theme()).size == size
