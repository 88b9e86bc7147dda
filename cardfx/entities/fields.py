"""`card.fields`: a card's own copy of its row in a card list."""

from __future__ import annotations

import copy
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

    def reprint(self, fields: dict[str, Any]) -> None:
        """Hold these fields because the card list has been replaced, which is no change in play."""
        self._values = fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain dict, which belongs to no card."""
        return dict, (self._values,)


def changes(fields: Mapping[str, Any], printed: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that differ from a printed row. A deleted one is `None`."""
    gone = {
        name: None for name, value in printed.items() if name not in fields and value is not None
    }
    return gone | {k: v for k, v in fields.items() if k not in printed or _differ(v, printed[k])}


def rebased(
    fields: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]
) -> dict[str, Any]:
    """The row `new`, with the changes that `fields` has made to the row `old`."""
    return copy.deepcopy(dict(new)) | changes(fields, old)


def _differ(value: Any, printed: Any) -> bool:
    return value is not printed and (value == printed) is not True  # an array's == is an array


def _checked(fields: dict[Any, Any]) -> dict[str, Any]:
    for name in fields:
        if not isinstance(name, str):
            raise ValueError(f"a field's name is text, not {shown(name)}")
    return fields
