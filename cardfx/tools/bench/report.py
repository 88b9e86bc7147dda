"""A benchmark's results as tables on a terminal."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cardfx.tools.bench.results import Results, Target
from cardfx.tools.console import plain

if TYPE_CHECKING:
    from rich.console import Console

_MOST_COLUMNS = 5
_VERDICTS = {True: ("met", "green"), False: ("missed", "bold red"), None: ("", "")}


def format_value(value: float, unit: str) -> str:
    """Three figures, in the unit that suits."""
    if unit == "ms" and 0 < value < 0.1:
        value, unit = value * 1000, "µs"
    for larger in ("kB", "MB", "GB") if unit == "B" else ():
        if value >= 1000:
            value, unit = value / 1000, larger
    places = max(2 - math.floor(math.log10(abs(value))), 0) if value else 0
    return f"{value:,.{places}f}{'' if unit == '×' else ' '}{unit}"


def format_spread(target: Target) -> str:
    return " to ".join(format_value(end, target.unit) for end in target.spread or ())


def format_bound(target: Target) -> str:
    for words, value in (("at least", target.at_least), ("at most", target.at_most)):
        if value is not None:
            return f"{words} {value:,g}{'' if target.unit == '×' else ' '}{target.unit}"
    return "none at this size"


def machine_lines(results: Results) -> list[str]:
    facts = dict(results.machine)
    software = ", drawing on the CPU" if facts.pop("software") else ""
    hardware = f"{facts.pop('cpu')}, {facts.pop('cores')} cores, {facts.pop('system')}"
    renderer = f"{facts.pop('renderer')}{software}"
    return [hardware, renderer, ", ".join(f"{name} {value}" for name, value in facts.items())]


def print_section(console: Console, results: Results, title: str) -> None:
    """The current section's measurements: a column for each job, or a row if they are many."""
    from rich import box
    from rich.table import Table

    cells: dict[str, dict[str, str]] = {}
    for measurement in results.measurements:
        if measurement.section == results.section:
            job = measurement.work + (f"\n{measurement.cards:,} cards" if measurement.cards else "")
            cells.setdefault(job, {})[measurement.who] = format_value(
                measurement.value, measurement.unit
            )
    if not cells:
        return
    console.print(f"\n{results.section}: {title}", style="bold", soft_wrap=True)
    contenders = list(dict.fromkeys(who for column in cells.values() for who in column))
    rows = [["", *cells]]
    rows += [[who, *(column.get(who, "") for column in cells.values())] for who in contenders]
    if len(cells) > _MOST_COLUMNS:
        rows = [list(column) for column in zip(*rows, strict=True)]
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in rows[0][1:]:
        table.add_column(heading, justify="right")
    for row in rows[1:]:
        table.add_row(*row)
    console.print(table)


def print_targets(console: Console, results: Results) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column("Measured", justify="right"), Column("Spread"), Column("Target"), Column("")]
    table = Table("Work", *columns, box=box.SIMPLE_HEAD)
    for column in columns:
        column.no_wrap = True
    for target in results.targets:
        verdict = Text(*_VERDICTS[target.met])
        table.add_row(
            target.name,
            format_value(target.value, target.unit),
            format_spread(target),
            format_bound(target),
            verdict,
        )
    console.print(table)
    verdicts = [target.met for target in results.targets if target.met is not None]
    tally = [f"{sum(verdicts)} of {len(verdicts)} targets met."] if verdicts else []
    for line in (*tally, *results.notes, *machine_lines(results)):
        console.print(plain(line), soft_wrap=True)
