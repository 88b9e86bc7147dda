"""Checks on what is assigned to widgets. Each takes a name and a value, and gives what to keep."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

from cardfx.common.colors import parse_rgba
from cardfx.common.validation import not_negative, one_of, pair, shown
from cardfx.input.key_codes import Key

Check = Callable[[str, Any], Any]

Color = Any
"""Reads as RGBA from 0 to 255, and takes any colour that a `Theme` does."""
Length: TypeAlias = "float | Any"
"""Reads as a number of canvas pixels, and takes None to have that measured."""

NOT_NEGATIVE = (0.0, math.inf)
POSITIVE = (0.01, math.inf)
"""Limits for an animated value."""


def flag(_: str, value: Any) -> bool:
    return bool(value)


def text(_: str, value: Any) -> str:
    return str(value)


def listed(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list, not {shown(values)}")
    return list(values)


def color(name: str, value: Any) -> tuple[int, ...]:
    try:
        return parse_rgba(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def key(_: str, value: Any) -> Any:
    """A plain key as one of `arcade.key`, any other by its name, and several as a tuple."""
    keys = [_key_name(each) for each in Key.parse_all(value)]
    return tuple(keys) if isinstance(value, list | tuple) else keys[0]


def _key_name(key: Key) -> int | str:
    return key.code if key.code is not None and key == Key(key.name) else str(key)


def spacing(name: str, value: Any) -> float | tuple[float, float]:
    """One length for both ways, or a pair."""
    if not isinstance(value, tuple | list):
        return not_negative(name, value)
    across, down = pair(name, "a number or (across, down)", value)
    return not_negative(name, across), not_negative(name, down)


def tooltip(name: str, value: Any) -> Any:
    return value if isinstance(value, str) else handler("the widget")(name, value)


def optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def choice(choices: Collection[str]) -> Check:
    return lambda name, value: one_of(name, value, choices)


def handler(*arguments: str) -> Check:
    """None, or a function that can be called with `arguments`, which are named for the error."""
    given = " and ".join(arguments) or "no arguments"

    def check(name: str, value: Any) -> Any:
        if value is None:
            return None
        if not callable(value):
            raise ValueError(f"{name} must be a function that takes {given}, not {shown(value)}")
        if _plainly_takes(value, len(arguments)):
            return value
        try:
            signature = inspect.signature(value)
        except (TypeError, ValueError):  # a built-in function that does not say
            return value
        try:
            signature.bind(*arguments)
        except TypeError:
            raise ValueError(
                f"{name} is called with {given}, and this one takes {signature}; "
                "wrap it in a lambda that gives them"
            ) from None
        return value

    return check


def _plainly_takes(function: object, count: int) -> bool:
    """The usual case, for which `inspect.signature` would cost as much as making the widget."""
    if not inspect.isfunction(function) or hasattr(function, "__wrapped__"):
        return False
    return function.__code__.co_argcount == count and not function.__code__.co_kwonlyargcount
