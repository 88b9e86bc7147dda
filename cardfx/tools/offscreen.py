"""Taking a window off the screen and off the wall clock, and putting it back.

This is the one place that leans on the insides of Arcade and pyglet.
"""

from __future__ import annotations

import heapq
import importlib
from fractions import Fraction
from typing import Any

import arcade
import arcade.clock
import pyglet
from PIL import Image

from cardfx.tools.errors import UserError

_OVERRIDES = ("get_size", "get_framebuffer_size", "get_pixel_ratio", "set_size")


def go_headless() -> None:
    """Switch an Arcade that was imported for X11, and has opened no window, over to EGL."""
    pyglet.options.headless = True
    displays, configs, windows = (
        importlib.import_module(f"pyglet.{part}.headless") for part in ("display", "gl", "window")
    )
    for name in ("Display", "Screen", "Canvas"):
        setattr(
            importlib.import_module("pyglet.display"), name, getattr(displays, f"Headless{name}")
        )
    vars(importlib.import_module("pyglet.gl"))["Config"] = configs.HeadlessConfig
    arcade.Window.__bases__ = (windows.HeadlessWindow,)
    vars(arcade)["headless"] = True


class Offscreen:
    """Points a window's screen at a framebuffer of any size.

    A headless window cannot be resized, and a hidden one does not own its pixels.
    """

    def __init__(self, window: Any, size: tuple[int, int], pixel_ratio: float) -> None:
        self._window = window
        self._real = window.ctx.screen._glo
        self._ratio = pixel_ratio
        self._allocate(size)
        vars(window).update(
            get_size=lambda: self.size,
            get_framebuffer_size=lambda: self._framebuffer.size,
            get_pixel_ratio=lambda: self._ratio,
            set_size=lambda width, height: self.resize((width, height)),
            _enable_event_queue=False,
        )
        self._window._event_queue.clear()
        self._bind(self._framebuffer.glo)

    def resize(self, size: tuple[int, int]) -> None:
        old = self._framebuffer
        self._allocate(size)
        self._bind(self._framebuffer.glo)
        _free(old)
        self._window.dispatch_event("on_resize", *size)

    def read(self) -> Image.Image:
        framebuffer = self._framebuffer
        pixels = framebuffer.read(components=4)
        return Image.frombytes("RGB", framebuffer.size, pixels, "raw", "RGBX", 0, -1)

    def close(self) -> None:
        for name in (*_OVERRIDES, "_enable_event_queue"):
            vars(self._window).pop(name, None)
        if not self._window.closed:
            self._bind(self._real)
            _free(self._framebuffer)

    def _allocate(self, size: tuple[int, int]) -> None:
        ctx = self._window.ctx
        pixels = (max(1, int(size[0] * self._ratio)), max(1, int(size[1] * self._ratio)))
        most = min(ctx.info.MAX_TEXTURE_SIZE, 8192)
        if max(pixels) > most:
            raise UserError(
                f"{pixels[0]}x{pixels[1]} pixels is too large; a side can be {most} at most"
            )
        self._framebuffer: Any = ctx.framebuffer(
            color_attachments=[ctx.texture(pixels, components=4)],
            depth_attachment=ctx.depth_texture(pixels),
        )
        self.size = size

    def _bind(self, glo: Any) -> None:
        window = self._window
        screen = window.ctx.screen
        screen._glo = glo
        screen.use(force=True)
        screen.scissor = None
        window.default_camera.use()
        window.viewport = (0, 0, *window.get_size())
        camera = window.default_camera
        if arcade.__version__.startswith("3."):
            camera.viewport = window.rect
            window.ctx.projection_matrix = camera._projection_matrix
        else:
            camera.viewport = None
            camera.use()


def _free(framebuffer: Any) -> None:
    for part in (framebuffer, *framebuffer.color_attachments, framebuffer.depth_attachment):
        part.delete()


class ExactClock:
    """Stands in for pyglet's and Arcade's clocks, so that time passes only in `tick`."""

    def __init__(self, window: arcade.Window) -> None:
        self._window: Any = window
        self.elapsed = Fraction(0)
        self._real: Any = pyglet.clock.get_default()
        self._clock: Any = pyglet.clock.Clock(self._now)
        self._clock.update_time()
        self._adopt()
        pyglet.clock.set_default(self._clock)
        arcade.clock._setup_clock()
        arcade.clock._setup_fixed_clock(window.fixed_delta_time)

    def tick(self, dt: Fraction) -> None:
        """Run the scheduled callbacks that are due, then the window's updates."""
        self.elapsed += dt
        self._clock.unschedule(self._window._dispatch_frame)  # set_update_rate() schedules it
        self._clock.update_time()
        self._clock.call_scheduled_functions(float(dt))
        if not self._window.closed:
            self._window._dispatch_updates(float(dt))

    def close(self) -> None:
        pyglet.clock.set_default(self._real)

    def _now(self) -> float:
        # pyglet takes 0 for "never". A hair fast, so that rounding makes no callback a frame late.
        return 1.0 + float(self.elapsed) * (1 + 1e-9)

    def _adopt(self) -> None:
        """Take over what the game has scheduled already, as if it had done so just now."""
        real, clock = self._real, self._clock
        clock._schedule_items, real._schedule_items = real._schedule_items, []
        items, real._schedule_interval_items = real._schedule_interval_items, []
        for item in sorted(items, key=lambda item: item.last_ts):
            owner = real
            if getattr(item.func, "__name__", "") != "_dispatch_frame":
                owner, delay = clock, round(item.next_ts - item.last_ts, 7)
                item.last_ts, item.next_ts = self._now(), self._now() + delay - 1e-7
            heapq.heappush(owner._schedule_interval_items, item)
