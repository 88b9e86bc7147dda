"""The browser's tests need Chromium, Playwright and a runtime; `nox -s web` provides them."""

import contextlib
import functools
import importlib.util
import io
import os
import textwrap
from pathlib import Path

import pytest
from PIL import Image

from cardfx.tools.scenes.source import find_source
from cardfx.web.bench.chromium import chromium, find_chromium, open_tab
from cardfx.web.export import command, game, libraries, site
from cardfx.web.export.game import gather
from cardfx.web.export.rehearsal import Rehearsal
from cardfx.web.export.runtime import local_runtime


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Writes a game's files. The game is not played, and the runtime is empty."""
    monkeypatch.setattr(game, "rehearse", lambda *_: Rehearsal())
    monkeypatch.setattr(command, "download_runtime", dict)
    monkeypatch.setattr(libraries, "runtime_files", lambda _: {})
    monkeypatch.setattr(libraries, "arcade_resources", lambda *_: {})
    monkeypatch.setattr(libraries, "cardfx_pack", lambda _: b"")
    (root := tmp_path / "my game").mkdir()
    monkeypatch.chdir(root)

    def write(code, *empty, **texts):
        for name, text in {"game.py": code, **dict.fromkeys(empty, ""), **texts}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return root

    return write


@pytest.fixture(scope="session")
def runtime_folder():
    if not (folder := os.environ.get("CARDFX_WEB_RUNTIME")):
        pytest.skip("CARDFX_WEB_RUNTIME names no browser runtime; `nox -s web` makes one")
    return Path(folder)


@pytest.fixture(scope="session")
def exported(runtime_folder):
    """Gives the site of a scene."""
    runtime = local_runtime(runtime_folder)
    return functools.cache(
        lambda scene: site.build(gather(find_source(str(scene)), [], []), runtime)
    )


@pytest.fixture(scope="module")
def browser(runtime_folder):
    assert find_chromium(), "apt-get install chromium"
    assert importlib.util.find_spec("playwright"), "pip install playwright"
    with chromium() as browser:
        yield browser


HELPERS = """
def manager():
    import arcade
    from cardfx.views.manager import manager_of
    return manager_of(arcade.get_window().current_view)

def view():
    import arcade
    return arcade.get_window().current_view

def point(target):
    "Where a card, a zone, a widget or a button's text is on the page."
    import cardfx
    from cardfx.tools.stepping.control_named import control_named
    from cardfx.tools.stepping.uncovered_point import uncovered_point
    from cardfx.views.manager import stage_of
    stage = stage_of(manager())
    if isinstance(target, str):
        target = control_named(manager().world, target)
    if isinstance(target, cardfx.Card):
        x, y = uncovered_point(stage, target)
    elif isinstance(target, cardfx.Zone):
        x, y = manager().camera.project((target.x, target.y))
    else:
        x, y = stage.window_point(target)
    return x, stage.window.height - y

def skip(frames, until=lambda: False):
    "Update without drawing, which is slow with no GPU."
    import arcade
    for _ in range(frames):
        if until():
            return True
        arcade.get_window()._dispatch_updates(1 / 60)
    return bool(until())

def seed(number):
    import random
    from cardfx.views.options import Options, set_options
    random.seed(number)
    set_options(Options(seed=number))
"""


class Player:
    """A `Tab`, with fingers."""

    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.ask, self.run, self.turn, self.load = tab.ask, tab.run, tab.turn, tab.load
        self._devtools = tab.page.context.new_cdp_session(tab.page)
        self._time = 2e9

    def touch(self, kind, point=None, *, after=0.02):
        self._time += after
        points = [] if point is None else [dict(zip("xy", point, strict=True))]
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": self._time}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, point):
        self.touch("Start", point, after=1)
        self.touch("End")

    def swipe(self, start, end, *, rest=0.0):
        self.touch("Start", start, after=1)
        for step in range(1, 5):
            self.touch("Move", [a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)])
            self.run("skip(4)")
        self.touch("End", after=0.02 + rest)

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def check_quiet(self):
        """Nothing has gone wrong, and no request has left the page's own server."""
        assert not self.tab.problems, self.tab.problems[0]
        assert self.page.evaluate("cardfx.state") == "playing"
        assert len(self.tab.requests) > 5
        assert [url for url in self.tab.requests if not url.startswith(self.tab.address)] == []


@pytest.fixture(scope="module")
def playing(browser, exported):
    """Opens a scene, as a context manager that gives its `Player`."""

    @contextlib.contextmanager
    def playing(scene, size=(640, 360), *, before="", script="", **options):
        code = HELPERS + textwrap.dedent(before)
        with open_tab(browser, exported(scene), size, by_hand=True, before=code, **options) as tab:
            tab.page.add_init_script(script or ";")
            tab.load()
            assert not tab.problems, tab.problems[0]
            yield Player(tab)

    return playing
