"""Large upright pictures with a texture each: the felt, and the layers of the shoe."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from cardfx.common.frame_timer import timed
from cardfx.render import gl
from cardfx.render.paint_queue import PaintQueue, is_live
from cardfx.render.shader_source import ShaderVariant, register_variants

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from arcade.gl import Texture2D

    from cardfx.render.mipmaps import Texels
    from cardfx.render.stats import DrawStats

_T = TypeVar("_T")
_SHADER = ShaderVariant("picture.vert", "picture.frag", samplers={"picture": 0})


@register_variants
def _variants() -> list[ShaderVariant]:
    return [_SHADER]


class Pictures:
    """Named pictures. Each has a version: whatever it was painted for, such as a size."""

    def __init__(self, ctx: ArcadeContext, stats: DrawStats) -> None:
        self._ctx, self._stats = ctx, stats
        self.keep_stale = False
        """Whether an old picture will do, stretched, because the window is still being resized."""
        self.textures: dict[str, Texture2D] = {}
        self._versions: dict[str, object] = {}
        self._queue: PaintQueue[str, Any] = PaintQueue()
        self._queued_versions: dict[str, object] = {}
        self._quad = ctx.geometry(mode=ctx.TRIANGLE_STRIP)

    @property
    def is_painting(self) -> bool:
        """Whether a thread is painting one, which moves on only while frames are drawn."""
        return bool(self._queue.jobs)

    def has(self, name: str, version: object) -> bool:
        if name in self.textures and self._versions[name] == version:
            self._queue.discard(name)  # as when a window goes back to its former size
            return True
        return name in self.textures and self.keep_stale

    @timed("painting the table")
    def paint(self, name: str, version: object, paint: Callable[[], _T]) -> _T | None:
        """What `paint` makes; or None while a thread does so, and the old picture is stretched."""
        queue = self._queue
        if name not in self.textures or not is_live():
            return paint()
        if name not in queue.jobs or self._queued_versions[name] != version:
            self._queued_versions[name] = version
            queue.add(name, paint)
            queue.hurry(name)
        queue.paint_ahead()
        work: _T | None = queue.collect(name) if queue.is_done(name) else None
        return work

    def set(self, name: str, version: object, texels: Texels) -> None:
        """`texels` is premultiplied RGBA, top row first."""
        gl.free(self.textures.get(name))
        size = texels.shape[1], texels.shape[0]
        self.textures[name] = gl.new_texture(self._ctx, size, texels.data.cast("B"))
        self._versions[name] = version
        self._stats.bytes_uploaded += texels.nbytes

    def draw(
        self, name: str, left: float, top: float, width: float, height: float, *, blend: bool
    ) -> None:
        ctx, texture = self._ctx, self.textures[name]
        # An opaque picture fits the screen pixel for pixel, but for a moment after a resize.
        # Software would be slow to filter it, and would stall to compile the change.
        mode = ctx.LINEAR if blend else ctx.NEAREST
        if texture.filter != (mode, mode):
            texture.filter = mode, mode
        texture.use(0)
        shader = gl.get_shader(ctx, _SHADER)
        shader.set(place=(left, top, width, height))
        with gl.blending(ctx, "over" if blend else "replace"):
            shader.draw(self._quad, 4)
        self._stats.draw_calls += 1

    def release(self) -> None:
        self._queue.release()
        gl.free(*self.textures.values())
        self.textures.clear()
        self._quad.flush()
