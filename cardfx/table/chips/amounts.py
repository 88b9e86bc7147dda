"""Amounts of chips: checking them, exact sums, and breaking them into denominations."""

from __future__ import annotations

import decimal
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from cardfx.common.validation import shown

Amount = int | Decimal

DENOMINATIONS: tuple[Amount, ...] = (
    *map(Decimal, ("0.01", "0.05", "0.25")),
    *(1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000),
)

_MOST_DIGITS = 1000  # on each side of the point
_TOO_LARGE = 10**_MOST_DIGITS
# The game's own context may round, which would make or lose chips.
_EXACT = decimal.Context(prec=4 * _MOST_DIGITS)


def check_amount(name: str, value: Any) -> Amount:
    """`value` as an int or a `Decimal` that is not negative."""
    if isinstance(value, float | np.floating):
        if not float(value).is_integer():
            hint = f"; write Decimal('{value}')" if np.isfinite(value) else ""
            raise ValueError(f"{name} must be a whole number or a Decimal, not {value}{hint}")
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | np.integer | Decimal):
        raise ValueError(f"{name} must be a whole number or a Decimal, not {shown(value)}")
    if isinstance(value, Decimal):
        if not value.is_finite():
            raise ValueError(f"{name} must be a finite number, not {value!s:.40}")
        too_long = max(value.adjusted() + 1, -int(value.as_tuple().exponent)) > _MOST_DIGITS
    else:
        too_long = abs(int(value)) >= _TOO_LARGE
    if too_long:
        raise ValueError(f"{name} has more than {_MOST_DIGITS:,} digits")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, and is {value!s:.40}")
    return value.copy_abs() if isinstance(value, Decimal) else int(value)


def check_denominations(values: Any) -> tuple[Amount, ...]:
    """Chips' values, smallest first."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"denominations is a list such as [1, 5, 25], not {shown(values)}")
    checked = sorted({check_amount("a denomination", value) for value in values})
    if not checked or not checked[0]:
        raise ValueError("denominations needs at least one value, and each must be more than 0")
    return tuple(checked)


def plus(a: Amount, b: Amount) -> Amount:
    return a + b if isinstance(a, int) and isinstance(b, int) else _EXACT.add(a, b)


def minus(a: Amount, b: Amount) -> Amount:
    return a - b if isinstance(a, int) and isinstance(b, int) else _EXACT.subtract(a, b)


def times(amount: Amount, count: int) -> Amount:
    return amount * count if isinstance(amount, int) else _EXACT.multiply(amount, count)


def break_down(
    amount: Amount, denominations: tuple[Amount, ...], plenty: int = 0
) -> dict[Amount, int]:
    """How many chips of each value show an amount, largest first.

    They are as few as can be, but that large chips are changed until there are `plenty`.
    """
    left, counts = Fraction(amount), dict[Amount, int]()
    values = denominations[::-1]
    for value, next_value in zip(values, (*values[1:], None), strict=True):
        count = left // Fraction(value)
        sparse = sum(counts.values()) + count < plenty
        # Nobody changes a whole chip into cents to make a stack look taller.
        if count and sparse and next_value and not value >= 1 > next_value:
            count -= not Fraction(value) % Fraction(next_value)
        if count:
            counts[value] = count
            left -= count * Fraction(value)
    return counts or ({denominations[0]: 1} if amount else {})
