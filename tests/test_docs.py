"""Every Python sample in the README and the manual runs: a page's samples in order, together."""

import re
import textwrap
from pathlib import Path

import arcade
import numpy as np
import pytest

import cardfx
from cardfx.testing import Stepper

ROOT = Path(__file__).parents[1]
SAMPLE = re.compile(r"^( *)```python\n(.*?)^\1```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_SAMPLES = [page for page in PAGES if SAMPLE.search(page.read_text("utf-8"))]


def shows_something(game):
    """Whether a view differs, in a thousandth of its pixels, from one with nothing in it."""
    view, drawn = game.view, np.asarray(game.screenshot(), int)
    with view.camera.activate():
        cardfx.CardView.draw_background(view)
    empty = np.asarray(arcade.get_image().convert("RGB"), int)
    return (abs(drawn[..., :3] - empty).max(-1) > 24).mean() > 0.001


@pytest.mark.parametrize("cards", [0, 1])
def test_an_empty_view_would_fail_a_sample(window, cards):
    with Stepper(cardfx.CardView, size=(320, 180)) as game:
        game.view.world.spawn_many(["As"] * cards, x=640, y=360)
        assert shows_something(game) == bool(cards)


@pytest.mark.parametrize("page", WITH_SAMPLES, ids=lambda page: page.name)
def test_samples_run(page, window, tmp_path, monkeypatch):
    def run(view=None):
        with Stepper(view or window.current_view) as game:
            game.wait(5)
            assert not isinstance(game.view, cardfx.CardView) or shows_something(game)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(arcade, "run", run)
    monkeypatch.setattr(arcade, "Window", lambda *args, **options: window)
    text, scope = page.read_text("utf-8"), {"__name__": "__main__"}
    for sample in SAMPLE.finditer(text):
        # Blank lines in front make a traceback give the page's own line numbers.
        source = "\n" * text.count("\n", 0, sample.start(2)) + textwrap.dedent(sample[2])
        exec(compile(source, page, "exec"), scope)
    for name, test in list(scope.items()):
        if name.startswith("test_"):
            test()


def test_the_reference_covers_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    documented = {line.rsplit(".", 1)[-1] for line in re.findall(r"^::: (\S+)", reference, re.M)}
    assert set(cardfx.__all__) <= documented


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", SAMPLE.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("contents", ["README.md", "docs/index.md"])
def test_the_tables_of_contents_name_every_page_by_its_heading(contents):
    table = (ROOT / contents).read_text("utf-8").partition("| To | Read |")[2]
    listed = {file: name for name, file in re.findall(r"\[(.*?)\]\((?:docs/)?(\S+?)\)", table)}
    pages = [page for page in PAGES[1:] if page.name != "index.md"]
    assert listed == {page.name: page.read_text("utf-8").split("\n")[0][2:] for page in pages}
