"""Checks on what is assigned to widgets. Each takes a name and a value, and gives what to keep."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection
from typing import Any

import arcade

from cardfx.common.colors import parse_rgba
from cardfx.common.validation import one_of, shown, suggest, whole

Check = Callable[[str, Any], Any]

_KEYS = {name.lower(): code for name, code in vars(arcade.key).items() if name.isupper()}
_KEYS = {name: code for name, code in _KEYS.items() if not name.startswith(("mod_", "motion_"))}
_KEYS |= {"esc": arcade.key.ESCAPE}


def flag(_: str, value: Any) -> bool:
    return bool(value)


def text(_: str, value: Any) -> str:
    return str(value)


def color(name: str, value: Any) -> tuple[int, ...]:
    try:
        return parse_rgba(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def key(name: str, value: Any) -> int:
    """One of `arcade.key`, or its name, as the key's code."""
    if not isinstance(value, str):
        return whole(name, value)
    if len(value) == 1 and value.isascii():
        return ord(value.lower())
    if value.lower() not in _KEYS:
        raise ValueError(f"unknown {name} {shown(value)}{suggest(value.lower(), _KEYS)}")
    return int(_KEYS[value.lower()])


def optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def choice(choices: Collection[str]) -> Check:
    return lambda name, value: one_of(name, value, choices)


def handler(*arguments: str) -> Check:
    """None, or a function that can be called with `arguments`, which are named for the error."""
    given = " and ".join(arguments) or "no arguments"

    def check(name: str, value: Any) -> Any:
        if value is not None and not callable(value):
            raise ValueError(f"{name} must be a function that takes {given}, not {shown(value)}")
        try:
            signature = inspect.signature(value)
        except (TypeError, ValueError):  # None, or a built-in function that does not say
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
