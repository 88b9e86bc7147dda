"""One module for each kind of widget."""

from cardfx.views.hud.widgets.arrow import Arrow
from cardfx.views.hud.widgets.bar import Bar
from cardfx.views.hud.widgets.button import Button
from cardfx.views.hud.widgets.label import Label
from cardfx.views.hud.widgets.panel import Panel
from cardfx.views.hud.widgets.slider import Slider
from cardfx.views.hud.widgets.widget import Widget

__all__ = ["Arrow", "Bar", "Button", "Label", "Panel", "Slider", "Widget"]
