"""`ScenePainter`: draws cards and widgets in their one order, in as few calls as that allows."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.schema import LAYERS, SCREEN
from cardfx.entities.storage.store import IN_HAND, IN_SHOE
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.views.scene.clipped_runs import clipped_runs
from cardfx.views.scene.widget_order import WidgetOrder
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.scene_graph.clips import Clips
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.render.cards.renderer import PreparedFrame
    from cardfx.render.ui.batch import Graphic, QuadBatch
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.ui.hud import AnyWidget, Hud


class ScenePainter:
    """Keeps the order from frame to frame, and gives a `ScenePass` for each camera."""

    def __init__(self, hud: Hud) -> None:
        self._hud, self._store = hud, world_impl(hud.world).store
        self._order = WidgetOrder(self._store)
        self._widgets: list[AnyWidget] = []
        self._graphics: tuple[list[Graphic], list[Graphic]] = [], []

    def is_behind(self) -> bool:
        """Whether the game's own drawing has changed a widget, or the order, since `begin`."""
        return bool(self._hud.stale) or not self._order.is_sorted(self._hud.order())

    def _refresh(self) -> None:
        changed = self._hud.refresh()
        self._order.update(self._hud.order(), changed)
        on_screen = int(self._order.tiers.searchsorted(tier(SCREEN, IN_SHOE)))
        if self._order.widgets is not self._widgets or on_screen != len(self._graphics[0]):
            self._widgets = self._order.widgets
            graphics = [each.graphic for each in self._widgets]
            self._graphics = graphics[:on_screen], graphics[on_screen:]

    def has_screen_layer(self) -> bool:
        top_card = self._store.order.rows()[-1:]
        on_screen = self._store.flags["layer_number"][top_card] == SCREEN
        return bool(self._graphics[1] or on_screen.any())

    def begin(self, ui: UiRenderer, sprites: CardSpriteList, *, screen: bool) -> ScenePass:
        """The screen layer, or the other two, ready to be drawn under the active camera."""
        self._refresh()
        # Both each time, so that a widget that changes camera is never left in the other's.
        batches = [ui.batch(("widgets", i), each) for i, each in enumerate(self._graphics)]
        frame = sprite_list_impl(sprites).prepare(screen=screen)
        first_card = len(self._store.order.rows()) - len(frame.rows) if screen else 0
        clips = world_impl(self._hud.world).clips
        first_widget = len(self._graphics[0]) if screen else 0
        return ScenePass(ui, self._order, frame, first_card, batches[screen], first_widget, clips)


class ScenePass(NamedTuple):
    """What one camera shows, and where its cards and its widgets start in the whole order."""

    ui: UiRenderer
    order: WidgetOrder
    cards: PreparedFrame
    first_card: int
    widgets: QuadBatch
    first_widget: int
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
            bind = self.cards.bind_poses if order.parents[widget:stop].any() else None
            for run in clipped_runs(self.ui, self.clips, order.parents, widget, stop):
                first, last = (each - self.first_widget for each in run)
                self.ui.draw_batch(self.widgets, first, last, bind)
            card, widget = cut - self.first_card, stop
        self._draw_cards(card, last_card)

    def _draw_cards(self, first: int, stop: int) -> None:
        for run in clipped_runs(self.ui, self.clips, self.cards.rows, first, stop):
            self.cards.draw(*run)
