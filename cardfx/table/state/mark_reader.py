"""`MarkReader`: checks that each mark of a saved history could be restored."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown
from cardfx.table.state.encoding import MAX_STATE_CARDS, plain
from cardfx.table.state.reader import State, check_places, read_state, with_pins

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone_impl import ZoneImpl


class MarkReader:
    """Reads marks in order. Each holds only what has changed, so it is checked with the others."""

    def __init__(self, table: TableImpl) -> None:
        self._table = table
        self._whole = State({})
        """The zones, the selection and the win, as the marks so far leave them."""
        self._keys: dict[ZoneImpl, list[str | None]] = {}
        """For each zone: the key of each card in it, or pinned to one."""
        self._in_use: set[str] = set()
        self._ever_used: set[str] = set()

    def read(self, mark: Any, place: str) -> dict[str, Any]:
        """A checked copy of the next mark."""
        state, whole = read_state(self._table, mark, place), self._whole
        if state.for_seat:
            raise ValueError(f"{place} is one seat's state, and a history holds whole ones")
        whole.zones |= state.zones
        whole.selected = whole.selected if state.selected is None else state.selected
        whole.win = state.win or whole.win
        check_places(whole, lambda zone: len(whole.zones.get(zone, ())))
        self._check_cards(state, place)
        return plain(mark, place)  # type: ignore[no-any-return]

    def reserve_keys(self) -> None:
        """Keep the table from giving a new card the key of one in any mark."""
        for key in self._ever_used:
            self._table.keys.reserve(key)

    def _check_cards(self, state: State, place: str) -> None:
        for zone in state.zones:
            self._in_use.difference_update(self._keys.get(zone, ()))
        for zone, entries in state.zones.items():
            self._keys[zone] = [entry.key for entry in with_pins(entries)]
            keys = {key for key in self._keys[zone] if key is not None}
            if twice := keys & self._in_use:
                raise ValueError(f"{place} leaves two cards with the key {shown(min(twice))}")
            self._in_use |= keys
            self._ever_used |= keys
        if sum(map(len, self._keys.values())) > MAX_STATE_CARDS:
            raise ValueError(f"{place}: a state holds at most {MAX_STATE_CARDS:,} cards")
