"""Gives each row of a list the name of its face."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardfx.art.loading.lists.columns import CODES, plain_key
from cardfx.art.loading.lists.table import Table
from cardfx.art.text.rich_text import field_text
from cardfx.common.validation import shown
from cardfx.entities.face import plain_spaces


def name_rows(table: Table, parts: Mapping[str, str]) -> tuple[str | None, list[str]]:
    """The column that names the rows, and their names.

    That is the id, or else the title, or where titles repeat a unique code. A list with no id or
    title goes by the numbers of its rows, from 1.
    """
    naming = [parts[part] for part in ("id", "title") if part in parts]
    if not naming:
        return None, [str(number) for number in range(1, len(table.places) + 1)]
    names = _texts(table.columns[naming[0]])
    if not all(names):
        titles = _texts(table.columns[naming[-1]])
        names = [name or title for name, title in zip(names, titles, strict=True)]
    if not _are_unique(names):
        by_key = {plain_key(column): column for column in table.columns}
        for column in (by_key[key] for key in CODES if key in by_key):
            if _are_unique(codes := _texts(table.columns[column])):
                return column, codes
        raise _first_fault(names, table.places, naming[-1])
    return naming[0], names


def _texts(cells: list[Any]) -> list[str]:
    return [plain_spaces(field_text(cell)).strip() for cell in cells]


def _are_unique(names: list[str]) -> bool:
    return len({*names} - {"", "back"}) == len(names)


def _first_fault(names: list[str], places: list[str], column: str) -> ValueError:
    seen: dict[str, str] = {}
    for name, place in zip(names, places, strict=True):
        if not name:
            return ValueError(f"{place} has no {column}; give it one, or delete the row")
        if name == "back":
            return ValueError(f"{place} is called 'back', as the cards' back is; give it an 'id'")
        if seen.setdefault(name, place) != place:
            break
    return ValueError(
        f"{seen[name]} and {place} are both called {shown(name)}; "
        "rename one, or tell them apart in an 'id' column"
    )
