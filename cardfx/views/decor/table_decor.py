"""`TableDecor`: draws a table's zones and shoe, with its cards between their layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.store import IN_FRONT, IN_HAND, IN_SHOE, ON_TABLE
from cardfx.table.table import Table, table_impl
from cardfx.views.decor.shoe_layers import ShoeLayers
from cardfx.views.decor.zone_decor import ZoneDecor

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.scene.painter import ScenePass


class TableDecor:
    """A `TableView`'s table, and all that the view keeps in order to draw it."""

    def __init__(self, table: Table, theme: Theme) -> None:
        self._shoe = ShoeLayers()
        self.show(table, theme)

    def show(self, table: Table, theme: Theme) -> None:
        """Let go of the table that was shown, if it is another."""
        self.table, self._theme = table, theme
        self._zones = ZoneDecor(table_impl(table), theme)

    def update(self, dt: float) -> None:
        self._zones.waited += dt

    def resize(self, canvas: tuple[float, float]) -> None:
        table_impl(self.table).set_canvas(canvas)

    def draw(self, ui: UiRenderer, scene: ScenePass, art: CardArt) -> None:
        """The whole of the ``"table"`` layer."""
        zones, shoe = self._zones, table_impl(self.table).shoe
        zones.refresh(art.corner)
        ui.draw("under the cards", zones.under)
        if shoe.visible:
            self._shoe.draw("body", ui, shoe, art, self._theme)
            scene.draw("table", IN_SHOE, IN_SHOE)
            self._shoe.draw("glass", ui, shoe, art, self._theme)
        if zones.over:
            scene.draw("table", ON_TABLE, ON_TABLE)
            ui.draw("over the resting cards", zones.over)
        scene.draw("table", IN_FRONT if zones.over else ON_TABLE, IN_HAND)
