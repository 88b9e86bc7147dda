"""Plays an example as a live window would, paint thread and all, and times each frame."""

from __future__ import annotations

import contextlib
import math
from fractions import Fraction
from time import perf_counter, sleep
from typing import TYPE_CHECKING

from cardfx.tools.display import SIZE
from cardfx.tools.scenes.scene import Scene

if TYPE_CHECKING:
    import arcade

_RESIZED = (1400, 800)


def frame_times(name: str, seconds: float, fps: int) -> list[float]:
    """Each frame's ms, but for the first, which is part of the launch. At most 60 play a second.

    The mouse wanders over the window, which is resized two thirds of the way through.
    """
    times: list[float] = []

    def play(window: arcade.Window) -> None:
        from cardfx.tools.stepping.frame_loop import FrameLoop

        frames = max(round(seconds * fps), 3)
        with contextlib.closing(FrameLoop(size=SIZE, dt=Fraction(1, fps), live=True)) as loop:
            for frame in range(frames):
                if frame == frames * 2 // 3:
                    loop.surface.resize(_RESIZED)
                began, now = perf_counter(), frame / fps
                x, y = 0.5 + 0.42 * math.sin(1.3 * now), 0.45 + 0.4 * math.sin(1.9 * now)
                loop.send("on_mouse_motion", x * window.width, y * window.height, 1, 1)
                loop.update(loop.dt)
                loop.draw()
                spent = perf_counter() - began
                times.append(1000 * spent)
                sleep(max(1 / 60 - spent, 0))

    Scene(name=name, seed=7).play(play)
    return times[1:]
