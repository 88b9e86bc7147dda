"""The only module that touches Arcade's and pyglet's private members."""

from __future__ import annotations

import heapq
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

import arcade
import arcade.clock
import pyglet

if TYPE_CHECKING:
    from arcade import ArcadeContext

_IS_ARCADE_3 = arcade.__version__.startswith("3.")
_EVERY_FRAME = (
    *("DrawArraysInstanced", "DrawElementsInstanced", "BufferData", "BufferSubData"),
    *("TexSubImage2D", "TexSubImage3D"),
    *("Enable", "Disable", "BlendFunc", "Viewport", "Scissor", "ClearColor", "ClearDepth"),
    *("ActiveTexture", "BindTexture", "PixelStorei", "UseProgram", "BindVertexArray"),
    *("BindBuffer", "BindBufferBase", "BindFramebuffer", "DrawBuffers", "DepthMask"),
    *(f"{kind}Uniform{count}fv" for kind in ("", "Program") for count in range(1, 5)),
    *(f"{kind}Uniform{count}iv" for kind in ("", "Program") for count in range(1, 5)),
)


def opengl() -> Any:
    """The module of OpenGL's own functions and constants, which pyglet 3 has moved."""
    return import_module("pyglet.gl" if _IS_ARCADE_3 else "pyglet.graphics.api.gl")


def skip_error_checks() -> None:
    """Stop pyglet from calling `glGetError` after each of the calls that a frame is made of.

    That check costs more than the call, and stalls a driver that has a thread of its own. No error
    is lost: OpenGL keeps it until the next clear, which pyglet still checks.
    """
    if not _IS_ARCADE_3 or pyglet.options.debug_gl_trace:
        return
    for name in _EVERY_FRAME:
        function = getattr(opengl(), f"gl{name}")
        if getattr(function, "errcheck", None):
            del function.errcheck


def is_current_window(window: arcade.Window) -> bool:
    """Whether OpenGL calls go to this window."""
    holder = opengl() if _IS_ARCADE_3 else import_module("pyglet.graphics.api").core
    return window.context is holder.current_context


def viewport_in_pixels(ctx: ArcadeContext) -> tuple[int, int, int, int]:
    """The active viewport. Unlike the public one, it is in real pixels on a HiDPI window too."""
    return ctx.active_framebuffer._viewport


def screen_handle(ctx: ArcadeContext) -> Any:
    """The OpenGL framebuffer that `ctx.screen` draws to."""
    screen: Any = ctx.screen
    return screen._glo


def redirect_screen(window: arcade.Window, handle: Any) -> None:
    """Make the window's screen draw to another framebuffer, and fit the default camera to it."""
    screen: Any = window.ctx.screen
    screen._glo = handle
    screen.use(force=True)
    screen.scissor = None
    camera: Any = window.default_camera
    camera.use()
    window.viewport = (0, 0, *window.get_size())
    if _IS_ARCADE_3:
        camera.viewport = window.rect
        window.ctx.projection_matrix = camera._projection_matrix
    else:
        camera.viewport = None
        camera.use()


@contextmanager
def immediate_events(window: Any) -> Iterator[None]:
    """Have `dispatch_event` call the handlers at once. Events that are queued are dropped."""
    before = window._enable_event_queue
    window._enable_event_queue = False
    window._event_queue.clear()
    try:
        yield
    finally:
        window._enable_event_queue = before


def reset_global_clocks(window: arcade.Window) -> None:
    """Set `arcade.clock`'s clocks back to 0."""
    arcade.clock._setup_clock()
    arcade.clock._setup_fixed_clock(window.fixed_delta_time)


def dispatch_updates(window: Any, seconds: float) -> None:
    """Send `on_fixed_update` and `on_update`, as a frame of `arcade.run` does."""
    window._dispatch_updates(seconds)


def hold_back_draw(window: Any, held: bool) -> None:
    """Have the frame that is being updated skip its draw and its buffer swap, or no longer.

    A frame is drawn once enough time has built up. Arcade 4 does so without calling `Window.draw`.
    """
    if held:
        window._accumulated_draw_time = -1e9
    elif window._accumulated_draw_time < 0:
        window._accumulated_draw_time = window._draw_rate


def unschedule_frames(clock: pyglet.clock.Clock, window: Any) -> None:
    """Stop `clock` from running the window's own frames."""
    clock.unschedule(window._dispatch_frame)


def move_callbacks(source: Any, target: Any, now: float) -> None:
    """Move a game's callbacks between pyglet clocks, as if it had scheduled them at `now`."""
    target._schedule_items, source._schedule_items = source._schedule_items, []
    items, source._schedule_interval_items = source._schedule_interval_items, []
    for item in sorted(items, key=lambda item: item.last_ts):
        owner = source
        if getattr(item.func, "__name__", "") != "_dispatch_frame":
            owner, delay = target, round(item.next_ts - item.last_ts, 7)
            item.last_ts, item.next_ts = now, now + delay - 1e-7
        heapq.heappush(owner._schedule_interval_items, item)


def go_headless() -> None:
    """Switch an Arcade that was imported for X11, and has opened no window, over to EGL."""
    pyglet.options.headless = True
    displays, configs, windows = (
        import_module(f"pyglet.{part}.headless") for part in ("display", "gl", "window")
    )
    for name in ("Display", "Screen", "Canvas"):
        setattr(import_module("pyglet.display"), name, getattr(displays, f"Headless{name}"))
    vars(import_module("pyglet.gl"))["Config"] = configs.HeadlessConfig
    arcade.Window.__bases__ = (windows.HeadlessWindow,)
    vars(arcade)["headless"] = True


def prepare_headless_gui() -> None:
    """Load what `arcade.gui` takes for granted, and a headless Arcade leaves out."""
    if not hasattr(arcade, "ControllerManager"):
        import_module("pyglet.window.xlib")
        vars(arcade)["ControllerManager"] = import_module("arcade.controller").ControllerManager


def scheduled_callbacks() -> list[Any]:
    """The functions that wait on pyglet's clock."""
    clock: Any = pyglet.clock.get_default()
    return [item.func for item in (*clock._schedule_items, *clock._schedule_interval_items)]


def event_handlers(window: Any, events: tuple[str, ...]) -> list[Any]:
    """The handlers that have been pushed onto a window for these events."""
    found = (frame[event] for frame in window._event_stack for event in events if event in frame)
    return [each() if isinstance(each, weakref.WeakMethod) else each for each in found]
