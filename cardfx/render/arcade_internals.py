"""The only module that touches Arcade's and pyglet's private members."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arcade import ArcadeContext


def viewport_in_pixels(ctx: ArcadeContext) -> tuple[int, int, int, int]:
    """The active viewport. Unlike the public one, it is in real pixels on a HiDPI window too."""
    return ctx.active_framebuffer._viewport
