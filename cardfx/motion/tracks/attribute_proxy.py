"""Columns that stand in for the attributes of sprites, cameras and other objects."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import numpy as np

from cardfx.common.arrays import Floats, Ints, distinct, grown
from cardfx.motion.tracks.columns import Pool

PARTS = 4
"""An attribute is a number, or up to this many."""

_FRACTIONAL = ("scale", "scale_x", "scale_y", "brightness")
_FEW = 16  # rows, up to which a loop is quicker than arrays
_BITS = 1 << np.arange(PARTS)


class Attribute(NamedTuple):
    """An attribute, and the kind of value that it holds. All that are equal are set in one loop."""

    owner_type: type
    name: str
    value_type: type
    width: int
    """0 for a plain number."""
    byte: bool
    """Whether it holds whole numbers from 0 to 255."""
    limits: tuple[float, float] | None
    """What an animated value is clamped to, from the class's `__cardfx_limits__`."""


class AttributeProxy:
    """Each attribute in use on each object has a row, the same in every one of `parts`."""

    def __init__(self, failures: list[Exception]) -> None:
        self.parts = tuple(Pool() for _ in range(PARTS))
        for part in self.parts:
            part.watcher = self._read_back
        self.rows: dict[tuple[int, str], int] = {}
        """By the object's id and the attribute's name."""
        self._failures = failures
        self._stamp = -1
        """The parts' stamps, summed, when every row was last written."""
        self._attributes: list[Attribute | None] = [None]
        self._numbers: dict[Attribute, int] = {}
        self._all_plain = True
        """Whether each of those is one number, with no rounding."""
        self._kinds = np.zeros(16, np.intp)
        """Each row's place in `_attributes`; 0 for a free row."""
        self._owners: dict[int, Any] = {}
        """By row. In a NumPy array, they would be hidden from the garbage collector."""
        self._users = np.zeros(16, np.int64)
        self._fractional = np.zeros(16, np.bool_)
        self._written = np.zeros((PARTS, 16))
        """The values last sent to the objects."""
        self._seen = np.zeros((PARTS, 16))
        """What the objects hold, unless the game has changed them: those, clamped and rounded."""

    def hold(self, owners: Sequence[Any], attributes: Sequence[Attribute]) -> Ints:
        """The rows of one attribute of each of some objects, until `release`."""
        pairs = list(zip(owners, attributes, strict=True))
        fresh = [pair for pair in pairs if (id(pair[0]), pair[1].name) not in self.rows]
        for part in self.parts:
            rows = part.allocate(len(fresh))
        if (size := len(self.parts[0].values)) > len(self._kinds):
            self._kinds = grown(self._kinds, size)
            self._users, self._fractional = grown(self._users, size), grown(self._fractional, size)
            self._written, self._seen = grown(self._written, size), grown(self._seen, size)
        values = np.zeros((len(fresh), PARTS))
        for place, (row, (owner, attribute)) in enumerate(zip(rows.tolist(), fresh, strict=True)):
            if attribute not in self._numbers:
                self._numbers[attribute] = len(self._attributes)
                self._attributes.append(attribute)
                self._all_plain &= not (attribute.width or attribute.byte)
            self.rows[id(owner), attribute.name] = row
            self._kinds[row], self._owners[row] = self._numbers[attribute], owner
            self._fractional[row] = attribute.name in _FRACTIONAL
            values[place, : attribute.width or 1] = _read(owner, attribute)
        self._written[:, rows] = self._seen[:, rows] = values.T
        for part, column in zip(self.parts, values.T, strict=True):
            part.values[rows] = column
        held = np.array([self.rows[id(owner), each.name] for owner, each in pairs], np.int64)
        self._users[held] += 1
        return held

    def release(self, rows: Ints) -> None:
        np.subtract.at(self._users, rows, 1)
        unused = distinct(rows[self._users[rows] == 0])
        for row, kind in zip(unused.tolist(), self._kinds[unused].tolist(), strict=True):
            del self.rows[id(self._owners.pop(row)), self._attributes[kind].name]
        for part in self.parts:
            part.free(unused)
        self._kinds[unused] = self._written[:, unused] = 0
        if not self.rows:
            self._attributes, self._numbers, self._all_plain = [None], {}, True

    def _read_back(self, rows: list[int]) -> None:
        """Take in what the game has written to attributes that no track owns."""
        for row in rows:
            if (attribute := self._attributes[self._kinds.item(row)]) is None:
                continue
            try:
                numbers = _read(self._owners[row], attribute)
            except Exception as error:
                self._failures.append(error)
                continue
            for i, (part, number) in enumerate(zip(self.parts, numbers, strict=False)):
                if number != self._seen.item(i, row) and not part.head.item(row):
                    # Under an offset, the game's change moves the base by as much.
                    part.values[row] = number - (self._written.item(i, row) - part.values.item(row))
                    self._written[i, row] = number
                self._seen[i, row] = number

    def write(self, rows: Ints | None = None) -> None:
        """Set the attributes whose values have changed: all of them, or those of `rows`."""
        top, stamp, has_offsets = self.parts[0].top, 0, False
        for part in self.parts:
            stamp += part.stamp + (part.offsets.stamp if part.offsets else 0)
            if part.offsets and part.offsets.used:
                self._read_back(distinct(part.offsets.target[: part.offsets.top]).tolist())
                has_offsets = True
        if stamp == self._stamp and not has_offsets:  # under an offset, the base may have moved
            return
        self._stamp = stamp if rows is None else -1
        if len(self.rows) <= _FEW and not has_offsets and self._all_plain:
            for row in list(self._owners) if rows is None else rows.tolist():
                self._write_number(row)
            return
        which: Any = slice(top) if rows is None else distinct(rows)
        values = np.array([part.values[which] for part in self.parts])
        for i, part in enumerate(self.parts):
            if part.offsets and part.offsets.used:
                totals = part.offsets.totals(top)[which]
                values[i] += np.where(self._fractional[which], values[i] * totals, totals)
        changed = _BITS @ (values != self._written[:, which])
        self._written[:, which] = values
        # One loop for each kind of attribute and each set of its parts that have changed.
        groups, attributes = (self._kinds[which] << PARTS) + changed, self._attributes
        for group in np.flatnonzero(np.bincount(groups)).tolist():
            attribute, bits = attributes[group >> PARTS], group % (1 << PARTS)
            if attribute and bits:
                # An earlier setter may have ended a playback, and so freed some of the rows.
                places = np.flatnonzero((groups == group) & (self._kinds[which] == group >> PARTS))
                numbers = values[: attribute.width or 1].take(places, 1)
                self._set(attribute, places if rows is None else which[places], numbers, bits)

    def _write_number(self, row: int) -> None:
        """`write` for one plain number, such as a fade's, without the cost of arrays."""
        value, attribute = self.parts[0].values.item(row), self._attributes[self._kinds.item(row)]
        if attribute and value != self._written.item(0, row):
            low, high = attribute.limits or (value, value)
            self._written[0, row] = value
            self._seen[0, row] = value = float(min(max(value, low), high))
            try:
                setattr(self._owners[row], attribute.name, value)
            except Exception as error:
                self._failures.append(error)

    def _set(self, attribute: Attribute, rows: Ints, numbers: Floats, changed: int) -> None:
        owner_type, name, value_type, width, byte, limits = attribute
        if limits:
            numbers = numbers.clip(*limits)
        if byte:
            numbers = np.rint(numbers).clip(0, 255).astype(np.int64)
        # The parts that are left alone still count as unseen, so that `_read_back` takes them in.
        for seen, part in zip(self._seen, numbers, strict=False):
            seen[rows] = part
        owners = list(map(self._owners.__getitem__, rows.tolist()))
        parts: list[Iterable[Any]] = [
            part.tolist() if changed >> i & 1 else map(itemgetter(i), map(attrgetter(name), owners))
            for i, part in enumerate(numbers)
        ]
        values: Iterable[Any] = zip(*parts, strict=False) if width else parts[0]
        if value_type in (list, np.ndarray):
            values = map(list if value_type is list else np.array, values)
        elif width and value_type is not tuple:
            values = map(value_type, *parts)
        # Driving the setters from C leaves them as the only Python that runs for each object.
        setter = getattr(getattr(owner_type, name, None), "fset", None)
        if setter and owner_type.__setattr__ is object.__setattr__:  # type: ignore[comparison-overlap]
            calls = map(setter, owners, values)
        else:
            calls = map(setattr, owners, repeat(name), values)
        for _ in owners:
            try:
                deque(calls, 0)
                break
            except Exception as error:  # one object's setter must not hold up the others
                self._failures.append(error)


def _read(owner: Any, attribute: Attribute) -> list[float]:
    value = getattr(owner, attribute.name)
    return [float(part) for part in value] if attribute.width else [float(value)]
