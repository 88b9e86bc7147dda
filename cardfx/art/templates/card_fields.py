"""One card's fields, and putting them into a layer's text, path or colour."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from functools import cached_property
from numbers import Real
from typing import Any

import attrs

from cardfx.art.templates.layers import Fields
from cardfx.art.text.rich_text import PLACEHOLDER, field_name, field_text, quoted_names
from cardfx.common.validation import shown

MAX_TEXT = 20_000
"""Characters in one layer's text, with its fields put in."""


@attrs.frozen
class CardFields:
    """Each field is under its column's name, and under its part's: `hp` and `health`."""

    now: Fields
    printed: Fields
    """As its row has them."""
    translated: Fields
    """What to show in place of a field that is still as printed."""
    low_is_good: Container[str]

    @cached_property
    def readable(self) -> Fields:
        """The fields as the player reads them."""
        same = {k: v for k, v in self.translated.items() if self.now.get(k) == self.printed.get(k)}
        return {**self.now, **same} if same else self.now

    @cached_property
    def improved(self) -> dict[str, bool]:
        """For each number that play has changed, whether that was for the better."""
        pairs = ((name, value, self.printed.get(name)) for name, value in self.now.items())
        return {
            name: (value < printed) == (name in self.low_is_good)
            for name, value, printed in pairs
            if value is not printed and is_number(value) and is_number(printed) and value != printed
        }


def is_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def filled(pattern: str, fields: Mapping[str, Any], but: Container[str] = ()) -> str:
    """`pattern` with each `{field}` replaced, except those in `but`."""

    def value(found: re.Match[str]) -> str:
        name = field_name(found[1] or "")
        return field_text(fields[name]) if name in fields and name not in but else found[0]

    check_length(pattern, fields)
    return PLACEHOLDER.sub(value, pattern)


def check_length(text: str, fields: Mapping[str, Any]) -> None:
    """Refuse a text that would be too long with its fields put in, before it is built."""
    length = len(text)
    if length <= MAX_TEXT and "{" in text:
        names = quoted_names(text)
        lengths = {name: len(field_text(fields.get(name))) for name in set(names)}
        length += sum(map(lengths.__getitem__, names))
    if length > MAX_TEXT:
        raise ValueError(
            f"with its fields put in, the text {shown(text[:24] + '…')} is over the limit of "
            f"{MAX_TEXT:,} characters; shorten it"
        )
