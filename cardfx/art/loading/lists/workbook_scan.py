"""Looks through a workbook's XML for what its reader would choke on, or take for an empty cell.

The reader unpacks everything, and holds each sheet as one grid out to its last filled cell.
"""

from __future__ import annotations

import re
import zipfile
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from cardfx.art.loading.lists.table import MAX_COLUMNS, MAX_ROWS

_MAX_UNPACKED = 256 << 20
_BLOCK, _OVERLAP = 1 << 20, 1 << 14
# A filled cell is far from row 100,000 on, and from column 703, which is AAA.
_FAR_ROW, _FAR_COLUMN = 100_000, 703
_FAR_XLSX_CELL = re.compile(rb'<c r="([A-Z]{3}[0-9]+|[A-Z]+[0-9]{6,})"[^<>]*(?<!/)>(?!</c>)')
# A formula whose result is empty text has t="str".
_BARE_FORMULA = re.compile(
    rb'<c\b(?![^<>]*t="str")(?: r="(\w{1,12})")?[^<>]*+>\s*+'
    rb"<f\b[^<>]*+>[^<]*+(?:</f>)?\s*+(?:<v ?/>|<v></v>)?\s*+</c>"
)
_NO_VALUE = "is a formula with no saved value; open the file in a spreadsheet, and save it"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell of a merged one, each as a row and a column from 0."""


def scan_workbook(path: Path) -> tuple[dict[str, str], dict[str, list[Merge]]]:
    """By sheet: its first spoilt formula, and for an ODS its merged cells, which the reader omits.

    A workbook that would fill the memory is refused.
    """
    faults: dict[str, str] = {}
    if not zipfile.is_zipfile(path):
        return faults, {}
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise ValueError("it unpacks to more than 256 MiB; delete what is not cards")
        for part in parts:
            with archive.open(part) as stream:
                if part.filename == "content.xml":
                    return _scan_ods(stream)
                if "worksheets/" in part.filename and (fault := _scan_xlsx(stream)):
                    faults[_sheet_name(archive, part.filename)] = fault
    return faults, {}


def _too_far(cell: str) -> ValueError:
    limits = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
    return ValueError(f"{cell:.60} is far past the limits of {limits}; clear it")


def _scan_xlsx(stream: IO[bytes]) -> str | None:
    fault, block = None, b""
    while more := stream.read(_BLOCK):
        block = block[-_OVERLAP:] + more
        if far := _FAR_XLSX_CELL.search(block):
            raise _too_far(f"cell {far[1].decode()}")
        if not fault and b"<f" in block and (bare := _BARE_FORMULA.search(block)):
            fault = f"cell {bare[1].decode()} {_NO_VALUE}" if bare[1] else f"a cell {_NO_VALUE}"
    return fault


def _sheet_name(archive: zipfile.ZipFile, part: str) -> str:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    link = next(each.get("Id") for each in links if f"/{part}".endswith(each.get("Target", "?")))
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return next(each.attrib["name"] for each in sheets if link in each.attrib.values())


def _scan_ods(stream: IO[bytes]) -> tuple[dict[str, str], dict[str, list[Merge]]]:
    """Cells have no addresses here: each row and cell says how many times it is repeated."""
    faults: dict[str, str] = {}
    merges: dict[str, list[Merge]] = {}
    sheet, row, column = "", 0, 0
    for event, element in ElementTree.iterparse(stream, ("start", "end")):
        tag = element.tag.removeprefix(_TABLE)
        if event == "start":
            if tag == "table":
                sheet, row = element.get(f"{_TABLE}name", ""), 0
                merges[sheet] = []
            elif tag == "table-row":
                row, column = row + int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
            continue
        if tag in ("table-cell", "covered-table-cell"):
            if (span := int(element.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merges[sheet].append(((row - 1, column), (row + span - 2, column)))
            column += int(element.get(f"{_TABLE}number-columns-repeated", 1))
            cell = f"the cell in row {row}, column {column}"
            if element.get(_VALUE_TYPE) and (row >= _FAR_ROW or column >= _FAR_COLUMN):
                raise _too_far(cell)
            if element.get(_CALC_TYPE) == "error":
                faults.setdefault(sheet, f"{cell} holds a spreadsheet's error; mend its formula")
            elif element.get(f"{_TABLE}formula") and not _has_result(element):
                faults.setdefault(sheet, f"{cell} {_NO_VALUE}")
        element.clear()
    return faults, merges


def _has_result(cell: ElementTree.Element) -> bool:
    """A formula whose result is empty text has no value, but it has an empty paragraph."""
    return len(cell) > 0 or any(name.endswith("value") for name in cell.attrib)
