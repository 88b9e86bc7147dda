"""Reads the sheets of an XLSX, XLS or ODS file."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cardfx.art.loading.lists.cells import spreadsheet_error
from cardfx.art.loading.lists.header import Record, Sheet
from cardfx.art.loading.lists.sheet_choice import SheetKind, choose_sheets, kind_of
from cardfx.art.loading.lists.table import MAX_ROWS, ReadingLog, Table, too_many_rows
from cardfx.art.loading.lists.workbook_scan import Merge, scan_workbook
from cardfx.common.validation import shown


def read_workbook(
    path: Path, asked: Sequence[str] | None, wanted: Mapping[str, str], log: ReadingLog
) -> list[Table]:
    """A table for each sheet of cards."""
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise ValueError(
            'reading a workbook needs an extra: pip install "cardfx[sheets]", or save it as CSV'
        ) from None
    try:
        faults, ods_merges = scan_workbook(path)
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        grids = {
            name: book.get_sheet_by_name(name, load_merged_cells=name not in ods_merges)
            for name in book.sheet_names
        }
    except (ValueError, PermissionError):
        raise
    except Exception as error:  # archives and the reader raise a dozen unrelated kinds
        raise ValueError(
            f"it is not a readable workbook ({error!s:.80}); save it again, with no password"
        ) from None
    sheets = {
        name: Sheet(name, _records(name, grid, ods_merges.get(name)), wanted)
        for name, grid in grids.items()
    }
    kinds = {
        each.name: _kind(sheets[each.name])
        if each.visible == SheetVisibleEnum.Visible
        else "hidden"
        for each in book.sheets_metadata
    }
    log.form.append("a workbook")
    tables: list[Table] = []
    for name in choose_sheets(kinds, asked, log):
        if name in faults:
            raise ValueError(f"in sheet {shown(name)}, {faults[name]}")
        tables.append(sheets[name].table(log))
        if sum(len(table.places) for table in tables) > MAX_ROWS:
            raise too_many_rows()
    return tables


def _kind(sheet: Sheet) -> SheetKind:
    if sheet.has_header and sheet.has_rows:
        return kind_of(sheet.name or "", sheet.parts)
    return "data" if sheet.has_data else "notes"


def _records(name: str, grid: Any, merges: list[Merge] | None) -> Iterator[Record]:
    """The rows that have something in them. A cell that is merged down several is in each."""
    if not grid.start:
        return
    sheet, left = shown(name), grid.start[1]
    waiting = sorted(grid.merged_cell_ranges if merges is None else merges, reverse=True)
    merged: dict[int, tuple[int, Any]] = {}  # by column: its last row, and its value
    for row, cells in enumerate(grid.iter_rows(preserve_errors=True)):
        while waiting and waiting[-1][0][0] <= row:
            (top, column), (bottom, _) = waiting.pop()
            if top == row < bottom and 0 <= column - left < len(cells):
                merged[column - left] = bottom, cells[column - left]
        if any(cell != "" and str(cell).strip() for cell in cells):
            for at, (bottom, value) in merged.items():
                cells[at] = value if row <= bottom else cells[at]
            typed = [cell if type(cell) in (str, float) else _typed(cell) for cell in cells]
            yield Record(f"row {row + 1} of sheet {sheet}", typed)


def _typed(cell: Any) -> object:
    """An error is raised later, and only if its column is read."""
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    if isinstance(cell, bool):
        return str(cell).upper()  # as the same sheet saves it in a CSV
    return cell if isinstance(cell, int) else spreadsheet_error(cell.value)
