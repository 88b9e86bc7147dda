"""Decides which sheets of a workbook, or which lists of a JSON file, hold the cards."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set
from typing import Literal

from cardfx.art.loading.lists.table import ReadingLog
from cardfx.art.text.rich_text import field_name
from cardfx.common.validation import shown, suggest

SheetKind = Literal["cards", "table", "data", "notes", "hidden"]
"""Rows under a title or id; under other headers; under none; no rows; or not shown to its user."""

_NOT_CARDS = re.compile(
    r"notes?|read_?me|change_?log|to_?do|instructions|glossary|legend|keywords|credits|about"
)


def kind_of(name: str, parts: Set[str | None]) -> SheetKind:
    """What a sheet holds, if it has rows under a header that names these parts of a card."""
    if _NOT_CARDS.fullmatch(field_name(name)) and not parts & {"cost", "attack", "health", "count"}:
        return "notes"
    return "cards" if parts & {"id", "title"} else "table"


def choose_sheets(
    kinds: Mapping[str, SheetKind], asked: Sequence[str] | None, log: ReadingLog
) -> list[str]:
    """Those that were asked for; or else the one called "Cards"; or else all that list cards."""
    by_key = {field_name(name): name for name in kinds}
    likely = [name for name, kind in kinds.items() if kind in ("cards", "table")]
    if asked is not None:
        for name in asked:
            if field_name(name) not in by_key:
                raise ValueError(f"it has no sheet {shown(name)}{suggest(name, kinds)}")
        chosen = [name if name in kinds else by_key[field_name(name)] for name in asked]
    elif by_key.get("cards") in likely:
        chosen = [by_key["cards"]]
    else:
        shown_ones = [name for name, kind in kinds.items() if kind != "hidden"]
        chosen = [name for name in likely if kinds[name] == "cards"] or likely or shown_ones[:1]
    for name, kind in kinds.items():
        log.sheets[name] = {"hidden": "passed over: hidden"}.get(kind, "passed over")
        if asked is None and kind not in ("notes", "hidden") and name not in chosen:
            log.doubts.append(
                f"the sheet {shown(name)} is left out, though it may list cards; "
                "name those that do with sheet= or --worksheet"
            )
    if not chosen:
        raise ValueError("it lists no cards; add a row for each")
    return list(dict.fromkeys(chosen))
