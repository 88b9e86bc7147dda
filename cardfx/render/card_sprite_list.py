"""`CardSpriteList`: draws a world's cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import arcade
import numpy as np

from cardfx.art.card_art import CardArt
from cardfx.render.atlas import Atlas
from cardfx.render.atlas_cache import AtlasCache
from cardfx.render.culling import Frustum
from cardfx.render.draw_list import DrawList
from cardfx.render.instance_data import InstanceData
from cardfx.render.programs import Programs
from cardfx.render.stats import DrawStats

if TYPE_CHECKING:
    from cardfx.common.arrays import Ints
    from cardfx.entities.card import Card
    from cardfx.world import World

_FEW = 512  # cards, up to which overlapping shadows are merged pixel by pixel
_SELECTIONS = 32  # remembered, so that a game that draws zone by zone uploads nothing at rest


def _is_current(ctx: arcade.ArcadeContext) -> bool:
    try:
        return arcade.get_window().ctx is ctx
    except RuntimeError:  # the window has closed
        return False


@contextmanager
def _blending(ctx: arcade.ArcadeContext) -> Iterator[None]:
    before, ctx.blend_func = ctx.blend_func, (ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA)
    try:
        with ctx.enabled_only(ctx.BLEND):
            yield
    finally:
        ctx.blend_func = before


class _Stage:
    """All that one list holds on one context."""

    def __init__(
        self, ctx: arcade.ArcadeContext, world: World, art: CardArt, stats: DrawStats
    ) -> None:
        self.ctx = ctx
        self.art = art
        self.card_size = world.card_size
        self.programs = Programs.of(ctx)
        self.columns = InstanceData(ctx, world._store, stats)
        self.atlas = Atlas(ctx, self.card_size, stats)
        self.pictures = AtlasCache(self.atlas, world._store, art, self.card_size)
        self.everyone = DrawList(ctx, stats)
        self.selections: dict[bytes, DrawList] = {}
        self.frames = 0

    def release(self) -> None:
        for part in (self.pictures.easel, self.atlas, self.columns, self.everyone):
            part.release()
        for lineup in self.selections.values():
            lineup.release()
        # A driver keeps deleted textures for as long as queued drawing refers to them.
        self.ctx.finish()


class CardSpriteList:
    """Draws the cards of `world` with the pictures in `art`, or the built-in deck.

    It works in any Arcade window, under the active camera, between any other drawing. Plain
    cards and their shadows take one draw call, however many there are. Cards with a glow, an
    overlay or a finish take a call for each run of them, so that the others don't pay for it.
    """

    def __init__(self, world: World, art: CardArt | None = None) -> None:
        if not hasattr(world, "_store"):
            raise ValueError(f"world must be a cardfx.World, not {type(world).__name__}")
        self._world = world
        self.art = CardArt() if art is None else art
        self.stats = DrawStats()
        """Running totals of `draw_calls` and `bytes_uploaded`."""
        self._stage: _Stage | None = None

    @property
    def world(self) -> World:
        """The world whose cards are drawn."""
        return self._world

    @property
    def art(self) -> CardArt:
        """The pictures. Assigning another `CardArt` takes effect at the next draw."""
        return self._art

    @art.setter
    def art(self, art: CardArt) -> None:
        if not isinstance(art, CardArt):
            raise ValueError(
                f"art must be a CardArt, not {type(art).__name__}; "
                "CardArt.load(path) reads a deck from files"
            )
        self._art = art

    def draw(self, cards: Iterable[Card] | None = None) -> None:
        """Draw every visible card, or those among `cards`, in the order of their `z`."""
        rows = None if cards is None else self._world._rows_of(cards)
        stage, lineup, sight = self._prepare(rows)
        self._render(stage, lineup, sight, 0, len(lineup.rows))

    def release(self) -> None:
        """Free the GPU memory and the thread that this list holds. A later draw starts afresh."""
        stage, self._stage = self._stage, None
        if stage is None:
            return
        if _is_current(stage.ctx):
            stage.release()
        else:
            # Deleting now would hit another window's objects. Their own context collects them.
            stage.pictures.easel.release()

    def _upload(self) -> None:
        """Send the GPU what has changed, under the active camera. Drawing does so by itself."""
        self._prepare(None)

    def _get_ready(self, *, deck: bool) -> None:
        """Call after each frame's cards. The second does what would else stall one in mid-play."""
        stage = self._stage
        if stage is None or stage.frames > 1 or not 0 < len(stage.everyone.rows) <= _FEW:
            return
        stage.frames += 1
        if stage.frames > 1 and stage.atlas.use():
            stage.columns.use()
            stage.everyone.use()
            with _blending(stage.ctx):
                stage.programs.warm()
            if deck:
                stage.pictures.expect_deck(Frustum.of(stage.ctx))

    def _draw_layers(self, lowest: int, highest: int) -> None:
        """Draw the cards whose layer is from `lowest` to `highest`, both included."""
        stage, lineup, sight = self._prepare(None)
        store = self._world._store
        if lineup.notes.get("layer_stamp") != store.stamp("layer"):
            lineup.notes["layer_stamp"] = store.stamp("layer")
            lineup.notes["layers"] = store.flags["layer"][lineup.rows].astype(np.int64)
        first, stop = lineup.notes["layers"].searchsorted((lowest, highest + 1)).tolist()
        self._render(stage, lineup, sight, first, stop)

    def _prepare(self, rows: Ints | None) -> tuple[_Stage, DrawList, Frustum]:
        ctx, world, stage = arcade.get_window().ctx, self._world, self._stage
        made_for = (ctx, self._art, world.card_size)
        if stage is None or (stage.ctx, stage.art, stage.card_size) != made_for:
            self.release()
            stage = self._stage = _Stage(ctx, world, self.art, self.stats)
        order = world._store.draw_order()
        if rows is None:
            lineup = stage.everyone
            lineup.set(order)
        else:
            lineup = self._select(stage, order, rows)
        sight = Frustum.of(ctx)
        if len(lineup.rows):
            stage.columns.upload(stage.pictures.overlays())
            stage.pictures.prepare(lineup, stage.columns, sight)
        return stage, lineup, sight

    def _select(self, stage: _Stage, order: Ints, rows: Ints) -> DrawList:
        key = rows.tobytes()
        lineup = stage.selections.pop(key, None)
        if lineup is None:
            if len(stage.selections) < _SELECTIONS:
                lineup = DrawList(stage.ctx, self.stats)
            else:
                lineup = stage.selections.pop(next(iter(stage.selections)))
                lineup.source = None
        stage.selections[key] = lineup
        if lineup.source is not order:
            chosen = np.zeros(self._world._store.top, np.bool_)
            chosen[rows] = True
            lineup.source = order
            lineup.set(order[chosen[order]])
        return lineup

    def _render(
        self, stage: _Stage, lineup: DrawList, sight: Frustum, first: int, stop: int
    ) -> None:
        if first < stop and stage.atlas.use():
            self._call(stage, lineup, sight, first, stop)
        if stop == len(lineup.rows):
            stage.pictures.easel.paint_ahead()

    def _call(self, stage: _Stage, lineup: DrawList, sight: Frustum, first: int, stop: int) -> None:
        ctx, columns, atlas, store = stage.ctx, stage.columns, stage.atlas, self._world._store
        width, height = stage.card_size
        uniforms = {
            "card": (width / 2, height / 2, self.art.corner * width, sight.zoom),
            "atlas": (*atlas.texel, atlas.ladder.narrowest),
            "sway": (store.sway_time - columns.epoch, float(store.sway_on)),
        }
        few = len(lineup.rows) <= _FEW
        columns.use()
        lineup.use()
        with _blending(ctx):
            for tier, start, end in lineup.runs(columns.tiers):
                start, end = max(start, first), min(end, stop)
                if start < end:
                    stage.programs.draw(tier, columns.tilt, few, start, end, uniforms)
                    self.stats.draw_calls += 1
