"""Reads a store's columns as they are drawn, and knows which have changed."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from cardfx.entities.storage.store import Store


class ColumnWatcher:
    """``columns["x"]`` is every row's value with its offsets, worked out once for each change."""

    def __init__(self, store: Store, card_size: tuple[float, float]) -> None:
        self.store = store
        self.card_size = card_size
        self._posed: dict[str, tuple[int, NDArray[Any]]] = {}
        self._seen: dict[Hashable, tuple[Any, ...]] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        store = self.store
        if name in store.flags:
            return store.flags[name][: store.top]
        stamp, held = store.stamp(name), self._posed.get(name)
        if held is None or held[0] != stamp or len(held[1]) != store.top:
            held = self._posed[name] = (stamp, store.posed(name))
        return held[1]

    def stamps(self, names: tuple[str, ...]) -> tuple[int, ...]:
        """A value that differs whenever any of these columns may."""
        return tuple(map(self.store.stamp, names))

    def changed(self, reader: Hashable, names: tuple[str, ...], *more: Any) -> tuple[str, ...]:
        """Those of `names` that have changed since `reader` last asked; all, if `more` has."""
        stamps, before = (*self.stamps(names), *more), self._seen.get(reader)
        if stamps == before:
            return ()
        self._seen[reader] = stamps
        if before is None or before[len(names) :] != more:
            return names
        changes = zip(names, before, stamps, strict=False)
        return tuple(name for name, old, new in changes if old != new)
