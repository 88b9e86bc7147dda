"""What buttons and sliders share: they light up, are pressed, and take the focus."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from cardfx.render.ui.primitives import Primitive, RoundedRect
from cardfx.ui.widgets import checks
from cardfx.ui.widgets.widget import Widget, WidgetImpl

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud

DISABLED_OPACITY = 0.42
_Widget = TypeVar("_Widget", bound=Widget)


class ControlImpl(WidgetImpl[_Widget]):
    """A widget that the player works. `HudInput` sets its state, and calls it."""

    checks: ClassVar = {**WidgetImpl.checks, "enabled": checks.flag}

    def __init__(self, widget: _Widget, hud: Hud) -> None:
        super().__init__(widget, hud)
        self.light = 0.0
        """Eases to 1 under the mouse or the focus."""
        self.is_down = False
        self.has_focus = False

    @property
    def takes_input(self) -> bool:
        return True

    @property
    def enabled(self) -> bool:
        raise NotImplementedError

    def drag(self, x: float, y: float) -> None:
        """The mouse has pressed it, or has moved since, at a point of its own."""

    def click(self) -> None:
        """The mouse has let go on it, or Enter was pressed while it had the focus."""

    def nudge(self, dx: float) -> bool:
        """Left or right was pressed while it had the focus. Returns whether it used that."""
        return False

    def focus_ring(self, box: RoundedRect) -> list[Primitive]:
        """A glow and a line round `box`, while it has the focus."""
        if not self.has_focus:
            return []
        color = self.hud.theme.focus_glow
        ring = RoundedRect(box.x, box.y, box.width + 8, box.height + 8, radius=box.radius + 4)
        return [ring._replace(fill=(*color, 150), halo=12), ring._replace(edge=color, border=2)]
