"""Reads the cells of a CSV or TSV file, as they were typed."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping

from cardfx.art.loading.lists.header import Record, Sheet
from cardfx.art.loading.lists.table import (
    MAX_CELL,
    MAX_COLUMNS,
    ReadingLog,
    Table,
    too_many_columns,
    too_many_rows,
)

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_MOST_LINES = 1_200_000  # Excel may pad a list with empty ones, to the end of its sheet
_WIDEST = 2 * MAX_COLUMNS  # cells, with room for empty columns between the others
_QUOTED = ' *"((?:[^"]++|"")*+)" *'
# Spreadsheets that write tabs quote a cell only for a comma, a quote or a line break, or never.
_SPEECH = r' *"[^",\t\n]*[.!?…]" *'


def read_delimited(text: str, wanted: Mapping[str, str], log: ReadingLog) -> Table:
    """The table that the likeliest separator gives."""
    if text.count("\n") > _MOST_LINES:
        raise too_many_rows()
    separators = "".join(_SEPARATORS)
    if declared := re.match(r'"?sep=([^"\n])"?[,;\t ]*\n', text, re.IGNORECASE):
        separators, text = declared[1], "\n" + text[declared.end() :]
    sheets = {each: Sheet(None, _records(text, each), wanted) for each in separators}
    separator = max(sheets, key=lambda each: sheets[each].score)
    log.form.append(f"separated by {_SEPARATORS.get(separator, repr(separator))}")
    return sheets[separator].table(log)


def _records(text: str, separator: str) -> Iterator[Record]:
    spanned: list[str] = []
    start, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        # A quote left open swallows what follows, and so the last line here too.
        for line in re.finditer(".*\n|.+", text + "\n\0"):
            length = line.end() - line.start() + (length if spanned else 0)
            if length > MAX_COLUMNS * MAX_CELL:
                raise ValueError(
                    f"line {start} is over the limit of {MAX_COLUMNS} columns of {MAX_CELL:,} "
                    "characters; delete what is not cards"
                )
            spanned.append(line[0])
            yield spanned[-1]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    mark = re.escape(separator)
    speech = f"(?!{_SPEECH}[\t\n])" if separator == "\t" and not text.startswith('"') else ""
    unquoted = f'(?! *")[^{mark}\n]*+'
    well_quoted = re.compile(f"(?:(?:{speech}{_QUOTED}|{unquoted})(?:{mark}|\n\\Z))*+")
    # What goes on past its closing quote began with speech marks, which `csv` would drop.
    as_typed = re.compile(f'(?:{speech}{_QUOTED}|( *"[^"]*+"[^{mark}\n]*+|{unquoted}))[{mark}\n]')
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if '"' in (written := "".join(spanned)) and not well_quoted.fullmatch(written):
                if len(spanned) > 1:
                    raise ValueError(f'line {start}: a quote is never closed; write a quote as ""')
                cells = [
                    typed or each.replace('""', '"') for each, typed in as_typed.findall(written)
                ]
            if len(cells) > _WIDEST:
                if any(cells[_WIDEST:]):
                    raise too_many_columns(f"line {start}")
                del cells[_WIDEST:]
            # A Markdown table has a line of dashes under its header.
            if any(map(str.strip, cells)) and (separator != "|" or written.strip("|:- \n")):
                yield Record(f"line {start}", cells)
            start = reader.line_num + 1
            spanned.clear()
    except csv.Error:
        raise ValueError(
            f"line {start}: a cell is over the limit of {MAX_CELL:,} characters; "
            "shorten it, or close its quote"
        ) from None
