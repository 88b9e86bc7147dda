"""What the commands print. Users' text is never read as markup."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def plain(text: str) -> str:
    """`text` on one line, with no control code left to steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def saved(path: Path, detail: str = "") -> None:
    if path.is_file():
        size = path.stat().st_size
        amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{math.ceil(size / 1e3)} kB"
        print(plain(f"Saved {path} ({detail}{amount})"))


def complain(message: str) -> None:
    sys.stdout.flush()
    print(f"cardfx: {plain(message)}", file=sys.stderr)


def console() -> Console:
    from rich.console import Console

    width = None if sys.stdout.isatty() else 120
    return Console(markup=False, highlight=False, emoji=False, width=width)


def progress(steps: Iterable[int], label: str, total: int) -> Iterator[int]:
    """`steps`, with a bar on a terminal's standard error. It starts no thread to skew a profile."""
    if not sys.stderr.isatty():
        yield from steps
        return
    import time

    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task, shown = bar.add_task(label, total=total), 0.0
        for step in steps:
            yield step
            bar.advance(task)
            if time.monotonic() - shown > 0.2:
                bar.refresh()
                shown = time.monotonic()
