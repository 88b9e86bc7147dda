"""`TableDecor`: draws a table's zones, shoe and chips, with its cards between their layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.storage.store import IN_FRONT, IN_HAND, IN_SHOE, ON_TABLE
from cardfx.table.shoe import waiting_card_size
from cardfx.table.table import table_impl
from cardfx.table.zone_scrolling import ZoneScrolling
from cardfx.views.decor.chip_decor import ChipDecor
from cardfx.views.decor.chip_pictures import ChipPictures
from cardfx.views.decor.shoe_layers import ShoeLayers
from cardfx.views.decor.zone_decor import ZoneDecor

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.table.table import Table
    from cardfx.ui.scene.painter import ScenePass


class TableDecor:
    """A `TableView`'s table, and all that the view keeps in order to draw it."""

    def __init__(self, table: Table, theme: Theme, art: CardArt) -> None:
        self._shoe, self._chip_pictures = ShoeLayers(), ChipPictures(art, theme)
        self._look: object = None
        self.show(table, theme, art)

    def show(self, table: Table, theme: Theme, art: CardArt) -> None:
        """Take another table, theme or art."""
        self.table, self._theme = table, theme
        self._zones = ZoneDecor(table_impl(table), theme)
        self._chips = ChipDecor(table_impl(table), theme)
        self._chip_pictures.restyle(art, theme)
        table_impl(table).chips.set_art(self._chip_pictures)

    def update(self, dt: float) -> None:
        self._zones.waited += dt

    def refresh(self, art: CardArt) -> None:
        """Call once a frame, before `draw`."""
        if scrolling := table_impl(self.table).world.systems.get(ZoneScrolling):
            scrolling.refresh()
        self._chips.refresh()
        self._zones.refresh(art.corner, self._chips.on_plates)
        table = table_impl(self.table)
        shoe = table.shoe.visible and (table.shoe.x, table.shoe.y, waiting_card_size(table.shoe))
        look = self._zones.under, self._zones.over, self._chips.figures, shoe, table.plan.rail
        if look != self._look or table.chips.timers:
            self._look = look
            table.world.touch()

    def shows_in(self, layer: str) -> bool:
        return layer in self._zones.under or layer in self._zones.over

    def draw(self, layer: str, scene: ScenePass, art: CardArt) -> None:
        """The whole of a layer: its zones, its cards and its widgets."""
        ui, shoe = scene.ui, table_impl(self.table).shoe
        ui.draw((layer, "under the cards"), self._zones.under.get(layer, ()))
        if layer == "table" and shoe.visible:
            self._shoe.draw("body", ui, shoe, art, self._theme)
            scene.draw(layer, IN_SHOE, IN_SHOE)
            self._shoe.draw("glass", ui, shoe, art, self._theme)
        # A card in a hidden shoe is hidden too; in another layer it has no shoe to be in.
        lowest = ON_TABLE if layer == "table" else IN_SHOE
        over = {"zones": self._zones.over.get(layer, [])}
        if layer == "table":
            over |= {"figures": self._chips.figures, "timers": self._chips.timers()}
        if any(over.values()):
            scene.draw(layer, lowest, ON_TABLE)
            for name, marks in over.items():
                ui.draw((layer, "over the resting cards", name), marks)
            lowest = IN_FRONT
        scene.draw(layer, lowest, IN_HAND)
