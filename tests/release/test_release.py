"""A program that follows the manual keeps working.

`api.json` holds the names and signatures that the last release's manual shows, and `programs/`
holds programs written from each release's manual. Edit either only to apply an upgrade step of
CHANGELOG.md, or where it leans on what the manual never said.
"""

import json
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROGRAMS = sorted((HERE / "programs").glob("*.py"))


@pytest.fixture(scope="module")
def api():
    return runpy.run_path(HERE / "api_surface.py")


def test_no_released_name_argument_or_flag_has_gone_or_changed(api):
    released = json.loads((HERE / "api.json").read_text("utf-8"))
    assert api["breaks"](released, api["surface"]()) == []


A, B = ["a", "POSITIONAL_OR_KEYWORD"], ["b", "POSITIONAL_OR_KEYWORD", "1"]


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ({"f": [A]}, {}, "f has gone"),
        ({"f": [A, B]}, {"f": [A]}, "f has lost b"),
        ({"f": [A, B]}, {"f": [A, ["b", "KEYWORD_ONLY", "1"]]}, "f has moved b"),
        ({"f": [A, B]}, {"f": [A, [*B[:2], "2"]]}, "f has changed the default of b"),
        ({"f": [A]}, {"f": [A, ["c", "KEYWORD_ONLY"]]}, "f now requires c"),
        ({"f": [["a", "VAR_KEYWORD"]]}, {"f": []}, "f no longer takes *a"),
        ({"x": "attribute"}, {"x": "read-only"}, "x was attribute"),
        ({"c": "attribute"}, {"c": "attribute", "c --n": [[1, "FLAG"]]}, "c --n is new"),
    ],
)
def test_each_kind_of_break_is_seen(api, before, after, said):
    (found,) = api["breaks"](before, after)
    assert found.startswith(said)


def test_additions_are_no_break(api):
    after = {"f": [A, B], "g": [A], "x": "attribute"}
    assert api["breaks"]({"f": [A], "x": "read-only"}, after) == []


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_released_program_still_runs(program, window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(program)["main"]() == "ok"
