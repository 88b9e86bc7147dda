"""`TableDecor`: the widgets round a table's cards, and its shoe."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.schema import COLUMNS
from cardfx.entities.storage.store import IN_HAND, IN_SHOE, ON_TABLE
from cardfx.table.seating import HEADER
from cardfx.table.shoe import waiting_card_size
from cardfx.table.table import table_impl
from cardfx.table.zone_scrolling import ZoneScrolling
from cardfx.views.decor.chip_decor import ChipDecor
from cardfx.views.decor.chip_pictures import ChipPictures
from cardfx.views.decor.shoe_layers import ShoeLayers
from cardfx.views.decor.zone_decor import ZoneDecor
from cardfx.views.decor.zone_mat import ZonePose, zone_poses

if TYPE_CHECKING:
    from cardfx.table.table import Table
    from cardfx.table.zone_impl import ZoneImpl
    from cardfx.ui.scene.painter import ScenePass
    from cardfx.views.stage import Stage

_PASSING_RISE = 6.5  # a hovered card rises by less, and leaves its panel alone
_POSE_COLUMNS = tuple(name for name in COLUMNS if name.startswith(("glow", "ring", "light")))
_POSE_COLUMNS += ("x", "y", "outline")


class TableDecor:
    """Shows one table at a time on a stage."""

    def __init__(self, stage: Stage, table: Table) -> None:
        self._stage, self._shoe = stage, ShoeLayers()
        self._chip_pictures = ChipPictures(stage.art, stage.theme)
        self._zones: dict[ZoneImpl, ZoneDecor] = {}
        self._chips = ChipDecor(stage.hud, table_impl(table))
        self._scenery: object = None
        self.show(table)

    def show(self, table: Table) -> None:
        """Start afresh, with this table and the stage's theme and art."""
        for zone in self._zones.values():
            zone.remove()
        self._chips.remove()
        stage, self.table = self._stage, table
        self._zones, self._chips = {}, ChipDecor(stage.hud, table_impl(table))
        self._poses: tuple[int, list[ZonePose]] = -1, []
        self._rises: tuple[int, dict[ZoneImpl, float]] = -1, {}
        self._chip_pictures.restyle(stage.art, stage.theme)
        table_impl(table).chips.set_art(self._chip_pictures)

    def refresh(self) -> None:
        """Catch up with the table. Call it before each update, and before each draw."""
        table, stage, zones = table_impl(self.table), self._stage, self._zones
        if scrolling := table.world.systems.get(ZoneScrolling):
            scrolling.refresh()
        self._chips.refresh()
        if (version := table.zone_store.version(_POSE_COLUMNS)) != self._poses[0]:
            self._poses = version, zone_poses(table.zone_store)
        poses, rises = self._poses[1], self._measure_rises()
        empty = [hand for hand in table.hands if not hand.seen.ranks]
        out = [hand for hand in empty if not hand.cards] if len(empty) < len(table.hands) else ()
        chips = self._chips.on_plates
        for zone in table.zones:
            pose = poses[zone.pose_row]
            if zone not in zones:
                corner = stage.art.corner * table.world.card_size[0]
                zones[zone] = ZoneDecor(stage.hud, zone, corner, pose)
            zones[zone].refresh(pose, rises.get(zone, 0.0), chips.get(zone, ""), zone in out)
        shoe = table.shoe
        scenery = table.plan.rail, shoe.visible and (shoe.position, waiting_card_size(shoe))
        if scenery != self._scenery:
            self._scenery = scenery
            table.world.touch()

    def draw_table_layer(self, scene: ScenePass) -> None:
        """The cards that are leaving the shoe are drawn between its body and its glass."""
        stage, shoe = self._stage, self.table.shoe
        if shoe.visible:  # a card in a hidden shoe is hidden too
            self._shoe.draw("body", scene.ui, shoe, stage.art, stage.theme)
            scene.draw("table", IN_SHOE, IN_SHOE)
            self._shoe.draw("glass", scene.ui, shoe, stage.art, stage.theme)
        scene.draw("table", ON_TABLE, IN_HAND)

    def _measure_rises(self) -> dict[ZoneImpl, float]:
        """How far each hand's title must move up to clear a winning or a selected card."""
        table = table_impl(self.table)
        offsets = table.world.store.columns["y"].offsets
        if offsets and offsets.stamp != self._rises[0]:
            self._rises, raised = (offsets.stamp, {}), offsets.totals(table.world.store.top)
            for hand in table.hands if offsets.used else ():
                if (rise := raised[hand.seen.rows()].max(initial=0.0)) > _PASSING_RISE:
                    self._rises[1][hand] = min(round(rise) + 2, HEADER)
        return self._rises[1]
