"""The rows of a card list as a game sees them: in one language, with the template's defaults."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from cardfx.art.loading.lists.card_list import CardList
from cardfx.art.loading.lists.columns import PARTS
from cardfx.art.loading.lists.languages import columns_for
from cardfx.art.templates.layers import Fields
from cardfx.art.text.rich_text import field_text
from cardfx.entities.face import plain_spaces

SHORT_TITLE = 2
"""Characters. A title such as "7" or "+2" is its own emblem."""


class _ByName(dict[str, Fields]):
    """Finds a row by a name that is typed with either kind of space."""

    def __missing__(self, name: object) -> Fields:
        if name not in self:
            raise KeyError(name)
        return self[plain_spaces(str(name))]

    def __contains__(self, name: object) -> bool:
        return self.get(name) is not None

    def get(self, name: Any, default: Any = None) -> Any:
        return super().get(plain_spaces(name) if isinstance(name, str) else name, default)


class ListRows:
    """A title, text and flavour are replaced by their translations.

    Any other field only shows its own, so rules that read a card's `type` work in every language.
    """

    def __init__(self, cards: CardList, defaults: Fields, language: str | None) -> None:
        self._listed = cards.rows
        self._columns = {part: "" for part in PARTS if part in cards.columns} | cards.parts
        if "title" not in self._columns and _ids_are_titles(cards):
            self._columns["title"] = cards.parts["id"]
        self._parts = {part: self.column(part) for part in (*PARTS, *cards.parts)}
        self.defaults = {self.column(name) or name: value for name, value in defaults.items()}
        try:
            self.sources = {} if language is None else columns_for(language, cards.languages)
            """The columns that translate each one."""
        except ValueError as error:
            raise ValueError(f"{cards.path}: {error}") from None
        self._replaced = self.sources.keys() & map(self.column, ("title", "text", "flavor"))
        rows = cards.rows
        if self.defaults or self._replaced:
            rows = {name: self._completed(row) for name, row in rows.items()}
        self.rows: Mapping[str, Fields] = MappingProxyType(
            _ByName(zip(rows, map(MappingProxyType, rows.values()), strict=True))
        )

    def column(self, field: str) -> str:
        """The list's own name for a field that a template uses: `"hp"` for `"health"`."""
        return self._columns.get(field, field)

    def with_parts(self, name: str, fields: Fields) -> Fields:
        """A card's fields, and the same again under the names of the parts that they feed."""
        whole = dict(fields)
        whole.update(zip(self._parts, map(fields.get, self._parts.values()), strict=True))
        if whole["id"] is None:
            whole["id"] = name
        if whole["emblem"] is None:
            whole["emblem"] = self._emblem(name, field_text(whole["title"]))
        return MappingProxyType(whole)

    def translated(self, name: str) -> Fields:
        """What a row shows in place of the fields that keep their values."""
        row = self._listed[name]
        own = {c: _first(row, s) for c, s in self.sources.items() if c not in self._replaced}
        own |= {part: own[column] for part, column in self._parts.items() if column in own}
        return {field: value for field, value in own.items() if value is not None}

    def _completed(self, row: Fields) -> dict[str, Any]:
        whole = dict(row)
        for column in self._replaced:
            whole[column] = _first(row, [*self.sources[column], column])
        return whole | {k: value for k, value in self.defaults.items() if whole.get(k) is None}

    def _emblem(self, name: str, title: str) -> str:
        """The words that choose a card's emblem. They are the list's own, and so never change."""
        row = self._listed[name]
        if not (listed := field_text(row.get(self.column("title")))):
            words = (field_text(row.get(self.column(part))) for part in ("type", "color", "text"))
            return f"{' '.join(words)} {name}"
        return title if len(listed) <= SHORT_TITLE and 0 < len(title) <= SHORT_TITLE else listed


def _first(row: Fields, columns: list[str]) -> Any:
    return next((row[column] for column in columns if row[column] is not None), None)


def _ids_are_titles(cards: CardList) -> bool:
    """Ids go on the banner, unless they only number some texts."""
    if (column := cards.parts.get("id")) is None:
        return False
    return "text" not in cards.parts or any(type(r[column]) is not int for r in cards.rows.values())
