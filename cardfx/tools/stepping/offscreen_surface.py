"""Taking a window's drawing off the screen, and putting it back."""

from __future__ import annotations

import contextlib
from typing import Any

import arcade
from PIL import Image

from cardfx.render import arcade_internals
from cardfx.tools.errors import UserError
from cardfx.tools.patching import patched

_LONGEST_SIDE = 8192


class OffscreenSurface:
    """Points a window's screen at a framebuffer of any size and pixel ratio, until `close`.

    A headless window cannot be resized, and a hidden one does not own its pixels.
    """

    def __init__(self, window: arcade.Window, size: tuple[int, int], pixel_ratio: float) -> None:
        self._window = window
        self._real_screen = arcade_internals.screen_handle(window.ctx)
        self._pixel_ratio = pixel_ratio
        self._allocate(size)
        self._undo = contextlib.ExitStack()
        self._undo.enter_context(arcade_internals.immediate_events(window))
        self._override(
            get_size=lambda: self.size,
            get_framebuffer_size=lambda: self._framebuffer.size,
            get_pixel_ratio=lambda: pixel_ratio,
            set_size=lambda width, height: self.resize((width, height)),
        )
        arcade_internals.redirect_screen(window, self._framebuffer.glo)

    def resize(self, size: tuple[int, int]) -> None:
        old = self._framebuffer
        self._allocate(size)
        arcade_internals.redirect_screen(self._window, self._framebuffer.glo)
        _free(old)
        self._window.dispatch_event("on_resize", *size)

    def read(self) -> Image.Image:
        """What has been drawn, as RGB."""
        framebuffer = self._framebuffer
        pixels = framebuffer.read(components=4)
        return Image.frombytes("RGB", framebuffer.size, pixels, "raw", "RGBX", 0, -1)

    def close(self) -> None:
        self._undo.close()
        if not self._window.closed:
            arcade_internals.redirect_screen(self._window, self._real_screen)
            _free(self._framebuffer)

    def _override(self, **methods: object) -> None:
        for name, method in methods.items():
            self._undo.enter_context(patched(self._window, name, method))

    def _allocate(self, size: tuple[int, int]) -> None:
        ctx = self._window.ctx
        width, height = (max(1, int(side * self._pixel_ratio)) for side in size)
        most = min(ctx.info.MAX_TEXTURE_SIZE, _LONGEST_SIDE)
        if max(width, height) > most:
            raise UserError(f"{width}x{height} pixels is too large; a side can be {most} at most")
        self._framebuffer: Any = ctx.framebuffer(
            color_attachments=[ctx.texture((width, height), components=4)],
            depth_attachment=ctx.depth_texture((width, height)),
        )
        self.size = size


def _free(framebuffer: Any) -> None:
    for part in (framebuffer, *framebuffer.color_attachments, framebuffer.depth_attachment):
        part.delete()
