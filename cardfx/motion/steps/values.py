"""The values that a tween takes beyond plain numbers."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, Literal

import attrs
import numpy as np

from cardfx.common.arrays import Numbers
from cardfx.common.validation import finite, finite_array, not_negative, pair, shown, suggest, whole
from cardfx.motion.tracks.clip import RELATIVE, SHORTEST


def numbers(name: str, value: Any) -> Numbers:
    """`value` as a float, or as an array of our own."""
    if isinstance(value, int | float):
        return finite(name, value)
    array = finite_array(name, value)
    return array if array.ndim else float(array)


@attrs.frozen(eq=False)
class RelativeValue:
    """An end that depends on the start value: what `rel()` and `shortest()` give."""

    value: Numbers
    how: int


def rel(delta: Any) -> RelativeValue:
    """An end `delta` away from wherever the property is when the tween starts."""
    return RelativeValue(numbers("rel()", delta), RELATIVE)


def shortest(angle: Any) -> RelativeValue:
    """An angle in degrees, reached by turning whichever way is shorter."""
    return RelativeValue(numbers("shortest()", angle), SHORTEST)


def _point(name: str, value: Any) -> Any:
    if isinstance(value, RelativeValue) and value.how == SHORTEST:
        raise ValueError(f"{name} takes numbers and rel(), not shortest()")
    return value if isinstance(value, RelativeValue) else numbers(name, value)


@attrs.frozen(eq=False)
class Keyframes:
    """What `keyframes()` gives."""

    values: tuple[Any, ...]
    times: tuple[float, ...]
    each: Any


def keyframes(*values: Any, at: Sequence[float] | None = None, each: Any = "linear") -> Keyframes:
    """Values to pass through, from the start to the end. The tween's `ease` spans them all.

    Args:
        values: Numbers, colours, one number per card, or `rel()` from the value before the tween.
        at: When each is reached, from 0 to 1. They are evenly spaced by default.
        each: The easing from one value to the next.
    """
    if len(values) < 2:
        raise ValueError("keyframes() needs at least two values: the start and the end")
    times = np.linspace(0, 1, len(values)) if at is None else finite_array("keyframes(at=)", at)
    if times.shape != (len(values),):
        raise ValueError(f"keyframes(at=) needs {len(values)} times, one for each value")
    if times[0] != 0 or times[-1] != 1 or any(b <= a for a, b in itertools.pairwise(times)):
        raise ValueError(f"keyframes(at=) must rise from 0 to 1, not {shown(times.tolist())}")
    points = tuple(_point("keyframes()", value) for value in values)
    return Keyframes(points, tuple(times.tolist()), each)


@attrs.frozen(eq=False)
class Bezier:
    """What `bezier()` gives."""

    points: tuple[tuple[Any, Any], ...]
    heading: float | None


def bezier(*points: tuple[Any, Any], turn: bool | float = False) -> Bezier:
    """A curved `path` from where the card is: control points, then the end, each as `(x, y)`.

    Args:
        points: In pixels. A coordinate may be one number per card, or `rel()` from the start.
        turn: True points the card's top along the path; a number does so with that many degrees
            added.
    """
    if not 1 <= len(points) <= 16:
        raise ValueError("bezier() takes from 1 to 16 points: any control points, then the end")
    for point in points:
        pair("each point of bezier()", "an (x, y) pair", point)
    heading = None if turn is False else 0.0 if turn is True else finite("turn", turn)
    return Bezier(tuple((_point("bezier()", x), _point("bezier()", y)) for x, y in points), heading)


_ORIGINS = {"start": 0.0, "center": 0.5, "centre": 0.5, "end": 1.0, "random": 0.0}


@attrs.frozen
class Stagger:
    """What `stagger()` gives."""

    each: float
    total: float | None = None
    origin: str | int = "start"
    grid: tuple[int, int] | None = None
    seed: int = 0

    def delays(self, count: int) -> Numbers:
        rows, columns = self.grid or (1, count)
        if count > rows * columns:
            raise ValueError(f"a stagger grid of {rows}×{columns} is too small for {count} targets")
        if isinstance(self.origin, int) and self.origin >= count > 0:
            raise ValueError(f"the stagger's origin is target {self.origin}, of only {count}")
        if count <= 1:
            return 0.0
        if self.origin == "random":
            steps = np.random.default_rng(self.seed).permutation(count).astype(float)
        else:
            if isinstance(self.origin, int):
                row, column = map(float, divmod(self.origin, columns))
            else:
                row, column = (_ORIGINS[self.origin] * (size - 1) for size in (rows, columns))
            index = np.arange(count)
            if self.grid:
                steps = np.hypot(index // columns - row, index % columns - column)
            else:
                steps = np.abs(index - column)
            steps -= steps.min()
        return steps * (self.each if self.total is None else self.total / (steps.max() or 1.0))


def stagger(
    each: float | None = None,
    *,
    total: float | None = None,
    origin: Literal["start", "center", "centre", "end", "random"] | int = "start",
    grid: tuple[int, int] | None = None,
    seed: int = 0,
) -> Stagger:
    """How a tween's starts spread over its targets.

    Args:
        each: Seconds from one target to its neighbour.
        total: Instead of `each`, seconds from the first start to the last.
        origin: Where the wave begins: a name, or a target's index.
        grid: `(rows, columns)`, for a wave that spreads by distance over targets in rows.
        seed: Fixes the order when `origin` is ``"random"``.
    """
    if (each is None) == (total is None):
        raise ValueError("stagger() takes either the seconds between targets, or total=")
    if not isinstance(origin, str):
        origin = whole("the stagger's origin", origin)
    elif origin not in _ORIGINS:
        raise ValueError(f"unknown stagger origin {shown(origin)}{suggest(origin, _ORIGINS)}")
    if grid is not None:
        if not isinstance(grid, Sequence) or len(grid) != 2:
            raise ValueError(f"a stagger's grid is (rows, columns), not {shown(grid)}")
        grid = whole("the grid's rows", grid[0], 1), whole("the grid's columns", grid[1], 1)
    if total is not None:
        total = not_negative("the stagger's total", total)
    return Stagger(not_negative("stagger", each or 0), total, origin, grid, whole("seed", seed))
