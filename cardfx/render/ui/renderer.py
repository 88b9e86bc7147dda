"""`UiRenderer`: draws text, boxes, rings, arrowheads and icons under the active camera."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import attrs

from cardfx.render import gl
from cardfx.render.arcade_internals import viewport_in_pixels
from cardfx.render.card_shaders import with_card_poses
from cardfx.render.shader_source import ShaderVariant, register_variants
from cardfx.render.ui.batch import Graphic, Lens, QuadBatch
from cardfx.render.ui.glyph_atlas import GlyphAtlas
from cardfx.render.ui.pictures import Pictures
from cardfx.render.ui.quads import half_octave_up
from cardfx.render.ui.runs import ANYTHING, BITMAPS, BOXES, MIDDLES

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from cardfx.render.stats import DrawStats
    from cardfx.render.ui.primitives import Primitive

_QUADS_UNIT, _ATLAS_UNIT = 6, 7


def _variant(draws: int, *, on_cards: bool = False) -> ShaderVariant:
    only = {"BOXES_ONLY": BOXES, "BITMAPS_ONLY": BITMAPS, "MIDDLES_ONLY": MIDDLES}
    defines = {name: draws == kind for name, kind in only.items()} | {"ON_CARDS": on_cards}
    samplers = {"quads": _QUADS_UNIT, "glyphs": _ATLAS_UNIT}
    variant = ShaderVariant("ui.vert", "ui.frag", defines, samplers=samplers)
    return (
        with_card_poses(variant) if on_cards else attrs.evolve(variant, includes={"card_pose": ""})
    )


_SHADERS = {draws: _variant(draws) for draws in (ANYTHING, BOXES, BITMAPS, MIDDLES)}
ON_CARDS = _variant(ANYTHING, on_cards=True)


@register_variants
def _variants() -> list[ShaderVariant]:
    return [*_SHADERS.values(), ON_CARDS]


class UiRenderer:
    """One view's text, shapes and pictures on one context. What has not changed is not sent.

    Call `start_frame` each frame, and `set_zoom` under each camera. Then `draw` a list of
    primitives, or keep `Graphic`s in a `batch` so that a change costs one of them alone.
    """

    def __init__(self, ctx: ArcadeContext, stats: DrawStats) -> None:
        self.ctx, self._stats = ctx, stats
        self.pictures = Pictures(ctx, stats)
        self.atlas = GlyphAtlas(ctx, stats)
        self.picture_zoom = 1.0
        """The zoom to paint pictures at. It follows the camera in steps, to repaint little."""
        self._zoom, self._zoom_for = 1.0, (1.0, 1.0, False)
        self._lens = Lens(1.0, 1.0)
        self._batches: dict[Hashable, QuadBatch] = {}
        self._drawn: set[QuadBatch] = set()
        self._lists: dict[Hashable, list[Graphic]] = {}
        self._geometry = ctx.geometry(mode=ctx.TRIANGLES)

    @property
    def is_painting(self) -> bool:
        """Whether a picture or some text is yet to be repainted, which takes further frames."""
        return self.pictures.is_painting or any(each.outdated for each in self._drawn)

    def start_frame(self) -> None:
        self.atlas.start_frame()
        self._drawn.clear()

    def set_zoom(self, fit: float, zoom: float = 1.0, *, turned: bool = False) -> None:
        """`fit` is pixels of the screen to one of the canvas, before the camera's own `zoom`."""
        if (fit, zoom, turned) == self._zoom_for:
            return
        self._zoom_for = fit, zoom, turned
        self._zoom, self.picture_zoom = max(fit * zoom, 1e-6), fit * half_octave_up(zoom)
        self._lens = Lens(half_octave_up(self._zoom), fit if zoom == 1 and not turned else 0.0)

    def draw(self, name: Hashable, primitives: Sequence[Primitive]) -> None:
        """Draw in order. `name` keeps their quads; give a new list when they change."""
        if name not in self._lists:
            self._lists[name] = [Graphic()]
        self._lists[name][0].set_primitives(primitives)
        if primitives:
            self.draw_batch(self.batch(name, self._lists[name]))

    def batch(self, name: Hashable, graphics: Sequence[Graphic]) -> QuadBatch:
        """The batch of that name, holding `graphics`, bottom first."""
        if name not in self._batches:
            self._batches[name] = QuadBatch(self.ctx, self.atlas, self._stats)
        self._batches[name].set_graphics(graphics)
        return self._batches[name]

    def forget(self, *names: Hashable) -> None:
        """Free what was kept under these names, if anything was."""
        for name in names:
            self._lists.pop(name, None)
            if name in self._batches:
                self._batches.pop(name).release()

    def draw_batch(
        self,
        batch: QuadBatch,
        first: int = 0,
        stop: int | None = None,
        bind_cards: Callable[[gl.Shader], None] | None = None,
    ) -> None:
        """Draw a batch's graphics from `first` up to `stop`.

        If any is placed on a card, `bind_cards` gives the shader the cards' poses.
        """
        self._drawn.add(batch)
        batch.upload(self._lens, resizing=self.pictures.keep_stale)
        runs = list(batch.runs(first, stop))
        if not runs:
            return
        if bind_cards:
            runs = [(ANYTHING, runs[0][1], runs[-1][2])]
            bind_cards(gl.get_shader(self.ctx, ON_CARDS))
        batch.use(_QUADS_UNIT)
        self.atlas.use(_ATLAS_UNIT)
        screen = (*viewport_in_pixels(self.ctx)[2:], self._zoom)
        with gl.blending(self.ctx):
            for draws, start, end in runs:
                shader = gl.get_shader(self.ctx, ON_CARDS if bind_cards else _SHADERS[draws])
                shader.set(screen=screen)
                shader.draw(self._geometry, 6 * (end - start), first=6 * start)
                self._stats.draw_calls += 1

    @contextmanager
    def clip(self, left: float, right: float, bottom: float, top: float) -> Iterator[None]:
        """Keep all drawing, of cards too, inside a box of the canvas. Clips nest."""
        ctx, before = self.ctx, self.ctx.scissor
        camera = ctx.current_camera
        points = [(left, bottom), (right, top)]
        if getattr(camera, "angle", True):  # projecting is slow, and two do for an upright camera
            points += [(left, top), (right, bottom)]
        corners = [camera.project(point) for point in points]
        xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
        x, y, width, height = before or ctx.viewport
        x0, y0 = max(round(min(xs)), x), max(round(min(ys)), y)
        x1, y1 = min(round(max(xs)), x + width), min(round(max(ys)), y + height)
        ctx.scissor = x0, y0, max(x1 - x0, 0), max(y1 - y0, 0)
        try:
            yield
        finally:
            ctx.scissor = before

    def release(self) -> None:
        """Free all that it holds. Its context must be the current one."""
        self.pictures.release()
        self.atlas.release()
        for batch in self._batches.values():
            batch.release()
        self._batches.clear()
        self._geometry.flush()
