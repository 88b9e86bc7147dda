"""Reads the cells of a CSV, TSV, JSON, XLSX or ODS file, as they were typed."""

from __future__ import annotations

import csv
import datetime
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from cardfx.art.loading.workbook_extent import check_extent
from cardfx.common.text_files import JSON_STRING, decode, strict_json

MAX_BYTES = 32 << 20
MAX_ROWS = 10_000
MAX_COLUMNS = 256
MAX_CELL = 10_000
TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

HEADER_REACH = 30
"""How many filled rows may stand above the header."""


class Record(NamedTuple):
    """One row of a file."""

    place: str
    """Where an error says that it is: `"line 4"`."""
    cells: list[Any]


class JsonObject(list[tuple[str, Any]]):
    """An object's pairs, since a dict would hide a key that is written twice."""


def too_many_rows() -> ValueError:
    return ValueError(f"it is over the limit of {MAX_ROWS:,} rows; split it into smaller lists")


def read_text(path: Path) -> str:
    data = path.read_bytes()
    if data.startswith(b"PK\3\4"):
        raise ValueError("it is a workbook or a zip, not text; rename it to end in .xlsx or .ods")
    return decode(data, strict=True)


def delimited_readings(text: str) -> list[Iterator[Record]]:
    """The rows of a CSV or TSV file, as read with each separator that it may use."""
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        return [_delimited("\n" + text[declared.end() :], declared[1])]
    return [_delimited(text, separator) for separator in ",;\t|"]


def _delimited(text: str, separator: str) -> Iterator[Record]:
    # A quote left open swallows what follows, and so this last line too.
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        for line in re.finditer(".*\n|.+", text + "\n\0"):
            spanned.append(line[0])
            yield line[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    quoted = ' *"(?:[^"]|"")*+" *'
    cell = f'(?:{quoted}|(?! *")[^{re.escape(separator)}\n]*+)'
    well_quoted = re.compile(f"{cell}(?:{re.escape(separator)}{cell})*+\n")
    start = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if len(spanned) > 1 and not well_quoted.fullmatch("".join(spanned)):
                raise ValueError(f'line {start}: a quote is never closed; write a quote as ""')
            if any(map(str.strip, cells)):
                yield Record(f"line {start}", cells)
            start = reader.line_num + 1
            spanned.clear()
    except csv.Error:
        raise ValueError(
            f"line {start}: a cell is over the limit of {MAX_CELL:,} characters; "
            "shorten it, or close its quote"
        ) from None


def workbook_sheets(path: Path) -> dict[str, Iterator[Record]]:
    """The rows of each visible sheet."""
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise ValueError(
            'reading a workbook needs an extra: pip install "cardfx[sheets]", or save it as CSV'
        ) from None
    try:
        check_extent(path, f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns")
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name) for name in names}
    except ValueError:
        raise
    except Exception as error:  # archives and the reader raise a dozen unrelated kinds
        raise ValueError(
            f"it is not a readable workbook ({error!s:.80}); save it again, with no password"
        ) from None
    return {name: _sheet(name, sheet) for name, sheet in sheets.items() if sheet.start}


def _sheet(name: str, sheet: Any) -> Iterator[Record]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(str(cell).strip() for cell in cells):
            yield Record(f"row {number} of sheet {name!r}", list(map(_sheet_cell, cells)))


def _sheet_cell(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).upper()  # as the same sheet saves it in a CSV
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return cell


def json_objects(text: str) -> list[tuple[str, str | None, JsonObject]]:
    """The cards of a JSON file: each one's place, its key if it has one, and its pairs."""
    most = 20 * MAX_ROWS  # objects, not counting the braces within text
    if text.count("{") > most and re.sub(JSON_STRING, "", text).count("{") > most:
        raise too_many_rows()
    if not text.strip():
        return []
    top = _parsed(text)
    if isinstance(top, JsonObject):
        # {"cards": [...]}, perhaps beside a version or a title
        lists = [(k, v) for k, v in top if type(v) is list and v and isinstance(v[0], JsonObject)]
        named = [(k, v) for k, v in top if k.lower() == "cards" and isinstance(v, list)]
        if len(inner := named or lists) > 1:
            keys = " and ".join(repr(key) for key, _ in inner[:2])
            raise ValueError(f"{keys} are both lists of cards; join them, or call one 'cards'")
        top = inner[0][1] if inner else top
    entries: Iterable[tuple[str, str | None, Any]]
    if isinstance(top, JsonObject):
        entries = ((f"entry {n} ({key!r:.40})", key, card) for n, (key, card) in enumerate(top, 1))
    elif isinstance(top, list):
        entries = ((f"entry {n}", None, card) for n, card in enumerate(top, 1))
    else:
        entries = [("the file", None, top)]
    if len(cards := list(islice(entries, MAX_ROWS + 1))) > MAX_ROWS:
        raise too_many_rows()
    for place, _, card in cards:
        if not isinstance(card, JsonObject):
            raise ValueError(f'{place} is not a card; write a list such as [{{"title": "Imp"}}]')
    return cards


def _parsed(text: str) -> Any:
    def load(text: str) -> Any:
        return json.loads(text, object_pairs_hook=JsonObject, strict=False)

    try:
        try:
            return load(text)
        except json.JSONDecodeError:
            return load(strict_json(text))
    except json.JSONDecodeError as error:
        mend = "put the cards in one list" if error.msg == "Extra data" else "mend the JSON there"
        raise ValueError(f"line {error.lineno}: {error.msg.lower()}; {mend}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply; write a list of objects") from None
