"""A benchmark's results as one picture."""

from __future__ import annotations

import math
import warnings
from pathlib import Path
from typing import Any

import attrs

from cardfx.tools import output
from cardfx.tools.bench.peers import ACTIONS, EASING, FLOOR, GROUP, GSAP, LOOP
from cardfx.tools.bench.report import format_bound, format_value, machine_lines
from cardfx.tools.bench.results import Measurement, Results, Target
from cardfx.tools.console import plain
from cardfx.tools.errors import extra

_INK, _FAINT, _RULE = "#1d2433", "#69738a", "#e6e9f0"
_MET, _MISSED = "#12946b", "#d6453d"
_COLORS = {
    GROUP: _MET,
    LOOP: "#3d6fd0",
    EASING: "#9468cf",
    ACTIONS: "#d8709d",
    GSAP: "#e59a1c",
    FLOOR: "#8a93a6",
}
_CHARTS = {"update": "Update", "cpu": "CPU of a frame", "frame": "Whole frame"}
_ROOM = 4  # doublings shown on each side of a target


def write_plot(path: Path, results: Results) -> None:
    """Time against cards for each contender, over every figure beside its target."""
    drawn = [each for each in results.measurements if each.who in _COLORS]
    targets = [target for target in results.targets if target.met is not None] or results.targets
    lines = {
        title: measurements
        for section, title in _CHARTS.items()
        if (measurements := [each for each in drawn if each.section == section])
    }
    top, bottom = (4.3 if lines else 0.01), 0.27 * len(targets) + 0.8
    page = extra("matplotlib.figure", "plot", "--plot").Figure(
        figsize=(12, top + bottom + 0.5), dpi=120, layout="constrained"
    )
    page.get_layout_engine().set(w_pad=0.18, h_pad=0.1)
    charts, bars = page.subfigures(2, 1, height_ratios=(top, bottom))
    for index, (title, measurements) in enumerate(lines.items(), 1):
        _chart(charts.add_subplot(1, len(lines), index), title, measurements)
    _draw_targets(bars.add_subplot(), targets)
    hardware, renderer, versions = map(plain, machine_lines(results))
    footer = f"{hardware}; {renderer}\n{versions}"
    page.supxlabel(footer, x=0.015, ha="left", fontsize=8.5, color=_FAINT, parse_math=False)
    with output.replacing(path) as draft, output.write_errors(path), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        page.savefig(draft)


def _style_axes(axes: Any, title: str) -> None:
    axes.set_title(title, loc="left", fontsize=12, fontweight="bold", color=_INK)
    axes.spines[:].set_visible(False)
    axes.minorticks_off()
    axes.tick_params(length=0, labelsize=9, labelcolor=_FAINT, pad=6)
    axes.set_axisbelow(True)


def _chart(axes: Any, title: str, measurements: list[Measurement]) -> None:
    axes.set(xscale="log", yscale="log")
    _style_axes(axes, f"{title}, by moving cards")
    for who in dict.fromkeys(measurement.who for measurement in measurements):
        counts, times = zip(
            *((r.cards, r.value) for r in measurements if r.who == who), strict=True
        )
        ours = who == GROUP
        style = {"lw": 3 if ours else 1.6, "ms": 6 if ours else 4, "zorder": 4 if ours else 3}
        axes.plot(counts, times, "o-", color=_COLORS[who], label=who, **style)
        for count, time in zip(counts, times, strict=True) if ours else ():
            # A label goes on the side of its point that the peers' lines leave free.
            highest = time >= max(each.value for each in measurements if each.cards == count)
            place = {"xytext": (-10, 8) if highest else (5, -14), "textcoords": "offset points"}
            axes.annotate(format_value(time, "ms"), (count, time), color=_MET, fontsize=9, **place)
    sizes = sorted({measurement.cards or 1 for measurement in measurements})
    times = tuple(measurement.value for measurement in measurements)
    axes.set(xlim=(sizes[0] / 1.4, sizes[-1] * 2.6), ylim=(min(times) / 2.5, max(*times, 17) * 4))
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:,g} ms")
    axes.grid(axis="y", color=_RULE)
    axes.axhline(1000 / 60, color=_FAINT, lw=0.9, ls=(0, (4, 3)))
    axes.text(sizes[-1] * 2.6, 1000 / 60, "60 fps", ha="right", va="bottom", size=8, color=_FAINT)
    axes.legend(loc="upper left", frameon=False, fontsize=8.5, labelcolor=_INK, labelspacing=0.3)


def _margin(target: Target) -> float:
    """Doublings by which a figure beats its target; negative if it falls short."""
    if target.met is None:
        return 0.0
    more, less = (
        (target.value, target.at_least) if target.at_least else (target.at_most, target.value)
    )
    if not more or not less or min(more, less) < 0:
        return 0.0 if more == less else _ROOM if target.met else -_ROOM
    return max(-_ROOM, min(_ROOM, math.log2(more / less)))


def _draw_targets(axes: Any, targets: list[Target]) -> None:
    _style_axes(axes, "")
    for row, target in enumerate(targets):
        color = {True: _MET, False: _MISSED, None: _FAINT}[target.met]
        axes.barh(row, _margin(target), height=0.56, color=color)
        if target.spread and target.met is not None:
            ends = [_margin(attrs.evolve(target, value=end)) for end in target.spread]
            axes.plot(ends, (row, row), "|-", color=_INK, lw=0.9, ms=5)
        verdict = {True: "met", False: "missed", None: ""}[target.met]
        measured = format_value(target.value, target.unit)
        axes.text(6.1, row, measured, ha="right", va="center", size=9, color=color, weight="bold")
        axes.text(6.5, row, format_bound(target), va="center", size=9, color=_FAINT)
        axes.text(11, row, verdict, ha="right", va="center", size=9, color=color)
    axes.set_yticks(range(len(targets)), [target.name for target in targets], color=_INK)
    axes.set_xticks((-4, -2, 0, 2, 4), ("16× worse", "4×", "target", "4×", "16× better"))
    axes.set(xlim=(-_ROOM - 0.3, 11), ylim=(len(targets) - 0.4, -0.6))
    axes.xaxis.tick_top()
    axes.grid(axis="x", color=_RULE)
    axes.axvline(0, color=_INK, lw=1)
