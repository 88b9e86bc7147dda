"""A list of cards: finds its header, and gives each row a name and typed fields."""

from __future__ import annotations

import math
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from cardfx.art.loading import card_list_files as files
from cardfx.art.loading.card_list_files import JsonObject, Record
from cardfx.art.resource_paths import resolve
from cardfx.art.text.rich_text import field_name, field_text
from cardfx.common.config_files import MissingFileError

SUFFIXES = (*files.TEXT_SUFFIXES, ".json", *files.WORKBOOK_SUFFIXES)
MAX_DECK = 100_000
OTHER_NAMES = {
    "id": ("card_id",),
    "title": ("name", "card_name", "card_title", "card"),
    "text": ("rules_text", "rules", "description", "card_text"),
    "flavor": ("flavour", "flavor_text", "flavour_text"),
    "cost": ("mana", "energy", "mana_cost", "energy_cost"),
    "attack": ("atk", "power"),
    "health": ("hp", "toughness"),
    "art": ("image", "picture"),
    "count": ("qty", "quantity", "copies"),
    "color": ("colour",),
    "type": ("card_type",),
    "rarity": (),
}
"""The columns that cardfx knows, and what else people call them."""

_KNOWN = {name.replace("_", ""): usual for usual, n in OTHER_NAMES.items() for name in (usual, *n)}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:[.,][0-9]{1,20})?(?:E[-+][0-9]{2})?")
# The minus sign, and the figures that Chinese and Japanese keyboards type.
_PLAIN_FIGURES = str.maketrans("−－．０１２３４５６７８９", "--.0123456789")
# Half the world writes 1200 as "1.200", and few would write 1.2 so.
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3}|\.[0-9]{2}0)")
_BLANK = " \t\n\u00a0\u200b\u202f\u3000\ufeff"


@attrs.frozen
class CardList:
    """The rows of one file. Every row has every column."""

    path: Path
    rows: dict[str, dict[str, Any]]
    places: dict[str, str]
    """Where each row is, as in `"line 4"`."""
    columns: tuple[str, ...]
    aliases: dict[str, str]
    """The column that stands for each known one: `{"health": "hp"}`."""
    counts: dict[str, int]


class _Table(NamedTuple):
    """A header, and the rows under it. The greater `score` is the likelier list of cards."""

    score: tuple[int, int]
    header: Record
    records: Iterator[Record]


def is_card_list(path: object) -> bool:
    """Whether a path names a list of cards, and not a folder or a zip of pictures."""
    if not isinstance(path, str | os.PathLike):
        return False
    return os.fspath(path).lower().endswith(SUFFIXES) and not os.path.isdir(path)


def read_card_list(path: str | os.PathLike[str]) -> CardList:
    """Read all of it, or raise a `ValueError` that names the file, the place and the cause."""
    file = resolve(path)
    if not file.is_file():
        raise MissingFileError(f"{file}: there is no such file; check the path")
    try:
        if file.stat().st_size > files.MAX_BYTES:
            raise ValueError("it is over the limit of 32 MiB; split it into smaller lists")
        if file.suffix.lower() in files.WORKBOOK_SUFFIXES:
            return _from_table(file, _card_sheet(files.workbook_sheets(file)))
        text = files.read_text(file)
        if file.suffix.lower() == ".json":
            return _from_json(file, text)
        return _from_table(file, _likeliest(files.delimited_readings(text)))
    except OSError as error:
        raise ValueError(f"{file}: {error.strerror}; close it in other programs") from None
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _known_columns(cells: Iterable[Any]) -> set[str]:
    names = (field_name(cell[:80]).replace("_", "") for cell in cells if isinstance(cell, str))
    return {_KNOWN[name] for name in names if name in _KNOWN}


def _table(records: Iterator[Record]) -> _Table | None:
    """The header is the first row to name the most known columns, the title or id among them."""
    top = list(islice(records, files.HEADER_REACH))
    best: _Table | None = None
    for index, record in enumerate(top):
        cells = record.cells[: 2 * files.MAX_COLUMNS]
        known = _known_columns(cells)
        score = len(known), sum(bool(str(cell).strip()) for cell in cells)
        # Among rows that name one column, a wider one beats only a title that stands alone.
        better = best is None or score[0] > best.score[0] or best.score[1] == 1 < score[1]
        if known & {"id", "title"} and better:
            best = _Table(score, record, chain(top[index + 1 :], records))
    return best


def _no_header() -> ValueError:
    return ValueError("no column is headed 'title', 'name' or 'id'; add one, to name the cards")


def _likeliest(readings: list[Iterator[Record]]) -> _Table:
    tables, errors = [], []
    for records in readings:
        try:
            tables.append(_table(records))
        except ValueError as error:  # with the wrong separator, quotes may not pair
            errors.append(error)
    if found := [table for table in tables if table]:
        return max(found, key=lambda table: table.score)
    raise errors[0] if errors else _no_header()


def _card_sheet(sheets: Mapping[str, Iterator[Record]]) -> _Table:
    tables = {name: table for name, rows in sheets.items() if (table := _table(rows))}
    if not tables:
        raise _no_header()
    named = [name for name in tables if field_name(name) == "cards"]
    most = max(table.score[0] for table in tables.values())
    best = named or [name for name, table in tables.items() if table.score[0] == most]
    if len(best) > 1:
        raise ValueError(
            f"the sheets {best[0]!r} and {best[1]!r} both list cards; call the right one 'Cards'"
        )
    return tables[best[0]]


def _from_table(file: Path, table: _Table) -> CardList:
    header = table.header
    named = {i: name for i, cell in enumerate(header.cells) if (name := _column(cell))}
    _check_columns(header.place, list(named.values()))

    def rows() -> Iterator[tuple[str, dict[str, Any]]]:
        for number, (place, cells) in enumerate(table.records):
            if number == files.MAX_ROWS:
                raise files.too_many_rows()
            if cells == header.cells:  # repeated where two lists were joined
                continue
            if len(cells) > len(header.cells) and any(map(str.strip, cells[len(header.cells) :])):
                raise ValueError(
                    f"{place} has {len(cells)} cells under {len(header.cells)} headers; "
                    "put quotes round text that holds a comma or a semicolon"
                )
            yield place, {name: cells[i] for i, name in named.items() if i < len(cells)}

    return _named(file, tuple(named.values()), rows())


def _from_json(file: Path, text: str) -> CardList:
    columns: dict[str, None] = {}
    names: dict[str, str] = {}
    rows = []
    for place, key, pairs in files.json_objects(text):
        keys = [names.get(name) or names.setdefault(name, _column(name)) for name, _ in pairs]
        _check_columns(place, keys)
        row = {name: value for name, (_, value) in zip(keys, pairs, strict=True) if name}
        if key is not None:
            row.setdefault("id", key)
        columns |= dict.fromkeys(row)
        if len(columns) > files.MAX_COLUMNS:
            _check_columns(place, list(columns))
        rows.append((place, row))
    if rows and not _known_columns(columns) & {"id", "title"}:
        raise _no_header()
    return _named(file, tuple(columns), rows)


def _column(cell: object) -> str:
    return field_name(field_text(cell))


def _check_columns(place: str, names: list[str]) -> None:
    if len(names) > files.MAX_COLUMNS:
        raise ValueError(f"{place} is over the limit of {files.MAX_COLUMNS} columns; delete some")
    if len(set(names)) < len(names):
        twin = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"{place} has two columns called {twin!r:.60}; rename one")


def _aliases(columns: tuple[str, ...]) -> dict[str, str]:
    squeezed = {name.replace("_", ""): name for name in columns}
    aliases = {}
    for usual, others in OTHER_NAMES.items():
        found = (squeezed.get(name.replace("_", "")) for name in (usual, *others))
        if column := next(filter(None, found), None):
            aliases[usual] = column
    return aliases


def _named(
    file: Path, columns: tuple[str, ...], written: Iterable[tuple[str, dict[str, Any]]]
) -> CardList:
    aliases = _aliases(columns)
    cards = CardList(file, {}, {}, columns, aliases, {})
    naming = [aliases[usual] for usual in ("id", "title") if usual in aliases]
    for place, cells in written:
        row = {}
        for column in columns:
            try:
                row[column] = _value(cells.get(column))
            except ValueError as error:
                raise ValueError(f"{place}, column {column!r}: {error}") from None
        if all(value is None for value in row.values()):
            continue
        source = next((column for column in naming if row[column] is not None), None)
        if source is None:
            raise ValueError(f"{place} has no {naming[-1]}; give it one, or delete the row")
        typed = cells[source]
        name = _text(typed) if isinstance(typed, str) else field_text(row[source])
        if name in cards.rows:
            raise ValueError(
                f"{cards.places[name]} and {place} are both called {name!r:.60}; "
                "rename one, or tell them apart in an 'id' column"
            )
        if name == "back":
            raise ValueError(f"{place} is called 'back', as the cards' back is; give it an 'id'")
        count = row.get(aliases.get("count", ""))
        if count is not None and (type(count) is not int or count < 0):
            raise ValueError(
                f"{place}: {aliases['count']} is {count!r:.40}; write a whole number, 0 or more"
            )
        cards.rows[name], cards.places[name] = row, place
        cards.counts[name] = 1 if count is None else count
    _drop_totals(cards)
    if not cards.rows:
        raise ValueError("it lists no cards; add a row for each")
    if sum(cards.counts.values()) > MAX_DECK:
        raise ValueError(f"its counts add up to over the limit of {MAX_DECK:,} cards; lower them")
    return cards


def _drop_totals(cards: CardList) -> None:
    """A last row called "Total" that adds up a column is the spreadsheet's, and no card."""
    name = next(reversed(cards.rows), "")
    if name.lower().rstrip(":s") not in ("total", "sum", "grand total"):
        return
    *rows, totals = cards.rows.values()
    for column, total in totals.items():
        numbers = [row[column] for row in rows if isinstance(row[column], int | float)]
        if len(numbers) > 1 and total == sum(numbers):
            del cards.rows[name], cards.places[name], cards.counts[name]
            return


def _text(cell: str) -> str:
    if len(cell) > files.MAX_CELL:
        raise ValueError(f"it is over the limit of {files.MAX_CELL:,} characters; shorten it")
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.encode(errors="replace").decode())
    return cell.strip(_BLANK).replace("\r\n", "\n")


def _value(cell: Any, depth: int = 0) -> Any:
    """A cell as an int, a float, text or `None`. JSON's own lists and booleans are kept."""
    if isinstance(cell, str):
        text = _text(cell)
        if not (number := _NUMBER.fullmatch(text[:48].translate(_PLAIN_FIGURES))):
            return text or None
        cell = float(number[0].replace(",", "."))
        if _THOUSANDS.fullmatch(text):
            raise ValueError(f"{text} could be {cell * 1000:.0f} or {cell:g}; write one of those")
    if isinstance(cell, float):
        return None if not math.isfinite(cell) else int(cell) if cell.is_integer() else cell
    if isinstance(cell, list):
        if depth > 8:
            raise ValueError("it is nested too deeply; flatten it")
        if isinstance(cell, JsonObject):
            return {key: _value(value, depth + 1) for key, value in cell}
        return [_value(value, depth + 1) for value in cell]
    return cell
