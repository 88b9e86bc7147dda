"""Finding out whether there is a display, and getting a window either way."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardfx.tools.errors import UserError

if TYPE_CHECKING:
    import arcade

SIZE = (1280, 720)


def why_no_display() -> str | None:
    """Why no window can be shown, or None if one can."""
    if os.environ.get("ARCADE_HEADLESS"):
        return "ARCADE_HEADLESS is set"
    if sys.platform in ("win32", "darwin"):
        return None
    name = os.environ.get("DISPLAY")
    if not name:
        return "DISPLAY is not set"
    return _probe(name)


@functools.cache
def _probe(name: str) -> str | None:
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return "libX11 is not installed"
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    connection = xlib.XOpenDisplay(None)
    if not connection:
        return f"DISPLAY is {name!r}, but no X server answers there"
    # It stays open: a bare X server resets, and refuses callers, when its last client leaves.
    return None


def choose_backend() -> None:
    """Make Arcade headless if there is no display. It must come before Arcade's import."""
    if "arcade" not in sys.modules and why_no_display():
        os.environ["ARCADE_HEADLESS"] = "1"
        os.environ.setdefault("PYGLET_AUDIO", "silent")


def load_arcade(*, visible: bool = False) -> None:
    """Import Arcade, headless if need be, such that `arcade.gui` can be imported too.

    `visible` says that Arcade's own loop is going to run.
    """
    choose_backend()
    with opengl_errors(), contextlib.nullcontext() if visible else _keeping_signal_handlers():
        import arcade

        # Sorted imports put Arcade before cardfx.testing, too early for the variable to tell.
        too_late = not arcade.headless and sys.platform == "linux" and current_window() is None
        if too_late and why_no_display():
            from cardfx.render.arcade_internals import go_headless

            go_headless()

    finders: list[Any] = sys.meta_path
    if arcade.headless and _HeadlessGui not in finders:
        finders.insert(0, _HeadlessGui)


@contextlib.contextmanager
def _keeping_signal_handlers() -> Iterator[None]:
    """On macOS pyglet takes Ctrl+C for its own event loop, which off-screen work never runs."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None and signal.getsignal(number) is not handler:
                signal.signal(number, handler)


class _HeadlessGui:
    """An import hook that readies Arcade for `arcade.gui` on demand, since that is slow."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("arcade.gui", "arcade.experimental.controller_window"):
            from cardfx.render.arcade_internals import prepare_headless_gui

            prepare_headless_gui()


def current_window() -> arcade.Window | None:
    """Arcade's active window, if there is one."""
    import arcade

    try:
        return arcade.get_window()
    except RuntimeError:
        return None


def open_window(size: tuple[int, int] = SIZE, *, visible: bool = False) -> arcade.Window:
    """A new window, without the multisampling that cards do not need."""
    load_arcade(visible=visible)
    import arcade

    with opengl_errors():
        return arcade.Window(
            *size, "cardfx", resizable=True, antialiasing=False, visible=visible, vsync=visible
        )


@contextlib.contextmanager
def opengl_errors() -> Iterator[None]:
    """Explain a failure to load OpenGL or to make a context."""
    warnings.filterwarnings("ignore", "No device available for EGL")
    try:
        yield
    except Exception as error:
        if not _is_opengl(error):
            raise
        mend = "update the graphics driver"
        if sys.platform.startswith("linux"):
            mend += ", or install Mesa (apt install libegl1 libgl1 libglu1-mesa libgl1-mesa-dri)"
        elif os.environ.get("ARCADE_HEADLESS"):
            mend = "unset ARCADE_HEADLESS, which works only on Linux"
        cause = " ".join(str(error).split())[:70] or type(error).__name__
        if type(error).__name__ == "NoOpenGLException":
            cause = "the driver offers no such context"
        raise UserError(f"OpenGL 3.3 is not available ({cause}); {mend}") from None


def _is_opengl(error: Exception) -> bool:
    if type(error).__name__ == "NoOpenGLException":
        return True
    # Drivers fail in many ways, but always inside the modules that talk to them.
    trace = error.__traceback__
    while trace is not None:
        module = trace.tb_frame.f_globals.get("__name__", "")
        if module.startswith(("pyglet.gl", "pyglet.lib", "pyglet.display", "arcade.gl")):
            return True
        trace = trace.tb_next
    return type(error).__module__.startswith("pyglet.")
