import os
import subprocess
import sys

import pytest

from cardfx.tools.cli.main import main

SLIDER = """
import random

import arcade
import numpy as np

class Slider(arcade.View):
    '''A red square that moves right at 60 pixels a second, over a random green.'''

    def __init__(self):
        super().__init__(background_color=(0, random.randrange(99), np.random.randint(99)))
        self.x = 0

    def on_update(self, dt):
        self.x += 60 * dt

    def on_draw(self):
        self.clear()
        arcade.draw_lbwh_rectangle_filled(self.x, 0, 16, 16, (255, 0, 0))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if module and str(tmp_path) in str(vars(module).get("__file__")):
            del sys.modules[name]


@pytest.fixture
def game(folder):
    """Writes game.py: the view `Slider`, then any further source."""

    def write(more="", name="game.py"):
        (folder / name).write_text(SLIDER + more)

    write()
    return write


@pytest.fixture
def cardfx(folder, window, capsys):
    """Runs a command line in this process, and gives its status, output and errors."""
    import arcade

    def run(line, *more):
        try:
            with pytest.raises(SystemExit) as stop:
                main([*line.split(), *more])
        finally:
            if (own := arcade.window_commands._window) not in (None, window):
                own.close()
            arcade.set_window(window)
            window.switch_to()
            window.ctx.activate(window.ctx)
            window.hide_view()
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def python(folder):
    """Runs Python afresh on a machine with no display."""
    unset = ("ARCADE_HEADLESS", "DISPLAY", "PYGLET_AUDIO")
    bare = {name: value for name, value in os.environ.items() if name not in unset}

    def run(*arguments, **env):
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=bare | env, capture_output=True, text=True, timeout=120)

    return run
