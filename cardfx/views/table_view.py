"""`TableView`: a `CardView` with a table, whose shoe, panels and piles it draws."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown
from cardfx.table.table import Table, table_impl
from cardfx.views.card_view import CardView, view_impl
from cardfx.views.decor.table_decor import TableDecor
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
        resumable: bool = False,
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
        decor = view_impl(self).decor
        assert decor is not None
        return decor.table

    @table.setter
    def table(self, table: Table) -> None:
        if not isinstance(table, Table) or table.world is not self.world:
            raise ValueError(
                f"a view's table must be a Table(view.world, ...) in its world, not {shown(table)}"
            )
        if table is not (former := self.table):
            _seat(self, table)
            table_impl(table).set_droppable(True)
            table_impl(former).retire()

    @property
    def art(self) -> CardArt:
        """The cards' pictures. `art.add(name, image)` adds a face."""
        return super().art

    @art.setter
    def art(self, art: CardArt) -> None:
        CardView.art.__set__(self, art)  # type: ignore[attr-defined]
        _seat(self, self.table)  # the chips' pictures are kept in the art

    def draw_background(self) -> None:
        """Draw under the cards, in canvas pixels. By default the felt, or an `Oval`'s table."""
        impl = view_impl(self)
        if not (impl.decor and impl.decor.draw_oval(impl.ui, impl.canvas)):
            super().draw_background()


def _seat(view: TableView, table: Table) -> None:
    impl = view_impl(view)
    impl.decor = impl.decor or TableDecor(table, impl.theme, lambda: view.art)
    impl.decor.show(table, impl.theme)
    if impl.canvas.fit.can_change:
        impl.decor.resize(impl.canvas.size)
    table.on_land = table.on_land or (lambda card: view.on_card_land(card))
