"""`ScenePainter`: draws cards and widgets in their one order, in as few calls as that allows."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.schema import LAYERS, SCREEN
from cardfx.entities.storage.store import IN_HAND, IN_SHOE
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.ui.scene.clipped_runs import clipped_runs, scrolled_runs
from cardfx.ui.scene.widget_order import WidgetOrder
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.scene_graph.clips import Clips
    from cardfx.render import gl
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.render.cards.renderer import PreparedFrame
    from cardfx.render.ui.batch import Graphic, QuadBatch
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets.widget import Widget

_FIRST_TIERS = tier(SCREEN, IN_SHOE), tier(len(LAYERS), IN_SHOE)
"""Of the ``"screen"`` and ``"window"`` layers, each of which has a camera of its own."""


class ScenePainter:
    """Keeps the order from frame to frame, and gives a `ScenePass` for each camera."""

    def __init__(self, hud: Hud) -> None:
        self._hud, self._store = hud, world_impl(hud.world).store
        self._order = WidgetOrder(self._store)
        self._widgets: list[Widget] = []
        self._starts = [0, 0, 0]
        """Where each camera's widgets start in the order."""
        self._graphics: list[list[Graphic]] = [[], [], []]

    def is_behind(self) -> bool:
        """Whether the game's own drawing has changed a widget, or the order, since `begin`."""
        return not self._order.is_sorted(self._hud.order()) or bool(self._hud.stale)

    def has_screen_layer(self) -> bool:
        rows, layers = self._store.order.rows(), self._store.flags["layer_number"]
        return bool(self._graphics[1] or (len(rows) and layers[rows[-1]] == SCREEN))

    def has_window_layer(self) -> bool:
        return bool(self._graphics[2])

    def begin(self, ui: UiRenderer, sprites: CardSpriteList, *, screen: bool) -> ScenePass:
        """The screen layer, or the two under it, ready to be drawn under the active camera."""
        widgets = self._widgets_under(ui, int(screen))
        frame = sprite_list_impl(sprites).prepare(screen=screen)
        first_card = len(self._store.order.rows()) - len(frame.rows) if screen else 0
        return ScenePass(
            ui, self._order, frame, first_card, widgets, world_impl(self._hud.world).clips
        )

    def draw_window(
        self, ui: UiRenderer, lowest: float = -math.inf, under: float = math.inf
    ) -> None:
        """Draw the ``"window"`` layer under the active camera, or its roots in a span of z."""
        widgets = self._widgets_under(ui, 2)
        first, stop = (
            bisect_left(self._widgets, z, widgets.first, key=lambda each: each._root().z)
            for z in (lowest, under)
        )
        widgets.draw(first, stop)

    def _widgets_under(self, ui: UiRenderer, camera: int) -> _Widgets:
        changed = self._hud.refresh()
        self._order.update(self._hud.order(), changed)
        starts = [0, *self._order.tiers.searchsorted(_FIRST_TIERS).tolist()]
        if self._order.widgets is not self._widgets or starts != self._starts:
            self._widgets, self._starts = self._order.widgets, starts
            graphics = [each._graphic for each in self._widgets]
            self._graphics = [
                graphics[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)
            ]
        # All each time, so that a widget that changes camera is never left in another's batch.
        batches = [ui.batch(("widgets", i), each) for i, each in enumerate(self._graphics)]
        return _Widgets(ui, self._order, batches[camera], starts[camera])


class _Widgets(NamedTuple):
    """One camera's widgets, and where they start in the whole order."""

    ui: UiRenderer
    order: WidgetOrder
    batch: QuadBatch
    first: int

    def draw(self, first: int, stop: int, bind: Callable[[gl.Shader], None] | None = None) -> None:
        cuts = self.order.cuts
        inside = cuts[bisect_right(cuts, first) : bisect_left(cuts, stop)]
        for start, end in scrolled_runs(self.ui, self.order.widgets, [first, *inside, stop]):
            self.ui.draw_batch(self.batch, start - self.first, end - self.first, bind)


class ScenePass(NamedTuple):
    """What one camera shows, and where its cards start in the whole order."""

    ui: UiRenderer
    order: WidgetOrder
    cards: PreparedFrame
    first_card: int
    widgets: _Widgets
    clips: Clips

    def draw(self, layer: str, lowest: int = IN_SHOE, highest: int = IN_HAND) -> None:
        """Draw a layer; or only some of its bands, so that other things can lie between them."""
        order, number = self.order, LAYERS.index(layer)
        tiers = tier(number, lowest), tier(number, highest)
        card, last_card = self.cards.span(*tiers)
        widget, last_widget = order.tiers.searchsorted((tiers[0], tiers[1] + 1)).tolist()
        while widget < last_widget:
            cut = min(order.latest.item(widget), last_card + self.first_card)
            stop = min(int(order.places.searchsorted(cut, "right")), last_widget)
            self._draw_cards(card, cut - self.first_card)
            is_pinned = order.has_pinned and order.parents[widget:stop].any()
            bind = self.cards.bind_poses if is_pinned else None
            for run in clipped_runs(self.ui, self.clips, order.parents, widget, stop):
                self.widgets.draw(*run, bind)
            card, widget = cut - self.first_card, stop
        self._draw_cards(card, last_card)

    def _draw_cards(self, first: int, stop: int) -> None:
        if first >= stop:
            return
        for run in clipped_runs(self.ui, self.clips, self.cards.rows, first, stop):
            self.cards.draw(*run)
