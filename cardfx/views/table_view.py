"""`TableView`: a `CardView` with a table, whose shoe, panels and piles it draws."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from cardfx.table.table import Table
from cardfx.views.card_view import CardView
from cardfx.views.options import resolve_seed

if TYPE_CHECKING:
    import arcade

    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.audio.sounds import Sounds
    from cardfx.motion.timing import Timing
    from cardfx.table.layouts import Layout
    from cardfx.table.seating import Seating

__all__ = ["TableView"]


class TableView(CardView):
    """Owns `self.table`, and draws its felt, shoe, seats, pile areas and chips.

    `hands`, `layout`, `board`, `profile`, `piles`, `seating`, `bottom` and `shoe` are `Table`'s
    options, and the rest are `CardView`'s. `seed` and `canvas` serve both.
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
        seating: Seating | None = None,
        bottom: int = 0,
        shoe: bool = True,
        art: CardArt | None = None,
        theme: Theme | None = None,
        timing: Timing | None = None,
        canvas: tuple[float, float] = (1280, 720),
        fit: str = "letterbox",
        portrait: tuple[float, float] | None = None,
        sounds: Sounds | bool | None = None,
        idle: bool | None = None,
        resumable: bool | None = None,
        keyboard: bool = True,
        controllers: bool = True,
        navigate_hud: bool = False,
        window: arcade.Window | None = None,
    ) -> None:
        super().__init__(
            art=art,
            theme=theme,
            timing=timing,
            seed=seed,
            canvas=canvas,
            fit=fit,
            portrait=portrait,
            sounds=sounds,
            idle=idle,
            resumable=resumable,
            keyboard=keyboard,
            controllers=controllers,
            navigate_hud=navigate_hud,
            window=window,
        )
        seed = resolve_seed(seed)
        options: dict[str, Any] = {"profile": profile, "piles": piles, "canvas": self.canvas}
        options |= {"seating": seating, "bottom": bottom, "shoe": shoe}
        _seat(self, Table(self.world, hands, layout, board, seed, **options))

    @property
    def table(self) -> Table:
        """The table. Assigning another, as for more players, clears this one away."""
        return cast(Table, self._card_manager.table)

    @table.setter
    def table(self, table: Table) -> None:
        _seat(self, table)


def _seat(view: TableView, table: Table) -> None:
    view._card_manager.table = table
    table.on_land = table.on_land or (lambda card: view.on_card_land(card))
