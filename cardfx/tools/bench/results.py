"""The list of benchmarks, what they measured, and how that stands against the targets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from cardfx.tools.bench.figure import Figure, as_figure

ABOUT = 1.5
"""What a target that says "about", or "doesn't grow", allows."""


class WrongResultError(RuntimeError):
    """A contender did other work than it was given, so its time would mean nothing."""


@attrs.frozen
class Measurement:
    """One contender's figure for one piece of work."""

    section: str
    work: str
    who: str
    value: float
    unit: str
    cards: int | None
    spread: tuple[float, float] | None


@attrs.frozen
class Target:
    """A figure and its bound. With no bound, the run was not at the size that the target names."""

    section: str
    name: str
    value: float
    unit: str
    at_least: float | None
    at_most: float | None
    spread: tuple[float, float] | None

    @property
    def met(self) -> bool | None:
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


@attrs.frozen
class Baseline:
    """Another installation of cardfx, to compare the examples with."""

    python: Path
    version: str
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return f"cardfx {self.version}"


@attrs.define
class Results:
    """What a run was asked for, and what it has found so far."""

    sizes: tuple[int, ...]
    gsap: Path | None = None
    baseline: Baseline | None = None
    section: str = ""
    machine: dict[str, Any] = attrs.Factory(dict)
    measurements: list[Measurement] = attrs.Factory(list)
    targets: list[Target] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)

    @property
    def is_full(self) -> bool:
        """False for a trial run on a few cards, in which what has no size is cut short too."""
        return max(self.sizes) >= 1000

    def cap(self, amount: int) -> int:
        """Work of a fixed amount shrinks to the largest size, so that a small run is quick."""
        return min(amount, max(self.sizes))

    def record(
        self, work: str, values: Mapping[str, Figure | float], unit: str, cards: int | None = None
    ) -> None:
        for who, value in values.items():
            figure = as_figure(value)
            self.measurements.append(
                Measurement(self.section, work, who, figure.value, unit, cards, figure.spread)
            )

    def add_target(
        self,
        name: str,
        value: Figure | float,
        *,
        unit: str = "×",
        at_least: float | None = None,
        at_most: float | None = None,
        when: bool = True,
    ) -> None:
        """Hold a figure to a bound, `when` the run is at the size that the bound is for."""
        figure = as_figure(value)
        bounds = (at_least, at_most) if when else (None, None)
        self.targets.append(Target(self.section, name, figure.value, unit, *bounds, figure.spread))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": "cardfx-bench",
            "version": 1,
            "machine": self.machine,
            "sizes": list(self.sizes),
            "readings": [attrs.asdict(measurement) for measurement in self.measurements],
            "targets": [{**attrs.asdict(target), "met": target.met} for target in self.targets],
            "notes": self.notes,
        }


Benchmark = Callable[[Results], None]


class Section(NamedTuple):
    """A benchmark. Unless it runs `by_default`, it runs only when it is named."""

    title: str
    run: Benchmark
    by_default: bool


SECTIONS: dict[str, Section] = {}
"""By the name that `--only` takes."""


def section(title: str, *, by_default: bool = True) -> Callable[[Benchmark], Benchmark]:
    """Decorates a function, anywhere in this package, that adds its figures to the results."""

    def register(benchmark: Benchmark) -> Benchmark:
        SECTIONS[benchmark.__name__] = Section(title, benchmark, by_default)
        return benchmark

    return register
