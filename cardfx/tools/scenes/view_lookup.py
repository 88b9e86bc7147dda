"""Finding the view to play in a user's module."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import SceneSource


def only_view(module: ModuleType, source: SceneSource) -> Callable[[], Any]:
    """The class of the module's one view or window."""
    classes, name = _own_classes(module), source.name
    if not classes:
        raise UserError(f"{name} has no view; define an arcade.View in it, or call arcade.run()")
    if len(classes) > 1:
        raise UserError(
            f"{name} has several views ({', '.join(classes)}); name one, as in {name}:{classes[0]}"
        )
    return named_view(module, source, classes[0])


def named_view(module: ModuleType, source: SceneSource, name: str) -> Callable[[], Any]:
    """What makes the view or window called `name`."""
    import arcade

    from cardfx.common.validation import suggest

    where = source.name.removesuffix(f":{name}")
    found: Any = getattr(module, name, None)
    if found is None:
        raise UserError(f"{where} has no view {name!r}{suggest(name, _own_classes(module))}")
    if isinstance(found, arcade.View | arcade.Window):
        return lambda: found
    if not callable(found) or (
        isinstance(found, type) and not issubclass(found, arcade.View | arcade.Window)
    ):
        raise UserError(f"{name} in {where} is not an arcade.View; name one that is")
    make: Callable[[], Any] = found
    try:
        inspect.signature(make).bind()
    except TypeError as error:
        raise UserError(
            f"{name} in {where} needs arguments ({error}); name a function that makes the view"
        ) from None
    return make


def _own_classes(module: ModuleType) -> list[str]:
    """The names of the module's own views and windows, less those that others in it build on."""
    import arcade

    own = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, arcade.View | arcade.Window)
        and value.__module__ == module.__name__
    }
    bases = {base for kind in own.values() for base in kind.__mro__[1:]}
    return [name for name, kind in own.items() if kind not in bases]
