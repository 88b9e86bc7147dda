"""`History`: a table's past states, for undo, redo and replay."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardfx.common.copying import NotCopyable
from cardfx.common.validation import shown, whole
from cardfx.input.pointer_system import PointerSystem
from cardfx.table.moves.move import Move
from cardfx.table.state.encoding import VERSION
from cardfx.table.state.entries import expect, known
from cardfx.table.state.keys import Attachments
from cardfx.table.state.mark_reader import MarkReader
from cardfx.table.state.reader import check_version
from cardfx.table.state.restore import restore
from cardfx.table.table import Table, table_impl

_State = dict[str, Any]
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_DISPLAY = frozenset(("titles", "scores", "active", "selected", "win", "chip_titles"))
"""Sections that a game rewrites as each turn begins, and so straight after each undo."""


class _Mark(NamedTuple):
    """A state as compressed JSON. What is as it was in the mark before is shared with that."""

    sections: dict[str, bytes]
    zones: dict[str, bytes]


class History(NotCopyable):
    """The states of a table at its marks. It starts with the table as it is, as mark 0.

    `undo`, `redo` and `goto` restore a mark, and interrupt whatever is moving. Each gives the
    `Move`, or None if there is nowhere to go. Keep the game's own state in `Table.data`, and it is
    undone too. A destroyed card comes back with its `data` and its `tooltip`.
    """

    def __init__(self, table: Table) -> None:
        if not isinstance(table, Table):
            raise ValueError(f"History() takes a Table, not {shown(table)}")
        self._table = table
        self._packed: dict[str, bytes] = {}  # the newest mark's parts, by their JSON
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
        """Whether there is an earlier mark, or any play since this one."""
        return self._index > 0 or self._has_played(self._table.snapshot())

    @property
    def can_redo(self) -> bool:
        """Whether there is a later mark."""
        return self._index < len(self) - 1

    def mark(self) -> None:
        """Add the table as it is now, and drop any marks ahead."""
        self._left_as = self._table.snapshot()
        self._index += 1
        self._marks[self._index :] = [self._pack(self._left_as)]

    def clear(self) -> None:
        """Drop every mark, and start again from the table as it is."""
        self._left_as = self._table.snapshot()
        self._marks, self._index = [self._pack(self._left_as)], 0
        self._attachments = Attachments()
        table_impl(self._table).keys.attachments.add(self._attachments)

    def undo(self) -> Move | None:
        """Undo the play that has no mark, or if there is none, go back a mark.

        Titles, scores, lights and selections are undone too, but are no step of their own.
        """
        now = self._table.snapshot()
        if self._has_played(now):
            return self._restore(self._index, now)
        return self._restore(self._index - 1, now) if self._index else None

    def redo(self) -> Move | None:
        """Go on to the next mark."""
        return self.goto(self._index + 1) if self.can_redo else None

    def goto(self, n: float, animate: bool = True) -> Move | None:
        """Go to mark `n`, from 0. It may be a whole float, as a slider gives."""
        n = int(n) if isinstance(n, float) and n.is_integer() else n
        n, now = whole("the mark to go to", n, 0, len(self) - 1), self._table.snapshot()
        if n == self._index and now == self._left_as:
            return None
        return self._restore(n, now, animate=animate)

    def to_dict(self) -> dict[str, Any]:
        """Every mark, fit for `json.dumps`. Each holds just what differs from the one before."""
        marks, before = [], _Mark({}, {})
        for mark in self._marks:
            marks.append(_unpack(mark.sections, before.sections))
            if zones := _unpack(mark.zones, before.zones):
                marks[-1]["zones"] = zones
            before = mark
        return {"version": VERSION, "index": self._index, "marks": marks}

    @classmethod
    def from_dict(cls, table: Table, data: Mapping[str, Any]) -> History:
        """The history that `to_dict` gave. The table goes to its `index`, with no animation.

        If any mark could not be restored, it raises `ValueError` and changes nothing.
        """
        history = cls(table)
        expect(data, Mapping, "a dict, such as to_dict() gives", "history")
        check_version(data.get("version"), "history['version']")
        for name in data:
            known(name, ("version", "index", "marks"), "part", "history")
        marks = expect(data.get("marks"), list | tuple, "a list of states", "history['marks']")
        if not marks:
            raise ValueError("history['marks'] is empty, and a history has at least one mark")
        index = whole("history['index']", data.get("index"), 0, len(marks) - 1)
        reader, mark = MarkReader(table_impl(table)), _Mark({}, {})
        history._marks = []
        for n, given in enumerate(marks):
            changes = history._pack(reader.read(given, f"history['marks'][{n}]"))
            mark = _Mark(*(a | b if b else a for a, b in zip(mark, changes, strict=True)))
            history._marks.append(mark)
        reader.reserve_keys()
        history._restore(index, history._left_as, animate=False)
        return history

    def _has_played(self, now: _State) -> bool:
        return any(now[name] != self._left_as[name] for name in now.keys() - _DISPLAY)

    def _pack(self, state: _State) -> _Mark:
        former, self._packed = self._packed, {}

        def pack(part: Any) -> bytes:
            text = _to_json(part)
            self._packed[text] = former.get(text) or zlib.compress(text.encode(), 1)
            return self._packed[text]

        sections = {name: pack(each) for name, each in state.items() if name != "zones"}
        return _Mark(sections, {name: pack(each) for name, each in state.get("zones", {}).items()})

    def _restore(self, n: int, now: _State, *, animate: bool = True) -> Move:
        """`now` is the table's snapshot."""
        table, mark = table_impl(self._table), self._marks[n]
        state = _unpack(mark.sections, {})
        # Zones and piles that have been added since the mark were empty then.
        state["zones"] = {name: [] for name in now["zones"]} | _unpack(mark.zones, {})
        if "chips" in state:
            state["chips"] = dict.fromkeys(now["chips"], 0) | state["chips"]
        table.world.events.emit("rewind")
        table.world.system(PointerSystem).let_go_of_cards()
        for viewer in table.viewers.values():  # or a seat could follow cards back through a shuffle
            viewer.keys.clear()
        former, self._index = self._index, n
        try:
            move = restore(table, state, self._table.data, animate, True, None, self._attachments)
        except Exception:
            if self._table.snapshot() == now:  # refused, and not an error from one of the callbacks
                self._index = former
            raise
        self._left_as = self._table.snapshot()
        return move


def _unpack(parts: dict[str, bytes], but: dict[str, bytes]) -> _State:
    """The values of those parts that are not the same in `but`."""
    return {
        name: json.loads(zlib.decompress(packed))
        for name, packed in parts.items()
        if but.get(name) != packed
    }
