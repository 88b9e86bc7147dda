"""All that a view's picture depends on, as a value that is cheap to make and to compare.

It watches the few places that everything drawn must pass through, not the features above them:
the store, the widgets, and the calls that the felt and the decor make.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.art.card_art import art_impl
from cardfx.entities.finish import finish_of
from cardfx.entities.schema import COLUMNS, FLAGS, LAYERS
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.views.idle.draw_trace import DrawTrace
from cardfx.views.idle.frame_gate import is_built_in
from cardfx.views.own_window import drawing_in
from cardfx.world import world_impl

if TYPE_CHECKING:
    from arcade import Camera2D

    from cardfx.entities.store import Store
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.view_impl import ViewImpl

_COLUMNS, _FLAGS = tuple(COLUMNS), tuple(FLAGS)


class PictureState:
    """Called once a frame, after the update. A part that is moving gives a new `object()`."""

    def __init__(self, impl: ViewImpl) -> None:
        self._impl = impl
        self._version = -1
        self._reads_clock: bool | None = None

    def __call__(self) -> object:
        impl, view = self._impl, self._impl.view
        if not impl.has_drawn:
            return object()
        store = world_impl(view.sprites.world).store
        version, self._version = self._version, store.version(_COLUMNS, _FLAGS)
        if version != self._version:  # the usual case in a busy frame, which skips the rest
            self._reads_clock = None
            return object()
        with drawing_in(view.window):
            settings = view.window.get_size(), view.background_color, impl.theme, _lens(view.camera)
            art = view.sprites, view.art, art_impl(view.art).revision
            parts = self._cards(store), self._painting(), self._widgets(), self._fx()
            return settings, art, parts, self._decor(impl.ui)

    def _cards(self, store: Store) -> object:
        """The sway and some finishes move on the GPU, with no change in the store."""
        if not store.sway_on:
            return None
        if self._reads_clock is None:
            self._reads_clock = _reads_clock(store)
        return store.sway_time if self._reads_clock else 0

    def _painting(self) -> object:
        """Faces go on being painted meanwhile, and a frame is drawn when one is to be shown."""
        cache = sprite_list_impl(self._impl.view.sprites).renderer().cache
        cache.queue.paint_ahead()
        ready = any(map(cache.queue.is_done, cache.sharpening))
        return object() if ready or self._impl.ui.pictures.is_painting else None

    def _widgets(self) -> object:
        hud = self._impl.hud
        hud.follow()
        return object() if hud.stale else (hud.order(), hud.hint)

    def _fx(self) -> object:
        fx = self._impl.fx
        effects = [(each, getattr(each, "params", None)) for each in fx.refresh_post_effects()]
        if fx.particles.active or fx.shake.reach > 0:
            return object()
        return effects, fx.post.animated and fx.world.time

    def _decor(self, ui: UiRenderer) -> object:
        impl, view = self._impl, self._impl.view
        trace: Any = DrawTrace(ui)
        try:
            with impl.drawing_with(trace):
                _built_in_background(type(view))(view)
            if impl.decor:
                impl.decor.refresh(view.art)
                for layer in LAYERS:
                    impl.decor.draw(layer, trace, view.art)
        except Exception:  # what cannot be traced is drawn, and a real fault is raised there
            return object()
        return trace.calls


def _lens(camera: Camera2D) -> object:
    lens = camera.projection_data
    place = camera.view_data.position, camera.view_data.up, camera.zoom
    return camera, place, lens.rect, lens.near, lens.far, camera.viewport, camera.scissor


def _reads_clock(store: Store) -> bool:
    rows = store.order.rows()
    if (store.posed("sway")[rows] * store.posed("sway_ambient")[rows]).any():
        return True
    finishes = (finish_of(each) for each in np.unique(store.flags["finish"][rows]).tolist() if each)
    return any(re.search(r"\.\s*time\b", each.glsl) for each in finishes)


def _built_in_background(kind: type) -> Any:
    methods = (vars(base).get("draw_background") for base in kind.__mro__)
    return next(filter(is_built_in, methods))
