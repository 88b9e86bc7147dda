"""What `CardArt.load` and `cardfx deck` may be told about a card list."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from cardfx.art.text.rich_text import field_name
from cardfx.common.validation import shown


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(field_name(value))


def _columns(columns: Mapping[str, str | None] | None) -> dict[str, str | None]:
    if columns is None:
        return {}
    if not isinstance(columns, Mapping) or not all(
        _is_name(part) and (name is None or _is_name(name)) for part, name in columns.items()
    ):
        raise ValueError(f'columns is a dict such as {{"text": "Rules"}}, not {shown(columns)}')
    return {field_name(part): name and field_name(name) for part, name in columns.items()}


def _sheets(sheet: str | Sequence[str] | None) -> tuple[str, ...] | None:
    if sheet is None:
        return None
    names = (sheet,) if isinstance(sheet, str) else sheet
    if not isinstance(names, Sequence) or not names or not all(map(_is_name, names)):
        raise ValueError(f"sheet is a sheet's name, or a list of names, not {shown(sheet)}")
    return tuple(names)


def _is_optional_name(_: object, field: Any, value: object) -> None:
    if value is not None and not _is_name(value):
        example = {"encoding": "cp1251", "language": "ja"}[field.name]
        raise ValueError(f"{field.name} is a name such as {example!r}, not {shown(value)}")


@attrs.frozen
class ListOptions:
    """The arguments of `CardArt.load` that say how to read a list, checked."""

    columns: dict[str, str | None] = attrs.field(default=None, converter=_columns)
    sheet: tuple[str, ...] | None = attrs.field(default=None, converter=_sheets)
    encoding: str | None = attrs.field(default=None, validator=_is_optional_name)
    language: str | None = attrs.field(default=None, validator=_is_optional_name)

    def given(self) -> list[str]:
        """The names of those that are not left to their defaults."""
        return [name for name, value in attrs.asdict(self).items() if value]
