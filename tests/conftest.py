"""One hidden window serves every test that draws; tests in a real window run under Xvfb.

On Linux that window is headless, unless CARDFX_TEST_ON_DISPLAY is set.
"""

import importlib.util
import json
import os
import random
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

if sys.platform == "linux" and not os.environ.get("CARDFX_TEST_ON_DISPLAY"):
    os.environ["ARCADE_HEADLESS"] = "1"
os.environ["PYGLET_AUDIO"] = "silent"

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    # A test may import part of pyglet before Arcade, which would tell it only then.
    if os.environ.get("ARCADE_HEADLESS"):
        importlib.import_module("pyglet").options.headless = True
    # Without FriBiDi or the rtl extra, as under Wine, that warning is true and no fault.
    if not importlib.util.find_spec("bidi"):
        config.addinivalue_line("filterwarnings", "default:Hebrew and Arabic:RuntimeWarning")


@pytest.fixture(autouse=True)
def _seeded(request, monkeypatch):
    """What is given no seed takes one from the test's name, so every run of a test is the same."""
    seed, seeds = random.Random.seed, random.Random(request.node.name)

    def seed_from_name(self, a=None, version=2):
        seed(self, seeds.getrandbits(64) if a is None else a, version)

    monkeypatch.setattr(random.Random, "seed", seed_from_name)
    random.seed(request.node.name)


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_players_saves(tmp_path_factory):
    os.environ["CARDFX_SAVES"] = str(tmp_path_factory.mktemp("saves"))


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """A folder of saves for this test alone. It does not exist yet."""
    monkeypatch.setenv("CARDFX_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture(scope="session")
def shared_window():
    import arcade

    from cardfx.tools.stepping.offscreen_surface import OffscreenSurface

    window = arcade.Window(1280, 720, antialiasing=False, visible=False)
    # A hidden window does not own its pixels, and has the screen's pixel ratio. Under Arcade 4's
    # pre-release, a headless one has only 16 bits a pixel.
    if not arcade.headless or not arcade.__version__.startswith("3."):
        OffscreenSurface(window, (1280, 720), 1)
    return window


@pytest.fixture
def window(shared_window):
    import arcade

    from cardfx.views.input import controllers

    for activation in controllers._activations.values():
        activation.on_activate()  # the window may have been sent to the background
    arcade.set_window(shared_window)
    shared_window.switch_to()
    shared_window.ctx.screen.use()
    shared_window.default_camera.use()
    shared_window.background_color = (0, 0, 0, 255)
    shared_window.clear()
    yield shared_window
    if shared_window.current_view is not None:
        shared_window.hide_view()


@pytest.fixture
def world():
    from cardfx.world import World

    return World()


@pytest.fixture(scope="session")
def display():
    """The name of an X display of our own."""
    if sys.platform != "linux":
        pytest.skip("real input is driven through an X server, so on Linux only")
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        pytest.skip(f"real input needs {' and '.join(missing)} (apt-get install xvfb xdotool)")
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Desktop:
    """A game in a real window at the top left of the screen, driven by real events."""

    def __init__(self, display, folder):
        self.env = {k: v for k, v in os.environ.items() if k != "ARCADE_HEADLESS"}
        self.env["DISPLAY"] = display
        self.folder = folder
        self.game = None

    def launch(self, source):
        """Run a program that opens a window and calls `arcade.run()`."""
        program = self.folder / "game.py"
        program.write_text(textwrap.dedent(source), "utf-8")
        self.game = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("desktop_host.py"), program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=self.env,
            cwd=self.folder,
        )
        self.window_id = self.ask("window._window")
        self.xdo("windowmove", "--sync", self.window_id, 0, 0)
        self.xdo("windowfocus", self.window_id)

    def ask(self, expression):
        """The value, through JSON, of an expression that may use `window` and `view`."""
        self.game.stdin.write(expression.replace("\n", " ") + "\n")
        self.game.stdin.flush()
        for line in self.game.stdout:
            if line.startswith("answer "):
                return json.loads(line.removeprefix("answer "))
        pytest.fail(f"the game ended before it answered {expression!r}")

    def until(self, expression, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"{expression} never came true"
        return value

    def xdo(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, timeout=30)

    def move(self, x, y):
        """Put the mouse on a point of a letterboxed 1280×720 canvas, with y up."""
        width, height = self.ask("window.get_size()")
        zoom = min(width / 1280, height / 720)
        self.xdo(
            "mousemove", round(width / 2 + (x - 640) * zoom), round(height / 2 - (y - 360) * zoom)
        )

    def click(self, x, y):
        self.move(x, y)
        self.xdo("click", 1)

    def resize(self, width, height):
        self.xdo("windowsize", self.window_id, width, height)
        self.until(f"window.get_size() == ({width}, {height})")


@pytest.fixture
def desktop(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    yield desktop
    if desktop.game:
        with desktop.game:
            desktop.game.kill()


@pytest.fixture
def bare(window):
    """Plays a `Bare` view with some options; one pixel of its canvas is one of the window's."""
    from PIL import Image

    from cardfx import CardView, Theme
    from cardfx.testing import Stepper

    class Bare(CardView):
        """Black, with plain red, green and blue faces."""

        def __init__(self, **options):
            super().__init__(**{"theme": Theme(rail="black"), "canvas": (320, 180), **options})
            faces = {"red": "#f00", "green": "#0f0", "blue": "#00f", "back": "#444"}
            for name, color in faces.items():
                self.art.add(name, Image.new("RGB", (20, 28), color))

        def draw_background(self):
            pass

    games = []

    def play(size=(320, 180), pixel_ratio=1, **options):
        games.append(Stepper(lambda: Bare(**options), size=size, pixel_ratio=pixel_ratio))
        return games[-1]

    yield play
    for game in games:
        game.close()


@pytest.fixture
def game(bare):
    return bare()
