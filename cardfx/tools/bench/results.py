"""The benchmark's score sheet: what was measured, and how it stands against the targets."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

ABOUT = 1.5
"""What a target that says "about", or "doesn't grow", allows."""


class Disagreement(RuntimeError):
    """A contender did other work than it was given, so its time would mean nothing."""


@attrs.frozen
class Reading:
    """One contender's figure for one piece of work."""

    section: str
    work: str
    who: str
    value: float
    unit: str
    cards: int | None


@attrs.frozen
class Goal:
    """A figure and its bound. With no bound, the run was not at the size that the target names."""

    section: str
    name: str
    value: float
    unit: str
    at_least: float | None
    at_most: float | None

    @property
    def met(self) -> bool | None:
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


@attrs.define
class Sheet:
    """What a run was asked for, and what it has found so far."""

    sizes: tuple[int, ...]
    gsap: Path | None = None
    section: str = ""
    machine: dict[str, Any] = attrs.Factory(dict)
    readings: list[Reading] = attrs.Factory(list)
    goals: list[Goal] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)

    def cap(self, amount: int) -> int:
        """Work of a fixed amount shrinks to the largest size, so that a small run is quick."""
        return min(amount, max(self.sizes))

    def read(
        self, work: str, values: Mapping[str, float], unit: str, cards: int | None = None
    ) -> None:
        for who, value in values.items():
            self.readings.append(Reading(self.section, work, who, float(value), unit, cards))

    def judge(
        self,
        name: str,
        value: float,
        *,
        unit: str = "×",
        at_least: float | None = None,
        at_most: float | None = None,
        when: bool = True,
    ) -> None:
        bounds = (at_least, at_most) if when else (None, None)
        self.goals.append(Goal(self.section, name, float(value), unit, *bounds))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": "cardfx-bench",
            "version": 1,
            "machine": self.machine,
            "sizes": list(self.sizes),
            "readings": [attrs.asdict(reading) for reading in self.readings],
            "targets": [{**attrs.asdict(goal), "met": goal.met} for goal in self.goals],
            "notes": self.notes,
        }
