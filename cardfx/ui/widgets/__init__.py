"""One module for each kind of widget."""

from cardfx.ui.widgets.arrow import Arrow
from cardfx.ui.widgets.bar import Bar
from cardfx.ui.widgets.button import Button
from cardfx.ui.widgets.choice import Choice
from cardfx.ui.widgets.image import ImageWidget
from cardfx.ui.widgets.label import Label
from cardfx.ui.widgets.panel import Panel
from cardfx.ui.widgets.slider import Slider
from cardfx.ui.widgets.text_field import TextField
from cardfx.ui.widgets.toggle import Toggle
from cardfx.ui.widgets.widget import Widget

__all__ = [
    "Arrow",
    "Bar",
    "Button",
    "Choice",
    "ImageWidget",
    "Label",
    "Panel",
    "Slider",
    "TextField",
    "Toggle",
    "Widget",
]
