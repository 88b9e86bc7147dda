"""Curves: from a name in any library's spelling, or from a function."""

from __future__ import annotations

import contextlib
import functools
import math
import re
import weakref
from collections.abc import Callable
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from cardfx.common.arrays import Floats, Numbers
from cardfx.common.validation import finite_array, shown, suggest
from cardfx.motion.easing import penner
from cardfx.motion.easing.penner import Shape

_STEPS = 4096
_GRID = np.linspace(0.0, 1.0, _STEPS + 1)


class Curve:
    """An easing curve: call it with a progress from 0 to 1, or an array of them."""

    __slots__ = ("__weakref__", "_has_exact_ends", "end", "name", "rest", "start")

    def __init__(self, name: str, rest: Shape) -> None:
        self.name = name
        # Tracks use the share still to go, so that an end value is exact: end - span * 0.
        self.rest = rest
        start, end = float(rest(0.0)), float(rest(1.0))
        self.start = 1.0 if abs(start - 1.0) < 1e-6 else start
        self.end = 0.0 if abs(end) < 1e-6 else 1.0 if abs(end - 1.0) < 1e-6 else end
        self._has_exact_ends = rest(np.array([0.0, 1.0])).tolist() == [self.start, self.end]

    def exact(self, t: Numbers) -> Numbers:
        """`rest`, free of rounding at both ends."""
        if type(t) is float:
            return self.start if t <= 0.0 else self.end if t >= 1.0 else float(self.rest(t))
        rest = self.rest(np.minimum(np.maximum(t, 0.0), 1.0))
        if self._has_exact_ends:
            return rest
        return np.where(t <= 0.0, self.start, np.where(t >= 1.0, self.end, rest))

    @overload
    def __call__(self, t: float) -> float: ...
    @overload
    def __call__(self, t: ArrayLike) -> Floats: ...
    def __call__(self, t: Any) -> Any:
        progress = np.clip(finite_array("an easing's progress", t), 0.0, 1.0)
        return 1.0 - self.exact(progress if progress.ndim else float(progress))

    def __repr__(self) -> str:
        return f"easing({self.name!r})"


def _tabled(name: str, values: Floats) -> Curve:
    rest = 1.0 - values
    slope = np.append(np.diff(rest), 0.0)

    def read(t: Numbers) -> Numbers:
        place = t * _STEPS
        index = int(place) if type(t) is float else place.astype(np.intp)
        return rest[index] + slope[index] * (place - index)

    return Curve(name, read)


def _bezier(name: str, *points: float) -> Curve:
    if len(points) != 4:
        raise ValueError("it takes four numbers, as in 'cubic-bezier(0.25, 0.1, 0.25, 1)'")
    x1, y1, x2, y2 = points
    if not (0 <= x1 <= 1 and 0 <= x2 <= 1):
        raise ValueError("its first and third numbers must be from 0 to 1")
    s = np.linspace(0.0, 1.0, 2 * _STEPS + 1)
    first, second, last = 3 * s * (1 - s) ** 2, 3 * s * s * (1 - s), s * s * s
    xs, ys = first * x1 + second * x2 + last, first * y1 + second * y2 + last
    return _tabled(name, np.interp(_GRID, xs, ys))


# For each of CSS's step positions: jumps made at the very start, and jumps beyond the count.
_JUMPS = {"end": (0, 0), "start": (1, 0), "none": (0, -1), "both": (1, 1)}


def _stairs(name: str, arguments: list[str]) -> Curve:
    place = arguments[1].removeprefix("jump-") if len(arguments) == 2 else "end"
    if not 1 <= len(arguments) <= 2 or place not in _JUMPS:
        raise ValueError("it is written 'steps(4)' or 'steps(4, start)'")
    (count,) = _numbers(arguments[:1])
    early, extra = _JUMPS[place]
    jumps = count + extra
    if count != int(count) or min(count, jumps) < 1:
        raise ValueError("it needs a whole number of steps, at least 1 (2 with jump-none)")

    def rest(t: Numbers) -> Numbers:
        # The nudge keeps rounding from holding a step back for a frame.
        return 1.0 - np.minimum(np.floor(t * count + 1e-7) + early, jumps) / jumps

    return Curve(name, rest)


def _numbers(arguments: list[str]) -> list[float]:
    with contextlib.suppress(ValueError):
        numbers = [float(argument) for argument in arguments]
        if all(1e-9 < abs(number) < 1e6 or number == 0 for number in numbers):
            return numbers
    raise ValueError("its arguments must be ordinary numbers")


LINEAR = Curve("linear", lambda t: 1.0 - t)

_CSS = {
    "ease": "cubic-bezier(0.25, 0.1, 0.25, 1)",
    "easein": "cubic-bezier(0.42, 0, 1, 1)",
    "easeout": "cubic-bezier(0, 0, 0.58, 1)",
    "easeinout": "cubic-bezier(0.42, 0, 0.58, 1)",
    "stepstart": "steps(1, start)",
    "stepend": "steps(1)",
}
_FAMILY = {name: name for name in penner.FAMILIES} | {
    "linear": "linear",
    "none": "linear",
    "power0": "linear",
    "power1": "quad",
    "power2": "cubic",
    "power3": "quart",
    "power4": "quint",
    "strong": "quint",
    "quadratic": "quad",
    "quartic": "quart",
    "quintic": "quint",
    "sin": "sine",
    "sinusoidal": "sine",
    "exponential": "expo",
    "circular": "circ",
}
_WAYS = {"in": "in", "out": "out", "inout": "inOut"}
_SPELLINGS = {
    spelling: (family, way)
    for word, family in _FAMILY.items()
    for short, way in _WAYS.items()
    for spelling in (word + short, f"{word}ease{short}", short + word, f"ease{short}{word}")
} | {word: (family, "out") for word, family in _FAMILY.items()}
_SPELLINGS |= dict.fromkeys(("linearnone", "lineareasenone"), ("linear", "out"))

NAMES = ("linear", *(f"{family}.{way}" for family in penner.FAMILIES for way in _WAYS.values()))


class UnknownCurveError(ValueError):
    """A name that spells no curve."""


@functools.lru_cache(maxsize=512)
def _penner(family: str, way: str, *settings: float) -> Curve:
    if family == "linear" and not settings:
        return LINEAR
    if family == "back" and len(settings) == 1:
        shape = penner.back(*settings)
    elif family == "elastic" and 1 <= len(settings) <= 2:
        shape = penner.elastic(*settings)
    elif settings:
        raise ValueError("only 'back.out(1.7)' and 'elastic.out(1, 0.3)' take arguments")
    elif way == "inOut" and family in ("back", "elastic"):
        shape = penner.back(1.70158 * 1.525) if family == "back" else penner.elastic(1.0, 0.45)
    else:
        shape = penner.FAMILIES[family]
    return Curve(f"{family}.{way}", penner.remaining(shape, way))


@functools.lru_cache(maxsize=512)
def parse_curve(name: str, others: tuple[str, ...] = ()) -> Curve:
    """The curve that `name` spells. `others` are further names to suggest in an error."""
    head, bracket, tail = name.strip().lower().partition("(")
    word = re.sub(r"[\s._-]", "", head)
    if not bracket and word in _CSS:
        return parse_curve(_CSS[word])
    if word not in _SPELLINGS and word not in ("cubicbezier", "steps"):
        hint = suggest(head, (*NAMES, *others, "ease-in-out"))
        raise UnknownCurveError(f"unknown easing {shown(name)}{hint}")
    try:
        if bracket and not tail.endswith(")"):
            raise ValueError("its bracket is not closed")
        arguments = [part.strip() for part in tail[:-1].split(",")] if tail[:-1].strip() else []
        if word == "steps":
            return _stairs(name, arguments)
        if word == "cubicbezier":
            return _bezier(name, *_numbers(arguments))
        return _penner(*_SPELLINGS[word], *_numbers(arguments))
    except ValueError as error:
        raise ValueError(f"easing {shown(name)} cannot be used: {error}") from None


_by_function: weakref.WeakKeyDictionary[Any, Curve] = weakref.WeakKeyDictionary()
_by_samples: weakref.WeakValueDictionary[bytes, Curve] = weakref.WeakValueDictionary()


def sampled(function: Callable[[Any], Any]) -> Curve:
    """A Python function as a table, so that it runs vectorised however it is written."""
    if isinstance(function, Curve):
        return function
    with contextlib.suppress(KeyError, TypeError):
        return _by_function[function]
    name = getattr(function, "__name__", type(function).__name__)
    values = _samples(function, name)
    # Equal functions share a curve, so a lambda made anew for each card still makes one pass.
    curve = _by_samples.setdefault(values.tobytes(), _tabled(name, values))
    with contextlib.suppress(TypeError):
        _by_function[function] = curve
    return curve


def _samples(function: Callable[[Any], Any], name: str) -> Floats:
    with contextlib.suppress(Exception), np.errstate(all="ignore"):
        values = np.array(function(_GRID.copy()), float)
        if values.shape == _GRID.shape and np.isfinite(values).all():
            return values
    samples = []
    for t in _GRID.tolist():
        try:
            samples.append(float(function(t)))
        except (ArithmeticError, TypeError, ValueError) as error:
            raise ValueError(f"the easing function {name} fails at {t:g}: {error}") from error
        if not math.isfinite(samples[-1]):
            raise ValueError(f"the easing function {name} gives {samples[-1]} at {t:g}")
    return np.array(samples)
