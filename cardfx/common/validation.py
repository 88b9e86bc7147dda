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

_MOST_SHOWN = 80  # characters


class _ShortRepr(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3

    def repr_int(self, x: int, level: int) -> str:
        return "a huge number" if x.bit_length() > 1000 else super().repr_int(x, level)


_short_repr = _ShortRepr().repr


def shown(value: object) -> str:
    """A repr short enough for a one-line error: only the start of a long or deep value."""
    if isinstance(value, str):
        return repr(value[:_MOST_SHOWN]) + "..." * (len(value) > _MOST_SHOWN)
    text = _short_repr(value)
    return text[: 2 * _MOST_SHOWN] + "..." * (len(text) > 2 * _MOST_SHOWN)


def suggest(name: object, known: Iterable[str]) -> str:
    """The end of an error about an unknown name: the nearest known one, or all of them."""
    known, typed = list(known), name[:_MOST_SHOWN] if isinstance(name, str) else shown(name)
    nearest = difflib.get_close_matches(typed, known, 1, 0.0 if len(known) > 12 else 0.5)
    if nearest:
        return f"; did you mean {shown(nearest[0])}?"
    return f"; choose from {', '.join(map(shown, known))}" if known else ""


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
        raise ValueError(f"unknown {name} {shown(value)}{suggest(value, choices)}")
    return value


def whole(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """`value` as an int from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise ValueError(f"{name} must be a whole number, not {shown(value)}")
    if value < least or (most is not None and value > most):
        span = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        given = f"{value:,}" if abs(int(value)) < 10**30 else shown(value)
        raise ValueError(f"{name} must be {span}, and is {given}")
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
