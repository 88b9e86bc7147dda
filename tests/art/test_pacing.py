"""A paced painting goes only as far as it is allowed."""

import time
from concurrent.futures import ThreadPoolExecutor

from cardfx.art import pacing


def strokes(done):
    for stroke in range(3):
        done.append(stroke)
        time.sleep(0.002)
        pacing.breathe()
    return "painted"


def test_it_waits_for_a_slice_and_can_be_rushed(monkeypatch):
    monkeypatch.setattr(pacing, "_PATIENCE", 20)
    pace, done = pacing.Pace(), []
    with ThreadPoolExecutor(1) as painter:
        work = painter.submit(pace.run, lambda: strokes(done))
        pace.grant(0.001)
        while not done:
            time.sleep(0.001)
        time.sleep(0.03)
        so_far = list(done)
        pace.rush()
    assert (so_far, done, work.result()) == ([0], [0, 1, 2], "painted")


def test_it_finishes_by_itself_once_nobody_draws():
    assert pacing.Pace().run(lambda: strokes([])) == "painted"
