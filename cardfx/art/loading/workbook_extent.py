"""Refuses a workbook that would fill the memory, before it is read.

The reader unpacks everything, and holds each sheet as one grid out to its last filled cell.
"""

from __future__ import annotations

import re
import zipfile
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

_MAX_UNPACKED = 256 << 20
# A filled cell is far from row 100,000 on, and from column 703, which is AAA.
_FAR_ROW, _FAR_COLUMN = 100_000, 703
_FAR_XLSX_CELL = re.compile(rb'<c r="([A-Z]{3}[0-9]+|[A-Z]+[0-9]{6,})"[^>]*(?<!/)>(?!</c>)')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def check_extent(path: Path, limits: str) -> None:
    """`limits` is how an error states the largest list."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise ValueError("it unpacks to more than 256 MiB; delete what is not cards")
        for part in parts:
            if (is_ods := part.filename == "content.xml") or "worksheets/" in part.filename:
                with archive.open(part) as stream:
                    if far := (_far_ods_cell if is_ods else _far_xlsx_cell)(stream):
                        raise ValueError(f"{far} is far past the limits of {limits}; clear it")


def _far_xlsx_cell(stream: IO[bytes]) -> str | None:
    while block := stream.read(1 << 20):
        if far := _FAR_XLSX_CELL.search(block):
            return f"cell {far[1].decode()}"
    return None


def _far_ods_cell(stream: IO[bytes]) -> str | None:
    """Cells have no addresses here: each row and cell says how many times it is repeated."""
    row = column = 0
    for event, element in ElementTree.iterparse(stream, ("start", "end")):
        tag = element.tag.removeprefix(_TABLE)
        if event == "end":
            element.clear()
        elif tag == "table":
            row = 0
        elif tag == "table-row":
            row, column = row + int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
        elif tag in ("table-cell", "covered-table-cell"):
            column += int(element.get(f"{_TABLE}number-columns-repeated", 1))
            if element.get(_VALUE_TYPE) and (row >= _FAR_ROW or column >= _FAR_COLUMN):
                return f"the cell in row {row}, column {column}"
    return None
