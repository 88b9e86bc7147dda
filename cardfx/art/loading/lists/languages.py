"""Columns that translate others: `title_ja` beside `title`."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from cardfx.art.loading.lists.columns import PARTS, part_named
from cardfx.art.loading.lists.table import Table
from cardfx.art.text.rich_text import field_name
from cardfx.common.validation import shown

# "id", "no" and "hi" end too many other headers, so they count only on rules text.
_CODE = re.compile(
    "af|ar|be|bg|bn|ca|cs|cy|da|de|el|en|eo|es|et|eu|fa|fi|fr|ga|gl|he|hr|hu|hy|is|it|ja|ka|kk|ko|"
    "lt|lv|mk|ms|nb|nl|nn|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|ta|th|tl|tr|uk|ur|vi|zh|jp|cn|kr"
)
_SUFFIXED = re.compile(r"(.+?)[_.:/(\[]+([a-z]{2}(?:_(?:[a-z]{2}|hans|hant|419))?)[)\]]?")
_TRANSLATED_PARTS = ("title", "text", "flavor", "type")


def is_language(tag: str) -> bool:
    return bool(_CODE.fullmatch(field_name(tag).partition("_")[0]))


def split_language(header: str) -> tuple[str, str] | None:
    """What a header such as `name_(pt_br)` translates, and its language; None for any other."""
    if part_named(header) or not (found := _SUFFIXED.fullmatch(header)):
        return None
    base, language = found.groups()
    is_rare = language in ("id", "no", "hi") and part_named(base) == "text"
    return (base, language) if is_language(language) or is_rare else None


def add_plain_columns(table: Table) -> None:
    """A list with `title_en` and `title_ja`, but no `title`, is written in the first of them."""
    fed = set(map(part_named, table.columns))
    for name, cells in list(table.columns.items()):
        base, _ = split_language(name) or ("", "")
        if (part := part_named(base)) in _TRANSLATED_PARTS and part not in fed:
            table.columns[base] = cells
            fed.add(part)


def translations(columns: Collection[str], parts: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """For each language, the column that translates each other one."""
    languages: dict[str, dict[str, str]] = {}
    suffixed = {name: split for name in columns if (split := split_language(name))}
    spoken = {language for _, language in suffixed.values()}
    for name in columns:
        found = _SUFFIXED.fullmatch(name)
        if found and found[2] in spoken and not part_named(name):
            base, language = found.groups()
            if base in PARTS or base not in columns:
                base = parts.get(part_named(base) or "", base)
            if base in columns:
                languages.setdefault(language.replace("_", "-"), {}).setdefault(base, name)
    return languages


def columns_for(language: str, languages: Mapping[str, Mapping[str, str]]) -> dict[str, list[str]]:
    """The columns to try in turn for each translated one: Brazil's, say, and then Portugal's."""
    tag = field_name(language).replace("_", "-")
    general = tag.partition("-")[0]
    tags = [each for each in dict.fromkeys((tag, general)) if each in languages]
    tags = tags or [each for each in languages if each.startswith(f"{general}-")][:1]
    if not tags and general != "en":
        others = f", or choose from {', '.join(languages)}" if languages else ""
        raise ValueError(
            f"no column is in the language {shown(language)}; "
            f"add one such as {shown(f'title_{field_name(language)}')}{others}"
        )
    sources: dict[str, list[str]] = {}
    for each in tags:
        for base, name in languages[each].items():
            sources.setdefault(base, []).append(name)
    return sources
