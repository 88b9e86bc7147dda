"""`TableView`: a `CardView` with a table, whose shoe, panels and piles it draws."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.common.validation import shown
from cardfx.entities.store import IN_FRONT, IN_HAND, IN_SHOE, ON_TABLE
from cardfx.input.pointer import pointer_impl
from cardfx.table.table import Table
from cardfx.views.card_view import LONGEST_STEP, CardView
from cardfx.views.shoe_layers import ShoeLayers
from cardfx.views.zone_decor import ZoneDecor

if TYPE_CHECKING:
    import arcade

    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.motion.timing import Timing
    from cardfx.render.ui_renderer import UiRenderer
    from cardfx.table.layouts import Layout

__all__ = ["TableView"]


class TableView(CardView):
    """Owns `self.table`, and draws its felt, shoe, hand panels and pile areas.

    `hands`, `layout`, `board`, `profile` and `piles` are `Table`'s options, and the rest are
    `CardView`'s. `seed` and `canvas` serve both.
    """

    def __init__(
        self,
        hands: int = 1,
        layout: Layout | None = None,
        board: int = 0,
        seed: int | None = None,
        *,
        profile: str = "desktop",
        piles: bool | None = None,
        art: CardArt | None = None,
        theme: Theme | None = None,
        timing: Timing | None = None,
        canvas: tuple[float, float] = (1280, 720),
        resumable: bool = False,
        controllers: bool = True,
        window: arcade.Window | None = None,
    ) -> None:
        super().__init__(
            art=art,
            theme=theme,
            timing=timing,
            seed=seed,
            canvas=canvas,
            resumable=resumable,
            controllers=controllers,
            window=window,
        )
        self._shoe_layers = ShoeLayers(self._theme)
        self._seat_table(
            Table(
                self.world,
                hands,
                layout,
                board,
                self._seed,
                profile=profile,
                piles=piles,
                canvas=self._canvas,
            )
        )

    @property
    def table(self) -> Table:
        """The table. Assigning another, as for more players, clears this one away."""
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        if not isinstance(table, Table) or table.world is not self.world:
            raise ValueError(
                f"a view's table must be a Table(view.world, ...) in its world, not {shown(table)}"
            )
        if table is not self._table:
            former = self._table
            self._seat_table(table)
            pointer = pointer_impl(self.world.pointer)
            for zone in (*former.zones, *table.zones):
                pointer.remove_target(zone._target)
            for zone in table.zones:
                pointer.add_target(zone._target)
            former.clear()

    def on_update(self, delta_time: float) -> None:
        """Move the world on, and ease the zones' panels and lights."""
        super().on_update(delta_time)
        self._zone_marks.waited += min(delta_time, LONGEST_STEP)

    def _seat_table(self, table: Table) -> None:
        self._table, self._zone_marks = table, ZoneDecor(table, self._theme)
        table.on_land = table.on_land or (lambda card: self.on_card_land(card))

    def _draw_cards(self, trim: UiRenderer) -> None:
        sprites, marks, shoe = self.sprites, self._zone_marks, self._table.shoe
        marks.refresh(sprites.art.corner)
        trim.draw("under", marks.under)
        if shoe.visible:
            self._shoe_layers.draw("body", trim, shoe, sprites.art)
            sprites._draw_layers(IN_SHOE, IN_SHOE)
            self._shoe_layers.draw("glass", trim, shoe, sprites.art)
        if marks.over:
            sprites._draw_layers(ON_TABLE, ON_TABLE)
            trim.draw("over", marks.over)
        sprites._draw_layers(IN_FRONT if marks.over else ON_TABLE, IN_HAND)
        sprites._get_ready(deck=True)
