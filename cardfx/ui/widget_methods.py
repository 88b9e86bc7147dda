"""The methods that make widgets. Their arguments are the options of each widget's class."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, Unpack

from cardfx.ui.containers.container import Container
from cardfx.ui.containers.keywords import ContainerOptions
from cardfx.ui.widgets import (
    Arrow,
    Bar,
    Button,
    Choice,
    ImageWidget,
    Label,
    Panel,
    Slider,
    TextField,
    Toggle,
)
from cardfx.ui.widgets.banner import Banner

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback
    from cardfx.ui.checks import Color
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Widget

_P = ParamSpec("_P")
_W = TypeVar("_W", bound="Widget")
_F = TypeVar("_F", bound=Callable[..., Container])
_OVER_WIDGETS = 2e9
_SELF = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)


def _maker(kind: Callable[Concatenate[Hud, _P], _W]) -> Callable[Concatenate[Any, _P], _W]:
    """A method that makes a kind of widget, with that class's options and docstring."""

    def make(self: WidgetMethods, /, *arguments: _P.args, **options: _P.kwargs) -> _W:
        return kind(self._hud, *arguments, **options)

    cls: Any = kind
    name = cls.__name__.removesuffix("Widget")
    signature = inspect.Signature([_SELF, *cls._parameters()], return_annotation=kind)
    vars(make)["__signature__"], make.__doc__ = signature, kind.__doc__
    make.__name__ = make.__qualname__ = re.sub("(?<=.)(?=[A-Z])", "_", name).lower()
    return make


def _with_container_options(method: _F) -> _F:
    """Spell out a method's ``**options`` in its signature."""
    signature = inspect.signature(method)
    own = list(signature.parameters.values())[:-1]
    options = [each for each in Container._parameters() if each.kind is each.KEYWORD_ONLY]
    vars(method)["__signature__"] = signature.replace(parameters=own + options)
    return method


class WidgetMethods:
    """Part of `CardManager`."""

    _hud: Hud

    label = _maker(Label)
    """``label(text, x, y, ...)`` makes a `Label`."""
    button = _maker(Button)
    """``button(text, x, y, on_click, ...)`` makes a `Button`."""
    panel = _maker(Panel)
    """``panel(x, y, width, height, ...)`` makes a `Panel`."""
    bar = _maker(Bar)
    """``bar(x, y, width, height, value, ...)`` makes a `Bar`."""
    slider = _maker(Slider)
    """``slider(x, y, width, low, high, on_change, ...)`` makes a `Slider`."""
    toggle = _maker(Toggle)
    """``toggle(text, value, x, y, ...)`` makes a `Toggle`."""
    choice = _maker(Choice)
    """``choice(options, value, x, y, ...)`` makes a `Choice`."""
    text_field = _maker(TextField)
    """``text_field(value, x, y, ...)`` makes a `TextField`."""
    image = _maker(ImageWidget)
    """``image(picture, x, y, ...)`` makes an `ImageWidget`."""
    arrow = _maker(Arrow)
    """``arrow(start, end, ...)`` makes an `Arrow`."""

    @_with_container_options
    def row(self, /, *children: object, **options: Unpack[ContainerOptions]) -> Container:
        """Place widgets, zones and text from left to right, in a `Container` with those options.

        None is an empty place, the size of its neighbours.
        """
        return Container(self._hud, "row", children, **options)

    @_with_container_options
    def column(self, /, *children: object, **options: Unpack[ContainerOptions]) -> Container:
        """The same as `row`, from top to bottom."""
        return Container(self._hud, "column", children, **options)

    @_with_container_options
    def grid(self, /, rows: Iterable[Any], **options: Unpack[ContainerOptions]) -> Container:
        """The same as `row`, for a list of rows that are equally long. Their columns line up."""
        return Container(self._hud, "grid", rows, **options)

    def banner(
        self,
        text: str,
        *,
        color: Color = None,
        size: float = 56,
        seconds: float | None = None,
        rich: bool = False,
    ) -> Playback:
        """Sweep large text, such as "Your turn", across the canvas. Await it to wait for its end.

        It lasts `seconds`, or the timing's ``effect.banner``, takes no input, and finishes any
        earlier banner. `color` is by default the theme's accent.
        """
        look: dict[str, Any] = {"color": color, "size": size, "seconds": seconds, "rich": rich}
        return Banner(
            self._hud, text, stick="center", layer="screen", z=_OVER_WIDGETS, **look
        ).play()
