"""What every format is read into, the limits on it, and the log of how it was read."""

from __future__ import annotations

from typing import Any

import attrs

from cardfx.common.validation import shown

MAX_BYTES = 32 << 20
MAX_ROWS = 10_000
MAX_COLUMNS = 256
MAX_CELL = 10_000
_LONGEST_HEADER = 200


@attrs.define
class Table:
    """The cells of one sheet, by column."""

    sheet: str | None
    places: list[str]
    """Where each row is, as in `"line 4"`."""
    columns: dict[str, list[Any]]

    def keep(self, rows: list[int]) -> None:
        """Drop every row but these."""
        if len(rows) < len(self.places):
            self.places = [self.places[row] for row in rows]
            self.columns = {name: [cs[row] for row in rows] for name, cs in self.columns.items()}


@attrs.define
class ReadingLog:
    """How a file was read, for `cardfx deck`."""

    form: list[str] = attrs.Factory(list)
    """Its format, its encoding and its separator."""
    sheets: dict[str, str] = attrs.Factory(dict)
    """What became of each sheet of a workbook."""
    notes: list[str] = attrs.Factory(list)
    """What was passed over because it is plainly no card."""
    doubts: list[str] = attrs.Factory(list)
    """What was guessed at, or left out though it may matter."""


def too_many_rows() -> ValueError:
    return ValueError(f"it is over the limit of {MAX_ROWS:,} rows; split it into smaller lists")


def too_many_columns(place: str) -> ValueError:
    return ValueError(f"{place} is over the limit of {MAX_COLUMNS} columns; delete some")


def check_columns(place: str, names: list[str]) -> None:
    """Refuse a header with too many names, one that is too long, or two alike."""
    if len(names) > MAX_COLUMNS:
        raise too_many_columns(place)
    if len(longest := max(names, key=len, default="")) > _LONGEST_HEADER:
        raise ValueError(f"{place} has a header that is too long, {shown(longest)}; shorten it")
    if len(set(names)) < len(names):
        twin = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"{place} has two columns called {shown(twin)}; rename one")
