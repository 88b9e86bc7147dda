"""`PictureState`: tells, at little cost, whether a view would draw the same picture again.

It watches the few places that everything drawn must pass through, not the features above them:
the store, the widgets, and the calls that the view's other passes make to its renderer.
"""

# ruff: noqa: SLF001

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.entities.schema import LAYERS
from cardfx.views.idle.draw_trace import DrawTrace, store_version
from cardfx.views.overrides import is_built_in
from cardfx.views.own_window import drawing_in
from cardfx.world import world_impl

if TYPE_CHECKING:
    from arcade import Camera2D

    from cardfx.views.card_view import CardView


class PictureState:
    """Keeps a trace of the last frame, to compare with that of the next."""

    def __init__(self, view: CardView) -> None:
        self._view = view
        self._version = -1
        self._calls: list[object] | None = None

    def has_changed(self) -> bool:
        """Since it was last asked. Ask once a frame, after the update."""
        impl, fx = self._view._card_manager._stage, self._view._card_manager._compositor
        version, self._version = self._version, store_version(world_impl(impl.world).store)
        before, self._calls = self._calls, None
        # Most busy frames stop here, and so pay next to nothing.
        if version != self._version or fx.particles.active or fx.shake.reach or not impl.has_drawn:
            return True
        with drawing_in(impl.window), impl.tracing(trace := DrawTrace(impl.ui)):
            try:
                self._trace_frame(trace)
                self._calls = trace.calls
                return self._calls != before
            except Exception:  # what cannot be traced is drawn, and a real fault is raised there
                return True

    def _trace_frame(self, trace: Any) -> None:
        view, manager = self._view, self._view._card_manager
        impl, fx = manager._stage, manager._compositor
        trace.note(view.window.get_size(), view.background_color, impl.theme, _lens(view.camera))
        _built_in_background(type(view))(view)
        trace.note_scene(view.sprites, impl.hud, moving=fx.fields.is_behind)
        if fx.decor:
            fx.decor.refresh(view.art)
            for layer in LAYERS:
                fx.decor.draw(layer, trace, view.art)
        effects = [(each, each.params) for each in fx.post_effects]
        fx.post.effects[:] = fx.post_effects
        trace.note(effects, fx.post.animated and view.world.time)
        manager._dialogs.draw(impl.ui)
        manager._popups.draw(impl.ui)


def _lens(camera: Camera2D) -> object:
    lens = camera.projection_data
    place = camera.view_data.position, camera.view_data.up, camera.zoom
    return camera, place, lens.rect, lens.near, lens.far, camera.viewport, camera.scissor


def _built_in_background(kind: type) -> Any:
    methods = (vars(base).get("draw_background") for base in kind.__mro__)
    return next(filter(is_built_in, methods))
