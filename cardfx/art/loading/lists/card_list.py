"""A list of cards: joins its sheets, and gives each row a name and typed fields."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import attrs

from cardfx.art.loading.lists import cells, languages
from cardfx.art.loading.lists.columns import (
    CODES,
    PARTS,
    WORDED_PARTS,
    assign_parts,
    part_named,
    plain_key,
)
from cardfx.art.loading.lists.delimited import read_delimited
from cardfx.art.loading.lists.json_list import read_json
from cardfx.art.loading.lists.options import ListOptions
from cardfx.art.loading.lists.row_names import name_rows
from cardfx.art.loading.lists.table import MAX_BYTES, ReadingLog, Table, check_columns
from cardfx.art.loading.lists.totals import drop_totals
from cardfx.art.loading.lists.workbook import read_workbook
from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import MissingFileError
from cardfx.common.text_files import decode, encoding_of
from cardfx.common.validation import shown, suggest

MAX_DECK = 100_000
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".json", *_WORKBOOK_SUFFIXES)


@attrs.frozen
class CardList:
    """The rows of one file, in its own language. Every row has every column."""

    path: Path
    rows: dict[str, dict[str, Any]]
    places: dict[str, str]
    """Where each row is, as in `"line 4"`."""
    columns: tuple[str, ...]
    parts: dict[str, str]
    """The column that feeds each part of a card: `{"health": "hp"}`."""
    named_by: str | None
    """The column that names the rows; None if they go by their numbers."""
    counts: dict[str, int]
    languages: dict[str, dict[str, str]]
    """For each language, the column that translates each other one."""
    log: ReadingLog


def is_card_list(path: object) -> bool:
    """Whether a path names a list of cards, and not a folder or a zip of pictures."""
    if not isinstance(path, str | os.PathLike):
        return False
    return os.fspath(path).lower().endswith(_SUFFIXES) and not os.path.isdir(path)


def read_card_list(
    path: str | os.PathLike[str], options: ListOptions | None = None, fields: Collection[str] = ()
) -> CardList:
    """Read all of it, or raise a `ValueError` that names the file, the place and the cause.

    `fields` are those that its template shows, which help to find the header.
    """
    file, options, log = resolve(path), options or ListOptions(), ReadingLog()
    for part in options.columns.keys() - PARTS.keys() - set(fields):
        known = dict.fromkeys([*PARTS, *fields])
        raise ValueError(f"a card has no part {shown(part)} to feed{suggest(part, known)}")
    if not file.is_file():
        raise MissingFileError(f"{file}: there is no such file; check the path")
    wanted = {name: name for name in fields}
    wanted |= {name: part for part, name in options.columns.items() if name}
    try:
        tables = _read_tables(file, options, wanted, log)
        if not any(table.places for table in tables):
            raise ValueError("it lists no cards; add a row for each")
        there = dict.fromkeys(name for table in tables for name in table.columns)
        for name in filter(None, options.columns.values()):
            if name not in there:
                raise ValueError(f"it has no column {shown(name)}{suggest(name, there)}")
        is_json = file.suffix.lower() == ".json"
        parts = [_prepare(table, options.columns, is_json, log) for table in tables]
        return _card_list(file, *_joined(tables, parts, options.sheet is not None), log)
    except OSError as error:
        raise ValueError(f"{file}: {error.strerror}; close it in other programs") from None
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _read_tables(
    file: Path, options: ListOptions, wanted: Mapping[str, str], log: ReadingLog
) -> list[Table]:
    if file.stat().st_size > MAX_BYTES:
        raise ValueError("it is over the limit of 32 MiB; split it into smaller lists")
    if file.suffix.lower() in _WORKBOOK_SUFFIXES:
        return read_workbook(file, options.sheet, wanted, log)
    if (data := file.read_bytes()).startswith(b"PK\3\4"):
        raise ValueError("it is a workbook or a zip, not text; rename it to end in .xlsx or .ods")
    encoding = options.encoding or encoding_of(data)
    text = decode(data, encoding)
    log.form.append(f"text in {encoding}")
    if not (options.encoding or encoding.startswith(("utf", "ascii"))):
        if encoding.startswith("cp125"):
            _refuse_mixed(data)
        log.doubts.append(
            f"it is not in UTF-8, so {encoding} is a guess; if its letters look right, confirm it "
            "with encoding= or --encoding, or save it as UTF-8"
        )
    if file.suffix.lower() == ".json":
        return read_json(text, options.sheet, log)
    if options.sheet:
        raise ValueError("it has no sheets to choose from; leave sheet= out")
    return [read_delimited(text, wanted, log)]


def _refuse_mixed(data: bytes) -> None:
    """A list that starts in UTF-8 and goes on in a code page is garbled in either."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if not (above := data[: data.rfind(b"\n", 0, error.start) + 1]).isascii():
            line = above.count(b"\n") + 1
            raise ValueError(f"line {line} is in another encoding; save it as UTF-8") from None


def _prepare(
    table: Table, chosen: Mapping[str, str | None], is_json: bool, log: ReadingLog
) -> dict[str, str]:
    """Type a table's cells and drop the rows that are no cards. Returns each part's column."""
    languages.add_plain_columns(table)
    parts = assign_parts(table.columns, chosen)
    worded = {parts.get(part) for part in WORDED_PARTS}
    for name in table.columns:
        base, _ = languages.split_language(name) or ("", "")
        is_worded = name in worded or base in worded or part_named(base) in WORDED_PARTS
        as_typed = is_json or is_worded or plain_key(name) in CODES
        cells.retype(table, name, cells.as_words if as_typed else cells.as_value)
    # A column of tick boxes, or of formulas, often runs on far below the last card.
    naming = [table.columns[parts[part]] for part in ("id", "title") if part in parts]
    rows = enumerate(zip(*table.columns.values(), strict=True))
    table.keep([at for at, row in rows if any(row) or _is_card(row, [n[at] for n in naming])])
    drop_totals(table, log)
    if table.sheet is not None:
        log.sheets[table.sheet] = f"{len(table.places):,} face{'s' * (len(table.places) != 1)}"
    return parts


def _is_card(row: tuple[Any, ...], names: list[Any]) -> bool:
    """Whether a row of nothing but zeros, falses and empty cells is one."""
    return any(cell is not None and cell is not False for cell in names or row)


def _joined(
    tables: list[Table], parts_of: list[dict[str, str]], is_chosen: bool
) -> tuple[Table, dict[str, str]]:
    """All sheets as one. A part that they head in different ways goes by its usual name."""
    sheets = list(zip(tables, parts_of, strict=True))
    parts: dict[str, str] = {}
    for part in dict.fromkeys(part for each in parts_of for part in each):
        name = next(own[part] for own in parts_of if part in own)
        alike = all(own.get(part) == (name if name in t.columns else None) for t, own in sheets)
        parts[part] = name if alike else part
    joined = Table(None, [place for table in tables for place in table.places], {})
    start = 0
    for table, own in sheets:
        renamed = {name: parts[part] for part, name in own.items()}
        columns = {renamed.get(name, name): column for name, column in table.columns.items()}
        columns |= {new: table.columns[old] for old, new in renamed.items()}
        if len(tables) > 1 or is_chosen:
            columns.setdefault("sheet", [table.sheet] * len(table.places))
        for name, column in columns.items():
            whole = joined.columns.setdefault(name, [None] * len(joined.places))
            whole[start : start + len(table.places)] = column
        check_columns("it", list(joined.columns))
        start += len(table.places)
    return joined, parts


def _card_list(file: Path, table: Table, parts: dict[str, str], log: ReadingLog) -> CardList:
    if not table.places:
        raise ValueError("it lists no cards; add a row for each")
    named_by, names = name_rows(table, parts)
    columns = tuple(table.columns)
    values = zip(*table.columns.values(), strict=True)
    rows = {
        name: dict(zip(columns, row, strict=True)) for name, row in zip(names, values, strict=True)
    }
    places = dict(zip(names, table.places, strict=True))
    counts = dict(zip(names, _counts(table, parts.get("count")), strict=True))
    twins = languages.translations(columns, parts)
    return CardList(file, rows, places, columns, parts, named_by, counts, twins, log)


def _counts(table: Table, column: str | None) -> list[int]:
    if column is None:
        return [1] * len(table.places)
    counts = [1 if count is None else count for count in table.columns[column]]
    for place, count in zip(table.places, counts, strict=True):
        if type(count) is not int or count < 0:
            raise ValueError(
                f"{place}: {column} is {shown(count)}; write a whole number, 0 or more"
            )
    if sum(counts) > MAX_DECK:
        raise ValueError(f"its counts add up to over the limit of {MAX_DECK:,} cards; lower them")
    return counts
