"""What every renderer needs of OpenGL: its context, programs, textures, buffers and blending."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import arcade
import numpy as np
import pyglet
from arcade.gl import ShaderException

from cardfx.common.drivers import is_software
from cardfx.common.frame_timer import SHADER, TIMER, timed
from cardfx.render.arcade_internals import is_current_window, skip_error_checks

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from arcade.gl import Buffer, Context, Framebuffer, Geometry, Program, Texture2D, TextureArray

    from cardfx.render.shader_source import ShaderVariant

_T = TypeVar("_T")


def shader_time(seconds: float) -> float:
    """A time for a shader, wrapped before float32 grows too coarse for smooth motion.

    7,100 is all but exactly 1,130 turns, so neither ``sin(k * time)`` nor ``fract(k * time)`` jumps
    at the wrap if `k` is a multiple of 0.1.
    """
    return seconds % 7100.0


def current_context() -> ArcadeContext:
    """The context that drawing goes to now.

    With two windows that is not always `arcade.get_window`'s, which is just the last one opened.
    """
    if len(pyglet.app.windows) > 1:
        for window in pyglet.app.windows:
            if isinstance(window, arcade.Window) and is_current_window(window):
                return window.ctx
    return arcade.get_window().ctx


def is_current(ctx: Context) -> bool:
    """Whether OpenGL calls reach `ctx`. If not, deleting its objects would hit another's."""
    try:
        return (current := current_context()) is ctx and not current.window.closed
    except RuntimeError:  # the last window has closed
        return False


def per_context(ctx: Context, make: Callable[[Context], _T]) -> _T:
    """What ``make(ctx)`` gave the first time that it was asked of this context."""
    # Kept on the context, to die with it: a weak table's values would keep their keys alive.
    try:
        return ctx.cardfx_cache[make]  # type: ignore[attr-defined, no-any-return]
    except (AttributeError, KeyError):
        pass
    made = vars(ctx).setdefault("cardfx_cache", {})[make] = make(ctx)
    return made


def has_gpu(ctx: Context) -> bool:
    """Whether a draw call costs more than the pixels that a cheaper shader would save."""
    return not is_software(ctx.info.RENDERER)


class _Blending:
    """Sets a context's blending, and puts it back. `blending` gives one for each context."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.mode = ""
        self._stack: list[tuple[str, Any]] = [("", None)]
        """Each open mode, and the state to restore after it unless it changed nothing."""
        skip_error_checks()

    def __enter__(self) -> None:
        ctx, mode, before = self._ctx, self.mode, None
        if mode != self._stack[-1][0]:
            in_the_way = [flag for flag in (ctx.DEPTH_TEST, ctx.CULL_FACE) if ctx.is_enabled(flag)]
            before = ctx.blend_func, ctx.is_enabled(ctx.BLEND), in_the_way
            # Always sent, since pyglet's own drawing changes these without telling Arcade.
            ctx.blend_func = (ctx.ONE, ctx.ONE if mode == "add" else ctx.ONE_MINUS_SRC_ALPHA)
            if mode == "replace":
                in_the_way = [*in_the_way, ctx.BLEND]
            else:
                ctx.enable(ctx.BLEND)
            if in_the_way:
                ctx.disable(*in_the_way)  # type: ignore[no-untyped-call]
        self._stack.append((mode, before))

    def __exit__(self, *_: object) -> None:
        if before := self._stack.pop()[1]:
            ctx = self._ctx
            ctx.blend_func, was_on, in_the_way = before
            (ctx.enable if was_on else ctx.disable)(ctx.BLEND)
            if in_the_way:
                ctx.enable(*in_the_way)


def blending(ctx: Context, mode: Literal["over", "add", "replace"] = "over") -> _Blending:
    """Use in a ``with``, to blend premultiplied colour with depth testing and culling off.

    Within another of the same mode it costs nothing, so put one round a series of draws.
    """
    state = per_context(ctx, _Blending)
    state.mode = mode
    return state


def _texture_options(ctx: Context, dtype: str, smooth: bool) -> dict[str, Any]:
    mode, edge = ctx.LINEAR if smooth else ctx.NEAREST, ctx.CLAMP_TO_EDGE
    return {"dtype": dtype, "filter": (mode, mode), "wrap_x": edge, "wrap_y": edge}


def _zeros(size: tuple[int, ...], components: int, dtype: str) -> memoryview:
    return np.zeros(int(np.prod(size)) * components * int(dtype[1]), np.uint8).data


def new_texture(
    ctx: Context,
    size: tuple[int, int],
    data: Any = None,
    *,
    components: int = 4,
    dtype: str = "f1",
    smooth: bool = True,
) -> Texture2D:
    """A texture clamped to its edge. Without `data` it is zeroed, which drivers do not promise."""
    data = _zeros(size, components, dtype) if data is None else data
    options = _texture_options(ctx, dtype, smooth)
    return ctx.texture(size, components=components, data=data, **options)


def enlarged(ctx: Context, old: Texture2D | None, size: tuple[int, int]) -> Texture2D:
    """A new RGBA texture, clear but for a copy of `old`, which is freed. The GPU does it all."""
    active = ctx.active_framebuffer
    texture = ctx.texture(size, **_texture_options(ctx, "f1", True))
    target = ctx.framebuffer(color_attachments=[texture])
    source = None if old is None else ctx.framebuffer(color_attachments=[old])
    # While it is active, its own scissor box is the one that clips the copy.
    target.use(force=True)
    target.clear(color=(0, 0, 0, 0))
    if source is not None:
        ctx.copy_framebuffer(source, target)
    active.use(force=True)
    free(source, target, old)
    return texture


def new_table_array(ctx: Context, size: tuple[int, int, int]) -> TextureArray:
    """Zeroed layers of four floats a texel, for a shader to read with ``texelFetch``."""
    return ctx.texture_array(size, data=_zeros(size, 4, "f4"), **_texture_options(ctx, "f4", False))


def power_of_two_above(lines: int) -> int:
    """A height for a table that grows. Mesa compiles a shader anew when one stops being such."""
    return 1 << lines.bit_length()


def new_buffer(ctx: Context, size: int) -> Buffer:
    """A zeroed buffer of `size` bytes, for data that changes."""
    return ctx.buffer(data=bytes(size), usage="dynamic")


def free(*objects: Texture2D | TextureArray | Buffer | Framebuffer | Program | None) -> None:
    """Delete GPU objects now, rather than when they are collected. Their context is current."""
    for each in objects:
        if each is not None:
            each.delete()


class ShaderError(RuntimeError):
    """The driver would not compile or link a variant. `log` is what it said."""

    def __init__(self, variant: ShaderVariant, log: str) -> None:
        super().__init__(f"the graphics driver refused the shader {variant}: {log}")
        self.log = log


class Shader:
    """A compiled variant, which remembers its uniforms so as to send only those that change."""

    @timed(SHADER)
    def __init__(self, ctx: Context, variant: ShaderVariant) -> None:
        began, (vertex, fragment) = perf_counter(), variant.sources()
        try:
            self.program: Program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        except ShaderException as error:
            # Arcade follows the driver's words with the whole source.
            raise ShaderError(variant, str(error).split("\n---- [")[0].strip()) from None
        self.variant, self.compile_seconds = variant, perf_counter() - began
        self._uniforms: dict[str, Any] = {}
        self._has_drawn = False
        self.set(**dict(variant.samplers))

    def draw(self, geometry: Geometry, vertices: int, first: int = 0, instances: int = 1) -> None:
        """One draw call. Drivers finish compiling at the first, which the profiler is told."""
        if self._has_drawn:
            geometry.render(self.program, first=first, vertices=vertices, instances=instances)
        else:
            self._has_drawn = True
            TIMER.call(SHADER, self.draw, geometry, vertices, first, instances)

    def set(self, **uniforms: Any) -> None:
        """Set uniforms to numbers or tuples. Those that the compiler has dropped are skipped."""
        for name, value in uniforms.items():
            if self._uniforms.get(name) != value:
                self.program.set_uniform_safe(name, value)
                self._uniforms[name] = value


class _ShaderCache(dict["ShaderVariant", Shader]):
    """The shader that stands for each variant on one context."""

    def __init__(self, ctx: Context) -> None:
        self.has_warned = False


def get_shader(ctx: Context, variant: ShaderVariant) -> Shader:
    """The variant, compiled once for each context; or its fallback, if the driver refuses it.

    The first refusal on a context warns. One with no fallback raises `ShaderError`.
    """
    cache = per_context(ctx, _ShaderCache)
    shader = cache.get(variant)
    if shader is None:
        try:
            shader = Shader(ctx, variant)
        except ShaderError as error:
            if variant.fallback is None:
                raise
            if not cache.has_warned:
                cache.has_warned = True
                advice = "Drawing with a simpler one; `cardfx check` prints a report."
                warnings.warn(f"{error}\n{advice}", RuntimeWarning, stacklevel=2)
            shader = get_shader(ctx, variant.fallback)
        cache[variant] = shader
    return shader
