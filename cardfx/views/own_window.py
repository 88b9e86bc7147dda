"""Makes a view's window the one that Arcade and OpenGL draw in, where a game has several."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import arcade

from cardfx.render import gl


def current_window() -> arcade.Window:
    """Arcade's window, or an error that says how to get one."""
    try:
        return arcade.get_window()
    except RuntimeError:
        raise RuntimeError(
            "no window is open; pass the view's class, as in cardfx.run(Game), "
            "or make an arcade.Window first"
        ) from None


@contextmanager
def drawing_in(window: arcade.Window) -> Iterator[None]:
    """Afterwards the window that was current is so again. A closed `window` is left alone."""
    try:
        named, current = arcade.get_window(), gl.current_context().window
    except RuntimeError:  # the window that Arcade knew has closed
        named = current = window
        if not window.closed:
            arcade.set_window(window)
            window.switch_to()
    if window.closed or (named is window and current is window):
        yield
        return
    arcade.set_window(window)
    window.switch_to()
    try:
        yield
    finally:
        if not named.closed:
            arcade.set_window(named)
        if not current.closed:
            current.switch_to()
