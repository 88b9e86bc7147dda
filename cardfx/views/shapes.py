"""`Shapes`: the widget for what a view draws that is neither text nor a control."""

from __future__ import annotations

from collections.abc import Sequence

from cardfx.render.ui.primitives import Primitive
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, Widget


class Shapes(Widget):
    """Draws the primitives that it is given, about its own place."""

    x: float = COORDINATE
    y: float = COORDINATE
    shapes: Sequence[Primitive] = option(lambda _, shapes: shapes, default=())

    def _restyle(self) -> None:
        self._repaint()  # it has no size, so nothing else can have moved

    def _primitives(self) -> list[Primitive]:
        return list(self.shapes)


def assign(widget: Widget, **options: object) -> None:
    """Set several options. Those that have not changed cost little."""
    for name, value in options.items():
        if vars(widget)[name] != value:
            setattr(widget, name, value)
