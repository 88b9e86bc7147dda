"""Turns cells, as they were typed, into numbers, booleans, text or `None`."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from cardfx.art.loading.lists.table import MAX_CELL, Table
from cardfx.common.validation import shown

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:[.,][0-9]{1,20})?(?:E[-+][0-9]{2})?")
# The minus sign, and the figures that Chinese and Japanese keyboards type.
_PLAIN_FIGURES = str.maketrans("−－．０１２３４５６７８９", "--.0123456789")
# Half the world writes 1200 as "1.200", and few would write 1.2 so.
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3}|\.[0-9]{2}0)")
_SPACED_THOUSANDS = re.compile("-?[1-9][0-9]{0,2}(?:[ \u00a0\u202f][0-9]{3}){1,4}")
_BLANK = " \t\n\r\u00a0\u200b\u202f\u3000\ufeff"
# A spreadsheet saves its booleans and its errors in the language of its menus.
_BOOLEANS = dict.fromkeys(
    ["TRUE", "True", "true", "WAHR", "VRAI", "VERDADERO", "PRAWDA", "ИСТИНА"], True
)
_BOOLEANS |= dict.fromkeys(
    ["FALSE", "False", "false", "FALSCH", "FAUX", "FALSO", "FAŁSZ", "ЛОЖЬ"], False
)
_ERROR = re.compile(
    r"#[¡¿]?(?:DIV/0|REF|VALUE|NAME|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALOR|NOM|"
    r"NOMBRE|ADR|ARG|NAZWA|DZIEL/0|ДЕЛ/0|ССЫЛКА|ЗНАЧ|ИМЯ|ЧИСЛО)[!?]|#N/[AD]|#NV|#Н/Д|Err:5\d\d"
)
_DEEPEST = 8


class JsonObject(list[tuple[str, Any]]):
    """An object's pairs, since a dict would hide a key that is written twice."""


def spreadsheet_error(written: str) -> ValueError:
    return ValueError(f"it holds the spreadsheet's error {written:.20}; mend its formula")


def retype(table: Table, column: str, read: Callable[[str], Any]) -> None:
    """Replace a column's cells by their values, with `read` for those that are text."""
    known: dict[str, Any] = {"": None}
    values = []
    try:
        for cell in table.columns[column]:
            if type(cell) is not str:
                values.append(_other(cell, [MAX_CELL]))
            elif cell in known:
                values.append(known[cell])
            else:
                values.append(known.setdefault(cell, read(cell)))
    except ValueError as error:
        raise ValueError(f"{table.places[len(values)]}, column {shown(column)}: {error}") from None
    table.columns[column] = values


def as_words(cell: str) -> str | int | None:
    """Text as it was typed. Only a plain whole number becomes a number."""
    text = _text(cell)
    return int(text) if _WHOLE.fullmatch(text) else text or None


def as_value(cell: str) -> str | float | None:
    """What a spreadsheet would take it for: a boolean, a number or text."""
    text = _text(cell)
    if _SPACED_THOUSANDS.fullmatch(text):
        return int("".join(text.split()))
    if not (number := _NUMBER.fullmatch(text[:48].translate(_PLAIN_FIGURES))):
        return _BOOLEANS.get(text, text or None)
    value = float(number[0].replace(",", "."))
    if _THOUSANDS.fullmatch(text):
        raise ValueError(f"{text} could be {value * 1000:.0f} or {value:g}; write one of those")
    return _number(value)


def _too_long() -> ValueError:
    return ValueError(f"it is over the limit of {MAX_CELL:,} characters; shorten it")


def _text(cell: str) -> str:
    if len(cell) > MAX_CELL:
        raise _too_long()
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.encode(errors="replace").decode())
    text = cell.strip(_BLANK).replace("\r\n", "\n")
    if _ERROR.fullmatch(text):
        raise spreadsheet_error(text)
    return text


def _number(value: float) -> float | None:
    return None if not math.isfinite(value) else int(value) if value.is_integer() else value


def _other(cell: Any, room: list[int], depth: int = 0) -> Any:
    """A cell that its format has typed. `room` is the characters left for all that it holds."""
    if isinstance(cell, ValueError):
        raise cell
    if depth and not isinstance(cell, list):
        room[0] -= len(str(cell))
    if room[0] < 0:
        raise _too_long()
    if isinstance(cell, float):
        return _number(cell)
    if not isinstance(cell, list):
        return as_words(cell) if isinstance(cell, str) else cell
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply; flatten it")
    is_object = isinstance(cell, JsonObject)
    room[0] -= len(cell) + (sum(len(key) for key, _ in cell) if is_object else 0)
    if is_object:
        return {key: _other(value, room, depth + 1) for key, value in cell}
    return [_other(value, room, depth + 1) for value in cell]
