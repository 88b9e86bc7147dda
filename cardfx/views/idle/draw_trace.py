"""`DrawTrace`: stands in for the renderers, and notes what they would be asked to draw."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

import numpy as np

from cardfx.art.card_art import art_impl
from cardfx.entities.finish import finish_of
from cardfx.entities.schema import COLUMNS, FLAGS
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.ui.hud import Hud

_COLUMNS, _FLAGS = tuple(COLUMNS), tuple(FLAGS)
_READS_TIME = re.compile(r"\.\s*time\b")


class DrawTrace:
    """Passes for a `UiRenderer`, its `Pictures` and a `ScenePass`, and draws nothing.

    Two frames with equal `calls` look the same.
    """

    def __init__(self, ui: UiRenderer) -> None:
        self.ctx, self.picture_zoom = ui.ctx, ui.picture_zoom
        self.ui = self.pictures = self
        self.calls: list[object] = []
        self.note(ui.pictures.keep_stale, moving=ui.is_painting)

    def __getattr__(self, name: str) -> Callable[..., object]:
        def note_call(*arguments: object, **options: object) -> object:
            self.note(name, arguments, options)
            # It suits `with ui.clip(...)`; and from `has` it is true, so nothing is painted.
            return nullcontext()

        return note_call

    def note(self, *values: object, moving: bool = False) -> None:
        """Add what the picture depends on. If it is `moving`, the frame equals no other."""
        self.calls.append(object() if moving else values)

    def note_scene(self, sprites: CardSpriteList, hud: Hud, *, moving: bool = False) -> None:
        """Add some cards and widgets. Their faces go on being painted meanwhile."""
        store, cache = world_impl(sprites.world).store, sprite_list_impl(sprites).renderer().cache
        cache.queue.paint_ahead()
        hud.follow()
        moving = moving or bool(hud.stale) or any(map(cache.queue.is_done, cache.sharpening))
        clock = store.sway_on and (store.sway_time if _reads_clock(store) else -1)
        cards = sprites, store_version(store), clock, sprites.art, art_impl(sprites.art).revision
        self.note(cards, hud.order(), hud.hint, moving=moving)


def store_version(store: Store) -> int:
    """A number that goes up at any change to any card."""
    return store.version(_COLUMNS, _FLAGS)


def _reads_clock(store: Store) -> bool:
    """The sway and some finishes move on the GPU, with no change in the store."""
    rows = store.order.rows()
    swaying = rows[store.posed("sway")[rows] != 0]
    if store.posed("sway_ambient")[swaying].any():
        return True
    finishes = store.flags["finish"][rows]
    worn = np.unique(finishes[finishes != 0]).tolist()
    return any(_READS_TIME.search(finish_of(each).glsl) for each in worn)
