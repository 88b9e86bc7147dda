"""Finds the header among the rows of a sheet or a CSV file, and gathers the cells under it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from cardfx.art.loading.lists.columns import part_named
from cardfx.art.loading.lists.languages import split_language
from cardfx.art.loading.lists.table import (
    MAX_COLUMNS,
    MAX_ROWS,
    ReadingLog,
    Table,
    check_columns,
    too_many_rows,
)
from cardfx.art.text.rich_text import field_name, field_text
from cardfx.common.validation import shown

_REACH = 30  # filled rows that may stand above the header
_DATA = re.compile(r"[-+]?[\d.,]+|(?:\S+ ){3,}\S+[.!?]")


class Record(NamedTuple):
    """One row of a file, with something in it."""

    place: str
    """Where an error says that it is: `"line 4"`."""
    cells: list[Any]


class _Row(NamedTuple):
    """What a row would be as a header."""

    width: int
    """Its filled cells."""
    parts: set[str]
    """Those that it names."""
    sure_parts: set[str]
    """The same, less the word "Card", which is as often a value."""
    has_data: bool
    """Whether a cell is a number or a sentence."""


class Sheet:
    """The rows of a sheet or a CSV file, read only as far as it takes to find the header.

    `wanted` has the part for each column that the template or the caller names.
    """

    def __init__(self, name: str | None, records: Iterator[Record], wanted: Mapping[str, str]):
        self.name, self._rest = name, records
        self._top: list[Record] = []
        self._error: ValueError | None = None
        try:
            self._top.extend(islice(records, _REACH))
        except ValueError as error:  # it may only mean that the separator is another
            self._error = error
        rows = [_as_header(record, wanted) for record in self._top]
        self._at = _header_index(rows)
        if len(rows) > self._at + 1 and _continues(*rows[self._at : self._at + 2]):
            self._at += 1
        self._header = rows[self._at] if rows else _Row(0, set(), set(), False)
        self.score = len(self._header.parts), self._header.width
        """Greater for the likelier of two readings of one file."""
        self.has_rows = len(rows) > self._at + 1 or self._error is not None
        self.parts = self._header.parts
        """Those that its header names."""
        self.has_data = sum(row.width > 1 and row.has_data for row in rows) > 1
        self.has_header = bool(self._header.parts) or (
            self._header.width > 1 and not self._header.has_data
        )

    def table(self, log: ReadingLog) -> Table:
        if self._error:
            raise self._error
        if not self.has_header:
            start = f"{self._top[self._at].place} is no header" if self._top else "it is empty"
            raise ValueError(
                f"{start}: no column is headed 'title', 'name' or 'text'; "
                "add a header, or name a column with columns= or --column"
            )
        place, header = self._top[self._at]
        named = {at: name for at, cell in enumerate(header) if (name := _name(cell))}
        check_columns(place, list(named.values()))
        log.notes += [
            f"{above.place} is a title over the header" for above in self._top[: self._at]
        ]
        records = chain(self._top[self._at + 1 :], self._rest)
        places, rows = [], []
        for place, cells in islice((r for r in records if r.cells != header), MAX_ROWS + 1):
            if len(cells) > len(header):
                if any(map(str.strip, cells[len(header) :])):
                    raise ValueError(
                        f"{place} has {len(cells)} cells under {len(header)} headers; "
                        "put quotes round text that holds a comma or a semicolon"
                    )
                cells = cells[: len(header)]
            places.append(place)
            rows.append(cells)
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
        table = Table(self.name, places, {name: [""] * len(rows) for name in named.values()})
        for at, column in enumerate(zip_longest(*rows, fillvalue="")):
            if at in named:
                table.columns[named[at]] = list(column)
            elif any(column) and (doubt := _unheaded(at, column, places)):
                log.doubts.append(doubt)
        return table


def _unheaded(at: int, cells: tuple[Any, ...], places: list[str]) -> str | None:
    texts = [field_text(cell).strip() for cell in cells]
    if any(texts == [str(n + start) for n in range(len(texts))] for start in (0, 1)):
        return None  # the rows' numbers, as pandas and R write them
    for place, text in zip(places, texts, strict=True):
        if text:
            return f"column {at + 1} has no header, so {shown(text)} in {place} is left out"
    return None


def _name(cell: object) -> str:
    return field_name(field_text(cell)[:1000])


def _as_header(record: Record, wanted: Mapping[str, str]) -> _Row:
    texts = [text for cell in record.cells if (text := field_text(cell)[:200].strip())]
    parts = {}
    for name in map(field_name, texts[: 2 * MAX_COLUMNS]):
        base, _ = split_language(name) or (name, "")
        if part := part_named(base) or wanted.get(name):
            parts[name] = part
    sure = {part for name, part in parts.items() if name != "card"}
    return _Row(len(texts), set(parts.values()), sure, any(map(_DATA.fullmatch, texts)))


def _header_index(rows: list[_Row]) -> int:
    """The first row, unless it and those after it are plainly a title over a later one."""
    widest = most = 0
    first_wide = None
    for at, row in enumerate(rows):
        if at and not row.has_data and _outranks(row, widest, most):
            return at
        if first_wide is None and row.width > 1 and not most:
            first_wide = at
        widest, most = max(widest, row.width), max(most, len(row.parts))
    return first_wide or 0


def _continues(upper: _Row, lower: _Row) -> bool:
    """Whether two rows are one header, with "Name" merged down both and "Stats" split in two."""
    shares_name = upper.sure_parts & lower.sure_parts & {"id", "title"}
    return bool(shares_name) and lower.width > upper.width and not lower.has_data


def _outranks(row: _Row, widest: int, most: int) -> bool:
    """Whether a row is a header under rows of at most `widest` cells, that name `most` parts."""
    is_wider = widest < row.width and widest <= max(2, row.width / 2)
    names_cards = bool(row.sure_parts & {"id", "title", "text"})
    if most:
        return is_wider and (len(row.sure_parts) > most or (widest == 1 and names_cards))
    if names_cards:
        return is_wider or widest == 1 or len(row.parts) > 1
    return is_wider and bool(row.sure_parts)
