"""The arrays behind a world's cards: one row a card, one array a property."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints, Numbers, grown
from cardfx.entities.scene_graph.draw_order import DrawOrder
from cardfx.entities.schema import COLUMNS, FIELDS, FLAGS
from cardfx.entities.storage.overlays import Overlays
from cardfx.motion.tracks.columns import Column
from cardfx.motion.tracks.track_table import TrackTable

MAX_CARDS = 2_000_000
FIRST_INTERNAL_ID = 1 << 32
"""Cards that cardfx makes for itself count from here."""

IN_SHOE, ON_TABLE, IN_FRONT, IN_FLIGHT, IN_HAND = -1, 0, 1, 2, 3
"""The values of ``band``: under the shoe's glass, at rest, hovered, moving, dragged."""

_Key = TypeVar("_Key", bound=Hashable)


class Names(Generic[_Key]):
    """Numbers things as they are first seen, from 1."""

    def __init__(self) -> None:
        self.items: list[_Key | None] = [None]
        self._numbers: dict[_Key | None, int] = {None: 0}

    def number(self, item: _Key | None) -> int:
        number = self._numbers.get(item)
        if number is None:
            number = self._numbers[item] = len(self.items)
            self.items.append(item)
        return number


class Store:
    """An array a property. Rows 1 to ``top - 1`` hold cards, or are free and have the id 0."""

    def __init__(self, tracks: TrackTable | None = None, *, first_id: int = 1) -> None:
        self.tracks = tracks or TrackTable()
        self.columns = {name: Column(0, fractional=c.fractional) for name, c in COLUMNS.items()}
        self.flags: dict[str, NDArray[Any]] = {
            name: np.zeros(0, spec.dtype) for name, spec in FLAGS.items()
        }
        self.flag_stamps = dict.fromkeys(FLAGS, 0)
        """How often each flag has been written."""
        self.top = 1
        self.live = 0
        self.names: Names[str] = Names()
        """The art's name for each face and back in use: ``"Th"``, ``"back"``, ``"fireball"``."""
        self.overlays = Overlays()
        self.order = DrawOrder(self)
        self.sway_time = 0.0
        """The world's unscaled time, in seconds."""
        self.sway_on = True
        self._defaults = {name: spec.default for name, spec in (COLUMNS | FLAGS).items()}
        self._defaults["back"] = self.names.number("back")
        self._free: list[int] = []
        self._plain: dict[tuple[str, ...], tuple[Column, ...]] = {}
        self._next_ids = [first_id, FIRST_INTERNAL_ID]
        self.resizes = 0
        """How often rows have been added, or all taken away."""
        # Rows from here on have never held a card, and hold the defaults already.
        self._fresh = self._size = 0
        self._grow(16)

    def check_room(self, count: int) -> None:
        if self.live + count > MAX_CARDS:
            raise ValueError(
                f"a world holds at most {MAX_CARDS:,} cards, and this would make "
                f"{self.live + count:,}; destroy some first"
            )

    def add(self, count: int, *, internal: bool = False) -> Ints:
        """Rows for `count` new cards, with every property at its default."""
        self.check_room(count)
        reused = min(count, len(self._free))
        top = self.top + count - reused
        if top > self._size:
            self._grow(max(top, self._size * 3 // 2))
        rows = np.arange(self.top - reused, top)
        where: Ints | slice | int = slice(self.top, top)
        if reused:
            rows[:reused] = sorted(self._free[-reused:])
            del self._free[-reused:]
            where = rows
        if count == 1:
            where = int(rows[0])
        if reused or self.top < self._fresh:
            self._reset(where)
        self.top, self._fresh = top, max(top, self._fresh)
        self.live += count
        self.resizes += 1
        first = self._next_ids[internal]
        self._next_ids[internal] += count
        self.set_flag("id", where, first if count == 1 else np.arange(first, first + count))
        return rows

    def _reset(self, rows: Any) -> None:
        """An array that was never written still holds its default, and is passed over."""
        for name, column in self.columns.items():
            if column.stamp:
                column.values[rows] = self._defaults[name]
        for name, stamp in self.flag_stamps.items():
            if stamp:
                self.flags[name][rows] = self._defaults[name]

    def remove(self, rows: Ints) -> None:
        if self.overlays:
            for number in self.flags["overlay"][rows].tolist():
                self.overlays.release(number)
        self.set_flag("id", rows, 0)
        self.live -= len(rows)
        if self.live:
            self._free.extend(rows.tolist())
        else:
            self._free.clear()
            self.top = 1
            self.resizes += 1

    def _grow(self, size: int) -> None:
        for column in self.columns.values():
            column.grow(size)
        for name in FLAGS:
            self.flags[name] = grown(self.flags[name], size)
        for name, default in self._defaults.items():
            if default:
                self._array(name)[self._size :] = default
        self._size = size

    def _array(self, name: str) -> NDArray[Any]:
        return self.columns[name].values if name in self.columns else self.flags[name]

    def plain_columns(self, names: tuple[str, ...]) -> tuple[Column, ...]:
        """The ownable column of each of these properties, or none unless each has just one."""
        columns = self._plain.get(names)
        if columns is None:
            if not all(name in FIELDS and name in COLUMNS for name in names):
                return ()
            columns = self._plain[names] = tuple(self.columns[name] for name in names)
            for column in columns:
                if not len(column.head):
                    column.make_ownable()
        return columns

    def assign(self, name: str, rows: Any, values: Numbers) -> None:
        """Set a column for one row or an array of them. Whatever was moving it loses it."""
        self.tracks.owners.assign(self.columns[name], rows, values)

    def default(self, name: str) -> float:
        """What new cards start with in a column."""
        return float(self._defaults[name])

    def set_default(self, name: str, value: float) -> None:
        """Change what new cards start with in a column or a flag."""
        self._defaults[name] = value
        self._array(name)[self._fresh :] = value
        if name in self.columns:
            self.columns[name].stamp += 1
        else:
            self.flag_stamps[name] += 1

    def set_overlay(self, row: int, image: Any) -> None:
        number = 0 if image is None else self.overlays.acquire(image)
        self.overlays.release(self.flags["overlay"].item(row))
        self.set_flag("overlay", row, number)

    def set_flag(self, name: str, rows: Any, value: Any) -> None:
        self.flags[name][rows] = value
        self.flag_stamps[name] += 1

    def stamp(self, name: str) -> int:
        """A number that goes up whenever `posed(name)` or `flags[name]` may have changed."""
        if name in self.flag_stamps:
            return self.flag_stamps[name] + self.resizes
        column = self.columns[name]
        stamp = self.resizes + column.stamp + (column.offsets.stamp if column.offsets else 0)
        if name.startswith("glow_color"):
            stamp += self.stamp("glow") + self.stamp("light")
        return stamp

    def stamps(self) -> list[int]:
        """How often each column, with its offsets, and then each flag has been written."""
        columns = self.columns.values()
        stamps = [c.stamp if c.offsets is None else c.stamp + c.offsets.stamp for c in columns]
        stamps += self.flag_stamps.values()
        return stamps

    def version(self, columns: tuple[str, ...], flags: tuple[str, ...] = ()) -> int:
        """One `stamp` for several columns and flags together, at less cost."""
        total = self.resizes + sum(map(self.flag_stamps.__getitem__, flags))
        for column in map(self.columns.__getitem__, columns):
            total += column.stamp if column.offsets is None else column.stamp + column.offsets.stamp
        return total

    def pick_version(self, columns: tuple[str, ...], flags: tuple[str, ...] = ()) -> int:
        """`version`, but deaf to the offsets that picking does not follow, such as a pulse's."""
        total = self.resizes + sum(map(self.flag_stamps.__getitem__, flags))
        for column in map(self.columns.__getitem__, columns):
            total += column.stamp
            if (offsets := column.offsets) is not None:
                total += offsets.stamp if offsets.held else offsets.held_stamp
        return total

    def read(self, name: str, row: int) -> float:
        """One cell of a column."""
        return self.tracks.read_one(self.columns[name], row)

    def read_posed(self, name: str, row: int) -> float:
        """One cell of a column, with its offsets."""
        return self.tracks.read_posed(self.columns[name], row)

    def lineage(self, row: int) -> list[int]:
        """A row, after all that it is pinned to, outermost first."""
        rows = [row]
        while row := self.flags["parent"].item(row):
            rows.append(row)
        return rows[::-1]

    def _lit(self) -> bool:
        offsets = self.columns["light"].offsets
        return offsets is not None and offsets.used > 0

    def posed(self, name: str, *, pickable_only: bool = False) -> Floats:
        """Rows 0 to ``top - 1`` of a column as drawn, but for the ambient sway. Read only.

        With `pickable_only`, just the offsets that picking follows are counted.
        """
        column = self.columns[name]
        values = column.values[: self.top]
        if column.offsets and (column.offsets.held if pickable_only else column.offsets.used):
            values = column.compose(
                values, column.offsets.totals(self.top, pickable_only=pickable_only)
            )
        if name.startswith("glow_color") and self._lit():
            light = self.posed(f"light.{name[-1]}")
            values = mix_light(values, self.posed("glow"), light, self.posed("light"))
        return values

    def draw_order(self) -> Ints:
        """The rows of the visible cards, bottom first; the same array until the order changes."""
        return self.order.rows()


def mix_light(colour: Numbers, glow: Numbers, light: Numbers, lit: Numbers) -> Numbers:
    """One channel of a glow's colour: the card's own and its effects', each by its share."""
    own = np.maximum(glow - lit, 1e-9)
    return (colour * own + light) / (own + np.maximum(lit, 0.0))
