"""`card.params`: the numbers that a card's finish reads."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

import numpy as np

from cardfx.common.arrays import Ints, distinct
from cardfx.common.validation import one_or_each, shown, suggest
from cardfx.entities.finish import finish_of
from cardfx.entities.schema import PARAMS

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store


def shared_params(store: Store, rows: Any) -> dict[str, str | None]:
    """The params that all of these cards have, each with its column; None where that differs."""
    numbers = distinct(store.flags["finish"][rows]).tolist()
    if not numbers or not numbers[0]:
        return {}
    first, *rest = (dict(zip(finish_of(n).params, PARAMS, strict=False)) for n in numbers)
    return {
        name: column if all(other[name] == column for other in rest) else None
        for name, column in first.items()
        if all(name in other for other in rest)
    }


def param_column(store: Store, rows: Any, name: str) -> str | None:
    """The column of one param on all of these cards, or None if any lacks it."""
    shared = shared_params(store, rows)
    if name in shared and shared[name] is None:
        raise ValueError(
            f"these cards' finishes list the param {name!r} in different places; "
            "list it in the same place in each, or take the cards of one finish at a time"
        )
    return shared.get(name)


def set_finishes(store: Store, rows: Any, numbers: Any) -> None:
    """Give cards their finishes. Those whose finish changes start with its own params."""
    rows = np.atleast_1d(rows)
    changed = rows[store.flags["finish"][rows] != numbers]
    store.set_flag("finish", rows, numbers)
    worn = store.flags["finish"][changed]
    for number in distinct(worn[worn != 0]).tolist():
        for column, value in zip(PARAMS, finish_of(number).params.values(), strict=False):
            store.assign(column, changed[worn == number], value)


class Params(MutableMapping[str, Any]):
    """The params of a card's finish by name. On a group, each is an array over the cards."""

    __slots__ = ("_rows", "_store")

    def __init__(self, store: Store, rows: Callable[[], int | Ints]) -> None:
        self._store, self._rows = store, rows

    def __getitem__(self, name: str) -> Any:
        store, rows = self._store, self._rows()
        if (column := param_column(store, rows, name)) is None:
            raise KeyError(name)
        if isinstance(rows, int):
            return store.read(column, rows)
        return store.tracks.read(store.columns[column], rows)

    def __setitem__(self, name: str, value: Any) -> None:
        store, rows = self._store, self._rows()
        if (column := param_column(store, rows, name)) is None:
            raise ValueError(f"the finish has no param {shown(name)}{suggest(str(name), self)}")
        number = one_or_each(name, value, np.size(rows))
        store.assign(column, np.atleast_1d(rows), number)

    def __delitem__(self, name: str) -> None:
        raise TypeError("a finish's params cannot be removed; assign another finish")

    def __iter__(self) -> Iterator[str]:
        shared = shared_params(self._store, self._rows())
        return (name for name, column in shared.items() if column)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
