"""A time-sliced painting goes only as far as it is allowed."""

import time
from concurrent.futures import ThreadPoolExecutor

from cardfx.art import time_slicing


def strokes(done):
    for stroke in range(3):
        done.append(stroke)
        time.sleep(0.002)
        time_slicing.checkpoint()
    return "painted"


def test_it_waits_for_a_slice_and_can_be_rushed(monkeypatch):
    monkeypatch.setattr(time_slicing, "_IDLE_TIMEOUT", 20)
    slicer, done = time_slicing.TimeSlicer(), []
    with ThreadPoolExecutor(1) as painter:
        work = painter.submit(slicer.run, lambda: strokes(done))
        slicer.grant(0.001)
        while not done:
            time.sleep(0.001)
        time.sleep(0.03)
        so_far = list(done)
        slicer.rush()
    assert (so_far, done, work.result()) == ([0], [0, 1, 2], "painted")


def test_it_finishes_by_itself_once_nobody_draws():
    assert time_slicing.TimeSlicer().run(lambda: strokes([])) == "painted"
