"""Finds the rows in which a spreadsheet adds up its cards."""

from __future__ import annotations

import re
from typing import Any

from cardfx.art.loading.lists.table import ReadingLog, Table
from cardfx.common.validation import shown

_LABEL = re.compile(
    r"(?:(?:grand |sub[- ]?|cards? |deck )?totals?(?: cards| count| copies)?|sums?|average"
    r"|summe|gesamt|итого|всего|suma|razem|合計|合计|总计|합계) ?:?",
    re.IGNORECASE,
)


def drop_totals(table: Table, log: ReadingLog) -> None:
    """Drop each row that is called "Total", or is last and has no words, and adds up a column."""
    columns, last = list(table.columns.values()), len(table.places) - 1
    labelled = {
        at
        for column in columns[:2]
        for at, cell in enumerate(column)
        if type(cell) is str and len(cell) < 20 and _LABEL.fullmatch(cell)
    }
    totals: list[int] = []
    for at in sorted(labelled | {last})[-100:] if last > 1 else ():
        if words := [column[at] for column in columns if type(column[at]) is str]:
            is_likely = bool(_LABEL.fullmatch(words[0])) and (len(words) == 1 or at == last)
        else:
            under_words = [column[at] for column in columns if type(column[at - 1]) is str]
            is_likely = 0 < len(under_words) == under_words.count(None)
        if not is_likely:
            continue
        everything = [row for row in range(at) if row not in totals]
        section = range(totals[-1] + 1 if totals else 0, at)
        above = [rows for rows in (everything, section) if len(rows) > 1]
        if any(_adds_up([c[row] for row in rows], c[at]) for c in columns for rows in above):
            totals.append(at)
            log.notes.append(f"{table.places[at]} is a row of totals")
        elif len(words) == 1:
            log.doubts.append(
                f"{table.places[at]} adds up no column, so {shown(words[0])} is taken for a card; "
                "if it is none, delete it"
            )
    if totals:
        table.keep([row for row in range(last + 1) if row not in totals])


def _adds_up(cells: list[Any], total: Any) -> bool:
    """An empty cell counts as nothing, or as the one copy that an empty count stands for."""
    numbers = [cell for cell in cells if type(cell) in (int, float)]
    if type(total) not in (int, float) or not numbers or max(map(abs, [*numbers, total])) > 1e15:
        return False
    return any(abs(sum(numbers) + more - total) < 1e-6 for more in (0, cells.count(None)))
