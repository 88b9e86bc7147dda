"""`RenderTargets`: the textures that post effects draw through, and the blur made with them."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from cardfx.render import gl
from cardfx.render.arcade_internals import opengl
from cardfx.render.shader_source import ShaderVariant, register_variants

if TYPE_CHECKING:
    from arcade.gl import Context, Framebuffer, Texture2D

VERTEX_SHADER = "post/fullscreen.vert"

COPY, GAUSSIAN = (
    ShaderVariant(VERTEX_SHADER, "post/gaussian.frag", {"TAPS": taps}, samplers={"source": 0})
    for taps in (0, 4)
)
register_variants(lambda: (COPY, GAUSSIAN))

_WIDEST_SIGMA = 2.4  # in texels; with fewer, enlarging the result shows its grid
_MOST_HALVINGS = 7


class RenderTargets:
    """Two textures at the viewport's size and at each half of it, made when first wanted."""

    def __init__(self, ctx: Context, size: tuple[int, int]) -> None:
        self.ctx, self.size = ctx, size
        self._triangle = ctx.geometry(mode=ctx.TRIANGLES)
        self._framebuffers: dict[tuple[int, int], Framebuffer] = {}

    def get(self, level: int, which: int) -> Framebuffer:
        """The first or second target that is halved `level` times."""
        if (level, which) not in self._framebuffers:
            width, height = (max(side >> level, 1) for side in self.size)
            texture = gl.new_texture(self.ctx, (width, height))
            self._framebuffers[level, which] = self.ctx.framebuffer(color_attachments=[texture])
        return self._framebuffers[level, which]

    def capture(self, left: int, bottom: int) -> Texture2D:
        """Copy the active framebuffer, from a corner in pixels, to the first full-size target."""
        texture = self.get(0, 0).color_attachments[0]
        texture.use(0)
        # Arcade's own `copy_framebuffer` cannot read from a window.
        api = opengl()
        api.glCopyTexSubImage2D(api.GL_TEXTURE_2D, 0, 0, 0, left, bottom, *self.size)
        return texture

    def run(self, shader: gl.Shader, source: Texture2D, target: Framebuffer) -> None:
        """Fill a target with a shader that reads `source`."""
        source.use(0)
        with target.activate():
            shader.draw(self._triangle, 3)

    def blur(self, source: Texture2D, sigma: float, prefilter: gl.Shader | None) -> Texture2D:
        """A small, blurred copy. It is halved until the blur is a few texels wide, and so cheap."""
        wanted = math.ceil(math.log2(max(sigma / _WIDEST_SIGMA, 2)))
        levels = min(wanted, _MOST_HALVINGS)
        copy, gaussian = (gl.get_shader(self.ctx, variant) for variant in (COPY, GAUSSIAN))
        for level in range(1, levels + 1):
            small = self.get(level, 0)
            self.run(prefilter if prefilter and level == 1 else copy, source, small)
            source = small.color_attachments[0]
        # Shrinking and enlarging have a variance of about a quarter of a texel themselves.
        offsets, weights = _kernel(max((sigma / 2**levels) ** 2 - 0.25, 0.1))
        for which, stride in ((1, (1 / source.width, 0.0)), (0, (0.0, 1 / source.height))):
            gaussian.set(stride=stride, offsets=offsets, weights=weights)
            self.run(gaussian, source, self.get(levels, which))
            source = self.get(levels, which).color_attachments[0]
        return source

    def release(self) -> None:
        if gl.is_current(self.ctx):
            self._triangle.flush()
            for framebuffer in self._framebuffers.values():
                gl.free(framebuffer, *framebuffer.color_attachments)
        self._framebuffers.clear()


@lru_cache(maxsize=16)
def _kernel(variance: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """One side of a Gaussian, as the offsets and weights of four taps between pairs of texels."""
    texels = np.arange(1, 9).reshape(4, 2)
    bell = np.exp(-(texels**2) / (2 * variance)) + 1e-12
    pairs = bell.sum(1)
    offsets, weights = (bell * texels).sum(1) / pairs, pairs / (1 + 2 * pairs.sum())
    return tuple(offsets.tolist()), tuple(weights.tolist())
