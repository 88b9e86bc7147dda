"""Files in each released format keep opening, whole. The samples beside this file never change."""

import tomllib
from pathlib import Path

from cardfx import Theme, Timing

HERE = Path(__file__).parent


def test_a_version_1_timing_file():
    path = HERE / "timing-v1.toml"
    timing, tables = Timing.load(path), tomllib.loads(path.read_text("utf-8"))
    assert tables.pop("version") == 1
    for table, keys in tables.items():
        assert {key: getattr(getattr(timing, table), key) for key in keys} == keys


def test_a_version_1_theme_file():
    theme = Theme.load(HERE / "theme-v1.toml")
    assert (theme.felt, theme.panel) == ((0x22, 0x42, 0x7C), (0x06, 0x0C, 0x24, 0x70))
    assert (theme.back, theme.back_color) == ("fans", (0x0A, 0x56, 0x5C))
