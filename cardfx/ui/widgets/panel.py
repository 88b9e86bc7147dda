"""`Panel`: a rounded box to put other things on."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import ClassVar

from cardfx.common.validation import not_negative
from cardfx.render.ui.primitives import Primitive
from cardfx.ui import checks, skin
from cardfx.ui.checks import Color, Length
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

__all__ = ["Panel"]


class Framed(Widget):
    """The look and the modality that a `Panel` shares with a `Container`."""

    _: KW_ONLY
    color: Color = option(checks.color, default=None, theme=skin.panel_color)
    """The panel's fill; by default from the theme."""
    border_color: Color = option(checks.color, default=None, theme=skin.panel_edge)
    """The colour of its edge, likewise."""
    radius: float = option(not_negative, default=14, limits=checks.NOT_NEGATIVE)
    """Of its corners, in canvas pixels."""
    modal: bool = option(checks.flag, default=False)
    """Whether, while it shows, only what is drawn over it takes the mouse, keys and controllers."""

    def _panel_primitives(self) -> list[Primitive]:
        return skin.panel(self._hud.theme, self._box(), self.color, self.border_color, self.radius)

    def _has_theme_colors(self) -> bool:
        theme = self._hud.theme
        return (self.color, self.border_color) == (skin.panel_color(theme), skin.panel_edge(theme))

    def _overhang(self) -> float:
        return skin.PANEL_SHADOW / 2

    @property
    def is_modal(self) -> bool:
        return self.modal and self._root().parent is None


class Panel(Framed):
    """A rounded box about (x, y), under the widgets that are made after it. Made by `panel`."""

    x: float = COORDINATE
    y: float = COORDINATE
    width: Length = WIDTH
    """In canvas pixels; 200 if left out."""
    height: float = option(not_negative, default=120, limits=checks.NOT_NEGATIVE)
    """In canvas pixels."""
    _: KW_ONLY
    blocking: bool = option(checks.flag, default=False)
    """Whether it keeps the mouse from the cards and buttons under it. A pinned one does not."""

    _stretches: ClassVar = (True, False)

    def _describe(self) -> str:
        return f"{self.width:g}×{self.height:g} "

    def _measure(self) -> tuple[float, float]:
        return self._given("width", 200.0), self.height

    def _primitives(self) -> list[Primitive]:
        return self._panel_primitives()

    @property
    def blocks_mouse(self) -> bool:
        return (self.blocking or self.modal) and self._root().parent is None
