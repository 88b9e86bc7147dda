"""A benchmark's score sheet as tables on a terminal."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.tools.bench.results import Goal, Sheet
from cardfx.tools.cli.console import plain

if TYPE_CHECKING:
    from rich.console import Console

_VERDICTS = {True: ("met", "green"), False: ("missed", "bold red"), None: ("", "")}


def figure(value: float, unit: str) -> str:
    """Three figures, in the unit that suits."""
    if unit == "ms" and 0 < value < 0.1:
        value, unit = value * 1000, "µs"
    for larger in ("kB", "MB", "GB") if unit == "B" else ():
        if value >= 1000:
            value, unit = value / 1000, larger
    places = max(2 - math.floor(math.log10(abs(value))), 0) if value else 0
    return f"{value:,.{places}f}{'' if unit == '×' else ' '}{unit}"


def bound(goal: Goal) -> str:
    for words, value in (("at least", goal.at_least), ("at most", goal.at_most)):
        if value is not None:
            return f"{words} {value:,g}{'' if goal.unit == '×' else ' '}{goal.unit}"
    return "none at this size"


def machine_lines(sheet: Sheet) -> list[str]:
    facts = dict(sheet.machine)
    software = ", drawing on the CPU" if facts.pop("software") else ""
    hardware = f"{facts.pop('cpu')}, {facts.pop('cores')} cores, {facts.pop('system')}"
    renderer = f"{facts.pop('renderer')}{software}"
    return [hardware, renderer, ", ".join(f"{name} {value}" for name, value in facts.items())]


def print_section(console: Console, sheet: Sheet, title: str) -> None:
    """The current section's readings: a row for each contender, and a column for each job."""
    from rich import box
    from rich.table import Table

    cells: dict[str, dict[str, str]] = {}
    for reading in sheet.readings:
        if reading.section == sheet.section:
            job = reading.work + (f"\n{reading.cards:,} cards" if reading.cards else "")
            cells.setdefault(job, {})[reading.who] = figure(reading.value, reading.unit)
    console.print(f"\n{sheet.section}: {title}", style="bold", soft_wrap=True)
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False)
    for job in cells:
        table.add_column(job, justify="right")
    for who in dict.fromkeys(who for column in cells.values() for who in column):
        table.add_row(who, *(column.get(who, "") for column in cells.values()))
    console.print(table)


def print_goals(console: Console, sheet: Sheet) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column("Measured", justify="right"), Column("Target"), Column("")]
    table = Table("Work", *columns, box=box.SIMPLE_HEAD)
    for column in columns:
        column.no_wrap = True
    for goal in sheet.goals:
        verdict = Text(*_VERDICTS[goal.met])
        table.add_row(goal.name, figure(goal.value, goal.unit), bound(goal), verdict)
    console.print(table)
    verdicts = [goal.met for goal in sheet.goals if goal.met is not None]
    tally = [f"{sum(verdicts)} of {len(verdicts)} targets met."] if verdicts else []
    for line in (*tally, *sheet.notes, *machine_lines(sheet)):
        console.print(plain(line), soft_wrap=True)
