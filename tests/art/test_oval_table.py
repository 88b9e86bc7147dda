import numpy as np
import pytest

from cardfx import Theme
from cardfx.art.builtin.felt import paint_felt
from cardfx.art.builtin.oval_table import RAIL_WIDTH, paint_oval_table


@pytest.mark.parametrize("theme", list(map(Theme.load, Theme.names())), ids=Theme.names())
@pytest.mark.parametrize(
    ("canvas", "box"), [((1280, 720), (640, 400, 1100, 520)), ((540, 960), (260, 480, 480, 820))]
)
def test_felt_lies_within_the_rail_and_a_dark_floor_beyond_it(theme, canvas, box):
    size = canvas[0] // 2, canvas[1] // 2
    table = np.asarray(paint_oval_table(size, theme, canvas, box), int)[::-1]
    felt = np.asarray(paint_felt(size, theme), int)[::-1]
    x, y, width, height = box
    assert np.array_equal(table[y // 2, x // 2], felt[y // 2, x // 2])
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        floor, wood, cloth = (
            (int(y + dy * (height / 2 - inset)) // 2, int(x + dx * (width / 2 - inset)) // 2)
            for inset in (-6, RAIL_WIDTH - 8, RAIL_WIDTH + 40)
        )
        assert table[floor].max() < 30
        assert table[wood][0] > 1.4 * table[wood][1] > 2 * table[wood][2]
        assert table[cloth] == pytest.approx(felt[cloth], abs=4)


@pytest.mark.parametrize("size", [(1, 1), (3, 50), (97, 49)])
def test_any_size_paints(size):
    assert paint_oval_table(size, Theme(), (1280, 720), (640, 360, 90, 60)).size == size
