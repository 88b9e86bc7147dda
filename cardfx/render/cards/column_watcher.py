"""Reads a store's columns as they are drawn, and knows which have changed."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import compress
from operator import ne
from typing import TYPE_CHECKING, Any

import attrs
from numpy.typing import NDArray

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store

_GLOW_COLOR = ("glow_color.0", "glow_color.1", "glow_color.2")


@attrs.define
class _Watch:
    """What has happened to one reader's columns."""

    changed: set[str]
    """Since the reader last asked."""
    version: int = 0
    more: tuple[Any, ...] | None = None


class ColumnWatcher:
    """``columns["x"]`` is every row's value with its offsets, worked out once for each change.

    It learns of changes in `poll`, so a reader whose columns have none pays almost nothing.
    """

    def __init__(self, store: Store, card_size: tuple[float, float]) -> None:
        self.store = store
        self.card_size = card_size
        self._names = (*store.columns, *store.flags)
        self._stamps, self._resizes = store.stamps(), store.resizes
        self._posed: dict[str, NDArray[Any]] = {}
        self._watches: dict[Hashable, _Watch] = {}
        self._watching: dict[str, list[_Watch]] = {name: [] for name in self._names}

    def poll(self) -> None:
        """Catch up with the store. Call it before any reading, if the store may have changed."""
        store, stamps = self.store, self.store.stamps()
        if store.resizes != self._resizes:
            changed = list(self._names)
        elif stamps == self._stamps:
            return
        else:
            changed = list(compress(self._names, map(ne, stamps, self._stamps)))
            if "glow" in changed or "light" in changed:
                changed += _GLOW_COLOR
        self._stamps, self._resizes = stamps, store.resizes
        for name in changed:
            self._posed.pop(name, None)
            for watch in self._watching[name]:
                watch.changed.add(name)
                watch.version += 1

    def __getitem__(self, name: str) -> NDArray[Any]:
        values = self._posed.get(name)
        if values is None:
            store = self.store
            values = store.flags[name][: store.top] if name in store.flags else store.posed(name)
            self._posed[name] = values
        return values

    def version(self, names: tuple[str, ...]) -> int:
        """A number that goes up whenever any of these columns may have changed."""
        return (self._watches.get(names) or self._watch(names, names)).version

    def changed(self, reader: Hashable, names: tuple[str, ...], *more: Any) -> tuple[str, ...]:
        """Those of `names` that have changed since `reader` last asked; all, if `more` has."""
        watch = self._watches.get(reader) or self._watch(reader, names)
        if watch.more != more:
            watch.more = more
        elif watch.changed:
            names = tuple(watch.changed)
        else:
            return ()
        watch.changed.clear()
        return names

    def _watch(self, reader: Hashable, names: tuple[str, ...]) -> _Watch:
        watch = self._watches[reader] = _Watch(set())
        for name in names:
            self._watching[name].append(watch)
        return watch
