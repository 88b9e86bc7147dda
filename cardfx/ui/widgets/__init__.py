"""One module for each kind of widget."""

from cardfx.ui.widgets.arrow import Arrow
from cardfx.ui.widgets.bar import Bar
from cardfx.ui.widgets.button import Button
from cardfx.ui.widgets.label import Label
from cardfx.ui.widgets.panel import Panel
from cardfx.ui.widgets.slider import Slider
from cardfx.ui.widgets.widget import Widget

__all__ = ["Arrow", "Bar", "Button", "Label", "Panel", "Slider", "Widget"]
