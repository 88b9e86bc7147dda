"""`ParticleRenderer`: draws a world's bursts and trails, one call for each batch."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from arcade.gl import BufferDescription
from PIL import Image

from cardfx.art.images.frames import read_frames
from cardfx.common.frame_timer import timed
from cardfx.feel.particles.description import MOST_COLORS, SHAPES, Particles
from cardfx.feel.particles.emissions import Batch, Emissions
from cardfx.render import gl
from cardfx.render.shader_source import ShaderVariant, register_variants
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from arcade.gl import Context, Texture2D

    from cardfx.motion.runtime.playback import Playback

_SHAPE_NUMBERS = {name.upper(): number for number, name in enumerate((*SHAPES, "picture"))}
VARIANTS = {
    name.lower(): ShaderVariant(
        "particles/particle.vert",
        "particles/particle.frag",
        defines={"SHAPE": number, "MOST_COLORS": MOST_COLORS, **_SHAPE_NUMBERS},
        samplers={"picture": 0},
    )
    for name, number in _SHAPE_NUMBERS.items()
}
register_variants(VARIANTS.values)

_COVER = {"add": 0.0, "glow": 0.85, "alpha": 1.0}
_LARGEST_PICTURE = (512, 512)


class ParticleRenderer:
    """Emits and draws particles through the active camera. With none, it holds no GPU memory."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._emissions = world_impl(world).system(Emissions)
        self._buffers: dict[Batch, _BatchBuffers] = {}
        self.uploaded = 0
        """Bytes of records sent to the GPU so far."""

    @property
    def active(self) -> bool:
        """Whether there are particles to draw, or to rub out."""
        return bool(self._emissions.bursts or self._emissions.trails or self._buffers)

    def burst(
        self,
        kind: str | Particles,
        x: float,
        y: float,
        *,
        count: int | None = None,
        color: object = None,
        seed: int | None = None,
        layer: str = "table",
    ) -> Playback:
        """Emit a preset or a description at a point. The playback ends with the last particle."""
        particles = kind if isinstance(kind, Particles) else Particles.named(kind)
        if particles.picture is not None:
            _picture(particles)  # a bad file is refused now, rather than at the next draw
        return self._emissions.burst(particles, x, y, count, color, seed, layer)

    def upload(self) -> None:
        """Bring the GPU's records up to date. It comes once a frame, before the draws."""
        if self.active:
            self._upload()

    @timed("particles")
    def _upload(self) -> None:
        emissions = self._emissions
        emissions.refresh()
        ctx = gl.current_context()
        old, self._buffers = self._buffers, {}
        for batch in (*emissions.trails.values(), *emissions.bursts.values()):
            if batch in old and old[batch].ctx is ctx:
                self._buffers[batch] = old.pop(batch)
            else:
                self._buffers[batch] = _BatchBuffers(ctx, batch)
            self.uploaded += self._buffers[batch].upload()
        for buffers in old.values():
            buffers.release()

    def draw_trails(self) -> None:
        """Draw the trails, which belong under the cards."""
        self._draw(self._emissions.trails.values())

    def has_bursts(self, layer: str) -> bool:
        """Whether `draw_bursts` has anything to draw for a layer."""
        return any(key[0] == layer for key in self._emissions.bursts)

    def draw_bursts(self, layer: str = "table") -> None:
        """Draw one layer's bursts, which belong over its cards and widgets."""
        self._draw(batch for key, batch in self._emissions.bursts.items() if key[0] == layer)

    def release(self) -> None:
        """Free the GPU memory. A later `upload` starts afresh."""
        while self._buffers:
            self._buffers.popitem()[1].release()

    def _draw(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            if buffers := self._buffers.get(batch):
                buffers.draw(self._world.time, calm=self._world.reduced_motion)


class _BatchBuffers:
    """One batch's records and picture, on the GPU."""

    def __init__(self, ctx: Context, batch: Batch) -> None:
        self.ctx, self._batch = ctx, batch
        particles = batch.particles
        self._uniforms = _uniforms(particles) | {"duration": batch.duration}
        self._texture: Texture2D | None = None
        if particles.picture is not None:
            image = _picture(particles)
            self._texture = gl.new_texture(ctx, image.size, image.tobytes())
            self._texture.build_mipmaps()
            self._texture.filter = ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR
            self._uniforms["aspect"] = 1.0, image.height / image.width
        self._shader = gl.get_shader(
            ctx, VARIANTS[particles.shape if self._texture is None else "picture"]
        )
        self._buffer = gl.new_buffer(ctx, batch.table.nbytes)
        layout = BufferDescription(self._buffer, "4f 4f", ["in_record", "in_tint"], instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLES)
        batch.unchanged = 0

    def upload(self) -> int:
        """Send the records that are new or changed, and say how many bytes that took."""
        batch = self._batch
        if self._buffer.size < batch.table.nbytes:
            self._buffer.orphan(batch.table.nbytes)
            batch.unchanged = 0
        fresh = batch.table[batch.unchanged : batch.size]
        if len(fresh):
            self._buffer.write(fresh.data, offset=batch.unchanged * batch.table.strides[0])
        batch.unchanged = batch.size
        return fresh.nbytes

    @timed("particles")
    def draw(self, now: float, *, calm: bool) -> None:
        batch = self._batch
        self._shader.set(now=now - batch.epoch, vigour=0.0 if calm else 1.0, **self._uniforms)
        if self._texture is not None:
            self._texture.use(0)
        count = math.ceil(batch.count / 3) if calm else batch.count
        with gl.blending(self.ctx):
            self._shader.draw(self._geometry, 6 * count, instances=batch.unchanged)

    def release(self) -> None:
        if gl.is_current(self.ctx):
            self._geometry.flush()
            gl.free(self._buffer, self._texture)


def _uniforms(particles: Particles) -> dict[str, Any]:
    plain = ("radius", "gravity", "drag", "wander", "grow", "flicker")
    uniforms = {name: getattr(particles, name) for name in (*plain, "life", "speed", "size")}
    for name, colors in (("colors", particles.colors), ("palette", particles.palette)):
        parts = [part / 255 for color in colors for part in color]
        uniforms[name] = (*parts, *[0.0] * (4 * MOST_COLORS - len(parts)))
    return uniforms | {
        "color_count": len(particles.colors),
        "palette_count": len(particles.palette),
        "direction": math.radians(particles.direction),
        "spread": math.radians(particles.spread),
        "spin": tuple(map(math.radians, particles.spin)),
        "aspect": (1.0, 1.0),
        "cover": _COVER[particles.blend],
    }


@lru_cache(maxsize=16)
def _picture(particles: Particles) -> Image.Image:
    """A description's picture, premultiplied."""
    first = read_frames(particles.picture, "the particle picture").sources[0]
    image = first.render(None).convert("RGBa")
    image.thumbnail(_LARGEST_PICTURE)
    return image
