"""How a theme paints the parts of widgets, in the deck's manner: enamel, gilt lines, cut corners.

Each function gives primitives, bottom first.
"""

from cardfx.ui.skin.controls import button, caret, field, ink, selection, stepper
from cardfx.ui.skin.gauges import gauge, scroll_bar, slider, switch
from cardfx.ui.skin.parts import State, diamond
from cardfx.ui.skin.surfaces import (
    PANEL_SHADOW,
    flourishes,
    mat,
    panel,
    panel_color,
    panel_edge,
    plaque,
    ribbon,
)

__all__ = [
    "PANEL_SHADOW",
    "State",
    "button",
    "caret",
    "diamond",
    "field",
    "flourishes",
    "gauge",
    "ink",
    "mat",
    "panel",
    "panel_color",
    "panel_edge",
    "plaque",
    "ribbon",
    "scroll_bar",
    "selection",
    "slider",
    "stepper",
    "switch",
]
