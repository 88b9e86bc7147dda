"""Reads the cards of a JSON file: a list of objects, an object of them, or several such lists."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardfx.art.loading.lists.cells import JsonObject
from cardfx.art.loading.lists.columns import WORDED_PARTS, part_named
from cardfx.art.loading.lists.languages import is_language
from cardfx.art.loading.lists.sheet_choice import SheetKind, choose_sheets, kind_of
from cardfx.art.loading.lists.table import (
    MAX_COLUMNS,
    MAX_ROWS,
    ReadingLog,
    Table,
    check_columns,
    too_many_rows,
)
from cardfx.art.text.rich_text import field_name
from cardfx.common.text_files import JSON_STRING, strict_json
from cardfx.common.validation import shown

# The most of each that a list within the limits has. Parsed, they take far more than their bytes.
_MOST = {"{": 20 * MAX_ROWS, "[": 50 * MAX_ROWS, ",": MAX_COLUMNS * MAX_ROWS}


def read_json(text: str, asked: Sequence[str] | None, log: ReadingLog) -> list[Table]:
    """A table for each list of cards. Lists under keys are chosen from as sheets are."""
    if _is_too_much(text) and _is_too_much(re.sub(JSON_STRING, "", text)):
        raise ValueError(
            f"it holds more values than {MAX_ROWS:,} rows of {MAX_COLUMNS} columns could; split it"
        )
    log.form.append("JSON")
    top = _parsed(text) if text.strip() else []
    found = _lists_in(top) if isinstance(top, JsonObject) else []
    lists = dict(found)
    if len(lists) < len(found):
        raise ValueError("two of its lists have one key; join them")
    kinds = {key: _kind(key, cards) for key, cards in lists.items()}
    if set(kinds.values()) <= {"data"} and asked is None:
        return [_table(None, top, "")]
    names = choose_sheets(kinds, asked, log)
    if sum(len(lists[name]) for name in names) > MAX_ROWS:
        raise too_many_rows()
    return [_table(name, lists[name], f" of {shown(name)}" * (len(lists) > 1)) for name in names]


def _is_too_much(text: str) -> bool:
    return any(text.count(mark) > most for mark, most in _MOST.items())


def _lists_in(top: JsonObject) -> list[tuple[str, list[Any]]]:
    """Each key that holds many things: a list, an object of titled objects, or its own "cards"."""
    lists, groups, single_cards = [], [], 0
    for key, value in top:
        if isinstance(value, list) and key.lower() == "cards":
            lists.append((key, value))
        elif not isinstance(value, JsonObject):
            lists += [(key, value)] if value and isinstance(value, list) else []
        elif inner := [each for name, each in value if name.lower() == "cards" and _objects(each)]:
            groups.append((key, inner[0]))
        elif value and all(_parts(each) & {"id", "title"} for _, each in value):
            groups.append((key, value))
        else:
            single_cards += any(_parts(value))
    # Among single cards, a group is one more: a card with two faces, say.
    return lists + groups if len(groups) >= single_cards else lists


def _objects(cards: object) -> list[Any]:
    """The members of a list or an object, if the first is an object; otherwise none."""
    members = [each for _, each in cards] if isinstance(cards, JsonObject) else cards
    is_many = isinstance(members, list) and members and isinstance(members[0], JsonObject)
    return members if is_many else []  # type: ignore[return-value]


def _parts(card: object) -> set[str | None]:
    """The parts that an object's keys name."""
    pairs = card[:MAX_COLUMNS] if isinstance(card, JsonObject) else []
    return {part_named(field_name(key[:200])) for key, _ in pairs}


def _kind(key: str, cards: list[Any]) -> SheetKind:
    if members := _objects(cards):
        return kind_of(key, _parts(members[0]))
    return "table" if key.lower() == "cards" else "data"


def _table(sheet: str | None, cards: Any, where: str) -> Table:
    entries: Iterable[tuple[str, str | None, Any]] = [("the file", None, cards)]
    if isinstance(cards, list) and len(cards) > MAX_ROWS:
        raise too_many_rows()
    if isinstance(cards, JsonObject):
        entries = ((f"entry {n} ({k!r:.40})", k, card) for n, (k, card) in enumerate(cards, 1))
    elif isinstance(cards, list):
        entries = ((f"entry {n}{where}", None, card) for n, card in enumerate(cards, 1))
    table = Table(sheet, [], {})
    headers: dict[tuple[str, ...], list[str]] = {}
    for row, (place, key, card) in enumerate(entries):
        if not isinstance(card, JsonObject):
            raise ValueError(f'{place} is not a card; write a list such as [{{"title": "Imp"}}]')
        fields = list(_fields(card))
        if (names := headers.get(keys := tuple([key for key, _ in fields]))) is None:
            names = headers[keys] = [field_name(each[:1000]) for each in keys[: MAX_COLUMNS + 1]]
            check_columns(place, names)
        values = dict(zip(names, [value for _, value in fields], strict=True))
        values.pop("", None)
        if key is not None:
            values.setdefault("id", key)
        for name, value in values.items():
            if name not in table.columns:
                table.columns[name] = [None] * len(cards)
                check_columns(place, list(table.columns))
            table.columns[name][row] = value
        table.places.append(place)
    return table


def _fields(card: JsonObject) -> Iterator[tuple[str, Any]]:
    """A card's pairs, with `"name": {"en": ..., "ja": ...}` as `name_en` and `name_ja`."""
    for key, value in card:
        if (
            isinstance(value, JsonObject)
            and part_named(field_name(key[:200])) in WORDED_PARTS
            and all(is_language(language[:20]) for language, _ in value)
        ):
            yield from ((f"{key}_{language}", text) for language, text in value)
        else:
            yield key, value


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
    except ValueError:
        raise ValueError("it holds a number of thousands of digits; put it in quotes") from None
