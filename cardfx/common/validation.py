"""Checks on what users pass in. Each raises a ValueError that names the cause."""

from __future__ import annotations

import difflib
import math
import numbers
import reprlib
from collections.abc import Collection, Iterable, Sequence, Sized
from typing import Any

import numpy as np

from cardfx.common.arrays import Floats


def shown(value: object) -> str:
    """A repr short enough for a one-line error."""
    return reprlib.repr(value) if not isinstance(value, str) else repr(value[:80])


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of an error about an unknown name: the nearest known one, or all of them."""
    known = list(known)
    nearest = difflib.get_close_matches(name[:80], known, 1, 0.0 if len(known) > 12 else 0.5)
    if nearest:
        return f"; did you mean {nearest[0]!r}?"
    return f"; choose from {', '.join(map(repr, known))}" if known else ""


def finite(name: str, value: Any) -> float:
    """`value` as a float."""
    if type(value) is not float:
        if not isinstance(value, int | numbers.Real):
            raise ValueError(f"{name} must be a number, not {shown(value)}")
        try:
            value = float(value)
        except OverflowError:
            value = math.inf
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}")
    return value  # type: ignore[no-any-return]


def not_negative(name: str, value: Any) -> float:
    number = finite(name, value)
    if number < 0:
        raise ValueError(f"{name} cannot be negative, and is {number:g}")
    return number


def positive(name: str, value: Any) -> float:
    number = finite(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be more than 0, and is {number:g}")
    return number


def within(name: str, value: Any, low: float, high: float) -> float:
    number = finite(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, and is {number:g}")
    return number


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"unknown {name} {shown(value)}{suggest(str(value), choices)}")
    return value


def whole(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """`value` as an int from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise ValueError(f"{name} must be a whole number, not {shown(value)}")
    if value < least or (most is not None and value > most):
        span = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise ValueError(f"{name} must be {span}, and is {value:,}")
    return int(value)


def one_side(value: Any) -> bool:
    """A `face_up` for all the cards of a move. A list is true, so it would show them all."""
    if isinstance(value, Sized) and getattr(value, "ndim", None) != 0:
        raise ValueError(
            f"face_up is True or False for all the cards of a move, not {shown(value)}; "
            "make one move for each side"
        )
    return bool(value)


def pair(name: str, form: str, value: Any) -> tuple[Any, Any]:
    """The two parts of `value`, which an error says should look like `form`."""
    sized = isinstance(value, Sequence) or (isinstance(value, np.ndarray) and value.ndim > 0)
    if not sized or len(value) != 2:
        raise ValueError(f"{name} is {form}, not {shown(value)}")
    return value[0], value[1]


def finite_array(name: str, value: Any) -> Floats:
    """`value` as a new array of floats."""
    try:
        array = np.array(value)
    except (TypeError, ValueError):
        array = np.array(None)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a number or a sequence of numbers, not {shown(value)}")
    array = array.astype(float, copy=False)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold finite numbers, not NaN or infinity")
    return array


def one_or_each(name: str, value: Any, count: int) -> float | Floats:
    """One number for all of `count` targets, or an array with one for each."""
    if isinstance(value, int | float):
        return finite(name, value)
    array = finite_array(name, value)
    if array.ndim == 0:
        return float(array)
    if array.shape != (count,):
        raise ValueError(
            f"{name} has {len(array)} values for {count} targets; give one number, or one for each"
            if array.ndim == 1
            else f"{name} takes one number or one for each target, not shape {array.shape}"
        )
    return array


def callback(name: str, value: Any) -> None:
    if value is not None and not callable(value):
        raise ValueError(f"{name} must be a function that takes no arguments, not {shown(value)}")
