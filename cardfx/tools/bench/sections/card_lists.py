"""The section on loading a list of cards."""

from __future__ import annotations

import csv
import functools
import tempfile
from pathlib import Path

from cardfx.art.card_art import CardArt
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import frozen_heap, timed
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, WrongResultError, section

_ROUNDS = 5


def write_list(folder: str, count: int) -> Path:
    path = Path(folder, f"{count}.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("title", "cost", "attack", "health", "text", "title_ru"))
        for n in range(count):
            writer.writerow(
                (f"Card {n}", n % 9, n % 7, n % 5 + 1, f"Deal {n} damage.", f"Карта {n}")
            )
    return path


def _load(path: Path, count: int) -> None:
    if len(CardArt.load(path, language="ru").rows) != count:
        raise WrongResultError(f"a list of {count:,} cards loaded as another number")


@section("CardArt.load on a CSV file, with a translation")
def lists(results: Results) -> None:
    few = results.cap(1000)
    counts = few, 10 * few
    with tempfile.TemporaryDirectory() as folder, frozen_heap():
        jobs = [functools.partial(_load, write_list(folder, count), count) for count in counts]
        rounds = [[1000 * timed(job) for job in jobs] for _ in range(_ROUNDS)]
    times = [Figure.best_of(column) for column in zip(*rounds, strict=True)]
    for count, time in zip(counts, times, strict=True):
        results.record("Load", {GROUP: time}, "ms", count)
    name = f"Loading a list of {10 * few:,} cards, against {few:,}"
    results.add_target(name, times[1] / times[0], at_most=12, when=few == 1000)
