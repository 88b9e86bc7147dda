"""The hand-turned main loop."""

import contextlib

import pyglet
import pytest

from cardfx.render.paint_queue import is_live
from cardfx.tools.stepping.frame_loop import FrameLoop


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("live", [False, True])
def test_the_loop_says_whether_frames_are_live_until_it_closes(window, monkeypatch, running, live):
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", running)
    with contextlib.closing(FrameLoop(size=(64, 64), live=live)):
        assert is_live() is live
    assert is_live() is running
