"""The methods that make widgets. Their arguments are the options of each widget's class."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from cardfx.ui.containers.container import Container
from cardfx.ui.widgets import Arrow, Bar, Button, Label, Panel, Slider

if TYPE_CHECKING:
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Widget

_P = ParamSpec("_P")
_W = TypeVar("_W", bound="Widget")
_F = TypeVar("_F", bound=Callable[..., Container])
_SELF = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)


def _maker(kind: Callable[Concatenate[Hud, _P], _W]) -> Callable[Concatenate[Any, _P], _W]:
    """A method that makes a kind of widget, with that class's options and docstring."""

    def make(self: WidgetMethods, /, *arguments: _P.args, **options: _P.kwargs) -> _W:
        return kind(self._hud, *arguments, **options)

    cls: Any = kind
    signature = inspect.Signature([_SELF, *cls._parameters()], return_annotation=kind)
    vars(make)["__signature__"], make.__doc__ = signature, kind.__doc__
    make.__name__ = make.__qualname__ = cls.__name__.lower()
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
    arrow = _maker(Arrow)
    """``arrow(start, end, ...)`` makes an `Arrow`."""

    @_with_container_options
    def row(self, /, *children: object, **options: Any) -> Container:
        """Place widgets, zones and text from left to right, in a `Container` with those options.

        None is an empty place, the size of its neighbours.
        """
        return Container(self._hud, "row", children, **options)

    @_with_container_options
    def column(self, /, *children: object, **options: Any) -> Container:
        """The same as `row`, from top to bottom."""
        return Container(self._hud, "column", children, **options)

    @_with_container_options
    def grid(self, /, rows: Iterable[Iterable[object]], **options: Any) -> Container:
        """The same as `row`, for a list of rows that are equally long. Their columns line up."""
        return Container(self._hud, "grid", rows, **options)
