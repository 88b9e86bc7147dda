"""Draws one world's cards on one context."""

from __future__ import annotations

from bisect import bisect_left
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from cardfx.art.card_art import CardArt, art_impl
from cardfx.entities.scene_graph.draw_order import ORDER_FLAGS, tier
from cardfx.entities.schema import SCREEN
from cardfx.entities.storage.store import IN_SHOE
from cardfx.render import card_shaders as shaders
from cardfx.render import gl
from cardfx.render.atlas import Atlas
from cardfx.render.cards.atlas_cache import AtlasCache
from cardfx.render.cards.culling import Frustum
from cardfx.render.cards.draw_list import DrawList
from cardfx.render.cards.finishes import FinishTable
from cardfx.render.cards.instance_data import InstanceData
from cardfx.render.cards.pictures import PictureTable
from cardfx.render.gl import Shader, blending, get_shader, per_context, shader_time
from cardfx.render.paint_queue import is_live
from cardfx.render.warm_up import compile_ahead

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from arcade.gl import Context, Geometry

    from cardfx.common.arrays import Ints
    from cardfx.render.cards.column_watcher import ColumnWatcher
    from cardfx.render.cards.face_variants import FaceVariant, FaceVariants
    from cardfx.render.stats import DrawStats

_FIRST_SCREEN_TIER = tier(SCREEN, IN_SHOE)
_FEW = 512  # cards, up to which overlapping shadows are merged pixel by pixel
_COLD_COMPILE = 0.1  # seconds; a shader that a driver has cached takes a fifth of this
_SELECTIONS = 32  # remembered, so that a game that draws zone by zone uploads nothing at rest


def _quads(ctx: Context) -> Geometry:
    corners = 4 * np.arange(shaders.BATCH)[:, None] + (0, 1, 2, 2, 1, 3)
    indices = ctx.buffer(data=corners.astype(np.uint16).tobytes())
    return ctx.geometry(index_buffer=indices, index_element_size=2)


class CardRenderer:
    """All that a `CardSpriteList` holds on one context."""

    def __init__(
        self,
        ctx: ArcadeContext,
        columns: ColumnWatcher,
        art: CardArt,
        variants: FaceVariants,
        stats: DrawStats,
    ) -> None:
        self.ctx = ctx
        self.art = art_impl(art)
        self._store = columns.store
        self._stats = stats
        self.columns = columns
        self.atlas = Atlas(ctx, stats)
        self._instances = InstanceData(ctx, self.columns, stats)
        self._finishes = FinishTable(ctx, self.columns)
        self._pictures = PictureTable(columns, art, variants, self.atlas.page)
        self.cache = AtlasCache(self.atlas, self._pictures, columns, self.art)
        self._whole = DrawList(ctx, stats)
        self._selections: dict[bytes | bool, DrawList] = {}
        self._poses_wanted = False
        self._last_frame: PreparedFrame | None = None
        self._variants_drawn: set[tuple[int, int, bool]] = set()
        self._compile_seconds = 0.0  # since the last `warm_up`
        self._expects_deck = self._is_warm = False
        self._has_gpu = gl.has_gpu(ctx)

    @property
    def _has_one_shader(self) -> bool:
        """A GPU shades a small world faster than Python could pick cheaper shaders for it."""
        return self._has_gpu and self._store.top <= _FEW

    def prepare(self, rows: Ints | None, screen: bool | None) -> PreparedFrame:
        """See `CardSpriteListImpl.prepare`."""
        self.columns.poll()
        cards, frustum = self._draw_list(rows, screen), Frustum.of(self.ctx)
        if len(cards.rows) or self._poses_wanted:
            self._upload()
        if len(cards.rows):
            tilt = self._has_one_shader or self._instances.detail >= shaders.TILT
            self.cache.prepare(cards, frustum, tilt=tilt)
        frame = PreparedFrame(self, cards, frustum)
        if not screen:
            self._last_frame = frame
        return frame

    def paint_variant(self, row: int, variant: FaceVariant) -> bool:
        """Have a card's next face painted off the frame. True once it can be shown at no wait."""
        self.columns.poll()
        self._upload()
        now = self._pictures.by_row["face_picture"].item(row)
        return not now or self.cache.paint_like(self._pictures.variant_like(variant, now), now)

    def _upload(self) -> None:
        if not self._store.live:
            return
        self._finishes.refresh()
        for picture in self._pictures.refresh(self._finishes):
            self.cache.retire(picture)
        self._instances.upload(
            self._pictures,
            self._finishes,
            all_layers=self._poses_wanted,
            one_shader=self._has_one_shader,
        )

    def _draw_list(self, rows: Ints | None, screen: bool | None) -> DrawList:
        order = self._store.draw_order()
        if rows is not None:
            return self._selection(rows, order)
        if screen is not None:
            tiers = self._store.order.tiers()
            if screen or (len(order) and tiers[order[-1]] >= _FIRST_SCREEN_TIER):
                return self._selection(screen, order)
        self._whole.set(order)
        return self._whole

    def _selection(self, wanted: Ints | bool, order: Ints) -> DrawList:
        """The list of these rows and what is pinned to them; or of those on, or off, the screen."""
        key = wanted if isinstance(wanted, bool) else wanted.tobytes()
        cards = self._selections.pop(key, None)
        if cards is None:
            if len(self._selections) < _SELECTIONS:
                cards = DrawList(self.ctx, self._stats)
            else:
                cards = self._selections.pop(next(iter(self._selections)))
        self._selections[key] = cards
        state = (key, self.columns.version(ORDER_FLAGS))
        if cards.chosen_for != state:
            cards.chosen_for = state
            if isinstance(wanted, bool):
                chosen = (self._store.order.tiers() >= _FIRST_SCREEN_TIER) == wanted
            else:
                chosen = np.zeros(self._store.top, np.bool_)
                chosen[wanted] = True
                while (children := chosen[self.columns["parent"]] & ~chosen).any():
                    chosen |= children
            cards.set(order[chosen[order]])
        return cards

    def draw(self, cards: DrawList, frustum: Frustum, first: int, stop: int) -> None:
        """Draw places `first` to ``stop - 1`` of a prepared list, with a call for each run."""
        if first >= stop or self.atlas.texture is None:
            return
        self._use(cards)
        few, detail = len(cards.rows) <= _FEW, self._instances.detail
        if self._has_one_shader:
            needed = shaders.covering(shaders.EVERYDAY | self._instances.dear_features)
            runs, detail = [(needed, first, stop)], shaders.SCENE
        else:
            runs = cards.runs(self._instances.features)
        with blending(self.ctx):
            for features, start, end in runs:
                start, end = max(start, first), min(end, stop)
                if start < end:
                    self._call(features, detail, few, frustum, start, end)
                    self._stats.draw_calls += 1

    def _use(self, cards: DrawList) -> None:
        self.atlas.use()
        self._instances.use()
        cards.use()

    def _call(
        self, features: int, detail: int, few: bool, frustum: Frustum, first: int, stop: int
    ) -> None:
        began = perf_counter()
        finishes = self._finishes.source if features & shaders.FINISH else ""
        shader = get_shader(self.ctx, shaders.card_variant(features, detail, few, finishes))
        assert self.atlas.texture is not None
        width, height = self.atlas.texture.size
        self._set_pose_uniforms(shader, frustum)
        shader.set(
            atlas=(1 / width, 1 / height, self._pictures.usual.narrowest), span=(first, stop)
        )
        if finishes:
            shader.set(finish_time=shader_time(self._store.sway_time) * self._store.sway_on)
        count, batch = max(stop - first, 1), shaders.BATCH
        quads = per_context(self.ctx, _quads)
        shader.draw(quads, 6 * min(count, batch), instances=-(-count // batch))
        if (features, detail, few) not in self._variants_drawn:
            self._variants_drawn.add((features, detail, few))
            self._compile_seconds += perf_counter() - began

    def _set_pose_uniforms(self, shader: Shader, frustum: Frustum) -> None:
        store, (width, height) = self._store, self.columns.card_size
        since = store.sway_time - self._instances.epoch if self._instances.sways else 0.0
        shader.set(
            card=(width / 2, height / 2, self.art.corner * width, frustum.zoom),
            sway=(since, float(store.sway_on)),
        )

    def bind_poses(self, shader: Shader, frustum: Frustum) -> None:
        """Make ``card_frame(row)`` work in another renderer's shader."""
        if not self._poses_wanted:
            self._poses_wanted = True
            self.columns.poll()
            self._upload()
        self._instances.use()
        self._set_pose_uniforms(shader, frustum)

    def unpainted_faces(self, rows: Ints) -> list[bool]:
        """For each of these prepared cards, whether a frame that showed its face would stall."""
        return self.cache.hurry_only(self._pictures.by_row["face_picture"][rows].tolist())

    def is_animating(self) -> bool:
        """Whether cards sway, or wear a finish that reads the time. The store shows neither."""
        store, rows = self._store, self._store.order.rows()
        swaying = rows[store.posed("sway")[rows] != 0]
        return store.sway_on and (
            self._finishes.reads_time or bool(store.posed("sway_ambient")[swaying].any())
        )

    def expect_deck(self) -> None:
        """See `CardSpriteListImpl.expect_deck`."""
        if not self._expects_deck:
            self._expects_deck = True
            self.cache.expect_deck(Frustum.of(self.ctx))

    def warm_up(self) -> None:
        """See `CardSpriteListImpl.warm_up`."""
        if self._has_gpu and not self._is_warm:
            self._is_warm = True
            compile_ahead(self.ctx, self._finishes.source)
        if self._has_one_shader:
            return
        frame, now, spent = self._last_frame, self._instances.detail, self._compile_seconds
        # With the driver's cache cold each is a stall, and one long one is the least felt.
        all_at_once = spent > _COLD_COMPILE and is_live()
        if frame and 0 < len(frame.rows) <= _FEW and self.atlas.texture:
            leaning = max(now, shaders.TILT)
            likely = [(0, leaning), (shaders.HALO, leaning), (shaders.HALO, now)]
            likely.append((shaders.covering(self._instances.face_features), now))
            for features, detail in likely:
                has_time = all_at_once or not self._compile_seconds
                if has_time and (features, detail, True) not in self._variants_drawn:
                    self._use(frame.cards)
                    # Drivers finish compiling at the first draw, so there is one, of no card.
                    with blending(self.ctx):
                        self._call(features, detail, True, frame.frustum, 1, 1)
        self._compile_seconds = 0.0

    def release(self) -> None:
        """Free everything. The context is current."""
        for part in (self.cache.queue, self.atlas, self._instances, self._whole):
            part.release()
        for cards in self._selections.values():
            cards.release()
        # A driver keeps deleted textures for as long as queued drawing refers to them.
        self.ctx.finish()


class PreparedFrame:
    """Cards whose data is on the GPU, to be drawn whole or in pieces before anything changes."""

    def __init__(self, renderer: CardRenderer, cards: DrawList, frustum: Frustum) -> None:
        self._renderer = renderer
        self.cards = cards
        self.frustum = frustum
        self.rows = cards.rows
        """Bottom card first. The same array from frame to frame, until the order changes."""

    def span(self, lowest: int, highest: int) -> tuple[int, int]:
        """The first and the stop, in `rows`, of the cards from one `tier` to another."""
        tiers, rows = self._renderer.columns.store.order.tiers(), self.rows
        first, stop = (bisect_left(rows, each, key=tiers.item) for each in (lowest, highest + 1))
        return first, stop

    def draw(self, first: int = 0, stop: int | None = None) -> None:
        """Draw ``rows[first:stop]``."""
        stop = len(self.rows) if stop is None else stop
        self._renderer.draw(self.cards, self.frustum, first, stop)
        if first < stop == len(self.rows):
            self._renderer.cache.queue.paint_ahead()

    def bind_poses(self, shader: Shader) -> None:
        """Make ``card_frame(row)`` work in a shader from `with_card_poses`."""
        self._renderer.bind_poses(shader, self.frustum)
