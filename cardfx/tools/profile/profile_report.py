"""A profile as a table and as a plot."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardfx.tools import output
from cardfx.tools.console import plain
from cardfx.tools.errors import extra

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from cardfx.tools.profile.profile_file import Profile, Spread


_COLUMNS = ("p50", "p95", "p99", "max")
_COLORS = {"update": "#3d8fe0", "upload": "#f0a830", "draw": "#2bb596", "wait": "#c5cbd8"}
_NOTABLE = 0.1  # a smaller change is usually noise


def print_table(console: Console, profile: Profile, old: Profile | None = None) -> None:
    """Print the profile, with each figure's change from `old`."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    def say(text: str, style: str | None = None) -> None:
        console.print(plain(text), style=style, soft_wrap=True)

    say(_title(profile), "bold")
    say(f"Renderer: {profile.renderer}")
    if profile.software:
        say("This is a software renderer: the CPU paints the pixels, during `wait`.", "yellow")
        say("Its timer queries (`gpu`) can miss most of that work.", "yellow")
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("ms")
    for column in _COLUMNS:
        table.add_column(column, justify="right", no_wrap=True)
    for name, spread in profile.stages.items():
        cells = _cells(spread, old.stages.get(name) if old else None)
        table.add_row(name, *cells, style="bold" if name == "frame" else None)
    table.add_section()
    for name, spread in profile.sections.items():
        cells = _cells(spread, old.sections.get(name) if old else None)
        table.add_row(Text(plain(name), "italic"), *cells)
    console.print(table)

    over, gc, counts = profile.frames_over_budget, profile.gc, profile.counts
    say(f"Over {profile.budget_ms:.3g} ms: {over:,} of {profile.frames:,} frames")
    longest = f", the longest {gc.max_ms:.2f} ms" if gc.collections else ""
    say(f"Garbage collections: {gc.collections:,}{longest}")
    say("Most in a frame: " + ", ".join(f"{k.replace('_', ' ')} {n:,}" for k, n in counts.items()))
    if profile.slowest:
        say("Slowest frames, and what took longer than usual in them:")
    for slow in profile.slowest:
        causes = ", ".join(f"{name} +{ms:.1f}" for name, ms in slow.extra_ms.items())
        say(f"  frame {slow.frame:<5} {slow.ms:6.1f} ms  {causes}")
    if old is not None:
        for field in ("scene", "size", "seed", "frames", "renderer"):
            if getattr(old, field) != getattr(profile, field):
                say(f"The old profile differs in its {field}: {getattr(old, field)}", "yellow")


def _title(profile: Profile) -> str:
    width, height = profile.size
    return (
        f"{profile.scene}: {profile.frames:,} frames at {width}x{height}, "
        f"after {profile.warmup:,} to warm up"
    )


def _cells(spread: Spread, old: Spread | None) -> list[Text]:
    from rich.text import Text

    cells = []
    for column in _COLUMNS:
        now = getattr(spread, f"{column}_ms")
        cell = Text(f"{now:.2f}")
        if old is not None:
            before = getattr(old, f"{column}_ms")
            change = now / before - 1 if before else 0.0
            style = "dim" if abs(change) < _NOTABLE else "red" if change > 0 else "green"
            cell.append(f" {change:+6.0%}" if before or not now else "    new", style)
        cells.append(cell)
    return cells


def check_plot(path: Path) -> None:
    """Refuse a plot that could not be written, before any time is spent."""
    output.check_writable(path, (".png", ".svg", ".pdf"))
    extra("matplotlib", "plot", "--plot")


def plot(
    path: Path, profile: Profile, samples_ms: dict[str, list[float]], old: Profile | None = None
) -> None:
    """Draw every frame, split by stage, beside the percentiles."""
    import numpy as np

    figure = extra("matplotlib.figure", "plot", "--plot").Figure(
        figsize=(11, 4.4), dpi=130, layout="constrained"
    )
    frames, spreads = figure.subplots(1, 2, width_ratios=(5, 2))
    software = ", a software renderer" if profile.software else ""
    title = f"{plain(_title(profile))}\n{plain(profile.renderer)}{software}"
    figure.suptitle(title, x=0.01, ha="left", fontsize=11, parse_math=False)

    parts = np.array([samples_ms[stage] for stage in _COLORS])
    edges, steps = np.arange(profile.frames + 1), np.hstack((parts, parts[:, -1:]))
    frames.stackplot(edges, steps, labels=list(_COLORS), colors=_COLORS.values(), step="post", lw=0)
    top = 1.25 * profile.stages["frame"].max_ms
    if profile.budget_ms < 2 * top:
        frames.axhline(profile.budget_ms, color="#d6453d", lw=1, ls="--", label="budget")
        top = max(top, 1.25 * profile.budget_ms)
    frames.set(xlabel="frame", ylabel="ms", xlim=(0, profile.frames), ylim=(0, top))
    frames.legend(loc="upper left", ncols=5, frameon=False, fontsize=9)

    _plot_spreads(spreads, profile, old)
    for axes in (frames, spreads):
        axes.spines[["top", "right"]].set_visible(False)
    with output.replacing(path) as draft, output.write_errors(path), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(draft)


def _plot_spreads(axes: Any, profile: Profile, old: Profile | None) -> None:
    names = list(profile.stages)
    for column, color in (("p99", "#d5dae4"), ("p95", "#97a3ba"), ("p50", "#3b4a68")):
        times = [getattr(profile.stages[name], f"{column}_ms") for name in names]
        axes.barh(names, times, height=0.6, color=color, label=column)
    if old is not None:
        before = [old.stages[name].p95_ms for name in names]
        axes.plot(before, names, "|", color="#d6453d", ms=26, mew=2, label="old p95")
    axes.invert_yaxis()
    axes.set_xlabel("ms")
    axes.legend(loc="upper right", frameon=False, fontsize=9, markerscale=0.4)
