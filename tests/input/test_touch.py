import pytest

from cardfx.input.touch import Finger


class Mouse:
    """Notes what it is asked to do."""

    def __init__(self, scrolls=False):
        self.log, self._scrolls = [], scrolls

    def __getattr__(self, name):
        return lambda *point, **_: self.log.append((name, *point))

    def start_swipe(self, x, y):
        return self._scrolls


def play(*touches, scrolls=False):
    finger = Finger(mouse := Mouse(scrolls))
    for name, *values in touches:
        getattr(finger, name)(*values)
    return [each for each in mouse.log if each[0] != "move"]


def test_a_tap_that_rolls_clicks_where_it_landed():
    done = play(("down", 0, 0, 0), ("move", 4, 4, 0.05), ("up", 6, 6, 0.1))
    assert done == [("press", 0, 0), ("release", 0, 0), ("leave",)]


@pytest.mark.parametrize(("x", "time", "clicked"), [(8, 0.2, 0), (20, 0.2, 20), (8, 1.0, 8)])
def test_only_a_double_tap_is_moved_to_the_first(x, time, clicked):
    done = play(("down", 0, 0, 0), ("up", 0, 0, 0.05), ("down", x, 0, time), ("up", x, 0, time))
    assert done[3] == ("press", clicked, 0)


def test_a_long_press_clicks_nothing():
    assert play(("down", 0, 0, 0), ("up", 0, 0, 0.8)) == [("leave",)]


def test_a_card_is_dragged_out_of_a_list_after_a_long_press():
    done = play(("down", 0, 0, 0), ("move", 0, 40, 0.8), ("up", 0, 50, 0.9), scrolls=True)
    assert done == [("press", 0, 0), ("release", 0, 50), ("leave",)]


@pytest.mark.parametrize(("lifted", "end"), [(0.15, 350), (0.6, 100)])
def test_a_swipe_coasts_unless_it_has_stopped(lifted, end):
    moves = ("move", 0, 50, 0.1), ("move", 0, 100, 0.15)
    (fling, _) = play(("down", 0, 0, 0), *moves, ("up", 0, 100, lifted), scrolls=True)
    assert fling == ("fling", 0, pytest.approx(end))


def test_a_cancelled_drag_is_abandoned_before_its_release():
    done = play(("down", 0, 0, 0), ("move", 40, 0, 0.1), ("cancel",), ("up", 40, 0, 0.2))
    assert done == [("press", 0, 0), ("leave",), ("release", 40, 0)]
