"""Taking a window off the wall clock, and putting it back."""

from __future__ import annotations

from fractions import Fraction

import arcade
import pyglet

from cardfx.render import arcade_internals


class ExactClock:
    """Stands in for pyglet's and Arcade's clocks, so that time passes only in `tick`."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self.elapsed = Fraction(0)
        self._real = pyglet.clock.get_default()
        self._clock = pyglet.clock.Clock(self._now)
        self._clock.update_time()
        arcade_internals.move_callbacks(self._real, self._clock, self._now())
        pyglet.clock.set_default(self._clock)
        arcade_internals.reset_global_clocks(window)

    def tick(self, dt: Fraction) -> None:
        """Run the scheduled callbacks that are due, then the window's updates."""
        self.elapsed += dt
        # The game may have called set_update_rate(), which schedules them.
        arcade_internals.unschedule_frames(self._clock, self._window)
        self._clock.update_time()
        self._clock.call_scheduled_functions(float(dt))
        if not self._window.closed:
            arcade_internals.dispatch_updates(self._window, float(dt))

    def close(self) -> None:
        pyglet.clock.set_default(self._real)

    def _now(self) -> float:
        # pyglet takes 0 for "never". A hair fast, so that rounding makes no callback a frame late.
        return 1.0 + float(self.elapsed) * (1 + 1e-9)
