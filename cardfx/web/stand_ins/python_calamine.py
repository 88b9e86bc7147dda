"""For python-calamine: each workbook is read at export, and its cells are kept."""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import io
import pickle
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from cardfx.web import PAINTED

SheetVisibleEnum = SimpleNamespace(Visible=True)
_Sheets = dict[str, SimpleNamespace]


def file_name(workbook: bytes) -> str:
    return f"workbook-{hashlib.sha256(workbook).hexdigest()[:20]}.pickle"


def read_sheets(workbook: bytes) -> _Sheets:
    """With the real package. One that cannot be read is an error only if the game loads it."""
    sheets: _Sheets = {}
    with contextlib.suppress(Exception):
        real = importlib.import_module("python_calamine")
        book = real.CalamineWorkbook.from_filelike(io.BytesIO(workbook))
        is_ods = b"META-INF/manifest.xml" in workbook  # whose merged cells it cannot read
        for each in book.sheets_metadata:
            grid = book.get_sheet_by_name(each.name, load_merged_cells=not is_ods)
            rows = grid.iter_rows(preserve_errors=True) if grid.start else ()
            sheets[each.name] = SimpleNamespace(
                name=each.name,
                visible=each.visible == real.SheetVisibleEnum.Visible,
                start=grid.start,
                merged_cell_ranges=[] if is_ods else grid.merged_cell_ranges,
                rows=[list(map(_plain, row)) for row in rows],
            )
    return sheets


def cell_texts(workbook: bytes) -> list[str]:
    rows = (row for sheet in read_sheets(workbook).values() for row in sheet.rows)
    return [cell for row in rows for cell in row if isinstance(cell, str)]


def _plain(cell: Any) -> object:
    """Only a cell that holds an error is of a type that the browser lacks."""
    return SimpleNamespace(value=cell.value) if hasattr(cell, "value") else cell


class CalamineWorkbook:
    """As much of the real one as cardfx uses."""

    def __init__(self, sheets: _Sheets) -> None:
        self._sheets, self.sheet_names = sheets, list(sheets)
        self.sheets_metadata = list(sheets.values())

    @classmethod
    def from_filelike(cls, stream: IO[bytes]) -> CalamineWorkbook:
        return cls(pickle.loads(Path(PAINTED, file_name(stream.read())).read_bytes()))

    def get_sheet_by_name(self, name: str, **_: object) -> SimpleNamespace:
        sheet = self._sheets[name]
        return SimpleNamespace(**vars(sheet), iter_rows=lambda **_: iter(sheet.rows))
