"""Plays an example as a live window would, paint thread and all, and times each frame.

A new process runs this file's text, perhaps with an older cardfx, so it imports little of ours.
"""

from __future__ import annotations

import contextlib
import math
import sys
import time
from fractions import Fraction
from typing import TYPE_CHECKING

from cardfx.tools.display import SIZE
from cardfx.tools.scenes.scene import Scene

if TYPE_CHECKING:
    import arcade

_RESIZED = (1400, 800)
_cpu_time = time.perf_counter if sys.platform == "win32" else time.process_time  # too coarse there


def frame_times(name: str, seconds: float, fps: int, whole: bool) -> list[float]:
    """Each frame's ms, but for the first, which is part of the launch. At most 60 play a second.

    That is the CPU's time to update and submit it, or if `whole` the time until it is drawn. The
    mouse wanders over the window, which is resized two thirds of the way through.
    """
    times: list[float] = []
    clock = time.perf_counter if whole else _cpu_time

    def play(window: arcade.Window) -> None:
        from cardfx.tools.stepping.frame_loop import FrameLoop

        frames = max(round(seconds * fps), 3)
        with contextlib.closing(FrameLoop(size=SIZE, dt=Fraction(1, fps), live=True)) as loop:
            for frame in range(frames):
                if frame == frames * 2 // 3:
                    loop.surface.resize(_RESIZED)
                due, began, now = time.perf_counter() + 1 / 60, clock(), frame / fps
                x, y = 0.5 + 0.42 * math.sin(1.3 * now), 0.45 + 0.4 * math.sin(1.9 * now)
                loop.send("on_mouse_motion", x * window.width, y * window.height, 1, 1)
                loop.update(loop.dt)
                (loop.draw if whole else loop.submit)()
                times.append(1000 * (clock() - began))
                window.ctx.finish()
                time.sleep(max(due - time.perf_counter(), 0))

    Scene(name=name, seed=7).play(play)
    return times[1:]
