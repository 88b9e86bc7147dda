"""A batch's shortcuts give what its general path does."""

import numpy as np
import pytest

from cardfx import Spring, Tween, World


@pytest.mark.parametrize("step", [Tween(x=900, y=-50, duration=1), Spring(x=900, y=-50)])
def test_a_long_run_of_rows_moves_as_scattered_rows_do_through_interruptions(step):
    def play(order):
        world, seen = World(), []
        cards = world.spawn_many(["As"] * 300, x=np.arange(300))
        cards[order].attach(step)
        meddling = {
            4: lambda: world.spawn_many(["Ks"] * 900),
            8: lambda: cards[299].attach(Tween(x=5, y=6, duration=1)),
            12: lambda: setattr(cards[0], "x", -7),
            16: lambda: cards[150].attach(Tween(x=1, y=2, duration=1)).cancel(),
        }
        for frame in range(21):
            meddling.get(frame, int)()
            world.update(0.01)
            seen.append([cards.x, cards.y])
        return np.array(seen)

    assert play(slice(None)) == pytest.approx(play(slice(None, None, -1)), abs=1e-9)


def test_single_tweens_that_start_and_stop_between_updates_leave_no_trace():
    world = World()
    kept, stopped, late = world.spawn_many("As Ks Qs")
    kept.attach(Tween(x=100, duration=1, ease="linear"))
    stopped.attach(Tween(x=50, duration=1, ease="linear")).cancel()
    late.attach(Tween(x=10, duration=1, ease="linear"))
    world.update(0.5)
    assert (kept.x, stopped.x, late.x) == (50, 0, 5)
