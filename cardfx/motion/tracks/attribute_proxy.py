"""Columns that stand in for the attributes of sprites, cameras and other objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Ints, grown
from cardfx.motion.tracks.columns import Pool

PARTS = 4
"""An attribute is a number, or up to this many."""

_FRACTIONAL = ("scale", "scale_x", "scale_y", "brightness")


class Attribute(NamedTuple):
    """One attribute of one object, and the kind of value that it holds."""

    owner: Any
    name: str
    width: int
    """0 for a plain number."""
    byte: bool
    """Whether it holds whole numbers from 0 to 255."""
    limits: tuple[float, float] | None = None
    """What an animated value is clamped to, from the class's `__cardfx_limits__`."""


class AttributeProxy:
    """Each attribute in use has a row, the same in every one of `parts`."""

    def __init__(self, failures: list[Exception]) -> None:
        self.parts = tuple(Pool() for _ in range(PARTS))
        for part in self.parts:
            part.watcher = self._read_back
        self.attributes: dict[int, Attribute] = {}
        self._failures = failures
        self._rows: dict[tuple[int, str], int] = {}
        self._users: dict[int, int] = {}
        self._written = np.zeros((PARTS, 16))
        self._seen: dict[int, list[float]] = {}
        self._fractional = np.zeros(16, np.bool_)

    def hold(self, attributes: Sequence[Attribute]) -> Ints:
        """The attributes' rows, until `release`."""
        fresh = [each for each in attributes if (id(each.owner), each.name) not in self._rows]
        for part in self.parts:
            rows = part.allocate(len(fresh))
        size = len(self.parts[0].values)
        if size > len(self._fractional):
            self._written = grown(self._written, size)
            self._fractional = grown(self._fractional, size)
        for row, attribute in zip(rows.tolist(), fresh, strict=True):
            self._rows[id(attribute.owner), attribute.name] = row
            self.attributes[row], self._users[row] = attribute, 0
            self._fractional[row] = attribute.name in _FRACTIONAL
            self._seen[row] = numbers = _numbers(attribute)
            for i, part in enumerate(self.parts):
                part.values[row] = self._written[i, row] = numbers[i] if i < len(numbers) else 0.0
        held = [self._rows[id(each.owner), each.name] for each in attributes]
        for row in held:
            self._users[row] += 1
        return np.array(held, np.int64)

    def release(self, rows: Ints) -> None:
        unused = []
        for row in rows.tolist():
            self._users[row] -= 1
            if not self._users[row]:
                attribute = self.attributes.pop(row)
                del (
                    self._users[row],
                    self._seen[row],
                    self._rows[id(attribute.owner), attribute.name],
                )
                unused.append(row)
        for part in self.parts:
            part.free(np.array(unused, np.int64))
        self._written[:, unused] = 0.0

    def _read_back(self, rows: list[int]) -> None:
        """Take in what the game has written to attributes that no track owns."""
        for row in rows:
            if row not in self.attributes:
                continue
            try:
                numbers = _numbers(self.attributes[row])
            except Exception as error:
                self._failures.append(error)
                continue
            seen, self._seen[row] = self._seen.get(row), numbers
            for i, (part, number) in enumerate(zip(self.parts, numbers, strict=False)):
                written = self._written.item(i, row)
                if number != (seen[i] if seen else written) and not part.head.item(row):
                    # Under an offset, the game's change moves the base by as much.
                    part.values[row] = number - (written - part.values.item(row))
                    self._written[i, row] = number

    def write(self, rows: Ints | None = None) -> None:
        """Set the attributes whose values have changed: all of them, or those of `rows`."""
        top = self.parts[0].top
        for part in self.parts:
            if part.offsets and part.offsets.used:
                self._read_back(np.unique(part.offsets.target[: part.offsets.top]).tolist())
        which: Any = slice(top) if rows is None else rows
        values = np.array([part.values[which] for part in self.parts])
        for i, part in enumerate(self.parts):
            if part.offsets and part.offsets.used:
                totals = part.offsets.totals(top)[which]
                values[i] += np.where(self._fractional[which], values[i] * totals, totals)
        changes = values != self._written[:, which]
        self._written[:, which] = values
        moved = np.flatnonzero(changes.any(0))
        for row, numbers, changed in zip(
            (moved if rows is None else rows[moved]).tolist(),
            values.T[moved].tolist(),
            changes.T[moved].tolist(),
            strict=True,
        ):
            if attribute := self.attributes.get(row):
                try:
                    self._seen[row] = _set(attribute, numbers, changed)
                except Exception as error:
                    self._failures.append(error)


def _numbers(attribute: Attribute) -> list[float]:
    value = getattr(attribute.owner, attribute.name)
    return [float(part) for part in value] if attribute.width else [float(value)]


def _set(attribute: Attribute, numbers: list[Any], changed: list[bool]) -> list[float]:
    owner, name, width, byte, limits = attribute
    if limits:
        numbers = [min(max(number, limits[0]), limits[1]) for number in numbers]
    if byte:
        numbers = [min(max(round(number), 0), 255) for number in numbers]
    if not width:
        setattr(owner, name, numbers[0])
        return numbers
    current = getattr(owner, name)
    parts = numbers[:width]
    if not all(changed[:width]):
        parts = [numbers[i] if changed[i] else current[i] for i in range(width)]
    kind = type(current)
    if kind is tuple or kind is list:
        setattr(owner, name, kind(parts))
    elif isinstance(current, np.ndarray):
        setattr(owner, name, np.array(parts))
    else:
        setattr(owner, name, kind(*parts))
    # The parts that were left alone still count as unseen, so that `_read_back` takes them in.
    return [parts[i] if changed[i] else numbers[i] for i in range(width)]
