"""`card.fields`: a card's own copy of its row in a card list."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

from cardfx.common.validation import shown


class Fields(MutableMapping[str, Any]):
    """A card's fields by name. It works as a dict does, and a view shows what changes in it."""

    __slots__ = ("_changed", "_values")

    def __init__(self, values: dict[str, Any], changed: Callable[[], None]) -> None:
        self._values = values
        self._changed = changed

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    def __delitem__(self, name: str) -> None:
        del self._values[name]
        self._changed()

    def update(self, other: Any = (), /, **more: Any) -> None:
        """Change several fields as one change."""
        self._values |= _checked(dict(other, **more))
        self._changed()

    def replace(self, fields: Mapping[str, Any]) -> None:
        """Hold these fields, and no others."""
        if not isinstance(fields, Mapping):
            raise ValueError(f"a card's fields map names to values, and cannot be {shown(fields)}")
        self._values = _checked(dict(fields))
        self._changed()

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain dict, which belongs to no card."""
        return dict, (self._values,)


def _checked(fields: dict[Any, Any]) -> dict[str, Any]:
    for name in fields:
        if not isinstance(name, str):
            raise ValueError(f"a field's name is text, not {shown(name)}")
    return fields
