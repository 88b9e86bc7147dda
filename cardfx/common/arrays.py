"""Array types, and growing an array."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Numbers: TypeAlias = Any
"""A float, or an array of them: the same formula serves one card and a million."""

_Array = TypeVar("_Array", bound=NDArray[Any])


def grown(array: _Array, size: int) -> _Array:
    """A copy of `array` with its last axis padded with zeros to `size`."""
    bigger = np.zeros((*array.shape[:-1], size), array.dtype)
    bigger[..., : array.shape[-1]] = array
    return bigger  # type: ignore[return-value]


def distinct(array: _Array) -> _Array:
    """The sorted values, once each. `np.unique` is slower, and first spends 10 ms on an import."""
    ordered = np.sort(array, axis=None)
    is_new = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], is_new[1:])
    return ordered[is_new]  # type: ignore[return-value]
