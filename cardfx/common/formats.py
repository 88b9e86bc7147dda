"""Shows a number through a format, such as ``"${:,.2f}"``."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from typing import Any, cast

from cardfx.common.validation import finite, shown

Format = str | Callable[[Any], object] | None
Number = float | Decimal


def formatted(format: Format, value: Number) -> str:
    """With no format it is rounded to a whole number. An int or a `Decimal` stays exact."""
    if format is None:
        return str(round(value))
    number = int(value) if isinstance(value, float) and value.is_integer() else value
    if not isinstance(format, str):
        return str(format(number))
    try:
        return format.format(number)
    except ValueError:  # "{:d}" in the middle of a tween
        return format.format(round(number))


def check_format(name: str, format: Any) -> Format:
    """None, a function, or a string that can show one number."""
    if not isinstance(format, str):
        if format is not None and not callable(format):
            raise ValueError(f"{name} is such as '{{:,.0f}}', or a function, not {shown(format)}")
        return cast(Format, format)
    try:
        formatted(format, 1.0)
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise ValueError(
            f"{name} {shown(format)} cannot show one number ({error}); try '{{:,.0f}}'"
        ) from None
    return format


def check_number(name: str, value: Any) -> Number:
    """A finite number. An int or a `Decimal` keeps its type, and any other becomes a float."""
    if isinstance(value, Decimal):
        finite(name, float(value) if value.is_finite() else math.nan)
        return value
    number = finite(name, value)
    return int(value) if isinstance(value, numbers.Integral) else number


def as_number(value: object) -> Number | None:
    """The same, or None for what is not one."""
    try:
        return None if isinstance(value, str | bool) else check_number("value", value)
    except ValueError:
        return None
