"""A game's own tables of durations and curves, as `timing.extra.attack.lunge`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cardfx.common.config_files import parse_duration
from cardfx.common.validation import shown, suggest


class Namespace:
    """An immutable table whose keys are attributes. Iterating gives its keys and values."""

    __slots__ = ("_items", "_name")

    def __init__(self, name: str, items: dict[str, Any]) -> None:
        self._name, self._items = name, items

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        if key not in self._items:
            raise AttributeError(f"timing.{self._name} has no {key!r}{suggest(key, self._items)}")
        return self._items[key]

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self._items.items())

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Namespace) and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return repr(self._items)


def extra_tables(
    tables: object, check_curve: Callable[[str, str], None], base: Namespace | None = None
) -> Namespace:
    """Check a game's tables, and lay their keys over those of `base`."""
    merged = {name: dict(table) for name, table in base or ()}
    for name, table in _items("extra", tables):
        for key, value in _items(f"extra.{name}", table):
            where = f"extra.{name}.{key}"
            if isinstance(value, str) and value.strip()[:1].isalpha():
                check_curve(value := value.strip(), where)
            elif not isinstance(table, Namespace):
                value = parse_duration(value, where)
            merged.setdefault(name, {})[key] = value
    return Namespace("extra", {k: Namespace(f"extra.{k}", each) for k, each in merged.items()})


def _items(name: str, table: object) -> list[tuple[str, Any]]:
    if isinstance(table, Namespace):
        return list(table)
    if not isinstance(table, Mapping):
        raise ValueError(
            f"{name} is {shown(table)}, but extra holds tables of keys, "
            'such as {"attack": {"lunge": 0.12}}'
        )
    for key in table:
        if not isinstance(key, str) or not re.fullmatch(r"[A-Za-z]\w*", key, re.ASCII):
            raise ValueError(
                f"{name} has the key {shown(key)}; use letters, digits and underscores"
            )
    return list(table.items())
