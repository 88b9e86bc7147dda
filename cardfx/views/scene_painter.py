"""`ScenePainter`: draws cards and widgets in their one order, in as few calls as that allows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.store import IN_HAND, IN_SHOE
from cardfx.render.card_sprite_list import sprite_list_impl

if TYPE_CHECKING:
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.hud.hud import Hud


class ScenePainter:
    """Call `begin` under each camera, and then draw its layers, bottom first."""

    def __init__(self, hud: Hud) -> None:
        self._hud = hud

    def begin(self, ui: UiRenderer, sprites: CardSpriteList, *, screen: bool) -> None:
        self._hud.refresh()
        self._ui, self._cards = ui, sprite_list_impl(sprites)
        self._frame = self._cards.prepare(screen=screen)

    def draw_bands(self, lowest: int, highest: int) -> None:
        self._frame.draw(*self._frame.span(lowest, highest))
        if highest == IN_HAND:
            self._draw_widgets("table")

    def draw_layer(self, layer: str) -> None:
        if layer == "table":
            self.draw_bands(IN_SHOE, IN_HAND)
        else:
            self._draw_widgets(layer)

    def has_screen_layer(self) -> bool:
        return any(each.layer == "screen" for each in self._hud.order()[-1:])

    def warm_up(self, *, deck: bool) -> None:
        self._cards.warm_up(deck=deck)

    def _draw_widgets(self, layer: str) -> None:
        graphics = [each.graphic for each in self._hud.order() if each.layer == layer]
        self._ui.draw_batch(self._ui.batch(layer, graphics))
