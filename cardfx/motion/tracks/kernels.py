"""The formulas of motion. Each turns a track's parameters and its progress into a value.

`params[i]` and `rest` (the share of the travel still to go) are floats for one target and arrays
for many. A kernel is part of the key of a batch, so tracks with equal kernels share a pass.
"""

from __future__ import annotations

import functools
import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, ClassVar

import attrs
import numpy as np

from cardfx.common.arrays import Floats, Numbers
from cardfx.motion.easing.curves import LINEAR, Curve

_SMALL = 4096  # numbers, below which each NumPy call costs more than its arithmetic


class Kernel:
    """A formula of motion."""

    __slots__ = ()
    needs_velocity: ClassVar[bool] = False
    starts_at_origin: ClassVar[bool] = True
    is_straight: ClassVar[bool] = False
    """Whether it has no reason to move if it ends where it starts."""

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        """A track's parameters, from each column's start value, velocity and end values."""
        raise NotImplementedError

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        """The value of each column."""
        raise NotImplementedError

    def write(self, params: Floats, rest: Floats, cells: Sequence[Floats]) -> None:
        """Put `values` into an array for each column."""
        for out, values in zip(cells, self.values(params, rest), strict=True):
            out[:] = values


class Line(Kernel):
    """Straight from start to end, on any number of columns. It needs only their ends."""

    __slots__ = ()
    is_straight: ClassVar[bool] = True

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        return [*end_values, *[end - start for start, end in zip(starts, end_values, strict=True)]]

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        count = len(params) // 2
        if isinstance(params, np.ndarray) and params.size < _SMALL:
            return list(params[:count] - params[count:] * rest)
        return [params[j] - params[count + j] * rest for j in range(count)]

    def write(self, params: Floats, rest: Floats, cells: Sequence[Floats]) -> None:
        for j, out in enumerate(cells):
            np.subtract(params[j], np.multiply(params[len(cells) + j], rest, out), out)


class Arc(Kernel):
    """One column, with a hop on the way. It is given the end and the hop's height."""

    __slots__ = ()

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        return [end_values[0], end_values[0] - starts[0], 4.0 * end_values[1]]

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        return [params[0] + (params[2] * (1.0 - rest) - params[1]) * rest]


LINE, ARC = Line(), Arc()


@attrs.frozen(cache_hash=True)
class Keys(Kernel):
    """Through keyframes. It is given the first column's keyframes, then the second's..."""

    times: tuple[float, ...]
    each: Curve
    starts_at_origin: ClassVar[bool] = False

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        return list(end_values)

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        progress = 1.0 - rest
        if type(progress) is float:
            return self._values_at(params, progress)
        inner, stops, lengths = _legs(self.times)
        leg = inner.searchsorted(progress, "right")
        left = (stops[leg] - progress) / lengths[leg]
        if self.each is not LINEAR:
            left = self.each.exact(1.0 - left)
        firsts = range(0, len(params), len(self.times))
        if isinstance(params, list):
            pairs = [(params[first + leg], params[first + leg + 1]) for first in firsts]
        else:
            count = params.shape[1]
            flat, at = params.ravel(), leg * count + np.arange(count)
            pairs = [(flat[k * count :][at], flat[(k + 1) * count :][at]) for k in firsts]
        return [end - (end - start) * left for start, end in pairs]

    def _values_at(self, params: Any, progress: float) -> list[Numbers]:
        times = self.times
        key = bisect_right(times, progress, 1, len(times) - 1)
        left = (times[key] - progress) / (times[key] - times[key - 1])
        if self.each is not LINEAR:
            left = self.each.exact(1.0 - left)
        ends = range(key, len(params), len(times))
        return [params[end] - (params[end] - params[end - 1]) * left for end in ends]


@functools.lru_cache(maxsize=256)
def _legs(times: tuple[float, ...]) -> tuple[Any, Any, Any]:
    """The times between the legs of some keyframes, the end of each leg, and its length."""
    return np.array(times[1:-1]), np.array(times[1:]), np.diff(times)


@attrs.frozen
class Path(Kernel):
    """x and y along a Bézier curve, and perhaps the angle along its tangent.

    It is given the x of each point after the start, then each y.
    """

    heading: float | None
    starts_at_origin: ClassVar[bool] = False

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        half = len(end_values) // 2
        return [starts[0], *end_values[:half], starts[1], *end_values[half:]]

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        half = len(params) // 2
        axes = params[:half], params[half:]
        values = [_casteljau(axis, rest) for axis in axes]
        if self.heading is not None:
            # Just inside the ends, where a control point may sit on an end and give no tangent.
            inside = np.clip(rest, 1e-7, 1.0 - 1e-7)
            dx, dy = (
                _casteljau([axis[i + 1] - axis[i] for i in range(half - 1)], inside)
                for axis in axes
            )
            values.append(np.degrees(np.arctan2(dx, dy)) + self.heading)
        return values


def _casteljau(points: Any, rest: Numbers) -> Numbers:
    while len(points) > 1:
        points = [
            points[i + 1] - (points[i + 1] - points[i]) * rest for i in range(len(points) - 1)
        ]
    return points[0]


_SETTLED = 1e-4


@functools.lru_cache(maxsize=256)
def settling(damping: float) -> float:
    """ω·t at which a spring with this damping ratio has all but stopped."""
    decay = damping if damping <= 1.0 else damping - math.sqrt(damping * damping - 1.0)
    swing = math.sqrt(abs(1.0 - damping * damping))
    time = 10.0 / decay
    for _ in range(8):
        reach = 1.0 + (min(time, 1.0 / swing) if swing else time)
        time = math.log(reach / _SETTLED) / decay
    return time


@attrs.frozen
class Damped(Kernel):
    """A damped spring on any number of columns, over the time that it takes to settle.

    It is given the ends, then the damping ratio ζ, then ω·t at the end. Velocities are in units
    for the whole of that time.
    """

    regime: int
    """The sign of ζ − 1: it swings, it just fails to, or it creeps."""
    needs_velocity: ClassVar[bool] = True
    is_straight: ClassVar[bool] = True

    @classmethod
    def of(cls, damping: float) -> Damped:
        return cls((damping > 1.0) - (damping < 1.0))

    def params(
        self, starts: Sequence[Numbers], end_values: Sequence[Numbers], speeds: Sequence[Numbers]
    ) -> list[Numbers]:
        *ends, damping, span = end_values
        decay = damping * span
        swing = span * math.sqrt(abs(1.0 - damping * damping)) if self.regime else 1.0
        gaps = [start - end for start, end in zip(starts, ends, strict=True)]
        kicks = [(speed + decay * gap) / swing for speed, gap in zip(speeds, gaps, strict=True)]
        return [*ends, *gaps, *kicks, -decay, swing]

    def values(self, params: Any, rest: Numbers) -> list[Numbers]:
        progress = 1.0 - rest
        turn = params[-1] * progress
        if self.regime < 0:
            even, odd = _cos_sin(turn)
        elif self.regime > 0:
            even, odd = np.cosh(turn), np.sinh(turn)
        else:
            even, odd = 1.0, turn
        # In place from here on: fewer temporaries keep a long array's work in the cache.
        progress *= params[-2]
        fade = np.exp(progress)
        fade *= rest > 0.0
        even *= fade
        odd *= fade
        count = len(params) // 3
        values = [params[count + j] * even for j in range(count)]
        for j in range(count):
            values[j] += params[2 * count + j] * odd
            values[j] += params[j]
        return values


def spring_step(
    gap: Numbers, velocity: Numbers, frequency: Numbers, damping: float, dt: float
) -> tuple[Numbers, Numbers]:
    """A spring's gap from its goal, and its velocity, after `dt` seconds. `frequency` is ω."""
    if not dt:
        return gap, velocity
    kernel = Damped.of(damping)
    pull = -frequency * (frequency * gap + 2.0 * damping * velocity)
    # A spring's velocity obeys the same equation as its gap, so it is a second column.
    starts, speeds = (gap, velocity), (velocity * _AHEAD * dt, pull * _AHEAD * dt)
    params = kernel.params(starts, (0.0, 0.0, damping, frequency * _AHEAD * dt), speeds)
    gap, velocity = kernel.values(params, 1.0 - 1.0 / _AHEAD)
    return gap, velocity


_AHEAD = (
    2.0  # the kernel is at rest at its end, so a step is read part of the way through a longer one
)
_TABLE_SIZE = 1 << 14


@functools.cache
def _sine_table() -> tuple[Any, Any]:
    angles = np.arange(_TABLE_SIZE) * (math.tau / _TABLE_SIZE)
    return np.cos(angles), np.sin(angles)


def _cos_sin(angle: Numbers) -> tuple[Numbers, Numbers]:
    """Good to 1e-12, and on a long array five times quicker than NumPy's own pair."""
    if np.size(angle) < 1000:
        return np.cos(angle), np.sin(angle)
    past = angle * (_TABLE_SIZE / math.tau)
    mark = np.rint(past)
    past -= mark
    past *= math.tau / _TABLE_SIZE
    index = mark.astype(np.intp)
    index &= _TABLE_SIZE - 1
    cos, sin = (table.take(index) for table in _sine_table())
    nearly = np.multiply(past, past, out=mark)
    nearly *= -0.5
    nearly += 1.0
    dropped = sin * past
    past *= cos
    cos *= nearly
    cos -= dropped
    sin *= nearly
    sin += past
    return cos, sin
