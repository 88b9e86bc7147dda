"""`History`: a table's past states, for undo, redo and replay."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from typing import Any

from cardfx.common.copying import NotCopyable
from cardfx.common.validation import shown, whole
from cardfx.table.moves.move import Move
from cardfx.table.state.encoding import VERSION, plain
from cardfx.table.state.entries import expect, known
from cardfx.table.state.reader import check_version, read_state
from cardfx.table.table import Table, table_impl

_State = dict[str, Any]


class History(NotCopyable):
    """The states of a table at its marks. It starts with the table as it is, as mark 0.

    `undo`, `redo` and `goto` restore a mark, and interrupt whatever is moving. Each gives the
    `Move`, or None if there is nowhere to go. Keep the game's own state in `Table.data`, and it is
    undone too.
    """

    def __init__(self, table: Table) -> None:
        if not isinstance(table, Table):
            raise ValueError(f"History() takes a Table, not {shown(table)}")
        self._table = table
        self.clear()

    @property
    def index(self) -> int:
        """The mark that the table was last at."""
        return self._index

    def __len__(self) -> int:
        return len(self._marks)

    def __repr__(self) -> str:
        return f"<History at mark {self._index} of {len(self)}>"

    @property
    def can_undo(self) -> bool:
        """Whether there is an earlier mark, or a change since this one."""
        return self._index > 0 or self._has_changed()

    @property
    def can_redo(self) -> bool:
        """Whether there is a later mark."""
        return self._index < len(self) - 1

    def mark(self) -> None:
        """Add the table as it is now, and drop any marks ahead."""
        self._left_as = self._table.snapshot()
        self._index += 1
        self._marks[self._index :] = [_pack(self._left_as)]

    def clear(self) -> None:
        """Drop every mark, and start again from the table as it is."""
        self._left_as = self._table.snapshot()
        self._marks, self._index = [_pack(self._left_as)], 0

    def undo(self) -> Move | None:
        """Undo the changes that have no mark, or if there are none, go back a mark."""
        return self.goto(self._index if self._has_changed() else max(self._index - 1, 0))

    def redo(self) -> Move | None:
        """Go on to the next mark."""
        return self.goto(self._index + 1) if self.can_redo else None

    def goto(self, n: float, animate: bool = True) -> Move | None:
        """Go to mark `n`, from 0. It may be a whole float, as a slider gives."""
        n = int(n) if isinstance(n, float) and n.is_integer() else n
        n = whole("the mark to go to", n, 0, len(self) - 1)
        return self._restore(n, animate) if n != self._index or self._has_changed() else None

    def to_dict(self) -> dict[str, Any]:
        """Every mark, fit for `json.dumps`. Each holds just what differs from the one before."""
        marks, before = [], _State()
        for state in map(_unpack, self._marks):
            marks.append(_differences(before, state))
            if before and "zones" in marks[-1]:
                marks[-1]["zones"] = _differences(before["zones"], state["zones"])
            before = state
        return {"version": VERSION, "index": self._index, "marks": marks}

    @classmethod
    def from_dict(cls, table: Table, data: Mapping[str, Any]) -> History:
        """The history that `to_dict` gave. The table goes to its `index`, with no animation."""
        history, impl = cls(table), table_impl(table)
        expect(data, Mapping, "a dict, such as to_dict() gives", "history")
        check_version(data.get("version"), "history['version']")
        for name in data:
            known(name, ("version", "index", "marks"), "part", "history")
        marks = expect(data.get("marks"), list | tuple, "a list of states", "history['marks']")
        if not marks:
            raise ValueError("history['marks'] is empty, and a history has at least one mark")
        index = whole("history['index']", data.get("index"), 0, len(marks) - 1)
        history._marks, state = [], history._left_as
        for n, mark in enumerate(marks):
            place = f"history['marks'][{n}]"
            for entry in read_state(impl, mark, place).entries():
                impl.keys.reserve(entry.key or "")
            mark = plain(mark, place)
            zones = (state["zones"] if n else {}) | mark.get("zones", {})
            state = (state if n else {}) | mark | {"zones": zones}
            history._marks.append(_pack(state))
        history._restore(index, animate=False)
        return history

    def _has_changed(self) -> bool:
        return self._table.snapshot() != self._left_as

    def _restore(self, n: int, animate: bool) -> Move:
        table, state = self._table, _unpack(self._marks[n])
        before = table.snapshot()
        # Zones and piles that have been added since the mark were empty then.
        state["zones"] = {name: [] for name in before["zones"]} | state["zones"]
        if "chips" in state:
            state["chips"] = dict.fromkeys(before["chips"], 0) | state["chips"]
        table_impl(table).world.events.emit("rewind")
        former, self._index = self._index, n
        try:
            move = table.restore(state, animate=animate, interrupt=True)
        except Exception:
            if table.snapshot() == before:  # refused, and not an error from one of the callbacks
                self._index = former
            raise
        self._left_as = table.snapshot()
        return move


def _pack(state: _State) -> bytes:
    return zlib.compress(json.dumps(state, separators=(",", ":")).encode(), 1)


def _unpack(packed: bytes) -> _State:
    return json.loads(zlib.decompress(packed))  # type: ignore[no-any-return]


def _differences(before: _State, after: _State) -> _State:
    return {
        name: each for name, each in after.items() if name not in before or before[name] != each
    }
