"""Plane geometry for the painters. A point is a complex number, and a shape is an array of them."""

from __future__ import annotations

import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Shape = str | Points

_COMMAND = re.compile(r"([MLQCZ])([^MLQCZ]*)")


@cache
def _bezier_weights(degree: int, steps: int) -> Points:
    t = np.arange(1, steps + 1) / steps
    u = 1 - t
    rows = [u * u, 2 * u * t, t * t] if degree == 2 else [u**3, 3 * u * u * t, 3 * u * t * t, t**3]
    return np.array(rows, np.complex128).T


@lru_cache(maxsize=2048)
def _trace(text: str) -> Points:
    traced: list[complex] = []
    for command, arguments in _COMMAND.findall(text):
        numbers = list(map(float, arguments.split()))
        given = list(map(complex, numbers[::2], numbers[1::2]))
        if command in "ML":
            traced += given
        elif command == "Z":
            traced.append(traced[0])
        else:
            degree = 2 if command == "Q" else 3
            for start in range(0, len(given), degree):
                controls = [traced[-1], *given[start : start + degree]]
                reach = abs(controls[1] - controls[0]) + abs(controls[-1] - controls[1])
                # The smallest curves are those drawn at unit size, to be enlarged.
                steps = 14 if reach < 2 else 5 + int(2 * reach**0.5)
                traced += _bezier_weights(degree, steps).dot(controls).tolist()
    shape = np.array(traced, np.complex128)
    shape.flags.writeable = False
    return shape


def points(shape: Shape) -> Points:
    """The points of a shape. Text is one SVG subpath, in absolute M, L, Q, C and Z commands."""
    return _trace(shape) if isinstance(shape, str) else shape


def chain(*corners: complex) -> Points:
    """A shape from its corners."""
    return np.array(corners, np.complex128)


def mirrored(half: Shape) -> Points:
    """A half outline, followed back by its reflection in x = 0."""
    right = points(half)
    return np.concatenate([right, -right[::-1].conj()])


def heading(degrees: float) -> complex:
    """The unit vector that many degrees clockwise from straight up, with y down."""
    return complex(-1j * np.exp(1j * np.radians(degrees)))


@lru_cache(maxsize=256)
def _unit_arc(start: float, end: float, steps: int) -> Points:
    return np.asarray(-1j * np.exp(1j * np.radians(np.linspace(start, end, steps + 1))))


def arc(centre: complex, radius: float, start: float = 0, end: float = 360) -> Points:
    """An arc, in degrees clockwise from straight up; a whole circle by default."""
    steps = 2 + int(abs(end - start) / 360 * (10 + 10 * radius**0.5))
    return centre + radius * _unit_arc(start, end, steps)


def star(centre: complex, outer: float, inner: float, tips: int) -> Points:
    """A star with one tip straight up."""
    radii = np.resize([outer, inner], 2 * tips + 1)
    return np.asarray(centre + radii * _unit_arc(0, 360, 2 * tips))


def spaced(shape: Shape, count: int) -> Points:
    """That many points, evenly spread along a line."""
    line = points(shape)
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(line)))])
    return np.asarray(np.interp(np.linspace(0, along[-1], count), along, line), np.complex128)


def normals(line: Points) -> Points:
    """The step that moves each point of a line one unit to its right, with mitred corners."""
    steps = line[1:] - line[:-1]
    steps /= np.abs(steps) + 1e-12
    closed = abs(line[0] - line[-1]) < 1e-6
    before = np.concatenate([steps[-1:] if closed else steps[:1], steps])
    after = np.concatenate([steps, steps[:1] if closed else steps[-1:]])
    return np.asarray(1j * (before + after) / np.maximum(1 + (before * after.conj()).real, 0.08))


@lru_cache(maxsize=128)
def _swell(count: int) -> NDArray[np.float64]:
    return np.asarray(np.abs(np.sin(np.linspace(0, np.pi, count))) ** 0.7)


def brushed(shape: Shape, width: float) -> Points:
    """The outline of a brush stroke that swells to `width` and ends in two points."""
    line = points(shape)
    if len(line) < 5:
        line = spaced(line, 9)
    side = normals(line) * (_swell(len(line)) * (width / 2))
    return np.concatenate([line + side, (line - side)[::-1]])
